"""BurrTools files, cells that may stay bare, challenges, and what is printed."""

import gzip
import json
import re
import subprocess
from pathlib import Path

import pytest

PENTOMINOES = "6x10 --pieces pentominoes:1"


def voxel(x, y, z, cubes):
    return f'<voxel x="{x}" y="{y}" z="{z}" type="0">{cubes}</voxel>'


def problem(uses, result=0, pairs="", more=""):
    pieces = "".join(f'<shape id="{id}" {supply}/>' for id, supply in uses.items())
    bitmap = "".join(f'<pair piece="{pair[0]}" result="{pair[1]}"/>' for pair in pairs.split())
    body = f'<shapes>{pieces}</shapes><result id="{result}"/><bitmap>{bitmap}</bitmap>'
    return f"<problem {more}>{body}</problem>"


def burr_tools(shapes, *problems, grid=0, colours=0):
    palette = '<color red="1" green="2" blue="3"/>' * colours
    return (
        f'<?xml version="1.0"?>\n<puzzle version="2">\n<gridType type="{grid}"/>\n'
        f"<colors>{palette}</colors>\n<shapes>{''.join(shapes)}</shapes>\n"
        f"<problems>{''.join(problems)}</problems>\n</puzzle>\n"
    )


ANY_NUMBER = 'min="0" max="9"'
SOMA = burr_tools(
    [voxel(3, 3, 3, "#" * 27), voxel(2, 2, 1, "###_")]
    + [voxel(3, 2, 1, cubes) for cubes in ("####__", "###_#_", "##__##")]
    + [voxel(2, 2, 2, cubes) for cubes in ("###_#___", "###__#__", "###___#_")],
    problem(dict.fromkeys(range(1, 8), 'count="1"')),
)


@pytest.mark.parametrize("save", [str.encode, lambda text: gzip.compress(text.encode())])
def test_soma_from_burr_tools(cli, save):
    Path("soma.xmpuzzle").write_bytes(save(SOMA))
    assert cli("tile count soma.xmpuzzle") == "11520\n"
    assert cli("tile count soma.xmpuzzle --distinct") == "480\n"
    assert cli("tile count - --group all", save(SOMA)) == "240\n"
    assert cli("tile check soma.xmpuzzle --given -", cli("tile find soma.xmpuzzle")) == ""


def test_ranges_optional_cells_and_problems(cli):
    file = burr_tools(
        [voxel(3, 2, 1, "#+++++"), voxel(1, 1, 2, "##")],
        problem({1: ANY_NUMBER}),
        problem({1: 'count="2"'}),
        problem({1: ANY_NUMBER}, more='maxHoles="2"'),
    )
    counts = [cli(f"tile count - --problem {n}", file) for n in (1, 2, 3)]
    assert counts == ["12\n", "7\n", "10\n"]
    assert counts[0] == cli("tile count -", ".??\n???\n")
    assert b"first of its 3 problems" in cli.run("tile count -", file).stderr
    assert "from 1 to 3" in cli.error(2, "tile count - --problem 4", file)


def test_colours_say_where_a_piece_may_lie(cli):
    shapes = [voxel(2, 2, 1, "#1#2#2#"), voxel(2, 1, 1, "#1#2")]
    for pairs, count in ("00 11", 2), ("00", 0), ("00 01 10 11", 8):
        file = burr_tools(shapes, problem({1: 'count="2"'}, pairs=pairs), colours=2)
        assert cli("tile count - --verify", file) == f"{count}\n"


