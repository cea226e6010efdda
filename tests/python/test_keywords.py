"""The package's signatures against the table of options, and messages in Python's words."""

import inspect
import logging
import re
import sys
from fractions import Fraction

import pytest

import gridtally
from gridtally import (
    BadInput,
    OverLimit,
    akari,
    array,
    board,
    cover,
    judge,
    light,
    lightsout,
    path,
    spray,
    tile,
)

FAMILIES = [akari, array, board, cover, judge, light, lightsout, path, spray, tile]
VERBS = [
    pytest.param(getattr(family, name), id=f"{family.__name__}.{name}")
    for family in FAMILIES
    for name in family.__all__
    if name.islower()
]
# What a keyword's annotation must admit, for each type of the table.
ANNOTATIONS = {
    "flag": r"^bool$",
    "whole": r"\b(int|Number)\b",
    "seed": r"\bNumber\b",
    "real": r"\bfloat\b",
    "seconds": r"\bfloat\b",
    "bytes": r"\bint \| str\b",
    "range": r"tuple\[int, int\]",
    "choice": r"\bstr\b",
    "text": r"\bstr\b",
    "lines": r"Iterable\[|Rules",
    "path": r"PathLike|Weights|Laid|Input",
    "choices": r"Iterable\[str\]",
    "named weights": r"PieceWeights",
    "weight": r"\bFraction\b",
    "pieces": r"Pieces",
}


def command_of(verb):
    return verb.__module__.partition(".")[2], verb.__name__


def rows_of(verb):
    return gridtally._native.keywords_of(*command_of(verb))


def keywords_of(verb):
    """Each keyword's annotation and default: those of the signature, and of its TypedDict."""
    _, *named, rest = inspect.signature(verb).parameters.values()
    others = getattr(
        sys.modules[verb.__module__], re.fullmatch(r"Unpack\[(\w+)]", rest.annotation)[1]
    )
    keywords = {name: (hint.__forward_arg__, None) for name, hint in others.__annotations__.items()}
    del keywords["progress"]
    return keywords | {each.name: (each.annotation, each.default) for each in named}


@pytest.mark.parametrize("family", FAMILIES)
def test_every_verb_is_there(cli, family):
    listing = cli(f"{family.__name__.partition('.')[2]} --help").partition("Subcommands:")[2]
    verbs = re.findall(r"^  (\w+)  ", listing, re.M)
    assert verbs and sorted(verbs) == sorted(name for name in family.__all__ if name.islower())


@pytest.mark.parametrize("verb", VERBS)
def test_signatures_keep_to_the_table(verb):
    rows, keywords = rows_of(verb), keywords_of(verb)
    assert keywords.keys() == rows.keys()
    for name, (annotation, default) in keywords.items():
        kind, tabled_default, _ = rows[name]
        assert re.search(ANNOTATIONS[kind], annotation), name
        assert default in (None, False) or str(default) == tabled_default, name


@pytest.mark.parametrize("verb", VERBS)
def test_docstrings_keep_to_the_table(verb):
    told = verb.__doc__ + sys.modules[verb.__module__].__doc__
    for name, (_, default, choices) in rows_of(verb).items():
        if line := re.search(rf'^ *{name}: (".*)', told, re.M):
            assert set(re.findall(r'"(.*?)"', line[1])) | {default} == {*choices, default}, name
        if stated := re.search(rf'^ *{name}: .*?(?:"(\w+)" \(default\)|default (\d+))', told, re.M):
            assert default in stated.groups(), name


@pytest.mark.parametrize("verb", VERBS)
def test_every_keyword_reaches_its_row(verb, monkeypatch):
    class Reached(Exception):
        pass

    def reach(family, name, inputs, values, estimating):
        raise Reached((family, name), values)

    monkeypatch.setattr(gridtally._native, "Job", reach)
    examples = {"flag": (True, b""), "range": ((0, 3), (0, 3)), "real": (0.25, Fraction(1, 4))}
    examples |= {"pieces": ("L3", b"L3"), "choices": (["a", "b"], b"a,b")}
    examples |= {"named weights": ({"L3": 0.5}, {b"L3": Fraction(1, 2)})}
    for keyword, (kind, _, _) in rows_of(verb).items():
        examples["path"] = (keyword, keyword.encode())
        given, crossing = examples.get(kind, (7, 7))
        with pytest.raises(Reached) as reached:
            verb("4x4", **{keyword: given})
        command, values = reached.value.args
        assert (command, values[keyword]) == (command_of(verb), crossing)


def test_options_of_the_shell_are_not_keywords():
    for keyword in ("json", "format", "o", "quiet", "estimate", "seed", "samples"):
        with pytest.raises(TypeError, match=keyword):
            tile.count("2x2", **{keyword: 1})


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: tile.count("2x2", mod=0), "mod: '0' is not from 1 to 2^63-1"),
        (lambda: tile.count("2x2", max_memory="lots"), "max_memory: 'lots'"),
        (lambda: tile.count("2x2", wrap="ring"), "wrap: 'ring' is not one of none, cylinder"),
        (lambda: tile.count("2x2", checkpoint_every=1), "checkpoint_every needs checkpoint"),
        (lambda: tile.sample("2x2", n=-1), "n: '-1'"),
        (lambda: tile.sample("2x2", seed=2**64), "seed must be"),
        (lambda: tile.series("2xn", from_=3, to=2), "the first n (from_) must"),
        (lambda: spray.count([[0]], range=(1, 0)), "range: the range from 1 to 0 is empty"),
        (lambda: light.prob("2x2", 1.5), "p: '3/2' is not from 0 to 1"),
        (lambda: tile.count("12x12", "tetrominoes", max_memory="2M"), "limit (max_memory) is"),
    ],
)
def test_messages_use_the_keywords(call, words):
    with pytest.raises((BadInput, OverLimit)) as raised:
        call()
    assert words in str(raised.value) and "--" not in str(raised.value)


def test_notes_use_the_keywords(caplog):
    with caplog.at_level(logging.INFO, "gridtally"):
        tiling = tile.sample("6x6")
        spray.solve([[0, 0, "?", 0]])
    assert tile.sample("6x6", seed=int(re.search(r"seed (\d+)", caplog.text)[1])) == tiling
    assert "(forced)" in caplog.text and "--" not in caplog.text
