"""Usage: planner.py BUILD [--seed S] [--questions N]. Holds the default against each forced method.

It asks seeded questions of every family, verb and lattice. Where the default takes longer than
0.3 s, or refuses, each method is forced in turn, and the worst ratio of the times is reported.
Times are those of the processor, on one thread. A forced run is stopped once it cannot be the best.
"""

import argparse
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

NOTICED_SECONDS = 0.3
TARGET = 3
# A default that is stopped here still shows a ratio above the target, if a method takes a third.
LONGEST_SECONDS = 2.4
ANSWERS = (0, 1)  # exit codes: 1 says that there is no solution


@dataclass
class Question:
    words: str
    stdin: str = ""


@dataclass
class Run:
    seconds: float
    code: int
    output: bytes


def supplied(draw: random.Random, names: list[str], most: int) -> str:
    """Some of the pieces, with or without limits."""
    limits = ["", "", ":1", ":2", ":0..1", ":0..2", ":0..4"]
    first, *others = draw.sample(names, draw.randint(1, most))
    return ",".join([first, *(name + draw.choice(limits) for name in others)])


def holed(draw: random.Random, rows: int, columns: int) -> str:
    share = draw.choice([0.05, 0.1, 0.2])
    lines = ("".join(".#"[draw.random() < share] for _ in range(columns)) for _ in range(rows))
    return "\n".join(lines) + "\n"


def free_pieces(draw: random.Random) -> Question:
    pieces = supplied(draw, ["domino", "L3", "I3", "T4", "L4", "I4", "S4", "P5", "Y5", "L5"], 3)
    more = draw.choice(["", "", "", "--wrap cylinder", "--wrap torus", "--rule tatami"])
    rows, columns = draw.randint(5, 12), draw.choice([6, 8, 10, 12, 20, 40, 60])
    if not more and draw.random() < 0.3:
        return Question(f"- --pieces monomino:0..3,{pieces}", holed(draw, rows + 2, columns))
    return Question(f"{rows}x{columns} --pieces {pieces} {more}")


def puzzle(draw: random.Random) -> Question:
    boards = {
        "pentominoes:1": ["3x20", "4x15", "5x12", "2x3x10", "6x10 --wrap cylinder"],
        "pentominoes:0..1": ["5x5", "5x7", "5x9", "4x10", "2x3x5", "2x4x5"],
        "tetrominoes:2,domino:0..2": ["4x10", "6x7", "4x11"],
        "tetrominoes:0..3": ["6x6", "4x12", "6x8", "7x8"],
        "hexominoes:0..1": ["4x6", "5x6", "6x6", "3x12"],
        "Y5": ["10x15", "10x20", "15x15", "2x5x6", "3x4x5", "4x4x5"],
    }
    pieces = draw.choice(list(boards))
    return Question(f"{draw.choice(boards[pieces])} --pieces {pieces}")


def other_lattice(draw: random.Random) -> Question:
    a, b, c = draw.randint(1, 4), draw.randint(3, 5), draw.randint(4, 9)
    triangles = draw.choice(["lozenge", "triamonds", "tetriamonds", "hexiamonds:0..1"])
    hexagons = draw.choice(["dihex", "trihexes", "tetrahexes", "tetrahexes:0..2"])
    cubes = draw.choice(["domino", "L3", "T4", "I3", "tetracubes:0..1", "domino,L3:2"])
    choices = [
        f"hexagon:{a + 1},{b},{b} --pieces {triangles}",
        f"{b + 1}x{c + 3} --lattice hex --pieces {hexagons}",
        f"{a}x{b}x{c} --pieces {cubes}",
    ]
    return Question(draw.choice(choices))


def dominoes(draw: random.Random) -> Question:
    rows, columns = draw.choice([2, 6, 10, 14, 18, 40]), draw.choice([12, 20, 50, 400])
    more = ["", "--wrap cylinder", "--wrap torus", "--weight domino=2", "--rule fault-free"]
    return Question(f"{rows}x{columns} {draw.choice([*more, '--pieces monomino,domino'])}")


def tilings(draw: random.Random) -> Question:
    board = draw.choice([free_pieces, free_pieces, puzzle, other_lattice, dominoes])(draw)
    verbs = ["count", "count", "count --mod 1e9+7", "find", "list --limit 3", "sample", "prob"]
    if "--wrap" not in board.words:
        verbs.append("count --distinct")
    return Question(f"tile {draw.choice(verbs)} {board.words}", board.stdin)


