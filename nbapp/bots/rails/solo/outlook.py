"""The board at one turn, as the solo search prices it: black's threats, and the effort of each link."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from nbapp.board.map import GREY, Link, Ticket
from nbapp.board.paths import cheapest
from nbapp.bots.rails.map_stats import POINT, SAMPLE
from nbapp.bots.rails.network import LinkCosts
from nbapp.bots.rails.solo.weights import WEIGHTS
from nbapp.games.rails.cards import LOCOMOTIVE, Hand
from nbapp.games.rails.detours import detours
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules

TRAINS = 1 << 12
"""A branch's cost is its effort times this, plus its trains, so that one search adds up both."""
KIND_SHARE = 0.3
"""How much of the usual threat is left when the link is picked in the player's favour."""


def threats(position: Position, rules: RailRules, ticket: Ticket) -> dict[int, float]:
    """The chance of losing each link, if black draws this ticket. It never takes a double's second track."""
    paths = detours(position, ticket.cities, rules.occupied)
    links = paths.free_links() if paths else []
    picks = {"random": 1, "meanest": max(1, len(links) / 2)}.get(rules.segment, KIND_SHARE)
    return {link: picks / len(links) for link in links if len(position.map.links[link].tracks) == 1}


class SoloOutlook:
    """`deck` has the tickets that may yet be drawn, and `next_up` those that black may draw next."""

    def __init__(
        self, link_costs: LinkCosts, hand: Hand, deck: Sequence[Ticket], next_up: Sequence[Ticket]
    ) -> None:
        self.map, self.rules, self.hand = link_costs.map, link_costs.stats.rules, hand
        position = link_costs.position
        self.deck = deck = deck[:: 1 + len(deck) // (SAMPLE + 1)]
        found = {ticket: threats(position, self.rules, ticket) for ticket in deck}
        self.imminent = self._mean([found[t] for t in next_up if t in found] or list(found.values()))
        """For each link, the chance of losing it to the next block."""
        free = [link for link in self.map.links if position.is_free(link.id)]
        self.hazards = [(1 - WEIGHTS.spread) * chance for chance in self._mean(list(found.values()))]
        """The same for a later block, when black's paths will have moved."""
        for link in free:
            self.hazards[link.id] += WEIGHTS.spread / len(free) * (len(link.tracks) == 1)
        if not deck:  # with no ticket to draw, black takes any free link
            self.imminent = self.hazards = [chance / WEIGHTS.spread for chance in self.hazards]
        self.link_costs = link_costs.without(())
        self.link_costs.efforts = [self._effort(link_costs, link) for link in self.map.links]
        self.branch_costs = [self._branch_cost(link) for link in self.map.links]
        self.detour = cache(self._detour)

    def _mean(self, found: list[dict[int, float]]) -> list[float]:
        chances = [0.0] * len(self.map.links)
        for each in found:
            for link, chance in each.items():
                chances[link] += chance / len(found)
        return chances

    def held_for(self, link: Link, cards: Hand) -> int:
        """The most of these cards, locomotives apart, that could go towards a link."""
        barred = self.link_costs.position.barred[0]
        colours = {track.colour for track in link.tracks if not barred >> track.id & 1}
        suited = (
            n for card, n in cards.items() if card in colours or (GREY in colours and card != LOCOMOTIVE)
        )
        return min(link.spaces, max(suited, default=0))

    def _effort(self, usual: LinkCosts, link: Link) -> int | None:
        spaces, effort = usual.spaces[link.id], usual.efforts[link.id]
        if not spaces:  # its own, closed, or crossed by a station: 1 if that is built
            return effort if effort in (None, 0, 1) else round(POINT * WEIGHTS.station)
        if spaces > usual.trains:
            return None
        track, weights = link.tracks[0], usual.stats.weights
        cards = spaces + (track.kind == "tunnel") * weights.tunnel + track.locomotives * weights.ferry
        cost = WEIGHTS.claim + WEIGHTS.train * cards + WEIGHTS.risk * self.hazards[link.id]
        cost -= WEIGHTS.greed * self.map.points[spaces] + WEIGHTS.held * self.held_for(link, self.hand)
        return round(POINT * max(cost, 0.2 * spaces))

    def _branch_cost(self, link: Link) -> int | None:
        """What a link costs beyond the usual use of its trains."""
        spaces = self.link_costs.spaces[link.id]
        if not spaces:
            return spaces
        cost = WEIGHTS.branch_claim + WEIGHTS.branch_train * spaces - self.map.points[spaces]
        cost += WEIGHTS.branch_risk * self.hazards[link.id]
        return round(POINT * max(cost, 0.4 * spaces)) * TRAINS + spaces

    def _detour(self, link: int) -> tuple[float, int] | None:
        """The extra effort and trains of the way round a link."""
        costs = self.link_costs
        way = cheapest(self.map.neighbours, costs.without([link]).efforts, *self.map.links[link].ends)
        return way and (
            max(0, way[0] / POINT - costs.effort([link])),
            costs.length(way[1]) - costs.length([link]),
        )
