"""Light every open cell, with no lamp lighting another, and so many lamps beside each number.

A puzzle is a board with clues 0 to 4, a Tatham game ID, a puzz.link address or a pzprv3 file.
`cells` names the characters of a board that are open; digits are clues, and all else is wall.
"""

from __future__ import annotations

import builtins
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple, overload

from ._calls import Call, Run, TextRun
from ._errors import BadInput
from ._inputs import Input, Number, as_puzzle, as_text
from ._results import Cell, Fault, Grid, Lamps, Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Booklet", "Fault", "Grade", "Lamps", "Puzzle", "Solution"]
__all__ += ["check", "count", "generate", "grade", "list", "solve"]


class Solution(Lamps):
    """A solved puzzle."""

    @property
    def unique(self) -> bool:
        """Whether there is no other solution."""
        return bool(self._facts["unique"])


class Puzzle(Grid):
    """A puzzle with one solution."""

    @property
    def tatham(self) -> str:
        """Its game ID in Simon Tatham's Light Up, which takes no side below 2."""
        if self._facts["tatham"] is None:
            raise BadInput("Tatham's program takes no side below 2; use the url")
        return str(self._facts["tatham"])

    @property
    def url(self) -> str:
        """Its address on puzz.link."""
        return str(self._facts["url"])


class Booklet(Result):
    """Numbered puzzles, and then their solutions. save("x.svg") writes pages of A4."""


class Grade(NamedTuple):
    """How hard a puzzle is.

    level is "easy", "medium" or "hard"; or "harder", if the deductions of no level finish it.
    deduction is the hardest that it needs, and cell is where, unless the puzzle is easy.
    """

    level: str
    deduction: str
    cell: Cell | None


class GenerateOptions(Run, total=False):
    walls: float | None
    symmetry: str | None
    difficulty: str | None
    seed: Number | None


def solve(puzzle: Input, *, cells: str | None = None, **run: Unpack[TextRun]) -> Solution:
    """A solution. If there is none, NoSolution is raised.

    >>> solve("4x3:aBd4e").rows
    ['*#*.', '.*4*', '..*.']
    """
    return Call("akari solve", as_puzzle(puzzle), run, cells=cells).one(Solution)


def count(
    puzzle: Input,
    *,
    cells: str | None = None,
    mod: Number | None = None,
    method: str | None = None,
    **run: Unpack[TextRun],
) -> int:
    """The number of solutions."""
    return Call("akari count", as_puzzle(puzzle), run, cells=cells, mod=mod, method=method).count()


def list(
    puzzle: Input, *, cells: str | None = None, limit: Number | None = None, **run: Unpack[TextRun]
) -> Iterator[Lamps]:
    """Every solution, each found when it is asked for."""
    return Call("akari list", as_puzzle(puzzle), run, cells=cells, limit=limit).each(Lamps)


def check(
    attempt: Input, *, cells: str | None = None, **run: Unpack[TextRun]
) -> builtins.list[Fault]:
    """The rules that a board with lamps as "*" breaks: none, if it is a solution."""
    return Call("akari check", as_puzzle(attempt), run, cells=cells).faults()


def grade(puzzle: Input, *, cells: str | None = None, **run: Unpack[TextRun]) -> Grade:
    """Its level. Unless it has just one solution, NoSolution is raised.

    >>> grade("4x3:aBd4e").level
    'easy'
    """
    found = Call("akari grade", as_puzzle(puzzle), run, cells=cells).one(Result).json()
    cell = found["cell"]
    return Grade(found["level"], found["deduction"], None if cell is None else (cell[0], cell[1]))


@overload
def generate(
    size: str, *, n: int | None = ..., booklet: Literal[True], **options: Unpack[GenerateOptions]
) -> Booklet: ...
@overload
def generate(size: str, *, n: int, **options: Unpack[GenerateOptions]) -> builtins.list[Puzzle]: ...
@overload
def generate(size: str, **options: Unpack[GenerateOptions]) -> Puzzle: ...
def generate(
    size: str, *, n: int | None = None, booklet: bool = False, **options: Unpack[GenerateOptions]
) -> Puzzle | builtins.list[Puzzle] | Booklet:
    """A puzzle of a size such as "10x10"; with `n`, a list of so many, all different.

    booklet: in place of the list, pages to print.
    walls: their share in percent (default 20).
    symmetry: "rotate2" (default), "rotate4", "mirror" or "none".
    difficulty: "easy" (default), "medium" or "hard".
    """
    call = Call("akari generate", as_text(size), options, n=n, booklet=booklet)
    if booklet:
        return call.one(Booklet)
    return call.one(Puzzle) if n is None else call.all(Puzzle)
