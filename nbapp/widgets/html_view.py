"""A piece of page whose controls call Python."""

from collections.abc import Sequence
from typing import Any

import traitlets

from nbapp.session.notices import Notices
from nbapp.widgets.assets import STATIC, script
from nbapp.widgets.base import ScriptedWidget
from nbapp.widgets.markup import Control, join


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
