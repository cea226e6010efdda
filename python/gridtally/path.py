"""Paths and loops. A path goes from cell to cell and visits none twice. It has no direction.

On a board, "S" and "E" are its ends, and "*" is a cell to visit. Keywords that the verbs share:

start, end: an end is there. A cell is (row, column) from 0, negative from the far side,
    or a corner such as "nw" or "se".
via: cells to visit.
loop: one closed loop.
loops: one or more loops that share no cell.
all_cells: every open cell is visited.
length: exactly so many cells are visited.
reach: "neighbours" (default), "king" or "knight";
    or "leaper:A,B".
lattice: "square", "triangle", "hex" or "cube".
wrap: "cylinder" or "torus".
cells: the characters that are open cells, if they are not "." among "#".
weight: a dict, with "length" for what each visited cell weighs and "loops" for each loop.
"""

from __future__ import annotations

import builtins
import json
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from ._calls import BoardRun, Call, Run
from ._errors import BadInput
from ._inputs import Input, Inputs, Number, as_scene, as_text
from ._pieces import add_file, add_numbers
from ._results import Cell, Fault, Grid
from ._series import Optima, Span, Terms, series_of
from ._tilings import GeneratingFunction, Recurrence
from .light import Coverage, Symmetries
from .tile import PieceWeights

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Optimum",
    "Path",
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


class Path(Grid):
    """A path, or some loops. Its rows have each cell's place along them from 1, or 0."""

    @property
    def paths(self) -> builtins.list[tuple[Cell, ...]]:
        """The cells of the path, or of each loop, in order."""
        return [*self._data()]


class Optimum(Path):
    """The best path."""

    @property
    def count(self) -> int:
        """Its length, or the sum of its scores."""
        return int(self._facts["count"])


class Rules(TypedDict, total=False):
    start: Cell | str | None
    end: Cell | str | None
    via: Iterable[Cell | str] | None
    loop: bool
    loops: bool
    all_cells: bool
    length: Number | None
    reach: str | None
    lattice: str | None
    wrap: str | None
    cells: str | None


class CheckOptions(Rules, BoardRun, total=False):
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


class SeriesOptions(Rules, Symmetries, Span, Optima, Run, total=False):
    weight: PieceWeights | None
    mod: Number | None
    by: str | None
    method: str | None


def _spelled(cell: object) -> object:
    if isinstance(cell, str) or not isinstance(cell, Iterable):
        return cell
    return ",".join(map(str, cell))


def _call(verb: str, inputs: Inputs, options: Any, **own: object) -> Call:
    spelled = {name: _spelled(options[name]) for name in ("start", "end") if name in options}
    if isinstance(via := options.get("via"), Iterable) and not isinstance(via, str):
        spelled["via"] = [*map(_spelled, via)]
    return Call(f"path {verb}", inputs, options | spelled, **own)


def _maze(board: Input, options: Rules) -> Inputs:
    return as_scene(board, options.get("cells"), "SE*")


@overload
def count(
    board: Input, *, by: Literal["length", "loops"], **options: Unpack[CountOptions]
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
    by: "length" or "loops", for a dict from that number to the count.
    checkpoint: a folder to save progress in every checkpoint_every seconds, and to resume from.

    >>> count("4x4", start="nw", end=(-1, -1))
    184
    """
    call = _call("count", _maze(board, options), options, by=by, log=log)
    if log:
        return call.logarithm()
    return call.count() if by is None else call.counts()


def list(board: Input, **options: Unpack[ListOptions]) -> Iterator[Path]:
    """Each of them, found when it is asked for.

    >>> [loop.paths for loop in list("2x2", loop=True)]
    [[((0, 0), (0, 1), (1, 1), (1, 0))]]
    """
    return _call("list", _maze(board, options), options).each(Path)


def find(board: Input, *, seed: Number | None = None, **options: Unpack[Options]) -> Path:
    """One of them; other seeds give others. If there is none, NoSolution is raised."""
    return _call("find", _maze(board, options), options, seed=seed).one(Path)


@overload
def sample(
    board: Input, *, n: int, seed: Number | None = None, **options: Unpack[WeightedOptions]
) -> builtins.list[Path]: ...
@overload
def sample(
    board: Input, *, seed: Number | None = None, **options: Unpack[WeightedOptions]
) -> Path: ...
def sample(
    board: Input,
    *,
    n: int | None = None,
    seed: Number | None = None,
    **options: Unpack[WeightedOptions],
) -> Path | builtins.list[Path]:
    """One of them, drawn in proportion to its weight; with `n`, a list of so many."""
    call = _call("sample", _maze(board, options), options, n=n, seed=seed)
    return call.one(Path) if n is None else call.all(Path)


def prob(board: Input, *, exact: bool = False, **options: Unpack[WeightedOptions]) -> Coverage:
    """Each cell's chance to be visited by a sample. `exact` gives `fractions` too."""
    return _call("prob", _maze(board, options), options, exact=exact).one(Coverage)


def _best(verb: str, board: Input, scores: Any, options: Options) -> Optimum:
    inputs = _maze(board, options)
    name = add_numbers(inputs, "scores", scores)
    return _call(verb, inputs, options, scores=name).one(Optimum)


def min(board: Input, *, scores: Input | None = None, **options: Unpack[Options]) -> Optimum:
    """The shortest, or with a whole number for each cell in `scores`, that of the least sum.

    >>> min("2x3", start="nw", end="ne", scores=[[1, 9, 1], [1, 1, 1]]).count
    5
    """
    return _best("min", board, scores, options)


def max(board: Input, *, scores: Input | None = None, **options: Unpack[Options]) -> Optimum:
    """The longest, or that of the greatest sum of `scores`."""
    return _best("max", board, scores, options)


def check(
    board: Input,
    *,
    given: Path | str | os.PathLike[str] | Iterable[Any] | None = None,
    **options: Unpack[CheckOptions],
) -> builtins.list[Fault]:
    """The faults of what is `given`: none, if it is an answer.

    given: a Path, its text or JSON, a file, or a list of cells or of such lists.

    >>> check("2x2", given=[(0, 0), (1, 1)])
    [Fault(cell=(0, 0), rule='no move leads from here to row 2, column 2')]
    """
    inputs, name = _maze(board, options), None
    if isinstance(given, str | os.PathLike):
        name = add_file(inputs, "given", given)
    elif given is not None:
        cells = given.paths if isinstance(given, Path) else [*given]
        try:
            name = add_file(inputs, "given", json.dumps(cells, default=lambda part: part.tolist()))
        except AttributeError:
            raise BadInput("given must be a path, or lists of cells") from None
    return _call("check", inputs, options, given=name).faults()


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

    >>> dict(series("nxn", loop=True, from_=2, to=4))
    {2: 1, 3: 13, 4: 213}
    """
    call = _call("series", as_text(pattern), options, gf=gf, recurrence=recurrence, growth=growth)
    return series_of(call, gf, recurrence, growth)
