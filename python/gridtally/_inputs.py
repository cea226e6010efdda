"""Python's ways to hold a board, turned into arrays. Only text is left to the library's readers."""

from __future__ import annotations

import array
import numbers
import os
import re
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

from ._errors import BadInput, OverLimit
from ._native import LARGEST_CELL, UNKNOWN, WALL
from ._results import Cell, Grid
from ._values import FLAGS, INTEGERS, MARKS, Array, exact, first_inexact, number_in, refuse_masked


class ArrayLike(Protocol):
    def __array__(self) -> Any: ...


Input: TypeAlias = "str | bytes | os.PathLike[str] | Set[Cell] | Iterable[Any] | ArrayLike"
Number: TypeAlias = int | str
Rows: TypeAlias = list[list[Any]]

MOST_CELLS = 2**28
FILE_NAME = re.compile(r"[^\n#]*\w\.(txt|csv|tsv|json|png|p[bgp]m|dlx|xmpuzzle|in)", re.IGNORECASE)
# What a string may stand for in each kind of grid of numbers.
STATE_MARKS = {"#": WALL}
FIELD_MARKS = {"#": WALL, "?": UNKNOWN}
PLAN_MARKS = {"#": WALL, "+": 1, "-": -1, "\N{MINUS SIGN}": -1, ".": 0}


@dataclass
class Inputs:
    """All that a verb is handed, apart from its options."""

    # The input is one of these three.
    text: bytes | None = None
    path: bytes = b""
    array: Array | None = None
    # If the input shows it.
    lattice: str | None = None
    # Whether the array is a set that was moved by an odd number of cells.
    is_moved_oddly: bool = False
    # Texts that options and pieces may name.
    files: dict[str, bytes] = field(default_factory=dict)
    # Each is "name:supply" and a drawing, and stands where the list of pieces has a bare "@".
    pieces: list[tuple[bytes, bytes | Array]] = field(default_factory=list)
    weights: list[list[list[int | Fraction]]] | None = None
    # Pieces in place, each by its cells.
    given: list[list[Cell]] | None = None
    ban: list[list[Cell]] | None = None
    # Each is a function's value for each window, and stands where a rule's expression is "@".
    tables: list[dict[tuple[int, ...], int]] = field(default_factory=list)
    # In place of the input: each item's name, least, most and whether it is secondary; and the
    # places of each option's items.
    instance: (
        tuple[list[tuple[bytes, int, int, bool]], list[list[int]], list[list[bytes]]] | None
    ) = None


def string(value: str | bytes) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def is_boolean(value: object) -> bool:
    return value is None or isinstance(value, bool) or getattr(value, "dtype", None) == "bool"


def mark_of(value: Any, false_and_true: str) -> str:
    if is_boolean(value):
        return false_and_true[bool(value)]
    if not isinstance(value, str | bytes):
        raise BadInput(
            f"the number {value!r} could be an open cell or a wall; name the open `cells`, as in "
            "cells='1', or use True and False"
        )
    if len(mark := string(value)) != 1:
        raise BadInput(f"{mark!r} is not a cell")
    return mark


def is_open(cell: Any, named: str) -> bool:
    """As on the command line: one of the named characters, or all of them. True is "." or "1"."""
    if not named:
        if (mark := mark_of(cell, "#.")) not in ".#":
            raise BadInput(f"{mark!r} is not . or #; for another drawing, name the open `cells`")
        return mark == "."
    if is_boolean(cell):
        return any(mark in named for mark in (".1" if cell else "#" if cell is None else "#0"))
    word = string(cell) if isinstance(cell, str | bytes) else str(exact(cell, "a cell"))
    if word != named and (digits := re.fullmatch(r"(-?\d+)\.0*", word)):
        word = digits[1]  # as csv.reader gives a table of floats
    return word == named or (len(word) == 1 and word in named)


def places_in(cells: Set[Any], axes: int) -> list[Cell]:
    try:
        places = [tuple(place.__index__() for place in cell) for cell in cells]
        if any(len(place) != axes for place in places):
            raise ValueError
    except (TypeError, ValueError, AttributeError):
        raise BadInput(
            "a set must hold (row, column) pairs of integers, or on cubes (row, column, layer)"
        ) from None
    if not places:
        raise BadInput("the set has no cell")
    return places


def is_moved_oddly(value: object) -> bool:
    """Such a move turns each triangle over, until one more column of wall is put in front."""
    if not isinstance(value, Set):
        return False
    places = places_in(value, 2)
    return sum(min(0, *(place[axis] for place in places)) for axis in (0, 1)) % 2 == 1


