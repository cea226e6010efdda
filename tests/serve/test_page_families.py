"""What each family lets one do, in a browser."""

import pytest
from selenium.webdriver.support.select import Select

HOLED = "/".join(["........"] * 3 + ["...xx..."] * 2 + ["........"] * 3)


def test_pentominoes_once_each(page):
    page.go(f"board={HOLED}")
    page.choose("named", "pentominoes")
    assert page.shows() == "520"
    assert len(page["#in-use"].find_elements("css selector", "svg")) == 12
    page.photograph("pentominoes")
    Select(page["#in-use select"]).select_by_visible_text("any number")
    assert page.shows() == page.output_of_command().strip() != "520"


def test_named_and_drawn_pieces(page):
    page.go("board=....../....../....../....../....../......")
    page["#own summary"].click()
    page.stroke((1, 1), (1, 3), grid="sketch")
    page["#add-piece"].click()
    assert page.shows() == "64"
    page.choose("named", "L3")
    assert page.shows() == page.cli("tile count 6x6 --pieces trominoes").strip()
    Select(page["#in-use select"]).select_by_visible_text("twice")
    assert page.shows() == page.cli("tile count 6x6 --pieces I3:2,L3").strip()
    assert page.shows() == page.output_of_command().strip()
    page["#in-use button"].click()
    assert page.shows() == "162"


def test_laid_pieces_leave_a_count(page):
    page.go("board=..../..../..../....")
    page.choose("tools", "lay")
    page.stroke((0, 0), (0, 1))
    assert page.shows() == "18" == page.output_of_command().strip()
    page.reload()
    page.choose("tools", "lay")
    page.stroke((2, 1), (2, 3))
    assert "laid piece" in page.shows("error") and page.looks("fault") == 1
    page.photograph("laid")
    page.cell(2, 2).click()
    assert page.shows() == "18"


def test_rules_gaps_packings_and_the_working(page):
    page.go("board=..../..../..../....")
    page["[name=explain]"].click()
    assert page.shows() == "36" and page.text("#lines") == page.output_of_command()
    page["[name=explain]"].click()
    page["[value=tatami]"].click()
    assert page.shows() == "2"
    page["[value=tatami]"].click()
    page["[name=gaps]"].click()
    assert page.shows() == "10012"
    page.choose("named", "L3")
    page.choose("questions", "max")
    assert page.shows() == "15 cells covered"


@pytest.mark.parametrize(
    "shape, lattice, count, cells",
    [
        ("hexagon:3", "triangle", "980", [(2, 3), (2, 4)]),
        ("3x4", "hex", "15", [(0, 2), (1, 1)]),
        ("2x2x3", "cube", "32", [(0, 2), (1, 2)]),
    ],
)
def test_other_lattices(page, shape, lattice, count, cells):
    Select(page["#lattice"]).select_by_value(lattice)
    page.paste(shape)
    assert page.shows() == count
    page.choose("tools", "lay")
    page.stroke(*cells)
    remaining = page.shows()
    assert page.looks("piece") == 2 and remaining == page.output_of_command().strip() != count
    page.reload()
    assert page.shows() == remaining
    page.choose("questions", "find")
    page.photograph(lattice)


def test_probabilities_are_explained_a_piece_at_a_time(page):
    page.go(f"ask=tile.prob&board={HOLED}")
    assert "diamond" in page.shows("why")
    page["[name=heights]"].click()
    assert "mean height" in page.shows("why")
    page.photograph("heights")
    page.go("ask=tile.prob&pieces=tetrominoes&board=" + "/".join(["......"] * 6))
    assert "chosen piece" in page.shows("why") and len(Select(page["#map"]).options) == 5
    first = page["#picture"].get_attribute("src")
    Select(page["#map"]).select_by_visible_text("T4")
    assert page["#picture"].get_attribute("src") != first
    page.photograph("prob")


def test_lamps_of_any_reach(page):
    page.go("ask=light.sum&board=..x/x..")
    assert page.shows() == "52"
    page.cell(0, 1).click()
    assert page["#lit"].text == "3 of 4 cells are lit."
    page["[name=keep]"].click()
    assert page.shows() == "30"
    page.paste("aztec:5")
    page.cell(4, 4).click()
    page.type("[name=reach]", "knight")
    page.until(lambda: page["#lit"].text == "9 of 60 cells are lit.")
    page.choose("questions", "prob")
    page.photograph("lamps")
    page.choose("questions", "min")
    assert page.shows() == f"{page.output_of_command().split()[0]} lamps"


