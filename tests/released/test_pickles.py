"""Each pickle holds what a list of calls gave under the release that it is named for."""

import lzma
import pickle
from pathlib import Path

import numpy
import pytest

import gridtally
from gridtally import akari, board, cover, judge, light, lightsout, spray, tile

CALLS = [
    lambda: tile.find(".#\n.#\n"),
    lambda: tile.find("1x2", wrap="cylinder"),
    lambda: tile.prob("2x3"),
    lambda: tile.prob("2x3", exact=True),
    lambda: tile.series("2xn", gf=True),
    lambda: board.random("2x3", seed=1),
    lambda: light.prob(".#\n..\n"),
    lambda: light.best(".#\n..\n"),
    lambda: akari.solve(".1\n#0\n"),
    lambda: akari.generate("4x4", seed=1),
    lambda: spray.apply("1 #\n0 -1\n"),
    lambda: spray.solve("? 1\n", forced=True),
    lambda: lightsout.solve("1#\n11\n"),
]
# With the ones above, an answer of every class.
LATER_CALLS = [
    lambda: tile.find("1x1x2"),
    lambda: tile.find("1x1", lattice="triangle"),
    lambda: tile.max("1x3", ban=[[(0, 0), (0, 1)]]),
    lambda: tile.min("2x2", "squares"),
    lambda: tile.prob("hexagon:1", exact=True),
    lambda: tile.prob("2x3", heights=True),
    lambda: tile.sample("1x2", heights=True, seed=1),
    lambda: tile.series("4xn", recurrence=True),
    lambda: tile.count("3x2", explain=True),
    lambda: light.max(".#.\n"),
    lambda: light.check("**.\n#..\n", apart=True),
    lambda: akari.generate("4x4", n=2, booklet=True, seed=1),
    lambda: next(akari.list(".1\n#0\n")),
    lambda: lightsout.apply("10\n00\n"),
    lambda: cover.find("a b\na\nb\n"),
]
TUPLES = [
    lambda: tile.find("1x2").pieces[0],
    lambda: tile.check("1x3", given="<>.\n")[0],
    lambda: akari.grade(".1\n#0\n"),
    lambda: judge.dominoes(generate=True, n=1, size=5, seed=1)[0],
    lambda: cover.Instance("a b", ["a", "b"]),
    lambda: gridtally.Estimate("sweep", 1.5, 1000),
]
RELEASES = {"0.1.0": CALLS, "efcea34": CALLS + LATER_CALLS}


def stored(name):
    path = Path(__file__).with_name(f"{name}.pickle.xz")
    return pickle.loads(lzma.decompress(path.read_bytes()))


@pytest.mark.parametrize("place", range(len(TUPLES)))
def test_a_stored_tuple_is_whole(place):
    old, new = stored("tuples-efcea34")[place], TUPLES[place]()
    assert type(old) is type(new) and old == new


@pytest.mark.parametrize(
    "release, place",
    [(release, place) for release, calls in RELEASES.items() for place in range(len(calls))],
)
def test_a_stored_answer_is_whole(release, place):
    old, new = stored(f"answers-{release}")[place], RELEASES[release][place]()
    assert type(old) is type(new) and str(old) == str(new)
    for name in dir(new):
        if not name.startswith("_") and not callable(getattr(new, name)):
            assert getattr(old, name) == getattr(new, name), name
    if hasattr(new, "__iter__"):
        assert old == new == pickle.loads(pickle.dumps(old))
    if hasattr(new, "__array__") and not isinstance(new, tile.Probabilities):
        numpy.testing.assert_array_equal(numpy.asarray(old), numpy.asarray(new), strict=True)
