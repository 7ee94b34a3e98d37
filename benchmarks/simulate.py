"""How `simulate` scales with games and with workers, and the memory that it holds.

Run: python benchmarks/simulate.py
"""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from nbapp.analysis.experiments import Experiment, simulate
from nbapp.bots.registry import play_out
from nbapp.games.game import new_game
from nbapp.jobs.cores import default_workers

run = partial(simulate, "classic", progress=False)


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def with_games() -> None:
    print("Random bots, one process: CPU ms a game, and the same games by play_out alone")
    for games in (100, 400, 1600):
        first = Experiment("classic", games, 0, {}).first_seed

        def bare(seeds: range = range(first, first + games)) -> None:
            for seed in seeds:
                play_out(new_game("classic", seed=seed), "random")

        whole = seconds(partial(run, bots="random", games=games, jobs=1), time.process_time)
        print(
            f"{games:6} games {1000 * whole / games:6.2f} {1000 * seconds(bare, time.process_time) / games:6.2f}"
        )


def with_workers(games: int = 300) -> None:
    print(f"{games} games of planners: seconds, the workers' start included, and the speed-up")
    cores = default_workers()
    times = {
        jobs: seconds(partial(run, games=games, jobs=jobs)) for jobs in sorted({1, 2, cores // 2 or 1, cores})
    }
    for jobs, taken in times.items():
        print(f"{jobs:6} workers {taken:6.1f} {times[1] / taken:5.2f}x")


def memory() -> None:
    print("Short random games, one process: peak kB of Python memory with the rows dropped, and kept")
    for games in (200, 800, 3200):
        peaks = []
        for keep in (False, True):
            experiment = Experiment("classic", games, 0, {"bots": "random", "turn_limit": 4})
            tracemalloc.start()
            rows = [batch for _, _, batch in experiment.batches(jobs=1) if keep]
            peaks.append(tracemalloc.get_traced_memory()[1] // 1000)
            tracemalloc.stop()
            del rows
        print(f"{games:6} games {peaks[0]:6} {peaks[1]:6}")


if __name__ == "__main__":
    run(games=2, jobs=1)
    with_games()
    with_workers()
    memory()
