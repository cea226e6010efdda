"""Drawing, asking, sharing and keeping one's work, in a browser."""

from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from selenium.webdriver import ActionChains, Keys

SLOW = "pieces=tetrominoes&mod=7&board=" + "/".join(["." * 100] * 12)


def with_control(page, key):
    ActionChains(page.browser).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()


def test_drag_resize_undo_and_share(page):
    assert page.shows() == "12988816"
    page.stroke((2, 0), (2, 7))
    assert page.shows() == str(34 * 14824)
    assert page.output_of_command() == f"{34 * 14824}\n"
    page.photograph("count")
    page.type("#rows", "5")
    assert page.shows() == str(34 * 34)
    page["#undo"].click()
    page.until(lambda: page.browser.current_url.count("/........") == 6)
    page.open(page.browser.current_url.partition("#")[2])
    assert page.shows() == str(34 * 14824)


def test_by_keyboard_alone(page):
    for _ in range(20):
        page.press(Keys.TAB)
        if page.browser.switch_to.active_element == page.cell(0, 0):
            break
    page.press(Keys.SPACE, Keys.END, *[Keys.DOWN] * 7, Keys.ENTER)
    assert page.shows() == "0"
    page["#questions :checked"].send_keys(Keys.RIGHT * 3)
    assert page.shows("error") and page["#command"].text.endswith("tile find -")
    page.photograph("proof")


def test_each_family_keeps_its_own_board(page):
    page.paste("4x3:aBd4e")
    puzzle = page["#command"].text
    page.choose("families", "spray")
    page.cell(1, 1).click()
    field = page["#command"].text
    page.choose("families", "tile")
    page.type("#rows", "6")
    page.cell(0, 0).click()
    page.reload()
    for family, command in [("akari", puzzle), ("spray", field)]:
        page.choose("families", family)
        assert page["#command"].text == command
    assert page.looks("adds") == 1


def test_a_typed_size_stays_and_loses_no_wall(page):
    page.cell(7, 7).click()
    page.type("#columns", "10")
    page.cell(0, 0).click()
    assert page["#columns"].get_property("value") == "10" and page.cell(0, 9).is_displayed()
    page["#rows"].send_keys(Keys.DOWN, Keys.DOWN, Keys.UP, Keys.UP)
    assert page.looks("wall") == 2 and "wall" in page.cell(7, 7).get_attribute("class")


def test_a_word_is_undone_and_redone_at_once(page):
    page.type("[name=pieces]", "tetrominoes")
    assert page.shows() == page.cli("tile count 8x8 --pieces tetrominoes").strip()
    with_control(page, "z")
    assert page.shows() == "12988816" and not page["#undo"].is_enabled()
    with_control(page, "y")
    assert page["[name=pieces]"].get_property("value") == "tetrominoes"


def test_pictures_and_downloads(page):
    page.paste("aztec:12")
    page.choose("questions", "sample")
    page.photograph("sample")
    name = "gridtally-tile-sample"
    assert ElementTree.fromstring(page.download("#save-svg", f"{name}.svg")).tag.endswith("svg")
    assert page.download("#save-png", f"{name}.png").startswith(b"\x89PNG")
    text = page.download("#save-text", f"{name}.txt").decode()
    assert text == page.output_of_command()
    page["#again"].click()
    assert text != page.output_of_command()


def test_long_work_has_no_stale_download_and_is_cancelled(page):
    assert page.shows() and page["#save-text"].is_displayed()
    page.browser.get(f"{page.address}#{SLOW}")
    bar = page["#working progress"]
    page.until(lambda: bar.is_displayed() and bar.get_property("value"))
    assert not page["#save-text"].is_displayed()
    page["#working button"].click()
    assert page.shows("error") == "Cancelled." and page["#again"].text == "Run again"


def test_the_time_limit_is_explained(tab, serve):
    tab.address = serve("--timeout 0.2")
    tab.open(SLOW)
    assert tab.shows("error").endswith("; the command line below has no time limit")


def test_a_passing_error_can_be_run_again(page):
    page.shows()
    page.browser.execute_script("window.works = fetch; fetch = () => Promise.reject(TypeError())")
    page.type("#rows", "2")
    assert "No answer came" in page.shows("error")
    page.browser.execute_script("fetch = works")
    page["#again"].click()
    assert page.shows() == "34"


def test_a_damaged_address_has_no_answer(page):
    whole = "size=3x4x1&ask=tile.count&pieces=L3&board=..../..../...."
    page.open("board=../.<")
    assert "damaged" in page["#damaged"].text and page.shows() == ""
    for address in [
        "legend=clock",
        "ask=tile.cou",
        "ask=tile.count&boar",
        whole[:-5],
        whole[:34],
        "gaps=0",
    ]:
        page.go(address)
        assert "damaged" in page["#damaged"].text and page.shows() == ""
    page.go(whole)
    assert page.shows() == "4"


