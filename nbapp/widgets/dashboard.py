"""The dashboard: a row of tabs, and panels that are built when first opened."""

from __future__ import annotations

import os
from pkgutil import resolve_name
from typing import Any

from nbapp.app.store import Store
from nbapp.app.visit import Visit
from nbapp.errors import unknown
from nbapp.widgets.kit import Panel, Surface, box, icon, shows_errors, tabs, tag
from nbapp.widgets.kit.panel import set_hidden
from nbapp.widgets.kit.shell import Shell
from nbapp.widgets.kit.surface import source

PANELS = {
    "Play": "nbapp.widgets.play.panel:PlayPanel",
    "Tickets": "nbapp.widgets.tickets:TicketsPanel",
    "Table": "nbapp.widgets.table:TablePanel",
    "Maps": "nbapp.widgets.maps:MapsPanel",
    "Experiments": "nbapp.widgets.experiments:ExperimentsPanel",
    "Lessons": "nbapp.widgets.lessons:LessonsPanel",
}
"""Each is called with the Visit. All but Play are built after the visitor has arrived."""
ROLE = "BRANCHLINE_ROLE"
"""The variable in which a class server tells a kernel whom it serves. A page has no say in that."""
CLASS_PAGES = {
    "pupil": "nbapp.widgets.classroom.pupil:PupilPage",
    "teacher": "nbapp.widgets.classroom.teacher:TeacherPage",
}


class Page(Panel):
    """The frame round one panel or several."""

    def __init__(self, visit: Visit, scope: str = "") -> None:
        super().__init__("bl-page")
        self.visit = visit
        self.shell = Shell(self, visit, scope)
        self._fixtures.append(self.shell)

    def do_arrive(self, browser_id: str, memory: dict[str, Any], address: dict[str, str]) -> None:
        self.visit.arrive(browser_id, memory, address)


class Dashboard(Page):
    css = source(__file__, "dashboard.css")

    def __init__(self, titles: list[str], visit: Visit | None = None) -> None:
        super().__init__(visit or Visit(), scope=" ".join(titles))
        self.titles, self.title = titles, titles[0]
        self.panels: dict[str, Panel] = {}
        self.header, self.body = Surface(self, "bl-header"), box("bl-body")
        self.hold([self.header, self.body] if len(titles) > 1 else [self.body])
        if "Play" in titles:  # it must hear the visitor arrive, to resume their game
            self._show("Play")
        self._show(titles[0])
        self.visit.arrived.listen(self._arrived)

    @shows_errors
    def _arrived(self) -> None:
        wanted = str(self.visit.memory.get("tab") or self.visit.address.get("tab", "")).title()
        self.visit.opened.listen(self._game_opened)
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
        self.visit.remember(tab=title)
        self.visit.materials_changed.send()  # another browser tab may have added a map

    def _show(self, title: str) -> None:
        if title not in self.panels:
            self.panels[title] = self.build(title)
            self.body.children = tuple(self.panels.values())
        self.title = title
        for name, built in self.panels.items():
            set_hidden(built, name != title)
        self.draw_header()

    def build(self, title: str) -> Panel:
        built: Panel = resolve_name(PANELS[title])(self.visit)
        return built

    def draw_header(self, *beside: Any) -> None:
        name = tag("h1", icon("branch"), tag("span", "Branchline"))
        self.header.show(name, tabs(self.titles, self.title, "tab", "Panels"), beside)


def dashboard() -> Dashboard:
    """The whole dashboard, as a widget."""
    if role := os.environ.get(ROLE):
        page: Dashboard = resolve_name(CLASS_PAGES[role])()
        return page
    return Dashboard(list(PANELS))


def panel(name: str) -> Dashboard:
    """One panel by itself: play, tickets, table, maps, experiments or lessons."""
    if str(name).title() not in PANELS:
        raise unknown("panel", name, map(str.lower, PANELS))
    return Dashboard([name.title()])


def alone(title: str, subject: Any) -> Page:
    """A panel for one game or map from a notebook. It saves nothing."""
    page = Page(Visit(Store(":memory:")))
    page.hold([resolve_name(PANELS[title])(page.visit, subject)])
    return page
