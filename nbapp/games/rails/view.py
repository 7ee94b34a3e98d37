"""What one seat may know of a rail game."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from nbapp.board.map import Map, Ticket, Track
from nbapp.errors import InputError, require_int
from nbapp.formats.serialize import Counts
from nbapp.games import positions
from nbapp.games.game import Game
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
    """What one seat may know of a rail game. Get one from `Game.view`; a bot is given its own.

    Attributes
    ----------
    map : Map
    seat, to_move : int or None
        Whose view it is, with None for an onlooker, and who must decide.
    step : str or None
        What is being decided: `turn`, `second_card`, `keep`, `tunnel` or `block`. None at the end.
    hand, discards : dict of str to int
        A count for every train card.
    tickets : tuple of Ticket
    row : tuple of str
    trains, scores, hand_sizes, ticket_counts : tuple of int
        For each seat. `scores` counts routes only.
    deck_size, turns : int
    turns_left : int or None
        In the last round, the turns still to be played over all seats.
    events : sequence of dict
        Those that this seat saw.

    Examples
    --------
    >>> import nbapp
    >>> view = nbapp.new_game("classic", seed=1).view(0)
    >>> view.step, view.hand_sizes, view.owner(("Denver", "Omaha"))
    ('keep', (4, 4), None)
    """

    seat: int | None
    to_move: int | None
    step: str | None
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
    events: Sequence[Event]
    passes: int
    """Turns passed in a row."""
    opening: tuple[int, ...]
    """Before the first turn: the seat that will take it, and then those that have yet to keep their first tickets."""
    shuffled: tuple[str, ...]
    """The deck and the row, just after the last reshuffle of train cards."""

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
        return self.position.owner(self._track(cities, track))

    def _track(self, cities: Sequence[str], track: int = 0) -> Track:
        if not isinstance(cities, tuple | list) or len(cities) != 2:
            raise InputError(f"cities must be a pair, such as ('Denver', 'Omaha'), not {cities!r:.60}.")
        for city in cities:
            self.map.city(city)
        return self.map.track(cities, require_int("track", track))

    def is_free(self, cities: Sequence[str]) -> bool:
        """Whether no track between two adjacent cities holds a train."""
        return self.position.is_free(self._track(cities).link)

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

    def sample(self, rng: random.Random) -> Game:
        """A game at this position that fits what this seat knows. The hidden cards are a guess.

        Parameters
        ----------
        rng : random.Random
            The guess, and the new game's seed, come from this and the view alone.

        Returns
        -------
        Game
            The position is its move 0.

        Examples
        --------
        >>> import nbapp, random
        >>> view = nbapp.new_game("classic", seed=1).view(0)
        >>> view.sample(random.Random(0)).view(0).hand == view.hand
        True
        """
        return positions.sample(self.rules.game, self.map, self, rng)

    def set_up_arguments(self) -> dict[str, Any]:
        """The keywords that make `set_up` give this position. What this seat cannot know is left to the seed."""
        return positions.seen_arguments(self.rules.game, self.map, self, random.Random(0))

    def _way(self, ticket: Ticket) -> tuple[int, list[int]] | None:
        if not isinstance(ticket, Ticket):
            raise InputError(f"ticket must be a Ticket, such as one of view.tickets, not {ticket!r:.60}.")
        if self.seat is None:
            return None
        others = (
            [held for held in self.tickets if held != ticket] if self.position.stations[self.seat] else []
        )
        return ways_to_finish(self.position, self.seat, [ticket, *others])[0]

    def __repr__(self) -> str:
        hand = {card: number for card, number in self.hand.items() if number}
        return f"<RailView of seat {self.seat}: step={self.step!r}, hand={hand}, row={self.row}, trains={self.trains}>"
