"""Evaluating a whole plan for a hand, and hill climbing from the planner's plan."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from nbapp.board.map import Track
from nbapp.board.paths import cheapest
from nbapp.board.trail import longest_trail
from nbapp.bots.rails.card_needs import CardNeeds, PlannedClaim, cards_to_draw
from nbapp.bots.rails.plan import Plan
from nbapp.bots.rails.tickets import expected_loss, logistic
from nbapp.games.rails.cards import Hand
from nbapp.games.rails.position import Position

TURN, IDLE_TRAIN = 4.0, 1.7
"""In points: for each turn, and for each train that must still be laid but has no track in view."""
MOST_TRACKS = 30
"""The longest path through more than these would take too long to find for every plan."""


class ScoredPlan(NamedTuple):
    """A plan that must use some links and must avoid others, and the points that it promises."""

    value: float
    plan: Plan
    given: frozenset[int]
    avoided: frozenset[int]


class PlanEvaluator:
    """Weighs one seat's plans against opponents, as they stand with one hand."""

    def __init__(self, plan: Plan, hand: Hand, turns: float) -> None:
        self.base, self.hand, self.turns = plan, hand, turns
        link_costs = self.link_costs = plan.link_costs
        self.rules, self.own = link_costs.stats.rules, link_costs.position.tracks(link_costs.seat)
        self._rival = (
            _rival_line(link_costs.position, link_costs.seat) if len(self.own) <= MOST_TRACKS else (0, 0)
        )
        self.weighed = 0
        """Plans weighed so far: the measure of the work done."""

    def _vary(self, given: frozenset[int], avoided: frozenset[int]) -> ScoredPlan:
        tickets = self.base.tickets
        network = (self.link_costs.without(avoided) if avoided else self.link_costs).serve(tickets, given)
        needed = frozenset(network.joins or ()).union(*[way for _, way in network.ways])
        plan = Plan(self.link_costs, tickets, network._replace(links=needed), sorted(given - needed))
        return ScoredPlan(self.value(plan), plan, given, avoided)

    def climb(self, most: int) -> ScoredPlan:
        """Steepest-ascent hill climbing, until no change helps or so many plans are evaluated."""
        best = ScoredPlan(self.value(self.base), self.base, frozenset(), frozenset())
        while True:
            found = [best]
            for given, avoided in dict.fromkeys(self._changes(best)):
                if self.weighed < most and self.link_costs.fits(given):
                    found.append(self._vary(given, avoided))
            found.sort(key=lambda scored: -scored.value)
            if found[0] is best:
                return best
            best = found[0]

    def _changes(self, scored: ScoredPlan) -> Iterator[tuple[frozenset[int], frozenset[int]]]:
        """Go round a link; add a rich one, alone or joined to the line; or lengthen the line."""
        _, plan, given, avoided = scored
        link_costs, board = self.link_costs, self.link_costs.map
        for leg in plan.legs:
            yield given - {leg[0].link}, avoided | {leg[0].link}
        left = CardNeeds(plan, self.hand, 0).left
        most, missing = max(left.values()), plan.weights.missing
        rich = sorted(
            plan.rich, key=lambda s: missing * max(0, s[2].spaces - left.get(s[2].colour, most)) - s[0]
        )
        for _, _, track in rich[:6]:
            if link_costs.spaces[track.link]:
                yield given | {track.link}, avoided
        if not self.rules.longest_bonus:
            return
        planned = plan.network.links | given
        onward = link_costs.without([*planned, *link_costs.own]).efforts
        for end in plan.ends:
            for _, link in board.neighbours[end]:
                if link_costs.spaces[link] and link not in planned:
                    yield given | {link}, avoided
        for a, b in self._gaps(plan):
            found = cheapest(board.neighbours, onward, a, b)
            way = found and found[1]
            if way and all(link_costs.spaces[link] for link in way):
                yield given.union(way), avoided

    def _gaps(self, plan: Plan) -> list[tuple[int, int]]:
        """From each end of the line to the nearest other loose ends of the network."""
        board = self.link_costs.map
        loose: set[int] = set()
        for track in self.own + [leg[0] for leg in plan.legs + plan.extras]:
            loose ^= set(track.ends)
        others = sorted(loose - set(plan.ends))
        return [
            (end, city)
            for end in plan.ends
            for city in sorted(others, key=board.tree(end).distance.__getitem__)[:2]
        ]

    def value(self, plan: Plan) -> float:
        """The points still to come, less the worth of the turns that they take and of what may go wrong."""
        self.weighed += 1
        # An opponent may well take longer than it must.
        needs = CardNeeds(plan, self.hand, self.turns + 3)
        items, trains = [], self.link_costs.trains
        for item in needs.items:
            if item.needed or trains > self.rules.end_trains:
                items.append(item)
                trains -= item.track.spaces
        turns = len(items) + len(plan.stations) + cards_to_draw(items, needs.wilds, plan) / 2
        cost = TURN * turns + IDLE_TRAIN * max(0, trains - self.rules.end_trains)
        return self._points(plan, [item.track for item in items]) - cost - self._risk(plan, items)

    def _points(self, plan: Plan, tracks: list[Track]) -> float:
        rules, network = self.rules, plan.network
        points = sum([self.link_costs.map.points[track.spaces] for track in tracks])
        points += sum([t.value for t in plan.tickets]) - 2 * sum([t.value for t in network.lost])
        points += rules.network_bonus * (network.joins is not None)
        return points - (rules.station_points + 2) * len(plan.stations) + self._line_worth(tracks)

    def _risk(self, plan: Plan, items: list[PlannedClaim]) -> float:
        hazards = self.link_costs.stats.hazards
        hazard = sum([hazards[item.track.link] * (1 if item.needed else 0.3) for item in items])
        return plan.weights.risk * hazard + expected_loss(
            self.link_costs, plan.network, sum(self.hand.values()), self.turns
        )

    def _line_worth(self, tracks: list[Track]) -> float:
        """The longest path bonus, which is also denied to a rival, by the odds of winning it."""
        if not self.rules.longest_bonus or len(self.own + tracks) > MOST_TRACKS:
            return 0
        expected, doubt = self._rival
        length = longest_trail(self.own + tracks)[0] - 0.1 * self.link_costs.trains
        return (
            2
            * self.rules.longest_bonus
            * logistic((length - expected) / (doubt + 0.04 * self.link_costs.trains))
        )


def _rival_line(position: Position, seat: int) -> tuple[float, float]:
    """How long the best opponent's line will be, and the doubt in that."""
    guesses = []
    for rival, trains in enumerate(position.trains):
        if rival != seat:
            tracks = position.tracks(rival)
            line, laid = longest_trail(tracks)[0], sum([track.spaces for track in tracks])
            growth = 0.6 * max(0, trains - 2) + (laid - line) * min(0.4, trains / 60)
            guesses.append((line + growth, 1 + 0.06 * trains))
    return max(guesses)
