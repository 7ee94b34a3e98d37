"""Allocating a hand to the tracks that a seat means to claim."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate
from math import floor, inf

from nbapp.board.map import GREY, Track
from nbapp.bots.rails.map_stats import SpareTrack
from nbapp.bots.rails.plan import Plan
from nbapp.games.rails.cards import LOCOMOTIVE, Hand
from nbapp.games.rails.view import RailView

USEFUL = (0.32, 0.50, 0.64, 0.75, 0.83, 0.88, 0.92, 0.95)
"""The share of the cards drawn that help, when one colour is wanted, or two, and so on."""


@dataclass(slots=True)
class PlannedClaim:
    track: Track
    colour: str
    short: int
    """The cards of that colour that it lacks, once earlier items have had theirs."""
    needed: bool
    """Whether the tickets need it, or it only uses up trains."""


class CardNeeds:
    def __init__(self, plan: Plan, hand: Hand, turns: float) -> None:
        self.plan = plan
        self.left = left = hand.copy()
        self.items: list[PlannedClaim] = []
        self.wilds = left.pop(LOCOMOTIVE)
        self.short = 0
        for legs, needed in ((plan.legs, True), (plan.extras, False)):
            for leg in legs:
                track = leg[0]
                for twin in leg[1:]:
                    if left.get(twin.colour, inf) > left.get(track.colour, inf):
                        track = twin
                self._add(track, needed)
        self._fill(turns - len(self.items) - len(plan.stations))

    def _add(self, track: Track, needed: bool) -> None:
        left, colour, cards = self.left, track.colour, track.spaces - track.locomotives
        if colour == GREY:
            colour = self._for_grey(cards)
        used = left[colour] if left[colour] < cards else cards
        left[colour] -= used
        self.short += track.spaces - used
        self.items.append(PlannedClaim(track, colour, cards - used, needed))

    def _for_grey(self, cards: int) -> str:
        """The colour with the fewest cards that still pays, or else the one with the most."""
        best, most = GREY, -1
        for colour, held in self.left.items():
            if held > most if most < cards else cards <= held < most:
                best, most = colour, held
        return best

    def _fill(self, turns: float) -> None:
        """Spend the trains that no ticket needs on tracks that score well, suit the hand or lengthen the line."""
        plan = self.plan
        link_costs = plan.link_costs
        room = floor(link_costs.trains - plan.trains - (plan.weights.slack if plan.legs else 0))
        for leg in plan.extras:
            room -= leg[0].spaces
        if room < 1 or turns < 1:
            return
        taken, rules, onward = plan.taken, link_costs.stats.rules, link_costs.stats.onward
        ends = list(plan.ends) if rules.longest_bonus else []
        while room >= 1 and turns >= 1:
            track = self._best_spare([*map(onward, ends), plan.rich], taken, room, turns)
            if track is None:
                return
            self._add(track, False)
            taken |= link_costs.map.links[track.link].mask
            room, turns = room - track.spaces, turns - 1
            a, b = track.ends
            if a in ends or b in ends:
                ends[ends.index(a if a in ends else b)] = b if a in ends else a
            if room <= rules.end_trains and not plan.legs and not rules.last_round:
                return

    def _best_spare(self, lists: list[list[SpareTrack]], taken: int, room: int, turns: float) -> Track | None:
        left, per_card = self.left, self.plan.weights.missing
        most, drawable = max(left.values()), 2 * (turns - 1) + self.wilds - self.short
        best, best_gain = None, -inf
        for spares in lists:
            for gain, bit, track in spares:
                if gain <= best_gain:
                    break
                if track.spaces <= room and not taken & bit:
                    lacking = track.spaces - left.get(track.colour, most)
                    if lacking < track.locomotives:
                        lacking = track.locomotives
                    gain -= per_card * lacking
                    if gain > best_gain and (lacking <= drawable or not lacking):
                        best, best_gain = track, gain
        return best


def cards_to_draw(items: list[PlannedClaim], wilds: int, plan: Plan) -> float:
    """Cards come slowly when only a few colours are wanted, so the most wanted few may set the pace."""
    short: dict[str, float] = {}
    grey = 0.0
    for item in items:
        track, colour, lacking = item.track, item.colour, item.short
        wilds -= track.locomotives
        grey += plan.weights.tunnel * (track.kind == "tunnel")
        if track.colour == GREY and lacking == track.spaces:
            short[str(track.id)] = 0.8 * lacking  # any colour that comes will do
            grey += 0.2 * lacking
        else:
            short[colour] = short.get(colour, 0) + lacking
    sums = list(accumulate(sorted(short.values(), reverse=True)))
    total = max(0, sum(short.values()) + grey - wilds) / USEFUL[-1]
    slowest = max([total, *[(cards - wilds) / share for cards, share in zip(sums, USEFUL, strict=False)]])
    return (slowest + total) / 2


def hand_before_turn(view: RailView) -> Hand:
    """Without the first card of a draw that is half made."""
    hand = view.hand.copy()
    if view.step == "second_card":
        drawn = (event for event in reversed(view.events) if event["type"] in ("take", "draw"))
        if event := next(drawn, None):
            hand[event["card"]] -= 1
    return hand
