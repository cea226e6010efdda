"""Every kind of image is the board that it shows."""

import random
import struct
import zlib
from pathlib import Path

import pytest

GREY, COLOUR, PALETTE, GREY_ALPHA, COLOUR_ALPHA = 0, 2, 3, 4, 6
# The passes of Adam7: first row, first column, step down, step across.
PASSES = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2)]
PASSES += [(1, 0, 2, 1)]

DRAW = random.Random(1)
OPEN = [[DRAW.random() < 0.7 for _ in range(13)] for _ in range(11)]
TEXT = "".join("".join("#."[cell] for cell in row) + "\n" for row in OPEN)
# Its answer has a number for each cell, so a wrong pixel shows.
SHOW = "light prob -"


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def packed(samples, depth):
    bits = "".join(f"{sample:0{depth}b}" for sample in samples)
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


def png(pixels, kind=GREY, depth=8, interlaced=False, extra=b"", size=None):
    """Each pixel is a tuple of samples."""
    width, height = size or (len(pixels[0]), len(pixels))
    data = b""
    for top, left, down, across in PASSES if interlaced else [(0, 0, 1, 1)]:
        for row in pixels[top::down]:
            if samples := [sample for pixel in row[left::across] for sample in pixel]:
                data += b"\0" + packed(samples, depth)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced))
    body = chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + header + extra + body


def painted(dark, light):
    return [[light if cell else dark for cell in row] for row in OPEN]


THREE_COLOURS = chunk(b"PLTE", bytes([255, 255, 255, 0, 0, 90, 0, 0, 0]))
LAST_IS_CLEAR = THREE_COLOURS + chunk(b"tRNS", bytes([255, 255, 0]))
LINEAR = chunk(b"gAMA", struct.pack(">I", 100_000))


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(
    "kind, depth, dark, light, extra",
    [
        (GREY, 1, (0,), (1,), b""),
        (GREY, 2, (1,), (2,), b""),
        (GREY, 4, (7,), (8,), b""),
        (GREY, 8, (127,), (128,), b""),
        (GREY, 16, (0x7FFF,), (0x8000,), b""),
        (GREY, 8, (40,), (70,), LINEAR),
        (GREY, 16, (1,), (0,), chunk(b"tRNS", b"\0\0")),
        (COLOUR, 8, (255, 0, 0), (0, 200, 0), b""),
        (COLOUR, 16, (0x4000,) * 3, (0xC000,) * 3, b""),
        (PALETTE, 2, (1,), (0,), THREE_COLOURS),
        (PALETTE, 8, (1,), (2,), LAST_IS_CLEAR),
        (GREY_ALPHA, 8, (0, 230), (0, 128), b""),
        (GREY_ALPHA, 16, (0x4000, 0xFFFF), (0, 0), b""),
        (COLOUR_ALPHA, 8, (0, 0, 255, 255), (0, 0, 0, 0), b""),
        (COLOUR_ALPHA, 16, (0, 0, 0, 0xFFFF), (0xFFFF,) * 4, b""),
    ],
)
def test_png(cli, kind, depth, dark, light, extra, interlaced):
    assert cli(SHOW, png(painted(dark, light), kind, depth, interlaced, extra)) == cli(SHOW, TEXT)


def test_libpng_prints_no_warning(cli):
    damaged = chunk(b"tEXt", b"a\0b")[:-4] + bytes(4)
    done = cli.run("light sum - --quiet", png([[(255,)]], extra=damaged))
    assert (done.stdout, done.stderr) == (b"1\n", b"")


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize(
    "magic, white, depth, dark, light",
    [
        (1, "", 1, (1,), (0,)),
        (2, " 9", 8, (4,), (5,)),
        (2, " 65535", 16, (0x7FFF,), (0x8000,)),
        (3, " 255", 8, (255, 0, 0), (0, 200, 0)),
    ],
)
def test_netpbm(cli, raw, magic, white, depth, dark, light):
    rows = [[sample for pixel in row for sample in pixel] for row in painted(dark, light)]
    plain = "".join(" ".join(map(str, row)) + "\n" for row in rows).encode()
    body = b"".join(packed(row, depth) for row in rows) if raw else plain
    assert cli(SHOW, f"P{magic + 3 * raw}\n13 11{white}\n".encode() + body) == cli(SHOW, TEXT)


@pytest.mark.parametrize(
    "image",
    [
        b"P1\n# comment\n3 2\n001\n1 0 0\n",
        b"\xef\xbb\xbfP1 3 2 001100",
        b"P4\n3 2\n\x20\x80",
        b"P4\n3 2\n\x20\x80\n",
        b"P4\n3 2\n\x23\x80",
        b"P4#a\n3#b\n2#\n\x20\x80",
        b"P4\n3 2#a\n\n\x20\x80",
        b"P4\n3 2 # a\n\x20\x80",
        b"P4\n3 2\n# a\n\x20\x80",
        b"P4\r\n3 2\r\n\x20\x80",
    ],
)
def test_comments_and_line_ends_in_a_header(cli, image):
    assert cli(SHOW, image) == cli(SHOW, "..#\n#..\n")


