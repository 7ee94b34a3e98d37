"""Who owns which track, trains and stations. No cards, so a physical table can use it too."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from nbapp.board.map import Map, Track, bits
from nbapp.english import count, pair
from nbapp.games.rails.settings import RailRules

T = TypeVar("T")
BLACK = -1
"""The blocker, where an owner is named."""


def _with(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    changed = [*values]
    changed[seat] = value
    return tuple(changed)


class Position(NamedTuple):
    """Immutable: each change returns a new position. Sets of tracks and links are bitmasks."""

    map: Map
    doubles_open: bool
    held: tuple[int, ...]
    """Each seat's tracks."""
    barred: tuple[int, ...]
    """The tracks that each seat can never claim: taken, closed, or beside its own."""
    trains: tuple[int, ...]
    points: tuple[int, ...]
    """From tracks alone."""
    stations: tuple[tuple[str, ...], ...]
    stations_each: int
    black: int
    black_trains: int
    occupied: int
    """The links with a train on any track."""

    @staticmethod
    def empty(board: Map, players: int, rules: RailRules) -> Position:
        doubles_open = players >= 4 if rules.doubles == "auto" else rules.doubles == "open"
        zeros, trains = (0,) * players, (rules.trains,) * players
        black_trains = (rules.black_trains or rules.trains) if rules.blocker else 0
        return Position(
            board,
            doubles_open,
            zeros,
            zeros,
            trains,
            zeros,
            ((),) * players,
            rules.stations,
            0,
            black_trains,
            0,
        )

    def owner(self, track: Track) -> int | None:
        """A seat, BLACK or None."""
        if self.black >> track.id & 1:
            return BLACK
        return next((seat for seat, held in enumerate(self.held) if held >> track.id & 1), None)

    def tracks(self, owner: int) -> list[Track]:
        return [self.map.tracks[i] for i in bits(self.black if owner == BLACK else self.held[owner])]

    def is_free(self, link: int) -> bool:
        """Whether no track of the link holds a train."""
        return not self.occupied >> link & 1

    def why_not_claim(self, seat: int, track: Track) -> str | None:
        """The reason this seat cannot take the track, whatever cards it holds."""
        if self.barred[seat] >> track.id & 1:
            name, owner = pair(track.cities), self.owner(track)
            if owner is not None:
                whose = {BLACK: "is blocked by a black train", seat: "is already yours"}
                return f"That {name} route {whose.get(owner, 'is already taken')}."
            if self.held[seat] & self.map.links[track.link].mask:
                return f"You already own the other half of {name}."
            return f"The other half of {name} is taken, and in this game that closes a double route."
        if self.trains[seat] < track.spaces:
            return f"{pair(track.cities)} takes {count(track.spaces, 'train')}; you have {self.trains[seat]}."
        return None

    def claim(self, seat: int, track: Track) -> Position:
        bit, link = 1 << track.id, self.map.links[track.link].mask
        others = bit if self.doubles_open else link
        barred = [mask | others for mask in self.barred]
        barred[seat] |= link
        return Position(
            self.map,
            self.doubles_open,
            _with(self.held, seat, self.held[seat] | bit),
            tuple(barred),
            _with(self.trains, seat, self.trains[seat] - track.spaces),
            _with(self.points, seat, self.points[seat] + self.map.points[track.spaces]),
            self.stations,
            self.stations_each,
            self.black,
            self.black_trains,
            self.occupied | 1 << track.link,
        )

    def block(self, track: Track | None) -> Position:
        """Spend one black train, on a track or on nothing."""
        bit, link = (1 << track.id, 1 << track.link) if track else (0, 0)
        return self._replace(
            black=self.black | bit,
            barred=tuple(mask | bit for mask in self.barred),
            black_trains=self.black_trains - 1,
            occupied=self.occupied | link,
        )

    def unblock(self, track: Track) -> Position:
        """The position just before black blocked this track, when its link was free."""
        bit = 1 << track.id
        return self._replace(
            black=self.black ^ bit,
            barred=tuple(mask ^ bit for mask in self.barred),
            black_trains=self.black_trains + 1,
            occupied=self.occupied ^ 1 << track.link,
        )

    def stations_left(self, seat: int) -> int:
        return self.stations_each - len(self.stations[seat])

    def why_not_station(self, seat: int, city: str) -> str | None:
        if not self.stations_each:
            return "This game has no stations."
        if not self.stations_left(seat):
            return "You have built all your stations."
        if city not in self.map.number:
            return f"There is no city called {city!r}."
        if any(city in built for built in self.stations):
            return f"{city} already has a station."
        return None

    def build(self, seat: int, city: str) -> Position:
        return self._replace(stations=_with(self.stations, seat, (*self.stations[seat], city)))

    def costs(self, seat: int) -> list[int | None]:
        """The trains that each link would take this seat: 0 for its own, None where it is shut out."""
        costs: list[int | None] = list(self.map.lengths)
        held, barred = self.held[seat], self.barred[seat]
        for i in bits(self.occupied):
            link = self.map.links[i]
            if held & link.mask:
                costs[i] = 0
            elif barred & link.mask == link.mask:
                costs[i] = None
            else:
                costs[i] = next(track.spaces for track in link.tracks if not barred >> track.id & 1)
        return costs
