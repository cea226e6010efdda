"""The results of the tile family."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ._results import Cell, Grid, Result

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class Piece(NamedTuple):
    """A piece in place. On a wrapped board it also has a position and an orientation."""

    name: str
    cells: tuple[Cell, ...]
    at: Cell | None = None
    orientation: int | None = None


class Tiling(Result):
    """Pieces on a board. As an array, a cell holds its piece's index; a wall or a bare cell, -1."""

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """Each piece, with its cells."""
        return tuple(map(Piece._make, self._data()))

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

        return numpy.asarray(self._in_layers(self._array().in_numpy()), dtype)


class Optimum(Tiling):
    """A best packing or tiling."""

    @property
    def count(self) -> int:
        """Cells covered for max, and pieces for min."""
        return int(self._facts["count"])

    @property
    def bound(self) -> int:
        """No count is better. It is the count itself, unless time ran out."""
        return int(self._facts["bound"])

    @property
    def proven(self) -> bool:
        """Whether it is proven to be best. Not so if that rests on CBC's floating point."""
        return bool(self._facts["proven"])


class Challenge(Tiling):
    """The pieces that are laid already, which leave one solution. It serves as `given`."""

    @cached_property
    def solution(self) -> tuple[Piece, ...]:
        """All the pieces of that."""
        pieces = self.json()["solution"]["pieces"]
        return tuple(Piece(each["name"], tuple(map(tuple, each["cells"]))) for each in pieces)

    @property
    def use(self) -> str | None:
        """From generate, if the supplies leave a choice: the pieces to use, as a list of pieces."""
        return self._facts.get("use")

    @property
    def level(self) -> str | None:
        """From generate: "easy", "medium", "hard" or "expert"."""
        return self._facts.get("level")

    @property
    def wrong_tries(self) -> int | None:
        """From generate: how often a backtracking solver lays a piece that it has to take back."""
        return self._facts.get("wrong_tries")


class Probabilities(Result, Mapping[Piece, float | Fraction]):
    """Maps each placement, a Piece, to the share of tilings that use it.

    As an array, it is by shape and then by a placement's first cell. So for dominoes, [0] has the
    horizontal ones and [1] the vertical.
    """

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        array = self._array()
        by_shape = array.in_numpy().reshape(-1, self._facts["rows"], array.columns)
        return numpy.asarray(self._in_layers(by_shape), dtype)

    @cached_property
    def _shares(self) -> dict[Piece, float | Fraction]:
        pieces, shares = self._data()
        return dict(zip(map(Piece._make, pieces), shares, strict=True))

    def __getitem__(self, piece: Piece) -> float | Fraction:
        return self._shares[piece]

    def __iter__(self) -> Iterator[Piece]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)


class Heights(Grid):
    """The height at each corner of a cell. Where there is none it is None, and in an array NaN."""

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return super().__array__(float if dtype is None else dtype)


class GeneratingFunction(Result):
    """A ratio of polynomials in lowest terms. str() gives a formula in x."""

    @property
    def numerator(self) -> list[int]:
        """The coefficients, from the constant up."""
        return list(self._data()[0])

    @property
    def denominator(self) -> list[int]:
        """The coefficients, from the constant up, which is 1."""
        return list(self._data()[1])


class Recurrence(GeneratingFunction):
    """a(n) = signature[0] a(n-1) + signature[1] a(n-2) + ..., for every n from `first` on."""

    @property
    def signature(self) -> list[int]:
        """Its length is the order."""
        return [-coefficient for coefficient in self.denominator[1:]]

    @property
    def first(self) -> int:
        """The least n from which it holds."""
        return int(self._facts["first"])

    @property
    def proved_from(self) -> int | None:
        """With `signature=`: the least n from which the signature that was given holds."""
        found = self._facts.get("proved_from")
        return None if found is None else int(found)

    @property
    def growth(self) -> float:
        """The factor by which the terms grow in the long run."""
        return float(self._facts["growth"])
