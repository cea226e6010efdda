"""The page as a test sees it, and the hands that work on it."""

import os
import subprocess
import time
from pathlib import Path

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait


def cell_at(row, column, grid="board"):
    return f"#{grid} > :nth-child({row + 1}) > :nth-child({column + 1})"


class Page:
    def __init__(self, browser, address, cli):
        self.browser, self.address, self.cli = browser, address, cli

    def open(self, state="", width=1280, height=900, touch=False):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        self.browser.get("about:blank")
        self.browser.get(f"{self.address}#{state}")

    def go(self, state):
        """Changes the address, which is quicker than opening the page again."""
        self.script("history.replaceState(null, '', '#' + arguments[0]); onhashchange()", state)

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def text(self, selector):
        """Whether it is in view or not."""
        return self.script("return document.querySelector(arguments[0]).textContent", selector)

    def box(self, selector):
        script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        return self.script(script, selector)

    def has_focus(self, selector):
        return self.script("return document.activeElement.matches(arguments[0])", selector)

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def cell(self, row, column, grid="board"):
        return self[cell_at(row, column, grid)]

    def choose(self, group, value):
        self[f"#{group} [value='{value}']"].click()

    def until(self, condition):
        return WebDriverWait(self.browser, 30, 0.03).until(lambda _: condition())

    def shows(self, part="headline"):
        script = """const text = (part) => (part.checkVisibility() ? part.innerText.trim() : "");
            const [answer, part] = ["#answer", arguments[0]].map((s) => document.querySelector(s));
            return answer.ariaBusy === "false" && [text(part)];"""
        return self.until(lambda: self.script(script, f"#{part}"))[0]

    def paste(self, text):
        if not self["#pasted"].is_displayed():
            self["#paste summary"].click()
        self["#pasted"].clear()
        self["#pasted"].send_keys(text)
        self["#load"].click()
        self.until(lambda: self.has_focus("#accept") or self.text("#paste-error"))
        if not self.text("#paste-error"):
            self["#accept"].click()

    def type(self, selector, text):
        self[selector].send_keys(Keys.CONTROL, "a", Keys.NULL, text or Keys.DELETE)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def stroke(self, *cells, grid="board"):
        chain = ActionChains(self.browser, duration=0).click_and_hold(self.cell(*cells[0], grid))
        for cell in cells[1:]:
            chain.move_to_element(self.cell(*cell, grid))
        chain.release().perform()

    def looks(self, name):
        return len(self.browser.find_elements("css selector", f"#board .{name}"))

    def is_in_view(self, selector):
        script = """const box = arguments[0].getBoundingClientRect();
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return box.top >= 0 && box.bottom <= innerHeight && arguments[0].contains(top);"""
        return self.browser.execute_script(script, self[selector])

    def reload(self):
        self.shows()
        self.until(lambda: "size=" in self.browser.current_url)
        self.browser.refresh()

    def download(self, button, name, hand=None):
        behaviour = {"behavior": "allow", "downloadPath": os.getcwd()}
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        hand.tap(button) if hand else self[button].click()
        return self.saved(name)

    def saved(self, name):
        self.until(lambda: Path(name).exists() and Path(name).stat().st_size)
        return Path(name).read_bytes()

    def output_of_command(self):
        environment = {**os.environ, "PATH": f"{self.cli.build}:{os.environ['PATH']}"}
        words = ["bash", "-c", self.text("#command")]
        return subprocess.run(words, env=environment, capture_output=True, text=True).stdout

    def photograph(self, name):
        self.shows()
        if self["#picture"].is_displayed():
            self.until(lambda: self["#picture"].get_property("naturalWidth") > 0)
        (self.cli.build / "screenshots").mkdir(exist_ok=True)
        self.browser.save_screenshot(str(self.cli.build / "screenshots" / f"{name}.png"))


class Mouse:
    """It works on selectors, or on cells as (row, column), in a wide window."""

    window = (1280, 900, False)

    def __init__(self, page):
        self.page = page

    def points(self, *targets):
        """Their centres, once the first is in view with nothing over it."""
        script = """const all = arguments[0].map((selector) => document.querySelector(selector));
            const centre = (each) => {
                const {x, y, width, height} = each.getBoundingClientRect();
                return [x + width / 2, y + height / 2];
            };
            // An answer that arrives moves what lies under it.
            const isComing = document.getElementById("answer").ariaBusy === "true";
            if (isComing && !all[0].closest("#working")) return false;
            if ([...document.images].some((image) => !image.complete)) return false;
            const isHit = () => all[0].contains(document.elementFromPoint(...centre(all[0])));
            if (!isHit()) all[0].scrollIntoView({block: "center", inline: "center"});
            return isHit() && all.map(centre);"""
        selectors = [each if isinstance(each, str) else cell_at(*each) for each in targets]
        return self.page.until(lambda: self.page.script(script, selectors))

    def send(self, phase, point):
        kind = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[phase]
        event = {"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1}
        self.page.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def tap(self, *targets):
        for target in targets:
            (point,) = self.points(target)
            self.send("down", point)
            self.send("up", point)

    def choose(self, group, value):
        self.tap(f"#{group} [value='{value}']")

    def drag(self, *targets, meanwhile=lambda: None):
        first, *rest = self.points(*targets)
        self.send("down", first)
        for point in rest:
            self.send("move", point)
        seen = meanwhile()
        self.send("up", rest[-1])
        return seen


class Finger(Mouse):
    """The same on a phone. Its events carry their own times, so no test has to wait."""

    window = (390, 844, True)
    clock = 0

    def send(self, phase, point, after=0.02):
        self.clock = max(self.clock, time.time()) if phase == "down" else self.clock + after
        kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[phase]
        points = [] if phase == "up" else [{"x": point[0], "y": point[1]}]
        event = {"type": kind, "touchPoints": points, "timestamp": self.clock}
        self.page.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def tap(self, *targets):
        # The browser makes a click of a touch only later.
        listen = "window.clicked = false; addEventListener('click', () => clicked = true, true)"
        for target in targets:
            self.page.script(listen)
            super().tap(target)
            self.page.until(lambda: self.page.script("return clicked"))

    def drag(self, *targets, meanwhile=lambda: None, rest=0.4):
        first, *others = self.points(*targets)
        self.send("down", first)
        for number, point in enumerate(others):
            self.send("move", point, rest if number == 0 else 0.02)
        seen = meanwhile()
        self.send("up", others[-1], 0.2)  # at a standstill, so that nothing is flung
        return seen

    def swipe(self, *targets):
        self.drag(*targets, rest=0.02)
