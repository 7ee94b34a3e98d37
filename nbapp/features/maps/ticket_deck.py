"""The controls that make a map a new deck of tickets."""

from traitlets import Int, Unicode

from nbapp.analysis.ticket_deck import MOST_TICKETS, usual_deck
from nbapp.features.maps.draft import MapDraft
from nbapp.features.maps.editor.edits import new_deck
from nbapp.session.notices import Notices
from nbapp.widgets import Panel, action, button, number_field, select, tag

SPREADS = {"even": "Even", "short": "Mostly short", "middle": "Mostly middling", "long": "Mostly long"}
VALUES = 1, 99_999


class TicketDeckForm(Panel):
    size, low, high = Int(), Int(), Int()
    spread = Unicode("even")

    def __init__(self, draft: MapDraft, notices: Notices) -> None:
        super().__init__("bl-stack bl-deck-form", notices)
        self.draft, self.fields = draft, self.html_view("bl-stack")
        self._routes: object = None
        self.hold([self.fields])
        self.watch(self, self._draw, "size", "low", "high", "spread")

    def suit_map(self) -> None:
        """Start from numbers that the map can meet, and leave them alone until its routes change."""
        if (board := self.draft.map).routes != self._routes:
            self._routes = board.routes
            with self.hold_trait_notifications():
                self.size, (self.low, self.high) = usual_deck(board)

    def _draw(self) -> None:
        self.fields.show(
            tag("h3", "Make a new deck"),
            tag(
                ".bl-row",
                number_field("Tickets", self.size, (1, MOST_TICKETS), self.enter, "size"),
                "tickets, worth",
                number_field("Least value", self.low, VALUES, self.enter, "low"),
                "to",
                number_field("Greatest value", self.high, VALUES, self.enter, "high"),
            ),
            tag(
                ".bl-row",
                tag("label.bl-row", "Spread", select("Spread", SPREADS, self.spread, self.enter, "spread")),
                button("Generate", self.generate, cls="bl-button bl-primary"),
            ),
        )

    @action
    def enter(self, name: str, value: int | str) -> None:
        setattr(self, name, value)

    @action
    def generate(self) -> None:
        replaces = self.draft.sketch.tickets
        self.draft.edit(new_deck, tickets=self.size, values=(self.low, self.high), spread=self.spread)
        if replaces:
            self.notices.offer_undo("This deck has replaced the last one.", self.draft.undo)
