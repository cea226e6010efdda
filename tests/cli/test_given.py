"""The files of --given and --ban, tile check, and the options that go with them."""

import json
from pathlib import Path

import pytest

COUNT = "tile count 4x4 --pieces L3:2,domino --given -"
ROWS = ["aa..", "a...", "....", "...."]
ELL = [[0, 0], [0, 1], [1, 0]]


@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(ROWS).encode("utf-16"),
        "\ufeff" + "\r".join(ROWS),
        "```\n" + "\n".join(ROWS) + "\n```\n",
        "My start\n\n4 4\n" + "\n".join(ROWS),
        "12\n" + "\n".join(ROWS),
        "\n".join(f"   {row}  " for row in ROWS),
        "\n".join(" ".join(row) for row in ROWS),
        "sep=;\n" + "\n".join(";".join(row) + ";;" for row in ROWS),
        "a,a,,\na,,,\n,,,\n,,,\n",
        '// my start\n[[[0.0, 0], [0, "1"], [1, 0]]]',
        "a\ta\t\t\na\t\t\t\n\t.\t\t\n\t\t\t.\n",
        "\n".join(f'"{row}",' for row in ROWS),
        json.dumps(ROWS),
        json.dumps([list(row) for row in ROWS]),
        json.dumps(
            {"title": [1, {"cells": "x"}], "pieces": [{"name": "L3", "cells": ELL}]}, indent=2
        ),
        json.dumps({"cells": ELL, "probability": 0.5}),
        json.dumps([ELL]).encode("utf-16"),
        f"```json\n{ELL}\n```\n",
        "[((0, 0), (0, 1), (1, 0))]",
    ],
)
def test_every_way_to_save_a_piece(cli, text):
    assert cli(COUNT, text) == "36\n"


@pytest.mark.parametrize(
    "text, words",
    [
        ("aa../a.../....", "line 1, column 1: the drawing is 3x4, and the board is 4x4"),
        ("aa../a.../..../..../....", "the drawing is 5x4"),
        ("aabb/aa../a.../..../....", "the drawing is 5x4"),
        ("aa../a../..../....", "line 2, column 4: the row has 3 cells, and the first has 4"),
        ("aa b/a..b/..../....", "and not a space"),
        ("..../.<../..../....", "line 2, column 2: half a domino, with no > after it"),
        ("..../..../.vv./....", "line 3, column 2: half a domino, with no ^ above it"),
        (">..</..../..../....", "line 1, column 4: half a domino"),
        ("aa!./a.../..../....", "line 1, column 3: '!' is no mark"),
        ("##../#.../..../....", "line 1, column 1: # is a wall"),
        ("aaa./..../..../....", "is not one of the pieces"),
        ("", "for no pieces, write []"),
        ("[]/[[[0,0],/[0,1,2]]]", "line 2, column 1: a cell is [row, column]"),
        ("[[[0,0],[0,1.5]]]", "in whole numbers, and not '[0,1.5]'"),
        ("[0,1]", "a piece is a list of cells"),
        ("[[0,0],[[0,1],[0,2]]]", "both cells and pieces"),
        ('{"count":"36"}', 'neither "pieces" nor "cells"'),
        ('{"pieces":null,"cells":[[0,0]]}', "'null' stands where"),
        ('{"pieces":[{"cells":[[0,0],[0,1]]}', "cut short"),
        ("[[[0,0] [0,1]]]", "line 1, column 9: this is out of place"),
        ("[" * 100 + "]" * 100, "nested too deeply"),
        ("[[[0,0],[0,1]],[[0,1],[0,2]]]", "overlap"),
    ],
)
def test_faults_are_located(cli, text, words):
    assert words in cli.error(2, COUNT, text.replace("/", "\n"))


def test_bans_may_overlap(cli):
    assert cli("tile count 2x3 --ban -", "<>.\n...\n\n^..\nv..\n") == "0\n"
    shares = cli("tile prob 2x3 --exact --json").splitlines()
    rare = [line for line in shares if json.loads(line)["fraction"] == "1/3"]
    assert len(rare) == 5 and cli("tile count 2x3 --ban -", "\n".join(rare[:1])) == "2\n"
    assert cli("tile count 2x3 --ban -", "\n".join(rare)) == "0\n"


@pytest.mark.parametrize(
    "question",
    [
        "aztec:3",
        "3x2 --wrap cylinder",
        "4x3 --wrap torus --pieces L3,domino",
        "5x5 --pieces L3 --gaps --rule maximal",
        "4x6 --pieces #.#,monomino:0..2",
        "3x20 --pieces pentominoes:1",
    ],
)
@pytest.mark.parametrize("form", ["", "--json"])
def test_what_find_prints_passes_the_check(cli, question, form):
    assert cli(f"tile check {question} --given -", cli(f"tile find {question} {form}")) == ""


