"""Read the routes table: colours, doubles, ferries and tunnels, and whether it all joins up."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from nbapp.board.columns import COLOUR_WORDS, KIND_WORDS, SHARED_LETTERS, colour_words
from nbapp.board.map import COLOURS, GREY, LONGEST_TRACK, Route, in_order
from nbapp.board.placement import END_ROOM, suggested_spaces
from nbapp.board.spellings import Spellings
from nbapp.english import count, listing, pair
from nbapp.errors import suggestion
from nbapp.formats.rows import Row, is_number

COLOUR_COLUMNS = ("colour", "colour2", "colour3")
MOST_SIDE_BY_SIDE = 9


class RouteRow(NamedTuple):
    """A track, with its cities in the order that its row has them."""

    route: Route
    row: Row


def read_routes(rows: list[Row], spellings: Spellings) -> list[RouteRow]:
    """A row with a bad length or colour still gives a placeholder, so that its cities are known.

    If no row has a length, every route has 0 spaces until `with_suggested_lengths`.
    """
    meanings = _colour_meanings(rows)
    ends = [(spellings.city(row, "city_a"), spellings.city(row, "city_b")) for row in rows]
    rows_of_link = Counter(map(in_order, ends))
    measured = any(row.has("length") for row in rows)
    found = []
    for row, cities in zip(rows, ends, strict=True):
        if cities[0] and cities[0] == cities[1]:
            row.error(f"A route cannot join {cities[0]} to itself.")
        route = _route(row, cities, measured)
        colours = _colours(row, meanings)
        wanted = max(row.integer("tracks", 1, MOST_SIDE_BY_SIDE, 1), 1 + row.flag("double"))
        if rows_of_link[in_order(cities)] == 1 and wanted > len(colours):
            if colours != [GREY]:
                row.warn(f"It has {wanted} tracks but fewer colours, so {colours[-1]} is used again.")
            colours += colours[-1:] * (wanted - len(colours))
        elif wanted > len(colours) + rows_of_link[in_order(cities)] - 1 and len(colours) == 1:
            row.warn(f"It says {wanted} tracks, but each of the rows for {pair(cities)} is read as one.")
        if all(cities):
            found += [RouteRow(replace(route, colour=colour), row) for colour in colours]
    _check_styles(rows)
    found = _one_way(found)
    _check_doubles(found)
    return found


def _route(row: Row, cities: tuple[str, str], measured: bool) -> Route:
    spaces = row.integer("length", 1, LONGEST_TRACK) if measured else 0
    most = spaces if row.ok and measured else LONGEST_TRACK
    # A "ferry" column holds either yes and no, or the number of locomotives.
    aboard = row.integer("ferry", 0, most) if is_number(row["ferry"]) else int(row.flag("ferry"))
    locomotives = row.integer("locomotives", 0, most, aboard if is_number(row["ferry"]) else 0)
    kinds = {row.choice("kind", KIND_WORDS, "plain")} - {"plain"}
    kinds |= {KIND_WORDS.get(row["style"].casefold(), "plain")} - {"plain"}
    kinds |= {"tunnel"} if row.flag("tunnel") else set()
    kinds |= {"ferry"} if aboard or locomotives else set()
    if len(kinds) > 1:
        row.error("A route cannot be both a tunnel and a ferry, which is what locomotives make it.")
    if kinds == {"ferry"} and not locomotives and not row.has("locomotives"):
        row.warn("The ferry does not say how many locomotives it takes, so it takes 1.")
        locomotives = 1
    return Route(cities, spaces, GREY, min(kinds, default="plain"), locomotives)


def with_suggested_lengths(
    route_rows: list[RouteRow], places: Mapping[str, tuple[float, float]] | None, space_length: float | None
) -> list[RouteRow]:
    """Lengths from the cities' distances. Unless a space's length is given, the median route gets 3."""
    problems, file = route_rows[0].row.problems, route_rows[0].row.file
    if not places:
        needed = "the routes need city_a, city_b and length, unless the cities have positions"
        problems.error(file, f"No length column was found, or it is empty; {needed}.")
    if not places or problems.errors:
        return [RouteRow(replace(route, spaces=1), row) for route, row in route_rows]
    distances = [math.dist(*(places[city] for city in route.cities)) for route, _ in route_rows]
    space = space_length or statistics.median(distances) / (3 + END_ROOM) or 1
    lengths = [suggested_spaces(distance, space) for distance in distances]
    problems.warn(
        file,
        f"It gives no lengths, so they are suggested from the cities' positions: {min(lengths)} to "
        f"{max(lengths)} spaces. To choose your own, add a length column.",
    )
    return [
        RouteRow(replace(route, spaces=max(spaces, route.locomotives)), row)
        for (route, row), spaces in zip(route_rows, lengths, strict=True)
    ]


def _check_styles(rows: list[Row]) -> None:
    """A map editor's wagon style may be a tunnel, or a rule of the designer's own."""
    first = {row["style"]: row for row in reversed(rows) if row.has("style")}
    for style, row in first.items():
        if style.casefold() not in KIND_WORDS:
            row.warn(f"Not read: the style {style[:40]!r}. Only tunnels and ferries have rules of their own.")


def _colour_meanings(rows: list[Row]) -> dict[str, str]:
    """B is blue where K is black, and black where U is blue; the file's other words decide."""
    first = {w: row for row in reversed(rows) for c in COLOUR_COLUMNS for w in colour_words(row[c])}
    spelt = {COLOUR_WORDS[word] for word in first if word in COLOUR_WORDS}
    meanings = dict(COLOUR_WORDS)
    for letter, (usual, other) in SHARED_LETTERS.items():
        meanings[letter] = other if usual in spelt and other not in spelt else usual
        if letter in first and (usual in spelt) == (other in spelt):
            first[letter].warn(f"{letter.upper()} could be {usual} or {other}; it is read as {usual}.")
    if "pink" in first and "purple" in first:
        first["purple"].warn("Purple and pink are read as one colour, pink.")
    blank = [row for row in rows if not any(row[column] for column in COLOUR_COLUMNS)]
    if rows and len(blank) == len(rows):
        rows[0].problems.warn(rows[0].file, "No colours were found, so all routes are grey.")
    elif blank and GREY in spelt:
        blank[0].warn(f"No colour is given, so it is grey ({count(len(blank), 'row')} like this).")
    return meanings


