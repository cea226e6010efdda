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
        ("tile count 2x2 --skip 1", "", "is for text"),
        ("cover count -", "0 1\n1 0\n", "a row of a matrix or the names"),
    ],
)
def test_a_refusal_names_its_cause(cli, command, text, cause):
    assert cause in cli.error(2, command, text)


def test_lines_keep_their_numbers_under_skip(cli):
    assert "line 4, column 2" in cli.error(2, "tile count - --skip 2", "a\nb\n..\n.x\n")
