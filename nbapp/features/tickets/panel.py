"""The Tickets panel: what any two cities are worth, and why."""

from __future__ import annotations

import html
from itertools import islice
from pkgutil import resolve_name
from typing import Any

from nbapp.analysis.tickets import printed_rows
from nbapp.board.map import Map
from nbapp.english import count, pair
from nbapp.figures import marks
from nbapp.figures import tickets as charts
from nbapp.games import catalogue
from nbapp.games.rails.detours import links_along
from nbapp.games.rails.pairing import why_invalid
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import FigureView, HtmlView, Panel, box, button, data_table, select, tabs, tag
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.forms import MaterialPicker
from nbapp.widgets.panel import set_hidden

MOST_PATHS = 12
VIEWS = ("All pairs", "Values", "Printed", "Odds")


class TicketsPanel(Panel):
    css = source(__file__, "tickets.css")

    def __init__(self, browser: BrowserSession, board: Map | None = None) -> None:
        super().__init__("bl-tickets-panel")
        self.picker = MaterialPicker(self, browser, catalogue.variant("rdt"), self._map_changed)
        self.map: Map = board or self.picker.material
        self.by, self.view, self.path = "spaces", VIEWS[0], -1
        self.cities: list[str] = []
        self.board = BoardView(self, ["city"])
        self.controls, self.verdict = (
            HtmlView(self, "bl-row"),
            HtmlView(self, "bl-sheet bl-scroll bl-verdict"),
        )
        self.tab_row, self.caption, self.notes = HtmlView(self), HtmlView(self), HtmlView(self, "bl-scroll")
        self.chart = FigureView("Ticket values", None, self, click="point")
        self.odds = box("bl-stack bl-scroll bl-grow")
        left = box(
            "bl-stack",
            box("bl-row", *[self.picker] * (board is None), self.controls),
            self.board,
            self.verdict,
        )
        self.hold(
            [left, box("bl-stack bl-sheet", self.tab_row, self.caption, self.chart, self.notes, self.odds)]
        )
        self._draw()

    def _map_changed(self) -> None:
        self.map, self.cities = self.picker.material, []
        self._draw()

    def _draw(self) -> None:
        names = {city: city for city in self.map.cities}
        first, second, *_ = *self.cities, None, None
        self.controls.show(
            select("From", {None: "From…"} | names, first, "end", 0),
            select("To", {None: "To…"} | names, second, "end", 1),
            select("Count", {"spaces": "Count spaces", "links": "Count links"}, self.by, "count"),
        )
        self._draw_pair()
        self._draw_chart()

    def _draw_pair(self) -> None:
        board, rings = self.map, marks.rings(self.map, self.cities)
        if len(self.cities) < 2:
            self.board.show(board, rings)
            wanted = (
                f"{self.cities[0]}, and which other city?"
                if self.cities
                else "Click two cities to see what their ticket is worth."
            )
            self.verdict.show(tag("h2", wanted))
            return
        a, b = self.cities
        start, tree = board.city(a), board.tree(board.city(b), self.by == "links")
        paths = [[board.cities[city] for city in path] for path in islice(tree.paths(start), MOST_PATHS)]
        one = marks.thread(board, links_along(board, paths[self.path])) if self.path >= 0 else []
        self.board.show(board, [*marks.lit_links(board, tree.links(start)), *one, *rings])
        reason, ways = why_invalid(board, a, b), tree.ways[start]
        printed = [
            f" The printed ticket is worth {t.value}." for t in board.tickets if set(t.cities) == {a, b}
        ]
        tied = (
            "One shortest path."
            if ways == 1
            else f"{ways:,} shortest paths tie" + (f"; here are {MOST_PATHS}." if ways > MOST_PATHS else ".")
        )
        self.verdict.show(
            tag("h2", f"{pair(self.cities)}: {count(tree.distance[start], 'point')}", role="status"),
            tag(
                "p",
                reason and tag("strong.bl-bad", f"Invalid as a random ticket. {reason} "),
                tied,
                printed[:1],
            ),
            (
                button(" – ".join(path), "path", i, cls="bl-path", aria_pressed=i == self.path)
                for i, path in enumerate(paths)
            ),
        )

    def _draw_chart(self) -> None:
        board, view = self.map, self.view
        self.tab_row.show(tabs(VIEWS, view, "view", "Charts"))
        caption, figure = "", None
        if view == "All pairs":
            window = len(board.cities) > charts.MOST_IN_HEAT_MAP
            caption = "Click a cell to draw its path. Crosses are invalid: the same city, or neighbours."
            caption += (
                f" It shows the {charts.MOST_IN_HEAT_MAP} cities nearest to the first one picked." * window
            )
            figure = charts.heat_map(
                board, self.by, (self.cities[0], self.cities[-1]) if self.cities else None
            )
        elif view == "Values":
            caption, figure = "The share of tickets with each value.", charts.value_spread(board, self.by)
        elif view == "Printed":
            caption = (
                "Click a ticket to draw its path." if board.tickets else "This map has no printed tickets."
            )
            figure = charts.printed_against_paths(board, self.by) if board.tickets else None
        elif not self.odds.children:
            self.odds.children = (
                resolve_name("nbapp.features.tickets.odds:OddsSection")(board, self, self.board),
            )
        if view == "Odds":
            self.odds.children[0].show(board, self.by)
        self.caption.show(tag("p.bl-note", caption))
        self.notes.show(view == "Printed" and self._differences())
        for part, shown in (
            (self.chart, figure),
            (self.caption, caption),
            (self.notes, view == "Printed"),
            (self.odds, view == "Odds"),
        ):
            set_hidden(part, not shown)
        if figure:
            self.chart.show(figure)

    def _differences(self) -> Any:
        rows = [
            (
                button(pair((a, b)), "pair", a, b, cls="bl-link"),
                printed,
                value,
                tag("strong", f"{printed - value:+}"),
            )
            for a, b, printed, value in printed_rows(self.map, self.by)
            if printed != value
        ]
        return bool(rows) and data_table(
            [f"{len(rows)} of {len(self.map.tickets)} differ", "Printed", "Path", ""], rows
        )

    def do_pair(self, *cities: str) -> None:
        for city in cities:
            self.map.city(city)
        self.cities, self.path = list(cities), -1
        self._draw()
        self.board.bring_into_view(cities)

    def do_city(self, city: str) -> None:
        self.do_pair(*self.cities[: len(self.cities) % 2], city)

    def do_end(self, end: int, city: str | None) -> None:
        self.do_pair(*filter(None, [*self.cities[:end], city, *self.cities[end + 1 :]]))

    def do_point(self, point: dict[str, Any]) -> None:
        if self.view == "All pairs":
            self.do_pair(html.unescape(point["y"]), html.unescape(point["x"]))
        elif self.view == "Printed":
            self.do_pair(*point["customdata"])

    def do_path(self, index: int) -> None:
        self.path = -1 if index == self.path else index
        self._draw_pair()

    def do_count(self, by: str) -> None:
        self.by, self.path = by, -1
        self._draw()

    def do_view(self, view: str) -> None:
        self.view = view
        self._draw_chart()
