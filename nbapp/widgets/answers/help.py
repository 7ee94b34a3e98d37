"""What the adviser and the forecast share: they are help, so a game that still counts asks first."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, cast

from nbapp.app.rail_draft import RailDraft
from nbapp.widgets.kit import Surface, button, tag
from nbapp.widgets.kit.surface import source
from nbapp.widgets.play.parts import Aide

if TYPE_CHECKING:
    from nbapp.widgets.play.panel import PlayPanel
    from nbapp.widgets.rails.table import GameTable


class Help(Aide):
    css = source(__file__, "answers.css")
    name: ClassVar[str]
    blurb: ClassVar[str]

    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.text = Surface(self, "bl-stack bl-answer")
        self.hold([self.text])

    @property
    def draft(self) -> RailDraft:
        return cast("GameTable", self.play.table).draft

    def allowed(self) -> bool:
        """Whether help may be shown. If not, this shows the question instead."""
        sitting = self.sitting
        if sitting.at_stake:
            warning = tag(
                "p.bl-note", f"{self.blurb} Using it makes this game practice, with no personal best."
            )
            self.text.show(tag("p", button(f"Show {self.name}", "allow")), warning)
            return False
        sitting.mark_practice(self.name)
        return True

    def do_allow(self) -> None:
        self.sitting.mark_practice(self.name)
        self.play.refresh()
