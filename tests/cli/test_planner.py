"""Questions on which a guess at the method goes wrong. Each ends in seconds by the right one."""

import json
import re

import pytest

LIMIT = "--timeout 100"


def t_strip():
    """T tetrominoes on 8x32, as an exact cover."""
    forms = ["00 01 02 11", "01 10 11 12", "00 10 11 20", "01 10 11 21"]
    cells = [(r, c) for c in range(32) for r in range(8)]
    pieces = (
        [(r + int(at[0]), c + int(at[1])) for at in form.split()]
        for r, c in cells
        for form in forms
    )
    lines = [cells, *(piece for piece in pieces if set(piece) <= set(cells))]
    return "".join(" ".join(f"{r}_{c}" for r, c in line) + "\n" for line in lines)


def colourings(side=8):
    """Each cell takes one of three colours, and each edge has a colour at one end at most."""
    cells = [(r, c) for r in range(side) for c in range(side)]
    options = []
    for r, c in cells:
        edges = [f"h{r}_{k}" for k in (c - 1, c) if 0 <= k < side - 1]
        edges += [f"v{k}_{c}" for k in (r - 1, r) if 0 <= k < side - 1]
        options += [[f"c{r}_{c}", *(f"{edge}k{colour}" for edge in edges)] for colour in range(3)]
    secondary = sorted({item for option in options for item in option[1:]})
    heading = [*(f"c{r}_{c}" for r, c in cells), "|", *secondary]
    return "".join(" ".join(line) + "\n" for line in [heading, *options])


@pytest.mark.parametrize(
    "command, expected",
    [
        # These five are by the forced method that suits each.
        ("tile count 48x48 --pieces 24x48:2", "2"),
        ("tile count 8x100 --pieces T4,I4:2", "8565982723116082707511295112772"),
        ("tile count 10x40 --pieces Y5,X5:0..2", "9969480113652"),
        ("tile count 5x5x5 --pieces N5 --distinct", "4"),
        ("tile count 5x5 --pieces pentominoes --wrap torus --rule tatami", "887240"),
        # Kasteleyn's formula for 40x40, and 2^n times a Fibonacci number.
        ("tile count 40x40x1 --mod 1e9+7", "768466191"),
        ("tile count 1x40x40 --mod 1e9+7", "768466191"),
        ("tile count 2x1000000000 --weight domino=2 --mod 1e9+7", "171875001"),
        ("light count 9x9 --reach queen --fewest", "5 114"),  # OEIS A002564
    ],
)
def test_the_default_answers(cli, command, expected):
    assert cli(f"{command} {LIMIT}") == expected + "\n"


def test_a_strip_on_which_a_search_is_lost_is_swept(cli):
    assert cli(f"cover count - {LIMIT}", t_strip()) == cli("tile count 8x32 --pieces T4")
    assert len(cli(f"cover sample - --seed 1 --max-memory 500M {LIMIT}", t_strip()).split()) == 256
    cli.run(f"tile find 9x30 --pieces T4,N5:0..2 {LIMIT}", code=1)
    assert len(cli(f"tile list 8x100 --pieces T4,I4:2 --limit 1 {LIMIT}").splitlines()) == 8


def test_the_search_for_an_order_ends_when_the_sweep_does(cli):
    assert cli(f"cover count - {LIMIT}", colourings()) == "40724629633188\n"  # OEIS A068253


def test_a_large_plain_torus_needs_only_doubles(cli):
    done = cli.run(f"tile prob 128x128 --wrap torus --json {LIMIT}")
    shares = re.findall(rb'"probability":([\d.e-]+)', done.stdout)
    assert len(shares) == 2 * 128 * 128 and done.stderr == b""
    assert all(abs(float(share) - 0.25) < 1e-9 for share in shares)


@pytest.mark.parametrize("board", ["3x200", "200x3", "200x4 --wrap cylinder"])
@pytest.mark.parametrize("weights", ["2\n\n3\n", "2 1 5\n1 3 1\n\n7\n4\n1\n"])
def test_weights_by_place_have_a_recurrence(cli, tmp_path, board, weights):
    (tmp_path / "weights.txt").write_text(weights)
    command = f"tile count {board} --weights weights.txt --mod 1e9+7 --method"
    assert cli(f"{command} recurrence") == cli(f"{command} determinant")


@pytest.mark.parametrize(
    "question",
    [
        "1x4x5 --pieces domino,L3",
        "4x1x6 --pieces tetracubes --by L4",
        "4x4x1 --pieces domino,L3 --distinct",
        "4x4x1 --pieces tetracubes --distinct --group rotations",
        "1x4x4 --pieces L4,domino --orient fixed --distinct",
        "3x4x1 --pieces L3 --gaps --rule maximal",
        "4x6 --pieces L3 --weight L3=2/3 --distinct",
        "4x6 --weight domino=5 --wrap torus --mod 1000",
    ],
)
def test_a_plainer_question_has_the_same_count(cli, question):
    assert cli(f"tile count {question}") == cli(f"tile count {question} --method sweep")


@pytest.mark.parametrize(
    "question",
    [
        "5x5 --reach king --fewest",
        "6x6 --reach queen --fewest --apart",
        "5x5 --reach knight --most --apart",
    ],
)
def test_the_fewest_and_the_most_are_checked_by_another_method(cli, question):
    swept = json.loads(cli(f"light count {question} --method sweep --verify --json {LIMIT}"))
    assert swept["verified_by"] in ("search", "dense")


@pytest.mark.parametrize(
    "question",
    [
        "tile count 30x30 --pieces tetrominoes",
        "tile count 999x999 --pieces L3",
        "tile count 8x8x8",
        "light count 40x40 --reach king",
    ],
)
def test_what_no_method_can_do_is_refused(cli, question):
    assert "memory limit" in cli.error(3, f"{question} --max-memory 2G {LIMIT}")


@pytest.mark.parametrize("method", ["", "--method search"])
def test_a_list_begins_where_find_answers(cli, method):
    tilings = cli(f"tile list 40x40 --pieces L3,T4 --limit 2 {method} {LIMIT}").split("\n\n")
    assert len({tiling.strip() for tiling in tilings}) == 2


def test_boards_without_a_tiling_do_not_blur_the_forecast(cli):
    """Only sides that 4 divides have T tilings, and the other boards have far fewer states."""
    assert "method sweep needs" in cli.error(3, f"tile count 100x100 --pieces T4 {LIMIT}")
    assert cli("tile count 28x28 --pieces T4 --max-memory 200M") == (
        "2219885416449546846322852561536\n"  # as by the release
    )


@pytest.mark.parametrize(
    "question, lamps",
    [
        ("30x30 --reach king --fewest", 100),  # one for each block of 3x3
        ("20x20 --reach queen --apart --most", 20),
        ("9x9 --reach queen --fewest --seed 1", 5),  # OEIS A075458
        ("12x12 --reach queen --apart --most --seed 1", 12),
    ],
)
def test_the_fewest_or_most_lamps_are_found_where_no_sweep_fits(cli, question, lamps):
    assert cli(f"light find {question} --max-memory 2G {LIMIT}").count("*") == lamps


@pytest.mark.parametrize(
    "question, lamps",
    [
        ("30x30 --fewest", 30),
        ("20x20 --reach queen --apart --most", 20),
        ("30x30 --reach queen --apart --lamps 30", 30),
    ],
)
def test_such_placements_are_listed_too(cli, question, lamps):
    placements = cli(f"light list {question} --limit 3 --max-memory 2G {LIMIT}").split("\n\n")
    assert [each.count("*") for each in {*map(str.strip, placements)}] == [lamps] * 3
