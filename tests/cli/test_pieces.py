import subprocess
from pathlib import Path


def test_pieces_from_a_file(cli):
    Path("p.txt").write_bytes(
        "My pieces\r\n\r\nring:1\r\n###\r\n#.#\r\n###\r\n\r\n#\r\n".encode("utf-16")
    )
    assert cli("tile count 3x4 --pieces @p.txt") == "2\n"
    assert cli("tile count 3x4 --pieces @p.txt:0..12 --by ring") == "0 1\n1 2\n"
    assert "line 2, column 2" in cli.error(2, "tile count 2x2 --pieces @-", "##\n#x\n")
    assert "gaps or separators" in cli.error(2, "tile count 2x2 --pieces @-", "# #\n# .\n")


def test_a_closed_pipe_is_quiet(cli):
    line = f"{cli.path} tile list 10x10 | head -1"
    done = subprocess.run(["bash", "-o", "pipefail", "-c", line], capture_output=True, check=True)
    assert len(done.stdout) == 11 and done.stderr == b""


def test_a_series_outlasts_an_early_stop(cli):
    cli.error(3, "tile series nxn --pieces monomino,L3 --to 40 --timeout 1 -o b.txt")
    text = Path("b.txt").read_text()
    assert text.startswith("0 1\n1 1\n2 5\n3 39\n4 2023\n") and text.endswith("\n")


def test_generating_function(cli):
    assert cli("tile series 3x2n --gf") == "(1 - x)/(1 - 4*x + x^2)\n"
    assert "limit" in cli.error(3, "tile series 9xn --gf --pieces tetrominoes")
    assert (
        cli("tile count 5x251346744251346744 --mod 998244353 --method recurrence") == "295381485\n"
    )


def test_a_sweep_that_cannot_fit_stops(cli):
    assert "would help" in cli.error(3, "tile count 12x12 --pieces tetrominoes --max-memory 40M")
    assert "would help" in cli.error(3, "tile count 40x40 --pieces pentominoes")
