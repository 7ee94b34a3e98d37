"""Read the cities table: where each city is drawn."""

import math
from collections.abc import Collection

from nbapp.board.map import Map
from nbapp.board.routes import RouteRow, first_rows
from nbapp.board.spellings import Spellings
from nbapp.errors import suggestion
from nbapp.formats.problems import short_listing
from nbapp.formats.rows import Row
from nbapp.formats.tables import Tables

Places = dict[str, tuple[float, float]]


def read_places(
    found: Tables, spellings: Spellings, route_rows: list[RouteRow], cities: Collection[str], base: Map | None
) -> Places | None:
    """The positions of the table or of the `base` map; None if the map has to be laid out."""
    rows, where = found.rows.get("cities", []), found.where.get("cities")
    if where is None:
        return _inherited_places(found, cities, base)
    if "cities" not in found.rows:
        return None
    flat, globe = (any(row.has(a) and row.has(b) for row in rows) for a, b in ("xy", ("lat", "lon")))
    if not (flat or globe):
        _check_bare_list(found, where, [spellings.city(row, "city") for row in rows], cities)
        return None
    if flat and any(row.has("lat") or row.has("lon") for row in rows):
        found.problems.warn(where, "Not read: lat and lon, since it also has x and y.")
    if not any(rows[0].headings.values()):
        found.problems.warn(where, "With no header, its numbers are read as x and y, not as lat and lon.")
    places: Places = {}
    listed = {spellings.city(row, "city") for row in rows}
    unplaced = set(cities) - listed
    for row in rows:
        city = spellings.city(row, "city")
        at = (row.number("x"), row.number("y")) if flat else _lon_lat(row)
        if city and city not in cities:
            row.error(f"No route reaches {city!r}.{row.problems.near(city, unplaced or cities)}")
        elif places.setdefault(city, at) != at and row.ok:
            row.error(f"{city} already has another position.")
    for city, row in first_rows(route_rows).items():
        if city in unplaced:
            row.error(f"{city!r} is not in {where}.{row.problems.near(city, listed)}")
    if not route_rows and unplaced:
        found.problems.error(where, f"It gives no position for {short_listing(sorted(unplaced))}.")
    _check_shared_places(found, where, places)
    return places if flat or found.problems.errors else _projected(places)


def _check_bare_list(found: Tables, where: str, listed: list[str], cities: Collection[str]) -> None:
    """A list of names places nothing, so it is only compared with the routes."""
    if not listed:
        found.problems.warn(where, "It has no rows, so the map is laid out for you.")
    elif len(found.rows["cities"][0].cells) > 1:
        found.problems.warn(where, "It has no x and y, nor lat and lon, so the map is laid out for you.")
    if unreached := [repr(city) for city in listed if city not in cities]:
        found.problems.warn(where, f"Left out, since no route reaches there: {short_listing(unreached)}.")
    if listed and (unlisted := sorted(set(cities) - set(listed))):
        found.problems.warn(where, f"The routes also name {short_listing([*map(repr, unlisted)])}.")


def _lon_lat(row: Row) -> tuple[float, float]:
    return row.number("lon", -180, 360), row.number("lat", -90, 90)


def _check_shared_places(found: Tables, where: str, places: Places) -> None:
    first: dict[tuple[float, float], str] = {}
    for city, at in places.items():
        if first.setdefault(at, city) != city:
            found.problems.warn(where, f"{city} is in the same place as {first[at]}.")


def _inherited_places(found: Tables, cities: Collection[str], base: Map | None) -> Places | None:
    if not base or not base.places:
        return None
    if new := sorted(set(cities) - set(base.cities)):
        sentence = f"{base.name} has no position for {short_listing(new)}, so the map is laid out for you."
        found.problems.warn(found.settings_where, sentence + suggestion(new[0], base.cities))
        return None
    return {city: base.places[city] for city in cities}


def _projected(places: Places) -> Places:
    """From (lon, lat) to a board 100 across, north up. The globe is cut where it is emptiest."""
    lons, lats = sorted(lon % 360 for lon, _ in places.values()), [lat for _, lat in places.values()]
    west = max(zip(lons, [lons[-1] - 360, *lons], strict=False), key=lambda gap: gap[0] - gap[1])[0]
    squeeze = math.cos(math.radians((min(lats) + max(lats)) / 2))
    flat = {
        city: ((lon % 360 - west) % 360 * squeeze, max(lats) - lat) for city, (lon, lat) in places.items()
    }
    scale = 100 / (max(map(max, flat.values())) or 1)
    return {city: (round(x * scale, 3), round(y * scale, 3)) for city, (x, y) in flat.items()}
