"""What a designer wants to know about a map, from the board alone."""

from __future__ import annotations

from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING, Any

from nbapp.analysis.min_cuts import minimum_cuts
from nbapp.analysis.tickets import printed_tickets
from nbapp.board.map import COLOURS, GREY, Link, Map
from nbapp.board.paths import cheapest
from nbapp.board.reading import Reading, load_map, read_map
from nbapp.formats.tables import Source
from nbapp.games.rails.settings import RailRules
from nbapp.games.settings import checked, described

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray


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


def colour_balance(map: Any) -> pd.DataFrame:
    """A row for each colour: its tracks, their spaces, and its share of all spaces."""
    import pandas as pd

    tracks = load_map(map).tracks
    lengths = {colour: [t.spaces for t in tracks if t.colour == colour] for colour in (*COLOURS, GREY)}
    rows = [(colour, len(found), sum(found)) for colour, found in lengths.items()]
    table = pd.DataFrame(rows, columns=["colour", "tracks", "spaces"])
    return table.assign(share=table["spaces"] / table["spaces"].sum())


def bottlenecks(map: Any) -> pd.DataFrame:
    """A row for each link, busiest first.

    `share` is the part of all valid random tickets whose shortest path uses it; tied paths split a
    ticket. `detour` is the extra spaces to go round it, and is missing where there is no way round.
    """
    import pandas as pd

    board = load_map(map)
    rows = [
        (*link.cities, len(link.tracks), share, _detour(board, link))
        for link, share in zip(board.links, _traffic(board), strict=True)
    ]
    table = pd.DataFrame(rows, columns=["city_a", "city_b", "tracks", "share", "detour"])
    return table.astype({"detour": "Int64"}).sort_values(
        "share", ascending=False, kind="stable", ignore_index=True
    )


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


def exposed_cities(map: Any) -> pd.DataFrame:
    """A row for each city, the easiest to cut off from the middle of the map first.

    `links` is the fewest links that do it, `tracks` counts their tracks, and `trains` claims one track
    of each. The cut may lie far from the city: `cities` is how many are lost with it, itself included.
    """
    import pandas as pd

    board = load_map(map)
    rows = []
    for number, lost in minimum_cuts(board, _hub(board)).items():
        cut = [board.links[link] for c in lost for other, link in board.neighbours[c] if other not in lost]
        tracks, trains = sum(len(link.tracks) for link in cut), sum(link.spaces for link in cut)
        rows.append((board.cities[number], len(cut), tracks, trains, len(lost)))
    table = pd.DataFrame(rows, columns=["city", "links", "tracks", "trains", "cities"])
    return table.sort_values(["links", "tracks", "trains", "city"], ignore_index=True)


def _hub(board: Map) -> int:
    """The best connected of the central cities."""
    central = _distances(board).sum(1).argsort(kind="stable")
    return int(max(central[: len(central) // 4 + 1], key=lambda city: len(board.neighbours[city])))


def ticket_prices(map: Any) -> pd.DataFrame:
    """A row for each printed ticket, the most mispriced first: `over` is its points less its shortest path."""
    table = printed_tickets(map)
    table["over"] = table["printed"] - table["value"]
    return table.sort_values("over", key=abs, ascending=False, kind="stable", ignore_index=True)