def lamps(draw: random.Random) -> Question:
    rows, columns = draw.randint(5, 11), draw.randint(6, 14)
    reach = draw.choice(["rook", "bishop", "queen", "neighbours", "king", "knight"])
    solid = f"{draw.randint(2, 4)}x{draw.randint(3, 4)}x{rows} --reach neighbours"
    board = draw.choice(
        [
            Question(f"{rows}x{columns} --reach {reach}"),
            Question(f"{rows}x{rows} --reach {reach}"),
            Question(f"{rows}x{rows} --reach {reach} --wrap torus"),
            Question(f"- --reach {reach}", holed(draw, rows + 3, columns)),
            Question(f"{rows + 3}x{columns} --lattice hex --reach neighbours"),
            Question(f"{rows}x{2 * columns} --lattice triangle --reach neighbours"),
            Question(solid),
        ]
    )
    few = f"--lamps {draw.randint(3, 8)}"
    which = ["", "--apart", "--apart --partial", "--fewest", "--apart --most", few]
    which += ["--apart --fewest", f"--apart --partial {few}"]
    verb = draw.choice(["count", "count", "count", "find", "list --limit 3", "sample", "prob"])
    return Question(f"light {verb} {board.words} {draw.choice(which)}", board.stdin)


def queens(draw: random.Random) -> list[list[str]]:
    side = range(draw.randint(9, 13))
    return [[f"r{r}", f"c{c}", f"_a{r + c}", f"_b{r - c}"] for r in side for c in side]


def langford_pairs(draw: random.Random) -> list[list[str]]:
    n = draw.randint(9, 13)
    places = ((k, i) for k in range(1, n + 1) for i in range(2 * n - k - 1))
    return [[f"n{k}", f"s{i}", f"s{i + k + 1}"] for k, i in places]


def shuffled_strip(draw: random.Random) -> list[list[str]]:
    """Bars on a strip, with nothing in the order of the options to tell its shape."""
    rows, columns, bar = draw.randint(6, 14), draw.choice([12, 24, 60]), draw.randint(2, 4)
    across = [[(r, c + i) for i in range(bar)] for r in range(rows) for c in range(columns)]
    down = [[(r + i, c) for i in range(bar)] for r in range(rows) for c in range(columns)]
    bars = [cells for cells in across + down if cells[-1][0] < rows and cells[-1][1] < columns]
    draw.shuffle(bars)
    return [[f"{r},{c}" for r, c in cells] for cells in bars]


def random_sets(draw: random.Random) -> list[list[str]]:
    """One part or two, which share nothing."""
    items, size = draw.randint(24, 48), draw.randint(3, 4)
    return [
        [f"{part}{item}" for item in draw.sample(range(items - items % size), size)]
        for part in draw.choice(["a", "ab"])
        for _ in range(items * draw.randint(4, 6))
    ]


def covers(draw: random.Random) -> Question:
    options = draw.choice([queens, langford_pairs, shuffled_strip, random_sets])(draw)
    items = list(dict.fromkeys(item for option in options for item in option))
    secondary = [item for item in items if item.startswith("_")]
    heading = [item for item in items if item not in secondary] + ["|"] * bool(secondary)
    text = "".join(" ".join(line) + "\n" for line in [heading + secondary, *options])
    verb = draw.choice(["count", "count", "find", "list --limit 3", "sample"])
    return Question(f"cover {verb} -", text)


def paths(draw: random.Random) -> Question:
    rows, columns = draw.randint(7, 14), draw.choice([8, 10, 12, 14, 30])
    board = draw.choice(
        [
            Question(f"{rows}x{columns}"),
            Question(f"{rows}x{columns}"),
            Question("-", holed(draw, rows + 2, columns)),
            Question(f"{rows // 2 + 1}x{columns} --wrap {draw.choice(['cylinder', 'torus'])}"),
            Question(f"{rows // 2 + 1}x{columns} --reach {draw.choice(['king', 'knight'])}"),
            Question(f"{rows - 2}x{columns} --lattice {draw.choice(['hex', 'triangle'])}"),
        ]
    )
    which = draw.choice(["", "--loop", "--loops", "--start nw", "--start nw --end se"])
    more = draw.choice(["", "--all-cells", "--all-cells", "--mod 1e9+7", "--by length"])
    return Question(f"path count {board.words} {which} {more}", board.stdin)


