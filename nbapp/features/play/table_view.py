"""What an engine must offer to be played on the page."""

import ipywidgets

from nbapp.features.play.model import PlayModel
from nbapp.session.notices import Notices
from nbapp.widgets import Panel


class TableView(Panel):
    """One engine's playing surface, drawn from the session's views. `side` goes atop the side column.

    An engine's folder has `table_view:create_table`, `draft:start_draft` and `tabs:TABS`.
    """

    side: ipywidgets.DOMWidget

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__("bl-table-top", notices)
        self.play, self.engine = play, play.engine
        self.watch(
            play,
            lambda: play.engine == self.engine and self.draw(),
            "moment",
            "picks",
            "annotation",
            "after_game",
        )

    def draw(self) -> object:
        raise NotImplementedError

    def situation(self) -> list[str]:
        """Words for what the prompt now holds, by which small screens are laid out."""
        return []
