"""A map as it is being drawn. Unlike a Map, it may be empty or in pieces."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from nbapp.analysis.fit import ROOMY
from nbapp.board.appearance import FARTHEST_LABEL, Appearance
from nbapp.board.map import POINTS, Map, Route, Ticket
from nbapp.board.name_size import half_size
from nbapp.board.paths import Neighbours, grow
from nbapp.board.picture import Box
from nbapp.board.placement import END_ROOM, PITCH, suggested_spaces
from nbapp.board.routes import components
from nbapp.errors import InputError
from nbapp.figures.geometry import Curve, Name, Point, geometry, place_names
from nbapp.formats.problems import short_listing
from nbapp.games.rails.settings import RailRules

Pair = tuple[str, str]
"""Two cities, in name order."""
PAGE: Box = 0, 0, 640, 410
"""An empty sketch's size, in pixels."""
FEWEST_TRAINS = 8
_PICTURE_EDGE = 4
"""How far names keep from it, in pixels."""


@dataclass(frozen=True)
class SketchCity:
    name: str
    x: float
    y: float
    label: tuple[float, float] = (0.0, 0.0)
    label_fixed: bool = False
    """Otherwise its name moves out of the way of routes."""


@dataclass(frozen=True)
class SketchLink:
    cities: Pair
    tracks: tuple[Route, ...]
    bend: float = 0.0
    length_fixed: bool = False
    """Otherwise it follows the distance."""
    colour_fixed: bool = False
    """Otherwise balancing may change it."""

    @property
    def spaces(self) -> int:
        return min(track.spaces for track in self.tracks)


@dataclass(frozen=True)
class SketchTicket:
    cities: Pair
    value: int
    long: bool = False
    value_fixed: bool = False
    """Otherwise it follows the shortest path."""


