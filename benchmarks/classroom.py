"""Thirty pupils on one class server, over loopback: arriving together, playing, and leaving.

Each is a websocket client that fetches the scripts that Chromium does and sends what the page sends.
The teacher's page is open throughout, and one more pupil runs an experiment.

Run: python -m benchmarks.classroom [PUPILS [SECONDS]]
"""

import html
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

from nbapp.features.classroom.room import Room
from nbapp.games.game import Game
from nbapp.session.store import Store
from nbapp.widgets.progress import POLL_MS
from tests.browser.driving import Server, Tab, launch
from tests.serving.client import Page

PACE = 2.0
SPARE = 4
"""As `serve --class` has beyond thirty."""


class Pupil:
    """Plays at random from what its page offers, and notes what it played."""

    def __init__(self, number: int, link: str, scripts: list[str]) -> None:
        self.name, self.dice = f"Pupil {number}", random.Random(number)
        self.page = Page(link, scripts=scripts)
        self.played: list[str] = []
        self.waits: list[float] = []
        self.refused = 0

    def start(self) -> None:
        self.page.click("enter_nickname", value=self.name)
        self.page.click("join")
        self.page.click("play_challenge", *self.page.actions("play_challenge")[0])

    def move(self) -> None:
        page = self.page
        routes = re.findall(r'<option value="(\d+)"', page.markup("bl-prompt"))
        cards = [card for card in page.actions("take_card") if card[0] != "locomotive"]
        if page.actions("confirm", "bl-prompt"):
            self._click("keep", "confirm")
        elif routes and self.dice.random() < 0.5:
            self._click(None, "pick_listed_track", value=(track := self.dice.choice(routes)))
            self._click(f"claim {track}", "confirm")
        elif cards and self.dice.random() < 0.5:
            card, place = self.dice.choice(cards)
            self._click(f"take {card}", "take_card", card, place)
        else:
            self._click("draw", "draw_card")

    def _click(self, move: str | None, *action: Any, **entered: Any) -> None:
        self.waits.append(self.page.click(*action, **entered))
        if self.page.notice:
            self.refused += 1
        elif move:
            self.played.append(move)

    def play(self, until: float) -> None:
        """The page's own checks on its kernel go on meanwhile."""
        due = {self.move: time.monotonic() + self.dice.random() * PACE, self.page.heartbeat: time.monotonic()}
        gaps = {self.move: PACE, self.page.heartbeat: self.page.widgets[self.page.bridge]["heartbeat"] / 1000}
        while due[task := min(due, key=due.__getitem__)] < until:
            time.sleep(max(0.0, due[task] - time.monotonic()))
            task()
            due[task] = max(due[task] + gaps[task], time.monotonic())


def recorded(game: Game) -> list[str]:
    def words(move: Any) -> str:
        if move.kind == "claim":
            return f"claim {game.material.track(move.cities, move.track).id}"
        return f"take {move.card}" if move.kind == "take" else str(move.kind)

    return [words(move) for move in game.moves]


def scripts_fetched(link: str) -> list[str]:
    with sync_playwright() as playwright:
        tab, urls = Tab(launch(playwright)), []
        tab.page.on("request", lambda request: urls.append(request.url))
        tab.page.goto(link)
        tab.ready()
        tab.close()
    paths = (urlsplit(url).path for url in urls if url.startswith("http"))
    return [path for path in paths if path.endswith((".js", ".css"))]


