"""What one seat may know of a rail game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from nbapp.board.map import Map, Ticket, Track
from nbapp.formats.serialize import Counts
from nbapp.games.protocol import Event
from nbapp.games.rails.blocker import Aim
from nbapp.games.rails.cards import Hand
from nbapp.games.rails.pairing import Offer
from nbapp.games.rails.payment import Price
from nbapp.games.rails.position import Position
from nbapp.games.rails.scoring import ways_to_finish
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.supply import Supply

HIDDEN = {
    "deal": ("cards",),
    "draw": ("card",),
    "offer": ("printed", "red", "blue"),
    "dead_deal": ("red", "blue"),
    "keep": ("tickets",),
}
"""The facts in each kind of event that only its own seat sees."""


class Tunnel(NamedTuple):
    """A claim that waits for its extra cards. What was paid and shown lies on the table."""

    track: Track
    paid: Counts
    shown: tuple[str, ...]
    extra: Price


class RailView(NamedTuple):
    seat: int | None
    to_move: int | None
    step: str | None
    """What is being decided: turn, second_card, keep, tunnel or block. None at the end."""
    rules: RailRules
    position: Position
    hand: Hand
    tickets: tuple[Ticket, ...]
    offer: Offer | None
    row: tuple[str, ...]
    deck_size: int
    discards: Hand
    hand_sizes: tuple[int, ...]
    ticket_counts: tuple[int, ...]
    tickets_left: dict[str, int]
    """In the `printed` deck and in the red one (`random`), discards included."""
    tunnel: Tunnel | None
    aim: Aim | None
    supply: Supply | None
    """Played alone, every card that leaves the ticket decks is seen, so what is left is known."""
    turns: int
    turns_left: int | None
    """In the last round, the turns still to be played over all seats."""
    events: Sequence[Event]

    @property
    def map(self) -> Map:
        return self.position.map

    @property
    def trains(self) -> tuple[int, ...]:
        return self.position.trains

    @property
    def scores(self) -> tuple[int, ...]:
        """Points from tracks: all that an onlooker can count."""
        return self.position.points

    def owner(self, cities: Sequence[str], track: int = 0) -> int | None:
        """The seat that holds a track, -1 for black, or None."""
        return self.position.owner(self.map.track(cities, track))

    def is_free(self, cities: Sequence[str]) -> bool:
        """Whether no track between two adjacent cities holds a train."""
        return self.position.is_free(self.map.track(cities).link)

    def trains_needed(self, ticket: Ticket) -> int | None:
        """The fewest trains that would complete a ticket: 0 if it is done, None if it cannot be."""
        way = self._way(ticket)
        return way[0] if way else None

    def links_needed(self, ticket: Ticket) -> list[tuple[str, str]]:
        """The links still to claim on one cheapest way to complete a ticket."""
        way = self._way(ticket)
        if way is None or self.seat is None:
            return []
        costs = self.position.costs(self.seat)
        return [self.map.links[link].cities for link in way[1] if costs[link]]

    def _way(self, ticket: Ticket) -> tuple[int, list[int]] | None:
        if self.seat is None:
            return None
        others = (
            [held for held in self.tickets if held != ticket] if self.position.stations[self.seat] else []
        )
        return ways_to_finish(self.position, self.seat, [ticket, *others])[0]

    def __repr__(self) -> str:
        hand = {card: number for card, number in self.hand.items() if number}
        return f"<View of seat {self.seat}: step={self.step!r}, hand={hand}, row={self.row}, trains={self.trains}>"
