"""The Maps panel: upload a map, see it drawn and measured, give it tickets, and download it."""

from pkgutil import resolve_name
from typing import Any

from markupsafe import Markup

from nbapp.board.map import Map
from nbapp.english import count
from nbapp.errors import InputError
from nbapp.features.maps.draft import MapDraft
from nbapp.features.maps.report import PAGES, report
from nbapp.features.maps.ticket_deck import DeckMaker
from nbapp.formats.sources import LARGEST, OTHER_SPREADSHEETS, TEXTS, WORKBOOKS
from nbapp.games.rails.settings import rules_of
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import (
    FigureView,
    HtmlView,
    Panel,
    box,
    button,
    icon,
    select,
    shows_errors,
    tabs,
    tag,
    upload_button,
)
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.jobbar import show_figure
from nbapp.widgets.markup import action
from nbapp.widgets.panel import set_hidden

DESIGN = "Design"
SECTIONS = {
    "Playtest": "nbapp.features.maps.playtest:PlaytestSection",
    "Print": "nbapp.features.maps.print_section:PrintSection",
}
ACCEPTED = ",".join([*TEXTS, *WORKBOOKS, *OTHER_SPREADSHEETS, ".zip", ".toml"])
MOST_WARNINGS, OPEN_ERRORS, OPEN_WARNINGS = 200, 10, 4


