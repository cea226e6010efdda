"""Command lines and Python calls still give what the releases gave.

commands.txt and calls.txt were recorded from the first release, and use every verb, flag, function
and argument. The files named for commit efcea34 were recorded from it, and have what it added.
Add to them, and change nothing. They leave out what the manual lets change between versions: the
words of messages, drawings for people, and what a seed draws.
"""

import doctest
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def transcript(line, folder):
    """What a line prints with the program in that folder, and its exit code if that is not 0."""
    environment = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}", "LC_ALL": "C"}
    done = subprocess.run(
        ["bash", "-c", line], env=environment, stdout=subprocess.PIPE, text=True, timeout=120
    )
    return done.stdout.splitlines() + ([f"[exit {done.returncode}]"] if done.returncode else [])


def agrees(recorded, printed):
    """A JSON object may gain fields."""
    if recorded.startswith("{") and printed.startswith("{"):
        return json.loads(recorded).items() <= json.loads(printed).items()
    return recorded == printed


@pytest.mark.parametrize("name", ["commands.txt", "commands-efcea34.txt"])
def test_command_lines(cli, name):
    text = re.sub(r"(?m)^# \w.*\n", "", (HERE / name).read_text())
    entries = re.split(r"(?m)^\$ ", text)[1:]
    assert entries
    changed = []
    for entry in entries:
        line, *recorded = entry.splitlines()
        printed = transcript(line, cli.build)
        if len(printed) != len(recorded) or not all(map(agrees, recorded, printed)):
            changed.append(f"$ {line}\n was {recorded}\n is  {printed}")
    assert not changed, "\n".join(changed)


@pytest.mark.parametrize("name", ["calls.txt", "calls-efcea34.txt"])
def test_python_calls(cli, name):
    failed, attempted = doctest.testfile(str(HERE / name), module_relative=False)
    assert failed == 0 < attempted
