"""The verbs that every family has."""

import json
import math
from pathlib import Path

import pytest

QUEENS = "8x8 --reach queen --apart --lamps 8"
HARD_SQUARES = "--reach neighbours --apart --partial"
COVER = "a b c\na\nb\nc\na b\n"


@pytest.mark.parametrize(
    "command, text, expected",
    [
        pytest.param(
            "light count - --reach queen --apart --lamps 5 --through",
            "...../.#.../...../...#./.....",
            "6",
            id="CSES 1624, by brute force",
        ),
        pytest.param(f"light count {QUEENS} --distinct", "", "12", id="OEIS A002562"),
        pytest.param(f"light count 3x3 {HARD_SQUARES} --weight 2", "", "419", id="brute force"),
        pytest.param("light list 1x1", "", "*", id="the one placement"),
        pytest.param("light count 2x2 --weight 0 --lamps 2 --verify", "", "0", id="no weight"),
        pytest.param("light count 1x2 --weight 0.5", "", "5/4", id="two of 1/2, and one of 1/4"),
        pytest.param("light count 1x2 --weight 1/2 --mod 7", "", "3", id="5/4 modulo 7"),
        pytest.param(
            "light series nxn --partial --distinct --from 1 --to 5 --format data",
            "",
            "2, 6, 102, 8548, 4211744",
            id="OEIS A054247",
        ),
        pytest.param(
            f"light series 1xn {HARD_SQUARES} --weight 2 --to 5 --format data",
            "",
            "1, 3, 5, 11, 21, 43",
            id="Jacobsthal numbers",
        ),
        pytest.param(
            f"light series 1xn {HARD_SQUARES} --weight 2 --gf",
            "",
            "(1 + 2*x)/(1 - x - 2*x^2)",
            id="their generating function",
        ),
        pytest.param("cover count - --by options", COVER, "2 1\n3 1", id="by hand"),
    ],
)
def test_known_values(cli, command, text, expected):
    assert cli(command, text.replace("/", "\n")) == expected + "\n"


@pytest.mark.parametrize("more, lines", [("", 92), ("--distinct", 12), ("--limit 5", 5)])
def test_the_eight_queens_are_listed(cli, more, lines):
    listed = cli(f"light list {QUEENS} --json {more}").splitlines()
    assert len(set(listed)) == len(listed) == lines


def test_logarithms(cli):
    assert float(cli(f"light count {QUEENS} --log")) == pytest.approx(math.log(92))
    assert float(cli("light count 1x2 --weight 0.5 --log")) == pytest.approx(math.log(1.25))
    assert float(cli("cover count - --log", COVER)) == pytest.approx(math.log(2))
    assert cli("cover count - --log", "a b\na\n") == "-inf\n"


def test_what_is_found_passes_the_check(cli):
    for question in ("300x300 --reach king --apart", "20x20 --reach queen --apart --lamps 20"):
        board = cli(f"light find {question}")
        cli(f"light check - --apart --reach {question.split()[2]}", board)
    assert len({cli(f"light find {QUEENS} --seed {seed}") for seed in range(5)}) > 1
    assert "no such placement" in cli.error(1, "light find 3x3 --reach queen --apart --lamps 3")


def test_chances_of_lamps(cli):
    answer = json.loads(cli("light prob - --of lamps --exact --json --verify", "*#\n..\n"))
    assert answer["fractions"] == [["1", None], ["2/3", "2/3"]] and answer["verified"]
    assert answer["expected"] == pytest.approx(7 / 3)
    assert cli("light prob 1x1 --of lamps --partial --weight 1/9") == "0.1\n"


@pytest.mark.parametrize(
    "command",
    [
        "light prob 2x2 --apart",
        "light prob 2x2 --exact",
        "light prob 2x2 --weight 2",
        "light prob 2x2 --of lamps --p 0.3",
        "light count 2x2 --log --mod 7",
        "light count 2x2 --log --by lamps",
        "light count 2x2 --weight -1",
        "light count 2x2 --weight 1/2 --mod 4",
        "light count 2x2 --weight 1/2 --by lamps",
        "light count 2x2 --distinct --wrap torus",
        "light count hexagon:2 --reach neighbours --group rectangle",
        "light count 3x3 --reach steps:2 --through",
        "light series 2xn --distinct --gf",
        "light series 2xn --weight 1/2 --gf",
        "cover count - --log --mod 7",
        "cover count - --log --by options",
        "cover check -",
    ],
)
def test_what_is_not_built_is_refused(cli, command):
    cli.error(2, command, COVER)


@pytest.mark.parametrize("form", ["", "--json"])
def test_a_cover_checks_what_it_finds(cli, form):
    Path("abc.dlx").write_text(COVER)
    assert cli("cover check abc.dlx --given -", cli(f"cover find abc.dlx {form}")) == ""


def test_a_check_knows_colours(cli):
    Path("x.dlx").write_text("a b | x\na x:red\na x:blue\nb x:red\nb x\n")
    assert cli("cover check x.dlx --given -", "a x:red\nb x:red\n") == ""
    for given in ("a x:blue\nb x:red\n", "a x:red\nb x\n"):
        assert "do not agree on a colour" in cli.error(1, "cover check x.dlx --given -", given)


@pytest.mark.parametrize(
    "given, code, words",
    [
        ("c\nb a\n", 0, "nothing is wrong"),
        ('{"indices": [2, 3]}', 0, "nothing is wrong"),
        ("a\nb\n", 1, "c: 0 options have it, and it takes 1"),
        ("a\na b\nc\n", 1, "a: 2 options have it"),
        ("a b\nc\nc\n", 1, "c: this option is taken too often"),
        ("a b c\n", 1, "a b c: this is not one of the options"),
        ("a\nb\nc\n\nc\na b\n", 2, "line 5, column 1: a blank line parts two solutions"),
        ('{"indices": [4]}', 2, "not the index of an option"),
        ('{"indices": [2, 3], "options": [["a"]]}', 2, "not those at its indices"),
        ('{"options": 3}', 2, "not one object"),
    ],
)
def test_faults_of_a_solution(cli, given, code, words):
    Path("abc.dlx").write_text(COVER)
    assert words in cli.run("cover check abc.dlx --given -", given, code).stderr.decode()


@pytest.mark.parametrize(
    "command, code",
    [
        ("tile find 9x30 --pieces T4,N5:0..2", 1),
        ("tile list 8x100 --pieces T4,I4:2 --limit 1", 0),
        ("tile sample 3x20 --pieces pentominoes:1 --seed 1", 0),
        ("light list 30x30 --reach queen --apart --limit 2", 0),
        ("light sample 10x10 --reach queen --apart --lamps 10 --seed 1", 0),
    ],
)
def test_the_method_that_can_end_is_taken(cli, command, code):
    cli.run(f"{command} --timeout 100", code=code)
