"""With --many, each board of a file gets the answer that it would get alone."""

import json
import random
import subprocess
from pathlib import Path

import pytest


def lines(text):
    return text.replace("/", "\n") + "\n"


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


# Each kind of grid: a command whose answer shows every cell, the cells, and their separator.
KINDS = [
    ("light prob -", ".#", ""),
    ("light prob - --cells o", "ox", ""),
    ("light prob - --cells 1", "10", " "),
    ("spray apply -", "1230", " "),
    ("spray apply -", "1230", ","),
    ("akari count -", "..#1", ""),
    ("lightsout count - --states 3", "102#", " "),
    ("lightsout count -", "10", ""),
]


@pytest.mark.parametrize("command, cells, separator", KINDS)
def test_every_layout_gives_the_answers_of_single_runs(cli, command, cells, separator):
    draw = random.Random(1)
    sizes = [(2, 2), (3, 2), (1, 2), (2, 3), (1, 1), (3, 1), (1, 4), (3, 3)]
    grids, alone = [], []
    for number, (height, width) in enumerate(sizes, 1):
        rows = [draw.choices(cells, k=width) for _ in range(height)]
        rows[0][0] = cells[0]
        grids.append("".join(separator.join(row) + "\n" for row in rows))
        alone.append(json.loads(cli(f"{command} --json", grids[-1])) | {"input": number})
    sized = [f"{h} {w}\n{grid}" for (h, w), grid in zip(sizes, grids, strict=True)]
    for text in [
        "\n".join(grids),
        ("" if command.startswith("spray") else "8\n\n") + "\n\n".join(grids) + "\n",
        "".join(sized),
        "8\n" + "".join(sized),
        "\n".join(sized) + "0 0\n",
        ("8\n" + "".join(sized)).replace("\n", "\r\n").encode("utf-16"),
    ]:
        assert objects(cli(f"{command} --json --many", text)) == alone, text


@pytest.mark.parametrize(
    "command, text, expected",
    [
        ("tile count", "2x2/3x4//aztec:2", "2/11/8"),
        ("tile count", "1 2/2 11/4 11/0 0", "1/144/51205"),
        ("tile count", "My shapes/2/2x2/2x3", "2/3"),
        ("tile count", "Case 1/1 2/../Case 2/2 2/../..", "1/2"),
        ("tile count", "sep=;/.;./;;/.;./.;.", "1/2"),
        ("tile count", "../../0 0", "2"),
        ("tile count", "2x2/../../1x2/..", "2/1"),
        ("tile count --skip 2", "a/b/2x2/2x3", "2/3"),
        ("tile count --labels", ",a,b/1,.,.//,a/1,./2,.", "1/1"),
        ("tile count", "P1 2 2 0 0 0 0", "2"),
        ("light sum --cells X", "3 2/XX/  /XX/1 1/X", "48/1"),
        ("akari count", "4x3:aBd4e/2x2:d/3x3", "1/2/6"),
        ("lightsout nullity", "2 2/3 3/4 4/5 5", "0/0/4/2"),
        ("lightsout count", "2 2/1 0/0 1/1 2/1 1", "1/2"),
        ("lightsout count", "3 2/1 1/1 1/1 1", "4"),
        ("lightsout count", "((1,1),(0,1))/np.array([[1,1]])", "1/2"),
        ("tile count", '{"board":["..",".."]}/["..#"]', "2/1"),
        ("light sum --cells 1", "1/11//11", "19/6"),
        ("lightsout count", "1 1//0 0", "2/2"),
        ("lightsout count", "[[1,1]]/[[1,0],/ [0,1]]/[1 1; 0 0]", "2/1/1"),
        ("spray apply", "1/2 2/1 0/0 0", "1 1/1 0"),
        ("spray apply", "+1 2/0 0", "3 3/1 2"),
        ("tile count --pieces monomino,domino --by domino", "1x1/1x2", "0 1//0 1/1 1"),
        ("tile list", "1x2/1x4", "board 1/<>//board 2/<><>"),
    ],
)
def test_forms_of_a_file(cli, command, text, expected):
    assert cli(f"{command} - --many", lines(text)) == lines(expected)


def test_links_and_a_shape_as_the_input(cli):
    assert cli("akari count - --many", "https://puzz.link/p?akari/4/3/g.jei\n" * 2) == "1\n1\n"
    assert cli("tile count 2x3 --many") == "3\n"


