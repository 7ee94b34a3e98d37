"""What every panel is built from. Nothing here knows a game."""

from nbapp.widgets.figure_view import FigureView
from nbapp.widgets.html_view import HtmlView
from nbapp.widgets.markup import button, data_table, icon, join, select, tabs, tag, upload_button
from nbapp.widgets.panel import Panel, box, shows_errors

__all__ = [
    "FigureView",
    "HtmlView",
    "Panel",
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
