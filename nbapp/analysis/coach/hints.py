"""The best few moves, each with its reason."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.analysis.coach.reasons import Reasoner, in_words
from nbapp.bots.rails.options import candidates, gist
from nbapp.bots.rails.search import best_plan, expert
from nbapp.errors import InputError
from nbapp.games.game import Game
from nbapp.games.protocol import Move
from nbapp.games.rails.view import View

if TYPE_CHECKING:
    import pandas as pd

MOST_HINTS = 3
BUDGET = 60
"""The expert's, in units: small enough for the page to answer at once."""


class Hint(NamedTuple):
    move: Move
    words: str
    reason: str
    links: Sequence[int]
    """The routes that the reason speaks of."""
    cities: Sequence[str]


def hints(view: View, moves: list[Move], names: Sequence[str]) -> list[Hint]:
    """The expert's choice, then its likeliest rivals."""
    plan = best_plan(view, BUDGET)
    reasoner, best = Reasoner(view, plan, names), expert(view, moves, random.Random(0), BUDGET)
    different = {in_words(best): best}  # the two grey halves of a double read alike
    for move in candidates(view, moves, 8, plan):
        if gist(move) != gist(best) and reasoner.serves(move):
            different.setdefault(in_words(move), move)
    return [explain(reasoner, move) for move in list(different.values())[:MOST_HINTS]]


def explain(reasoner: Reasoner, move: Move) -> Hint:
    return Hint(move, in_words(move), *reasoner.reason(move))


def rail_game(game: Any) -> Game:
    if not isinstance(game, Game) or game.variant.engine != "rails":
        raise InputError(f"The coach needs a classic, rdt or solo game, not {game!r:.60}.")
    return game


def hint(game: Any) -> pd.DataFrame:
    """The best few moves for the seat to move, best first, with their reasons."""
    import pandas as pd

    if rail_game(game).over:
        raise InputError("The game is over; ask for a review instead.")
    found = hints(game.view(game.seat), game.legal_moves(), [seat.name for seat in game.seats])
    return pd.DataFrame([(h.words, h.reason, h.move) for h in found], columns=["advice", "reason", "move"])
