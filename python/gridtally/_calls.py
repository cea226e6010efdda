"""Runs a verb: keywords become values of the table's options, and failures become exceptions."""

from __future__ import annotations

import inspect
import logging
import math
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple, ParamSpec, TypedDict, TypeVar

from . import _native
from ._errors import BadInput, GridtallyWarning, NoSolution
from ._inputs import Inputs, Number
from ._pieces import weight_of
from ._results import Fault, Result
from ._values import Crossing, exact, number_in

Arguments = ParamSpec("Arguments")
Kind = TypeVar("Kind", bound=Result)

LOG = logging.getLogger("gridtally")
ESTIMATING = ContextVar("estimating", default=False)
keywords_of = cache(_native.keywords_of)


class Run(TypedDict, total=False):
    """The keywords that every verb takes.

    threads: by default, the cores that the process may use.
    max_memory: bytes, or text such as "4G".
    timeout: seconds from the call, after which OverLimit is raised.
    verify: compute again by an independent route, or warn that there is none.
    progress: is called now and then with the share of the current stage that is done.
    """

    threads: int | None
    max_memory: int | str | None
    timeout: float | None
    verify: bool
    progress: Callable[[float], object] | None


class TextOptions(TypedDict, total=False):
    """The keywords for an input that is text.

    skip: so many lines at the top are not part of it.
    labels: the first row and the first column are labels.
    """

    skip: Number | None
    labels: bool


class TextRun(Run, TextOptions, total=False):
    """For a verb that reads text."""


class BoardRun(TextRun, total=False):
    """With the keywords for a board that is a picture.

    cell_size: a cell is a block of so many pixels each way.
    invert: dark is open.
    """

    cell_size: Number | None
    invert: bool


class Estimate(NamedTuple):
    """The method that a call would use, and its predicted time and memory.

    seconds is None where nothing predicts it, as for a search.
    """

    method: str
    seconds: float | None
    bytes: float


class Estimated(Exception):
    """Carries an estimate out of the verb that was asked for it."""


def estimate(
    verb: Callable[Arguments, object], /, *args: Arguments.args, **keywords: Arguments.kwargs
) -> Estimate:
    """Predict the cost of verb(*args, **keywords) without doing the work."""
    token = ESTIMATING.set(True)
    try:
        verb(*args, **keywords)
    except Estimated as stop:
        return Estimate(*stop.args)
    finally:
        ESTIMATING.reset(token)
    raise BadInput("estimate() takes a verb of gridtally, such as gridtally.tile.count")


def value_of(value: Any, kind: str, keyword: str) -> Crossing:
    """In the form that crosses. The table of options then checks it against the row's bounds."""
    if kind == "flag":
        return b""
    if isinstance(value, str | os.PathLike):
        return os.fsencode(value)
    if kind == "choices" and isinstance(value, Iterable):
        return ",".join(map(str, value)).encode(errors="replace")
    if kind == "lines" and isinstance(value, Iterable):
        return "\n".join(map(str, value)).encode(errors="replace")
    if kind == "named weights":
        if not isinstance(value, Mapping):
            raise BadInput(f"{keyword} must be a dict such as {{'domino': 2}}")
        return {str(name).encode(errors="replace"): weight_of(each) for name, each in value.items()}
    if kind != "range":
        return exact(value, keyword)
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise BadInput(f"{keyword} must be (lowest, highest), or text such as '-1..1'")
    return tuple(
        number_in(end, keyword) if isinstance(end, str) else exact(end, keyword) for end in value
    )


def warn(message: str) -> None:
    """At the nearest line that is outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, GridtallyWarning, stacklevel=level)


class Call:
    def __init__(self, command: str, inputs: Inputs, run: Run, **named: object) -> None:
        """`run` holds the keywords that the verb's signature does not name."""
        family, verb = command.split()
        self.progress = run.get("progress")
        rows = keywords_of(family, verb)
        values = {}
        for keyword, value in {**named, **run}.items():
            if keyword == "progress":
                continue
            if keyword not in rows:
                raise TypeError(f"{family}.{verb}() got an unexpected keyword argument {keyword!r}")
            kind, _, _ = rows[keyword]
            if value is not None and (kind not in ("flag", "choices", "lines") or value):
                values[keyword] = value_of(value, kind, keyword)
        if inputs.lattice is not None and "lattice" in rows:
            values.setdefault("lattice", inputs.lattice.encode())
        if inputs.is_moved_oddly and inputs.array and values.get("lattice") == b"triangle":
            inputs.array = inputs.array.moved_right()
        self.keywords = set(values)
        self.job = _native.Job(family, verb, inputs, values, ESTIMATING.get())
        if ESTIMATING.get():
            cost = self.one(Result)
            seconds = cost._facts["seconds"]
            known = seconds if math.isfinite(seconds) else None
            raise Estimated(cost.method, known, cost._facts["bytes"])

    def watch(self) -> None:
        self.report()
        share = self.job.progress()
        if self.progress and share is not None:
            self.progress(share)

    def report(self) -> None:
        notes, warned = self.job.take_messages()
        for note in notes:
            LOG.info("%s", note)
        for message in warned:
            warn(message)

    def result(self, kind: type[Kind], answer: _native.Answer) -> Kind:
        if error := self.job.failure(answer):
            error.evidence = Result(answer)
            raise error
        return kind(answer)

    def next(self, kind: type[Kind]) -> Kind | None:
        try:
            answer = self.job.next(self.watch)
        finally:
            self.report()
        return None if answer is None else self.result(kind, answer)

    def all(self, kind: type[Kind]) -> list[Kind]:
        try:
            return [self.result(kind, answer) for answer in self.job.rest(self.watch)]
        finally:
            self.report()

    def one(self, kind: type[Kind]) -> Kind:
        result = self.next(kind)
        assert result is not None
        return result

    def each(self, kind: type[Kind]) -> Iterator[Kind]:
        """Bad input is raised here, and not at the first step of the loop."""

        def results() -> Iterator[Kind]:
            while (result := self.next(kind)) is not None:
                yield result

        try:
            self.job.start(self.watch)
        finally:
            self.report()
        return results()

    def count(self) -> int:
        count: int = self.one(Result)._data()
        return count

    def logarithm(self) -> float:
        return float(self.one(Result)._facts["log"])

    def faults(self) -> list[Fault]:
        return [*map(Fault._make, self.fields_of_faults())]

    def fields_of_faults(self) -> list[tuple[Any, str]]:
        try:
            self.one(Result)
        except NoSolution as error:
            assert error.evidence is not None
            return [*error.evidence._data()]
        return []

    def counts(self) -> dict[int, int]:
        counts: dict[int, int] = self.one(Result)._data()
        return counts
