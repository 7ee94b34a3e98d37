"""What a set of links is worth in solo: its points, its risks, and the tickets that it could still draw."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb, inf, sqrt
from typing import NamedTuple

from nbapp.board.map import Ticket, bits
from nbapp.board.paths import grow
from nbapp.bots.rails.card_needs import CardNeeds, cards_to_draw
from nbapp.bots.rails.map_stats import POINT
from nbapp.bots.rails.network import PlannedNetwork
from nbapp.bots.rails.plan import Plan
from nbapp.bots.rails.solo.outlook import TRAINS, SoloOutlook
from nbapp.bots.rails.solo.trees import TicketTrees, TicketWays
from nbapp.bots.rails.solo.weights import WEIGHTS
from nbapp.bots.rails.tickets import logistic


class SoloPlan(NamedTuple):
    value: float
    links: int
    plan: Plan
    stakes: dict[int, float]
    """The points lost with each link that black could take."""
    draw_gain: float
    """What a draw of tickets would add."""
    free_turns: float
    """Those that its tickets do not need."""
    spare_turns: float
    """Those left when every train is laid."""


class SoloEvaluator:
    """Weighs plans for one set of tickets."""

    def __init__(self, outlook: SoloOutlook, tickets: tuple[Ticket, ...], turns: float) -> None:
        self.outlook, self.tickets, self.turns = outlook, tickets, turns
        self.link_costs, self.rules, self.map = outlook.link_costs, outlook.rules, outlook.map
        self.trees = TicketTrees(self.link_costs, tickets)
        number = self.map.number
        self._deck = [
            (number[t.cities[0]], number[t.cities[1]], t.value) for t in outlook.deck if t not in tickets
        ]

    def score(self, links: int, idle: float = WEIGHTS.idle) -> SoloPlan:
        """`idle` is the worth of a train that the links leave over."""
        found = self.trees.read(links)
        plan = self._plan(links, found)
        needs = CardNeeds(plan, self.outlook.hand, 0)
        bonus = self.rules.network_bonus * (plan.network.joins is not None)
        value: float = bonus + sum([self.map.points[item.track.spaces] for item in needs.items])
        value += sum([t.value for t in self.tickets]) - 2 * sum([t.value for t in plan.network.lost])
        value -= (self.rules.station_points + 2) * len(plan.stations)

        drawing = cards_to_draw(needs.items[: len(plan.legs)], needs.wilds, plan) / 2
        free = self.turns - len(plan.legs) - len(plan.stations) - drawing
        if plan.legs:
            value -= self._lateness(free, drawing) * (
                bonus + 2 * sum([t.value for t, _ in plan.network.ways])
            )
        stakes = self._stakes(needs, bonus)
        value -= self._blocking(needs, stakes)

        left = free
        if plan.extras:
            left -= len(plan.extras) + cards_to_draw(needs.items, needs.wilds, plan) / 2 - drawing
        gain = self._draw_gain(plan, found, free, bonus)
        rest, spare = self._rest(needs, left, gain, idle)
        return SoloPlan(value + rest, links, plan, stakes, gain, free, spare)

    def _plan(self, links: int, found: TicketWays) -> Plan:
        tickets, needed = self.trees.tickets, frozenset(bits(found.needed))
        own_tracks = found.joined and all(self.link_costs.spaces[link] for link in needed)
        network = PlannedNetwork(
            needed,
            tuple([(tickets[i], list(bits(way))) for i, way in found.ways.items() if way]),
            tuple([ticket for i, ticket in enumerate(tickets) if i not in found.ways]),
            frozenset(bits(found.joins & ~found.ticket_links)) if own_tracks else None,
        )
        extras = [link for link in bits(links & ~found.needed) if self.link_costs.spaces[link]]
        return Plan(self.link_costs, self.tickets, network, extras)

    @staticmethod
    def _lateness(free: float, drawing: float) -> float:
        """The share of what is at stake that is lost to black's last train."""
        margin = free + 0.5 - WEIGHTS.margin * min(1, drawing / 2)
        return 0.6 * WEIGHTS.swing * logistic(-margin / (0.1 + WEIGHTS.doubt * sqrt(drawing)))

    def _stakes(self, needs: CardNeeds, bonus: int) -> dict[int, float]:
        plan, stakes = needs.plan, {}
        reach = WEIGHTS.spare_reach * (self.link_costs.trains - plan.trains) + WEIGHTS.shared
        for item in needs.items:
            if not self.outlook.hazards[link := item.track.link]:
                continue
            if not item.needed:
                stakes[link] = WEIGHTS.extra_stake * self.map.points[item.track.spaces]
                continue
            stakes[link] = swing = WEIGHTS.swing * (bonus + plan.served[link])
            if detour := self.outlook.detour(link):
                found = (1 - WEIGHTS.cut_off) * logistic((reach - detour[1]) / 2)
                stakes[link] -= found * max(0, swing - WEIGHTS.detour - WEIGHTS.detour_effort * detour[0])
        return stakes

    def _blocking(self, needs: CardNeeds, stakes: dict[int, float]) -> float:
        """The points that black can expect to take, if the links with most risk for their work come first."""
        hazards, jobs = self.outlook.hazards, []
        for item in needs.items:
            if (link := item.track.link) in stakes:
                work = 1 + WEIGHTS.wait_card * item.short
                jobs.append((hazards[link] * stakes[link] / work, work, link))
        loss, waited = 0.0, -0.5
        for _, work, link in sorted(jobs, reverse=True):
            waited += work
            blocks = hazards[link] * waited * WEIGHTS.wait
            loss += stakes[link] * blocks / (1 + blocks / 2)
        return loss

    def _draw_gain(self, plan: Plan, found: TicketWays, free: float, bonus: int) -> float:
        """Each ticket in the deck gains its value, less the branches to its cities; or loses, if they are too long."""
        if free < 1 or not self._deck or not self.tickets:
            return -inf if free < 1 or not self._deck else 0
        costs = self.outlook.branch_costs.copy()
        for leg in plan.legs + plan.extras:
            costs[leg[0].link] = 0
        far = grow(self.map.neighbours, costs, self.trees.ends[next(iter(found.ways), 0)][0]).distance
        spare = self.link_costs.trains - plan.trains
        room = max(0, min(WEIGHTS.branch_trains * spare, (free - 2) / WEIGHTS.branch_turns))
        gains = []
        for a, b, value in self._deck:
            gain = -value - WEIGHTS.bonus_lost * bonus
            if a in far and b in far and (cost := far[a] + far[b]) % TRAINS <= room:
                gain = max(gain, value - cost // TRAINS / POINT)
            gains.append(gain)
        rules = self.rules
        if rules.uses_random:  # red and blue cards pair in many ways, but those ways share their cities
            return offer_gain(sorted(gains), rules.later_cards, 2 * rules.later_cards - 1)
        return offer_gain(sorted(gains), rules.later_dealt, rules.later_dealt)

    def _rest(self, needs: CardNeeds, turns: float, gain: float, idle: float) -> tuple[float, float]:
        """The worth of the trains and turns left over, spent on tracks or on draws; and the turns to spare."""
        trains: float = self.link_costs.trains - sum([item.track.spaces for item in needs.items])
        trains = max(0, trains - WEIGHTS.idle_lost) if trains > self.rules.end_trains else 0.3 * trains
        laying = trains * WEIGHTS.idle_claims + max(0, trains - max(0, needs.wilds - needs.short)) / 2
        spare = turns - laying
        if turns < 0:
            return WEIGHTS.late * turns, spare

        def draws(turns: float) -> float:
            turns = max(0, turns - WEIGHTS.reserve)
            return WEIGHTS.future * max(0, gain) * turns / (1 + WEIGHTS.fading * turns)

        laid = idle * trains * (turns / laying if spare < 0 else 1)
        return max(laid + draws(spare) + WEIGHTS.spare_turn * max(0, spare), draws(turns)), spare


def offer_gain(gains: Sequence[float], dealt: int, tries: int) -> float:
    """The expected best of so many tries at some sorted gains, and a share of the others worth keeping."""
    tries = min(tries, len(gains))
    ways = comb(len(gains), tries)
    best = [gain * comb(i, tries - 1) / ways for i, gain in enumerate(gains)]
    kept = min(dealt, tries) * sum([gain for gain in gains if gain > 0]) / len(gains)
    return sum(best) + WEIGHTS.others * max(0, kept - sum([share for share in best if share > 0]))
