"""Exact covers in Knuth's DLX format."""

import json
import random
from itertools import combinations, permutations, product
from pathlib import Path

import pytest


def dlx(primary, options, secondary=()):
    items = [*primary, "|", *secondary] if secondary else primary
    return "".join(" ".join(map(str, line)) + "\n" for line in [items, *options])


def queens(n):
    options = [(f"r{r}", f"c{c}", f"a{r + c}", f"b{r - c}") for r in range(n) for c in range(n)]
    names = dict.fromkeys(name for option in options for name in option)
    return dlx([x for x in names if x[0] in "rc"], options, [x for x in names if x[0] in "ab"])


def langford(n):
    pairs = [(k, s) for k in range(1, n + 1) for s in range(2 * n - k - 1)]
    slots = [f"s{s}" for s in range(2 * n)]
    return dlx([*range(1, n + 1), *slots], [(k, slots[s], slots[s + k + 1]) for k, s in pairs])


def dominoes(rows, columns, walls=()):
    """With the items and options in no order, so that the program has to find one."""
    cells = [(r, c) for r in range(rows) for c in range(columns) if (r, c) not in walls]
    random.Random(1).shuffle(cells)
    names = {cell: f"{cell[0]},{cell[1]}" for cell in cells}
    pairs = [((r, c), other) for r, c in cells for other in [(r + 1, c), (r, c + 1)]]
    return dlx(names.values(), [(names[a], names[b]) for a, b in pairs if b in names])


def partitions(n):
    return dlx(range(n), [part for k in range(1, n + 1) for part in combinations(range(n), k)])


def regular_graphs(n, degree):
    return dlx([f"{degree}|{vertex}" for vertex in range(n)], combinations(range(n), 2))


@pytest.mark.parametrize(
    "text, expected",
    [
        pytest.param(queens(10), 724, id="OEIS A000170"),
        pytest.param(langford(8), 300, id="OEIS A176127"),
        pytest.param(dominoes(6, 6), 6728, id="OEIS A004003"),
        pytest.param(partitions(9), 21147, id="OEIS A000110"),
        pytest.param(regular_graphs(8, 3), 19355, id="OEIS A002829"),
    ],
)
@pytest.mark.parametrize("method", ["", "--method sweep", "--method search"])
def test_published_counts(cli, text, expected, method):
    answer = json.loads(cli(f"cover count - --verify --json {method}", text))
    assert answer["count"] == str(expected) and answer["verified"]
    assert cli(f"cover count - --mod 97 {method}", text) == f"{expected % 97}\n"
    listed = cli(f"cover list - --json {method}", text).splitlines()
    assert len(listed) == len(set(listed)) == expected


def colourings_of_a_cycle(length, colours):
    pairs = list(permutations(range(colours), 2))
    options = [
        (f"e{v}", f"v{v}:{a}", f"v{(v + 1) % length}:{b}") for v in range(length) for a, b in pairs
    ]
    return dlx([f"e{v}" for v in range(length)], options, [f"v{v}" for v in range(length)])


def equal_words(letters):
    """Two options, each of which spells any word of 0 and 1 on the same cells."""
    words = [[f"x{i}:{bit}" for i, bit in enumerate(w)] for w in product("01", repeat=letters)]
    return dlx(
        "ab", [[i, *word] for i in "ab" for word in words], [f"x{i}" for i in range(letters)]
    )


@pytest.mark.parametrize(
    "text, expected",
    [
        pytest.param("a b | x\na x:red\na x:blue\nb x:red\nb\n", 3, id="as johnrudge/xcover"),
        pytest.param("a b | x\na x:red\na x\nb x:red\nb x\n", 1, id="no colour excludes all"),
        pytest.param("2|a | x\na x:1\na x:1\na x:1\na x:2\na\n", 3 + 4, id="multiplicity"),
        pytest.param(colourings_of_a_cycle(7, 4), 3**7 - 3, id="chromatic polynomial"),
        pytest.param(equal_words(8), 2**8, id="many coloured items in an option"),
        pytest.param(
            dlx("ab", [(i, f"x:{c}") for i in "ab" for c in range(300)], "x"),
            300,
            id="many colours",
        ),
    ],
)
@pytest.mark.parametrize("method", ["", "--method sweep", "--method search"])
def test_colours(cli, text, expected, method):
    assert cli(f"cover count - --verify {method}", text) == f"{expected}\n"
    listed = cli(f"cover list - --json {method}", text).splitlines()
    assert len(listed) == len(set(listed)) == expected
    solutions = [json.loads(line)["options"] for line in listed]
    for verb in ("find", "sample"):
        assert (
            json.loads(cli(f"cover {verb} - --json --seed 1 {method}", text))["options"]
            in solutions
        )


def test_a_solution_is_printed_with_its_colours(cli):
    text = "a b | x y\nx:red a y\nb x:red\nb x:blue\n"
    assert cli("cover find -", text) == "x:red a y\nb x:red\n"
    answer = json.loads(cli("cover find - --json", text))
    assert answer["options"] == [["x:red", "a", "y"], ["b", "x:red"]]


