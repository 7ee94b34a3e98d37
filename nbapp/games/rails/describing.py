"""A rail position as the keywords of `set_up`: whole, or as far as a seat knows it."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nbapp.board.map import Map, Ticket
from nbapp.games.positions import UNKNOWN
from nbapp.games.protocol import Event
from nbapp.games.rails.cards import FULL_DECK
from nbapp.games.rails.pairing import Offer
from nbapp.games.rails.position import BLACK
from nbapp.games.rails.state import RailState
from nbapp.games.rails.supply import Supply
from nbapp.games.rails.view import RailView


def whole(state: RailState) -> dict[str, Any]:
    board, offers = state.position.map, {s.seat: s.data for s in state.steps if s.kind == "keep"}
    return _public(state.view(None, ())) | {
        "hands": {seat: _held(hand) for seat, hand in enumerate(state.hands)},
        "tickets": {
            seat: _tickets(board, tickets)
            for seat, tickets in enumerate(state.tickets)
            if not (seat in offers and offers[seat].first)
        },
        "offers": {seat: _offer(offer) for seat, offer in offers.items()},
        "piles": _piles(state.supply),
    }


def seen(view: RailView, rng: random.Random) -> dict[str, Any]:
    """What is hidden is left to the seed. Where the seat knows a total but not whose it is, `rng` shares it out."""
    rivals = [seat for seat in range(len(view.trains)) if seat != view.seat]
    choices = _choices(view, rng)
    tickets: dict[int, Any] = {
        seat: [kind for c in choices if c.seat == seat for kind in c.kinds] for seat in rivals
    }
    hands, offers = _hands(view, rivals, rng), {}
    if view.seat is not None:
        hands[view.seat], tickets[view.seat] = _held(view.hand), _tickets(view.map, view.tickets)
    if view.offer:
        offers[view.seat] = _offer(view.offer)
    elif view.step == "keep" and not view.opening:
        offers[view.to_move] = "random" if _open_offers(view)[-1]["pairs"] else "printed"
    return _public(view) | {
        "hands": dict(sorted(hands.items())),
        "tickets": {seat: tickets[seat] for seat in sorted(tickets) if seat not in view.opening[1:]},
        "offers": offers,
        "piles": _piles(view.supply) if view.supply else _piles_seen(view, choices),
    }


def _public(view: RailView) -> dict[str, Any]:
    position, rules, tunnel, aim = view.position, view.rules, view.tunnel, view.aim
    owners = [*range(len(view.trains)), *[BLACK] * rules.blocker]
    found = {
        "routes": {
            "black" if owner == BLACK else owner: [(*t.cities, t.track) for t in position.tracks(owner)]
            for owner in owners
        },
        "row": list(view.row),
        "to_move": view.opening[0] if view.opening else view.to_move,
    }
    rarer = {
        "station_cities": {seat: list(cities) for seat, cities in enumerate(position.stations) if cities},
        "blocks": rules.blocker and (rules.black_trains or rules.trains) - position.black_trains,
        "discards": _held(view.discards),
        "turns": view.turns,
        "turns_left": view.turns_left,
        "passes": view.passes,
        "second_card": view.step == "second_card",
        "tunnel": tunnel
        and {
            "route": (*tunnel.track.cities, tunnel.track.track),
            "paid": dict(tunnel.paid),
            "shown": tunnel.shown,
        },
        "aim": aim and {"ticket": aim.ticket, "skipped": aim.skipped},
    }
    return found | {name: value for name, value in rarer.items() if value}


def _held(cards: Mapping[str, int]) -> dict[str, int]:
    return {card: number for card, number in cards.items() if number}


def _printed(board: Map, cities: Sequence[str], value: int) -> tuple[Any, ...]:
    """The value is named only where it tells two tickets apart."""
    ends = tuple(cities)
    return (*ends, value) if len({t.value for t in board.tickets if t.cities == ends}) > 1 else ends


def _tickets(board: Map, tickets: Iterable[Ticket]) -> list[tuple[Any, ...]]:
    return [
        (*t.cities, "random") if t.kind == "random" else _printed(board, t.cities, t.value) for t in tickets
    ]


def _offer(offer: Offer) -> Any:
    return {"printed": _tickets(offer.map, offer.printed), "red": list(offer.red), "blue": list(offer.blue)}


def _piles(supply: Supply) -> dict[str, Any]:
    board, cards = supply.map, supply.cards.tickets
    piles = {
        "under": _tickets(board, (cards[card] for card in supply.printed.under)),
        "discarded": _tickets(board, (cards[card] for card in supply.printed.discards)),
        "out": _tickets(board, supply.boxed),
        "red": [board.cities[card] for card in supply.red.discards],
        "blue": [board.cities[card] for card in supply.blue.discards],
    }
    return {name: pile for name, pile in piles.items() if pile}


def _hands(view: RailView, rivals: list[int], rng: random.Random) -> dict[int, dict[str, int]]:
    hands = {seat: _cards_shown(view, seat) for seat in rivals}
    gaps = [seat for seat in rivals for _ in range(view.hand_sizes[seat] - hands[seat].total())]
    rng.shuffle(gaps)
    if view.shuffled:
        unseen = Counter(FULL_DECK)
        table = (view.tunnel.paid, view.tunnel.shown) if view.tunnel else ()
        for cards in (view.hand, view.row, view.discards, *table, *hands.values()):
            unseen.subtract(cards)
        for card in (unseen - _could_be_in_deck(view)).elements():
            hands[gaps.pop()][card] += 1
    return {seat: _held({**hand, UNKNOWN: gaps.count(seat)}) for seat, hand in hands.items()}


def _cards_shown(view: RailView, seat: int) -> Counter[str]:
    """The cards that a seat took face up, or took back from a tunnel, and cannot have spent since."""
    shown: Counter[str] = Counter()
    for event in view.events:
        if event.get("seat") == seat:
            if event["type"] == "take":
                shown[event["card"]] += 1
            elif event["type"] == "tunnel":
                shown |= Counter(event["paid"])
            elif event["type"] in ("claim", "station"):
                shown -= Counter(event["paid"])
    return shown - Counter(view.tunnel.paid) if view.tunnel and seat == view.to_move else shown


def _could_be_in_deck(view: RailView) -> Counter[str]:
    """What was last shuffled in, less what the seat has seen come out."""
    cards, events = Counter(view.shuffled), view.events
    cards.subtract(view.row)
    last = max((i for i, event in enumerate(events) if event.get("deck") == "train"), default=len(events))
    for i, event in enumerate(events[last + 1 :]):
        if event["type"] in ("take", "draw") and event["card"]:
            cards[event["card"]] -= 1
        elif event["type"] == "clear_row":
            cards.subtract(event["row"])
        elif event["type"] == "tunnel" and i:  # the first may have shown cards of the old deck
            cards.subtract(event["shown"])
    return cards


class _Choice(NamedTuple):
    """Tickets kept from an offer. Those of a set-up position have no offer."""

    seat: int
    offer: Event | None
    keep: Event
    first: bool
    kinds: list[str]
    """Of each ticket: `printed`, `long` or `random`. A rival's may be guesses."""


