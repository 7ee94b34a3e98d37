"""The facts that the coach gives as reasons. Each is data first, and its sentence is made from that data alone.

The trains that a ticket "needs" are the fewest that would complete it alone. A station already built may
borrow any one route for it, so long as every completed ticket stays completed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from nbapp.board.map import Ticket, Track
from nbapp.english import count, listing, pair
from nbapp.formats.serialize import Counts
from nbapp.games.rails.payment import cards_in_words

T = TypeVar("T")
MOST_NAMED = 4
"""Longer lists of routes are counted; the board shows them."""


@dataclass(frozen=True)
class Fact:
    """Something that a player can check at the table. `str` gives its sentence."""

    def mentions(self, kind: type[T]) -> Iterator[T]:
        """Its routes or its tickets, for the board to show."""
        for value in vars(self).values():
            for part in value if isinstance(value, tuple) else [value]:
                if isinstance(part, kind):
                    yield part
                elif isinstance(part, Fact):
                    yield from part.mentions(kind)


def _names(things: Iterable[Ticket | Track]) -> str:
    return listing(pair(thing.cities) for thing in things)


def _routes(routes: tuple[Track, ...]) -> str:
    return _names(routes) if len(routes) <= MOST_NAMED else f"{len(routes)} routes"


def _worth(tickets: Iterable[Ticket]) -> int:
    return sum(ticket.value for ticket in tickets)


def _unless(stations: bool) -> str:
    return ", unless a station borrows a way round" if stations else ""


def _percent(chance: float, exact: bool) -> str:
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 - 1e-9 else f"{'' if exact else 'about '}{chance:.0%}"


# Claiming a route. A ticket is named only if the trains and turns left could still complete it.


@dataclass(frozen=True)
class Completes(Fact):
    tickets: tuple[Ticket, ...]

    def __str__(self) -> str:
        together = " together" if len(self.tickets) > 1 else ""
        return f"It completes {_names(self.tickets)}, worth {_worth(self.tickets)}{together}."


@dataclass(frozen=True)
class OnlyWay(Fact):
    ticket: Ticket
    stations: bool
    """Whether the game has stations."""

    def __str__(self) -> str:
        return f"It is your only way left for {pair(self.ticket.cities)}{_unless(self.stations)}."


@dataclass(frozen=True)
class DetourTooLong(Fact):
    ticket: Ticket
    needs: int
    trains: int
    stations: bool

    def __str__(self) -> str:
        name, needs = pair(self.ticket.cities), count(self.needs, "train")
        return f"You have {count(self.trains, 'train')}, and without it {name} needs {needs}{_unless(self.stations)}."


@dataclass(frozen=True)
class ShortestWay(Fact):
    ticket: Ticket
    extra: int

    def __str__(self) -> str:
        more = count(self.extra, "more train")
        return f"It is on your shortest way for {pair(self.ticket.cities)}: going round takes {more}."


@dataclass(frozen=True)
class BringsNearer(Fact):
    ticket: Ticket
    before: int | None
    """None if it was cut off."""
    after: int

    def __str__(self) -> str:
        name, needs = pair(self.ticket.cities), count(self.after, "train")
        if self.before is None:
            return f"That opens a way for {name}, of {needs}."
        return f"{name} then needs {needs}, down from {self.before}."


@dataclass(frozen=True)
class JoinsNetwork(Fact):
    others: tuple[Track, ...]
    """The routes to claim as well, which would not do it without this one."""
    bonus: int

    def __str__(self) -> str:
        start = f"With {_routes(self.others)}, it" if self.others else "It"
        return f"{start} joins all your tickets in one network, worth {self.bonus}."


@dataclass(frozen=True)
class ScoresPoints(Fact):
    points: int
    longest: int | None
    """The new length of the longest path, if it grows and there is a bonus for it."""

    def __str__(self) -> str:
        longer = f" and takes your longest path to {self.longest}" if self.longest else ""
        return f"It scores {count(self.points, 'point')}{longer}."


@dataclass(frozen=True)
class TunnelMayCost(Fact):
    most: int
    spare: int
    """The cards left in hand that could pay."""

    def __str__(self) -> str:
        return f"The tunnel may cost up to {count(self.most, 'more card')}; you could pay {self.spare or 'none'}."


@dataclass(frozen=True)
class EndsGame(Fact):
    trains: int
    last_round: bool

    def __str__(self) -> str:
        ending = "starts the last round" if self.last_round else "ends the game"
        return f"It leaves you {count(self.trains, 'train') if self.trains else 'no trains'}, which {ending}."


@dataclass(frozen=True)
class BlackThreatens(Fact):
    chance: float
    exact: bool
    you_pick: bool

    def __str__(self) -> str:
        event = "it is among black's choices" if self.you_pick else "black takes it"
        return f"If you draw cards instead, {event} {_percent(self.chance, self.exact)} of the time."


@dataclass(frozen=True)
class RivalNearby(Fact):
    """An opponent who has the trains to take the route away."""

    name: str
    cities: tuple[str, ...]

    def __str__(self) -> str:
        return (
            f"{self.name} has built as far as {self.cities[0] if len(self.cities) == 1 else 'both its ends'}."
        )


# Drawing cards. A route is named only if the trains, turns and draws left could still claim it.


@dataclass(frozen=True)
class ColourNeeded(Fact):
    colour: str
    routes: tuple[Track, ...]
    """All that the plan pays for in this colour."""
    needs: int
    held: int

    def __str__(self) -> str:
        routes = _routes(self.routes)
        return f"The plan needs {self.needs} {self.colour} for {routes}, and you hold {self.held or 'none'}."


@dataclass(frozen=True)
class MakesAffordable(Fact):
    route: Track
    points: int

    def __str__(self) -> str:
        points = count(self.points, "point")
        return f"With it you can pay for {pair(self.route.cities)}, which scores {points}."


@dataclass(frozen=True)
class AddsToSet(Fact):
    colour: str
    held: int

    def __str__(self) -> str:
        if not self.held:
            return f"It is your first {self.colour} card."
        return f"It brings you to {self.held + 1} {self.colour} cards."


@dataclass(frozen=True)
class WildCard(Fact):
    def __str__(self) -> str:
        return "It is your whole draw, but it stands for any colour."


@dataclass(frozen=True)
class BlindDraw(Fact):
    lacking: tuple[ColourNeeded, ...]
    face_up: bool
    """Whether any of those colours is."""
    chance: float
    """Of one of those colours or a locomotive."""
    exact: bool
    """Opponents' hands are unseen too, so with them it is an estimate."""

    def __str__(self) -> str:
        colours, chance = [need.colour for need in self.lacking], _percent(self.chance, self.exact)
        if not colours:
            return f"A blind card is a locomotive {chance} of the time."
        named = listing(colours) if len(colours) <= MOST_NAMED else f"{len(colours)} colours"
        row = "" if self.face_up else f", which {'is' if len(colours) == 1 else 'are'} not face up"
        if self.chance == 1:
            return f"The plan is short of {named}{row}, so any blind card helps."
        wanted = colours[0] if len(colours) == 1 else "one of those"
        return f"The plan is short of {named}{row}. A blind card is {wanted} or a locomotive {chance} of the time."