def flags_of_set(cells: Set[Any]) -> Array:
    """Negative rows or columns move the whole set down or right."""
    places = places_in(cells, 2)
    rows, columns = zip(*places, strict=True)
    top, left = min(0, *rows), min(0, *columns)
    height, width = max(rows) - top + 1, max(columns) - left + 1
    if height * width > MOST_CELLS:
        raise OverLimit("a set of cells must fit in a box of 2^28 cells that holds (0, 0)")
    flags = bytearray(height * width)
    for row, column in places:
        flags[(row - top) * width + column - left] = True
    return Array(FLAGS, height, width, flags)


def unmasked(value: Any) -> Any:
    """As a plain array of NumPy's."""
    import numpy

    refuse_masked(cells := numpy.asanyarray(value))
    return numpy.asarray(cells)


def in_numpy(value: Any) -> Any:
    """None if it is not one of NumPy's, or is a result, which needs no NumPy."""
    if isinstance(value, Grid) or not hasattr(value, "__array__"):
        return None
    cells = unmasked(value)
    if cells.ndim != 2:
        raise BadInput(f"the array must have 2 dimensions, and has {cells.ndim}")
    if cells.size == 0:
        raise BadInput("the array has no cell")
    return cells


def is_pair(row: object) -> bool:
    return isinstance(row, tuple) and len(row) == 2 and all(type(item) is int for item in row)


def rows_of(value: Any, of_numbers: bool) -> Rows | str:
    """The cells of each row. Rows that are lines of a text give that text."""
    if (cells := in_numpy(value)) is not None:
        return [cells_in(row, of_numbers) for row in cells]
    if not isinstance(value, Iterable) or isinstance(value, dict | Set):
        if isinstance(value, numbers.Integral):
            raise BadInput(
                f'a number is no grid; give a size as one argument, as "{value}x{value}" or '
                f"({value}, {value})"
            )
        raise BadInput(f"a grid cannot be a {type(value).__name__}")
    rows = list(value)
    if all(isinstance(row, str) for row in rows):
        return "".join(row.removesuffix("\n") + "\n" for row in rows)
    if not of_numbers and all(map(is_pair, rows)):
        raise BadInput("pairs could be cells or rows; pass cells as a set, or rows as lists")
    rows = [
        row if isinstance(row, str) and of_numbers else cells_in(row, of_numbers) for row in rows
    ]
    if of_numbers and any(isinstance(row, str) or is_heading(row) for row in rows):
        return lines_of(rows)
    # Empty rows at the ends are dropped: csv.reader makes them of blank lines.
    filled = [number for number, row in enumerate(rows) if row]
    if not filled:
        raise BadInput("no row has a cell")
    return rows[filled[0] : filled[-1] + 1]


def is_heading(row: list[Any]) -> bool:
    """Such as csv.reader gives for a spreadsheet's first line."""
    return all(isinstance(cell, str) for cell in row) and any(cell[:1].isalpha() for cell in row)


def lines_of(rows: list[Any]) -> str:
    """Rows of numbers that stand among lines of text, as more such lines."""

    def spelled(cell: Any) -> str:
        if isinstance(cell, str | bytes):
            return string(cell)
        if cell is None or cell != cell:
            return "#" if cell is None else "?"
        return str(exact(int(cell) if isinstance(cell, bool) else cell, "a cell"))

    lines = (row if isinstance(row, str) else " ".join(map(spelled, row)) for row in rows)
    return "".join(line.removesuffix("\n") + "\n" for line in lines)


def cells_in(row: Any, of_numbers: bool) -> list[Any]:
    if isinstance(row, str):
        return list(row.rstrip("\r\n"))
    if not isinstance(row, Iterable) or isinstance(row, Set):
        raise BadInput(f"a row cannot be a {type(row).__name__}")
    if hasattr(row, "__array__"):
        row = unmasked(row)
        if row.ndim != 1:
            raise BadInput(f"a row must have 1 dimension, and has {row.ndim}")
        # As one of Python's floats, a float32 would print with other digits.
        if of_numbers and row.dtype.kind == "f" and row.dtype != float:
            return list(row)
    cells = list(row.tolist() if hasattr(row, "tolist") else row)
    if any(hasattr(kind, "mask") for kind in set(map(type, cells))):
        for cell in cells:
            refuse_masked(cell)
    return cells


