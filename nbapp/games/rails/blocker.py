"""Black's turn in the solo game: draw a ticket, find its path, and block one link of it."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from nbapp.board.map import Link, Ticket, Track
from nbapp.board.paths import cheapest
from nbapp.english import pair
from nbapp.games.chance import Chance
from nbapp.games.house_rules import bad_answer
from nbapp.games.protocol import Event
from nbapp.games.rails.detours import Detours, Path, choose, detours, has_free_link, links_along
from nbapp.games.rails.pairing import Pair
from nbapp.games.rails.position import Position
from nbapp.games.rails.supply import Supply


class Aim(NamedTuple):
    """What black has drawn, before a link is chosen."""

    position: Position
    ticket: Pair | None
    paths: Detours | None
    skipped: tuple[Pair, ...] = ()
    """Tickets drawn first, for which no path had a free link."""

    def links(self) -> list[int]:
        """Where the train may go, among all the tied paths; with no ticket, any free link."""
        if self.paths:
            return self.paths.free_links()
        return [link.id for link in self.position.map.links if self.position.is_free(link.id)]

    def tracks(self) -> list[Track]:
        return [track for link in self.links() for track in self.position.map.links[link].tracks]

    def why_not(self, track: Track) -> str | None:
        if not self.position.is_free(track.link):
            return f"{pair(track.cities)} already holds a train; black blocks only a free link."
        if self.ticket and track.link not in self.links():
            return f"{pair(track.cities)} is not on black's path for {pair(self.ticket)}."
        return None

    @property
    def fallback(self) -> str | None:
        if self.paths is None:
            return "any_link" if self.links() else "no_link"
        if self.skipped:
            return "another_ticket"
        return "partly_occupied" if self.paths.fell_back else None

    def event(self, track: Track | None, path: Path | None = None) -> Event:
        if track and self.paths and not path:
            path = self.paths.through(track.link)
        return {
            "type": "block",
            "ticket": list(self.ticket) if self.ticket else None,
            "path": list(path) if path else None,
            "cities": list(track.cities) if track else None,
            "track": track.track if track else None,
            "colour": track.colour if track else None,
            "fallback": self.fallback,
            "skipped": [list(ticket) for ticket in self.skipped],
            "twin_open": bool(track and len(self.position.map.links[track.link].tracks) > 1),
        }


def house_block(view: Any, rng: random.Random) -> Event | None:
    """The block that the first house rule to choose a link makes, if any does. `view` is the player's."""
    position: Position = view.position
    for rule, answer in view.rules.house.answers("block", view, rng):
        cities = answer.cities if isinstance(answer, Track | Link) else answer
        named = isinstance(cities, tuple | list) and [isinstance(city, str) for city in cities] == [
            True,
            True,
        ]
        link = position.map.link(*cities) if named else None
        if link is None or not position.is_free(link.id):
            raise bad_answer(rule, "block", answer, "the two cities of a link that holds no train, or None")
        track = answer if answer in link.tracks else rng.choice(link.tracks)
        return Aim(position, None, None).event(track) | {"fallback": "house_rule", "rule": rule.name}
    return None


def take_aim(position: Position, supply: Supply, chance: Chance, events: list[Event]) -> Aim:
    """Draw tickets until one has a path to block. If none would, draw nothing."""
    any_free = position.occupied.bit_count() < len(position.map.links)
    if not any_free or not any(has_free_link(position, cities) for cities in supply.black_pairs()):
        return Aim(position, None, None)
    skipped: list[Pair] = []
    while True:
        ticket = supply.draw_for_black(chance, events)
        if paths := detours(position, ticket, supply.rules.occupied):
            return Aim(position, ticket, paths, tuple(skipped))
        skipped.append(ticket)


def harms(position: Position, tickets: Sequence[Ticket], tracks: Sequence[Track]) -> list[tuple[int, int]]:
    """For each track, were it blocked: the player's tickets cut off, and the trains that the rest still need."""
    board, costs = position.map, position.costs(0)
    ends = [(board.city(a), board.city(b)) for a, b in (ticket.cities for ticket in tickets if ticket.valid)]
    before = [cheapest(board.neighbours, costs, *cities) for cities in ends]
    found = []
    for track in tracks:
        after = list(before)
        for i, way in enumerate(before):
            if way and track.link in way[1]:
                after[i] = cheapest(board.neighbours, position.block(track).costs(0), *ends[i])
        found.append((after.count(None), sum(way[0] for way in after if way)))
    return found


def finalists(aim: Aim, segment: str, tickets: Sequence[Ticket]) -> list[Track]:
    """The tracks that are equally the `meanest`, or the `kindest`."""
    tracks = aim.tracks()
    harm = harms(aim.position, tickets, tracks)
    wanted = max(harm) if segment == "meanest" else min(harm)
    return [track for track, done in zip(tracks, harm, strict=True) if done == wanted]


def pick(
    aim: Aim, segment: str, tickets: Sequence[Ticket], chance: Chance
) -> tuple[Track | None, Path | None]:
    """Black's own choice of track, and the path if it chose that first."""
    board, path = aim.position.map, None
    if segment == "random" and aim.paths:
        path = aim.paths.sample(chance)
        free = filter(aim.position.is_free, links_along(board, path))
        tracks = [track for link in free for track in board.links[link].tracks]
    elif not (tracks := aim.tracks()):
        return None, None
    elif segment != "random":
        tracks = finalists(aim, segment, tickets)
    links = sorted({track.link for track in tracks})
    link = links[choose(chance, [pair(board.links[link].cities) for link in links])]
    tracks = [track for track in tracks if track.link == link]
    return tracks[choose(chance, [f"track {track.track}" for track in tracks])], path
