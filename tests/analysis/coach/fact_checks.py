"""Checks each kind of fact against the board, with networkx and the engine, and none of the coach's code."""

import random
from collections import Counter
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise, product, tee
from math import ceil, sqrt

import networkx as nx
import pytest

from nbapp.analysis.coach import facts
from nbapp.games.chance import Sampled
from nbapp.games.protocol import Pass, Step
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.position import BLACK
from nbapp.games.rails.state import RailState


@dataclass(frozen=True)
class Player:
    """The seat to move, in the whole state or in an imagined change to it."""

    state: RailState
    seat: int
    spent: int = 0
    """Cards that have left the hand in the imagined change."""

    def changed(self, position, spent=0):
        state = self.state.copy()
        state.position = position
        return replace(self, state=state, spent=self.spent + spent)

    def claiming(self, *tracks, spent=0):
        position = self.state.position
        for track in tracks:
            position = position.claim(self.seat, track)
        return self.changed(position, spent)

    @property
    def trains(self):
        return self.state.position.trains[self.seat]

    @property
    def hand(self):
        return self.state.hands[self.seat]

    @property
    def tickets(self):
        return self.state.tickets[self.seat]

    @cached_property
    def owners(self):
        position = self.state.position
        return {
            track: owner for owner in (BLACK, *range(self.state.players)) for track in position.tracks(owner)
        }

    def twins(self, track):
        return self.state.position.map.links[track.link].tracks

    def is_open(self, track, seat=None):
        claimers = {self.owners.get(twin) for twin in self.twins(track)} - {None, BLACK}
        closed = (self.seat if seat is None else seat) in claimers or (
            claimers and not self.state.position.doubles_open
        )
        return track not in self.owners and not closed

    @cached_property
    def own(self):
        return nx.Graph(
            [(*t.cities, {"spaces": t.spaces}) for t, by in self.owners.items() if by == self.seat]
        )

    def joined(self, loans=()):
        """Whether each ticket is joined by the seat's routes and some borrowed ones."""
        graph = nx.Graph([*self.own.edges, *loans])
        piece = {city: i for i, cities in enumerate(nx.connected_components(graph)) for city in cities}
        return [t.valid and piece.get(t.cities[0], -1) == piece.get(t.cities[1], -2) for t in self.tickets]

    def lendable(self, city):
        return {t.cities for t, by in self.owners.items() if city in t.cities and by != self.seat}

    @cached_property
    def loans(self):
        """Every use of the stations, and what it joins."""
        options = [sorted(self.lendable(city)) for city in self.state.position.stations[self.seat]]
        return {loans: self.joined(loans) for loans in product(*filter(None, options))}

    @cached_property
    def done(self):
        def worth(joined):
            return sum(t.value for t, ok in zip(self.tickets, joined, strict=True) if ok), sum(joined)

        return {t for t, ok in zip(self.tickets, max(self.loans.values(), key=worth), strict=True) if ok}

    @cached_property
    def graph(self):
        graph = nx.Graph()
        graph.add_nodes_from(self.state.position.map.cities)
        graph.add_edges_from(
            (*t.cities, {"spaces": t.spaces}) for t in self.state.position.map.tracks if self.is_open(t)
        )
        graph.add_edges_from(self.own.edges, spaces=0)
        return graph

    def way(self, ticket, without=None):
        """The lengths still to claim on the way with fewest trains, then routes. None if there is none."""
        ways = []
        for loans, joined in self.loans.items():
            if all(ok for t, ok in zip(self.tickets, joined, strict=True) if t in self.done):
                graph = self.graph.copy() if loans or without else self.graph
                graph.remove_edges_from([without.cities] if without else [])
                graph.add_edges_from(loans, spaces=0)
                if nx.has_path(graph, *ticket.cities):
                    path = nx.dijkstra_path(
                        graph, *ticket.cities, lambda a, b, e: e["spaces"] * 1000 + (e["spaces"] > 0)
                    )
                    ways.append([n for a, b in pairwise(path) if (n := graph[a][b]["spaces"])])
        return min(ways, key=lambda way: (sum(way), len(way)), default=None)

    def needs(self, ticket, without=None):
        way = self.way(ticket, without)
        return None if way is None else sum(way)

    @cached_property
    def later_turns(self):
        """Yields once for each turn that can follow this one. The engine is asked, by letting everyone pass."""

        def turns():
            state, chance = self.state.copy(), Sampled(random.Random(0))
            dealing = state.steps[-1].kind == "keep" and state.steps[-1].data.first
            state.steps = [Step("turn", 0 if dealing else self.seat)]
            if not dealing:
                state.apply(Pass(), chance)
            while state.steps:
                state.passes, step = -1, state.steps[-1]
                if (step.kind, step.seat) == ("turn", self.seat):
                    yield
                state.apply(state.moves()[0] if step.kind == "block" else Pass(), chance)

        return tee(turns(), 1)[0]

    def has_turns(self, wanted):
        return len(list(islice(copy(self.later_turns), wanted))) == wanted

    def can_build(self, lengths, drawn=0):
        """With the luckiest cards. `drawn` are those still to come in this turn."""
        lacking = sum(lengths) - sum(self.hand.values()) + self.spent - drawn
        return sum(lengths) <= self.trains and self.has_turns(len(lengths) + ceil(max(0, lacking) / 2))

    def can_pay(self, track, hand):
        colours = [c for c in hand if c != LOCOMOTIVE and track.colour in (c, "grey")]
        wild = hand[LOCOMOTIVE]
        return wild >= track.locomotives and max(hand[c] for c in colours) + wild >= track.spaces

    def can_claim(self, track):
        return self.is_open(track) and track.spaces <= self.trains and self.can_pay(track, self.hand)

    @property
    def one_network(self):
        cities = {city for ticket in self.tickets for city in ticket.cities}
        return any(cities <= piece for piece in nx.connected_components(self.own))

    @property
    def longest(self):
        def onward(city, used):
            steps = ((o, frozenset((city, o)), e["spaces"]) for o, e in self.own[city].items())
            return max((n + onward(o, used | {edge}) for o, edge, n in steps if edge not in used), default=0)

        return max((onward(city, frozenset()) for city in self.own), default=0)


