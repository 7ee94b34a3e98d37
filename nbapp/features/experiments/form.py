"""Choosing what an experiment plays and compares."""

from typing import Any

from traitlets import Bool

from nbapp.bots.registry import describe_bot
from nbapp.features.experiments.design import SEEDS, most_games
from nbapp.features.experiments.draft import ExperimentDraft
from nbapp.games import catalogue
from nbapp.widgets import (
    Html,
    Panel,
    action,
    button,
    checkbox,
    icon,
    labelled,
    number_field,
    select,
    set_hidden,
    tag,
    text_field,
)
from nbapp.widgets.forms import SettingsForm, material_select


class ExperimentSettings(SettingsForm):
    """The settings for every game. The draft holds them."""

    def __init__(self, draft: ExperimentDraft) -> None:
        super().__init__(draft.design.game, notices=draft.browser.notices)
        self.draft = draft

    @action
    def choose(self, name: str, value: Any) -> None:
        self.draft.choose_settings(self.with_choice(name, value))


class ExperimentForm(Panel):
    settings_open = Bool()

    def __init__(self, draft: ExperimentDraft) -> None:
        super().__init__("bl-stack", draft.browser.notices)
        self.draft, self.library = draft, draft.browser.library
        self.fields, self.settings = self.html_view("bl-stack"), ExperimentSettings(draft)
        self.hold([self.fields, self.settings])
        self.watch(draft, self._draw, "design")
        self.watch(self.library, self._draw, "own")
        self.watch(self, self._draw, "settings_open")
        self._draw()

    def _draw(self) -> None:
        draft, design = self.draft, self.draft.design
        variant, word = design.variant, design.variant.material
        titles = {name: catalogue.variant(name).title for name in catalogue.GAMES}
        room = len(design.bots) < variant.players[1] and "players" not in design.sweep
        more = {name: label for name, label in design.sweepable().items() if name not in design.sweep}
        seats = tag(
            ".bl-row",
            map(self._bot, range(len(design.bots))),
            room and button("Add a bot", draft.choose_bot, len(design.bots), "planner", cls="bl-link"),
        )
        habits = tag("p.bl-note", " ".join(map(describe_bot, dict.fromkeys(design.bots))))
        rules = [
            checkbox(name, name in design.house_rules, draft.tick_rule, name, title=rule.description)
            for name, rule in design.offered_rules.items()
            if name not in design.sweep.get("house_rules", ())
        ]
        changed = f" ({len(design.fixed_settings)} changed)" * bool(design.fixed_settings)
        self.fields.show(
            tag("h2", "New experiment"),
            tag(
                ".bl-form",
                labelled("Game", select("Game", titles, design.game, draft.choose_game)),
                word not in design.sweep
                and labelled(
                    word.title(), material_select(self.library, variant, design.key, draft.choose_material)
                ),
            ),
            tag(".bl-stack", "bots" not in design.sweep and [tag("h3", "Bots"), seats, habits]),
            bool(rules) and tag("", tag("h3", "House rules for every game"), rules),
            tag("h3", "Compare"),
            tag(
                ".bl-stack",
                map(self._comparison, design.sweep),
                select(
                    "Add something to compare",
                    {None: "Add something to compare…"} | more,
                    None,
                    draft.compare,
                ),
            ),
            tag(
                ".bl-form",
                labelled(
                    "Games of each",
                    number_field("Games of each", design.games, (1, most_games()), draft.enter_games),
                ),
                labelled(
                    "Seed",
                    number_field("Seed", design.seed, SEEDS, draft.enter_seed),
                    title="The same seed gives the same deals.",
                ),
                button(
                    f"Settings for every game{changed}",
                    self.toggle_settings,
                    cls="bl-link",
                    aria_expanded=self.settings_open,
                ),
            ),
        )
        set_hidden(self.settings, not self.settings_open)
        if self.settings_open:
            self.settings.show(variant, list(draft.materials().values()), design.settings)
            self.settings.left_out = tuple(design.sweep)

    def _bot(self, place: int) -> Html:
        design, choose = self.draft.design, self.draft.choose_bot
        names = {name: name for name in design.known_bots}
        remove = button(
            icon("close"), choose, place, None, cls="bl-quiet", aria_label=f"Remove bot {place + 1}"
        )
        return tag(
            "span.bl-pair",
            select(f"Bot {place + 1}", names, design.bots[place], choose, place),
            len(design.bots) > design.variant.players[0] and remove,
        )

    def _comparison(self, name: str) -> Html:
        draft = self.draft
        label, values = draft.design.sweepable()[name], draft.design.sweep[name]
        choices = [
            button(text, draft.toggle_value, name, value, aria_pressed=value in values)
            for value, text in draft.options(name).items()
        ]
        typed = ", ".join(map(str, values))
        drop = button(
            icon("close"), draft.stop_comparing, name, cls="bl-quiet", aria_label=f"Stop comparing {label}"
        )
        return tag(
            ".bl-comparison",
            tag(".bl-row", tag("strong.bl-grow", label), drop),
            tag(
                ".bl-row",
                choices or text_field(f"{label}: values", typed, draft.enter_values, name, cls="bl-grow"),
            ),
            role="group",
            aria_label=label,
        )

    @action
    def toggle_settings(self) -> None:
        self.settings_open = not self.settings_open
