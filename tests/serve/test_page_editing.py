"""Drawing on the board and typing in it, by mouse and by finger."""

from browsing import Finger, cell_at
from selenium.webdriver import Keys


def open_board(rows, columns):
    return "board=" + "/".join(["." * columns] * rows)


def field(side, reading):
    return "ask=spray.solve&board=" + "/".join(["_".join([reading] * side)] * side)


def test_nothing_moves_while_pieces_are_laid_or_picked(hand):
    page = hand.page
    nine = "".join(f"&laid={row}.0.0_{row}.1.0" for row in range(9))
    for laid, cells in [("", 2), (nine, 20)]:
        page.go(f"ask=tile.find{laid}&{open_board(40, 40)}")
        hand.choose("tools", "lay")
        hand.points((20, 20))
        before = page.box("#board")
        during = hand.drag((20, 20), (20, 21), meanwhile=lambda: page.box("#board"))
        assert before == during == page.box("#board") and page.looks("piece") == cells

    # A clue needs a larger cell, which it gets when the stroke is over.
    page.go(f"ask=akari.check&{open_board(50, 50)}")
    hand.choose("tools", "clue1")
    hand.drag((20, 20), (20, 24))
    assert page.looks("wall") == 5

    hand.choose("examples", "pentominoes")
    for name in ["L3", "tetrominoes", "pentominoes"]:
        hand.points(f"#named [value={name}]")
        before = page.box("#named")
        hand.choose("named", name)
        assert page.box("#named") == before
    assert "L3,tetrominoes" in page.text("#command")


def test_a_piece_is_laid_across_layers(hand):
    page = hand.page
    hand.choose("examples", "soma")
    hand.choose("tools", "lay")
    hand.drag((0, 0), (0, 2), (0, 3))
    assert page.looks("piece") == 2 and "add to it" in page.shows("error")
    hand.choose("tools", "extend")
    hand.tap((1, 3), (2, 8), (2, 8))
    hand.choose("questions", "count")
    assert "[[[0,0,0],[0,0,1],[1,0,1]]]" in page.text("#command")
    assert page.shows() == page.output_of_command().strip() != "0"

    hand.drag((2, 0), (2, 1))
    assert page.looks("piece") == 5
    page.go("pieces=L3:1,domino&laid=0.0.0_0.1.0_1.0.0&laid=2.3.0_3.2.0_3.3.0&" + open_board(5, 5))
    assert page.shows() == "0" and "supply of L3 is 1, and 2 are laid" in page.text("#why")
    assert page.looks("fault") == 2
    page.go("laid=0.0.0&board=../..")
    assert "piece of 1 cell at" in page.shows("error")


def test_readings_are_corrected_hidden_and_saved(hand):
    page = hand.page
    page.go("ask=spray.solve&base=30&board=30_31_30_30/31_31_31_31")
    hand.choose("tools", "edit")
    hand.tap((0, 0))
    page.type("#reading", "45")
    hand.tap((0, 1))
    assert page["#reading"].get_property("value") == "31"
    page["#reading"].send_keys(Keys.END, Keys.BACKSPACE, "2")
    hand.tap((1, 0))
    page.press(Keys.BACKSPACE, "3")

    hand.choose("tools", "gap")
    hand.drag((0, 0), (0, 1))
    hand.tap((0, 0))
    saved = page.download("#save-board", "gridtally-spray-board.txt", hand)
    assert saved == b"45 ? 30 30\n33 31 31 31\n"
    page.script("navigator.clipboard.writeText = async (text) => (window.copied = text)")
    hand.tap("#copy-board")
    assert page.script("return window.copied") == saved.decode()
    page.go(page.until(lambda: "u32" in (url := page.browser.current_url) and url).split("#")[1])
    hand.tap((0, 1))
    assert page.cell(0, 1).text == "32"

    page.go("ask=spray.solve&board=0_0_0_0_0_0/0_x_0_0_0_0/0_0_0_0_0_0/0_0_0_0_0_1")
    assert page.shows("error").count(" at row ") == page.looks("fault") > 2


def test_slips_change_nothing_unseen(hand):
    page = hand.page
    hand.tap((7, 7), "#rows")
    page.type("#rows", "150")
    hand.tap("#rule")
    assert page["#rows"].get_property("value") == "8" and page.looks("wall") == 1
    assert page.text("#size-error").endswith("1 to 100 rows here, so the board still has 8.")

    page.go("ask=akari.check&board=.1../....")
    hand.tap((0, 0), (0, 1))
    page.press(Keys.BACKSPACE, Keys.DELETE, "3", Keys.LEFT, Keys.BACKSPACE)
    assert (page.cell(0, 1).text, page.looks("lamp")) == ("1", 0)

    page.go(f"ask=light.sum&reach=knight&{open_board(5, 5)}")
    page.shows()
    page.script("window.works = fetch; fetch = () => Promise.reject(TypeError())")
    hand.tap((2, 2))
    page.until(lambda: page.text("#lit") == "It is not known which cells are lit.")
    hand.tap("[name=keep]")
    assert "No answer came" in page.shows("error")
    page.script("fetch = works")
    hand.tap("#again")
    page.until(lambda: page.text("#lit") == "9 of 25 cells are lit.")


def test_the_calendar_is_printed_and_the_focus_is_kept(hand):
    page = hand.page
    hand.choose("examples", "calendar")
    page.go(page.until(lambda: "legend" in (url := page.browser.current_url) and url).split("#")[1])
    dates = [page.text(cell_at(*cell)) for cell in [(0, 2), (1, 5), (3, 6), (6, 2), (6, 3)]]
    assert dates == ["Mar", "Dec", "14", "31", ""]
    hand.tap("#in-use button")
    assert page.has_focus("#in-use button")

    page.go(f"ask=tile.sample&{open_board(4, 4)}")
    page.shows()
    hand.tap("#again")
    page.shows()
    assert page.has_focus("#again") and not page.text("#command").endswith("--seed 1")
    page.go(f"pieces=tetrominoes&mod=7&{open_board(12, 100)}")
    page.until(page["#working button"].is_displayed)
    hand.tap("#working button")
    assert page.shows("error") == "Cancelled." and page.has_focus("#again")


def test_a_phone_shows_all_and_scrolls_by_a_swipe(tab):
    finger = Finger(tab)
    tab.open(field(20, "30") + "&base=30", *finger.window)
    assert tab.box("#board")["right"] < 390 and tab.box("#board")["left"] > 0
    tab.photograph("narrow-field")
    finger.swipe((15, 5), (10, 5), (3, 5))
    tab.until(lambda: tab.script("return scrollY") > 0)
    assert tab.looks("adds") == 0

    tab.go(field(20, "1000"))
    finger.swipe((12, 9), (12, 6), (12, 1))
    tab.until(lambda: tab.script("return document.querySelector('.frame').scrollLeft") > 0)
    assert tab.looks("adds") == 0

    tab.go("ask=light.sum&explain=on&board=.../...")
    assert tab.shows() == "360"
    clipped = """return [...document.querySelectorAll("#result, #lines, #lines > *")].filter(
        (part) => part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight)"""
    assert tab.script(clipped) == []
    tab.script("document.getElementById('lines').scrollIntoView()")
    tab.photograph("narrow-working")
