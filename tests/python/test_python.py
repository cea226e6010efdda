"""The Python package, from the build folder. Its values are checked against the command line."""

import doctest
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from fractions import Fraction
from pathlib import Path

import numpy
import pytest

import gridtally
from gridtally import BadInput, akari, board, judge, light, lightsout, spray, tile

FAMILIES = [akari, board, judge, light, lightsout, spray, tile]
SLOW = {"board": "11x2000", "pieces": "tetrominoes", "mod": 7}


@pytest.mark.parametrize("family", FAMILIES)
def test_the_examples_in_docstrings(family):
    assert doctest.testmod(family).failed == 0


@pytest.mark.parametrize("page", ["python.md", "tutorials/dimers.md"])
def test_the_manual(cli, page):
    outcome = doctest.testfile(str(cli.root / "docs" / page), module_relative=False)
    assert outcome.attempted > 0 and outcome.failed == 0


def test_every_way_to_hold_a_board(cli):
    rows = [".....", ".....", "..#..", ".....", "....."]
    array = numpy.array([[cell == "." for cell in row] for row in rows])
    Path("8x8").write_text("\n".join(rows))
    forms = ["\n".join(rows), "\n".join(rows).encode(), rows, iter(rows), Path("8x8")]
    forms += [
        array,
        array.T,
        array.tolist(),
        list(array),
        numpy.array([*map(list, rows)]),
    ]
    forms += [{(r - 2, c + 1) for r, c in numpy.argwhere(array)}]
    assert [tile.count(form) for form in forms] == [196] * len(forms)
    assert tile.count("XX\nXX", cells="X") == tile.count(" 2×2 ") == 2


@pytest.mark.parametrize(
    "value",
    [
        "",
        "board.txt",
        [],
        [[]],
        set(),
        None,
        8,
        [1, 1],
        ["..", "."],
        [[1, 2]],
        [(0, 0), (0, 1)],
        [[".", ".."]],
    ]
    + [{(0.5, 1)}, {"a": 1}, numpy.ones(4), numpy.full((2, 2), numpy.nan), Path("missing")],
    ids=repr,
)
def test_what_is_no_board(cli, value):
    Path("board.txt").write_text("..\n")
    with pytest.raises(BadInput):
        tile.count(value)


def test_options_are_never_rounded_or_ignored():
    assert tile.count("8x8", mod=numpy.int64(10)) == tile.count("8x8", mod="1e1") == 6
    for mod in (0, -1, 2**63, 10**5000, 2.5, True, 1e18 + 9, [7]):
        with pytest.raises(BadInput):
            tile.count("8x8", mod=mod)
    for keyword in ("modulus", "output", "mod"):
        with pytest.raises(TypeError, match=keyword):
            tile.find("2x2", **{keyword: 7})


