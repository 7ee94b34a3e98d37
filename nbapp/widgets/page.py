"""The dashboard's frame: a row of tabs whose panels are built when first opened."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from traitlets import Tuple, Unicode

from nbapp.session import links
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Panel, action, box, icon, set_hidden, tabs, tag
from nbapp.widgets.assets import static
from nbapp.widgets.bridge import BrowserBridge

TAB_LABELS = {
    "Tickets": "Ticket values",
    "Table": "At a real table",
    "Maps": "Map maker",
    "Experiments": "Bot experiments",
}
"""What the page calls a tab, where its name alone would tell a stranger too little."""


class TabbedPage(Panel):
    css = static("tabs.css", "tab_labels.css")
    titles = Tuple()
    title = Unicode()
    """The tab on show."""

    def __init__(
        self, homes: Mapping[str, str], titles: list[str], browser: BrowserSession | None = None
    ) -> None:
        """`homes` has each panel's `module:Class`."""
        super().__init__("bl-tabbed-page")
        self.add_class("bl-app")
        self.homes, self.browser = homes, browser or BrowserSession()
        self.browser.notices, self.browser.has_lessons = self.notices, "Lessons" in titles
        self.panels: dict[str, Panel] = {}
        self.bridge = BrowserBridge(self.browser, " ".join(titles))
        self.header, self.warning = self.html_view("bl-header"), self.html_view()
        self.body = box("bl-body")
        self.titles, self.title = tuple(titles), titles[0]
        self.hold([self.bridge, self.header, self.warning, self.body])
        self._draw()
        self.watch(self, self._draw, "titles", "title")
        self.watch(self.browser, self._arrived, "visitor")
        self.watch(self.browser.data, self._draw_warning, "problem")

    def _arrived(self) -> None:
        browser = self.browser
        wanted = (browser.address.get("tab") or browser.recall("tab", str) or "").title()
        if "Play" in self.titles:
            screen = browser.recall("screen", str) or ""
            if browser.session is None:
                with self.notices.showing_errors():
                    browser.resume()
            browser.show("" if links.is_for_play(browser.address) else screen)
            if links.is_for_play(browser.address):
                wanted = "Play"
                with self.notices.showing_errors():
                    browser.follow_link()
        self.watch(browser, self._game_opened, "session", "position")
        self.watch(browser, self._question_made, "question")
        if wanted in self.titles:
            self.title = wanted
            browser.remember(tab=wanted)
        self._draw()

    def _game_opened(self) -> None:
        """A panel that is shown alone gains a Play tab when it opens a game."""
        if self.browser.session or self.browser.position:
            self.titles = tuple(dict.fromkeys([*self.titles, "Play"]))
            self.open_tab("Play")

    def _question_made(self) -> None:
        if self.browser.question:
            self.open_tab("Lessons")

    @action
    def open_tab(self, title: str) -> None:
        self.browser.library.reload()
        self.title = title
        self.browser.remember(tab=title)

    def _draw(self) -> None:
        """Only Play can be drawn before the visitor is known."""
        if self.title not in self.panels and (self.title == "Play" or self.browser.visitor):
            self.panels[self.title] = self.build(self.title)
            self.body.children = tuple(self.panels.values())
        for title, panel in self.panels.items():
            set_hidden(panel, title != self.title)
        set_hidden(self.header, len(self.titles) == 1)
        self.draw_header()

    def build(self, title: str) -> Panel:
        panel: Panel = resolve_name(self.homes[title])(self.browser)
        return panel

    def draw_header(self, *beside: Any) -> None:
        name = tag("h1", icon("branch"), tag("span", "Branchline"))
        self.header.show(name, tabs(self.titles, self.title, self.open_tab, "Panels", TAB_LABELS), beside)

    def _draw_warning(self) -> None:
        problem = self.browser.data.problem
        self.warning.show(problem and tag("p.bl-unsaved", problem, role="alert"))
