"""What the series of all families share."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TypeAlias, TypedDict

from ._calls import Call
from ._inputs import Number
from ._results import Result
from ._tilings import GeneratingFunction, Recurrence

Terms: TypeAlias = Iterator[tuple[int, int]]


class Span(TypedDict, total=False):
    """The keywords that every series takes.

    from_, to: the first n, which is 0 unless it is given, and the last.
    checkpoint: a folder to save progress in every checkpoint_every seconds, and to resume from.
    """

    from_: Number | None
    to: Number | None
    checkpoint: str | os.PathLike[str] | None
    checkpoint_every: float | None


def terms_of(call: Call) -> Terms:
    return ((term._facts["n"], term._data()) for term in call.each(Result))


class Optima(TypedDict, total=False):
    """The keywords of a series of counts.

    min, max: the terms are the values of that verb, and not counts.
    signature: a recurrence to prove, such as "2,0,-1". If it fails, NoSolution says where.
    """

    min: bool
    max: bool
    signature: str | None


def series_of(
    call: Call, gf: bool, recurrence: bool, growth: bool
) -> GeneratingFunction | Terms | float:
    if growth:
        return float(call.one(Result)._facts["growth"])
    if recurrence or "signature" in call.keywords:
        return call.one(Recurrence)
    return call.one(GeneratingFunction) if gf else terms_of(call)
