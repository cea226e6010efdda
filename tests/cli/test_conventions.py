import json
import os
import pty
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

SLOW = "tile count 4000x24 --pieces monomino,domino --method profile"


def listed(text):
    return re.findall(r"^  (\w+)  ", text.partition("Subcommands:")[2], re.M)


def test_every_verb_has_an_example_that_works(cli):
    path = {**os.environ, "PATH": f"{cli.build}:{os.environ['PATH']}"}
    verbs = [(f, v) for f in listed(cli("--help")) for v in listed(cli(f"{f} --help"))]
    assert len(verbs) >= 8
    for family, verb in verbs:
        example = cli(f"{family} {verb} --help").partition("Example:")[2]
        assert f"gridtally {family} {verb}" in example
        subprocess.run(["bash", "-o", "pipefail", "-c", example], env=path, check=True)


def test_version_and_json(cli):
    assert re.fullmatch(r"gridtally \d+\.\d+\.\d+\n", cli("--version"))
    assert cli("tile count 3x6 --json --method profile") == '{"count":"41","method":"profile"}\n'
    assert json.loads(cli("tile count 3x6 --json --verify"))["verified_by"]
    assert json.loads(cli(f"{SLOW} --estimate --json"))["seconds"] > 1


@pytest.mark.parametrize(
    "command",
    [
        "",
        "tiles",
        "tile",
        "tile count",
        "tile count 2x2 --mod 0",
        "tile count 2x2 --threads 0",
        "tile count 2x2 --method x",
        "light sum 2x2 --method stream",
        "tile count 2x2 -o a.docx",
        "tile count 2x2 --json --format text",
        "tile count 2x2 3x3",
    ],
)
def test_wrong_usage(cli, command):
    assert cli.error(2, command)


@pytest.mark.parametrize(
    "command",
    [
        "tile count 1e9x1e9",
        "light sum 1e9x1e9",
        "board random 1e9x1e9",
        "tile count 4x1e18 --mod 7 --method profile",
        f"{SLOW} --max-memory 1M",
        f"{SLOW} --timeout 0.2",
    ],
)
def test_limits_are_named(cli, command):
    assert "limit" in cli.error(3, command)


def test_output_is_whole_or_absent(cli):
    cli("tile count 3x6 -o out.json")
    assert json.loads(Path("out.json").read_text())["count"] == "41"
    Path("out.txt").write_text("old")
    cli.error(2, "tile count - -o out.txt", "x")
    limited = f"ulimit -f 1; {cli.path} board random 99x99 --seed 1 -o out.txt"
    assert subprocess.run(["bash", "-c", limited], check=False).returncode == 5
    assert Path("out.txt").read_text() == "old"
    assert sorted(os.listdir()) == ["out.json", "out.txt"]
    assert "cannot write" in cli.error(5, "tile count 2x2 -o /dev/full")


def test_progress_on_a_terminal_and_ctrl_c(cli):
    screen, terminal = pty.openpty()
    with subprocess.Popen([cli.path, *SLOW.split(), "-o", "out.txt"], stderr=terminal) as process:
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 999)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert os.listdir() == []


def test_timeout_ends_a_blocked_read(cli):
    words = [cli.path, "light", "sum", "-", "--timeout", "0.1"]
    with subprocess.Popen(words, stdin=subprocess.PIPE) as process:
        time.sleep(0.1)
        assert process.wait(30) == 3


def test_a_seed_repeats(cli):
    done = cli.run("board random 10x10 --walls 30")
    seed = re.search(r"--seed \d+", done.stderr.decode())[0]
    assert cli(f"board random 10x10 --walls 30 {seed}") == done.stdout.decode()
    assert done.stdout.count(b"#") == 30


@pytest.mark.parametrize("problem", ["lamps", "sprayers", "dominoes"])
def test_generated_tests_are_valid_and_solvable(cli, problem):
    for seed in range(3):
        test = cli(f"judge {problem} --generate --seed {seed}")
        assert cli(f"judge {problem} --validate", test) == ""
        assert cli(f"judge {problem} --verify", test)
        for spoiled in (
            test[:-1],
            test + "\n",
            "0" + test,
            test.replace("\n", "\r\n"),
            "9999" + test,
        ):
            assert "line" in cli.error(2, f"judge {problem} --validate", spoiled)


def test_judges_go_past_their_limits(cli):
    assert cli("judge lamps", "1 2\n##\n") == "0\n"
    assert cli("judge dominoes", "14 14\n") == "990\n"
    assert cli("judge dominoes", "2 20\n") == f"{10946 % 9901}\n"
    assert "5 at row 1, column 2 (not 9)" in cli.error(1, "judge sprayers", "5\n0\n5 9 5\n5 5 5\n")
