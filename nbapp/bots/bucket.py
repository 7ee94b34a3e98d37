"""A Bucket List bot that looks one move ahead. Every worth here is measured in countries."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from nbapp.games.bucket.deck import Card
from nbapp.games.bucket.legal import why_not, why_not_action
from nbapp.games.bucket.moves import Discard, Give, Recycle, StealCard, StealCountry, Travel, Use
from nbapp.games.bucket.moves import DrawCard as Draw
from nbapp.games.bucket.view import BucketView
from nbapp.games.protocol import Move

CARD, NEW_ITEM, SPECIAL = 0.5, 0.3, 0.24
"""Any card can pay a cost; an item that is not a repeat may also reach a country."""
CROWDING = 0.66
"""The share of a card's worth that is lost by the time that the hand is full."""
HORIZON = 1.8
"""With fewer countries than this left for each rival, cards lose their worth: time is running out."""
DRAWN = 0.2
"""Each card that an event or a special item draws."""
PASSPORT, SPARE_PASSPORT, FORBIDDEN = 1.1, 0.45, -0.05
"""A spare passport is one that some rival lacks, so it counts for less at a larger table."""
READY, THREAT = 0.3, 0.45
"""Being able next turn to travel or, once the pile is empty, to steal a country."""
SETBACK, MINOR = 0.45, 0.3
"""The best rival's loss of a country or a turn, and the share of that for any other rival."""
RAID = 0.28
"""A lone rival's loss of a card. Much more, and raids drag a game out."""
REDRAWN = 0.42
"""Each card drawn by a special item that is recycled. It pays only against one rival, with room in the hand."""
WIN, DECISIVE = 20.0, 2.0
"""Winning now, and the most that the hope of winning next turn counts for."""
JUNK = 0.3
"""The share of a card's worth that is left to a special item with no effect."""
PAYMENTS_TRIED = 3
DISCARDS_TRIED = 5
"""Every way to discard so many cards is weighed. Beyond that, repeats go first."""

Hand = tuple[str, ...]


def planner(view: BucketView, moves: list[Move], rng: random.Random) -> Move:
    """The move, with the payment, that leaves it best off."""
    if len(moves) == 1 and not hasattr(moves[0], "pay"):
        return moves[0]
    judge = MoveEvaluator(view)
    ways = [way for move in moves for way in judge.ways(move)]
    if view.step == "turn":
        # A special item costs no action, so it has only to beat keeping it.
        actions = [way for way in ways if way.kind != "use"]
        uses = [way for way in ways if way.kind == "use" and judge.worth(way) > judge.hold(view.hand)]
        ways = uses or actions or ways
    return max(ways, key=lambda way: judge.worth(way) + rng.random() * 1e-3)


def known_cards(view: BucketView) -> list[list[str]]:
    """For each seat, cards that the viewer saw go into that hand and cannot have left it unseen."""
    known: list[list[str]] = [[] for _ in view.hand_sizes]
    for event in view.events:
        kind = event["type"]
        if kind in ("stolen_card", "give"):
            loser = known[event["victim" if kind == "stolen_card" else "seat"]]
            _forget(loser, [event["card"]] if event["card"] else loser.copy())
        elif "paid" in event or kind in ("discard", "use", "trap"):
            _forget(known[event["seat"]], event.get("paid") or [event["card"]])
        if kind in ("deal", "recycle", "stolen_card") and (card := event.get("passport") or event["card"]):
            known[event["seat"]].append(card)
    return [list(view.hand) if seat == view.seat else cards for seat, cards in enumerate(known)]


def _forget(known: list[str], gone: Iterable[str]) -> None:
    for card in gone:
        if card in known:
            known.remove(card)


def without(hand: Sequence[str], cards: Iterable[str]) -> Hand:
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


