"""A thin widget for Plotly figures. Plotly's own sends its 5 MB script once for every figure."""

import gzip
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import traitlets

from nbapp.errors import InputError
from nbapp.figures.style import Trace
from nbapp.folders import home
from nbapp.formats.files import write_bytes
from nbapp.session.notices import Notices
from nbapp.widgets.assets import STATIC, script
from nbapp.widgets.base import ScriptedWidget


@cache
def plotly_script() -> bytes:
    """plotly.js, gzipped. Packing takes a quarter of a second, so kernels share the result on disk."""
    spec = find_spec("plotly")
    assert spec
    library = Path(str(spec.origin)).parent / "package_data" / "plotly.min.js"
    packed = home() / "cache" / f"plotly-{library.stat().st_size}.js.gz"
    with suppress(OSError):
        return packed.read_bytes()
    data = gzip.compress(library.read_bytes(), 6)
    with suppress(OSError, InputError):
        packed.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(packed, data)
    return data


class PlotlyWidget(ScriptedWidget):
    """Serves plotly.js to the first view on a page that asks."""

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        if message.get("need") == "plotly":
            self.send({"plotly": True}, [plotly_script()])
        else:
            self.clicked(message)

    def clicked(self, message: dict[str, Any]) -> None:
        raise NotImplementedError


class FigureView(PlotlyWidget):
    """Fills its width. A click calls `on_click(trace, index)`, or `on_click(trace, row, column)` on a heat map."""

    _esm = script(STATIC / "figure.js")
    figure = traitlets.Dict().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        notices: Notices,
        label: str,
        height: int | None = 260,
        on_click: Callable[..., object] | None = None,
    ) -> None:
        """`label` is for screen readers. With no height, the stylesheet must give one."""
        super().__init__(notices, "bl-figure")
        self.label, self._on_click = label, on_click
        self.layout.height = height and f"{height}px"

    def show(self, figure: Any) -> None:
        """A Plotly figure, or its plain dict, which is quicker."""
        self.figure = figure if isinstance(figure, dict) else json.loads(figure.to_json())

    def show_at_own_height(self, figure: dict[str, Any] | None) -> None:
        """For a figure whose height follows its rows. None hides the view."""
        self.layout.display = None if figure else "none"
        if figure:
            self.layout.height = f"{figure['layout']['height']}px"
            self.show(figure)

    def clicked(self, message: dict[str, Any]) -> None:
        place, on_click = message.get("point"), self._on_click
        if on_click and isinstance(place, list) and (trace := self._trace_at(place)):
            self.notices.run(lambda: on_click(trace, *place[1:]))

    def _trace_at(self, place: list[Any]) -> Trace | None:
        """The trace, if it has a point at [trace, index] or [trace, row, column]."""
        traces = self.figure.get("data", [])
        found: Any = [trace.get("z", trace.get("y")) for trace in traces]
        for index in place:
            if not (isinstance(found, list | tuple) and type(index) is int and 0 <= index < len(found)):
                return None
            found = found[index]
        return None if isinstance(found, list | tuple) else traces[place[0]]
