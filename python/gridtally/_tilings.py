"""The results of the tile family."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ._results import Cell, Result, cells_of, integer

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class Piece(NamedTuple):
    """A piece in place. On a wrapped board it also has a position and an orientation."""

    name: str
    cells: tuple[Cell, ...]
    at: Cell | None = None
    orientation: int | None = None


def piece_of(fields: dict[str, Any]) -> Piece:
    at = cells_of([fields["at"]])[0] if "at" in fields else None
    return Piece(fields["name"], cells_of(fields["cells"]), at, fields.get("orientation"))


def share_of(fields: dict[str, Any]) -> float | Fraction:
    if "fraction" not in fields:
        return float(fields["probability"])
    above, _, below = fields["fraction"].partition("/")
    return Fraction(integer(above), integer(below or "1"))


class Tiling(Result):
    """Pieces that cover a board. As an array, a cell holds its piece's index, and a wall -1."""

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """Each piece, with its cells."""
        return tuple(map(piece_of, self.json()["pieces"]))

    def __len__(self) -> int:
        return len(self.pieces)

    def __iter__(self) -> Iterator[Piece]:
        return iter(self.pieces)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tiling) and set(self) == set(other)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        owners = numpy.full(self._answer.extent, -1)
        for index, piece in enumerate(self.pieces):
            for cell in piece.cells:
                owners[cell] = index
        return numpy.asarray(owners, dtype)


class Probabilities(Result, Mapping[Piece, float | Fraction]):
    """Maps each placement, a Piece, to the share of tilings that use it."""

    @cached_property
    def _shares(self) -> dict[Piece, float | Fraction]:
        lines = self.json()
        return {piece_of(f): share_of(f) for f in (lines if isinstance(lines, list) else [lines])}

    def __getitem__(self, piece: Piece) -> float | Fraction:
        return self._shares[piece]

    def __iter__(self) -> Iterator[Piece]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)


class GeneratingFunction(Result):
    """A ratio of polynomials in lowest terms. str() gives a formula in x."""

    @property
    def numerator(self) -> list[int]:
        """The coefficients, from the constant up."""
        return [integer(digits) for digits in self._fields["numerator"]]

    @property
    def denominator(self) -> list[int]:
        """The coefficients, from the constant up, which is 1."""
        return [integer(digits) for digits in self._fields["denominator"]]
