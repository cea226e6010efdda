#!/usr/bin/env python3
"""Usage: check.py INPUT ANSWER FEEDBACK_DIR < OUTPUT. Exits with 42 if it is right, or else 43."""

from __future__ import annotations

import json
import math
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PROBLEM: dict[str, Any] = json.loads("{}")
RIGHT, WRONG = 42, 43

Cell = tuple[int, int]


class Wrong(Exception):
    """Why an output is not right."""


def require(holds: object, reason: str) -> None:
    if not holds:
        raise Wrong(reason)


def lines_of(data: bytes) -> list[str]:
    return [
        line.strip() for line in data.decode("utf-8-sig", "replace").splitlines() if line.strip()
    ]


def is_near(expected: str, got: str) -> bool:
    try:
        return math.isclose(float(expected), float(got), rel_tol=1e-6, abs_tol=1e-6)
    except ValueError:
        return False


def check_words(expected: list[str], got: list[str]) -> None:
    wanted, words = (" ".join(lines).replace(",", " ").split() for lines in (expected, got))
    require(len(words) == len(wanted), f"expected {len(wanted)} words, not {len(words)}")
    for i, word in enumerate(words):
        is_right = word == wanted[i] or (PROBLEM["output"] == "reals" and is_near(wanted[i], word))
        require(is_right, f"word {i + 1}: expected {wanted[i][:50]!r}, not {word[:50]!r}")


def marks_on(board: list[str], rows: list[Any]) -> dict[Cell, str]:
    """What the rows of an output have on each open cell."""
    require([*map(len, rows)] == [*map(len, board)], "the rows are not of the board's size")
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    require(all((board[r][c] == "#") == (marks[r, c] == "#") for r, c in marks), "a wall differs")
    return {cell: mark for cell, mark in marks.items() if mark != "#"}


def pieces_in(marks: dict[Cell, str]) -> Iterator[list[Cell]]:
    """<> and ^ over v are dominoes, and cells of one letter that touch are a piece."""
    left = {cell: mark for cell, mark in marks.items() if mark != "."}
    for first in sorted(left):
        mark, cells = left.pop(first, None), [first]
        if mark is None:
            continue
        if mark in "<^":
            cells.append((first[0] + (mark == "^"), first[1] + (mark == "<")))
            require(left.pop(cells[1], None) == {"<": ">", "^": "v"}[mark], "half a domino")
        else:
            require(mark.isalnum() and mark != "v", f"{mark!r} begins no piece")
            for r, c in cells:
                for near in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                    if left.get(near) == mark:
                        del left[near]
                        cells.append(near)
        yield cells


def form_of(cells: list[Any]) -> frozenset[Cell]:
    top, left = min(cells)
    return frozenset((r - top, c - left) for r, c in cells)


def value_of_tiling(board: list[str], rows: list[str], _expected: list[str]) -> int:
    marks = marks_on(board, rows)
    require(PROBLEM["gaps"] or "." not in marks.values(), "a cell is bare")
    kinds = {
        form_of(piece["forms"][at : at + piece["size"]]): kind
        for kind, piece in enumerate(PROBLEM["pieces"])
        for at in range(0, len(piece["forms"]), piece["size"])
    }
    pieces = [*pieces_in(marks)]
    used = Counter(kinds.get(form_of(cells)) for cells in pieces)
    require(None not in used, "a shape is not one of the pieces")
    for kind, piece in enumerate(PROBLEM["pieces"]):
        is_in_supply = piece["least"] <= used[kind] <= piece["most"]
        require(is_in_supply, f"the tiling has {used[kind]} of {piece['name']}")
    return sum(map(len, pieces)) if PROBLEM["verb"] == "max" else len(pieces)


