"""Each family has one history, in every tab and in every visit."""

SUM = "size=2x3x1&ask=light.sum&board=..x/x.."


def test_undo_reaches_work_from_another_tab_and_from_before_a_reload(hand):
    page = hand.page
    page.go(SUM)
    first = page.browser.current_window_handle
    page.browser.switch_to.new_window()
    page.open(SUM, *hand.window)
    hand.tap((0, 0), (1, 2))
    page.browser.close()
    page.browser.switch_to.window(first)
    page.until(lambda: "*" in page.script("return localStorage['gridtally.light']"))
    hand.choose("questions", "count")
    hand.choose("examples", "lamps")
    page.until(lambda: "explain" in page.browser.current_url)
    page.browser.refresh()
    hand.tap("#undo")
    assert page.looks("lamp") == 0 and "light count" in page.text("#command")
    hand.tap("#undo")
    assert page.looks("lamp") == 2
    hand.tap("#redo", "#redo")
    assert "--explain" in page.text("#command") and page.has_focus("#undo")


def test_boards_that_an_earlier_version_kept_are_there(page):
    kept = {
        "gridtally.tile": "#size=2x4x1&ask=tile.count&laid=0.0.0_0.1.0&board=..../....",
        "gridtally.tile.displaced": "#size=2x3x1&ask=tile.count&board=.../...",
        "gridtally.spray": "#size=2x2x1&ask=spray.solve&base=30&plan=0.0.1&board=._45_/u_._",
    }
    page.script("localStorage.clear(); Object.assign(localStorage, arguments[0])", kept)
    page.open()
    assert page.shows() == "2" and page.looks("piece") == 2
    page.cell(1, 3).click()
    page.reload()
    page["#undo"].click()
    assert page.shows() == "2"
    page["#undo"].click()
    assert page.shows() == "3" and not page["#undo"].is_enabled()
    page.choose("families", "spray")
    assert page["#board"].text.split() == ["31", "45", "?", "30"]

    page.script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    page.cell(1, 1).click()
    page["#undo"].click()
    assert page.looks("adds") == 1 and page["#redo"].is_enabled()
