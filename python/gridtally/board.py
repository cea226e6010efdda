"""Making boards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._calls import Call, Run
from ._inputs import Number, source
from ._results import Grid

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Unpack

__all__ = ["Board", "random"]


class Board(Grid):
    """Rows of "." and "#". As an array, it is true where a cell is open."""

    _key = "board"

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        marks = numpy.frombuffer("".join(self.rows).encode(), numpy.uint8)
        return numpy.asarray(marks.reshape(len(self), -1) == ord("."), dtype)


def random(
    size: str, *, walls: float | None = None, seed: Number | None = None, **run: Unpack[Run]
) -> Board:
    """A board of a size such as "8x10", of whose cells `walls` percent (default 20) are walls."""
    return Call("board random", source(size), run, walls=walls, seed=seed).one(Board)
