"""The beginner: it follows its tickets and pays its way, with the mistakes of someone's first few games."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import Any

from nbapp.bots.rails.plan import Plan
from nbapp.bots.rails.policy import decide, plan_for
from nbapp.bots.rails.weights import BEGINNER
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.moves import Claim, Keep, Take
from nbapp.games.rails.view import RailView

IMPULSE_CHANCE = 0.45
SHORT_ROUTE = 3
MANY_TICKETS = 5


def beginner(view: RailView, moves: list[Move], rng: random.Random) -> Move:
    """It keeps too many tickets, builds them one at a time, and cannot resist a locomotive or a short route."""
    if view.step == "keep":
        return decide(view, plan_for(view, BEGINNER), _most_tickets(moves))
    plan = _plan_for_one_ticket(view)
    move = decide(view, plan, moves)
    if view.step != "turn" or move.kind not in ("draw", "take"):
        return move
    if rng.random() < IMPULSE_CHANCE and (tempting := list(_short_routes_nearby(view, plan, moves))):
        return rng.choice(tempting)
    return next((m for m in moves if isinstance(m, Take) and m.card == LOCOMOTIVE), move)


def _most_tickets(moves: list[Any]) -> list[Any]:
    """The choices that keep every valid ticket that can be kept, or many from a large deal."""

    def valid(move: Move) -> int:
        return sum([ticket.valid for ticket in move.tickets]) if isinstance(move, Keep) else 0

    most = min(MANY_TICKETS, max(map(valid, moves)))
    return [move for move in moves if valid(move) >= most]


def _plan_for_one_ticket(view: RailView) -> Plan:
    """For the smallest that is unfinished and within reach, with no thought for the others."""
    for ticket in sorted(view.tickets, key=lambda ticket: ticket.value):
        plan = plan_for(view._replace(tickets=(ticket,)), BEGINNER)
        if plan.legs or plan.stations:
            return plan
    return plan_for(view._replace(tickets=()), BEGINNER)


def _short_routes_nearby(view: RailView, plan: Plan, moves: list[Move]) -> Iterator[Claim]:
    """Those beside its own that leave it the trains for the ticket in hand."""
    spare = plan.link_costs.trains - plan.trains - view.rules.end_trains - 1
    for move in moves:
        if (
            isinstance(move, Claim)
            and sum(move.paid.values()) <= min(SHORT_ROUTE, spare)
            and any(city in plan.link_costs.pieces for city in move.cities)
        ):
            yield move
