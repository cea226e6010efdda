"""A lamp lights its own cell, and its row and column up to a wall, or any other reach.

A "*" on a board is a lamp that is there already. Keywords that the verbs share:

reach: "rook" (default), "bishop", "queen", "neighbours", "king" or "knight";
    or "leaper:A,B", "steps:N", or a drawing such as "#.#/.*.".
lattice: "square", "triangle", "hex" or "cube".
radius: a ray stops after so many cells.
wrap: "cylinder" or "torus".
total: a lamp does not light its own cell.
through: walls take no lamp and need no light, but rays pass them.
cells: the characters that are open cells, if they are not "." among "#".
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from ._calls import BoardRun, Call, Run
from ._errors import NoSolution
from ._inputs import Input, Number, as_scene, as_text
from ._results import Cell, Grid, Lamps, Result
from ._series import Optima, Span, Terms, series_of
from ._tilings import GeneratingFunction, Recurrence

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Unpack

__all__ = [
    "Coverage",
    "Inspection",
    "Placement",
    "best",
    "check",
    "count",
    "max",
    "min",
    "prob",
    "sample",
    "series",
    "sum",
]


class Coverage(Grid):
    """Each cell's chance to be lit. A wall is None, and in an array NaN."""

    @property
    def expected(self) -> float:
        """The expected number of lit cells."""
        return float(self._facts["expected"])

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return super().__array__(float if dtype is None else dtype)


class Placement(Lamps):
    """A placement of lamps."""

    @property
    def count(self) -> int:
        """Cells lit for best, and lamps for min, max and sample."""
        return int(self._facts["count"])

    @property
    def proven(self) -> bool:
        """Whether it is proven to be best. Not so if that rests on CBC's floating point."""
        return bool(self._facts.get("proven"))


class Inspection(Result):
    """What the lamps on a board light."""

    @property
    def count(self) -> int:
        """The number of lit cells."""
        return int(self._data()[0])

    @property
    def dark(self) -> tuple[Cell, ...]:
        """The cells that no lamp lights."""
        return tuple(self._data()[1])

    @property
    def clashing(self) -> tuple[Cell, ...]:
        """The lamps that another one lights."""
        return tuple(self._data()[2])

    @property
    def valid(self) -> bool:
        """Whether every cell is lit, and with `apart`, no lamp by another."""
        return bool(self._facts["valid"])


class SceneOptions(TypedDict, total=False):
    lattice: str | None
    reach: str | None
    radius: Number | None
    wrap: str | None
    total: bool
    through: bool
    cells: str | None


class Options(SceneOptions, BoardRun, total=False):
    pass


class RuleOptions(TypedDict, total=False):
    apart: bool
    partial: bool
    lamps: Number | None
    fewest: bool
    most: bool
    method: str | None


class PlacementOptions(Options, RuleOptions, total=False):
    pass


class SeriesOptions(SceneOptions, RuleOptions, Span, Optima, Run, total=False):
    mod: Number | None
    by: str | None


class CountOptions(PlacementOptions, total=False):
    mod: Number | None
    checkpoint: str | os.PathLike[str] | None
    checkpoint_every: float | None


class SumOptions(Options, total=False):
    lamps: Number | None
    mod: Number | None
    method: str | None


def _call(verb: str, board: Input, options: Options, **own: object) -> Call:
    return Call(f"light {verb}", as_scene(board, options.get("cells")), options, **own)


@overload
def sum(board: Input, *, explain: Literal[True], **options: Unpack[SumOptions]) -> Result: ...
@overload
def sum(board: Input, **options: Unpack[SumOptions]) -> int: ...
def sum(board: Input, *, explain: bool = False, **options: Unpack[SumOptions]) -> int | Result:
    """Lit cells, summed over all placements of lamps, or over those of exactly `lamps`.

    explain: on a small board, a Result that prints the working and then the sum.

    >>> sum(["..#", "#.."])
    52
    """
    call = _call("sum", board, options, explain=explain)
    return call.one(Result) if explain else call.count()


def prob(board: Input, p: float = 0.5, **options: Unpack[Options]) -> Coverage:
    """Each cell's chance to be lit when each holds a lamp with chance p."""
    return _call("prob", board, options, p=p).one(Coverage)


def best(board: Input, **options: Unpack[Options]) -> Placement:
    """The one further lamp that lights most."""
    return _call("best", board, options).one(Placement)


def min(board: Input, *, apart: bool = False, **options: Unpack[Options]) -> Placement:
    """The fewest lamps that light every cell. After a timeout, OverLimit holds the best found.

    apart: no lamp lights another.

    >>> min("8x8", reach="queen").count
    5
    """
    return _call("min", board, options, apart=apart).one(Placement)


def max(board: Input, **options: Unpack[Options]) -> Placement:
    """The most lamps of which none lights another. After a timeout, as for min."""
    return _call("max", board, options).one(Placement)


def check(board: Input, *, apart: bool = False, **options: Unpack[Options]) -> Inspection:
    """What the board's own lamps light.

    >>> check(["*..", "..."]).dark
    ((1, 1), (1, 2))
    """
    try:
        return _call("check", board, options, apart=apart).one(Inspection)
    except NoSolution as error:
        assert error.evidence is not None
        return Inspection(error.evidence._answer)


@overload
def count(
    board: Input, *, by: Literal["lamps"], **options: Unpack[CountOptions]
) -> dict[int, int]: ...
@overload
def count(board: Input, **options: Unpack[CountOptions]) -> int: ...
def count(
    board: Input, *, by: str | None = None, **options: Unpack[CountOptions]
) -> int | dict[int, int]:
    """The placements that light every cell.

    apart: no lamp lights another.
    partial: cells may stay dark.
    lamps, fewest, most: only those with so many lamps, or with the fewest or the most.
    by: "lamps", for a dict from the number of lamps to the count.
    checkpoint: a folder to save progress in every checkpoint_every seconds, and to resume from.

    >>> count("4x4", reach="knight", fewest=True, by="lamps")
    {4: 9}
    """
    call = _call("count", board, options, by=by)
    if by is not None:
        return call.counts()
    if options.get("fewest") or options.get("most"):
        return next(iter(call.counts().values()), 0)
    return call.count()


@overload
def sample(
    board: Input, *, n: int, seed: Number | None = None, **options: Unpack[PlacementOptions]
) -> list[Placement]: ...
@overload
def sample(
    board: Input, *, seed: Number | None = None, **options: Unpack[PlacementOptions]
) -> Placement: ...
def sample(
    board: Input,
    *,
    n: int | None = None,
    seed: Number | None = None,
    **options: Unpack[PlacementOptions],
) -> Placement | list[Placement]:
    """A uniformly random one of the placements that `count` counts; with `n`, a list of so many."""
    call = _call("sample", board, options, n=n, seed=seed)
    return call.one(Placement) if n is None else call.all(Placement)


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

    >>> dict(series("nxn", reach="king", from_=1, to=3))
    {1: 1, 2: 15, 3: 417}
    """
    call = Call(
        "light series", as_text(pattern), options, gf=gf, recurrence=recurrence, growth=growth
    )
    return series_of(call, gf, recurrence, growth)
