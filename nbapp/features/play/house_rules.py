"""Telling the players which house rules are in force."""

from nbapp.games.game import Game
from nbapp.widgets import Html, join, tag


def house_rules(game: Game) -> Html:
    return join(
        tag(
            "p.bl-note",
            tag("strong", f"House rule {rule.name}"),
            rule.description and f": {rule.description}",
        )
        for rule in game.house_rules
    )
