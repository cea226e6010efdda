"""Floats of every precision stand for what they print as, and masked values for nothing."""

from fractions import Fraction

import numpy
import pytest

from gridtally import BadInput, akari, light, lightsout, spray, tile

FLOATS = [numpy.float16, numpy.float32, numpy.float64]
GRID_FORMS = {
    "array": lambda grid: grid,
    "rows": list,
    "scalars": lambda grid: [list(row) for row in grid],
    "objects": lambda grid: numpy.array([list(row) for row in grid], object),
}
each_form = pytest.mark.parametrize("form", GRID_FORMS.values(), ids=GRID_FORMS)


@pytest.mark.parametrize("kind", FLOATS)
@each_form
def test_a_tenth_in_a_grid_is_a_tenth(kind, form):
    tenth = form(numpy.full((1, 1), 0.1, kind))
    assert tile.count("2x2", weights=(tenth, [[1]])) == Fraction(101, 100)
    assert tile.count("2x2", weights=(tenth, "1")) == Fraction(101, 100)


@pytest.mark.parametrize("kind", FLOATS)
def test_a_tenth_alone_is_a_tenth(kind):
    for tenth in (kind(0.1), numpy.array(0.1, kind)):
        assert tile.count("1x2", weight={"domino": tenth}) == Fraction(1, 10)
        assert light.prob("1x1", tenth).expected == light.prob("1x1", 0.1).expected
    assert tile.count("2x2", weights=numpy.full((2, 1, 1), 0.1, kind)) == Fraction(1, 50)


def test_print_options_lose_no_digits():
    with numpy.printoptions(legacy="1.13", precision=2):
        for kind, digits in (numpy.float32, "0.12345678"), (numpy.float64, "0.123456789012345"):
            assert tile.count("1x2", weight={"domino": kind(digits)}) == Fraction(digits)


@pytest.mark.parametrize("kind, bits", [*zip(FLOATS, (11, 24, 53), strict=True)])
@each_form
def test_a_whole_float_is_taken_only_while_it_is_exact(kind, bits, form):
    calls = [
        lambda x: tile.count("100x100", mod=x),
        lambda x: tile.count("1x2", weight={"domino": x}),
        lambda x: tile.count("1x2", weights=(form(numpy.full((1, 1), x)), [[1]])),
        lambda x: spray.apply(form(numpy.full((1, 1), -x))).rows,
        lambda x: spray.apply([[0]], base=x).rows,
        lambda x: spray.count([[0]], range=(0, x)),
        lambda x: tile.sample("4x4", seed=x),
    ]
    for call in calls:
        assert call(kind(2**bits - 1)) == call(2**bits - 1)
        with pytest.raises(BadInput, match="lost digits"):
            call(kind(2**bits + 1))


@pytest.mark.parametrize(
    "modulus", [numpy.float32(1e9 + 7), numpy.array(1e9 + 7, "f4"), numpy.longdouble(1e18 + 9)]
)
def test_a_rounded_modulus_is_refused(modulus):
    with pytest.raises(BadInput, match="lost digits"):
        tile.count("20x20", mod=modulus)


@pytest.mark.parametrize(
    "call",
    [
        tile.count,
        light.sum,
        akari.count,
        spray.count,
        spray.apply,
        lightsout.count,
        lambda grid: lightsout.count(grid, lit="1"),
        lambda grid: tile.count("2x2", [grid]),
        lambda grid: tile.count("2x2", weights=(grid, [[1]])),
    ],
)
@pytest.mark.parametrize("form", ["array", "rows", "scalars"])
def test_a_masked_cell_is_refused(call, form):
    cells = numpy.ma.masked_array(numpy.ones((2, 2), int), [[0, 0], [0, 1]])
    with pytest.raises(BadInput, match="masked"):
        call(GRID_FORMS[form](cells))


def test_a_masked_option_is_refused():
    with pytest.raises(BadInput, match="masked"):
        tile.count("8x8", mod=numpy.ma.masked_array(7, True))


@each_form
def test_a_mask_that_hides_nothing_is_taken(form):
    assert tile.count(form(numpy.ma.masked_array(numpy.ones((2, 3)), False)), cells="1") == 3
