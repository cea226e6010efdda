"""Pieces and weights, spelled as the options and files that the library reads."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import Any, TypeAlias

from ._errors import BadInput
from ._inputs import Input, drawing_cell, grid_text, number_cell

Pieces: TypeAlias = "Input | Mapping[str, Input]"
Weights: TypeAlias = "str | os.PathLike[str] | tuple[Input, Input]"


def contents(path: os.PathLike[str]) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as fault:
        raise BadInput(f"{os.fspath(path)}: {fault.strerror}") from fault


def drawing(value: Any) -> str:
    text = value.replace("/", "\n") if isinstance(value, str) else grid_text(value, drawing_cell)
    return text.strip("\n")


def piece_list(pieces: Any, files: dict[str, bytes]) -> str:
    """The value of --pieces. Drawings are added to `files`."""
    names, drawings = [], []
    is_one = isinstance(pieces, str | Set | Mapping) or hasattr(pieces, "__array__")
    is_one = is_one and not (isinstance(pieces, Set) and all(isinstance(p, str) for p in pieces))
    for item in [pieces] if is_one or not isinstance(pieces, Iterable) else pieces:
        if isinstance(item, os.PathLike):
            name = f"pieces-{len(files) + 1}"
            files[name] = contents(item)
            names.append(f"@{name}")
        elif isinstance(item, str) and "#" not in item:
            names.append(item)
        elif isinstance(item, Mapping):
            drawings += [f"{name}\n{drawing(shape)}" for name, shape in item.items()]
        else:
            drawings.append(drawing(item))
    if drawings:
        files["pieces"] = "\n\n".join(drawings).encode(errors="replace")
        names.append("@pieces")
    return ",".join(names)


def weight_file(weights: Any, files: dict[str, bytes]) -> str | None:
    """The value of --weights. The grids are added to `files`."""
    if weights is None:
        return None
    if isinstance(weights, os.PathLike):
        files["weights"] = contents(weights)
    elif isinstance(weights, str):
        files["weights"] = weights.encode(errors="replace")
    elif isinstance(weights, Iterable) and len(grids := list(weights)) == 2:
        texts = [f"{g}\n" if isinstance(g, str) else grid_text(g, number_cell) for g in grids]
        files["weights"] = "\n".join(texts).encode(errors="replace")
    else:
        raise BadInput("weights must be text, a Path, or two grids: horizontal and vertical")
    return "weights"
