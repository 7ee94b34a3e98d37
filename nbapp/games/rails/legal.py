"""Which moves are legal in a rail game, and why the others are not."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from operator import getitem

from nbapp.board.map import in_order
from nbapp.english import pair
from nbapp.errors import InputError
from nbapp.games.protocol import Move, Pass
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.claims import claims
from nbapp.games.rails.components import RailComponents
from nbapp.games.rails.moves import (
    DRAW,
    DRAW_TICKETS,
    TAKES,
    Block,
    Claim,
    Draw,
    DrawTickets,
    Keep,
    LeaveTunnel,
    PayTunnel,
    Station,
    Take,
)
from nbapp.games.rails.pairing import Offer
from nbapp.games.rails.payment import Price

_PAID = (Claim, Station, PayTunnel)
_STEPS: dict[str, tuple[tuple[type[Move], ...], str]] = {
    "turn": (
        (Draw, Take, Claim, DrawTickets, Station, Pass),
        "It is the start of a turn: draw cards, claim a route or draw tickets.",
    ),
    "second_card": ((Draw, Take), "You are drawing cards this turn: take your second card."),
    "keep": ((Keep,), "First choose which tickets to keep."),
    "tunnel": ((PayTunnel, LeaveTunnel), "First pay for the tunnel, or leave it."),
    "block": ((Block,), "First choose where black's train goes."),
}


def moves(state: RailComponents) -> list[Move]:
    kind, seat, data = state.steps[-1]
    if kind == "turn":
        found = _turn_moves(state, seat)
    elif kind == "second_card":
        found = card_moves(state, second=True)
    elif kind == "keep":
        found = [Keep(tickets) for tickets in data.choices()]
    elif kind == "tunnel":
        paid = data.extra.cheapest(state.hands[seat])
        found = [PayTunnel(paid), LeaveTunnel()] if paid else [LeaveTunnel()]
    else:
        found = [Block(track.cities, track.track) for track in data.tracks()]
    if (house := state.rules.house) and "why_not" in house.hooks:
        found = house.permitted(state.view(seat, ()), found, partial(_ways_to_pay, state))
    return found or [Pass()]


def card_moves(state: RailComponents, second: bool) -> list[Move]:
    row = state.cards.row
    found = [*map(getitem, TAKES, row)]
    if second and LOCOMOTIVE in row:
        found = [take for take in found if take.card != LOCOMOTIVE]
    return [DRAW, *found] if state.cards.spare else [*found]


def _turn_moves(state: RailComponents, seat: int) -> list[Move]:
    position, hand = state.position, state.hands[seat]
    found = card_moves(state, False)
    found += claims(position, seat, hand)
    for deck in state.rules.later_decks:
        if state.supply.can_deal(deck, state.formed[seat]):
            found.append(DRAW_TICKETS[deck])
    if position.stations_each > len(position.stations[seat]) and (
        paid := _station_price(state, seat).cheapest(hand)
    ):
        found += [
            Station(city, paid) for city in position.map.cities if not position.why_not_station(seat, city)
        ]
    return found


def _station_price(state: RailComponents, seat: int) -> Price:
    return Price(len(state.position.stations[seat]) + 1)


def _price(state: RailComponents, move: Claim | Station | PayTunnel) -> tuple[Price, str]:
    """What a move costs, and what to call the thing bought."""
    _, seat, data = state.steps[-1]
    if isinstance(move, Claim):
        return Price.of(state.position.map.track(move.cities, move.track)), pair(move.cities)
    if isinstance(move, Station):
        return _station_price(state, seat), "Your next station"
    return data.extra, "The rest of the tunnel"


def payments(state: RailComponents, move: Move) -> list[Move]:
    if not isinstance(move, _PAID):
        return [] if why_not(state, move) else [move]
    if _why_not_unpaid(state, move):
        return []
    return [way for way in _ways_to_pay(state, move) if not _ban(state, way)]


def _ways_to_pay(state: RailComponents, move: Move) -> list[Move]:
    if not isinstance(move, _PAID):
        return [move]
    return [
        replace(move, paid=paid)
        for paid in _price(state, move)[0].payments(state.hands[state.steps[-1].seat])
    ]


def why_not(state: RailComponents, move: Move) -> str | None:
    if isinstance(move, Pass) and moves(state) == [move]:
        return None
    if reason := _why_not_unpaid(state, move):
        return reason
    if isinstance(move, _PAID):
        price, what = _price(state, move)
        if reason := price.why_not(state.hands[state.steps[-1].seat], move.paid, what):
            return reason
    return _ban(state, move)


def _ban(state: RailComponents, move: Move) -> str | None:
    """A house rule's reason. It sees a route's cities in name order, however the move gave them."""
    if "why_not" not in state.rules.house.hooks:
        return None
    if isinstance(move, Claim | Block):
        move = replace(move, cities=in_order(move.cities))
    return state.rules.house.refusal(state.view(state.steps[-1].seat, ()), move)


def _why_not_unpaid(state: RailComponents, move: Move) -> str | None:
    """Every reason but the payment."""
    kind, seat, data = state.steps[-1]
    allowed, reminder = _STEPS[kind]
    if not isinstance(move, allowed):
        return reminder
    match move:
        case Draw():
            return None if state.cards.spare else "The deck and the discards are empty."
        case Take(card, place):
            if place < 0 or state.cards.row[place : place + 1] != [card]:
                return f"There is no {card} card at that place in the row."
            if kind == "second_card" and card == LOCOMOTIVE:
                return "A face-up locomotive is a whole draw, so it cannot be your second card."
        case Claim() | Block():
            try:
                track = state.position.map.track(move.cities, move.track)
            except InputError as error:
                return str(error)
            return state.position.why_not_claim(seat, track) if kind == "turn" else data.why_not(track)
        case Station():
            return state.position.why_not_station(seat, move.city)
        case DrawTickets():
            return state.supply.why_not_draw(move.deck, state.formed[seat])
        case Keep():
            offer: Offer = data
            return offer.why_not(move.tickets)
        case Pass():
            return "You may pass only when you have no other move."
    return None
