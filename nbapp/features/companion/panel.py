"""The frame round the three jobs: which job, which map, settings, undo and the board."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from nbapp.board.map import Map
from nbapp.errors import InputError
from nbapp.features.companion.blocking_view import BlockingView
from nbapp.features.companion.companion import Companion
from nbapp.features.companion.mode_view import ModeView, Screen
from nbapp.features.companion.pairing_view import PairingView
from nbapp.features.companion.scoring_view import ScoringView
from nbapp.games import catalogue
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import HtmlView, Panel, box, button, icon, shows_errors, tag
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.forms import MaterialPicker, SettingsForm
from nbapp.widgets.panel import set_hidden

VIEWS: dict[str, type[ModeView[Any]]] = {
    "pairing": PairingView,
    "blocker": BlockingView,
    "score": ScoringView,
}


class CompanionPanel(Panel):
    css = source(__file__, "companion.css")

    def __init__(self, browser: BrowserSession, board: Map | None = None) -> None:
        super().__init__("tb-companion")
        self.companion = Companion(browser, board)
        self.picker = MaterialPicker(self, browser, catalogue.variant("rdt"), self._map_picked)
        self.form = SettingsForm(self, self._settings_changed)
        self.jobs, self.tools = HtmlView(self, "tb-jobs"), HtmlView(self, "tb-tools")
        self.prompt, self.controls = HtmlView(self, "tb-ask"), HtmlView(self, "bl-stack tb-answers")
        self.board = BoardView(self)
        self.handle = HtmlView(self, "tb-handle")
        self.board_open = self._board_wanted = False
        self.settings = box("bl-sheet bl-stack", self.form)
        self.unfolded = False
        self._form_shows: object = None
        toolbar = box("tb-toolbar", *[self.picker] * (board is None), self.tools)
        self.hold([self.jobs, toolbar, self.settings, self.prompt, self.controls, self.board, self.handle])
        self.companion.changed.listen(self.draw)
        browser.arrived.listen(self._arrived)
        self._show_job()

    @shows_errors
    def _arrived(self) -> None:
        """Alone in a notebook, the panel is built before the visitor's own maps are known."""
        self.companion.resume()
        self._show_job()

    def _show_job(self) -> None:
        self.view = VIEWS[self.companion.job_name](self.companion)
        self.picker.offer(self.picker.variant, self.companion.map_key)
        self.draw()

    def draw(self) -> None:
        companion = self.companion
        self.jobs.show(
            button(view.title, "job", name, aria_pressed=name == companion.job_name)
            for name, view in VIEWS.items()
        )
        self.tools.show(
            button("Settings", "settings", aria_expanded=self.unfolded, disabled=not companion.job),
            button("New", "restart", aria_label="New game"),
            button([icon("undo"), "Undo"], "undo", disabled=not companion.can_undo),
        )
        self._draw_settings()
        screen = (
            self.view.screen()
            if companion.job
            else Screen(tag("p.bl-bad", companion.problem, role="alert"), None)
        )
        if screen.board != self._board_wanted:
            self.board_open = self._board_wanted = screen.board
        label = (
            ["Hide the board", tag("small", "tap or pinch it to zoom")]
            if self.board_open
            else "Show the board"
        )
        self.handle.show(button(label, "board", aria_expanded=self.board_open))
        self.prompt.show(screen.prompt)
        self.controls.show(screen.controls)
        self.board.clickable = list(screen.clickable)
        self.board.show(companion.board, screen.marks)
        self.board.bring_into_view(screen.focus)

    def _draw_settings(self) -> None:
        job = self.companion.job
        set_hidden(self.settings, not (job and self.unfolded))
        if job and self.unfolded:
            shows = job.board, type(job), job.setup.game
            # Built afresh only when it is out of step, or a field would lose the focus while being typed in.
            if (shows, job.setup.settings) != (self._form_shows, self.form.chosen):
                self._form_shows = shows
                self.form.show(replace(job.variant, offered=tuple(job.abouts)), job.board, job.setup.settings)

    def _settings_changed(self) -> None:
        self.notice.show()
        try:
            self.companion.configure(settings=dict(self.form.chosen))
        except InputError:
            self._draw_settings()
            raise

    def _map_picked(self) -> None:
        self.view = type(self.view)(self.companion)
        self.companion.open(map_key=self.picker.list.value)

    def do_job(self, name: str) -> None:
        self.view, self.unfolded = VIEWS[name](self.companion), False
        self.board_open = self._board_wanted = False
        self.companion.open(name)

    def do_settings(self) -> None:
        self.unfolded = not self.unfolded
        self.draw()

    def do_board(self) -> None:
        self.board_open = not self.board_open
        self.draw()

    def do_undo(self) -> None:
        self.view.forget()
        self.companion.undo()

    def do_restart(self) -> None:
        self.view = type(self.view)(self.companion)
        self.companion.restart()
        if self.companion.replaced_one:
            self.say("A new game. Undo brings the last one back.", good=True)

    def do_view(self, name: str, *arguments: Any) -> None:
        """An action of the job that is showing. Some change only what the view has half picked."""
        try:
            getattr(self.view, f"on_{name}")(*arguments)
        finally:
            self.draw()

    def do_track(self, track: int) -> None:
        self.do_view("track", track)

    def do_city(self, city: str) -> None:
        self.do_view("city", city)
