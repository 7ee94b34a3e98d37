"""Seating the class at tables. Each table is a shared game with a secret deal of its own, and the teacher as host."""

from __future__ import annotations

import math
import random
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from nbapp.errors import InputError, unknown
from nbapp.features.classroom.results import rows_csv, settings_text, standing_at
from nbapp.features.classroom.room import Pupil, Room, opponents
from nbapp.games.game import Game
from nbapp.session.shared.games import CLASS
from nbapp.session.shared.summary import SharedGame, SharedSeat
from nbapp.session.visitor_data import OWNER


class Seating(NamedTuple):
    """One round of games at tables. The fields' names are stored."""

    id: str
    number: int
    title: str
    bot: str
    """It plays the empty seats."""
    tables: Sequence[str]
    """The shared games' ids."""
    closed: bool


class TablePlace(NamedTuple):
    id: str
    label: str
    title: str


def seatings(room: Room) -> list[Seating]:
    """The earliest first. Only the last can be open."""
    found = [Seating(id, **about) for id, about in room.store.items(CLASS, "seating").items()]
    return sorted(found, key=lambda seating: seating.number)


def open_seating(room: Room) -> Seating | None:
    return next((seating for seating in seatings(room) if not seating.closed), None)


def tables(room: Room, seating: Seating) -> list[SharedGame]:
    return [table for id in seating.tables if (table := room.shared.get(id))]


def table_of(room: Room, visitor: str) -> TablePlace | None:
    seating = open_seating(room)
    for table in tables(room, seating) if seating else ():
        if table.seat_of(visitor) is not None:
            return TablePlace(table.id, table.label, table.title)
    return None


def unseated(pupils: Sequence[Pupil], tables: Sequence[SharedGame]) -> list[Pupil]:
    seated = {seat.visitor for table in tables for seat in table.seats}
    return [pupil for pupil in pupils if pupil.visitor not in seated]


def table_count(pupils: int, size: int) -> int:
    return math.ceil(pupils / size)


def seat_class(room: Room, pattern: Game, bot: str) -> None:
    """Seat the pupils who are here, at random, for games like `pattern`."""
    if bot not in opponents(pattern.variant):
        raise unknown("bot for a class", bot, opponents(pattern.variant))
    with room.store.transaction():
        if open_seating(room):
            raise InputError("The class is already at tables. End those games first.")
        title = f"{pattern.variant.title}, {pattern.material.name}"
        seating = Seating(secrets.token_hex(8), len(seatings(room)) + 1, title, bot, (), False)
        _add_tables(room, seating, pattern, room.present())
        room.send("tables")


def seat_latecomers(room: Room) -> None:
    """At new tables."""
    with room.store.transaction():
        seating = _still_open(room)
        if not (going := tables(room, seating)):
            raise InputError("Every table has been deleted. End the round, and seat the class again.")
        _add_tables(room, seating, room.shared.load(going[0].id), unseated(room.present(), going))


def seat_latecomer(room: Room, pupil: Pupil, table: str, seat: int) -> None:
    """In a game that is under way, in place of a bot or of someone who is away."""
    with room.store.transaction():
        if not unseated([pupil], tables(room, _still_open(room))):
            raise InputError(f"{pupil.nickname} already has a seat.")
        room.shared.give_seat(table, seat, pupil.visitor, pupil.nickname, OWNER)


def _still_open(room: Room) -> Seating:
    if seating := open_seating(room):
        return seating
    raise InputError("Those games have been ended.")


def _add_tables(room: Room, seating: Seating, pattern: Game, pupils: Sequence[Pupil]) -> None:
    """The pupils are spread evenly, so that the bots are too."""
    if not pupils:
        raise InputError("Nobody is here who needs a seat.")
    wanted, ids = table_count(len(pupils), pattern.players), list(seating.tables)
    pupils = random.sample(pupils, len(pupils))
    for first in range(wanted):
        people, colours = pupils[first::wanted], [seat.colour for seat in pattern.seats]
        seats = [
            SharedSeat(one.nickname, colour, one.visitor)
            for one, colour in zip(people, colours, strict=False)
        ]
        seats += [SharedSeat(colour.title(), colour, bot=seating.bot) for colour in colours[len(people) :]]
        ids.append(room.shared.create(pattern, seats, OWNER, f"Table {len(ids) + 1}", invites=False).id)
    _put(room, seating._replace(tables=ids))


def close_seating(room: Room, id: str) -> None:
    """Stop the games that are still in play, for good."""
    with room.store.transaction():
        if (seating := open_seating(room)) and seating.id == id:
            for table in tables(room, seating):
                if not table.over:
                    room.shared.stop(table.id, OWNER)
            _put(room, seating._replace(closed=True))


def _put(room: Room, seating: Seating) -> None:
    about = seating._asdict()
    room.store.put(CLASS, "seating", about.pop("id"), about)


def seating_csv(room: Room, seating: Seating) -> str:
    """A row for each pupil, in the order that they joined. Every table's game is played again."""
    pupils, rows = {pupil.visitor: pupil for pupil in room.pupils()}, {}
    about: dict[str, Any] = {"round": seating.number}
    for table in tables(room, seating):
        game, number = room.shared.load(table.id), seating.tables.index(table.id) + 1
        about |= {"game": game.name, "played_with": game.material.name}
        dealt = {"deal": game.seed if table.over else None, "settings": settings_text(game)}
        for i, seat in enumerate(table.seats):
            if pupil := pupils.get(seat.visitor or ""):
                place = {"table": number, "seat": i + 1, "stand_in": seat.bot}
                rows[pupil] = about | place | standing_at(game, i, pupil, table.over).columns() | dealt
    absent = (
        about | {"pupil": pupil.number, "nickname": pupil.nickname, "status": "not seated"}
        for pupil in pupils.values()
    )
    return rows_csv(
        [rows.get(pupil, row) for pupil, row in zip(pupils.values(), absent, strict=True)],
        next(iter(rows.values()), ()),
    )
