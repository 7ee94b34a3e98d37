"""A thin widget for Plotly figures. Plotly's own sends its 5 MB script once for every figure."""

import gzip
import json
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from nbapp.errors import InputError
from nbapp.folders import home
from nbapp.formats.files import write_bytes
from nbapp.widgets.assets import static
from nbapp.widgets.panel import Panel


@cache
def plotly_script() -> bytes:
    """plotly.js, gzipped. Packing takes a quarter of a second, so kernels share the result on disk."""
    spec = find_spec("plotly")
    assert spec
    script = Path(str(spec.origin)).parent / "package_data" / "plotly.min.js"
    packed = home() / "cache" / f"plotly-{script.stat().st_size}.js.gz"
    with suppress(OSError):
        return packed.read_bytes()
    data = gzip.compress(script.read_bytes(), 6)
    with suppress(OSError, InputError):
        packed.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(packed, data)
    return data


class PlotlyWidget(anywidget.AnyWidget):
    """Serves the script to the first view on a page that asks, and passes clicks to an action."""

    def __init__(self, owner: Panel | None, classes: str) -> None:
        super().__init__(_dom_classes=tuple(classes.split()))
        self.owner = owner
        self.on_msg(self._received)

    def _received(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("need") == "plotly":
            self.send({"plotly": True}, [plotly_script()])
        elif self.owner:
            self.owner.act(*message["act"])


class FigureView(PlotlyWidget):
    """Fills its width. With `click="name"`, a click calls `owner.do_name({"x", "y", "customdata"})`."""

    _esm = static("plotly.js", "figure.js")
    figure = traitlets.Dict().tag(sync=True)
    click = traitlets.Unicode().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, label: str, height: int | None = 260, owner: Panel | None = None, click: str = ""
    ) -> None:
        """`label` is for screen readers. With no height, the stylesheet must give one."""
        super().__init__(owner, "bl-figure")
        self.label, self.click = label, click
        self.layout.height = height and f"{height}px"

    def show(self, figure: Any) -> None:
        """A Plotly figure, or its plain dict, which is quicker."""
        self.figure = figure if isinstance(figure, dict) else json.loads(figure.to_json())
