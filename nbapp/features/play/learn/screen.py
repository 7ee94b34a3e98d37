"""Learn to play: the choice of the four guided games, and the one that is open."""

from nbapp.bots.registry import levels
from nbapp.features.play.handover import PRIMARY
from nbapp.features.play.learn.guided_table import GuidedTable
from nbapp.features.play.learn.progress import GuideProgress
from nbapp.features.play.learn.scripts import SCRIPTS
from nbapp.features.play.start_form import StartForm
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import Html, Panel, action, button, icon, join, tag


class LearnScreen(Panel):
    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("lg-screen", browser.notices)
        self.browser = browser
        last = browser.recall("guided", str)
        self.progress = GuideProgress(browser, last if last in SCRIPTS else None)
        self.bar, self.table = self.html_view("lg-bar"), GuidedTable(self.progress, self._onward)
        self.hold([self.bar, self.table])
        self.watch(self.progress, self._draw)
        self.watch(browser, self.progress.refresh, "heartbeats")
        self._draw()

    def _draw(self) -> None:
        progress = self.progress
        games = (
            button(
                [name in progress.finished and icon("check"), script.title],
                progress.open_game,
                name,
                cls="bl-tab",
                aria_label=script.title + ", done" * (name in progress.finished),
                aria_current=name == progress.name,
            )
            for name, script in SCRIPTS.items()
        )
        self.bar.show(
            button(
                [icon("back"), tag("span", "Back")], self.leave, cls="bl-quiet", aria_label="Leave the guide"
            ),
            tag("h2", "Learn to play"),
            tag("nav", games, aria_label="Guided games"),
        )
        self.browser.remember(guided=progress.name)

    def _onward(self) -> Html | None:
        progress = self.progress
        if progress.guided.stage:
            return None
        following = progress.next_game
        return join(
            following
            and button(f"Next: {SCRIPTS[following].title}", progress.open_game, following, cls=PRIMARY),
            button("Play a real game", self.play_for_real, cls="bl-button" if following else PRIMARY),
        )

    @action
    def play_for_real(self) -> None:
        """As the first screen would deal it, against the easiest bot."""
        form = StartForm(self.browser)
        form.choose_game(self.progress.name)
        for place in range(1, len(form.seats)):
            form.choose_player(place, next(iter(levels(form.variant.engine).values())))
        self.leave()
        self.browser.open(form.new_game({}))

    @action
    def leave(self) -> None:
        self.browser.remember(guided=None)
        self.browser.show("")
