"""Read a map from its tables, and say all that is wrong or doubtful in them."""

import math
import os
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nbapp.board.about import MapInfo, SettingCheck, read_about
from nbapp.board.columns import LONG_WORDS, TABLES
from nbapp.board.map import MOST_CITIES, MOST_TRACKS, POINTS, Map, Ticket, in_order
from nbapp.board.names import Spellings, lookalikes
from nbapp.board.routes import Written, adjacent, pieces, read_routes
from nbapp.english import count, listing, pair
from nbapp.errors import InputError, suggestion, unknown
from nbapp.folders import bundled
from nbapp.formats.rows import in_file_order, log_warnings
from nbapp.formats.tables import Row, Source, Tables, read_tables

DEFAULT_MAP = "usa"
Places = dict[str, tuple[float, float]]


class Reading(NamedTuple):
    """A map, and what its reader had to assume or found suspicious."""

    map: Map
    warnings: tuple[str, ...]


def bundled_maps() -> list[str]:
    """The names of the maps that ship with Branchline, the default first."""
    names = (path.parent.name for path in bundled("maps").glob("*/map.toml"))
    return sorted(names, key=lambda name: (name != DEFAULT_MAP, not name.startswith(DEFAULT_MAP), name))


def load_map(source: str | Path | Map = DEFAULT_MAP) -> Map:
    """A map, by its bundled name or by the path of a folder, zip, workbook or routes file.

    Whatever had to be assumed is logged, which prints it to stderr unless logging is set up otherwise.
    """
    if isinstance(source, Map):
        return source
    board, warnings = read_map(source)
    log_warnings(warnings, "`branchline check`")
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
    elif not isinstance(source, os.PathLike | tuple | list):
        raise InputError(f"A map is a bundled name or a path, not {source!r:.60}.")
    return _read(source, check)


@cache
def _bundled(name: str) -> Reading:
    return _read(bundled("maps") / name)


def _read(source: Source, check: SettingCheck | None = None) -> Reading:
    found = read_tables(source, TABLES)
    about = read_about(found, check)
    base = _base(found, about)
    spellings = _spellings(found, base)
    _refuse_bare_numbers(found)
    written = read_routes(found.rows.get("routes", []), spellings)
    routes = [route for route, _ in written] if "routes" in found.where or not base else list(base.routes)
    neighbours = adjacent(routes)
    if not routes or len(routes) > MOST_TRACKS or len(neighbours) > MOST_CITIES:
        _refuse_size(found, len(neighbours), len(routes))
    places = _places(found, spellings, written, neighbours, base)
    tickets = _tickets(found, spellings, neighbours, base)
    if written:
        _question_shape(found, written, neighbours, placed=places is not None)
    points = (base.points if base else POINTS) | about.points
    for length, row in {r.spaces: row for r, row in reversed(written) if r.spaces not in points}.items():
        row.warn(f"A route of {length} cannot be played until map.toml gives its points.")
    found.problems.raise_errors()
    board = Map(
        about.name or (found.name if "." not in found.name else Path(found.name).stem) or "Map",
        routes,
        tickets,
        places,
        points=points,
        players=about.players or (base.players if base else (2, 5)),
        settings=(base.settings if base else {}) | about.settings,
        credit=about.credit or (base.credit if base else ""),
    )
    return Reading(board, tuple(in_file_order(found.problems.warnings)))


def _base(found: Tables, about: MapInfo) -> Map | None:
    if about.extends.lower() in bundled_maps():
        return _bundled(about.extends.lower()).map
    if about.extends:
        found.problems.error(found.about_where, str(unknown("bundled map", about.extends, bundled_maps())))
    return None


def _spellings(found: Tables, base: Map | None) -> Spellings:
    rows = [*found.rows.get("routes", []), *found.rows.get("tickets", [])]
    groups = [[row["city_a"], row["city_b"]] for row in rows]
    groups.append([row["city"] for row in found.rows.get("cities", [])])
    return Spellings((name for group in groups for name in group), groups, base.cities if base else ())


def _refuse_bare_numbers(found: Tables) -> None:
    """Without a header or a kind, a second number could be the length, the points or locomotives."""
    columns = found.rows["routes"][0].cells if "routes" in found.guessed else {}
    if "locomotives" in columns and "kind" not in columns:
        sentence = (
            "Two columns hold numbers. Add a header to say which is the length: city_a, city_b, length."
        )
        raise InputError(f"{found.where['routes']}: {sentence}")


def _refuse_size(found: Tables, cities: int, tracks: int) -> None:
    problems, where = found.problems, found.where.get("routes", found.name)
    if tracks:
        limits = f"{MOST_CITIES:,} cities and {MOST_TRACKS:,} tracks"
        problems.error(where, f"It has {cities:,} cities and {tracks:,} tracks; the limits are {limits}.")
    elif "routes" not in found.where:
        held = f", only {listing(found.where)}" if found.where else ""
        advice = "A map needs a table of city_a, city_b and length."
        if found.skipped:
            advice = f"Not read: {_some(found.skipped)}. Put “routes” in the name of the one that holds them."
        problems.error(where, f"There are no routes{held}. {advice}")
    elif not problems.errors:
        problems.error(where, "There are no routes in it. Each row needs city_a, city_b and length.")
    problems.raise_errors()


def _first_rows(written: list[Written]) -> dict[str, Row]:
    first: dict[str, Row] = {}
    for route, row in written:
        for city in route.cities:
            first.setdefault(city, row)
    return first


