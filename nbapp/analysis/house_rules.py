"""Which house rules each analysis can take into account."""

from nbapp.english import listing
from nbapp.errors import InputError, unknown
from nbapp.games.game import Game
from nbapp.games.house_rules import overrides
from nbapp.games.rails.view import RailView

_ANALYSES = {
    "odds": ("The odds", ("why_not", "ticket_value")),
    "ticket_advice": ("The ticket adviser", ("why_not",)),
    "blocker_forecast": ("The forecast", ("block",)),
    "best_possible": ("The best possible score", ("why_not", "bonus", "is_over")),
    "hint": ("A hint", ()),
    "review": ("The review", ()),
    "block_story": ("The story of a block", ()),
}
"""Each one's name in a sentence, and the hooks that could make its answer wrong."""
_EFFECTS = {
    "why_not": "ban moves",
    "ticket_value": "change what tickets are worth",
    "bonus": "change the score",
    "block": "choose black's link",
    "is_over": "end the game early",
}


def why_not_analyse(game: Game | RailView, analysis: str) -> str | None:
    """The sentence that says which house rule an analysis cannot take into account, or None."""
    if analysis not in _ANALYSES:
        raise unknown("analysis", analysis, _ANALYSES)
    subject, hooks = _ANALYSES[analysis]
    if analysis == "blocker_forecast" and getattr(game.rules, "segment", None) == "player":
        hooks += ("why_not",)
    for rule in game.rules.house:
        if effects := [_EFFECTS[hook] for hook in hooks if overrides(rule, hook)]:
            return f"{subject} cannot take the house rule {rule.name} into account, as it may {listing(effects)}."
    return None


def check_house_rules(game: Game | RailView, analysis: str) -> None:
    if reason := why_not_analyse(game, analysis):
        raise InputError(reason)