@pytest.mark.parametrize(
    "command, text, cause",
    [
        ("tile count", "3/2x2/2x3", "3 boards follow, and there are 2"),
        ("tile count", "1/1 2/../1 2/..", "1 boards follow, and there are 2"),
        ("tile count", "2 2/1 2/..", "line 1, column 1: there are no rows"),
        ("tile count", "2 2/../1 2/..", "board 1 of standard input: line 1, column 1: '2 2'"),
        ("tile count", "2x2/../...", "line 2, column 1"),
        ("spray apply", "2//1 0//0 1", "the number of boards, or part of the first"),
        ("tile count", "2x2/8*8", "did you mean 8x8?"),
        ("tile count", "aztek:3/2x2", "line 1"),
        ("tile count --cells X", "X,X/,/X,X", "line 2, column 1: a blank line"),
        ("spray apply", "2 2/1 0/0 1/1 2/1 1", "an 'H W' line or a row"),
        ("spray apply", "2x2", "a shape has no numbers"),
        ("tile count --pieces @-", "2x2", "standard input holds the boards"),
        ("tile count --invert", "2x2", "is for pictures"),
    ],
)
def test_faults_of_a_file(cli, command, text, cause):
    assert cause in cli.error(2, f"{command} - --many", lines(text))


def test_bad_input_ends_the_run_at_its_board(cli):
    Path("b.txt").write_text(lines("..//../..//../.x//.."))
    done = cli.run("tile count b.txt --many", code=2)
    assert done.stdout == b"1\n2\n" and b"board 3 of b.txt: line 7, column 2" in done.stderr
    Path("out.txt").write_text("old")
    cli.error(2, "tile count b.txt --many -o out.txt")
    assert Path("out.txt").read_text() == "old"


def test_a_board_with_no_solution_keeps_its_place(cli):
    boards = lines("1x2/1x3/1x4")
    done = cli.run("tile find - --many", boards, 1)
    assert done.stdout.decode() == lines("<>//none//<><>")
    assert b"board 2 of standard input: line 2: " in done.stderr and b"1 of 3" in done.stderr
    cli.error(1, "tile find - --many -o out.json", boards)
    answers = objects(Path("out.json").read_text())
    assert [(each["input"], each.get("solved")) for each in answers] == [
        (1, None),
        (2, False),
        (3, None),
    ]
    cli.error(1, "tile sample - --many -o sheet.svg", boards)
    assert "none" in Path("sheet.svg").read_text()


def test_a_check_has_a_line_for_each(cli):
    done = cli.run("akari check - --many", lines("*.//..//.*"), 1)
    assert done.stdout.decode() == lines("valid/invalid/valid")


def test_side_files_are_read_once_and_hold_for_each(cli):
    line = f"{cli.path} tile count <(printf '2x3\\n2x6\\n') --many --pieces @-"
    done = subprocess.run(
        ["bash", "-c", line], input=b"My set\n\n##\n#\n", capture_output=True, check=True
    )
    assert done.stdout == b"2\n4\n" and done.stderr.count(b"title") == 1
    Path("b.txt").write_text(lines("2x2/2x2"))
    assert cli("tile count b.txt --many --weights -", lines("2/3//1 1")) == "7\n7\n"


def test_each_board_has_the_next_seed(cli):
    alone = [cli(f"tile sample 6x6 --seed {seed}") for seed in (5, 6)]
    assert cli("tile sample - --many --seed 5", lines("6x6/6x6")) == "\n".join(alone)
    assert cli.run("tile sample - --many", lines("2x2/2x2")).stderr.count(b"--seed") == 1


def test_json_lines_say_whose_they_are(cli):
    answers = objects(cli("tile count - --many --by domino --json --verify", lines("2x2/2x3")))
    assert [(each["input"], each["count"], each["verified"]) for each in answers] == [
        (1, "2", True),
        (2, "3", True),
    ]


def test_the_estimate_is_of_the_whole_file(cli):
    command = "tile count --method profile --estimate --json"
    one = json.loads(cli(f"{command} 20x20"))
    three = json.loads(cli(f"{command} - --many", "20x20\n" * 3))
    assert three["seconds"] == pytest.approx(3 * one["seconds"]) and three["bytes"] == one["bytes"]


def test_a_time_limit_keeps_the_answers_before_it(cli):
    command = "tile count - --many --pieces tetrominoes --timeout 0.5 --checkpoint saves"
    done = cli.run(command, lines("4x4/12x12"), 3)
    assert done.stdout == b"117\n" and b"time limit" in done.stderr
    assert Path("saves/board-2").is_dir()


@pytest.mark.parametrize(
    "command, text",
    [
        ("tile count", "../..//../.."),
        ("light sum", "2/1 2/../1 2/.."),
        ("tile count", "2x2/3x4"),
        ("akari solve", "4x3:aBd4e/2x2:d"),
        ("spray solve", "1 1 0/0 1 1//1 1 0/0 1 1"),
        ("lightsout solve", "110/100//110/100"),
    ],
)
def test_without_the_option_the_message_names_it(cli, command, text):
    assert "(--many)" in cli.error(2, f"{command} -", lines(text))


def test_one_bad_board_is_not_called_several(cli):
    assert "--many" not in cli.error(2, "tile count -", lines("../.x"))
