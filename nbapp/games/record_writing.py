"""Writing a game as versioned JSON. It lies below `Game`, which saves itself; `record` reads."""

import json
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from nbapp.errors import InputError
from nbapp.formats.files import write_bytes
from nbapp.formats.serialize import encode
from nbapp.games.history import History, Node
from nbapp.games.house_rules import HouseRules
from nbapp.games.protocol import Variant

FORMAT = "branchline-game"
VERSION = 2
"""Of the layout. A change needs a migration here and a sample in tests/samples."""
RULES = 1
"""Of the rules. A fix that changes what is legal, or what a seed picks, must raise this and keep
the old behaviour for records that carry the old number."""
_ADDED_SETTINGS = {"black_trains", "travel_cost", "steal_country_cost", "recycle_cost", "steal_card_cost"}
"""Written only when changed, so that a release without them still opens a version 1 record."""


class Recordable(Protocol):
    variant: Variant
    material: Any
    players: int
    seed: int
    seats: Any
    start_position: dict[str, Any]
    history: History

    @property
    def settings(self) -> dict[str, Any]: ...

    @property
    def house_rules(self) -> HouseRules: ...


def entry(game: Recordable, node: Node) -> dict[str, Any]:
    """A move as the record holds it. Moves count from 1; a parent of 0 is the deal."""
    assert node.parent
    assert node.move
    move = {"kind": node.move.kind, **encode(node.move)}
    written = {"parent": node.parent.id, "seat": node.seat, "move": move, "chance": node.chance}
    # A house rule's code can be edited, and only the ending would show it.
    return written | {"totals": totals} if game.house_rules and (totals := final_totals(node)) else written


def final_totals(node: Node) -> list[int] | None:
    """Each seat's score, if this move ended the game."""
    return next((list(e.get("totals") or e["scores"]) for e in node.events if e["type"] == "end"), None)


def header(game: Recordable) -> dict[str, Any]:
    """All of a record but its moves and head. Only `comments`, and with them `version`, change after the deal."""
    comments = {str(node.id): node.comment for node in game.history.nodes if node.comment}
    optional = {"position": game.start_position, "house_rules": game.house_rules.names, "comments": comments}
    version_2 = {key: value for key, value in optional.items() if value}
    return {
        "format": FORMAT,
        "version": VERSION if version_2 else 1,
        "rules": RULES,
        "game": game.variant.name,
        "players": game.players,
        "seed": game.seed,
        "settings": _recorded_settings(game),
        "seats": encode(game.seats),
        game.variant.material: game.material.to_record(),
        "deal": game.history.nodes[0].chance,
        **version_2,
    }


def _recorded_settings(game: Recordable) -> dict[str, Any]:
    usual = game.variant.settings()
    return {
        name: value
        for name, value in game.settings.items()
        if name not in _ADDED_SETTINGS or value != getattr(usual, name)
    }


def dumps(game: Recordable) -> str:
    """The record, a move to a line."""

    def text(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    fields = [f"{text(key)}: {text(value)}" for key, value in header(game).items()]
    moves = ",\n".join(text(entry(game, node)) for node in game.history.nodes[1:])
    return (
        "{\n" + ",\n".join([*fields, f'"moves": [\n{moves}\n]', f'"head": {game.history.head.id}']) + "\n}\n"
    )


def save_game(game: Recordable, path: str | Path) -> None:
    write_bytes(checked_path(path), dumps(game).encode())


def checked_path(path: Any) -> Path:
    if not isinstance(path, str | PathLike):
        raise InputError(f"path must be a file's name or a Path, not {path!r:.60}.")
    return Path(path)