def test_check_names_each_fault(cli):
    assert cli.error(1, "tile check 2x2 --given -", "<>\n..\n").splitlines()[1:] == [
        "row 2, column 1: no piece covers it",
        "row 2, column 2: no piece covers it",
    ]
    verdict = json.loads(cli.run("tile check 1x2 --given - --json", "aa", 0).stdout)
    assert verdict == {"valid": True, "faults": []}
    verdict = json.loads(cli.run("tile check 1x3 --given - --json", "aaa", 1).stdout)
    assert not verdict["valid"] and [fault["cell"] for fault in verdict["faults"]] == [[0, 0]]
    assert "(--given)" in cli.error(2, "tile check 2x2")


def test_several_boards_share_the_given_pieces(cli):
    Path("given.json").write_text("[[0,0],[0,1]]")
    done = cli.run("tile check - --many --given given.json", "1x2\n2x2\n", 1)
    assert done.stdout == b"valid\ninvalid\n"
    assert cli("tile count - --many --given given.json", "2x2\n4x4\n") == "1\n18\n"


def test_find_draws_no_seed(cli):
    for command, stdin in [("tile find 6x6", ""), ("tile find - --many", "6x6\n4x4\n")]:
        done = cli.run(command, stdin)
        assert done.stderr == b"" and done.stdout.decode() == cli(command, stdin)


@pytest.mark.parametrize(
    "options", ["- --given -", "2x2 --given - --ban -", "2x2 --pieces @- --weights -"]
)
def test_standard_input_is_read_once(cli, options):
    assert "cannot both be standard input" in cli.error(2, f"tile count {options}", "..\n")


def test_rules_and_weights_may_be_repeated(cli):
    both = "tile count 5x6 --pieces domino,L3"
    assert cli(f"{both} --rule tatami --rule fault-free") == "6466\n"
    two = "tile count 2x2 --pieces monomino,domino --weight monomino=3"
    assert cli(f"{two} --weight domino=1/2") == cli(f"{two},1x2=0.5") == "199/2\n"
    for wrong in ("domino", "domino=-1", "domino=0,5", "=2", "domino=1/0"):
        assert "as in domino=2" in cli.error(2, f"{two} --weight {wrong}")
    assert "two weights" in cli.error(2, f"{two} --weight monomino=3")


def test_a_minus_takes_out_what_stands_before_it(cli):
    Path("bar.txt").write_text("###\n")
    assert cli("tile count 2x3 --pieces @bar.txt,L3,-I3") == "2\n"
    assert cli("tile count 2x3 --pieces trominoes,-@bar.txt") == "2\n"
    assert cli("tile count 2x3 --pieces trominoes,-I3,@bar.txt") == "3\n"
    assert "as in pentominoes,-X5" in cli.error(2, "tile count 2x3 --pieces -X5")


def test_bare_cells_are_drawn(cli):
    assert cli("tile list - --gaps --pieces I3", "..#\n") == "..#\n"
    bare = cli("tile find 1x3 --gaps --rule maximal --format svg")
    assert "d5d9de" in bare.lower() and "d5d9de" not in cli("tile find 1x2 --format svg").lower()


def test_find_leaves_no_gap_that_weighs_nothing(cli):
    assert "no tiling" in cli.error(1, "tile find 3x3 --gaps --weight gaps=0")
    for board in ("8x8 --pieces T4", "5x10 --pieces Y5", "24x24 --pieces L3"):
        assert "." not in cli(f"tile find {board} --gaps --weight gaps=0")


@pytest.mark.parametrize(
    "board",
    [
        "4x2 --wrap cylinder --pieces domino,L3 --rule fault-free",
        "2x4 --wrap torus --pieces O4:1,S4:1",
    ],
)
def test_check_takes_either_of_two_placements_on_the_same_cells(cli, board):
    tilings = cli(f"tile list {board} --json").splitlines()
    assert tilings
    for tiling in tilings:
        assert cli(f"tile check {board} --given -", tiling) == ""
        assert cli(f"tile find {board} --given -", tiling)


def test_a_piece_without_copies_breaks_no_symmetry(cli):
    options = "4x4 --distinct --orient fixed --pieces 1x2,2x1,I3:0"
    assert cli(f"tile count {options}") == "9\n"
    assert len(cli(f"tile list {options} --json").splitlines()) == 9
