"""The Hint tab: the best few moves, each with its reason and drawn on the board."""

from __future__ import annotations

from nbapp.analysis.coach.hints import Hint, hints
from nbapp.features.play.coach.help import Help
from nbapp.figures.coach import hint_marks
from nbapp.figures.style import Trace
from nbapp.widgets import button, tag


class HintTab(Help):
    name = "a hint"
    blurb = "It gives the best few moves, and why."
    found: tuple[Hint, ...] = ()
    picked = 0
    _asked: object = None

    def refresh(self) -> None:
        if not self.allowed():
            self.found, self._asked = (), None
            return
        draft = self.draft
        if draft is not self._asked:
            self._asked, self.picked = draft, 0
            self.found = tuple(hints(draft.view, draft.moves, self.session.names))
        lines = (
            button(
                [
                    tag("span.bl-rank", i + 1),
                    tag("span", tag("strong", hint.words), tag("span.bl-note", hint.reason)),
                ],
                "pick",
                i,
                cls="bl-ranked",
                aria_pressed=i == self.picked,
            )
            for i, hint in enumerate(self.found)
        )
        play = button(f"Play number {self.picked + 1}", "play", cls="bl-link")
        self.text.show(tag("p", play), tag("", lines, cls="bl-advice" if draft.view.offer else None))

    def marks(self) -> list[Trace]:
        return hint_marks(self.draft.view.map, self.found[self.picked]) if self.found else []

    def do_pick(self, index: int) -> None:
        self.picked = index if index in range(len(self.found)) else 0
        self.play.refresh()

    def do_play(self) -> None:
        self.session.play(self.found[self.picked].move)
