"""The board as a widget."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets
from traitlets import observe, validate

from nbapp.board.map import Map, Track
from nbapp.board.reading import load_map
from nbapp.english import pair
from nbapp.errors import InputError, require_int
from nbapp.figures import marks
from nbapp.figures.style import Trace
from nbapp.games.game import Game
from nbapp.session.notices import Notices
from nbapp.session.traits import AnyOf, Converted, alias, refusing, set_traits
from nbapp.widgets.assets import STATIC, colour_variables, script, static
from nbapp.widgets.board_drawing import bounds, drawing, painted
from nbapp.widgets.figure_view import PlotlyWidget
from nbapp.widgets.validators import as_cities, as_game, as_sequence


class BoardView(PlotlyWidget, ipywidgets.ValueWidget):
    """A board that fits its box, zooms, pans and takes clicks.

    Parameters
    ----------
    subject : Map, Game, str or Path
        A map, as `load_map` takes it, or a rail game, whose trains are drawn as they stand.
    notices : optional
        For Branchline's own panels.
    **traits
        First values for any of the attributes.

    Attributes
    ----------
    map : Map
        Setting another clears `game`, `selected`, `highlight` and `overlay`.
    game : Game or None
        The game whose trains are drawn. After moves made in Python, call `refresh`.
    selected : tuple of str
        The ringed cities. A click adds or removes one. `value` is the same, for `interact`.
    most_selected : int
        A click past this many starts a new selection. With 0, clicks select nothing.
    highlight : list of (str, str)
        The links that are lit.
    overlay : list of Plotly traces
        Drawn on top, at the coordinates that `Map.xy` gives.

    Methods
    -------
    on_city_click(f), on_track_click(f), bring_into_view(cities), refresh()

    Examples
    --------
    >>> import nbapp
    >>> board = nbapp.BoardView("usa", highlight=[("Denver", "Omaha")])
    >>> board.selected = ["Boston", "Duluth"]
    >>> board.selected
    ('Boston', 'Duluth')
    """

    map = Converted[Map, Map | str | Path]()
    game = AnyOf[Game | None]()
    selected = Converted[tuple[str, ...], Iterable[str]](())
    value = Converted[tuple[str, ...], Iterable[str]](())
    most_selected = AnyOf[int](2)
    highlight = Converted[list[tuple[str, str]], Iterable[Sequence[str]]](())
    overlay = Converted[list[Any], Any](())

    _esm = script(STATIC / "board.js")
    _css = colour_variables(".bl-board") + static("board.css")
    _board = traitlets.Dict().tag(sync=True)
    _marks = traitlets.List[Trace]().tag(sync=True)
    _focus = traitlets.Any().tag(sync=True)
    _overlay = traitlets.List[Trace]().tag(sync=True)
    _clickable = traitlets.List[str]().tag(sync=True)
    _error = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, subject: Map | Game | str | Path | None = None, *, notices: Notices | None = None, **traits: Any
    ) -> None:
        super().__init__(notices or Notices(), "bl-board")
        self._listeners: dict[str, list[Callable[[Any], object]]] = {"city": [], "track": []}
        self._extra: list[Trace] = []
        self._usable: Callable[[Track], bool] = bool
        self.highlight, self.overlay = [], []
        if subject is None:
            subject = traits.pop("game", None) or traits.pop("map", "usa")
        setattr(self, "game" if isinstance(subject, Game) else "map", subject)
        alias(self, "selected", "value")
        set_traits(self, traits)
        if notices is None:
            self.notices.observe(lambda _change: setattr(self, "_error", self.notices.text), "current")

    def on_city_click(self, callback: Callable[[str], object], remove: bool = False) -> None:
        """Call `callback(name)` when a city is clicked; with `remove`, stop calling it."""
        self._listen("city", callback, remove)

    def on_track_click(self, callback: Callable[[Track], object], remove: bool = False) -> None:
        """Call `callback(track)` when a track is clicked; with `remove`, stop calling it."""
        self._listen("track", callback, remove)

    def refresh(self) -> None:
        """Draw the game's trains as they stand now."""
        board, traces = self.map, list[Trace]()
        if self.game:
            traces += marks.pieces(self.game.view(None).position, [seat.colour for seat in self.game.seats])
        traces += marks.lit_links(board, {board.track(link).link for link in self.highlight})
        with self.hold_sync():
            self._board = drawing(board)
            self._marks = painted([*traces, *self._extra, *marks.rings(board, self.selected)])
            wanted = {kind for kind, listeners in self._listeners.items() if listeners}
            self._clickable = sorted(wanted | ({"city"} if self.most_selected else set()))

    def bring_into_view(self, cities: Iterable[str]) -> None:
        """Pan to these cities; on a large map, zoom to them too."""
        if box := bounds(marks.rings(self.map, as_cities(self.map, cities))):
            self.send({"reveal": box})

    def show(
        self,
        board: Map,
        traces: Iterable[Trace] = (),
        focus: Iterable[Trace] = (),
        usable: Callable[[Track], bool] = bool,
    ) -> None:
        """For Branchline's own panels: a map with traces from `nbapp.figures.marks`.

        A board that is zoomed in brings the traces of `focus` into view. `usable` says which half of a
        double route a finger may mean.
        """
        with self.hold_sync():
            self._extra, self._focus, self._usable = list(traces), bounds(focus), usable
            if board != self.map:
                self.map = board
            else:
                self.refresh()

    def _listen(self, kind: str, callback: Callable[[Any], object], remove: bool) -> None:
        if not callable(callback):
            raise TypeError(f"The callback must be a function, not {callback!r:.60}.")
        self._listeners[kind] = [other for other in self._listeners[kind] if other != callback]
        self._listeners[kind] += [] if remove else [callback]
        self.refresh()

    def clicked(self, message: dict[str, Any]) -> None:
        city, track = message.get("city"), message.get("track")
        if "city" in self._clickable and isinstance(city, str) and city in self.map.cities:
            self.notices.run(lambda: self._click_city(city))
        elif "track" in self._clickable and type(track) is int and 0 <= track < len(self.map.tracks):
            self.notices.run(lambda: self._click_track(self.map.tracks[track], message.get("finger") is True))

    def _click_track(self, track: Track, by_finger: bool) -> None:
        """A finger covers both halves of a double route, so it means the one that can be used."""
        halves = (track, *self.map.links[track.link].tracks) if by_finger else ()
        self._tell("track", next(filter(self._usable, halves), track))

    def _click_city(self, city: str) -> None:
        if city in self.selected:
            self.selected = tuple(other for other in self.selected if other != city)
        elif self.most_selected:
            self.selected = (*self.selected, city) if len(self.selected) < self.most_selected else (city,)
        self._tell("city", city)

    def _tell(self, kind: str, clicked: object) -> None:
        for callback in self._listeners[kind]:
            callback(clicked)

    @validate("map")
    def _valid_map(self, proposal: Any) -> Map:
        with refusing("map"):
            return load_map(proposal.value)

    @validate("game")
    def _valid_game(self, proposal: Any) -> Game | None:
        with refusing("game"):
            game = None if proposal.value is None else as_game(proposal.value)
            if game and not isinstance(game.material, Map):
                raise InputError(f"{game.variant.title} has no board.")
            return game

    @validate("selected", "value")
    def _valid_selected(self, proposal: Any) -> tuple[str, ...]:
        with refusing(proposal.trait.name):
            return as_cities(self.map, proposal.value)

    @validate("most_selected")
    def _valid_most(self, proposal: Any) -> int:
        with refusing("most_selected"):
            return require_int("It", proposal.value, 0)

    @validate("highlight")
    def _valid_highlight(self, proposal: Any) -> list[tuple[str, str]]:
        with refusing("highlight"):
            return [self._link(link) for link in as_sequence(proposal.value, "a list of pairs of cities")]

    def _link(self, link: Any) -> tuple[str, str]:
        cities = as_cities(self.map, as_sequence(link, "a list of pairs of cities, and each a pair"))
        if len(cities) != 2:
            raise InputError(f"A link is two cities, not {link!r:.60}.")
        if self.map.link(*cities) is None:
            raise InputError(f"{self.map.name} has no route {pair(cities)}.")
        return cities[0], cities[1]

    @validate("overlay")
    def _valid_overlay(self, proposal: Any) -> list[Any]:
        with refusing("overlay"):
            one = isinstance(proposal.value, dict) or hasattr(proposal.value, "plotly_name")
            traces = [proposal.value] if one else list(as_sequence(proposal.value, "a list of Plotly traces"))
            _as_data(traces)
            return traces

    @observe("overlay")
    def _overlay_changed(self, _change: object) -> None:
        self._overlay = _as_data(self.overlay)

    @observe("map")
    def _map_changed(self, _change: object) -> None:
        with self.hold_trait_notifications():
            self.selected, self.highlight, self.overlay = (), [], []
            if self.game and self.game.material != self.map:
                self.game = None
        self.refresh()

    @observe("game")
    def _game_changed(self, _change: object) -> None:
        if self.game:
            self.map = self.game.material
        self.refresh()

    @observe("selected", "highlight", "most_selected")
    def _marks_changed(self, _change: object) -> None:
        if self.map:
            self.refresh()


def _as_data(traces: list[Any]) -> list[Trace]:
    if not traces:
        return []
    import plotly.graph_objects as go

    try:
        data: list[Trace] = json.loads(go.Figure(traces).to_json())["data"]
    except (ValueError, TypeError) as error:
        raise InputError(
            f"It must be a list of Plotly traces. {' '.join(str(error).split())[:160]}"
        ) from None
    return data
