"""The ticket supply: the printed deck, and the red and blue decks."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from nbapp.board.map import Map, Ticket
from nbapp.english import pair
from nbapp.games.chance import Chance
from nbapp.games.protocol import Event
from nbapp.games.rails.pairing import Offer, Pair, can_pair, most_pairs, why_invalid
from nbapp.games.rails.settings import RailRules


@dataclass(slots=True)
class Pile:
    """A bag of numbered cards, a queue of returned cards under it, and discards beside it."""

    title: str
    names: tuple[str, ...] = field(repr=False)
    bag: list[int]
    under: list[int] = field(default_factory=list)
    discards: list[int] = field(default_factory=list)

    def copy(self) -> Pile:
        return Pile(self.title, self.names, self.bag.copy(), self.under.copy(), self.discards.copy())

    def cards(self) -> list[int]:
        """All that could be drawn, now or after a reshuffle."""
        return sorted(self.bag + self.under + self.discards)

    def __len__(self) -> int:
        return len(self.bag) + len(self.under) + len(self.discards)

    def reshuffle(self, events: list[Event]) -> None:
        if self.under or self.discards:
            self.bag, self.under, self.discards = self.cards(), [], []
            events.append({"type": "reshuffle", "deck": self.title})

    def draw(self, chance: Chance, stream: str, events: list[Event]) -> int:
        if not self.bag:
            if self.under:
                return self.under.pop(0)
            self.reshuffle(events)
        return self.bag.pop(chance.pick(stream, [self.names[card] for card in self.bag]))

    def deal(self, most: int, chance: Chance, stream: str, events: list[Event]) -> list[int]:
        """A short deck deals what it has."""
        return [self.draw(chance, stream, events) for _ in range(min(most, len(self)))]

    def discard(self, cards: Iterable[int]) -> None:
        for card in cards:
            insort(self.discards, card)


class PrintedTickets(NamedTuple):
    """A map's tickets as numbered cards, with the values that they have in this game."""

    tickets: tuple[Ticket, ...]
    names: tuple[str, ...]
    number: dict[Ticket, int]
    """Copies share one."""
    regular: list[int]
    long: list[int]

    @staticmethod
    def of(tickets: tuple[Ticket, ...]) -> PrintedTickets:
        number = {ticket: i for i, ticket in enumerate(tickets)}
        regular, long = ([number[t] for t in tickets if t.long == wanted] for wanted in (False, True))
        return PrintedTickets(tickets, tuple(pair(t.cities) for t in tickets), number, regular, long)


@lru_cache(maxsize=16)
def _as_printed(board: Map) -> PrintedTickets:
    return PrintedTickets.of(board.tickets)


