"""Generated tests for the judges, their folders, and boards that pieces tile."""

import json
import os
from collections import Counter
from functools import cache, partial
from pathlib import Path

import numpy
import pytest

JUDGES = ["lamps", "sprayers", "dominoes"]
KINDS = ["random", "tiny", "thin", "largest", "extreme"]


def generated(cli, judge, options):
    lines = cli(f"judge {judge} --generate --json {options}").splitlines()
    return [json.loads(line) for line in lines]


def head(case):
    return tuple(map(int, case["test"].split()[:2]))


def wrapped(value, bits):
    return (value + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


# Each solution is right as it stands, and makes one usual mistake if it is told to.


def runs(cells):
    """For each cell, the length of the run of open cells in its row."""
    padded = numpy.pad(cells, ((0, 0), (1, 0)))
    labels = numpy.cumsum(~padded).reshape(padded.shape)[:, 1:]
    return numpy.bincount(labels[cells], minlength=labels.max() + 1)[labels]


def lamps(test, mistake=None):
    mod = 10**9 + 7
    cells = numpy.array([numpy.frombuffer(row.encode(), "u1") for row in test.split()[2:]]) == 46
    if mistake == "needs an open cell" and not cells.any():
        return "crash"
    if mistake == "table of powers is short" and cells.sum() > 10**6:
        return "crash"
    total, size = 0, int(cells.sum())
    for sources, count in enumerate(numpy.bincount((runs(cells) + runs(cells.T).T - 1)[cells])):
        share = (pow(2, sources, mod) - 1) * pow(2, size - sources, mod)
        total += int(count) * (wrapped(share, 32) if mistake == "32-bit products" else share)
    return f"{total % mod}\n"


def sprayers(test, mistake=None):
    base, _, *yields = map(int, test.split())
    field = numpy.reshape(yields, (8, 8)) - base
    rows, columns = field.sum(1, keepdims=True), field.sum(0, keepdims=True)
    # A row's sum is 7 times its own strengths, and all the strengths once.
    whole = field.sum() // 15
    plan = (rows - whole) // 7 + (columns - whole) // 7 - field
    if mistake == "parity forgets the base":
        plan = numpy.where((rows + columns - field + 15 * base) % 2, plan | 1, 0)
    if mistake == "sign from its own cell":
        plan = abs(plan) * numpy.where(field < 0, -1, 1)
    if mistake == "yields stay under 55" and max(yields) >= 55:
        return "crash"
    return "".join(" ".join(".+-"[strength] for strength in row) + "\n" for row in plan)


@cache
def tilings(rows, columns):
    counts = {0: 1}
    for place in range(rows * columns):
        before, counts = counts, Counter()
        for mask, count in before.items():
            counts[mask >> 1 | (~mask & 1) << columns - 1] += count
            if mask & 3 == 0 and (place + 1) % columns:
                counts[mask >> 1 | 1] += count
    return counts[0]


def dominoes(test, mistake=None):
    rows, columns = map(int, test.split())
    count = tilings(max(rows, columns), min(rows, columns))
    if mistake == "reduces only at the end":
        count = wrapped(count, 64)
    if mistake == "rounds a double":
        count = int(float(count) * (1 + 2**-52))
    if mistake == "one row has no tiling" and rows == 1:
        count = 0
    return f"{count % 9901}\n"


MISTAKES = {
    lamps: ["32-bit products", "needs an open cell", "table of powers is short"],
    sprayers: ["parity forgets the base", "sign from its own cell", "yields stay under 55"],
    dominoes: ["reduces only at the end", "rounds a double", "one row has no tiling"],
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("solution", MISTAKES)
def test_a_set_of_20_tells_right_from_wrong(cli, solution, seed):
    cli(f"judge {solution.__name__} --generate -n 20 -o set --seed {seed}")
    assert sorted(os.listdir("set")) == [f"{i:02}.{e}" for i in range(1, 21) for e in ("ans", "in")]
    cases = {
        path.read_text(): path.with_suffix(".ans").read_text()
        for path in sorted(Path("set").glob("*.in"))
    }
    assert len(cases) == 20

    def first_failure(solve):
        return next((test for test, answer in cases.items() if solve(test) != answer), None)

    assert first_failure(solution) is None
    for mistake in MISTAKES[solution]:
        failed = first_failure(partial(solution, mistake=mistake))
        assert failed is not None, mistake
        assert len(failed) < 250 or mistake == "table of powers is short"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("judge", JUDGES)
def test_every_test_is_valid_and_within_its_size(cli, judge, kind):
    for size in 1, 3, 16:
        cases = generated(cli, judge, f"--kind {kind} --size {size} -n 12 --seed {size}")
        assert [case["kind"] for case in cases] == [kind] * 12
        for test, case in {case["test"]: case for case in cases}.items():
            assert cli(f"judge {judge} --size {size} --validate", test) == ""
            if judge == "sprayers":
                plan = numpy.array([row.split() for row in case["answer"].splitlines()]) != "."
                assert plan[:size, :size].sum() == plan.sum() == head(case)[1]
            else:
                assert max(head(case)) <= size


@pytest.mark.parametrize("judge, longest", [("lamps", 2000), ("dominoes", 14)])
def test_kinds_have_their_sides(cli, judge, longest):
    def sides(options):
        return {head(case) for case in generated(cli, judge, f"--seed 1 {options}")}

    assert sides("--kind largest") == {(longest, longest)}
    assert max(map(max, sides("--kind tiny -n 16"))) == 4
    thin = sides("--kind thin -n 10")
    assert set(map(min, thin)) == {1} and {rows == 1 for rows, _ in thin} == {True, False}
    assert {(1, 9), (9, 1), (1, 1), (9, 9)} <= sides("--kind extreme --size 9 -n 12")


def test_extreme_sprayers(cli):
    assert {(40, 63), (31, 63), (31, 1)} <= set(
        map(head, generated(cli, "sprayers", "--kind extreme -n 10 --seed 1"))
    )


def test_tests_repeat_only_when_they_must(cli):
    assert len(set(map(head, generated(cli, "dominoes", "-n 196 --seed 1")))) == 196
    done = cli.run("judge dominoes --generate -n 6 --size 2 --seed 1")
    assert len(done.stdout.split()) == 12 and b"only 4 of the 6 tests differ" in done.stderr


def test_a_folder_loses_nothing(cli):
    def contents():
        return {path.name: path.read_text() for path in Path("a/b.1").iterdir()}

    command = "judge sprayers --generate -n 3 -o a/b.1 --seed"
    assert "method" in cli(f"{command} 1 --estimate") and os.listdir() == []
    cli(f"{command} 1")
    Path("a/b.1/notes").write_text("mine")
    whole = contents()
    Path("a/b.1/02.in").unlink()
    cli(f"{command} 1")
    assert contents() == whole

    Path("a/b.1/01.in").unlink()
    Path("a/b.1/03.ans").write_text("by hand")
    edited = contents()
    assert "03.ans is there already" in cli.error(2, f"{command} 1")
    assert contents() == edited

    assert "not a folder" in cli.error(2, "judge dominoes --generate -n 2 -o a/b.1/notes")
    assert contents() == edited


def test_other_outputs_stay_files(cli):
    cli("judge dominoes --generate --seed 1 -o one")
    cli("judge dominoes --generate --seed 1 -n 2 -o two.txt")
    assert [len(Path(name).read_text().split()) for name in ("one", "two.txt")] == [2, 4]
    cli("judge dominoes --generate --seed 1 -n 100 -o wide")
    assert min(os.listdir("wide")) == "001.ans"


@pytest.mark.parametrize(
    "command, words",
    [
        ("judge lamps --kind tiny", "--kind needs --generate"),
        ("board random 4x4 --pieces L3", "--pieces needs --tileable"),
    ],
)
def test_options_that_need_another(cli, command, words):
    assert words in cli.error(2, command)


def test_a_tileable_board_says_when_its_walls_differ(cli):
    done = cli.run("board random 7x7 --tileable --pieces L3 --walls 0 --seed 1")
    assert done.stdout.count(b"#") == 1
    assert b"not 0: the areas of the pieces allow nothing nearer" in done.stderr
    assert cli("tile find - --pieces L3", done.stdout)
    assert "no piece fits" in cli.error(1, "board random 2x9 --tileable --pieces X5")


def test_a_large_tileable_board(cli):
    board = cli("board random 1000x1000 --tileable --seed 1")
    assert board.count("#") == 200_000
    for band in board[:100_100], board[-100_100:]:
        assert 19_000 < band.count("#") < 21_000
