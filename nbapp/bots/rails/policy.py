"""The planner: it plans a network for its tickets, collects the cards, and guards the links at risk."""

from __future__ import annotations

import random
from collections.abc import Iterator
from math import inf
from operator import getitem
from typing import Any

from nbapp.board.map import GREY, Track
from nbapp.bots.rails.card_needs import CardNeeds, PlannedClaim
from nbapp.bots.rails.house_rules import ban, turns_allowed, without_closed_tracks
from nbapp.bots.rails.map_stats import stats_for
from nbapp.bots.rails.network import in_time
from nbapp.bots.rails.plan import Plan, make_plan
from nbapp.bots.rails.tickets import rank_choices, wants_tickets
from nbapp.bots.rails.weights import NOVICE, Weights, collector_weights, weights_for
from nbapp.games.protocol import Move, Pass
from nbapp.games.rails.blocker import harms
from nbapp.games.rails.cards import LOCOMOTIVE, Hand
from nbapp.games.rails.claims import claims
from nbapp.games.rails.moves import DRAW, DRAW_TICKETS, TAKES, Block, Claim, Keep, Station
from nbapp.games.rails.payment import Price, payment
from nbapp.games.rails.view import RailView

IDLE_DRAW_CHANCE = 0.4


def planner(view: RailView, moves: list[Move], rng: random.Random) -> Move:
    return moves[0] if len(moves) == 1 else decide(view, plan_for(view), moves)


def novice(view: RailView, moves: list[Move], rng: random.Random) -> Move:
    """A gentle opponent. It finishes its tickets, but by short routes, and often it draws a card for no reason."""
    if DRAW in moves and view.turns_left is None and rng.random() < IDLE_DRAW_CHANCE:
        return DRAW
    return decide(view, plan_for(view, NOVICE), moves)


def collector(view: RailView, moves: list[Move], rng: random.Random) -> Move:
    """The planner with an appetite for tickets: it builds as it goes, and draws more while it has the trains."""
    weights = collector_weights(len(view.trains))
    return moves[0] if len(moves) == 1 else decide(view, plan_for(view, weights), moves)


def plan_for(view: RailView, weights: Weights | None = None) -> Plan:
    assert view.seat is not None
    players = len(view.hand_sizes)
    found = stats_for(view.position.map, view.rules, players, weights or weights_for(players))
    position = without_closed_tracks(view) if "why_not" in view.rules.house.hooks else view.position
    return make_plan(found, position, view.seat, view.tickets)


def decide(view: RailView, plan: Plan, moves: list[Any]) -> Move:
    """The move that suits a plan best, of those offered. A claim may be paid for in another way."""
    first: Move = moves[0]
    if isinstance(first, Pass):
        return first
    if view.step == "keep":
        return Keep(rank_choices(view, plan, [move.tickets for move in moves], turns_left(view, plan))[0][1])
    if view.step == "block":
        return _kindest(view, plan, moves)
    if view.step != "tunnel":
        for preferred in preferred_moves(view, plan):
            if move := as_offered(view, preferred, moves):
                return move
    return first


def as_offered(view: RailView, preferred: Move, moves: list[Move]) -> Move | None:
    """The move if it is legal; with the payment that is offered, if a house rule bans its own."""
    same: Iterator[Move]
    if isinstance(preferred, Claim):
        same = (
            m
            for m in moves
            if type(m) is Claim and m.cities == preferred.cities and m.track == preferred.track
        )
    elif isinstance(preferred, Station):
        same = (m for m in moves if type(m) is Station and m.city == preferred.city)
    else:
        return preferred if preferred in moves else None
    offered = next(same, None)
    return preferred if offered and not ban(view, preferred) else offered


def _kindest(view: RailView, plan: Plan, moves: list[Block]) -> Block:
    tracks = [view.map.track(move.cities, move.track) for move in moves]
    harm = harms(view.position, view.tickets, tracks)
    return moves[
        min(
            range(len(moves)), key=lambda i: (harm[i], tracks[i].link in plan.network.links, tracks[i].spaces)
        )
    ]


def turns_left(view: RailView, plan: Plan) -> float:
    """How many more turns this seat can count on, this one included."""
    position, end = view.position, view.rules.end_trains
    if view.turns_left is not None:
        return 1
    allowed = turns_allowed(view) if "is_over" in view.rules.house.hooks else inf
    if view.rules.blocker:
        return min(allowed, position.black_trains - end)
    soonest = inf
    for seat, trains in enumerate(position.trains):
        if seat != view.seat:
            lacking = trains - end - plan.weights.useful * view.hand_sizes[seat]
            soonest = min(soonest, (trains - end) / plan.weights.pace + max(0, lacking) / 2)
    return min(allowed, view.rules.last_round + max(1, soonest))


def preferred_moves(view: RailView, plan: Plan) -> Iterator[Move]:
    """What the seat would like to do with a turn or a second card, best first."""
    turns = turns_left(view, plan)
    if view.step == "second_card":
        yield from preferred_draws(view, CardNeeds(plan, view.hand, turns - 0.5))
        return
    if turns <= 1:
        yield from _last_moves(view, plan)
    if wants_tickets(view, plan, turns):
        yield DRAW_TICKETS["random"]
        yield DRAW_TICKETS["printed"]
    needs = CardNeeds(plan, view.hand, turns)
    yield from stations_due(view, needs, turns)
    yield from _claims(view, needs, turns)
    if needs.items:
        yield from preferred_draws(view, needs)
    yield from _last_moves(view, plan)
    yield from preferred_draws(view, needs)


