"""The side tabs of the rail games, and when each is offered."""

from nbapp.app.sitting import Sitting
from nbapp.widgets.play.parts import Tab


def _choosing(sitting: Sitting) -> bool:
    return not sitting.locked and sitting.can_act and sitting.view.offer is not None


def _black_to_come(sitting: Sitting) -> bool:
    return not sitting.locked and sitting.game.rules.blocker and sitting.can_act


def _some_line_ended(sitting: Sitting) -> bool:
    history = sitting.game.history
    return not sitting.locked and any(not n.children and not history.state_at(n).steps for n in history.nodes)


TABS = (
    Tab("Why", "nbapp.widgets.rails.why:Why", lambda sitting: sitting.game.rules.blocker),
    Tab("Hint", "nbapp.widgets.answers.hint:HintTab", lambda sitting: not sitting.locked and sitting.can_act),
    Tab("Advice", "nbapp.widgets.answers.adviser:Adviser", _choosing),
    Tab("Forecast", "nbapp.widgets.answers.forecast:ForecastTab", _black_to_come),
    Tab("Best", "nbapp.widgets.answers.best:BestTab", lambda sitting: not sitting.locked and sitting.ended),
    Tab("Review", "nbapp.widgets.answers.review:ReviewTab", _some_line_ended),
)
