"""A sprayer adds its strength to its own cell, and to its row and column up to a wall.

Plans and fields are grids of integers. None or "#" is a wall; "?" or NaN is a missing reading.
Keywords that the verbs share:

base: every cell's value before spraying.
range: the strengths allowed, as (lowest, highest) or "A..B"; by default -1 to 1.
sources: exactly so many strengths are not 0.
method: "totals", "parity" or "eliminate".
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._calls import Call, Run
from ._errors import BadInput
from ._inputs import Input, Number, number_cell, source
from ._results import Grid

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Field", "Plan", "apply", "count", "solve"]


class Field(Grid):
    """The value of each cell after spraying."""

    _key = "field"


class Plan(Grid):
    """The strength of the sprayer in each cell."""

    _key = "plan"

    @property
    def unique(self) -> bool | None:
        """Whether no other plan fits; None if that is not known."""
        return None if self._fields["unique"] is None else bool(self._fields["unique"])


class Options(Run, total=False):
    base: Number | None
    sources: Number | None
    method: str | None


def _range_text(bounds: tuple[int, int] | str | None) -> str | None:
    if bounds is None or isinstance(bounds, str):
        return bounds
    if not isinstance(bounds, tuple | list) or len(bounds) != 2:
        raise BadInput("range must be (lowest, highest), or text such as '-1..1'")
    return "..".join(map(number_cell, bounds))


def apply(plan: Input, *, base: Number | None = None, **run: Unpack[Run]) -> Field:
    """The field that a plan gives.

    >>> apply([[1, 0, 0], [0, 0, -1]]).rows
    [[1, 1, 0], [0, -1, -1]]
    """
    return Call("spray apply", source(plan, number_cell), run, base=base).one(Field)


def solve(
    field: Input,
    *,
    range: tuple[int, int] | str | None = None,
    forced: bool = False,
    **options: Unpack[Options],
) -> Plan:
    """A plan that gives the field, or NoSolution. `forced` puts "?" where such plans differ."""
    text, bounds = source(field, number_cell), _range_text(range)
    return Call("spray solve", text, options, takes=Options, range=bounds, forced=forced).one(Plan)


def count(
    field: Input,
    *,
    range: tuple[int, int] | str | None = None,
    mod: Number | None = None,
    **options: Unpack[Options],
) -> int:
    """The number of plans that give the field."""
    text, bounds = source(field, number_cell), _range_text(range)
    return Call("spray count", text, options, takes=Options, range=bounds, mod=mod).count()
