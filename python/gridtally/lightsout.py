"""A press adds 1 to each cell that it reaches, modulo the number of states. The goal is all 0.

A board is a grid of states, with None or "#" for a missing cell. A shape or a set of cells is
all 1. Keywords that the verbs share:

lit: in a drawing, the characters that are 1; all else is 0.
states: of a cell (default 2).
reach: "neighbours" (default), "lines", "bishop", "queen", "king" or "knight";
    or any other of gridtally.light.
radius: a ray stops after so many cells.
wrap: "cylinder" or "torus".
method: "chase", "segments", "polynomial" or "sparse".
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from ._calls import Call, Run, TextOptions
from ._inputs import (
    STATE_MARKS,
    Input,
    Inputs,
    Number,
    as_board,
    as_numbers,
    as_text,
    is_text,
    rows_of,
    string,
)
from ._results import Grid
from ._series import Span, Terms, terms_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Presses", "apply", "count", "generate", "nullity", "series", "solve"]


class Presses(Grid):
    """How often to press each cell."""

    @property
    def total(self) -> int:
        """All presses together."""
        return int(self._facts["total"])


class GameOptions(Run, total=False):
    states: Number | None
    reach: str | None
    radius: Number | None
    wrap: str | None


class ApplyOptions(GameOptions, TextOptions, total=False):
    lit: str | None


class Options(ApplyOptions, total=False):
    method: str | None


class SeriesOptions(GameOptions, Span, total=False):
    method: str | None


class GenerateOptions(GameOptions, TextOptions, total=False):
    seed: Number | None
    cells: str | None


def _as_drawing(board: Input) -> Inputs:
    """Rows of marks go as JSON, which the library reads as a drawing."""
    rows = board if is_text(board) else rows_of(board, False)
    return as_text(json.dumps(rows, default=_plain) if isinstance(rows, list) else rows)


def _plain(cell: object) -> str:
    return string(cell) if isinstance(cell, bytes) else str(cell)


def _call(verb: str, board: Input, options: ApplyOptions, **own: object) -> Call:
    is_drawn = options.get("lit") is not None
    inputs = _as_drawing(board) if is_drawn else as_numbers(board, STATE_MARKS)
    return Call(f"lightsout {verb}", inputs, options, **own)


def solve(board: Input, *, min: bool = False, **options: Unpack[Options]) -> Presses:
    """A solution, or with `min` one of the fewest presses. NoSolution holds a quiet pattern.

    >>> solve("5x5", min=True).total
    15
    """
    return _call("solve", board, options, min=min).one(Presses)


def count(board: Input, *, mod: Number | None = None, **options: Unpack[Options]) -> int:
    """The number of solutions."""
    return _call("count", board, options, mod=mod).count()


def nullity(board: Input, **options: Unpack[Options]) -> int:
    """The dimension of the presses that change nothing. The number of states must be prime."""
    return _call("nullity", board, options).count()


def apply(presses: Input, **options: Unpack[ApplyOptions]) -> Grid:
    """The states that these presses make from all 0.

    >>> apply([[1, 0, 0]]).rows
    [[1, 1, 0]]
    """
    return _call("apply", presses, options).one(Grid)


def generate(
    board: Input, presses: Number | None = None, **options: Unpack[GenerateOptions]
) -> Grid:
    """Random states on a board's cells, whose shortest solution has so many presses.

    >>> solve(generate("5x5", 7, seed=1), min=True).total
    7
    """
    inputs = as_board(board, options.get("cells"))
    return Call("lightsout generate", inputs, options, presses=presses).one(Grid)


def series(pattern: str, **options: Unpack[SeriesOptions]) -> Terms:
    """The nullities for a pattern of boards, as gridtally.tile.series gives counts.

    >>> dict(series("nxn", from_=4, to=5))
    {4: 4, 5: 2}
    """
    return terms_of(Call("lightsout series", as_text(pattern), options))
