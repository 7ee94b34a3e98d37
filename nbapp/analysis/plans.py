"""The problem that `best_possible` solves, how a solution scores, and a greedy solution to start from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from time import monotonic
from typing import NamedTuple

from nbapp.board.map import Map, Ticket, Track
from nbapp.board.paths import cheapest
from nbapp.english import count, listing
from nbapp.games.rails.scoring import completed, networks


class TrackPlan(NamedTuple):
    """Tracks for one player, and what they score without bonuses."""

    tracks: tuple[Track, ...]
    completed: tuple[Ticket, ...]
    missed: tuple[Ticket, ...]
    """Held tickets that are not completed, and so subtract."""
    routes: int

    @property
    def tickets_won(self) -> int:
        return sum(ticket.value for ticket in self.completed)

    @property
    def tickets_lost(self) -> int:
        return -sum(ticket.value for ticket in self.missed)

    @property
    def score(self) -> int:
        return self.routes + self.tickets_won + self.tickets_lost

    @property
    def trains(self) -> int:
        return sum(track.spaces for track in self.tracks)

    @property
    def summary(self) -> str:
        parts = [
            f"{self.routes} from routes",
            f"{self.tickets_won} from {count(len(self.completed), 'ticket')}",
        ]
        lost = f", less {-self.tickets_lost} for {len(self.missed)} missed" if self.missed else ""
        return f"{listing(parts)}{lost}, with {count(self.trains, 'train')}"


class BestPlan(NamedTuple):
    """The best plan found, and a score that no plan can beat."""

    plan: TrackPlan
    bound: int

    @property
    def proved(self) -> bool:
        return self.plan.score >= self.bound

    def __str__(self) -> str:
        return str(self.bound) if self.proved else f"{self.plan.score} to {self.bound}"


@dataclass(frozen=True)
class ScoreProblem:
    """Score most from these open tracks and tickets. Tickets that are not `held` cost nothing if missed."""

    map: Map
    tracks: tuple[Track, ...]
    tickets: tuple[Ticket, ...]
    trains: int
    held: bool

    @cached_property
    def shortest(self) -> dict[int, Track]:
        """Each open link's shortest open track."""
        return {t.link: t for t in sorted(self.tracks, key=lambda t: (t.spaces, t.id), reverse=True)}

    @cached_property
    def costs(self) -> list[int | None]:
        return [
            self.shortest[link.id].spaces if link.id in self.shortest else None for link in self.map.links
        ]

    @cached_property
    def prizes(self) -> dict[tuple[int, int], int]:
        """What joining two cities adds to the score: twice a held ticket's value, as it no longer subtracts."""
        found: dict[tuple[int, int], int] = {}
        for ticket in self.tickets:
            a, b = sorted(map(self.map.city, ticket.cities))
            if ticket.valid and ticket.value:
                found[a, b] = found.get((a, b), 0) + ticket.value * (1 + self.held)
        return found

    def plan(self, tracks: Iterable[Track], done: Sequence[bool] | None = None) -> TrackPlan:
        """Score some tracks. `done` says which tickets are completed, where stations have helped."""
        laid = tuple(sorted(tracks, key=lambda track: track.id))
        marked = list(zip(self.tickets, done or completed(networks(laid), self.tickets), strict=True))
        return TrackPlan(
            laid,
            tuple(ticket for ticket, ok in marked if ok),
            tuple(ticket for ticket, ok in marked if self.held and not ok),
            sum(self.map.points[track.spaces] for track in laid),
        )

    def quick_plan(self, preference: Mapping[int, float], deadline: float) -> TrackPlan:
        """Join the best-paying tickets one by one, favouring links by `preference` (0 to 1), then spend the rest."""
        prices = [
            cost and round(cost * (105 - 100 * preference.get(i, 0))) for i, cost in enumerate(self.costs)
        ]
        laid: dict[int, Track] = {}
        left, waiting = self.trains, dict(self.prizes)
        while waiting and monotonic() < deadline:
            offers = []
            for ends, prize in list(waiting.items()):
                price, links = cheapest(self.map.neighbours, prices, *ends) or (0, [])
                new = [self.shortest[link] for link in links if link not in laid]
                if new and sum(track.spaces for track in new) <= left:
                    offers.append((prize / price, new))
                else:
                    del waiting[ends]
            for track in max(offers, key=lambda offer: offer[0], default=(0, []))[1]:
                laid[track.link], prices[track.link], left = track, 0, left - track.spaces
        for track in sorted(self.tracks, key=lambda t: self.map.points[t.spaces] / t.spaces, reverse=True):
            if track.link not in laid and track.spaces <= left:
                laid[track.link], left = track, left - track.spaces
        return self.plan(laid.values())
