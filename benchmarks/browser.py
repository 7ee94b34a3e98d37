"""Time the dashboard in Chromium under Voila: python -m benchmarks.browser

A time runs from the input event in the page to the frame after the page's last change.
"""

import random
import statistics
import tempfile
import time
from typing import Any

from playwright.sync_api import sync_playwright

import nbapp
from nbapp.bots.registry import choose, find_bot
from nbapp.games import record
from tests.browser.driving import Server, Tab, launch

STOPWATCH = """() => {
    window.watch = { input: 0, painted: 0 };
    for (const kind of ["keydown", "click", "pointermove"])
        addEventListener(kind, (event) => (watch.input = event.timeStamp), true);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => (watch.painted = performance.now()))))
        .observe(document.querySelector(".bl-move-number").closest(".bl-play"),
            { attributes: true, characterData: true, childList: true, subtree: true });
}"""

# The canvas counts the gestures that the kernel has answered, once it has drawn the answer.
EDITOR_STOPWATCH = """(canvas) => {
    window.watch = { input: 0, painted: 0, moves: [] };
    const painted = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
    addEventListener("pointerup", (event) => (watch.input = event.timeStamp), true);
    addEventListener("pointermove", ({ buttons, timeStamp }) =>
        buttons && painted((now) => watch.moves.push(now - timeStamp)));
    new MutationObserver(() => painted((now) => (watch.painted = now)))
        .observe(canvas, { attributeFilter: ["data-answered"] });
}"""


def elapsed(tab: Tab, wait: float = 0.25) -> float:
    time.sleep(wait)
    tab.settle()
    return float(tab.page.evaluate("watch.painted - watch.input"))


def report(name: str, times: list[float], target: str) -> None:
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{name}: median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms, of {len(times)} (target {target})"
    )


def first_paint(browser: Any, server: Server) -> tuple[Tab, list[bytes]]:
    tab, frames = Tab(browser), list[bytes]()

    def heard(frame: str | bytes) -> None:
        frames.append(frame.encode() if isinstance(frame, str) else frame)

    tab.page.on("websocket", lambda socket: socket.on("framereceived", heard))
    began = time.perf_counter()
    tab.page.goto(server.url, wait_until="commit")
    tab.find(".bl-board[data-drawn]").wait_for()
    print(f"First paint, with an empty cache: {time.perf_counter() - began:.1f} s (target 7)")
    return tab, frames


def claims(tab: Tab) -> list[float]:
    """Whole solo games, with the planner's moves."""
    times, planner = [], find_bot("planner", "rails")
    for seed in (1, 2):
        tab.fill("Deal number", seed)
        tab.press("Start")
        tab.page.evaluate(STOPWATCH)
        twin = nbapp.new_game("solo", seed=seed)
        while not twin.over:
            move = choose(
                twin,
                lambda view, moves, rng: planner(view, [m for m in moves if m.kind != "draw_tickets"], rng),
            )
            if move.kind == "claim":
                tab.click_track(twin.material.track(move.cities, move.track))  # type: ignore[attr-defined]
                if len(twin.payments(move)) > 1:
                    tab.pay(move.paid)  # type: ignore[attr-defined]
                tab.find("[data-act='[\"confirm\"]']").click()
                times.append(elapsed(tab))
            else:
                tab.key({"keep": "Enter", "draw": "d"}.get(move.kind) or str(move.place + 1))  # type: ignore[attr-defined]
            twin.play(move)
        tab.press("New game")
    return times


def steps(tab: Tab, count: int) -> list[float]:
    times = []
    tab.key("End")
    for _ in range(count):
        tab.page.keyboard.press("ArrowLeft")
        times.append(elapsed(tab, 0.15))
    return times


def scrubs(tab: Tab) -> list[float]:
    """Drag across 60 positions at 30 a second; how late is the last one painted?"""
    times, rng, rail = [], random.Random(1), tab.find(".bl-timeline .noUi-base").bounding_box()
    for i in range(10):
        handle = tab.find(".bl-timeline .noUi-handle").bounding_box()
        start, y = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2
        end = rail["x"] + rail["width"] * (rng.uniform(0, 0.1) if i % 2 else rng.uniform(0.9, 1))
        tab.page.mouse.move(start, y)
        tab.page.mouse.down()
        for n in range(1, 61):
            time.sleep(1 / 30)
            tab.page.mouse.move(start + (end - start) * n / 60, y)
        times.append(max(0, elapsed(tab, 0.6)))
        tab.page.mouse.up()
    return times


def editing(tab: Tab) -> None:
    """Drag USA's cities in the editor: how late is each frame, and how long does the drop take to settle?"""
    tab.press("Map maker")
    tab.find(".bl-canvas").evaluate(EDITOR_STOPWATCH)
    settles, mouse = [], tab.page.mouse
    for city in nbapp.load_map("usa").cities[:20]:
        x, y = tab.on_canvas(city)
        mouse.move(x, y)
        mouse.down()
        for n in range(1, 31):
            mouse.move(x + 5 + n / 3, y + n / 3)
        mouse.up()
        settles.append(elapsed(tab, 0.4))
    report("A dragged city follows the pointer", tab.page.evaluate("watch.moves"), "one frame, 17")
    report("An edit of USA settles", settles, "150")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        tab, frames = first_paint(browser, server)
        tab.ready()
        opening = sum(map(len, frames))
        report("A claim with black's answer", claims(tab), "150")
        game = nbapp.play_out(nbapp.new_game("classic", players=4, seed=1), "planner")
        tab.upload("game.json", record.dumps(game).encode())
        tab.page.evaluate(STOPWATCH)
        report(f"A step, in a four-player game of {len(game.moves)} moves", steps(tab, 100), "75 and 120")
        tab.key("Home")
        report("Scrubbing settles", scrubs(tab), "150")
        kernel = min(server.kernels(), key=lambda process: process.create_time())  # the other is a spare
        print(f"Kernel after all that play: {kernel.memory_full_info().pss / 1e6:.0f} MB PSS (target 80)")
        frames.clear()
        for name in ("Score", "Ticket values", "Values", "Printed", "Map maker", "Bot experiments"):
            tab.press(name)
        more = sum(map(len, frames))
        print(
            f"Websocket: {opening / 1e6:.2f} MB at first paint, "
            f"{(opening + more) / 1e6:.2f} MB with six more views (target 2.5)"
        )
        tab.press("Play")
        tab.press("New game")
        tab.upload(
            "game.json",
            record.dumps(nbapp.play_out(nbapp.new_game("bucket", players=4, seed=1), "planner")).encode(),
        )
        tab.page.evaluate(STOPWATCH)
        report("A step in Bucket List", steps(tab, 50), "75 and 120")
        editing(tab)
        tab.close()
        browser.close()


if __name__ == "__main__":
    main()
