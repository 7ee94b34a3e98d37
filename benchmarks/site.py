"""Time the static site in Chromium, beside a bare start of the same Pyodide: python -m benchmarks.site

Each start has an empty cache. A time runs from the navigation, by the page's own clock.
"""

import gzip
import json
import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

import nbapp
from benchmarks.browser import STOPWATCH, report, steps
from nbapp.games import record
from nbapp.serving.site.build import build_site
from nbapp.serving.site.toolchain import Toolchain
from tests.browser.driving import launch
from tests.browser.hosting import FileHost, SiteTab

STARTS = 5
BARE = {
    "index.html": """<script>
        new Worker("bare.js", { type: "module" }).onmessage = () => performance.mark("ready");
    </script>""",
    "bare.js": """import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
}


def seconds(page: Any, mark: str) -> float:
    found = page.wait_for_function("name => performance.getEntriesByName(name)[0]?.startTime", arg=mark)
    return float(found.json_value()) / 1000


def start(browser: Any, url: str, *marks: str) -> list[float]:
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.goto(url)
        return [seconds(page, mark) for mark in marks]


def megabytes(paths: list[Path]) -> float:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6


def needed(browser: Any, folder: Path) -> list[Path]:
    """The files asked for up to the first move, by a page that is told to fetch nothing ahead."""
    page = (folder / "site/index.html").read_text("utf-8")
    stop = "<script>navigator.serviceWorker.register = () => new Promise(() => {})</script>"
    (folder / "site/first.html").write_text(page + stop, "utf-8")
    with FileHost(folder) as host:
        tab = SiteTab(browser, f"{host.url}site/first.html")
        tab.press("Start")
        tab.act("confirm")
        tab.act("draw_card")
        tab.close()
    return [folder / path[1:] for path, _ in host.requests]


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), launch(playwright)
        build_site(folder / "site", (), (), print)
        shutil.copytree(Toolchain(print).pyodide, folder / "bare")
        for file, text in BARE.items():
            (folder / "bare" / file).write_text(text)
        every = [
            folder / "site" / file for file in json.loads((folder / "site/branchline-site.json").read_text())
        ]
        print(f"Before the first move: {megabytes(needed(browser, folder)):.1f} MB gzipped (target 12)")
        print(f"In all: {megabytes(every):.1f} MB gzipped")

        with FileHost(folder) as host:
            url = f"{host.url}site/"
            runs = [
                start(browser, f"{host.url}bare/", "ready")
                + start(browser, url, "first-contentful-paint", "ready")
                for _ in range(STARTS)
            ]
            bare, words, ready = map(statistics.median, zip(*runs, strict=True))
            print(f"Something to read: median {words:.2f} s, of {STARTS} (target 1)")
            print(
                f"Ready to play: {ready:.1f} s, {ready / bare:.2f} times a bare start's {bare:.1f} s (target 2)"
            )

            tab = SiteTab(browser, url)
            tab.wait_until_kept()
            game = nbapp.play_out(nbapp.new_game("classic", players=4, seed=1), "planner")
            tab.upload("game.json", record.dumps(game).encode())
            tab.page.evaluate(STOPWATCH)
            report(f"A step, in a four-player game of {len(game.moves)} moves", steps(tab, 100), "100")
        browser.close()


if __name__ == "__main__":
    main()