def _open_offers(view: RailView) -> list[Event]:
    latest = {event["seat"]: event for event in view.events if event["type"] in ("offer", "keep")}
    found = [event for event in latest.values() if event["type"] == "offer"]
    if view.step == "keep" and not found:  # the view of a house rule, which has no events
        pairs = view.rules.uses_random and (view.opening or "printed" not in view.rules.later_decks)
        return [{"count": 0, "pairs": 3 * bool(pairs)}] * max(1, len(view.opening) - 1)
    return found


def _keeps(view: RailView) -> Iterator[_Choice]:
    offers, chosen, untold = {}, set(), list(view.ticket_counts)
    for event in view.events:
        if event["type"] == "offer":
            offers[event["seat"]] = event
        elif event["type"] == "keep":
            seat, kinds = event["seat"], [ticket["kind"] for ticket in event["tickets"] or ()]
            yield _Choice(
                seat, offers.pop(seat, None), event, seat not in chosen, kinds or ["printed"] * event["count"]
            )
            chosen.add(seat)
            untold[seat] -= event["count"]
    for seat, number in enumerate(untold):
        if number:
            yield _Choice(seat, None, {"tickets": None}, False, ["printed"] * number)


def _choices(view: RailView, rng: random.Random) -> list[_Choice]:
    """Every choice so far. The red deck's size gives the rivals' random tickets in all."""
    rules, choices = view.rules, list(_keeps(view))
    theirs = [choice for choice in choices if choice.seat != view.seat]
    if rules.uses_random:
        mine = sum(ticket.kind == "random" for ticket in view.tickets)
        out = len(view.map.cities) - view.tickets_left["random"] - sum(o["pairs"] for o in _open_offers(view))
        places = [(choice, i) for choice in theirs for i in range(len(choice.kinds))]
        places.sort(key=lambda place: (_doubt(view, *place), rng.random()))
        for choice, i in places[: max(0, out - mine)]:
            choice.kinds[i] = "random"
    longs = sum(ticket.long for ticket in view.map.tickets) * rules.uses_printed
    for choice in theirs:
        printed = [i for i, kind in enumerate(choice.kinds) if kind == "printed"]
        dealt_one = choice.offer and choice.first and rules.long_dealt and choice.seat < longs
        if dealt_one and choice.offer and rng.random() * choice.offer["count"] < len(printed):
            choice.kinds[printed[0]] = "long"
    return choices


