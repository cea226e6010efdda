"""Variants of the classic problems, custom problems, and the check of an output."""

import json
import subprocess
from pathlib import Path

import pytest

L3 = "tile count --pieces L3 --mod 1e9+7"


def judge(cli, *words, stdin="", code=0):
    done = subprocess.run(
        [cli.path, "judge", *words], input=stdin, capture_output=True, text=True, check=False
    )
    assert done.returncode == code, done.stderr
    return done.stdout if code == 0 else done.stderr


def set_of(cli, *words, n=20):
    lines = judge(cli, *words, "--generate", "-n", str(n), "--seed", "1", "--json").splitlines()
    return [json.loads(line) for line in lines]


def test_another_modulus_and_other_limits(cli):
    assert cli("judge dominoes --mod 1e9+7", "8 8") == "12988816\n"
    assert cli("judge lamps --mod 10", "2 3\n..#\n#..\n") == "2\n"
    assert cli("judge dominoes --size 20 --generate --kind largest") == "20 20\n"
    assert cli("judge dominoes --size 20 --validate", "20 3\n") == ""
    assert "from 1 to 5" in cli.error(2, "judge dominoes --size 5 --validate", "6 3\n")
    assert "longest side (--size) is 5" in cli.error(2, "judge dominoes --size 5", "6 3\n")
    assert "not an option" in cli.error(2, "judge sprayers --mod 7")


def test_a_larger_field_has_negative_yields(cli):
    cases = set_of(cli, "sprayers", "--size", "20")
    assert any(" -" in case["test"] for case in cases)
    for case in cases:
        assert len(case["answer"].split()) == 400
        assert cli("judge sprayers --size 20 --validate", case["test"]) == ""
    outside = cli("judge sprayers --generate --kind largest --seed 1")
    assert "outside the corner" in cli.error(2, "judge sprayers --size 3 --validate", outside)


@pytest.mark.parametrize("problem", ["lamps", "sprayers", "dominoes"])
def test_several_cases_in_a_file(cli, problem):
    singles = set_of(cli, problem, "--size", "9", n=4)
    file = "4\n" + "".join(case["test"] for case in singles)
    command = f"judge {problem} --size 9 --cases"
    for saved in file, file.replace("\n", "\r\n\r\n"):
        assert cli(f"{command} 4", saved) == "".join(case["answer"] for case in singles)
    assert cli(f"{command} 5 --validate", file) == ""
    for extra in "", "--validate":
        cli.error(2, f"{command} 3 {extra}", file)
        assert "line" in cli.error(2, f"{command} 5 {extra}", "5" + file[1:])
        assert "line" in cli.error(2, f"{command} 5 {extra}", "3" + file[1:])
    for case in set_of(cli, problem, "--size", "9", "--cases", "3", n=5):
        assert (
            case["test"].startswith("3\n") and cli(f"{command} 3", case["test"]) == case["answer"]
        )


@pytest.mark.parametrize(
    "ask, walls",
    [
        (L3, 20),
        (L3, 0),
        ("tile count --pieces T4", 30),
        ("tile count --pieces trihexes --lattice hex", 20),
        ("light count --reach king --apart", 20),
        ("path count --loop --all-cells", 20),
        ("path count --start 7,7 --end nw --via 2,2", 20),
        ("array count --where 'ab: a != b' --where 'a/b: a != b'", 20),
    ],
)
def test_a_custom_set_is_valid_and_mostly_telling(cli, ask, walls):
    words = ["custom", "--ask", ask, "--walls", str(walls), "--size", "8"]
    cases = set_of(cli, *words)
    assert len({case["test"] for case in cases}) == 20
    assert {case["kind"] for case in cases} == {"tiny", "thin", "random", "largest", "extreme"}
    assert sum(case["answer"] != "0\n" for case in cases) >= 13
    for case in cases:
        assert judge(cli, *words, "--validate", stdin=case["test"]) == ""
        sides, _, rows = case["test"].partition("\n")
        board = "-" if walls else sides.replace(" ", "x")
        direct = f"{cli.path} {ask} {board} --quiet"
        assert subprocess.check_output(direct, shell=True, input=rows, text=True) == case["answer"]


@pytest.mark.parametrize(
    "ask, words",
    [
        ("tile cuont", "did you mean tile count"),
        ("judge lamps", "a family and a verb"),
        ("tile count 8x8", "each test is its board"),
        ("tile count --json", "no option of the question"),
        ("tile count --checkpoint here", "no option of the question"),
        ("tile count --pieces", "takes a value"),
        ("tile count --pieces 'L3", "not closed"),
        ("tile count --pieces @-", "cannot read"),
        ("tile count --pieces Q9", "Q9"),
        ("tile find --weight domino=0", "no weights"),
    ],
)
def test_a_bad_question_is_refused(cli, ask, words):
    assert words in judge(cli, "custom", "--ask", ask, "--generate", code=2)


