import json
import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

SWEEP = "tile count 12x10 --pieces tetrominoes"
LONG_COUNTS = [
    SWEEP,
    "tile count 10x10 --pieces tetrominoes --distinct --verify",
    "tile count 300x20 --pieces monomino,domino --method profile --mod 2^61-1",
    "tile count 40x20 --pieces monomino,domino --method profile",
    "tile count 110x110 --method determinant",
    "tile count 1100x1100 --method determinant --mod 1e9+7",
    "tile count 2500x2498",
    "tile count 3000x3000 --wrap torus",
    "tile count 4000x1e18 --wrap torus --mod 1e9+7",
    "light count aztec:6 --by lamps",
    "light count 17x17 --reach neighbours --total --fewest",
]
SAVING = "--checkpoint saved --checkpoint-every 0"


def snapshots():
    return sorted(Path("saved").glob("*.checkpoint"))


def start(words, wanted=1):
    """Returns once the run has saved so many more times."""
    newest = snapshots()[-1:]
    process = subprocess.Popen(words, stdout=subprocess.PIPE)
    while wanted > 0:
        ended = process.poll() is not None
        if snapshots()[-1:] != newest:
            newest, wanted = snapshots()[-1:], wanted - 1
        else:
            assert not ended
        time.sleep(0.001)
    return process


def last_save():
    return max((int(path.stem.partition("-")[2]) for path in snapshots()), default=0)


def kill_after_a_save(words, more_turns):
    """The run gets a few milliseconds at a time, and stands still while the folder is looked at.

    So the kill comes soon after the save, however quick the machine and however late this process.
    """
    before = last_save()
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        while more_turns >= 0:
            process.send_signal(signal.SIGCONT)
            time.sleep(0.002)
            process.send_signal(signal.SIGSTOP)
            assert process.poll() is None, "the count ended before it could be killed"
            more_turns -= last_save() > before
        process.kill()
        assert process.wait() == -signal.SIGKILL and process.stdout.read() == b""


@pytest.mark.parametrize("command", LONG_COUNTS)
def test_a_count_survives_kills(cli, command):
    draw = random.Random(1)
    for threads in 1, 2, 1, 2:
        words = [cli.path, *f"{command} {SAVING} --threads {threads}".split()]
        kill_after_a_save(words, draw.randrange(4))
    killed_at = last_save()
    done = cli.run(f"{command} {SAVING}")
    assert b"resuming" in done.stderr
    assert last_save() > killed_at, "the last kill left no work to do"
    assert done.stdout.decode() == cli(command)
    assert len(snapshots()) <= 2 and not list(Path("saved").glob("*.part"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_saves_first_and_the_folder_is_locked(cli, stop):
    command = "tile count 900x10 --pieces tetrominoes --method sweep --mod 7 --checkpoint saved"
    with subprocess.Popen(["env", "--default-signal=HUP", cli.path, *command.split()]) as process:
        while not Path("saved/lock-0").exists():
            time.sleep(0.01)
        time.sleep(2)
        assert "another run" in cli.error(2, command)
        process.send_signal(stop)
        assert process.wait(30) == 130
    assert len(snapshots()) == 1


def test_damaged_and_foreign_files_are_left_alone(cli):
    answer = cli(f"{SWEEP} {SAVING}")
    assert "another problem" in cli.error(2, f"{SWEEP} --mod 7 {SAVING}")
    older, newer = snapshots()
    newer.write_bytes(newer.read_bytes()[:-3])
    done = cli.run(f"{SWEEP} --checkpoint saved")
    assert done.stdout.decode() == answer and older.name.encode() in done.stderr
    for path in snapshots():
        path.write_bytes(path.read_bytes().replace(b"sweep", b"swept"))
    before = [path.read_bytes() for path in snapshots()]
    assert "no checkpoint there is whole" in cli.error(2, f"{SWEEP} {SAVING}")
    assert [path.read_bytes() for path in snapshots()] == before and newer.exists()


def test_a_full_disk_keeps_the_last_good_snapshot(cli):
    kill_after_a_save([cli.path, *f"{SWEEP} {SAVING}".split()], 0)
    line = f"ulimit -f 0; {cli.path} {SWEEP} {SAVING}"
    assert subprocess.run(["bash", "-c", line], capture_output=True, check=False).returncode == 5
    done = cli.run(f"{SWEEP} {SAVING}")
    assert b"resuming" in done.stderr and done.stdout.decode() == cli(SWEEP)


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_ranks_print_one_answer(cli, ranks):
    board = cli("board random 9x9 --walls 5 --seed 1")
    for command in [
        "tile count - --pieces monomino,trominoes --by L3",
        "tile count 60x60 --method determinant --verify",
        "tile count 400x400 --wrap torus",
        "light count - --mod 1e18",
        "light count - --reach king --apart --most",
    ]:
        assert subprocess.check_output(cli.mpi(ranks, command), input=board, text=True) == cli(
            command, board
        )


@pytest.mark.parametrize("count", ["aztec:40000", "9000x10 --pieces tetrominoes --method sweep"])
def test_ranks_keep_a_time_limit(cli, count):
    words = cli.mpi(2, f"tile count {count} --timeout 1 --checkpoint saved")
    done = subprocess.run(words, capture_output=True, timeout=30, check=False)
    assert done.returncode == 3 and b"time limit" in done.stderr
    assert b"is saved" not in done.stderr or len(snapshots()) >= 2


def test_ranks_resume_after_one_is_killed(cli):
    words = cli.mpi(3, f"{SWEEP} {SAVING} --json")
    with start(words, 3) as job:
        children = subprocess.check_output(["pgrep", "-P", str(job.pid)], text=True).split()
        subprocess.run(["kill", "-9", children[-1]], check=True)
        assert job.wait(60) != 0
    assert "3 ranks" in cli.error(2, f"{SWEEP} {SAVING}")
    done = subprocess.run(words, capture_output=True, check=True)
    assert b"resuming" in done.stderr
    assert json.loads(done.stdout)["count"] + "\n" == cli(SWEEP)


def cores_of_busy_threads(words, wanted):
    """The cores that each may use, once so many threads of the one rank have worked for a while."""
    with subprocess.Popen([*words, "--timeout", "30"]) as job:
        try:
            while True:
                time.sleep(0.05)
                assert job.poll() is None, "too few threads were at work"
                found = subprocess.run(
                    ["pgrep", "-P", str(job.pid)], capture_output=True, text=True
                )
                stats = [
                    path.read_text().split()
                    for rank in found.stdout.split()
                    for path in Path(f"/proc/{rank}/task").glob("*/stat")
                ]
                busy = [int(stat[0]) for stat in stats if int(stat[13]) >= 30]  # ticks of user time
                if len(busy) >= wanted:
                    return [os.sched_getaffinity(thread) for thread in busy]
        finally:
            job.terminate()


def test_one_rank_has_all_the_cores_unless_the_user_binds_it(cli):
    cores = os.sched_getaffinity(0)
    if len(cores) < 2:
        pytest.skip("needs two cores")
    count = "tile count 600x600 --method determinant"
    assert all(own == cores for own in cores_of_busy_threads(cli.mpi(1, count, ""), 2))
    bound = cores_of_busy_threads(cli.mpi(1, count, "--bind-to hwthread"), 1)
    assert [len(own) for own in bound] == [1]
