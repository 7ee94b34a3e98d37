"""Open, move, reload and download in Firefox and in WebKit, the engine of Safari.

Playwright drives only its own builds of these, so each is driven by the standard protocol that it speaks.
"""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from websockets.sync.client import connect

import nbapp
from tests.browser.driving import LAPTOP, Server, Tab

PATIENCE = 120
FIND = """(name) => {
    const named = (el) => [el.innerText, el.getAttribute("aria-label")].some((text) => text?.trim().startsWith(name));
    const usable = (el) => el.offsetWidth && !el.disabled && el.getAttribute("aria-disabled") !== "true";
    const button = [...document.querySelectorAll("button")].find((el) => usable(el) && named(el));
    button?.scrollIntoView({ block: "center" });
    const box = button?.getBoundingClientRect();
    return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}"""
# WebKit's test browser would ask where to save it, so the file is read from its link.
CATCH_DOWNLOAD = """HTMLAnchorElement.prototype.click = async function () {
    window.downloaded = await (await fetch(this.href)).text();
}"""


def until(condition, explain=str):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.2)
    return found


def program(name, package):
    if not shutil.which(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {name}: install Debian's {package}.")
    return shutil.which(name)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def mouse_click(point):
    steps = [
        {"type": "pointerMove", **point},
        *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")),
    ]
    return {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]}


class Firefox:
    """Over WebDriver BiDi."""

    def __init__(self, socket, downloads):
        self.socket, self.downloads = socket, downloads
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def reload(self):
        self.call("browsingContext.reload", context=self.tab, wait="complete")

    def evaluate(self, script):
        expression, target = f"JSON.stringify(({script}) ?? null)", {"context": self.tab}
        reply = self.call("script.evaluate", expression=expression, target=target, awaitPromise=False)
        return json.loads(reply["result"]["value"])

    def click(self, point):
        self.call("input.performActions", context=self.tab, **mouse_click(point))

    def downloaded(self):
        return "".join(file.read_text("utf-8") for file in self.downloads.glob("*.json"))


class WebKit:
    """Over WebDriver."""

    def __init__(self, driver):
        self.driver, self.open = driver, driver.get

    def reload(self):
        self.driver.refresh()
        self.driver.execute_script(CATCH_DOWNLOAD)

    def evaluate(self, script):
        return self.driver.execute_script(f"return {script}")

    def click(self, point):
        self.driver.execute("actions", mouse_click(point))

    def downloaded(self):
        return self.evaluate("window.downloaded")


@pytest.fixture
def firefox(tmp_path):
    profile, log = tmp_path / "profile", tmp_path / "firefox.log"
    profile.mkdir()
    preferences = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path / "downloads")}
    (profile / "user.js").write_text(
        "".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
    )
    (tmp_path / "downloads").mkdir()
    command = [
        program("firefox-esr", "firefox-esr"),
        "--headless",
        "--profile",
        profile,
        "--remote-debugging-port=0",
    ]
    with log.open("w") as output, running(*command, stdout=output, stderr=output):
        address = until(lambda: re.search(r"(ws://\S+)\n", log.read_text("utf-8")))[1]
        with connect(f"{address}/session", proxy=None, ping_interval=None) as socket:
            yield Firefox(socket, tmp_path / "downloads")


@pytest.fixture
def webkit(tmp_path):
    driver, screen = program("WebKitWebDriver", "webkit2gtk-driver"), program("Xvfb", "xvfb")
    with running(
        screen, "-displayfd", "1", "-screen", "0", "1600x1000x24", stdout=subprocess.PIPE
    ) as display:
        own = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(tmp_path)}
        service = webdriver.WebKitGTKService(driver, env=os.environ | own)
        with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as session:
            session.set_window_size(*LAPTOP)
            yield WebKit(session)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_open_move_reload_and_download(name, request, tmp_path):
    page = request.getfixturevalue(name)

    def text():
        return page.evaluate("document.body.innerText")

    def shows(words):
        until(lambda: words in text(), text)

    def press(label):
        time.sleep(1)  # a button ignores a tap that was aimed at the one before it
        page.click(until(lambda: page.evaluate(f"({FIND})({json.dumps(label)})"), text))

    with Server(tmp_path / "home") as server:
        page.open(server.url)
        shows("Winnipeg")
        press("Start")
        press("Keep")
        shows("Move 1 of 1")
        press("Draw from the deck")
        shows("Move 2 of 2")
        page.reload()
        shows("Move 2 of 2")
        press("Download")
        press("Download anyway")
        (tmp_path / "game.json").write_text(until(page.downloaded), "utf-8")

    assert [move.kind for move in nbapp.load_game(tmp_path / "game.json").moves] == ["keep", "draw"]


def test_a_phone_without_abort_signal_any_gets_a_page_that_scrolls_from_a_dozen_files(browser, tmp_path):
    """Safari before 17.4 lacks it."""
    with Server(tmp_path) as server:
        tab = Tab(browser, size=(390, 400))
        tab.page.add_init_script("delete AbortSignal.any")
        tab.page.goto(server.url)
        tab.ready()
        names = tab.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        tab.page.mouse.move(5, 200)
        tab.page.mouse.wheel(0, 300)
        expect(tab.page.get_by_role("tab", name="Ticket values")).not_to_be_in_viewport()
        tab.close()

    assert len([name for name in names if "/api/" not in name]) <= 12
    assert tab.errors + tab.outside == []
