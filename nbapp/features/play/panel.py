"""The Play panel: the start screen, or the open game."""

from nbapp.features.play.game_view import GameView
from nbapp.features.play.start import StartScreen
from nbapp.features.play.start_form import StartForm
from nbapp.features.play.tools import tool
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Panel, set_hidden


class PlayPanel(Panel):
    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-stack", browser.notices)
        self.browser, self.form = browser, StartForm(browser)
        self.start = StartScreen(self.form)
        self.view: GameView | None = None
        self.hold([self.start])
        self.watch(browser, self._session_changed, "session")
        self.watch(self.form, self._draw, "on_show")
        self._session_changed()

    def _session_changed(self) -> None:
        session = self.browser.session
        if session and self.view:
            self.view.play.open(session)
        elif session:
            new = tool("plus", "New game", self.form.leave_game, "Start or open another game", "n")
            self.view = GameView(session, notices=self.notices, first_tool=new)
            self.hold([self.start, self.view])
        self.form.on_show = session is None

    def _draw(self) -> None:
        set_hidden(self.start, not self.form.on_show)
        if self.view:
            set_hidden(self.view, self.form.on_show)
