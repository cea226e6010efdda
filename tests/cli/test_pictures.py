import json
import os
import pty
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

DRAWN = [
    ("tile sample aztec:4 -n 3 --seed 1", ""),
    ("tile prob 4x4", ""),
    ("spray apply -", "+ . #\n. . -\n"),
    ("spray solve -", "1 1 0\n0 -1 -1\n"),
]


@pytest.mark.parametrize("command, stdin", DRAWN)
def test_pictures_are_well_formed(cli, command, stdin):
    assert len(ElementTree.fromstring(cli(f"{command} --format svg", stdin))) > 3
    cli(f"{command} -o picture.png", stdin)
    assert cli("light sum picture.png --mod 9901")


def test_a_count_has_no_picture(cli):
    assert "no picture" in cli.error(2, "tile count 2x2 -o a.svg")


def test_a_missing_tiling_comes_with_its_proof(cli):
    assert "5 black cells and 4 white" in cli.error(1, "tile find 3x3")
    crowded = "#.##.#\n......\n#.##.#\n"
    proof = json.loads(cli.run("tile find - --json", crowded, 1).stdout)
    assert len(proof["cells"]) == len(proof["partners"]) + 1
    cli.run("tile find - -o proof.svg", crowded, 1)
    assert "2 to cover" in Path("proof.svg").read_text()


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_only_on_a_willing_terminal(cli, no_color):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run([cli.path, "tile", "find", "1x2"], stdout=terminal, env=environment, check=True)
    assert (b"\x1b[" in os.read(screen, 999)) == (no_color == "")
    assert cli("tile find 1x2") == "<>\n"


def test_weights_from_a_file(cli):
    Path("w.csv").write_text("Two grids\r\n0,5;\r\n;\r\n1/3;\r\n")
    assert cli("tile count 2x2 --weights w.csv") == "13/36\n"
    assert (
        cli("tile prob 2x2 --weights w.csv --exact").splitlines()[1]
        == 'domino,"[[0,0],[0,1]]",9/13'
    )
    assert "line 3, column 3" in cli.error(2, "tile count 2x2 --weights -", "1\n\n1 -2\n")
    assert "two grids" in cli.error(2, "tile count 2x2 --weights -", "1\n")
