"""Each edit checks what it is given, and returns a new sketch or raises an InputError. Points are in pixels."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from nbapp.analysis.ticket_deck import with_ticket_deck
from nbapp.board.appearance import MOST_BEND
from nbapp.board.columns import TICKETS
from nbapp.board.map import GREY, LONGEST_NAME, MOST_CITIES, MOST_TRACKS, Route, in_order
from nbapp.board.name_size import half_size
from nbapp.board.picture import Picture
from nbapp.board.placement import CITY, PITCH
from nbapp.english import pair
from nbapp.errors import InputError
from nbapp.features.maps.editor.colours import rarest_colour
from nbapp.features.maps.editor.sketch import (
    PAGE,
    Pair,
    Sketch,
    SketchCity,
    SketchLink,
    SketchTicket,
    as_label,
)
from nbapp.figures.geometry import Point
from nbapp.formats.body import DITTO
from nbapp.formats.text import tidy

MOST_VALUE = 999
NEAREST, FARTHEST = 3 * CITY, 3_000
"""From one city to another, and from a city to what is already drawn."""
LABEL_REACH = 45
"""A name this near to something that has changed is placed anew."""


def _city(sketch: Sketch, name: str) -> SketchCity:
    if not (city := sketch.city(name)):
        raise InputError(f"There is no city called {name!r:.60}.")
    return city


def _link(sketch: Sketch, cities: Pair) -> SketchLink:
    if not (link := sketch.link(cities)):
        raise InputError(f"There is no route {pair(cities):.200}.")
    return link


def _two_cities(sketch: Sketch, cities: Sequence[str], what: str) -> Pair:
    if len({_city(sketch, city) for city in cities}) != 2:
        raise InputError(f"A {what} joins two different cities.")
    return in_order(cities)


def _with(sketch: Sketch, part: str, old: Any, **changes: Any) -> Sketch:
    """With changes to one of its cities, links or tickets."""
    items = tuple(replace(old, **changes) if item is old else item for item in getattr(sketch, part))
    return replace(sketch, **{part: items})  # type: ignore[arg-type]


def _free_name(sketch: Sketch, name: str, own: str = "") -> str:
    """Also one that a downloaded file would read back as a name."""
    name = tidy(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"A city needs a name of up to {LONGEST_NAME} letters.")
    if not any(map(str.isalnum, name)) or re.match("(#+|//) ", name) or DITTO.fullmatch(name):
        raise InputError(f"In a file, {name!r} would not be read as a name. Choose another.")
    if any(other.casefold() == name.casefold() and other != own for other in sketch.at):
        raise InputError(f"There is already a city called {name}.")
    return name


def _free_place(sketch: Sketch, point: Point, own: str = "") -> tuple[float, float]:
    left, top, width, height = sketch.frame
    if abs(point - complex(left + width / 2, top + height / 2)) > FARTHEST + max(width, height):
        raise InputError("That is too far from the rest of the map.")
    for other, there in sketch.at.items():
        if other != own and abs(there - point) < NEAREST:
            raise InputError(f"That is on top of {other}. Leave a little room.")
    x, y = (float(f"{round(side) / sketch.scale:.9g}") for side in (point.real, point.imag))
    return x, y


def add_city(sketch: Sketch, name: str, point: Point) -> Sketch:
    """It comes last. Given no name, it gets a number."""
    if len(sketch.cities) >= MOST_CITIES:
        raise InputError(f"A map has at most {MOST_CITIES:,} cities.")
    taken = {city.casefold() for city in sketch.at}
    name = tidy(name) or next(f"City {n}" for n in count(1) if f"city {n}" not in taken)
    city = SketchCity(_free_name(sketch, name), *_free_place(sketch, point))
    return replace(sketch, cities=(*sketch.cities, city))


def move_city(sketch: Sketch, name: str, point: Point) -> Sketch:
    city = _city(sketch, name)
    x, y = _free_place(sketch, point, name)
    return _with(sketch, "cities", city, x=x, y=y)


def move_label(sketch: Sketch, name: str, offset: Point) -> Sketch:
    return _with(sketch, "cities", _city(sketch, name), label=as_label(offset), label_fixed=True)


def rename_city(sketch: Sketch, old: str, name: str) -> Sketch:
    city, name = _city(sketch, old), _free_name(sketch, name, old)

    def renamed(cities: Pair) -> Pair:
        return in_order([name if end == old else end for end in cities])

    def relinked(link: SketchLink) -> SketchLink:
        cities = renamed(link.cities)
        turned = cities[0] == link.cities[1] or cities[1] == link.cities[0]
        tracks = tuple(replace(track, cities=cities) for track in link.tracks)
        return replace(link, cities=cities, tracks=tracks, bend=0 - link.bend if turned else link.bend)

    return replace(
        _with(sketch, "cities", city, name=name),
        links=tuple(map(relinked, sketch.links)),
        tickets=tuple(replace(ticket, cities=renamed(ticket.cities)) for ticket in sketch.tickets),
    )


def delete_city(sketch: Sketch, name: str) -> Sketch:
    """With its routes and tickets."""
    gone = _city(sketch, name)
    return replace(
        sketch,
        cities=tuple(city for city in sketch.cities if city is not gone),
        links=tuple(link for link in sketch.links if name not in link.cities),
        tickets=tuple(ticket for ticket in sketch.tickets if name not in ticket.cities),
    )


def _new_track(sketch: Sketch, like: Route) -> Route:
    if sum(len(link.tracks) for link in sketch.links) >= MOST_TRACKS:
        raise InputError(f"A map has at most {MOST_TRACKS:,} tracks.")
    return replace(like, colour=rarest_colour(sketch, like.cities))


def join(sketch: Sketch, cities: Sequence[str]) -> Sketch:
    """A route of the suggested length, in the colour that the map has least of."""
    ends = _two_cities(sketch, cities, "route")
    if sketch.link(ends):
        return sketch
    return replace(sketch, links=(*sketch.links, SketchLink(ends, (_new_track(sketch, Route(ends, 1)),))))


def _resized(tracks: Sequence[Route], spaces: int) -> tuple[Route, ...]:
    return tuple(replace(t, spaces=spaces, locomotives=min(t.locomotives, spaces)) for t in tracks)


def set_length(sketch: Sketch, cities: Pair, spaces: int | None) -> Sketch:
    """None goes back to the suggested length."""
    link = _link(sketch, cities)
    return _with(
        sketch, "links", link, tracks=_resized(link.tracks, spaces or link.spaces), length_fixed=bool(spaces)
    )


def suggest_lengths(sketch: Sketch) -> Sketch:
    return replace(sketch, links=tuple(replace(link, length_fixed=False) for link in sketch.links))


def set_colour(sketch: Sketch, cities: Pair, track: int, colour: str) -> Sketch:
    link = _link(sketch, cities)
    tracks = tuple(replace(t, colour=colour) if i == track else t for i, t in enumerate(link.tracks))
    return _with(sketch, "links", link, tracks=tracks, colour_fixed=True)


def fix_colour(sketch: Sketch, cities: Pair, fixed: bool) -> Sketch:
    return _with(sketch, "links", _link(sketch, cities), colour_fixed=fixed)


def set_double(sketch: Sketch, cities: Pair, double: bool) -> Sketch:
    link = _link(sketch, cities)
    first, *rest = link.tracks
    if double and not rest:
        second = _new_track(sketch, first)
        rest = [first if first.colour == GREY else second]
    return _with(sketch, "links", link, tracks=(first, *rest) if double else (first,))


def set_kind(sketch: Sketch, cities: Pair, kind: str, locomotives: int = 1) -> Sketch:
    link = _link(sketch, cities)
    aboard = min(locomotives, link.spaces) if kind == "ferry" else 0
    return _with(
        sketch, "links", link, tracks=tuple(replace(t, kind=kind, locomotives=aboard) for t in link.tracks)
    )


def bend_link(sketch: Sketch, cities: Pair, bend: float) -> Sketch:
    if abs(bend) > MOST_BEND:
        raise InputError("A route cannot bend that far.")
    return _with(sketch, "links", _link(sketch, cities), bend=round(bend, 3) + 0.0)


def delete_link(sketch: Sketch, cities: Pair) -> Sketch:
    gone = _link(sketch, cities)
    return replace(sketch, links=tuple(link for link in sketch.links if link is not gone))


def _ticket(sketch: Sketch, cities: Pair) -> SketchTicket:
    if not (ticket := sketch.ticket(cities)):
        raise InputError(f"There is no ticket {pair(cities)}.")
    return ticket


def add_ticket(sketch: Sketch, cities: Sequence[str]) -> Sketch:
    """It is worth its shortest path."""
    ends = _two_cities(sketch, cities, "ticket")
    if sketch.ticket(ends):
        return sketch
    if len(sketch.tickets) >= TICKETS.most_rows:
        raise InputError(f"A map has at most {TICKETS.most_rows:,} tickets.")
    return replace(sketch, tickets=(*sketch.tickets, SketchTicket(ends, 0)))


def move_ticket(sketch: Sketch, cities: Pair, to: Sequence[str]) -> Sketch:
    ticket, ends = _ticket(sketch, cities), _two_cities(sketch, to, "ticket")
    if ends != cities and sketch.ticket(ends):
        raise InputError(f"There is already a ticket {pair(ends)}.")
    return _with(sketch, "tickets", ticket, cities=ends, value_fixed=False)


def set_value(sketch: Sketch, cities: Pair, value: int | None) -> Sketch:
    """None goes back to the shortest path."""
    return _with(sketch, "tickets", _ticket(sketch, cities), value=value or 0, value_fixed=value is not None)


def set_long(sketch: Sketch, cities: Pair, long: bool) -> Sketch:
    return _with(sketch, "tickets", _ticket(sketch, cities), long=long)


def delete_ticket(sketch: Sketch, cities: Pair) -> Sketch:
    gone = _ticket(sketch, cities)
    return replace(sketch, tickets=tuple(ticket for ticket in sketch.tickets if ticket is not gone))


def new_deck(sketch: Sketch, **wishes: Any) -> Sketch:
    """Each is another deck. The wishes are those of `with_ticket_deck`."""
    deck = with_ticket_deck(sketch.map, seed=sketch.decks, **wishes).tickets
    return replace(
        sketch, tickets=tuple(SketchTicket(t.cities, t.value) for t in deck), decks=sketch.decks + 1
    )


def set_trains(sketch: Sketch, trains: int) -> Sketch:
    return replace(sketch, settings=sketch.settings | {"trains": trains}, trains_fixed=True)


def set_players(sketch: Sketch, side: int, players: int) -> Sketch:
    """Side 0 is the fewest and 1 the most. The other gives way."""
    low, high = sketch.players
    return replace(sketch, players=(min(low, players), players) if side else (players, max(high, players)))


def set_picture(sketch: Sketch, picture: Picture | None) -> Sketch:
    """It covers the cities; on an empty page it takes up the page's area, whatever its shape."""
    if picture:
        box, old = sketch.frame, sketch.appearance.picture
        if not sketch.cities:
            grown = (PAGE[2] * PAGE[3] / picture.box[2] / picture.box[3]) ** 0.5
            width = min(picture.box[2] * grown, FARTHEST)
            box = (PAGE[2] - width) / 2, PAGE[3] / 2, width, 0
        left, top, width, height = (side / sketch.scale for side in box)
        picture = picture.covering(old.box if old and sketch.cities else (left, top, width, height))
    return replace(sketch, appearance=replace(sketch.appearance, picture=picture))


