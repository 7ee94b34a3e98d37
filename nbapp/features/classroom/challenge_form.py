"""The form with which a teacher sets a challenge."""

from __future__ import annotations

from collections.abc import Callable

from nbapp.english import count
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.room import opponents
from nbapp.games import catalogue
from nbapp.widgets import HtmlView, Panel, box, button, select, tag
from nbapp.widgets.forms import MaterialPicker, SettingsForm

FIRST_MAP = "classroom"
"""A game on it fits into a lesson."""


class ChallengeForm(Panel):
    def __init__(self, parent: Panel, browser: TeacherBrowserSession, started: Callable[[], None]) -> None:
        super().__init__("bl-sheet bl-stack", parent)
        self.browser, self._started = browser, started
        self.variant = catalogue.variant(next(iter(catalogue.GAMES)))
        self.bots, self.level = 0, "planner"
        self.games, self.rivals, self.go = (
            HtmlView(self, "bl-stack"),
            HtmlView(self, "bl-row"),
            HtmlView(self),
        )
        self.picker = MaterialPicker(self, browser, self.variant, self._picked)
        self.picker.offer(self.variant, FIRST_MAP)
        self.settings = SettingsForm(self)
        self.go.show(button("Start the challenge", "start", cls="bl-button bl-primary"))
        self.hold([self.games, self.rivals, box("bl-form", self.picker, self.settings), self.go])
        self.do_game(self.variant.name)

    def _picked(self) -> None:
        self.settings.show(self.variant, self.picker.material, self.settings.chosen)

    def _draw(self) -> None:
        tiles = (
            button(variant.title, "game", variant.name, aria_pressed=variant is self.variant)
            for variant in map(catalogue.variant, catalogue.GAMES)
        )
        self.games.show(
            tag("h2", "Set a challenge"), tag(".cl-tiles", tiles), tag("p.bl-note", self.variant.blurb)
        )
        low, high = self.variant.players
        self.rivals.show(
            high > 1
            and [
                "Each pupil plays",
                select("Bots", {n: count(n, "bot") for n in range(low - 1, high)}, self.bots, "bots"),
                select("The bots’ level", opponents(self.variant), self.level, "level"),
            ]
        )

    def do_game(self, name: str) -> None:
        self.variant = catalogue.variant(name)
        self.bots, self.level = self.variant.players[0] - 1, "planner"
        self.picker.offer(
            self.variant, None if self.picker.variant.material == self.variant.material else FIRST_MAP
        )
        self.settings.chosen = {}
        self._draw()
        self._picked()

    def do_bots(self, bots: int) -> None:
        self.bots = bots
        self._draw()

    def do_level(self, level: str) -> None:
        self.level = level
        self._draw()

    def do_start(self) -> None:
        self.browser.room.start(
            self.variant, self.picker.material, [self.level] * self.bots, self.settings.chosen
        )
        self._started()