def array_of(code: str, rows: Rows, convert: Callable[[Any], int], ragged: bool = False) -> Array:
    """If it may be ragged, short rows are filled with zeros."""
    width = max(map(len, rows)) if ragged else len(rows[0])
    values = array.array("q" if code == INTEGERS else "B")
    for number, row in enumerate(rows, 1):
        if len(row) != width and not ragged:
            raise BadInput(f"row {number} has {len(row)} cells, and the first has {width}")
        values.extend(map(convert, row))
        values.extend([0] * (width - len(row)))
    return Array(code, len(rows), width, values)


def flags_at_once(value: Any, named: str = "") -> Array | None:
    """The open cells of a set, a board that gridtally made, or NumPy's numbers. Else None."""
    if isinstance(value, Set):
        return with_open(flags_of_set(value), named)
    if isinstance(value, Grid) and (held := value._array()).code == FLAGS:
        return with_open(held, named)
    cells = in_numpy(value)
    if cells is None or cells.dtype.kind not in "biuf":
        return None
    import numpy

    if cells.dtype.kind == "b":
        return with_open(Array(FLAGS, len(cells), cells.shape[1], cells.tobytes()), named)
    wanted = [number for number in numpy.unique(cells).tolist() if is_open(number, named)]
    return Array(FLAGS, len(cells), cells.shape[1], numpy.isin(cells, wanted).tobytes())


def with_open(flags: Array, named: str) -> Array:
    table = bytes([is_open(False, named), is_open(True, named)]).ljust(256)
    return flags._replace(values=flags.values.translate(table)) if named else flags


def integers_at_once(value: Any) -> Array | None:
    """Numbers that gridtally made, or NumPy's if each is sound. None for anything else."""
    if isinstance(value, Grid) and (held := value._array()).code == INTEGERS:
        return held
    cells = in_numpy(value)
    if cells is None or cells.dtype.kind not in "biuf":
        return None
    import numpy

    missing = numpy.isnan(cells) if cells.dtype.kind == "f" else None
    known = cells if missing is None else numpy.where(missing, 0, cells)
    largest = LARGEST_CELL if missing is None else first_inexact(cells) - 1
    if not -largest <= known.min().item() <= known.max().item() <= largest:
        return None
    integers = numpy.ascontiguousarray(known, numpy.int64)
    if missing is not None:
        if (integers != known).any():
            return None
        integers[missing] = UNKNOWN
    return Array(INTEGERS, len(cells), cells.shape[1], integers)


def integer_of(value: Any, marks: Mapping[str, int]) -> int:
    if isinstance(value, str | bytes):
        if string(value) in marks:
            return marks[string(value)]
        number = number_in(string(value), "a cell")
    elif value is None or value != value:
        return WALL if value is None else UNKNOWN
    else:
        number = exact(int(value) if isinstance(value, bool) else value, "a cell")
    if not -LARGEST_CELL <= number <= LARGEST_CELL:
        raise BadInput("a cell is past the limit of 10^18")
    if number.denominator != 1:
        raise BadInput(f"the cell {value!r} is not a whole number")
    return int(number)


def is_text(value: object) -> bool:
    return isinstance(value, str | bytes | os.PathLike) or is_size(value)


def is_size(value: object) -> bool:
    """Such as (8, 8). A row of a board cannot be a number, so it is no board."""
    if not isinstance(value, tuple) or len(value) not in (2, 3):
        return False
    return all(isinstance(side, numbers.Integral) and not isinstance(side, bool) for side in value)


def drawing_of_solid(
    value: Any, is_cell: Callable[[Any], bool] | None = None, marks: str = "#."
) -> str | None:
    """A set of triples, or an array by row, column and layer, with its layers side by side.

    Numbers and booleans are drawn in `marks`, the second where `is_cell` says so.
    """
    if isinstance(value, Set) and any(isinstance(at, tuple) and len(at) == 3 for at in value):
        places = places_in(value, 3)
        if any(place < 0 for cell in places for place in cell):
            raise BadInput("a set of cubes must have no negative coordinate")
        rows, columns, layers = (max(axis) + 1 for axis in zip(*places, strict=True))
        if rows * columns * layers > MOST_CELLS:
            raise OverLimit("a set of cells must fit in a box of 2^28 cells that holds (0, 0)")
        cells = [
            [[(r, c, layer) in value for layer in range(layers)] for c in range(columns)]
            for r in range(rows)
        ]
    elif isinstance(value, Grid) and "layers" in value._facts:
        return "\n".join(value.rows)
    elif getattr(value, "ndim", None) == 3:
        cells = unmasked(value).tolist()
    else:
        return None
    by_layer = (zip(*row, strict=True) for row in cells)

    def mark(cell: Any) -> str:
        if is_cell is None or isinstance(cell, str | bytes):
            return mark_of(cell, "#.")
        return marks[is_cell(cell)]

    lines = (("".join(map(mark, line)) for line in row) for row in by_layer)
    return "\n".join("|".join(row) for row in lines)


