"""The frame round one panel, or round a row of tabs whose panels are built when first opened."""

from __future__ import annotations

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from nbapp.errors import unknown
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import HtmlView, Panel, box, icon, shows_errors, tabs, tag
from nbapp.widgets.assets import static
from nbapp.widgets.bridge import BrowserBridge
from nbapp.widgets.panel import set_hidden


class Page(Panel):
    """The frame round one panel or several."""

    def __init__(self, browser: BrowserSession, scope: str = "") -> None:
        super().__init__("bl-page")
        self.browser = browser
        self.bridge = BrowserBridge(self, browser, scope)
        self._fixtures.append(self.bridge)

    def do_arrive(self, browser_id: str, memory: dict[str, Any], address: dict[str, str]) -> None:
        self.browser.arrive(browser_id, memory, address)


class TabbedPage(Page):
    css = static("tabs.css")

    def __init__(
        self, homes: Mapping[str, str], titles: list[str], browser: BrowserSession | None = None
    ) -> None:
        self.homes = homes
        super().__init__(browser or BrowserSession(), scope=" ".join(titles))
        self.titles, self.title = titles, titles[0]
        self.panels: dict[str, Panel] = {}
        self.header, self.body = HtmlView(self, "bl-header"), box("bl-body")
        self.hold([self.header, self.body] if len(titles) > 1 else [self.body])
        if "Play" in titles:  # it must hear the visitor arrive, to resume their game
            self._show("Play")
        self._show(titles[0])
        self.browser.arrived.listen(self._arrived)

    @shows_errors
    def _arrived(self) -> None:
        wanted = str(self.browser.memory.get("tab") or self.browser.address.get("tab", "")).title()
        self.browser.opened.listen(self._game_opened)
        if wanted in self.titles:
            self.do_tab(wanted)

    @shows_errors
    def _game_opened(self) -> None:
        """Another panel has opened a game. Shown alone, it gains a Play tab."""
        if "Play" not in self.titles:
            self.titles = [*self.titles, "Play"]
            self.hold([self.header, self.body])
        self.do_tab("Play")

    def do_tab(self, title: str) -> None:
        if title not in self.titles:
            raise unknown("panel", title, self.titles)
        self._show(title)
        self.browser.remember(tab=title)
        self.browser.materials_changed.send()  # another browser tab may have added a map

    def _show(self, title: str) -> None:
        if title not in self.panels:
            self.panels[title] = self.build(title)
            self.body.children = tuple(self.panels.values())
        self.title = title
        for name, built in self.panels.items():
            set_hidden(built, name != title)
        self.draw_header()

    def build(self, title: str) -> Panel:
        built: Panel = resolve_name(self.homes[title])(self.browser)
        return built

    def draw_header(self, *beside: Any) -> None:
        name = tag("h1", icon("branch"), tag("span", "Branchline"))
        self.header.show(name, tabs(self.titles, self.title, "tab", "Panels"), beside)
