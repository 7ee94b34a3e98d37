"""Charts of what a map's tickets are worth. A click on one sets the explorer's cities."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from traitlets import Unicode

from nbapp.analysis.tickets import printed_rows
from nbapp.english import pair
from nbapp.features.tickets.explorer import TicketExplorer
from nbapp.figures import tickets as charts
from nbapp.figures.style import Figure, Trace
from nbapp.session.notices import Notices
from nbapp.widgets import FigureView, Panel, action, box, button, data_table, set_hidden, tabs, tag

if TYPE_CHECKING:
    from nbapp.features.tickets.odds import OddsSection

CHARTS = ("All pairs", "Values", "Printed", "Odds")


class TicketCharts(Panel):
    tab = Unicode(CHARTS[0])

    def __init__(self, explorer: TicketExplorer, notices: Notices) -> None:
        super().__init__("bl-stack bl-sheet", notices)
        self.explorer = explorer
        self.tab_row, self.caption, self.notes = (
            self.html_view(),
            self.html_view(),
            self.html_view("bl-scroll"),
        )
        self.chart = FigureView(notices, "Ticket values", None, self._point_clicked)
        self.odds: OddsSection | None = None
        self.odds_box = box("bl-stack bl-scroll bl-grow")
        self.hold([self.tab_row, self.caption, self.chart, self.notes, self.odds_box])
        self.watch(explorer, self._draw, "map", "cities", "count_by")
        self.watch(self, self._draw, "tab")
        self._draw()

    def _draw(self) -> None:
        self.tab_row.show(tabs(CHARTS, self.tab, self.open_tab, "Charts"))
        caption, figure = self._chart()
        self.caption.show(tag("p.bl-note", caption))
        self.notes.show(self.tab == "Printed" and self._differences())
        if figure:
            self.chart.show(figure)
        if self.tab == "Odds":
            self._draw_odds()
        set_hidden(self.chart, not figure)
        set_hidden(self.caption, not caption)
        set_hidden(self.notes, self.tab != "Printed")
        set_hidden(self.odds_box, self.tab != "Odds")

    def _chart(self) -> tuple[str, Figure | None]:
        board, cities, by = self.explorer.map, self.explorer.cities, self.explorer.count_by
        if self.tab == "All pairs":
            caption = "Click a cell to draw its path. Crosses are invalid: the same city, or neighbours."
            if len(board.cities) > charts.MOST_IN_HEAT_MAP:
                caption += f" It shows the {charts.MOST_IN_HEAT_MAP} cities nearest to the first one picked."
            return caption, charts.heat_map(board, by, (cities[0], cities[-1]) if cities else None)
        if self.tab == "Values":
            return "The share of tickets with each value.", charts.value_spread(board, by)
        if self.tab == "Printed" and board.tickets:
            return "Click a ticket to draw its path.", charts.printed_against_paths(board, by)
        return "This map has no printed tickets." * (self.tab == "Printed"), None

    def _draw_odds(self) -> None:
        from nbapp.features.tickets.odds import OddsSection

        if self.odds is None:
            self.odds = OddsSection(self.notices, self.explorer.board)
            self.odds_box.children = (self.odds,)
        self.odds.show(self.explorer.map, self.explorer.count_by)

    def _differences(self) -> Any:
        board = self.explorer.map
        rows = [
            (
                button(pair((a, b)), self.choose_pair, a, b, cls="bl-link"),
                printed,
                value,
                tag("strong", f"{printed - value:+}"),
            )
            for a, b, printed, value in printed_rows(board, self.explorer.count_by)
            if printed != value
        ]
        return rows and data_table(
            [f"{len(rows)} of {len(board.tickets)} differ", "Printed", "Path", ""], rows
        )

    def _point_clicked(self, trace: Trace, *index: int) -> None:
        board = self.explorer.map
        if trace["type"] == "heatmap":
            cities = charts.heat_cities(board, (*self.explorer.cities, board.cities[0])[0])
            self.choose_pair(*(cities[i] for i in index))
        elif self.tab == "Printed" and "customdata" in trace:
            self.choose_pair(*trace["customdata"][index[0]])

    @action
    def choose_pair(self, *cities: str) -> None:
        self.explorer.cities = cities

    @action
    def open_tab(self, tab: str) -> None:
        self.tab = tab
