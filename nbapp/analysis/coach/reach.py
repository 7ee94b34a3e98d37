"""What a seat can still do with the trains, turns and stations that it has left."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, product
from math import ceil

from nbapp.board.map import MOST_TRACKS, Ticket, Track
from nbapp.board.paths import cheapest
from nbapp.bots.rails.network import in_time
from nbapp.games.rails.position import Position
from nbapp.games.rails.scoring import best_loans, completed, networks
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.view import RailView


@dataclass(frozen=True)
class Reach:
    position: Position
    rules: RailRules
    seat: int
    tickets: tuple[Ticket, ...]
    cards: int
    """In hand."""
    turns: int
    """The most turns that can follow this one. Opponents may end the game sooner."""

    @staticmethod
    def of(view: RailView) -> Reach:
        assert view.seat is not None
        cards = sum(view.hand.values())
        return Reach(view.position, view.rules, view.seat, view.tickets, cards, _later_turns(view, view.seat))

    @property
    def trains(self) -> int:
        return self.position.trains[self.seat]

    def claim(self, track: Track, cards: int) -> Reach:
        """After claiming a track with so many cards from the hand."""
        ending = self.trains - track.spaces <= self.rules.end_trains
        turns = min(self.turns, int(self.rules.last_round)) if ending else self.turns
        position = self.position.claim(self.seat, track)
        return replace(self, position=position, cards=self.cards - cards, turns=turns)

    def build(self, city: str, cards: int) -> Reach:
        return replace(self, position=self.position.build(self.seat, city), cards=self.cards - cards)

    def allows(self, lengths: Sequence[int], to_draw: int | None = None) -> bool:
        """Whether routes of these lengths could all be claimed, drawing so many cards or else the fewest."""
        to_draw = sum(lengths) - self.cards if to_draw is None else to_draw
        turns = len(lengths) + ceil(max(0, to_draw) / 2)
        return turns <= self.turns and in_time(list(lengths), self.trains, self.rules, last_round=True)

    @cached_property
    def done(self) -> tuple[bool, ...]:
        """For each ticket, whether it would score if the game ended now."""
        return best_loans(self.position, self.seat, self.tickets)[1]

    @property
    def unfinished(self) -> list[Ticket]:
        return [t for t, done in zip(self.tickets, self.done, strict=True) if t.valid and not done]

    def completed_since(self, before: Reach) -> tuple[Ticket, ...]:
        """None if they were bought by turning a station away from another ticket."""
        changes = list(zip(self.tickets, before.done, self.done, strict=True))
        if any(was and not now for _, was, now in changes):
            return ()
        return tuple(ticket for ticket, was, now in changes if now and not was)

    def lendable(self, city: str) -> list[Track]:
        """A track of each link at the city where another player or black has one."""
        board = self.position.map
        links = (board.links[link] for _, link in board.neighbours[board.city(city)])
        held = (t for link in links for t in link.tracks if self.position.owner(t) not in (None, self.seat))
        return list({track.link: track for track in held}.values())

    @cached_property
    def _loans(self) -> list[tuple[Track, ...]]:
        """Each use of the stations that keeps the completed tickets completed."""
        own, keep = networks(self.position.tracks(self.seat)), list(compress(self.tickets, self.done))
        choices = product(*filter(None, map(self.lendable, self.position.stations[self.seat])))
        return [loans for loans in choices if all(completed(networks(loans, own), keep))]

    @cached_property
    def _spaces(self) -> list[int | None]:
        return self.position.costs(self.seat)

    def way(self, ticket: Ticket, without: int | None = None) -> list[int] | None:
        """The lengths of the routes to claim on a ticket's shortest way, if need be round a link.

        Of ways that tie in trains, it is one with the fewest routes. None if the ticket is cut off.
        """
        board, found = self.position.map, []
        for loans in self._loans:
            costs = [spaces and spaces * MOST_TRACKS + 1 for spaces in self._spaces]
            if without is not None:
                costs[without] = None
            for track in loans:
                costs[track.link] = 0
            if way := cheapest(board.neighbours, costs, *map(board.city, ticket.cities)):
                found.append((way[0], [self._spaces[link] or 0 for link in way[1] if costs[link]]))
        return min(found)[1] if found else None


def _later_turns(view: RailView, seat: int) -> int:
    rules, players = view.rules, len(view.trains)
    dealing, blocking = bool(view.offer and view.offer.first), view.step == "block"
    following = view.turns + ((seat - view.opening[0]) % players if dealing else 0 if blocking else players)
    limits = [ceil((rules.turn_limit - following) / players)]
    if view.turns_left is not None:
        limits.append(int(blocking or dealing))
    if rules.blocker:
        limits.append(max(0, view.position.black_trains - rules.end_trains - 1) + dealing)
    return max(0, min(limits))
