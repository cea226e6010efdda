"""Dimers in floating point, round wraps, and as heights, against a list of all the tilings."""

import json
import math
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

HOLES = ["....", ".#..", "....", "..#."]
UNEVEN = "2 1\n3 1\n\n1 1\n2 1\n"
EXTREME = "1e-30 1\n1 3\n\n1e30 1\n1e-9 1\n"
HONEYCOMB = "1 0\n0 1\n\n1\n"
BOARDS = [
    (HOLES, "none"),
    (HOLES, "torus"),
    (["...."] * 3, "cylinder"),
    (["..."] * 4, "cylinder"),
    (["...."] * 3, "torus"),
    (["...."] * 4, "torus"),
]


def weighed_tilings(rows, wrap, weights):
    """Maps each tiling, a set of pairs of cells, to its weight. Wrapped sides are at least 3."""
    height, width = len(rows), len(rows[0])
    grids = [[line.split() for line in grid.splitlines()] for grid in weights.split("\n\n")]
    cells = {(r, c) for r in range(height) for c in range(width) if rows[r][c] == "."}
    dominoes = {}
    for r, c in cells:
        right = (r, c + 1 if wrap == "none" else (c + 1) % width)
        below = ((r + 1) % height if wrap == "torus" else r + 1, c)
        for grid, other in zip(grids, [right, below], strict=True):
            dominoes[frozenset([(r, c), other])] = Fraction(grid[r % 2][c % 2])

    def cover(left):
        if not left:
            return {frozenset(): Fraction(1)}
        return {
            rest | {domino}: weight * total
            for domino, weight in dominoes.items()
            if min(left) in domino and domino <= left
            for rest, total in cover(left - domino).items()
        }

    return cover(cells)


def cells_of(piece):
    return frozenset(map(tuple, piece["cells"]))


def ask(cli, verb, rows, wrap, weights):
    Path("weights").write_text(weights)
    text = cli(f"tile {verb} - --wrap {wrap} --weights weights --json", "\n".join(rows))
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("weights", [UNEVEN, EXTREME], ids=["uneven", "extreme"])
@pytest.mark.parametrize("rows, wrap", BOARDS)
def test_logarithm_and_shares(cli, rows, wrap, weights):
    tilings = weighed_tilings(rows, wrap, weights)
    total = sum(tilings.values())
    [answer] = ask(cli, "count --log --method floating", rows, wrap, weights)
    assert answer["log"] == pytest.approx(math.log(total), rel=1e-9)
    pieces = ask(cli, "prob --method floating", rows, wrap, weights)
    assert sum(piece["probability"] for piece in pieces) == pytest.approx(len(min(tilings)))
    for piece in pieces:
        share = sum(weight for tiling, weight in tilings.items() if cells_of(piece) in tiling)
        assert piece["probability"] == pytest.approx(float(share / total), abs=1e-9)


@pytest.mark.parametrize(
    "board, method",
    [(0, "floating"), (1, "floating"), (2, "floating"), (3, "determinant"), (4, "determinant")],
)
def test_samples_pass_chi_square(cli, board, method):
    draws = 1500
    tilings = weighed_tilings(*BOARDS[board], UNEVEN)
    total = sum(tilings.values())
    samples = ask(cli, f"sample -n {draws} --seed 1 --method {method}", *BOARDS[board], UNEVEN)
    seen = Counter(frozenset(map(cells_of, sample["pieces"])) for sample in samples)
    square = sum(times**2 * total / (draws * tilings[one]) for one, times in seen.items()) - draws
    freedom = len(tilings) - 1
    assert len(samples) == draws
    assert square < freedom + 4 * math.sqrt(2 * freedom)


@pytest.mark.parametrize("method", ["formula", "floating", "sweep"])
@pytest.mark.parametrize(
    "board, count", [("8x8", 12988816), ("aztec:5", 2**15), ("hexagon:3", 980)]
)
def test_logarithms_of_known_counts(cli, board, count, method):
    found = float(cli(f"tile count {board} --log --method {method}"))
    assert found == pytest.approx(math.log(count), rel=1e-9)


# The tilings are three upright dominoes, or one of them and two flat ones in three ways. Without
# the upright ones the matrix is singular, and they are lost to rounding or to underflow.
@pytest.mark.parametrize("method", ["", "--method floating"])
@pytest.mark.parametrize("exponent", [20, 150, 300, 310, 324, 400, 1200])
def test_a_false_pivot_fails_the_check(cli, exponent, method):
    found = cli(
        f"tile count 2x3 --wrap cylinder --weights - --log {method}", f"1e{exponent}\n\n1\n"
    )
    assert float(found) == pytest.approx(math.log(3 * 100**exponent + 1), rel=1e-9)


def test_logarithms_of_no_tiling_and_of_one(cli):
    assert cli("tile count 3x3 --log") == "-inf\n"
    assert json.loads(cli("tile count 3x3 --log --json"))["log"] is None
    assert float(cli("tile count 1x6 --log --method floating")) == 0


def test_heights_follow_given_and_banned_pieces(cli):
    Path("top").write_text("aa\n..\n")
    assert cli("tile sample 2x2 --heights --given top") == "0,-1,0\n1,2,1\n0,-1,0\n"
    assert cli("tile prob 2x2 --heights --ban top") == "0,-1,0\n1,-2,1\n0,-1,0\n"


@pytest.mark.parametrize("verb", ["sample", "prob"])
def test_many_valued_heights_are_refused(cli, verb):
    assert "many-valued" in cli.error(2, f"tile {verb} 4x4 --wrap cylinder --heights")
    assert "many-valued" in cli.error(2, f"tile {verb} - --heights", "\n".join(HOLES))


def test_a_long_narrow_torus_is_sampled_in_little_memory(cli):
    text = cli(
        "tile sample 200x8 --wrap torus --weights - --seed 1 --max-memory 64M --json", UNEVEN
    )
    assert len({cell for piece in json.loads(text)["pieces"] for cell in cells_of(piece)}) == 1600


def test_a_honeycomb_torus_stays_in_floating_point(cli):
    question = "tile count 12x12 --wrap torus --weights -"
    answer = json.loads(cli(f"{question} --log --method floating --json", HONEYCOMB))
    assert answer["log"] == pytest.approx(math.log(int(cli(question, HONEYCOMB))), rel=1e-9)
    assert answer["method"] == "floating"


def test_floating_point_says_why_it_does_not_apply(cli):
    assert "--log" in cli.error(2, "tile count 4x4 --method floating")


def test_the_methods_of_a_logarithm_are_listed(cli):
    assert "floating" in cli.error(2, "tile count 4x4 --log --method unknown")
