"""What the teacher's two forms share: a game, its map or deck, the number of seats, the bots and the settings."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, ClassVar

from traitlets import Bool, Instance, Int, Unicode

from nbapp.errors import InputError
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.room import FIRST_MAP, opponents
from nbapp.games import catalogue
from nbapp.games.protocol import Variant
from nbapp.session.traits import AnyOf
from nbapp.widgets import Html, Panel, action, button, labelled, select, set_hidden, tag
from nbapp.widgets.forms import SettingsForm, material_select


class GameForm(Panel):
    """A subclass draws `choices` and `buttons`. What is chosen survives a reload."""

    note: ClassVar[str]
    """The name of the tab's note that keeps the choices."""
    fewest_seats: ClassVar[int] = 1
    """A game that cannot seat so many is not offered."""
    usual_seats: ClassVar[int] = 1

    variant = Instance(Variant)
    key = Unicode()
    """Of the map or deck, in the teacher's library."""
    material = AnyOf[Any]()
    seats = Int()
    level = Unicode("planner")
    unfolded = Bool()

    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__("bl-stack cl-form", browser.notices)
        self.browser = browser
        variants = map(catalogue.variant, catalogue.GAMES)
        self.variants = [variant for variant in variants if variant.players[1] >= self.fewest_seats]
        self.choose_game(self.variants[0].name)
        self.choices, self.buttons = self.html_view("bl-stack"), self.html_view("bl-stack")
        self.settings = SettingsForm(self.variant.name, notices=self.notices)
        self.hold([self.choices, self.settings, self.buttons])
        with suppress(InputError):  # a map may have been deleted since
            self._restore()
        self.watch(self, self.redraw, "variant", "key", "material", "seats", "level", "unfolded")
        self.watch(self.settings, self._remember, "value")
        self.watch(browser.library, self._library_changed, "own")

    def _restore(self) -> None:
        if kept := self.browser.recall(self.note, tuple[str, str, int, str, dict[str, Any]]):
            name, key, seats, level, settings = kept
            if catalogue.variant(name) in self.variants:
                self.choose_game(name)
                self.choose_material(key)
                self.seats = seats if seats in self.seat_counts else self.seats
                self.level = level if level in opponents(self.variant) else self.level
                self.settings.show(self.variant, [self.material], settings)
                self.unfolded = bool(settings)

    def _remember(self) -> None:
        chosen = [self.variant.name, self.key, self.seats, self.level, self.settings.value]
        self.browser.remember(**{self.note: chosen})

    @property
    def seat_counts(self) -> range:
        """As many as the game and the map have seats for."""
        low, high = self.variant.players
        return range(low, max(low, min(high, getattr(self.material, "players", (low, high))[1])) + 1)

    def _library_changed(self) -> None:
        if self.key not in self.browser.library.labels(self.variant):
            self._choose_usual_material()
        self.redraw()

    def redraw(self) -> None:
        self.settings.show(self.variant, [self.material])
        set_hidden(self.settings, not self.unfolded)
        self._remember()
        self.draw()

    def draw(self) -> None:
        raise NotImplementedError

    def tiles(self) -> Html:
        buttons = (
            button(other.title, self.choose_game, other.name, aria_pressed=other is self.variant)
            for other in self.variants
        )
        return tag(".bl-stack", tag(".cl-tiles", buttons), tag("p.bl-note", self.variant.blurb))

    def material_field(self) -> Html:
        materials = material_select(self.browser.library, self.variant, self.key, self.choose_material)
        return labelled(self.variant.material.title(), materials)

    def level_field(self, variant: Variant) -> Html:
        return labelled(
            "The bots’ level", select("The bots’ level", opponents(variant), self.level, self.choose_level)
        )

    def fold(self) -> Html:
        label = "Use the usual settings" if self.unfolded else "Change the settings"
        return button(label, self.toggle_settings, cls="bl-link", aria_expanded=self.unfolded)

    def _choose_usual_material(self) -> None:
        self.choose_material(FIRST_MAP if self.variant.material == "map" else self.variant.bundled()[0])

    @action
    def choose_game(self, name: str) -> None:
        variant = catalogue.variant(name)
        with self.hold_trait_notifications():
            same_kind = self.key and variant.material == self.variant.material
            self.variant, self.seats, self.level = (
                variant,
                max(variant.players[0], self.usual_seats),
                "planner",
            )
            self.choose_material(self.key) if same_kind else self._choose_usual_material()

    @action
    def choose_material(self, key: str) -> None:
        material = self.browser.library.load(self.variant, key)
        with self.hold_trait_notifications():
            self.key, self.material = key, material
            self.seats = min(self.seats, self.seat_counts[-1])

    @action
    def choose_seats(self, seats: int) -> None:
        self.seats = seats

    @action
    def choose_level(self, level: str) -> None:
        self.level = level

    @action
    def toggle_settings(self) -> None:
        """Folding them away drops the changes, so that none is in force unseen."""
        changed = self.settings.value
        self.unfolded, self.settings.value = not self.unfolded, {}

        def undo() -> None:
            self.unfolded, self.settings.value = True, changed

        if changed:
            self.notices.offer_undo("The settings are the usual ones again.", undo)
