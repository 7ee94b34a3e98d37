"""Paying for tracks, tunnels and stations with train cards."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from nbapp.board.map import COLOURS, GREY, Track
from nbapp.english import count, listing
from nbapp.formats.serialize import Counts
from nbapp.games.rails.cards import CARDS, LOCOMOTIVE, Hand


class Price(NamedTuple):
    """So many cards of a colour (grey: any one), of which some must be locomotives."""

    cards: int
    colour: str = GREY
    locomotives: int = 0

    @staticmethod
    def of(track: Track) -> "Price":
        return Price(track.spaces, track.colour, track.locomotives)

    @property
    def colours(self) -> tuple[str, ...]:
        return COLOURS if self.colour == GREY else (self.colour,)

    def cheapest(self, hand: Hand) -> Counts | None:
        """The fewest locomotives, then the first colour by name."""
        room, best, most = self.cards - self.locomotives, GREY, 0
        for colour in self.colours:
            if (usable := min(hand[colour], room)) > most:
                best, most = colour, usable
        return payment(best, most, self.cards - most) if most + hand[LOCOMOTIVE] >= self.cards else None

    def payments(self, hand: Hand) -> list[Counts]:
        """Every way to pay, cheapest first."""
        return [
            payment(colour, self.cards - wild, wild)
            for wild in range(self.locomotives, min(self.cards, hand[LOCOMOTIVE]) + 1)
            for colour in (self.colours if wild < self.cards else COLOURS[:1])
            if hand[colour] >= self.cards - wild
        ]

    def why_short(self, hand: Hand, what: str) -> str | None:
        """Why this hand cannot pay at all."""
        if self.cheapest(hand):
            return None
        if hand[LOCOMOTIVE] < self.locomotives:
            return f"{what} takes {self}; you have {count(hand[LOCOMOTIVE], LOCOMOTIVE)}."
        colour = max(self.colours, key=hand.__getitem__)
        held = cards_in_words({card: hand[card] for card in (colour, LOCOMOTIVE) if hand[card]})
        best = " at best" if self.colour == GREY and hand[colour] else ""
        return f"{what} takes {self}; you have {held or 'none'}{best}."

    def why_not(self, hand: Hand, paid: Mapping[str, int], what: str) -> str | None:
        """Why this payment is refused."""
        if paid == self.cheapest(hand) or paid in self.payments(hand):
            return None
        if reason := self.why_short(hand, what):
            return reason
        if paid in self.payments(dict.fromkeys(CARDS, self.cards)):
            return f"You do not hold {cards_in_words(paid)}."
        return f"{what} takes {self}, not {cards_in_words(paid) or 'nothing'}."

    def __str__(self) -> str:
        if self.locomotives == self.cards:
            return count(self.cards, LOCOMOTIVE)
        plain = self.cards - self.locomotives
        cards = count(plain, f"{self.colour} card")
        if self.colour == GREY:
            cards = f"{plain} cards of one colour" if plain > 1 else "1 card of any colour"
        return f"{count(self.locomotives, LOCOMOTIVE)} and {cards}" if self.locomotives else cards


@cache
def payment(colour: str, cards: int, locomotives: int) -> Counts:
    return Counts({card: number for card, number in ((colour, cards), (LOCOMOTIVE, locomotives)) if number})


def tunnel_price(paid: Mapping[str, int], shown: tuple[str, ...]) -> Price:
    """Each shown locomotive, or card of the colour paid, adds one card."""
    colour = next((card for card in paid if card != LOCOMOTIVE), None)
    extra = sum(card in (colour, LOCOMOTIVE) for card in shown)
    return Price(extra, colour) if colour else Price(extra, GREY, extra)


def cards_in_words(cards: Mapping[str, int]) -> str:
    """'3 pink and 1 locomotive'."""
    return listing(count(n, card) if card == LOCOMOTIVE else f"{n} {card}" for card, n in cards.items())
