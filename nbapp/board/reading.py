"""Read a map from its tables, and say all that is wrong or doubtful in them."""

from __future__ import annotations

import os
from functools import cache
from typing import NamedTuple

from nbapp.board.appearance_reading import read_appearance
from nbapp.board.cities import read_places
from nbapp.board.columns import TABLES
from nbapp.board.map import LONGEST_NAME, MOST_CITIES, MOST_TRACKS, POINTS, Map
from nbapp.board.map_toml import MapInfo, SettingCheck, read_map_info
from nbapp.board.routes import (
    RouteRow,
    adjacency,
    components,
    first_rows,
    read_routes,
    with_suggested_lengths,
)
from nbapp.board.spellings import Spellings, lookalikes
from nbapp.board.tickets import read_tickets
from nbapp.english import listing
from nbapp.errors import unknown
from nbapp.folders import bundled
from nbapp.formats.problems import in_file_order, log_warnings, short_listing
from nbapp.formats.tables import Source, Tables, read_tables

DEFAULT_MAP = "usa"


class Reading(NamedTuple):
    """A map, and what its reader had to assume or found suspicious."""

    map: Map
    warnings: tuple[str, ...]


def bundled_maps() -> list[str]:
    """The names of the maps that ship with Branchline, the default first."""
    names = (path.parent.name for path in bundled("maps").glob("*/map.toml"))
    return sorted(names, key=lambda name: (name != DEFAULT_MAP, not name.startswith(DEFAULT_MAP), name))


def load_map(source: Source | Map = DEFAULT_MAP) -> Map:
    """Load a map for the rail games.

    Whatever was assumed or not read is logged, which prints it to stderr unless logging is set up otherwise.

    Parameters
    ----------
    source : str, path, DataFrame, dict of DataFrames or networkx graph, optional
        A bundled name: "usa", "usa-1910", "europe", "italy" or "classroom". The path of a folder, a zip,
        a workbook or a routes file. A DataFrame of routes, or a dict with "routes" and optionally "cities"
        and "tickets". Or a graph whose edges have a `length` and optionally a `colour`.

    Returns
    -------
    Map

    Raises
    ------
    InputError
        With every error, each by its file and row.

    Examples
    --------
    >>> import nbapp, pandas as pd
    >>> nbapp.load_map("usa")
    <Map USA: 36 cities, 100 tracks, 30 tickets>
    >>> routes = pd.DataFrame({"from": ["Ash", "Elm"], "to": ["Elm", "Oak"], "length": [2, 3], "colour": "red"})
    >>> nbapp.load_map(routes).distance("Ash", "Oak")
    5
    """
    if isinstance(source, Map):
        return source
    board, warnings = read_map(source)
    log_warnings(warnings)
    return board


def read_map(source: Source, check: SettingCheck | None = None) -> Reading:
    """As `load_map`, with the warnings; it also takes uploads.

    Settings belong to the games, so a caller that knows them passes a `check` for each.
    """
    if isinstance(source, str):
        names = bundled_maps()
        if source in names or (source.lower() in names and not os.path.exists(source)):
            return _bundled(source.lower())
        if not source or not (os.path.exists(source) or set(source) & set("./\\")):
            raise unknown("map or file", source, names)
    return _read(source, check)


@cache
def _bundled(name: str) -> Reading:
    return _read(bundled("maps") / name, encoding="utf-8")


