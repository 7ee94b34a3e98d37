"""Many games by bots, as a table with a row for each seat of each game."""

from __future__ import annotations

import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from nbapp.analysis.setups import (
    NO_RULE,
    ExperimentSetup,
    Names,
    as_list,
    name_bots,
    name_house_rules,
    setups,
)
from nbapp.bots.registry import BOTS, Bot, BotError, find_bot, play_out
from nbapp.english import count
from nbapp.errors import InputError, require_int
from nbapp.games import catalogue
from nbapp.games.chance import roll
from nbapp.games.game import Game, new_game
from nbapp.games.house_rules import HouseRule, HouseRuleError, HouseRules
from nbapp.jobs.parallel import run_in_batches
from nbapp.jobs.progress import with_bar

if TYPE_CHECKING:
    import pandas as pd

FIRST_COLUMNS = (
    *("run", "seed", "seat", "bot", "score", "won"),
    *("finished", "turns", "moves", "tickets", "completed"),
)
RULE_POINTS = "house_rule_points"
"""The score's part `house_rules`. In a table, that column names the rules."""
Row = tuple[Any, ...]
Column = Callable[[Game], Any]


class Experiment:
    """A checked plan of numbered runs. A run depends on its number alone, so any process can play it."""

    def __init__(
        self,
        game: str,
        games: int,
        seed: int,
        fixed: Mapping[str, Any],
        sweep: Mapping[str, Iterable[Any]] | None = None,
        columns: Mapping[str, Column] | None = None,
    ) -> None:
        self.setups, self.bots = setups({"game": game, **fixed}, sweep or {})
        self.total = require_int("games", games, 1) * len(self.setups)
        # Scattered, so that experiments with neighbouring seeds share no deals; and short enough for a spreadsheet.
        self.first_seed = roll(require_int("seed", seed), "experiment", 0) % 10**10
        names = list(FIRST_COLUMNS)
        for setup in self.setups:
            names += _measures(setup.deal(0))[0]
        names += [RULE_POINTS for setup in self.setups if "bonus" in setup.house_rules.hooks]
        names += ["seats", *(name for setup in self.setups for name in setup.labels), "game_checksum"]
        self.added = _checked_columns(columns or {}, names)
        self.columns = tuple(dict.fromkeys([*names, *self.added]))
        self._found: dict[tuple[str, str], Bot] = {}

    @property
    def varied(self) -> list[str]:
        """The columns to compare by: what is swept, then the bot; or the seat, when nothing else differs."""
        labels = [setup.labels for setup in self.setups]
        swept = [name for name in labels[0] if len({each.get(name) for each in labels}) > 1]
        mixed = any(len(set(setup.bots)) > 1 for setup in self.setups)
        found = [name for name in swept if name != "settings"] + ["bot"] * mixed
        return found or ["seat" if len(self.setups[0].bots) > 1 else "bot"]

    @property
    def rotation(self) -> str:
        """Why there are fewer deals than games, and a warning if the seats do not come out even."""
        turns, games = max(len(setup.seatings()) for setup in self.setups), self.total // len(self.setups)
        if turns == 1:
            return ""
        why = f"The bots change seats, so each deal makes {turns} games."
        uneven = (
            f" With {count(games, 'game')} the seats are not shared evenly: ask for a multiple of {turns}."
        )
        return why + uneven * bool(games % turns)

    def play(self, run: int) -> tuple[ExperimentSetup, Game]:
        """Setups take turns and go through the same deals, so an experiment cut short is still paired."""
        number, which = divmod(run, len(self.setups))
        setup = self.setups[which]
        seatings = setup.seatings()
        deal, turn = divmod(number, len(seatings))
        names = seatings[turn]
        try:
            game = setup.deal(self.first_seed + deal)
            play_out(game, [self._bot(name, game.variant.engine) for name in names])
        except (BotError, HouseRuleError) as error:
            about = " ".join(str(setup.labels[key]) for key in ("game", *setup.material, "settings")).strip()
            cause = str(error).removesuffix(".")
            raise type(error)(f"{cause}. That was run {run}: {about}, seats {','.join(names)}.") from error
        game.seats = [replace(seat, bot=name) for seat, name in zip(game.seats, names, strict=True)]
        return setup, game

    def _bot(self, name: str, engine: str) -> Bot:
        if (name, engine) not in self._found:
            self._found[name, engine] = find_bot(self.bots[name], engine)
        return self._found[name, engine]

    def __getstate__(self) -> dict[str, Any]:
        """Each process runs a bot's file for itself."""
        return self.__dict__ | {"_found": {}}

    def rows(self, run: int) -> list[Row]:
        setup, game = self.play(run)
        seats = ",".join(str(seat.bot) for seat in game.seats)
        by_seat = _measures(game)
        checksum = zlib.crc32(ascii((game.events, by_seat)).encode())
        shared = {"run": run, "seed": game.seed, "seats": seats, **setup.labels, "game_checksum": checksum}
        added = {name: _column(name, function, game) for name, function in self.added.items()}
        rows = []
        for seat, measures in enumerate(by_seat):
            row = (
                {RULE_POINTS: 0} | shared | measures | {name: values[seat] for name, values in added.items()}
            )
            rows.append(tuple(map(row.get, self.columns)))
        return rows

    def batches(
        self, jobs: int | None = None, executor: Executor | None = None
    ) -> Generator[tuple[int, int, list[Row]]]:
        """Games done, games in all, and the new rows: the steps of a `Job` or of a progress bar."""
        done = 0
        with closing(run_in_batches(self.rows, self.total, jobs, executor)) as batches:
            for games in batches:
                done += len(games)
                yield done, self.total, [row for rows in games for row in rows]

    def table(self, batches: Iterable[list[Row]]) -> pd.DataFrame:
        import pandas as pd

        rows = [row for batch in batches for row in batch]
        table = pd.DataFrame(rows, columns=list(self.columns)).astype({"won": float})
        return table.astype({name: float for name in FIRST_COLUMNS[-2:] if table[name].isna().all()})


