"""Arguments and output that several commands share. Data goes to stdout, all else to stderr."""

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from nbapp.english import count
from nbapp.errors import InputError
from nbapp.formats.safe_csv import to_csv
from nbapp.games.game import Game

OWN_FLAGS = {
    "players": "--bots",
    "seed": "--seed",
    "map": "--map",
    "deck": "--deck",
    "game": "GAME",
    "house_rules": "--house-rule",
}
HEADINGS = {
    "city_a": "from",
    "city_b": "to",
    "tickets_won": "tickets completed",
    "tickets_lost": "tickets missed",
}
"""For people, where a column's name for programs will not do."""


def map_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", metavar="MAP", help="a bundled map, such as usa, or a path")


def house_rule_argument(parser: argparse.ArgumentParser) -> None:
    """Give `args.house_rules` to `load_house_rules`."""
    parser.add_argument(
        "--house-rule",
        action="append",
        default=[],
        dest="house_rules",
        metavar="FILE.py:NAME",
        help="a house rule written in Python; may be repeated",
    )


def game_arguments(parser: argparse.ArgumentParser) -> None:
    """What is played, with what, and by whom."""
    parser.add_argument(
        "game",
        metavar="GAME",
        help="solo (against the blocker), rdt (Random Destination Tickets), classic (the base game) "
        "or bucket (Bucket List)",
    )
    parser.add_argument("--map", help="a bundled map or a path (default: usa)")
    parser.add_argument("--deck", help="for bucket: world-tour, or a deck's path (default: bucket-list)")
    parser.add_argument(
        "--bots",
        metavar="BOT,BOT",
        type=lambda text: [name.strip() for name in text.split(",")],
        help="one for each player, with commas: planner, expert, collector, spoiler, novice, beginner, random "
        "or file.py:function (default: planners; bucket has only planner and random)",
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a setting, such as trains=30; may be repeated",
    )
    house_rule_argument(parser)


def chosen_settings(pairs: Iterable[str]) -> dict[str, str]:
    chosen = {}
    for text in pairs:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {text!r}.")
        if key in OWN_FLAGS:
            raise InputError(f"{key} is not a setting; it follows from {OWN_FLAGS[key]}.")
        if key in chosen:
            raise InputError(f"--set gives {key} twice.")
        chosen[key] = value
    return chosen


def print_json(data: Any) -> None:
    print(json.dumps(data, ensure_ascii=False))


def print_rows(columns: Sequence[str], rows: Iterable[Iterable[Any]], csv: bool = False) -> None:
    """As CSV, or lined up for people."""
    if csv:
        sys.stdout.write(to_csv(columns, rows))
        return
    cells = [[_heading(name) for name in columns], *([_cell(value) for value in row] for row in rows)]
    widths = [max(len(str(row[i])) for row in cells) for i in range(len(columns))]
    texts = [isinstance(value, str) for value in cells[-1]]
    for row in cells:
        padded = (f"{v!s:{'<' if text else '>'}{w}}" for v, w, text in zip(row, widths, texts, strict=True))
        print("  ".join(padded).rstrip())


def _heading(column: str) -> str:
    return HEADINGS.get(column, column.replace("_", " "))


def _cell(value: Any) -> Any:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def print_outcome(game: Game) -> None:
    """The scores and their parts, for people."""
    status = "finished" if game.finished else "unfinished at the turn limit" if game.over else "still in play"
    turns = count(game.turns, "turn")
    print(f"{game.variant.title} ({game.material.name}), seed {game.seed}: {status} after {turns}")
    if game.house_rules:
        print(f"House rules: {', '.join(game.house_rules.names)}")
    scores = game.scores()
    print_rows(
        ["player", "played by", *scores[0], ""],
        (
            [seat.name, seat.bot or "a person", *scores[i].values(), "won" if i in game.winners else ""]
            for i, seat in enumerate(game.seats)
        ),
    )