def test_counts_of_any_size(cli):
    count = tile.count("400x400")
    assert type(count) is int and count > 10**4300
    assert count % 1_000_000_007 == int(cli("tile count 400x400 --mod 1e9+7"))
    assert tile.count("aztec:400") == 2 ** (400 * 401 // 2)


def test_pieces_and_weights(cli):
    Path("a,b.txt").write_text("##\n#.\n")
    corner = {(0, 0), (0, 1), (1, 0)}
    forms = ["L3", "##/#.", ["L3"], {"L3"}, corner, [corner], {"bend": "##\n#."}, Path("a,b.txt")]
    forms += [numpy.array([[1, 1], [1, 0]]), [[[1, 1], [1, 0]]]]
    assert [tile.count("6x6", form) for form in forms] == [162] * len(forms)
    assert tile.count("2x3", [{"dot:2": "#"}, "domino"]) == 11
    assert tile.count("2x2", weights=([[Fraction(1, 3)]], [[0.5]])) == Fraction(13, 36)
    assert tile.count("2x2", weights=([[12]], numpy.array([[10]]))) == 244


def test_lists_are_lazy():
    tilings = tile.list("12x12")
    assert next(tilings) != next(tilings)
    assert next(tile.series("nxn", from_=2, to=10**6)) == (2, 2)
    assert len(set(tile.list("4x4"))) == 36
    assert len([*akari.list("3x3", limit=4)]) == 4
    with pytest.raises(BadInput):
        tile.list("4x4", pieces="nothing")


def test_results_agree_with_the_command_line(cli):
    tiling = tile.sample("aztec:3", seed=5)
    assert f"{tiling}\n" == cli("tile sample aztec:3 --seed 5")
    assert tiling._repr_svg_() == cli("tile sample aztec:3 --seed 5 --format svg")
    assert tiling._repr_png_().startswith(b"\x89PNG")
    assert tile.sample("aztec:3", n=3, seed=5)[0] == pickle.loads(pickle.dumps(tiling)) == tiling
    owners = numpy.asarray(tiling)
    assert owners.shape == (6, 6) and numpy.bincount(owners.ravel() + 1).tolist() == [12] + [2] * 12
    tiling.save("t.json")
    assert Path("t.json").read_text() == cli("tile sample aztec:3 --seed 5 --json")
    assert sum(tile.prob("3x4", exact=True).values()) == 6
    assert len(tile.prob("2x2", wrap="torus")) == 8
    assert tile.series("3x2n", gf=True).denominator == [1, -4, 1]
    assert light.count("3x3", apart=True, partial=True, by="lamps") == {0: 1, 1: 9, 2: 18, 3: 6}
    assert [verb("3x4").count for verb in (light.best, light.min, light.max)] == [6, 3, 3]
    assert (lightsout.count("4x4"), lightsout.nullity("79x79")) == (16, 64)
    test = judge.sprayers(generate=True, seed=1)
    assert (judge.sprayers(test), judge.sprayers(test, validate=True)) == (
        cli("judge sprayers", test),
        "",
    )


def test_grids_go_to_numpy_and_back():
    walls = board.random("6x7", walls=25, seed=1)
    assert light.sum(walls) == light.sum(numpy.asarray(walls)) == light.sum(str(walls))
    assert (numpy.isnan(numpy.asarray(light.prob(walls))) == ~numpy.asarray(walls)).all()
    plan = numpy.random.default_rng(1).integers(-3, 4, (5, 6))
    field = numpy.asarray(spray.apply(plan, base=30))
    assert (numpy.asarray(spray.solve(field, base=30, range=(-3, 3))) == plan).all()
    walled = spray.apply([[1, None, 0], [0, 0, -1]])
    assert spray.apply(spray.solve(numpy.asarray(walled))) == walled
    assert spray.count(numpy.array([[0, 0, numpy.nan, 0]])) == 19
    with pytest.raises(BadInput):
        spray.solve(numpy.ma.masked_equal([[0, 1]], 1))
    assert lightsout.solve([[12], [12]], states=13).total == 1
    assert numpy.asarray(spray.apply(numpy.array([[2, 2], [0, 0], [0, 0]]))).shape == (3, 2)
    with pytest.raises(BadInput):
        lightsout.solve([[2, 2], [1, 0], [0, 1]])
    puzzle = akari.generate("7x7", seed=1)
    solution = akari.solve(puzzle.url)
    assert solution.unique and solution == akari.solve(numpy.asarray(puzzle))
    assert akari.check(solution) == [] and akari.check(["*.*"])[0].cell == (0, 0)


def test_errors_are_typed_and_hold_evidence():
    with pytest.raises(gridtally.NoSolution) as raised:
        tile.find(["#...", "....", "....", "...#"])
    proof = pickle.loads(pickle.dumps(raised.value)).evidence.json()
    assert len(proof["cells"]) > len(proof["partners"])
    for budget in ({"timeout": 0.1}, {"max_memory": "2M"}):
        with pytest.raises(gridtally.OverLimit):
            tile.count(**SLOW, **budget)
    with pytest.raises(gridtally.OutputError):
        tile.find("2x2").save("/no/such/folder/x.svg")


def test_estimates_notes_and_checkpoints(cli, caplog):
    sweep = gridtally.estimate(tile.count, **SLOW)
    assert sweep.method == "sweep" and sweep.seconds > 0
    search = gridtally.estimate(tile.find, "6x10", "pentominoes:1", method="search")
    assert search.seconds is None and search.bytes > 0
    with caplog.at_level(logging.INFO, "gridtally"):
        for _ in range(2):
            assert tile.count("6x6", "L3", checkpoint=Path("saved"), verify=True) == 162
    assert "resuming" in caplog.text and "verified by" in caplog.text


def test_other_threads_run_and_progress_can_stop_the_work():
    ticks = []

    def tick():
        while len(ticks) < 500:
            ticks.append(time.sleep(0.0005))

    def progress(share):
        calls.append(share)
        if len(ticks) == 500:
            raise LookupError

    calls = []
    threading.Thread(target=tick).start()
    with pytest.raises(LookupError):
        tile.count(**SLOW, progress=progress, timeout=60)
    # With the GIL held, the thread would get a turn only at each call.
    assert len(calls) < 200 and 0 <= calls[-1] <= 1


def test_ctrl_c(cli):
    call = f"gridtally.tile.count(**{SLOW}, progress=lambda share: print(flush=True))"
    script = f"import gridtally\ntry: {call}\nexcept KeyboardInterrupt: "
    script += "print(gridtally.tile.count('8x8'))"
    environment = {**os.environ, "PYTHONPATH": str(cli.build / "python")}
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment
    ) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=20)[0].split() == [b"12988816"]


def test_a_beginners_call_is_told_what_to_type():
    with pytest.raises(gridtally.BadInput, match=r'"8x8" or \(8, 8\)'):
        tile.count(8, 8)
    for verb in tile.count, light.sum, spray.solve:
        with pytest.raises(gridtally.BadInput, match=r"pathlib.Path\('board.txt'\)"):
            verb("board.txt")
