"""What a player may do, and why not. It all follows from that player's view, so no refusal gives a card away."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from nbapp.english import count, listing
from nbapp.games.bucket.deck import KINDS
from nbapp.games.bucket.moves import (
    ACTIONS,
    Allow,
    Discard,
    DrawCard,
    Give,
    Paid,
    Recycle,
    StealCard,
    StealCountry,
    Travel,
    Use,
)
from nbapp.games.bucket.view import BucketView
from nbapp.games.protocol import Move, Pass

WANTED: dict[str | None, tuple[tuple[type[Move], ...], str]] = {
    "turn": ((*ACTIONS, Use, Pass), "It is your turn: choose one of the five actions."),
    "answer": ((Allow, Use), "First answer the steal: allow it, or stop it with a Mouse Trap."),
    "discard": ((Discard,), "First discard a card."),
    "give": ((Give,), "First choose a card to pass on."),
    None: ((), "The game is over."),
}
"""The moves that each step takes, and what it says to any other."""
AIMED = ("discard", "miss")
"""The effects that a special item turns on another player."""
_ITEMS = {1: "item", 2: "two items", 3: "three items"}


def moves(view: BucketView) -> list[Move]:
    """Every legal move, each with its cheapest payment."""
    if view.step == "turn":
        return [*(_permitted(view, _actions(view)) or [Pass()]), *_permitted(view, [*_uses(view)])]
    if view.step == "answer":
        return _permitted(view, [Allow(), *_uses(view)]) or [Pass()]
    shape = Discard if view.step == "discard" else Give
    return _permitted(view, [shape(card) for card in dict.fromkeys(_cheapest_first(view))]) or [Pass()]


def _permitted(view: BucketView, found: list[Move]) -> list[Move]:
    if "why_not" not in view.rules.house.hooks:
        return found
    return view.rules.house.permitted(replace(view, events=()), found, partial(_ways_to_pay, view))


def _actions(view: BucketView) -> list[Move]:
    spare, rules = tuple(_cheapest_first(view)), view.rules
    found: list[Move] = []
    items = items_held(view, view.top) if view.top else ()
    if len(items) >= rules.travel_cost and not why_not_action(view, Travel):
        found.append(Travel(pay=items[: rules.travel_cost]))
    found += [
        StealCountry(country, pay=items_held(view, country)[: rules.steal_country_cost])
        for country in _stealable(view)
    ]
    if not why_not_action(view, DrawCard):
        found.append(DrawCard())
    if len(spare) >= rules.recycle_cost:
        found += [Recycle(card, pay=spare[: rules.recycle_cost]) for card in _recyclable(view)]
    if len(spare) >= rules.steal_card_cost:
        found += [
            StealCard(seat, pay=spare[: rules.steal_card_cost])
            for seat in view.rivals
            if view.hand_sizes[seat]
        ]
    return found


def _uses(view: BucketView) -> Iterator[Move]:
    for card in dict.fromkeys(view.deck.of_kind(view.hand, "special")):
        if why_not_use(view, card):
            continue
        effect = view.deck.cards[card].effect
        if effect == "exchange":
            yield from (Use(card, country=country) for held in view.countries for country in held)
        elif effect in AIMED:
            yield from (Use(card, seat) for seat in view.rivals if not why_not_aim(view, card, seat))
        else:
            yield Use(card)


def _cheapest_first(view: BucketView) -> list[str]:
    return sorted(view.hand, key=lambda card: KINDS.index(view.deck.cards[card].kind))


def items_held(view: BucketView, country: str) -> tuple[str, ...]:
    """The different items of a country that are in the hand."""
    held = [item for item in view.deck.countries[country].items if item in view.hand]
    return tuple(sorted(view.deck.of_kind(held, "item"))) if held else ()


def _stealable(view: BucketView) -> list[str]:
    theirs = (country for seat in view.rivals for country in view.countries[seat])
    return [country for country in theirs if len(items_held(view, country)) >= view.rules.steal_country_cost]


def _recyclable(view: BucketView) -> list[str]:
    return [card for card in sorted(set(view.discards)) if view.deck.cards[card].kind != "event"]


def payments(view: BucketView, move: Move) -> list[Move]:
    """The move with each payment that the hand allows, cheapest first."""
    return [way for way in _ways_to_pay(view, move) if not _ban(view, way)]


def _ways_to_pay(view: BucketView, move: Move) -> list[Move]:
    if not isinstance(move, Paid) or type(move) not in view.rules.costs:
        return [] if _why_not_usually(view, move) else [move]
    ways = (
        replace(move, pay=pay) for pay in combinations(_cheapest_first(view), view.rules.costs[type(move)])
    )
    return list(dict.fromkeys(way for way in ways if not _why_not_usually(view, way)))


def why_not(view: BucketView, move: Move) -> str | None:
    return _why_not_usually(view, move) or _ban(view, move)


def _ban(view: BucketView, move: Move) -> str | None:
    if "why_not" not in view.rules.house.hooks or isinstance(move, Pass):
        return None
    return view.rules.house.refusal(replace(view, events=()), move)


def _why_not_usually(view: BucketView, move: Move) -> str | None:
    if reason := why_not_action(view, type(move)):
        return reason
    match move:
        case Travel():
            return _why_not_pay(view, move, view.top)
        case StealCountry(country):
            return why_not_steal_country(view, country) or _why_not_pay(view, move, country)
        case Recycle(card):
            return why_not_recycle(view, card) or _why_not_pay(view, move)
        case StealCard(victim):
            return why_not_steal_from(view, victim) or _why_not_pay(view, move)
        case Use(card):
            return why_not_use(view, card) or _why_not_targets(view, move)
        case Discard(card) | Give(card):
            return _why_not_held(view, card)
    return None


def why_not_action(view: BucketView, shape: type[Move]) -> str | None:
    """Why no move of this kind is legal, whatever its target and payment."""
    shapes, instead = WANTED[view.step]
    if view.step and view.to_move != view.seat:
        return "It is not your move."
    if shape not in shapes:
        return None if shape is Pass and view.step and moves(view) == [Pass()] else instead
    if shape is Travel:
        return _why_not_travel(view)
    if shape is DrawCard and not view.draw_pile and not view.discards:
        return "There is no card left to draw."
    if shape is StealCountry and not _stealable(view):
        if not any(view.countries[seat] for seat in view.rivals):
            return "No other player has a country."
        return f"You hold no {_ITEMS[view.rules.steal_country_cost]} of a rival's country."
    if len(view.hand) < (cost := view.rules.costs.get(shape, 0)):
        return f"It costs {count(cost, 'card')}, and you hold {len(view.hand) or 'none'}."
    if shape is Recycle and not _recyclable(view):
        return "The discards hold only events." if view.discards else "The discard pile is empty."
    if shape is StealCard and not any(view.hand_sizes[seat] for seat in view.rivals):
        return "No other player holds a card."
    if shape is Pass and _permitted(view, _actions(view)):
        return "You may pass only when you can take no action."
    return None


def _why_not_travel(view: BucketView) -> str | None:
    if view.top is None:
        return "The country pile is empty; only a steal can break the tie."
    if forbidden := view.deck.of_kind(dict.fromkeys(view.hand), "forbidden"):
        return f"You cannot travel with a forbidden item: {listing(forbidden)}."
    if not view.deck.of_kind(view.hand, "passport"):
        return "You need a passport to travel."
    return _why_short(view, view.top, view.rules.travel_cost)


def _why_short(view: BucketView, country: str, cost: int) -> str | None:
    if len(held := items_held(view, country)) >= cost:
        return None
    items = view.deck.countries[country].items
    wanted = "two of " * (cost == 2) + listing(items, "or" if cost == 1 else "and")
    return f"{country} takes {wanted}; you hold {f'only {listing(held)}' if held else 'none'}."


def why_not_steal_country(view: BucketView, country: str) -> str | None:
    owner = view.owner(country) if isinstance(country, str) else None
    if owner is None:
        return f"No player has a country called {country!r:.80}."
    if owner == view.seat:
        return f"{country} is already yours."
    reason = _why_short(view, country, view.rules.steal_country_cost)
    return reason and f"Stealing {reason}"


def why_not_recycle(view: BucketView, card: str) -> str | None:
    if not isinstance(card, str) or card not in view.discards:
        return f"There is no {card!s:.80} in the discards, and you cannot take back a card that you pay."
    if view.deck.cards[card].kind == "event":
        return f"{card} is an event, and events cannot be recycled."
    return None


def why_not_steal_from(view: BucketView, victim: int) -> str | None:
    return _why_not_rival(view, victim) or (None if view.hand_sizes[victim] else "That hand is empty.")


def _why_not_rival(view: BucketView, seat: object) -> str | None:
    if type(seat) is int and seat in view.rivals:
        return None
    if type(seat) is int and seat == view.seat:
        return "That is your own hand: choose another player."
    return f"Choose another player: seat {listing(map(str, view.rivals), 'or')}, not {seat!r:.80}."


def _why_not_held(view: BucketView, card: object) -> str | None:
    return None if isinstance(card, str) and card in view.hand else f"You hold no {card!s:.80}."


def _why_not_pay(view: BucketView, move: Paid, country: str | None = None) -> str | None:
    cost = view.rules.costs[type(move)]
    if not isinstance(move.pay, tuple) or len(move.pay) != cost:
        return f"Pay with a list of exactly {count(cost, 'card')}, not {move.pay!r:.80}."
    if reason := next(filter(None, (_why_not_held(view, card) for card in move.pay)), None):
        return reason
    if country:
        return why_not_spend(view, move.pay, country)
    for card in Counter(move.pay) - Counter(view.hand):
        return f"You hold only {view.hand.count(card) if view.hand.count(card) > 1 else 'one'} {card}."
    return None


def why_not_spend(view: BucketView, cards: tuple[str, ...], country: str) -> str | None:
    """Why these cards from the hand cannot go towards a country."""
    for card in cards:
        if card not in view.deck.items_for(country):
            return f"{country} takes {listing(view.deck.countries[country].items, 'or')}, not {card}."
    if len(set(cards)) < len(cards):
        return f"{country} takes {'two' if len(cards) == 2 else 'three'} different items."
    return None


def why_not_use(view: BucketView, card: str) -> str | None:
    """Why a card cannot be played as a special item now, whatever its target."""
    if reason := why_not_action(view, Use) or _why_not_held(view, card):
        return reason
    effect = view.deck.cards[card].effect
    if view.step == "answer":
        return None if effect == "trap" else f"{card} does not stop a steal."
    if effect == "none":
        return f"{card} has no effect to play."
    if effect == "trap":
        return f"{card} is played when someone steals from you."
    if effect == "exchange" and view.top is None:
        return f"{card} needs a country in the pile."
    if effect == "exchange" and not any(view.countries):
        return "Nobody has a country to exchange."
    if effect == "discard" and not any(view.hand_sizes[seat] for seat in view.rivals):
        return "No other player holds a card."
    return None


def why_not_aim(view: BucketView, card: str, victim: int) -> str | None:
    """Why a special item cannot be turned on this player."""
    needs_cards = view.deck.cards[card].effect == "discard"
    return why_not_steal_from(view, victim) if needs_cards else _why_not_rival(view, victim)


def _why_not_targets(view: BucketView, move: Use) -> str | None:
    effect = view.deck.cards[move.card].effect
    if effect != "exchange" and move.country is not None:
        return f"{move.card} is not played on a country."
    if effect in AIMED:
        if move.victim is None:
            return f"Choose a player for {move.card}."
        return why_not_aim(view, move.card, move.victim)
    if move.victim is not None:
        return f"{move.card} is not played on a player."
    if effect == "exchange" and (not isinstance(move.country, str) or view.owner(move.country) is None):
        return f"Choose a player's country for {move.card}."
    return None
