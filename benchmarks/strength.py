"""How well the rail bots play, with 95% intervals.

python benchmarks/strength.py [--deals N] [--log FILE] [--only WORD]

Each deal is played with the bots in both seats. Results are added to the log as they come, so a long run can
be stopped and taken up again. The bots were tuned on other seeds than these.

`later draws` are one player's draws of tickets after the first deal. `units a game` is the CPU time of a whole
game of self-play. `rival's change` is in the share of its tickets that the rival completes: against the bot,
less against a copy of itself, on the same deal and from the same seats, in percentage points.
"""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from operator import truediv
from pathlib import Path
from typing import Any, NamedTuple

from engine import unit

from nbapp.analysis.intervals import Totals
from nbapp.bots.registry import find_bot, play_out
from nbapp.cli.shared import print_rows
from nbapp.games.game import Game, new_game
from nbapp.games.protocol import Move

FIRST_SEED = 10_000
CHEAP_DEALS = 4
"""Deals without the expert for each deal with it."""
SELF_PLAY = ("score", "tickets done", "later draws", "units a game")
CONTEST = ("score", "won", "lead", "rival's tickets done", "rival's change", "units a turn")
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
    *(Match(game, "usa", bot) for bot in ("beginner", "collector", "spoiler") for game in ("classic", "rdt")),
    *(Match("classic", "usa", bot, "planner") for bot in ("beginner", "novice", "collector", "spoiler")),
    Match("rdt", "usa", "spoiler", "planner"),
    Match("classic", "usa", "spoiler", "collector"),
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


def played(match: Match, seed: int, bots: Any) -> Game:
    return play_out(new_game(match.game, match.map, players=match.players, seed=seed), bots)


def tickets_done(tallies: Iterable[dict[str, int]]) -> tuple[int, int]:
    """Those completed, and those held."""
    total = sum(map(Counter, tallies), Counter[str]())
    return total["completed"], total["tickets"]


def self_play(match: Match, seed: int) -> Result:
    one, start = unit(), time.process_time()
    game = played(match, seed, match.bot)
    return {
        "units a game": ((time.process_time() - start) / one, 1),
        "score": (sum(score["total"] for score in game.scores()), match.players),
        "tickets done": tickets_done(game.history.state.tallies()),
        "later draws": (sum(move.kind == "draw_tickets" for move in game.moves), match.players),
    }


def contest(match: Match, seed: int) -> Result:
    """In solo, the lead is over the rival's score on the same deal."""
    score, lead, won, turns, rivals = 0, 0, 0.0, list[float](), []
    undisturbed = played(match, seed, match.rival)
    for seat in range(match.players):
        bot, before = Timed(match.bot), unit()
        game = played(match, seed, [bot if place == seat else match.rival for place in range(match.players)])
        other = game if match.players > 1 else undisturbed
        score += game.scores()[seat]["total"]
        lead += game.scores()[seat]["total"] - other.scores()[seat - 1]["total"]
        won += (seat in game.winners) / max(1, len(game.winners))
        rivals.append(other.history.state.tallies()[seat - 1])
        one = (before + unit()) / 2
        turns += [seconds / one for seconds in bot.seconds.values()]
    found: Result = {
        "score": (score, match.players),
        "lead": (lead, match.players),
        "units a turn": (sum(turns), len(turns)),
        "dearest": max(turns),
    }
    if match.players > 1:
        done, usual = tickets_done(rivals), tickets_done(undisturbed.history.state.tallies())
        change = 100 * (truediv(*done) - truediv(*usual))
        found |= {"won": (won, 2), "rival's tickets done": done, "rival's change": (change, 1)}
    return found


def report(results: list[Result]) -> None:
    for contests, measures in ((False, SELF_PLAY), (True, CONTEST)):
        rows = []
        for match in (str(match) for match in MATCHES if bool(match.rival) == contests):
            if deals := [result for result in results if result["match"] == match]:
                dearest = [round(max(deal["dearest"] for deal in deals))] if contests else []
                rows.append([match, len(deals), *(interval(deals, name) for name in measures), *dearest])
        if rows:
            print_rows(["match", "deals", *measures, *["dearest turn"] * contests], rows)


def interval(deals: list[Result], measure: str) -> str:
    if measure not in deals[0]:
        return ""
    tally, share = Totals(), measure.endswith(("tickets done", "won"))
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
