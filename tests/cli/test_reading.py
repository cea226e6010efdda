"""Files from contests, spreadsheets, game maps and puzzle programs: read rightly, or refused.

A row of reading.tsv has a command, its input with `/` for a line end, the answers that are allowed,
and where the form was seen.
"""

import json
import subprocess
from pathlib import Path

import pytest

TABLE = Path(__file__).with_name("reading.tsv").read_text().splitlines()[1:]
WALLS = "##\n##\n"


@pytest.mark.parametrize("command, text, allowed, source", [row.split("\t") for row in TABLE])
def test_forms_seen_elsewhere(cli, command, text, allowed, source):
    stdin = (text.replace("/", "\n") + "\n").encode().decode("unicode_escape").encode()
    words = [cli.path, *command.split()]
    done = subprocess.run(words, input=stdin, capture_output=True, check=False)
    outcome = "/".join(done.stdout.decode().splitlines())
    if done.returncode != 0:
        outcome = f"exit {done.returncode}"
    elif "--json" in command:
        outcome = f"total={json.loads(outcome)['total']}"
    assert outcome in allowed.split(" or "), source


@pytest.mark.parametrize(
    "verb, answer",
    [
        ("tile count", "1\n"),
        ("tile count --pieces L3 --distinct --verify", "1\n"),
        ("tile count --wrap torus --mod 7", "1\n"),
        ("tile count --log", "0\n"),
        ("tile count --by domino", "0 1\n"),
        ("tile count --lattice hex", "1\n"),
        ("tile find", WALLS),
        ("tile list --pieces L3", WALLS),
        ("tile sample", WALLS),
        ("tile max --pieces L3", "0\n" + WALLS),
        ("tile min", "0\n" + WALLS),
        ("light sum", "0\n"),
        ("light sum --mod 7", "0\n"),
        ("light count", "1\n"),
        ("light count --reach king --by lamps", "0 1\n"),
        ("light min", "0\n" + WALLS),
        ("light max --reach knight", "0\n" + WALLS),
        ("light sample", WALLS),
        ("light check", "0\n"),
        ("board show", WALLS),
    ],
)
def test_a_board_of_walls_is_the_empty_board(cli, verb, answer):
    assert cli(f"{verb} -", WALLS) == answer


@pytest.mark.parametrize(
    "text, count",
    [
        ("gap!\n#.#\n", 1),
        ("gap!:2\n#.#\n", 1),
        ("#.\n.#\n", 0),
        ("1 1\n", 1),
        ("[[[1, 1]], [[1], [1], [1], [1]]]\n", 2),
        ('{"bar": [[1, 1]], "gap!": [[1, 0, 1]]}\n', 2),
        ("Piece 3\n##\n", 1),
        ("hex2\n##\n", 1),
        ("bar 1x2\n##\n", 1),
        ("1 2\n##\n", 1),
        ('{"bar:1": [[1, 1]], "dot": [[1]]}\n', 3),
        ("L\nXX\n\nI\nXXXX\n", 2),
    ],
)
def test_pieces_with_one_meaning(cli, text, count):
    assert cli("tile count 1x4 --pieces @-", text) == f"{count}\n"


@pytest.mark.parametrize(
    "text, cause",
    [
        ("#.#\n", "ends in !"),
        ("##..\n....\n..##\n", "falls apart"),
        ("[[1, 0, 1]]\n", "falls apart"),
        ("bar 2\n##\n", "name:supply"),
        ("bar (2)\n##\n", "name:supply"),
        ("2x bar\n##\n", "name:supply"),
        ("Ix2\n##\n", "name:supply"),
        ("bar(2)\n##\n", "name:supply"),
        ("bar*2\n##\n", "name:supply"),
        ('{"shape": [[1, 1]], "count": 2}\n', "name:supply"),
        ("[[0, 0], [0, 1]]\n", "coordinates"),
        ("A\nBB\n", "a name or a row"),
    ],
)
def test_pieces_with_two(cli, text, cause):
    assert cause in cli.error(2, "tile count 1x4 --pieces @-", text)


