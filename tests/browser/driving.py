"""Starting the real servers, and clicking a page as a person would. The benchmarks use this too."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from nbapp.games.rails.payment import cards_in_words
from nbapp.games.record import dumps

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LAPTOP, TABLET, PHONE = (1366, 768), (820, 1180), (390, 720)
STAMP_EVENTS = """(gap) => {
    const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
    let now = performance.now();
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => now, configurable: true });
    const end = () => void Object.defineProperty(Event.prototype, "timeStamp", real);
    window.stamp = { next: () => (now += gap), end };
}"""


def find_chromium(playwright):
    names = (
        os.environ.get("BRANCHLINE_CHROMIUM"),
        "chromium",
        "chromium-browser",
        "google-chrome",
        playwright.chromium.executable_path,
    )
    return next(filter(None, (name and shutil.which(name) for name in names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)


class Server:
    """`branchline ARGUMENTS` in a process of its own, with its data in `home`. `links` are those it printed."""

    def __init__(self, home, *arguments, links=1):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(".log", dir=self.home)
        self.log = Path(name)
        own = {"BRANCHLINE_HOME": str(home), "JUPYTER_CONFIG_DIR": str(self.home / "jupyter")}
        command = [sys.executable, "-m", "nbapp", *(arguments or ["serve", "--port", "0"]), "--no-browser"]
        self.process = subprocess.Popen(
            command, cwd=home, env=os.environ | own, stdin=subprocess.DEVNULL, stdout=handle, stderr=handle
        )
        os.close(handle)
        deadline = time.monotonic() + 120
        while len(found := re.findall(r"http://\S+(?=\n)", self.log.read_text("utf-8"))) < links:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server did not start:\n{self.log.read_text('utf-8')}")
            time.sleep(0.1)
        self.links, self.url = found, found[0]

    def kernels(self):
        """A class's kernels may be children of the process that forks them."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            try:
                words = child.cmdline()
                found += (
                    child.children()
                    if "--fork" in words
                    else [child] * any("kernel" in word for word in words)
                )
            except psutil.Error:
                continue
        return found

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stop()


