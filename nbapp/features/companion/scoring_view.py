"""Score: each player's routes, stations and tickets, and how the totals come about."""

from __future__ import annotations

from typing import Any

from traitlets import Unicode

from nbapp.board.map import Track
from nbapp.english import count
from nbapp.features.companion.mode import Tap
from nbapp.features.companion.mode_view import Screen, TicketEntryView, ask
from nbapp.features.companion.scoring import Scoring
from nbapp.features.companion.tickets import HeldTickets
from nbapp.figures import marks
from nbapp.games import catalogue
from nbapp.games.game import Seat
from nbapp.games.rails import scoring
from nbapp.games.rails.position import BLACK
from nbapp.widgets import Html, action, button, icon, select, tag
from nbapp.widgets.score_sheet import fate, loans, outcome, score_sheet
from nbapp.widgets.seats import token

_STAGES = {"route": "Routes", "station": "Stations", "ticket": "Tickets", "drop": "Tickets"}


class ScoringView(TicketEntryView[Scoring]):
    title = "Score"
    chosen = Unicode(None, allow_none=True)
    """The stage whose tab was last pressed."""

    @property
    def held(self) -> HeldTickets:
        return self.mode.held

    @property
    def stages(self) -> list[str]:
        if self.seat == BLACK:
            return ["Game", "Routes", "Result"]
        return ["Game", "Routes", *["Stations"] * bool(self.mode.rules.stations), "Tickets", "Result"]

    @property
    def stage(self) -> str:
        """Until a tab is chosen, as after a reload, it is where the last tap was made."""
        taps = self.mode.taps
        stage = self.chosen or _STAGES.get(taps[-1].kind if taps else "", "Game")
        return stage if stage in self.stages else "Routes"

    def player(self, seat: int) -> Seat:
        colour = "black" if seat == BLACK else self.mode.colours[seat]
        return Seat(colour.title(), colour)

    def screen(self) -> Screen:
        mode, results = self.mode, self.mode.results()
        screen: Screen = getattr(self, f"_{self.stage.lower()}")(results)
        stages = (
            button(stage, self.open_stage, stage, cls="bl-tab", role="tab", aria_selected=stage == self.stage)
            for stage in self.stages
        )
        picked = marks.rings(mode.board, filter(None, [self.city, *self.ends]))
        return screen._replace(
            prompt=[self._seats(results), screen.prompt],
            controls=[
                tag(".bl-tabs", stages, role="tablist", aria_label="What to enter"),
                tag(".bl-stack", screen.controls),
            ],
            marks=[*marks.pieces(mode.position, mode.colours), *screen.marks, *picked],
        )

    def _seats(self, results: list[scoring.Result]) -> Html:
        def one(seat: int) -> Html:
            player, total = self.player(seat), None if seat == BLACK else results[seat].total
            name = player.name + f", {total}" * (total is not None)
            return button(
                [token(player), total],
                self.choose_seat,
                seat,
                aria_pressed=seat == self.seat,
                aria_label=name,
            )

        return tag(".tb-even.tb-seats", map(one, self.mode.seats))

    def _game(self, _results: list[scoring.Result]) -> Screen:
        mode = self.mode
        games = {game: catalogue.variant(game).title for game in mode.games_on(mode.board)}
        colours = {colour: f"{colour.title()} trains" for colour in mode.palette}
        own = (
            select(f"Player {seat + 1}'s colour", colours, colour, self.choose_colour, seat)
            for seat, colour in enumerate(mode.colours)
        )
        controls = [
            tag(".tb-even", select("Game", games, mode.setup.game, self.choose_game), self.players_list()),
            tag(".tb-choices", own),
            button("Enter the routes", self.open_stage, "Routes", cls="bl-button bl-primary"),
        ]
        return Screen(
            ask("Score a finished game", "Say what was played, and in which colours."),
            controls,
            clickable=["track"],
        )

    def _routes(self, _results: list[scoring.Result]) -> Screen:
        position, seat = self.mode.position, self.seat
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
        owner = self.mode.position.owner(track)
        return None if owner is None else f"{self.player(owner).name}'s"

    def _stations(self, results: list[scoring.Result]) -> Screen:
        seat, built = self.seat, self.mode.position.stations[self.seat]
        chips = (
            self.tap_button(
                [city, icon("close")],
                Tap("station", seat, (city,)),
                aria_label=f"Remove the station in {city}",
            )
            for city in built
        )
        return Screen(
            ask(f"Tap {self.player(seat).name}'s stations", "Each borrows the route that scores most."),
            [
                self.city_list("Station in", None, self.enter_station),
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

    def _fates(self, result: scoring.Result, removable: bool = True) -> Html:
        return self.ticket_list(list(map(fate, result.tickets, result.completed)), removable)

    def _result(self, results: list[scoring.Result]) -> Screen:
        mode, seat = self.mode, max(self.seat, 0)
        players, winners = (
            [self.player(i) for i in range(len(results))],
            scoring.winners(mode.position, results),
        )
        longest = results[seat].longest_tracks if mode.rules.longest_bonus else []
        lit = f"{players[seat].name}'s longest path is lit on the board." if longest else None
        own: Any = (
            self.seat != BLACK
            and bool(results[seat].tickets)
            and [
                tag("h3", f"{players[seat].name}'s tickets"),
                self._fates(results[seat], removable=False),
                loans(mode.position.stations[seat], results[seat]),
            ]
        )
        return Screen(
            ask(outcome(results, players, winners), lit),
            [score_sheet(results, players, mode.rules, winners), own],
            [
                *marks.lit_links(mode.board, [track.link for track in longest], opacity=1),
                *marks.outlined(mode.board, filter(None, results[seat].loans)),
            ],
        )

    @action
    def open_stage(self, stage: str) -> None:
        self.clear_picks()
        self.chosen = stage

    @action
    def choose_game(self, game: str) -> None:
        self.configure(game)

    @action
    def choose_colour(self, seat: int, colour: str) -> None:
        self.companion.tap(Tap("colour", seat, colour=colour))

    def click_track(self, track: Track) -> None:
        self.enter("route", self.seat, list(track.cities), track.track)
        self.chosen = "Routes"

    @action
    def choose_route(self, number: int) -> None:
        """From the list. It moves on to the route's far end, so that a line is entered a tap at a time."""
        track, city = self.mode.board.tracks[number], self.city
        self.click_track(track)
        added = self.mode.position.owner(track) == self.seat
        self.city = next(end for end in track.cities if end != city) if added else city

    @action
    def enter_station(self, city: str | None) -> None:
        if city:
            self.enter("station", self.seat, [city])

    def click_city(self, city: str) -> None:
        {"Stations": self.enter_station, "Tickets": self.click_end}.get(self.stage, self.list_routes)(city)