@dataclass(frozen=True)
class Sketch:
    """Positions are in the map's own units. Times `scale` they are pixels, in which a space is `PITCH` long."""

    name: str = "My map"
    cities: tuple[SketchCity, ...] = ()
    links: tuple[SketchLink, ...] = ()
    tickets: tuple[SketchTicket, ...] = ()
    appearance: Appearance = field(default_factory=lambda: Appearance(space_length=PITCH))
    """Without bends and labels, which the links and cities hold."""
    points: tuple[tuple[int, int], ...] = tuple(POINTS.items())
    players: tuple[int, int] = (2, 3)
    settings: dict[str, int | bool | str] = field(default_factory=dict)
    credit: str = ""
    trains_fixed: bool = False
    """Otherwise they follow the room on the map."""
    decks: int = 0
    """How many ticket decks have been made for it, which seeds the next."""

    @property
    def scale(self) -> float:
        return PITCH / (self.appearance.space_length or PITCH)

    @cached_property
    def at(self) -> dict[str, Point]:
        return {city.name: complex(city.x, city.y) * self.scale for city in self.cities}

    @cached_property
    def curves(self) -> dict[Pair, Curve]:
        ends = ((link, *link.cities) for link in self.links)
        return {link.cities: Curve(self.at[a], self.at[b], link.bend) for link, a, b in ends}

    @cached_property
    def names(self) -> dict[str, Name]:
        return self.place_names({city.name: complex(*city.label) for city in self.cities})

    def place_names(self, given: Mapping[str, Point]) -> dict[str, Name]:
        links = [(self.curves[link.cities], len(link.tracks)) for link in self.links]
        return place_names(self.at, links, given, self.name_room)

    @cached_property
    def name_room(self) -> Box:
        """The box that names keep within, in pixels: the picture, and what was put beyond it."""
        fixed = self._name_corners(city for city in self.cities if city.label_fixed)
        if not (picture := self.appearance.picture):
            return self._box([*_round(self.at.values()), *fixed])
        left, top, width, height = box = tuple(side * self.scale for side in picture.box)
        beyond = (
            p for p in self.at.values() if not (0 <= p.real - left <= width and 0 <= p.imag - top <= height)
        )
        return self._box([*_round(beyond), *_corners(box, _PICTURE_EDGE), *fixed])

    @cached_property
    def frame(self) -> Box:
        """The box round all that is drawn, in pixels."""
        corners = _corners(self.name_room, -_PICTURE_EDGE * bool(self.appearance.picture))
        return self._box([*corners, *_round(self.at.values()), *self._name_corners(self.cities)])

    def _name_corners(self, cities: Iterable[SketchCity]) -> Iterator[Point]:
        for city in cities:
            centre, half = self.at[city.name] + complex(*city.label), complex(*half_size((city.name,)))
            yield from (centre - 1.1 * half, centre + 1.1 * half)

    def _box(self, corners: Sequence[Point]) -> Box:
        """Without a picture, it is no smaller than the page."""
        if not corners:
            return PAGE
        xs, ys = [p.real for p in corners], [p.imag for p in corners]
        least = (0, 0) if self.appearance.picture else PAGE[2:]
        width, height = max(max(xs) - min(xs), least[0]), max(max(ys) - min(ys), least[1])
        return (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2, width, height

    def city(self, name: str) -> SketchCity | None:
        return next((city for city in self.cities if city.name == name), None)

    def link(self, cities: Pair) -> SketchLink | None:
        return next((link for link in self.links if link.cities == cities), None)

    def ticket(self, cities: Pair) -> SketchTicket | None:
        return next((ticket for ticket in self.tickets if ticket.cities == cities), None)

    def drawn_length(self, cities: Pair) -> float:
        """Along a link's curve, in pixels."""
        curve = self.curves[cities]
        steps = 8 if curve.bend else 1
        return sum(abs(b - a) for a, b in pairwise(curve.at(i / steps) for i in range(steps + 1)))

    def suggested_length(self, cities: Pair) -> int:
        return suggested_spaces(self.drawn_length(cities), PITCH)

    def distance(self, cities: Pair) -> int | None:
        """The spaces of the shortest path, if there is one."""
        start, end = (self._numbers[city] for city in cities)
        return grow(self._neighbours, self._lengths, start).distance.get(end)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {city.name: i for i, city in enumerate(self.cities)}

    @cached_property
    def _lengths(self) -> list[int]:
        return [link.spaces for link in self.links]

    @cached_property
    def _neighbours(self) -> Neighbours:
        found: list[list[tuple[int, int]]] = [[] for _ in self.cities]
        for i, link in enumerate(self.links):
            a, b = (self._numbers[city] for city in link.cities)
            found[a].append((b, i))
            found[b].append((a, i))
        return tuple(map(tuple, found))

    @cached_property
    def cut_off(self) -> list[str]:
        """The cities outside the largest piece."""
        beside = {
            city.name: {self.cities[other].name for other, _ in near}
            for city, near in zip(self.cities, self._neighbours, strict=True)
        }
        _, *smaller = sorted(components(beside), key=len, reverse=True) or [[]]
        return sorted(city for piece in smaller for city in piece)

    @property
    def why_unfinished(self) -> str | None:
        if not self.links:
            return "The map has no routes yet. Add some cities and join them."
        if self.cut_off:
            return f"The map is in pieces. Join {short_listing(self.cut_off)} to the rest."
        return None

    @property
    def trains(self) -> int:
        usual = RailRules().trains
        if self.trains_fixed:
            return int(self.settings.get("trains", usual))
        return max(FEWEST_TRAINS, min(int(sum(self._lengths) / self.players[1] / ROOMY), usual))

    @cached_property
    def map(self) -> Map:
        """It looks just as the sketch does. An unfinished sketch raises an InputError."""
        if reason := self.why_unfinished:
            raise InputError(reason)
        return Map(
            self.name,
            [track for link in self.links for track in link.tracks],
            [Ticket(ticket.cities, ticket.value, long=ticket.long) for ticket in self.tickets],
            {city.name: (city.x, city.y) for city in self.cities},
            points=dict(self.points),
            players=self.players,
            settings=self.settings if self.trains_fixed else self.settings | {"trains": self.trains},
            credit=self.credit,
            appearance=replace(
                self.appearance,
                bends=tuple((*link.cities, link.bend) for link in self.links),
                labels=tuple((city.name, *city.label) for city in self.cities),
            ),
        )


def _round(cities: Iterable[Point]) -> list[Point]:
    """The corners of the room for a name round each."""
    return [point + side * complex(70, 40) for point in cities for side in (-1, 1)]


def _corners(box: Sequence[float], inset: float) -> list[Point]:
    left, top, width, height = box
    return [complex(left + inset, top + inset), complex(left + width - inset, top + height - inset)]


def as_label(offset: Point) -> tuple[float, float]:
    x, y = (
        float(round(max(-FARTHEST_LABEL, min(side, FARTHEST_LABEL)))) for side in (offset.real, offset.imag)
    )
    return x, y


def sketch_of(board: Map) -> Sketch:
    """A map as its board is drawn. Its lengths, values and trains are fixed, unless it was drawn to scale."""
    shape, placement = geometry(board), board.placement
    placed = {city for city, _, _ in board.appearance.labels}
    cities = []
    for city, point in shape.cities.items():
        x, y = board.positions[city]
        x += round((point - placement.point(x, y)).real) / placement.scale  # if it shared its position
        cities.append(SketchCity(city, x, y, as_label(shape.names[city].centre - point), city in placed))
    links = (
        SketchLink(
            link.cities,
            tuple(board.routes[track.id] for track in link.tracks),
            float(shape.curves[link.id].bend),
            length_fixed=True,
        )
        for link in board.links
    )
    drawn = (abs(c.end - c.start) / (n + END_ROOM) for c, n in zip(shape.curves, board.lengths, strict=True))
    space = board.appearance.space_length or float(f"{statistics.median(drawn) / placement.scale:.4g}")
    sketch = Sketch(
        board.name,
        tuple(cities),
        tuple(links),
        tuple(SketchTicket(t.cities, t.value, t.long, value_fixed=True) for t in board.tickets),
        replace(board.appearance, bends=(), labels=(), space_length=space),
        tuple(sorted(board.points.items())),
        board.players,
        board.settings,
        board.credit,
        trains_fixed=True,
    )
    return _with_suggestions(sketch) if board.appearance.space_length else sketch


def _with_suggestions(sketch: Sketch) -> Sketch:
    """A file does not say what was set by hand, so whatever equals its suggestion is taken to be one."""
    links = (
        replace(link, length_fixed={t.spaces for t in link.tracks} != {sketch.suggested_length(link.cities)})
        for link in sketch.links
    )
    tickets = (replace(t, value_fixed=t.value != sketch.distance(t.cities)) for t in sketch.tickets)
    trains_fixed = sketch.settings.get("trains") != replace(sketch, trains_fixed=False).trains
    return replace(sketch, links=tuple(links), tickets=tuple(tickets), trains_fixed=trains_fixed)
