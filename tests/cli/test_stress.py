"""`judge --stress`, on real solutions that go wrong in the usual ways."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).resolve().parents[2] / "templates/package"
PYTHON = f"{sys.executable} -S"


def stress(cli, problem, command, *more, code=1):
    words = [cli.path, "judge", problem, "--stress", command, "--seed", "1", "--json", *more]
    done = subprocess.run(words, capture_output=True, text=True, timeout=100, check=False)
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout) if code < 2 else done.stderr


def compiled(name, right="", wrong=""):
    source = (SOLUTIONS / f"{name}.cpp").read_text()
    assert right in source
    words = ["g++", "-x", "c++", "-", "-o", "solution"]
    subprocess.run(words, input=source.replace(right, wrong), text=True, check=True)
    return "./solution"


def sleepers(mark):
    return subprocess.run(["pgrep", "-f", f"^sleep {mark}"], capture_output=True).stdout.split()


def test_a_right_solution_passes(cli):
    report = stress(cli, "sprayers", compiled("sprayers"), code=0)
    assert (report["verdict"], report["tests"], report["seed"]) == ("accepted", 200, "1")


def test_an_overflow_is_caught_on_a_small_board(cli):
    solution = compiled("lamps", "2 * powers.back() % kModulus", "2 * unsigned(powers.back())")
    report = stress(cli, "lamps", solution, "--size", "40")
    assert report["verdict"] == "wrong answer" and 30 <= report["test"].count(".") <= 40
    assert report["expected"] == cli("judge lamps", report["test"]) != report["got"]


def test_a_crash_in_cpp_names_its_signal(cli):
    solution = compiled("dominoes", "  ways[0] =", "  ways.at(columns > 4 ? 1 << 30 : 0) =")
    report = stress(cli, "dominoes", solution, "--size", "9", "--kind", "largest")
    assert (report["verdict"], report["test"]) == ("crash", "5 5\n")
    assert "signal 6" in report["reason"]


@pytest.mark.parametrize(
    "mistake, verdict, test",
    [
        ("if h == 1: print(0); sys.exit()", "wrong answer", "1 1\n.\n"),
        ("assert text.count('#') < 2", "crash", None),
        ("while w > 2: pass", "time-out", "1 3\n...\n"),
        ("while h > 1: print('y' * 9999)", "too much output", "2 1\n.\n.\n"),
    ],
)
def test_a_failure_is_shrunk(cli, mistake, verdict, test):
    Path("solution.py").write_text(f"""
import sys
text = sys.stdin.read()
h, w = map(int, text.split()[:2])
{mistake}
print(pow(2, text.count("."), 1000))
""")
    words = ["--ask", "light count --partial --mod 1000", "--size", "6", "--kind"]
    words.append("thin" if "h == 1" in mistake else "largest")
    report = stress(cli, "custom", f"{PYTHON} solution.py", *words, "--time-limit", "0.5")
    assert report["verdict"] == verdict and len(report["got"]) < 5000
    assert report["test"] == test if test else report["test"].count("#") == 2


def test_cases_and_sprayers_are_taken_away(cli):
    report = stress(cli, "sprayers", "echo", "--cases", "5", "--kind", "largest", "-n", "1")
    cases, _base, sprayers = report["test"].split()[:3]
    assert (cases, sprayers) == ("1", "1")


def test_the_report_has_the_test_both_answers_and_the_seed(cli):
    report = cli.run("judge dominoes --stress date --seed 7", code=1).stdout.decode()
    assert "test:\n1 1\nexpected:\n0\ngot:\n" in report and report.endswith("seed 7\n")
    assert "cannot be run" in stress(cli, "dominoes", "./missing", code=2)


@pytest.mark.parametrize("ending", ["echo 0", "sleep {mark}"])
def test_no_process_is_left_behind(cli, ending):
    mark = f"60.{os.getpid()}"
    command = f"sleep {mark} & setsid sleep {mark} & {ending.format(mark=mark)}"
    stress(cli, "dominoes", command, "--time-limit", "0.3", "--size", "2")
    assert not sleepers(mark)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_nor_when_the_program_is_stopped(cli, sent):
    mark = f"61.{os.getpid()}"
    words = [cli.path, "judge", "dominoes", "--stress", f"sleep {mark}", "--time-limit", "60"]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as program:
        while not sleepers(mark):
            assert program.poll() is None
        program.send_signal(sent)
    end = time.monotonic() + 20
    while sleepers(mark):
        assert time.monotonic() < end


def test_the_small_tests_do_not_wait_for_the_large(cli):
    words = ["--ask", "tile count --mod 7", "--walls", "0", "--size", "1e18"]
    assert stress(cli, "custom", "echo 5", *words)["test"] == "1 1\n"
