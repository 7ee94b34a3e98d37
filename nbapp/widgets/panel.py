"""The base of every panel."""

from collections.abc import Callable, Iterable
from typing import ClassVar

import ipywidgets
from traitlets import HasTraits

from nbapp.session.notices import Notices
from nbapp.session.traits import on_change
from nbapp.widgets.frame import PanelFrame
from nbapp.widgets.html_view import HtmlView


def box(classes: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    """A container that the stylesheet lays out. `bl-stack` and `bl-row` are the plain ones."""
    return ipywidgets.Box(children, _dom_classes=tuple(classes.split()))


def set_hidden(widget: ipywidgets.DOMWidget, hidden: object) -> None:
    """Hide a widget without tearing down its view. Not by a class: an anywidget ignores changes to those."""
    widget.layout.display = "none" if hidden else None


class Panel(ipywidgets.Box):
    """A part of a page. It keeps its state in traits or in a model, and redraws when that changes.

    A panel inside another is given that one's `notices`. One that is given none stands alone in a cell.
    """

    css: ClassVar[str] = ""
    """Its own styles: `source(__file__, "name.css")`."""

    def __init__(self, classes: str = "bl-stack", notices: Notices | None = None) -> None:
        super().__init__(_dom_classes=tuple(classes.split()) if notices else ("bl-page",))
        self.notices = notices or Notices()
        self._styles = (
            [ipywidgets.HTML(f"<style>{self.css}</style>", _dom_classes=("bl-hidden",))] if self.css else []
        )
        self._body: ipywidgets.Box = self
        self._stops: list[Callable[[], None]] = []
        if notices is None:
            self._body = box(classes)
            self.children = PanelFrame(self.notices), self._body

    def hold(self, children: Iterable[ipywidgets.Widget]) -> None:
        """Set what the panel shows."""
        self._body.children = (*self._styles, *children)

    def html_view(self, classes: str = "") -> HtmlView:
        return HtmlView(self.notices, classes)

    def watch(self, model: HasTraits, redraw: Callable[[], object], *names: str) -> None:
        """Redraw when the named traits of a model change, or any of them. A fault in it becomes a notice."""

        def guarded() -> None:
            with self.notices.showing_errors():
                redraw()

        self._stops.append(on_change(model, guarded, *names))

    def set_state(self, sync_data: object) -> None:
        """The page has no say in what a panel holds."""

    def close(self) -> None:
        for stop in self.__dict__.pop("_stops", ()):
            stop()
        super().close()
