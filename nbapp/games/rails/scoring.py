"""Scoring a position, given each player's tickets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from nbapp.board.map import Ticket, Track
from nbapp.board.paths import cheapest
from nbapp.board.trail import longest_trail
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules

Loans = tuple[Track | None, ...]
"""The track that each of a player's stations borrows, in the order they were built."""


class Result(NamedTuple):
    """One player's score and how it adds up."""

    parts: dict[str, int]
    tickets: tuple[Ticket, ...]
    completed: tuple[bool, ...]
    loans: Loans
    longest: int
    longest_tracks: list[Track]

    @property
    def total(self) -> int:
        return sum(self.parts.values())


def networks(tracks: Iterable[Track | None], start: dict[str, str] | None = None) -> dict[str, str]:
    """Each city that the tracks touch, and a label that it shares with the rest of its network."""
    label = dict(start or {})
    for track in tracks:
        if track:
            a, b = track.cities
            if b not in label:
                label[b] = label.setdefault(a, a)
            elif a not in label:
                label[a] = label[b]
            elif (new := label[a]) != (old := label[b]):
                label = {city: new if was == old else was for city, was in label.items()}
    return label


def completed(label: dict[str, str], tickets: Sequence[Ticket]) -> tuple[bool, ...]:
    return tuple(t.valid and label.get(t.cities[0], 0) == label.get(t.cities[1], 1) for t in tickets)


def _lendable(position: Position, seat: int, city: str) -> list[Track | None]:
    """Nothing, or any track at the city that another player or black holds."""
    board = position.map
    tracks = (track for _, link in board.neighbours[board.number[city]] for track in board.links[link].tracks)
    return [
        None,
        *{track.link: track for track in tracks if position.owner(track) not in (None, seat)}.values(),
    ]


def best_loans(position: Position, seat: int, tickets: Sequence[Ticket]) -> tuple[Loans, tuple[bool, ...]]:
    """The use of stations that scores most, then completes most, and the tickets that it completes."""
    own = networks(position.tracks(seat))
    if not position.stations[seat]:
        return (), completed(own, tickets)

    def worth(choice: tuple[Loans, tuple[bool, ...]]) -> tuple[int, int, int]:
        loans, done = choice
        return sum(t.value for t, ok in zip(tickets, done, strict=True) if ok), sum(done), loans.count(None)

    choices = product(*(_lendable(position, seat, city) for city in position.stations[seat]))
    return max(((loans, completed(networks(loans, own), tickets)) for loans in choices), key=worth)


def ways_to_finish(
    position: Position, seat: int, tickets: Sequence[Ticket]
) -> list[tuple[int, list[int]] | None]:
    """For each ticket, the fewest trains that it still needs and the links of that way; None if it is cut off.

    A station that completes a ticket keeps its loan; an idle one may borrow what suits each ticket.
    """
    board, stations = position.map, position.stations[seat]
    loans = best_loans(position, seat, tickets)[0] if stations else ()
    options = (
        [loan] if loan else _lendable(position, seat, city)
        for city, loan in zip(stations, loans, strict=True)
    )
    own, every = position.costs(seat), []
    for choice in product(*options):
        borrowed = {track.link for track in choice if track}
        every.append([0 if link in borrowed else cost for link, cost in enumerate(own)] if borrowed else own)
    found = []
    for ticket in tickets:
        ways = (cheapest(board.neighbours, costs, *map(board.city, ticket.cities)) for costs in every)
        found.append(min(filter(None, ways), default=None) if ticket.valid else None)
    return found


def results(position: Position, tickets: Sequence[Sequence[Ticket]], rules: RailRules) -> list[Result]:
    trails = [longest_trail(position.tracks(seat)) for seat in range(len(tickets))]
    longest = max(length for length, _ in trails)
    found = []
    for seat, (held, trail) in enumerate(zip(tickets, trails, strict=True)):
        loans, done = best_loans(position, seat, held)
        won = sum(ticket.value for ticket, ok in zip(held, done, strict=True) if ok)
        parts = {
            "routes": position.points[seat],
            "tickets_won": won,
            "tickets_lost": won - sum(ticket.value for ticket in held),
            "longest_path": rules.longest_bonus if trail[0] == longest > 0 else 0,
            "network": rules.network_bonus
            if rules.network_bonus and one_network(position, seat, held)
            else 0,
            "stations": rules.station_points * position.stations_left(seat),
        }
        found.append(Result(parts, tuple(held), done, loans, *trail))
    return found


def one_network(position: Position, seat: int, tickets: Sequence[Ticket]) -> bool:
    """Whether the player's own tracks join every city on their tickets."""
    label = networks(position.tracks(seat))
    found = {label.get(city) for ticket in tickets for city in ticket.cities}
    return len(found) == 1 and None not in found


def winners(position: Position, scored: Sequence[Result]) -> list[int]:
    """Most points, then most tickets completed, fewest stations built, and the longest path bonus."""
    if len(scored) == 1:
        return []
    ranks = [
        (r.total, sum(r.completed), -len(position.stations[seat]), r.parts["longest_path"])
        for seat, r in enumerate(scored)
    ]
    return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]