def test_a_puzzle_is_played_printed_and_started_again(page):
    page.choose("families", "akari")
    page["#random"].click()
    page.until(lambda: page.looks("wall"))
    assert page.shows() == "Not solved yet" and not page["#picture"].is_displayed()
    page.paste("4x3:aBd4e")
    for lamp in [(0, 0), (0, 2), (1, 1), (1, 3), (2, 2)]:
        page.cell(*lamp).click()
    assert page.shows() == "Solved"
    blank = page.download("#save-blank", "gridtally-akari-puzzle.svg")
    assert b">4<" in blank and b"#d9532c" not in blank.lower()
    page.cell(2, 0).click()
    assert page.shows() == "A rule is broken" and page.looks("fault")
    page.photograph("akari")
    page["#restart"].click()
    assert (page.looks("lamp"), page.looks("wall")) == (0, 2)
    page.choose("questions", "solve")
    assert page.shows() == "One solution"


def test_making_a_puzzle_is_cancelled(page):
    page.go("ask=akari.check&board=../..")
    stalled = """fetch = async (_, {signal}) => new Response(new ReadableStream({start(stream) {
        const tell = () => stream.enqueue(new TextEncoder().encode('{"progress":0.5}\\n'));
        const timer = setInterval(tell, 50);
        signal.onabort = () => (clearInterval(timer), stream.error(signal.reason));
    }}))"""
    page.shows()
    page.browser.execute_script(stalled)
    page["#random"].click()
    page.until(page["#making progress"].is_displayed)
    page["#making button"].click()
    page.until(lambda: page["#board-error"].text == "Cancelled.")
    assert not page["#making"].is_displayed() and page.looks("wall") == 0


def test_the_field_follows_the_plan(page):
    page.choose("families", "spray")
    page.type("[name=base]", "10000")
    page.cell(1, 2).click()
    page.choose("tools", "minus")
    page.cell(5, 6).click()
    assert page.shows() == "One plan fits" and page.looks("adds") == page.looks("takes") == 1
    plan = [row.split() for row in page.output_of_command().splitlines()]
    assert (plan[1][2], plan[5][6], sum(row.count(".") for row in plan)) == ("+", "-", 62)
    cell = page.cell(1, 0)
    assert cell.text == "10001" and cell.get_property("scrollWidth") == cell.get_property(
        "clientWidth"
    )
    page.choose("tools", "wall")
    page.cell(1, 1).click()
    assert page.cell(1, 0).text == "10000" and "plan" in page.shows()
    page.photograph("spray")

    before = page["#board"].text.split()
    page.choose("tools", "edit")
    page.cell(7, 7).click()
    page.press("-12")
    assert page["#board"].text.split() == [*before[:-1], "-12"] and page.shows("error")
    page["#undo"].click()
    assert page["#board"].text.split() == before


def test_lights_out_reaches_every_state_and_explains_its_proof(page):
    page.choose("families", "lightsout")
    assert page.shows() == "0 presses" and page.looks("on") == 0
    page.cell(0, 0).click()
    assert page.shows() == "No solution" and not page["#picture"].is_displayed()
    assert "an even number of the marked cells, and 1 of them is on" in page["#why"].text
    assert page.looks("marked") >= 12
    page.photograph("unsolvable")
    page.type("[name=states]", "3")
    page.cell(0, 0).click()
    assert page.cell(0, 0).text == "2"
    page["#all-on"].click()
    assert page.looks("on") == 25
    page["#all-off"].click()
    assert page.looks("on") == 0


def test_every_example_has_an_answer(page):
    buttons = page["#examples"].find_elements("css selector", "button")
    assert len(buttons) == 9
    for button in buttons:
        button.click()
        assert page.shows("error") == "" and page["#about"].text
        assert page["#headline"].text or page["#picture"].is_displayed()
        page.photograph(f"example-{button.get_property('value')}")


@pytest.mark.parametrize(
    "family", ["tile", "light", "path", "array", "akari", "spray", "lightsout"]
)
def test_every_question_suits_the_first_board(page, family):
    page.choose("families", family)
    # An empty Akari has several solutions, and so no grade.
    for question in page["#questions"].find_elements("css selector", "input:not([value=grade])"):
        question.click()
        assert page.shows("error") == "", page["#command"].text
        assert page["#headline"].text or page["#picture"].is_displayed()


def test_a_laid_piece_comes_back_with_its_row(page):
    page.go("board=..../..../..../....&laid=3.0.0_3.1.0")
    page.type("#rows", "3")
    page.choose("tools", "lay")
    page.stroke((0, 0), (0, 1))
    page.type("#rows", "4")
    assert page.looks("piece") == 4


def test_sprayers_start_within_their_strengths_and_spare_typed_readings(page):
    page.go("ask=spray.solve&board=0_0/0_0&range=2..3")
    page.cell(0, 0).click()
    assert page.cell(0, 0).text == "0" and "Forget typed readings" in page["#lit"].text
    page["#restart"].click()
    assert page["#board"].text.split() == ["2", "2", "2", "0"]