def arrays(draw: random.Random) -> Question:
    rules = [
        "--values 0..2 --where neighbours:count(x)==0",
        "--values 0..3 --where king:count(x)==0",
        "--where ab/cd:a+b+c+d!=2",
        "--where abc:a+b>0 --where a/b/c:a+c>0",
        "--where neighbours:sum==1||sum==2",
        "--where knight:x*sum==0",
        "--values 0..4 --where ab:abs(a-b)<2 --where a/b:abs(a-b)<2",
        "--values 0..5 --where ab:a<=b --where a/b:a<=b",
    ]
    more = draw.choice(["", "", "--mod 1e9+7", "--wrap cylinder", "--score a:a --by score"])
    size = f"{draw.randint(6, 16)}x{draw.choice([8, 12, 16, 40])}"
    return Question(f"array count {size} {draw.choice(rules)} {more}")


FAMILIES: list[Callable[[random.Random], Question]] = [
    tilings,
    tilings,
    tilings,
    lamps,
    lamps,
    covers,
    paths,
    arrays,
]


def run(program: Path, question: Question, method: str, most_seconds: float) -> Run:
    """The kernel stops it after so much time of the processor."""
    words = [str(program), *question.words.split(), "--threads", "1", "--seed", "1", "--quiet"]
    words += ["--max-memory", "2G", *(["--method", method] if method else [])]
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as sink:
        source.write(question.stdin.encode())
        source.seek(0)
        child = subprocess.Popen(
            words,
            stdin=source,
            stdout=sink,
            stderr=sink,
            preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, most_seconds),  # noqa: PLW1509
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        sink.seek(0)
        return Run(usage.ru_utime + usage.ru_stime, child.returncode, sink.read())


def methods_for(program: Path, question: Question) -> list[str]:
    """From its refusal of a name that it does not know."""
    refusal = run(program, question, "unknown", LONGEST_SECONDS).output.decode()
    listed = re.search(r"choose from ([\w, ]+)", refusal)
    return [name for name in listed[1].split(", ") if name != "primes"] if listed else []


def best_forced(program: Path, question: Question, seconds: float) -> tuple[str, Run] | None:
    """The quickest method that answers within so long."""
    best = None
    for method in methods_for(program, question):
        forced = run(program, question, method, seconds)
        if forced.code in ANSWERS:
            best, seconds = (method, forced), max(forced.seconds, 0.001)
    return best


def main(program: Path, seed: int, questions: int) -> int:
    print("| Question | Default | Best forced | Ratio |\n|---|---|---|---|")
    worst, compared, differed = 1.0, 0, False
    for number in range(questions):
        draw = random.Random(f"{seed} {number}")
        question = draw.choice(FAMILIES)(draw)
        default = run(program, question, "", LONGEST_SECONDS)
        has_answered = default.code in ANSWERS
        if default.code == 2 or (has_answered and default.seconds <= NOTICED_SECONDS):
            continue
        compared += 1
        # A method that is not twice as quick is of no interest.
        patience = default.seconds / 2 if has_answered else LONGEST_SECONDS / TARGET
        best = best_forced(program, question, patience)
        if best is None:
            continue
        method, forced = best
        seconds = default.seconds if has_answered else max(default.seconds, LONGEST_SECONDS)
        ratio = seconds / max(forced.seconds, 0.001)
        worst = max(worst, ratio)
        differs = has_answered and " count" in question.words and default.output != forced.output
        differed |= differs
        outcome = "" if has_answered else ", refused" if default.code > 0 else ", stopped"
        print(
            f"| {number}: `{' '.join(question.words.split())}` | {default.seconds:.2f} s{outcome} "
            f"| {method}, {forced.seconds:.2f} s | {ratio:.1f}{' OUTPUTS DIFFER' * differs} |",
            flush=True,
        )
    verdict = f"{worst:.1f}" if worst > 1 else "below 2"
    print(f"\nOf {questions} questions, {compared} were slow or refused by default.")
    print(f"The worst ratio is {verdict}, and the target is {TARGET}.")
    return 1 if differed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--questions", type=int, default=200)
    given = parser.parse_args()
    sys.exit(main(given.build / "gridtally", given.seed, given.questions))
