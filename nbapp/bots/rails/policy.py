"""The planner: it plans a network for its tickets, collects the cards, and guards the links at risk."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import Any

from nbapp.board.map import GREY, Track
from nbapp.bots.rails.plan import Plan, make_plan
from nbapp.bots.rails.shopping import Item, Shopping
from nbapp.bots.rails.style import ALONE, AT_TABLE, NOVICE, Style
from nbapp.bots.rails.survey import survey
from nbapp.bots.rails.tickets import rank_choices, wants_tickets
from nbapp.games.protocol import Move
from nbapp.games.rails.blocker import harms
from nbapp.games.rails.cards import LOCOMOTIVE, Hand
from nbapp.games.rails.claims import claims
from nbapp.games.rails.moves import Block, Claim, Draw, DrawTickets, Keep, Station, Take
from nbapp.games.rails.payment import Price, payment
from nbapp.games.rails.view import View

DAWDLE = 0.4


def planner(view: View, moves: list[Move], rng: random.Random) -> Move:
    return moves[0] if len(moves) == 1 else decide(view, plan_for(view), moves)


def novice(view: View, moves: list[Move], rng: random.Random) -> Move:
    """A gentle opponent. It finishes its tickets, but by short routes, and now and then it dawdles."""
    if Draw() in moves and view.turns_left is None and rng.random() < DAWDLE:
        return Draw()
    return decide(view, plan_for(view, NOVICE), moves)


def plan_for(view: View, style: Style | None = None) -> Plan:
    assert view.seat is not None
    style = style or (ALONE if view.rules.blocker else AT_TABLE)
    found = survey(view.position.map, view.rules, len(view.hand_sizes), style)
    return make_plan(found, view.position, view.seat, view.tickets)


def decide(view: View, plan: Plan, moves: list[Any]) -> Move:
    """The move that suits a plan best, of those offered. A claim may be paid for in another way."""
    if view.step == "keep":
        return Keep(rank_choices(view, plan, [move.tickets for move in moves], turns_left(view, plan))[0][1])
    if view.step == "block":
        return _kindest(view, plan, moves)
    if view.step != "tunnel":
        for wish in wishes(view, plan):
            if _offered(wish, moves):
                return wish
    first: Move = moves[0]
    return first


def _offered(wish: Move, moves: list[Move]) -> bool:
    if isinstance(wish, Claim):
        return any(type(m) is Claim and m.cities == wish.cities and m.track == wish.track for m in moves)
    if isinstance(wish, Station):
        return any(type(m) is Station and m.city == wish.city for m in moves)
    return wish in moves


def _kindest(view: View, plan: Plan, moves: list[Block]) -> Block:
    tracks = [view.map.track(move.cities, move.track) for move in moves]
    harm = harms(view.position, view.tickets, tracks)
    return moves[
        min(
            range(len(moves)), key=lambda i: (harm[i], tracks[i].link in plan.network.links, tracks[i].spaces)
        )
    ]


def turns_left(view: View, plan: Plan) -> float:
    """How many more turns this seat can count on, this one included."""
    position, end = view.position, view.rules.end_trains
    if view.turns_left is not None:
        return 1
    if view.rules.blocker:
        return position.black_trains - end
    return view.rules.last_round + min(
        max(1, (trains - end) / plan.style.pace + max(0, trains - end - 0.8 * cards) / 2)
        for seat, (trains, cards) in enumerate(zip(position.trains, view.hand_sizes, strict=True))
        if seat != view.seat
    )


def wishes(view: View, plan: Plan) -> Iterator[Move]:
    """What the seat would like to do with a turn or a second card, best first."""
    turns = turns_left(view, plan)
    if view.step == "second_card":
        yield from _cards(view, Shopping(plan, view.hand, turns - 0.5))
        return
    if turns <= 1:
        yield from _last_moves(view, plan)
    if wants_tickets(plan, turns):
        yield DrawTickets("printed")
        yield DrawTickets("random")
    shopping = Shopping(plan, view.hand, turns)
    yield from _stations(view, shopping, turns)
    yield from _claims(view, shopping, turns)
    if shopping.items:
        yield from _cards(view, shopping)
    yield from _last_moves(view, plan)
    yield from _cards(view, shopping)


def _stations(view: View, shopping: Shopping, turns: float) -> Iterator[Station]:
    """Built late, since a station in hand scores, and the plan may yet change."""
    plan = shopping.plan
    if plan.stations and (not plan.legs or turns <= len(plan.legs) + len(plan.stations) + 2):
        price = Price(len(view.position.stations[plan.ground.seat]) + 1)
        if paid := price.cheapest(shopping.left | {LOCOMOTIVE: 0}) or price.cheapest(view.hand):
            yield Station(plan.stations[0], paid)


def _claims(view: View, shopping: Shopping, turns: float) -> list[Claim]:
    plan, hand, items = shopping.plan, view.hand, shopping.items
    style, hazards, wilds = plan.style, plan.ground.survey.hazards, shopping.wilds
    stocked = shopping.short <= wilds or not (view.deck_size or any(view.discards.values()))
    hurried = turns <= len(items) + 1
    found = []
    for item in items:
        track = item.track
        lacking = max(track.locomotives, track.spaces - hand[item.colour])
        if lacking > wilds or _ends_too_soon(view, plan, track):
            continue
        if track.kind == "tunnel" and not (stocked or hurried) and hand[item.colour] + wilds == track.spaces:
            continue
        urge = hazards[track.link] * (plan.stake(track.link) if item.needed else 1)
        urge -= style.wild * (lacking - track.locomotives) + (0 if item.needed else style.patience)
        if not item.needed and plan.legs and (lacking or item.short) and not stocked:
            continue
        if urge >= 0 or stocked or hurried:
            found.append((item.needed and (stocked or hurried), urge, -track.id, _claim(item, hand)))
    return [claim for *_, claim in sorted(found, reverse=True)]


def _ends_too_soon(view: View, plan: Plan, track: Track) -> bool:
    """Whether a claim would end the game on tickets that could still be completed."""
    others = len(plan.legs) + len(plan.stations) - (track.link in plan.network.links)
    if plan.ground.trains - track.spaces > view.rules.end_trains or not others:
        return False
    return track.link not in plan.network.links or (
        others > view.rules.last_round and track.spaces > min(leg[0].spaces for leg in plan.legs)
    )


def _claim(item: Item, hand: Hand) -> Claim:
    track = item.track
    cards = min(hand[item.colour], track.spaces - track.locomotives)
    return Claim(track.cities, track.track, payment(item.colour, cards, track.spaces - cards))


def _cards(view: View, shopping: Shopping) -> Iterator[Move]:
    style = shopping.plan.style
    wants: dict[str, float] = {}
    for item in shopping.items:
        if item.short:
            want = (1 if item.needed else style.take_spare) + 1 / item.short
            if item.track.colour == GREY:
                want -= 0.3
            wants[item.colour] = max(wants.get(item.colour, 0), want)
    if view.step == "turn" and shopping.short == shopping.wilds + 1 and not wants.keys() & set(view.row):
        wants[LOCOMOTIVE] = style.take + style.take_wild
    row = sorted(enumerate(view.row), key=lambda shown: -wants.get(shown[1], 0))
    yield from (Take(card, place) for place, card in row if wants.get(card, 0) > style.take)
    yield Draw()
    yield from (Take(card, place) for place, card in row)


def _last_moves(view: View, plan: Plan) -> Iterator[Move]:
    """The claims and stations that score most at once."""
    board, seat = view.map, plan.ground.seat
    finishing: dict[int, int] = {}
    for ticket in view.tickets:
        ground = plan.ground
        way = ground.way(ticket.cities, (), [cost and 1 for cost in ground.spaces]) if ticket.valid else None
        if way and len(way) == 1:
            finishing[way[0]] = finishing.get(way[0], 0) + 2 * ticket.value

    def gain(move: Any) -> float:
        track = board.track(move.cities, move.track)
        longer = any(end in plan.ends for end in track.ends) * view.rules.longest_bonus / 20
        return board.points[track.spaces] + finishing.get(track.link, 0) + longer * track.spaces

    if len(plan.stations) == 1 and not plan.legs:
        yield from _stations(view, Shopping(plan, view.hand, 1), 1)
    yield from sorted(claims(view.position, seat, view.hand), key=gain, reverse=True)
