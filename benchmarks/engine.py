"""The speed of the rail engine and the planner, in units: `python benchmarks/engine.py`.

A unit is the CPU time of networkx's all-pairs Dijkstra on the USA map. It is timed again between the
rounds of each row, so the figures hold when the machine's speed drifts. A row is the median of its rounds.
"""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import networkx as nx
from large_map import grid

from nbapp.analysis.experiments import simulate
from nbapp.board.map import Map
from nbapp.board.reading import load_map
from nbapp.games.chance import Seeded
from nbapp.games.game import new_game
from nbapp.learning import env

ROUNDS = 9
USA = load_map("usa")


def unit() -> float:
    """In seconds."""
    start = time.process_time()
    for _ in range(10):
        dict(nx.all_pairs_dijkstra_path_length(USA.graph, weight="spaces"))
    return (time.process_time() - start) / 10


def units_each(work: Callable[[int], int], rounds: int = ROUNDS) -> float:
    """The cost of each thing that `work(seed)` counts. Every round has new deals; the first only warms up."""
    work(0)
    costs = []
    for seed in range(1, rounds + 1):
        before, start = unit(), time.process_time()
        done = work(seed)
        seconds = time.process_time() - start
        costs.append(seconds / done / ((before + unit()) / 2))
    return median(costs)


def bare_moves(seed: int, games: int = 100) -> int:
    """The rules alone: deal, list the moves, apply one with its events, and score. No history or views."""
    game, rng, made = new_game("classic", USA), random.Random(seed), 0
    for deal in range(seed * games, (seed + 1) * games):
        state, chance = game.variant.state(USA, 2, game.rules), Seeded(deal)
        state.start(chance)
        while state.steps:
            state.apply(rng.choice(state.moves()), chance)
            made += 1
        state.scores()
    return made


def random_moves(seed: int) -> int:
    table = simulate("classic", USA, bots="random", games=60, seed=seed, jobs=1, progress=False)
    return int(table["moves"].sum())


def planner_games(seed: int, games: int = 30, game: str = "classic", board: Map = USA, jobs: int = 1) -> int:
    simulate(game, board, bots="planner", games=games, seed=seed, jobs=jobs, progress=False)
    return games


def environment_steps(seed: int, games: int = 10, game: str = "classic") -> int:
    """As a learner takes them: observe, choose from the mask, and step."""
    environment, rng, steps = env(game, USA), random.Random(seed), 0
    for deal in range(seed * games, (seed + 1) * games):
        environment.reset(deal)
        while not environment.game.over:
            mask = environment.observe(environment.agent_selection)["action_mask"]
            environment.step(rng.choice(mask.nonzero()[0]))
            steps += 1
    return steps


def second_worker(games: int = 1500) -> float:
    """How many times faster two workers are than one, by the clock and with their start-up included."""
    seconds = []
    for jobs in (1, 2):
        start = time.perf_counter()
        planner_games(1, games, jobs=jobs)
        seconds.append(time.perf_counter() - start)
    return seconds[0] / seconds[1]


def main() -> None:
    seconds = median(unit() for _ in range(ROUNDS))
    print(f"One unit: {seconds * 1000:.2f} ms")
    print(f"Two random players, bare engine: {1 / units_each(bare_moves):.0f} moves a unit")
    print(f"The same through simulate: {1 / units_each(random_moves):.0f} moves a unit")
    print(f"Two planners through simulate: {units_each(planner_games):.1f} units a game")
    print(f"  ten times the games: {units_each(partial(planner_games, games=300), 1):.1f} units a game")
    for game in ("rdt", "solo"):
        print(f"  {game}: {units_each(partial(planner_games, game=game), 3):.1f} units a game")
    large = partial(planner_games, games=10, game="rdt", board=grid("Large", varied=True))
    print(f"  rdt on 400 cities: {units_each(large, 3):.1f} units a game")
    for game in ("classic", "rdt", "solo"):
        steps = 1 / units_each(partial(environment_steps, game=game), 3)
        print(f"The environment, {game}: {steps:.1f} steps a unit, or {steps / seconds:,.0f} a second")
    print(f"Two workers: {second_worker():.2f} times one (only an idle machine can show this)")


if __name__ == "__main__":
    main()
