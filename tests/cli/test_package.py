"""`judge --package`: its files, and its validator and checker as a judge would run them."""

import io
import re
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from test_judge import L3, OUTPUTS, judge

VALID, INVALID = 42, 43


@pytest.fixture
def script(monkeypatch):
    """Runs one of a package's programs, and gives its exit code."""

    def run(path, stdin, *words):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        monkeypatch.setattr(sys, "argv", [path, *map(str, words)])
        with pytest.raises(SystemExit) as end:
            runpy.run_path(path, run_name="__main__")
        return end.value.code

    return run


def package(cli, *words, code=0):
    return judge(cli, *words, "--package", "p", "--seed", "1", "-n", "10", code=code)


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


VALIDATOR, CHECKER = "p/input_validators/validate/validate.py", "p/output_validators/check/check.py"


@pytest.mark.parametrize(
    "words",
    [
        ["lamps", "--size", "30", "--mod", "9e18"],
        ["sprayers", "--size", "20", "--cases", "2"],
        ["dominoes", "--size", "9", "--cases", "3", "--mod", "1e9+7"],
        ["custom", "--ask", L3],
        ["custom", "--ask", "tile find --pieces L3,domino:0..2", "--cases", "2"],
        ["custom", "--ask", "path find --reach knight --start nw --via 1,1", "--size", "6"],
        ["custom", "--ask", "path max --loop", "--walls", "0", "--size", "6"],
        ["custom", "--ask", "light max --reach queen --radius 2", "--size", "6"],
        ["custom", "--ask", "array max --score 'ab: a != b'", "--size", "5"],
    ],
)
def test_a_package_agrees_with_itself(cli, script, words):
    package(cli, *words)
    assert "validation: custom" in Path("p/problem.yaml").read_text()
    assert Path("p/problem_statement/problem.en.tex").read_text().startswith("\\problemname{")
    assert Path("p/submissions/accepted").is_dir() and Path("p/data/sample/1.in").exists()
    if words[0] != "custom":
        subprocess.run(["g++", f"p/submissions/accepted/{words[0]}.cpp"], check=True)
    tests = sorted(Path("p/data").glob("*/*.in"))
    assert len(tests) >= 8
    for path in tests:
        test, answer = path.read_text(), path.with_suffix(".ans")
        assert script(VALIDATOR, test) == VALID
        for spoilt in test[:-1], test + "\n", "0" + test, test.replace("\n", " \n"), test[1:]:
            ours = subprocess.run(
                [cli.path, "judge", *words, "--validate"],
                input=spoilt.encode(),
                capture_output=True,
            )
            assert script(VALIDATOR, spoilt) == (VALID if ours.returncode == 0 else INVALID)
        output = answer.read_text()
        if words[0] != "custom":
            assert subprocess.check_output("./a.out", input=test, text=True) == output
        assert script(CHECKER, output, path, answer, ".") == VALID
        assert script(CHECKER, output + "7\n", path, answer, ".") == INVALID


@pytest.mark.parametrize("ask, test, right, wrong", [o for o in OUTPUTS if "array" not in o[0]])
def test_the_checker_is_of_our_mind(cli, script, ask, test, right, wrong):
    package(cli, "custom", "--ask", ask, "--size", "4")
    Path("in").write_text(test.replace("/", "\n") + "\n")
    Path("ans").write_text(judge(cli, "custom", "--ask", ask, stdin=Path("in").read_text()))
    for output in [*right, *wrong]:
        verdict = script(CHECKER, output.replace("/", "\n"), "in", "ans", ".")
        assert verdict == (VALID if output in right else INVALID), output
    assert Path("judgemessage.txt").read_text().strip()


def test_no_file_is_replaced(cli):
    package(cli, "dominoes")
    whole = files_in("p")
    Path("p/data/sample/1.in").unlink()
    package(cli, "dominoes")
    assert files_in("p") == whole
    Path("p/problem.yaml").unlink()
    Path("p/problem_statement/problem.en.tex").write_text("mine")
    edited = files_in("p")
    assert "problem.en.tex is there already" in package(cli, "dominoes", code=2)
    assert files_in("p") == edited

    command = "judge dominoes --package p.zip --seed 1 -n 10"
    cli(command)
    zipfile.ZipFile("p.zip").extractall("unpacked")
    assert files_in("unpacked") == whole
    assert "there already" in cli.error(2, command)
    assert sorted(path.name for path in Path().iterdir()) == ["p", "p.zip", "unpacked"]


def test_the_question_stays_text_in_the_statement(cli):
    package(cli, "custom", "--ask", "array count --where 'ab: (a % 2 ^ b) && a'", "--size", "3")
    statement = Path("p/problem_statement/problem.en.tex").read_text()
    assert not re.search(r"[%^&]", re.search(r"Answer the question (.*)", statement)[1])


def test_a_solution_that_it_could_not_check_is_refused(cli):
    assert "wraps" in package(cli, "custom", "--ask", "tile find --wrap torus", code=2)
    assert not Path("p").exists()
