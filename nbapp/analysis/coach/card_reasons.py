"""The reasons for drawing train cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from nbapp.analysis.coach import facts
from nbapp.analysis.coach.reach import Reach
from nbapp.board.map import COLOURS, Track
from nbapp.bots.rails.card_needs import CardNeeds, PlannedClaim
from nbapp.bots.rails.plan import Plan
from nbapp.bots.rails.policy import turns_left
from nbapp.games.rails.cards import FULL_DECK, LOCOMOTIVE
from nbapp.games.rails.payment import Price
from nbapp.games.rails.view import RailView


class CardReasoner:
    def __init__(self, view: RailView, plan: Plan, reach: Reach) -> None:
        self.view, self.plan, self.reach = view, plan, reach

    @cached_property
    def planned(self) -> list[PlannedClaim]:
        """The routes of the plan, with the colour for each. Those that the tickets need come first."""
        return CardNeeds(self.plan, self.view.hand, turns_left(self.view, self.plan)).items

    def needs(self, card: str | None = None) -> list[facts.ColourNeeded]:
        """The colours that the plan is short of, for as much of it as can be built after taking this card.

        When time is short, the routes that the card would pay for are kept first.
        """
        drawn = 2 if self.view.step == "turn" and card != LOCOMOTIVE else 1
        kept: list[PlannedClaim] = []
        for item in sorted(self.planned, key=lambda item: item.colour != card):
            tracks = [each.track for each in (*kept, item)]
            short = sum(need.needs - need.held for need in self._shortages([*kept, item]))
            short += sum(track.locomotives for track in tracks) - self.view.hand[LOCOMOTIVE]
            if self.reach.allows([track.spaces for track in tracks], short - drawn):
                kept.append(item)
        return self._shortages(kept)

    def _shortages(self, items: Sequence[PlannedClaim]) -> list[facts.ColourNeeded]:
        found = []
        for colour in COLOURS:
            routes = tuple(
                i.track for i in items if i.colour == colour and i.track.spaces > i.track.locomotives
            )
            needs, held = sum(route.spaces - route.locomotives for route in routes), self.view.hand[colour]
            if needs > held:
                found.append(facts.ColourNeeded(colour, routes, needs, held))
        return found

    def take(self, card: str) -> Iterator[facts.Fact]:
        if not self.reach.turns:
            yield facts.LastTurn()
            return
        if card == LOCOMOTIVE:
            yield facts.WildCard()
        needs = [need for need in self.needs(card) if card in (need.colour, LOCOMOTIVE)]
        if needs:
            yield min(needs, key=lambda need: need.needs - need.held)
        elif route := self._made_affordable(card):
            yield facts.MakesAffordable(route, self.view.map.points[route.spaces])
        elif card != LOCOMOTIVE:
            yield facts.AddsToSet(card, self.view.hand[card])

    def _made_affordable(self, card: str) -> Track | None:
        hand = self.view.hand
        more = hand | {card: hand[card] + 1}
        found = (t for t in self.view.map.tracks if self._can_claim(t, more) and not self._can_claim(t, hand))
        return max(found, key=lambda track: self.view.map.points[track.spaces], default=None)

    def _can_claim(self, track: Track, hand: dict[str, int]) -> bool:
        return bool(Price.of(track).cheapest(hand)) and not self.view.position.why_not_claim(
            self.reach.seat, track
        )

    def draw(self) -> Iterator[facts.Fact]:
        view = self.view
        if not self.reach.turns:
            yield facts.LastTurn()
            return
        lacking = self.needs()
        colours = [need.colour for need in lacking]
        unseen = {c: n - view.hand[c] - view.row.count(c) - view.discards[c] for c, n in FULL_DECK.items()}
        pile = unseen if view.deck_size else view.discards
        chance = sum(pile[card] for card in (*colours, LOCOMOTIVE)) / sum(pile.values())
        exact = not view.deck_size or sum(unseen.values()) == view.deck_size
        yield facts.BlindDraw(tuple(lacking), any(card in colours for card in view.row), chance, exact)
        if view.step == "turn" and (waiting := self._waiting()):
            yield waiting

    def _waiting(self) -> facts.Fact | None:
        """Drawing with a planned route in reach looks like wasting a turn, so say what is risked by it."""
        ready = [i.track for i in self.planned if i.needed and self._can_claim(i.track, self.view.hand)]
        found = [fact for track in sorted(ready, key=lambda t: -t.spaces) if (fact := self._wait_for(track))]
        risky = [fact for fact in found if isinstance(fact, facts.RiskyToWait)]
        unhurried = turns_left(self.view, self.plan) > len(self.plan.legs) + 1
        return risky[0] if risky else found[0] if found and unhurried else None

    def _wait_for(self, track: Track) -> facts.Fact | None:
        view, reach = self.view, replace(self.reach, cards=self.reach.cards + 2)
        if view.rules.blocker and len(view.map.links[track.link].tracks) > 1:
            return facts.SafeDouble(track)
        extras, in_time = [], True
        for ticket in reach.unfinished:
            way = reach.way(ticket)
            if way is None or sum(way) > reach.trains:
                continue
            around = reach.way(ticket, without=track.link)
            if around is None or sum(around) > reach.trains:
                risky = facts.RiskyToWait(track, ticket, bool(view.rules.stations))
                return risky if reach.allows(way) and can_be_lost(view, reach.seat, track) else None
            extras.append(sum(around) - sum(way))
            in_time &= reach.allows(around)
        if extras and in_time and self.plan.trains + max(extras) <= reach.trains:
            return facts.CanWait(track, max(extras))
        return None


def rivals_for(view: RailView, seat: int, track: Track) -> list[int]:
    """The opponents who could shut a seat out of a track's link with one claim."""
    position = view.position
    free = [t for t in view.map.links[track.link].tracks if not position.barred[seat] >> t.id & 1]
    if len(free) > 1 and position.doubles_open:
        return []
    others = (other for other in range(len(view.trains)) if other != seat)
    return [other for other in others if not position.why_not_claim(other, track)]


def can_be_lost(view: RailView, seat: int, track: Track) -> bool:
    """Whether black or an opponent could take the link before the seat's next turn."""
    if view.rules.blocker:
        return len(view.map.links[track.link].tracks) == 1
    return bool(rivals_for(view, seat, track))