def _colours(row: Row, meanings: dict[str, str]) -> list[str]:
    words = colour_words(row["colour"])
    words += [word for column in COLOUR_COLUMNS[1:] if row.has(column) for word in colour_words(row[column])]
    if len(words) > MOST_SIDE_BY_SIDE:
        row.error(f"A row can hold at most {MOST_SIDE_BY_SIDE} colours.")
        return [GREY]
    for word in (word[:40] for word in words if word not in meanings):
        hint = suggestion(word, [*COLOURS, GREY]) or f" Use {listing([*COLOURS, GREY], 'or')}."
        row.error(f"{word!r} is not a colour.{hint}")
    return [meanings.get(word, GREY) for word in words] or [GREY]


def _one_way(found: list[RouteRow]) -> list[RouteRow]:
    """A file that lists every route there and back means one track by the two rows."""
    tracks = Counter(route for route, _ in found)
    mirrored = all(tracks[replace(r, cities=(r.cities[1], r.cities[0]))] == n for r, n in tracks.items())
    if len(tracks) < 4 or not mirrored:
        return found
    row = found[0].row
    row.problems.warn(row.file, "Every route is listed in both directions; each such pair is one track.")
    return [written for written in found if written.route.cities[0] < written.route.cities[1]]


def _check_doubles(found: list[RouteRow]) -> None:
    links = defaultdict(list)
    for route, row in found:
        if row.ok:
            links[in_order(route.cities)].append(RouteRow(route, row))
    for cities, tracks in links.items():
        row, lengths = tracks[-1].row, sorted({route.spaces for route, _ in tracks})
        coloured = [route.colour for route, _ in tracks if route.colour != GREY]
        if len(lengths) > 1:
            row.warn(f"The tracks of {pair(cities)} differ in length: {listing(map(str, lengths))}.")
        elif len(tracks) > 3 or len(set(coloured)) < len(coloured):
            colours = listing(route.colour for route, _ in tracks[:MOST_SIDE_BY_SIDE])
            row.warn(f"{pair(cities)} has {len(tracks)} tracks ({colours}). Is a row repeated?")


def adjacency(routes: Iterable[Route]) -> dict[str, set[str]]:
    found = defaultdict(set)
    for a, b in (route.cities for route in routes):
        found[a].add(b)
        found[b].add(a)
    return dict(found)


def components(neighbours: dict[str, set[str]]) -> Iterator[list[str]]:
    """The connected components, each in name order."""
    seen = set()
    for city in sorted(neighbours):
        if city not in seen:
            piece = [city]
            seen.add(city)
            for reached in piece:
                piece += neighbours[reached] - seen
                seen |= neighbours[reached]
            yield sorted(piece)


def first_rows(route_rows: list[RouteRow]) -> dict[str, Row]:
    """The first row that names each city."""
    first: dict[str, Row] = {}
    for route, row in route_rows:
        for city in route.cities:
            first.setdefault(city, row)
    return first
