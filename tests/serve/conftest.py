"""Drives the page in headless Chromium. Screenshots go to build/screenshots."""

import os
import shutil

import pytest
from browsing import Finger, Mouse, Page
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking"
FLAGS += " disable-component-update disable-sync disable-dev-shm-usage no-proxy-server"


@pytest.fixture(scope="session")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + (["no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    yield driver
    driver.quit()


@pytest.fixture
def tab(browser, serve, cli):
    """The page, not yet opened. It must log no error, and load nothing from elsewhere."""
    opened = Page(browser, serve(), cli)
    origin = {"origin": opened.address.rstrip("/"), "storageTypes": "local_storage"}
    browser.execute_cdp_cmd("Storage.clearDataForOrigin", origin)
    yield opened
    assert browser.get_log("browser") == []
    loaded = browser.execute_script("return performance.getEntriesByType('resource')")
    assert all(entry["name"].startswith(opened.address) for entry in loaded)
    browser.get("about:blank")  # so that nothing asks a server that has gone


@pytest.fixture
def page(tab):
    tab.open()
    return tab


@pytest.fixture(params=[Mouse, Finger])
def hand(tab, request):
    tab.open("", *request.param.window)
    return request.param(tab)
