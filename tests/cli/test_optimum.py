"""The verbs min and max, which every family has from one place."""

import json
import random
from itertools import combinations

import pytest

METHODS = ["portfolio", "sweep", "search", "cbc"]


@pytest.mark.parametrize("method", METHODS)
def test_the_fewest_and_the_most_options(cli, method):
    text = "a b c\na\nb\nc\na b\n"  # by hand: its solutions are {a, b, c} and {c, a b}
    assert cli(f"cover min - --method {method}", text) == "2\nc\na b\n"
    assert cli(f"cover max - --method {method}", text) == "3\na\nb\nc\n"
    assert "no solution" in cli.error(1, f"cover max - --method {method}", "a b c\na b\nb c\n")


def test_a_cover_has_an_estimate_and_a_check(cli):
    text = "1:9|a 1:9|b 1:9|c\na b\nb c\na c\n"
    assert "portfolio" in cli("cover min - --estimate", text)
    found = json.loads(cli("cover min - --verify --json", text))
    assert (found["count"], found["proven"], found["verified"]) == ("2", True, True)


def is_solution(ranges, chosen):
    entries = [entry for option in chosen for entry in option]
    if not all(least <= entries.count(name) <= most for name, (least, most) in ranges.items()):
        return False
    uses = [[entry for entry in entries if entry[0] == name] for name in "xy"]
    return all(len(use) <= 1 or (len(set(use)) == 1 and ":" in use[0]) for use in uses)


@pytest.mark.parametrize("seed", range(25))
def test_colours_and_multiplicities_against_every_set_of_options(cli, seed):
    draw = random.Random(seed)
    ranges = {name: draw.choice([(1, 1), (0, 1), (1, 9), (2, 3), (0, 9)]) for name in "abcd"}
    options = [
        draw.sample("abcd", draw.randint(1, 2))
        + [name + draw.choice(["", ":r", ":r", ":g", ":b"]) for name in "xy" if draw.random() < 0.6]
        for _ in range(10)
    ]
    items = [f"{least}:{most}|{name}" for name, (least, most) in ranges.items()]
    text = "".join(" ".join(line) + "\n" for line in [[*items, "|", "x", "y"], *options])
    sizes = [k for k in range(11) if any(is_solution(ranges, c) for c in combinations(options, k))]
    for verb, best in [("min", min), ("max", max)]:
        for method in METHODS:
            done = cli.run(f"cover {verb} - --method {method} --json", text, code=0 if sizes else 1)
            if sizes:
                found = json.loads(done.stdout)
                assert int(found["count"]) == len(found["indices"]) == best(sizes)
                assert is_solution(ranges, [options[i] for i in found["indices"]])


@pytest.mark.parametrize(
    "command",
    [
        "tile max 41x41 --pieces L4",  # long enough for the methods of `find` to join
        "tile min 10x10 --gaps --rule maximal",
        "light min 11x11 --reach knight",
        "light max 10x10 --reach queen --wrap torus",
    ],
)
def test_the_layout_depends_on_neither_the_clock_nor_the_threads(cli, command):
    ways = ["--threads 1", "--threads 4", "--threads 2 --timeout 1h"]
    assert len({cli(f"{command} {way} --json") for way in ways}) == 1
