#!/usr/bin/env python3
"""Remakes the b-files of entries.tsv, and prints a row of docs/records.md for each.

A b-file is replaced only when every term beyond the last one seen has been confirmed.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("GRIDTALLY_BUILD", HERE.parent / "build"))

# Methods that run on the engine of another.
ENGINES = {"primes": "sweep", "recurrence": "sweep", "bands": "sweep", "diagonals": "profile"}


class Failure(Exception):
    """Why an entry's b-file cannot be made."""


@dataclass(frozen=True)
class Entry:
    name: str
    command: str
    first: int
    last_seen: int
    last: int


@dataclass(frozen=True)
class Term:
    n: int
    digits: str
    method: str
    check: str

    def is_confirmed(self) -> bool:
        """Whether the check shares neither the order of the count nor its pruning."""
        checker = self.check.partition(" ")[0]
        # A recurrence "in another order" only begins at a later row.
        if checker in ("", "recurrence"):
            return False
        is_same_engine = ENGINES.get(checker, checker) == ENGINES.get(self.method, self.method)
        return not is_same_engine or "in another order" in self.check


def read_entries(table: Path) -> dict[str, Entry]:
    with table.open(newline="") as file:
        _heading, *rows = csv.reader(file, delimiter="\t")
    return {name: Entry(name, command, *map(int, ns)) for name, command, *ns in rows}


def terms_of(entry: Entry, first: int, last: int, options: list[str]) -> list[Term]:
    words = [*entry.command.split(), "--from", str(first), "--to", str(last), "--json", *options]
    done = subprocess.run([BUILD / "gridtally", *words], stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        raise Failure(f"gridtally {' '.join(words)} ended with status {done.returncode}")
    return [
        Term(line["n"], line["count"], line["method"], line.get("verified_by", ""))
        for line in map(json.loads, done.stdout.splitlines())
    ]


def processor_seconds() -> float:
    """Of all the programs that have been run so far."""
    return os.times().children_user + os.times().children_system


def new_term(entry: Entry, n: int, options: list[str]) -> tuple[Term, float]:
    """A confirmed term, and the processor's seconds that its count took without the check."""
    with tempfile.TemporaryDirectory() as folder:
        # The second run finds the count in the checkpoint, and has only the check to do.
        options = [*options, "--checkpoint", folder]
        start = processor_seconds()
        terms_of(entry, n, n, options)
        seconds = processor_seconds() - start
        [term] = terms_of(entry, n, n, [*options, "--verify"])
    if not term.is_confirmed():
        raise Failure(f"term {n} has no independent check (it has {term.check or 'none'})")
    return term, seconds


def lines_before(first: int, b_file: Path) -> list[str]:
    """A b-file starts at the entry's offset, where a term may be a convention and not a count."""
    lines = b_file.read_text().splitlines(keepends=True) if b_file.exists() else []
    return [line for line in lines if int(line.split()[0]) < first]


def remake(entry: Entry, folder: Path, options: list[str]) -> str:
    """Writes the entry's b-file, and returns its row."""
    seen = terms_of(entry, entry.first, entry.last_seen, options)
    timed = [new_term(entry, n, options) for n in range(entry.last_seen + 1, entry.last + 1)]
    new = [term for term, _ in timed]

    draft = folder / f"b{entry.name[1:]}.draft"
    b_file = draft.with_suffix(".txt")
    lines = [f"{term.n} {term.digits}\n" for term in seen + new]
    draft.write_text("".join(lines_before(entry.first, b_file) + lines))
    draft.replace(b_file)

    seconds = timed[-1][1]
    checks = "; ".join(dict.fromkeys(term.check for term in new))
    return f"| {entry.name} | {entry.last_seen} | {entry.last} | {seconds:.1f} s | {checks} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entries", nargs="*", metavar="ENTRY", help="such as A219994; default: all")
    parser.add_argument(
        "--table", type=Path, default=HERE / "entries.tsv", help="the b-files go beside it"
    )
    parser.add_argument("--threads", help="passed on to gridtally")
    arguments = parser.parse_args()
    entries = read_entries(arguments.table)
    if unknown := [name for name in arguments.entries if name not in entries]:
        parser.error(f"not in {arguments.table}: {', '.join(unknown)}")
    options = ["--threads", arguments.threads] if arguments.threads else []

    print("| Entry | Last term seen | Our last term | Time | Check |\n|---|---|---|---|---|")
    status = 0
    for name in arguments.entries or entries:
        try:
            print(remake(entries[name], arguments.table.parent, options), flush=True)
        except (Failure, OSError) as failure:
            print(f"{name}: {failure}; its b-file is left as it is", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