class Tab:
    """A Playwright page on the dashboard. `errors` and `outside` collect script errors and foreign requests."""

    def __init__(self, browser, url=None, size=LAPTOP, touch=False, context=None):
        viewport = {"width": size[0], "height": size[1]}
        self.context = context or browser.new_context(viewport=viewport, has_touch=touch, is_mobile=touch)
        self.page, self.touch = self.context.new_page(), touch
        self.page.set_default_timeout(60_000)
        self.errors, self.outside = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", self._requested)
        if url:
            self.page.goto(url)
            self.ready()

    def _requested(self, request):
        if not re.match(r"(https?://(127\.\d+\.\d+\.\d+|localhost)\b|blob:|data:|file:)", request.url):
            self.outside.append(request.url)

    def ready(self):
        self.page.wait_for_selector(".bl-app .bl-body button >> visible=true")
        self.settle()

    def settle(self):
        """Wait until the kernel has answered all that was sent, and the page has painted it."""
        self.page.wait_for_selector(".bl-bridge", state="attached")
        self.page.evaluate("document.querySelector('.bl-bridge').settled()")

    def find(self, selector):
        return self.page.locator(f"{selector} >> visible=true")

    def text(self, selector):
        return " ".join(" ".join(self.find(selector).all_inner_texts()).split())

    def think(self):
        """Tests are quicker than people. Another key in between keeps two presses from being one double tap."""
        self.page.keyboard.press("Shift")

    def click(self, target):
        """A CSS selector or a locator."""
        found = (self.find(target) if isinstance(target, str) else target).first
        self.think()
        found.tap(force=True) if self.touch else found.click(
            force=found.get_attribute("aria-disabled") == "true"
        )
        self.settle()

    def press(self, name):
        """The visible button or tab with exactly this name."""
        button, tab = (self.page.get_by_role(role, name=name, exact=True) for role in ("button", "tab"))
        self.click(button.or_(tab))

    def act(self, *action):
        """The visible button that calls the action of this name, with these arguments."""
        self.click(f"[data-act={json.dumps(json.dumps(action, ensure_ascii=False), ensure_ascii=False)}]")

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
        self.settle()

    def fill(self, label, text):
        field = self.page.get_by_role("textbox", name=label, exact=True)
        field.fill(str(text))
        field.blur()
        self.settle()

    def double_tap(self, target, gap=200):
        """Two taps on one spot, whatever is there by the second."""
        found = (self.find(target) if isinstance(target, str) else target).first
        found.scroll_into_view_if_needed()
        box, tap = found.bounding_box(), self.page.touchscreen.tap if self.touch else self.page.mouse.click
        self.think()
        # On a busy machine the gap would stretch, so the page's own clock is told how long it was.
        self.page.evaluate(STAMP_EVENTS, gap)
        for _ in range(2):
            tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(gap)
            self.settle()
            self.page.evaluate("stamp.next()")
        self.page.evaluate("stamp.end()")

    def key(self, key):
        self.think()
        self.page.keyboard.press(key)
        self.settle()

    def spot(self, kind, id):
        """Where a track (by id) or a city (by name) is on the screen."""
        board = self.find(".bl-board[data-drawn]").first
        board.scroll_into_view_if_needed()
        return board.evaluate(
            """(el, [kind, id]) => {
                const line = el.board[kind].find((item) => item.id === id).line, half = (line.length - 1) / 2;
                const paper = el.querySelector(".bl-paper"), frame = el.querySelector(".bl-viewport");
                const scale = paper.getBoundingClientRect().width / el.board.layout.width;
                const middle = (axis) => (line[Math.floor(half)][axis] + line[Math.ceil(half)][axis]) / 2 * scale;
                frame.scrollTo(middle(0) - frame.clientWidth / 2, middle(1) - frame.clientHeight / 2);
                const box = paper.getBoundingClientRect();
                return [box.left + middle(0), box.top + middle(1)];
            }""",
            [kind, id],
        )

    def _hit(self, kind, id):
        """On a small board, a finger's first tap only zooms in."""
        spot, paper = self.spot(kind, id), self.find(".bl-board[data-drawn] .bl-paper").first.element_handle()
        scale = paper.evaluate("el => el.style.transform")
        self.think()
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*spot)
        self.settle()
        if self.touch and paper.evaluate("el => el.style.transform") != scale:
            self._hit(kind, id)

    def click_track(self, track):
        self._hit("tracks", track.id)

    def click_city(self, city):
        self._hit("cities", city)

    def on_canvas(self, place):
        """Where a city (by name) or a point of the editor's sketch is on the screen."""
        canvas = self.find(".bl-canvas")
        canvas.scroll_into_view_if_needed()
        return canvas.evaluate(
            "(el, place) => el.toClient(el.drawing.cities.find((city) => city.name === place)?.at ?? place)",
            place,
        )

    def pay(self, cards):
        label = f"Pay {cards_in_words(cards)}"
        self.press(label) if self.find(".bl-way").count() else self.choose("Pay with", label)

    def upload(self, name, data, selector="input[type=file]"):
        field = self.find(f"label:has({selector})").locator("input").first.element_handle()
        field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
        self.page.wait_for_function("field => !field.value", arg=field)
        self.settle()

    def open_game(self, game):
        """Through the start screen's upload, whether or not that screen is on show."""
        field = self.page.locator("input[accept$='application/json']").first.element_handle()
        field.set_input_files({"name": "game.json", "mimeType": "text/plain", "buffer": dumps(game).encode()})
        self.page.wait_for_function("field => !field.value", arg=field)
        self.settle()
        self.find(".bl-game :is(.bl-board[data-drawn], .bk-hand)").wait_for()
        self.settle()

    def open_pane(self, name):
        """From the bar at the foot of a phone's game."""
        self.click(f".bl-pane-bar .bl-tab:text-is('{name}')")

    def resize(self, size):
        if self.page.viewport_size != (wanted := {"width": size[0], "height": size[1]}):
            self.page.set_viewport_size(wanted)
            self.page.wait_for_function("width => innerWidth === width", arg=size[0])
            self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def download(self, name):
        with self.page.expect_download() as started:
            self.press(name)
        return Path(started.value.path())

    @property
    def notice(self):
        return self.text(".bl-notice")

    def overflow(self):
        """How far the page could scroll, across and down."""
        return self.page.evaluate(
            """() => {
                const scrollers = [...document.querySelectorAll("html, #rendered_cells, .bl-page")];
                const most = (side) => Math.max(...scrollers.map((el) => el[side]));
                return [most("scrollWidth") - innerWidth, most("scrollHeight") - innerHeight];
            }"""
        )

    def close(self):
        self.page.goto("about:blank")  # leaving the page ends its kernel
        self.context.close()