class Meter:
    """The CPU time and memory of the server and all its descendants."""

    def __init__(self, server: Any) -> None:
        self.server, self.peak = psutil.Process(server.process.pid), 0.0
        self._last = self._cpu()

    def _cpu(self) -> tuple[float, float]:
        return sum(self.server.cpu_times()[:2]), sum(sum(k.cpu_times()[:2]) for k in self.server.children())

    def cpu(self, units: int, unit: str) -> str:
        before, self._last = self._last, self._cpu()
        server, kernels = (1000 * (now - then) / units for now, then in zip(self._last, before, strict=True))
        return f"CPU {unit}: {server:.0f} ms in the server, {kernels:.0f} ms in kernels"

    def weigh(self) -> None:
        """PSS, which counts a shared page once; where there is none, RSS, which counts it for each."""
        total = 0
        for process in [self.server, *self.server.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
        self.peak = max(self.peak, total / 1e9)


def wait_for(condition: Callable[[], bool], most: float) -> float:
    start = time.monotonic()
    while not condition():
        if time.monotonic() - start > most:
            sys.exit(f"Gave up after {most} s.")
        time.sleep(0.1)
    return time.monotonic() - start


def play(pupils: list[Pupil], teacher: Any, experimenter: Any, seconds: float, meter: Meter) -> None:
    until = time.monotonic() + seconds

    def follow() -> None:
        while time.monotonic() < until:
            teacher.heartbeat()
            time.sleep(teacher.widgets[teacher.bridge]["heartbeat"] / 1000)

    def experiment() -> None:
        experimenter.click("open_tab", "Experiments")
        experimenter.click("enter_games", value="5000")
        while time.monotonic() < until:
            if poll := re.search(r'"poll", (\d+)', html.unescape(experimenter.markup())):
                experimenter.click("poll", int(poll[1]))
            else:
                experimenter.click("run")
                assert experimenter.actions("stop"), experimenter.notice
            time.sleep(POLL_MS / 1000)

    with ThreadPoolExecutor(len(pupils) + 2) as pool:
        tasks = [pool.submit(follow), pool.submit(experiment), *(pool.submit(p.play, until) for p in pupils)]
        for task in tasks:
            task.result()
    meter.weigh()
    waits = sorted(1000 * wait for pupil in pupils for wait in pupil.waits)
    moves, p95 = sum(len(pupil.played) for pupil in pupils), waits[int(0.95 * len(waits))]
    games = re.search(r'<progress value="(\d+)"', experimenter.markup())
    print(f"{moves} moves in {seconds:g} s, beside an experiment" + (f" at game {games[1]}" if games else ""))
    print(f"  Answers: median {statistics.median(waits):.0f} ms, p95 {p95:.0f}, worst {waits[-1]:.0f}")
    print(f"  {meter.cpu(moves, 'a move, all told')}")


def check(home: Path, pupils: list[Pupil]) -> None:
    room = Room(Store(home / "branchline.sqlite"))
    (challenge,) = room.challenges()
    assert challenge.title == "Solo, USA", challenge.title
    stored = {pupil.nickname: recorded(room.attempt(challenge, pupil).game) for pupil in room.pupils()}
    wrong = [pupil.name for pupil in pupils if stored[pupil.name] != pupil.played]
    refused = sum(pupil.refused for pupil in pupils)
    print(f"Games whose stored moves differ from those played: {len(wrong)}. Clicks refused: {refused}")
    assert not wrong, wrong


def main(size: int = 30, seconds: int = 30) -> None:
    flags = "serve", "--class", "--host", "127.0.0.1", "--port", "0", "--visitors", str(size + SPARE)
    with tempfile.TemporaryDirectory() as home, Server(home, *flags, links=2) as server:
        meter, (link, teachers) = Meter(server), server.links
        heating = wait_for(lambda: "Ready for" in server.log.read_text("utf-8"), 300)
        print(f"{size + SPARE} kernels preheated in {heating:.0f} s\n  {meter.cpu(size + SPARE, 'each')}")
        scripts, teacher = scripts_fetched(teachers), Page(teachers)
        # Heavier than the form's own choice, and no game ends early.
        teacher.click("choose_material", value='"usa"')
        teacher.click("start")
        wait_for(lambda: len(server.kernels()) == size + SPARE + 1, 10)
        meter.cpu(1, "")
        with ThreadPoolExecutor(size) as pool:
            start = time.monotonic()
            pupils = list(pool.map(lambda number: Pupil(number, link, scripts), range(size)))
            print(f"{size} arrived together, each fetching {len(scripts)} files: ", end="")
            print(f"all ready in {time.monotonic() - start:.1f} s\n  {meter.cpu(size, 'each')}")
            list(pool.map(Pupil.start, pupils))
            print(f"All had joined and been dealt their cards by {time.monotonic() - start:.1f} s")
            print(f"  {meter.cpu(size, 'each')}")
        play(pupils, teacher, Page(link), seconds, meter)
        print(f"Memory, spare kernels and the experiment included: {meter.peak:.2f} GB")
        kernels = server.kernels()
        for pupil in pupils:
            threading.Thread(target=pupil.page.close).start()
        gone = wait_for(lambda: sum(not kernel.is_running() for kernel in kernels) >= size, 60)
        print(f"All {size} kernels were gone {gone:.1f} s after their tabs closed")
        check(Path(home), pupils)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
