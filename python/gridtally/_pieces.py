"""Pieces, their places and weights.

Names and texts go to the library as they are, and all else as data.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeAlias

from ._errors import BadInput
from ._inputs import (
    Input,
    Inputs,
    array_of,
    drawing_of_solid,
    flags_of_set,
    is_moved_oddly,
    lines_of,
    mark_of,
    rows_of,
    string,
)
from ._results import Cell, Grid
from ._tilings import Piece
from ._values import FLAGS, Array, exact, number_in

Pieces: TypeAlias = "Input | Mapping[str, Input]"
Weights: TypeAlias = "str | os.PathLike[str] | tuple[Input, Input]"
Laid: TypeAlias = "str | os.PathLike[str] | Iterable[Piece | Iterable[Cell]] | Iterable[str]"
NEXT_HELD = "@"  # in a list of pieces, the next of Inputs.pieces
LARGEST_PLACE = {2: 2**63 - 1, 3: 2**19 - 1}  # by the number of coordinates


def add_file(inputs: Inputs, stem: str, content: str | os.PathLike[str]) -> str:
    """Gives the name under which the library finds it."""
    name = stem if stem not in inputs.files else f"{stem}-{len(inputs.files) + 1}"
    if isinstance(content, str):
        inputs.files[name] = content.encode(errors="replace")
        return name
    try:
        inputs.files[name] = Path(content).read_bytes()
    except OSError as fault:
        raise BadInput(f"{os.fspath(content)}: {fault.strerror}") from fault
    return name


def add_numbers(inputs: Inputs, stem: str, numbers: Any) -> str | None:
    """Text, a file, or rows. Those get their size, so that none is taken for labels."""
    if numbers is None:
        return None
    rows = numbers if isinstance(numbers, str | os.PathLike) else rows_of(numbers, True)
    if isinstance(rows, list):
        rows = lines_of([f"{len(rows)}x{len(rows[0])}", *rows])
    return add_file(inputs, stem, rows)


def is_drawn(cell: Any) -> bool:
    """In a piece, 1 can only be a cell."""
    if not isinstance(cell, str | bytes) and cell not in (0, 1, None):
        raise BadInput(f"a piece has 1 for a cell and 0 for a gap, and not {cell!r}")
    mark = mark_of(cell if isinstance(cell, str | bytes) else bool(cell), ".#")
    if mark not in ".# ":
        raise BadInput(f"{mark!r} is not part of a drawing in # and .")
    return mark == "#"


def drawing_of(value: Any) -> str | Array:
    """As an array, or as the text of a file of drawings."""
    if not isinstance(value, Grid) and (solid := drawing_of_solid(value, is_drawn)) is not None:
        return solid.translate(str.maketrans(".#", "#."))
    if isinstance(value, Set):
        flags = flags_of_set(value)
        return flags.moved_right() if is_moved_oddly(value) else flags
    rows = rows_of(value, False)
    if isinstance(rows, str):
        return rows
    if not all(rows):  # an empty row parts two drawings, as a blank line does
        return "\n".join("".join(".#"[is_drawn(cell)] for cell in row) for row in rows)
    return array_of(FLAGS, rows, is_drawn, ragged=True)


def only_line(value: object) -> str | None:
    """None unless it is a string of one line. More lines are the text of a file."""
    if not isinstance(value, str):
        return None
    lines = [line for line in value.splitlines() if line.strip()] or [""]
    if len(lines) == 1:
        return lines[0]
    if all(line.rstrip().endswith(",") for line in lines[:-1]):
        raise BadInput(
            "these lines could be a list of pieces or a drawing; write a list on one line, and "
            "end no row of a drawing with a comma"
        )
    return None


def is_bare_drawing(line: str) -> bool:
    """In a Python list it is named by its place, like a drawing in any other form."""
    return "#" in line and not line.strip("#./|")


def add_drawing(inputs: Inputs, label: str, place: int, value: Any) -> str:
    """Gives its item of the list. The label is "name" or "name:supply", and may lack the name."""
    name = label if label.partition(":")[0] else f"piece{place}{label}"
    if (line := only_line(value)) is not None:
        inputs.pieces.append((name.encode(errors="replace"), line.encode(errors="replace")))
        return NEXT_HELD
    drawing = value if isinstance(value, str) else drawing_of(value)
    if isinstance(drawing, Array):
        inputs.pieces.append((name.encode(errors="replace"), drawing))
        return NEXT_HELD
    text = drawing.strip("\n")
    if isinstance(value, Set) or getattr(value, "ndim", None) == 3:  # one piece, whatever its parts
        name = "!:".join(name.partition(":")[::2])
    if label or text.lstrip().startswith(("#", ".")):
        # The colon keeps a name from being read as a row.
        text = f"{name}{'' if ':' in name else ':'}\n{text}"
    return "@" + add_file(inputs, "pieces", text)


def add_pieces(inputs: Inputs, pieces: Any) -> str:
    """Gives the value of the option: a list that the library reads, in the order given."""
    items: list[str] = []
    place = 0  # among the drawings
    is_one = isinstance(pieces, str | Set | Mapping) or hasattr(pieces, "__array__")
    is_one = is_one and not (isinstance(pieces, Set) and all(isinstance(p, str) for p in pieces))
    for item in [pieces] if is_one or not isinstance(pieces, Iterable) else pieces:
        if isinstance(item, os.PathLike):
            items.append("@" + add_file(inputs, "pieces", item))
        elif (line := only_line(item)) is not None and (is_one or not is_bare_drawing(line)):
            items.append(line)
        else:
            for label, drawing in item.items() if isinstance(item, Mapping) else [("", item)]:
                place += 1
                items.append(add_drawing(inputs, str(label), place, drawing))
    return ",".join(items)


def weight_of(cell: Any) -> int | Fraction:
    if isinstance(cell, str | bytes):
        return number_in(string(cell), "a weight")
    return exact(int(cell) if isinstance(cell, bool) else cell, "a weight")


def add_weights(inputs: Inputs, weights: Any) -> str | None:
    """Gives the value of the option: a file's name, or None if there is no text to read."""
    if weights is None:
        return None
    if isinstance(weights, str | os.PathLike):
        return add_file(inputs, "weights", weights)
    if not isinstance(weights, Iterable) or len(given := list(weights)) != 2:
        raise BadInput("weights must be text, a Path, or two grids: horizontal and vertical")
    grids: list[Any] = [grid if isinstance(grid, str) else rows_of(grid, True) for grid in given]
    # What a comma means depends on all of the text, so it is read as one.
    if any(isinstance(grid, str) for grid in grids):
        texts = (grid if isinstance(grid, str) else lines_of(grid) for grid in grids)
        return add_file(inputs, "weights", "\n\n".join(texts) + "\n")
    inputs.weights = [[[*map(weight_of, row)] for row in grid] for grid in grids]
    return None


