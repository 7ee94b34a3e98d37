"""The Play panel: the start screen, the open game, or a position being set up."""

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
        self.set_up: Panel | None = None
        self.watch(browser, self._follow_session, "session")
        self.watch(browser, self._draw, "position")
        self.watch(self.form, self._draw, "on_show")
        self._follow_session()

    def _follow_session(self) -> None:
        session, form = self.browser.session, self.form
        if session and self.view:
            self.view.play.open(session)
        elif session:
            new = tool("plus", "New game", form.leave_game, "Start or open another game", "n")
            set_up = tool(
                "pencil", "Set up", form.set_up_from_game, "Set up a position, starting from this one"
            )
            self.view = GameView(session, notices=self.notices, host_tools=(new, set_up))
        form.on_show = session is None
        self._draw()

    def _draw(self) -> None:
        if self.browser.position and self.set_up is None:
            from nbapp.features.play.set_up.screen import SetUpScreen

            self.set_up = SetUpScreen(self.browser)
        shown = self.set_up if self.browser.position else self.start if self.form.on_show else self.view
        screens = [screen for screen in (self.start, self.view, self.set_up) if screen]
        for screen in screens:
            set_hidden(screen, screen is not shown)
        self.hold(screens)
