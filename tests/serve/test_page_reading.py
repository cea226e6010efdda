"""Boards that are pasted or opened, and how they were read."""

import gzip
from pathlib import Path

from selenium.webdriver.support.select import Select

# A cube of two pieces that are alike, or that are mirror images.
BURR = """<?xml version="1.0"?><puzzle version="2"><gridType type="0"/><colors/><shapes>
<voxel x="2" y="2" z="2" type="0">########</voxel>
<voxel x="2" y="2" z="2" type="0">###__#__</voxel>
<voxel x="2" y="2" z="2" type="0">###___#_</voxel></shapes><problems>
<problem><shapes><shape id="1" count="2"/></shapes><result id="0"/><bitmap/></problem>
<problem><shapes><shape id="1" count="1"/><shape id="2" count="1"/></shapes><result id="0"/>
<bitmap/></problem></problems></puzzle>"""


def reading(page, words):
    page.until(lambda: words in page.text("#read-as") + page.text("#paste-error"))
    return page.text("#read-as")


def paste(page, text):
    script = """const clipboardData = new DataTransfer();
        clipboardData.setData("text", arguments[0]);
        document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));"""
    page.script(script, text)


def open_file(page, name, content):
    Path(name).write_bytes(content)
    page["#file"].send_keys(str(Path(name).resolve()))


def test_a_pasted_board_is_shown_before_it_is_used(hand):
    page = hand.page
    paste(page, "hexagon:2")
    reading(page, "of triangles")
    assert page.shows() == "12988816"
    hand.tap("#accept")
    assert page.shows() == "20"
    paste(page, "4x4")
    reading(page, "4 rows and 12 columns of triangles")
    Select(page["#read-lattice"]).select_by_value("square")
    reading(page, "of squares")
    hand.tap("#accept")
    assert page.shows() == "36"

    hand.choose("families", "path")
    paste(page, "Level 1\nS.#.\n.*..\n...E\n")
    assert "Level 1" in reading(page, "with 1 wall, 2 ends and 1 cell to visit")
    page.photograph(f"preview-{type(hand).__name__}")
    hand.tap("#discard")
    assert page.looks("via") == 0 and not page["#preview"].is_displayed()

    hand.choose("families", "lightsout")
    paste(page, "13 21 0\n4 5 0\n")
    reading(page, "4 lights on")
    hand.tap("#accept")
    assert page.cell(0, 1).text == "21" and "at least 22" in page.shows("error")


def test_files_are_opened(hand):
    page = hand.page
    page.script("document.getElementById('file').click = () => (window.isAsked = true)")
    hand.tap("#open-file")
    assert page.script("return window.isAsked")
    open_file(page, "board.txt", "?..?\r\n".encode("utf-16"))
    reading(page, "2 cells that may stay bare")
    hand.tap("#accept")
    assert page.shows() == "2"

    open_file(page, "cube.xmpuzzle", gzip.compress(BURR.encode()))
    assert "first of its 2 problems" in reading(page, "2 layers of cubes")
    hand.tap("#accept")
    assert page.shows() == page.cli("tile count cube.xmpuzzle").strip() != "0"

    open_file(page, "cube.xmpuzzle", BURR.encode())
    reading(page, "1 kind of piece")
    page.type("#problem", "2")
    hand.tap("#load")
    reading(page, "2 kinds of piece")

    page.cli("board random 3x5 --walls 20 --seed 1 -o board.png")
    open_file(page, "board.png", Path("board.png").read_bytes())
    reading(page, "3 rows and 5 columns")

    open_file(page, "large.txt", b"." * 600_000)
    reading(page, "large.txt has 600000 bytes")
    open_file(page, "<b>.txt", b"..\n.X\n")
    reading(page, "<b>.txt: Line 2, column 2")
    assert not page["#preview"].is_displayed()


def test_a_reading_does_not_outlive_its_open_cells(page):
    paste(page, "..#\n#..\n")
    reading(page, "2 walls")
    page["#open-cells"].send_keys("#")
    assert not page["#preview"].is_displayed()
    page.choose("families", "array")
    assert page["#open-cells"].get_property("value") == ""
