"""Time the printed cards, and the blocker's taps on the Table panel, up to the largest maps.

python benchmarks/table.py
"""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import median
from typing import Any

from nbapp.board.map import Map, Route
from nbapp.board.reading import load_map
from nbapp.cli.shared import print_rows
from nbapp.features.companion.blocking import Blocking
from nbapp.features.companion.panel import CompanionPanel
from nbapp.printing.printout import printout
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store


def lattice(columns: int, rows: int) -> Map:
    rng, towns = (
        random.Random(1),
        {at: f"Town {at[0]}-{at[1]}" for at in product(range(columns), range(rows))},
    )
    links = ((town, towns.get(near)) for (x, y), town in towns.items() for near in ((x + 1, y), (x, y + 1)))
    routes = [Route((town, other), rng.randint(1, 6)) for town, other in links if other]
    return Map(f"{len(towns)} cities", routes, places={town: at for at, town in towns.items()})


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def printing(boards: list[Map]) -> Iterator[list[Any]]:
    for board, parts in [*((board, None) for board in boards), (boards[-1], ["values"])]:
        seconds, made = timed(partial(printout, board, parts))
        pages = sum(map(len, made.pages.values()))
        yield [board.name, ",".join(made.pages), pages, len(made.data) // 1000, round(seconds, 1)]


def tapping(board: Map) -> list[Any]:
    """A whole game in which the person draws cards every turn, each tap saved and redrawn; then an undo."""
    browser, rng, taps = BrowserSession(Store(":memory:")), random.Random(1), []
    panel = CompanionPanel(browser)
    panel.companion.open("blocker", browser.library.add(panel.companion.variant, board))
    mode = panel.companion.mode
    assert isinstance(mode, Blocking)
    while mode.step != "over":
        tap = partial(panel.view.enter, "done" if mode.step == "keep" else "cards", 0, ())
        if mode.aim:
            tap = partial(panel.view.click_track, rng.choice(mode.aim.tracks()))
        taps.append(timed(tap)[0])
        assert not browser.notices.text, browser.notices.text
    undo, _ = timed(panel.undo)
    return [board.name, len(taps), *(round(1000 * seconds) for seconds in (median(taps), max(taps), undo))]


def main() -> None:
    boards = [load_map("usa"), load_map("europe"), lattice(25, 16), lattice(40, 25)]
    print_rows(["map", "parts", "pages", "kB", "CPU s"], printing(boards))
    print()
    print_rows(["map", "taps", "median CPU ms", "worst", "last undo"], map(tapping, boards))


if __name__ == "__main__":
    main()