def cells_of(piece: Any, keyword: str) -> list[Cell]:
    """Of a Piece, of one from a tiling's JSON, or of any collection of cells."""
    if isinstance(piece, Piece | Mapping):
        piece = piece.cells if isinstance(piece, Piece) else piece.get("cells")
    try:
        cells = [tuple(place.__index__() for place in (row, *more)) for row, *more in piece]
        if any(len(cell) not in (2, 3) for cell in cells):
            raise ValueError
    except (TypeError, ValueError, AttributeError):
        raise BadInput(
            f"{keyword} must be a Tiling, text, a Path, or a list of pieces such as "
            "[[(0, 0), (0, 1)]]"
        ) from None
    if any(abs(place) > LARGEST_PLACE[len(cell)] for cell in cells for place in cell):
        raise BadInput(f"{keyword} has a cell that is off the board")
    return cells


def add_laid(inputs: Inputs, keyword: str, laid: Any) -> str | None:
    """Gives the value of the option: a file's name, or None if there is no text to read."""
    if laid is None:
        return None
    if isinstance(laid, str | bytes | os.PathLike):
        return add_file(inputs, keyword, string(laid) if isinstance(laid, bytes) else laid)
    if isinstance(laid, dict) and "pieces" in laid:
        laid = laid["pieces"]
    pieces: list[Any] = (
        [laid] if isinstance(laid, Piece) or not isinstance(laid, Iterable) else list(laid)
    )
    if pieces and all(isinstance(row, str) for row in pieces):
        return add_file(inputs, keyword, "".join(row.removesuffix("\n") + "\n" for row in pieces))
    setattr(inputs, keyword, [cells_of(piece, keyword) for piece in pieces])
    return None