def _doubt(view: RailView, choice: _Choice, i: int) -> int:
    """How unlikely it is that a choice's ticket number `i` is a random one: 0 if it must be, 4 if it cannot."""
    if not choice.offer:
        return 2
    kept, pairs = len(choice.kinds), choice.offer["pairs"]
    most = (
        kept - choice.offer["count"],
        min(pairs, view.rules.first_pairs),
        min(pairs, kept - view.rules.printed_kept),
        pairs,
    )
    return next((rank for rank, limit in enumerate(most) if i < limit), len(most))


def _piles_seen(view: RailView, choices: list[_Choice]) -> dict[str, Any]:
    board, left, boxes = view.map, view.tickets_left, any(ticket.long for ticket in view.map.tickets)
    under: list[Any] = []
    out: list[Any] = []
    for choice in choices:
        (out if boxes and choice.first else under).extend(_refused(board, choice))
    # Returned tickets queue under the deck, so it ends with the latest of them.
    under = under[max(0, len(under) - left["printed"]) :]
    if view.opening and any(offer["count"] < view.rules.printed_dealt for offer in _open_offers(view)):
        under = [UNKNOWN] * (
            left["printed"] - len(under)
        ) + under  # the deck ran out, so all of it was returned
    mine = Counter(_tickets(board, [*view.tickets, *(view.offer.printed if view.offer else ())]))
    known = Counter(_tickets(board, board.tickets)) - mine
    for pile in (out, under):
        for i in reversed(range(len(pile))):
            known[pile[i]] -= 1
            pile[i] = pile[i] if known[pile[i]] >= 0 else UNKNOWN
    long = {ticket.cities for ticket in board.tickets if ticket.long}
    out = [ticket for ticket in out if ticket != UNKNOWN]
    offered = sum(offer["count"] for offer in _open_offers(view))
    offered -= min(len(long), len(view.opening[1:]) * view.rules.long_dealt)
    held = sum(choice.kinds.count("printed") for choice in choices if choice.seat != view.seat)
    held += sum(ticket.kind == "printed" and not ticket.long for ticket in view.tickets)
    regular = sum(not ticket.long for ticket in board.tickets) * view.rules.uses_printed
    missing = regular - left["printed"] - offered - held - sum(ticket[:2] not in long for ticket in out)
    piles = {"under": under, "out": out + [UNKNOWN] * missing}
    piles |= {side: _cities_discarded(view, choices, side) for side in ("red", "blue")}
    return {name: pile for name, pile in piles.items() if pile}


def _refused(board: Map, choice: _Choice) -> list[Any]:
    if not choice.offer:
        return []
    if choice.offer["printed"] is None:
        return [UNKNOWN] * (choice.offer["count"] - sum(kind != "random" for kind in choice.kinds))
    refused = list(choice.offer["printed"])
    for ticket in choice.keep["tickets"]:
        if ticket["kind"] != "random":
            refused.remove(ticket)
    return [_printed(board, ticket["cities"], ticket["value"]) for ticket in refused]


def _cities_discarded(view: RailView, choices: list[_Choice], side: str) -> list[str]:
    """The red or the blue cards put aside since that deck was last shuffled."""
    made = {id(choice.keep): choice for choice in choices}
    pile: list[str] = []
    for event in view.events:
        if event["type"] == "reshuffle" and event["deck"] == side:
            pile = []
        elif event["type"] == "dead_deal":
            dealt = view.rules.later_cards if view.turns else view.rules.first_cards
            pile += event[side] or [UNKNOWN] * dealt
        elif (choice := made.get(id(event))) and choice.offer:
            if choice.offer[side] is None:
                pile += [UNKNOWN] * (choice.offer["pairs"] - choice.kinds.count("random"))
            else:
                used = [t["cities"][side == "blue"] for t in event["tickets"] if t["kind"] == "random"]
                pile += [city for city in choice.offer[side] if city not in used]
    return sorted(pile, key=lambda city: city == UNKNOWN)[: view.tickets_left["random"]]
