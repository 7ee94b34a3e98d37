"""The side tabs of the rail games, and when each is offered."""

from nbapp.features.play.side_tabs import TabEntry
from nbapp.session.game_session import GameSession


def _choosing(session: GameSession) -> bool:
    return not session.locked and session.can_act and session.view.offer is not None


def _black_to_come(session: GameSession) -> bool:
    return not session.locked and session.game.rules.blocker and session.can_act


def _some_line_ended(session: GameSession) -> bool:
    tips = (node for node in session.game.history.nodes if not node.children)
    return not session.locked and any(session.seat_to_move(tip) is None for tip in tips)


TABS = (
    TabEntry("Why", "rails.why:WhyTab", lambda session: session.game.rules.blocker),
    TabEntry(
        "Hint",
        "coach.hint:HintTab",
        lambda session: not session.locked and session.can_act,
    ),
    TabEntry("Advice", "coach.adviser:AdviceTab", _choosing),
    TabEntry("Forecast", "coach.forecast:ForecastTab", _black_to_come),
    TabEntry("Best", "coach.best:BestTab", lambda session: not session.locked and session.ended),
    TabEntry("Review", "coach.review:ReviewTab", _some_line_ended),
)
