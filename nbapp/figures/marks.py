"""What is drawn over a board: trains, lit paths, rings and badges.

Each function returns ordinary Plotly scatter traces. They keep to lines, fills, round markers and
text, which the board widget paints itself without a Plotly redraw. A negative `zorder` lies under
the tracks, and a positive one over the names.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from nbapp.board.map import Map, Track, bits
from nbapp.figures.geometry import CITY, LANE, Point, Space, geometry
from nbapp.figures.style import ACCENT, FONT, INK, PAPER, SEAT_COLOURS, SEAT_LETTERS, Trace, lettering, plain
from nbapp.games.rails.position import BLACK, Position

GLOW, WAY = "#ffb02e", "#6fcfc3"
"""For what happened or might, and for the way that a player's tickets would take."""
MOST_BADGES = 150


def scatter(points: Iterable[Point | None], **style: Any) -> Trace:
    """None breaks a line."""
    listed = list(points)
    x = [None if p is None else round(p.real, 1) for p in listed]
    y = [None if p is None else round(p.imag, 1) for p in listed]
    return {"type": "scatter", "x": x, "y": y, "hoverinfo": "skip", "showlegend": False, **style}


def strokes(
    lines: Iterable[Sequence[Point]], colour: str, width: float, dash: str = "solid", **style: Any
) -> Trace:
    points = (point for line in lines for point in (*line, None))
    return scatter(points, mode="lines", line={"color": colour, "width": width, "dash": dash}, **style)


def words(points: Iterable[Point], texts: Iterable[str], colour: str, size: float, **style: Any) -> Trace:
    font = {"family": FONT, "color": colour, "size": size, "weight": 700}
    return scatter(points, mode="text", text=list(texts), textfont=font, **style)


def dots(points: Iterable[Point], fill: str, size: float, edge: str, width: float, **style: Any) -> Trace:
    return scatter(
        points,
        mode="markers",
        marker={"color": fill, "size": size, "line": {"color": edge, "width": width}},
        **style,
    )


def cars(
    spaces: Iterable[Space], width: float, fill: str, edge: str, line: float = 1, dash: str = "solid"
) -> Trace:
    """A box for each space."""
    outlines = []
    for centre, direction, length in spaces:
        along, across = direction * length / 2, direction * width * 0.5j
        corner = centre - along - across
        outlines.append(
            (corner, centre + along - across, centre + along + across, centre - along + across, corner)
        )
    return strokes(outlines, edge, line, dash, fill="toself", fillcolor=fill)


def lit_links(board: Map, links: Iterable[int], colour: str = GLOW, opacity: float = 0.75) -> list[Trace]:
    """A glow beneath whole links."""
    lanes: dict[int, list[list[Point]]] = {}
    for link in links:
        lanes.setdefault(len(board.links[link].tracks), []).append(geometry(board).line(link))
    return [strokes(lines, colour, n * LANE + 13, opacity=opacity, zorder=-1) for n, lines in lanes.items()]


def lit_path(board: Map, cities: Sequence[str], colour: str = GLOW, opacity: float = 0.75) -> list[Trace]:
    return lit_links(
        board, (board.track(cities[i : i + 2]).link for i in range(len(cities) - 1)), colour, opacity
    )


def thread(board: Map, links: Iterable[int], colour: str = ACCENT, dash: str = "solid") -> list[Trace]:
    """A line over the middle of links, which shows on top of trains too."""
    lines = [geometry(board).line(link) for link in links]
    return [strokes(lines, "#ffffff", 7, opacity=0.9), strokes(lines, colour, 4, dash)]


def outlined(board: Map, tracks: Iterable[Track], colour: str = ACCENT) -> list[Trace]:
    """A frame round single tracks."""
    spaces = [space for track in tracks for space in geometry(board).spaces[track.id]]
    return [cars((s._replace(length=s.length + 3) for s in spaces), LANE + 2, "rgba(0,0,0,0)", colour, 3)]