@dataclass(frozen=True)
class LastTurn(Fact):
    def __str__(self) -> str:
        return "This is your last turn, so it is too late to use a card."


@dataclass(frozen=True)
class CanWait(Fact):
    """The route can be claimed now, and every ticket that it is nearest for has time to go round it."""

    route: Track
    extra: int

    def __str__(self) -> str:
        cost = f"at most {count(self.extra, 'more train')}" if self.extra else "no more trains"
        return f"{pair(self.route.cities)} can wait: if it is taken, going round costs a ticket {cost}."


@dataclass(frozen=True)
class RiskyToWait(Fact):
    route: Track
    ticket: Ticket
    stations: bool

    def __str__(self) -> str:
        route, ticket = pair(self.route.cities), pair(self.ticket.cities)
        return (
            f"But waiting risks {route}, and you cannot complete {ticket} without it{_unless(self.stations)}."
        )


@dataclass(frozen=True)
class SafeDouble(Fact):
    route: Track

    def __str__(self) -> str:
        return f"There is no hurry for {pair(self.route.cities)}: black never takes both halves of a double."


# Drawing and keeping tickets.


@dataclass(frozen=True)
class AtStake(Fact):
    tickets: tuple[Ticket, ...]

    def __str__(self) -> str:
        return f"{count(_worth(self.tickets), 'point')} at stake."


