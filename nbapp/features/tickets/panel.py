"""The Tickets panel: what any two cities are worth, beside charts of all the pairs."""

from __future__ import annotations

from contextlib import suppress
from typing import Literal

from traitlets import Unicode

from nbapp.board.map import Map
from nbapp.errors import InputError
from nbapp.features.tickets.charts import CHARTS, TicketCharts
from nbapp.features.tickets.explorer import TicketExplorer
from nbapp.games import catalogue
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Panel, action, labelled
from nbapp.widgets.assets import source
from nbapp.widgets.forms import material_select

STYLES = source(__file__, "tickets.css")


class MapTickets(Panel):
    """How a map shows itself in a cell."""

    css = STYLES

    def __init__(self, board: Map) -> None:
        super().__init__("bl-tickets-panel")
        self.explorer = TicketExplorer(board, notices=self.notices)
        self.hold([self.explorer, TicketCharts(self.explorer, self.notices)])


class TicketsPanel(Panel):
    css = STYLES
    key = Unicode()
    """The map's, in the visitor's library."""

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-tickets-panel", browser.notices)
        self.browser, self.variant = browser, catalogue.variant("rdt")
        self.key, self.picker = self.variant.bundled()[0], self.html_view()
        self.explorer = explorer = TicketExplorer(self.key, notices=self.notices, first_control=self.picker)
        self.charts = TicketCharts(explorer, self.notices)
        self.hold([explorer, self.charts])
        if noted := browser.recall("tickets", tuple[str, tuple[str, ...], Literal["spaces", "links"], str]):
            with suppress(InputError):  # the map may have been removed since
                self.choose_map(noted[0])
                explorer.cities, explorer.count_by = noted[1:3]
                self.charts.tab = noted[3] if noted[3] in CHARTS else CHARTS[0]
        self.watch(self, self._draw, "key")
        self.watch(browser.library, self._draw, "own")
        self.watch(explorer, self._remember, "cities", "count_by")
        self.watch(self.charts, self._remember, "tab")
        self._draw()

    def _draw(self) -> None:
        if self.key not in self.browser.library.labels(self.variant):
            self.choose_map(self.variant.bundled()[0])
        self.picker.show(
            labelled("Map", material_select(self.browser.library, self.variant, self.key, self.choose_map))
        )
        self._remember()

    def _remember(self) -> None:
        self.browser.remember(
            tickets=[self.key, list(self.explorer.cities), self.explorer.count_by, self.charts.tab]
        )

    @action
    def choose_map(self, key: str) -> None:
        self.explorer.map = self.browser.library.load(self.variant, key)
        self.key = key
