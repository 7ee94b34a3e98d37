"""Time `check` and a solo game by the planner on 400-city maps, each in a fresh process (Linux, macOS).

python benchmarks/large_map.py [--seeds N] [--keep FOLDER]
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from nbapp.board.map import COLOURS, GREY, Map, Route, Ticket
from nbapp.board.writing import as_workbook, as_zip
from nbapp.cli.shared import print_rows

COLUMNS, ROWS = 25, 16
MOST_SECONDS, MOST_MB = 5, 300
# A process's peak memory starts from its parent's, so a small parent stands in between.
STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def grid(name: str, varied: bool) -> Map:
    """Varied lengths, diagonals, doubles and tickets; or equal lengths, which tie billions of paths."""
    rng, routes = random.Random(1), []
    towns = {at: f"Town {i + 1}" for i, at in enumerate(product(range(COLUMNS), range(ROWS)))}
    for (x, y), town in towns.items():
        others = [(x + 1, y), (x, y + 1)] + [(x + 1, y + 1)] * (varied and rng.random() < 0.4)
        for other in filter(towns.__contains__, others):
            spaces = rng.randint(2, 4) + (other == (x + 1, y + 1)) if varied else 2
            colours = rng.sample([*COLOURS, GREY], 1 + (varied and rng.random() < 0.25))
            routes += [Route((town, towns[other]), spaces, colour) for colour in colours]
    board = Map(name, routes)
    pairs = (rng.sample(board.cities, 2) for _ in range(600 * varied))
    tickets = [Ticket((a, b), value) for a, b in pairs if 6 <= (value := board.distance(a, b)) <= 24]
    return Map(name, routes, tickets)


def measured(*words: object) -> tuple[float, float, float]:
    """A command's seconds on the clock, its seconds of CPU, and its peak memory in MB."""
    command = [sys.executable, "-c", STOPWATCH, sys.executable, "-m", "nbapp", *map(str, words)]
    clock, cpu, peak = map(float, subprocess.check_output(command).split())
    return clock, cpu, peak / (1e6 if sys.platform == "darwin" else 1e3)


def rows(folder: Path, seeds: int) -> Iterator[list[Any]]:
    for board in (grid("varied", True), grid("tied", False)):
        (archive := folder / f"{board.name}.zip").write_bytes(as_zip(board))
        (workbook := folder / f"{board.name}.xlsx").write_bytes(as_workbook(board))
        runs = {"check zip": [measured("check", archive)], "check workbook": [measured("check", workbook)]}
        for reading in ("all", "any"):
            solo = ("play", "solo", "--map", archive, "--bots", "planner", "--set", f"occupied={reading}")
            runs[f"solo, occupied={reading}"] = [measured(*solo, "--seed", seed) for seed in range(seeds)]
        for job, results in runs.items():
            clock, cpu, peak = map(max, zip(*results, strict=True))
            met = clock < MOST_SECONDS and peak < MOST_MB
            yield [board.name, len(board.tracks), job, f"{clock:.2f}", f"{cpu:.2f}", round(peak), met]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="games for each row; the worst is shown")
    parser.add_argument("--keep", type=Path, help="an existing folder to leave the maps in")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        found = list(rows(args.keep or Path(scratch), args.seeds))
    print_rows(["map", "tracks", "job", "seconds", "CPU", "peak MB", "on target"], found)
    sys.exit(not all(row[-1] for row in found))


if __name__ == "__main__":
    main()
