"""What an experiment plays: each combination of game, map, bots and settings, checked before any starts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, product
from os import PathLike
from typing import Any

from nbapp import english
from nbapp.bots.registry import Bot, bot_name, find_bot, is_lineup
from nbapp.errors import InputError
from nbapp.games.game import Game, new_game
from nbapp.games.house_rules import HouseRule, HouseRules

NO_RULE = "none"
"""In the `house_rules` column, for the plain rules."""


@dataclass(frozen=True)
class ExperimentSetup:
    """One configuration. It is plain enough to be sent to another process."""

    game: str
    material: dict[str, Any]
    """The map or the deck, under that word."""
    settings: dict[str, Any]
    bots: tuple[str, ...]
    """By name, in the first game's seats."""
    labels: dict[str, Any]
    """The columns that tell its rows from those of other setups."""
    house_rules: HouseRules

    def deal(self, seed: int) -> Game:
        chosen = self.material | self.settings
        return new_game(self.game, players=len(self.bots), seed=seed, house_rules=self.house_rules, **chosen)

    def seatings(self) -> list[tuple[str, ...]]:
        """The different rotations of the bots. A table of one bot has one, as the rest would repeat its game."""
        return list(dict.fromkeys(self.bots[-i:] + self.bots[:-i] for i in range(len(self.bots))))


class Names:
    """Gives different things different names, even two lambdas or two drafts of one map."""

    def __init__(self) -> None:
        self.things: dict[str, Any] = {}

    def give(self, thing: Any, wanted: str) -> str:
        names = (f"{wanted} {n}" if n > 1 else wanted for n in count(1))
        return next(name for name in names if self.things.setdefault(name, thing) == thing)


def name_bots(bots: Iterable[str | Bot], names: Names) -> tuple[str, ...]:
    """A comma would split a name in the `seats` column."""
    return tuple(names.give(bot, bot_name(bot).replace(",", "")) for bot in bots)


def name_house_rules(rules: Iterable[HouseRule], names: Names) -> list[str]:
    """Instances of one class share a name unless their attributes differ."""
    names.give(None, NO_RULE)
    return [
        names.give((type(rule), repr(rule), repr(vars(rule))), rule.name.replace(",", "")) for rule in rules
    ]


def as_list(bots: Any) -> list[str | Bot]:
    return list(bots) if is_lineup(bots) else [bots]


def setups(
    fixed: Mapping[str, Any], sweep: Mapping[str, Iterable[Any]]
) -> tuple[list[ExperimentSetup], dict[str, str | Bot]]:
    """Every combination of the swept values, and the bots that they name."""
    bots, materials, rules = Names(), Names(), Names()
    found = [
        _setup({**fixed, **swept}, swept, bots, materials, rules) for swept in _combinations(fixed, sweep)
    ]
    for i, setup in enumerate(found):
        if any(setup.labels == other.labels for other in found[:i]):
            raise InputError(f"The sweep of {english.listing(sweep)} gives the same value twice.")
    return found, bots.things


def _combinations(fixed: Mapping[str, Any], sweep: Mapping[str, Iterable[Any]]) -> Iterator[dict[str, Any]]:
    if not isinstance(sweep, Mapping):
        raise InputError("sweep is a dict of lists, such as {'trains': [30, 45]}.")
    lists = []
    for name, values in sweep.items():
        if name == "seed":
            raise InputError("seed cannot be swept: every game already has its own. Ask for more games.")
        if fixed.get(name) is not None and name != "game":
            raise InputError(f"{name} is both set and swept; choose one.")
        lists.append(list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [])
        if not lists[-1]:
            raise InputError(f"The sweep of {name} needs a list of values, not {values!r}.")
    return (dict(zip(sweep, values, strict=True)) for values in product(*lists))


def _setup(
    chosen: dict[str, Any], swept: Mapping[str, Any], bots: Names, materials: Names, rules: Names
) -> ExperimentSetup:
    lineup = _lineup(chosen.pop("bots", None), chosen.get("players"))
    if len(lineup) > 1:
        chosen["players"] = len(lineup)
    if "house_rules" not in swept and chosen.get("house_rules") is None:
        chosen["house_rules"] = ()
    game = new_game(**chosen, seed=0)
    word, source = game.variant.material, chosen.get(game.variant.material)
    for bot in lineup:
        if bot not in bots.things.values():
            find_bot(bot, game.variant.engine)
    names = name_bots(lineup * (game.players // len(lineup)), bots)
    settings = {name: value for name, value in game.settings.items() if name in chosen}
    # As it was typed, so that the row can be given back to `branchline play`.
    typed = game.variant.default if source is None else source
    wanted = str(typed) if isinstance(typed, str | PathLike) else game.material.name
    labels = {
        "game": game.name,
        word: materials.give(game.material, wanted),
        "players": game.players,
        "settings": " ".join(f"{name}={str(value).lower()}" for name, value in settings.items()),
        **({"bots": ",".join(names)} if "bots" in swept else {}),
        **{setting_column(name, game): value for name, value in settings.items() if name in swept},
    }
    if game.house_rules or "house_rules" in swept:
        labels["house_rules"] = ",".join(name_house_rules(game.house_rules, rules)) or NO_RULE
    return ExperimentSetup(game.name, {word: game.material}, settings, names, labels, game.house_rules)


def setting_column(name: str, game: Game) -> str:
    """`tickets` and `stations` are settings, but results have those names first."""
    taken = name in game.scores()[0] or name in game.history.state.tallies()[0]
    return f"{name}_setting" if taken else name


def _lineup(bots: Any, players: Any) -> list[str | Bot]:
    """A lone bot fills every seat."""
    lineup = as_list("planner" if bots is None else bots)
    if not lineup:
        raise InputError("Name at least one bot.")
    if len(lineup) > 1 and players not in (None, len(lineup), str(len(lineup))):
        raise InputError(
            f"There are {len(lineup)} bots for {players} players; name one for each, or one for all."
        )
    return lineup
