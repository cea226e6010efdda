"""Contest problems. Each takes a test as text or a Path, and returns the output as text.

mod: another modulus.
size: another limit on a side. For sprayers, below 8, that of the corner in which they stand.
cases: a file has up to so many tests, under a line with their number.
validate: accept only the exact format within the limits, and return "".
generate: return a random valid test, drawn from `seed`.
kind: "random", "tiny", "thin", "largest" or "extreme".
n: return a list of so many tests with their answers, smallest first. Without `kind` they are a mix.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, overload

from ._calls import Call, Run
from ._inputs import Number, as_text
from ._results import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Case", "custom", "dominoes", "lamps", "sprayers"]

Test: TypeAlias = "str | bytes | os.PathLike[str]"


class Options(Run, total=False):
    validate: bool
    generate: bool
    size: int | None
    cases: int | None
    kind: str | None
    seed: Number | None


class CountOptions(Options, total=False):
    mod: Number | None


class CustomOptions(CountOptions, total=False):
    ask: str
    walls: float | None


class Case(NamedTuple):
    """A generated test, the output that it should get, and its kind."""

    test: str
    answer: str
    kind: str


def _output(verb: str, test: Test, n: int | None, options: Options) -> str | list[Case]:
    call = Call(f"judge {verb}", as_text(test), options, n=n)
    if n is not None:
        found = map(Result.json, call.all(Result))
        return [Case(each["test"], each["answer"], each["kind"]) for each in found]
    text = str(call.one(Result))
    return f"{text}\n" if text else ""


@overload
def lamps(*, n: int, **options: Unpack[CountOptions]) -> list[Case]: ...
@overload
def lamps(test: Test = ..., **options: Unpack[CountOptions]) -> str: ...
def lamps(
    test: Test = "", *, n: int | None = None, **options: Unpack[CountOptions]
) -> str | list[Case]:
    """AtCoder HHKB2020 E: the lamp sum modulo 1000000007."""
    return _output("lamps", test, n, options)


@overload
def sprayers(*, n: int, **options: Unpack[Options]) -> list[Case]: ...
@overload
def sprayers(test: Test = ..., **options: Unpack[Options]) -> str: ...
def sprayers(
    test: Test = "", *, n: int | None = None, **options: Unpack[Options]
) -> str | list[Case]:
    """Baekjoon 2514: the sprayers behind an 8x8 field."""
    return _output("sprayers", test, n, options)


@overload
def dominoes(*, n: int, **options: Unpack[CountOptions]) -> list[Case]: ...
@overload
def dominoes(test: Test = ..., **options: Unpack[CountOptions]) -> str: ...
def dominoes(
    test: Test = "", *, n: int | None = None, **options: Unpack[CountOptions]
) -> str | list[Case]:
    r"""Baekjoon 1648: domino tilings modulo 9901.

    >>> dominoes("3 6")
    '41\n'
    """
    return _output("dominoes", test, n, options)


@overload
def custom(*, n: int, **options: Unpack[CustomOptions]) -> list[Case]: ...
@overload
def custom(test: Test = ..., **options: Unpack[CustomOptions]) -> str: ...
def custom(
    test: Test = "", *, n: int | None = None, **options: Unpack[CustomOptions]
) -> str | list[Case]:
    r"""Any question on a board, as a problem. A test is `H W` and H rows.

    ask: a family, a verb and its options, as on the command line.
    walls: the usual share of walls, in percent. With 0, a test is `H W` alone.

    >>> custom("2 3", ask="tile count --pieces L3", walls=0)
    '2\n'
    """
    return _output("custom", test, n, options)
