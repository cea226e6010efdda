import pytest

BOARD = "..#\n#..\n"
FIELD = "1 1 0\n0 -1 -1\n"
PLAN = "+ . .\n. . -\n"
PZPRV3 = "pzprv3\nlightup\n1\n2\n. 1 \n"

SAVED = [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("\n", " \t\n"),
    lambda text: text.rstrip(),
    lambda text: "\n \n" + text + "\n\n",
    lambda text: "Week 12, north side of the farm\n" + text,
    lambda text: "Survey of the north side,,,,\n,,,,\n" + text,
    lambda text: f"```\n{text}```\n",
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: text.encode("utf-16-be"),
    lambda text: text.encode("utf-16-le"),
    lambda text: ("\ufeff" + text).encode("utf-16-be"),
    lambda text: text.encode("utf-32"),
    lambda text: ("\ufeff" + text).encode("utf-32-be"),
]


@pytest.mark.parametrize("save", SAVED)
def test_files_as_people_save_them(cli, save):
    assert cli("light sum -", save(BOARD)) == "52\n"
    assert cli("judge lamps", save("2 3\n" + BOARD)) == "52\n"
    assert cli("judge dominoes", save("3 6\n")) == "41\n"
    assert cli("spray apply -", save(PLAN)) == "1 1 0\n0 -1 -1\n"
    assert cli("spray solve -", save(FIELD)) == PLAN
    assert cli("spray solve -", save("2 3\n" + FIELD)) == PLAN
    assert cli("lightsout solve -", save("110\n100\n000\n")) == "1 0 0\n0 0 0\n0 0 0\n"
    assert cli("akari solve -", save(PZPRV3)) == "*1\n"
    assert cli("tile count 2x2 --weights -", save("2 5\n\n3\n")) == "13\n"
    assert cli("tile count 2x3 --pieces @-", save("ell:2\n#.\n##\n")) == "2\n"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("start", ["\n", "\n\n"])
def test_characters_are_whole_across_the_blocks_of_a_long_file(cli, encoding, start):
    text = start + "🟩🟩\n" * 30_000
    expected = cli("tile count 30000x2 --mod 9901")
    assert cli("tile count - --cells 🟩 --mod 9901", text.encode(encoding)) == expected


@pytest.mark.parametrize(
    "options, text",
    [
        ("", ". . #\n# . .\n"),
        ("", '".",".","#"\n"#",".","."\n,,\n'),
        ("", "sep=;\n2;3;\n.;.;#\n#;.;.\n"),
        ("", ".\t.\t#\n#\t.\t.\n"),
        ("--cells #", "##\n ##\n"),
        ("--cells 1", "1 1 0\n0 1 1\n"),
        ("--cells X", "X,X,\n,X,X\n"),
        ("--cells X", "sep=;\nX;X;\n;X;X\n"),
        ("--cells █", "██░\n░██\n"),
    ],
)
def test_forms_of_a_board(cli, options, text):
    assert cli(f"light sum - {options}", text) == "52\n"


@pytest.mark.parametrize(
    "text",
    [
        '"1","1","0"\n"0","−1","-1"\n',
        "A;B;C\n1,0;+1;0\n0;-1,00;-1\n",
        "1.0\t1e0\t-0\n0\t-1\t-01\n",
        "  1   1  0\n  0  -1 -1\n",
    ],
)
def test_forms_of_a_field(cli, text):
    assert cli("spray solve -", text) == PLAN


@pytest.mark.parametrize(
    "command, text, cause",
    [
        ("light sum -", "...\n..\n", "line 2, column 3: the row has 2 cells"),
        ("light sum -", "...\n.x.\n", "line 2, column 2: 'x'"),
        ("light sum -", "XX.\n...\n", "--cells"),
        ("light sum -", "..ab\n....\n", "line 1, column 3"),
        ("light sum - --cells X", "##\n##\n", "--cells"),
        ("light sum -", "..\n\n..\n", "line 2, column 1: a blank line"),
        ("light sum -", "..\n. .\n", "line 2, column 2"),
        ("light sum -", "", "no cells"),
        ("light sum -", "1 2\n..\n..\n", "has 2 rows"),
        ("light sum - --mod 7", "99999999999 2\n..\n", "has 1 rows"),
        ("light sum -", "2 99999999999\n..\n", "says 99999999999"),
        ("light sum /dev/zero", "", "not a text file"),
        ("light sum missing.txt", "", "missing.txt: cannot read"),
        ("spray solve -", "5 2\n3 4.5\n", "line 2, column 3: '4.5' is not a whole number"),
        ("spray solve -", "5;2\n3;1,000\n", "thousands"),
        ("spray solve -", "5 2\n3 99999999999999999999\n", "10^18"),
        ("spray solve -", "1,N/A\n1,2\n3,4\n", "line 1, column 3"),
        ("spray solve -", "1,2,\n3,4,\n", "a column of empty cells"),
        ("spray solve -", "west,east\n,\n1,2\n", "a row of empty cells"),
        ("spray solve -", ",0,1\n0,5,6\n1,7,8\n", "column numbers"),
        ("light sum -", BOARD.encode("utf-16") + b".", "line 3: the file starts as UTF-16"),
        ("light sum - --cells .", "..\n".encode("utf-16") + b"\0\xdc.\0", "line 2: the file"),
        ("light sum -", BOARD.encode("utf-32") + b"\xff" * 4, "not valid"),
        ("akari solve -", "v:diagonal\n" + PZPRV3, "variant"),
        ("akari solve -", "v:diagonal/" + PZPRV3.replace("\n", "/"), "variant"),
        ("akari solve -", "Monday\nv:\n" + PZPRV3, "line 2, column 1: the puzzle is a variant"),
    ],
)
def test_faults_are_named(cli, command, text, cause):
    assert cause in cli.error(2, command, text)


