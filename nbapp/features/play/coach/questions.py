"""What the coach can be asked in each engine's games, and when. An answer is imported only once it is asked for."""

from collections.abc import Callable
from typing import NamedTuple

from nbapp.analysis.house_rules import why_not_analyse
from nbapp.session.game_session import GameSession
from nbapp.static_site import why_not_here


class CoachQuestion(NamedTuple):
    label: str
    blurb: str
    home: str
    """The CoachAnswer's `module:Class`, within this package."""
    fits: Callable[[GameSession], bool]
    why_not: Callable[[GameSession], str | None] = lambda session: None
    practice: str | None = None
    """For help with a move: the reason for practice that is stored with the game."""

    def costs_nothing(self, session: GameSession) -> bool:
        """Whether showing the answer would leave the game's reasons for practice as they are."""
        over = session.seat_to_move(session.line[0].tip()) is None
        return over or self.practice in (None, *session.practice)


def _in_play(session: GameSession) -> bool:
    return session.to_move is not None


def _some_line_ended(session: GameSession) -> bool:
    tips = (node for node in session.game.history.nodes if not node.children)
    return any(session.seat_to_move(tip) is None for tip in tips)


def _hint(blurb: str, home: str) -> CoachQuestion:
    return CoachQuestion("Hint", blurb, home, _in_play, GameSession.why_not_act, "a hint")


QUESTIONS = {
    "rails": (
        CoachQuestion(
            "Rank tickets",
            "Every choice, by its points and the fewest trains that it takes.",
            "adviser:AdviceAnswer",
            lambda session: session.can_act and session.view.offer is not None,
            lambda session: why_not_analyse(session.game, "ticket_advice"),
            "the adviser",
        ),
        _hint("The best few moves, and why.", "hint:HintAnswer"),
        CoachQuestion(
            "Forecast",
            "The chance that black blocks each link next.",
            "forecast:ForecastAnswer",
            lambda session: session.game.rules.blocker and _in_play(session),
            lambda session: session.why_not_act() or why_not_analyse(session.game, "blocker_forecast"),
            "the forecast",
        ),
        CoachQuestion("Review", "The moves that cost most.", "review:ReviewAnswer", _some_line_ended),
        CoachQuestion(
            "Best possible",
            "The most that these tickets could have scored.",
            "best:BestAnswer",
            lambda session: session.ended,
            lambda session: (
                why_not_here("The best possible score") or why_not_analyse(session.game, "best_possible")
            ),
        ),
    ),
    "bucket": (_hint("What the planner would do, and why.", "bucket_hint:BucketHintAnswer"),),
}
"""By engine. Of those that fit a moment, the first is the one that it calls for."""
