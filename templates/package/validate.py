#!/usr/bin/env python3
"""Exits with 42 if standard input is a test in the exact format, and within the limits."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

PROBLEM: dict[str, Any] = json.loads("{}")
VALID, INVALID = 42, 43


class Invalid(Exception):
    """Why a test is not valid."""


def require(holds: object, reason: str) -> None:
    if not holds:
        raise Invalid(reason)


def integers(lines: Iterator[str], count: int, lowest: int, highest: int) -> list[int]:
    words = next(lines, "").split(" ")
    require(len(words) == count, f"expected a line of {count} numbers")
    for word in words:
        require(re.fullmatch(r"0|-?[1-9][0-9]{0,18}", word), f"{word[:30]!r} is not a number")
        require(lowest <= int(word) <= highest, f"{word} is not from {lowest} to {highest}")
    return [int(word) for word in words]


def read_field(lines: Iterator[str]) -> None:
    """A row's sum has its own strengths side - 1 times, and all the strengths once."""
    side = max(PROBLEM["longest"], 8)
    cross = 2 * side - 1
    [base] = integers(lines, 1, 30, 40)
    [sprayers] = integers(lines, 1, 1, side * side - 1)
    field = [[y - base for y in integers(lines, side, 30 - cross, 40 + cross)] for _ in range(side)]
    whole = sum(sum(row) for row in field) // cross
    rows = [(sum(row) - whole) // (side - 1) for row in field]
    columns = [(sum(row[c] for row in field) - whole) // (side - 1) for c in range(side)]
    plan = [[rows[r] + columns[c] - field[r][c] for c in range(side)] for r in range(side)]
    fits = rows == [*map(sum, plan)] and columns == [sum(p[c] for p in plan) for c in range(side)]
    require(fits and all(abs(s) <= 1 for row in plan for s in row), "no plan gives this field")
    places = [max(r, c) for r in range(side) for c in range(side) if plan[r][c]]
    require(len(places) == sprayers, "the plan has another number of sprayers")
    require(max(places) < PROBLEM["longest"], "a sprayer stands outside the corner")


def read_board(lines: Iterator[str]) -> None:
    height, width = integers(lines, 2, 1, PROBLEM["longest"])
    rows = []
    for _ in range(height if PROBLEM["layout"] == "board" else 0):
        rows.append(next(lines, ""))
        require(len(rows[-1]) == width and not rows[-1].strip(".#"), f"expected {width} of . and #")
    for r, c in PROBLEM["ends"] + PROBLEM["via"]:
        require(-height <= r < height and -width <= c < width, f"there is no cell {r},{c}")
        require(not rows or rows[r][c] == ".", f"the cell {r},{c} is a wall")
    ends = {(r % height, c % width) for r, c in PROBLEM["ends"]}
    require(len(ends) == len(PROBLEM["ends"]), "the two ends are one cell")


def main() -> int:
    text = sys.stdin.buffer.read().decode("latin-1")
    lines = iter(text.split("\n")[:-1])
    try:
        require(text.endswith("\n"), "the last line has no end")
        for _ in range(integers(lines, 1, 1, PROBLEM["cases"])[0] if PROBLEM["cases"] else 1):
            (read_field if PROBLEM["layout"] == "field" else read_board)(lines)
        require(next(lines, None) is None, "expected the end of the input")
    except Invalid as reason:
        print(reason, file=sys.stderr)
        return INVALID
    return VALID


if __name__ == "__main__":
    sys.exit(main())
