"""Links that deal a game, such as `?game=solo&map=usa&deal=7`, and the deal of the day."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime
from difflib import get_close_matches
from urllib.parse import urlencode

from nbapp.errors import InputError, unknown
from nbapp.games import catalogue
from nbapp.games.game import Game, new_game

SCREENS = ("learn", "watch")
LONGEST_VALUE = 39
_OWN = ("game", "map", "deck", "deal", "players")


def today() -> date:
    """In UTC, so that the day turns everywhere at once."""
    return datetime.now(UTC).date()


def daily_seed(day: date) -> int:
    return int(f"{day:%Y%m%d}")


def daily_game(day: date) -> Game:
    return new_game("solo", "usa", seed=daily_seed(day))


def is_for_play(address: Mapping[str, str]) -> bool:
    return any(name in address for name in ("game", "deal", "join", *SCREENS))


def deal_from(address: Mapping[str, str]) -> Game:
    """The game that a link's query describes. The visitor has the first seat, and planners the others."""
    try:
        return _deal({name: value.strip().lower() for name, value in address.items()})
    except InputError as error:
        raise InputError(f"This link cannot be dealt. {error}") from None


def _deal(asked: dict[str, str]) -> Game:
    variant = catalogue.variant(asked.get("game", "solo")[:LONGEST_VALUE])
    known = {*_OWN, *(name for game in catalogue.GAMES for name in catalogue.variant(game).offered)}
    # Mail and chat programs add names of their own to a link. Only one that is nearly ours is a slip.
    for name, value in asked.items():
        if name not in known and get_close_matches(name[:LONGEST_VALUE].lower(), known, cutoff=0.75):
            raise unknown("setting", name[:LONGEST_VALUE], sorted(known))
        if name in known and len(value) > LONGEST_VALUE:
            raise InputError(f"Its {name} has more than {LONGEST_VALUE} characters.")
    material = {variant.material: variant.bundled()[0]} | asked
    if (key := material[variant.material]) not in variant.bundled():
        raise unknown(f"bundled {variant.material}", key, variant.bundled())
    game = new_game(
        variant.name,
        map=material.get("map"),
        deck=material.get("deck"),
        players=_number(asked, "players"),
        seed=daily_seed(today()) if asked.get("deal") == "today" else _number(asked, "deal"),
        house_rules=(),
        **{name: value for name, value in asked.items() if name in known and name not in _OWN},
    )
    game.seats[1:] = [replace(seat, bot="planner") for seat in game.seats[1:]]
    return game


def _number(asked: Mapping[str, str], name: str) -> int | None:
    if name not in asked:
        return None
    if not asked[name].removeprefix("-").isdecimal():
        raise InputError(f"Its {name} must be a whole number, not {asked[name]!r}.")
    return int(asked[name])


def _bundled_key(game: Game) -> str | None:
    variant = game.variant
    return next((key for key in variant.bundled() if variant.load(key).digest == game.material.digest), None)


def why_no_link(game: Game) -> str | None:
    if game.start_position:
        return "it began from a set-up position"
    if game.house_rules:
        return "it has a house rule"
    if _bundled_key(game) is None:
        return f"its {game.variant.material} does not come with Branchline"
    if len(str(game.seed)) > LONGEST_VALUE:
        return "its deal number is too long"
    return None


def query_for(game: Game) -> str:
    """What `deal_from` turns into this deal with these settings. Ask `why_no_link` first."""
    variant, key = game.variant, _bundled_key(game)
    asked = {"game": game.name, variant.material: key, "deal": game.seed}
    if game.players != game.variant.players[0]:
        asked["players"] = game.players
    # The bundled map's usual settings: a copy of it may have had others of its own.
    usual = variant.resolve_rules(variant.load(key), {})
    asked |= {name: value for name, value in game.settings.items() if value != getattr(usual, name)}
    return urlencode({name: str(value).lower() for name, value in asked.items()})
