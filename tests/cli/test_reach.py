"""Reaches and lamps as people type and draw them."""

import json
from pathlib import Path

import pytest

KNIGHT = ".#.#.\n#...#\n..*..\n#...#\n.#.#.\n"


@pytest.mark.parametrize("saved", [KNIGHT, "\ufeff" + KNIGHT.replace("\n", "\r\n"), KNIGHT + "\n"])
def test_a_drawn_reach_is_the_named_one(cli, saved):
    Path("reach.txt").write_bytes(saved.encode())
    for verb in ("light count", "light sum", "lightsout count"):
        assert cli(f"{verb} 4x5 --reach @reach.txt") == cli(f"{verb} 4x5 --reach knight")


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--reach kinght", "knight"),
        ("--reach king --radius 2", "radius"),
        ("--reach leaper:1", "two numbers"),
        ("--reach steps:-1", "steps"),
        ("--reach #.#", "'*'"),
        ("--fewest --most", "not both"),
        ("--fewest --lamps 2", "not for both"),
    ],
)
def test_a_mistake_is_named(cli, options, cause):
    assert cause in cli.error(2, f"light count 3x3 {options}")


def test_check_names_the_dark_cells(cli):
    assert cli("light check - --reach king", "...\n.*.\n...\n") == "9\n"
    assert "row 2, column 2: it is dark" in cli.error(1, "light check -", "*.\n..\n")
    assert "another lamp" in cli.error(1, "light check - --apart", "**\n")
    found = json.loads(cli.run("light check - --json", "*.\n..\n", 1).stdout)
    assert (found["count"], found["dark"], found["valid"]) == ("3", [[1, 1]], False)


def test_a_placement_can_be_fed_back(cli):
    placed = cli("light min 6x7 --reach knight")
    assert cli("light check - --reach knight", placed) == "42\n"
    assert cli("light min - --reach knight", placed) == placed


# The second has so many lamps that the local search looks only at a sample of them.
@pytest.mark.parametrize("side, reach, most_lit", [(60, "steps:3", 25), (120, "neighbours", 5)])
def test_a_timeout_gives_the_best_and_a_bound(cli, side, reach, most_lit):
    done = cli.run(f"light min {side}x{side} --reach {reach} --timeout 2 --json", code=3)
    found = json.loads(done.stdout)
    assert side**2 / most_lit <= found["bound"] < int(found["count"]) == len(found["lamps"])
    assert cli(f"light check - --reach {reach}", "\n".join(found["board"])) == f"{side**2}\n"


def test_a_hopeless_count_is_refused(cli):
    assert "would help" in cli.error(3, "light count 30x30 --reach knight")
    assert "1022" in cli.error(3, "light count 600x600 --reach king")


@pytest.mark.parametrize("drawn", ["*  #\n", "  #\n*\n", " # \n#*#\n # \n"])
def test_spaces_in_a_reach_are_refused(cli, drawn):
    assert "spaces" in cli.error(2, "light count 1x7 --reach @-", drawn)


def test_a_star_among_named_cells_is_noted(cli):
    done = cli.run("light count - --cells .*", "..*\n...\n")
    assert done.stdout == b"51\n" and b"no lamp" in done.stderr
