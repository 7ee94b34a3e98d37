"""The spoiler: a planner that guesses its opponents' tickets from their routes, and takes the links they need."""

from __future__ import annotations

import random
from collections import Counter
from functools import lru_cache
from math import inf
from typing import NamedTuple

from nbapp.board.map import Map, Track, bits
from nbapp.bots.rails.card_needs import CardNeeds
from nbapp.bots.rails.map_stats import MapStats
from nbapp.bots.rails.network import LinkCosts, in_time
from nbapp.bots.rails.plan import Plan
from nbapp.bots.rails.policy import decide, plan_for, turns_left
from nbapp.games.protocol import Move
from nbapp.games.rails.moves import Claim
from nbapp.games.rails.position import Position
from nbapp.games.rails.scoring import networks
from nbapp.games.rails.view import RailView

CORRIDOR = 2
"""A track is on a ticket's way if a path through it is at most so many spaces longer than the shortest."""
GUESSES = 2
"""Of each kind: printed tickets, and gaps between an opponent's networks."""
LEAST_GAIN = 9.0
"""The points by which a block's harm must exceed its cost."""
DETOUR, NEW_LINK = 2.0, 2.0
"""The harm of a detour, in points: for each extra train, and for each link that wants new cards."""
OWN_TRAIN, OWN_CARD = 2.0, 1.0
"""The cost of a block: for each train, and for each card that its own tickets wanted."""
TURNS_A_CARD, SPARE_TRAINS = 0.7, 3
"""What it keeps back for its own tickets."""


class GuessedTicket(NamedTuple):
    cities: tuple[str, str]
    value: int
    chance: float


def spoiler(view: RailView, moves: list[Move], rng: random.Random) -> Move:
    if len(moves) == 1:
        return moves[0]
    plan = plan_for(view)
    block = _best_block(view, plan, moves) if view.step == "turn" else None
    return block or decide(view, plan, moves)


def _best_block(view: RailView, plan: Plan, moves: list[Move]) -> Claim | None:
    """The claim that does most harm for its cost."""
    opponents = [
        _ways_of(plan.link_costs.stats, view.position, rival)
        for rival, held in enumerate(view.position.held)
        if held and rival != view.seat
    ]
    wanted = {cities for opponent in opponents for cities in opponent.wanted}
    best, most = None, LEAST_GAIN
    for move in moves:
        if isinstance(move, Claim) and move.cities in wanted:
            track = view.map.track(move.cities, move.track)
            harm = max([opponent.harm(track.link) for opponent in opponents])
            if harm and (gain := harm - _cost(view, plan, track, move)) > most:
                best, most = move, gain
    return best


def _cost(view: RailView, plan: Plan, track: Track, move: Claim) -> float:
    """In points. It is infinite if the spoiler's own tickets would be left without the trains or the time."""
    if track.link in plan.network.links:
        return 0 if _leaves_trains(view, plan, track, 0) else inf
    before = CardNeeds(plan, view.hand, 0)
    after = CardNeeds(plan, {card: held - move.paid.get(card, 0) for card, held in view.hand.items()}, 0)
    lacked, lacking = (max(0, needs.short - needs.wilds) for needs in (before, after))
    turns = len(plan.legs) + TURNS_A_CARD * lacking
    if plan.legs and (turns > turns_left(view, plan) or not _leaves_trains(view, plan, track, SPARE_TRAINS)):
        return inf
    return OWN_TRAIN * track.spaces - view.map.points[track.spaces] + OWN_CARD * (lacking - lacked)


def _leaves_trains(view: RailView, plan: Plan, track: Track, spare: int) -> bool:
    rest = [leg[0].spaces for leg in plan.legs if leg[0].link != track.link]
    return in_time(rest, plan.link_costs.trains - track.spaces - spare, view.rules, False)


class OpponentWays:
    """The links that an opponent's guessed tickets lack, and that one claim would close to it."""

    def __init__(self, stats: MapStats, position: Position, rival: int) -> None:
        self.link_costs = costs = LinkCosts(stats, position, rival)
        self.wanted: dict[tuple[str, str], list[tuple[GuessedTicket, list[int]]]] = {}
        """For a link's cities, each ticket that would cross it, with the links that the ticket lacks."""
        self._harms: dict[int, float] = {}
        for guess in guess_tickets(stats, position.held[rival]):
            way = costs.way(guess.cities, (), costs.efforts) or []
            if costs.length(way) <= costs.trains:
                for link in map(stats.map.links.__getitem__, way):
                    if not position.doubles_open or (link.mask & ~position.barred[rival]).bit_count() == 1:
                        self.wanted.setdefault(link.cities, []).append((guess, way))

    def harm(self, link: int) -> float:
        """The points that the opponent can expect to lose with the link: by a detour, or with the ticket."""
        if link not in self._harms:
            costs, harm = self.link_costs, 0.0
            for guess, way in self.wanted.get(costs.map.links[link].cities, ()):
                around = costs.way(guess.cities, (), costs.without([link]).efforts)
                loss: float = 2 * guess.value
                if around is not None and costs.length(around) <= costs.trains:
                    longer = costs.length(around) - costs.length(way)
                    loss = min(loss, DETOUR * longer + NEW_LINK * len(set(around) - set(way)))
                harm += guess.chance * max(0, loss)
            self._harms[link] = harm
        return self._harms[link]


_ways_of = lru_cache(maxsize=8)(OpponentWays)


@lru_cache(maxsize=8)
def guess_tickets(stats: MapStats, held: int) -> list[GuessedTicket]:
    """The unfinished tickets that a seat's tracks point to. Networks that lie apart are taken to want joining."""
    board = stats.map
    pieces = networks(board.tracks[i] for i in bits(held))
    fits = []
    for cities, value, corridor in _corridors(board) if stats.rules.uses_printed else ():
        if (along := (corridor & held).bit_count()) and pieces.get(cities[0], 0) != pieces.get(cities[1]):
            signs = along + (cities[0] in pieces) + (cities[1] in pieces)
            fits.append((signs - board.distance(*cities) / 10, signs, cities, value))
    guesses = [
        GuessedTicket(cities, value, min(0.8, signs / 5))
        for fit, signs, cities, value in sorted(fits, reverse=True)[:GUESSES]
        if fit > 1
    ]
    main, *others = (city for city, _ in Counter(pieces.values()).most_common(1 + GUESSES))
    return guesses + [GuessedTicket((main, city), board.distance(main, city), 0.6) for city in others]


@lru_cache(maxsize=16)
def _corridors(board: Map) -> list[tuple[tuple[str, str], int, int]]:
    """Each printed ticket's cities and value, and the tracks on its way."""
    found = []
    for ticket in dict.fromkeys(board.tickets):
        a, b = map(board.city, ticket.cities)
        from_a, from_b = board.tree(a).distance, board.tree(b).distance
        tracks = 0
        for link in board.links:
            u, v = link.ends
            if min(from_a[u] + from_b[v], from_a[v] + from_b[u]) + link.spaces <= from_a[b] + CORRIDOR:
                tracks |= link.mask
        found.append((ticket.cities, ticket.value, tracks))
    return found
