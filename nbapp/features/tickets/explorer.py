"""What any two cities are worth as a ticket, as a widget."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import ipywidgets
from traitlets import observe, validate

from nbapp.board.map import Map
from nbapp.board.reading import load_map
from nbapp.english import count, pair
from nbapp.errors import InputError
from nbapp.figures import marks
from nbapp.games.rails.detours import links_along
from nbapp.games.rails.pairing import why_invalid
from nbapp.session.notices import Notices
from nbapp.session.traits import AnyOf, Converted, refusing, set_traits
from nbapp.widgets import Html, Panel, action, box, button, join, select, tag
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.validators import as_cities

MOST_PATHS = 12
COUNTS = {"spaces": "Count spaces", "links": "Count links"}


class TicketExplorer(Panel, ipywidgets.ValueWidget):
    """Pick two cities, and see their value as a random ticket and their shortest paths.

    Parameters
    ----------
    map : Map, str or Path
        As `load_map` takes it.
    notices, first_control : optional
        For Branchline's own panels.
    **traits
        First values for any of the attributes.

    Attributes
    ----------
    map : Map
        Setting another clears `cities`, unless it has them too.
    cities : tuple of str
        None, one or two. Clicks on its board set it.
    count_by : str
        "spaces" or "links".
    value : int or None
        The length of the shortest path, once there are two cities. Read-only.
    paths : tuple of tuple of str
        The shortest paths, up to twelve; `Map.shortest_paths` gives all. Read-only.

    Examples
    --------
    >>> import nbapp
    >>> explorer = nbapp.TicketExplorer("usa", cities=("Denver", "El Paso"))
    >>> explorer.value, explorer.paths
    (4, (('Denver', 'Santa Fe', 'El Paso'),))
    """

    css = source(__file__, "explorer.css")
    map = Converted[Map, Map | str | Path]()
    cities = Converted[tuple[str, ...], Iterable[str]](())
    count_by = AnyOf[Literal["spaces", "links"]]("spaces")
    value = AnyOf[int | None](read_only=True)
    paths = AnyOf[tuple[tuple[str, ...], ...]]((), read_only=True)

    def __init__(
        self,
        map: Map | str | Path = "usa",
        *,
        notices: Notices | None = None,
        first_control: ipywidgets.Widget | None = None,
        **traits: Any,
    ) -> None:
        with refusing("map"):
            map = load_map(map)
        super().__init__("bl-stack bl-explorer", notices)
        self.board = BoardView(map, notices=self.notices, most_selected=0)
        self.board.on_city_click(self._city_clicked)
        self.controls = self.html_view("bl-row")
        self.verdict = self.html_view("bl-sheet bl-scroll bl-verdict")
        self._path: int | None = None
        self._lone_end = 0
        """Which list a single city stands in: it may have been chosen under To."""
        self.hold([box("bl-row", *filter(None, [first_control]), self.controls), self.board, self.verdict])
        self.map = map
        set_traits(self, traits)

    @validate("map")
    def _valid_map(self, proposal: Any) -> Map:
        with refusing("map"):
            return load_map(proposal.value)

    @validate("cities")
    def _valid_cities(self, proposal: Any) -> tuple[str, ...]:
        with refusing("cities"):
            return as_cities(self.map, proposal.value, most=2)

    @validate("count_by")
    def _valid_count(self, proposal: Any) -> str:
        with refusing("count_by"):
            if proposal.value not in tuple(COUNTS):
                raise InputError(f"It must be 'spaces' or 'links', not {proposal.value!r:.60}.")
            return str(proposal.value)

    @observe("map", "cities", "count_by")
    def _changed(self, change: Any) -> None:
        if change.name == "map" and not set(self.cities) <= set(self.map.cities):
            self.cities = ()
        self._path, ends = None, self.cities if len(self.cities) == 2 else None
        paths = tuple(islice(self.map.shortest_paths(*ends, self.count_by), MOST_PATHS)) if ends else ()
        with self.hold_trait_notifications():
            self.set_trait("paths", paths)
            self.set_trait("value", ends and self.map.distance(*ends, self.count_by))
            self._draw()
        self.board.bring_into_view(self.cities)

    @property
    def _ends(self) -> list[str | None]:
        ends = [*self.cities, None, None][:2]
        return ends[::-1] if len(self.cities) == 1 and self._lone_end else ends

    def _draw(self) -> None:
        board, names = self.map, {city: city for city in self.map.cities}
        self.controls.show(
            (
                select(end, {None: f"{end}…"} | names, self._ends[i], self.choose_end, i)
                for i, end in enumerate(("From", "To"))
            ),
            select("Count", COUNTS, self.count_by, self.choose_count),
        )
        rings = marks.rings(board, self.cities)
        if len(self.cities) < 2:
            wanted = [f"{city}, and which other city?" for city in self.cities]
            self.board.show(board, rings)
            self.verdict.show(tag("h2", wanted or "Click two cities to see what their ticket is worth."))
            return
        start, end = map(board.city, self.cities)
        tree = board.tree(end, self.count_by == "links")
        one = [] if self._path is None else marks.thread(board, links_along(board, self.paths[self._path]))
        self.board.show(board, [*marks.lit_links(board, tree.links(start)), *one, *rings])
        self.verdict.show(self._verdict(tree.ways[start]))

    def _verdict(self, ways: int) -> Html:
        assert self.value is not None
        reason = why_invalid(self.map, self.cities[0], self.cities[1])
        printed = [t.value for t in self.map.tickets if set(t.cities) == set(self.cities)]
        listed = f"; here are {MOST_PATHS}." if ways > MOST_PATHS else "."
        return join(
            tag("h2", f"{pair(self.cities)}: {count(self.value, 'point')}", role="status"),
            tag(
                "p",
                reason and tag("strong.bl-bad", f"Invalid as a random ticket. {reason} "),
                "One shortest path." if ways == 1 else f"{ways:,} shortest paths tie{listed}",
                (f" The printed ticket is worth {points}." for points in printed[:1]),
            ),
            (
                button(" – ".join(path), self.trace_path, i, cls="bl-path", aria_pressed=i == self._path)
                for i, path in enumerate(self.paths)
            ),
        )

    def _city_clicked(self, city: str) -> None:
        if len(self.cities) == 1:
            self.choose_end(1 - self._lone_end, city)
        else:
            self._lone_end, self.cities = 0, (city,)

    @action
    def choose_end(self, end: int, city: str | None) -> None:
        ends = self._ends
        ends[end] = city
        self._lone_end, self.cities = int(ends[0] is None and ends[1] is not None), tuple(filter(None, ends))

    @action
    def choose_count(self, by: Literal["spaces", "links"]) -> None:
        self.count_by = by

    @action
    def trace_path(self, index: int) -> None:
        self._path = None if index == self._path else index
        self._draw()
