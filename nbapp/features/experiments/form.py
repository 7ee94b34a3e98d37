"""Choosing what an experiment plays and compares."""

from typing import Any

import ipywidgets
from markupsafe import Markup

from nbapp.analysis.experiments import Experiment
from nbapp.errors import InputError
from nbapp.features.experiments.draft import ExperimentDraft
from nbapp.games import catalogue
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import HtmlView, Panel, box, button, icon, select, tag
from nbapp.widgets.forms import MaterialPicker, SettingsForm
from nbapp.widgets.markup import action
from nbapp.widgets.panel import set_hidden


class DesignForm(Panel):
    def __init__(self, parent: Panel, browser: BrowserSession) -> None:
        super().__init__("bl-stack", parent)
        self.browser, self.design = browser, ExperimentDraft(browser, "rdt")
        self.top, self.middle, self.fold = (HtmlView(self, "bl-stack") for _ in range(3))
        self.picker = MaterialPicker(self, browser, self.design.variant, self._material_changed)
        self.settings = SettingsForm(self)
        self.games = ipywidgets.BoundedIntText(200, min=1, max=1_000_000, description="Games of each")
        self.seed = ipywidgets.Text("0", description="Seed", tooltip="The same seed gives the same deals.")
        self.unfolded = False
        sizes = box("bl-form", self.games, self.seed)
        self.hold([self.top, self.picker, self.middle, sizes, self.fold, self.settings])
        browser.materials_changed.listen(self._draw)
        self._material_changed()

    def experiment(self) -> Experiment:
        seed = self.seed.value.strip()
        if not (seed.isdecimal() and len(seed) < 40):
            raise InputError(f"A seed is a whole number, not {seed!r}.")
        return self.design.experiment(
            self.picker.list.value, self.settings.chosen, self.games.value, int(seed)
        )

    def _material_changed(self) -> None:
        self._draw()
        self.settings.show(self.design.variant, self.picker.material, self.settings.chosen)

    def _draw(self) -> None:
        design = self.design
        titles = {name: catalogue.variant(name).title for name in catalogue.GAMES}
        self.top.show(
            tag("h2", "New experiment"),
            tag("label.bl-field", tag("span", "Game"), select("Game", titles, design.variant.name, "game")),
        )
        room = len(design.bots) < design.variant.players[1] and "players" not in design.sweep
        more = {name: label for name, label in design.sweepable().items() if name not in design.sweep}
        seats = tag(
            ".bl-row",
            map(self._bot, range(len(design.bots))),
            room and button("Add a bot", "seat", len(design.bots), "planner", cls="bl-link"),
        )
        self.middle.show(
            "bots" not in design.sweep and [tag("h3", "Bots"), seats],
            tag("h3", "Compare"),
            map(self._comparison, design.sweep),
            select("Add something to compare", {None: "Add something to compare…"} | more, None, "compare"),
        )
        changed = f" ({len(self.settings.chosen)} changed)" * bool(self.settings.chosen and not self.unfolded)
        self.fold.show(
            button(f"Settings for every game{changed}", "fold", cls="bl-link", aria_expanded=self.unfolded)
        )
        set_hidden(self.settings, not self.unfolded)
        set_hidden(self.picker, design.variant.material in design.sweep)

    def _bot(self, place: int) -> Markup:
        design = self.design
        spare = len(design.bots) > design.variant.players[0]
        return tag(
            "span.bl-pair",
            select(
                f"Bot {place + 1}",
                {name: name for name in design.known_bots},
                design.bots[place],
                "seat",
                place,
            ),
            spare
            and button(
                icon("close"), "seat", place, None, cls="bl-quiet", aria_label=f"Remove bot {place + 1}"
            ),
        )

    def _comparison(self, name: str) -> Markup:
        label, values = self.design.sweepable()[name], self.design.sweep[name]
        choices = [
            button(text, "toggle", name, value, aria_pressed=value in values)
            for value, text in self.design.options(name).items()
        ]
        typed = ", ".join(map(str, values))
        field = tag(
            "input.bl-input.bl-grow",
            value=typed,
            aria_label=f"{label}: values",
            data_change=action("numbers", name),
        )
        drop = button(icon("close"), "drop", name, cls="bl-quiet", aria_label=f"Stop comparing {label}")
        return tag(
            ".bl-comparison",
            tag(".bl-row", tag("strong.bl-grow", label), drop),
            tag(".bl-row", choices or field),
            role="group",
            aria_label=label,
        )

    def act(self, name: str, *arguments: Any) -> None:
        super().act(name, *arguments)
        self._draw()

    def do_game(self, name: str) -> None:
        self.design = ExperimentDraft(self.browser, name)
        self.picker.offer(self.design.variant)
        self.settings.chosen = {}
        self._material_changed()

    def do_seat(self, place: int, bot: str | None) -> None:
        self.design.seat(place, bot)

    def do_compare(self, name: str | None) -> None:
        if name:
            self.design.compare(name, self.picker.material)

    def do_toggle(self, name: str, value: Any) -> None:
        self.design.toggle(name, value)

    def do_numbers(self, name: str, text: str) -> None:
        self.design.type_numbers(name, text)

    def do_drop(self, name: str) -> None:
        self.design.sweep.pop(name, None)

    def do_fold(self) -> None:
        self.unfolded = not self.unfolded
