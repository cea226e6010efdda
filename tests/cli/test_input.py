import struct
import zlib

import pytest

BOARD = "..#\n#..\n"
FIELD = "1 1 0\n0 -1 -1\n"
PLAN = "+ . .\n. . -\n"


def png(width, height, rows):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    pixels = zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


SAVED = [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("\n", " \t\n"),
    lambda text: text.rstrip(),
    lambda text: "\n \n" + text + "\n\n",
    lambda text: "Week 12, north side of the farm\n" + text,
    lambda text: "Survey of the north side,,,,\n,,,,\n" + text,
    lambda text: f"```\n{text}```\n",
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: text.encode("utf-16-be"),
    lambda text: text.encode("utf-32"),
]


@pytest.mark.parametrize("save", SAVED)
def test_files_as_people_save_them(cli, save):
    assert cli("light sum -", save(BOARD)) == "52\n"
    assert cli("judge lamps", save("2 3\n" + BOARD)) == "52\n"
    assert cli("judge dominoes", save("3 6\n")) == "41\n"
    assert cli("spray apply -", save(PLAN)) == "1 1 0\n0 -1 -1\n"
    assert cli("spray solve -", save(FIELD)) == PLAN


@pytest.mark.parametrize(
    "options, text",
    [
        ("", ". . #\n# . .\n"),
        ("", '".",".","#"\n"#",".","."\n,,\n'),
        ("", "sep=;\n2;3;\n.;.;#\n#;.;.\n"),
        ("", ".\t.\t#\n#\t.\t.\n"),
        ("", "P1\n# comment\n3 2\n001\n1 0 0\n"),
        ("", b"P4\n3 2\n\x20\x80"),
        ("", png(3, 2, [[255, 200, 0], [30, 255, 255]])),
        ("--cells #", "##\n ##\n"),
        ("--cells 1", "1 1 0\n0 1 1\n"),
        ("--cells X", "X,X,\n,X,X\n"),
        ("--cells █", "██░\n░██\n"),
    ],
)
def test_forms_of_a_board(cli, options, text):
    assert cli(f"light sum - {options}", text) == "52\n"


@pytest.mark.parametrize(
    "text",
    [
        '"1","1","0"\n"0","−1","-1"\n',
        "A;B;C\n1,0;+1;0\n0;-1,00;-1\n",
        "1.0\t1e0\t-0\n0\t-1\t-01\n",
        "  1   1  0\n  0  -1 -1\n",
    ],
)
def test_forms_of_a_field(cli, text):
    assert cli("spray solve -", text) == PLAN


@pytest.mark.parametrize(
    "command, text, cause",
    [
        ("light sum -", "...\n..\n", "line 2, column 3: the row has 2 cells"),
        ("light sum -", "...\n.x.\n", "line 2, column 2: 'x'"),
        ("light sum -", "XX.\n...\n", "--cells"),
        ("light sum -", "..ab\n....\n", "line 1, column 3"),
        ("light sum -", "##\n##\n", "--cells"),
        ("light sum -", "..\n\n..\n", "line 2, column 1: a blank line"),
        ("light sum -", "..\n. .\n", "line 2, column 2"),
        ("light sum -", "", "no cells"),
        ("light sum -", "1 2\n..\n..\n", "line 3"),
        ("light sum - --mod 7", "99999999999 2\n..\n", "ends after 1"),
        ("light sum -", "2 99999999999\n..\n", "says 99999999999"),
        ("light sum -", "P4\n999999 999999\nab", "holds fewer"),
        ("light sum -", png(900000, 900000, [[0]]), "more than the file can hold"),
        ("light sum /dev/zero", "", "not a text file"),
        ("light sum missing.txt", "", "missing.txt: cannot read"),
        ("spray solve -", "1 2\n3 4.5\n", "line 2, column 3: '4.5' is not a whole number"),
        ("spray solve -", "1;2\n3;1,000\n", "thousands"),
        ("spray solve -", "1 2\n3 99999999999999999999\n", "10^18"),
        ("spray solve -", "1,N/A\n1,2\n3,4\n", "line 1, column 3"),
        ("spray solve -", "1,2,\n3,4,\n", "a column of empty cells"),
        ("spray solve -", ",0,1\n0,5,6\n1,7,8\n", "column numbers"),
        ("spray solve -", "2 3\n" + FIELD, "no 'H W' line"),
    ],
)
def test_faults_are_named(cli, command, text, cause):
    assert cause in cli.error(2, command, text)
