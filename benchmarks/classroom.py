"""A class on one server, over loopback: arriving together, playing, and leaving.

Each pupil is a websocket client that fetches the scripts that Chromium does and sends what the page sends.
The teacher's page is open throughout. First each pupil plays a challenge, while one more runs an experiment.
Then the class is seated at tables of three, with a move every 2 s at each table.

Run: python -m benchmarks.classroom [--pupils 30] [--seconds 30] [--only challenge|tables]
It exits with status 1 if a target is missed. Raise --pupils until it does, to find the largest class.
"""

import argparse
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
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

from nbapp.features.classroom.room import Room
from nbapp.features.classroom.seating import seatings, tables
from nbapp.games.game import Game
from nbapp.serving.limits import MOST_VISITORS
from nbapp.session.store import Store
from nbapp.widgets.progress import POLL_MS
from tests.browser.driving import Server, Tab, launch
from tests.serving.client import Page

PACE = 2.0
SPARE = 4
"""As `serve --class` has beyond thirty."""
SEATS = 3
REACH_MS, MEMORY_GB, START_SECONDS_EACH = 300, 2.0, 16 / 34
"""The targets: for a move to reach the other seats at p95, for all processes together, and for a kernel ahead."""


class Pupil:
    """Plays at random from what its page offers, and notes what it played."""

    def __init__(self, number: int, link: str, scripts: list[str]) -> None:
        self.name, self.dice = f"Pupil {number}", random.Random(number)
        self.page = Page(link, scripts=scripts)
        self.played: list[str] = []
        self.waits: list[float] = []
        self.refused, self.clicked = 0, 0.0

    def start(self) -> None:
        self.page.heartbeat()
        self.page.click("play_challenge", *self.page.actions("play_challenge")[0])

    def move(self, at_table: bool = False) -> None:
        page = self.page
        routes = re.findall(r'<option value="(\d+)"', page.markup("bl-prompt"))
        cards = [card for card in page.actions("take_card") if card[0] != "locomotive"]
        if page.actions("confirm", "bl-prompt"):
            for ticket in page.actions("toggle_printed") if at_table else ():  # Solo's come ticked
                self._click(None, "toggle_printed", *ticket)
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
        self.clicked = time.perf_counter()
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


def recorded(game: Game, seat: int = 0) -> list[str]:
    def words(move: Any) -> str:
        if move.kind == "claim":
            return f"claim {game.material.track(move.cities, move.track).id}"
        return f"take {move.card}" if move.kind == "take" else str(move.kind)

    return [words(node.move) for node in game.history.head.line() if node.move and node.seat == seat]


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
        kernels = (
            kernel
            for kernel in self.server.children(recursive=True)
            if "nbapp.serving.kernel" in kernel.cmdline()
        )
        return sum(self.server.cpu_times()[:2]), sum(sum(kernel.cpu_times()[:2]) for kernel in kernels)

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


def keep_beating(page: Any, until: float) -> None:
    gap = page.widgets[page.bridge]["heartbeat"] / 1000
    time.sleep(random.random() * gap)
    while time.monotonic() < until:
        page.heartbeat()
        time.sleep(gap)


def together(tasks: list[Callable[[], object]]) -> None:
    with ThreadPoolExecutor(len(tasks)) as pool:
        for running in [pool.submit(task) for task in tasks]:
            running.result()


def spread(seconds: list[float]) -> tuple[str, float]:
    """In words, and the 95th percentile in milliseconds."""
    times = sorted(1000 * one for one in seconds)
    p95 = times[int(0.95 * len(times))]
    return f"median {statistics.median(times):.0f} ms, p95 {p95:.0f}, worst {times[-1]:.0f}", p95


def play_challenge(
    pupils: list[Pupil], teacher: Any, link: str, room: Room, seconds: float, meter: Meter
) -> list[str]:
    """It returns the targets that were missed, as `play_at_tables` does."""
    teacher.click("open_section", "Challenge")
    teacher.click(
        "choose_material", value='"usa"'
    )  # heavier than the form's own choice, and no game ends early
    teacher.click("start")
    start = time.monotonic()
    together([pupil.start for pupil in pupils])
    print(f"All had been dealt the challenge in {time.monotonic() - start:.1f} s")
    print(f"  {meter.cpu(len(pupils), 'each')}")
    experimenter = Page(link)
    experimenter.join("Experimenter")
    until = time.monotonic() + seconds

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

    together(
        [partial(keep_beating, teacher, until), experiment, *(partial(one.play, until) for one in pupils)]
    )
    meter.weigh()
    moves = sum(len(pupil.played) for pupil in pupils)
    games = re.search(r'<progress value="(\d+)"', experimenter.markup())
    print(f"{moves} moves in {seconds:g} s, beside an experiment" + (f" at game {games[1]}" if games else ""))
    print(f"  Answers: {spread([wait for pupil in pupils for wait in pupil.waits])[0]}")
    print(f"  {meter.cpu(moves, 'a move, all told')}")
    for arguments in experimenter.actions("stop")[:1]:
        experimenter.click("stop", *arguments)
    (challenge,) = room.challenges()
    assert challenge.title == "Solo, USA", challenge.title
    stored = {pupil.nickname: recorded(room.attempt(challenge, pupil).game) for pupil in room.pupils()}
    room.remove(next(pupil for pupil in room.pupils() if pupil.nickname == "Experimenter"))
    return check(pupils, stored)


