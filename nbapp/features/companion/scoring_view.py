"""Score: each player's routes, stations and tickets, and how the totals come about."""

from __future__ import annotations

from typing import Any

from markupsafe import Markup

from nbapp.board.map import Track
from nbapp.english import count
from nbapp.features.companion.companion import Companion
from nbapp.features.companion.mode import Tap
from nbapp.features.companion.mode_view import Screen, TicketView, ask, tap_button
from nbapp.features.companion.scoring import Scoring
from nbapp.features.companion.tickets import Held
from nbapp.figures import marks
from nbapp.games import catalogue
from nbapp.games.game import Seat
from nbapp.games.rails import scoring
from nbapp.games.rails.position import BLACK
from nbapp.widgets import button, icon, select, tag
from nbapp.widgets.score_sheet import fate, loans, outcome, score_sheet
from nbapp.widgets.seats import token

_STAGES = {"route": "Routes", "station": "Stations", "ticket": "Tickets", "drop": "Tickets"}


class ScoringView(TicketView[Scoring]):
    title = "Score"

    def __init__(self, companion: Companion) -> None:
        super().__init__(companion)
        self.chosen: str | None = None

    @property
    def held(self) -> Held:
        return self.job.held

    @property
    def stages(self) -> list[str]:
        if self.seat == BLACK:
            return ["Game", "Routes", "Result"]
        return ["Game", "Routes", *["Stations"] * bool(self.job.rules.stations), "Tickets", "Result"]

    @property
    def stage(self) -> str:
        """Until a tab is chosen, as after a reload, it is where the last tap was made."""
        taps = self.job.taps
        stage = self.chosen or _STAGES.get(taps[-1].kind if taps else "", "Game")
        return stage if stage in self.stages else "Routes"

    def player(self, seat: int) -> Seat:
        colour = "black" if seat == BLACK else self.job.colours[seat]
        return Seat(colour.title(), colour)

    def screen(self) -> Screen:
        job, results = self.job, self.job.results()
        screen: Screen = getattr(self, f"_{self.stage.lower()}")(results)
        stages = (
            button(stage, "view", "stage", stage, cls="bl-tab", role="tab", aria_selected=stage == self.stage)
            for stage in self.stages
        )
        picked = marks.rings(job.board, filter(None, [self.city, *self.ends]))
        return screen._replace(
            prompt=[self._seats(results), screen.prompt],
            controls=[
                tag(".bl-tabs", stages, role="tablist", aria_label="What to enter"),
                tag(".bl-stack", screen.controls),
            ],
            marks=[*marks.pieces(job.position, job.colours), *screen.marks, *picked],
        )

    def _seats(self, results: list[scoring.Result]) -> Markup:
        def one(seat: int) -> Markup:
            player, total = self.player(seat), None if seat == BLACK else results[seat].total
            name = player.name + f", {total}" * (total is not None)
            return button(
                [token(player), total], "view", "seat", seat, aria_pressed=seat == self.seat, aria_label=name
            )

        return tag(".tb-even.tb-seats", map(one, self.job.seats))

    def _game(self, _results: list[scoring.Result]) -> Screen:
        job = self.job
        games = {game: catalogue.variant(game).title for game in job.games_on(job.board)}
        colours = {colour: f"{colour.title()} trains" for colour in job.palette}
        own = (
            select(f"Player {seat + 1}'s colour", colours, colour, "view", "colour", seat)
            for seat, colour in enumerate(job.colours)
        )
        controls = [
            tag(".tb-even", select("Game", games, job.setup.game, "view", "game"), self.players_list()),
            tag(".tb-choices", own),
            button("Enter the routes", "view", "stage", "Routes", cls="bl-button bl-primary"),
        ]
        return Screen(
            ask("Score a finished game", "Say what was played, and in which colours."),
            controls,
            clickable=["track"],
        )

    def _routes(self, _results: list[scoring.Result]) -> Screen:
        position, seat = self.job.position, self.seat
        left = position.black_trains if seat == BLACK else position.trains[seat]
        so_far = f"{count(len(position.tracks(seat)), 'route')}, {count(left, 'train')} left. Tap again to remove one."
        return Screen(
            ask(f"Tap {self.player(seat).name}'s routes", so_far),
            self.routes_from_city(position, self._whose),
            clickable=["track", "city"],
            focus=[self.city] if self.city else [],
            board=not self.city,
        )

    def _whose(self, track: Track) -> str | None:
        owner = self.job.position.owner(track)
        return None if owner is None else f"{self.player(owner).name}'s"

    def _stations(self, results: list[scoring.Result]) -> Screen:
        seat, built = self.seat, self.job.position.stations[self.seat]
        chips = (
            tap_button(
                [city, icon("close")],
                Tap("station", seat, (city,)),
                aria_label=f"Remove the station in {city}",
            )
            for city in built
        )
        return Screen(
            ask(f"Tap {self.player(seat).name}'s stations", "Each borrows the route that scores most."),
            [
                self.city_list("Station in", None, "station"),
                tag(".bl-row", chips),
                loans(built, results[seat]),
            ],
            clickable=["city"],
            board=True,
        )

    def _tickets(self, results: list[scoring.Result]) -> Screen:
        result = results[self.seat]
        return Screen(
            ask(
                f"Enter {self.player(self.seat).name}'s tickets",
                "Choose each from the list, or tap its two cities.",
            ),
            [self.ticket_entry(), self.paired_offers(), self._fates(result)],
            clickable=["city"],
        )

    def _fates(self, result: scoring.Result, removable: bool = True) -> Markup:
        return self.ticket_list(list(map(fate, result.tickets, result.completed)), removable)

    def _result(self, results: list[scoring.Result]) -> Screen:
        job, seat = self.job, max(self.seat, 0)
        players, winners = (
            [self.player(i) for i in range(len(results))],
            scoring.winners(job.position, results),
        )
        longest = results[seat].longest_tracks if job.rules.longest_bonus else []
        lit = f"{players[seat].name}'s longest path is lit on the board." if longest else None
        own: Any = (
            self.seat != BLACK
            and bool(results[seat].tickets)
            and [
                tag("h3", f"{players[seat].name}'s tickets"),
                self._fates(results[seat], removable=False),
                loans(job.position.stations[seat], results[seat]),
            ]
        )
        return Screen(
            ask(outcome(results, players, winners), lit),
            [score_sheet(results, players, job.rules, winners), own],
            [
                *marks.lit_links(job.board, [track.link for track in longest], opacity=1),
                *marks.outlined(job.board, filter(None, results[seat].loans)),
            ],
        )

    def on_stage(self, stage: str) -> None:
        self.forget()
        self.chosen = stage

    def on_game(self, game: str) -> None:
        self.companion.configure(game)

    def on_colour(self, seat: int, colour: str) -> None:
        self.companion.tap(Tap("colour", seat, colour=colour))

    def on_track(self, number: int) -> None:
        track = self.job.board.tracks[number]
        self.on_tap("route", self.seat, list(track.cities), track.track)
        self.chosen = "Routes"

    def on_route(self, number: int) -> None:
        """From the list. It moves on to the route's far end, so that a line is entered a tap at a time."""
        track, city = self.job.board.tracks[number], self.city
        self.on_track(number)
        added = self.job.position.owner(track) == self.seat
        self.city = next(end for end in track.cities if end != city) if added else city

    def on_station(self, city: str | None) -> None:
        if city:
            self.on_tap("station", self.seat, [city], None)

    def on_city(self, city: str) -> None:
        {"Stations": self.on_station, "Tickets": self.tapped_end}.get(self.stage, self.on_from)(city)
