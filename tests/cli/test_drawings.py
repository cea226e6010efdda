"""Puzzles in other marks, indented maps, and Akari's saved games and links."""

import pytest

PRESSES = "1 0 0\n0 0 0\n0 0 0\n"
SOLVED = "*#*.\n.*4*\n..*.\n"


@pytest.mark.parametrize(
    "lit, text",
    [
        ("O", "OO#\nO##\n###"),
        ("O", "simple\nOO#\nO##\n###"),
        ("O", "3 3\nO O #\nO # #\n# # #"),
        ("O", "    OO#\n    O##\n    ###"),
        ("O", "3 3\nO,O,\nO,,\n,,"),
        ("O", "My board,,\n,,\nO,O,x\nO,x,x\nx,x,x\n,,"),
        ("xX", "xXo\nxoo\nooo"),
        ("0", "001\n011\n111"),
        ("🟨", "🟨🟨⬛\n🟨⬛⬛\n⬛⬛⬛"),
    ],
)
def test_lights_in_other_marks(cli, lit, text):
    assert cli(f"lightsout solve - --lit {lit}", text) == PRESSES


@pytest.mark.parametrize(
    "cells, text",
    [
        ("-", "3 4\n- x - -\n- - 4 -\n- - - -"),
        ("-", "Akari no. 1\n-x--\n--4-\n----"),
        ("_", "_,B,_,_\n_,_,4,_\n_,_,_,_"),
        ("0", "0X00\n0040\n0000"),
        ("-", '["-x--", "--4-", "----"]'),
        ("-", "4x3:aBd4e"),
    ],
)
def test_akari_in_other_marks(cli, cells, text):
    assert cli(f"akari solve - --cells={cells}", text) == SOLVED


def test_a_named_star_is_a_lamp(cli):
    assert cli("akari check - --cells=-*", "*x*-\n-*4*\n--*-") == ""


@pytest.mark.parametrize(
    "command, text, cause",
    [
        ("lightsout solve -", "OO#\nO##", "characters of lit cells (--lit)"),
        ("lightsout solve -", "xo#\nx##", "characters of lit cells (--lit)"),
        ("lightsout solve - --lit O", "abO\nO##", "unlike the other rows"),
        ("lightsout solve - --lit O", "3 3\nOO#\nO##", "neither a row nor"),
        ("lightsout solve - --lit O", "OO#\n\nO##", "line 2, column 1: a blank line"),
        ("lightsout solve - --lit O", "OO#\nO#", "line 2, column 1: the row has 2 cells"),
        ("lightsout solve 3x3 --lit O", "", "a drawing"),
        ("akari count -", "-x\n--", "characters of open cells (--cells)"),
        ("akari count - --cells=-", "-x\n-7", "line 2, column 2: '7' is no clue"),
        ("akari count - --cells=_", "-x\n--", "no open cell"),
        ("light sum -", "  ..\n....", "if spaces are wall"),
        ("light sum -", "10\n11", "(--cells)"),
    ],
)
def test_a_message_says_what_to_name(cli, command, text, cause):
    assert cause in cli.error(2, command, text)


@pytest.mark.parametrize(
    "options, text",
    [
        ("", "    ..#\n    #..\n"),
        ("", 'board = """\n\t..#\n\t#..\n"""\n'),
        ("--cells X", "\tXX\n\t XX\n"),
        ("--cells X", "  2 3\n  XXo\n  oXX\n"),
        ("--cells X", " X X o\n o X X\n"),
    ],
)
def test_an_indent_is_no_part_of_the_map(cli, options, text):
    assert cli(f"light prob - {options}", text) == cli("light prob -", "..#\n#..\n")


@pytest.mark.parametrize(
    "command, text, cause",
    [
        ("light sum - --cells X", "  XX\n  XX\n", "could be 2x2 or 2x4"),
        ("light sum -", "  ..\n..\n", "line 2, column 1: this row is indented"),
        ("light sum -", "..\n..\n  ..\n", "line 3, column 1: this row is indented"),
        ("lightsout count - --lit O", "OO\nO\n", "put the line 'H W' above"),
    ],
)
def test_spaces_that_could_mean_two_things_are_refused(cli, command, text, cause):
    assert cause in cli.error(2, command, text)


def saved(*moves, position=None, game="Light Up"):
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", game),
        ("PARAMS", "7x7b20s4d0"),
        ("CPARAMS", "4x3b20s4d0"),
        ("SEED", "123"),
        ("DESC", "aBd4e"),
        ("NSTATES", str(len(moves) + 1)),
        ("STATEPOS", str(position or len(moves) + 1)),
        *moves,
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)


def test_a_saved_game_gives_its_puzzle(cli):
    for text in saved(), saved().replace("\n", "\r\n"), f"My game\n```\n{saved()}```\n":
        assert cli("akari solve -", text) == SOLVED
    assert b"left out" in cli.run("akari solve -", saved(("MOVE", "L3,0"))).stderr


