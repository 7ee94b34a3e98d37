"""The frame of a page: the stylesheet, the keyboard, the visitor's id, and a watch on the connection."""

from typing import Any

import anywidget
import traitlets

from nbapp.figures import style
from nbapp.session.browser_session import BrowserSession
from nbapp.session.observable import Signal
from nbapp.widgets.assets import static
from nbapp.widgets.panel import Panel


def stylesheet() -> str:
    colours = {
        "paper": style.PAPER,
        "ink": style.INK,
        "muted": style.MUTED,
        "rule": style.RULE,
        "accent": style.ACCENT,
    }
    variables = "".join(f"--bl-{name}: {value};" for name, value in (colours | {"font": style.FONT}).items())
    cards = (f".bl-card-{name} {{ --card: {value}; }}" for name, value in style.CARD_COLOURS.items())
    seats = (
        f".bl-seat-{name} {{ --seat: {value}; --on-seat: {style.lettering(name)}; }}"
        for name, value in style.SEAT_COLOURS.items()
    )
    return "\n".join([f".bl-page {{ {variables} }}", *cards, *seats, static("page.css")])


class BrowserBridge(anywidget.AnyWidget):
    _esm = static("keys.js", "bridge.js")
    _css = stylesheet()
    memory = traitlets.Dict().tag(sync=True)
    scope = traitlets.Unicode().tag(sync=True)
    """Where in the tab's storage the notes are kept. Empty for a page that resumes nothing."""
    heartbeat = traitlets.Int(5000).tag(sync=True)
    """Milliseconds between the page's checks that its kernel is there. Each one sends `pulsed`."""

    def __init__(self, page: Panel, browser: BrowserSession, scope: str) -> None:
        super().__init__(scope=scope, _dom_classes=("bl-bridge",))
        self.page, self.browser = page, browser
        self.pulsed = Signal()
        self.on_msg(self._received)
        browser.remembered.listen(self._remember)

    def _remember(self) -> None:
        self.memory = self.browser.memory

    def _received(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "hello" in message:
            self.page.act("arrive", message["hello"], message["memory"], message["address"])
        elif self.browser.visitor:
            self.pulsed.send()
        self.send({"heard": message.get("ping")})

    def reload(self) -> None:
        """Start again with a new kernel, which remembers nothing that has been deleted."""
        self.send({"reload": True})
