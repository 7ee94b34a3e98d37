"""The score of a finished game, from tapped routes, stations and tickets, in any order."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeVar

from nbapp.board.map import Map, Track
from nbapp.errors import refuse
from nbapp.features.companion.mode import CompanionMode, TableSetup, Tap, cities_of
from nbapp.features.companion.tickets import HeldTickets
from nbapp.games.game import SEAT_COLOURS
from nbapp.games.rails import scoring
from nbapp.games.rails.blocker import Aim
from nbapp.games.rails.components import check_playable
from nbapp.games.rails.position import BLACK, Position

T = TypeVar("T")


class Scoring(CompanionMode):
    games = ("classic", "rdt", "solo")
    setting_names = (
        *("tickets", "value", "doubles", "trains", "black_trains"),
        *("stations", "station_points", "longest_bonus", "network_bonus"),
    )

    @classmethod
    def games_on(cls, board: Map) -> list[str]:
        """The games that can be played on a map."""
        shared = [game for game in cls.games if cls.player_counts(board, game)]
        return [game for game in shared if board.tickets or game != "classic"]

    @classmethod
    def usual(cls, board: Map, seed: int) -> TableSetup:
        game = cls.games_on(board)[0]
        return TableSetup(game, cls.player_counts(board, game)[0], seed)

    def _start(self) -> None:
        # Nothing is dealt here, so it does not matter whether the decks would go round.
        check_playable(self.board, self.setup.players, replace(self.rules, tickets="printed"))
        self.held = HeldTickets(self.board, self.rules, self.setup.players)
        self._routes: list[tuple[int, Track]] = []
        self._stations: list[tuple[int, str]] = []
        self.position = self._built([], [])
        self.colours = self.palette[: self.setup.players]

    @property
    def palette(self) -> list[str]:
        """The colours that a player's trains may have."""
        return [colour for colour in SEAT_COLOURS if colour != "black" or not self.rules.blocker]

    @property
    def seats(self) -> list[int]:
        """Black's trains count only where a station can borrow them."""
        return super().seats + [BLACK] * bool(self.rules.blocker and self.rules.stations)

    def position_parts(self) -> dict[str, Any]:
        players = range(self.setup.players)
        return {
            "routes": {"black" if seat == BLACK else seat: self.position.tracks(seat) for seat in self.seats},
            "station_cities": dict(enumerate(self.position.stations)),
            "tickets": {seat: self.held.tickets(seat) for seat in players},
        }

    def lasting_taps(self) -> tuple[Tap, ...]:
        return tuple(tap for tap in self.taps if tap.kind == "colour")

    def results(self) -> list[scoring.Result]:
        tickets = [self.held.tickets(seat) for seat in range(self.setup.players)]
        return scoring.results(self.position, tickets, self.rules)

    def _built(self, routes: list[tuple[int, Track]], stations: list[tuple[int, str]]) -> Position:
        """Black's trains go down first, since it blocks only a free link."""
        position = Position.empty(self.board, self.setup.players, self.rules)
        for seat, track in sorted(routes, key=lambda route: route[0] != BLACK):
            if seat == BLACK:
                refuse(Aim(position, None, None).why_not(track))
                position = position.block(track)
            else:
                refuse(position.why_not_claim(seat, track))
                position = position.claim(seat, track)
        for seat, city in stations:
            refuse(position.why_not_station(seat, city))
            position = position.build(seat, city)
        return position

    def _on_route(self, tap: Tap) -> None:
        """Put the seat's trains on a track, or take them off."""
        track = self.board.track(cities_of(tap, 2), tap.number or 0)
        if tap.seat == BLACK and self.position.owner(track) == 0:
            refuse(self.position.why_not_claim(0, track))
        routes = _toggled(self._routes, (tap.seat, track))
        self.position, self._routes = self._built(routes, self._stations), routes

    def _on_station(self, tap: Tap) -> None:
        stations = _toggled(self._stations, (_player(tap).seat, cities_of(tap, 1)[0]))
        self.position, self._stations = self._built(self._routes, stations), stations

    def _on_colour(self, tap: Tap) -> None:
        """Whoever has that colour gets this seat's old one."""
        refuse(None if tap.colour in self.palette else f"A player cannot have {tap.colour!r} trains.")
        old = self.colours[_player(tap).seat]
        self.colours = [{old: tap.colour, tap.colour: old}.get(colour, colour) for colour in self.colours]

    def _on_ticket(self, tap: Tap) -> None:
        self.held.add(_player(tap))

    def _on_drop(self, tap: Tap) -> None:
        self.held.drop(_player(tap))


def _player(tap: Tap) -> Tap:
    refuse("Black has only trains." if tap.seat == BLACK else None)
    return tap


def _toggled(items: list[T], item: T) -> list[T]:
    return [other for other in items if other != item] if item in items else [*items, item]
