"""Numbers and arrays, in the forms in which they cross to the library and back."""

from __future__ import annotations

import math
import numbers
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _native
from ._errors import BadInput

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The kinds of cells of an Array, as the struct module names them.
FLAGS = "?"
MARKS = "c"
INTEGERS = "q"
REALS = "d"
DOUBLE_BITS = 53
MARK_OF_FLAG = bytes.maketrans(b"\0\1", b"#.")

# The value of an option.
Crossing: TypeAlias = (
    bytes | int | Fraction | tuple[int | Fraction, ...] | dict[bytes, int | Fraction]
)


class Array(NamedTuple):
    """Cells in reading order, in any buffer. Integers may be _native.WALL or _native.UNKNOWN."""

    code: str
    rows: int
    columns: int
    values: Any

    def cut(self, cells: Any) -> list[Any]:
        """A sequence with an item for each cell, as rows."""
        return [cells[r * self.columns : (r + 1) * self.columns] for r in range(self.rows)]

    def moved_right(self) -> Array:
        """Flags, with a column of false in front."""
        values = bytearray().join(b"\0" + row for row in self.cut(self.values))
        return self._replace(columns=self.columns + 1, values=values)

    def as_marks(self) -> Array:
        """Marks as they are, or flags as "." for true and "#" for false."""
        return self._replace(code=MARKS, values=self.values.translate(MARK_OF_FLAG))

    def in_numpy(self) -> NDArray[Any]:
        """It shares the buffer."""
        import numpy

        dtype = {FLAGS: "bool", MARKS: "uint8", INTEGERS: "int64", REALS: "float64"}[self.code]
        return numpy.frombuffer(self.values, dtype).reshape(self.rows, self.columns)


def number_in(text: str, what: str) -> int | Fraction:
    """Such as "12", "0.1", "1e3" or "1/3", exactly."""
    number = _native.number_in(text.encode(errors="replace"))
    if number is None:
        raise BadInput(f"{what} is {text!r}, which is not a number that fits")
    return number


def refuse_masked(value: Any) -> None:
    if not hasattr(value, "mask"):
        return
    import numpy

    if isinstance(value, numpy.ma.MaskedArray) and value.mask.any():
        raise BadInput("a masked value could be a wall or a missing reading; fill the array first")


def first_inexact(floats: Any) -> int:
    """From there up, a float or an array of this type cannot tell a whole number from the next.

    No type is trusted further than a double, since its value has often been through one.
    """
    bits = DOUBLE_BITS
    if hasattr(floats, "dtype"):
        import numpy

        bits = min(bits, int(numpy.finfo(floats.dtype).nmant) + 1)
    return 1 << bits


def digits_of(value: Any) -> str:
    """The shortest decimal that gives this float in its own type, under any print options."""
    if isinstance(value, float):
        return float.__repr__(value)
    if not hasattr(value, "dtype"):
        return str(value)
    import numpy

    return numpy.format_float_scientific(value, unique=True, trim="0")


def exact(value: Any, what: str) -> int | Fraction:
    """A float stands for the decimal that it prints as, so 0.1 is a tenth in any precision."""
    if type(value) is int:
        return value
    if isinstance(value, bool):
        raise BadInput(f"{what} cannot be a bool")
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal):
        return number_in(str(value), what)
    if isinstance(value, numbers.Real):
        if first_inexact(value) <= abs(float(value)) < math.inf:
            kind = type(value).__name__
            raise BadInput(f"{what} is a {kind} that may have lost digits; pass an int")
        if isinstance(value, float) and value.is_integer():
            return int(value)
        return number_in(digits_of(value), what)
    refuse_masked(value)
    if hasattr(value, "__array__"):
        import numpy

        if (held := numpy.asarray(value)).ndim == 0 and held.dtype.kind in "iuf":
            return exact(held[()], what)
    # Sage's numbers are not all registered with the numbers module.
    with suppress(AttributeError, TypeError):
        return int(value.__index__())
    raise BadInput(f"{what} cannot be a {type(value).__name__}")
