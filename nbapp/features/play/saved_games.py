"""The visitor's personal bests and saved games, on the start screen."""

import time
from collections.abc import Callable
from typing import Any

from nbapp.errors import InputError
from nbapp.session import bests
from nbapp.session.browser_session import MOST_SAVED, BrowserSession
from nbapp.session.shared.summary import SharedGame
from nbapp.session.store import SavedGame
from nbapp.widgets import Panel, action, button, data_table, icon, tag
from nbapp.widgets.controls import Method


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
        browser = self.browser
        shared = browser.data.attempt(lambda: browser.shared.listed_for(browser.data.id), list[SharedGame]())
        games: list[tuple[SavedGame | SharedGame, Method, Method]] = [
            *((game, self.reopen, self.delete) for game in browser.data.games(MOST_SAVED)),
            *((game, browser.open_shared, self.delete_shared) for game in shared[:MOST_SAVED]),
        ]
        rows = [
            (
                [
                    button(game.summary, reopen, game.id, cls="bl-link"),
                    isinstance(game, SharedGame) and [" ", tag("span.bl-chip", "shared")],
                ],
                time.strftime("%d %b, %H:%M", time.localtime(game.updated)),
                button(icon("close"), delete, game.id, cls="bl-quiet", aria_label=f"Delete {game.summary}"),
            )
            for game, reopen, delete in sorted(games, key=lambda row: -row[0].updated)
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
        self._deleted(summary, self.browser.delete_game(id))

    @action
    def delete_shared(self, id: str) -> None:
        """The other players keep it."""
        self._deleted(self.browser.shared.require(id).summary, self.browser.delete_shared(id))

    def _deleted(self, summary: str, restore: Callable[[], None]) -> None:
        def undo() -> None:
            restore()
            self.draw()

        self.draw()
        self.notices.offer_restore(f"Deleted: {summary}.", undo)
