"""An experiment as the page describes it. It can name only what is on offer, never a file."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nbapp.analysis.experiments import Experiment
from nbapp.bots.registry import BOTS
from nbapp.english import listing
from nbapp.errors import InputError, unknown
from nbapp.games import catalogue
from nbapp.games.house_rules import HouseRule
from nbapp.games.protocol import Variant
from nbapp.games.settings import SettingInfo, checked, described, in_words
from nbapp.jobs.cores import shared
from nbapp.session.house_rules import for_game, offered_house_rules

MOST_SETUPS = 24
SEEDS = 0, 10**12 - 1


def most_games() -> int:
    """The rows stay in the kernel's memory, and a shared server has many kernels."""
    return 5_000 if shared() else 100_000


@dataclass(frozen=True)
class ExperimentDesign:
    game: str
    key: str
    """Of the map or deck, in the visitor's library."""
    bots: tuple[str, ...]
    sweep: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    """What is compared: a setting, `players`, `bots`, maps or decks by key, or house rules by name ("" for none)."""
    settings: dict[str, Any] = field(default_factory=dict)
    games: int = 200
    seed: int = 0
    house_rules: tuple[str, ...] = ()
    """For every game, by name."""

    @property
    def variant(self) -> Variant:
        return catalogue.variant(self.game)

    @property
    def known_bots(self) -> tuple[str, ...]:
        return BOTS[self.variant.engine]

    @property
    def offered_settings(self) -> dict[str, SettingInfo]:
        return described(self.variant.settings, self.variant.offered)

    @property
    def offered_rules(self) -> dict[str, HouseRule]:
        return {rule.name: rule for rule in for_game(offered_house_rules(), self.variant)}

    @property
    def fixed_rules(self) -> list[str]:
        return [name for name in self.house_rules if name not in self.sweep.get("house_rules", ())]

    @property
    def keys(self) -> tuple[str, ...]:
        """Of the maps or decks that are played."""
        return self.sweep.get(self.variant.material) or (self.key,)

    @property
    def fixed_settings(self) -> dict[str, Any]:
        """What is compared wins over what is set."""
        return {name: value for name, value in self.settings.items() if name not in self.sweep}

    def sweepable(self) -> dict[str, str]:
        """What could be compared, with its label."""
        word, (low, high) = self.variant.material, self.variant.players
        # Bots that can share a table are compared there.
        seats = {"players": "Number of players"} if low < high else {"bots": "Bots"}
        found = (
            {word: f"{word.title()}s"}
            | seats
            | ({"house_rules": "House rules"} if self.offered_rules else {})
        )
        return found | {name: about.label for name, about in self.offered_settings.items()}

    def check(self) -> None:
        """Refuse a design that the form could not have made."""
        low, high = self.variant.players
        for bot in (*self.bots, *self.sweep.get("bots", ())):
            if bot not in self.known_bots:
                raise unknown("bot", bot, self.known_bots)
        if not (low <= len(self.bots) <= high and self.games > 0 and SEEDS[0] <= self.seed <= SEEDS[1]):
            raise InputError("The number of bots, the number of games or the seed is out of range.")
        checked(self.offered_settings, self.settings)
        for name in filter(None, (*self.house_rules, *self.sweep.get("house_rules", ()))):
            if name not in self.offered_rules:
                raise InputError(
                    f"The experiment needs the house rule {name}, which this server does not offer."
                )
        for name, values in self.sweep.items():
            if name not in self.sweepable():
                raise unknown("setting", name, self.sweepable())
            for value in values if name in self.offered_settings else ():
                checked(self.offered_settings, {name: value})

    def experiment(self, materials: Mapping[str, Any]) -> Experiment:
        """`materials` has the map or deck for each of `keys`."""
        self.check()
        for name, values in self.sweep.items():
            if not values:
                raise InputError(f"Pick at least one value for “{self.sweepable()[name]}”, or remove it.")
        setups, word = math.prod(map(len, self.sweep.values())), self.variant.material
        if setups > MOST_SETUPS:
            raise InputError(f"That is {setups} combinations; the page compares at most {MOST_SETUPS}.")
        if (games := setups * self.games) > most_games():
            raise InputError(f"That is {games:,} games in all; the page plays at most {most_games():,}.")
        if "players" in self.sweep and len(set(self.bots)) > 1:
            raise InputError("To compare numbers of players, choose the same bot for every seat.")
        # A bundled one goes by its key, which is what `branchline play` takes.
        sources = [key if key in self.variant.bundled() else materials[key] for key in self.keys]
        sweep = {name: sources if name == word else values for name, values in self.sweep.items()}
        fixed = {word: sources[0], "bots": self.bots[0] if "players" in sweep else self.bots, **self.settings}
        if rules := [self.offered_rules[name] for name in self.fixed_rules]:
            fixed["house_rules"] = rules
        if "house_rules" in sweep:
            sweep["house_rules"] = [
                [*rules, self.offered_rules[name]] if name else rules for name in self.sweep["house_rules"]
            ]
        fixed = {name: value for name, value in fixed.items() if name not in sweep}
        return Experiment(self.game, self.games, self.seed, fixed, sweep)

    def caption(self) -> str:
        """What every game had in common."""
        chosen = in_words(self.variant.settings, self.fixed_settings).values()
        bots = self.bots[:1] if "players" in self.sweep else self.bots
        parts = [f"Bots: {listing(bots)}"] * ("bots" not in self.sweep)
        parts += [f"House rule: {name}" for name in self.fixed_rules]
        parts += [f"{label}: {value}" for label, value in chosen]
        return ". ".join([*parts, f"Seed: {self.seed}."])
