"""How well the rail bots play, with 95% intervals.

python benchmarks/strength.py [--deals N] [--log FILE] [--only WORD]

Each deal is played with the bots in both seats. Results are added to the log as they come, so a long run can
be stopped and taken up again. The bots were tuned on other seeds than these.
"""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from engine import unit

from nbapp.analysis.intervals import Totals
from nbapp.bots.registry import find_bot, play_out
from nbapp.cli.shared import print_rows
from nbapp.games.game import new_game
from nbapp.games.protocol import Move

FIRST_SEED = 10_000
CHEAP_DEALS = 4
"""Deals without the expert for each deal with it."""
Result = dict[str, Any]
"""A deal's match and number, and for each measure a sum and a count."""


class Match(NamedTuple):
    game: str
    map: str
    bot: str
    rival: str = ""
    players: int = 2

    def __str__(self) -> str:
        table = f"against {self.rival}" if self.rival else f"in {self.players} seats" * (self.players > 1)
        return f"{self.game} {self.map}: {self.bot} {table}".strip()


MATCHES = [
    Match("classic", "usa", "planner"),
    Match("classic", "usa", "planner", players=4),
    Match("rdt", "usa", "planner"),
    Match("classic", "europe", "planner"),
    Match("rdt", "italy", "planner"),
    Match("solo", "usa", "planner", players=1),
    Match("classic", "usa", "planner", "novice"),
    *(
        Match(game, "usa", bot, "planner", 1 if game == "solo" else 2)
        for bot in ("expert", "expert:62")
        for game in ("classic", "rdt", "solo")
    ),
]


class Timed:
    """A bot, and the CPU seconds that it spent on each turn of one game."""

    def __init__(self, name: str) -> None:
        self.bot, self.seconds = find_bot(name, "rails"), defaultdict[object, float](float)

    def __call__(self, view: Any, moves: list[Move], rng: random.Random) -> Move:
        start = time.process_time()
        move = self.bot(view, moves, rng)
        self.seconds["deal" if view.offer and view.offer.first else view.turns] += time.process_time() - start
        return move


def self_play(match: Match, seed: int) -> Result:
    game = play_out(new_game(match.game, match.map, players=match.players, seed=seed), match.bot)
    tallies = sum(map(Counter, game.history.state.tallies()), Counter[str]())
    total = sum(score["total"] for score in game.scores())
    return {"score": (total, match.players), "tickets done": (tallies["completed"], tallies["tickets"])}


def contest(match: Match, seed: int) -> Result:
    """In solo, the lead is over the rival's score on the same deal."""
    score, lead, won, turns = 0, 0, 0.0, list[float]()
    for seat in range(match.players):
        bot, before = Timed(match.bot), unit()
        bots = [bot if place == seat else match.rival for place in range(match.players)]
        game = play_out(new_game(match.game, match.map, seed=seed), bots)
        other = (
            game if match.players > 1 else play_out(new_game(match.game, match.map, seed=seed), match.rival)
        )
        score += game.scores()[seat]["total"]
        lead += game.scores()[seat]["total"] - other.scores()[seat - 1]["total"]
        won += (seat in game.winners) / max(1, len(game.winners))
        one = (before + unit()) / 2
        turns += [seconds / one for seconds in bot.seconds.values()]
    found = {
        "score": (score, match.players),
        "lead": (lead, match.players),
        "units a turn": (sum(turns), len(turns)),
    }
    return found | {"dearest": max(turns)} | ({"won": (won, 2)} if match.players > 1 else {})


def report(results: list[Result]) -> None:
    measures, rows = ("score", "tickets done", "won", "lead", "units a turn"), []
    for match in map(str, MATCHES):
        if deals := [result for result in results if result["match"] == match]:
            dearest = round(max(deal.get("dearest", 0) for deal in deals)) or ""
            rows.append([match, len(deals), *(interval(deals, name) for name in measures), dearest])
    print_rows(["match", "deals", *measures, "dearest turn"], rows)


def interval(deals: list[Result], measure: str) -> str:
    if measure not in deals[0]:
        return ""
    tally, share = Totals(), measure in ("tickets done", "won")
    for deal in deals:
        tally.add(*deal[measure])
    mean, low, high = (value * (100 if share else 1) for value in tally.estimate(share))
    return f"{mean:.1f}{'%' * share} ({low:.1f} to {high:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--deals", type=int, default=10, help="for each of the expert's matches")
    parser.add_argument("--log", type=Path, help="a file of results to go on from, and add to")
    parser.add_argument("--only", default="", help="play only the matches whose names hold this")
    args = parser.parse_args()
    lines = args.log.read_text().splitlines() if args.log and args.log.exists() else []
    results = [json.loads(line) for line in lines]
    done = {(result["match"], result["deal"]) for result in results}
    wanted = (
        (match, deal)
        for step in range(args.deals)
        for match in MATCHES
        for each in [1 if "expert" in match.bot else CHEAP_DEALS]
        for deal in range(step * each, (step + 1) * each)
        if args.only in str(match) and (str(match), deal) not in done
    )
    with suppress(KeyboardInterrupt):
        for match, deal in wanted:
            result = (contest if match.rival else self_play)(match, FIRST_SEED + deal)
            results.append({"match": str(match), "deal": deal, **result})
            if args.log:
                with args.log.open("a") as log:
                    print(json.dumps(results[-1]), file=log)
    report(results)


if __name__ == "__main__":
    main()
