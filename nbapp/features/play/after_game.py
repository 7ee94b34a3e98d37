"""What a finished solo game offers: the same deal again, the planner's game, and a line to pass on."""

from collections.abc import Callable

from nbapp.features.play.model import PlayModel
from nbapp.games.game import Game
from nbapp.session import bests, links
from nbapp.session.autosave import REPLAYED
from nbapp.session.browser_session import BrowserSession
from nbapp.session.game_session import CHALLENGE, GameSession
from nbapp.widgets import Panel, action, button, tag
from nbapp.widgets.dialog import Dialog, line_to_copy


def result_line(session: GameSession) -> str:
    game = session.game
    daily = links.why_no_link(game) is None and links.query_for(game) == links.query_for(
        links.daily_game(day := links.today())
    )
    deal = f"the deal of {day.day} {day:%B %Y}" if daily else f"deal {game.seed}"
    about = [f"solo on {game.material.name}", "a set-up position" if game.start_position else deal]
    about += ["changed settings"] * bool(bests.changed_settings(game)) + list(game.house_rules.names)
    score = f"{session.totals(session.line[-1])[0]}{' in practice' * bool(session.practice_reasons)}"
    return f"Branchline, {', '.join(about)}: I scored {score}, and the planner {bests.planner_score(game)}."


class AfterGame(Panel):
    """Its buttons go with the game's result. It holds only the dialog that one of them opens."""

    def __init__(self, browser: BrowserSession, play: PlayModel, watch: Callable[[Game], None]) -> None:
        super().__init__("bl-dialog-holder", browser.notices)
        self.browser, self.play, self._watch = browser, play, watch
        self.dialog = Dialog(self.notices)
        self.hold([self.dialog])
        self.watch(play, self._draw, "moment")
        self._draw()

    def _draw(self) -> None:
        session = self.play.session
        alone = session.game.players == len(session.people) == 1
        if not (alone and session.scored and session.ended) or session.locked:
            self.play.after_game = None
            return
        self.play.after_game = tag(
            ".bl-after-game",
            button("Retry this deal", self.retry, title="As practice, since you have seen its cards"),
            button("Watch the planner", self.watch_planner, title="The planner bot plays this deal"),
            CHALLENGE not in session.practice and button("Copy my result", self.copy_result),
            button("Chart my scores", self.browser.show, "scores"),
        )

    @action
    def retry(self) -> None:
        self.browser.open(bests.dealt_again(self.play.session.game), [REPLAYED])

    @action
    def watch_planner(self) -> None:
        self._watch(self.play.session.game)

    @action
    def copy_result(self) -> None:
        session = self.play.session
        if reason := links.why_no_link(session.game):
            query, note = None, f"No link can deal this game, as {reason}. Download gives a file to send."
        else:
            query = links.query_for(session.game)
            note = "The link deals this game, with these settings, to anyone who can already open this page."
        self.dialog.pop_up("Your result", line_to_copy(result_line(session), query), tag("p.bl-note", note))