def _read(source: Source, check: SettingCheck | None = None, encoding: str = "") -> Reading:
    found = read_tables(source, TABLES, "map.toml", encoding)
    info = read_map_info(found, check)
    base = _base(found, info)
    spellings = _spellings(found, base)
    _refuse_bare_numbers(found)
    route_rows = read_routes(found.rows.get("routes", []), spellings)
    routes = [route for route, _ in route_rows] if "routes" in found.where or not base else list(base.routes)
    neighbours = adjacency(routes)
    if not routes or len(routes) > MOST_TRACKS or len(neighbours) > MOST_CITIES:
        _refuse_size(found, len(neighbours), len(routes))
    places = read_places(found, spellings, route_rows, neighbours, base)
    if route_rows and not routes[0].spaces:
        route_rows = with_suggested_lengths(route_rows, places, info.space_length)
        routes = [route for route, _ in route_rows]
    appearance = read_appearance(found, info, spellings, route_rows, places)
    tickets = read_tickets(found, spellings, neighbours, base)
    if route_rows:
        _check_connected(found, route_rows, neighbours, placed=places is not None)
    points = (base.points if base else POINTS) | info.points
    for length, row in {r.spaces: row for r, row in reversed(route_rows) if r.spaces not in points}.items():
        row.warn(f"A route of {length} cannot be played until map.toml gives its points.")
    found.problems.raise_errors()
    board = Map(
        info.name or found.name[:LONGEST_NAME] or "My map",
        routes,
        tickets,
        places,
        points=points,
        players=info.players or (base.players if base else (2, 5)),
        settings=(base.settings if base else {}) | info.settings,
        credit=info.credit or (base.credit if base else ""),
        appearance=appearance,
    )
    return Reading(board, tuple(in_file_order(found.problems.warnings)))


def _base(found: Tables, info: MapInfo) -> Map | None:
    if info.extends.lower() in bundled_maps():
        return _bundled(info.extends.lower()).map
    if info.extends:
        found.problems.error(found.settings_where, str(unknown("bundled map", info.extends, bundled_maps())))
    return None


def _spellings(found: Tables, base: Map | None) -> Spellings:
    rows = [*found.rows.get("routes", []), *found.rows.get("tickets", [])]
    groups = [[row["city_a"], row["city_b"]] for row in rows]
    groups.append([row["city"] for row in found.rows.get("cities", [])])
    return Spellings((name for group in groups for name in group), groups, base.cities if base else ())


def _refuse_bare_numbers(found: Tables) -> None:
    """Without a header or a kind, a second number could be the length, the points or locomotives."""
    for row in found.rows.get("routes", [])[:1]:
        if "locomotives" in row.cells and "kind" not in row.cells and not any(row.headings.values()):
            advice = "Add a header to say which is the length: city_a, city_b, length."
            found.problems.error(row.file, f"Two columns hold numbers. {advice}")
            found.problems.raise_errors()


def _refuse_size(found: Tables, cities: int, tracks: int) -> None:
    problems, where = found.problems, found.where.get("routes", found.where_all)
    if tracks:
        limits = f"{MOST_CITIES:,} cities and {MOST_TRACKS:,} tracks"
        problems.error(where, f"It has {cities:,} cities and {tracks:,} tracks; the limits are {limits}.")
    elif "routes" not in found.where:
        held = f", only {listing(found.where)}" if found.where else ""
        advice = "A map needs a table of city_a, city_b and length."
        if found.skipped:
            advice = f"Not read: {short_listing(found.skipped)}. Put “routes” in the name of the one that holds them."
        problems.error(where, f"There are no routes{held}. {advice}")
    elif not problems.errors:
        problems.error(where, "There are no routes in it. Each row needs city_a, city_b and length.")
    problems.raise_errors()


def _check_connected(
    found: Tables, route_rows: list[RouteRow], neighbours: dict[str, set[str]], placed: bool
) -> None:
    """Refuse a map in pieces, and point at what may be one city under two names."""
    row_of = first_rows(route_rows)
    main, *others = sorted(components(neighbours), key=len, reverse=True)
    if others:
        sentence = f"The map is not connected: it is in {len(others) + 1} pieces."
        sentence += f" The largest has {short_listing(main)}."
        if found.skipped:
            sentence += f" Are the other routes in {short_listing(found.skipped)}, which was not read?"
        found.problems.error(found.where["routes"], sentence)
    for piece in others:
        row = row_of[piece[0]]
        row.error(f"No route joins the piece with {short_listing(piece)} to the rest.")
    for city, other in () if placed else lookalikes(neighbours):
        say = row_of[city].error if others else row_of[city].warn
        say(f"Is {city!r} the same city as {other!r}? They are read as two.")
