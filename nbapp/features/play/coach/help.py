"""What the adviser and the forecast share: they are help, so a game that still counts asks first."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, cast

from nbapp.features.play.parts import SideTab
from nbapp.features.play.rails.draft import RailDraft
from nbapp.widgets import HtmlView, button, tag
from nbapp.widgets.assets import static

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel
    from nbapp.features.play.rails.table import GameTable


class Help(SideTab):
    css = static("answers.css")
    name: ClassVar[str]
    blurb: ClassVar[str]

    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.text = HtmlView(self, "bl-stack bl-answer")
        self.hold([self.text])

    @property
    def draft(self) -> RailDraft:
        return cast("GameTable", self.play.table).draft

    def allowed(self) -> bool:
        """Whether help may be shown. If not, this shows the question instead."""
        session = self.session
        if session.at_stake:
            warning = tag(
                "p.bl-note", f"{self.blurb} Using it makes this game practice, with no personal best."
            )
            self.text.show(tag("p", button(f"Show {self.name}", "allow")), warning)
            return False
        session.mark_practice(self.name)
        return True

    def do_allow(self) -> None:
        self.session.mark_practice(self.name)
        self.play.refresh()
