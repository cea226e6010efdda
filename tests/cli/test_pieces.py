import subprocess
from pathlib import Path

import pytest


def test_pieces_from_a_file(cli):
    Path("p.txt").write_bytes(
        "My pieces\r\n\r\nring:1\r\n###\r\n#.#\r\n###\r\n\r\n#\r\n".encode("utf-16")
    )
    assert cli("tile count 3x4 --pieces @p.txt") == "2\n"
    assert cli("tile count 3x4 --pieces @p.txt:0..12 --by ring") == "0 1\n1 2\n"
    assert "line 2, column 2" in cli.error(2, "tile count 2x2 --pieces @-", "##\n#x\n")
    assert "gaps or separators" in cli.error(2, "tile count 2x2 --pieces @-", "# #\n#\n")
    assert cli("tile count 2x3 --pieces @-", "# #\n# .\n") == "2\n"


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


# With the pieces as drawn, a cell that is lost or moved changes the count.
FIXED = "tile count 4x6 --orient fixed --pieces"


@pytest.mark.parametrize(
    "text",
    [
        "XX/X//XXX/.X//X",
        "oo/o.//ooo/.o.//o",
        "██/█//███/ █//█",
        "LL/L//TTT/.T//M",
        "11/10//111/010/000//1",
        "X,X/X,//X,X,X/,X,//X",
        "0:/##/#.//1:/###/.#.//2:/#",
        "0:/##/#./1:/###/.#./2:/#",
        "1./##/#./2./###/.#./3./#",
        "1./XX/X./2.//XXX/.X./3)/X",
        "My set//Piece 1/**/*/Piece 2/***/.*/Piece 3:/*",
        "Pieces/L:/LL/L//T:/TTT/.T.//X1/X",
    ],
)
def test_drawings_in_any_mark_and_under_any_header(cli, text):
    expected = cli(f"{FIXED} L3,T4,monomino")
    assert cli(f"{FIXED} @-", text.replace("/", "\n")) == expected


def test_a_header_is_a_name_and_may_have_a_supply(cli):
    by_number = cli("tile count 2x3 --pieces @- --by 0", "0:1..2\nXX\n1:\nX\n")
    assert by_number == "1 7\n2 11\n"


@pytest.mark.parametrize(
    "text, cause",
    [
        ("_X_/XXX", "a name or a row"),
        ("T/TTT/.T.", "a name or a row"),
        ("L/X/XX//X/.X/XXX/.X", "a name or a row"),
        ("2//XX//XXX", "a name or a row"),
        ("1./11/1//2./22", "a name or a row"),
        ("0:/##//4x4: 0 2/5x5: 1 1", "has no drawing"),
        ("XX/XO", "line 2, column 2"),
        ("##//XX/X", "no drawing in #"),
        ("ell:2//XX/X", "a name with a supply"),
    ],
)
def test_drawings_that_could_mean_two_things(cli, text, cause):
    assert cause in cli.error(2, f"{FIXED} @-", text.replace("/", "\n"))


@pytest.mark.parametrize(
    "typed, usual",
    [
        ("##/#.,#", "L3,monomino"),
        ("XXX/.X:2,#:0..20", "T4:2,monomino:0..20"),
        (".../.##/..#,#", "L3r1,monomino"),
        ("l3,DOMINO,f5M,j4R2", "L3,domino,F5m,J4r2"),
        ("TETROMINOES,squares", "tetrominoes,squares"),
        ("Triominoes", "trominoes"),
    ],
)
def test_other_ways_to_name_pieces(cli, typed, usual):
    assert cli(f"{FIXED} {typed}") == cli(f"{FIXED} {usual}") != "0\n"


def test_a_name_is_printed_as_it_is_usually_spelled(cli):
    assert cli("tile find 2x3 --pieces l3 --json") == cli("tile find 2x3 --pieces L3 --json")


@pytest.mark.parametrize(
    "typed, advice",
    [
        ("pentomino", "did you mean pentominoes?"),
        ("L", "did you mean L3, L4 or L5?"),
        ("dominos", "did you mean domino?"),
        ("mine.txt", "@FILE"),
        ("#x/##", "one mark"),
    ],
)
def test_an_unknown_piece_gets_advice(cli, typed, advice):
    assert advice in cli.error(2, f"tile count 2x3 --pieces {typed}")


@pytest.mark.parametrize("drawing", ["# #/###", " #/###"])
def test_spaces_in_a_drawing_in_place_are_not_dropped(cli, drawing):
    words = [cli.path, "tile", "count", "4x4", "--pieces", drawing]
    done = subprocess.run(words, capture_output=True, check=False)
    assert done.returncode == 2 and b"could be gaps" in done.stderr


def test_the_set_of_squares_in_capitals(cli):
    assert cli("tile count 4x4 --pieces SQUARES") == "40\n"  # OEIS A045846
