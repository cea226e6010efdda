"""A run that does not succeed leaves an existing file as it was."""

import json
import signal
import subprocess
import time
from pathlib import Path

import pytest

OLD = "0 1\n1 0\n2 2\n3 8\n# and much more\n"
ENDLESS = "tile series nxn --pieces domino,L3 --to 40 -o b.txt"


@pytest.mark.parametrize(
    "question, name",
    [
        ("tile series 2xn --to 5", "b.txt"),
        ("tile count 8x8", "b.txt"),
        ("tile sample 8x8", "b.png"),
        ("judge lamps --generate", "b.in"),
    ],
)
def test_an_estimate_goes_to_standard_output(cli, question, name):
    assert cli(f"{question} -o {name} --estimate").startswith("method ")
    assert not Path(name).exists()
    Path(name).write_text(OLD)
    assert cli(f"{question} -o {name} --estimate").startswith("method ")
    assert Path(name).read_text() == OLD


def test_an_estimate_leaves_the_file_that_it_would_append_to(cli):
    Path("b.txt").write_text("0 1\n1 1\n")
    assert cli("tile series 2xn --to 5 -o b.txt --append --estimate").startswith("method ")
    assert Path("b.txt").read_text() == "0 1\n1 1\n"


@pytest.mark.parametrize(
    "command, start",
    [
        (f"{ENDLESS} --timeout 0.5", "0 1\n1 0\n2 2\n3 8\n4 380\n"),
        ("tile series 40nx40n --pieces domino,L3 --to 2 -o b.txt --max-memory 30M", "0 1\n"),
    ],
)
def test_a_series_that_fails_keeps_its_terms_beside_the_file(cli, command, start):
    Path("b.txt").write_text(OLD)
    for beside in ("b.partial.txt", "b.partial2.txt"):
        assert cli.error(3, command).endswith(f" is in {beside}\n")
        assert Path(beside).read_text().startswith(start)
    assert Path("b.txt").read_text() == OLD


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_so_does_one_that_is_stopped(cli, stop):
    Path("b.txt").write_text(OLD)
    with subprocess.Popen([cli.path, *ENDLESS.split()]) as process:
        while process.poll() is None and not Path("b.partial.txt").exists():
            time.sleep(0.005)
        process.send_signal(stop)
    assert Path("b.txt").read_text() == OLD
    assert Path("b.partial.txt").read_text().startswith("0 1\n")


def test_a_series_that_succeeds_replaces_the_file_and_leaves_no_other(cli):
    Path("old.txt").write_text(OLD)
    Path("b.txt").symlink_to("old.txt")
    cli("tile series 2xn --to 2 -o b.txt")
    assert Path("old.txt").read_text() == "0 1\n1 1\n2 2\n"
    assert sorted(path.name for path in Path().iterdir()) == ["b.txt", "old.txt"]


def test_the_proof_of_a_failure_goes_beside_the_file(cli):
    Path("tiling.json").write_text(OLD)
    cli.error(1, "tile find 3x3 -o tiling.json")
    assert Path("tiling.json").read_text() == OLD
    assert json.loads(Path("tiling.partial.json").read_text())["pieces"] is None