def resize_spaces(sketch: Sketch, factor: float) -> Sketch:
    """Larger spaces make every suggested length shorter."""
    resized = replace(
        sketch,
        appearance=replace(sketch.appearance, space_length=float(f"{PITCH / sketch.scale * factor:.4g}")),
    )
    lengths = [resized.drawn_length(link.cities) for link in sketch.links]
    if (max(lengths, default=0) < PITCH) if factor > 1 else (max(resized.frame[2:]) > FARTHEST):
        raise InputError(f"The spaces cannot be any {'larger' if factor > 1 else 'smaller'}.")
    return resized


def settled(before: Sketch, sketch: Sketch) -> Sketch:
    """After an edit, whatever the designer has not fixed follows: lengths, tickets' values and names."""
    links = (
        link
        if link.length_fixed or (spaces := sketch.suggested_length(link.cities)) == link.spaces
        else replace(link, tracks=_resized(link.tracks, spaces))
        for link in sketch.links
    )
    sketch = replace(sketch, links=tuple(links))
    paths = [[(link.cities, link.spaces) for link in each.links] for each in (before, sketch)]
    unaffected = set(before.tickets if paths[0] == paths[1] else ())
    tickets = (
        ticket
        if ticket.value_fixed or ticket in unaffected
        else replace(ticket, value=min(sketch.distance(ticket.cities) or 0, MOST_VALUE))
        for ticket in sketch.tickets
    )
    return replace(sketch, tickets=tuple(tickets), cities=_relabelled(before, sketch))