def test_a_largest_test_stays_large(cli):
    ask = "array count --values 0..2 --where 'king: count(x) == 0'"
    for case in set_of(cli, "custom", "--ask", ask, "--size", "6", "--kind", "largest", n=5):
        assert min(map(int, case["test"].split()[:2])) >= 4


def test_a_start_on_a_wall_is_no_valid_test(cli):
    words = ["custom", "--ask", "path count --start nw", "--validate"]
    assert "wall" in judge(cli, *words, stdin="2 2\n#.\n..\n", code=2)


# A question, a test, right outputs, and wrong ones with a word of the complaint.
OUTPUTS = [
    (L3, "2 3/.../...", ["2", " 2 //"], {"3": "expected '2'", "": "ends", "2 2": "follows"}),
    ("tile count --log", "2 2/../..", ["0.6931472"], {"0.69": "expected", "nan": "expected"}),
    (
        "tile find",
        "2 3/..#/..#",
        ["<>#/<>#", "^^#/vv#", "ab#/ab#"],
        {
            "<>#/..#": "row 2",
            "aa#/aa#": "piece",
            "IMPOSSIBLE": "a solution",
            "<>#": "rows",
            "<>./<>#": "a wall",
            "< > #/< > #": "3 characters",
        },
    ),
    ("tile find", "1 3/...", ["IMPOSSIBLE"], {"<>.": "IMPOSSIBLE"}),
    (
        "tile max --pieces L3",
        "2 2/../..",
        ["3", "3/aa/a.", "3/.b/bb"],
        {"4": "expected '3'", "3/../..": "0 cells"},
    ),
    ("tile min --pieces domino,monomino", "1 3/...", ["2/a<>"], {"2/abc": "3 pieces"}),
    (
        "path find --start nw --end se",
        "2 2/../..",
        ["1 2/. 3", "1 ./2 3"],
        {"1 ./. 2": "row", "1 2/. .": "row", "1 #/2 3": "no wall", "01 2/. 3": "0"},
    ),
    ("path max", "2 2/../..", ["4/1 2/4 3", "4/2 1/3 4"], {"4/1 2/. 3": "row"}),
    (
        "light min",
        "2 3/.../..#",
        ["2/*../*.#", "2/..*/.*#"],
        {"2/*../..#": "dark", "2/***/*.#": "4 lamps", "2/*../*..": "a wall"},
    ),
    ("light find --apart", "2 2/../..", ["*./.*", ".*/*."], {"**/..": "another lamp"}),
    ("array find --where 'ab: a != b'", "1 2/..", ["0 1", "1 0"], {"1 1": "row 1"}),
    ("array max --where 'ab: a != b' --score 'a: a'", "1 3/...", ["2/1 0 1"], {"2/0 1 0": "score"}),
]


@pytest.mark.parametrize("ask, test, right, wrong", OUTPUTS)
def test_any_right_output_passes_and_no_other(cli, ask, test, right, wrong):
    Path("in").write_text(test.replace("/", "\n") + "\n")
    words = ["custom", "--ask", ask, "--check", "in", "-"]
    own = judge(cli, "custom", "--ask", ask, stdin=Path("in").read_text())
    for output in [own, *right]:
        assert judge(cli, *words, stdin=output.replace("/", "\r\n")) == ""
    for output, complaint in wrong.items():
        assert complaint in judge(cli, *words, stdin=output.replace("/", "\n"), code=1)


def test_a_wrong_plan_is_explained(cli):
    Path("in").write_text("5\n1\n6 6\n6 5\n")
    assert cli("judge sprayers --check in -", "+ .\n. .\n") == ""
    complaint = cli.error(1, "judge sprayers --check in -", ". +\n. .\n")
    assert "row 2, column 1: the plan gives 5, and the field has 6" in complaint


def test_the_case_at_fault_is_named(cli):
    Path("in").write_text("3\n1 1\n1 2\n2 1\n")
    words = ["custom", "--ask", "tile find", "--walls", "0", "--cases", "3", "--check", "in", "-"]
    assert judge(cli, *words, stdin="IMPOSSIBLE\n<>\n^\nv\n") == ""
    assert "test 3: " in judge(cli, *words, stdin="IMPOSSIBLE\n<>\n.\n.\n", code=1)
