"""Arrays under local rules: a value on each open cell. On a board, a digit is a fixed cell.

A rule is "WINDOW: EXPRESSION", such as "ab/cd: a + d > b + c" or "king: x * sum == 0". It may also
be a pair of a window and a function. That gets the values of the window's letters, in reading
order. For a reach it gets the cell's value, and a sorted tuple of those that it reaches.

Keywords that the verbs share:

values: such as range(3), [-1, 1] or "0..2". Without it, 0 and 1.
where: a rule that must hold wherever its window lies, or a list of them.
score: a rule whose sum over all its places is an array's score, or a list of them.
score_is: only the arrays with that score.
first: the value of the first open cell.
up_to_renaming: arrays that differ only in the names of their values are one.
lattice: "square", "triangle", "hex" or "cube".
wrap: "cylinder" or "torus".
cells: the characters that are open cells, if they are not "." among "#".
weight: {"score": W}, for an array to weigh W to the power of its score.
"""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from ._calls import BoardRun, Call, Run
from ._inputs import Input, Inputs, Number, as_scene, as_text
from ._pieces import add_numbers
from ._results import Fault, Grid
from ._rules import Rules, spelled
from ._series import Optima, Span, Terms, series_of
from ._tilings import GeneratingFunction, Recurrence
from .light import Coverage, Symmetries
from .tile import PieceWeights

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Array",
    "Chances",
    "check",
    "count",
    "find",
    "list",
    "max",
    "min",
    "prob",
    "sample",
    "series",
]


class Array(Grid):
    """The value of each cell, with None for a wall."""

    @property
    def score(self) -> int:
        """The sum of the rules of the score."""
        return int(self._facts.get("score", 0))


class Chances(Coverage):
    """Each cell's chance of one value."""

    @property
    def value(self) -> int:
        """That value."""
        return int(self._facts["value"])


class Question(TypedDict, total=False):
    values: Iterable[int] | str | None
    where: Rules | None
    score: Rules | None
    score_is: Number | None
    first: Number | None
    up_to_renaming: bool
    lattice: str | None
    wrap: str | None
    cells: str | None


class CheckOptions(Question, BoardRun, total=False):
    pass


class Options(CheckOptions, total=False):
    method: str | None


class WeightedOptions(Options, total=False):
    weight: PieceWeights | None


class ListOptions(Options, Symmetries, total=False):
    limit: Number | None


class CountOptions(WeightedOptions, Symmetries, total=False):
    mod: Number | None
    checkpoint: str | os.PathLike[str] | None
    checkpoint_every: float | None


class SeriesOptions(Question, Symmetries, Span, Optima, Run, total=False):
    weight: PieceWeights | None
    mod: Number | None
    by: str | None
    method: str | None


def _call(verb: str, inputs: Inputs, options: Any, **own: object) -> Call:
    return Call(f"array {verb}", inputs, options | spelled(options, inputs), **own)


def _sheet(board: Input, options: Question) -> Inputs:
    return as_scene(board, options.get("cells"), "0123456789")


@overload
def count(
    board: Input, *, by: Literal["score"], **options: Unpack[CountOptions]
) -> dict[int, int]: ...
@overload
def count(board: Input, *, log: Literal[True], **options: Unpack[CountOptions]) -> float: ...
@overload
def count(board: Input, **options: Unpack[CountOptions]) -> int: ...
def count(
    board: Input, *, by: str | None = None, log: bool = False, **options: Unpack[CountOptions]
) -> int | float | dict[int, int]:
    """Their number, or their total weight, which may be a Fraction.

    log: the natural logarithm.
    distinct: up to turns and flips; group="rotations" or "rectangle" uses fewer.
    by: "score", for a dict from the score to the count.
    checkpoint: a folder to save progress in every checkpoint_every seconds, and to resume from.

    >>> count("3x3", where="neighbours: x * sum == 0")
    63
    >>> count("3x3", values=range(3), where=("neighbours", lambda x, around: x not in around))
    246
    """
    call = _call("count", _sheet(board, options), options, by=by, log=log)
    if log:
        return call.logarithm()
    return call.count() if by is None else call.counts()


