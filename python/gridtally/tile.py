"""Pieces cover every open cell exactly once.

A "?" on a board is a cell that may stay bare. The board may also be a BurrTools file, as a Path or
its bytes.

Keywords that the verbs share:

pieces: a list as on the command line ("L3,monomino:0..1,##/#.:2"); a file of drawings, as a Path
    or as text of several lines; a set of cells or an array; a dict from "name" or "name:supply" to
    a drawing; or a list of these.
lattice: "square", "triangle", "hex" or "cube".
orient: "free", "one-sided" or "fixed".
wrap: "cylinder" or "torus".
weights: for dominoes, two grids (horizontal, vertical) that repeat across the board; or their
    text, or a Path.
weight: a dict from a piece's name to what each copy of it weighs.
given, ban: pieces that are laid already, and placements that may not be used: a Tiling; a list of
    Pieces, or of lists of cells; a tiling's text, with "." where nothing is said; or a Path.
gaps: cells may stay bare.
problem: which problem of a BurrTools file, from 1.
rule: "tatami", "fault-free" or "maximal", or a list of them.
cells: the characters that are open cells, if they are not "." among "#".
method: force one; by default the cheapest that applies.
"""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict, cast, overload

from ._calls import BoardRun, Call, Run
from ._inputs import Input, Number, as_scene, as_text
from ._pieces import Laid, Pieces, Weights, add_laid, add_pieces, add_weights
from ._results import Fault, Result
from ._series import Optima, Span, Terms, series_of
from ._tilings import (
    Challenge,
    GeneratingFunction,
    Heights,
    Optimum,
    Piece,
    Probabilities,
    Recurrence,
    Tiling,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Fault", "GeneratingFunction", "Heights", "Optimum", "Piece", "Probabilities"]
__all__ += ["Challenge", "Recurrence", "Tiling", "clues", "generate"]
__all__ += ["check", "count", "find", "list", "max", "min", "prob", "sample", "series"]

PieceWeights: TypeAlias = Mapping[str, int | float | Fraction | str]


class PieceOptions(TypedDict, total=False):
    lattice: str | None
    orient: str | None
    wrap: str | None
    gaps: bool
    rule: str | Iterable[str] | None
    cells: str | None


class SeriesOptions(PieceOptions, Span, Optima, Run, total=False):
    mod: Number | None
    distinct: bool
    group: str | None
    by: str | None
    weight: PieceWeights | None
    method: str | None


class BoardOptions(PieceOptions, BoardRun, total=False):
    problem: int | None


class CardOptions(BoardOptions, total=False):
    clues: int | None
    cell: float | str | None
    seed: Number | None


class CheckOptions(BoardOptions, total=False):
    given: Laid | None
    ban: Laid | None


class Options(CheckOptions, total=False):
    method: str | None
    weight: PieceWeights | None
    weights: Weights | None


class CountOptions(CheckOptions, total=False):
    method: str | None
    mod: Number | None
    distinct: bool
    group: str | None
    checkpoint: str | os.PathLike[str] | None
    checkpoint_every: float | None


def _call(verb: str, board: Input, pieces: Pieces, options: PieceOptions, **own: object) -> Call:
    inputs = as_text(board) if verb == "series" else as_scene(board, options.get("cells"), "?")
    keywords = {**options, **own}
    if "weights" in keywords:
        keywords["weights"] = add_weights(inputs, keywords["weights"])
    for keyword in keywords.keys() & {"given", "ban"}:
        keywords[keyword] = add_laid(inputs, keyword, keywords[keyword])
    return Call(f"tile {verb}", inputs, cast(Run, keywords), pieces=add_pieces(inputs, pieces))


@overload
def count(
    board: Input,
    pieces: Pieces = ...,
    *,
    explain: Literal[True],
    weight: PieceWeights | None = ...,
    weights: Weights | None = ...,
    **options: Unpack[CountOptions],
) -> Result: ...
@overload
def count(
    board: Input,
    pieces: Pieces = ...,
    *,
    log: Literal[True],
    weight: PieceWeights | None = ...,
    weights: Weights | None = ...,
    **options: Unpack[CountOptions],
) -> float: ...
@overload
def count(
    board: Input,
    pieces: Pieces = ...,
    *,
    by: str,
    weight: PieceWeights | None = ...,
    **options: Unpack[CountOptions],
) -> dict[int, int]: ...
@overload
def count(
    board: Input, pieces: Pieces = ..., *, weights: Weights, **options: Unpack[CountOptions]
) -> int | Fraction: ...
@overload
def count(
    board: Input,
    pieces: Pieces = ...,
    *,
    weight: PieceWeights,
    weights: Weights | None = ...,
    **options: Unpack[CountOptions],
) -> int | Fraction: ...
@overload
def count(board: Input, pieces: Pieces = ..., **options: Unpack[CountOptions]) -> int: ...
def count(
    board: Input,
    pieces: Pieces = "domino",
    *,
    by: str | None = None,
    weight: PieceWeights | None = None,
    weights: Weights | None = None,
    explain: bool = False,
    log: bool = False,
    **options: Unpack[CountOptions],
) -> int | Fraction | float | dict[int, int] | Result:
    """The number of tilings, or with weights their total weight.

    mod: count modulo any number from 1 to 2^63-1.
    log: the natural logarithm, to 1e-9 of its size.
    distinct: up to turns and flips; group="rotations" or "rectangle" uses fewer.
    by: a piece's name, for a dict from how many of it are used to the count.
    explain: on a small board, a Result that prints the working and then the count.
    checkpoint: a folder to save progress in every checkpoint_every seconds, and to resume from.

    >>> count("2x3", pieces="monomino,domino", by="domino")
    {0: 1, 1: 7, 2: 11, 3: 3}
    """
    own = {"weight": weight, "weights": weights, "by": by, "explain": explain, "log": log}
    call = _call("count", board, pieces, options, **own)
    if log:
        return call.logarithm()
    if explain:
        return call.one(Result)
    return call.count() if by is None else call.counts()


def find(
    board: Input,
    pieces: Pieces = "domino",
    *,
    seed: Number | None = None,
    **options: Unpack[Options],
) -> Tiling:
    """One tiling; other seeds give others. If there is none, NoSolution is raised, with a proof for
    dominoes.
    """
    return _call("find", board, pieces, options, seed=seed).one(Tiling)


def max(board: Input, pieces: Pieces = "domino", **options: Unpack[Options]) -> Optimum:
    """A packing that covers the most cells. After a timeout, OverLimit holds the best found.

    >>> max("4x4", "S4").count
    12
    """
    return _call("max", board, pieces, options).one(Optimum)


def min(board: Input, pieces: Pieces = "domino", **options: Unpack[Options]) -> Optimum:
    """A tiling of the fewest pieces. After a timeout, OverLimit holds the best found.

    >>> min("5x6", "squares").count
    5
    """
    return _call("min", board, pieces, options).one(Optimum)


def check(
    board: Input, pieces: Pieces = "domino", **options: Unpack[CheckOptions]
) -> builtins.list[Fault]:
    """The faults of the tiling that is `given`: none, if it is one under the other keywords.

    >>> check("1x3", given="<>.")
    [Fault(cell=(0, 2), rule='no piece covers it')]
    """
    return _call("check", board, pieces, options).faults()


def clues(board: Input, pieces: Pieces = "domino", **options: Unpack[BoardOptions]) -> Challenge:
    """The fewest pieces to lay so that one tiling is left.

    >>> len(clues("4x4"))
    2
    """
    return _call("clues", board, pieces, options).one(Challenge)


@overload
def generate(
    board: Input,
    pieces: Pieces = ...,
    *,
    n: int | None = ...,
    booklet: Literal[True],
    **options: Unpack[CardOptions],
) -> Result: ...
@overload
def generate(
    board: Input, pieces: Pieces = ..., *, n: int, **options: Unpack[CardOptions]
) -> builtins.list[Challenge]: ...
@overload
def generate(board: Input, pieces: Pieces = ..., **options: Unpack[CardOptions]) -> Challenge: ...
def generate(
    board: Input,
    pieces: Pieces = "domino",
    *,
    n: int | None = None,
    booklet: bool = False,
    **options: Unpack[CardOptions],
) -> Result | Sequence[Result]:
    """A challenge that has one solution; with `n`, a list of so many, the easiest first.

    clues: the pieces that are laid in each.
    booklet: one Result instead, whose picture has pages to print.
    cell: the true size of a cell there, in millimetres.
    """
    call = _call("generate", board, pieces, options, n=n, booklet=booklet)
    if booklet:
        return call.one(Result)
    return call.one(Challenge) if n is None else call.all(Challenge)


def list(
    board: Input,
    pieces: Pieces = "domino",
    *,
    limit: Number | None = None,
    distinct: bool = False,
    group: str | None = None,
    **options: Unpack[Options],
) -> Iterator[Tiling]:
    """Every tiling, each found when it is asked for. `distinct` and `group` are as in count."""
    call = _call("list", board, pieces, options, limit=limit, distinct=distinct, group=group)
    return call.each(Tiling)


@overload
def sample(
    board: Input,
    pieces: Pieces = ...,
    *,
    n: int,
    heights: Literal[True],
    seed: Number | None = ...,
    **options: Unpack[Options],
) -> builtins.list[Heights]: ...
@overload
def sample(
    board: Input,
    pieces: Pieces = ...,
    *,
    heights: Literal[True],
    seed: Number | None = ...,
    **options: Unpack[Options],
) -> Heights: ...
@overload
def sample(
    board: Input,
    pieces: Pieces = ...,
    *,
    n: int,
    seed: Number | None = ...,
    **options: Unpack[Options],
) -> builtins.list[Tiling]: ...
@overload
def sample(
    board: Input,
    pieces: Pieces = ...,
    *,
    seed: Number | None = ...,
    **options: Unpack[Options],
) -> Tiling: ...
def sample(
    board: Input,
    pieces: Pieces = "domino",
    *,
    n: int | None = None,
    seed: Number | None = None,
    heights: bool = False,
    **options: Unpack[Options],
) -> Result | Sequence[Result]:
    """A random tiling, uniform or in proportion to its weight; with `n`, a list of so many.

    heights: for dominoes and lozenges, its height function instead.
    """
    call = _call("sample", board, pieces, options, n=n, seed=seed, heights=heights)
    kind: type[Result] = Heights if heights else Tiling
    return call.one(kind) if n is None else call.all(kind)


@overload
def prob(
    board: Input, pieces: Pieces = ..., *, heights: Literal[True], **options: Unpack[Options]
) -> Heights: ...
@overload
def prob(
    board: Input, pieces: Pieces = ..., *, exact: bool = ..., **options: Unpack[Options]
) -> Probabilities: ...
def prob(
    board: Input,
    pieces: Pieces = "domino",
    *,
    exact: bool = False,
    heights: bool = False,
    **options: Unpack[Options],
) -> Probabilities | Heights:
    """For each placement, the share of tilings that use it: a float, or if exact a Fraction.

    heights: for dominoes and lozenges, the mean of the height function instead.
    """
    call = _call("prob", board, pieces, options, exact=exact, heights=heights)
    return call.one(Heights) if heights else call.one(Probabilities)


@overload
def series(
    pattern: str, pieces: Pieces = ..., *, gf: Literal[True], **options: Unpack[SeriesOptions]
) -> GeneratingFunction: ...
@overload
def series(
    pattern: str,
    pieces: Pieces = ...,
    *,
    recurrence: Literal[True],
    **options: Unpack[SeriesOptions],
) -> Recurrence: ...
@overload
def series(
    pattern: str, pieces: Pieces = ..., *, growth: Literal[True], **options: Unpack[SeriesOptions]
) -> float: ...
@overload
def series(pattern: str, pieces: Pieces = ..., **options: Unpack[SeriesOptions]) -> Terms: ...
def series(
    pattern: str,
    pieces: Pieces = "domino",
    *,
    gf: bool = False,
    recurrence: bool = False,
    growth: bool = False,
    **options: Unpack[SeriesOptions],
) -> GeneratingFunction | Terms | float:
    """Pairs (n, count) for boards such as "4xn" or "nxn", from from_ (default 0) to `to`.

    An array such as "mxn" is read by antidiagonals. With `by`, a triangle is read by rows.
    gf, recurrence: for a fixed width, the generating function or the recurrence instead.
    growth: for a fixed width, the growth constant instead, numerically.

    >>> dict(series("2xn", to=4))
    {0: 1, 1: 1, 2: 2, 3: 3, 4: 5}
    >>> series("4xn", recurrence=True).signature
    [1, 5, 1, -1]
    """
    call = _call("series", pattern, pieces, options, gf=gf, recurrence=recurrence, growth=growth)
    return series_of(call, gf, recurrence, growth)
