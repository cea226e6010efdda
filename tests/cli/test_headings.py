"""Lines above a grid: a title, `H W` or a piece's name is never a row, and a row is never one."""

import re

import pytest

TORUS = "tile count - --wrap torus"
PIECES = "tile count 4x4 --pieces @-"


def lines(text):
    return text.replace("/", "\n") + "\n"


@pytest.mark.parametrize(
    "command, size, rows",
    [
        (f"{TORUS} --cells .", "4 4", "XX../..../..../...."),
        (f"{TORUS} --cells .", "4,4", "XX../..../..../...."),
        (f"{TORUS} --cells .", "2 2", ". ./. ."),
        (f"{TORUS} --cells 0", "4 3", "000/000/000/000"),
        (f"{TORUS} --cells 0", "2;3;", "0;0;0/0;0;0"),
        (f"{TORUS} --cells 0", "2 10", "0 0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 0 0 0 0"),
        ("light sum - --cells 1", "1 3", "1 1 1"),
        ("light sum - --cells X", "2 3", "XX/XXX"),
        ("light sum - --cells X", "2 4", "XX  /XXX "),
        ("spray solve -", "2 3", "1 1 0/0 -1 -1"),
        ("spray solve -", "2 3", "1,1,0/0,-1,-1"),
        ("spray apply -", "2 3", "+../..-"),
        ("spray apply -", "2 2", "+./.-"),
        ("spray apply -", "2 2", "1;0/0;3"),
        ("spray apply -", "2,1", "5/6"),
        ("akari solve -", "3 4", ".#../..4./...."),
        ("akari solve -", "3 4", ". # . ./. . 4 ./. . . ."),
        ("lightsout solve -", "2 2", "1 1/1 0"),
        ("lightsout solve -", "2 2", "11/10"),
        ("lightsout solve -", "1 1", "1"),
        ("lightsout solve - --states 5", "2 3", "4 4 0/4 0 0"),
    ],
)
def test_a_size_line_changes_nothing(cli, command, size, rows):
    assert cli(command, lines(f"{size}/{rows}")) == cli(command, lines(rows))


def test_spaces_fill_the_size_that_is_given(cli):
    drawn = cli("light prob - --cells X", lines("3 3/   /XX /   "))
    assert drawn == cli("light prob -", lines("###/..#/###"))


def test_a_size_line_is_checked_on_a_drawing_too_long_to_see_at_once(cli):
    command = "light sum - --cells 0 --mod 9901"
    rows = "0 0 0 0\n" * 20_000
    assert cli(command, "20000 4\n" + rows) == cli("light sum 20000x4 --mod 9901")
    assert "has 20000 rows" in cli.error(2, command, "20001 4\n" + rows)


@pytest.mark.parametrize(
    "command, text",
    [
        ("tile count - --cells .", "3 4/..../...."),
        ("tile count - --cells 0", "4 2/0000/0000"),
        ("tile count - --cells 0", "2 10/0 0 0/0 0 0"),
        ("spray solve -", "3 3/1 1 0/0 -1 -1"),
        ("spray apply -", "3 2/+../..-"),
        ("lightsout count -", "2 2/110/100"),
    ],
)
def test_a_wrong_size_is_refused(cli, command, text):
    assert "neither a row nor the 'H W' line" in cli.error(2, command, lines(text))


@pytest.mark.parametrize(
    "command, text, same",
    [
        ("spray apply -", "2 2/1 0/0 1", "+2 2/1 0/0 1"),
        ("lightsout count - --states 3", "2 2/1 0/0 1", "22/10/01"),
        ("light sum - --cells 1", "2 2/1 2/1 1", "22/12/11"),
        ("lightsout count -", "1/1", "+1/+1"),
    ],
)
def test_a_size_that_is_also_a_row_is_refused(cli, command, text, same):
    refusal = cli.error(2, command, lines(text))
    assert "could be the 'H W' line or a row" in refusal and "(--skip)" in refusal
    size = re.search(r"put the line (\S+) above", refusal)[1]
    assert cli(command, lines(f"{size}/{text}")) == cli(command, lines(same))
    assert cli(f"{command} --skip 1", lines(text)) == cli(command, lines(text.partition("/")[2]))


