"""Candidate moves: the few that are worth comparing, out of all that are legal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from nbapp.bots.rails.card_needs import CardNeeds
from nbapp.bots.rails.plan import Plan
from nbapp.bots.rails.policy import as_offered, decide, plan_for, preferred_draws, richest_claims, turns_left
from nbapp.bots.rails.tickets import rank_choices
from nbapp.games.protocol import Move, Pass
from nbapp.games.rails.moves import Claim, DrawTickets, Keep, Station, Take
from nbapp.games.rails.view import RailView


def candidates(view: RailView, moves: list[Move], most: int, plan: Plan | None = None) -> list[Move]:
    """The planner's move, then the likeliest rivals to it of each kind. No two come to the same thing."""
    if isinstance(moves[0], Pass):
        return moves
    plan = plan or plan_for(view)
    found: dict[object, Move] = {}
    for move in (decide(view, plan, moves), *_likely(view, plan, moves), *moves):
        if len(found) < most and move_key(move) not in found and (offered := as_offered(view, move, moves)):
            found[move_key(move)] = offered
    return list(found.values())


def move_key(move: Move) -> object:
    """A move without its payment, or its place in the row."""
    if isinstance(move, Claim):
        return move.cities, move.track
    if isinstance(move, Station):
        return move.kind, move.city
    return move.card if isinstance(move, Take) else move


def _likely(view: RailView, plan: Plan, moves: list[Any]) -> Iterator[Move]:
    turns = turns_left(view, plan)
    if view.step == "keep":
        yield from (Keep(kept) for _, kept in rank_choices(view, plan, [m.tickets for m in moves], turns))
    elif view.step in ("turn", "second_card"):
        needs = CardNeeds(plan, view.hand, turns)
        wanted = [(item.track.cities, item.track.track) for item in needs.items]
        claims = richest_claims(view, plan) if view.step == "turn" else []
        planned = [move for move in claims if move_key(move) in wanted]
        others = [move for move in claims if move_key(move) not in wanted]
        rest = [
            m
            for m in moves
            if isinstance(m, DrawTickets) or (isinstance(m, Station) and m.city in plan.stations)
        ]
        for row in zip_longest(planned, preferred_draws(view, needs), others, rest):
            yield from filter(None, row)
