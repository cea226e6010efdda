"""CBC works in floating point, so its bounds count as proofs only once they are confirmed."""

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


def test_a_confirmed_bound_is_a_proof(cli):
    rows = walled_rows(1, 12, 0.2)
    done = cli.run("light min - --json", "\n".join(rows) + "\n")
    found = json.loads(done.stdout)
    assert (found["method"], found["proven"], done.stderr) == ("cbc", True, b"")
    assert "rests_on_rounding" not in found
    assert found["count"] == cli("light count - --apart --fewest", "\n".join(rows)).split()[0]


def test_one_that_is_not_confirmed_says_so(cli):
    done = cli.run("tile min 7x7 --gaps --rule maximal --method cbc --json")
    found = json.loads(done.stdout)
    assert found["count"] == "17" and found["bound"] == 17  # as by the sweep
    assert (found["proven"], found["rests_on_rounding"]) == (False, True)
    assert b"rests on CBC's floating point" in done.stderr


def test_a_lack_of_tilings_is_treated_alike(cli):
    command = "tile min {} --pieces T4,X5 --method cbc"
    assert "CBC" not in cli.error(1, command.format("5x5"))
    assert "CBC finds none" in cli.error(1, command.format("9x9"))


def test_a_series_proves_such_a_term(cli):
    command = "tile series nxn --gaps --rule maximal --min --method cbc --from 7 --to 7 --json"
    term = json.loads(cli.run(command).stdout)
    assert (term["count"], term["method"]) == ("17", "sweep")
