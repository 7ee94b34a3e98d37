"""A piece of page whose buttons call Python."""

from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from nbapp.widgets.assets import static
from nbapp.widgets.markup import join

if TYPE_CHECKING:
    from nbapp.widgets.panel import Panel


class HtmlView(anywidget.AnyWidget):
    """Shows markup, changing only what differs so that focus and scrolling stay put.

    A click on `button(label, "name", *arguments)` calls `owner.do_name(*arguments)`.
    """

    _esm = static("html_view.js")
    html = traitlets.Unicode().tag(sync=True)
    current = traitlets.Unicode().tag(sync=True)
    """The `data-key` to mark with aria-current and scroll to, without sending the markup again."""

    def __init__(self, owner: "Panel", classes: str = "") -> None:
        super().__init__(_dom_classes=tuple(classes.split()))
        self.owner = owner
        self.on_msg(self._received)

    def show(self, *children: Any) -> None:
        self.html = str(join(*children))

    def download(self, name: str, data: bytes) -> None:
        """Hand the visitor a file. The surface must be on the page."""
        self.send({"download": name}, [data])

    def _received(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "refused" in message:
            self.owner.say(str(message["refused"]))
            return
        name, *arguments = message["act"]
        if "files" in message:
            arguments.append(
                [(file, bytes(data)) for file, data in zip(message["files"], buffers, strict=True)]
            )
        self.owner.act(name, *arguments)
