"""Finding a bot by name, and letting bots play."""

import random
import runpy
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from nbapp.english import count
from nbapp.errors import IllegalMove, InputError, unknown
from nbapp.games.chance import roll
from nbapp.games.game import Game
from nbapp.games.protocol import Move

Bot = Callable[[Any, list[Move], random.Random], Move]
BOTS = ("planner", "random")


class BotError(InputError):
    """A bot raised, or chose a move that is not legal."""


def random_bot(view: Any, moves: list[Move], rng: random.Random) -> Move:
    return rng.choice(moves)


def find_bot(bot: str | Bot, engine: str) -> Bot:
    """A callable as it is, a built-in bot by name, or `file.py:function`, which runs that file."""
    if callable(bot):
        return bot
    if bot == "random":
        return random_bot
    if bot in BOTS:
        built_in: Bot = getattr(import_module(f"nbapp.bots.{engine}"), bot)
        return built_in
    path, _, function = str(bot).rpartition(":")
    if not path.endswith(".py"):
        raise InputError(f"{unknown('bot', bot, BOTS)} Your own is written file.py:function.")
    if not Path(path).is_file():
        raise InputError(f"{path}: there is no such file.")
    try:
        names = runpy.run_path(path)
    except Exception as error:
        raise BotError(f"{path} could not be run: {_blame(error)}") from error
    found: Bot | None = names.get(function)
    if not callable(found):
        raise unknown(f"function in {path}", function, [name for name in names if callable(names[name])])
    return found


def bot_name(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def choose(game: Game, bot: Bot) -> Move:
    """The bot's move. Its dice depend on the seed, seat and move number alone, so a resumed game repeats."""
    seat, depth = game.seat, game.history.head.depth
    view, moves = game.view(seat), game.legal_moves()
    try:
        return bot(view, moves, random.Random(roll(game.seed, f"bot {seat}", depth)))
    except Exception as error:
        raise BotError(f"{_culprit(game, bot)} raised {_blame(error)}") from error


def play_move(game: Game, bot: Bot) -> None:
    move = choose(game, bot)
    try:
        game.play(move)
    except IllegalMove as error:
        raise BotError(f"{_culprit(game, bot)} chose an illegal move: {error}") from None


def play_out(game: Game, bots: Sequence[str | Bot]) -> Game:
    """Let one bot for each seat play the game to its end, and return it."""
    if isinstance(bots, str) or callable(bots):
        bots = [bots] * game.players
    if len(bots) != game.players:
        raise InputError(
            f"This game has {count(game.players, 'seat')}; name one bot for each, not {len(bots)}."
        )
    found = [find_bot(bot, game.variant.engine) for bot in bots]
    game.seats = [replace(seat, bot=bot_name(bot)) for seat, bot in zip(game.seats, bots, strict=True)]
    while (seat := game.seat) is not None:
        play_move(game, found[seat])
    return game


def _culprit(game: Game, bot: Bot) -> str:
    return f"At move {game.history.head.depth + 1} of seed {game.seed}, the bot {bot_name(bot)} in seat {game.seat}"


def _blame(error: Exception) -> str:
    """The error and the line that raised it."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    here = trace and not isinstance(error, SyntaxError)
    place = (
        f" ({Path(trace.tb_frame.f_code.co_filename).name}, line {trace.tb_lineno})" if trace and here else ""
    )
    return f"{type(error).__name__}: {error}{place}"
