"""Usage: run.py BUILD [NAME...]. Times whole processes, and compares what they print."""

import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from cases import CASES, Command, Workshop

LONG_SECONDS = 3  # a run of more is made once
ROUNDS = 3
SECONDS_A_ROUND = 0.5


@dataclass
class Timing:
    seconds: list[float]
    mebibytes: float
    output: bytes


def run_once(command: Command, output: Path, prefix: list[str]) -> float:
    with open(command.stdin or "/dev/null") as source, output.open("w") as sink:
        start = time.perf_counter()
        subprocess.run(prefix + command.words, stdin=source, stdout=sink, check=True)
        seconds = time.perf_counter() - start
    return float(command.clock.read_text()) if command.clock else seconds


def warm_up(command: Command, folder: Path) -> Timing:
    """A long run needs no warming up, so its time is kept."""
    peak = folder / "peak"
    seconds = run_once(command, folder / "output", ["time", "-f", "%M", "-o", str(peak)])
    kept = [seconds] if seconds > LONG_SECONDS else []
    return Timing(kept, int(peak.read_text()) / 1024, (folder / "output").read_bytes())


def measure(commands: list[Command], folder: Path) -> list[Timing]:
    """The commands take turns, so that a busy moment falls on all of them."""
    timings = [warm_up(command, folder) for command in commands]
    short = [pair for pair in zip(commands, timings, strict=True) if not pair[1].seconds]
    for _ in range(ROUNDS):
        for command, timing in short:
            end = time.perf_counter() + SECONDS_A_ROUND
            while time.perf_counter() < end:
                timing.seconds.append(run_once(command, folder / "output", []))
    return timings


def main(build: Path, wanted: list[str]) -> int:
    print("| Case | Time | Memory | Baseline | Memory | Ratio | Target |\n" + "|---" * 7 + "|")
    differed = False
    for name, (target, prepare) in CASES.items():
        if wanted and not any(word in name for word in wanted):
            continue
        with tempfile.TemporaryDirectory() as folder:
            case = prepare(Workshop(build, Path(folder)))
            timings = measure([case.ours, case.baseline], Path(folder))
            agreed = case.agree(timings[0].output, timings[1].output)
        ours, baseline = (statistics.median(timing.seconds) for timing in timings)
        differed |= not agreed
        verdict = "OUTPUTS DIFFER" if not agreed else "missed" if baseline < target * ours else ""
        print(
            f"| {name} | {ours:.3g} s | {timings[0].mebibytes:.0f} MiB "
            f"| {baseline:.3g} s | {timings[1].mebibytes:.0f} MiB "
            f"| {baseline / ours:.1f}x | {f'{target:g}x {verdict}'.strip()} |",
            flush=True,
        )
    return 1 if differed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
