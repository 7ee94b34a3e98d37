"""Choosing the facts that say why a move is good."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from nbapp.analysis.coach import facts
from nbapp.analysis.coach.card_reasons import CardReasoner, can_be_lost, rivals_for
from nbapp.analysis.coach.facts import Fact
from nbapp.analysis.coach.reach import Reach
from nbapp.analysis.forecast import Forecast, forecast
from nbapp.analysis.house_rules import why_not_analyse
from nbapp.board.map import Ticket, Track
from nbapp.board.trail import longest_trail
from nbapp.bots.rails.network import PlannedNetwork
from nbapp.bots.rails.plan import Plan
from nbapp.bots.rails.policy import turns_left
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.moves import (
    Block,
    Claim,
    Draw,
    DrawTickets,
    Keep,
    LeaveTunnel,
    PayTunnel,
    Station,
    Take,
)
from nbapp.games.rails.scoring import best_loans, one_network
from nbapp.games.rails.view import RailView

REAL_RISK = 0.025
ROOM_FOR_TICKETS = 10
"""Spare trains, and turns left."""
TUNNEL_CARDS = 3


class Reasoner:
    """For the view of the seat to move, and the plan that it is following.

    The plan only suggests what to speak of. It may be out of time or trains, so each fact is checked on the board.
    """

    def __init__(self, view: RailView, plan: Plan, names: Sequence[str]) -> None:
        self.view, self.plan, self.names, self.reach = view, plan, names, Reach.of(view)
        self.map, self.position, self.seat = view.map, view.position, self.reach.seat
        self.cards = CardReasoner(view, plan, self.reach)

    def serves(self, move: Move) -> bool:
        """Whether a move does anything for the plan, and so is worth offering as a runner-up."""
        turns = turns_left(self.view, self.plan)
        match move:
            case Claim():
                return turns <= 1 or any(item.track.cities == move.cities for item in self.cards.planned)
            case Take(card):
                return any(card in (need.colour, LOCOMOTIVE) for need in self.cards.needs(card))
            case Draw():
                return self.reach.turns > 0
            case DrawTickets():
                return min(turns, self.reach.trains - self.plan.trains) >= ROOM_FOR_TICKETS
            case Station():
                return move.city in self.plan.stations
            case Keep():
                return not set(move.tickets) & set(self._network(move).lost)
        return True

    def reasons(self, move: Move, instead_of: Move | None = None) -> tuple[Fact, ...]:
        """For a legal move. A review also names the move that was played."""
        found = self._usual_reasons(move, instead_of)
        for hook, rules in self.view.rules.house.hooks.items():
            found = tuple(fact for fact in found if not isinstance(fact, facts.DOUBTFUL.get(hook, ())))
            found = found or (facts.NoSureReason(rules[0].name),)
        return found

    def _usual_reasons(self, move: Move, instead_of: Move | None) -> tuple[Fact, ...]:
        found = tuple(self._reasons(move))
        if isinstance(instead_of, Claim) and self.view.rules.blocker:
            played, after = self.map.track(instead_of.cities, instead_of.track), self.reach
            if isinstance(move, Claim):
                after = after.claim(self.map.track(move.cities, move.track), sum(move.paid.values()))
            safe = facts.SafeDouble(played)
            still_open = not after.position.why_not_claim(self.seat, played) and after.allows([played.spaces])
            if still_open and not can_be_lost(self.view, self.seat, played):
                return (*(fact for fact in found if not isinstance(fact, facts.SafeDouble)), safe)
        return found

    def _reasons(self, move: Move) -> Iterator[Fact]:
        view = self.view
        match move:
            case Claim():
                yield from self._claim(self.map.track(move.cities, move.track), move)
            case PayTunnel() if view.tunnel:
                yield from self._claim(view.tunnel.track, move)
            case LeaveTunnel() if view.tunnel:
                yield facts.TakesCardsBack(view.tunnel.paid, bool(view.tunnel.extra.cheapest(view.hand)))
            case Take():
                yield from self.cards.take(move.card)
            case Draw():
                yield from self.cards.draw()
            case DrawTickets():
                yield from self._plan_for(view.tickets, self.plan.network)
                yield facts.TicketGamble()
            case Keep():
                yield facts.AtStake(move.tickets)
                yield from self._plan_for(view.tickets + move.tickets, self._network(move))
            case Station():
                yield from self._station(move)
            case Block():
                yield from self._block(self.map.track(move.cities, move.track))
            case _:
                yield facts.NoOtherMove()

    def _claim(self, track: Track, move: Claim | PayTunnel) -> Iterator[Fact]:
        view, after = self.view, self.reach.claim(track, sum(move.paid.values()))
        purpose = self._for_tickets(track, after) or self._for_network(track, after)
        banning = "why_not" in view.rules.house.hooks
        if purpose is None or isinstance(
            purpose, facts.DOUBTFUL["why_not"] if banning else facts.BringsNearer
        ):
            yield self._points(track)
        if purpose:
            yield purpose
        if after.trains <= view.rules.end_trains and self.reach.turns:
            yield facts.EndsGame(after.trains, view.rules.last_round)
        if isinstance(move, Claim):
            if self.reach.turns and (threat := self._threat(track)):
                yield threat
            most = min(TUNNEL_CARDS, view.deck_size + sum(view.discards.values()))
            if track.kind == "tunnel" and most:
                spare = sum(view.hand[card] for card in {*move.paid, LOCOMOTIVE}) - track.spaces
                yield facts.TunnelMayCost(most, min(most, spare))

    def _for_tickets(self, track: Track, after: Reach) -> Fact | None:
        """The strongest thing that can be said of the route, over all the tickets."""
        if tickets := after.completed_since(self.reach):
            return facts.Completes(tickets)
        found: list[tuple[int, int, Fact]] = []
        trains, stations = self.reach.trains, bool(self.view.rules.stations)
        for ticket, before, rest in self._nearer(after):
            around = self.reach.way(ticket, without=track.link)
            if around is None:
                found.append((3, ticket.value, facts.OnlyWay(ticket, stations)))
            elif sum(around) > trains:
                found.append((2, ticket.value, facts.DetourTooLong(ticket, sum(around), trains, stations)))
            elif before == rest + track.spaces < sum(around):
                extra = sum(around) - rest - track.spaces
                found.append((1, extra, facts.ShortestWay(ticket, extra)))
            else:
                found.append((0, ticket.value, facts.BringsNearer(ticket, before, rest)))
        return max(found, key=lambda each: each[:2])[2] if found else None

    def _nearer(self, after: Reach) -> Iterator[tuple[Ticket, int | None, int]]:
        """The tickets that a move helps and that can then be completed, with the trains before and after."""
        if after.done != self.reach.done:
            return
        for ticket in self.reach.unfinished:
            old, new = self.reach.way(ticket), after.way(ticket)
            if new and after.allows(new) and (old is None or sum(new) < sum(old)):
                yield ticket, None if old is None else sum(old), sum(new)

    def _for_network(self, track: Track, after: Reach) -> Fact | None:
        if not (bonus := self.view.rules.network_bonus):
            return None
        planned = tuple(leg[0] for leg in self.plan.legs if leg[0].link != track.link)
        for others in ((), planned):
            without = self.position
            for other in others:
                without = without.claim(self.seat, other)
            joined = [
                one_network(position, self.seat, self.view.tickets)
                for position in (without, without.claim(self.seat, track))
            ]
            if joined == [False, True] and after.allows([other.spaces for other in others]):
                return facts.JoinsNetwork(others, bonus)
        return None

    def _points(self, track: Track) -> Fact:
        own, longest = self.position.tracks(self.seat), None
        if self.view.rules.longest_bonus and own:
            length = longest_trail([*own, track])[0]
            longest = length if length > longest_trail(own)[0] else None
        return facts.ScoresPoints(self.map.points[track.spaces], longest)

    def _threat(self, track: Track) -> Fact | None:
        view = self.view
        foreseen = view.rules.blocker and not why_not_analyse(view, "blocker_forecast")
        if foreseen and can_be_lost(view, self.seat, track):
            chance = self._forecast.chances.get(self.map.links[track.link])
            if chance and chance.value >= REAL_RISK:
                return facts.BlackThreatens(chance.value, chance.exact, view.rules.segment == "player")
        for rival in rivals_for(view, self.seat, track):
            built = {city for theirs in self.position.tracks(rival) for city in theirs.cities}
            if reached := tuple(city for city in track.cities if city in built):
                return facts.RivalNearby(self.names[rival], reached)
        return None

    @cached_property
    def _forecast(self) -> Forecast:
        return forecast(self.view)

    def _network(self, move: Keep) -> PlannedNetwork:
        return self.plan.link_costs.serve([*self.view.tickets, *move.tickets])

    def _plan_for(self, tickets: tuple[Ticket, ...], network: PlannedNetwork) -> Iterator[Fact]:
        """What the plan gives up is found by building it, and scoring the tickets."""
        plan, position = Plan(self.plan.link_costs, tickets, network), self.position
        routes = tuple(leg[0] for leg in plan.legs)
        for route in routes:
            position = position.claim(self.seat, route)
        for city in plan.stations:
            position = position.build(self.seat, city)
        done = best_loans(position, self.seat, tickets)[1]
        given_up = tuple(ticket for ticket, ok in zip(tickets, done, strict=True) if not ok)
        yield facts.PlanTakes(routes, tuple(plan.stations), self.reach.trains, given_up)
        if (turns := len(routes) + len(plan.stations)) > self.reach.turns:
            yield facts.TooFewTurns(turns, self.reach.turns)

    def _station(self, move: Station) -> Iterator[Fact]:
        after = self.reach.build(move.city, sum(move.paid.values()))
        loan = best_loans(after.position, self.seat, after.tickets)[0][-1]
        if loan and (tickets := after.completed_since(self.reach)):
            yield facts.StationCompletes(loan, tickets)
        else:
            closed = [t for t in after.lendable(move.city) if self.plan.link_costs.spaces[t.link] is None]
            nearer = max(self._nearer(after), key=lambda each: each[0].value, default=None)
            yield facts.CanBorrow(tuple(closed))
            if nearer and closed:
                yield facts.BringsNearer(*nearer)
        if points := self.view.rules.station_points:
            yield facts.StationCosts(points)

    def _block(self, track: Track) -> list[Fact]:
        after = replace(self.reach, position=self.position.block(track))
        cut, found = [], list[Fact]()
        for ticket in dict.fromkeys(after.unfinished):
            old, new = self.reach.way(ticket), after.way(ticket)
            if old is not None and new is None:
                cut.append(ticket)
            elif old is not None and new is not None and sum(new) > sum(old):
                found.append(facts.BlockLengthens(ticket, sum(old), sum(new)))
        if cut:
            found.insert(0, facts.BlockCutsOff(tuple(cut), bool(self.view.rules.stations)))
        return found or [facts.BlockIsHarmless()]
