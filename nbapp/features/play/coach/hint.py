"""The Hint tab: the best few moves, each with its reason and drawn on the board."""

from __future__ import annotations

from traitlets import Int

from nbapp.analysis.coach.hints import Hint, hints
from nbapp.features.play.coach.coach_tab import CoachTab
from nbapp.features.play.model import Annotation, PlayModel
from nbapp.figures.coach import hint_marks
from nbapp.session.notices import Notices
from nbapp.widgets import action, button, tag


class HintTab(CoachTab):
    name, analysis = "a hint", "hint"
    blurb = "It gives the best few moves, and why."
    found: tuple[Hint, ...] = ()
    picked = Int()
    _asked: object = None

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.redraw_on(self, "picked")

    def draw(self) -> None:
        if not self.allowed():
            self.found, self._asked = (), None
            return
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
        self.text.show(tag("p", play), tag("", lines, cls="bl-advice" if draft.view.offer else None))

    def annotation(self) -> Annotation:
        return Annotation(hint_marks(self.draft.view.map, self.found[self.picked]) if self.found else [])

    @action
    def pick(self, index: int) -> None:
        self.picked = index

    @action
    def follow(self) -> None:
        self.session.play(self.found[self.picked].move)
