"""The choices from a deal, ranked. Picking one fills it in and draws its network."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from traitlets import Bool, Unicode

from nbapp.analysis.advice import TicketChoice, advise
from nbapp.english import count
from nbapp.features.play.coach.answer import CoachAnswer
from nbapp.features.play.model import Annotation, PlayModel
from nbapp.figures.answers import choice_marks
from nbapp.games.rails.moves import Keep
from nbapp.session.notices import Notices
from nbapp.widgets import Html, action, button, select, tag

ORDERS: dict[str, Callable[[TicketChoice], Any]] = {
    "Best for the trains": lambda choice: 0,
    "Most points": lambda choice: (bool(choice.short), choice.lost - choice.points),
    "Fewest trains": lambda choice: choice.network.trains,
}
FIRST_SHOWN = 12


class AdviceAnswer(CoachAnswer):
    choices: Sequence[TicketChoice] = ()
    order = Unicode(next(iter(ORDERS)))
    every = Bool()
    """Whether all the choices are listed."""
    _asked: object = None

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.redraw_on(self, "order", "every")

    def draw(self) -> None:
        view = self.draft.view
        if (asked := (self.session.cursor, view.seat)) != self._asked:
            self.choices, self._asked, self.every = advise(view), asked, False
        key, picked = ORDERS[self.order], self.picked
        ranked = sorted(enumerate(self.choices), key=lambda item: key(item[1]))
        shown = ranked if self.every else ranked[:FIRST_SHOWN]
        held = " and those that you hold" * bool(view.tickets)
        self.text.show(
            tag(
                ".bl-row",
                tag("strong.bl-grow", count(len(ranked), "choice")),
                select("Order", {o: o for o in ORDERS}, self.order, self.choose_order),
            ),
            tag(".bl-advice", (self._line(i, choice, choice is picked) for i, choice in shown)),
            len(shown) < len(ranked)
            and tag("p", button(f"Show all {len(ranked)}", self.show_all, cls="bl-link")),
            tag(
                "p.bl-note",
                f"Trains are the fewest still to lay that join these tickets{held}. ",
                "The best choice has most points left after taking one off for each train that it adds. ",
                "This counts only tickets and the fewest trains; Hint also counts points from long routes.",
                not all(choice.network.exact for choice in self.choices)
                and " With this many cities to join, the fewest is known only to lie in a range.",
            ),
        )

    def _line(self, index: int, choice: TicketChoice, picked: bool) -> Html:
        words = [
            tag("strong", choice.summary, cls="bl-bad" if choice.short else None),
            tag("span.bl-note", choice.names),
        ]
        label = [tag("span.bl-rank", index + 1), tag("span", words)]
        return button(label, self.pick, index, cls="bl-ranked", aria_pressed=picked)

    @property
    def picked(self) -> TicketChoice | None:
        """The choice as it stands on the table, whether it was made here or by hand."""
        move = self.draft.move
        return next((choice for choice in self.choices if Keep(choice.tickets) == move), None)

    def annotation(self) -> Annotation:
        return Annotation(choice_marks(self.draft.view.map, choice) if (choice := self.picked) else [])

    @action
    def pick(self, index: int) -> None:
        self.draft.choose(self.choices[index].tickets)

    @action
    def choose_order(self, order: str) -> None:
        self.order = order

    @action
    def show_all(self) -> None:
        self.every = True
