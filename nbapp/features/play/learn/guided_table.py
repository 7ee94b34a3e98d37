"""The real table, under the guide's words."""

from __future__ import annotations

import json
from collections.abc import Callable

from markupsafe import Markup
from traitlets import Int, Unicode

from nbapp.english import count
from nbapp.errors import refuse
from nbapp.features.play.game_view import GameView
from nbapp.features.play.handover import PRIMARY
from nbapp.features.play.learn.guided_game import LEARNER, READ_FIRST, GuidedGame, GuideStage
from nbapp.features.play.learn.progress import GuideProgress
from nbapp.features.play.model import Annotation
from nbapp.figures import marks
from nbapp.games.protocol import Move
from nbapp.session.game_session import GameSession
from nbapp.widgets import Html, Panel, button, icon, join, tag
from nbapp.widgets.assets import source


class GuidedSession(GameSession):
    """It adds the guide's objections to the rules', and leaves the rival to the script."""

    stage_number = Int()
    reply = Unicode()
    """To the last move that the guide held back at this stage."""

    def __init__(self, progress: GuideProgress) -> None:
        self.progress, self.guided = progress, progress.guided
        super().__init__(self.guided.game)
        self.locked = "This is an earlier move. The guide goes on from the latest."

    def follow_guide(self) -> None:
        with self.hold_trait_notifications():
            self.stage_number, self.reply = self.guided.index, ""
            self.run_bots(since=self.last_move_number)

    def why_not_act(self) -> str | None:
        stage = self.guided.stage
        if stage is None:
            return "This guided game is over."
        return super().why_not_act() or (None if stage.wanted else READ_FIRST)

    def why_not(self, move: Move) -> str | None:
        return super().why_not(move) or self.guided.objection(move)

    def payments(self, move: Move) -> list[Move]:
        """A route that the guide holds back is answered when it is picked, and not after Claim."""
        ways = super().payments(move)
        if move.kind != "claim":
            return ways
        objections = [self.guided.objection(way) or "" for way in ways]
        self.reply = min(objections)
        return [] if self.reply else ways

    def play(self, move: Move) -> None:
        refuse(super().why_not(move))
        if objection := self.guided.objection(move):
            self.reply = objection
        else:
            self.progress.enter(move)


def outcome(guided: GuidedGame) -> str:
    game = guided.game
    own, *others = (score["total"] for score in game.scores())
    if not others:
        return f"You scored {count(own, 'point')}."
    result = (
        "You won"
        if game.winners == [LEARNER]
        else "You shared the win"
        if LEARNER in game.winners
        else "You lost"
    )
    return f"{result}, {own} to {others[0]}.".replace("-", "−")


class GuidedTable(Panel):
    css = source(__file__, "learn.css")

    def __init__(self, progress: GuideProgress, onward: Callable[[], Html | None]) -> None:
        """`onward` gives the host's buttons, which follow the guide's own."""
        super().__init__("lg-game lg-table", progress.notices)
        self.progress, self.onward = progress, onward
        self.guide = self.html_view("lg-guide")
        self.session = GuidedSession(progress)
        self.view = GameView(self.session, notices=self.notices)
        self.hold([self.guide, self.view])
        self.watch(progress, self._follow)
        self.watch(self.view.play, self.draw, "moment")
        self.watch(self.view.play, self._point_at_board, "moment", "annotation")
        self.watch(self.view.play, self._answer_pick, "picks")
        self._follow()

    def _answer_pick(self) -> None:
        """Like a route, an action of Bucket List is answered when it is picked, and not after Confirm."""
        play = self.view.play
        if play.engine == "bucket" and (move := play.draft.move):
            self.session.reply = self.session.guided.objection(move) or ""

    def _follow(self) -> None:
        if self.session.guided is not self.progress.guided:
            self.session = GuidedSession(self.progress)
            self.view.play.open(self.session)
        self.session.follow_guide()
        self.draw()
        self._point_at_board()

    def _point_at_board(self) -> None:
        """Unless a side tab is drawing on it."""
        play, stage = self.view.play, self.session.guided.stage
        if stage and (stage.routes or stage.towns) and self.session.live and play.annotation == Annotation():
            board = self.session.game.material
            links = [board.track(route).link for route in stage.routes]
            play.annotation = Annotation([*marks.lit_links(board, links), *marks.rings(board, stage.towns)])

    def draw(self) -> None:
        progress, session, guided = self.progress, self.session, self.session.guided
        stage, stages = guided.stage, len(guided.script.stages)
        if not session.live:
            words = tag("p.lg-ask", session.locked)
            buttons = button("Back to the game", session.go_to_latest, cls=PRIMARY)
        elif stage:
            words = self._words(stage)
            buttons = join(
                not stage.wanted
                and button("Next", progress.read_on, guided.index, cls=PRIMARY, aria_keyshortcuts="Enter"),
                self.onward(),
            )
        else:
            words = tag("p", tag("strong.lg-ask", outcome(guided)), " ", guided.script.parting)
            buttons = join(self.onward(), button("Start again", progress.start_again, cls="bl-quiet"))
        back = button(
            icon("undo"),
            progress.go_back,
            cls="bl-quiet",
            title="Back one step",
            aria_label="Back one step",
            disabled=not guided.entries,
        )
        place = f"{guided.index + 1} of {stages}" if stage else "Done"
        self.guide.show(
            tag(".lg-words", words, role="status", data_stage=f"{guided.script.name} {guided.index}"),
            tag(".lg-place", back, tag("span.bl-note", place)),
            tag(".lg-buttons", buttons, cls=None if stage else "lg-over"),
            session.live and stage and self._pointer(stage),
        )

    def _words(self, stage: GuideStage) -> Html:
        guided, reply = self.session.guided, self.session.reply
        return join(
            tag(
                "p",
                (tag("span.lg-news", line, " ") for line in guided.news),
                (tag("span.lg-rule", line, " ") for line in guided.rules),
            ),
            tag(
                "p",
                stage.say,
                " ",
                tag("strong.lg-ask", reply or stage.ask, cls="lg-reply" if reply else None),
            ),
        )

    def _pointer(self, stage: GuideStage) -> Html | None:
        """A frame round the button that is asked for, which is in another view's markup."""
        if not stage.control:
            return None
        guided = self.session.guided
        here = f'.lg-game:has([data-stage="{guided.script.name} {guided.index}"])'
        key = json.dumps(json.dumps(list(stage.control), ensure_ascii=False)[:-1], ensure_ascii=False)
        return tag("style", Markup(f"{here} [data-act^={key}] {{ animation: var(--lg-pointer) }}"))
