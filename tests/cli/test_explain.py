"""The numbers in the working against brute force; random plans; and the reasons for no answer."""

import itertools
import json
import random
import re
from collections import Counter

import pytest

DOMINOES = [((0, 0), (0, 1)), ((0, 0), (1, 0))]
CORNERS = [
    tuple(sorted({(0, 0), (0, 1), (1, 0), (1, 1)} - {(r, c)})) for r in (0, 1) for c in (0, 1)
]


def explained(cli, command, stdin):
    """The JSON answer, which must be the plain one, and the tables of its steps by name."""
    plain = cli(command, stdin)
    assert cli(f"{command} --explain", stdin).endswith(f"\n\n{plain}")
    answer = json.loads(cli(f"{command} --explain --json", stdin))
    tables = {}
    for step in answer["working"]:
        tables.setdefault(step["step"], []).append(step["table"])
    return answer, tables


def board_of(seed, most):
    draw = random.Random(seed)
    height, width = draw.randint(1, most), draw.randint(2, most)
    return ["".join(draw.choices(".#", [7, seed % 2], k=width)) for _ in range(height)]


def open_cells(rows):
    return [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "."]


def sees(rows, a, b):
    (top, bottom), (left, right) = sorted([a[0], b[0]]), sorted([a[1], b[1]])
    between = "".join(row[left : right + 1] for row in rows[top : bottom + 1])
    return (top == bottom or left == right) and "#" not in between


@pytest.mark.parametrize("seed", range(12))
def test_each_share_is_the_placements_that_light_the_cell(cli, seed):
    rows = board_of(seed, 3)
    lamps, mod = [None, 2, None][seed % 3], [None, None, None, 10][seed % 4]
    options = (f" --lamps {lamps}" if lamps else "") + (f" --mod {mod}" if mod else "")
    answer, tables = explained(cli, f"light sum -{options}", "\n".join(rows))
    cells = open_cells(rows)
    sizes = [lamps] if lamps else range(len(cells) + 1)
    placements = [each for n in sizes for each in itertools.combinations(cells, n)]
    mod, total = mod or 2**64, 0
    for r, c in cells:
        sources = {other for other in cells if sees(rows, (r, c), other)}
        share = sum(not sources.isdisjoint(each) for each in placements)
        assert tables["sources"][0][r][c] == str(len(sources))
        assert tables["shares"][0][r][c] == str(share % mod)
        total += share
    assert sum(int(row[-1]) for row in tables["classes"][0]) % mod == total % mod
    assert answer["count"] == str(total % mod)


def partial_tilings(rows, forms, lines):
    """How often each set of later cells is covered, by pieces that start in the first lines."""
    found = Counter()
    later = {cell for cell in open_cells(rows) if cell[0] >= lines}

    def extend(bare):
        if bare <= later:
            found[frozenset(later - bare)] += 1
            return
        r, c = min(bare)
        for form in forms:
            piece = {(r + down - form[0][0], c + right - form[0][1]) for down, right in form}
            if piece <= bare:
                extend(bare - piece)

    extend(set(open_cells(rows)))
    return found


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    "options, forms",
    [
        ("", DOMINOES),
        ("--method sweep", DOMINOES),
        ("--pieces L3,I3", [*CORNERS, ((0, 0), (0, 1), (0, 2)), ((0, 0), (1, 0), (2, 0))]),
    ],
)
def test_each_profile_has_the_ways_to_it(cli, seed, options, forms):
    rows = board_of(seed, 5)
    answer, tables = explained(cli, f"tile count - {options}", "\n".join(rows))
    if len(rows[0]) > len(rows):
        rows = ["".join(column) for column in zip(*rows, strict=True)]
    for lines, table in enumerate(tables["profiles"], 1):
        shown = {}
        for profile, ways, *terms in table:
            ahead = open_cells(profile.replace("1", ".").split("/"))
            shown[frozenset((lines + r, c) for r, c in ahead)] = int(ways)
            assert not terms or sum(map(int, re.findall(r"(\d+) \(", terms[0]))) == int(ways)
        assert shown == partial_tilings(rows, forms, lines)
    assert answer["count"] == str(sum(partial_tilings(rows, forms, len(rows)).values()))


