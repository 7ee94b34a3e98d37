"""Finding a bot by name, and letting bots play."""

import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial, update_wrapper
from importlib import import_module
from typing import Any, TypeGuard

from nbapp.bots.loading import describe_error, run_file
from nbapp.bots.rng import LehmerRandom
from nbapp.english import count, listing
from nbapp.errors import IllegalMove, InputError, unknown
from nbapp.games.chance import roll
from nbapp.games.game import Game
from nbapp.games.house_rules import HouseRuleError
from nbapp.games.protocol import Move

Bot = Callable[[Any, list[Move], random.Random], Move]
BOTS = {
    "rails": ("planner", "expert", "collector", "spoiler", "novice", "beginner", "random"),
    "bucket": ("planner", "random"),
}
"""The built-in bots of each engine."""
_LEVELS = {
    "rails": {
        "Easy": "beginner",
        "Medium": "planner",
        "Medium, collects tickets": "collector",
        "Medium, blocks you": "spoiler",
        "Hard": "expert",
    },
    "bucket": {"Easy": "random", "Hard": "planner"},
}
_HABITS = {
    "planner": "plans ahead and plays to win",
    "expert": "searches for the best move, and is slow",
    "collector": "keeps drawing tickets",
    "spoiler": "guesses its opponents' tickets and takes the routes they need",
    "novice": "builds the shortest way as soon as it can",
    "beginner": "makes a learner's mistakes",
    "random": "picks any legal move",
}


class BotError(InputError):
    """A bot raised, or chose a move that is not legal."""


def random_bot(view: Any, moves: list[Move], rng: random.Random) -> Move:
    return rng.choice(moves)


def levels(engine: str) -> dict[str, str]:
    """The opponents to offer a player, weakest first: each label with its bot's name."""
    return dict(_LEVELS[engine])


def describe_bot(name: str) -> str:
    """A sentence on how a built-in bot plays."""
    return f"The {name}{' bot' * (name == 'random')} {_HABITS[name]}."


def find_bot(bot: str | Bot, engine: str) -> Bot:
    """A bot as a function, to call or to wrap in your own.

    Parameters
    ----------
    bot : str or callable
        A built-in bot's name, `file.py:function` (which runs that file), or a callable, which is returned as it is.
    engine : "rails" or "bucket"
        The kind of game that it will play.

    Returns
    -------
    callable
        From a view, the legal moves and a `random.Random` to a move.

    Examples
    --------
    >>> import nbapp
    >>> import random
    >>> game, planner = nbapp.new_game("solo", seed=1), nbapp.find_bot("planner", "rails")
    >>> planner(game.view(0), game.legal_moves(), random.Random(0)).kind
    'keep'
    """
    if not isinstance(engine, str) or engine not in BOTS:
        raise unknown("engine", engine, BOTS)
    if callable(bot):
        return bot
    path, _, function = bot_name(bot).rpartition(":")
    return _from_file(path, function) if path.endswith(".py") else _built_in(bot, engine)


def _built_in(bot: str, engine: str) -> Bot:
    """The expert's name may end in its budget: `expert:60`."""
    name, colon, budget = bot.partition(":")
    if name not in BOTS[engine]:
        if level := _LEVELS[engine].get(name.title()):
            raise InputError(f"{name.title()} is a level on the page. Its bot is called {level}.")
        if name in BOTS["rails"]:
            raise InputError(f"The {name} plays only the rail games. This game has {listing(BOTS[engine])}.")
        raise InputError(f"{unknown('bot', bot, BOTS[engine])} Your own is written file.py:function.")
    found: Callable[..., Move] = (
        random_bot if name == "random" else getattr(import_module(f"nbapp.bots.{engine}"), name)
    )
    if not colon:
        return found
    if name != "expert":
        raise InputError(f"{bot}: only the expert takes a budget.")
    if not re.fullmatch("[1-9][0-9]{0,5}", budget):
        raise InputError(f"{bot}: a budget is a whole number of units from 1 to 999999, as in expert:60.")
    return update_wrapper(partial(found, budget=int(budget)), found)


def _from_file(path: str, function: str) -> Bot:
    names = run_file(path)
    found: Bot | None = names.get(function)
    if not callable(found):
        raise unknown(f"function in {path}", function, [name for name in names if callable(names[name])])
    return found


def bot_name(bot: str | Bot) -> str:
    if not isinstance(bot, str) and not callable(bot):
        raise InputError(f"A bot is a name or a function of (view, moves, rng), not {bot!r:.60}.")
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def choose(game: Game, bot: Bot) -> Move:
    """The bot's move. Its random numbers depend on the seed, seat and move number alone, so a resumed game repeats."""
    return _ask(game, bot, game.legal_moves())


def _ask(game: Game, bot: Bot, moves: list[Move]) -> Move:
    if (seat := game.seat) is None:
        raise IllegalMove("The game is over.")
    rng = LehmerRandom(roll(game.seed, f"bot {seat}", game.history.head.depth))
    if bot is random_bot:  # it never looks, and a view costs as much as a move
        return rng.choice(moves)
    view = game.view(seat)
    try:
        return bot(view, moves.copy(), rng)
    except HouseRuleError as error:
        error.name_seed(game.seed)
        raise
    except Exception as error:
        in_call = isinstance(error, TypeError) and error.__traceback__ and not error.__traceback__.tb_next
        usage = ". A bot takes (view, moves, rng)." if in_call else ""
        raise BotError(f"{_which_bot(game, bot)} raised {describe_error(error)}{usage}") from error


def play_move(game: Game, bot: Bot) -> None:
    moves = game.legal_moves()
    move = _ask(game, bot, moves)
    for listed in moves:
        if listed is move:
            break
    else:
        if reason := game.why_not(move):
            raise BotError(f"{_which_bot(game, bot)} chose an illegal move: {reason}")
    game.history.advance(move)


def is_lineup(bots: object) -> TypeGuard[Iterable[str | Bot]]:
    """Whether these are several bots, and not one."""
    return isinstance(bots, Iterable) and not isinstance(bots, str | Mapping) and not callable(bots)


def play_out(game: Game, bots: str | Bot | Sequence[str | Bot]) -> Game:
    """Let bots play a game to its end.

    Parameters
    ----------
    game : Game
        It is changed in place.
    bots : str, callable or list
        One bot for all the seats, or one for each, as `find_bot` takes them.

    Returns
    -------
    Game
        The same game.

    Examples
    --------
    >>> import nbapp
    >>> nbapp.play_out(nbapp.new_game("classic", "classroom", seed=1), ["planner", "random"]).winners
    [0]
    """
    if not isinstance(game, Game):
        raise InputError(f"play_out takes a game, such as new_game gives, not {game!r:.60}.")
    lineup: list[Any] = list(bots) if is_lineup(bots) else [bots] * game.players
    if len(lineup) != game.players:
        raise InputError(
            f"This game has {count(game.players, 'seat')}; name one bot for each, not {len(lineup)}."
        )
    found = [find_bot(bot, game.variant.engine) for bot in lineup]
    game.seats = [replace(seat, bot=bot_name(bot)) for seat, bot in zip(game.seats, lineup, strict=True)]
    while (seat := game.seat) is not None:
        play_move(game, found[seat])
    return game


def _which_bot(game: Game, bot: Bot) -> str:
    return f"At move {game.history.head.depth + 1} of seed {game.seed}, the bot {bot_name(bot)} in seat {game.seat}"
