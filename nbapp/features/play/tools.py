"""The buttons under the side tabs: the rules, undo, download and export."""

import re
from collections.abc import Callable

from nbapp.features.play.model import PlayModel
from nbapp.games import record
from nbapp.games.game import Game
from nbapp.session.notices import Notices
from nbapp.widgets import Html, Panel, action, button, icon
from nbapp.widgets.assets import source
from nbapp.widgets.dialog import Dialog


def tool(picture: str, label: str, method: Callable[[], None], title: str, key: str | None = None) -> Html:
    return button([icon(picture), label], method, cls="bl-quiet", title=title, aria_keyshortcuts=key)


def file_name(game: Game) -> str:
    """A whole class shares one long deal number, so a pupil's nickname tells their files apart."""
    first = game.seats[0]
    who = "" if first.bot or first.name.lower() == first.colour else first.name[:30]
    return re.sub(r"\W+", "-", f"{game.name} {game.material.name} {who} {str(game.seed)[:10]}".lower())


class GameTools(Panel):
    css = source(__file__, "tools.css", "rules/goal.css")

    def __init__(self, play: PlayModel, notices: Notices, first: Html | None) -> None:
        super().__init__("bl-stack", notices)
        self.play, self.first, self.row = play, first, self.html_view("bl-tools")
        self.dialog = Dialog(notices)
        self.offered: list[Html] = []
        self.hold([self.row, self.dialog])
        self.watch(play, self._draw, "moment")
        self._draw()

    def offer(self, tool: Html) -> None:
        """One more of the host's. Like Download, it is hidden while the game is locked."""
        self.offered.append(tool)
        self._draw()

    def _draw(self) -> None:
        session = self.play.session
        tools = [
            tool("undo", "Undo", session.undo, "Go back to your last move", "u"),
            tool("download", "Download", self.download, "The record, to open here again"),
            tool("page", "Export", self.export, "One HTML file that steps through this game anywhere"),
        ]
        rules = tool("book", "Rules", self.show_rules, "The rules of this game, and the keys", "?")
        self.row.show(self.first, rules, not session.locked and [tools, self.offered])

    @action
    def show_rules(self) -> None:
        from nbapp.features.play.rules.sheet import open_rules

        open_rules(self.dialog, self.play.session.game)

    @action
    def download(self) -> None:
        self._hand_over("a download", "Download", "json", lambda game: record.dumps(game).encode())

    @action
    def export(self) -> None:
        from nbapp.features.play.export.page import export_page

        self._hand_over("an export", "Export", "html", export_page)

    def _hand_over(self, what: str, label: str, suffix: str, write: Callable[[Game], bytes]) -> None:
        game = self.play.session.game
        self.play.session.as_practice(
            f"{what} before its end",
            f"{label} anyway",
            lambda: self.row.download(f"{file_name(game)}.{suffix}", write(game)),
        )
