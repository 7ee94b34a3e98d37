"""A game as versioned JSON, and back. Loading plays every move again and checks it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbapp.errors import InputError
from nbapp.formats.files import read_bytes
from nbapp.formats.serialize import decode
from nbapp.games import catalogue
from nbapp.games.game import SEAT_COLOURS, Game, Seat
from nbapp.games.house_rules import HouseRule, HouseRules
from nbapp.games.record_writing import (
    FORMAT,
    RULES,
    VERSION,
    checked_path,
    dumps,
    entry,
    final_totals,
    header,
)

__all__ = ["dumps", "entry", "extend", "from_data", "header", "load_game", "loads"]

LARGEST = 20_000_000


@dataclass(frozen=True)
class _Entry:
    parent: int
    seat: int
    move: dict[str, Any]
    chance: tuple[str, ...]
    totals: list[int] | None = None


@dataclass(frozen=True)
class _Record:
    game: str
    players: int
    seed: int
    settings: dict[str, Any]
    seats: tuple[Seat, ...]
    deal: tuple[str, ...]
    moves: tuple[Any, ...]
    head: int
    position: dict[str, Any] = field(default_factory=dict)
    house_rules: tuple[str, ...] = ()
    comments: dict[str, str] = field(default_factory=dict)


def load_game(path: str | Path, *, house_rules: Iterable[HouseRule] = ()) -> Game:
    """Open a saved game. A damaged, edited or newer one is refused with the move or the version.

    Parameters
    ----------
    path : str or path
        A file written by `Game.save` or downloaded from the page.
    house_rules : list of HouseRule, optional
        A record only names its house rules, so give them here. Any that it does not name are left out.

    Returns
    -------
    Game
        With its branches and comments, at the move where it was saved.

    Examples
    --------
    >>> import nbapp, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "game.json")
    ...     nbapp.new_game("solo", seed=7).save(path)
    ...     nbapp.load_game(path).seed
    7
    """
    return loads(read_bytes(checked_path(path), LARGEST), str(path), house_rules)


def loads(text: str | bytes, name: str, house_rules: Iterable[HouseRule] = ()) -> Game:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(
            f"{name}, {place}: damaged, or not a saved game ({error.msg.split(' starting')[0].removesuffix(' at')})."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(f"{name}: not a saved game; it is not JSON text in UTF-8.") from None
    return from_data(data, name, house_rules)


def from_data(data: Any, name: str, house_rules: Iterable[HouseRule] = ()) -> Game:
    """`house_rules` are those on offer: the game takes the ones that its record names."""
    offered = HouseRules.checked(house_rules)
    try:
        _check_versions(data)
        return _replay(decode(_Record, data, "record"), data, offered)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error.__cause__


def _check_versions(data: Any) -> None:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("not a game saved by Branchline.")
    for key, words, known in (("version", "format version", VERSION), ("rules", "rules revision", RULES)):
        found = decode(int, data.get(key), f"its {words}")
        if found > known:
            raise InputError(
                f"it has {words} {found}, and this Branchline reads up to {known}. Upgrade to open it."
            )
        if found < 1:
            raise InputError(f"there is no {words} {found}.")


def _replay(record: _Record, data: dict[str, Any], offered: HouseRules) -> Game:
    variant = catalogue.variant(record.game)
    game = Game(
        variant,
        variant.restore(data.get(variant.material)),
        record.players,
        record.seed,
        record.settings,
        offered.named(record.house_rules),
        record.position,
    )
    if len(record.seats) != game.players or any(seat.colour not in SEAT_COLOURS for seat in record.seats):
        raise InputError(f"it needs a seat for each player, coloured one of {', '.join(SEAT_COLOURS)}.")
    game.seats = list(record.seats)
    if reason := _differs(record.deal, game.history.head.chance):
        raise InputError(f"the deal (move 0): {reason}")
    extend(game, record.moves)
    if not 0 <= record.head <= len(record.moves):
        raise InputError(f"its head is move {record.head}, but it holds {len(record.moves)} moves.")
    if record.head != game.history.head.id:
        game.history.go_to(game.history.nodes[record.head])
    nodes = {str(node.id): node for node in game.history.nodes}
    for number, text in record.comments.items():
        if number not in nodes:
            raise InputError(f"it has a comment on move {number!r:.20}, but holds {len(record.moves)} moves.")
        nodes[number].annotate(text)
    return game


def extend(game: Game, entries: Iterable[Any]) -> None:
    """Play the recorded moves that follow those a game already holds, checking each."""
    for number, item in enumerate(entries, len(game.history.nodes)):
        try:
            _play(game, number, decode(_Entry, item, "it"))
        except InputError as error:
            raise InputError(f"move {number}: {error}") from error.__cause__


def _play(game: Game, number: int, item: _Entry) -> None:
    history = game.history
    if not 0 <= item.parent < number:
        raise InputError(f"it follows move {item.parent}, which does not come before it.")
    if item.parent != history.head.id:
        history.go_to(history.nodes[item.parent])
    if not game.over and item.seat != game.seat:
        raise InputError(f"it is seat {item.seat}'s, but seat {game.seat} was to move.")
    fields = dict(item.move)
    game.play(game.move(decode(str, fields.pop("kind", None), "its kind"), **fields))
    if history.head.id != number:
        raise InputError(f"it repeats move {history.head.id}.")
    if reason := _differs(item.chance, history.head.chance):
        raise InputError(reason)
    if item.totals is not None and item.totals != (totals := final_totals(history.head)):
        now = f"ends it with {totals}" if totals else "does not end it"
        raise InputError(
            f"it ended the game with {item.totals}, and now {now}. Has a house rule been edited?"
        )


def _differs(recorded: tuple[str, ...], drawn: list[str]) -> str | None:
    for said, was in zip([*recorded, None], [*drawn, None], strict=False):
        if said != was:
            return f"the record has the draw {said!r} where its seed gives {was!r}; it has been edited."
    return None
