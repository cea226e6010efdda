"""Exact covers from lists, text and files."""

import pickle

import pytest

import gridtally
from gridtally import BadInput, NoSolution, cover

TEXT = "a b c | x\na x\nb x\na\nb c\nc\n"
OPTIONS = TEXT.splitlines()[1:]


def test_every_form_of_a_problem(tmp_path):
    (tmp_path / "p.dlx").write_text(TEXT)
    forms = [TEXT, TEXT.encode(), TEXT.splitlines(), tmp_path / "p.dlx", ("a b c", OPTIONS, "x")]
    forms.append(cover.Instance(["a", "b", "c"], [set(o.split()) for o in OPTIONS], ["x"]))
    forms.append(({"a": 1, "b": 1, "c": (1, 1), "x": (0, 1)}, OPTIONS))
    for problem in forms:
        assert cover.count(problem) == 3
        assert sorted(each.indices for each in cover.list(problem)) == [(0, 3), (1, 2, 4), (2, 3)]


def test_items_may_be_any_keys():
    cells = [(r, c) for r in range(4) for c in range(4)]
    pairs = [(a, b) for a in cells for b in [(a[0] + 1, a[1]), (a[0], a[1] + 1)] if b in cells]
    assert cover.count((cells, pairs), mod=7) == 36 % 7
    for solution in [cover.find((cells, pairs)), *cover.sample((cells, pairs), n=2, seed=1)]:
        assert sorted(cell for i in solution.indices for cell in pairs[i]) == cells
    assert gridtally.estimate(cover.count, (cells, pairs)).method in ("sweep", "search")


def test_a_solution():
    solution = cover.find("a b\nb a\na\n")
    assert (str(solution), [*solution], len(solution)) == ("b a", [("b", "a")], 1)
    assert pickle.loads(pickle.dumps(solution)) == solution
    with pytest.raises(NoSolution):
        cover.find((["a"], []))


@pytest.mark.parametrize(
    "problem, words",
    [
        ((["a", "a"], []), "named twice"),
        ((["a"], [["b"]]), "'b', which is not among the items"),
        ((["a"], [["a", "a"]]), "twice"),
        (({"a": (2, 1)}, []), "empty range"),
        (({"a": 0.5}, []), "a whole number"),
        (([["a"]], []), "key of a dict"),
        ((["a"], [1]), "an option cannot be"),
        (3, "a problem cannot be"),
    ],
)
def test_bad_input(problem, words):
    with pytest.raises(BadInput, match=words):
        cover.count(problem)


def test_colours():
    texts = cover.Instance("a b", ["a x:red", "a x:blue", "b x:red", "b"], "x")
    assert sorted(each.indices for each in cover.list(texts)) == [(0, 2), (0, 3), (1, 3)]
    cell = (0, 1)
    options = [[1, cover.Coloured(cell, 5)], [2, cover.Coloured(cell, 5.0)], [2, cell]]
    solutions = [each.options for each in cover.list(([1, 2], options, [cell]))]
    assert solutions == [(("1", "(0, 1):5"), ("2", "(0, 1):5"))]
    assert cover.count((["a", "x:red"], [["a", "x:red"], ["a"], ["x:red"]], ["x"])) == 2


@pytest.mark.parametrize(
    "options, words",
    [
        (["a:red"], "primary"),
        (["a y:red"], "not among the items"),
        (["a x:"], "name it alone"),
        (["a x:red x:blue"], "twice"),
        ([["a", cover.Coloured("x", 1)], ["a", "x:1"]], "print alike"),
    ],
)
def test_bad_colours(options, words):
    with pytest.raises(BadInput, match=words):
        cover.count((["a"], options, ["x"]))
