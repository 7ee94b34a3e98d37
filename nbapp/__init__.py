"""Branchline: play a game, step through it, and see why each thing happened.

Names load when first used, so that `import nbapp` brings in no pandas, Plotly or widgets.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_HOMES = {
    "IllegalMove": "errors",
    "InputError": "errors",
    "Game": "games.game",
    "Map": "board.map",
    "Move": "games.protocol",
    "RailView": "games.rails.view:View",
    "BucketView": "games.bucket.view:View",
    "HouseRule": "games.house_rules",
    "set_up": "games.set_up",
    "load_map": "board.reading",
    "load_deck": "games.bucket.reading",
    "new_game": "games.game",
    "load_game": "games.record",
    "find_bot": "bots.registry",
    "play_out": "bots.registry",
    "ticket_values": "analysis.tickets",
    "printed_tickets": "analysis.tickets",
    "board_figure": "figures.board",
    "odds": "analysis.odds",
    "ticket_advice": "analysis.advice",
    "blocker_forecast": "analysis.forecast",
    "best_possible": "analysis.best",
    "odds_figure": "figures.odds",
    "advice_figure": "figures.answers",
    "forecast_figure": "figures.answers",
    "best_figure": "figures.answers",
    "simulate": "analysis.experiments",
    "reopen": "analysis.experiments",
    "compare": "analysis.comparison",
    "event_table": "analysis.events",
    "playtest": "analysis.playtest",
    "chart": "figures.charts",
    "lesson": "features.lessons.notebook",
    "hint": "analysis.coach.hints",
    "review": "analysis.coach.review",
    "dashboard": "dashboard",
    "panel": "dashboard",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nbapp' has no attribute {name!r}")
    module, _, attribute = _HOMES[name].partition(":")
    return getattr(import_module(f"nbapp.{module}"), attribute or name)


def __dir__() -> list[str]:
    return __all__


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Importing the module `nbapp.dashboard` must not hide the function of that name."""
        if name not in _HOMES or not isinstance(value, ModuleType):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
