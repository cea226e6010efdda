"""The values and rules of an array as the table's options. A function crosses as its table."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from ._errors import BadInput, OverLimit
from ._inputs import Inputs

Rule: TypeAlias = str | tuple[str, Callable[..., Any]]
Rules: TypeAlias = Rule | Iterable[Rule]

MOST_CALLS = 2**20
# The most cells that each named reach has, on any lattice.
REACHES = {"neighbours": 6, "neighbors": 6, "king": 8, "knight": 8}


def calls_for(window: str, values: list[int]) -> Iterator[tuple[tuple[int, ...], tuple[Any, ...]]]:
    """Each key of the table, with the arguments that the function gets for it."""
    if window not in REACHES and "*" not in window:
        if ":" in window:
            raise BadInput("beside a function, draw that reach around a '*'")
        for row in itertools.product(values, repeat=sum(map(str.isalpha, window))):
            yield row, row
        return
    for size in range(REACHES.get(window, window.count("#")) + 1):
        for around in itertools.combinations_with_replacement(sorted(values), size):
            yield from (((own, *around), (own, around)) for own in values)


def table_of(
    window: str, function: Callable[..., Any], values: list[int]
) -> dict[tuple[int, ...], int]:
    """A window may lie on no such cells, so a failure is left for the library to meet."""
    table = {}
    for calls, (key, arguments) in enumerate(calls_for(window, values)):
        if calls == MOST_CALLS:
            raise OverLimit("a function is limited to windows that can be filled in 2^20 ways")
        with suppress(ArithmeticError, IndexError, ValueError):
            result = function(*arguments)
            if result != int(result) or abs(result) >= 2**63:
                raise TypeError(
                    f"the function for {window!r} gives {result!r}, which is no integer of 64 bits"
                )
            table[key] = int(result)
    return table


def lines_of(rules: Any, values: Any, inputs: Inputs) -> Any:
    is_pair = isinstance(rules, tuple) and len(rules) == 2 and callable(rules[1])
    if isinstance(rules, str) or not isinstance(rules, Iterable):
        return rules
    lines = []
    for rule in [rules] if is_pair else rules:
        if isinstance(rule, str):
            lines.append(rule)
            continue
        if not isinstance(rule, tuple) or len(rule) != 2 or not callable(rule[1]):
            raise BadInput("a rule is text, or a pair of a window and a function")
        if not isinstance(values, list):
            raise BadInput("beside a function, give the values as integers, such as range(3)")
        window = str(rule[0]).strip()
        inputs.tables.append(table_of(window, rule[1], values))
        lines.append(f"{window}:@")
    return lines


def spelled(options: Mapping[str, Any], inputs: Inputs) -> dict[str, Any]:
    """The keywords that change on their way. The tables are added to the inputs."""
    changed: dict[str, Any] = {}
    values = options.get("values")
    if values is None:
        values = [0, 1]
    elif isinstance(values, Iterable) and not isinstance(values, str):
        values = [*map(operator.index, itertools.islice(values, MOST_CALLS))]
        changed["values"] = ",".join(map(str, values))
    for name in ("where", "score"):
        if name in options:
            changed[name] = lines_of(options[name], values, inputs)
    return changed
