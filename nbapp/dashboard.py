"""The dashboard: a row of tabs, and panels that are built when first opened."""

from __future__ import annotations

import os
from pkgutil import resolve_name
from typing import Any

from nbapp.errors import unknown
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store
from nbapp.widgets.page import Page, TabbedPage

PANELS = {
    "Play": "nbapp.features.play.panel:PlayPanel",
    "Tickets": "nbapp.features.tickets.panel:TicketsPanel",
    "Table": "nbapp.features.companion.panel:CompanionPanel",
    "Maps": "nbapp.features.maps.panel:MapsPanel",
    "Experiments": "nbapp.features.experiments.panel:ExperimentsPanel",
    "Lessons": "nbapp.features.lessons.panel:LessonsPanel",
}
"""Each is called with the BrowserSession. All but Play are built after the visitor has arrived."""
ROLE = "BRANCHLINE_ROLE"
"""The variable in which a class server tells a kernel whom it serves. A page has no say in that."""
CLASS_PAGES = {
    "pupil": "nbapp.features.classroom.pupil:PupilPage",
    "teacher": "nbapp.features.classroom.teacher:TeacherPage",
}


def dashboard() -> TabbedPage:
    """The whole dashboard, as a widget."""
    if role := os.environ.get(ROLE):
        page: TabbedPage = resolve_name(CLASS_PAGES[role])(PANELS)
        return page
    return TabbedPage(PANELS, list(PANELS))


def panel(name: str) -> TabbedPage:
    """One panel by itself: play, tickets, table, maps, experiments or lessons."""
    if str(name).title() not in PANELS:
        raise unknown("panel", name, map(str.lower, PANELS))
    return TabbedPage(PANELS, [name.title()])


def alone(title: str, subject: Any) -> Page:
    """A panel for one game or map from a notebook. It saves nothing."""
    page = Page(BrowserSession(Store(":memory:")))
    page.hold([resolve_name(PANELS[title])(page.browser, subject)])
    return page