def test_a_checkpoint_belongs_to_its_colours(cli):
    command = "cover count - --checkpoint saved --checkpoint-every 0"
    assert cli(command, "a b | x\na x:1\na x:2\nb x:1\nb x:2\n") == "2\n"
    cli.error(2, command, "a b | x\na x:1\na x:1\nb x:2\nb x:2\n")


def test_a_narrow_order_is_found(cli):
    text = dominoes(12, 40)
    answer = json.loads(cli("cover count - --json --verify --timeout 60", text))
    assert answer["count"] + "\n" == cli("tile count 12x40") and answer["method"] == "sweep"
    assert answer["verified_by"] == "dense"
    assert len(cli("cover sample - --seed 1 --timeout 60", text).splitlines()) == 240
    assert json.loads(cli("cover count - --estimate --json", text))["seconds"] < 10


def test_items_with_many_options_are_ordered_at_once(cli):
    options = [(i, "x", "y", "z") for i in "ab" for _ in range(20_000)]
    text = dlx("ab", [*options, ("a",), ("b",)], "xyz")
    assert cli("cover count - --timeout 60", text) == "40001\n"


def test_the_sweep_refutes_what_a_search_cannot(cli):
    text = dominoes(12, 12, walls=[(0, 0), (11, 11)])
    assert "no solution" in cli.error(1, "cover find - --timeout 60", text)
    assert cli("cover list - --timeout 60", text) == ""


def test_a_wide_cover_is_searched(cli):
    assert len(cli("cover find - --timeout 60", queens(40)).splitlines()) == 40
    assert len(cli("cover find - --method search --timeout 60", queens(100)).splitlines()) == 100
    assert cli("cover list - --limit 2 --json --timeout 60", queens(40)).count("search") == 2
    assert "time limit" in cli.error(3, "cover count - --timeout 0.3", queens(30))


def test_seeds(cli):
    for verb in ("find -", "sample - -n 3"):
        answers = [cli(f"cover {verb} --seed {seed}", queens(8)) for seed in range(6)]
        assert len(set(answers)) > 1
        assert cli(f"cover {verb} --seed 0 --threads 1", queens(8)) == answers[0]
    assert cli.run("cover find -", queens(8)).stderr == b""


@pytest.mark.parametrize("method", ["sweep", "search"])
def test_a_checkpoint_belongs_to_its_file(cli, method):
    command = f"cover count - --checkpoint saved --checkpoint-every 0 --method {method}"
    assert cli(command, queens(8)) == cli(command, queens(8)) == "92\n"
    assert any(Path("saved").iterdir())
    cli.error(2, command, queens(9))


def test_an_answer_has_the_options_as_the_file_has_them(cli):
    text = "| one way\nb a | x\nx\na x\nx b\n| or\nb\n"
    done = cli.run("cover find -", text)
    assert done.stdout == b"a x\nb\n" and b"an option has no primary item" in done.stderr
    answer = json.loads(cli("cover find - --json", text))
    assert (answer["options"], answer["indices"]) == ([["a", "x"], ["b"]], [1, 3])


@pytest.mark.parametrize(
    "text",
    [
        "a b c | x\r\na x\r\nb x\r\na\r\nb c\r\nc".encode("utf-16"),
        "\ufeff```\n  |title\n\n a\tb  1|c |x \na x\n\nb\u00a0x\na\nb c\nc\n```\n",
        '1:1|# "b" 0,0 0:1|é\n# é\n"b" é\n#\n"b" 0,0\n0,0\n',
    ],
)
def test_every_way_to_save_it(cli, text):
    assert cli("cover count -", text) == "3\n"


@pytest.mark.parametrize(
    "text, words",
    [
        ("| nothing", "no line of items"),
        ("a b a", "line 1, column 5: the item 'a' is named twice"),
        ("a | b | c", "line 1, column 7: a second |"),
        ("a b/a b a", "line 2, column 5: the item 'a' is twice"),
        ("row col/row/rwo col", "line 3, column 1: 'rwo' is not among the items of line 1"),
        ("My puzzle/a b/a", "a title or a comment with |"),
        ("a b/a,b", "put spaces between"),
        ("a | x/x a:red", "line 2, column 3: 'a' is a primary item, and takes no colour"),
        ("a | x/a x:", "line 2, column 3: 'x:' is not an item with a colour"),
        ("a | x/a x:red:blue", "is not an item with a colour"),
        ("a | x/a x:red x:red", "line 2, column 9: the item 'x' is twice"),
        ("a | x/a y:red", "line 2, column 3: 'y' is not among the items"),
        ("a | x/a :red", "':red' is not among the items"),
        ("a/a |3", "no costs"),
        ("a b|c", "line 1, column 3: 'b|c' is not an item"),
        ("2| a", "is not an item"),
        ("1:2 a", "is not an item"),
        ("3:1|a", "empty range"),
        ("a | 2|x", "a secondary item has no multiplicity"),
        ("ab c\0d/ab", "not a text file"),
    ],
)
def test_faults_are_located(cli, text, words):
    assert words in cli.error(2, "cover count -", text.replace("/", "\n"))
