"""The controls, measures and wording of the findings notebook."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from nbapp.analysis.intervals import compare
from nbapp.analysis.summary import with_interval
from nbapp.board.map import Track
from nbapp.bots.roster import Bot, find_bot, play_out
from nbapp.games import catalogue
from nbapp.games.game import Game
from nbapp.games.protocol import Event, Move
from nbapp.games.rails.blocker import Aim
from nbapp.games.rails.detours import Path
from nbapp.games.rails.state import RailState

if TYPE_CHECKING:
    import pandas as pd


def opening(game: Game) -> list[int]:
    """For each seat, the points on the tickets that it kept from the first deal."""
    keeps = [event for event in game.events if event["type"] == "keep"][: game.players]
    return [sum(ticket["value"] for ticket in keep["tickets"]) for keep in keeps]


def turn_order(game: Game) -> list[int]:
    """In Bucket List, each seat's place in the order of play: 0 for whoever starts."""
    first = next(event["seat"] for event in game.events if event["type"] == "start")
    return [(seat - first) % game.players for seat in range(game.players)]


class _Harmless(RailState):
    """Black still draws a ticket and spends a train each turn, so the game is as long, but places nothing."""

    def _block(self, aim: Aim, track: Track | None, path: Path | None, events: list[Event]) -> None:
        super()._block(aim, None, None, events)


def without_blocks(seeds: Iterable[int]) -> pd.DataFrame:
    """The planner's solo scores on these deals if no block ever landed. No setting offers that: it is no game."""
    import pandas as pd

    solo = replace(catalogue.variant("solo"), state=cast(Any, _Harmless))
    usa = solo.load("usa")
    games = (play_out(Game(solo, usa, 1, int(seed), {}), "planner") for seed in seeds)
    return pd.DataFrame({"seed": game.seed, "seat": 0, "score": game.scores()[0]["total"]} for game in games)


def abstainer(name: str, *kinds: str) -> Bot:
    """The Bucket List planner, denied some kinds of move while it has any other."""
    planner = find_bot("planner", "bucket")

    def bot(view: Any, moves: list[Move], rng: random.Random) -> Move:
        return planner(view, [move for move in moves if move.kind not in kinds] or moves, rng)

    bot.__name__ = name
    return bot


class Answer:
    """A comparison, ready to be quoted. Its words follow the intervals, so they stay true on another run."""

    def __init__(self, results: pd.DataFrame, by: str, measure: str, share: bool = False) -> None:
        self.table, self.share = compare(results, by, measure), share or measure == "won"
        self.rows = self.table.set_index(by)

    def mean(self, group: Any) -> str:
        return with_interval(self.rows.loc[group, ["mean", "low", "high"]], self.share)

    def change(self, group: Any) -> str:
        """From the first group, on the same deals."""
        gap = self.rows.loc[group, ["difference", "difference_low", "difference_high"]]
        return with_interval(gap, self.share, signed=True)

    def verdict(self, group: Any, more: str, less: str, unclear: str, than: float | None = None) -> str:
        """Whether the whole interval lies above or below the first group, or else the value `than`."""
        row = self.rows.loc[group]
        low, high = (
            row[["difference_low", "difference_high"]] if than is None else row[["low", "high"]] - than
        )
        return more if low > 0 else less if high < 0 else unclear


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    lines = [headings, [":--"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
