"""What every panel is built from. Nothing here knows a game."""

from nbapp.widgets.kit.markup import button, data_table, icon, join, select, tabs, tag, upload_button
from nbapp.widgets.kit.panel import Panel, box, shows_errors
from nbapp.widgets.kit.plots import FigureView
from nbapp.widgets.kit.surface import Surface

__all__ = [
    "FigureView",
    "Panel",
    "Surface",
    "box",
    "button",
    "data_table",
    "icon",
    "join",
    "select",
    "shows_errors",
    "tabs",
    "tag",
    "upload_button",
]
