"""The side tabs of the rail games, and when each is offered."""

from nbapp.widgets import answers
from nbapp.widgets.play.parts import Tab

TABS = (
    Tab("Why", "nbapp.widgets.rails.why:Why", lambda sitting: sitting.game.rules.blocker),
    Tab(
        "Hint",
        "nbapp.widgets.rails.hint:Hint",
        lambda sitting: not sitting.locked and sitting.to_move is not None,
    ),
    *answers.TABS,
)