class MapsPanel(Panel):
    css = source(__file__, "maps.css")

    def __init__(self, browser: BrowserSession, board: Map | None = None) -> None:
        super().__init__("bl-stack bl-padded bl-maps")
        self.browser, self.workshop = browser, MapDraft(browser)
        self.section, self.page = DESIGN, next(iter(PAGES))
        self.refusal: list[str] = []
        """Why the last upload failed. It stays in view while the designer mends the file."""
        self.removing = False
        self.toolbar, self.messages = HtmlView(self, "bl-row"), HtmlView(self, "bl-stack bl-map-messages")
        self.board, self.pages, self.words = BoardView(self), HtmlView(self), HtmlView(self, "bl-stack")
        self.figure = FigureView("The map's figures beside USA's")
        self.deck = DeckMaker(self, self.workshop, self.redraw)
        self.sizes = HtmlView(self, "bl-row bl-map-sizes")
        side = box("bl-stack bl-scroll", self.sizes, self.deck, self.words, self.figure)
        self.sections: dict[str, Any] = {
            DESIGN: box("bl-design", self.board, box("bl-stack bl-sheet", self.pages, side))
        }
        if board:
            self.workshop.open(board)
        elif browser.memory.get("map") in browser.materials(self.workshop.variant):
            self.workshop.choose(browser.memory["map"])
        browser.arrived.listen(self._draw_toolbar)
        browser.materials_changed.listen(self._draw_toolbar)
        self.redraw()

    @shows_errors
    def redraw(self) -> None:
        board = self.workshop.map
        self.browser.remember(map=self.workshop.key)
        self._draw_toolbar()
        self.messages.show(self._refusal() or self._warnings())
        set_hidden(self.messages, not self.messages.html)
        if self.section not in self.sections:
            self.sections[self.section] = resolve_name(SECTIONS[self.section])(self)
        self.hold([self.toolbar, self.messages, *self.sections.values()])
        for title, section in self.sections.items():
            set_hidden(section, title != self.section)
        if self.section == DESIGN:
            self._draw_report(board)
        else:
            self.sections[self.section].show(board)

    def _draw_toolbar(self) -> None:
        workshop = self.workshop
        remove = "Really remove?" if self.removing else "Remove"
        maps = {
            key: label + ", changed" * (key in workshop.trials)
            for key, label in self.browser.materials(workshop.variant).items()
        }
        self.toolbar.show(
            select("Map", maps, workshop.key, "choose"),
            upload_button("Upload a map", "upload", ACCEPTED, multiple=True, largest=LARGEST),
            button([icon("download"), "Workbook"], "download", "xlsx", aria_label="Download as a workbook"),
            button([icon("download"), "Zip"], "download", "zip", aria_label="Download as a zip of CSV files"),
            workshop.own and button(remove, "remove", cls="bl-quiet bl-bad"),
            workshop.trial
            and [button("Keep the changes", "keep", cls="bl-button bl-primary"), button("Drop them", "drop")],
            tabs([DESIGN, *SECTIONS], self.section, "section", "What to do with the map"),
        )

    def _refusal(self) -> Markup | None:
        if not self.refusal:
            return None
        close = button(icon("close"), "forget", cls="bl-quiet", aria_label="Close")
        problems = self.refusal[1:] or self.refusal
        heading = "That map was not loaded. " + self.refusal[0] * (len(self.refusal) > 1)
        return tag(
            ".bl-sheet.bl-refusal",
            tag("strong.bl-bad", heading),
            close,
            _bullets(problems, OPEN_ERRORS),
            role="alert",
        )

    def _warnings(self) -> Markup | None:
        if not (warnings := self.workshop.warnings):
            return None
        summary = tag("summary", f"{count(len(warnings), 'thing')} to check in {self.workshop.map.name}")
        return tag(
            "details.bl-sheet.bl-warnings",
            summary,
            _bullets(warnings[:MOST_WARNINGS], OPEN_WARNINGS),
            open=True,
        )

    def _draw_report(self, board: Map) -> None:
        self.pages.show(tabs(PAGES, self.page, "page", "Reports"))
        self.sizes.show(_sizes(board))
        set_hidden(self.sizes, self.page != "Overview")
        if board != self.board.map:
            self.board.show(board)  # a large map's report takes a moment, and the board need not wait
        self.words.show(tag("p.bl-note", "Measuring the map…"))
        found = report(self.page, board)
        self.words.show(found.words)
        self.board.show(board, found.marks)
        show_figure(self.figure, found.figure)
        set_hidden(self.deck, self.page != "Tickets")
        if self.page == "Tickets":
            self.deck.redraw()

    def _moved_on(self) -> None:
        self.refusal, self.removing = [], False
        self.redraw()

    def do_choose(self, key: str) -> None:
        self.workshop.choose(key)
        self._moved_on()

    def do_upload(self, files: list[tuple[str, bytes]]) -> None:
        try:
            self.workshop.upload(files)
        except InputError as error:
            self.refusal = str(error).splitlines()
            self.redraw()
        else:
            self._moved_on()

    def do_trains(self, trains: str) -> None:
        self.workshop.try_trains(trains)
        self._moved_on()

    def do_players(self, side: int, players: int) -> None:
        self.workshop.try_players(side, players)
        self._moved_on()

    def do_keep(self) -> None:
        self.workshop.keep_trial()
        self._moved_on()
        self.say(f"Kept as {self.workshop.map.name}, which every panel now lists.", good=True)

    def do_drop(self) -> None:
        self.workshop.drop_trial()
        self._moved_on()

    def do_forget(self) -> None:
        self._moved_on()

    def do_remove(self) -> None:
        if self.removing:
            self.workshop.remove()
            self._moved_on()
        else:
            self.removing = True
            self._draw_toolbar()

    def do_download(self, form: str) -> None:
        self.toolbar.download(*self.workshop.export(form))

    def do_section(self, title: str) -> None:
        self.section, self.removing = title, False
        self.redraw()

    def do_page(self, title: str) -> None:
        self.page, self.removing = title, False
        self.redraw()


def _sizes(board: Map) -> list[Any]:
    trains = tag("input.bl-input", type="number", value=rules_of(board).trains, data_change=action("trains"))
    low, high = (
        select(f"{end} players", {n: str(n) for n in range(1, 6)}, board.players[side], "players", side)
        for side, end in enumerate(("Fewest", "Most"))
    )
    return [tag("label.bl-row", "Trains each", trains), tag(".bl-row", "Players", low, "to", high)]


def _bullets(lines: list[str], shown: int) -> list[Any]:
    first, rest = ([tag("li", line) for line in part] for part in (lines[:shown], lines[shown:]))
    more = tag("details", tag("summary", "Show the rest"), tag("ul", rest, tabindex=0))
    return [tag("ul", first), bool(rest) and more]