@dataclass(frozen=True)
class PlanTakes(Fact):
    """These routes and new stations complete every ticket but those given up."""

    routes: tuple[Track, ...]
    stations: tuple[str, ...]
    trains: int
    given_up: tuple[Ticket, ...]

    def __str__(self) -> str:
        spaces = sum(route.spaces for route in self.routes)
        takes = [f"{spaces} of your {count(self.trains, 'train')}"] if spaces else []
        if self.stations:
            takes.append(count(len(self.stations), "station"))
        loss = f"gives up {_names(self.given_up)}, losing {_worth(self.given_up)}"
        if takes:
            plan = f"The plan shown takes {listing(takes)}."
            return f"{plan} It {loss}." if self.given_up else plan
        if self.given_up:
            return f"The plan {loss}."
        return f"No ticket needs more trains, and you have {self.trains or 'none'} left."


@dataclass(frozen=True)
class TooFewTurns(Fact):
    needs: int
    turns: int

    def __str__(self) -> str:
        left = f"at most {self.turns}" if self.turns else "none"
        return f"But building the plan takes {count(self.needs, 'turn')}, and you have {left} left."


@dataclass(frozen=True)
class TicketGamble(Fact):
    def __str__(self) -> str:
        return "More tickets are a gamble: you must keep at least one, and a missed one is subtracted."


# Stations, tunnels, black's train and passing.


@dataclass(frozen=True)
class StationCompletes(Fact):
    route: Track
    tickets: tuple[Ticket, ...]

    def __str__(self) -> str:
        route, tickets = pair(self.route.cities), _names(self.tickets)
        return f"It borrows {route}, which completes {tickets}, worth {_worth(self.tickets)}."


@dataclass(frozen=True)
class CanBorrow(Fact):
    routes: tuple[Track, ...]
    """Those at the city that are closed to the player."""

    def __str__(self) -> str:
        if not self.routes:
            return "No route there is closed to you yet."
        routes = listing((pair(route.cities) for route in self.routes), "or")
        return f"It can borrow {routes}, which you can no longer claim."


@dataclass(frozen=True)
class StationCosts(Fact):
    points: int

    def __str__(self) -> str:
        return f"Left unbuilt, it would score {self.points}."


@dataclass(frozen=True)
class TakesCardsBack(Fact):
    cards: Counts
    can_pay: bool

    def __str__(self) -> str:
        start = "You" if self.can_pay else "You cannot pay the extra cards. You"
        return f"{start} take back {cards_in_words(self.cards)}, but the turn is spent."


@dataclass(frozen=True)
class BlockCutsOff(Fact):
    tickets: tuple[Ticket, ...]
    stations: bool

    def __str__(self) -> str:
        return f"It cuts off {_names(self.tickets)}{_unless(self.stations)}."


@dataclass(frozen=True)
class BlockLengthens(Fact):
    ticket: Ticket
    before: int
    after: int

    def __str__(self) -> str:
        return f"{pair(self.ticket.cities)} then needs {count(self.after, 'train')}, up from {self.before}."


@dataclass(frozen=True)
class BlockIsHarmless(Fact):
    def __str__(self) -> str:
        return "No ticket of yours needs more trains for it."


@dataclass(frozen=True)
class NoOtherMove(Fact):
    def __str__(self) -> str:
        return "There is no other move."


# House rules.


@dataclass(frozen=True)
class NoSureReason(Fact):
    rule: str

    def __str__(self) -> str:
        return f"The coach's usual reason may not hold under the house rule {self.rule}."


DOUBTFUL: dict[str, tuple[type[Fact], ...]] = {
    "why_not": (
        *(OnlyWay, DetourTooLong, ShortestWay, BringsNearer, TunnelMayCost, MakesAffordable, WildCard),
        *(CanWait, RiskyToWait, SafeDouble, TicketGamble, CanBorrow, BlockLengthens, BlockIsHarmless),
    ),
    "is_over": (CanWait, SafeDouble),
}
"""The facts that a house rule with each hook could make false."""