def as_text(value: Any) -> Inputs:
    """A shape, a text or its lines, or a file."""
    if is_size(value):
        return Inputs("x".join(map(str, value)).encode())
    if isinstance(value, os.PathLike):
        # From the root, so that a file named 8x8 is not taken for a shape.
        return Inputs(path=os.fsencode(os.path.join(os.getcwd(), value)))
    if isinstance(value, bytes):
        return Inputs(value)
    if isinstance(value, str) and FILE_NAME.fullmatch(value):
        raise BadInput(f"a str is the text itself; for a file, pass pathlib.Path({value!r})")
    text = value if isinstance(value, str) else rows_of(value, False)
    if not isinstance(text, str):
        raise BadInput("this verb takes text, and not rows of cells")
    return Inputs(text.encode(errors="replace"))


def lattice_of(value: object) -> str | None:
    return value._facts.get("lattice") if isinstance(value, Grid) else None


def as_board(value: Input, cells: object = None) -> Inputs:
    """`cells` are the marks that are open."""
    if is_text(value):
        return as_text(value)
    named = "" if cells is None else str(cells)
    marks = next(wall for wall in "#._-" if wall not in named) + named[0] if named else "#."
    if (solid := drawing_of_solid(value, lambda cell: is_open(cell, named), marks)) is not None:
        return Inputs(solid.encode(errors="replace") + b"\n", lattice="cube")
    flags = flags_at_once(value, named)
    if flags is None:
        rows = rows_of(value, False)
        if isinstance(rows, str):
            return replace(as_text(rows), lattice=lattice_of(value))
        is_ragged = bool(named) and all(isinstance(cell, str) for row in rows for cell in row)
        flags = array_of(FLAGS, rows, lambda cell: is_open(cell, named), ragged=is_ragged)
    if named and True not in flags.values:
        raise BadInput("the board has no open cell; are its `cells` mistyped?")
    return Inputs(array=flags, lattice=lattice_of(value), is_moved_oddly=is_moved_oddly(value))


def as_scene(value: Input, cells: object = None, marks: str = "*") -> Inputs:
    """A board that may have these marks, such as "*" for a lamp, unless `cells` are named."""
    is_whole = cells is not None or is_text(value) or drawing_of_solid(value) is not None
    if is_whole or flags_at_once(value) is not None:
        return as_board(value, cells)
    rows = rows_of(value, False)
    if isinstance(rows, str):
        return replace(as_text(rows), lattice=lattice_of(value))
    lines = ["".join(mark_of(cell, "#.") for cell in row) for row in rows]
    has_marks = any(mark in line for line in lines for mark in marks)
    return as_text(lines) if has_marks else as_board(rows)


def puzzle_mark(value: Any) -> int:
    is_clue = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    return mark_of(str(value) if is_clue else value, "#.").encode("ascii", "replace")[0]


def as_puzzle(value: Input) -> Inputs:
    if is_text(value):
        return as_text(value)
    held = flags_of_set(value) if isinstance(value, Set) else None
    if isinstance(value, Grid):
        held = value._array()
    if held is not None and held.code in (FLAGS, MARKS):
        return Inputs(array=held.as_marks())
    rows = rows_of(value, False)
    marks = None if isinstance(rows, str) else array_of(MARKS, rows, puzzle_mark)
    if ("".join(str(rows).split()) if marks is None else marks.values.tobytes()).isdigit():
        raise BadInput("numbers are clues, so no cell is open; use '.', or True and False")
    return as_text(rows) if marks is None else Inputs(array=marks)


def as_numbers(value: Input, marks: Mapping[str, int]) -> Inputs:
    """A set has a 1 on each of its cells, and walls elsewhere."""
    if is_text(value):
        return as_text(value)
    if isinstance(value, Set):
        flags = flags_of_set(value)
        ones = array.array("q", (1 if flag else WALL for flag in flags.values))
        return Inputs(array=flags._replace(code=INTEGERS, values=ones))
    if integers := integers_at_once(value):
        return Inputs(array=integers)
    rows = rows_of(value, True)
    if isinstance(rows, str):
        return as_text(rows)
    return Inputs(array=array_of(INTEGERS, rows, lambda cell: integer_of(cell, marks)))