class MoveEvaluator:
    """Weighs the moves of one decision."""

    def __init__(self, view: BucketView) -> None:
        assert view.seat is not None
        self.view, self.seat, self.cards = view, view.seat, view.deck.cards
        self.rivals = len(view.rivals)
        self.card = CARD * min(1, view.countries_left / self.rivals / HORIZON)
        self.face = {name: self._face_value(card) for name, card in self.cards.items()}
        self.known = known_cards(view)
        self.unseen = self._unseen()
        self.wanted = set(view.deck.items_for(view.top)) if view.top else set()
        self.targets = [
            (country, set(view.deck.items_for(country)), self.swing(rival))
            for rival in view.rivals
            for country in view.countries[rival]
        ]
        self.ready = READY * max(0, min(DECISIVE, self.swing(None))) / self.rivals**0.5
        self._held: dict[tuple[Hand, str | None], float] = {}

    def _face_value(self, card: Card) -> float:
        """Whatever else is in the hand."""
        if card.kind != "special":
            return self.card
        if card.effect == "draw":
            return self.card + DRAWN * (card.amount - 1)
        return self.card * JUNK if card.effect == "none" else self.card + SPECIAL

    def _unseen(self) -> Counter[str]:
        view = self.view
        placed = [*view.discards, *view.aside, *(card for cards in self.known for card in cards)]
        return Counter(view.cards_in_play) - Counter(placed)

    def swing(self, victim: int | None) -> float:
        """Of gaining a country from a victim, or from the pile. It may also decide the game."""
        view, scores = self.view, list(self.view.scores)
        scores[self.seat] += 1
        if victim is not None:
            scores[victim] -= 1
        if view.countries_left == (victim is None) and scores.count(max(scores)) == 1:
            return WIN if scores[self.seat] == max(scores) else -WIN
        return 1 if victim is None else 1 + self._setback(victim)

    def hold(self, hand: Hand, taken: str | None = None) -> float:
        """The worth of a hand, once the country `taken` is no longer there to be had."""
        key = tuple(sorted(hand)), taken
        if key not in self._held:
            if (excess := len(hand) - self.view.rules.hand_limit) > 0:
                spare = set(hand)
                if excess > DISCARDS_TRIED:
                    spare = {min(key[0], key=lambda card: (-hand.count(card), self.face[card]))}
                self._held[key] = max(self.hold(without(hand, [card]), taken) for card in spare)
            else:
                self._held[key] = self._appraise(hand, taken)
        return self._held[key]

    def _appraise(self, hand: Hand, taken: str | None) -> float:
        view, kinds = self.view, [self.cards[card].kind for card in hand]
        items = {card for card, kind in zip(hand, kinds, strict=True) if kind == "item"}
        worth = sum(self.face[card] for card in hand) + NEW_ITEM * len(items)
        worth -= self.card * CROWDING * len(hand) ** 2 / (2 * view.rules.hand_limit)
        if view.top is None:
            swings = (
                swing
                for name, needs, swing in self.targets
                if name != taken and len(needs & items) >= view.rules.steal_country_cost
            )
            return worth + THREAT * min(DECISIVE, max((0, *swings)))
        passports, forbidden = kinds.count("passport"), kinds.count("forbidden")
        if passports:
            worth += PASSPORT + SPARE_PASSPORT * (passports - 1) / self.rivals
        if (
            passports
            and not forbidden
            and taken != view.top
            and len(items & self.wanted) >= view.rules.travel_cost
        ):
            worth += self.ready
        return worth + FORBIDDEN * forbidden

    def hold_with_one_of(self, hand: Hand, odds: Counter[str], taken: str | None = None) -> float:
        if not odds:
            return self.hold(hand, taken)
        return (
            sum(self._hold_with(hand, self.cards[card], taken) * n for card, n in odds.items()) / odds.total()
        )

    def _hold_with(self, hand: Hand, card: Card, taken: str | None) -> float:
        if card.kind != "event":
            return self.hold((*hand, card.name), taken)
        # One card over the limit still gives a choice of what to keep.
        drawn = min(card.amount, self.view.rules.hand_limit + 1 - len(hand)) if card.effect == "draw" else 0
        return self.hold(hand, taken) + DRAWN * drawn

    def ways(self, move: Move) -> list[Move]:
        """The move with each payment that is worth a look."""
        view = self.view
        if isinstance(move, Travel | StealCountry):
            items = (
                view.deck.items_for(move.country) if isinstance(move, StealCountry) else sorted(self.wanted)
            )
            pays = list(combinations([item for item in items if item in view.hand], len(move.pay)))
        elif isinstance(move, Recycle | StealCard):
            pays = self._recycle_payments if isinstance(move, Recycle) else self._cheapest(len(move.pay))[:1]
        else:
            return [move]
        ways: list[Move] = [replace(move, pay=pay) for pay in pays]
        if "why_not" in view.rules.house.hooks:
            return [way for way in ways if not why_not(view, way)] or [move]
        return ways

    def _cheapest(self, cost: int) -> list[Hand]:
        hand = self.view.hand
        return sorted(dict.fromkeys(combinations(hand, cost)), key=lambda pay: -self.hold(without(hand, pay)))

    @cached_property
    def _recycle_payments(self) -> list[Hand]:
        return self._cheapest(self.view.rules.recycle_cost)[:PAYMENTS_TRIED]

    def worth(self, move: Move) -> float:
        view = self.view
        hand = without(view.hand, getattr(move, "pay", ()))
        match move:
            case Travel():
                return self.swing(None) + self.hold_with_one_of(hand, self.unseen, view.top)
            case StealCountry(country):
                return self.swing(view.owner(country)) + self.hold(hand, country)
            case Draw():
                return self.hold_with_one_of(hand, self.unseen)
            case Recycle(card):
                return self._worth_of_recycling(hand, self.cards[card])
            case StealCard(victim):
                return self._worth_of_stealing(hand, victim) + self._harm(victim)
            case Use(card):
                return self.hold(without(hand, [card])) + self._effect(move)
            case Discard(card) | Give(card):
                return self.hold(without(hand, [card]))
        return self.hold(hand)

    def _worth_of_recycling(self, hand: Hand, card: Card) -> float:
        view = self.view
        if (
            card.effect == "draw"
            and view.top
            and self.rivals == 1
            and len(hand) <= view.rules.hand_limit // 2
        ):
            return self.hold(hand) + REDRAWN * card.amount
        return self.hold((*hand, card.name))

    def _worth_of_stealing(self, hand: Hand, victim: int) -> float:
        size, known = self.view.hand_sizes[victim], self.known[victim]
        hidden = Counter({card: n for card, n in self.unseen.items() if self.cards[card].kind != "event"})
        sure = sum(self.hold((*hand, card)) for card in known)
        return (sure + (size - len(known)) * self.hold_with_one_of(hand, hidden)) / size

    def _harm(self, victim: int) -> float:
        """Taking a last card does none, as an empty hand is refilled."""
        view = self.view
        return RAID / self.rivals if view.top and view.hand_sizes[victim] > 1 else 0.0

    def _setback(self, rival: int) -> float:
        scores = self.view.scores
        return SETBACK * (1 if scores[rival] == max(scores[seat] for seat in self.view.rivals) else MINOR)

    def _effect(self, use: Use) -> float:
        view, card = self.view, self.cards[use.card]
        if view.steal:
            return WIN if view.steal.country else self._loss_to_a_thief()
        if card.effect == "draw":
            # Drawing first could bring a forbidden item, and spoil a journey that is already in hand.
            waits = not why_not_action(view, Travel) or len(view.hand) >= view.rules.hand_limit
            return 0.0 if waits else self.face[card.name] + NEW_ITEM
        if use.victim is not None:
            return SPECIAL + self.card + self._setback(use.victim)
        if card.effect == "pass":
            return (self.face[card.name] - FORBIDDEN) * len(view.deck.of_kind(view.hand, "forbidden"))
        if use.country in view.countries[self.seat]:
            return 0.0
        # A country that it cannot steal may come back as one that it can.
        stuck = all(
            len(needs & set(view.hand)) < view.rules.steal_country_cost for _, needs, _ in self.targets
        )
        return SPECIAL + 2 * self.card if stuck and len(view.hand) > 3 else 0.0

    def _loss_to_a_thief(self) -> float:
        hand = self.view.hand
        return self.hold(hand) - sum(self.hold(without(hand, [card])) for card in hand) / len(hand)