@pytest.mark.parametrize(
    "command, text, cause",
    [
        ("spray solve -", "1,5,6\n2,7,3\n3,9,9\n4,1,1\n", "row numbers"),
        ("spray solve -", "a,b,c\n0,5,6\n1,7,3\n", "(--labels)"),
        ("spray solve -", "1,1,5\n1,2,7\n2,1,3\n2,2,4\n", "a row, a column and a value"),
        ("spray solve -", "2,3,\n1,1,0\n0,-1,-1\n", "or a row"),
        ("board show - --cells 1", "1 1 0 # top\n0 1 1\n", "(--skip)"),
        ("board show - --cells .", "..# <- start\n#..\n", "unlike the other rows"),
        ("board show - --cells 1", "110\n011\n---\n", "unlike the other rows"),
        ("board show - --cells 1", "1|1|0\n0|1|1\n", "a column is unlike"),
        ("board show - --cells 1", "10 1 1 0\n20 0 1 1\n30 1 1 1\n", "a column is unlike"),
        ("board show - --cells 1", "\uff11,0\n1,1\n", "full-width"),
        ("board show - --cells 1 --labels", "id,a,b\nx,n/a,1\ny,0,1\n", "line 2, column 3"),
        ("board show - --cells 1 --labels", "id,a,b,c\nx,1,1,ok\ny,0,1,ok\n", "a column is unlike"),
        ("tile count -", '{"board": [".."], "lattice": null}', "no lattice"),
        ("tile count 2x2 --weights -", "vertical\n3\n\nhorizontal\n2 5\n", "horizontal one first"),
        ("spray solve - --labels", ",a,b\nx,1,0\ny,0,1\nTotal,1,1\n", "a line of totals"),
        ("tile count 2x2 --skip 1", "", "is for text"),
        ("cover count -", "0 1\n1 0\n", "a row of a matrix or the names"),
    ],
)
def test_a_refusal_names_its_cause(cli, command, text, cause):
    assert cause in cli.error(2, command, text)


def test_lines_keep_their_numbers_under_skip(cli):
    assert "line 4, column 2" in cli.error(2, "tile count - --skip 2", "a\nb\n..\n.x\n")


@pytest.mark.parametrize(
    "command, text, answer",
    [
        ("spray apply -", "1, 0, 0\n0, 0, -1\n", "1 1 0\n0 -1 -1\n"),
        ("tile count 2x2 --weights -", "2, 5\n\n3\n", "13\n"),
        ("board show - --cells 255", "255.0 0.0\n2.55e+02 255\n", ".#\n..\n"),
        ("board show - --cells 1", "TRUE,FALSE\nTRUE,TRUE\n", ".#\n..\n"),
        ("tile count - --many", "2\n..\n..\n3\n...\n...\n...\n", "2\n0\n"),
        ("cover count -", "a,b,c\n1.0,0.0,1.0\n0.0,1.0,0.0\n", "1\n"),
        ("cover count -", "| two items\n0 1\n0\n1\n", "1\n"),
    ],
)
def test_forms_with_one_meaning(cli, command, text, answer):
    assert cli(command, text) == answer


@pytest.mark.parametrize(
    "command, text",
    [
        ("tile count 2x2 --weights -", "1 2\n3 4\n\n1\n"),
        ("light count 3x3 --reach @-", " #\n#*\n"),
        ("tile count - --many", "..\n\nab.\n...\n"),
        ("board show - --cells 1", "110\n011\n---\n"),
    ],
)
def test_no_option_is_advised_where_it_would_not_help(cli, command, text):
    refusal = cli.run(command, text, 2).stderr.decode()
    assert "skip" not in refusal.replace("skipped", "")
    assert "--many" in command or "open cells" not in refusal


def test_marks_of_single_cells_are_no_labels(cli):
    assert cli("board show - --cells .", ".S.G\n....\n") == ".#.#\n....\n"
