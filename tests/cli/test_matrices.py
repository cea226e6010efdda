"""Grids as programs print them give the answers of the same grids in plain text."""

import json
import pprint
import random

import pytest

LIGHTS = "1 1 0\n1 0 0\n0 0 0\n"
PRESSES = "1 0 0\n0 0 0\n0 0 0\n"


@pytest.mark.parametrize(
    "text",
    [
        "[[1,1,0],[1,0,0],[0,0,0]]",
        "Input: mat = [[1,1,0],[1,0,0],[0,0,0]]",
        "((1, 1, 0), (1, 0, 0), (0, 0, 0),)",
        "int a[3][3] = {{1,1,0}, // top\n {1,0,0},\n {0,0,0}};",
        "a = [\n  [1, 1, 0],  # the top row\n  [1, 0, 0],\n\n  [0, 0, 0],\n]",
        "[1, 1, 0]\n[1, 0, 0]\n[0, 0, 0]",
        "[[1 1 0]\n [1 0 0]\n [0 0 0]]",
        "[[1. 1.\n  0.]\n [1. 0.\n  0.]\n [0. 0.\n  0.]]",
        ">>> a\narray([[1, 1, 0],\n       [1, 0, 0],\n       [0, 0, 0]], dtype=int8)\n>>> ",
        "Out[3]:\narray([[1, 1, 0], [1, 0, 0], [0, 0, 0]],\n      shape=(3, 3), dtype='<i2')",
        "[[ True  True False]\n [ True False False]\n [False False False]]",
        "[[np.int64(1), np.True_, 0], [np.float64(1.0), 0, 0], [0, 0, false]]",
        "[1 1 0; 1 0 0; 0 0 0]",
        "A = [1, 1, 0;1, 0, 0;0, 0, 0;];",
        "A = [1 1 0 % top\n     1 0 ...\n     0\n     0 0 0];",
        ">> A\n\nA =\n\n     1     1     0\n     1     0     0\n     0     0     0\n\n>> ",
        "ans =\n\n  3\u00d73 logical array\n\n   1   1   0\n   1   0   0\n   0   0   0",
        '["110", "100", "000"]',
        "['1 1 0\\n', '1 0 0\\n',\n '0 0 0\\n']",
        "['110'; '100'; '000']",
        "[['1', '1', '0'], ['1', '0', '0'], ['0', '0', '0']]",
        '{"name": "a]", "size": [3, 3], "grid": [[1,1,0],[1,0,0],[0,0,0]], "level": {"a": 1}}',
        "3 3\n[[1,1,0],[1,0,0],[0,0,0]]",
        '3 3\n["110", "100", "000"]',
        "[Level 1]\n```python\n[[1,1,0],[1,0,0],[0,0,0]]\n```",
    ],
)
def test_spellings_of_one_matrix(cli, text):
    for saved in text, text.replace("\n", "\r\n").encode("utf-16"), text.replace("\n", "\r"):
        assert cli("lightsout solve -", saved) == PRESSES
    assert cli("lightsout solve - --lit 1", text) == PRESSES
    assert cli("light prob - --cells 0", text) == cli("light prob - --cells 0", LIGHTS)


def matlab(rows):
    return "A = [" + "; ".join(" ".join(map(repr, row)) for row in rows) + "];"


WRITERS = [json.dumps, lambda rows: json.dumps(rows, indent=2), pprint.pformat, matlab]


@pytest.mark.parametrize(
    "command, cells",
    [
        ("light prob -", ".#"),
        ("light prob - --cells █", "█ ,[x"),
        ("akari count -", "....#1"),
        ("spray apply -", [0, 1, -1, 12, "#"]),
        ("lightsout count - --states 13", [0, 2, 12, "#"]),
    ],
)
def test_random_matrices_read_as_their_plain_text(cli, command, cells):
    draw = random.Random(1)
    for height, width in (2, 1), (3, 2), (2, 3), (4, 30):
        rows = [draw.choices(cells, k=width) for _ in range(height)]
        rows[0][0] = cells[0]
        plain = "".join(" ".join(map(str, row)) + "\n" for row in rows)
        if "--cells" in command:
            plain = "".join(
                ".#"[cell != "█"] + "\n"[: c + 1 == width]
                for row in rows
                for c, cell in enumerate(row)
            )
        expected = cli(
            command.removesuffix(" --cells █"),
            f"{height} {width}\n{plain}" if width == 1 else plain,
        )
        for write in WRITERS:
            assert cli(command, write(rows)) == expected, write(rows)


