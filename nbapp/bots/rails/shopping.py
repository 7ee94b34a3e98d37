"""Sharing a hand out among the tracks that a seat means to claim."""

from __future__ import annotations

from typing import NamedTuple

from nbapp.board.map import COLOURS, GREY, Track
from nbapp.bots.rails.plan import Plan
from nbapp.games.rails.cards import LOCOMOTIVE, Hand


class Item(NamedTuple):
    track: Track
    colour: str
    short: int
    """The cards of that colour that it lacks, once earlier items have had theirs."""
    needed: bool
    """Whether the tickets need it, or it only uses up trains."""


class Shopping:
    def __init__(self, plan: Plan, hand: Hand, turns: float) -> None:
        self.plan = plan
        self.left = left = hand.copy()
        self.items: list[Item] = []
        self.wilds = left.pop(LOCOMOTIVE)
        self.short = 0
        for leg in plan.legs:
            track = leg[0] if len(leg) == 1 else max(leg, key=lambda t: left.get(t.colour, 99))
            self._add(track, True)
        self._fill(turns - len(self.items) - len(plan.stations))

    def _add(self, track: Track, needed: bool) -> None:
        left, colour, cards = self.left, track.colour, track.spaces - track.locomotives
        if colour == GREY:
            colour = self._for_grey(cards)
        used = min(left[colour], cards)
        left[colour] -= used
        self.short += track.spaces - used
        self.items.append(Item(track, colour, cards - used, needed))

    def _for_grey(self, cards: int) -> str:
        """The smallest heap that pays, or else the largest."""
        left = self.left
        enough = [colour for colour in COLOURS if left[colour] >= cards]
        return min(enough, key=left.__getitem__) if enough else max(left, key=left.__getitem__)

    def _fill(self, turns: float) -> None:
        """Spend the trains that no ticket needs on tracks that score well, suit the hand or lengthen the line."""
        plan, left, style = self.plan, self.left, self.plan.style
        ground = plan.ground
        board, gains, rules = ground.map, ground.survey.gains, ground.survey.rules
        room = ground.trains - plan.trains - (style.slack if plan.legs else 0)
        barred = ground.position.barred[ground.seat]
        used = set(plan.network.links)
        trail = style.trail * rules.longest_bonus / 10
        ends = list(plan.ends) if trail and room > 0 else []
        while room > 0 and turns >= 1:
            most, wilds = max(left.values()), max(0, self.wilds - self.short)
            owed = max(0, self.short - self.wilds)
            best, best_gain = None, -99.0
            onward = [
                t for end in ends for _, link in board.neighbours[end] for t in board.links[link].tracks
            ]
            for track in plan.rich + onward:
                if track.spaces <= room and track.link not in used and not barred >> track.id & 1:
                    lacking = max(track.locomotives, track.spaces - left.get(track.colour, most))
                    if owed + lacking - wilds > 2 * (turns - 1):
                        continue
                    gain = gains[track.id] - style.missing * lacking
                    if track.ends[0] in ends or track.ends[1] in ends:
                        gain += trail * track.spaces
                    if gain > best_gain:
                        best, best_gain = track, gain
            if best is None:
                return
            self._add(best, False)
            used.add(best.link)
            room, turns = room - best.spaces, turns - 1
            a, b = best.ends
            if a in ends or b in ends:
                ends[ends.index(a if a in ends else b)] = b if a in ends else a
            if room <= rules.end_trains and not plan.legs and not rules.last_round:
                return
