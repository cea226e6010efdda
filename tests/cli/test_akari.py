import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

SOLVED = "*#*.\n.*4*\n..*.\n"


@pytest.mark.parametrize(
    "text",
    [
        ".#..\n..4.\n....\n",
        "3 4\n.#..\n..4.\n....\n",
        "4x3b20s4d2:aBd4e",
        "https://puzz.link/p?akari/4/3/g.jei",
        "http://pzv.jp/p.html?type=x&lightup_edit/4/3/g.j4k/",
        "https://puzz.link/p?pzprv3/lightup/3/4/.%20-%20.%20.%20/.%20.%204%20.%20/.%20.%20.%20.%20/",
        "https://puzz.link/p?type=editor&pzprv3.1/lightup/3/4/%23%20-%20.%20./.%20%2B%204%20./"
        ".%20.%20.%20.&fbclid=x",
        "pzprv3.1/lightup/3/4/# - . . /. + 4 . /. . . . /info",
    ],
)
def test_every_form(cli, text):
    assert cli("akari solve -", text) == SOLVED


@pytest.mark.parametrize(
    "code, cause",
    [
        ("7x7#123", "seed"),
        ("4x3:aBd4", "fewer cells"),
        ("4x3:aBd4f", "more cells"),
        ("p?pzprv3/nurikabe/1/1/./", "not an Akari"),
        ("p?akari/v:/4/3/g", "variant"),
        ("p?nurikabe/4/3/g", "not to an Akari"),
    ],
)
def test_bad_codes(cli, code, cause):
    assert cause in cli.error(2, f"akari solve {code}")


@pytest.mark.parametrize(
    "start, cells",
    [("p?akari/4/3/", "g.jei"), ("p?pzprv3/lightup/2/2/", ".%20-%20/1%20.")],
)
def test_a_link_that_is_cut_short_is_refused(cli, start, cells):
    cli(f"akari count {start}{cells}")
    for length in range(1, len(cells)):
        cli.error(2, f"akari count {start}{cells[:length]}")


def test_a_file_in_a_link_keeps_its_lamps(cli):
    assert cli("akari check p?pzprv3/lightup/1/2/%23%20.%20/") == ""
    cli.run("akari check p?pzprv3/lightup/1/2/.%20.%20/", code=1)


def test_check_names_each_fault(cli):
    assert cli("akari check -", SOLVED) == ""
    faults = json.loads(cli.run("akari check - --json", "**1\n#..\n##.\n", 1).stdout)["faults"]
    assert [fault["cell"] for fault in faults] == [[0, 0], [1, 2], [2, 2]]


def test_generate_refuses_what_cannot_be(cli):
    assert "would help" in cli.error(3, "akari generate 5x5 --walls 0 --seed 1")
    assert "square" in cli.error(2, "akari generate 5x6 --symmetry rotate4 --seed 1")


def test_puzzles_are_all_different(cli):
    assert len(set(cli("akari generate 5x5 -n 200 --seed 1 --format tatham").split())) == 200
    done = cli.run("akari generate 3x3 -n 500 --seed 1 --format tatham", code=3)
    found = done.stdout.split()
    assert f"only {len(set(found))} different" in done.stderr.decode()
    assert len(set(found)) == len(found)


@pytest.mark.parametrize("size", ["1x9", "9x1"])
def test_no_id_has_a_side_that_tatham_refuses(cli, size):
    command = f"akari generate {size} --symmetry none --walls 44 --seed 1"
    assert "no side below 2" in cli.error(2, f"{command} --format tatham")
    made = json.loads(cli(f"{command} --json"))
    assert made["tatham"] is None and cli(f"akari count {made['url']}") == "1\n"


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_grade_is_the_level_that_was_asked_for(cli, level):
    puzzle = cli(f"akari generate 8x8 --difficulty {level} --seed 2")
    grade = json.loads(cli("akari grade - --json", puzzle))
    assert grade["level"] == level and (grade["cell"] is None) == (level == "easy")
    assert cli("akari grade -", puzzle) == f"{level}\n{grade['deduction']}\n"


def test_grades_at_the_ends(cli):
    assert "clue" in cli("akari grade -", ".2.\n")
    assert "dark cell" in cli("akari grade -", ".#.\n")
    assert "several solutions" in cli.error(1, "akari grade 2x2:d")
    assert "no solution" in cli.error(1, "akari grade -", ".1.\n")


def test_a_booklet_has_its_solutions_on_later_pages(cli):
    command = "akari generate 7x7 -n 14 --seed 1"
    booklet = json.loads(cli(f"{command} --booklet --json"))
    assert ["\n".join(rows) for rows in booklet["puzzles"]] == cli(command).strip().split("\n\n")
    for puzzle, solution in zip(booklet["puzzles"], booklet["solutions"], strict=True):
        assert cli("akari solve -", "\n".join(puzzle)).split() == solution

    cli(f"{command} --booklet -o booklet.svg")
    svg = ElementTree.parse("booklet.svg").getroot()
    assert (svg.get("width"), svg.get("height")) == ("210mm", f"{5 * 297}mm")
    page_height = int(svg.get("viewBox").split()[3]) / 5
    pages = {text.text: float(text.get("y")) // page_height for text in svg.findall("{*}text")}
    assert [pages[f"Puzzle {i}"] for i in range(1, 15)] == [0] * 6 + [1] * 6 + [2] * 2
    assert [pages[f"Solution {i}"] for i in range(1, 15)] == [3] * 12 + [4] * 2
    cli(f"{command} --booklet -o booklet.png")
    assert Path("booklet.png").read_bytes().startswith(b"\x89PNG")
    assert "ask for fewer" in cli.error(3, "akari generate 30x30 -n 999 --booklet")


@pytest.mark.parametrize(("shape", "seconds"), [("100x100", 0.1), ("100x100", 1), ("500x500", 1)])
def test_a_timeout_gives_the_best_lamps_so_far(cli, shape, seconds):
    board = cli(f"board random {shape} --seed 1")
    best = json.loads(cli.run(f"light min - --timeout {seconds} --json", board, 3).stdout)
    assert best["proven"] is False and 0 < best["bound"] < len(best["lamps"])


def test_a_bound_holds_wherever_the_timeout_falls(cli):
    board = cli("board random 30x30 --seed 3")
    fewest = int(cli("light min -", board).split()[0])
    for seconds in 0.02, 0.05, 0.1, 0.2, 0.4:
        words = [cli.path, "light", "min", "-", "--json", "--timeout", str(seconds)]
        done = subprocess.run(words, input=board, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 3)
        if done.stdout:
            best = json.loads(done.stdout)
            assert best.get("bound", fewest) <= fewest <= len(best["lamps"])
