"""The best few moves, each with its reason."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from nbapp.analysis.arguments import rail_game
from nbapp.analysis.coach.facts import Fact
from nbapp.analysis.coach.reasons import Reasoner
from nbapp.board.map import Ticket, Track
from nbapp.bots.rails.options import candidates, move_key
from nbapp.bots.rails.search import best_plan, expert
from nbapp.english import listing, pair
from nbapp.errors import InputError
from nbapp.games.game import Game
from nbapp.games.house_rules import naming_seed
from nbapp.games.protocol import Move
from nbapp.games.rails.moves import Block, Claim, DrawTickets, Keep, PayTunnel, Station, Take
from nbapp.games.rails.payment import cards_in_words
from nbapp.games.rails.view import RailView

if TYPE_CHECKING:
    import pandas as pd

MOST_HINTS = 3
BUDGET = 60
"""The expert's, in units: small enough for the page to answer at once."""


class Hint(NamedTuple):
    move: Move
    facts: tuple[Fact, ...]

    @property
    def words(self) -> str:
        return in_words(self.move)

    @property
    def reason(self) -> str:
        return " ".join(map(str, self.facts))

    @property
    def links(self) -> list[int]:
        """Those of the routes that the reason speaks of."""
        return sorted({route.link for fact in self.facts for route in fact.mentions(Track)})

    @property
    def cities(self) -> list[str]:
        """Those of the tickets that the reason speaks of, and a station's."""
        cities = {city for fact in self.facts for ticket in fact.mentions(Ticket) for city in ticket.cities}
        return sorted(cities | {self.move.city} if isinstance(self.move, Station) else cities)


def in_words(move: Move) -> str:
    match move:
        case Claim():
            return f"Claim {pair(move.cities)} with {cards_in_words(move.paid)}"
        case Take():
            return f"Take the face-up {move.card}"
        case Keep():
            return f"Keep {listing(pair(ticket.cities) for ticket in move.tickets) or 'nothing'}"
        case Station():
            return f"Build a station in {move.city}"
        case Block():
            return f"Let black have {pair(move.cities)}"
        case PayTunnel():
            return f"Pay {cards_in_words(move.paid)} more"
        case DrawTickets():
            return f"Draw {move.deck} tickets"
    return {"draw": "Draw from the deck", "leave_tunnel": "Leave the tunnel"}.get(move.kind, "Pass")


def hints(view: RailView, moves: list[Move], names: Sequence[str]) -> list[Hint]:
    """The expert's choice, then its likeliest rivals."""
    plan = best_plan(view, BUDGET)
    reasoner, best = Reasoner(view, plan, names), expert(view, moves, random.Random(0), BUDGET)
    different = {in_words(best): best}  # the two grey halves of a double read alike
    for move in candidates(view, moves, 8, plan):
        if move_key(move) != move_key(best) and reasoner.serves(move):
            different.setdefault(in_words(move), move)
    return [Hint(move, reasoner.reasons(move)) for move in list(different.values())[:MOST_HINTS]]


@naming_seed
def _mover_hints(game: Game) -> list[Hint]:
    return hints(game.view(game.seat), game.legal_moves(), [seat.name for seat in game.seats])


def hint(game: Game) -> pd.DataFrame:
    """The best few moves for the seat to move, best first, with their reasons.

    Parameters
    ----------
    game : Game
        A `classic`, `rdt` or `solo` game that is not over. Only what the mover can know is used.

    Returns
    -------
    pandas.DataFrame
        Up to three rows: the `advice` in words, its `reason`, and the `move` for `game.play`.

    Examples
    --------
    >>> import nbapp
    >>> game = nbapp.new_game("solo", map="classroom", seed=1)
    >>> best = nbapp.hint(game).move[0]
    >>> best.kind, game.why_not(best)
    ('keep', None)
    """
    import pandas as pd

    if rail_game(game).over:
        raise InputError("The game is over; ask for a review instead.")
    found = _mover_hints(game)
    return pd.DataFrame([(h.words, h.reason, h.move) for h in found], columns=["advice", "reason", "move"])
