"""The dashboard's link with its browser tab: the visitor's id, the tab's notes, and a watch on the connection."""

from collections.abc import Sequence
from typing import Any

import traitlets

from nbapp.formats.serialize import decode
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets.assets import STATIC, script
from nbapp.widgets.base import ScriptedWidget


class BrowserBridge(ScriptedWidget):
    _esm = script(STATIC / "bridge.js")
    memory = traitlets.Dict().tag(sync=True)
    scope = traitlets.Unicode().tag(sync=True)
    """Where in the tab's storage the notes are kept."""
    heartbeat = traitlets.Int(5000).tag(sync=True)
    """Milliseconds between the page's checks that its kernel is there."""

    def __init__(self, browser: BrowserSession, scope: str) -> None:
        super().__init__(browser.notices, "bl-bridge")
        self.browser, self.scope = browser, scope
        traitlets.dlink((browser, "memory"), (self, "memory"))

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        try:
            if "hello" in message:
                self.browser.arrive(
                    decode(str, message["hello"], "The visitor id"),
                    decode(dict[str, Any], message.get("memory"), "The tab's notes"),
                    decode(dict[str, str], message.get("address"), "The address"),
                )
            elif self.browser.visitor:
                self.browser.beat()
        finally:
            self.send({"heard": str(message.get("ping"))[:40]})

    def reload(self) -> None:
        """Start again with a new kernel, which remembers nothing that has been deleted."""
        self.send({"reload": True})
