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

These say which placements are meant, for count, series, list, find, sample and the chance of lamps:

apart: no lamp lights another.
partial: cells may stay dark.
lamps, fewest, most: only those with so many lamps, or with the fewest or the most.
weight: what each lamp weighs, such as 2, 0.5 or "1/3". A placement weighs the product.
"""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterator
from fractions import Fraction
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
    "find",
    "list",
    "max",
    "min",
    "prob",
    "sample",
    "series",
    "sum",
]


class Coverage(Grid):
    """Each cell's chance to be lit, or to hold a lamp. A wall is None, and in an array NaN."""

    @property
    def expected(self) -> float:
        """The expected number of lit cells, or of lamps."""
        return float(self._facts["expected"])

    @property
    def fractions(self) -> builtins.list[builtins.list[Fraction | None]] | None:
        """With exact=True, the rows as fractions."""
        if not self._data():
            return None
        shares = iter(self._data())
        return [
            [None if cell is None else share for cell, share in zip(row, shares, strict=False)]
            for row in self.rows
        ]

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return super().__array__(float if dtype is None else dtype)


class Placement(Lamps):
    """A placement of lamps."""

    @property
    def count(self) -> int:
        """Cells lit for best, and otherwise lamps."""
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
    weight: Number | float | Fraction | None
    method: str | None


class PlacementOptions(Options, RuleOptions, total=False):
    pass


class Symmetries(TypedDict, total=False):
    distinct: bool
    group: str | None


class ListOptions(PlacementOptions, Symmetries, total=False):
    limit: Number | None


class SeriesOptions(SceneOptions, RuleOptions, Symmetries, Span, Optima, Run, total=False):
    mod: Number | None
    by: str | None


class CountOptions(PlacementOptions, Symmetries, total=False):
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


def prob(
    board: Input,
    p: float | None = None,
    *,
    of: str | None = None,
    exact: bool = False,
    **options: Unpack[PlacementOptions],
) -> Coverage:
    """Each cell's chance to be lit when each holds a lamp with chance p, by default 0.5.

    With of="lamps", it is each cell's chance to hold a lamp in the placements that `count` counts.
    `exact` then gives `fractions` too.

    >>> prob("1x2", of="lamps", exact=True).fractions
    [[Fraction(2, 3), Fraction(2, 3)]]
    """
    return _call("prob", board, options, p=p, of=of, exact=exact).one(Coverage)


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
def count(board: Input, *, log: Literal[True], **options: Unpack[CountOptions]) -> float: ...
@overload
def count(board: Input, **options: Unpack[CountOptions]) -> int: ...
def count(
    board: Input, *, by: str | None = None, log: bool = False, **options: Unpack[CountOptions]
) -> int | float | dict[int, int]:
    """The placements that light every cell, or their total weight, which may be a Fraction.

    log: the natural logarithm.
    distinct: up to turns and flips; group="rotations" or "rectangle" uses fewer.
    by: "lamps", for a dict from the number of lamps to the count.
    checkpoint: a folder to save progress in every checkpoint_every seconds, and to resume from.

    >>> count("4x4", reach="knight", fewest=True, by="lamps")
    {4: 9}
    """
    call = _call("count", board, options, by=by, log=log)
    if log:
        return call.logarithm()
    if by is not None:
        return call.counts()
    if options.get("fewest") or options.get("most"):
        return next(iter(call.counts().values()), 0)
    return call.count()


def list(board: Input, **options: Unpack[ListOptions]) -> Iterator[Placement]:
    """Each of the placements that `count` counts, found when it is asked for.

    >>> len([*list("8x8", reach="queen", apart=True, lamps=8, distinct=True)])
    12
    """
    return _call("list", board, options).each(Placement)


def find(
    board: Input, *, seed: Number | None = None, **options: Unpack[PlacementOptions]
) -> Placement:
    """One of them; other seeds give others. If there is none, NoSolution is raised."""
    return _call("find", board, options, seed=seed).one(Placement)


@overload
def sample(
    board: Input, *, n: int, seed: Number | None = None, **options: Unpack[PlacementOptions]
) -> builtins.list[Placement]: ...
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
) -> Placement | builtins.list[Placement]:
    """One of those placements, drawn in proportion to its weight; with `n`, a list of so many."""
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
