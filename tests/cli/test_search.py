"""Counting and listing by search, and the choice between it and the sweep."""

import json
from pathlib import Path

import pytest

PENTOMINOES = "--pieces pentominoes:1"
# Its sweep is predicted to fit 250 KiB, and does not.
UNDERRATED = "tile count 6x6 --pieces tetrominoes,monomino:2,domino:1"


@pytest.mark.parametrize("board, classes", [("6x10", 2339), ("5x12", 1010), ("3x20", 2)])
def test_a_puzzle_goes_by_search_unasked(cli, board, classes):
    counted = json.loads(cli(f"tile count {board} {PENTOMINOES} --json"))
    # On the narrowest board, the sweep ends within its first trials.
    assert counted == {
        "count": str(4 * classes),
        "method": "sweep" if board == "3x20" else "search",
    }
    assert int(cli(f"tile count {board} {PENTOMINOES} --distinct")) == classes
    listed = cli(f"tile list {board} {PENTOMINOES} --distinct")
    assert len(set(listed.strip().split("\n\n"))) == classes
    assert listed == cli(f"tile list {board} {PENTOMINOES} --distinct --threads 1")


def test_a_stopped_search_resumes(cli):
    command = f"tile count 8x8 {PENTOMINOES},O4:1 --method search --checkpoint saved"
    assert "is saved" in cli.error(3, f"{command} --threads 1 --timeout 0.15")
    assert list(Path("saved").glob("*.checkpoint"))
    assert int(cli.run(command).stdout) == 8 * 16146


def test_a_sweep_out_of_memory_gives_way_unless_it_was_named(cli):
    small = f"{UNDERRATED} --max-memory 250K"
    assert "memory" in cli.error(3, f"{small} --method sweep")
    done = cli.run(f"{small} --json --checkpoint saved")
    assert b"the search takes over" in done.stderr
    counted = json.loads(done.stdout)
    assert counted == {"count": cli(f"{UNDERRATED} --method sweep").strip(), "method": "search"}
    again = cli.run(f"{small} --json --checkpoint saved")
    assert b"takes over" not in again.stderr and json.loads(again.stdout) == counted
