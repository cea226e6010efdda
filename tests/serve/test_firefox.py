"""Drawing and downloads in Firefox. It and geckodriver must be on PATH, or be named by
GRIDTALLY_FIREFOX and GRIDTALLY_GECKODRIVER."""

import os
import shutil

import pytest
from browsing import Page
from selenium import webdriver
from selenium.webdriver.firefox.service import Service

FIREFOX = os.environ.get("GRIDTALLY_FIREFOX") or shutil.which("firefox")
DRIVER = os.environ.get("GRIDTALLY_GECKODRIVER") or shutil.which("geckodriver")


@pytest.fixture
def firefox(serve, cli):
    if not FIREFOX or not DRIVER:
        pytest.skip("needs Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", os.getcwd())
    options.set_preference("browser.download.alwaysOpenPanel", False)
    with webdriver.Firefox(service=Service(DRIVER), options=options) as browser:
        browser.set_window_size(1280, 1000)
        yield Page(browser, serve(), cli)


def test_drawing_and_downloads(firefox):
    page = firefox
    page.browser.get(page.address)
    assert page.shows() == "12988816"
    page.stroke((2, 0), (2, 7))
    assert page.shows() == str(34 * 14824)
    page.choose("tools", "lay")
    page.stroke((0, 0), (1, 0))
    assert page.shows() == str(21 * 14824)
    page.choose("questions", "sample")
    page.photograph("firefox")
    for ending, start in [("svg", b"<"), ("png", b"\x89PNG")]:
        page[f"#save-{ending}"].click()
        assert page.saved(f"gridtally-tile-sample.{ending}").startswith(start)
    page["#save-text"].click()
    assert page.saved("gridtally-tile-sample.txt").decode() == page.output_of_command()
