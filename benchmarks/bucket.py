"""Measure a Bucket List deck: how long it plays, how strong the planner is, and what each action is worth.

python benchmarks/bucket.py [--games N] [--deck PATH]
"""

import argparse
import random
import statistics
from collections.abc import Iterator, Sequence
from typing import Any

from nbapp.bots.bucket import planner
from nbapp.bots.roster import Bot, play_out, random_bot
from nbapp.cli.shared import print_rows
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.moves import ACTIONS
from nbapp.games.bucket.reading import STAND_IN, load_deck
from nbapp.games.chance import Sampled
from nbapp.games.game import Game, new_game
from nbapp.games.history import Node
from nbapp.games.protocol import Move

TABLE, ROUNDS, TRIALS = 4, 4, 2
"""An action is weighed with so many players, by playing on for so many rounds, so many times."""


def played(deck: Deck, bots: Sequence[Bot], seed: int) -> Game:
    return play_out(new_game("bucket", deck=deck, players=len(bots), seed=seed), bots)


def lengths(deck: Deck, games: int) -> Iterator[list[Any]]:
    for players in range(2, 7):
        runs = [played(deck, [planner] * players, seed) for seed in range(games)]
        turns = [game.turns / players for game in runs]
        low, *_, high = statistics.quantiles(turns, n=10)
        finished = sum(game.finished for game in runs)
        yield [players, f"{finished}/{games}", round(statistics.mean(turns), 1), round(low), round(high)]


def wins_against_random(deck: Deck, games: int) -> int:
    """The planner takes each seat in turn."""
    seatings = [planner, random_bot], [random_bot, planner]
    return sum(played(deck, seatings[seed % 2], seed).winners == [seed % 2] for seed in range(games))


def lead_after(game: Game, node: Node, move: Move, seed: int) -> float:
    """How far the mover is ahead of the average rival, some rounds after making this move at a node."""
    state, rng = game.history.state_at(node).copy(), random.Random(seed)
    seat, chance, until = state.steps[-1].seat, Sampled(rng), state.turns + ROUNDS * TABLE
    events = [event for earlier in node.line() for event in earlier.events] + state.apply(move, chance)
    while state.steps and state.turns <= until:
        mover = state.steps[-1].seat
        view = state.view(mover, [state.seen(event, mover) for event in events])
        events += state.apply(planner(view, state.moves(), rng), chance)
    scores = [score["total"] for score in state.scores()]
    return scores[seat] - (sum(scores) - scores[seat]) / (TABLE - 1)


def gain(game: Game, node: Node) -> float | None:
    """What the move at a node gained over the best action of another kind, if there was any."""
    assert node.parent
    assert node.move
    before, kind = node.parent, node.move.kind
    others = [m for m in game.history.state_at(before).moves() if isinstance(m, ACTIONS) and m.kind != kind]
    if not others:
        return None
    other = planner(game.view_at(before, node.seat), others, random.Random(0))
    seeds = [game.seed * 10**6 + node.id * TRIALS + trial for trial in range(TRIALS)]
    return statistics.mean(
        lead_after(game, before, node.move, s) - lead_after(game, before, other, s) for s in seeds
    )


def worths(deck: Deck, games: int) -> Iterator[list[Any]]:
    """One position from each game that has the action, so that the positions are independent."""
    runs = [played(deck, [planner] * TABLE, seed) for seed in range(games)]
    for action in ACTIONS:
        taken = [[node for node in game.history.nodes if isinstance(node.move, action)] for game in runs]
        found = (
            gain(g, random.Random(g.seed).choice(nodes))
            for g, nodes in zip(runs, taken, strict=True)
            if nodes
        )
        gains = [value for value in found if value is not None]
        worth = "too rare to weigh"
        if len(gains) > 1:
            worth = (
                f"{statistics.mean(gains):+.2f} ± {1.96 * statistics.stdev(gains) / len(gains) ** 0.5:.2f}"
            )
        yield [action.kind, round(sum(map(len, taken)) / games, 1), len(gains), worth]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each figure (default: 100)")
    parser.add_argument("--deck", default=STAND_IN)
    args = parser.parse_args()
    deck = load_deck(args.deck)
    print(f"{deck.name}. Planners against each other, in turns a player:")
    print_rows(["players", "finished", "mean", "10th centile", "90th centile"], lengths(deck, args.games))
    print(f"\nThe planner beat random in {wins_against_random(deck, args.games)} of {args.games} games.")
    print(f"\nCountries gained by each action over the next best, with {TABLE} players (95% intervals):")
    print_rows(["action", "times a game", "positions", "gain"], worths(deck, args.games))


if __name__ == "__main__":
    main()
