"""Arrays and integers cross as they are, and mean what the same text would."""

import csv
import json
import pickle
from fractions import Fraction

import numpy
import pytest

import gridtally
from gridtally import BadInput, akari, board, light, lightsout, spray, tile

DRAW = numpy.random.default_rng(1)
OPEN = DRAW.random((4, 6)) > 0.2
PLAN = DRAW.integers(-1, 2, (3, 4))


@pytest.fixture
def no_text(monkeypatch):
    """Fails a call that hands over any text, or asks for any."""
    start = gridtally._native.Job

    def checked(family, verb, inputs, values, estimating):
        assert (inputs.text, inputs.path, inputs.files) == (None, b"", {})
        return start(family, verb, inputs, values, estimating)

    monkeypatch.setattr(gridtally._native, "Job", checked)
    monkeypatch.setattr(gridtally._native.Answer, "render", None)


def test_nothing_crosses_as_text(no_text):
    square = numpy.ones((2, 2), bool)
    assert tile.count(square, [[[1, 1]], {"dot:0..2": {(0, 0)}}]) == 6
    assert tile.count(square, weights=([[Fraction(1, 3)]], [["1/2"]])) == Fraction(13, 36)
    assert tile.count(square, weights=([[10**40]], numpy.array([[0.1]]))) == 10**80 + Fraction(
        1, 100
    )
    assert tile.count(square, "monomino,domino", by="domino") == {0: 1, 1: 4, 2: 2}
    assert set(tile.prob(square, exact=True).values()) == {Fraction(1, 2)}
    assert numpy.asarray(tile.find([[1, 0], [1, 0]], cells="1")).tolist() == [[0, -1], [0, -1]]
    assert light.sum([[0, 0, 255], [255, 0, 0]], cells="0") == 52
    assert light.sum([["X", "X"], [" ", "X", "X"]], cells="X") == 52
    assert light.sum([[], [".", "."], []]) == 6
    assert light.prob([[True, False]]).rows == [[0.5, None]]
    assert light.best([[1, 1, 0], [0, 1, 1]], cells="1").lamps == ((0, 1),)
    assert spray.solve(spray.apply([["+", ".", "."], [0, 0, -1]])).rows == [[1, 0, 0], [0, 0, -1]]
    assert lightsout.solve([[1, None], [1, "#"]], min=True).total == 1
    assert lightsout.nullity({(0, 0), (0, 1)}) == 1
    solution = akari.solve([[True, 1]])
    assert solution.rows == ["*1"] and solution.unique and akari.check(solution) == []
    assert akari.check([["*", "*"]])[0].cell == (0, 0)


@pytest.mark.parametrize("dtype", [bool, numpy.uint8, numpy.int64, numpy.float32, object])
def test_a_board_in_any_type_and_order(dtype):
    text = "\n".join("".join("#."[int(cell)] for cell in row) for row in OPEN)
    assert light.prob(numpy.asfortranarray(OPEN.astype(dtype)), cells="1") == light.prob(text)
    assert light.prob(OPEN.astype(dtype), cells="0") == light.prob(text, cells="#")


@pytest.mark.parametrize("form", [list, numpy.array, numpy.atleast_3d])
@pytest.mark.parametrize("verb", [tile.count, light.sum])
def test_zeros_and_ones_do_not_say_which_is_open(form, verb):
    with pytest.raises(BadInput, match="name the open `cells`"):
        verb(form([[1, 1], [0, 0]]))


@pytest.mark.parametrize("dtype", [numpy.int8, ">i4", numpy.float16, float, object, str])
def test_numbers_in_any_type_and_order(dtype):
    text = "\n".join(" ".join(map(str, row)) for row in PLAN)
    assert spray.apply(numpy.asfortranarray(PLAN.astype(dtype))) == spray.apply(text)


@pytest.mark.parametrize(
    "cell",
    [0.5, float("inf"), 2.0**53, 10**18 + 1, -(2**63), 1 - 2**63, 2**64 - 1, "x", 1j],
    ids=repr,
)
def test_what_is_no_number(cell):
    for field in ([[cell]], numpy.array([[cell]])):
        with pytest.raises(BadInput):
            spray.solve(field)


@pytest.mark.parametrize(
    "call",
    [
        lambda: spray.apply([[1, float("nan")]]),
        lambda: spray.solve([[1, 2], [3]]),
        lambda: spray.solve([[1, 1], [1]]),  # as text, this is a size and one cell
        lambda: spray.solve([[1], [], [1]]),
        lambda: spray.solve(numpy.zeros((0, 3))),
        lambda: lightsout.solve([[-1, 1]]),
        lambda: lightsout.solve([[65536, 1]]),
        lambda: akari.solve([[True, 5]]),
        lambda: akari.solve(numpy.ones((2, 2), int)),
        lambda: tile.count(numpy.zeros((2, 2))),
        lambda: tile.count("2x2", numpy.zeros((2, 2))),
        lambda: tile.count("2x2", {"bar:x": [[1, 1]]}),
        lambda: tile.count("2x2", weights=([[-1]], [[1]])),
        lambda: tile.count("2x2", weights=([[1], [1, 2]], [[1]])),
        lambda: tile.count("2x2", weights=({(1, 1)}, [[1]])),
        lambda: board.random([[1, 1]]),
    ],
)
def test_bad_arrays_are_refused(call):
    with pytest.raises(BadInput):
        call()


def test_drawings_are_named_by_their_place():
    pieces = [[[1]], "##", {":1": [[1, 1, 1]]}]
    names = {piece.name for tiling in tile.list("1x5", pieces) for piece in tiling}
    assert names == {"piece1", "piece2", "piece3"}


def test_data_agrees_with_json():
    tiling = tile.sample("4x6", "L3", wrap="torus", seed=1)
    pieces = [piece._asdict() for piece in tiling]
    assert json.loads(json.dumps(pieces)) == tiling.json()["pieces"]
    owners = numpy.asarray(tiling)
    assert all(owners[cell] == i for i, piece in enumerate(tiling) for cell in piece.cells)
    shares = tile.prob("3x4")
    assert [*shares.values()] == [line["probability"] for line in shares.json()]
    function = tile.series("9xn", gf=True)
    assert [*map(str, function.denominator)] == function.json()["denominator"]
    plan = spray.solve([[0, 0, "?", 0, None]], forced=True)
    assert plan.rows == plan.json()["plan"] and plan.unique is False
    assert numpy.isnan(numpy.asarray(plan, float)[0, -1])
    assert numpy.asarray(plan).tolist() == plan.rows


def test_each_array_is_new():
    field = spray.apply(PLAN)
    for result in (field, pickle.loads(pickle.dumps(field))):
        numpy.asarray(result)[:] = 99
        assert numpy.asarray(result).tolist() == field.rows == field.json()["field"]


def test_text_among_rows_is_read_as_text():
    for horizontal in ("0,5\t1", ["0,5\t1"], ["0,5;1"]):
        assert tile.count("2x4", weights=(horizontal, [[1]])) == Fraction(41, 16)
    sheet = csv.reader(["A,B,C", "1,0,0", "0,0,-1"])
    assert spray.apply(sheet).rows == [[1, 1, 0], [0, -1, -1]]
    assert tile.count(["..\r\n", [True, True]], "monomino,domino") == 7


def test_an_empty_row_parts_two_drawings():
    assert tile.count("3x4", ["monomino", [[1, 1], [], [1, 1]]]) == 823


def test_a_float_in_a_string_is_its_number():
    assert tile.count([["1.0", "1.0"], ["1", "1"]], cells="1") == 2
