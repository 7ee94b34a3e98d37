"""The review of a game: the expected score at each decision, and the moves that cost most.

A move is weighed by sampling what the player could not see, making the move, and letting planners
finish. Rival moves meet the same imagined games. That is noisy, and the worst of many noisy figures
always looks bad, so suspects are picked on some games and then judged on fresh ones alone.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from statistics import fmean, variance
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.analysis.arguments import rail_game, require_seat
from nbapp.analysis.coach.hints import Hint, in_words
from nbapp.analysis.coach.reasons import Reasoner
from nbapp.analysis.intervals import Estimate, estimate
from nbapp.bots.rails.options import candidates, move_key
from nbapp.bots.rails.policy import plan_for
from nbapp.bots.rails.rollout import Rollouts
from nbapp.errors import InputError, require_int
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.games.house_rules import HouseRuleError

if TYPE_CHECKING:
    import pandas as pd

GAMES = 10
"""Imagined games for each move in the first round. The later rounds are multiples of this."""
ROUNDS = ((16, 2), (8, 3))
"""How many suspects go on, and how many more batches of games each gets."""
FINALISTS, FINAL_BATCHES, MOST_MISTAKES = 4, 10, 3
FINAL_LEVEL = 1 - 0.05 / FINALISTS
"""Wide enough for the finalists' intervals to hold together, 95 times in 100."""


def mean_interval(values: Sequence[float], level: float = 0.95) -> Estimate:
    return estimate(fmean(values), variance(values) / len(values), len(values), level=level)


class ExpectedScore(NamedTuple):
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
        self.ended_game = not game.history.state_at(node).steps
        self.view = view = game.view_at(node.parent, node.seat)
        liked = candidates(view, game.history.state_at(node.parent).moves(), 3)
        others = [move for move in liked if move_key(move) != move_key(self.played)]
        # A move that the planner would have made is a less likely mistake, so it meets fewer rivals.
        self.rivals = others[: (view.step != "second_card") + (move_key(liked[0]) != move_key(self.played))]
        self.rollouts = Rollouts(view, [self.played, *self.rivals], random.Random(0))

    def roll_out(self, games: int) -> None:
        for _ in range(games):
            self.rollouts.round([self.played, *self.rivals])

    def narrow(self) -> float:
        """Keep only the best rival, and say how much better it looks."""
        gains = {move: self.rollouts.gain(move, self.played).value for move in self.rivals}
        self.rivals = [max(gains, key=gains.__getitem__)]
        return max(gains.values())

    @property
    def point(self) -> ExpectedScore:
        scores = self.rollouts.scores[self.played]
        certain = self.ended_game and len(set(scores)) == 1
        expected = Estimate(*[float(scores[0])] * 3) if certain else mean_interval(scores)
        return ExpectedScore(self.number, in_words(self.played), expected)

    def verdict(self, games: int, names: Sequence[str]) -> Verdict:
        """From the last so many games alone."""
        (better,) = self.rivals
        margins = zip(
            self.rollouts.margins[better][-games:], self.rollouts.margins[self.played][-games:], strict=True
        )
        cost = mean_interval([a - b for a, b in margins], FINAL_LEVEL)
        reasoner = Reasoner(self.view, plan_for(self.view), names)
        advice = Hint(better, reasoner.reasons(better, instead_of=self.played))
        return Verdict(self.number, in_words(self.played), advice, cost)


def reviewing(
    game: Game, end: int, seat: int, games: int = GAMES
) -> Iterator[tuple[int, int, ExpectedScore | Verdict | None]]:
    """Review the line that ends at move id `end`, as a job: (done, total, news). A later score replaces an earlier."""
    try:
        yield from _reviewing(game, end, seat, games)
    except HouseRuleError as error:
        error.name_seed(game.seed)
        raise


def _reviewing(
    game: Game, end: int, seat: int, games: int
) -> Iterator[tuple[int, int, ExpectedScore | Verdict | None]]:
    nodes = [node for node in game.history.nodes[end].line() if node.seat == seat]
    total = len(nodes) + sum(most * batches for most, batches in ROUNDS) + FINALISTS * FINAL_BATCHES
    done, suspects = 0, []
    for node in nodes:
        decision = Decision(game, node)
        if decision.rivals:
            suspects.append(decision)
        weighed = decision.rivals or decision.view.step != "second_card"
        decision.roll_out(games if weighed else 0)
        yield (done := done + 1), total, decision.point if weighed else None
    for most, batches in ROUNDS:
        suspects = sorted(suspects, key=Decision.narrow, reverse=True)[:most]
        for decision in suspects * batches:
            decision.roll_out(games)
            yield (done := done + 1), total, decision.point
    names = [seat.name for seat in game.seats]
    for decision in sorted(suspects, key=Decision.narrow, reverse=True)[:FINALISTS]:
        for _ in range(FINAL_BATCHES):
            decision.roll_out(games)
            yield (done := done + 1), total, decision.point
        yield done, total, decision.verdict(FINAL_BATCHES * games, names)


def gathered(news: Sequence[Any]) -> tuple[list[ExpectedScore], list[Verdict]]:
    """The points in order, and the costliest moves, true mistakes first."""
    points = {item.number: item for item in news if isinstance(item, ExpectedScore)}
    verdicts = [item for item in news if isinstance(item, Verdict) and item.cost.mean > 0]
    return sorted(points.values()), sorted(verdicts, key=lambda v: (not v.mistake, -v.cost.mean))[
        :MOST_MISTAKES
    ]


def review(game: Game, seat: int = 0, *, games: int = GAMES) -> pd.DataFrame:
    """A row for each of a seat's decisions, with the score to expect, and for the costliest a better move.

    Parameters
    ----------
    game : Game
        A `classic`, `rdt` or `solo` game, finished or not.
    seat : int
        Whose moves, from 0.
    games : int
        Roll-outs for each move in the first round, at least 4. More find smaller mistakes, and take longer.

    Returns
    -------
    pandas.DataFrame
        The move's `number`, what was `played`, and the `expected` final score with its 95% interval from
        `low` to `high`. Up to three rows have a `cost` (from `cost_low` to `cost_high`), whether that makes
        it a `mistake`, and the better move's `advice`, `reason` and `move`.

    Examples
    --------
    >>> import nbapp
    >>> game = nbapp.play_out(nbapp.new_game("solo", map="classroom", seed=1, trains=6), "novice")
    >>> table = nbapp.review(game, games=4)
    >>> bool(table.expected.iloc[-1] == game.scores()[0]["total"])
    True
    """
    import pandas as pd

    seat = require_seat(rail_game(game), seat)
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
