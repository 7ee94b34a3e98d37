"""The building blocks of every panel."""

from nbapp.session.actions import action
from nbapp.session.traits import on_change
from nbapp.widgets.controls import (
    button,
    checkbox,
    labelled,
    number_field,
    select,
    tabs,
    text_area,
    text_field,
    timer,
    upload_button,
)
from nbapp.widgets.figure_view import FigureView
from nbapp.widgets.html_view import HtmlView
from nbapp.widgets.markup import Html, data_table, icon, join, tag
from nbapp.widgets.panel import Panel, box, set_hidden

__all__ = [
    "FigureView",
    "Html",
    "HtmlView",
    "Panel",
    "action",
    "box",
    "button",
    "checkbox",
    "data_table",
    "icon",
    "join",
    "labelled",
    "number_field",
    "on_change",
    "select",
    "set_hidden",
    "tabs",
    "tag",
    "text_area",
    "text_field",
    "timer",
    "upload_button",
]
