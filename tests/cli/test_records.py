"""The b-files in records/, and the script that remakes them."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

RECORDS = Path(__file__).resolve().parents[2] / "records"
HEADING, *ROWS = (RECORDS / "entries.tsv").read_text().splitlines()
ENTRIES = list(csv.reader(ROWS, delimiter="\t"))
NAMES = [entry[0] for entry in ENTRIES]
# From the offset on, the terms that an entry of the OEIS has before the first that we count.
CONVENTIONS = {"A067958": ["1 1"], "A271507": ["1 1"], "A145157": ["1 1"], "A001184": ["0 1"]}


@pytest.mark.parametrize("name, command, first, seen, last", ENTRIES, ids=NAMES)
def test_a_b_file_has_every_n_and_begins_as_its_series(cli, name, command, first, seen, last):
    lines = (RECORDS / f"b{name[1:]}.txt").read_text().splitlines()
    conventions = CONVENTIONS.get(name, [])
    assert lines[: len(conventions)] == conventions
    del lines[: len(conventions)]
    assert int(last) > int(seen)
    assert [int(line.split()[0]) for line in lines] == list(range(int(first), int(last) + 1))
    to = max(int(first) + 2, int(seen) // 2)
    recomputed = cli(f"{command} --from {first} --to {to}").splitlines()
    assert recomputed == lines[: to - int(first) + 1]


def remake(row):
    Path("entries.tsv").write_text(f"{HEADING}\n{row}\n")
    words = [sys.executable, RECORDS / "remake.py", "--table", "entries.tsv"]
    return subprocess.run(words, capture_output=True, text=True, check=False)


@pytest.mark.usefixtures("cli")
def test_the_script_writes_a_b_file_and_a_row():
    done = remake("A219994\ttile series nxn --pieces domino,L3\t1\t3\t5")
    assert done.returncode == 0, done.stderr
    assert Path("b219994.txt").read_text() == "1 0\n2 2\n3 8\n4 380\n5 21272\n"
    assert done.stdout.splitlines()[-1].startswith("| A219994 | 3 | 5 | ")


@pytest.mark.usefixtures("cli")
def test_the_script_keeps_the_terms_before_its_first():
    Path("b219994.txt").write_text("0 1\n1 9\n")
    assert remake("A219994\ttile series nxn --pieces domino,L3\t1\t2\t3").returncode == 0
    assert Path("b219994.txt").read_text() == "0 1\n1 0\n2 2\n3 8\n"


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize(
    "check, status, reason",
    [
        ("", 0, "no independent check"),
        ("primes", 0, "no independent check"),
        ("recurrence in another order", 0, "no independent check"),
        ("search", 5, "ended with status 5"),
    ],
)
def test_the_script_keeps_a_b_file_when_it_fails(monkeypatch, check, status, reason):
    answer = json.dumps({"n": 1, "count": "7", "method": "sweep", "verified_by": check})
    stand_in = Path("gridtally")
    stand_in.write_text(f"#!/bin/sh\necho '{answer}'\nexit {status}\n")
    stand_in.chmod(0o755)
    monkeypatch.setenv("GRIDTALLY_BUILD", str(Path.cwd()))
    Path("b000001.txt").write_text("0 1\n")
    done = remake("A000001\ttile series nxn\t0\t0\t1")
    assert done.returncode == 1
    assert reason in done.stderr
    assert Path("b000001.txt").read_text() == "0 1\n"