@pytest.mark.parametrize(
    "text, options, presses",
    [
        ("26 26\n26 0\n", "--states 27", "1 0\n0 0\n"),
        ("26,26\n26,#\n", "--states 27", "1 0\n0 #\n"),
        ("+11\n11\n0\n", "--states 13", "2\n0\n0\n"),
        ("11\n11\n0\n", "--states 13", "2\n0\n0\n"),
        ("3 1\n11\n11\n00\n", "--states 13", "2\n0\n0\n"),
        ("990\n900\n000\n", "--states 11", "2 0 0\n0 0 0\n0 0 0\n"),
        ("2 2\n99\n90\n", "--states 11", "2 0\n0 0\n"),
        ("99\n90\n", "--states 10", "1 0\n0 0\n"),
    ],
)
def test_lights_with_many_states(cli, text, options, presses):
    assert cli(f"lightsout solve - --min {options}", text) == presses


@pytest.mark.parametrize(
    "text, options, cause",
    [
        ("12\n10\n", "--states 13", "could be 2x2 or 2x1"),
        ("10\n", "--states 11", "could be 1x2 or 1x1"),
        ("4 5 6\n13 21 0\n", "--states 13", "'13' is not # or a state from 0 to 12"),
        ("5 0 99999\n", "--states 13", "'99999'"),
        ("1 -1\n", "", "'-1'"),
        ("01 01\n01 01\n", "", "'01'"),
        (",\u00a0,\n", "", "no cells"),
        ("10\n1\n", "", "the row has 1 cell,"),
        ("10\n\n10\n", "", "a blank line"),
    ],
)
def test_faults_in_lights(cli, text, options, cause):
    assert cause in cli.error(2, f"lightsout count - {options}", text)


@pytest.mark.parametrize(
    "text, plain",
    [
        ("0,5;1\n\n0,5\n", "0.5 1\n\n0.5\n"),
        ("0,5\n\n0,5;1\n", "0.5\n\n0.5 1\n"),
        ("0,5\t1\n\n1,5\n2,5\n", "0.5 1\n\n1.5\n2.5\n"),
        ("sep=;\n0,5\n\n1,5\n", "0.5\n\n1.5\n"),
        ('"0,5",1\n\n"0,5"\n', "0.5 1\n\n0.5\n"),
        ("1,5\n\n2,3,2,3\n", "1 5\n\n2 3\n"),
        ("1\t5\n\n2 3\n", "1 5\n\n2 3\n"),
    ],
)
def test_weights_have_one_separator(cli, text, plain):
    assert cli("tile count 4x4 --weights -", text) == cli("tile count 4x4 --weights -", plain)


def test_a_declared_separator_settles_a_column_of_decimal_commas(cli):
    assert cli("spray apply -", "sep=;\n1,0\n0,0\n") == "1\n1\n"


@pytest.mark.parametrize(
    "text, cause",
    [
        ("1 2\n\n0,5\n", "one weight or two"),
        ("1,5\n\n2,3\n", "one weight or two"),
        ("1;2\n\n1 000\n", "line 3"),
        ("0,5;1.500\n\n2\n", "thousands mark"),
        ("1,05\n\n2\n", "one weight or two"),
    ],
)
def test_weights_that_could_mean_two_things(cli, text, cause):
    assert cause in cli.error(2, "tile count 4x4 --weights -", text)


def test_a_fence_is_no_row_of_a_drawing(cli):
    text = "```text\n2 2\n00\n00\n```\n"
    assert cli("light prob - --cells 0", text) == cli("light prob 2x2")


def test_empty_cells_under_a_drawing_could_be_wall(cli):
    assert "a row of empty cells" in cli.error(2, "light sum - --cells X", "X,X\n,\n")
    assert cli("board show - --cells X", "X,o\n,\n") == ".#\n"
    assert cli("board show - --cells X", "2x2\nX,X\n,\n") == "..\n##\n"
