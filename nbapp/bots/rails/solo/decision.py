"""One decision in solo: which tickets to keep, or how to spend a turn on the best plan."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from nbapp.board.map import GREY, Ticket, Track
from nbapp.bots.rails.card_needs import CardNeeds, PlannedClaim, hand_before_turn
from nbapp.bots.rails.network import in_time
from nbapp.bots.rails.plan import Plan
from nbapp.bots.rails.policy import (
    as_offered,
    best_draws,
    claim_for,
    decide,
    plan_for,
    stations_due,
    turns_left,
)
from nbapp.bots.rails.solo.climb import SoloClimb
from nbapp.bots.rails.solo.evaluation import SoloEvaluator, SoloPlan
from nbapp.bots.rails.solo.outlook import SoloOutlook
from nbapp.bots.rails.solo.weights import WEIGHTS
from nbapp.bots.rails.tickets import logistic, rank_choices
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.moves import DRAW_TICKETS, Claim, Keep, Station
from nbapp.games.rails.payment import Price
from nbapp.games.rails.scoring import results
from nbapp.games.rails.view import RailView

CHOICES, FINALISTS = 12, 4
"""The sets of tickets that are planned for, and those whose plans are then improved."""
MOST_SPARE_TRAINS = 30
TURNS_A_TRAIN = 0.7


class TurnPlan(NamedTuple):
    core: SoloPlan
    """What the tickets need."""
    plan: Plan
    """With the extra tracks."""
    urgency: dict[int, float]
    """For each link, the points that black's next block can expect to take with it."""
    tried: int


Decks = tuple[tuple[Ticket, ...], tuple[Ticket, ...]]


def ticket_decks(view: RailView, plan: Plan) -> Decks:
    """The tickets that may be drawn, those on offer included, and those that black may draw next."""
    if view.rules.uses_random or not view.supply:
        return tuple(
            [Ticket(cities, value, "random") for cities, _, _, value in plan.link_costs.stats.drawable]
        ), ()
    pile, tickets = view.supply.printed, view.supply.cards.tickets
    offered = view.offer.printed if view.offer else ()
    return (*[tickets[card] for card in pile.cards()], *offered), tuple([tickets[card] for card in pile.bag])


@lru_cache(maxsize=8)
def _plan_turn(
    usual: Plan, hand: tuple[tuple[str, int], ...], decks: Decks, turns: float, most: int
) -> TurnPlan:
    outlook = SoloOutlook(usual.link_costs, dict(hand), *decks)
    climb = SoloClimb(SoloEvaluator(outlook, usual.tickets, turns))
    core, whole = climb.run(most), climb.with_extras()
    urgency = {}
    for link, stake in whole.stakes.items():
        if link in climb.without and link in whole.plan.network.links:
            stake = WEIGHTS.estimated_loss * stake + WEIGHTS.searched_loss * max(
                0, core.value - climb.without[link]
            )
        urgency[link] = stake * outlook.imminent[link]
    return TurnPlan(core, whole.plan, urgency, climb.tried)


