"""The widget that a sketch is drawn on. Its script does the dragging, and sends each finished gesture."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import traitlets

from nbapp.board.map import Map
from nbapp.board.name_size import NAME_SIZE, half_size
from nbapp.board.placement import CITY, SPACE
from nbapp.features.maps.editor.checks import SketchWarning
from nbapp.features.maps.editor.model import MapEditor
from nbapp.features.maps.editor.sketch import Pair, Sketch
from nbapp.figures.board import picture_images
from nbapp.figures.geometry import LANE
from nbapp.figures.outline import outline
from nbapp.figures.style import CARD_COLOURS, SYMBOL_PATHS, SYMBOLS, Trace
from nbapp.formats.serialize import decode
from nbapp.widgets.assets import script
from nbapp.widgets.base import ScriptedWidget
from nbapp.widgets.board_drawing import coordinates, painted

GESTURES: dict[str, Any] = {
    "tap": tuple[list[str]],
    "connect": tuple[Pair],
    "add_city": tuple[str, float, float],
    "move_city": tuple[str, float, float],
    "move_label": tuple[str, float, float],
    "bend": tuple[Pair, float],
    "delete": tuple[()],
    "undo": tuple[()],
    "redo": tuple[()],
}
"""The editor's methods that the script may call, and the types of their arguments."""
TRACING_OPACITY = 0.6
"""Stronger than in play, since cities are placed by it."""
STYLE = {
    "city": CITY,
    "lane": LANE,
    "space": SPACE,
    "nameSize": NAME_SIZE,
    "colours": CARD_COLOURS,
    "symbols": {card: SYMBOL_PATHS[symbol] for card, symbol in SYMBOLS.items()},
}


class SketchCanvas(ScriptedWidget):
    _esm = script(Path(__file__).with_name("canvas.js"))
    _style = traitlets.Dict(STYLE).tag(sync=True)
    _drawing = traitlets.Dict().tag(sync=True)
    _state = traitlets.Dict().tag(sync=True)
    _picture = traitlets.Unicode().tag(sync=True)
    _marks = traitlets.Dict().tag(sync=True)
    _answered = traitlets.Int().tag(sync=True)
    """Counts the gestures dealt with, so that the script can take back one that was refused."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor.notices, "bl-canvas")
        self.editor = editor

    def show(self, sketch: Sketch, warnings: Sequence[SketchWarning]) -> None:
        url, backdrop = _backdrop(sketch, self.editor.draft.original)
        with self.hold_sync():
            self._picture = url
            self._drawing = {
                "key": self.editor.draft.key,
                "scale": sketch.scale,
                "frame": sketch.frame,
                "picture": backdrop,
                "cities": [_city(sketch, city.name, city.label) for city in sketch.cities],
                "links": [
                    {
                        "cities": link.cities,
                        "bend": link.bend,
                        "tracks": [[t.spaces, t.colour, t.kind, t.locomotives] for t in sorted(link.tracks)],
                    }
                    for link in sketch.links
                ],
                "warnings": [
                    {"text": w.text, "at": coordinates([w.at])[0], "about": w.about} for w in warnings
                ],
            }

    def show_selection(self) -> None:
        editor = self.editor
        self._state = {"tool": editor.tool, "selected": editor.selected if editor.selection else ()}

    def show_marks(self, board: Map | None = None, traces: Sequence[Trace] = ()) -> None:
        """Traces from `nbapp.figures.marks`, which are placed on the finished map's board."""
        if not (board and traces):
            self._marks = {}
            return
        scale, origin = self.editor.draft.sketch.scale / board.placement.scale, board.placement.origin
        self._marks = {"traces": painted(traces), "scale": scale, "origin": [origin.real, origin.imag]}

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        if isinstance(name := message.get("gesture"), str) and name in GESTURES:
            method = getattr(self.editor, name)
            with self.hold_sync():
                self.notices.run(lambda: method(*decode(GESTURES[name], message.get("with"), "The gesture")))
                self._answered += 1


def _backdrop(sketch: Sketch, original: Map | None) -> tuple[str, dict[str, float]]:
    """The picture, or else the land and sea of the map that was opened: its URL, and its SVG attributes."""
    if picture := sketch.appearance.picture:
        url, opacity, box = picture.url, TRACING_OPACITY, picture.box
    elif original and outline(original):
        (image,), (_, width, height, scale, origin) = picture_images(original), original.placement
        url, opacity = image["source"], 1
        box = -origin.real / scale, -origin.imag / scale, width / scale, height / scale
    else:
        return "", {}
    sides = {name: side * sketch.scale for name, side in zip(("x", "y", "width", "height"), box, strict=True)}
    return url, sides | {"opacity": opacity}


def _city(sketch: Sketch, name: str, label: tuple[float, float]) -> dict[str, Any]:
    lines = sketch.names[name].lines
    size = [round(side) for side in half_size(lines)]
    return {
        "name": name,
        "at": coordinates([sketch.at[name]])[0],
        "label": label,
        "lines": lines,
        "size": size,
    }