def _measures(game: Game) -> list[dict[str, Any]]:
    winners, moves = game.winners, Counter(node.seat for node in game.history.head.line())
    share = 1 if len(winners) < 2 else 1 / len(winners)
    return [
        {
            "seat": seat,
            "bot": game.seats[seat].bot,
            "score": parts.pop("total"),
            "won": None if game.players == 1 else share if seat in winners else 0,
            "finished": game.finished,
            "turns": game.turns,
            "moves": moves[seat],
            **tallies,
            # Only when there are some, so that a bonus that nobody won leaves the checksum as it was.
            **({RULE_POINTS: points} if (points := parts.pop("house_rules", 0)) else {}),
            **parts,
        }
        for seat, (parts, tallies) in enumerate(zip(game.scores(), game.history.state.tallies(), strict=True))
    ]


def _checked_columns(columns: Mapping[str, Column], taken: Sequence[str]) -> dict[str, Column]:
    if not isinstance(columns, Mapping) or not all(map(callable, columns.values())):
        raise InputError("columns is a dict of names and functions of the finished game.")
    for name in columns.keys() & taken:
        raise InputError(f"The results already have a column called {name}; give yours another name.")
    return dict(columns)


def _column(name: str, function: Column, game: Game) -> list[Any]:
    """A list holds a value for each seat; anything else is the whole game's."""
    try:
        value = function(game)
    except Exception as error:
        raise InputError(f"On seed {game.seed}, the column {name} raised {error!r}.") from error
    if not isinstance(value, list):
        return [value] * game.players
    if len(value) != game.players:
        raise InputError(f"On seed {game.seed}, the column {name} gave {len(value)} values, not one a seat.")
    return value


def gather(steps: Generator[tuple[int, int, Any]], progress: bool, keep: Callable[[Any], object]) -> None:
    """Keep each part as it comes. An interrupt only ends the work early."""
    try:
        with closing(steps):
            for part in with_bar(steps, progress):
                keep(part)
    except KeyboardInterrupt:
        warnings.warn("Interrupted: these are the games played so far.", stacklevel=3)