class FactChecker:
    """For the reasons of one move. Each method checks the kind of fact that it is named after."""

    def __init__(self, me, move, names):
        self.me, self.move, self.names = me, move, names
        self.rules, self.map, self.step = me.state.rules, me.state.position.map, me.state.steps[-1]
        self.track = self.step.data.track if self.step.kind == "tunnel" else None
        if move.kind in ("claim", "block"):
            self.track = self.map.track(move.cities, move.track)
        self.after, position = me, me.state.position
        spent = sum(getattr(move, "paid", {}).values())
        if move.kind in ("claim", "pay_tunnel"):
            self.after = me.claiming(self.track, spent=spent)
        elif move.kind == "station":
            self.after = me.changed(position.build(me.seat, move.city), spent)
        elif move.kind == "block":
            self.after = me.changed(position.block(self.track))
        whole_draw = self.step.kind != "turn" or getattr(move, "card", None) == LOCOMOTIVE
        self.drawn = 1 if whole_draw else 2

    def check(self, fact):
        assert isinstance(fact, facts.Fact)
        getattr(self, type(fact).__name__)(**vars(fact))

    def still_to_complete(self, ticket):
        assert ticket.valid
        assert ticket in set(self.me.tickets) - self.me.done - self.after.done
        assert self.after.can_build(self.after.way(ticket))

    def Completes(self, tickets):
        assert set(tickets) == self.after.done - self.me.done != set()
        assert self.me.done <= self.after.done

    def OnlyWay(self, ticket, stations):
        self.still_to_complete(ticket)
        assert self.me.needs(ticket, without=self.track) is None
        assert stations == bool(self.rules.stations)

    def DetourTooLong(self, ticket, needs, trains, stations):
        self.still_to_complete(ticket)
        assert stations == bool(self.rules.stations)
        assert self.me.needs(ticket, without=self.track) == needs > trains == self.me.trains

    def ShortestWay(self, ticket, extra):
        self.still_to_complete(ticket)
        assert self.me.needs(ticket) == self.after.needs(ticket) + self.track.spaces
        assert self.me.needs(ticket, without=self.track) - self.me.needs(ticket) == extra > 0

    def BringsNearer(self, ticket, before, after):
        self.still_to_complete(ticket)
        assert (self.me.needs(ticket), self.after.needs(ticket)) == (before, after)
        assert before is None or after < before

    def JoinsNetwork(self, others, bonus):
        assert all(map(self.after.is_open, others))
        assert self.after.can_build([track.spaces for track in others])
        assert self.after.claiming(*others).one_network
        assert not self.me.claiming(*others).one_network
        assert bonus == self.rules.network_bonus > 0

    def ScoresPoints(self, points, longest):
        before, after = (each.state.position.points[self.me.seat] for each in (self.me, self.after))
        assert points == after - before
        assert longest is None or (
            self.rules.longest_bonus and self.me.longest < longest == self.after.longest
        )

    def TunnelMayCost(self, most, spare):
        left = Counter(self.me.hand) - Counter(self.move.paid)
        usable = sum(n for card, n in left.items() if card in self.move.paid or card == LOCOMOTIVE)
        assert self.track.kind == "tunnel"
        assert (most, spare) == (min(3, self.me.state.cards.spare), min(most, usable))

    def EndsGame(self, trains, last_round):
        assert trains == self.after.trains
        assert self.me.has_turns(1)
        assert (self.after.has_turns(1), self.after.has_turns(2)) == (last_round, False)

    def BlackThreatens(self, chance, exact, you_pick, trials=40):
        sampled, taken = Sampled(random.Random(0)), 0
        for _ in range(trials):
            state = self.me.state.copy()
            state.apply(Pass(), sampled)
            if you_pick:
                taken += state.steps[-1].kind == "block" and self.track.link in state.steps[-1].data.links()
            else:
                taken += state.position.owner(self.track) == BLACK
        assert you_pick == (self.rules.segment == "player")
        assert abs(taken - chance * trials) <= 4.5 * sqrt(trials * chance * max(0, 1 - chance)) + 1.5

    def RivalNearby(self, name, cities):
        rival = Player(self.me.state, self.names.index(name))
        assert rival.seat != self.me.seat
        assert set(cities) == {*self.track.cities} & {*rival.own} != set()
        assert rival.is_open(self.track)
        assert rival.trains >= self.track.spaces
        assert self.me.has_turns(1)

    def ColourNeeded(self, colour, routes, needs, held):
        assert all(self.me.is_open(route) and route.colour in (colour, "grey") for route in routes)
        assert len({route.link for route in routes}) == len(routes)
        assert (
            sum(route.spaces - route.locomotives for route in routes) == needs > held == self.me.hand[colour]
        )
        assert getattr(self.move, "card", colour) in (colour, LOCOMOTIVE)
        ferries = sum(route.locomotives for route in routes)
        lacking = needs + ferries - held - self.me.hand[LOCOMOTIVE] - self.drawn
        assert sum(route.spaces for route in routes) <= self.me.trains
        assert self.me.has_turns(len(routes) + ceil(max(0, lacking) / 2))

    def MakesAffordable(self, route, points):
        hand = self.me.hand | {self.move.card: self.me.hand[self.move.card] + 1}
        assert self.me.is_open(route)
        assert self.me.can_build([route.spaces], drawn=1)
        assert (self.me.can_pay(route, self.me.hand), self.me.can_pay(route, hand)) == (False, True)
        assert points == self.map.points[route.spaces]

    def AddsToSet(self, colour, held):
        assert (colour, held) == (self.move.card, self.me.hand[colour])

    def WildCard(self):
        assert (self.move.card, self.step.kind) == (LOCOMOTIVE, "turn")

    def BlindDraw(self, lacking, face_up, chance, exact):
        for need in lacking:
            self.check(need)
        routes, colours = [r for need in lacking for r in need.routes], {need.colour for need in lacking}
        assert self.me.can_build([route.spaces for route in routes], self.drawn)
        state = self.me.state
        assert face_up == bool(colours & {*state.cards.row})
        deck = Counter(state.cards.deck)
        hidden = sum((Counter(hand) for seat, hand in enumerate(state.hands) if seat != self.me.seat), deck)
        pile = +hidden if deck.total() else Counter(state.cards.discards)
        assert chance == pytest.approx(sum(pile[card] for card in {*colours, LOCOMOTIVE}) / pile.total())
        assert exact == (not deck.total() or pile == +deck)

    def LastTurn(self):
        assert not self.me.has_turns(1)

    def CanWait(self, route, extra):
        me, extras = self.me, []
        assert me.can_claim(route)
        for ticket in {t for t in me.tickets if t.valid} - me.done:
            if (needs := me.needs(ticket)) is not None and needs <= me.trains:
                around = me.way(ticket, without=route)
                assert me.can_build(around, drawn=2)
                extras.append(sum(around) - needs)
        assert max(extras) == extra

    def RiskyToWait(self, route, ticket, stations):
        me, around = self.me, self.me.needs(ticket, without=route)
        assert me.can_claim(route)
        assert ticket in set(me.tickets) - me.done
        assert me.can_build(me.way(ticket), drawn=2)
        assert around is None or around > me.trains
        assert stations == bool(self.rules.stations)
        position = me.state.position
        lost = [position.block(route)] * (self.rules.blocker and position.is_free(route.link))
        for rival in set(range(me.state.players)) - {me.seat}:
            if me.is_open(route, rival) and position.trains[rival] >= route.spaces:
                lost.append(position.claim(rival, route))
        assert any(not me.changed(each).graph.has_edge(*route.cities) for each in lost)

    def SafeDouble(self, route):
        assert self.me.state.players == 1 < len(self.me.twins(route))
        assert self.after.is_open(route)
        assert self.after.can_build([route.spaces], self.drawn * (self.move.kind in ("draw", "take")))

    def AtStake(self, tickets):
        assert tickets == self.move.tickets

    def PlanTakes(self, routes, stations, trains, given_up):
        assert all(map(self.me.is_open, routes))
        assert len({route.link for route in routes}) == len(routes)
        assert sum(route.spaces for route in routes) <= trains == self.me.trains
        position = self.me.claiming(*routes).state.position
        for city in stations:
            assert position.why_not_station(self.me.seat, city) is None
            position = position.build(self.me.seat, city)
        built = self.me.changed(position)
        built.state.tickets[built.seat] += getattr(self.move, "tickets", ())
        assert set(given_up) == set(built.tickets) - built.done
        self.plan_turns = len(routes) + len(stations)

    def TooFewTurns(self, needs, turns):
        assert self.plan_turns == needs > turns
        assert not self.me.has_turns(turns + 1)
        assert self.me.has_turns(turns)

    def TicketGamble(self):
        assert self.move.kind == "draw_tickets"

    def StationCompletes(self, route, tickets):
        self.Completes(tickets)
        assert route.cities in self.me.lendable(self.move.city)
        assert any(
            loans[-1] == route.cities
            and all(ok for t, ok in zip(self.me.tickets, joined, strict=True) if t in self.after.done)
            for loans, joined in self.after.loans.items()
        )

    def CanBorrow(self, routes):
        closed = {ends for ends in self.me.lendable(self.move.city) if not self.me.graph.has_edge(*ends)}
        assert {route.cities for route in routes} == closed

    def StationCosts(self, points):
        before, after = (each.state.scores()[self.me.seat]["stations"] for each in (self.me, self.after))
        assert points == before - after

    def TakesCardsBack(self, cards, can_pay):
        state = self.me.state.copy()
        assert can_pay == any(move.kind == "pay_tunnel" for move in state.moves())
        state.apply(self.move, Sampled(random.Random(0)))
        assert Counter(state.hands[self.me.seat]) - Counter(self.me.hand) == Counter(cards)

    def BlockCutsOff(self, tickets, stations):
        assert all(self.me.needs(ticket) and self.after.needs(ticket) is None for ticket in tickets)
        assert stations == bool(self.rules.stations)

    def BlockLengthens(self, ticket, before, after):
        assert self.me.needs(ticket) == before < after == self.after.needs(ticket)

    def BlockIsHarmless(self):
        for ticket in (t for t in self.me.tickets if t.valid):
            before, after = self.me.needs(ticket), self.after.needs(ticket)
            assert before is None or after <= before

    def NoOtherMove(self):
        assert self.me.state.moves() == [self.move]
