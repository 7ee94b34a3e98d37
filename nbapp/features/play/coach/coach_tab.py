"""What the tabs that give help share: a game that still counts asks first."""

from typing import ClassVar

from nbapp.analysis.house_rules import why_not_analyse
from nbapp.features.play.model import PlayModel
from nbapp.features.play.rails.draft import RailDraft
from nbapp.features.play.side_tabs import SideTab
from nbapp.session.notices import Notices
from nbapp.widgets import action, button, tag
from nbapp.widgets.assets import static


class CoachTab(SideTab):
    css = static("answers.css")
    name: ClassVar[str]
    """It is stored as the game's reason for being practice."""
    blurb: ClassVar[str]
    analysis: ClassVar[str]

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.text = self.html_view("bl-stack bl-answer")
        self.hold([self.text])

    @property
    def draft(self) -> RailDraft:
        draft: RailDraft = self.play.draft
        return draft

    def allowed(self) -> bool:
        """Whether help may be shown. If not, this shows the question or the reason instead."""
        if reason := why_not_analyse(self.session.game, self.analysis):
            self.text.show(tag("p.bl-note", reason))
            return False
        if self.session.at_stake:
            warning = f"{self.blurb} Using it makes this game practice, with no personal best."
            self.text.show(tag("p", button(f"Show {self.name}", self.allow)), tag("p.bl-note", warning))
            return False
        self.allow()
        return True

    @action
    def allow(self) -> None:
        self.session.mark_practice(self.name)