def simulate(
    game: str,
    map: Any = None,
    *,
    bots: str | Bot | Sequence[str | Bot] | None = None,
    games: int = 100,
    seed: int = 0,
    players: int | None = None,
    deck: Any = None,
    house_rules: Iterable[HouseRule] = (),
    sweep: Mapping[str, Iterable[Any]] | None = None,
    columns: Mapping[str, Column] | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **settings: Any,
) -> pd.DataFrame:
    """Let bots play many games, with every swept combination on the same deals and the seats rotated.

    Parameters
    ----------
    game : str
        `classic`, `rdt`, `solo` or `bucket`.
    map, deck, players, house_rules : optional
        As in `new_game`.
    bots : str, callable or list, optional
        One for each seat, or one for all. By default, `planner`.
    games : int
        Games of each swept combination.
    seed : int
        Decides every deal.
    sweep : dict of lists, optional
        Values to compare, for settings, `map`, `deck`, `bots`, `players`, `house_rules` or `game`.
    columns : dict of callables, optional
        More columns, each a function of the finished game. A list gives each seat its own value.
    jobs : int, optional
        How many processes to use. By default, one for each core.
    executor : concurrent.futures.Executor, optional
        Plays the games in place of those processes.
    progress : bool
        Whether to show a progress bar.
    **settings
        As in `new_game`, for every game.

    Returns
    -------
    pandas.DataFrame
        A row for each seat of each game, with its `run`, `seed`, `seat`, `bot`, `score`, `won` and more.
        An interrupt returns the games played so far.

    Examples
    --------
    >>> import nbapp
    >>> results = nbapp.simulate("rdt", "classroom", bots=["planner", "random"], games=2, jobs=1)
    >>> results.bot.tolist()
    ['planner', 'random', 'random', 'planner']
    """
    fixed = {"map": map, "deck": deck, "bots": bots, "players": players, **settings}
    fixed["house_rules"] = HouseRules.checked(house_rules) or None
    experiment = Experiment(game, games, seed, fixed, sweep, columns)
    batches: list[list[Row]] = []
    try:
        gather(experiment.batches(jobs, executor), progress, batches.append)
    except InputError as error:
        vars(error)["results"] = experiment.table(batches)  # an hour's games should not go with one bad one
        raise
    return experiment.table(batches)


def reopen(
    row: Mapping[str, Any],
    *,
    bots: Any = (),
    map: Any = None,
    deck: Any = None,
    house_rules: Iterable[HouseRule] = (),
) -> Game:
    """Play a result row's game again. It is refused if the score comes out differently.

    Parameters
    ----------
    row : pandas.Series or mapping
        One whole row of `simulate`'s table, or of its CSV.
    bots : callable, str or list
        Any bots of your own that played. A file that only the row names is never run.
    map, deck : optional
        The one that was played, if it has no bundled name or path.
    house_rules : list of HouseRule
        Those of the experiment, in its order. Any that the row does not name are left out.

    Returns
    -------
    Game
        The game, played to its end.

    Examples
    --------
    >>> import nbapp
    >>> row = nbapp.simulate("solo", "classroom", games=1, jobs=1).iloc[0]
    >>> nbapp.reopen(row).scores()[0]["total"] == int(row.score)
    True
    """
    needed = ("game", "seed", "seat", "seats", "settings", "score", "turns")
    if getattr(row, "ndim", 1) != 1 or not hasattr(row, "keys") or not all(name in row for name in needed):
        raise InputError("reopen takes one whole row of simulate's results, such as results.iloc[0].")
    known = Names()
    name_bots(as_list(bots), known)
    variant, seats = catalogue.variant(row["game"]), row["seats"].split(",")
    for name in seats:
        # A table may have come from anyone, so a file that it names is never run unasked.
        if name not in known.things and (".py" in name or name.partition(":")[0] not in BOTS[variant.engine]):
            raise InputError(f"This game was played by {name}; pass that bot in bots=[...].")
    word = variant.material
    given = {"map": map, "deck": deck}
    given[word] = given[word] or row[word]
    pairs = row["settings"].split() if isinstance(row["settings"], str) else []
    chosen = {**given, **dict(pair.split("=") for pair in pairs)}
    chosen["house_rules"] = _house_rules_of(row, HouseRules.checked(house_rules))
    game = new_game(row["game"], players=len(seats), seed=int(row["seed"]), **chosen)
    play_out(game, [known.things.get(name, name) for name in seats])
    if (game.scores()[int(row["seat"])]["total"], game.turns) != (row["score"], row["turns"]):
        suspects = "a bot, a house rule" if game.house_rules else "a bot"
        raise InputError(f"The game went differently this time, so {suspects} or the {word} has changed.")
    return game


def _house_rules_of(row: Mapping[str, Any], offered: HouseRules) -> list[HouseRule]:
    known = dict(zip(name_house_rules(offered, Names()), offered, strict=True))
    label = row.get("house_rules")
    names = label.split(",") if isinstance(label, str) and label != NO_RULE else []
    for name in names:
        if name not in known:
            raise InputError(
                f"This game was played under the house rule {name}; "
                "pass the experiment's rules, in its order, in house_rules=[...]."
            )
    return [known[name] for name in names]