def _places(
    found: Tables, spellings: Spellings, written: list[Written], cities: Collection[str], base: Map | None
) -> Places | None:
    rows, where = found.rows.get("cities", []), found.where.get("cities")
    if where is None:
        return _inherited_places(found, cities, base)
    flat, globe = (any(row.has(a) and row.has(b) for row in rows) for a, b in ("xy", ("lat", "lon")))
    if not (flat or globe):
        found.problems.warn(where, "It has no x and y, nor lat and lon, so the map is laid out for you.")
        return None
    if "cities" in found.guessed:
        found.problems.warn(where, "With no header, its numbers are read as x and y, not as lat and lon.")
    places: Places = {}
    listed = {spellings.city(row, "city") for row in rows}
    unplaced = set(cities) - listed
    for row in rows:
        city = spellings.city(row, "city")
        at = (row.number("x"), row.number("y")) if flat else _on_globe(row)
        if city and city not in cities:
            row.error(f"No route reaches {city!r}.{row.problems.near(city, unplaced or cities)}")
        elif places.setdefault(city, at) != at and row.ok:
            row.error(f"{city} already has another position.")
    for city, row in _first_rows(written).items():
        if city in unplaced:
            row.error(f"{city!r} is not in {where}.{row.problems.near(city, listed)}")
    if not written and unplaced:
        found.problems.error(where, f"It gives no position for {_some(sorted(unplaced))}.")
    _question_places(found, where, places)
    return places if flat or found.problems.errors else projected(places)


def _on_globe(row: Row) -> tuple[float, float]:
    return row.number("lon", -180, 360), row.number("lat", -90, 90)


def _question_places(found: Tables, where: str, places: Places) -> None:
    first: dict[tuple[float, float], str] = {}
    for city, at in places.items():
        if first.setdefault(at, city) != city:
            found.problems.warn(where, f"{city} is in the same place as {first[at]}.")


def _inherited_places(found: Tables, cities: Collection[str], base: Map | None) -> Places | None:
    if not base or not base.places:
        return None
    if new := sorted(set(cities) - set(base.cities)):
        sentence = f"{base.name} has no position for {_some(new)}, so the map is laid out for you."
        found.problems.warn(found.about_where, sentence + suggestion(new[0], base.cities))
        return None
    return {city: base.places[city] for city in cities}


def projected(places: Places) -> Places:
    """From (lon, lat) to a board 100 across, north up. The globe is cut where it is emptiest."""
    lons, lats = sorted(lon % 360 for lon, _ in places.values()), [lat for _, lat in places.values()]
    west = max(zip(lons, [lons[-1] - 360, *lons], strict=False), key=lambda gap: gap[0] - gap[1])[0]
    squeeze = math.cos(math.radians((min(lats) + max(lats)) / 2))
    flat = {
        city: ((lon % 360 - west) % 360 * squeeze, max(lats) - lat) for city, (lon, lat) in places.items()
    }
    scale = 100 / (max(map(max, flat.values())) or 1)
    return {city: (round(x * scale, 3), round(y * scale, 3)) for city, (x, y) in flat.items()}


def _tickets(found: Tables, spellings: Spellings, cities: Collection[str], base: Map | None) -> list[Ticket]:
    if base and "tickets" not in found.where:
        kept = [ticket for ticket in base.tickets if all(city in cities for city in ticket.cities)]
        if lost := len(base.tickets) - len(kept):
            sentence = f"Left out: {count(lost, 'ticket')} of {base.name}, for cities that this map lacks."
            found.problems.warn(found.about_where, sentence)
        return kept
    tickets = []
    seen: dict[tuple[str, str], int] = {}
    for row in found.rows.get("tickets", []):
        ends = in_order([spellings.city(row, "city_a"), spellings.city(row, "city_b")])
        for city in (city for city in ends if city and city not in cities):
            row.error(f"No route reaches {city!r}.{row.problems.near(city, cities)}")
        if ends[0] and ends[0] == ends[1]:
            row.error(f"A ticket cannot join {ends[0]} to itself.")
        if seen.setdefault(ends, row.line) != row.line:
            row.warn(f"The ticket {pair(ends)} is also in row {seen[ends]}; both are kept.")
        long = LONG_WORDS.get(row["long"].casefold()) != "regular" and row.flag("long")
        tickets.append(Ticket(ends, row.whole("points", 0, 999), long=long))
    return tickets


def _question_shape(
    found: Tables, written: list[Written], neighbours: dict[str, set[str]], placed: bool
) -> None:
    """Refuse a map in pieces, and point at what may be one city under two names."""
    row_of = _first_rows(written)
    main, *others = sorted(pieces(neighbours), key=len, reverse=True)
    if others:
        sentence = (
            f"The map is not connected: it is in {len(others) + 1} pieces. The largest has {_some(main)}."
        )
        found.problems.error(found.where["routes"], sentence)
    for piece in others:
        row = row_of[piece[0]]
        row.error(f"No route joins the piece with {_some(piece)} to the rest.")
    for city, other in () if placed else lookalikes(neighbours):
        say = row_of[city].error if others else row_of[city].warn
        say(f"Is {city!r} the same city as {other!r}? They are read as two.")


def _some(cities: list[str], most: int = 8) -> str:
    return listing(cities if len(cities) <= most else [*cities[: most - 1], f"{len(cities) - most + 1} more"])