@pytest.mark.parametrize(
    "file, code, words",
    [
        (SOMA.replace('gridType type="0"', 'gridType type="2"'), 2, "spheres"),
        (SOMA[:300], 2, "no sound XML"),
        (gzip.compress(SOMA.encode())[:-20], 2, "cut short"),
        (SOMA.replace("###_#_", "###_#"), 2, "shape S4 has another number"),
        (SOMA.replace("###_#_", "###_x_"), 2, "'x'"),
        (SOMA.replace('id="7"', 'id="8"'), 2, "no shape"),
        (SOMA.replace('count="1"', 'count="-1"'), 2, "whole number"),
        ('<?xml version="1.0"?><svg/>', 2, "not a file of BurrTools"),
        (gzip.compress(b" " * (65 << 20), 1), 3, "64 MiB"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named(cli, file, code, words):
    assert words in cli.error(code, "tile count -", file)


def test_bare_cells_on_a_board(cli):
    assert cli("tile count - --many", "?..?\n\n?.\n..\n") == "2\n2\n"
    assert cli("tile count - --gaps", "?..?\n") == "5\n"
    assert cli("tile max -", ".?#?.\n") == "4\n<>#<>\n"
    Path("board").write_text("?..?\n")
    assert "column 3" in cli.error(1, "tile check board --given -", "<>..\n")


def test_clues_read_back_as_given(cli):
    for more in "", "--json":
        clues = cli(f"tile clues {PENTOMINOES} {more}")
        assert cli(f"tile count {PENTOMINOES} --given -", clues) == "1\n"
    assert cli("tile clues 6x6").startswith("3\n")  # half the side (Pachter and Kim, 1998)
    assert "2^24" in cli.error(3, "tile clues 20x20")


@pytest.mark.parametrize("more", ["", "--clues 1", "--clues 4"])
def test_twenty_cards(cli, more):
    lines = cli(f"tile generate {PENTOMINOES} -n 20 --seed 1 --json {more}").splitlines()
    tries = [json.loads(line)["wrong_tries"] for line in lines]
    assert len(set(lines)) == 20 and tries == sorted(tries)
    for line in lines:
        assert cli(f"tile count {PENTOMINOES} --given -", line) == "1\n"
        assert not more or len(json.loads(line)["pieces"]) == int(more[-1])


def test_a_card_names_the_pieces_to_use(cli):
    cards = cli("tile generate 5x5 --pieces pentominoes:0..1 -n 5 --seed 1").split("\n\n")
    for card in cards:
        pieces = re.search(r"with (.*)", card)[1]
        assert cli(f"tile count 5x5 --pieces {pieces} --given -", card) == "1\n"
    assert cli("tile count 2x2 --given -", "Level 1\n<>\n..\n") == "1\n"
    assert "different challenges" in cli.error(3, "tile generate 2x2 -n 9 --seed 1")


def test_a_booklet_has_true_sizes_and_one_colour_a_piece(cli):
    command = "tile generate 5x5 --pieces pentominoes:0..1 -n 7 --seed 1 --booklet --cell 20mm"
    cli(f"{command} -o cards.pdf")
    pages = subprocess.check_output(["pdftotext", "cards.pdf", "-"], text=True).split("\f")[:-1]
    headings = [*dict.fromkeys(page.partition("\n")[0] for page in pages)]
    assert headings == [
        "Challenges",
        "The board, with cells of 20 mm",
        "Pieces to cut out",
        "Solutions",
    ]
    assert "Challenge 7" in "".join(pages) and "Solution 7" in pages[-1]
    # At a dot to the millimetre, the straight piece is the only one of its colour on the sheet.
    sheet = str(1 + [page.startswith("Pieces") for page in pages].index(True))
    words = ["pdftoppm", "-r", "25.4", "-f", sheet, "-l", sheet, "cards.pdf"]
    yellow = subprocess.check_output(words).count(bytes.fromhex("f2c14e"))
    assert 98 * 18 <= yellow <= 100 * 20
    first = Path("cards.pdf").read_bytes()
    cli(f"{command} -o cards.pdf")
    assert Path("cards.pdf").read_bytes() == first
    assert "does not fit a page" in cli.error(2, command.replace("20mm", "90mm") + " -o big.pdf")


def test_a_piece_keeps_its_colour_in_another_set(cli):
    for pieces in "I5,L5:0", "X5:0,F5:0,I5":
        assert "#f2c14e" in cli(f"tile find 1x5 --pieces {pieces} --format svg")


def test_a_count_loads_no_library_for_pictures(cli):
    def loads_cairo(*words):
        done = subprocess.run([cli.path, *words], env={"LD_DEBUG": "files"}, capture_output=True)
        return b"libcairo" in done.stderr

    assert loads_cairo("tile", "prob", "2x2", "-o", "a.png") and not loads_cairo(
        "tile", "count", "2x2"
    )


def test_the_heaviest_dominoes_are_darker(cli):
    def colours(weights):
        picture = cli("tile sample aztec:8 --weights - --seed 1 --format svg", weights)
        return set(re.findall(r"#[0-9a-f]{6}", picture))

    assert len(colours("0.4 1\n\n0.4\n1\n") - colours("2\n\n2\n")) == 4


@pytest.mark.parametrize(
    "options, words",
    [
        ("4x5 --rule tatami", "No four pieces"),
        ("4x4 --pieces L4,T4 --orient one-sided", "not flipped"),
        ("4x4 --pieces L4,T4 --wrap torus", "joined to the bottom"),
        ("4x4 --pieces L4:1,T4:1,O4:1 --gaps", "Cells may stay bare"),
    ],
)
def test_a_booklet_states_every_rule(cli, options, words):
    cli(f"tile generate {options} --seed 1 --booklet -o cards.pdf")
    assert words in subprocess.check_output(["pdftotext", "cards.pdf", "-"], text=True)


def test_cards_on_a_board_with_room_to_spare(cli):
    board = "?????\n?????\n"
    assert (
        cli("tile generate - --pieces domino:1 -n 5 --clues 1 --seed 1", board).count("Chal") == 5
    )
    assert "no challenge" in cli.error(3, "tile generate - --pieces domino:1 --seed 1", board)
    assert "is not in mm" in cli.error(2, "tile generate 4x4 --booklet --cell 2cm")
    Path("board").write_text("?..?\n")
    assert cli("tile count board --given -", "?<>?\n") == "1\n"


def test_colours_show_in_json_and_make_no_challenge(cli):
    shapes = [voxel(2, 1, 1, "##"), voxel(2, 1, 1, "#1#2")]
    file = burr_tools(shapes, problem({1: 'count="1"'}), colours=2)
    assert len(set(cli("tile list - --json", file).splitlines())) == 2
    assert "colours" in cli.error(2, "tile clues -", file)