def stations_due(view: RailView, needs: CardNeeds, turns: float) -> Iterator[Station]:
    """Built late, since a station in hand scores, and the plan may yet change."""
    plan = needs.plan
    if plan.stations and (len(plan.legs) <= 1 or turns <= len(plan.legs) + len(plan.stations) + 2):
        price = Price(len(view.position.stations[plan.link_costs.seat]) + 1)
        if paid := price.cheapest(needs.left | {LOCOMOTIVE: 0}) or price.cheapest(view.hand):
            yield Station(plan.stations[0], paid)


def _claims(view: RailView, needs: CardNeeds, turns: float) -> Iterator[Claim]:
    plan, hand, items = needs.plan, view.hand, needs.items
    weights, wilds = plan.weights, needs.wilds
    stocked = needs.short <= wilds or not (view.deck_size or any(view.discards.values()))
    hurried = turns <= len(items)
    found = []
    for item in items:
        track = item.track
        lacking = track.spaces - hand[item.colour]
        if lacking > wilds or track.locomotives > wilds:
            continue
        if track.kind == "tunnel" and lacking == wilds and not (stocked or hurried):
            continue
        urge = weights.long * track.spaces
        if not stocked and lacking > track.locomotives:
            urge -= weights.wild * (lacking - track.locomotives)
        if not item.needed:
            urge += -weights.spare_patience - weights.first * bool(plan.legs)
        elif stocked or hurried or urge + plan.hazard(track) * plan.served[track.link] >= weights.patience:
            urge += plan.hazard(track) * plan.stake(track.link) - weights.patience
        else:
            continue  # the stake is costly to find, and even the whole of its tickets would not be enough
        if urge >= 0 or stocked or hurried:
            found.append((item.needed and hurried, urge, -track.id, item))
    for *_, item in sorted(found, reverse=True):
        if not _ends_too_soon(view, plan, item.track, stocked):
            yield claim_for(item, hand)


def _ends_too_soon(view: RailView, plan: Plan, track: Track, stocked: bool) -> bool:
    """Whether a claim would end the game on tickets that could still be completed."""
    rest = [leg[0].spaces for leg in plan.legs if leg[0].link != track.link]
    trains = plan.link_costs.trains - track.spaces
    if plan.stations and trains <= view.rules.end_trains:
        return True
    return not in_time(rest, trains, view.rules, stocked)


def claim_for(item: PlannedClaim, hand: Hand) -> Claim:
    track = item.track
    cards = min(hand[item.colour], track.spaces - track.locomotives)
    return Claim(track.cities, track.track, payment(item.colour, cards, track.spaces - cards))


def preferred_draws(view: RailView, needs: CardNeeds) -> Iterator[Move]:
    weights = needs.plan.weights
    wants: dict[str, float] = {}
    for item in needs.items:
        if short := item.short:
            want = 1 + weights.take_near / short + weights.take_many * short
            if item.track.colour == GREY:
                want -= weights.take_grey
            if not item.needed:
                want *= weights.take_spare
            if want > wants.get(item.colour, 0):
                wants[item.colour] = want
    blind = weights.take + weights.take_blind * sum(wants.values())
    if view.step == "turn" and wants and LOCOMOTIVE in view.row:
        wants[LOCOMOTIVE] = weights.take_wild / max(1, needs.short - needs.wilds) + weights.take_wild_many
    return best_draws(view, wants, blind)


def best_draws(view: RailView, wants: dict[str, float], blind: float) -> Iterator[Move]:
    """The face-up card that is wanted most, if more than a blind one; then the other draws."""
    best = None
    for place, card in enumerate(view.row):
        if card in wants and wants[card] > blind:
            best, blind = TAKES[place][card], wants[card]
    if best:
        yield best
    yield DRAW
    yield from sorted(map(getitem, TAKES, view.row), key=lambda take: -wants.get(take.card, 0))


def _last_moves(view: RailView, plan: Plan) -> Iterator[Move]:
    if len(plan.stations) == 1 and not plan.legs:
        yield from stations_due(view, CardNeeds(plan, view.hand, 1), 1)
    yield from richest_claims(view, plan)


def richest_claims(view: RailView, plan: Plan) -> list[Move]:
    """The claims within reach, by what they would score at once."""
    board, link_costs = view.map, plan.link_costs
    by_links = [spaces and 1 for spaces in link_costs.spaces]
    finishing: dict[int, int] = {}
    for ticket in view.tickets:
        way = link_costs.way(ticket.cities, (), by_links) if ticket.valid else None
        if way and len(way) == 1:
            finishing[way[0]] = finishing.get(way[0], 0) + 2 * ticket.value
    if len(plan.legs) == 1 and not plan.stations:  # the plan's own way may be another than that
        link = plan.legs[0][0].link
        finishing[link] = max(finishing.get(link, 0), 2 * sum([t.value for t, _ in plan.network.ways]))
    ends, per_space = set(plan.ends), view.rules.longest_bonus / 20

    def gain(move: Any) -> float:
        track = board.track(move.cities, move.track)
        longer = 0 if ends.isdisjoint(track.ends) else per_space * track.spaces
        return board.points[track.spaces] + finishing.get(track.link, 0) + longer

    return sorted(claims(view.position, link_costs.seat, view.hand), key=gain, reverse=True)
