"""Laying the rules out, with what the variant changes, and what the settings change, marked."""

from importlib import import_module

from nbapp.features.play.rules.goal import route_points
from nbapp.games.game import Game
from nbapp.widgets import Html, join, tag
from nbapp.widgets.assets import source
from nbapp.widgets.dialog import Dialog

KEYS = {
    "Enter": "Confirm",
    "Esc": "Cancel",
    "← →": "Step through the moves",
    "Home End": "First or latest move",
    "P": "Autoplay",
    "U": "Undo",
    "N": "New game",
    "?": "These rules",
}
MARKS = {"variant": "◆", "setting": "✱"}


def open_rules(dialog: Dialog, game: Game) -> None:
    where = "on" if game.variant.material == "map" else "with"
    title = f"Rules: {game.variant.title} {where} {game.material.name}"
    dialog.pop_up(
        title, tag("style", Html(source(__file__, "sheet.css", "goal.css"))), sheet(game), printable=True
    )


def sheet(game: Game) -> Html:
    """It reads nothing of the deal or the moves, so it can be shown to anyone."""
    engine = import_module(f"nbapp.features.play.rules.{game.variant.engine}")
    usual_rules = game.variant.resolve_rules(game.material, {})
    usual = engine.sections(game.material, usual_rules, game.players)
    varied = engine.variant_changes(game.material, usual_rules, game.players)
    sections: dict[str, list[str]] = engine.sections(game.material, game.rules, game.players)
    if game.start_position:
        sections["The deal"].insert(0, "This game began from a set-up position. A dealt one goes as follows.")
    marks = {
        text: "setting" if text not in usual.get(title, ()) else "variant" if text in varied else ""
        for title, sentences in sections.items()
        for text in sentences
    }
    meanings = {"variant": f"Differs from {engine.BASE_GAME}", "setting": "Changed for this game"}

    def line(words: object, mark: str) -> Html:
        sign = mark and tag("span.bl-rule-mark", MARKS[mark], role="img", aria_label=meanings[mark])
        return tag("li", sign, words, data_mark=mark or None)

    parts = [
        _section(
            title,
            (line(text, marks[text]) for text in sentences),
            title == "Points" and route_points(game.material),
        )
        for title, sentences in sections.items()
    ]
    if game.house_rules:
        house = (
            [tag("strong", rule.name), rule.description and f": {rule.description}"]
            for rule in game.house_rules
        )
        parts.insert(
            1, _section("House rules, which come first", (line(words, "setting") for words in house))
        )
    used = {*marks.values(), game.house_rules and "setting"}
    legend = [
        tag("span", f"{MARKS[mark]} {meanings[mark]}", data_mark=mark) for mark in MARKS if mark in used
    ]
    keys = (tag("span", tag("kbd", key), " ", deed) for key, deed in (engine.keys(game.rules) | KEYS).items())
    return join(
        legend and tag("p.bl-rule-legend", legend),
        tag(".bl-rule-sheet", parts),
        tag("section.bl-rule-keys", tag("h3", "Keys"), tag("p", keys)),
    )


def _section(title: str, lines: object, after: object = None) -> Html:
    return tag("section", tag("h3", title), tag("ul", lines), after)
