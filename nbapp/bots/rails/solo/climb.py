"""Hill climbing to the best solo plan: first the links that the tickets need, then extra tracks."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from nbapp.board.map import Link, bits
from nbapp.bots.rails.card_needs import CardNeeds
from nbapp.bots.rails.solo.evaluation import SoloEvaluator, SoloPlan
from nbapp.bots.rails.solo.weights import WEIGHTS

LONG_LINK = 4
RESTARTS = 10
"""The most long links that a plan is begun afresh from."""
EXTRAS = 6
"""The tracks weighed for each extra one."""


class SoloClimb:
    def __init__(self, evaluator: SoloEvaluator, start: int = 0) -> None:
        self.evaluator, self.trees, self.link_costs = evaluator, evaluator.trees, evaluator.link_costs
        self.best = evaluator.score(self.trees.connect(start, self.trees.valid))
        self.values = {self.best.links: self.best.value}
        self.without: dict[int, float] = {}
        """For links of the plan, the value of the plan that goes round them."""
        self.tried = 1
        """Changes tried so far: the measure of the work done."""

    def run(self, most: int) -> SoloPlan:
        """Keep each change that helps, until none does or so many are tried."""
        self.tried += sum(1 for _ in islice(self._changes(most), most))
        return self.best

    def attempt(self, links: int) -> float:
        if links not in self.values:
            scored = self.evaluator.score(links)
            self.values[links] = scored.value
            if scored.value > self.best.value:
                self.best = scored
        return self.values[links]

    def _changes(self, most: int) -> Iterator[float]:
        trees = self.trees
        for link in self._long_links()[: min(RESTARTS, most // 8)] if self.best.links else ():
            if not self.best.links >> link & 1:
                yield self.attempt(trees.connect(1 << link, trees.valid))
        before = None
        while before is not self.best:
            before = self.best
            yield from self._go_round()
            yield from self._rework_tickets()
            yield self.attempt(trees.read(self.best.links).ticket_links)

    def _long_links(self) -> list[int]:
        """The easiest for their length first."""
        spaces, efforts = self.link_costs.spaces, self.link_costs.efforts
        found = enumerate(zip(efforts, spaces, strict=True))
        return [
            link for _, link in sorted((e / n, link) for link, (e, n) in found if e and n and n >= LONG_LINK)
        ]

    def _go_round(self) -> Iterator[float]:
        trees = self.trees
        for link in bits(self.best.links):
            if (links := self.best.links) >> link & 1:
                served = trees.read(links).ways
                self.without[link] = self.attempt(
                    trees.connect(trees.strip(links ^ 1 << link, served), served, link)
                )
                yield self.without[link]

    def _rework_tickets(self) -> Iterator[float]:
        """Put a lost ticket first; give one up; or find its way again."""
        trees = self.trees
        for i in trees.valid:
            links = self.best.links
            served = trees.read(links).ways
            if i not in served:
                yield self.attempt(trees.connect(trees.connect(0, [i]), trees.valid))
            elif served[i] and (rest := trees.strip(links, served.keys() - {i})) != links:
                yield self.attempt(trees.read(rest).needed)
                yield self.attempt(trees.connect(rest, trees.valid))

    def with_extras(self) -> SoloPlan:
        """The best plan, with tracks for its spare trains while any is worth adding."""
        best = self.evaluator.score(self.best.links, WEIGHTS.idle_least)
        while True:
            more = [
                self.evaluator.score(best.links | 1 << link, WEIGHTS.idle_least)
                for link in self._extras(best)
            ]
            self.tried += len(more)
            if (better := max([best, *more], key=lambda scored: scored.value)) is best:
                return best
            best = better

    def _extras(self, scored: SoloPlan) -> list[int]:
        outlook, costs = self.evaluator.outlook, self.link_costs
        needs, planned = CardNeeds(scored.plan, outlook.hand, 0), frozenset(bits(scored.links))
        cards = 2 * max(0, self.evaluator.turns - len(needs.items) - 1) + max(0, needs.wilds - needs.short)
        room = costs.trains - costs.length(planned)

        def promise(link: Link) -> Iterator[tuple[float, int]]:
            spaces = costs.spaces[link.id]
            if spaces and spaces <= room and link.id not in planned:
                lacking = spaces - outlook.held_for(link, needs.left)
                worth = (
                    outlook.map.points[spaces] - 0.8 * spaces - 1.2 * lacking - 20 * outlook.hazards[link.id]
                )
                if lacking <= cards:
                    yield -worth, link.id

        ranked = sorted(found for link in outlook.map.links for found in promise(link))
        return list(islice((link for _, link in ranked if costs.fits(planned | {link})), EXTRAS))
