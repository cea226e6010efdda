"""Exact combinatorics on grids. Each module is a family, and each function a verb.

>>> import gridtally
>>> gridtally.tile.count("8x8")
12988816

A board is a shape ("8x8", "aztec:5"), text in "." and "#", a pathlib.Path, a list of rows, a set
of (row, column) cells, or a NumPy array in which true is open. Every verb also takes the keywords
of `Run`. Notes, such as the seed that was drawn, go to the logger "gridtally". An answer that
could not be verified, and input that is left out, give a GridtallyWarning.
"""

from . import akari, array, board, cover, judge, light, lightsout, path, spray, tile
from ._calls import Estimate, Run, estimate
from ._errors import (
    BadInput,
    Error,
    GridtallyWarning,
    NoSolution,
    OutputError,
    OverLimit,
    VerifyFailed,
)
from ._native import version as __version__
from ._results import Grid, Result

__all__ = [
    "BadInput",
    "Error",
    "Estimate",
    "Grid",
    "GridtallyWarning",
    "NoSolution",
    "OutputError",
    "OverLimit",
    "Result",
    "Run",
    "VerifyFailed",
    "__version__",
    "akari",
    "array",
    "board",
    "cover",
    "estimate",
    "judge",
    "light",
    "lightsout",
    "path",
    "spray",
    "tile",
]
