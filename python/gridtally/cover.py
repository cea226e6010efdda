"""Any exact cover: a set of options that has each item as often as it may.

A problem is text in Knuth's DLX format, its lines or a Path; or an Instance, or the same fields as
a tuple.

method: "sweep" or "search", to force one.
weight: for count, prob and sample, what each option weighs, such as 2, 0.5 or "1/3".
"""

from __future__ import annotations

import builtins
import json
import os
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, overload

from ._calls import Call, TextRun
from ._errors import BadInput
from ._inputs import Inputs, Number, as_text, is_text
from ._pieces import add_file
from ._results import Result
from ._values import exact

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Coloured",
    "Fault",
    "Instance",
    "Optimum",
    "Probabilities",
    "Solution",
    "check",
    "count",
    "find",
    "list",
    "max",
    "min",
    "prob",
    "sample",
]

_LARGEST_BOUND = 2**63 - 1


@dataclass(frozen=True)
class Coloured:
    """In an option: a secondary item with a colour, which is any value that can be a key."""

    item: Hashable
    colour: Hashable


class Instance(NamedTuple):
    """Items are any values that can be keys of a dict.

    items: the primary ones, each wanted once; or a dict from each to a number or (least, most).
    options: each is a collection of items, or their names with spaces between.
    secondary: the items that are wanted at most once, or by any number of options that give them
        the same colour. An option does that with "x:red", or with Coloured(item, colour).
    """

    items: Iterable[Hashable] | Mapping[Any, int | tuple[int, int]]
    options: Iterable[Iterable[Hashable]]
    secondary: Iterable[Hashable] = ()


Problem: TypeAlias = "str | bytes | os.PathLike[str] | Iterable[str] | Instance | tuple[Any, ...]"


class Solution(Result):
    """The options that are taken. Iterating over it gives them."""

    @property
    def indices(self) -> tuple[int, ...]:
        """Their places among all the options, from 0."""
        return tuple(self._data()[0])

    @property
    def options(self) -> tuple[tuple[str, ...], ...]:
        """Each as the names of its items, with any colour after a colon."""
        return tuple(self._data()[1])

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return iter(self.options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self._data() == other._data()

    def __hash__(self) -> int:
        return hash(self.indices)


class Optimum(Solution):
    """A solution of the fewest options, or of the most."""

    @property
    def count(self) -> int:
        """The number of its options."""
        return int(self._facts["count"])

    @property
    def proven(self) -> bool:
        """Whether it is proven to be best. Not so if that rests on CBC's floating point."""
        return bool(self._facts["proven"])


class Probabilities(Result):
    """For each option, the share of the solutions that have it."""

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, place: int) -> float | Fraction:
        return self.values[place]

    def __iter__(self) -> Iterator[float | Fraction]:
        return iter(self.values)

    @cached_property
    def values(self) -> tuple[float | Fraction, ...]:
        """In the order of the options. With exact=True they are fractions."""
        return tuple(self._data())


class Fault(NamedTuple):
    """A broken rule, and the item or the option that breaks it."""

    subject: str
    rule: str


class Options(TextRun, total=False):
    method: str | None


class WeightOptions(Options, total=False):
    weight: Number | float | Fraction | None


class CountOptions(WeightOptions, total=False):
    mod: Number | None
    checkpoint: str | os.PathLike[str] | None
    checkpoint_every: float | None


def _listed(values: Any, what: str) -> builtins.list[Any]:
    if not isinstance(values, Iterable):
        raise BadInput(f"{what} cannot be a {type(values).__name__}; pass a list")
    if not isinstance(values, str):
        return [*values]
    if "|" in values:
        raise BadInput(f"a | in {what} could be DLX or a name; pass DLX as one text, or a list")
    return values.split()


def _bounds(item: Hashable, wanted: Any) -> tuple[int, int]:
    what = f"the multiplicity of {item!r}"
    ends = wanted if isinstance(wanted, tuple | builtins.list) else (wanted, wanted)
    bounds = [exact(end, what) for end in ends]
    if len(bounds) != 2 or any(bound < 0 or bound.denominator != 1 for bound in bounds):
        raise BadInput(f"{what} must be a whole number, or (least, most)")
    return builtins.min(int(bounds[0]), _LARGEST_BOUND), builtins.min(
        int(bounds[1]), _LARGEST_BOUND
    )


def _entry(
    value: Any, places: Mapping[Hashable, int], colours: dict[Hashable, str]
) -> tuple[int, bytes]:
    """The place of an option's item, and the name of its colour. `colours` gathers those names."""
    if value in places:
        return places[value], b""
    if isinstance(value, str) and ":" in value:
        value = Coloured(*value.rsplit(":", 1))
    if not isinstance(value, Coloured):
        raise KeyError(value)
    name = colours.setdefault(value.colour, str(value.colour))
    if value.colour is None or not name:
        raise BadInput(f"{value.item!r} has the colour {value.colour!r}; for none, name it alone")
    return places[value.item], name.encode(errors="backslashreplace")


