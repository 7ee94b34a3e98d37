"""Why a move is good, in facts that a player can check on the board."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from nbapp.analysis.forecast import forecast
from nbapp.board.map import Link, Track
from nbapp.board.paths import cheapest
from nbapp.board.trail import longest_trail
from nbapp.bots.rails.card_needs import CardNeeds, Item
from nbapp.bots.rails.network import PlannedNetwork
from nbapp.bots.rails.plan import Plan
from nbapp.bots.rails.policy import turns_left
from nbapp.english import count, listing, pair
from nbapp.games.protocol import Move
from nbapp.games.rails.blocker import harms
from nbapp.games.rails.cards import FULL_DECK, LOCOMOTIVE
from nbapp.games.rails.moves import Block, Claim, Draw, DrawTickets, Keep, PayTunnel, Station, Take
from nbapp.games.rails.payment import cards_in_words
from nbapp.games.rails.scoring import best_loans
from nbapp.games.rails.view import View

REAL_RISK = 0.025
ROOM_FOR_TICKETS = 10
"""Spare trains, and turns left."""


class Reason(NamedTuple):
    text: str
    links: Sequence[int] = ()
    cities: Sequence[str] = ()


def in_words(move: Move) -> str:
    match move:
        case Claim():
            return f"Claim {pair(move.cities)} with {cards_in_words(move.paid)}"
        case Take():
            return f"Take the face-up {move.card}"
        case Keep():
            return f"Keep {listing(pair(ticket.cities) for ticket in move.tickets) or 'nothing'}"
        case Station():
            return f"Build a station in {move.city}"
        case Block():
            return f"Let black have {pair(move.cities)}"
        case PayTunnel():
            return f"Pay {cards_in_words(move.paid)} more"
        case DrawTickets():
            return f"Draw {move.deck} tickets"
    return {"draw": "Draw from the deck", "leave_tunnel": "Leave the tunnel"}.get(move.kind, "Pass")


class Reasoner:
    """For the view of the seat to move, and the plan that it is following."""

    def __init__(self, view: View, plan: Plan, names: Sequence[str]) -> None:
        self.view, self.plan, self.names = view, plan, names
        self.map, self.position, self.seat = view.map, view.position, plan.ground.seat

    @cached_property
    def items(self) -> list[Item]:
        """The planned routes."""
        return CardNeeds(self.plan, self.view.hand, turns_left(self.view, self.plan)).items

    @cached_property
    def lacking(self) -> list[Item]:
        """Those that are short of cards, the ones that tickets need first."""
        return sorted(
            (item for item in self.items if item.short), key=lambda item: (not item.needed, item.short)
        )

    def serves(self, move: Move) -> bool:
        """Whether a move does anything for the plan, and so is worth offering as a runner-up."""
        turns = turns_left(self.view, self.plan)
        match move:
            case Claim():
                return turns <= 1 or any(item.track.cities == move.cities for item in self.items)
            case Take():
                return any(move.card in (item.colour, LOCOMOTIVE) for item in self.lacking)
            case DrawTickets():
                return min(turns, self.view.trains[self.seat] - self.plan.trains) >= ROOM_FOR_TICKETS
            case Station():
                return move.city in self.plan.stations
            case Keep():
                return not set(move.tickets) & set(self._network(move).lost)
        return True

    def reason(self, move: Move) -> Reason:
        view = self.view
        match move:
            case Claim():
                return self._claim(self.map.track(move.cities, move.track))
            case Take():
                return self._take(move.card)
            case Draw():
                return Reason(self._draw() + self._why_wait())
            case DrawTickets():
                spare = count(view.trains[self.seat] - self.plan.trains, "train")
                return Reason(
                    f"Your tickets leave about {spare} spare. It is a gamble: a missed ticket is subtracted."
                )
            case Keep():
                return self._keep(move)
            case Station():
                return self._station(move.city)
            case Block():
                return self._block(self.map.track(move.cities, move.track))
            case PayTunnel() if view.tunnel:
                return self._claim(view.tunnel.track)
        return Reason(
            "You keep your cards, but the turn is spent." if view.tunnel else "There is no other move."
        )

    def _claim(self, track: Track) -> Reason:
        why, cities = self._for_tickets(track) or self._for_points(track)
        return Reason(f"{why}{self._risk(self.map.links[track.link])}.", [track.link], cities)

    def _for_tickets(self, track: Track) -> tuple[str, Sequence[str]] | None:
        """The strongest thing that can be said of the route, over all the tickets."""
        costs, found = self.position.costs(self.seat), []
        for ticket in (ticket for ticket in self.view.tickets if ticket.valid):
            ends, name = [self.map.city(city) for city in ticket.cities], pair(ticket.cities)
            now, owned, lost = (
                cheapest(self.map.neighbours, [*costs[: track.link], cost, *costs[track.link + 1 :]], *ends)
                for cost in (costs[track.link], 0, None)
            )
            if not (now and owned and now[0]):
                continue
            if owned[0] == 0:
                found.append((4, ticket.value, f"It completes {name}, worth {ticket.value}", ticket.cities))
            elif lost is None:
                found.append((3, ticket.value, f"It is your only way left for {name}", ticket.cities))
            elif extra := lost[0] - now[0]:
                way = "only short" if extra > 1 else "shortest"
                why = f"It is your {way} way for {name} (going round takes {count(extra, 'more train')})"
                found.append((2, extra, why, ticket.cities))
            elif owned[0] == now[0] - track.spaces or any(
                t == ticket and track.link in way for t, way in self.plan.network.ways
            ):
                found.append(
                    (
                        1,
                        ticket.value,
                        f"It is on a good way for {name} and scores {self._points(track)}",
                        ticket.cities,
                    )
                )
        return max(found)[2:] if found else None

    def _for_points(self, track: Track) -> tuple[str, Sequence[str]]:
        own = self.position.tracks(self.seat)
        if track.link in (self.plan.network.joins or ()):
            return f"It helps join your tickets into one network, worth {self.view.rules.network_bonus}", ()
        longest = longest_trail([*own, track])[0]
        longer = self.view.rules.longest_bonus and own and longest > longest_trail(own)[0]
        return f"It scores {self._points(track)}" + f" and makes your longest path {longest}" * bool(
            longer
        ), ()

    def _points(self, track: Track) -> str:
        return count(self.map.points[track.spaces], "point")

    def _risk(self, link: Link) -> str:
        view = self.view
        if view.rules.blocker:
            share = self._threats.get(link) if len(link.tracks) == 1 and view.step == "turn" else None
            verb = "may take" if view.rules.segment == "player" else "takes"
            return f", and black {verb} it {share:.0%} of turns" if share and share >= REAL_RISK else ""
        for seat, name in enumerate(self.names):
            reached = [
                city for city in link.cities if any(city in t.cities for t in self.position.tracks(seat))
            ]
            if seat != self.seat and reached and link.mask & ~self.position.barred[seat]:
                return (
                    f", and {name} has built as far as {'both its ends' if len(reached) == 2 else reached[0]}"
                )
        return ""

    @cached_property
    def _threats(self) -> dict[Link, float]:
        return {link: share.value for link, share in forecast(self.view).chances.items()}

    def _take(self, card: str) -> Reason:
        if card == LOCOMOTIVE:
            nearest = self.lacking[:1]
            gap = "".join(
                f", such as the {item.short} {item.colour} you lack for {pair(item.track.cities)}"
                for item in nearest
            )
            return Reason(
                f"It is your whole draw, but it fills any gap{gap}.", [item.track.link for item in nearest]
            )
        if not (items := [item for item in self.lacking if item.colour == card]):
            held = self.view.hand[card]
            return Reason(
                f"No planned route lacks {card}"
                + (f", but with your {held} it builds a set." if held else ".")
            )
        routes = listing(pair(item.track.cities) for item in items)
        return Reason(
            f"You lack {sum(item.short for item in items)} {card} for {routes}.",
            [item.track.link for item in items],
        )

    def _draw(self) -> str:
        view = self.view
        colours = sorted({item.colour for item in [i for i in self.lacking if i.needed] or self.lacking})
        unseen = {
            card: n - view.hand[card] - view.row.count(card) - view.discards[card]
            for card, n in FULL_DECK.items()
        }
        unseen = unseen if view.deck_size else view.discards
        share = sum(unseen[card] for card in (*colours, LOCOMOTIVE)) / sum(unseen.values())
        if not colours:
            return f"You lack no colour, and {share:.0%} of the unseen cards are locomotives."
        if len(colours) >= 6:
            return "Your routes lack most colours, so almost any card helps, and it may be a locomotive."
        row = (
            "and only the deck gives a locomotive as one card"
            if set(colours) & set(view.row)
            else "and none is face up"
        )
        return f"Your routes lack {listing(colours)}. A blind card helps {share:.0%} of the time, {row}."

    def _why_wait(self) -> str:
        """Drawing with a planned route in reach looks like dawdling, unless it is explained."""
        ready = [item.track for item in self.items if item.needed and not item.short]
        if self.view.step != "turn" or not ready:
            return ""
        name = pair(max(ready, key=lambda track: track.spaces).cities)
        if self.view.rules.blocker:
            return f" {name} can wait: cards in hand fit any way round, should black strike."
        return f" {name} can wait: claiming it would show the others where you are going."

    def _network(self, move: Keep) -> PlannedNetwork:
        return self.plan.ground.serve([*self.view.tickets, *move.tickets])

    def _keep(self, move: Keep) -> Reason:
        network, trains = self._network(move), self.view.trains[self.seat]
        text = f"{count(sum(ticket.value for ticket in move.tickets), 'point')} at stake."
        if needed := self.plan.ground.length(network.links):
            text += f" The plan shown takes {needed} of your {trains} trains; it prefers long routes, which score more."
        if network.lost:
            lost = listing(pair(ticket.cities) for ticket in network.lost)
            text += f" It gives up {lost}, losing {sum(ticket.value for ticket in network.lost)}."
        return Reason(text, sorted(network.links), [city for t in move.tickets for city in t.cities])

    def _station(self, city: str) -> Reason:
        tickets = self.view.tickets
        before = best_loans(self.position, self.seat, tickets)[1]
        loans, after = best_loans(self.position.build(self.seat, city), self.seat, tickets)
        gained = [
            pair(t.cities) for t, was, now in zip(tickets, before, after, strict=True) if now and not was
        ]
        if loans[-1] and gained:
            return Reason(
                f"It borrows {pair(loans[-1].cities)}, which completes {listing(gained)}.",
                [loans[-1].link],
                [city],
            )
        held = [
            i
            for i in self.plan.network.links
            if self.plan.ground.spaces[i] is None and city in self.map.links[i].cities
        ]
        route = listing(pair(self.map.links[link].cities) for link in held) or "a route"
        return Reason(f"It can borrow {route}, which you can no longer claim.", held, [city])

    def _block(self, track: Track) -> Reason:
        needs = [self.view.trains_needed(ticket) for ticket in self.view.tickets if ticket.valid]
        ((cut, trains),) = harms(self.position, self.view.tickets, [track])
        cut, trains = cut - needs.count(None), trains - sum(filter(None, needs))
        if cut:
            return Reason(f"It cuts off {count(cut, 'ticket')}.", [track.link])
        return Reason(
            f"It costs your tickets {count(trains, 'train') if trains > 0 else 'nothing'}.", [track.link]
        )
