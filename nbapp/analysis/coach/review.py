"""The review of a game: the expected score at each decision, and the moves that cost most.

A move is weighed by imagining what the player could not see, making the move, and letting planners
finish. Rival moves meet the same imagined games. That is noisy, and the worst of many noisy figures
always looks bad, so suspects are picked on some games and then judged on fresh ones alone.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from statistics import NormalDist, fmean, stdev
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.analysis.coach.hints import Hint, explain, rail_game
from nbapp.analysis.coach.reasons import Reasoner, in_words
from nbapp.bots.rails.options import candidates, gist
from nbapp.bots.rails.policy import plan_for
from nbapp.bots.rails.rollout import Rollouts
from nbapp.english import pair
from nbapp.errors import InputError, require_int
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.games.rails.moves import Claim

if TYPE_CHECKING:
    import pandas as pd

GAMES = 10
"""Imagined games for each move in the first round. The later rounds are multiples of this."""
ROUNDS = ((16, 2), (8, 3))
"""How many suspects go on, and how many more batches of games each gets."""
FINALISTS, FINAL_BATCHES, MOST_MISTAKES = 4, 10, 3
_Z = NormalDist().inv_cdf(0.975)
_Z_FINAL = NormalDist().inv_cdf(1 - 0.025 / FINALISTS)
"""Wide enough for the finalists' intervals to hold together, 95 times in 100."""


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @staticmethod
    def of(values: Sequence[float], z: float = _Z) -> Estimate:
        n = len(values)
        t = z + (z**3 + z) / (4 * (n - 1)) + z**5 / (16 * (n - 1) ** 2)  # close to Student's t
        mean, half = fmean(values), t * stdev(values) / n**0.5
        return Estimate(mean, mean - half, mean + half)


class Point(NamedTuple):
    """The final score to expect, once a move has been chosen."""

    number: int
    played: str
    expected: Estimate


class Verdict(NamedTuple):
    number: int
    played: str
    better: Hint
    cost: Estimate
    """In points; with opponents, in the lead over the best of them."""

    @property
    def mistake(self) -> bool:
        return self.cost.low > 0


class Decision:
    """One move of the game, and how it and its rivals fared in the games imagined so far."""

    def __init__(self, game: Game, node: Node) -> None:
        assert node.parent
        assert node.move
        self.number, self.played = node.depth, node.move
        self.view = view = game.view_at(node.parent, node.seat)
        liked = candidates(view, game.history.state_at(node.parent).moves(), 3)
        others = [move for move in liked if gist(move) != gist(self.played)]
        # A move that the planner would have made is a less likely mistake, so it meets fewer rivals.
        self.rivals = others[: (view.step != "second_card") + (gist(liked[0]) != gist(self.played))]
        self.trial = Rollouts(view, [self.played, *self.rivals], random.Random(0))

    def imagine(self, games: int) -> None:
        for _ in range(games):
            self.trial.round([self.played, *self.rivals])

    def narrow(self) -> float:
        """Keep only the best rival, and say how much better it looks."""
        gains = {move: self.trial.gain(move, self.played).value for move in self.rivals}
        self.rivals = [max(gains, key=gains.__getitem__)]
        return max(gains.values())

    @property
    def point(self) -> Point:
        return Point(self.number, in_words(self.played), Estimate.of(self.trial.scores[self.played]))

    def verdict(self, games: int, names: Sequence[str]) -> Verdict:
        """From the last so many games alone."""
        (better,) = self.rivals
        margins = zip(
            self.trial.margins[better][-games:], self.trial.margins[self.played][-games:], strict=True
        )
        cost = Estimate.of([a - b for a, b in margins], _Z_FINAL)
        advice = explain(Reasoner(self.view, plan_for(self.view), names), better)
        if self.view.rules.blocker and isinstance(self.played, Claim):
            link = self.view.map.links[self.view.map.track(self.played.cities).link]
            if len(link.tracks) > 1:
                safe = f" {pair(link.cities)} could have waited: black never takes both halves of a double."
                advice = advice._replace(reason=advice.reason + safe)
        return Verdict(self.number, in_words(self.played), advice, cost)


def reviewing(
    game: Game, end: int, seat: int, games: int = GAMES
) -> Iterator[tuple[int, int, Point | Verdict | None]]:
    """Review the line that ends at move id `end`, as a job: (done, total, news). A later Point replaces an earlier."""
    nodes = [node for node in game.history.nodes[end].line() if node.seat == seat]
    total = len(nodes) + sum(most * batches for most, batches in ROUNDS) + FINALISTS * FINAL_BATCHES
    done, suspects = 0, []
    for node in nodes:
        decision = Decision(game, node)
        suspects += [decision] * bool(decision.rivals)
        weighed = decision.rivals or decision.view.step != "second_card"
        decision.imagine(games if weighed else 0)
        yield (done := done + 1), total, decision.point if weighed else None
    for most, batches in ROUNDS:
        suspects = sorted(suspects, key=Decision.narrow, reverse=True)[:most]
        for decision in suspects * batches:
            decision.imagine(games)
            yield (done := done + 1), total, decision.point
    names = [seat.name for seat in game.seats]
    for decision in sorted(suspects, key=Decision.narrow, reverse=True)[:FINALISTS]:
        for _ in range(FINAL_BATCHES):
            decision.imagine(games)
            yield (done := done + 1), total, decision.point
        yield done, total, decision.verdict(FINAL_BATCHES * games, names)


def gathered(news: Sequence[Any]) -> tuple[list[Point], list[Verdict]]:
    """The points in order, and the costliest moves, true mistakes first."""
    points = {item.number: item for item in news if isinstance(item, Point)}
    verdicts = [item for item in news if isinstance(item, Verdict) and item.cost.mean > 0]
    return sorted(points.values()), sorted(verdicts, key=lambda v: (not v.mistake, -v.cost.mean))[
        :MOST_MISTAKES
    ]


def review(game: Any, seat: int = 0, *, games: int = GAMES) -> pd.DataFrame:
    """A row for each of a seat's decisions, with the score to expect, and for the costliest a better move."""
    import pandas as pd

    rail_game(game).view(require_int("seat", seat))
    if not any(node.seat == seat for node in game.history.head.line()):
        raise InputError(f"Seat {seat} has made no move to review.")
    news = [
        item for _, _, item in reviewing(game, game.history.head.id, seat, require_int("games", games, 4))
    ]
    points, verdicts = gathered(news)
    judged = {
        v.number: (v.mistake, *v.cost, v.better.words, v.better.reason, v.better.move) for v in verdicts
    }
    rows = [(p.number, p.played, *p.expected, *judged.get(p.number, (False, *[None] * 6))) for p in points]
    columns = "number played expected low high mistake cost cost_low cost_high advice reason move"
    return pd.DataFrame(rows, columns=columns.split()).astype(
        dict.fromkeys(("cost", "cost_low", "cost_high"), float)
    )
