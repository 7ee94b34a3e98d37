"""A piece of page whose controls call Python."""

from collections.abc import Sequence
from typing import Any

import traitlets

from nbapp.session.notices import Notices
from nbapp.widgets.assets import STATIC, script
from nbapp.widgets.base import ScriptedWidget
from nbapp.widgets.markup import Control, join

LONGEST_TAIL = 5000
"""Characters. With a longer one each addition costs more, and with a shorter one the head goes more often."""


class HtmlView(ScriptedWidget):
    """Shows markup, changing only what differs so that focus and scrolling stay put.

    The page can use only the controls now on show. Any other message, forged or merely late, is dropped.
    """

    _esm = script(STATIC / "html_view.js")
    html = traitlets.Unicode().tag(sync=True)
    current = traitlets.Unicode().tag(sync=True)
    """The `data-key` to mark with aria-current and scroll to, without sending the markup again."""

    def __init__(self, notices: Notices, classes: str = "") -> None:
        super().__init__(notices, classes)
        self.controls: dict[str, Control] = {}

    def show(self, *children: Any) -> None:
        markup, controls = join(*children), dict[str, Control]()
        for control in markup.controls:
            if controls.setdefault(control.key, control).method != control.method:
                raise ValueError(f"Two controls in one view are both {control.key}.")
        self.controls, self.html = controls, str(markup)

    def download(self, name: str, data: bytes) -> None:
        """Hand the visitor a file. This view must be on the page."""
        self.send({"download": name}, [data])

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        control = self.controls.get(key) if isinstance(key := message.get("act"), str) else None
        if control is None:
            if "value" in message:
                self.send({"reset": key})
        elif control.kind == "timer":
            control.method()
        elif control.kind == "button":
            self.notices.run(lambda: control.method(*control.arguments))
        elif control.kind == "upload":
            self.notices.run(lambda: control.enter((message.get("value"), message.get("size"), buffers)))
        else:
            self.notices.run(lambda: control.enter(message.get("value")), entry=True)
            self.send({"reset": control.key})  # the field shows what was kept, not what was typed


class GrowingHtmlView(HtmlView):
    """For a long list that mostly grows at its end, such as a log. The page is sent only the latest part."""

    html = traitlets.Unicode()
    head = traitlets.Unicode().tag(sync=True)
    tail = traitlets.Unicode().tag(sync=True)
    """Together they make the markup, so a view that is made later has missed nothing."""

    @traitlets.observe("html")
    def _split(self, _change: object) -> None:
        html = self.html
        with self.hold_sync():
            if not html.startswith(self.head) or len(html) - len(self.head) > LONGEST_TAIL:
                self.head = html[: max(html.rfind("</"), 0)]  # all but the list's closing tag
            self.tail = html[len(self.head) :]
