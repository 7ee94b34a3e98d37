"""What the pupil's page and the teacher's share."""

from collections.abc import Mapping

from nbapp.features.classroom.browser_sessions import ClassBrowserSession
from nbapp.widgets.assets import source
from nbapp.widgets.page import TabbedPage

CLASS_TAB = "Class"


class ClassPage(TabbedPage):
    """The dashboard with a Class tab in front."""

    css = TabbedPage.css + source(__file__, "classroom.css")

    def __init__(self, homes: Mapping[str, str], browser: ClassBrowserSession, heartbeat_ms: int) -> None:
        super().__init__(homes, [CLASS_TAB, *homes], browser)
        self.bridge.heartbeat = heartbeat_ms
        self.watch(browser, self.bridge.reload, "expired")
