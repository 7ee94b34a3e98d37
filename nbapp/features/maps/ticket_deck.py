"""The controls that make a map a new deck of tickets."""

from collections.abc import Callable

import ipywidgets

from nbapp.analysis.ticket_deck import MOST_TICKETS, usual_deck
from nbapp.board.map import Map
from nbapp.features.maps.draft import MapDraft
from nbapp.widgets import HtmlView, Panel, box, button, tag

SPREADS = {"Even": "even", "Mostly short": "short", "Mostly middling": "middle", "Mostly long": "long"}


class DeckMaker(Panel):
    def __init__(self, parent: Panel, workshop: MapDraft, changed: Callable[[], None]) -> None:
        super().__init__("bl-form bl-deck-maker", parent)
        self.workshop, self._changed = workshop, changed
        self.size = ipywidgets.BoundedIntText(30, min=1, max=MOST_TICKETS, description="Tickets")
        self.low = ipywidgets.IntText(description="Worth from")
        self.high = ipywidgets.IntText(description="to")
        self.spread = ipywidgets.Dropdown(options=SPREADS, description="Spread")
        self.buttons, heading = HtmlView(self, "bl-row"), HtmlView(self)
        heading.show(tag("h3", "Make a new deck"))
        self.hold(
            [heading, box("bl-row", self.size, self.spread), box("bl-row", self.low, self.high), self.buttons]
        )
        self._routes: object = None

    def redraw(self) -> None:
        self._suit(self.workshop.map)
        self.buttons.show(button("Generate", "generate", cls="bl-button bl-primary"))

    def _suit(self, board: Map) -> None:
        """Start from wishes that this board can meet, and leave them alone until the board changes."""
        if board.routes != self._routes:
            self._routes = board.routes
            self.size.value, (self.low.value, self.high.value) = usual_deck(board)

    def do_generate(self) -> None:
        values = (self.low.value, self.high.value)
        self.workshop.try_deck(tickets=self.size.value, values=values, spread=self.spread.value)
        self._changed()
