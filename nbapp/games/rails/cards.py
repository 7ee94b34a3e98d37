"""The train cards on the table: deck, face-up row and discards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from nbapp.board.map import COLOURS
from nbapp.games.chance import Chance
from nbapp.games.protocol import Event

LOCOMOTIVE = "locomotive"
CARDS = tuple(sorted((*COLOURS, LOCOMOTIVE)))
FULL_DECK = {card: 14 if card == LOCOMOTIVE else 12 for card in CARDS}
ROW = 5

Hand = dict[str, int]
"""A count for every card, in name order."""


def no_cards() -> Hand:
    return dict.fromkeys(CARDS, 0)


class TrainCards:
    __slots__ = ("deck", "discards", "row", "shuffled", "spare")

    def __init__(self, deck: Hand, discards: Hand, row: list[str], shuffled: tuple[str, ...] = ()) -> None:
        self.shuffled = shuffled
        """The deck and the row, just after the discards last became the deck. Everyone saw them."""
        self.deck, self.discards, self.row = deck, discards, row
        self.spare = sum(deck.values()) + sum(discards.values())
        """Cards that can still be drawn blind."""

    def copy(self) -> TrainCards:
        return TrainCards(self.deck.copy(), self.discards.copy(), self.row.copy(), self.shuffled)

    def draw(self, chance: Chance, events: list[Event]) -> str:
        counts = [*self.deck.values()]
        if not any(counts):
            self.deck, self.discards = self.discards, self.deck
            self.shuffled = (*Counter(self.deck).elements(), *self.row)
            events.append({"type": "reshuffle", "deck": "train"})
            counts = [*self.deck.values()]
        card = CARDS[chance.pick("cards", CARDS, counts)]
        self.deck[card] -= 1
        self.spare -= 1
        return card

    def take(self, place: int, chance: Chance, events: list[Event]) -> None:
        """Remove a face-up card, and turn up the next in its place."""
        del self.row[place]
        if self.spare:
            self.row.insert(place, card := self.draw(chance, events))
            if card == LOCOMOTIVE:
                self.fill_row(chance, events)

    def discard(self, cards: Mapping[str, int]) -> None:
        for card, number in cards.items():
            self.discards[card] += number
            self.spare += number

    def fill_row(self, chance: Chance, events: list[Event]) -> None:
        """Top the row up. Three locomotives clear it, unless too few other cards are left to do better."""
        while True:
            while len(self.row) < ROW and self.spare:
                self.row.append(self.draw(chance, events))
            showing = self.row.count(LOCOMOTIVE)
            if showing < 3:
                return
            others = len(self.row) + self.spare - showing - self.deck[LOCOMOTIVE] - self.discards[LOCOMOTIVE]
            if others < 3:
                return
            events.append({"type": "clear_row", "row": self.row})
            for card in self.row:
                self.discard({card: 1})
            self.row = []
