"""Colours, symbols and the chart layout that every figure and the page share."""

import html
from typing import Any

PAPER, INK, MUTED, RULE, ACCENT = "#fbf7ee", "#2c2722", "#6f665a", "#e2d9c6", "#0b6e75"
ALARM = "#c2410c"
FONT = "-apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"

CARD_COLOURS = {
    "black": "#57534e",
    "blue": "#6aa5dc",
    "green": "#79b97c",
    "orange": "#f3a558",
    "pink": "#eba6d0",
    "red": "#e4756a",
    "white": "#ffffff",
    "yellow": "#f4dc62",
    "grey": "#d3ccbe",
    "locomotive": "#d9c8f0",
}
SYMBOLS = {
    "black": "square",
    "blue": "circle",
    "green": "triangle-up",
    "orange": "diamond",
    "pink": "cross",
    "red": "bowtie",
    "white": "circle-open",
    "yellow": "triangle-down",
    "locomotive": "star",
}
"""Each colour has a shape too, on its tracks and its cards, for players who cannot tell them apart."""
SYMBOL_PATHS = {
    "square": "M4 4h16v16H4z",
    "circle": "M12 3a9 9 0 100 18 9 9 0 000-18z",
    "circle-open": "M12 3a9 9 0 100 18 9 9 0 000-18zm0 3.5a5.5 5.5 0 110 11 5.5 5.5 0 010-11z",
    "triangle-up": "M12 3l10 17H2z",
    "triangle-down": "M12 21L2 4h20z",
    "diamond": "M12 1l11 11-11 11L1 12z",
    "cross": "M9 2h6v7h7v6h-7v7H9v-7H2V9h7z",
    "bowtie": "M2 3l10 9 10-9v18l-10-9-10 9z",
    "star": "M12 1l3 8h8l-6.5 5 2.5 8-7-5-7 5 2.5-8L1 9h8z",
}
"""Those Plotly symbols as SVG paths, in a box of 24 by 24."""

SEAT_COLOURS = {
    "blue": "#14509e",
    "red": "#b81d24",
    "green": "#0b7a48",
    "yellow": "#f5b800",
    "purple": "#6f3399",
    "black": "#16130f",
}
SEAT_LETTERS = {colour: colour[0].upper() for colour in SEAT_COLOURS} | {"black": "K"}
SERIES = (ACCENT, "#d9730d", "#6f3399", "#14509e", "#b81d24", "#6f665a", "#0b7a48", "#c99700")

Trace = dict[str, Any]
"""A Plotly trace as plain data."""
Figure = dict[str, Any]


def lettering(seat_colour: str) -> str:
    """The colour that reads well on a seat's."""
    return INK if seat_colour == "yellow" else "#ffffff"


def plain(text: object) -> str:
    """Users' text, made safe for Plotly, which would read tags and %{...} in it."""
    return html.escape(str(text), quote=False).replace("%{", "%&#123;")


def short(name: str) -> str:
    """A name for an axis or a legend, where Plotly would shrink the chart to fit it. Both of its ends stay."""
    return plain(name if len(name) <= 20 else f"{name[:13]}…{name[-6:]}")


def chart_layout(**changes: Any) -> dict[str, Any]:
    """A calm layout. Changes to `xaxis`, `yaxis` and other groups merge into it."""
    axis = {
        "gridcolor": RULE,
        "zerolinecolor": RULE,
        "linecolor": RULE,
        "automargin": True,
        "fixedrange": True,
    }
    layout: dict[str, Any] = {
        "template": {},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"family": FONT, "color": INK, "size": 12},
        "colorway": SERIES,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "hoverlabel": {"bgcolor": "#ffffff", "bordercolor": RULE, "font": {"family": FONT, "color": INK}},
        "xaxis": axis,
        "yaxis": axis,
    }
    merged = {key: layout[key] | value for key, value in changes.items() if isinstance(layout.get(key), dict)}
    return layout | changes | merged