def test_a_saved_game_gives_the_lamps_of_its_moves(cli):
    right = [("MOVE", f"L{place}") for place in ("0,0", "2,0", "1,1", "3,1", "2,2")]
    wrong = ("MOVE", "L3,0")
    for text in (
        saved(*right),
        saved(*right, wrong, position=6),
        saved(wrong, *right, wrong),
        saved(wrong, ("MOVE", "I3,0"), *right),
        saved(wrong, ("RESTART", "aBd4e"), *right),
        saved(("SOLVE", "S;" + ";".join(move for _, move in right))),
    ):
        assert cli("akari check -", text) == ""
    cli.run("akari check -", saved(*right, wrong), 1)
    cli.run("akari check -", saved(*right, position=5), 1)


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/js/lightup.html#4x3:aBd4e",
        "https://example.org/js/lightup.html#4x3%3AaBd4e",
        "https://example.org/js/lightup.html?from=a/b#4x3b20s4d0:aBd4e&utm_source=x",
        "https://puzz.link/p?akari/4/3/g.jei&fbclid=x/y",
        "https://puzz.link/p?akari/4/3/g.jei/?utm_source=x#top",
        "https://puzz.link/p?akari%2F4%2F3%2Fg.jei=&fbclid=x",
        "https://example.org/out?u=https%3A%2F%2Fpuzz.link%2Fp%3Fakari%2F4%2F3%2Fg.jei&h=1",
    ],
)
def test_links_as_they_are_passed_on(cli, link):
    assert cli(f"akari solve {link}") == cli("akari solve -", link) == SOLVED


@pytest.mark.parametrize(
    "text, cause",
    [
        ("https://example.org/js/lightup.html#7x7b20s4d0%23123", "by game ID"),
        ("https://example.org/js/range.html#4x3:aBd4e", "not to Light Up"),
        (saved(game="Net"), "line 3, column 12: the saved game is of 'Net'"),
        (saved()[:-20], "cut short"),
        (saved().partition("DESC")[0], "ends before its puzzle"),
        (saved().replace("aBd4e", "aBd9e"), "line 7, column 15"),
        (saved(("MOVE", "L1,0")), "not a move on an open cell"),
        (saved(("MOVE", "L4,0")), "not a move on an open cell"),
    ],
)
def test_faults_in_saved_games_and_links(cli, text, cause):
    assert cause in cli.error(2, "akari count -", text)


@pytest.mark.parametrize(
    "options, text",
    [
        ("--cells 1", "1.000e+00 1.000e+00 0.000e+00\n0.000e+00 1.000e+00 1.000e+00\n"),
        ("--cells 1", "1.0,1.0,0.0\n0.0,1.0,1.0\n"),
        ("--cells 1", "True,True,False\nFalse,True,True\n"),
        ("--cells 1", "   1   1   0\n   0   1   1\n"),
        ("--cells 1", "1 1 0\n0  1 1\n"),
        ("--cells 0", "0 0 -1\n-1 0 0\n"),
        ("--cells 1", "Board 1\n110\n011\n"),
        ("--cells grass", "grass grass rock\nrock grass grass\n"),
        ("--cells 1", "2 3\n1  1  0\n0  1  1\n"),
        ("--cells 1", "2x3\n110\n011\n"),
        ("", "2x3\n..#\n#..\n"),
        ("--cells \u2b1c", "\u2b1c\ufe0f\u2b1c\ufe0f\u2b1b\n\u2b1b\u2b1c\ufe0f\u2b1c\n"),
    ],
)
def test_tables_of_numbers_and_other_size_lines(cli, options, text):
    assert cli(f"light sum - {options}", text) == "52\n"


@pytest.mark.parametrize(
    "command, rows",
    [
        ("light prob -", "...\n.#.\n..#\n"),
        ("light prob - --cells X", "XXX\nXoX\nXXo\n"),
        ("akari count -", "...\n...\n...\n"),
        ("akari count - --cells=-", "-  -  -\n-  4  -\n-  -  -\n"),
        ("lightsout solve -", "110\n100\n000\n"),
        ("lightsout solve -", "1 1 0\n1 0 0\n0 0 0\n"),
        ("spray solve -", "1 1 1\n1 0 0\n1 0 0\n"),
        ("spray apply -", "+..\n...\n..-\n"),
    ],
)
def test_the_side_of_a_square_above_it(cli, command, rows):
    assert cli(command, "3\n" + rows) == cli(command, rows) != "0\n"


@pytest.mark.parametrize(
    "command, text",
    [
        ("light sum - --cells 0", "2 2\n00\n00\n0 0\n"),
        ("tile count - --cells 1", "1\n2 2\n11\n11\n"),
        ("tile count - --cells 1", "2 2 1\n11\n11\n"),
        ("tile count - --cells .", "..\n..\nmap.txt\n"),
        ("light prob - --cells X", "[XX]\n[ X]\n"),
        ("light sum - --cells 1", ",0,1,2\n0,1,1,0\n1,0,1,1\n"),
        ("tile count - --many --cells .", "Case 1:\n..\n..\nCase 2:\n...\n...\n"),
        ("akari count - --cells=-", "[problem]\n- - -\n- 4 -\n- - -\n[end]\n"),
        ("lightsout solve - --lit O", "simple\n#O#\nOOO\n#O#\nend\n"),
        ("tile count 2x2 --pieces @-", "O\nOO\nOO\n"),
        ("tile count 1x3 --pieces @-", "I\nIII\n"),
    ],
)
def test_a_line_that_could_be_a_row_or_not(cli, command, text):
    assert "line" in cli.error(2, command, text)
