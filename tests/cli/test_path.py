import json

import pytest


@pytest.mark.parametrize(
    "arguments, board, cause",
    [
        ("count 3x3 --start 3,0", "", "the start is off the board"),
        ("count 3x3 --end=-4,0", "", "the end is off the board"),
        ("count - --start nw", "#.\n..\n", "the start is on a wall"),
        ("count - --via 0,0", "#.\n..\n", "a cell to visit is on a wall"),
        ("count 3x3 --start nw --end 0,-3", "", "one cell"),
        ("count 3x3 --start top", "", "--start: 'top' is not row,column"),
        ("count 2x2x2 --start 0,0", "", "row,column,layer"),
        ("count 3x3 --loop --start nw", "", "a loop has no ends"),
        ("count 3x3 --loop --loops", "", "does not go with"),
        ("count 3x3 --by loops", "", "no loops"),
        ("count 3x3 --weight turns=2", "", "is not length or loops"),
        ("count 3x3 --reach rook", "", "is no move of a path"),
        ("count 3x3 --weight length=1/2 --mod 10", "", "shares a factor"),
        ("count -", "S.S\n...\n", "a second S"),
        ("count - --start ne", "S..\n...\n", "marks another cell"),
        ("max 2x2 --scores -", "5 2 7\n4 9 6\n", "have 2 rows and 3 columns"),
        ("check 2x2 --given -", "1 2\n. 4\n", "no cell has the place 3"),
        ("check 2x2 --given -", "1 2\n0 0\n", "stands twice"),
        ("series nxn --recurrence", "", "fixed width"),
        ("series 3xn --wrap torus --gf", "", "no wrap"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, board, cause):
    assert cause in cli.error(2, f"path {arguments}", board)


@pytest.mark.parametrize(
    "arguments, board, reason",
    [
        ("51x51 --reach knight --loop --all-cells", "", "one colour has 1 more cell"),
        ("40x40 --all-cells --start nw --end se", "", "the ends have the wrong colours"),
        ("40x40 --loop --length 9", "", "the length is even"),
        ("- --loop --all-cells", "...\n...\n#.#\n", "only one move"),
        ("- --loop --via nw --via ne", "..#..\n.....\n", "without row 2, column"),
        ("-", "S.#..\n..#.E\n", "no moves lead from row 1, column 1 to row 2, column 5"),
        ("5x5 --start nw --end se --length 5", "", "the length is at least 9"),
        ("30x30 --loops --length 7", "", "the length is even"),
        ("31x31 --start 0,1 --end 1,0 --via nw --via se", "", "have no choice"),
        ("4x4 --reach knight --all-cells", "", "tried every way"),
    ],
)
def test_find_says_why_there_is_none(cli, arguments, board, reason):
    assert reason in cli.error(1, f"path find {arguments}", board)
    assert cli(f"path count {arguments}", board) == "0\n"


@pytest.mark.parametrize("verb", ["count", "sample", "prob", "list"])
@pytest.mark.parametrize("board", ["24x24 --max-memory 1G", "100x100", "1e9x1e9"])
def test_what_cannot_fit_is_refused(cli, verb, board):
    cli.error(3, f"path {verb} {board} --loop")


def test_marks_say_the_same_as_options(cli):
    by_options = cli("path count 3x4 --start 0,1 --end=-1,-1 --via 1,0 --via ne")
    assert cli("path count -", ".S.*\n*...\n...E\n") == by_options != "0\n"
    assert cli("path count - --cells 0", "S00\n010\n00E\n") == "2\n"
    assert cli("path count - --cells .*", "S..\n.*.\n..E\n") == "10\n"


@pytest.mark.parametrize("form", ["", "--json"])
@pytest.mark.parametrize("verb", ["find", "max"])
@pytest.mark.parametrize("question", ["1x3", "4x4 --loops --all-cells", "2x2x3 --start nw"])
def test_answers_read_back(cli, verb, question, form):
    cli(f"path check {question} --given -", cli(f"path {verb} {question} {form}"))


def test_a_path_begins_at_its_start(cli):
    [cells] = json.loads(cli("path find 3x3 --start se --all-cells --json"))["paths"]
    assert cells[0] == [2, 2] and len(cells) == 9


def test_a_path_through_every_cell_is_found_round_walls(cli):
    rows = [["."] * 30 for _ in range(30)]
    for row, column in (3, 4), (8, 20), (15, 15), (22, 7), (26, 25), (11, 9):
        rows[row][column] = "#"
    board = "".join("".join(row) + "\n" for row in rows)
    [cells] = json.loads(cli("path find - --all-cells --json", board))["paths"]
    assert len({tuple(cell) for cell in cells}) == 894


def test_walls_that_leave_no_loops_are_seen_on_a_wide_board(cli):
    rows = [["."] * 30 for _ in range(30)]
    for row in range(30):
        rows[row][15] = "." if row in (5, 6, 20, 21) else "#"
    for row, column in (3, 3), (9, 5), (17, 9), (4, 19), (10, 23), (24, 25):
        rows[row][column] = "#"
    board = "".join("".join(row) + "\n" for row in rows)
    assert "given their moves" in cli.error(1, "path find - --loop --all-cells", board)


def test_a_short_walk_needs_only_the_cells_near_it(cli):
    assert cli("path count 1000x1000 --start 500,500 --length 6") == "284\n"  # OEIS A001411


def test_a_count_resumes(cli):
    question = "path count 15x15 --start nw --end se"
    cli.run(f"{question} --checkpoint saved --checkpoint-every 0 --timeout 0.3", code=3)
    assert cli(f"{question} --checkpoint saved") == cli(question)


@pytest.mark.parametrize("question", ["5x5 --reach knight", "3x4 --loop --wrap torus", "hexagon:2"])
def test_pictures(cli, question):
    assert cli(f"path find {question} --format svg").count("<path") >= 2


def test_an_estimate_outlives_a_limit_of_the_dense_sweep(cli):
    assert "time unknown" in cli("path count 11x11 --reach king --start nw --end se --estimate")
