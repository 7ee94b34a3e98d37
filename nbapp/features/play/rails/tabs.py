"""The side tabs of the rail games, and when each is offered."""

from nbapp.features.play.parts import TabEntry
from nbapp.session.game_session import GameSession


def _choosing(session: GameSession) -> bool:
    return not session.locked and session.can_act and session.view.offer is not None


def _black_to_come(session: GameSession) -> bool:
    return not session.locked and session.game.rules.blocker and session.can_act


def _some_line_ended(session: GameSession) -> bool:
    history = session.game.history
    return not session.locked and any(not n.children and not history.state_at(n).steps for n in history.nodes)


TABS = (
    TabEntry("Why", "nbapp.features.play.rails.why:Why", lambda session: session.game.rules.blocker),
    TabEntry(
        "Hint",
        "nbapp.features.play.coach.hint:HintTab",
        lambda session: not session.locked and session.can_act,
    ),
    TabEntry("Advice", "nbapp.features.play.coach.adviser:Adviser", _choosing),
    TabEntry("Forecast", "nbapp.features.play.coach.forecast:ForecastTab", _black_to_come),
    TabEntry(
        "Best", "nbapp.features.play.coach.best:BestTab", lambda session: not session.locked and session.ended
    ),
    TabEntry("Review", "nbapp.features.play.coach.review:ReviewTab", _some_line_ended),
)
