"""The hint in Bucket List: what the planner would do, from the viewer's cards alone."""

from random import Random

from nbapp.bots.bucket import planner
from nbapp.features.play.coach.answer import CoachAnswer
from nbapp.games.bucket.words import move_text, purpose
from nbapp.games.protocol import Move
from nbapp.widgets import action, button, tag


class BucketHintAnswer(CoachAnswer):
    def advice(self) -> Move:
        return planner(self.session.view, self.session.moves(), Random(0))

    def draw(self) -> None:
        session = self.session
        advice = self.advice(), session.view, session.names
        self.text.show(
            tag("p.bl-note", "Knowing only what you know, the planner would:"),
            tag("p.bk-wanted", move_text(*advice)),
            tag("p", purpose(*advice)),
            tag("p", button("Play it", self.follow)),
        )

    @action
    def follow(self) -> None:
        self.session.play(self.advice())