@pytest.mark.parametrize(
    "address, headline",
    [
        ("ask=tile.count&board=....../....../......&pieces=L3&drawn=xxx", "170"),
        ("ask=tile.count&board=.../...&drawn=xx/x.&orient=fixed&wrap=none", "0"),
        ("ask=light.sum&board=.*x/x..&p=0.2", "52"),
        ("ask=light.count&board=../..&lamps=3", "11"),
        ("ask=akari.solve&board=.x../..4./....", "One solution"),
        ("ask=spray.count&board=31_31_30/30_29_u&base=30", "1"),
        ("ask=lightsout.solve&board=11111/11111/11111/11111/11111&min=on", "15 presses"),
    ],
)
def test_addresses_of_the_first_release_open(tab, address, headline):
    tab.open(address)
    assert tab.shows() == headline
    tab.reload()
    assert tab.shows() == headline


def test_errors_stand_beside_their_cause(page):
    page.type("[name=pieces]", "nonesuch")
    page.shows()
    assert "nonesuch" in page["#option-pieces .error"].text
    assert page.is_in_view("#option-pieces .error") and page.is_in_view("#error")
    page.photograph("error")
    page.paste("...\n.X.\n...")
    assert page.is_in_view("#paste-error") and "Open cells" in page["#paste-error"].text
    assert page["#pasted"].get_property("selectionStart") == 5
    assert not any(word in page["#result"].text + page["#paste"].text for word in ["--", "@FILE"])


def test_a_count_of_0_says_why(page):
    page.go("board=.../.../...&pieces=O4")
    assert page.shows() == "0" and "9" in page["#why"].text
    page.go("board=.../.../...&pieces=L3")
    assert page.shows() == "0" and page["#why"].text


def test_text_stays_text(page):
    markup = "<img src=x onerror=alert(1)>';touch made;'"
    page.go(f"pieces={quote(markup)}")
    assert "<img" in page.shows("error")
    assert len(page.browser.find_elements("css selector", "img")) == 2
    assert page.output_of_command() == "" and not Path("made").exists()


def test_controls_come_from_the_table(page):
    page.go("ask=lightsout.count&board=11/11&states=1")
    assert page.shows("error") == "States: '1' is not from 2 to 32767"
    page.type("[name=states]", "")
    assert page["[name=states]"].get_attribute("placeholder") == "2"
    assert "from 2 to 32767" in page["#option-states"].get_attribute("title")
    assert page["#reach-list option"].get_property("value") == "neighbours"
    page["#more summary"].click()
    assert page["#option-verify"].is_displayed()


def test_a_narrow_window_shows_the_answer_with_the_board(page):
    page.open("ask=lightsout.solve&min=on&board=" + "/".join(["11111"] * 5), 390, 844)
    assert page.shows() == "15 presses"
    for family in ("tile", "light", "path", "array", "akari", "spray", "lightsout"):
        page.choose("families", family)
        page.photograph(f"narrow-{family}")
        assert page.is_in_view("#headline")
        assert page.is_in_view("#board > :first-child") and page.is_in_view("#board > :last-child")
        assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 390


def test_the_board_stays_put_under_a_stroke(page):
    page.choose("examples", "calendar")
    place, walls = page["#board"].location, page.looks("wall")
    chain = ActionChains(page.browser).click_and_hold(page.cell(3, 1))
    chain.move_by_offset(1, 0).release().perform()
    assert (page["#board"].location, page.looks("wall")) == (place, walls + 1)


def test_neither_a_tab_nor_an_address_destroys_work(page):
    page.choose("families", "light")
    page.choose("families", "tile")
    first = page.browser.current_window_handle
    page.browser.switch_to.new_window()
    page.open("ask=light.sum&board=..x/x..")
    assert page.shows() == "52"
    page.browser.close()
    page.browser.switch_to.window(first)
    page.choose("families", "light")
    assert page.shows() == "52"
    page.open("ask=light.sum&board=../..")
    page.reload()
    assert page.shows() == "56"
    page["#undo"].click()
    assert page.shows() == "52"


def test_symmetries_count_only_when_ticked(page):
    page.go("board=..../..../..../....&group=rotations")
    assert page.shows() == "36" and not page["#option-group"].is_displayed()
    page["[name=distinct]"].click()
    assert page.shows() == "12" and page["#option-group"].is_displayed()


@pytest.mark.parametrize(
    "options, reason",
    [
        ("mod=2", "multiple of 2"),
        ("mod=2&by=domino", "multiple of 2"),
        ("weight=domino=0", "weigh"),
    ],
)
def test_a_0_is_not_always_for_want_of_tilings(page, options, reason):
    page.go(f"board=../..&{options}")
    assert page.shows() == "0" and reason in page["#why"].text


def test_what_is_typed_is_used_or_refused(page):
    page.type("#rows", "120")
    assert "1 to 100 rows" in page["#size-error"].text
    page.go("ask=lightsout.solve&board=0/0&states=20")
    page.cell(0, 0).click()
    page.press("12", Keys.DOWN, "12")
    assert page.shows() == "8 presses"
    page.choose("families", "spray")
    page.choose("tools", "edit")
    page.type("#reading", "+7.5")
    page.shows()
    assert page.cell(0, 0).text == "7" and page["#reading-error"].text
