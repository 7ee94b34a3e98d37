"""The tickets that people say they hold, and cards taken out of the companion's own decks."""

from __future__ import annotations

from collections import Counter

from nbapp.board.map import Map, Ticket, in_order
from nbapp.english import pair
from nbapp.errors import refuse
from nbapp.features.companion.mode import Tap, cities_of
from nbapp.games.rails.pairing import appraise
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.supply import Pile


def ticket_tap(kind: str, seat: int, ticket: Ticket) -> Tap:
    """The tap that names a ticket. A random one has no printed points."""
    return Tap(kind, seat, ticket.cities, None if ticket.kind == "random" else ticket.value)


def withdraw(pile: Pile, card: int) -> None:
    """Take out a card that somebody has in their hand, wherever in the pile it lies."""
    for cards in (pile.bag, pile.under, pile.discards):
        if card in cards:
            cards.remove(card)
            return


class HeldTickets:
    """Each seat's tickets. Random ones are valued afresh, since dropping one can make its repeat valid."""

    def __init__(self, board: Map, rules: RailRules, players: int) -> None:
        self.board, self.rules = board, rules
        self.printed: list[list[Ticket]] = [[] for _ in range(players)]
        self.pairs: list[list[tuple[str, str]]] = [[] for _ in range(players)]

    def of(self, seat: int) -> list[tuple[Ticket, str | None]]:
        """Each ticket, with the reason if it is invalid."""
        printed = [(ticket, None) for ticket in self.printed[seat]]
        return [*printed, *appraise(self.board, self.pairs[seat], self.rules.value)]

    def tickets(self, seat: int) -> tuple[Ticket, ...]:
        return tuple(ticket for ticket, _ in self.of(seat))

    def available(self) -> list[Ticket]:
        """The printed tickets that nobody has. Long ones count: the real box has them, whatever the deal."""
        dealt = self.board.tickets if self.rules.uses_printed else ()
        return list(Counter(dealt) - Counter(ticket for held in self.printed for ticket in held))

    def named(self, tap: Tap) -> Ticket:
        """The printed ticket that a tap names, if it is there to be drawn."""
        found = [t for t in self.available() if _names(tap, t)]
        refuse(None if found else f"No ticket {pair(tap.cities)} for {tap.number} is left to be drawn.")
        return found[0]

    def add(self, tap: Tap) -> None:
        red, blue = cities_of(tap, 2)
        if tap.number is not None:
            self.printed[tap.seat].append(self.named(tap))
        else:
            refuse(None if self.rules.uses_random else "This game has no random tickets.")
            self.pairs[tap.seat].append((red, blue))

    def drop(self, tap: Tap) -> None:
        red, blue = cities_of(tap, 2)
        printed = [ticket for ticket in self.printed[tap.seat] if _names(tap, ticket)]
        if printed:
            self.printed[tap.seat].remove(printed[0])
        else:
            held = tap.number is None and (red, blue) in self.pairs[tap.seat]
            refuse(None if held else f"{pair(tap.cities)} is not among these tickets.")
            self.pairs[tap.seat].remove((red, blue))


def _names(tap: Tap, ticket: Ticket) -> bool:
    return (ticket.cities, ticket.value) == (in_order(cities_of(tap, 2)), tap.number)
