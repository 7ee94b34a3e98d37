"""Measure a Bucket List deck: how long it plays, how strong the planner is, and what each action is worth.

python benchmarks/bucket.py [--games N] [--deck PATH] [--deny ACTION --players N]
"""

import argparse
import random
import statistics
from collections.abc import Iterator, Sequence
from typing import Any

from nbapp.bots.bucket import planner
from nbapp.bots.registry import Bot, play_out, random_bot
from nbapp.cli.shared import print_rows
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.moves import ACTIONS
from nbapp.games.bucket.reading import load_deck
from nbapp.games.game import Game, new_game
from nbapp.games.protocol import Move


def played(deck: Deck, bots: Sequence[Bot], seed: int) -> Game:
    return play_out(new_game("bucket", deck=deck, players=len(bots), seed=seed), bots)


def lengths(deck: Deck, games: int) -> Iterator[list[Any]]:
    for players in range(2, 7):
        runs = [played(deck, [planner] * players, seed) for seed in range(games)]
        turns = [game.turns / players for game in runs]
        low, *_, high = statistics.quantiles(turns, n=10)
        finished = sum(game.finished for game in runs)
        moves = [move for game in runs for move in game.moves]
        discards = sum(move.kind == "discard" for move in moves) / sum(isinstance(m, ACTIONS) for m in moves)
        mean = round(statistics.mean(turns), 1)
        yield [players, f"{finished}/{games}", mean, round(low), round(high), round(discards, 2)]


def share_of_wins(deck: Deck, bot: Bot, rival: Bot, players: int, games: int) -> str:
    """The two take alternate seats, and each deal is played from both sides. The margin is a 95% interval."""
    deals = []
    for seed in range(games // 2):
        sides = [[(bot, rival)[(seat + side) % 2] for seat in range(players)] for side in (0, 1)]
        deals.append(
            sum(bots[seat] is bot for bots in sides for seat in played(deck, bots, seed).winners) / 2
        )
    return f"{statistics.mean(deals):.1%} ± {1.96 * statistics.stdev(deals) / len(deals) ** 0.5:.1%}"


def denied(action: type[Move]) -> Bot:
    """The planner, taking this action only when it has no other."""

    def bot(view: Any, moves: list[Move], rng: random.Random) -> Move:
        others = [move for move in moves if not isinstance(move, action)]
        return planner(view, others if any(isinstance(move, ACTIONS) for move in others) else moves, rng)

    return bot


def main() -> None:
    actions = {action.kind: action for action in ACTIONS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each figure (default: 100)")
    parser.add_argument("--deck", default="world-tour")
    parser.add_argument("--deny", choices=actions, help="weigh this action, instead of timing games")
    parser.add_argument(
        "--players", type=int, default=2, help="with --deny: half have the action, half do not"
    )
    args = parser.parse_args()
    deck = load_deck(args.deck)
    if args.deny:
        wins = share_of_wins(deck, denied(actions[args.deny]), planner, args.players, args.games)
        print(
            f"Planners denied {args.deny} win {wins} of {args.games} games; 50% would mean that it is worthless."
        )
        return
    print(f"{deck.name}. Planners against each other, in turns a player:")
    columns = ["players", "finished", "mean", "10th centile", "90th centile", "discards an action"]
    print_rows(columns, lengths(deck, args.games))
    print(f"The planner's wins against random: {share_of_wins(deck, planner, random_bot, 2, args.games)}")


if __name__ == "__main__":
    main()