def _as_lists(instance: Instance) -> Inputs:
    if isinstance(instance.items, Mapping):
        items = [(item, *_bounds(item, times), False) for item, times in instance.items.items()]
    else:
        items = [(item, 1, 1, False) for item in _listed(instance.items, "the items")]
    items += [(item, 0, 1, True) for item in _listed(instance.secondary, "the secondary items")]
    if isinstance(instance.options, str):
        raise BadInput("the options cannot be one str; pass a list with one for each")
    places: dict[Hashable, int] = {}
    colours: dict[Hashable, str] = {}
    try:
        for place, (item, *_) in enumerate(items):
            if places.setdefault(item, place) != place:
                raise BadInput(f"the item {item!r} is named twice")
        options = [
            [_entry(item, places, colours) for item in _listed(option, "an option")]
            for option in _listed(instance.options, "the options")
        ]
    except KeyError as stranger:
        raise BadInput(f"an option has {stranger}, which is not among the items") from None
    except TypeError as fault:
        raise BadInput(f"an item must be fit to be a key of a dict ({fault})") from None
    if len(set(colours.values())) < len(colours):
        raise BadInput("two colours differ but print alike, as 1 and '1' do; write them in one way")
    named = [
        (str(item).encode(errors="replace"), least, most, is_secondary)
        for item, least, most, is_secondary in items
    ]
    met = [[place for place, _ in option] for option in options]
    given = [[colour for _, colour in option] for option in options] if colours else []
    return Inputs(instance=(named, met, given))


def _word(item: Hashable) -> str:
    return f"{item.item}:{item.colour}" if isinstance(item, Coloured) else str(item)


def _inputs(problem: Any) -> Inputs:
    if not is_text(problem):
        problem = _listed(problem, "a problem")
    if is_text(problem) or all(isinstance(line, str) for line in problem):
        return as_text(problem)
    if len(problem) not in (2, 3):
        raise BadInput("a problem is DLX text, a Path, or (items, options)")
    return _as_lists(Instance(*problem))


def _call(verb: str, problem: Any, options: Options, **own: object) -> Call:
    return Call(f"cover {verb}", _inputs(problem), options, **own)


@overload
def count(
    problem: Problem, *, by: Literal["options"], **options: Unpack[CountOptions]
) -> dict[int, int]: ...
@overload
def count(problem: Problem, *, log: Literal[True], **options: Unpack[CountOptions]) -> float: ...
@overload
def count(problem: Problem, **options: Unpack[CountOptions]) -> int: ...
def count(
    problem: Problem, *, by: str | None = None, log: bool = False, **options: Unpack[CountOptions]
) -> int | float | dict[int, int]:
    """The number of solutions, or their total weight, which may be a Fraction.

    by: "options", for a dict from the number of options in a solution to the count.
    log: the natural logarithm.
    method: "sweep", "dense", "search" or "primes".
    checkpoint: a folder to save progress in every checkpoint_every seconds, and to resume from.

    >>> count(([1, 2, 3], [[1], [2, 3], [1, 2], [3]]))
    2
    """
    call = _call("count", problem, options, by=by, log=log)
    if log:
        return call.logarithm()
    return call.count() if by is None else call.counts()


def prob(
    problem: Problem, *, exact: bool = False, **options: Unpack[WeightOptions]
) -> Probabilities:
    """For each option, the share of the solutions that have it.

    >>> prob(("a b", ["a", "b", "a b"])).values
    (0.5, 0.5, 0.5)
    """
    return _call("prob", problem, options, exact=exact).one(Probabilities)


def check(
    problem: Problem,
    *,
    given: str | os.PathLike[str] | Iterable[Iterable[Hashable]] | None = None,
    **options: Unpack[TextRun],
) -> builtins.list[Fault]:
    """The faults of the solution that is `given`: none, if it is one.

    given: a Solution, its text or JSON, a Path, or a list of options.

    >>> check(("a b", ["a", "b", "a b"]), given=["a"])
    [Fault(subject='b', rule='0 options have it, and it takes 1')]
    """
    inputs, name = _inputs(problem), None
    if isinstance(given, str | os.PathLike):
        name = add_file(inputs, "given", given)
    elif given is not None:
        taken = [[*map(_word, _listed(option, "an option"))] for option in _listed(given, "given")]
        name = add_file(inputs, "given", json.dumps({"options": taken}))
    call = Call("cover check", inputs, options, given=name)
    return [*map(Fault._make, call.fields_of_faults())]


def find(problem: Problem, *, seed: Number | None = None, **options: Unpack[Options]) -> Solution:
    """One solution; other seeds give others. If there is none, NoSolution is raised."""
    return _call("find", problem, options, seed=seed).one(Solution)


def min(problem: Problem, **options: Unpack[Options]) -> Optimum:
    """A solution of the fewest options. After a timeout, OverLimit holds the best found.

    method: "portfolio", "sweep", "search" or "cbc".

    >>> min(([1, 2, 3], [[1], [2], [3], [1, 2]])).indices
    (2, 3)
    """
    return _call("min", problem, options).one(Optimum)


def max(problem: Problem, **options: Unpack[Options]) -> Optimum:
    """A solution of the most options. After a timeout, as for min.

    method: "portfolio", "sweep", "search" or "cbc".
    """
    return _call("max", problem, options).one(Optimum)


def list(
    problem: Problem, *, limit: Number | None = None, **options: Unpack[Options]
) -> Iterator[Solution]:
    """Every solution, each found when it is asked for."""
    return _call("list", problem, options, limit=limit).each(Solution)


@overload
def sample(
    problem: Problem, *, n: int, seed: Number | None = ..., **options: Unpack[WeightOptions]
) -> builtins.list[Solution]: ...
@overload
def sample(
    problem: Problem, *, seed: Number | None = ..., **options: Unpack[WeightOptions]
) -> Solution: ...
def sample(
    problem: Problem,
    *,
    n: int | None = None,
    seed: Number | None = None,
    **options: Unpack[WeightOptions],
) -> Solution | builtins.list[Solution]:
    """A solution, drawn in proportion to its weight; with `n`, a list of so many."""
    call = _call("sample", problem, options, n=n, seed=seed)
    return call.one(Solution) if n is None else call.all(Solution)
