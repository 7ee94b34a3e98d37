"""The Design section: the map drawn and measured, with its name, trains, players and tickets to change."""

from traitlets import Unicode

from nbapp.board.map import LONGEST_NAME
from nbapp.features.maps.draft import MapDraft
from nbapp.features.maps.report import PAGES, report
from nbapp.features.maps.ticket_deck import TicketDeckForm
from nbapp.games.rails.settings import RailRules, rules_of
from nbapp.games.settings import described
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import (
    FigureView,
    Panel,
    action,
    box,
    number_field,
    select,
    set_hidden,
    tabs,
    tag,
    text_field,
)
from nbapp.widgets.board import BoardView


class DesignSection(Panel):
    page = Unicode(next(iter(PAGES)))
    """Of the report."""

    def __init__(self, browser: BrowserSession, draft: MapDraft) -> None:
        super().__init__("bl-design", browser.notices)
        self.browser, self.draft = browser, draft
        self.board = BoardView(draft.map, notices=self.notices, most_selected=0)
        self.pages, self.fields = self.html_view(), self.html_view("bl-row bl-map-fields")
        self.deck, self.words = TicketDeckForm(draft, self.notices), self.html_view("bl-stack")
        self.figure = FigureView(self.notices, "The map's figures beside USA's")
        side = box("bl-stack bl-scroll", self.fields, self.deck, self.words, self.figure)
        self.hold([self.board, box("bl-stack bl-sheet", self.pages, side)])
        if (noted := browser.recall("map_report", str)) in PAGES:
            self.page = noted
        self.watch(self, self.draw, "page")

    def draw(self) -> None:
        board = self.draft.map
        self.browser.remember(map_report=self.page)
        self.pages.show(tabs(PAGES, self.page, self.open_page, "Reports"))
        self._draw_fields()
        set_hidden(self.fields, self.page != "Overview")
        set_hidden(self.deck, self.page != "Tickets")
        if board != self.board.map:
            self.board.show(board)  # a large map's report takes a moment, and the board need not wait
        self.words.show(tag("p.bl-note", "Measuring the map…"))
        found = report(self.page, board)
        self.words.show(found.words)
        self.board.show(board, found.marks)
        self.figure.show_at_own_height(found.figure)
        if self.page == "Tickets":
            self.deck.suit_map()

    def _draw_fields(self) -> None:
        board, rules = self.draft.map, rules_of(self.draft.map)
        least, most = described(RailRules)["trains"].limits
        name = text_field("Name", board.name, self.enter_name, longest=LONGEST_NAME, cls="bl-grow")
        trains = number_field(
            "Trains each", rules.trains, (max(least, rules.end_trains + 1), most), self.enter_trains
        )
        low, high = (
            select(
                f"{end} players",
                {n: str(n) for n in range(1, 6)},
                board.players[side],
                self.choose_players,
                side,
            )
            for side, end in enumerate(("Fewest", "Most"))
        )
        self.fields.show(
            tag("label.bl-row.bl-map-name", "Name", name),
            tag("label.bl-row", "Trains each", trains),
            tag(".bl-row", "Players", low, "to", high),
        )

    @action
    def open_page(self, title: str) -> None:
        self.page = title

    @action
    def enter_name(self, name: str) -> None:
        self.draft.rename(" ".join(name.split()))

    @action
    def enter_trains(self, trains: int) -> None:
        self.draft.try_trains(trains)

    @action
    def choose_players(self, side: int, players: int) -> None:
        self.draft.try_players(side, players)
