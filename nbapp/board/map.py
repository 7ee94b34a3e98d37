"""A map: cities, the tracks between them, and printed tickets.

Cities, links and tracks are numbered in name order. Those numbers and their bitmasks stay inside
the engine; moves, events and records use names.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain, count, filterfalse, groupby
from typing import TYPE_CHECKING, Any

from nbapp import display
from nbapp.board.appearance import FARTHEST_LABEL, MOST_BEND, Appearance
from nbapp.board.layout import laid_out
from nbapp.board.paths import Neighbours, Tree, grow
from nbapp.board.picture import small_copy
from nbapp.board.placement import Placement, scaled
from nbapp.english import listing, pair
from nbapp.errors import InputError, suggestion
from nbapp.formats.serialize import decode, encode
from nbapp.formats.text import tidy

if TYPE_CHECKING:
    import networkx as nx

COLOURS = ("black", "blue", "green", "orange", "pink", "red", "white", "yellow")
GREY = "grey"
TRACK_KINDS = ("plain", "ferry", "tunnel")
POINTS = {1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15, 7: 18, 8: 21, 9: 27}
MOST_CITIES, MOST_TRACKS, LONGEST_TRACK = 1_000, 5_000, 99
LONGEST_NAME = 100
VERSION = 2
"""Of a stored map. One with no `appearance` is written as version 1, which has no `version` key."""


@dataclass(frozen=True, slots=True, order=True)
class Route:
    """A row of the routes table: a track before it has a place on a map."""

    cities: tuple[str, str]
    spaces: int
    colour: str = GREY
    kind: str = "plain"
    locomotives: int = 0


@dataclass(frozen=True, slots=True)
class Track:
    """One claimable line of spaces. `track` is its place within its link, from 0."""

    cities: tuple[str, str]
    track: int
    spaces: int
    colour: str
    kind: str
    locomotives: int
    id: int = field(repr=False)
    link: int = field(repr=False)
    ends: tuple[int, int] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Link:
    """Two adjacent cities and their tracks. It is as long as its shortest track."""

    id: int
    cities: tuple[str, str]
    ends: tuple[int, int]
    tracks: tuple[Track, ...]
    spaces: int
    mask: int


@dataclass(frozen=True, slots=True, order=True)
class Ticket:
    """A printed ticket, or a random one, whose cities are its red card and then its blue."""

    cities: tuple[str, str]
    value: int
    kind: str = "printed"
    valid: bool = True
    long: bool = field(default=False, repr=False)


@dataclass(frozen=True)
class _StoredMap:
    name: str
    routes: tuple[Route, ...]
    tickets: tuple[Ticket, ...]
    places: dict[str, tuple[float, float]] | None
    points: tuple[tuple[int, int], ...]
    players: tuple[int, int]
    settings: dict[str, int | bool | str]
    credit: str
    appearance: Appearance = field(default_factory=Appearance)


def bits(mask: int) -> Iterator[int]:
    """The numbers in a bitmask, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def in_order(cities: Sequence[str]) -> tuple[str, str]:
    """A pair of cities in name order."""
    a, b = cities
    return (a, b) if a <= b else (b, a)


