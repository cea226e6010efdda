"""What every answer with a picture can do."""

from __future__ import annotations

import copy
import json
import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from ._errors import BadInput, OutputError, OverLimit
from ._native import UNKNOWN, WALL
from ._old_pickles import migrated
from ._values import FLAGS, INTEGERS, MARKS, REALS, Array

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

# A row and a column, and on cubes a layer.
Cell: TypeAlias = tuple[int, ...]

FORMATS = {"": "text", ".txt": "text", ".csv": "text", ".json": "json", ".svg": "svg"}
FORMATS |= {".jsonl": "json", ".png": "png", ".pdf": "pdf"}
LARGEST_INLINE_SVG = 1 << 20  # a notebook slows down past it, and shows the PNG instead


class Fault(NamedTuple):
    """A broken rule."""

    cell: Cell
    rule: str


class Answer(Protocol):
    @property
    def route(self) -> tuple[str, str]: ...
    @property
    def facts(self) -> dict[str, Any]: ...
    def data(self) -> Any: ...
    def array(self) -> tuple[str, int, int, bytearray] | None: ...
    def render(self, format: str, /) -> bytes: ...


class Rendered:
    """An answer in each of its forms, so that it can be pickled."""

    def __init__(self, answer: Answer) -> None:
        self.route, self.facts = answer.route, answer.facts
        self.held_data, self.held_array = answer.data(), answer.array()
        self.forms = {}
        for format in set(FORMATS.values()):
            with suppress(BadInput, OverLimit):
                self.forms[format] = answer.render(format)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state if "facts" in state else migrated(state))

    def data(self) -> Any:
        return self.held_data

    def array(self) -> tuple[str, int, int, bytearray] | None:
        return copy.deepcopy(self.held_array)  # NumPy will write to it

    def render(self, format: str, /) -> bytes:
        if format not in self.forms:
            raise BadInput("this answer has no picture")
        return self.forms[format]


class Result:
    """An answer. str() gives the command line's text, and Jupyter draws it."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer

    @property
    def method(self) -> str:
        """The method that found it."""
        return self._answer.route[0]

    @property
    def verified_by(self) -> str | None:
        """With verify=True, the second route that agreed, or None if there was none."""
        return self._answer.route[1] or None

    def json(self) -> Any:
        """What --json prints, parsed. Several lines make a list."""
        lines = [json.loads(line) for line in self._answer.render("json").splitlines()]
        return lines[0] if len(lines) == 1 else lines

    def svg(self) -> str:
        """The picture, as SVG."""
        return self._answer.render("svg").decode()

    def png(self) -> bytes:
        """The picture, as PNG."""
        return self._answer.render("png")

    def pdf(self) -> bytes:
        """The picture, as PDF."""
        return self._answer.render("pdf")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it in the format of the extension: .svg, .png, .pdf, .json, .txt or .csv."""
        file = Path(path)
        if file.suffix.lower() not in FORMATS:
            raise BadInput(
                f"{file.suffix!r} is not a format; use .txt, .csv, .json, .svg, .png or .pdf"
            )
        content = self._answer.render(FORMATS[file.suffix.lower()])
        try:
            file.write_bytes(content)
        except OSError as fault:
            raise OutputError(f"{file}: {fault.strerror}") from fault

    @property
    def _facts(self) -> dict[str, Any]:
        return self._answer.facts

    def _data(self) -> Any:
        return self._answer.data()

    def _array(self) -> Array:
        fields = self._answer.array()
        if fields is None:
            raise BadInput("this answer was stored without an array; ask for it again")
        return Array(*fields)

    def _in_layers(self, cells: NDArray[Any]) -> NDArray[Any]:
        """On cubes, the last axis of a drawing becomes two: the column, and the layer."""
        import numpy

        if "layers" not in self._facts:
            return cells
        stride = (cells.shape[-1] + 1) // self._facts["layers"]
        layers = [
            cells[..., left : left + stride - 1] for left in range(0, cells.shape[-1], stride)
        ]
        return numpy.stack(layers, axis=-1)

    def __str__(self) -> str:
        return self._answer.render("text").decode(errors="replace").removesuffix("\n")

    def __repr__(self) -> str:
        text = str(self)
        return text if 0 < len(text) < 5000 else f"<gridtally {type(self).__name__}>"

    def __reduce__(self) -> tuple[type[Result], tuple[Rendered]]:
        return type(self), (Rendered(self._answer),)

    def _repr_svg_(self) -> str | None:
        with suppress(BadInput, OverLimit):
            if len(picture := self.svg()) <= LARGEST_INLINE_SVG:
                return picture
        return None

    def _repr_png_(self) -> bytes | None:
        with suppress(BadInput, OverLimit):
            return self.png()
        return None


class Grid(Result):
    """An answer that is rows of cells. It can be passed to a verb, and to numpy.asarray."""

    @cached_property
    def _rows(self) -> list[Any]:
        array = self._array()
        if array.code == FLAGS and "layers" in self._facts:
            return str(self).splitlines()
        if array.code in (FLAGS, MARKS):
            return array.cut(array.as_marks().values.decode())
        cells = memoryview(array.values).cast(array.code).tolist()
        if array.code == REALS:
            return array.cut([None if math.isnan(cell) else cell for cell in cells])
        holes = {WALL: None, UNKNOWN: "?"}
        return array.cut([holes.get(cell, cell) for cell in cells])

    @property
    def rows(self) -> list[Any]:
        """Strings, or lists of numbers with None for a wall and "?" for an unknown."""
        return list(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: int) -> Any:
        return self._rows[row]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(tuple(map(tuple, self.rows)))

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        """Walls and unknowns make it an array of objects, or with dtype=float become NaN."""
        import numpy

        array = self._array()
        cells = self._in_layers(array.in_numpy())
        if array.code == MARKS:
            return numpy.asarray(cells.astype(numpy.uint32).view("U1"), dtype)
        if array.code == FLAGS:
            return numpy.asarray(cells, dtype)
        holes = cells <= max(WALL, UNKNOWN) if array.code == INTEGERS else numpy.isnan(cells)
        if not holes.any():
            return numpy.asarray(cells, dtype)
        if dtype is not None and numpy.dtype(dtype).kind == "f":
            return numpy.asarray(numpy.where(holes, numpy.nan, cells), dtype)
        return self._in_layers(numpy.array(self._rows, object if dtype is None else dtype))


class Lamps(Grid):
    """A board whose rows are strings, with lamps as "*"."""

    @property
    def lamps(self) -> tuple[Cell, ...]:
        """The cells that hold a lamp."""
        return tuple(self._data())
