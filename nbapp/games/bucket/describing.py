"""A Bucket List position as the keywords of `set_up`: whole, or as far as a seat knows it."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import Any

from nbapp.games.bucket.state import BucketState
from nbapp.games.bucket.view import BucketView
from nbapp.games.positions import UNKNOWN
from nbapp.games.protocol import Event


def whole(state: BucketState) -> dict[str, Any]:
    return _keywords(state.view(None, ()), state.hands, state.giving)


def seen(view: BucketView, rng: random.Random) -> dict[str, Any]:
    """What is hidden is left to the seed. `rng` shares out the cards that some rival is known to hold."""
    memory = _Memory(view)
    hands = [
        list(view.hand) if seat == view.seat else [*known.elements()]
        for seat, known in enumerate(memory.held)
    ]
    placed = Counter(card for seat in view.rivals for card in hands[seat])
    for hand, size in zip(hands, view.hand_sizes, strict=True):
        hand += [UNKNOWN] * (size - len(hand))
    heaps = [*hands, *memory.giving]
    must_place = memory.with_rivals - placed
    if view.shuffled is not None:
        unseen = Counter(view.cards_in_play)
        unseen.subtract(card for cards in (*heaps, view.discards, view.aside) for card in cards)
        must_place |= unseen - (Counter(view.shuffled) - memory.drawn)
    gaps = [(cards, i) for cards in heaps for i, card in enumerate(cards) if card == UNKNOWN]
    rng.shuffle(gaps)
    for (cards, i), card in zip(gaps, sorted(must_place.elements()), strict=False):
        cards[i] = card
    return _keywords(view, hands, memory.giving)


def _keywords(view: BucketView, hands: list[list[str]], giving: list[list[str]]) -> dict[str, Any]:
    # The hand limit asks again by itself.
    end, *steps = (step for step in view.pending if (step.kind, step.data) != ("discard", None))
    found = {
        "hands": {seat: list(hand) for seat, hand in enumerate(hands)},
        "countries": {seat: list(held) for seat, held in enumerate(view.countries)},
        "passports": list(view.passports),
        "to_move": end.seat,
    }
    rarer = {
        "top": view.top,
        "discards": list(view.discards),
        "misses": {seat: turns for seat, turns in enumerate(view.misses) if turns},
        "turns": view.turns,
        "aside": list(view.aside),
        "giving": {seat: list(cards) for seat, cards in enumerate(giving) if cards},
    }
    if steps != [("turn", end.seat, None)] or view.misses[end.seat] or not view.hand_sizes[end.seat]:
        found["pending"] = [tuple(step) for step in reversed(steps)]
    return found | {name: value for name, value in rarer.items() if value}


class _Memory:
    """What a seat can be sure of, from the events that it saw."""

    def __init__(self, view: BucketView) -> None:
        self.seat = view.seat
        self.held: list[Counter[str]] = [Counter() for _ in view.hand_sizes]
        """Cards that each rival must hold."""
        self.with_rivals: Counter[str] = Counter()
        """Cards that one rival or another must hold."""
        self.giving: list[list[str]] = [[] for _ in view.hand_sizes]
        self.drawn: Counter[str] = Counter()
        """Seen to leave the draw pile since it was shuffled."""
        for event in view.events:
            self._note(event)

    def _note(self, event: Event) -> None:
        seat, card = event.get("seat", 0), event.get("card")
        self._lose(seat, event.get("paid", ()))
        match event["type"]:
            case "deal":
                self._gain(seat, [event["passport"]])
                self.drawn.update(event["cards"] or ())
            case "recycle":
                self._gain(seat, [event["card"]])
            case "use" | "discard" | "trap":
                self._lose(seat, [event["card"]])
            case "stolen_card" if card:
                self._lose(event["victim"], [card])
                self._gain(seat, [card])
            case "stolen_card":
                self._lose_any(event["victim"])
            case "give":
                self.giving[seat].append(card or UNKNOWN)
                self._lose_any(seat)
            case "receive":
                cards, self.giving[event["giver"]] = self.giving[event["giver"]], []
                self.with_rivals -= Counter(event["cards"] or ())
                self._gain(seat, [card for card in cards if card != UNKNOWN])
            case "draw" | "event" if card:
                self.drawn[card] += 1
            case "reshuffle":
                self.drawn.clear()

    def _gain(self, seat: int, cards: list[str]) -> None:
        if seat != self.seat:
            self.held[seat].update(cards)
            self.with_rivals.update(cards)

    def _lose(self, seat: int, cards: Iterable[str]) -> None:
        if seat != self.seat and (lost := Counter(cards)):
            self.held[seat] -= lost
            self.with_rivals -= lost

    def _lose_any(self, seat: int) -> None:
        self.held[seat] -= Counter(self.held[seat].keys())