@pytest.mark.parametrize(
    "options",
    [
        "4x4 --wrap torus",
        "3x6 --wrap cylinder",
        "aztec:3 --mod 7 --verify",
        "3x4 --pieces L3,domino:1..3",
        "2x6 --pieces 1x3 --orient fixed",
        "4x4 --weights w",
        "walls.txt --method sweep",
    ],
)
def test_the_working_goes_with_other_options(cli, tmp_path, options):
    (tmp_path / "w").write_text("1/2 3\n\n2\n")
    (tmp_path / "walls.txt").write_text("#.\n##\n")
    _, tables = explained(cli, f"tile count {options}", "")
    assert tables["profiles"]


def sprayed(plan):
    cells = list(itertools.product(range(len(plan)), range(len(plan[0]))))
    return [
        [sum(plan[i][j] for i, j in cells if i == r or j == c) for c in range(len(plan[0]))]
        for r in range(len(plan))
    ]


def numbers(table):
    return [list(map(int, row)) for row in table]


def planted(cli, size, options=""):
    plan = json.loads(cli(f"spray generate {size} {options} --seed 3 --json"))["plan"]
    return plan, "\n".join(" ".join(str(30 + value) for value in row) for row in sprayed(plan))


@pytest.mark.parametrize("size", ["2x2", "2x6", "4x2", "8x8"])
def test_cross_sums_place_and_sign_the_sprayers(cli, size):
    plan, field = planted(cli, size)
    answer, tables = explained(cli, "spray solve - --base 30", field)
    crosses = sprayed(sprayed(plan))
    assert answer["plan"] == plan and numbers(tables["crosses"][0]) == crosses
    assert tables["parity"][0] == [[".*"[abs(x)] for x in row] for row in plan]
    sprayers = [(r, c) for r, row in enumerate(plan) for c, x in enumerate(row) if x]
    for (r, c), (*shown, sign, terms) in zip(sprayers, tables["signs"][0], strict=True):
        rest = crosses[r][c] - (len(plan) + len(plan[0]) - 1)
        row, column = (sum(cell[i] == (r, c)[i] for cell in sprayers) - 1 for i in (0, 1))
        others = [row, column, len(sprayers) - 1 - row - column]
        assert list(map(int, shown)) == [r + 1, c + 1, rest, *others]
        assert sign == ".+-"[plan[r][c]] and (terms == "none") == (sign == "-")
        if sign == "+":
            parts = numbers(re.findall(r"\((\d+)-(\d+)\)\*(\d+)", terms))
            assert sum((plus - minus) * n for plus, minus, n in parts) == rest
            assert [plus + minus for plus, minus, _ in parts] == [n for n in others if n]
    _, tables = explained(cli, "spray solve - --base 30 --method parity", field)
    assert numbers(tables["rest"][0]) == sprayed(sprayed([[x - abs(x) for x in r] for r in plan]))


@pytest.mark.parametrize("size, options", [("3x4", ""), ("4x4", "--range -5..9")])
def test_totals_are_shown_where_parity_does_not_apply(cli, size, options):
    plan, field = planted(cli, size, options)
    answer, tables = explained(cli, f"spray solve - --base 30 {options}", field)
    assert answer["method"] == "totals"
    for name, lines in [("rows", plan), ("columns", list(zip(*plan, strict=True)))]:
        pairs = enumerate(zip(sprayed(lines), lines, strict=True), 1)
        assert numbers(tables[name][0]) == [[i, sum(d), sum(x)] for i, (d, x) in pairs]
    assert [[eval(entry) for entry in row] for row in tables["strengths"][0]] == plan


