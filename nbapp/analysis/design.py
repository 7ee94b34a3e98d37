"""What a designer wants to know about a map, from the board alone."""

from __future__ import annotations

from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.analysis.min_cuts import minimum_cuts
from nbapp.analysis.tickets import printed_rows
from nbapp.board.map import COLOURS, GREY, Link, Map
from nbapp.board.paths import cheapest
from nbapp.board.reading import Reading, load_map, read_map
from nbapp.formats.tables import Source
from nbapp.games.rails.settings import RailRules
from nbapp.games.settings import checked, described

if TYPE_CHECKING:
    from numpy.typing import NDArray


class ColourShare(NamedTuple):
    colour: str
    tracks: int
    spaces: int
    share: float
    """Of all the map's spaces."""


class Bottleneck(NamedTuple):
    cities: tuple[str, str]
    tracks: int
    share: float
    """The part of all valid random tickets whose shortest path uses the link; tied paths split a ticket."""
    detour: int | None
    """The extra spaces to go round it, if there is a way round."""


class ExposedCity(NamedTuple):
    city: str
    links: int
    """The fewest that cut it off from the middle of the map."""
    tracks: int
    trains: int
    """To claim one track of each of those links."""
    cities: int
    """How many are lost with it, itself included: the cut may lie far from the city."""


class TicketPrice(NamedTuple):
    cities: tuple[str, str]
    printed: int
    value: int
    """Of its shortest path."""


def checked_map(source: Source) -> Reading:
    """Read a map, and list its unknown or impossible settings among its errors."""
    return read_map(source, lambda settings: checked(described(RailRules), settings))


@lru_cache(maxsize=4)
def _distances(board: Map) -> NDArray[Any]:
    """The spaces between every two cities, by their numbers."""
    import networkx as nx

    found: NDArray[Any] = nx.floyd_warshall_numpy(board.graph, board.cities, weight="spaces").astype("int32")
    return found


def pair_values(board: Map) -> NDArray[Any]:
    """Every random ticket's value, by its cities' numbers; 0 where the pair is not valid."""
    values = _distances(board).copy()
    for a, b in (link.ends for link in board.links):
        values[a, b] = values[b, a] = 0
    return values


def map_summary(map: Any) -> dict[str, float]:
    """The map's size and character, in figures that can be compared between maps."""
    board = load_map(map)
    spaces, values = sum(track.spaces for track in board.tracks), pair_values(board)
    return {
        "cities": len(board.cities),
        "tracks": len(board.tracks),
        "spaces": spaces,
        "tickets": len(board.tickets),
        "links_per_city": 2 * len(board.links) / len(board.cities),
        "mean_length": spaces / len(board.tracks),
        "double_share": fmean(len(link.tracks) > 1 for link in board.links),
        "mean_value": float(values.sum() / max(1, (values > 0).sum())),
    }


def colour_balance(map: Any) -> list[ColourShare]:
    """Every colour, and grey last."""
    tracks = load_map(map).tracks
    lengths = {colour: [t.spaces for t in tracks if t.colour == colour] for colour in (*COLOURS, GREY)}
    total = sum(track.spaces for track in tracks)
    return [ColourShare(name, len(found), sum(found), sum(found) / total) for name, found in lengths.items()]


def bottlenecks(map: Any) -> list[Bottleneck]:
    """Every link, busiest first."""
    board = load_map(map)
    rows = (
        Bottleneck(link.cities, len(link.tracks), share, _detour(board, link))
        for link, share in zip(board.links, _traffic(board), strict=True)
    )
    return sorted(rows, key=lambda row: -row.share)


def _traffic(board: Map) -> list[float]:
    """Brandes's betweenness, over valid tickets only. It counts tied paths and never lists them."""
    import numpy as np

    values, loads = pair_values(board), [0.0] * len(board.links)
    arcs = np.array([(*link.ends[::way], link.id) for link in board.links for way in (1, -1)])
    lengths = np.repeat(board.lengths, 2)
    for root, far in enumerate(_distances(board)):
        shortest = arcs[far[arcs[:, 0]] + lengths == far[arcs[:, 1]]]
        steps = shortest[far[shortest[:, 1]].argsort()].tolist()  # outwards from the root
        ways, passing = [0] * len(far), (values[root] > 0).astype(float).tolist()
        ways[root] = 1
        for near, city, _ in steps:
            ways[city] += ways[near]
        for near, city, link in reversed(steps):
            flow = passing[city] * (ways[near] / ways[city])
            passing[near] += flow
            loads[link] += flow
    tickets = max(1, int((values > 0).sum()))
    return [round(load / tickets, 12) for load in loads]


def _detour(board: Map, link: Link) -> int | None:
    costs: list[int | None] = list(board.lengths)
    costs[link.id] = None
    way = cheapest(board.neighbours, costs, *link.ends)
    return max(0, way[0] - link.spaces) if way else None


def exposed_cities(map: Any) -> list[ExposedCity]:
    """Every city, the easiest to cut off first."""
    board = load_map(map)
    rows = []
    for number, lost in minimum_cuts(board, _hub(board)).items():
        cut = [board.links[link] for c in lost for other, link in board.neighbours[c] if other not in lost]
        tracks, trains = sum(len(link.tracks) for link in cut), sum(link.spaces for link in cut)
        rows.append(ExposedCity(board.cities[number], len(cut), tracks, trains, len(lost)))
    return sorted(rows, key=lambda row: (row.links, row.tracks, row.trains, row.city))


def _hub(board: Map) -> int:
    """The best connected of the central cities."""
    central = _distances(board).sum(1).argsort(kind="stable")
    return int(max(central[: len(central) // 4 + 1], key=lambda city: len(board.neighbours[city])))


def ticket_prices(map: Any) -> list[TicketPrice]:
    """Every printed ticket, the most mispriced first."""
    rows = (TicketPrice((a, b), printed, value) for a, b, printed, value in printed_rows(load_map(map)))
    return sorted(rows, key=lambda row: -abs(row.printed - row.value))