def rings(board: Map, cities: Iterable[str], colour: str = ACCENT) -> list[Trace]:
    points = [geometry(board).cities[city] for city in cities]
    return [
        dots(points, colour, 46, colour, 0, opacity=0.25),
        dots(points, "#ffffff", 2 * CITY + 9, colour, 5),
    ]


def targets(position: Position, cities: Sequence[str], colour: str) -> list[Trace]:
    """Quieter than rings, since they stay for most of a game. A station takes the place of the middle dot."""
    places, built = geometry(position.map).cities, {city for own in position.stations for city in own}
    return [
        dots((places[city] for city in cities), "#ffffff", 2 * CITY + 11, colour, 4),
        dots((places[city] for city in cities if city not in built), colour, CITY + 2, colour, 0, zorder=1),
    ]


def badges(board: Map, texts: Mapping[int, str] | Mapping[str, str], colour: str = INK) -> list[Trace]:
    """A few characters in a disc: in the middle of a link (by number), or on a city (by name)."""
    shape = geometry(board)
    points = [shape.cities[key] if isinstance(key, str) else shape.clear_of_names(key) for key in texts]
    size = 12 + 6 * max(map(len, texts.values()), default=1)
    return [
        dots(points, colour, size, "#ffffff", 1.5, zorder=1),
        words(points, map(plain, texts.values()), "#ffffff", 12, zorder=1),
    ]


def pieces(position: Position, colours: Sequence[str]) -> list[Trace]:
    """Trains and stations, given each seat's colour. Tracks that nobody can claim any more fade."""
    board, shape = position.map, geometry(position.map)
    taken, shut = sum(position.held), -1
    for barred in position.barred:
        shut &= barred
    faded = [space for track in bits(shut & ~taken) for space in shape.spaces[track]]
    traces = [cars(faded, LANE - 1.5, PAPER, PAPER, 1.5) | {"opacity": 0.78}]
    for seat, colour in enumerate(colours):
        traces += _trains(board, position.held[seat], colour)
        stations = [shape.cities[city] for city in position.stations[seat]]
        if stations:
            traces.append(dots(stations, SEAT_COLOURS[colour], 20, "#ffffff", 2.5, zorder=1))
            traces.append(
                words(stations, [SEAT_LETTERS[colour]] * len(stations), lettering(colour), 11, zorder=1)
            )
    blocks = [shape.spaces[track.id][track.spaces // 2] for track in position.tracks(BLACK)]
    if blocks:
        traces.append(cars(blocks, LANE, SEAT_COLOURS["black"], SEAT_COLOURS["black"], 1.5))
        crosses = [
            (b.centre - 3.5 * b.direction * way, b.centre + 3.5 * b.direction * way)
            for b in blocks
            for way in (1 + 1j, 1 - 1j)
        ]
        traces.append(strokes(crosses, "#ffffff", 2))
    return traces


@lru_cache(maxsize=512)
def _trains(board: Map, held: int, colour: str) -> list[Trace]:
    """A train is one bold, lettered band, so that it differs from a track in more than its colour."""
    shape, tracks = geometry(board), [board.tracks[i] for i in bits(held)]
    spaces = [space for track in tracks for space in shape.spaces[track.id]]
    bands = [shape.line(track.link, shape.offset(track), CITY + 10) for track in tracks]
    couplings = [
        [(a.centre + b.centre) / 2 + side * a.direction * LANE * 0.4j for side in (-1, 1)]
        for track in tracks
        for a, b in pairwise(shape.spaces[track.id])
    ]
    return [
        strokes(bands, INK, LANE + 2),
        strokes(bands, SEAT_COLOURS[colour], LANE - 0.5),
        strokes(couplings, lettering(colour), 1.2),
        words(
            (space.centre for space in spaces), [SEAT_LETTERS[colour]] * len(spaces), lettering(colour), 10.5
        ),
    ]