@pytest.mark.parametrize(
    "command, text",
    [
        ("tile count -", "AABB../....../......"),
        ("tile count -", "AB CD./....../......"),
        ("tile count -", "ab cd ./. . ./. . ."),
        ("tile count -", "ab,cd,./.,.,./.,.,."),
        ("tile count -", "...ab/..../...."),
        ("tile count -", "..#. top row/..../...."),
        ("light sum -", "Ziel#/...../....."),
        ("akari count -", "abc1/..../...."),
        ("lightsout count -", "abc1/0110/0110"),
        ("lightsout count -", "on off 1/0 1 1/0 1 1"),
        ("spray apply -", "+ab-./+..-."),
        ("spray solve -", "1,ab,/1,2,3"),
        ("spray solve -", "NA,,/1,2,3"),
        ("spray solve -", "n.a. nil/1 2"),
        ("spray solve -", "12kg 13kg/1 2"),
        ("spray solve -", "1 2 3 top/4 5 6"),
        ("spray solve -", "North side/1 ab 3/4,5,6"),
        ("tile count 2x2 --weights -", "one 2/3 4//1"),
        ("tile count 2x2 --weights -", "NaN NaN/3 4//1"),
    ],
)
def test_a_faulty_row_is_no_title(cli, command, text):
    assert "too like a row" in cli.error(2, command, lines(text))


@pytest.mark.parametrize(
    "command, title, rows",
    [
        ("tile count -", "Garden", "....../......"),
        ("tile count -", "## Board no. 3", "../.."),
        ("tile count -", "# my board", ".,.,./.,.,."),
        ("lightsout count -", "Test case 1", "1,1,0/1,0,0"),
        ("tile count -", "P2 north side", "../.."),
        ("akari count -", "Level 1", "2 2/../.."),
        ("lightsout count -", "Lights Out 5", "110/100"),
        ("spray solve -", "Survey 2024", "1 1 0/0 -1 -1"),
        ("spray solve -", "x1,x2,x3", "1,1,0/0,-1,-1"),
        ("spray solve -", "1st,2nd,3rd", "1,1,0/0,-1,-1"),
        (PIECES, "My pieces: two kinds/", "#./##//##"),
    ],
)
def test_a_title_changes_nothing(cli, command, title, rows):
    assert cli(command, lines(f"{title}/{rows}")) == cli(command, lines(rows))


@pytest.mark.parametrize(
    "name", ["ell:2", "ell, small:2", "ell:2,small", '"ell, small:2",,', "ell\tsmall : 2", "L#:2"]
)
def test_a_supply_is_kept_wherever_it_stands(cli, name):
    assert cli(PIECES, lines(f"{name}/#./##//bar/##")) == "248\n"


@pytest.mark.parametrize("name", ["L", "XX", "piece #1", "P#1", "no. 3", "ell, small"])
def test_names_of_pieces(cli, name):
    assert cli("tile count 2x3 --pieces @-", lines(f"{name}/#./##")) == "2\n"


@pytest.mark.parametrize(
    "text, cause",
    [
        ("_#_/###", "a name or a row"),
        ("_#/###", "a name or a row"),
        ("_#_/_#_/###", "a name or a row"),
        ("##//ab#/###", "a name or a row"),
        ("0,#,0/#,#,#", "a name or a row"),
        ("X./##", "a name or a row"),
        ("--/##", "a name or a row"),
        ("██/#.", "a name or a row"),
        ("ell,2/#./##", "could be a supply"),
        ("ell:1,000/#./##", "could be a supply"),
        ("ell:1,small:2/#./##", "a second supply"),
        ("ell:2//#./##", "a name with a supply"),
        ("ell:2/small/#./##", "a name with a supply"),
        ("#,#/# #", "have a separator"),
    ],
)
def test_a_line_above_a_piece_that_could_mean_two_things(cli, text, cause):
    assert cause in cli.error(2, PIECES, lines(text))