def _relabelled(before: Sketch, sketch: Sketch) -> tuple[SketchCity, ...]:
    """Only names near a change, or left over the edge by it, are placed anew, so that the rest keep still."""
    tracks = {link.cities: len(link.tracks) for link in before.links}
    moved = {name for name, point in sketch.at.items() if before.at.get(name) != point}
    changed = [sketch.at[name] for name in moved]
    for link in sketch.links if sketch.scale == before.scale else ():
        curve = sketch.curves[link.cities]
        if (curve, len(link.tracks)) != (before.curves.get(link.cities), tracks.get(link.cities)):
            changed += map(curve.at, curve.shares(LABEL_REACH, 0))

    def juts_out(name: str, centre: Point) -> bool:
        (left, top, width, height), (wide, tall) = sketch.name_room, half_size(before.names[name].lines)
        return not (wide <= centre.real - left <= width - wide and tall <= centre.imag - top <= height - tall)

    def stays(city: SketchCity) -> bool:
        centre = sketch.at[city.name] + complex(*city.label)
        return city.label_fixed or not (
            city.name in moved
            or (sketch.name_room != before.name_room and juts_out(city.name, centre))
            or any(abs(centre - point) < LABEL_REACH for point in changed)
        )

    given = {city.name: complex(*city.label) for city in sketch.cities if stays(city)}
    if len(given) == len(sketch.cities):
        return sketch.cities
    names = sketch.place_names(given)
    return tuple(
        city
        if city.name in given
        else replace(city, label=as_label(names[city.name].centre - sketch.at[city.name]))
        for city in sketch.cities
    )
