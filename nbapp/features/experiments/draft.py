"""The experiment that is being put together. Each browser tab has its own, which outlasts a reload."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from traitlets import HasTraits, Instance

from nbapp.errors import InputError
from nbapp.features.experiments.design import ExperimentDesign
from nbapp.formats.serialize import encode
from nbapp.games import catalogue
from nbapp.games.settings import checked
from nbapp.session.actions import action
from nbapp.session.browser_session import BrowserSession
from nbapp.session.traits import on_change


def usual_design(game: str) -> ExperimentDesign:
    variant = catalogue.variant(game)
    return ExperimentDesign(game, variant.bundled()[0], ("planner",) * variant.players[0])


class ExperimentDraft(HasTraits):
    design = Instance(ExperimentDesign)

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__(design=usual_design("rdt"))
        self.browser = browser
        if noted := browser.recall("experiment", ExperimentDesign):
            with suppress(InputError):
                self.set_design(noted)
        on_change(self, lambda: browser.remember(experiment=encode(self.design)), "design")
        on_change(browser.library, self._change, "own")

    def set_design(self, design: ExperimentDesign) -> None:
        """Values that are not on offer, such as a map that has been removed, are left out."""
        design.check()
        sweep = {}
        for name, values in design.sweep.items():
            options = self._options(design, name)
            sweep[name] = tuple(option for option in options if option in values) if options else values
        offered = design.key in self.browser.library.labels(design.variant)
        self.design = replace(design, sweep=sweep, key=design.key if offered else design.variant.bundled()[0])

    def _change(self, **changes: Any) -> None:
        self.set_design(replace(self.design, **changes))

    def _sweep(self, name: str, values: Iterable[Any]) -> None:
        self._change(sweep=self.design.sweep | {name: tuple(values)})

    def materials(self) -> dict[str, Any]:
        """The maps or decks that would be played, by key."""
        return {key: self.browser.library.load(self.design.variant, key) for key in self.design.keys}

    def options(self, name: str) -> Mapping[Any, str]:
        """The values to pick from, with their labels. Empty for a number, which is typed."""
        return self._options(self.design, name)

    def _options(self, design: ExperimentDesign, name: str) -> Mapping[Any, str]:
        variant = design.variant
        if name == variant.material:
            return self.browser.library.labels(variant)
        if name == "bots":
            return {bot: bot for bot in design.known_bots}
        if name == "house_rules":
            return {"": "none"} | {rule: rule for rule in design.offered_rules}
        if name == "players":
            return {n: str(n) for n in range(variant.players[0], variant.players[1] + 1)}
        about = design.offered_settings[name]
        return {False: "off", True: "on"} if about.kind is bool else about.choices

    @action
    def choose_game(self, game: str) -> None:
        old = self.design
        self.set_design(replace(usual_design(game), key=old.key, games=old.games, seed=old.seed))

    @action
    def choose_material(self, key: str) -> None:
        self._change(key=key)

    @action
    def choose_bot(self, place: int, bot: str | None) -> None:
        """The place may be the next free one. None takes the place away."""
        bots = self.design.bots
        self._change(bots=(*bots[:place], *([bot] if bot else []), *bots[place + 1 :]))

    def choose_settings(self, settings: dict[str, Any]) -> None:
        self._change(settings=settings)

    @action
    def tick_rule(self, name: str, ticked: bool) -> None:
        self._change(
            house_rules=(*(other for other in self.design.house_rules if other != name), *[name] * ticked)
        )

    @action
    def enter_games(self, games: int) -> None:
        self._change(games=games)

    @action
    def enter_seed(self, seed: int) -> None:
        self._change(seed=seed)

    @action
    def compare(self, name: str | None) -> None:
        """Start from every value, or from two: the one that is set, and another."""
        if name is None:
            return
        design, values = self.design, list(self.options(name))
        if name == design.variant.material:
            values = list(dict.fromkeys([design.key, *values]))[:2]
        elif name == "bots":
            values = ["planner", "novice"]  # the expert is slow, so it waits to be asked for
        elif not values:
            values = self._two_numbers(name)
        self._sweep(name, values)

    def _two_numbers(self, name: str) -> list[int]:
        """A setting's value, and the first of a few others that the rules allow."""
        design = self.design
        material = self.materials()[design.keys[0]]
        now = design.settings.get(name, getattr(design.variant.resolve_rules(material, {}), name))
        for other in (now - max(1, math.ceil(now / 3)), now + 1, now + 30):
            with suppress(InputError):
                design.variant.resolve_rules(material, checked(design.offered_settings, {name: other}))
                return [now, other]
        return [now]

    @action
    def toggle_value(self, name: str, value: Any) -> None:
        self._sweep(name, {*self.design.sweep[name]} ^ {value})

    @action
    def enter_values(self, name: str, text: str) -> None:
        settings, values = self.design.offered_settings, []
        for word in text.replace(",", " ").split():
            try:
                values.append(checked(settings, {name: word})[name])
            except InputError:
                label, (low, high) = settings[name].label, settings[name].limits
                raise InputError(
                    f"{label} must be whole numbers from {low} to {high}, not {word!r}."
                ) from None
        self._sweep(name, dict.fromkeys(values))

    @action
    def stop_comparing(self, name: str) -> None:
        self._change(sweep={other: values for other, values in self.design.sweep.items() if other != name})
