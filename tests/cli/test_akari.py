import json
import subprocess

import pytest

SOLVED = "*#*.\n.*4*\n..*.\n"


@pytest.mark.parametrize(
    "text",
    [
        ".#..\n..4.\n....\n",
        "3 4\n.#..\n..4.\n....\n",
        "4x3b20s4d2:aBd4e",
        "https://puzz.link/p?akari/4/3/g.jei",
        "http://pzv.jp/p.html?type=x&lightup_edit/4/3/g.j4/",
        "pzprv3.1/lightup/3/4/# - . . /. + 4 . /. . . . /info",
    ],
)
def test_every_form(cli, text):
    assert cli("akari solve -", text) == SOLVED


@pytest.mark.parametrize(
    "code, cause",
    [
        ("7x7#123", "seed"),
        ("4x3:aBd4", "fewer cells"),
        ("4x3:aBd4f", "more cells"),
        ("p?akari/v:/4/3/g", "variant"),
        ("p?nurikabe/4/3/g", "not to an Akari"),
    ],
)
def test_bad_codes(cli, code, cause):
    assert cause in cli.error(2, f"akari solve {code}")


def test_check_names_each_fault(cli):
    assert cli("akari check -", SOLVED) == ""
    faults = json.loads(cli.run("akari check - --json", "**1\n#..\n##.\n", 1).stdout)["faults"]
    assert [fault["cell"] for fault in faults] == [[0, 0], [1, 2], [2, 2]]


def test_generate_refuses_what_cannot_be(cli):
    assert "would help" in cli.error(3, "akari generate 5x5 --walls 0 --seed 1")
    assert "square" in cli.error(2, "akari generate 5x6 --symmetry rotate4 --seed 1")


@pytest.mark.parametrize(("shape", "seconds"), [("100x100", 0.1), ("100x100", 1), ("500x500", 1)])
def test_a_timeout_gives_the_best_lamps_so_far(cli, shape, seconds):
    board = cli(f"board random {shape} --seed 1")
    best = json.loads(cli.run(f"light min - --timeout {seconds} --json", board, 3).stdout)
    assert best["proven"] is False and 0 < best["bound"] < len(best["lamps"])


def test_a_bound_holds_wherever_the_timeout_falls(cli):
    board = cli("board random 30x30 --seed 3")
    fewest = int(cli("light min -", board).split()[0])
    for seconds in 0.02, 0.05, 0.1, 0.2, 0.4:
        words = [cli.path, "light", "min", "-", "--json", "--timeout", str(seconds)]
        done = subprocess.run(words, input=board, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 3)
        if done.stdout:
            best = json.loads(done.stdout)
            assert best.get("bound", fewest) <= fewest <= len(best["lamps"])