def play_at_tables(pupils: list[Pupil], teacher: Any, room: Room, seconds: float, meter: Meter) -> list[str]:
    for pupil in pupils:
        pupil.played, pupil.waits, pupil.refused = [], [], 0
        pupil.page.heartbeat()
    teacher.heartbeat()
    teacher.click("open_section", "Tables")
    teacher.click("choose_game", "classic", on="Seats at a table")
    teacher.click("choose_material", value='"usa"', on="Seats at a table")
    teacher.click("choose_seats", value=str(SEATS), on="Seats at a table")
    teacher.click("start", on="Seat the class</button>")
    start = time.monotonic()
    together([pupil.page.heartbeat for pupil in pupils])
    (seating,) = seatings(room)
    print(f"All were at their {len(seating.tables)} tables in {time.monotonic() - start:.1f} s")
    print(f"  {meter.cpu(len(pupils), 'each')}")
    named, until = {pupil.name: pupil for pupil in pupils}, time.monotonic() + seconds
    made: list[tuple[Pupil, int, float]] = []
    """Who should see a move, how many moves the game then has, and when its button was pressed."""
    for pupil in pupils:
        pupil.page.shown.clear()

    def play(id: str) -> None:
        due = time.monotonic() + random.random() * PACE
        while due < until:
            time.sleep(max(0.0, due - time.monotonic()))
            due, table = max(due + PACE, time.monotonic()), room.shared.require(id)
            mover = named[table.seats[table.awaited[0]].name]
            wait_for(partial(has_seen, mover, table.moves), 60)
            mover.move(at_table=True)
            if (moves := room.shared.require(id).moves) > table.moves:
                others = (named[seat.name] for seat in table.seats if seat.visitor)
                made.extend((other, moves, mover.clicked) for other in others if other is not mover)

    pages = [teacher, *(pupil.page for pupil in pupils)]
    together(
        [*(partial(play, id) for id in seating.tables), *(partial(keep_beating, one, until) for one in pages)]
    )
    moves = sum(len(pupil.played) for pupil in pupils)
    print(f"{moves} moves at tables in {seconds:g} s\n  {meter.cpu(moves, 'a move, all told')}")
    meter.weigh()
    wait_for(lambda: all(has_seen(pupil, moves) for pupil, moves, _ in made), 10)
    delays = [
        min(at for n, at in one.page.shown.items() if n >= moves) - clicked for one, moves, clicked in made
    ]
    words, p95 = spread(delays)
    print(f"  Answers: {spread([wait for pupil in pupils for wait in pupil.waits])[0]}")
    print(f"  From the press to another seat's page, {len(delays)} times: {words}")
    stored: dict[str, list[str]] = {}
    for table in tables(room, seating):
        game = room.shared.load(table.id)
        stored |= {seat.name: recorded(game, i) for i, seat in enumerate(table.seats)}
    return check(pupils, stored) + [f"a move reaches the other seats in {REACH_MS} ms at p95"] * (
        p95 > REACH_MS
    )


def has_seen(pupil: Pupil, moves: int) -> bool:
    return max(list(pupil.page.shown), default=0) >= moves


def check(pupils: list[Pupil], stored: dict[str, list[str]]) -> list[str]:
    wrong = [pupil.name for pupil in pupils if stored[pupil.name] != pupil.played]
    refused = sum(pupil.refused for pupil in pupils)
    print(f"  Pupils whose stored moves differ from those played: {len(wrong)}. Clicks refused: {refused}")
    return [f"no move is lost ({', '.join(wrong)})"] * bool(wrong)


def main(size: int, seconds: float, only: str | None) -> list[str]:
    places = size + SPARE
    flags = "serve", "--class", "--host", "127.0.0.1", "--port", "0", "--visitors", str(places)
    with tempfile.TemporaryDirectory() as home, Server(home, *flags, links=2) as server:
        meter, (link, teachers), room = (
            Meter(server),
            server.links,
            Room(Store(Path(home, "branchline.sqlite"))),
        )
        heating = wait_for(lambda: "Ready for" in server.log.read_text("utf-8"), 300)
        print(f"{places} kernels started ahead in {heating:.1f} s\n  {meter.cpu(places, 'each')}")
        missed = ["34 kernels start in 16 s"] * (heating > START_SECONDS_EACH * max(places, 34))
        scripts, teacher = scripts_fetched(teachers), Page(teachers)
        wait_for(lambda: len(server.kernels()) == places + 1, 10)
        meter.cpu(1, "")
        with ThreadPoolExecutor(size) as pool:
            start = time.monotonic()
            pupils = list(pool.map(lambda number: Pupil(number, link, scripts), range(size)))
            print(f"{size} arrived together, each fetching {len(scripts)} files: ", end="")
            print(f"all ready in {time.monotonic() - start:.1f} s\n  {meter.cpu(size, 'each')}")
        together([partial(pupil.page.join, pupil.name) for pupil in pupils])
        if only != "tables":
            missed += play_challenge(pupils, teacher, link, room, seconds, meter)
        if only != "challenge":
            missed += play_at_tables(pupils, teacher, room, seconds, meter)
        print(f"Memory at most, spare kernels and any experiment included: {meter.peak:.2f} GB")
        missed += [f"memory stays under {MEMORY_GB:g} GB"] * (meter.peak > MEMORY_GB)
        kernels = server.kernels()
        for pupil in pupils:
            threading.Thread(target=pupil.page.close).start()
        gone = wait_for(lambda: sum(not kernel.is_running() for kernel in kernels) >= size, 60)
        print(f"All {size} kernels were gone {gone:.1f} s after their tabs closed")
    return missed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--pupils", type=int, default=30, help=f"from 2 to {MOST_VISITORS - SPARE}")
    parser.add_argument("--seconds", type=float, default=30, help="of each kind of play")
    parser.add_argument("--only", choices=("challenge", "tables"))
    args = parser.parse_args()
    if missed := main(args.pupils, args.seconds, args.only):
        sys.exit(f"Missed: {'; '.join(missed)}.")