class SoloDecision:
    """`most` is the number of changes that a plan may be put through."""

    def __init__(self, view: RailView, most: int) -> None:
        self.view, self.most, self.usual = view, most, plan_for(view)
        self.turns = turns_left(view, self.usual)
        self.tried = 0
        """The measure of the work done."""

    @cached_property
    def turn(self) -> TurnPlan:
        """A second card is drawn for the plan of the first, so that one search serves both."""
        hand, decks = tuple(hand_before_turn(self.view).items()), ticket_decks(self.view, self.usual)
        found = _plan_turn(self.usual, hand, decks, self.turns, self.most)
        self.tried += found.tried * (self.view.step == "turn")
        return found

    def best_move(self, moves: list[Any]) -> Move:
        view = self.view
        if view.step == "keep":
            return self._keep(moves)
        for preferred in self._last_moves(moves) if self._is_last_turn else self._preferred_moves():
            if move := as_offered(view, preferred, moves):
                return move
        return decide(view, self.turn.plan, moves)

    @property
    def _is_last_turn(self) -> bool:
        return self.turns <= 1 and self.view.step == "turn"

    def _keep(self, moves: list[Keep]) -> Keep:
        view, usual = self.view, self.usual
        ranked = rank_choices(view, usual, [move.tickets for move in moves], self.turns)
        outlook = SoloOutlook(usual.link_costs, view.hand, *ticket_decks(view, usual))
        turns = self.turns - (not (view.offer and view.offer.first))
        before = SoloClimb(SoloEvaluator(outlook, view.tickets, turns))
        start, climbs = before.run(self.most // 2).links, {}
        for _, kept in ranked[:CHOICES]:
            climb = climbs[kept] = SoloClimb(SoloEvaluator(outlook, view.tickets + kept, turns), start)
            climb.attempt(climb.trees.connect(0, climb.trees.valid))

        def worth(kept: tuple[Ticket, ...]) -> float:
            return climbs[kept].best.value + WEIGHTS.keep * len(kept)

        finalists = sorted(climbs, key=worth, reverse=True)[:FINALISTS]
        for kept in finalists:
            climbs[kept].run(self.most // 2)
        self.tried += before.tried + sum([climb.tried for climb in climbs.values()])
        return Keep(max(finalists, key=worth))

    def _last_moves(self, moves: list[Move]) -> list[Move]:
        """By the final score. A draw of tickets may still find some that are complete."""
        view = self.view

        def total(move: Move | None) -> float:
            position = view.position
            if isinstance(move, Claim):
                position = position.claim(0, view.map.track(move.cities, move.track))
            elif isinstance(move, Station):
                position = position.build(0, move.city)
            return results(position, [view.tickets], view.rules)[0].total

        now = total(None)
        outlook = SoloOutlook(self.usual.link_costs, view.hand, *ticket_decks(view, self.usual))
        gains = {"draw_tickets": SoloEvaluator(outlook, view.tickets, 1).score(0).draw_gain}
        return sorted(
            moves, key=lambda m: now - total(m) if type(m) in (Claim, Station) else -gains.get(m.kind, 0)
        )

    def _preferred_moves(self) -> Iterator[Move]:
        needs = CardNeeds(self.turn.plan, self.view.hand, 0)
        if self.view.step == "turn":
            drawing = self._wants_tickets()
            yield from self._claims(needs, drawing)
            if drawing:
                yield from DRAW_TICKETS.values()
                yield from self._claims(needs, False)
            yield from stations_due(self.view, needs, self.turns)
        yield from self._draws(needs)

    def _wants_tickets(self) -> bool:
        core = self.turn.core
        trains = min(core.plan.link_costs.trains - core.plan.trains, core.free_turns / TURNS_A_TRAIN)
        price = WEIGHTS.draw + WEIGHTS.draw_urgency * sum(self.turn.urgency.values())
        price += WEIGHTS.draw_random * self.view.rules.uses_random
        price += WEIGHTS.draw_hurried * logistic(WEIGHTS.draw_turns - core.spare_turns)
        return core.draw_gain > price - WEIGHTS.draw_trains * min(trains, MOST_SPARE_TRAINS)

    def _claims(self, needs: CardNeeds, drawing: bool) -> Iterator[Claim]:
        """Those that cannot wait; and any, once all the cards are in hand and no tickets are to be drawn."""
        view, hand, plan = self.view, self.view.hand, needs.plan
        stocked = needs.short <= needs.wilds or not (view.deck_size or any(view.discards.values()))
        hurried = self.turns <= len(needs.items) or self.turn.core.free_turns < 1
        found = []
        for item in needs.items:
            track = item.track
            if self._ends_too_soon(needs, track, drawing):
                continue
            due = stocked or (item.needed and self.turns <= len(plan.legs) + 1)
            for colour in dict.fromkeys([item.colour] if stocked else [item.colour, self._most_held(track)]):
                cards = min(hand[colour], track.spaces - track.locomotives)
                wilds = track.spaces - cards
                if wilds > needs.wilds or (track.kind == "tunnel" and not due and self._bare(track, colour)):
                    continue
                urge = self.turn.urgency.get(track.link, 0)
                urge -= WEIGHTS.patience if item.needed else WEIGHTS.extra_patience
                if not stocked:
                    own = (track.spaces - track.locomotives - item.short) * (colour == item.colour)
                    urge -= WEIGHTS.wild * (wilds - track.locomotives) + WEIGHTS.borrow * (cards - own)
                if urge >= 0 or (due and not drawing):
                    found.append((hurried and item.needed, urge, -track.id, colour, track))
        for *_, colour, track in sorted(found, key=lambda each: each[:3], reverse=True):
            yield claim_for(PlannedClaim(track, colour, 0, True), hand)

    def _most_held(self, track: Track) -> str:
        return max(Price.of(track).colours, key=self.view.hand.__getitem__)

    def _bare(self, track: Track, colour: str) -> bool:
        """Whether no card would be left for a tunnel's extra cost."""
        return self.view.hand[colour] + self.view.hand[LOCOMOTIVE] == track.spaces

    def _ends_too_soon(self, needs: CardNeeds, track: Track, drawing: bool) -> bool:
        """Whether a claim would end the game, or leave too few trains, with some of the plan still to do."""
        rules, trains = self.view.rules, needs.plan.link_costs.trains - track.spaces
        if trains <= rules.end_trains and (drawing or needs.plan.stations):
            return True
        everything = self.turns >= len(needs.items)
        rest = [i.track.spaces for i in needs.items if i.track is not track and (i.needed or everything)]
        return not in_time(rest, trains, rules, True)

    def _draws(self, needs: CardNeeds) -> Iterator[Move]:
        wants: dict[str, float] = {}
        most_urgent = 0.0
        for item in needs.items:
            if item.short:
                urgency = self.turn.urgency.get(item.track.link, 0) / item.short
                want = 1 + WEIGHTS.take_urgent * urgency - WEIGHTS.take_grey * (item.track.colour == GREY)
                want *= 1 if item.needed else WEIGHTS.take_extra
                wants[item.colour] = max(want, wants.get(item.colour, 0))
                most_urgent = max(most_urgent, urgency)
        blind = WEIGHTS.take + WEIGHTS.take_blind * sum(wants.values())
        if self.view.step == "turn" and needs.short:
            near = WEIGHTS.take_wild_near / max(1, needs.short - needs.wilds)
            wants[LOCOMOTIVE] = WEIGHTS.take_wild + near + WEIGHTS.take_wild_urgent * most_urgent
        return best_draws(self.view, wants, blind)
