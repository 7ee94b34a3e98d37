"""The dashboard: a row of tabs, and panels that are built when first opened."""

from __future__ import annotations

import os
from pkgutil import resolve_name

from nbapp.board.map import Map
from nbapp.errors import unknown
from nbapp.games.game import Game
from nbapp.widgets import Panel
from nbapp.widgets.page import TabbedPage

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
    """The whole dashboard, with the visitor's saved games and maps.

    Returns
    -------
    ipywidgets.Widget
        Make it a cell's last line.

    Examples
    --------
    >>> import nbapp
    >>> nbapp.dashboard().titles
    ('Play', 'Tickets', 'Table', 'Maps', 'Experiments', 'Lessons')
    """
    if role := os.environ.get(ROLE):
        page: TabbedPage = resolve_name(CLASS_PAGES[role])(PANELS)
        return page
    return TabbedPage(PANELS, list(PANELS))


def panel(name: str) -> TabbedPage:
    """One of the dashboard's tabs by itself.

    Parameters
    ----------
    name : str
        "play", "tickets", "table", "maps", "experiments" or "lessons".

    Returns
    -------
    ipywidgets.Widget

    Examples
    --------
    >>> import nbapp
    >>> nbapp.panel("tickets").titles
    ('Tickets',)
    """
    if str(name).title() not in PANELS:
        raise unknown("panel", name, map(str.lower, PANELS))
    return TabbedPage(PANELS, [name.title()])


def alone(subject: Game | Map) -> Panel:
    """How a game or a map shows itself in a cell. Moves made there are made in a copy."""
    from nbapp.features.play.game_view import GameView
    from nbapp.features.tickets.panel import MapTickets

    return GameView(subject.copy()) if isinstance(subject, Game) else MapTickets(subject)
