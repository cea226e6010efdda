"""CBC works in floating point, so an answer that rests on it names it."""

import json
import random


def walled_rows(seed, side, share):
    draw = random.Random(seed).random
    return ["".join("#" if draw() < share else "." for _ in range(side)) for _ in range(side)]


def answer(cli, command, rows):
    return json.loads(cli.run(f"{command} --json", "\n".join(rows) + "\n").stdout)


def test_the_portfolio_names_it(cli):
    rows = walled_rows(19, 20, 0.25)
    command = "tile min - --pieces monomino,I4"
    found = answer(cli, command, rows)
    assert found["method"] == "cbc"
    assert found["count"] == answer(cli, f"{command} --method sweep", rows)["count"]


def test_so_does_a_board_without_a_tiling(cli):
    command = "tile min 5x5 --pieces T4,X5"
    assert "CBC finds none" in cli.error(1, f"{command} --method cbc")
    assert "CBC" not in cli.error(1, f"{command} --method sweep")