@pytest.mark.parametrize(
    "code, command, stdin, words",
    [
        (3, "light sum 1e9x1e9 --mod 7", "", "400 cells"),
        (3, "tile count 1e9x1e9", "", "400 cells"),
        (3, "tile count 12x12", "", "3000 profiles"),
        (3, "tile count 20x20 --pieces hexominoes", "", "3000 profiles"),
        (3, "spray solve -", ("0 " * 22 + "\n") * 22, "400 cells"),
        (2, "spray solve -", "1 #\n1 0\n", "walls"),
        (2, "spray solve - -o plan.svg", "0 0\n0 0\n", "no picture"),
        (2, "tile count 4x4 --distinct", "", "(--distinct)"),
        (2, "tile count 4x4 --by domino", "", "(--by)"),
        (2, "tile count 4x4 --method formula", "", "rows and sweep"),
        (2, "light sum 4x4 --mod 7 --method stream", "", "histogram"),
    ],
)
def test_what_cannot_be_shown_is_refused(cli, code, command, stdin, words):
    assert words in cli.error(code, f"{command} --explain", stdin)


@pytest.mark.parametrize("size", ["1x1", "1x5", "5x1", "3x2", "6x7"])
@pytest.mark.parametrize("options", ["", "--walls 40", "--range 0..2", "--range -9..9 --sources 1"])
def test_a_generated_plan_reads_back(cli, size, options):
    command = f"spray generate {size} {options} --seed 5"
    plan = json.loads(cli(f"{command} --json"))["plan"]
    text = "\n".join(" ".join("#" if x is None else str(x) for x in row) for row in plan)
    field = json.loads(cli("spray apply - --json", cli(command)))["field"]
    assert f"{len(field)}x{len(field[0])}" == size
    assert field == json.loads(cli("spray apply - --json", text))["field"]


def test_a_column_of_numbers_is_one_column(cli):
    assert json.loads(cli("spray apply - --json", "-7\n15\n-7\n"))["field"] == [[1], [1], [1]]


def test_an_impossible_plan_is_refused(cli):
    assert "4 open cells" in cli.error(2, "spray generate 2x2 --sources 5 --seed 1")
    assert "0..3" in cli.error(2, "spray generate 2x2 --sources 1 --range 2..3 --seed 1")
    assert "(--range)" in cli.error(2, "spray generate 2x2 --sources 1 --range 0..0 --seed 1")
    assert "memory" in cli.error(3, "spray generate 1e9x1e9 --seed 1")


@pytest.mark.parametrize("options", ["8x8 --sources 20", "5x7 --sources 9", "6x6 --walls 20"])
def test_a_missing_base_is_named(cli, options):
    field = cli("spray apply - --base 30", cli(f"spray generate {options} --seed 2"))
    base = re.search(r"try (--base \d+),", cli.error(1, "spray solve -", field))[1]
    assert cli(f"spray apply - {base}", cli(f"spray solve - {base}", field)) == field
    assert "--walls" in options or base == "--base 30"
    assert "unless" not in cli.error(1, "spray solve - --base 0", field)


def test_without_a_base_that_fits_the_option_is_still_named(cli):
    assert "give it as --base" in cli.error(1, "spray solve -", "30 30\n30 90\n")


@pytest.mark.parametrize(
    "options, stdin, words",
    [
        ("999999999x999999999 --mod 7", "", "a multiple of 2"),
        ("1x7 --pieces I3,I5", "", "no sum of the areas"),
        ("10x10 --pieces T4", "", "50 black cells and 50 white"),
        ("-", "#...\n....\n....\n...#\n", "6 black cells and 8 white"),
        ("- --pieces domino,O4", "...##...\n#.####.#\n", "part at row 1, column 1"),
    ],
)
def test_a_count_of_zero_has_its_reason(cli, options, stdin, words):
    done = cli.run(f"tile count {options}", stdin)
    assert done.stdout == b"0\n" and words in done.stderr.decode()
    if "--pieces" in options:
        for verb in ("find", "sample --seed 1", "prob"):
            assert words in cli.error(1, f"tile {verb} {options}", stdin)


def test_a_residue_of_zero_has_none(cli):
    for options, stdin in [("2x2 --mod 2", ""), ("- --wrap cylinder --mod 1", ".#.\n")]:
        done = cli.run(f"tile count {options}", stdin)
        assert (done.stdout, done.stderr) == (b"0\n", b"")
