"""Snapshots that releases wrote in the middle of a count still resume.

A run that ignored its snapshot and began again would print the right answer too. So each snapshot
is also resumed with its numbers changed, and then the answer must change with them.

Format 1 is in tests/cli/checkpoints-v1. Format 2, as commit efcea34 wrote it, is in
checkpoints-v2.tar.xz: for each row of checkpoints-v2.tsv a folder, with the run's inputs, its
checkpoint `saved`, and the `answer` of a run that was never stopped. Add to them; change nothing.
"""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest
from snapshot import SPOILERS, Snapshot

HERE = Path(__file__).parent
FOLDERS = sorted((HERE.parent / "cli/checkpoints-v1").iterdir())
SWEEPS = [folder for folder in FOLDERS if "sweep" in folder.name]
# One more than the symmetries of a square, so that Burnside's sum stays a multiple of them.
FACTOR = 9
# The folder "resultant" is from before the first product that is not 0, so it has nothing to spoil.
PARTS = {
    "orbits": "orbits",
    "primes": "results",
    "profile": "profile",
    "resultant-midway": "resultant",
}
RUNS = list(csv.DictReader((HERE / "checkpoints-v2.tsv").read_text().splitlines(), delimiter="\t"))


def each(folders):
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.name)


def copy_of(folder):
    """Its command, and its snapshot in the folder `saved`."""
    shutil.copytree(folder, "saved")
    (snapshot,) = map(Snapshot, Path("saved").glob("*.checkpoint"))
    assert snapshot.version == 1
    return (folder / "command").read_text(), snapshot


def counts(output):
    return [int(line.split()[-1]) for line in output.splitlines()]


@each(FOLDERS)
def test_it_resumes_to_the_answer_of_a_fresh_run(cli, folder):
    command, _ = copy_of(folder)
    done = cli.run(f"{command} --checkpoint saved")
    assert b"resuming" in done.stderr
    assert done.stdout.decode() == cli(command)


@each(SWEEPS)
def test_a_sweep_goes_on_from_its_saved_counts(cli, folder):
    command, snapshot = copy_of(folder)
    snapshot.change_counts_of_sweep(lambda count: FACTOR * count, FACTOR.bit_length())
    snapshot.store()
    fresh = counts(cli(command))
    resumed = counts(cli(f"{command} --checkpoint saved"))
    assert all(fresh)
    if "--distinct" in command:
        # Only the tilings that this one symmetry keeps are multiplied.
        assert "symmetry" in snapshot.in_hand and "symmetry 0" not in snapshot.in_hand
        assert resumed == counts((folder / "multiplied").read_text()) != fresh
    else:
        assert resumed == [FACTOR * count for count in fresh]


@each([folder for folder in FOLDERS if folder.name in PARTS])
def test_other_methods_go_on_from_their_saved_numbers(cli, folder):
    command, snapshot = copy_of(folder)
    SPOILERS[PARTS[folder.name]](snapshot)
    snapshot.store()
    assert cli(f"{command} --checkpoint saved") != cli(command)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkpoints")
    subprocess.run(["tar", "-xJf", HERE / "checkpoints-v2.tar.xz", "-C", folder], check=True)
    return folder


def resume(cli, run):
    command, ranks = f"{run['command']} --checkpoint saved", int(run["ranks"])
    words = cli.mpi(ranks, command) if ranks > 1 else [cli.path, *command.split()]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, check=False)


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["name"])
def test_format_2_resumes_to_the_answer_of_its_release(cli, archive, run):
    shutil.copytree(archive / run["name"], ".", dirs_exist_ok=True)
    done = resume(cli, run)
    assert (done.returncode, done.stdout) == (0, Path("answer").read_text()), done.stderr
    assert "resuming" in done.stderr


@pytest.mark.parametrize(
    "run, part",
    [
        pytest.param(run, part, id=f"{run['name']}-{part}")
        for run in RUNS
        for part in run["parts"].split()
    ],
)
def test_each_part_of_format_2_goes_into_the_answer(cli, archive, run, part):
    shutil.copytree(archive / run["name"], ".", dirs_exist_ok=True)
    for snapshot in map(Snapshot, Path("saved").rglob("*.checkpoint")):
        assert snapshot.version == 2
        if part == "results" or snapshot.in_hand:
            SPOILERS[part](snapshot)
            snapshot.store()
    done = resume(cli, run)
    assert done.returncode == (4 if "--verify" in run["command"] else 0), done.stderr
    assert done.stdout != Path("answer").read_text()
