"""The benchmark cases: each makes its input, and names our command and the baseline's."""

import operator
import os
import random
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

FIRST_RELEASE, SECOND_RELEASE = "5436359", "efcea34"  # their commits


@dataclass
class Command:
    words: list[str]
    stdin: Path | None = None
    clock: Path | None = None  # where it writes the seconds that count, if not all of them do


@dataclass
class Case:
    ours: Command
    baseline: Command
    agree: Callable[[bytes, bytes], bool] = operator.eq


@dataclass
class Workshop:
    build: Path
    folder: Path

    def ours(self, arguments: str, stdin: Path | None = None) -> Command:
        return Command([str(self.build / "gridtally"), *arguments.split()], stdin)

    def baseline(self, arguments: str, stdin: Path | None = None) -> Command:
        name, *rest = arguments.split()
        return Command([str(self.build / f"baseline_{name}"), *rest], stdin)

    def release(
        self, arguments: str, stdin: Path | None = None, commit: str = FIRST_RELEASE
    ) -> Command:
        """A released program, which is built from git when it is first wanted."""
        source = self.build / f"release-{commit}"
        program = source / "build" / "gridtally"
        if not program.exists():
            source.mkdir(exist_ok=True)
            archive = source / "source.tar"
            steps: list[list[str | Path]] = [
                ["git", "-C", Path(__file__).parents[1], "archive", "-o", archive, commit],
                ["tar", "-xf", archive, "-C", source],
                ["cmake", "-S", source, "-B", program.parent, "--log-level=WARNING"],
                [
                    "cmake",
                    "--build",
                    program.parent,
                    f"-j{os.cpu_count()}",
                    "-t",
                    "gridtally_program",
                ],
            ]
            for step in steps:
                subprocess.run(step, stdout=sys.stderr, check=True)
        return Command([str(program), *arguments.split()], stdin)

    def save(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def ask(self, arguments: str, text: str = "") -> str:
        return subprocess.check_output(self.ours(arguments).words, input=text, text=True)


CASES: dict[str, tuple[float, Callable[[Workshop], Case]]] = {}


def case(name: str, target: float) -> Callable[[Callable[[Workshop], Case]], None]:
    return lambda prepare: CASES.update({name: (target, prepare)})


def board_with_holes(rows: int, columns: int, holes: int) -> str:
    """Single holes, apart from each other and the edge, as many black as white."""
    draw = random.Random(1)
    cells = [["."] * columns for _ in range(rows)]
    while holes > 0:
        r, c = draw.randrange(1, rows - 1), draw.randrange(1, columns - 1)
        around = [cells[r + i][c + j] for i in (-1, 0, 1) for j in (-1, 0, 1)]
        if (r + c) % 2 == holes % 2 and "#" not in around:
            cells[r][c] = "#"
            holes -= 1
    return "".join("".join(row) + "\n" for row in cells)


def random_plan(side: int, wall_share: float) -> str:
    draw = random.Random(1)
    weights = [1, 1, 1, 3 * wall_share / (1 - wall_share)]
    return "".join(" ".join(draw.choices("+-.#", weights, k=side)) + "\n" for _ in range(side))


@case("lamps: sum modulo 1e9+7, 6000x6000, 20% walls", 20)
def lamps(shop: Workshop) -> Case:
    rows = shop.ask("board random 6000x6000 --walls 20 --seed 1")
    board = shop.save("board", "6000 6000\n" + rows)
    return Case(shop.ours("light sum - --mod 1e9+7", board), shop.baseline("lamps", board))


@case("sprayers: solve, 3000x3000", 5)
def sprayers(shop: Workshop) -> Case:
    field = shop.save("field", shop.ask("spray apply -", random_plan(3000, 0)))
    return Case(shop.ours("spray solve -", field), shop.baseline("sprayers 3000 3000", field))


@case("profile: modulo 998244353, 40x22, 8 holes", 25)
def profile(shop: Workshop) -> Case:
    board = shop.save("board", board_with_holes(40, 22, 8))
    ours = shop.ours("tile count - --method profile --mod 998244353", board)
    return Case(ours, shop.baseline("profile 998244353", board))


@case("formula: 1000x1000, exact", 25)
def formula(shop: Workshop) -> Case:
    script = Path(__file__).with_name("baselines") / "square.gp"
    call = shop.save("call", "print(square(1000))\n")
    return Case(
        shop.ours("tile count 1000x1000"), Command(["gp", "-q", "-s", "1G", str(script)], call)
    )


@case("determinant: modulo 998244353, 1000x1000, 5,000 holes", 4)
def dissection(shop: Workshop) -> Case:
    board = shop.save("board", board_with_holes(1000, 1000, 5000))
    return Case(
        shop.ours("tile count - --mod 998244353", board), shop.baseline("dissect 998244353", board)
    )


@case("determinant: exact, 50x50, 24 holes", 200)
def exact_dissection(shop: Workshop) -> Case:
    board = shop.save("board", board_with_holes(50, 50, 24))
    return Case(shop.ours("tile count -", board), shop.baseline("dense", board))


def pieces_case(size: str, pieces: str, drawings: str) -> Callable[[Workshop], Case]:
    baseline = f"sweep {size.replace('x', ' ')} {drawings}"
    return lambda shop: Case(
        shop.ours(f"tile count {size} --pieces {pieces}"), shop.baseline(baseline)
    )


TETROMINOES = "#### #./#./## ##/## .##/##. ###/.#."
case("pieces: tetrominoes, 12x9", 50)(pieces_case("12x9", "tetrominoes", TETROMINOES))
case("pieces: L3, 18x16", 30)(pieces_case("18x16", "L3", "##/#."))
case("pieces: monomino,domino, 16x16", 60)(pieces_case("16x16", "monomino,domino", "# ##"))


PENTOMINOES = (
    ".##/##./.#. ##### #./#./#./## .#/.#/##/#. ##/##/#. ###/.#./.#. "
    "#.#/### #../#../### #../##./.## .#./###/.#. .#/##/.#/.# ##./.#./.##"
)


@case("search: count pentominoes, 6x10", 12)
def count_by_search(shop: Workshop) -> Case:
    ours = shop.ours("tile count 6x10 --pieces pentominoes:1 --method search")
    return Case(ours, shop.baseline(f"box 10 6 1 {PENTOMINOES}"))


@case("search: list pentominoes up to symmetry, 6x10", 8)
def list_by_search(shop: Workshop) -> Case:
    def same_in_any_order(ours: bytes, theirs: bytes) -> bool:
        return sorted(ours.strip().split(b"\n\n")) == sorted(theirs.strip().split(b"\n\n"))

    arguments = "tile list 6x10 --pieces pentominoes:1 --distinct"
    return Case(shop.ours(arguments), shop.release(arguments), same_in_any_order)


def seen_from(grid: list[list[str]], row: int, column: int) -> list[str]:
    """The variables of the cells that a lamp or sprayer there reaches."""
    names = [f"x{row}_{column}"]
    for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
        r, c = row + down, column + across
        while 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "#":
            names.append(f"x{r}_{c}")
            r, c = r + down, c + across
    return names


def plain_program(
    shop: Workshop, grid: list[list[str]], goal: str, bounds: str, cost: int
) -> Command:
    """CBC on a row for each open cell. `goal` is its relation, with {} for the cell's text."""
    cells = [(r, c) for r, row in enumerate(grid) for c, text in enumerate(row) if text != "#"]
    names = [f"x{r}_{c}" for r, c in cells]
    lines = ["Minimize", "cost: " + "\n + ".join(f"{cost} {name}" for name in names), "Subject To"]
    lines += [" + ".join(seen_from(grid, r, c)) + goal.format(grid[r][c]) for r, c in cells]
    lines += ["Bounds", *(bounds.format(name) for name in names), "Generals", *names, "End\n"]
    program = shop.save("program.lp", "\n".join(lines))
    return Command(["cbc", str(program), "solve", "solution", str(shop.folder / "solution")])


@case("sprayers: solve, 40x40, 20% walls", 20)
def walled_sprayers(shop: Workshop) -> Case:
    field = shop.ask("spray apply -", random_plan(40, 0.2))
    grid = [line.split() for line in field.splitlines()]

    def both_give_the_field(ours: bytes, theirs: bytes) -> bool:
        found = dict(re.findall(r"(x\d+_\d+) +(\S+)", (shop.folder / "solution").read_text()))
        rows = (
            ("#" if text == "#" else found.get(f"x{r}_{c}", "0") for c, text in enumerate(row))
            for r, row in enumerate(grid)
        )
        plans = ours.decode(), "\n".join(" ".join(row) for row in rows)
        return all(shop.ask("spray apply -", plan) == field for plan in plans)

    baseline = plain_program(shop, grid, " = {}", "-1 <= {} <= 1", 0)
    return Case(
        shop.ours("spray solve - --quiet", shop.save("field", field)), baseline, both_give_the_field
    )


@case("lightsout: solve, 200x200", 300)
def lightsout(shop: Workshop) -> Case:
    return Case(shop.ours("lightsout solve 200x200"), shop.baseline("lightsout 200"))


@case("lamps: fewest, 30x30, 20% walls", 1)
def fewest_lamps(shop: Workshop) -> Case:
    board = shop.ask("board random 30x30 --walls 20 --seed 1")

    def same_minimum(ours: bytes, theirs: bytes) -> bool:
        return (
            b"Optimal - objective value " + ours.split()[0] + b".0"
            in (shop.folder / "solution").read_bytes()
        )

    baseline = plain_program(shop, [list(row) for row in board.split()], " >= 1", "0 <= {} <= 1", 1)
    return Case(shop.ours("light min -", shop.save("board", board)), baseline, same_minimum)


@case("akari: generate 8, 25x25, hard, 33% walls", 10)
def akari(shop: Workshop) -> Case:
    def all_unique(ours: bytes, theirs: bytes) -> bool:
        puzzles = (ours + theirs).decode().split()
        return [shop.ask(f"akari count {puzzle}") for puzzle in puzzles] == ["1\n"] * 16

    ours = shop.ours(
        "akari generate 25x25 -n 8 --walls 33 --difficulty hard --format tatham --seed 1"
    )
    return Case(
        ours, Command(["/usr/games/sgt-lightup", "--generate", "8", "25x25b20s2d2#1"]), all_unique
    )


case("reach: count knights, 8x8", 60)(
    lambda shop: Case(shop.ours("light count 8x8 --reach knight"), shop.baseline("reach 8"))
)

PYTHON_SAMPLES = """
import sys, time, numpy
build, clock, board, samples = sys.argv[1:]
sys.path.insert(0, build + "/python")
from gridtally import tile
start = time.perf_counter()
tilings = tile.sample(board, n=int(samples), seed=1)
arrays = [numpy.asarray(tiling) for tiling in tilings]
with open(clock, "w") as file:
    print(time.perf_counter() - start, file=file)
print(*tilings, sep="\\n\\n")
"""


def python_case(board: str, samples: int) -> Callable[[Workshop], Case]:
    """Python's time is that of the calls, without starting it or importing NumPy."""

    def prepare(shop: Workshop) -> Case:
        clock = shop.folder / "clock"
        # The one that the package was built for, which need not be the one that runs this.
        cache = (shop.build / "CMakeCache.txt").read_text()
        python = re.findall(r"^_Python_EXECUTABLE:INTERNAL=(.*)", cache, re.M)[0]
        words = [python, "-c", PYTHON_SAMPLES, str(shop.build), str(clock), board]
        shell = shop.ours(f"tile sample {board} -n {samples} --seed 1")
        return Case(Command([*words, str(samples)], clock=clock), shell)

    return prepare


case("python: a sample of aztec:500 as an array", 0.5)(python_case("aztec:500", 1))
case("python: 1,000 samples of 64x64 as arrays", 0.5)(python_case("64x64", 1000))


def beside_release(arguments: str, commit: str = FIRST_RELEASE) -> Callable[[Workshop], Case]:
    return lambda shop: Case(shop.ours(arguments), shop.release(arguments, commit=commit))


for target, count in (
    (3, "24x24 --pieces monomino,domino"),
    (2, "12x12 --pieces tetrominoes --mod 998244353"),
    (2, "21x21 --pieces L3"),
):
    case(f"fold: {count}", target)(beside_release(f"tile count {count}"))


HARD_SQUARES = "--reach neighbours --apart --partial --mod 998244353"
for target, name, question in (
    (20, "dense: hard squares, 30x30", f"light count 30x30 {HARD_SQUARES}"),
    (4, "dense: dominating sets, 16x16", "light count 16x16 --reach neighbours --mod 998244353"),
    (2, "dense: 15x15 --pieces monomino,I3", "tile count 15x15 --pieces monomino,I3"),
    (3, "tally: tetrominoes by O4, 12x10", "tile count 12x10 --pieces tetrominoes --by O4"),
):
    case(name, target)(beside_release(question, SECOND_RELEASE))


@case("dense: hard squares, 30x30, 12 holes", 20)
def walled_hard_squares(shop: Workshop) -> Case:
    board = shop.save("board", board_with_holes(30, 30, 12))
    question = f"light count - {HARD_SQUARES}"
    return Case(shop.ours(question, board), shop.release(question, board, SECOND_RELEASE))


@case("array: hard squares by a rule, 30x30", 0.67)
def hard_squares_by_rule(shop: Workshop) -> Case:
    return Case(
        shop.ours("array count 30x30 --where neighbours:x*sum==0 --mod 998244353"),
        shop.ours(f"light count 30x30 {HARD_SQUARES}"),
    )


def loops_case(holes: int) -> Callable[[Workshop], Case]:
    def prepare(shop: Workshop) -> Case:
        board = shop.save("board", "16 16\n" + board_with_holes(16, 16, holes))
        ours = shop.ours("path count - --loop --all-cells --mod 998244353", board)
        return Case(ours, shop.baseline("loops", board))

    return prepare


case("paths: loops through every cell, 16x16", 80)(loops_case(0))
case("paths: the same with 4 holes", 80)(loops_case(4))


@case("ranks: two of one thread beside one, tetrominoes, 12x12", 1.4)
def ranks(shop: Workshop) -> Case:
    def on(count: int) -> Command:
        launch = f"mpirun --allow-run-as-root --host localhost:2 -n {count}"
        arguments = "tile count 12x12 --pieces tetrominoes --mod 998244353 --threads 1"
        return Command([*launch.split(), str(shop.build / "gridtally-mpi"), *arguments.split()])

    return Case(on(2), on(1))


case("solids: count pentominoes, 2x5x6", 50)(
    lambda shop: Case(
        shop.ours("tile count 2x5x6 --pieces pentominoes:1"),
        shop.baseline(f"box 6 5 2 {PENTOMINOES}"),
    )
)


@case("solids: the Bedlam cube, on one thread", 2)
def bedlam(shop: Workshop) -> Case:
    drawings = (
        ".#./###/.#. ###|.#./.#.|... ###|.../..#|..# ###|..#/#..|... "
        "##./.##/..# ##./.##/.#. ###|.../.#.|.#. ###|#../#..|... "
        "##.|.##/#..|... ###|..#/.#.|... ##.|.##/.#.|... ##.|.#./...|.## ##|../#.|#. "
    )
    pieces = ",".join(f"{drawing}:1" for drawing in drawings.split())
    arguments = f"tile count 4x4x4 --pieces {pieces} --distinct --threads 1"
    return Case(shop.ours(arguments), shop.release(arguments, commit=SECOND_RELEASE))


@case("floating: prob, 200x200, 200 holes", 25)
def floating_prob(shop: Workshop) -> Case:
    def nearly_equal(ours: bytes, theirs: bytes) -> bool:
        shares = (map(float, re.findall(rb"[\d.e+-]*\d", text)) for text in (ours, theirs))
        return all(abs(a - b) <= 1e-9 for a, b in zip(*shares, strict=True))

    board = shop.save("board", board_with_holes(200, 200, 200))
    return Case(shop.ours("tile prob -", board), shop.release("tile prob -", board), nearly_equal)


@case("floating: sample, 300x300, 24 holes", 30)
def floating_sample(shop: Workshop) -> Case:
    board = shop.save("board", board_with_holes(300, 300, 24))

    def both_are_tilings(*tilings: bytes) -> bool:
        question = f"tile count {board} --given -"
        return all(shop.ask(question, tiling.decode()) == "1\n" for tiling in tilings)

    arguments = "tile sample - --seed 1"
    return Case(shop.ours(arguments, board), shop.release(arguments, board), both_are_tilings)
