"""A game of Bucket List at one moment, hidden cards and all."""

from __future__ import annotations

from copy import copy

from nbapp.games.bucket import legal
from nbapp.games.bucket.components import BucketComponents
from nbapp.games.bucket.dealer import Dealer
from nbapp.games.bucket.view import BucketView, seen
from nbapp.games.chance import Chance
from nbapp.games.protocol import Event, Move

TALLIES = ("travels", "countries_stolen", "countries_lost", "cards_stolen", "recycles", "draws", "traps")


class BucketState(BucketComponents):
    """The components, with the dealer and the legal moves."""

    def start(self, chance: Chance) -> list[Event]:
        return Dealer(self, chance).deal()

    def apply(self, move: Move, chance: Chance) -> list[Event]:
        return Dealer(self, chance).play(move)

    def moves(self) -> list[Move]:
        return legal.moves(self._movers_view())

    def payments(self, move: Move) -> list[Move]:
        return legal.payments(self._movers_view(), move)

    def why_not(self, move: Move) -> str | None:
        return legal.why_not(self._movers_view(), move)

    def forced_move(self, people: int) -> Move | None:
        """Allowing a steal that cannot be stopped, unless not being asked would tell another person so."""
        if not self.steps or self.steps[-1].kind != "answer" or len(moves := self.moves()) > 1:
            return None
        traps = any(card.effect == "trap" and self.rules.includes(card) for card in self.deck.cards.values())
        return None if traps and people > 1 else moves[0]

    def _movers_view(self) -> BucketView:
        return self.view(self.steps[-1].seat, ())

    def seen(self, event: Event, seat: int | None) -> Event:
        return seen(event, seat)

    def tallies(self) -> list[dict[str, int]]:
        return [{name: self.counts[seat, name] for name in TALLIES} for seat in range(self.players)]

    def copy(self) -> BucketState:
        twin = copy(self)
        for name in ("steps", "unvisited", "draw_pile", "discards", "aside", "misses", "counts"):
            setattr(twin, name, getattr(self, name).copy())
        for name in ("hands", "giving", "countries"):
            setattr(twin, name, [cards.copy() for cards in getattr(self, name)])
        return twin
