"""Time the odds, the ticket adviser, the blocker forecast and best possible: python benchmarks/analysis.py"""

import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import median
from time import perf_counter, process_time
from typing import Any

from nbapp import load_map, new_game, play_out
from nbapp.analysis.advice import advise
from nbapp.analysis.best import hindsight, on_map
from nbapp.analysis.forecast import forecast
from nbapp.analysis.milp import solve
from nbapp.bots.registry import find_bot, play_move
from nbapp.games.rails.view import RailView


def report(title: str, calls: Iterable[Callable[[], bool]], good: str = "exact") -> None:
    """Each call says whether its answer was exact."""
    times, exact = [], 0
    for call in calls:
        start = process_time()
        exact += call()
        times.append(1000 * (process_time() - start))
    print(
        f"{title:52} median {median(times):6.0f} ms, most {max(times):6.0f} ms of CPU; {exact} of {len(times)} {good}"
    )


def views(name: str, games: int, step: str, draws: float = 0, **settings: Any) -> Iterator[RailView]:
    """Every such step of planners' games, in which a share of turns is given to drawing tickets."""
    rng, planner = random.Random(1), find_bot("planner", "rails")
    for seed in range(games):
        game = new_game(name, seed=seed, **settings)
        while not game.over:
            if (view := game.view(game.seat)).step == step:
                yield view
            extra = [move for move in game.legal_moves() if move.kind == "draw_tickets"]
            if extra and rng.random() < draws:
                game.play(extra[0])
            else:
                play_move(game, planner)


def advised(view: RailView) -> bool:
    return all(choice.network.exact for choice in advise(view))


def foreseen(view: RailView) -> bool:
    return forecast(view).exact


def reviewed(view: RailView) -> bool:
    return all(best.proved for _, best in list(hindsight(view, 10)))


def main() -> None:
    start = perf_counter()
    subprocess.run([sys.executable, "-m", "nbapp", "odds", "usa", "--json"], check=True, capture_output=True)
    print(f"branchline odds usa: {perf_counter() - start:.2f} s from start to end")
    for name in ("rdt", "solo"):
        report(f"adviser, {name}", (partial(advised, view) for view in views(name, 8, "keep", draws=0.05)))
    for occupied, segment in (("all", "random"), ("any", "random"), ("any", "meanest"), ("all", "player")):
        turns = views("solo", 3, "turn", occupied=occupied, segment=segment)
        report(
            f"forecast, printed tickets, {occupied}, {segment}", (partial(foreseen, view) for view in turns)
        )
    report(
        "forecast, random tickets", (partial(foreseen, v) for v in views("solo", 1, "turn", tickets="random"))
    )
    for name in ("solo", "classic", "rdt"):
        ends = (play_out(new_game(name, seed=seed), "planner").view(0) for seed in range(8))
        report(
            f"best possible after {name}, open and empty board",
            (partial(reviewed, v) for v in ends),
            "proved",
        )
    start = process_time()
    best = solve(on_map(load_map("usa"), None), 60)
    print(
        f"all 30 USA tickets: {best.plan.score}, bound {best.bound}, in {process_time() - start:.1f} s of CPU"
    )


if __name__ == "__main__":
    main()
