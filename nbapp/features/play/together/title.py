"""The browser tab's title, which is all that shows of a page in the background."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import traitlets

from nbapp.widgets.assets import script
from nbapp.widgets.base import ScriptedWidget


class TabTitle(ScriptedWidget):
    _esm = script(Path(__file__).with_name("title.js"))
    news = traitlets.Unicode().tag(sync=True)
    """It goes before the usual title."""

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        """The page has nothing to say to it."""