@pytest.mark.parametrize(
    "image, cause",
    [
        (b"P4\n999999 999999\nab", "holds fewer"),
        (b"P4\n8 1\nabc", "holds more"),
        (b"P4\n8 1xa", "does not end with a space"),
        (b"P4\n8 1\n##\n\x20", "could be pixels, or a comment"),
        (b"P4\r\n8 2\r\n\x0f\x20", "could be pixels, or a comment"),
        (b"P2 2 1 9 3 10", "not from 0 to 9"),
        (b"P5 1 1 0 a", "largest value"),
        (png([[(0,)]], size=(900_000, 900_000)), "more than the file can hold"),
        (png([[(0,)]], size=(1, 2)), "damaged"),
        (png([[(0,)]])[:-20], "ends early"),
        (b"\x89PNG", "no header"),
    ],
)
def test_faults_are_named(cli, image, cause):
    assert cause in cli.error(2, "light sum -", image)


def in_blocks(side, lines=False):
    """OPEN as a PNG with blocks for cells, and perhaps a dark line at the top and left of each."""

    def pixel(r, c):
        on_line = lines and (r % side == 0 or c % side == 0)
        return (255 if OPEN[r // side][c // side] and not on_line else 0,)

    return png([[pixel(r, c) for c in range(13 * side)] for r in range(11 * side)])


@pytest.mark.parametrize("side, lines", [(2, False), (5, False), (12, True)])
def test_blocks_are_cells_only_when_asked(cli, side, lines):
    image = in_blocks(side, lines)
    done = cli.run(f"{SHOW} --cell-size {side}", image)
    assert done.stdout.decode() == cli(SHOW, TEXT) and b"board of 11x13" in done.stderr
    unasked = cli.run(SHOW, image)
    assert len(unasked.stdout.splitlines()) == 11 * side
    assert f"cell size (--cell-size) {side}\n" in unasked.stderr.decode()


def test_a_pixel_a_cell_gets_no_advice(cli):
    note = cli.run(SHOW, b"P1 4 4 0010 0000 1000 0000").stderr
    assert b"board of 4x4" in note and b"cell size" not in note


def test_a_cell_size_that_does_not_divide(cli):
    assert "give the cell size 5" in cli.error(2, f"{SHOW} --cell-size 4", in_blocks(5))
    assert "does: 1, 2, 4" in cli.error(2, f"{SHOW} --cell-size 3", b"P1 4 4 0010 0000 1000 0000")


def test_invert(cli):
    assert cli(f"{SHOW} --invert", png(painted((255,), (0,)))) == cli(SHOW, TEXT)
    assert "(--invert)" in cli.error(2, SHOW, b"P1 2 1 11")


@pytest.mark.parametrize("rows, columns", [(8, 9), (1, 1), (120, 7), (3, 121), (2, 500), (1300, 2)])
def test_our_own_picture_reads_back(cli, rows, columns):
    make = f"board random {rows}x{columns} --seed 3"
    cli(f"{make} -o b.png")
    expected = cli(SHOW, cli(make))
    assert cli("light prob b.png") == expected
    (width,) = struct.unpack(">I", Path("b.png").read_bytes()[16:20])
    assert cli(f"light prob b.png --cell-size {width // columns}") == expected


def test_a_stated_cell_size_is_void_after_scaling(cli):
    def rows_read(text):
        image = png([[(255,)] * 4] * 4, extra=chunk(b"tEXt", b"Cell size\0" + text))
        return len(cli(SHOW, image).splitlines())

    assert rows_read(b"2 pixels, in 4 rows of 4") == 2
    assert rows_read(b"2 pixels, in 8 rows of 8") == 4


@pytest.mark.parametrize("option", ["--cell-size 1", "--invert"])
@pytest.mark.parametrize(
    "command", ["light sum -", "tile count -", "light sum 2x2", "tile find 2x2"]
)
def test_options_of_pictures_are_refused_elsewhere(cli, command, option):
    assert "is for pictures" in cli.error(2, f"{command} {option}", "..\n..\n")


@pytest.mark.parametrize("command", ["akari count -", "lightsout count -", "spray solve -"])
@pytest.mark.parametrize("image", [png([[(255,)]]), b"P1\n2 2\n0 1\n1 0\n"])
def test_a_picture_where_only_text_will_do(cli, command, image):
    assert "give this input as text" in cli.error(2, command, image)


@pytest.mark.parametrize("rows, columns", [(1, 1_000_001), (1_000_001, 1)])
def test_a_side_may_pass_the_default_limit_of_libpng(cli, rows, columns):
    header = struct.pack(">IIBBBBB", columns, rows, 8, GREY, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\xff" * columns) * rows)
    image = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels)
    image += chunk(b"IEND", b"")
    assert cli("light sum - --mod 1e9+7", image) == cli(f"light sum {rows}x{columns} --mod 1e9+7")


def test_a_picture_past_that_limit_is_written(cli):
    image = cli.run("tile find 1x1000000 --format png").stdout
    assert int.from_bytes(image[16:20], "big") > 1_000_000
    assert image.endswith(chunk(b"IEND", b""))