def list(board: Input, **options: Unpack[ListOptions]) -> Iterator[Array]:
    """Each of them, found when it is asked for.

    >>> [array.rows for array in list("1x3", where=("ab", lambda a, b: a < b), values=range(3))]
    [[[0, 1, 2]]]
    """
    return _call("list", _sheet(board, options), options).each(Array)


def find(board: Input, *, seed: Number | None = None, **options: Unpack[Options]) -> Array:
    """One of them; other seeds give others. If there is none, NoSolution is raised."""
    return _call("find", _sheet(board, options), options, seed=seed).one(Array)


@overload
def sample(
    board: Input, *, n: int, seed: Number | None = None, **options: Unpack[WeightedOptions]
) -> builtins.list[Array]: ...
@overload
def sample(
    board: Input, *, seed: Number | None = None, **options: Unpack[WeightedOptions]
) -> Array: ...
def sample(
    board: Input,
    *,
    n: int | None = None,
    seed: Number | None = None,
    **options: Unpack[WeightedOptions],
) -> Array | builtins.list[Array]:
    """One of them, drawn in proportion to its weight; with `n`, a list of so many."""
    call = _call("sample", _sheet(board, options), options, n=n, seed=seed)
    return call.one(Array) if n is None else call.all(Array)


def prob(
    board: Input, *, exact: bool = False, **options: Unpack[WeightedOptions]
) -> builtins.list[Chances]:
    """For each value from the least, each cell's chance of it. `exact` gives `fractions` too."""
    return _call("prob", _sheet(board, options), options, exact=exact).all(Chances)


def min(board: Input, **options: Unpack[Options]) -> Array:
    """One with the least score.

    >>> min("4x4", where="neighbours: x + sum > 0", score="a: a").score
    4
    """
    return _call("min", _sheet(board, options), options).one(Array)


def max(board: Input, **options: Unpack[Options]) -> Array:
    """One with the most score."""
    return _call("max", _sheet(board, options), options).one(Array)


def check(
    board: Input, *, given: Input | None = None, **options: Unpack[CheckOptions]
) -> builtins.list[Fault]:
    """The faults of the array that is `given`, as rows, text or a file: none, if it is one of them.

    >>> check("1x2", given=[[1, 1]], where="ab: a != b")
    [Fault(cell=(0, 0), rule="'ab: a != b' does not hold here")]
    """
    inputs = _sheet(board, options)
    rows = str(given) if isinstance(given, Array) else given
    return _call("check", inputs, options, given=add_numbers(inputs, "given", rows)).faults()


@overload
def series(
    pattern: str, *, gf: Literal[True], **options: Unpack[SeriesOptions]
) -> GeneratingFunction: ...
@overload
def series(
    pattern: str, *, recurrence: Literal[True], **options: Unpack[SeriesOptions]
) -> Recurrence: ...
@overload
def series(pattern: str, *, growth: Literal[True], **options: Unpack[SeriesOptions]) -> float: ...
@overload
def series(pattern: str, **options: Unpack[SeriesOptions]) -> Terms: ...
def series(
    pattern: str,
    *,
    gf: bool = False,
    recurrence: bool = False,
    growth: bool = False,
    **options: Unpack[SeriesOptions],
) -> GeneratingFunction | Terms | float:
    """The counts for a pattern of boards, as gridtally.tile.series gives them.

    >>> dict(series("1xn", where="ab: a * b == 0", to=4))
    {0: 1, 1: 2, 2: 3, 3: 5, 4: 8}
    """
    call = _call("series", as_text(pattern), options, gf=gf, recurrence=recurrence, growth=growth)
    return series_of(call, gf, recurrence, growth)
