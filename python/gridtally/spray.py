"""A sprayer adds its strength to its own cell, and to its row and column up to a wall.

Plans and fields are grids of integers. None or "#" is a wall; "?" or NaN is a missing reading.
Keywords that the verbs share:

base: every cell's value before spraying.
range: the strengths allowed, as (lowest, highest) or "A..B"; by default -1 to 1.
sources: exactly so many strengths are not 0.
method: "totals", "parity", "eliminate" or "enumerate".
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._calls import Call, Run, TextRun
from ._inputs import FIELD_MARKS, PLAN_MARKS, Input, Number, as_numbers, as_text
from ._results import Grid

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Field", "Plan", "apply", "count", "generate", "solve"]


class Field(Grid):
    """The value of each cell after spraying."""


class Plan(Grid):
    """The strength of the sprayer in each cell."""

    @property
    def unique(self) -> bool | None:
        """Whether no other plan fits; None if that is not known."""
        unique = self._facts.get("unique")
        return None if unique is None else bool(unique)


class Options(TextRun, total=False):
    base: Number | None
    sources: Number | None
    method: str | None


def apply(plan: Input, *, base: Number | None = None, **run: Unpack[TextRun]) -> Field:
    """The field that a plan gives.

    >>> apply([[1, 0, 0], [0, 0, -1]]).rows
    [[1, 1, 0], [0, -1, -1]]
    """
    return Call("spray apply", as_numbers(plan, PLAN_MARKS), run, base=base).one(Field)


def solve(
    field: Input,
    *,
    range: tuple[int, int] | str | None = None,
    forced: bool = False,
    explain: bool = False,
    **options: Unpack[Options],
) -> Plan:
    """A plan that gives the field, or NoSolution. `forced` puts "?" where such plans differ.

    explain: on a small field, the plan prints after its working.
    """
    inputs = as_numbers(field, FIELD_MARKS)
    return Call("spray solve", inputs, options, range=range, forced=forced, explain=explain).one(
        Plan
    )


def count(
    field: Input,
    *,
    range: tuple[int, int] | str | None = None,
    mod: Number | None = None,
    **options: Unpack[Options],
) -> int:
    """The number of plans that give the field."""
    inputs = as_numbers(field, FIELD_MARKS)
    return Call("spray count", inputs, options, range=range, mod=mod).count()


def generate(
    size: str,
    *,
    range: tuple[int, int] | str | None = None,
    sources: Number | None = None,
    walls: float | None = None,
    seed: Number | None = None,
    **run: Unpack[Run],
) -> Plan:
    """A random plan of a size such as "8x10", of whose cells `walls` percent are walls.

    >>> plan = generate("4x6", sources=5, seed=1)
    >>> solve(apply(plan)) == plan
    True
    """
    own = {"range": range, "sources": sources, "walls": walls, "seed": seed}
    return Call("spray generate", as_text(size), run, **own).one(Plan)
