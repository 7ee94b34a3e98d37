"""Putting Bucket List into a given position, or refusing it with the cause."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nbapp.english import count, listing
from nbapp.errors import InputError, unknown
from nbapp.games.bucket.dealer import Dealer
from nbapp.games.bucket.deck import MOST_CARDS
from nbapp.games.bucket.state import BucketState
from nbapp.games.bucket.view import Steal
from nbapp.games.chance import Chance
from nbapp.games.positions import UNKNOWN, by_seat, checked_seat, in_range, read
from nbapp.games.protocol import Event, Step

_DRAWS = ("effect", "empty hand")


@dataclass(frozen=True)
class BucketSetUp:
    """The keywords of `set_up`, with seats as text."""

    hands: dict[str, list[str] | int] = field(default_factory=dict)
    countries: dict[str, list[str]] = field(default_factory=dict)
    top: str | None = None
    discards: list[str] = field(default_factory=list)
    passports: list[str] = field(default_factory=list)
    misses: dict[str, int] = field(default_factory=dict)
    to_move: int = 0
    turns: int = 0
    aside: list[str] = field(default_factory=list)
    giving: dict[str, list[str]] = field(default_factory=dict)
    pending: list[tuple[str, int, str | tuple[int, str | None] | None]] | None = None


def place(state: BucketState, position: Mapping[str, Any], chance: Chance) -> list[Event]:
    """In place of `state.start`."""
    given, dealer = read(BucketSetUp, position), Dealer(state, chance)
    mover = checked_seat(given.to_move, state.players, "to_move")
    state.turns = in_range("turns", given.turns, 0, state.rules.turn_limit - 1)
    for seat, turns in by_seat(given.misses, state.players, "misses").items():
        state.misses[seat] = in_range("misses", turns, 0, 10**6)
    dealer.tell("set_up")
    _deal_cards(dealer, given)
    _place_countries(dealer, given)
    if given.pending is None:
        dealer.begin_turn(mover)
    else:
        steps = [_step(state, *step, is_next=not i) for i, step in enumerate(given.pending)]
        dealer.then([*steps, Step("end", mover)])
    kinds = [step.kind for step in state.steps]
    if ("give" in kinds or any(state.giving)) and "deliver" not in kinds:
        raise InputError("Cards that are being passed round need a pending step to deliver them.")
    return dealer.run_on()


def _place_countries(dealer: Dealer, given: BucketSetUp) -> None:
    state, owners = dealer.state, by_seat(given.countries, dealer.state.players, "countries")
    for country in [
        *(name for held in owners.values() for name in held),
        *[given.top] * (given.top is not None),
    ]:
        if country not in state.deck.countries:
            raise unknown("country", country, state.deck.countries)
        if country not in state.unvisited:
            raise InputError(f"{country} is in two places.")
        state.unvisited.remove(country)
    for seat, held in owners.items():
        state.countries[seat] = held.copy()
    if given.top is None:
        dealer.reveal()
    else:
        dealer.show(given.top)
    if state.top is None and len(leaders := state.leaders()) == 1:
        raise InputError(
            f"The game would be over: the pile is empty, and seat {leaders[0]} has most countries."
        )


def _deal_cards(dealer: Dealer, given: BucketSetUp) -> None:
    state, deck, players = dealer.state, dealer.state.deck, dealer.state.players
    hands = {
        seat: [UNKNOWN] * in_range(f"Seat {seat}'s number of cards", hand, 0, MOST_CARDS)
        if isinstance(hand, int)
        else hand
        for seat, hand in by_seat(given.hands, players, "hands").items()
    }
    giving = by_seat(given.giving, players, "giving")
    held = [card for cards in (*hands.values(), *giving.values()) for card in cards if card != UNKNOWN]
    named, there = Counter(held + given.discards + given.aside), Counter(state.draw_pile)
    for card, number in (named | Counter(given.passports)).items():
        if card not in deck.cards:
            raise unknown("card", card, deck.cards)
        if number > there[card]:
            raise InputError(
                f"The position has {number} of {card}, and with these settings the game has {there[card]}."
            )
    if events := deck.of_kind(held, "event"):
        raise InputError(f"{events[0]} is an event, so it cannot be in a hand.")

    state.passports = _passports(dealer, given, hands, Counter(deck.of_kind(named.elements(), "passport")))
    left = (
        Counter([*state.passports, *deck.of_kind(state.draw_pile, "item", "forbidden", "special", "event")])
        - named
    )
    passports = Counter(deck.of_kind(left.elements(), "passport"))
    bag = sorted(deck.of_kind(left.elements(), "item", "forbidden", "special"))

    def dealt(cards: list[str]) -> list[str]:
        if cards.count(UNKNOWN) > len(bag):
            raise InputError("The hands need more cards than the deck has.")
        return [dealer.take("cards", bag) if card == UNKNOWN else card for card in cards]

    for seat, passport in enumerate(state.passports):
        if seat not in hands:
            if not passports[passport]:
                raise InputError(f"Seat {seat}'s {passport} is elsewhere, so give its hand too.")
            passports[passport] -= 1
            cards = dealt([UNKNOWN] * state.rules.starting_hand)
            state.hands[seat] = sorted([passport, *cards])
            dealer.tell("deal", seat=seat, passport=passport, cards=cards)
    bag = sorted([*bag, *passports.elements()])
    for seat, cards in hands.items():
        state.hands[seat] = sorted(dealt(cards))
    for seat, cards in giving.items():
        state.giving[seat] = dealt(cards)
        for card in state.giving[seat]:
            dealer.tell("give", seat=seat, card=card)
    state.draw_pile = sorted(bag + deck.of_kind(left.elements(), "event"))
    state.discards, state.aside = given.discards.copy(), given.aside.copy()


def _passports(
    dealer: Dealer, given: BucketSetUp, hands: dict[int, list[str]], named: Counter[str]
) -> tuple[str, ...]:
    """The one dealt to each seat: by default one that it holds, or else one that is named, or else any other."""
    state, deck, players = dealer.state, dealer.state.deck, dealer.state.players
    if named.total() > players:
        raise InputError(f"{players} players have {count(players, 'passport')} in play, not {named.total()}.")
    if given.passports:
        if len(deck.of_kind(given.passports, "passport")) != players or len(given.passports) != players:
            raise InputError(f"passports must name {players} passports, one for each seat.")
        if strays := named - Counter(given.passports):
            raise InputError(f"{listing(strays)} must be among the passports.")
        return tuple(given.passports)
    own = {seat: card for seat, hand in hands.items() for card in hand if card in named}
    spare = sorted((named - Counter(own.values())).elements())
    others = sorted((Counter(deck.of_kind(state.draw_pile, "passport")) - named).elements())
    for seat in sorted(range(players), key=lambda seat: seat not in hands):
        if seat not in own:
            own[seat] = spare.pop() if spare else dealer.take("passports", others)
    return tuple(own[seat] for seat in range(players))


def _step(state: BucketState, kind: str, seat: int, data: Any, is_next: bool) -> Step:
    checked_seat(seat, state.players, "pending")
    if kind == "answer" and is_next and isinstance(data, tuple):
        data = Steal(checked_seat(data[0], state.players, "pending"), data[1])
        has_it = state.hands[seat] if data.country is None else data.country in state.countries[seat]
        possible = bool(has_it) and data.thief != seat and len(state.hands[seat]) <= state.rules.hand_limit
    elif kind in ("discard", "give"):
        possible = data in state.deck.cards
    else:
        possible = data in _DRAWS if kind == "draw" else kind in ("turn", "deliver") and data is None
    if not possible:
        raise InputError(
            f"pending: {(kind, seat, data)!r:.120} is not a step that this position could be at."
        )
    return Step(kind, seat, data)
