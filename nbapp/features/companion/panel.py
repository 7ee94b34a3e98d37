"""The frame round the three modes: which mode, which map, settings, undo and the board."""

from __future__ import annotations

from typing import Any

from traitlets import Bool

from nbapp.board.map import Track
from nbapp.errors import NeedsConfirmation
from nbapp.features.companion.blocking_view import BlockingView
from nbapp.features.companion.mode import CompanionMode
from nbapp.features.companion.mode_view import ModeView, Screen
from nbapp.features.companion.model import Companion
from nbapp.features.companion.pairing_view import PairingView
from nbapp.features.companion.scoring_view import ScoringView
from nbapp.games.game import Seat, new_game
from nbapp.session.browser_session import BrowserSession
from nbapp.session.positions import with_position
from nbapp.widgets import Panel, action, box, button, icon, set_hidden, tag
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.forms import SettingsForm, material_select

VIEWS: dict[str, type[ModeView[Any]]] = {
    "pairing": PairingView,
    "blocker": BlockingView,
    "score": ScoringView,
}


class TableSettings(SettingsForm):
    """The settings that bear on the open mode. A choice shows only once the game has taken it."""

    def __init__(self, companion: Companion) -> None:
        super().__init__("rdt", notices=companion.browser.notices, unfolded=True)
        self.companion = companion

    def show_mode(self, mode: CompanionMode) -> None:
        self.show(mode.variant, [mode.board], mode.setup.settings)
        self.left_out = tuple(name for name in mode.variant.offered if name not in mode.offered_settings)

    @action
    def choose(self, name: str, value: Any) -> None:
        self.companion.configure(settings=self.with_choice(name, value))


class CompanionPanel(Panel):
    css = source(__file__, "companion.css")
    settings_open = Bool()
    board_open = Bool()
    """On a phone, where the board is in a drawer."""

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("tb-companion", browser.notices)
        self.browser, self.companion = browser, Companion(browser)
        self.views = {name: view(self.companion) for name, view in VIEWS.items()}
        self.modes, self.toolbar = self.html_view("tb-modes"), self.html_view("tb-toolbar")
        self.prompt, self.controls = self.html_view("tb-ask"), self.html_view("bl-stack tb-answers")
        self.board = BoardView(self.companion.board, notices=self.notices, most_selected=0)
        self.handle, self.form = self.html_view("tb-handle"), TableSettings(self.companion)
        self.settings = box("bl-sheet bl-stack", self.form)
        self._screen = Screen(None, None)
        self.hold(
            [self.modes, self.toolbar, self.settings, self.prompt, self.controls, self.board, self.handle]
        )
        self.watch(self.companion, self._game_changed)
        for view in self.views.values():
            self.watch(view, self._draw_screen)
        self.watch(self, self._draw_tools, "settings_open")
        self.watch(self, self._draw_handle, "board_open")
        self.watch(browser.library, self._draw_tools, "own")
        self.watch(browser, self._catch_up, "heartbeats")
        self._game_changed()
        self._draw_handle()

    @property
    def view(self) -> ModeView[Any]:
        return self.views[self.companion.mode_name]

    def _catch_up(self) -> None:
        if self.companion.catch_up():
            self.notices.clear()  # an offer to undo would now undo something else

    def _game_changed(self) -> None:
        """What was half picked belongs to the position before."""
        self.view.clear_picks()
        self._draw_tools()
        self._draw_screen()

    def _draw_tools(self) -> None:
        companion, mode = self.companion, self.companion.mode
        self.modes.show(
            button(view.title, self.open_mode, name, aria_pressed=name == companion.mode_name)
            for name, view in VIEWS.items()
        )
        self.toolbar.show(
            material_select(self.browser.library, companion.variant, companion.map_key, self.choose_map),
            tag(
                ".tb-tools",
                button("Settings", self.toggle_settings, aria_expanded=self.settings_open, disabled=not mode),
                button("New", self.restart, aria_label="New game"),
                button([icon("undo"), "Undo"], self.undo, disabled=not companion.can_undo, data_repeat=True),
            ),
        )
        set_hidden(self.settings, not (mode and self.settings_open))
        if mode and self.settings_open:
            self.form.show_mode(mode)

    def _draw_screen(self) -> None:
        companion, before = self.companion, self._screen
        self._screen = screen = (
            self.view.screen()
            if companion.mode
            else Screen(tag("p.bl-bad", companion.problem, role="alert"), None)
        )
        if screen.board != before.board:
            self.board_open = screen.board
        self.prompt.show(screen.prompt)
        analyse = button(
            "Analyse this", self.analyse, cls="bl-link", title="Carry this position to the Play tab"
        )
        self.controls.show(
            screen.controls,
            companion.mode and companion.mode_name != "pairing" and tag("p.tb-analyse", analyse),
        )
        with self.board.hold_sync():
            self.board.show(companion.board, screen.marks)
            if screen.clickable != before.clickable:
                self.board.on_city_click(self._click_city, remove="city" not in screen.clickable)
                self.board.on_track_click(self._click_track, remove="track" not in screen.clickable)
        self.board.bring_into_view(screen.focus)

    def _draw_handle(self) -> None:
        hide = ["Hide the board", tag("small", "tap or pinch it to zoom")]
        label = hide if self.board_open else "Show the board"
        self.handle.show(button(label, self.toggle_board, aria_expanded=self.board_open))

    def _click_city(self, city: str) -> None:
        self.view.click_city(city)

    def _click_track(self, track: Track) -> None:
        self.view.click_track(track)

    @action
    def open_mode(self, name: str) -> None:
        self.settings_open = False
        self.view.reset()
        self.companion.open(name)
        self.board_open = self._screen.board

    @action
    def choose_map(self, key: str) -> None:
        self.view.reset()
        self.companion.open(map_key=key)

    @action
    def toggle_settings(self) -> None:
        self.settings_open = not self.settings_open

    @action
    def toggle_board(self) -> None:
        self.board_open = not self.board_open

    @action
    def analyse(self) -> None:
        mode = self.companion.mode
        assert mode
        setup = mode.setup
        game = new_game(setup.game, mode.board, players=setup.players, **setup.settings)
        colours = getattr(mode, "colours", [game.seats[0].colour])
        game.seats = [
            Seat(colour.title(), colour, "planner" if i else None) for i, colour in enumerate(colours)
        ]
        self.browser.position = with_position(game, mode.position_parts() or {})
        self.notices.say("Enter your hand and the face-up row, then press Analyse.", good=True)

    @action
    def undo(self) -> None:
        companion, mode = self.companion, self.companion.mode
        last = mode.taps[-1] if mode and mode.taps and not companion.undo_restores_game else None
        shown = companion.saved and companion.saved.seat
        companion.undo()
        if last and last.seat != shown:
            self.notices.say("That took back another player’s last tap.", good=True)

    @action
    def restart(self) -> None:
        if self.companion.unreadable:
            question = "A new game would replace the saved one for good."
            raise NeedsConfirmation(question, "Replace it", self.companion.restart)
        self.companion.restart()
        self.view.reset()
        if self.companion.undo_restores_game:
            self.notices.offer_undo("A new game has replaced the last one.", self.companion.undo)
