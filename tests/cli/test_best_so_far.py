"""Past a timeout, the verbs that keep a best so far print it, with a bound."""

import json
import subprocess

import pytest

PASSED = "0.000001"  # before any method has begun


def best(cli, command, seconds):
    return json.loads(cli.run(f"{command} --timeout {seconds} --json", code=3).stdout)


@pytest.mark.parametrize("verb", ["max", "min --apart"])
def test_a_sweep_that_is_slow_to_compile_keeps_the_best(cli, verb):
    words = f"light {verb} 40x40 --lattice triangle --reach steps:3 --timeout 1 --json".split()
    done = subprocess.run([cli.path, *words], capture_output=True, timeout=120, check=False)
    found = json.loads(done.stdout)
    assert done.returncode == (0 if found["bound"] == len(found["lamps"]) else 3)
    assert int(found["count"]) == len(found["lamps"]) > 0


@pytest.mark.parametrize("verb", ["max", "min", "min --apart"])
@pytest.mark.parametrize(
    "board, manner",
    [
        ("7x8", "--reach king"),
        ("5x6", "--reach knight --wrap torus"),
        ("6x6", "--reach queen"),
        ("5x9", "--lattice triangle --reach steps:3"),
        ("5x6", "--lattice hex --reach steps:1"),
    ],
)
def test_the_first_lamps_and_their_bound_enclose_the_optimum(cli, verb, board, manner):
    command = f"light {verb} {board} {manner}"
    optimum = int(json.loads(cli(f"{command} --json"))["count"])
    found = best(cli, command, PASSED)
    ends = [len(found["lamps"]), found["bound"]]
    low, high = ends if verb == "max" else reversed(ends)
    assert low <= optimum <= high


def test_lamps_come_before_their_graph_is_made(cli):
    found = best(cli, "light min 150x150 --reach queen", 0.05)
    assert cli("light check - --reach queen", "\n".join(found["board"])) == "22500\n"


@pytest.mark.parametrize(
    "command", ["tile max 9x9 --pieces T4", "tile max 7x7", "tile min 7x8 --pieces squares"]
)
def test_the_first_layout_and_its_bound_enclose_the_optimum(cli, command):
    optimum = int(json.loads(cli(f"{command} --json"))["count"])
    found = best(cli, command, PASSED)
    ends = [int(found["count"]), found["bound"]]
    low, high = ends if " max " in command else reversed(ends)
    assert 0 < low <= optimum <= high


@pytest.mark.parametrize("board", ["151x151", "451x451", "451x451 --wrap torus"])
def test_pieces_come_before_their_placements_are_listed(cli, board):
    found = best(cli, f"tile max {board} --pieces V5,X5", 0.05)
    assert int(found["count"]) == 5 * len(found["pieces"]) > 0
