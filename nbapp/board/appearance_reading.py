"""Read how a map is drawn: the bends of its routes, the places of its names, and its picture."""

from dataclasses import replace

from nbapp.board.appearance import FARTHEST_LABEL, MOST_BEND, Appearance
from nbapp.board.cities import Places
from nbapp.board.map import in_order
from nbapp.board.map_toml import MapInfo
from nbapp.board.picture import Picture, read_picture
from nbapp.board.routes import RouteRow
from nbapp.board.spellings import Spellings
from nbapp.english import pair
from nbapp.errors import InputError
from nbapp.formats.tables import Tables


def read_appearance(
    found: Tables, info: MapInfo, spellings: Spellings, route_rows: list[RouteRow], places: Places | None
) -> Appearance:
    labels = {
        spellings.city(row, "city"): [
            row.number(column, -FARTHEST_LABEL, FARTHEST_LABEL) if row.has(column) else 0.0
            for column in ("label_x", "label_y")
        ]
        for row in found.rows.get("cities", [])
        if places and (row.has("label_x") or row.has("label_y"))
    }
    return Appearance(
        _bends(route_rows),
        tuple((city, x, y) for city, (x, y) in labels.items()),
        info.space_length if places else None,
        _picture(found, info, places),
    )


def _bends(route_rows: list[RouteRow]) -> tuple[tuple[str, str, float], ...]:
    bends: dict[tuple[str, str], float] = {}
    for route, row in route_rows:
        if row.has("bend"):
            cities = in_order(route.cities)
            bend = row.number("bend", -MOST_BEND, MOST_BEND) * (1 if cities == route.cities else -1)
            if bends.setdefault(cities, bend) != bend and row.ok:
                row.warn(f"The tracks of {pair(cities)} differ in bend, so both take the first one's.")
    return tuple((*cities, bend) for cities, bend in bends.items())


def _picture(found: Tables, info: MapInfo, places: Places | None) -> Picture | None:
    problems, where = found.problems, found.settings_where
    if not info.picture:
        return None
    if found.picture is None:
        problems.warn(where, f"The picture {info.picture!r} did not come with it, so the map has none.")
        return None
    if not places or len(set(places.values())) < 2:
        problems.warn(where, f"Not read: the picture {info.picture!r}, since the cities have no positions.")
        return None
    try:
        picture = read_picture(*found.picture)
    except InputError as error:
        problems.errors.append(str(error))
        return None
    if info.picture_box:
        return replace(picture, box=info.picture_box)
    problems.warn(where, "It has no picture_box, so the picture is centred behind the cities.")
    xs, ys = zip(*places.values(), strict=True)
    return picture.covering((min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
