"""The form with which a teacher sets a challenge."""

from __future__ import annotations

from typing import Any

from traitlets import Instance, Int, Unicode

from nbapp.english import count
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.room import opponents
from nbapp.games import catalogue
from nbapp.games.protocol import Variant
from nbapp.session.traits import AnyOf
from nbapp.widgets import Panel, action, button, labelled, select, set_hidden, tag
from nbapp.widgets.forms import SettingsForm, material_select

FIRST_MAP = "classroom"
"""A game on it fits into a lesson."""


class ChallengeForm(Panel):
    """It is on show only while no challenge is open."""

    variant = Instance(Variant)
    key = Unicode()
    """Of the map or deck, in the teacher's library."""
    material = AnyOf[Any]()
    bots = Int()
    level = Unicode("planner")

    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__("bl-sheet bl-stack", browser.notices)
        self.browser = browser
        self.choose_game(next(iter(catalogue.GAMES)))
        self.choices, self.buttons = self.html_view("bl-stack"), self.html_view()
        self.settings = SettingsForm(self.variant.name, notices=self.notices)
        self.hold([self.choices, self.settings, self.buttons])
        self.watch(self, self._draw, "variant", "key", "material", "bots", "level")
        self.watch(browser, self._draw, "challenges")
        self.watch(browser.library, self._library_changed, "own")
        self._draw()

    @property
    def bot_counts(self) -> range:
        """As many as the game and the map have seats for."""
        low, high = self.variant.players
        return range(low - 1, max(low, min(high, getattr(self.material, "players", (low, high))[1])))

    def _library_changed(self) -> None:
        if self.key not in self.browser.library.labels(self.variant):
            self._choose_usual_material()
        self._draw()

    def _draw(self) -> None:
        variant, running = self.variant, self.browser.open_challenge is not None
        tiles = (
            button(other.title, self.choose_game, other.name, aria_pressed=other is variant)
            for other in map(catalogue.variant, catalogue.GAMES)
        )
        rivals = [
            "Each pupil plays",
            select("Bots", {n: count(n, "bot") for n in self.bot_counts}, self.bots, self.choose_bots),
            select("The bots’ level", opponents(variant), self.level, self.choose_level),
        ]
        materials = material_select(self.browser.library, variant, self.key, self.choose_material)
        self.choices.show(
            tag("h2", "Set a challenge"),
            tag(".cl-tiles", tiles),
            tag("p.bl-note", variant.blurb),
            variant.players[1] > 1 and tag(".bl-row", rivals),
            tag(".bl-form", labelled(variant.material.title(), materials)),
        )
        self.settings.show(variant, [self.material])
        self.buttons.show(
            not running and button("Start the challenge", self.start, cls="bl-button bl-primary")
        )
        set_hidden(self, running)

    def _choose_usual_material(self) -> None:
        self.choose_material(FIRST_MAP if self.variant.material == "map" else self.variant.bundled()[0])

    @action
    def choose_game(self, name: str) -> None:
        variant = catalogue.variant(name)
        with self.hold_trait_notifications():
            same_kind = self.key and variant.material == self.variant.material
            self.variant, self.bots, self.level = variant, variant.players[0] - 1, "planner"
            if not same_kind:
                self._choose_usual_material()

    @action
    def choose_material(self, key: str) -> None:
        material = self.browser.library.load(self.variant, key)
        with self.hold_trait_notifications():
            self.key, self.material = key, material
            self.bots = min(self.bots, self.bot_counts[-1])

    @action
    def choose_bots(self, bots: int) -> None:
        self.bots = bots

    @action
    def choose_level(self, level: str) -> None:
        self.level = level

    @action
    def start(self) -> None:
        self.browser.room.start(self.variant, self.material, [self.level] * self.bots, self.settings.value)
        self.browser.refresh()