@pytest.mark.parametrize(
    "command, text, plain",
    [
        ("lightsout count -", "[[1,1],[1,0]]", "11\n10"),
        ("spray apply -", "[[2,2],[1,0],[0,1]]", "+2 2\n1 0\n0 1"),
        ("spray apply -", "[[1.000, -2.], [3e0, None]]", "1 -2\n3 #"),
        ("spray solve -", "[[1, nan, 0], [0, -1, -1]]", "1 ? 0\n0 -1 -1"),
        ("lightsout solve - --min --states 13", "[[11],[11],[0]]", "+11\n11\n0"),
        ("tile count 2x2 --weights -", "[[[2, 5]], [[3]]]", "2 5\n\n3"),
        ("tile count 2x2 --weights -", "H = [2 5];\nV = [3];", "2 5\n\n3"),
        ("tile count 2x2 --weights -", "[[1.500 5]]\n\n[['1/3']]", "1.5 5\n\n1/3"),
        ("tile count 2x2 --weights -", '{"horizontal": [[2, 5]], "vertical": [[3]]}', "2 5\n\n3"),
        ("tile count 2x2 --weights -", "1 3\n2 5 7\n\n1 1\n3", "2 5 7\n\n3"),
        ("tile count 2x2 --weights -", "2;5\n\n1,1\n3", "2 5\n\n1.1\n3"),
        ("light sum -", "Garden (2)\n..#\n#..", "..#\n#.."),
        ("light sum -", "(1) the garden\n..#\n#..", "..#\n#.."),
        ("spray solve -", "(a),(b),(c)\n1,1,0\n0,-1,-1", "1 1 0\n0 -1 -1"),
    ],
)
def test_what_a_matrix_means(cli, command, text, plain):
    assert cli(command, text) == cli(command, plain)


@pytest.mark.parametrize(
    "make, stdin, use",
    [
        ("board random 4x5 --seed 1", "", "light prob -"),
        ("board random 4x1 --seed 1", "", "light prob -"),
        ("akari generate 5x5 --seed 1", "", "akari solve -"),
        ("spray apply -", "+.#\n..-", "spray solve -"),
        ("spray solve -", "1 1 0\n0 -1 -1", "spray apply -"),
    ],
)
def test_our_own_json_reads_back(cli, make, stdin, use):
    assert cli(use, cli(f"{make} --json", stdin)) == cli(use, cli(make, stdin))


@pytest.mark.parametrize(
    "command, text, cause",
    [
        (
            "lightsout count -",
            "[[1 0 ... 0 1]\n ...\n [1 0 ... 0 1]]",
            "column 7: cells were left out",
        ),
        ("lightsout count -", "[[1 0]\n ...\n [1 0]]", "line 2, column 2: cells were left out"),
        ("lightsout count -", "[[1, 0],\n [0, x]]", "line 2, column 6: 'x'"),
        ("lightsout count -", "[[1, 0],\n [0]]", "line 2, column 3: the row has 1 cell,"),
        ("lightsout count -", "[[1, 0],\n [0, 1]", "line 1, column 1: this bracket is never"),
        ("lightsout count -", "A = [1 0\n0 1", "never closed"),
        ("lightsout count -", "[[1, 0), (0, 1]]", "expected ']'"),
        ("lightsout count -", "[[1,, 0]]", "a cell is missing"),
        ("lightsout count -", "[[1, 0], 1]", "beside rows"),
        ("lightsout count -", "[[1, 0], []]", "no cells"),
        ("lightsout count -", "[1 0; 0 0]'", "nothing after"),
        ("lightsout count -", "[[1]]\n[[0]]", "one grid too many"),
        ("lightsout count -", "[" * 100_000, "too deeply"),
        ("lightsout count -", "3 2\n[[1, 0, 1], [0, 1, 1]]", "has 2 rows and 3 columns"),
        ("lightsout count -", "A =\n\n  Columns 1 through 2\n\n   1   0", "mat2str"),
        ("light sum -", 'Garden\n["..#",\n "#x."]', "line 3, column 4: 'x'"),
        ("light sum -", "[[1, 0], [1, 1]]", "even 0 and 1, name the characters"),
        ("light sum -", '{"field": [[1]]}', 'under the key "board"'),
        ("akari count -", "[[0, 1], [1, 0]]", "--cells"),
        ("spray solve -", "[[1, None]]", "a wall or a missing reading"),
        ("tile count - --lattice hex", '{"board": [".."], "lattice": "cube"}', "another lattice"),
        ("akari count -", '{"board": [".."], "lattice": "hex"}', "is for squares"),
        ("light sum -", '{"board": [".."],}', "column 18: this is not valid JSON"),
        ("spray solve -", "[[1, 2.5]]", "column 6: '2.5' is not a whole number"),
        ("tile count 2x2 --weights -", "V = [3];\nH = [2 5];", "the horizontal one first"),
    ],
)
def test_faults_are_shown_where_they_were_written(cli, command, text, cause):
    assert cause in cli.error(2, command, text)


@pytest.mark.parametrize("shape", ["hexagon:3", "3x4 --lattice hex", "2x2x3"])
@pytest.mark.parametrize("verb", ["tile count", "light count --reach neighbours", "board show"])
def test_our_own_json_keeps_its_lattice(cli, shape, verb):
    shape = shape.replace(":3", ":2") if verb.startswith("light") else shape
    saved = cli(f"board random {shape} --walls 0 --seed 1 --json")
    assert cli(f"{verb} -", saved) == cli(f"{verb} {shape}")


def test_json_keeps_every_digit_of_a_weight(cli):
    weight = 10**30 + 1
    saved = json.dumps({"horizontal": [[weight]], "vertical": [[0]]})
    assert cli("tile count 1x2 --weights -", saved) == f"{weight}\n"
