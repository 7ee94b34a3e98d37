"""Train cards and tickets as markup."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from nbapp.board.map import Ticket
from nbapp.english import pair
from nbapp.figures.style import SYMBOL_PATHS, SYMBOLS
from nbapp.widgets import Html, join, tag

_WAGON = "M3 5h34v2h-1v9H4V7H3zM8 8v4h5V8zm9.5 0v4h5V8zM27 8v4h5V8z"
_ENGINE = "M3 2h14v2h-1v4h11V5l-1-3h6l-1 3v3h4v6l4 5h-4l-2-3H4V4H3zM7 5v4h6V5z"


@cache
def symbol(card: str) -> Html:
    return tag(
        "svg.bl-symbol",
        tag("path", d=SYMBOL_PATHS[SYMBOLS[card]], fill_rule="evenodd"),
        viewBox="0 0 24 24",
        aria_hidden=True,
    )


@cache
def face(card: str) -> Html:
    """The inside of a train card: its shape, a wagon or an engine, and its name."""
    body, axles = (_ENGINE, (9, 18, 27)) if card == "locomotive" else (_WAGON, (11, 29))
    wheels = (tag("circle", cx=x, cy=20, r=3) for x in axles)
    picture = tag(
        "svg.bl-wagon",
        tag("path", d=body, fill_rule="evenodd"),
        wheels,
        viewBox="0 0 40 24",
        aria_hidden=True,
    )
    return join(symbol(card), picture, tag("span.bl-card-name", "wild" if card == "locomotive" else card))


def small_cards(cards: Mapping[str, int]) -> Html:
    """A payment at a glance."""
    return join(
        tag("span.bl-mini", number, symbol(card), cls=f"bl-card-{card}", title=card)
        for card, number in cards.items()
    )


def ticket_face(ticket: Ticket, *after: Any) -> Html:
    return join(tag("span.bl-value", ticket.value), tag("span.bl-cities", pair(ticket.cities)), after)
