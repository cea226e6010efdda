"""A check that did not run, and input that is left out, are warnings at the caller's line."""

import logging
import warnings

import pytest

from gridtally import GridtallyWarning, NoSolution, akari, cover, tile

CASES = [
    (lambda: tile.count("My board\n\n..\n..\n"), "title"),
    (lambda: tile.count("aztec:1e12", mod=7, verify=True), "not verified"),
    (lambda: akari.count(["*.", ".."]), "lamps in the input are left out"),
    (lambda: next(akari.list(["*.", ".."])), "lamps in the input are left out"),
    (lambda: cover.count("a | x\na\nx\n"), "no primary item"),
]


@pytest.mark.parametrize("call, words", CASES)
def test_it_warns_once_at_the_callers_line(call, words):
    with pytest.warns(GridtallyWarning, match=words) as caught:
        call()
    assert [(each.filename, each.lineno) for each in caught] == [
        (__file__, call.__code__.co_firstlineno)
    ]


@pytest.mark.parametrize("call, words", CASES)
def test_a_filter_makes_it_an_error(call, words):
    with warnings.catch_warnings(), pytest.raises(GridtallyWarning, match=words):
        warnings.simplefilter("error", GridtallyWarning)
        call()


def test_a_call_that_fails_warns_too():
    with pytest.warns(GridtallyWarning, match="left out"), pytest.raises(NoSolution):
        akari.solve(["*4", ".."])


@pytest.mark.filterwarnings("error")
def test_other_notes_are_only_logged(caplog):
    with caplog.at_level(logging.INFO, "gridtally"):
        tile.sample("4x4")
        assert tile.count("4x4", verify=True) == 36
    assert "seed" in caplog.text and "verified by" in caplog.text
