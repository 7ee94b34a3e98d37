"""The Design section: the editor, with the map's reports beside it."""

from dataclasses import replace

from traitlets import Int, Unicode

from nbapp.errors import InputError
from nbapp.features.maps.draft import MapDraft, game_for
from nbapp.features.maps.editor import forms
from nbapp.features.maps.editor.canvas import SketchCanvas
from nbapp.features.maps.editor.checks import SketchWarning, sketch_warnings
from nbapp.features.maps.editor.model import MapEditor
from nbapp.features.maps.report import PAGES, report
from nbapp.features.maps.ticket_deck import TicketDeckForm
from nbapp.games.game import new_game
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import FigureView, Panel, action, box, button, icon, set_hidden, tabs, tag, timer
from nbapp.widgets.assets import source

DRAW = "Draw"
REPORT_DELAY = 400
"""In milliseconds. A report takes longer than an edit, so it waits for a pause in the drawing."""


class DesignSection(Panel):
    css = source(__file__, "editor/editor.css")
    page = Unicode(DRAW)
    """Of the side: the map's own fields and warnings, or a report."""
    playtests_asked = Int()
    """Goes up when the designer asks for a playtest."""

    def __init__(self, browser: BrowserSession, draft: MapDraft) -> None:
        super().__init__("bl-design", browser.notices)
        self.browser, self.draft, self.editor = browser, draft, MapEditor(draft, self.notices)
        self.tools, self.prompt = self.html_view("bl-row"), self.html_view("bl-editor-prompt")
        self.canvas, self.pages = SketchCanvas(self.editor), self.html_view()
        self.selection = self.html_view("bl-stack bl-sheet bl-editor-form bl-selection")
        self.fields, self.words = self.html_view("bl-stack bl-editor-form"), self.html_view("bl-stack")
        self.deck, self.pause = TicketDeckForm(draft, self.notices), self.html_view("bl-hidden")
        self.figure = FigureView(self.notices, "The map's figures beside USA's")
        self._warnings: list[SketchWarning] = []
        self._reported: object = None
        self._edits = 0
        contents = box("bl-stack bl-scroll", self.fields, self.deck, self.words, self.figure)
        side = box("bl-stack bl-design-side", self.selection, box("bl-stack bl-sheet", self.pages, contents))
        self.hold([box("bl-stack bl-editor", self.tools, self.prompt, self.canvas, self.pause), side])
        if (noted := browser.recall("map_report", str)) in PAGES:
            self.page = noted
        self.watch(self, self._draw_side, "page")
        self.watch(self.editor, self._draw_controls)

    def draw(self) -> None:
        self._warnings = sketch_warnings(self.draft.sketch)
        self.canvas.show(self.draft.sketch, self._warnings)
        self._draw_side()

    def _draw_controls(self) -> None:
        editor = self.editor
        self.canvas.show_selection()
        self.tools.show(
            forms.tool_buttons(editor),
            tag("span.bl-grow"),
            button("Playtest it", self.ask_for_playtest),
            button([icon("play"), "Play it"], self.play, cls="bl-button bl-primary"),
        )
        self.prompt.show(tag("p", editor.prompt, role="status"))
        self.selection.show(forms.selection_form(editor))
        set_hidden(self.selection, not self.selection.html)
        if self.page == DRAW:
            self.fields.show(
                forms.map_form(editor), forms.ticket_list(editor), forms.warning_list(editor, self._warnings)
            )
        else:
            self.fields.show(self.page == "Tickets" and forms.ticket_list(editor))
        set_hidden(self.fields, not self.fields.html)

    def _draw_side(self) -> None:
        self.browser.remember(map_report=self.page)
        self.pages.show(tabs([DRAW, *PAGES], self.page, self.open_page, "Reports"))
        self._draw_controls()
        self.canvas.show_marks()
        if self.page != DRAW and self._reported == (self.draft.key, self.page):
            self._edits += 1
            self.pause.show(timer(self.draw_report, REPORT_DELAY, self._edits))
        else:
            self.draw_report()

    @action
    def draw_report(self) -> None:
        self._reported = self.draft.key, self.page
        self.pause.show()
        unfinished = self.draft.sketch.why_unfinished
        set_hidden(self.deck, self.page != "Tickets" or unfinished)
        if self.page == DRAW or unfinished:
            self.words.show(self.page != DRAW and tag("p", unfinished))
            self.figure.show_at_own_height(None)
            return
        if not self.words.html:
            self.words.show(tag("p.bl-note", "Measuring the map…"))
        found = report(self.page, self.draft.map)
        self.words.show(found.words)
        self.canvas.show_marks(self.draft.map, found.marks)
        self.figure.show_at_own_height(found.figure)
        if self.page == "Tickets":
            self.deck.suit_map()

    @action
    def open_page(self, title: str) -> None:
        self.page = title

    @action
    def ask_for_playtest(self) -> None:
        if reason := self.draft.sketch.why_unfinished:
            raise InputError(reason)
        self.playtests_asked += 1

    @action
    def play(self) -> None:
        """The draft as it stands, against planners. The game holds its own copy of the map."""
        fewest, most = self.draft.map.players
        name, board = game_for(self.draft.map, fewest)
        game = new_game("solo", board) if most == 1 else new_game(name, board, players=max(2, fewest))
        game.seats[1:] = [replace(seat, bot="planner") for seat in game.seats[1:]]
        self.browser.open(game)
