"""The best few moves, each with its reason and drawn on the board."""

from __future__ import annotations

from traitlets import Int

from nbapp.analysis.coach.hints import Hint, hints, in_words
from nbapp.features.play.coach.answer import CoachAnswer
from nbapp.features.play.model import Annotation, PlayModel
from nbapp.figures.coach import hint_marks
from nbapp.session.notices import Notices
from nbapp.widgets import Html, action, button, join, tag

PLAN = "The plan is the routes that the coach would build. Pick a move to light those that it is for."


class HintAnswer(CoachAnswer):
    found: tuple[Hint, ...] = ()
    picked = Int()
    _asked: object = None

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.redraw_on(self, "picked")

    def draw(self) -> None:
        draft = self.draft
        if draft is not self._asked:
            self._asked, self.found = draft, tuple(hints(draft.view, draft.moves, self.session.names))
            self.picked = 0
        lines = (
            button(
                [
                    tag("span.bl-rank", i + 1),
                    tag("span", tag("strong", hint.words), tag("span.bl-note", hint.reason)),
                ],
                self.pick,
                i,
                cls="bl-ranked",
                aria_pressed=i == self.picked,
            )
            for i, hint in enumerate(self.found)
        )
        play = button(f"Play number {self.picked + 1}", self.follow, cls="bl-link")
        self.text.show(
            self._played(),
            tag("p", play),
            tag("", lines, cls="bl-advice" if draft.view.offer else None),
            any("plan" in hint.reason for hint in self.found) and tag("p.bl-note", PLAN),
        )

    def _played(self) -> Html:
        """At an earlier move: what was played there, and its place among the hints."""
        session = self.session
        if session.live:
            return join()
        words = in_words(session.line[session.move_number + 1].move)
        places = (f" That is number {i}." for i, hint in enumerate(self.found, 1) if hint.words == words)
        return tag("p", f"Played here: {words}.", next(places, ""))

    def annotation(self) -> Annotation:
        return Annotation(hint_marks(self.draft.view.map, self.found[self.picked]) if self.found else [])

    @action
    def pick(self, index: int) -> None:
        self.picked = index

    @action
    def follow(self) -> None:
        self.session.play(self.found[self.picked].move)