def value_of_path(board: list[str], rows: list[str], _expected: list[str]) -> int:
    marks = marks_on(board, [row.split() for row in rows])
    cells = {mark: cell for cell, mark in marks.items() if mark != "."}
    length = sum(mark != "." for mark in marks.values())
    first = 0 if "0" in cells else 1
    places = [str(place) for place in range(first, first + length)]
    require(cells.keys() == {*places}, "the places are not 1, 2, 3 and so on")
    path = [cells[place] for place in places]
    require(length >= 2 + PROBLEM["loop"], "it is too short")
    for i in range(0 if PROBLEM["loop"] else 1, length):
        move = [path[i][0] - path[i - 1][0], path[i][1] - path[i - 1][1]]
        require(move in PROBLEM["leaps"], f"no move leads to place {places[i]}")
    ends, via = (
        {(r % len(board), c % len(board[0])) for r, c in PROBLEM[k]} for k in ("ends", "via")
    )
    require(ends <= {path[0], path[-1]}, "it does not end where it must")
    require(
        via <= {*path} and (length == len(marks) or not PROBLEM["all cells"]), "it misses a cell"
    )
    require(PROBLEM["length"] in (0, length), "it has another length")
    return length


def reached_from(lamp: Cell, marks: dict[Cell, str], longest: int) -> set[Cell]:
    cells = {(lamp[0] + r, lamp[1] + c) for r, c in PROBLEM["leaps"]}
    for r, c in PROBLEM["axes"]:
        for way in 1, -1:
            for far in range(1, min(PROBLEM["radius"], longest) + 1):
                cell = lamp[0] + way * far * r, lamp[1] + way * far * c
                if cell not in marks and not PROBLEM["through"]:
                    break
                cells.add(cell)
    return {cell for cell in cells if cell in marks}


def value_of_lamps(board: list[str], rows: list[str], expected: list[str]) -> int:
    marks = marks_on(board, rows)
    require({*marks.values()} <= {".", "*"}, "an open cell must be . or *")
    lamps = {cell for cell, mark in marks.items() if mark == "*"}
    longest = max(len(board), len(board[0]))
    lit = {cell for lamp in lamps for cell in reached_from(lamp, marks, longest)}
    require(not PROBLEM["apart"] or not lit & lamps, "a lamp lights another")
    lit |= set() if PROBLEM["total"] else lamps
    require(PROBLEM["partial"] or len(lit) == len(marks), "a cell is dark")
    wanted = "".join(expected).count("*")
    require(not PROBLEM["number is set"] or len(lamps) == wanted, f"expected {wanted} lamps")
    return len(lit if PROBLEM["verb"] == "best" else lamps)


def boards_in(lines: list[str]) -> list[list[str]]:
    rest = iter(lines[1:] if PROBLEM["cases"] else lines)
    boards = []
    for sides in rest:
        height, width = map(int, sides.split())
        is_drawn = PROBLEM["layout"] == "board"
        boards.append([next(rest) if is_drawn else "." * width for _ in range(height)])
    return boards


def check_solutions(boards: list[list[str]], expected: list[str], got: list[str]) -> None:
    """An optimum is a number, and may be followed by a solution that has it."""
    value_of = {"tile": value_of_tiling, "path": value_of_path, "light": value_of_lamps}
    is_optimum = PROBLEM["verb"] in ("min", "max", "best")
    has_rows = not is_optimum or len(got) > len(boards)
    answer, output = iter(expected), iter(got)
    for board in boards:
        first = next(answer)
        if first == "IMPOSSIBLE" or is_optimum:
            check_words([first], [next(output, "")])
        if first == "IMPOSSIBLE":
            continue
        own = [first] + [next(answer) for _ in range(len(board) - (not is_optimum))]
        if has_rows:
            value = value_of[PROBLEM["output"]](board, [next(output, "") for _ in board], own)
            require(not is_optimum or str(value) == first, f"the solution has {value}, not {first}")
    require(next(output, None) is None, "more follows the answer")


def main(test: Path, answer: Path, feedback: Path) -> int:
    expected, got = lines_of(answer.read_bytes()), lines_of(sys.stdin.buffer.read())
    try:
        if PROBLEM["output"] in ("words", "reals"):
            check_words(expected, got)
            require(
                PROBLEM["layout"] != "field" or len(got) == len(expected), "a row is not a line"
            )
        else:
            check_solutions(boards_in(lines_of(test.read_bytes())), expected, got)
    except Wrong as reason:
        (feedback / "judgemessage.txt").write_text(f"{reason}\n", encoding="utf-8")
        return WRONG
    return RIGHT


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:4])))
