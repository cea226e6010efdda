"""Paths, arrays and challenge cards, by mouse and by finger."""


def test_paths(hand):
    page = hand.page
    hand.choose("families", "path")
    assert page.shows() == "1262816"  # OEIS A007764
    hand.drag((3, 0), (3, 5))
    assert page.shows() == "0" and page.text("#why")
    hand.choose("tools", "end")
    hand.tap((2, 5))
    assert page.shows() == page.cli("path count 3x6 --start nw --end se").strip()
    hand.choose("tools", "via")
    hand.tap((2, 0))
    hand.choose("questions", "sample")
    page.photograph(f"path-{type(hand).__name__}")
    drawn = page.download("#save-text", "gridtally-path-sample.txt", hand).decode()
    assert drawn == page.output_of_command() and drawn.splitlines()[2].split()[0].isdigit()


def test_arrays(hand):
    page = hand.page
    hand.choose("families", "array")
    assert page.shows() == "5598861"  # OEIS A006506
    page.go("ask=array.count&board=..../..../..../....")
    hand.choose("recipes", "partitions")
    assert page.shows() == "232848" == page.output_of_command().strip()
    page.type("[name=where]", "ab: a +")
    assert "column 8" in page.shows("error") and page.text("#option-where .error")
    page.type("[name=where]", "ab: a < b\n\n a/b: a == b")
    assert page.shows() == "5"
    hand.choose("tools", "give")
    hand.tap((0, 0))
    assert page.shows() == "4" == page.output_of_command().strip()
    hand.choose("questions", "prob")
    page.photograph(f"array-{type(hand).__name__}")
    assert page.text("#map-field").split() == ["Value", "01234"]


def test_a_challenge_card_is_made_and_played(hand):
    page = hand.page
    page.go("pieces=pentominoes:0..1&board=" + "/".join(["....."] * 5))
    hand.choose("questions", "generate")
    headline = page.shows()
    card = page.output_of_command()
    assert card.startswith(f"Challenge 1: {headline.split()[-1]}") and "P5" in page.text("#why")
    page.photograph(f"card-{type(hand).__name__}")
    hand.tap("#play")
    assert page.shows() == "1" and page.looks("piece") == 25 - card.count(".")


def test_erased_rules_come_back_and_a_long_value_is_refused(page):
    page.go("ask=array.count&board=../..&values=-1..20")
    page.type("[name=where]", "ab: a == b")
    assert page.shows() == "484"
    page.type("[name=where]", "")
    page["#undo"].click()
    assert page.shows() == "484"
    for keys in "-1", "12":
        page.cell(0, 0).click()
        page.press(keys)
        assert "0 to 9" in page.text("#slip") and page.cell(0, 0).text == ""


def test_a_resize_brings_back_no_second_end(page):
    page.go("ask=path.count&board=S../.../..E")
    page.type("#rows", "2")
    page.choose("tools", "end")
    page.cell(1, 2).click()
    page.type("#rows", "3")
    assert page.shows() == page.cli("path count -", "S..\n..E\n...\n").strip()


def test_a_card_is_played_with_the_plain_count(page):
    page.go("ask=tile.generate&board=..../..../..../....&log=on&seed=1")
    page.shows()
    page["#play"].click()
    assert page.shows() == "1"
