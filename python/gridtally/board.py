"""Making boards, and showing how one is read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._calls import BoardRun, Call, Run
from ._inputs import Input, Number, as_board, as_text
from ._pieces import Pieces, add_pieces
from ._results import Grid

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Board", "random", "show"]


class Board(Grid):
    """Rows of "." and "#". As an array, it is true where a cell is open."""


def random(
    size: str | tuple[int, ...],
    *,
    lattice: str | None = None,
    walls: float | None = None,
    tileable: bool = False,
    pieces: Pieces | None = None,
    orient: str | None = None,
    seed: Number | None = None,
    **run: Unpack[Run],
) -> Board:
    """A shape such as "8x10" or "hexagon:4", of whose cells `walls` percent (default 20) are walls.

    tileable: one that `pieces` tile, with as near that share as can be found. `pieces` and `orient`
        are as in gridtally.tile, and the pieces are dominoes unless they are given.
    """
    inputs = as_text(size)
    listed = None if pieces is None else add_pieces(inputs, pieces)
    named = {"walls": walls, "tileable": tileable, "pieces": listed, "orient": orient, "seed": seed}
    return Call("board random", inputs, run, lattice=lattice, **named).one(Board)


def show(
    board: Input, *, lattice: str | None = None, cells: str | None = None, **run: Unpack[BoardRun]
) -> Board:
    """The board as every verb reads it."""
    return Call("board show", as_board(board, cells), run, lattice=lattice, cells=cells).one(Board)