def unused_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name itself if it is free. A second 'Route 66' is 'Route 66 (2)', and a third 'Route 66 (3)'."""
    stem = re.sub(r" \(\d{1,3}\)$", "", name)[: LONGEST_NAME - 7]
    return next(filterfalse(is_taken, chain([name], (f"{stem} ({n})" for n in count(2)))))


def _by_links(by: str) -> bool:
    if by not in ("spaces", "links"):
        raise InputError(f"Distance is by 'spaces' or by 'links', not by {by!r}.")
    return by == "links"


class Map:
    """A connected board: cities, the tracks between them, and printed tickets. It never changes.

    Get one from `load_map`. As a notebook cell's last line, it shows itself.

    Parameters
    ----------
    name : str
    routes : iterable of Route
        One for each track.
    tickets : iterable of Ticket, optional
    places : mapping of str to (float, float), optional
        Each city's x and y, where y grows southwards. Without it the map is laid out from its lengths.
    points : mapping of int to int, optional
        The points for a track of each length, where they differ from the usual ones.
    players : (int, int), optional
        The fewest and the most.
    settings : mapping, optional
        The map's own defaults for the rail games' settings.
    credit : str, optional
    appearance : Appearance, optional
        Its picture, the bends of its routes and the places of its names.

    Attributes
    ----------
    name, credit : str
    cities : tuple of str
        In name order.
    tracks : tuple of Track
        Each has `cities`, `track`, `spaces`, `colour`, `kind` and `locomotives`.
    tickets : tuple of Ticket
        Each has `cities`, `value`, `kind`, `valid` and `long`.

    Examples
    --------
    >>> import nbapp
    >>> europe = nbapp.load_map("europe")
    >>> europe
    <Map Europe: 47 cities, 101 tracks, 46 tickets>
    >>> sum(ticket.long for ticket in europe.tickets)
    6
    """

    def __init__(
        self,
        name: str,
        routes: Iterable[Route],
        tickets: Iterable[Ticket] = (),
        places: Mapping[str, tuple[float, float]] | None = None,
        *,
        points: Mapping[int, int] | None = None,
        players: tuple[int, int] = (2, 5),
        settings: Mapping[str, Any] | None = None,
        credit: str = "",
        appearance: Appearance | None = None,
    ) -> None:
        self.name, self.credit, self.players = name, credit, players
        self.points = POINTS | dict(points or {})
        self.settings = dict(settings or {})
        self.routes = tuple(
            sorted(Route(in_order(r.cities), r.spaces, r.colour, r.kind, r.locomotives) for r in routes)
        )
        self.cities = tuple(sorted({city for route in self.routes for city in route.cities}))
        self.number = {city: i for i, city in enumerate(self.cities)}
        self.links = tuple(self._join())
        self.tracks = tuple(track for link in self.links for track in link.tracks)
        self.tickets = tuple(sorted(Ticket(in_order(t.cities), t.value, long=t.long) for t in tickets))
        self.places = (
            {city: (float(x), float(y)) for city, (x, y) in sorted(places.items())} if places else None
        )
        drawn = appearance or Appearance()
        self.appearance = replace(
            drawn,
            bends=tuple(sorted((a, b, bend + 0.0) for a, b, bend in drawn.bends)),
            labels=tuple(sorted((city, x + 0.0, y + 0.0) for city, x, y in drawn.labels)),
        )
        self._links = {cities: link for link in self.links for cities in (link.cities, link.cities[::-1])}
        self._trees: dict[tuple[int, bool], Tree] = {}
        if problem := next(self._problems(), None):
            raise InputError(problem)

    def _join(self) -> Iterator[Link]:
        first = 0
        for number, (cities, routes) in enumerate(groupby(self.routes, lambda route: route.cities)):
            ends = self.number[cities[0]], self.number[cities[1]]
            tracks = tuple(
                Track(cities, i, r.spaces, r.colour, r.kind, r.locomotives, first + i, number, ends)
                for i, r in enumerate(routes)
            )
            yield Link(number, cities, ends, tracks, tracks[0].spaces, ((1 << len(tracks)) - 1) << first)
            first += len(tracks)

    def _problems(self) -> Iterator[str]:
        """What no map may have, however it was made. The file reader says more, row by row."""
        if not 0 < len(self.tracks) <= MOST_TRACKS or len(self.cities) > MOST_CITIES:
            yield f"A map has 1 to {MOST_TRACKS:,} tracks and at most {MOST_CITIES:,} cities."
        for t in self.tracks:
            known = t.colour in (*COLOURS, GREY) and t.kind in TRACK_KINDS
            sized = 1 <= t.spaces <= LONGEST_TRACK and 0 <= t.locomotives <= t.spaces
            if not (known and sized) or t.ends[0] == t.ends[1]:
                yield f"The route {pair(t.cities)} cannot be: {t}."
        for ticket in self.tickets:
            if len(self.number.keys() & set(ticket.cities)) != 2 or ticket.value < 0:
                yield f"The ticket {pair(ticket.cities)} needs two cities of the map and a value of 0 or more."
        if self.places and self.places.keys() != self.number.keys():
            yield f"Routes and positions differ on {listing(sorted(self.places.keys() ^ self.number.keys()))}."
        for a, b, bend in self.appearance.bends:
            if a > b or not self.link(a, b) or abs(bend) > MOST_BEND:
                yield f"The bend of {pair((a, b))} needs a route, and a size of at most {MOST_BEND}."
        for city, x, y in self.appearance.labels:
            if city not in self.number or max(abs(x), abs(y)) > FARTHEST_LABEL:
                yield f"The label of {city} needs a city, and a place within {FARTHEST_LABEL} of it."
        if (self.appearance.space_length or 1) < 0:
            yield "A space's length must be above 0."
        if not 1 <= self.players[0] <= self.players[1] <= 5:
            yield "A map is for 1 to 5 players."
        if len(reached := self.tree(0).distance) < len(self.cities):
            lost = next(city for i, city in enumerate(self.cities) if i not in reached)
            yield f"The map is not connected: no path joins {self.cities[0]} to {lost}."

    def city(self, name: str) -> int:
        """A city's number, or an error that suggests the near name."""
        if not isinstance(name, str) or name not in self.number:
            raise InputError(f"{self.name} has no city called {name!r}.{suggestion(name, self.cities)}")
        return self.number[name]

    def link(self, a: str, b: str) -> Link | None:
        return self._links.get((a, b))

    def track(self, cities: Sequence[str], track: int = 0) -> Track:
        """The track that a move or an event names.

        Parameters
        ----------
        cities : pair of str
            Its two ends, in either order.
        track : int
            Which track of a double route, from 0.

        Returns
        -------
        Track

        Examples
        --------
        >>> import nbapp
        >>> nbapp.load_map("usa").track(("Omaha", "Denver")).spaces
        4
        """
        link = self.link(*cities)
        if link is None or not 0 <= track < len(link.tracks):
            raise InputError(
                f"There is no route {pair(cities)}" + (f" with a track {track}." if link else ".")
            )
        return link.tracks[track]

    def distance(self, a: str, b: str, by: str = "spaces") -> int:
        """The length of the shortest path between two cities on the empty board.

        Parameters
        ----------
        a, b : str
            The cities' names.
        by : {"spaces", "links"}
            Count train spaces, or count each link as one.

        Returns
        -------
        int

        Examples
        --------
        >>> import nbapp
        >>> nbapp.load_map("usa").distance("Denver", "El Paso")
        4
        """
        return self.tree(self.city(a), _by_links(by)).distance[self.city(b)]

    def shortest_paths(self, a: str, b: str, by: str = "spaces") -> Iterator[tuple[str, ...]]:
        """Every shortest path between two cities on the empty board.

        Parameters
        ----------
        a, b : str
            The cities' names.
        by : {"spaces", "links"}
            Count train spaces, or count each link as one.

        Returns
        -------
        iterator of tuple of str
            Each path's cities from `a` to `b`, in name order. It is lazy, as a grid has billions.

        Examples
        --------
        >>> import nbapp
        >>> list(nbapp.load_map("usa").shortest_paths("Denver", "El Paso"))
        [('Denver', 'Santa Fe', 'El Paso')]
        """
        start, tree = self.city(a), self.tree(self.city(b), _by_links(by))
        return (tuple(self.cities[city] for city in path) for path in tree.paths(start))

    def xy(self, city: str) -> tuple[float, float]:
        """Where a city is on the drawn board, for placing your own Plotly traces on it.

        Parameters
        ----------
        city : str
            The city's name.

        Returns
        -------
        tuple of float
            x and y on the axes of `board_figure`, where y grows southwards.

        Examples
        --------
        >>> import nbapp
        >>> usa = nbapp.load_map("usa")
        >>> usa.xy("Seattle") < usa.xy("Boston")
        True
        """
        self.city(city)
        point = self.placement.cities[city]
        return point.real, point.imag

    @cached_property
    def positions(self) -> dict[str, tuple[float, float]]:
        """The map's own `places`, or else a layout from its lengths."""
        if self.places and len(set(self.places.values())) > 1:
            return dict(self.places)
        layout = laid_out(tuple(link.ends for link in self.links), self.lengths)
        return dict(zip(self.cities, layout, strict=True))

    @cached_property
    def placement(self) -> Placement:
        """The positions in the drawn board's pixels."""
        return scaled(self.positions, ((link.cities, link.spaces) for link in self.links), self.appearance)

    def tree(self, city: int, by_links: bool = False) -> Tree:
        """The shortest paths from one city on the empty board."""
        if (city, by_links) not in self._trees:
            costs = [1] * len(self.links) if by_links else self.lengths
            self._trees[city, by_links] = grow(self.neighbours, costs, city)
        return self._trees[city, by_links]

    @cached_property
    def lengths(self) -> tuple[int, ...]:
        """Each link's spaces."""
        return tuple(link.spaces for link in self.links)

    @cached_property
    def neighbours(self) -> Neighbours:
        """For each city, its (neighbour, link) pairs in name order."""
        found: list[list[tuple[int, int]]] = [[] for _ in self.cities]
        for link in self.links:
            a, b = link.ends
            found[a].append((b, link.id))
            found[b].append((a, link.id))
        return tuple(tuple(sorted(pairs)) for pairs in found)

    @cached_property
    def graph(self) -> nx.Graph:
        """A frozen networkx graph with an edge for each link, weighted by `spaces`.

        Returns
        -------
        networkx.Graph
            An edge also has its tracks' `colours`.

        Examples
        --------
        >>> import nbapp
        >>> nbapp.load_map("usa").graph["Denver"]["Omaha"]
        {'spaces': 4, 'colours': ('pink',)}
        """
        import networkx as nx

        graph = nx.Graph(name=self.name)
        graph.add_nodes_from(self.cities)
        for link in self.links:
            graph.add_edge(*link.cities, spaces=link.spaces, colours=tuple(t.colour for t in link.tracks))
        return nx.freeze(graph)

    def renamed(self, name: str) -> Map:
        """The same map under another name. It keeps its digest, and so its personal bests.

        Parameters
        ----------
        name : str
            Of 1 to 100 letters.

        Returns
        -------
        Map

        Examples
        --------
        >>> import nbapp
        >>> nbapp.load_map("usa").renamed("Home")
        <Map Home: 36 cities, 100 tracks, 30 tickets>
        """
        if not isinstance(name, str) or not 0 < len(tidy(name)) <= LONGEST_NAME:
            raise InputError(f"A map's name has 1 to {LONGEST_NAME} letters, not {name!r:.60}.")
        return self.replace(name=tidy(name))

    def replace(self, **changes: Any) -> Map:
        """A copy, with other values for some of the constructor's parameters."""
        names = (
            "name",
            "routes",
            "tickets",
            "places",
            "points",
            "players",
            "settings",
            "credit",
            "appearance",
        )
        return Map(**{name: getattr(self, name) for name in names} | changes)

    def to_data(self) -> dict[str, Any]:
        """The whole map as plain data."""
        points = tuple(sorted(self.points.items()))
        stored = _StoredMap(
            self.name,
            self.routes,
            self.tickets,
            self.places,
            points,
            self.players,
            self.settings,
            self.credit,
            self.appearance,
        )
        data = dict(encode(stored))
        if self.appearance == Appearance():
            del data["appearance"]
            return data
        return {"version": VERSION, **data}

    def to_record(self) -> dict[str, Any]:
        """As a game's record holds it: with only a small copy of a large picture."""
        if picture := self.appearance.picture:
            return self.replace(appearance=replace(self.appearance, picture=small_copy(picture))).to_data()
        return self.to_data()

    @staticmethod
    def from_data(data: Any) -> Map:
        return _from_text(json.dumps(data, sort_keys=True))

    @cached_property
    def digest(self) -> str:
        """The same for maps that play the same, whatever they are called and however they are drawn."""
        played = encode([self.routes, self.tickets, sorted(self.points.items())])
        return hashlib.blake2b(json.dumps(played).encode(), digest_size=16).hexdigest()

    @cached_property
    def _text(self) -> str:
        return json.dumps(self.to_data(), sort_keys=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Map) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_text, (self._text,)

    def __repr__(self) -> str:
        return f"<Map {self.name}: {len(self.cities)} cities, {len(self.tracks)} tracks, {len(self.tickets)} tickets>"

    def _repr_mimebundle_(self, **_options: Any) -> Any:
        return display.show(self)


@lru_cache(maxsize=8)
def _from_text(text: str) -> Map:
    """Cached, so that records and worker processes share one map and its tables."""
    data = json.loads(text)
    if isinstance(data, dict) and (version := decode(int, data.get("version", 1), "map.version")) > VERSION:
        raise InputError(
            f"the map has version {version}, and this Branchline reads up to {VERSION}. Upgrade to open it."
        )
    s = decode(_StoredMap, data, "map")
    return Map(
        s.name,
        s.routes,
        s.tickets,
        s.places,
        points=dict(s.points),
        players=s.players,
        settings=s.settings,
        credit=s.credit,
        appearance=s.appearance,
    )
