"""The form with which a teacher sets a challenge."""

from __future__ import annotations

from typing import Any

from traitlets import Instance, Unicode

from nbapp.english import count
from nbapp.errors import InputError
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.game_form import GameForm
from nbapp.features.classroom.room import opponents, pupils_seat
from nbapp.games.game import Game
from nbapp.session.bests import rules_text
from nbapp.widgets import action, button, labelled, select, set_hidden, tag, text_field

SOURCES = {"secret": "A new, secret deal", "number": "A deal number", "saved": "One of my games or positions"}
GUESSABLE = "A pupil who knows the number can practise the deal in Play, so choose a long one."


class ChallengeForm(GameForm):
    """It is on show only while no challenge is open."""

    note = "challenge_form"

    source = Unicode("secret")
    deal = Unicode()
    saved_id = Unicode()
    saved: Instance[Game | None] = Instance(Game, allow_none=True)
    """The teacher's own game whose start is to be the challenge."""

    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__(browser)
        source, self.deal, saved_id = browser.recall("challenge_deal", tuple[str, str, str]) or ("", "", "")
        with self.notices.showing_errors():
            if source in SOURCES:
                self.saved_id = saved_id
                self.choose_source(source)
        self.watch(self, self.redraw, "source", "deal", "saved_id", "saved")
        self.watch(browser, self.redraw, "challenges")
        self.watch(browser, self._follow_saved_games, "heartbeats")
        self.redraw()

    def _follow_saved_games(self) -> None:
        if self.source == "saved":
            self.choose_source("saved")
            self.redraw()

    def _saved_games(self) -> dict[str, str]:
        return {game.id: game.summary for game in self.browser.data.games()}

    def draw(self) -> None:
        running, from_saved = self.browser.open_challenge is not None, self.source == "saved"
        self.browser.remember(challenge_deal=[self.source, self.deal, self.saved_id])
        source = labelled("Start from", select("Start from", SOURCES, self.source, self.choose_source))
        self.choices.show(
            tag("h2", "Set a challenge"),
            tag("p", "Everyone plays the same deal, once, on their own screen."),
            tag(".bl-form", source, self._saved_fields() if from_saved else self._number_fields()),
            not from_saved and [self.tiles(), tag(".bl-form", self._game_fields(), self.fold())],
        )
        start = button(
            "Start the challenge",
            self.start,
            cls="bl-button bl-primary",
            disabled=from_saved and not self.saved,
        )
        self.buttons.show(not running and tag("p", start))
        set_hidden(self.settings, from_saved or not self.unfolded)
        set_hidden(self, running)

    def _number_fields(self) -> Any:
        field = text_field("Deal number", self.deal, self.enter_deal, inputmode="numeric")
        return self.source == "number" and [labelled("Deal number", field), tag("p.bl-note", GUESSABLE)]

    def _game_fields(self) -> Any:
        bots = select(
            "Bots", {n: count(n - 1, "bot") for n in self.seat_counts}, self.seats, self.choose_seats
        )
        rivals = self.seats > 1 and [labelled("Each pupil plays", bots), self.level_field(self.variant)]
        return [self.material_field(), rivals]

    def _saved_fields(self) -> Any:
        if (game := self.saved) is None:
            return tag(
                "p.bl-note",
                "You have none yet. In Play, start a game, or set up a position and press Analyse.",
            )
        start = "the position that you set up" if game.start_position else f"deal {game.seed}"
        seat = f" Each pupil plays {game.seats[pupils_seat(game)].colour}." * (game.players > 1)
        rules = rules_text(game)
        return [
            labelled("Game", select("Game", self._saved_games(), self.saved_id, self.choose_saved)),
            tag("p.bl-note", f"It starts from {start}, without your moves.{seat}", rules and f" {rules}."),
            game.players > 1 and self.level_field(game.variant),
        ]

    @action
    def choose_source(self, source: str) -> None:
        with self.hold_trait_notifications():
            self.source = source
            if source == "saved":
                games = self._saved_games()
                if not (self.saved and self.saved_id in games):
                    self.choose_saved(self.saved_id if self.saved_id in games else next(iter(games), ""))
            elif self.level not in opponents(self.variant):
                self.level = "planner"

    @action
    def choose_saved(self, id: str) -> None:
        browser = self.browser
        found = browser.store.load_game(browser.data.id, id, browser.house_rules)
        with self.hold_trait_notifications():
            self.saved_id, self.saved = id, found[0] if found else None
            if self.saved and self.level not in opponents(self.saved.variant):
                self.level = "planner"

    @action
    def enter_deal(self, text: str) -> None:
        self.deal = text

    def _seed(self) -> int | None:
        if self.source == "secret":
            return None
        if not (self.deal.isdecimal() and len(self.deal) < 40):
            raise InputError(
                f"A deal number is a whole number, not {self.deal!r}."
                if self.deal
                else "Type the deal number."
            )
        return int(self.deal)

    @action
    def start(self) -> None:
        room, bots = self.browser.room, [self.level] * (self.seats - 1)
        if self.source == "saved" and self.saved:
            room.start_from(self.saved, self.level)
        else:
            room.start(self.variant, self.material, bots, self.settings.value, self._seed())
        self.browser.refresh()
