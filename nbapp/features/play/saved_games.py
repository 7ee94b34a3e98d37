"""The visitor's personal bests and saved games, on the start screen."""

import time
from typing import Any

from nbapp.errors import InputError
from nbapp.session import bests
from nbapp.session.browser_session import MOST_SAVED, BrowserSession
from nbapp.widgets import Panel, action, button, data_table, icon, tag


class SavedGames(Panel):
    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-stack", browser.notices)
        self.browser, self.lists = browser, self.html_view("bl-stack")
        self.hold([self.lists])

    def draw(self) -> None:
        self.lists.show(self.browser.visitor is not None and [self._bests(), self._recent()])

    def _bests(self) -> Any:
        rows = [
            (
                [best.material, " ", tag("span.bl-note", best.settings)],
                best.score,
                best.planner,
                button("Open", self.browser.open_best, best.key, cls="bl-link"),
            )
            for best in bests.bests(self.browser.data)
        ]
        return rows and [
            tag("h3", "Personal bests"),
            data_table(["Map", "You", "Planner bot", ""], rows, "bl-bests"),
            tag("p", button("Chart my scores", self.browser.show, "scores", cls="bl-link")),
        ]

    def _recent(self) -> Any:
        rows = [
            (
                button(game.summary, self.reopen, game.id, cls="bl-link"),
                time.strftime("%d %b, %H:%M", time.localtime(game.updated)),
                button(
                    icon("close"), self.delete, game.id, cls="bl-quiet", aria_label=f"Delete {game.summary}"
                ),
            )
            for game in self.browser.data.games(MOST_SAVED)
        ]
        return rows and tag(
            "details", tag("summary", f"Saved games ({len(rows)})"), data_table(["Game", "Played", ""], rows)
        )

    @action
    def reopen(self, id: str) -> None:
        if not self.browser.reopen(id):
            self.draw()
            raise InputError("That game has been deleted.")

    @action
    def delete(self, id: str) -> None:
        summary = next((game.summary for game in self.browser.data.games(MOST_SAVED) if game.id == id), "it")
        restore = self.browser.delete_game(id)

        def undo() -> None:
            restore()
            self.draw()

        self.draw()
        self.notices.offer_restore(f"Deleted: {summary}.", undo)
