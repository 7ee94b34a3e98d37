"""The base of the coach's answers."""

from nbapp.features.play.model import PlayModel
from nbapp.features.play.rails.draft import RailDraft
from nbapp.features.play.side_tabs import SideTab
from nbapp.session.notices import Notices


class CoachAnswer(SideTab):
    """It is on show only once its question has been asked, and while that question fits."""

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.text = self.html_view("bl-stack bl-answer")
        self.hold([self.text])

    @property
    def draft(self) -> RailDraft:
        draft: RailDraft = self.play.draft
        return draft

    @property
    def stays(self) -> bool:
        """Whether it remains on show when the moment calls for another question."""
        return False
