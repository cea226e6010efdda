"""Published values. A row has a command, its input, the first lines of output and a source."""

import json
from pathlib import Path

import pytest

LINES = Path(__file__).with_name("published.tsv").read_text().splitlines()[1:]


@pytest.mark.parametrize("command, stdin, expected, source", [line.split("\t") for line in LINES])
def test_published_value(cli, command, stdin, expected, source):
    output = cli(command, stdin.replace("/", "\n") + "\n")
    if "=" in expected:
        key, value = expected.split("=")
        assert str(json.loads(output)[key]) == value, source
    else:
        assert output.startswith(expected.replace("/", "\n") + "\n"), source
