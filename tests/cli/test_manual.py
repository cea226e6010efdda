"""Runs every console example of the manual, and compares its output."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = [
    example.partition("\n")[::2]
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]
]


@pytest.mark.parametrize("command, expected", EXAMPLES)
def test_example(cli, command, expected):
    environment = {**os.environ, "PATH": f"{cli.build}:{os.environ['PATH']}"}
    words = ["bash", "-o", "pipefail", "-c", command]
    assert subprocess.check_output(words, env=environment, text=True) == expected
