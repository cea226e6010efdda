"""One exception for each exit code of the command line, and the category of warnings."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Result


class Error(Exception):
    """The base of all that gridtally raises on purpose."""

    evidence: Result | None = None
    """A proof that there is no solution, or the best found before a timeout."""


class NoSolution(Error):
    """What was asked for does not exist. The message gives the reason."""


class BadInput(Error, ValueError):
    """Malformed input, or options that do not go together."""


class OverLimit(Error):
    """Over a limit of size, memory or time. The message names it, and what would help."""


class VerifyFailed(Error):
    """Two independent routes disagreed: a fault in gridtally or in the machine."""


class OutputError(Error, OSError):
    """A file could not be written."""


class GridtallyWarning(UserWarning):
    """An answer was not verified though that was asked for, or some input was left out."""


def from_exit_code(code: int, message: str) -> Error:
    kinds = {1: NoSolution, 2: BadInput, 3: OverLimit, 4: VerifyFailed}
    return kinds.get(code, OutputError)(message)
