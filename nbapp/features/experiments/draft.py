"""An experiment being put together on the page. It can name only built-in bots, so no visitor's code runs."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from nbapp.analysis.experiments import Experiment
from nbapp.bots.registry import BOTS
from nbapp.errors import InputError, unknown
from nbapp.games import catalogue
from nbapp.games.settings import checked, described
from nbapp.jobs.cores import shared
from nbapp.session.browser_session import BrowserSession

MOST_SETUPS = 24


def most_games() -> int:
    """The rows stay in the kernel's memory, and a shared server has many kernels."""
    return 5_000 if shared() else 100_000


class ExperimentDraft:
    def __init__(self, browser: BrowserSession, game: str) -> None:
        self.browser, self.variant = browser, catalogue.variant(game)
        self.bots = ["planner"] * self.variant.players[0]
        self.sweep: dict[str, list[Any]] = {}
        """What is compared: a setting, `players`, `bots`, or the maps or decks by their keys."""
        self.settings = described(self.variant.settings, self.variant.offered)

    @property
    def known_bots(self) -> tuple[str, ...]:
        return BOTS[self.variant.engine]

    def seat(self, place: int, bot: str | None) -> None:
        """Put a bot at a place, which may be the next free one. None takes the place away."""
        if bot is not None and bot not in self.known_bots:
            raise unknown("bot", bot, self.known_bots)
        bots = [*self.bots[:place], *([bot] if bot else []), *self.bots[place + 1 :]]
        if self.variant.players[0] <= len(bots) <= self.variant.players[1]:
            self.bots = bots

    def sweepable(self) -> dict[str, str]:
        """What could be compared, with its label."""
        word, (low, high) = self.variant.material, self.variant.players
        # Bots that can share a table are compared there.
        seats = {"players": "Number of players"} if low < high else {"bots": "Bots"}
        found = {word: f"{word.title()}s"} | seats
        return found | {name: about.label for name, about in self.settings.items()}

    def options(self, name: str) -> Mapping[Any, str]:
        """The values to pick from, with their labels. Empty for a number, which is typed."""
        if name == self.variant.material:
            return self.browser.materials(self.variant)
        if name == "bots":
            return {bot: bot for bot in self.known_bots}
        if name == "players":
            return {n: str(n) for n in range(self.variant.players[0], self.variant.players[1] + 1)}
        about = self.settings[name]
        return {False: "off", True: "on"} if about.kind is bool else about.choices

    def compare(self, name: str, material: Any) -> None:
        """Start from every value, or from two numbers: the usual one and a near one."""
        if name not in self.sweepable():
            raise unknown("setting", name, self.sweepable())
        values = list(self.options(name))[: 2 if name == self.variant.material else None]
        if name == "bots":
            values = ["planner", "novice"]  # the expert is slow, so it waits to be asked for
        if not values:
            usual = getattr(self.variant.resolve_rules(material, {}), name)
            values = [
                usual,
                usual - math.ceil(usual / 3) if usual > self.settings[name].limits[0] else usual + 1,
            ]
        self.sweep[name] = values

    def toggle(self, name: str, value: Any) -> None:
        chosen = {*self.sweep[name]} ^ {value}
        self.sweep[name] = [option for option in self.options(name) if option in chosen]

    def type_numbers(self, name: str, text: str) -> None:
        """Only a setting's own values are stored, so typed text never reaches a bot's name or a path."""
        if name not in self.settings:
            raise unknown("setting", name, self.settings)
        self.sweep[name] = [
            checked(self.settings, {name: word})[name] for word in text.replace(",", " ").split()
        ]

    def experiment(self, key: str, settings: Mapping[str, Any], games: int, seed: int) -> Experiment:
        """`key` is the map's or deck's. What is compared wins over what is set."""
        for name, values in self.sweep.items():
            if not values:
                raise InputError(f"Pick at least one value for “{self.sweepable()[name]}”, or remove it.")
        setups, word = math.prod(map(len, self.sweep.values())), self.variant.material
        if setups > MOST_SETUPS:
            raise InputError(f"That is {setups} combinations; the page compares at most {MOST_SETUPS}.")
        if setups * games > most_games():
            raise InputError(
                f"That is {setups * games:,} games in all; the page plays at most {most_games():,}."
            )
        if "players" in self.sweep and len(set(self.bots)) > 1:
            raise InputError("To compare numbers of players, choose the same bot for every seat.")
        sweep = {
            name: list(map(self._source, values)) if name == word else values
            for name, values in self.sweep.items()
        }
        fixed = {
            word: self._source(key),
            "bots": self.bots[0] if "players" in sweep else self.bots,
            **settings,
        }
        fixed = {name: value for name, value in fixed.items() if name not in sweep}
        return Experiment(self.variant.name, games, seed, fixed, sweep)

    def _source(self, key: str) -> Any:
        """A bundled one goes by its key, which is what `branchline play` takes."""
        return key if key in self.variant.bundled() else self.browser.material(self.variant, key)
