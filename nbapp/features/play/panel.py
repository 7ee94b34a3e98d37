"""The Play panel: the start screen, the open game, a position being set up, or another of its screens."""

from pkgutil import resolve_name

from ipywidgets import Widget

from nbapp.features.play.after_game import AfterGame
from nbapp.features.play.game_view import GameView
from nbapp.features.play.start import StartScreen
from nbapp.features.play.start_form import StartForm
from nbapp.features.play.tools import tool
from nbapp.games.game import Game
from nbapp.session.browser_session import BrowserSession
from nbapp.session.shared.session import SharedGameSession
from nbapp.widgets import Panel, set_hidden

SCREENS = {
    "learn": "learn.screen:LearnScreen",
    "watch": "watch.screen:WatchScreen",
    "join": "together.join:JoinScreen",
    "scores": "my_scores:ScoresScreen",
}
"""For each value of `BrowserSession.screen`. One is built each time that it is opened."""


class PlayPanel(Panel):
    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-stack", browser.notices)
        self.browser, self.form = browser, StartForm(browser)
        self.start = StartScreen(self.form)
        self.view: GameView | None = None
        self.after_game: AfterGame | None = None
        self.strip: Panel | None = None
        self.set_up: Panel | None = None
        self.screen: Panel | None = None
        self.watch(browser, self._follow_session, "session")
        self.watch(browser, self._follow_screen, "screen")
        self.watch(browser, self._draw, "position")
        self.watch(self.form, self._draw, "on_show")
        self._follow_session()
        self._follow_screen()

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
            if self.browser.is_teacher and self.browser.has_lessons:
                title = "Make this position a question in a lesson of your own"
                self.view.tools.offer(tool("teach", "Teach", self.browser.make_question, title))
            self.after_game = AfterGame(self.browser, self.view.play, self._watch_planner)
        if isinstance(session, SharedGameSession) and self.strip is None:
            from nbapp.features.play.together.strip import SharedStrip

            self.strip = SharedStrip(self.browser)
        form.on_show = session is None
        self._draw()

    def _follow_screen(self) -> None:
        old, name, self.screen = self.screen, self.browser.screen, None
        if name in SCREENS:
            self.screen = resolve_name(f"nbapp.features.play.{SCREENS[name]}")(self.browser)
        self._draw()
        if old:
            close_all(old)

    def _watch_planner(self, deal: Game) -> None:
        from nbapp.features.play.watch.screen import remember_deal

        remember_deal(self.browser, deal, every_stage=False)
        self.browser.show("watch")

    def _draw(self) -> None:
        if self.browser.position and self.set_up is None:
            from nbapp.features.play.set_up.screen import SetUpScreen

            self.set_up = SetUpScreen(self.browser)
        usual = self.set_up if self.browser.position else self.start if self.form.on_show else self.view
        screens = [screen for screen in (self.start, self.view, self.set_up, self.screen) if screen]
        for screen in screens:
            set_hidden(screen, screen is not (self.screen or usual))
        shared = isinstance(self.browser.session, SharedGameSession) and (self.screen or usual) is self.view
        (self.add_class if shared else self.remove_class)("tg-shared")
        if self.strip:
            set_hidden(self.strip, not shared)
        self.hold(filter(None, [self.strip, *screens, self.after_game]))


def close_all(widget: Widget) -> None:
    """A closed box would leave its children open, and watching."""
    for child in getattr(widget, "children", ()):
        close_all(child)
    widget.close()
