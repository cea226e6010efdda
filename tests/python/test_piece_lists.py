"""The forms of `pieces`. test_fronts.py holds lists against the command line."""

import numpy
import pytest

from gridtally import BadInput, cover, tile

CORNER = numpy.array([[1, 0], [1, 1]])


@pytest.mark.parametrize(
    "pieces",
    [
        "domino:2,#./##",
        "domino:2,#./##\n",
        ["domino:2", "#./##"],
        ["##:2", CORNER],
        "pair:2\n##\n\n#.\n##\n",
        ["domino:2", "X.\nXX"],
        {"pair:2": "##", "corner": "X./XX"},
        {"##:2": "##", "a,b": CORNER},
        {":2": "#\n#", "X": "X.\nXX"},
    ],
)
def test_two_dominoes_and_corners(pieces):
    assert tile.count("4x4", pieces) == tile.count("4x4", "domino:2,L3") == 96


@pytest.mark.parametrize("corner", [CORNER, "#./##", "#.\n##", {"corner": "#./##"}])
def test_a_minus_takes_out_any_drawing_before_it(corner):
    assert tile.count("2x3", ["trominoes", corner, "-L3"]) == 1
    assert tile.count("2x3", ["trominoes", "-L3", corner]) == 3


@pytest.mark.parametrize(
    "pieces", ["domino:2,\n###", {"a": "##,#"}, {"a": " #/##"}, {"a": "L3"}, {"##": "##\n##"}, []]
)
def test_what_could_mean_two_things_is_refused(pieces):
    with pytest.raises(BadInput):
        tile.count("4x4", pieces)


def test_a_line_of_dlx_is_not_split_into_names():
    with pytest.raises(BadInput, match="DLX"):
        cover.count(("a | x", ["a x", "a"]))