@dataclass(slots=True)
class Supply:
    map: Map
    rules: RailRules
    cards: PrintedTickets = field(repr=False)
    printed: Pile
    long: Pile
    red: Pile
    blue: Pile
    boxed: list[Ticket] = field(default_factory=list)
    """Refused at the first deal on a map with long tickets, and so out of the game."""

    @staticmethod
    def full(board: Map, rules: RailRules) -> Supply:
        if "ticket_value" in rules.house.hooks:
            cards = PrintedTickets.of(tuple(rules.house.valued(board, ticket) for ticket in board.tickets))
        else:
            cards = _as_printed(board)
        _, names, _, regular, long = cards
        cities = range(len(board.cities) * rules.uses_random)
        return Supply(
            board,
            rules,
            cards,
            Pile("printed", names, regular * rules.uses_printed),
            Pile("long", names, long * rules.uses_printed),
            Pile("red", board.cities, list(cities)),
            Pile("blue", board.cities, list(cities)),
        )

    def copy(self) -> Supply:
        piles = self.printed.copy(), self.long.copy(), self.red.copy(), self.blue.copy()
        return Supply(self.map, self.rules, self.cards, *piles, self.boxed.copy())

    def why_not_draw(self, deck: str, formed: frozenset[Pair]) -> str | None:
        if deck not in self.rules.later_decks:
            return f"In this game a later draw is of {' or '.join(self.rules.later_decks)} tickets."
        if self.can_deal(deck, formed):
            return None
        if deck == "printed":
            return "No tickets are left to draw."
        return "The red and blue cards that are left cannot make you a valid ticket."

    def can_deal(self, deck: str, formed: frozenset[Pair]) -> bool:
        """Whether a later draw from a deck could yield a valid ticket."""
        if deck == "printed":
            return bool(self.printed.bag or self.printed)
        red, blue, cities = self.red.bag, self.blue.bag, self.map.cities
        # Nearly always, the first two cards tried will do.
        if red and blue and why_invalid(self.map, cities[red[0]], cities[blue[-1]], formed) is None:
            return True
        return self._could_make(1, formed)

    def first_deal(self, seat: int, chance: Chance, events: list[Event]) -> Offer:
        rules = self.rules
        printed = self._tickets(self.long, rules.long_dealt, chance, events)
        printed += self._tickets(self.printed, rules.printed_dealt, chance, events)
        offer = Offer(
            self.map,
            printed,
            printed_needed=min(rules.printed_kept, len(printed)),
            by=rules.value,
            first=True,
            house=rules.house,
        )
        return (
            self._with_cities(offer, seat, rules.first_cards, rules.first_pairs, chance, events)
            if rules.uses_random
            else offer
        )

    def before_draw(self, events: list[Event]) -> None:
        """Against the blocker, the discards are shuffled back whenever the player draws tickets."""
        if self.rules.blocker:
            for pile in (self.printed, self.red, self.blue):
                pile.reshuffle(events)

    def later_deal(
        self, deck: str, seat: int, formed: frozenset[Pair], chance: Chance, events: list[Event]
    ) -> Offer:
        rules = self.rules
        self.before_draw(events)
        if deck == "random":
            offer = Offer(self.map, by=rules.value, formed=formed, house=rules.house)
            return self._with_cities(offer, seat, rules.later_cards, 1, chance, events)
        printed = self._tickets(self.printed, rules.later_dealt, chance, events)
        needed = min(rules.later_kept, len(printed))
        return Offer(
            self.map, printed, printed_needed=needed, by=rules.value, formed=formed, house=rules.house
        )

    def take_back(self, offer: Offer, kept: Sequence[Ticket]) -> None:
        """Printed tickets go under the deck, and red and blue cards to their discards."""
        refused = list(offer.printed)
        for ticket in kept:
            if ticket.kind != "random":
                refused.remove(ticket)
        if offer.first and self.cards.long:
            self.boxed += refused
        else:
            self.printed.under += [self.cards.number[ticket] for ticket in refused]
        if not offer.red and not offer.blue:
            return
        for side, (pile, dealt) in enumerate(((self.red, offer.red), (self.blue, offer.blue))):
            used = {ticket.cities[side] for ticket in kept if ticket.kind == "random"}
            pile.discard(self.map.number[city] for city in dealt if city not in used)

    def black_pairs(self) -> Iterator[Pair]:
        """Every ticket that black could draw, now or after a reshuffle."""
        if not self.rules.uses_random:
            return (self.map.tickets[card].cities for card in self.printed.cards())
        reds, blues = self._cities(self.red.cards()), self._cities(self.blue.cards())
        return ((red, blue) for red in reds for blue in blues if why_invalid(self.map, red, blue) is None)

    def draw_for_black(self, chance: Chance, events: list[Event]) -> Pair:
        """Draw and discard a ticket, or red and blue cards until they are valid. `black_pairs` must have one."""
        while True:
            piles = (self.red, self.blue) if self.rules.uses_random else (self.printed,)
            cards = [pile.draw(chance, "blocker", events) for pile in piles]
            for pile, card in zip(piles, cards, strict=True):
                pile.discard([card])
            if not self.rules.uses_random:
                return self.map.tickets[cards[0]].cities
            red, blue = self._cities(cards)
            if why_invalid(self.map, red, blue) is None:
                return red, blue

    def _tickets(self, pile: Pile, most: int, chance: Chance, events: list[Event]) -> tuple[Ticket, ...]:
        return tuple([self.cards.tickets[card] for card in pile.deal(most, chance, "tickets", events)])

    def _cities(self, cards: Iterable[int]) -> tuple[str, ...]:
        return tuple([self.map.cities[card] for card in cards])

    def _could_make(
        self, wanted: int, formed: frozenset[Pair], red: Sequence[int] = (), blue: Sequence[int] = ()
    ) -> bool:
        """Whether any deal from the remaining cards, and these, would do."""
        reds, blues = self._cities([*self.red.cards(), *red]), self._cities([*self.blue.cards(), *blue])
        return can_pair(self.map, reds, blues, wanted, formed)

    def _with_cities(
        self, offer: Offer, seat: int, cards: int, wanted: int, chance: Chance, events: list[Event]
    ) -> Offer:
        """Deal red and blue cards, again and again if the deal is dead and a better one can be had."""
        while True:
            red, blue = (pile.deal(cards, chance, "cities", events) for pile in (self.red, self.blue))
            offer = offer._replace(red=self._cities(red), blue=self._cities(blue))
            needed = min(wanted, len(red), len(blue))
            valid = most_pairs(self.map, offer.red, offer.blue, needed, offer.formed)
            if valid == needed or self.rules.dead_deal == "penalty":
                return offer._replace(pairs_needed=needed, valid_needed=valid)
            if not self._could_make(needed, offer.formed, red, blue):
                return offer._replace(pairs_needed=valid, valid_needed=valid)
            events.append(
                {"type": "dead_deal", "seat": seat, "red": list(offer.red), "blue": list(offer.blue)}
            )
            self.red.discard(red)
            self.blue.discard(blue)
