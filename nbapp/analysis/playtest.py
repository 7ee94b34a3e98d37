"""Bots play a map at each player count, and we count what happens to its links, tickets and seats."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.analysis.experiments import Experiment, gather
from nbapp.analysis.intervals import Totals
from nbapp.analysis.labels import seat_label
from nbapp.analysis.summary import with_interval
from nbapp.board.map import Map, Ticket
from nbapp.board.paths import cheapest
from nbapp.board.reading import load_map
from nbapp.bots.registry import Bot
from nbapp.english import listing, pair
from nbapp.errors import InputError
from nbapp.games.game import Game, new_game
from nbapp.games.house_rules import HouseRule, HouseRuleError, HouseRules
from nbapp.games.rails.position import Position
from nbapp.games.rails.state import RailState
from nbapp.jobs.parallel import run_in_batches

if TYPE_CHECKING:
    import pandas as pd

AMOUNTS = ("score", "turns", "contests")
"""Every other measure is a share."""
SNAPSHOT_SECONDS = 0.7

Fact = tuple[str, str, str, float, int]
"""What it is about, which one, the measure, and one game's sum of so many values."""


class PlaytestFinding(NamedTuple):
    map: str
    players: int
    about: str
    name: str
    measure: str
    deals: int
    mean: float
    low: float
    high: float


def contested_links(game: Game) -> set[int]:
    """The links whose claiming made a ticket then in a rival's hand need more trains, or cut it off."""
    board: Map = game.material
    position = Position.empty(board, game.players, game.rules)
    held: list[list[tuple[int, int]]] = [[] for _ in range(game.players)]
    found = set()
    for event in game.events:
        if event["type"] == "keep":
            ends = (ticket["cities"] for ticket in (event["tickets"] or ()) if ticket["valid"])
            held[event["seat"]] += [(board.city(a), board.city(b)) for a, b in ends]
        elif event["type"] == "claim":
            track = board.track(event["cities"], event["track"])
            before, position = position, position.claim(event["seat"], track)
            rivals = (seat for seat in range(game.players) if seat != event["seat"])
            if any(_sets_back(before, position, seat, held[seat]) for seat in rivals):
                found.add(track.link)
    return found


def _sets_back(before: Position, after: Position, seat: int, tickets: Iterable[tuple[int, int]]) -> bool:
    neighbours, old, new = before.map.neighbours, before.costs(seat), after.costs(seat)
    for ends in tickets:
        way = cheapest(neighbours, old, *ends)
        if way and any(old[link] != new[link] for link in way[1]):
            detour = cheapest(neighbours, new, *ends)
            if detour is None or detour[0] > way[0]:
                return True
    return False


def _ticket_name(ticket: Ticket) -> str:
    """One pair of cities comes up too seldom to judge, so random tickets go by their value."""
    return f"random, worth {ticket.value}" if ticket.kind == "random" else pair(ticket.cities)


def facts(game: Game) -> Iterator[Fact]:
    state, board, players = game.history.state, game.material, game.players
    assert isinstance(state, RailState)
    results, contested, winners = state.results(), contested_links(game), game.winners
    won = [(seat in winners) / max(1, len(winners)) for seat in range(players)]
    tickets = defaultdict(list)
    for seat, result in enumerate(results):
        yield "seat", str(seat), "won", won[seat], 1
        yield "seat", str(seat), "score", result.total, 1
        for ticket, done in zip(result.tickets, result.completed, strict=True):
            tickets[_ticket_name(ticket)].append((done, won[seat]))
    for link in board.links:
        yield "link", pair(link.cities), "used", not state.position.is_free(link.id), 1
        yield "link", pair(link.cities), "contested", link.id in contested, 1
    for name in dict.fromkeys(map(_ticket_name, board.tickets)):
        yield "ticket", name, "kept", name in tickets, 1
    for name, outcomes in tickets.items():
        yield "ticket", name, "completed", sum(done for done, _ in outcomes), len(outcomes)
        yield "ticket", name, "won", sum(share for _, share in outcomes), len(outcomes)
    yield "game", "", "score", sum(result.total for result in results), players
    yield "game", "", "turns", game.turns, players
    yield "game", "", "finished", game.finished, 1
    passed = game.history.head.events[-1].get("reason") == "passes"
    yield "game", "", "stalled", passed and min(state.position.trains) > state.rules.end_trains, 1
    yield "game", "", "used", state.position.occupied.bit_count(), len(board.links)
    yield "game", "", "contests", len(contested), 1
    yield (
        "game",
        "",
        "completed",
        sum(sum(r.completed) for r in results),
        sum(len(r.tickets) for r in results),
    )


def player_counts(game: str, board: Map, settings: dict[str, Any]) -> list[int]:
    """Those that the map can seat. If there is none, the reason why not."""
    counts, refusals = [], []
    for players in range(2, 6):
        try:
            new_game(game, board, players=players, seed=0, **settings)
            counts.append(players)
        except HouseRuleError:
            raise
        except InputError as refusal:
            refusals.append(refusal)
    if not counts:
        raise refusals[0]
    return counts


def _play(experiment: Experiment, run: int) -> tuple[str, int, list[Fact]]:
    setup, game = experiment.play(run)
    return setup.labels["map"], game.players, list(facts(game))


class Playtest:
    """Only running sums are kept, however many games are played."""

    def __init__(
        self,
        board: Map,
        games: int,
        seed: int = 0,
        game: str | None = None,
        beside: Map | None = None,
        bot: str | Bot = "planner",
        **settings: Any,
    ) -> None:
        game = game or ("classic" if board.tickets else "rdt")
        if game not in ("classic", "rdt"):
            raise InputError(f"A playtest is of classic or rdt, not {game!r}.")
        if not isinstance(bot, str) and not callable(bot):
            raise InputError("A playtest takes one bot, which plays every seat.")
        boards = [board] if beside is None or beside == board else [board, beside]
        own, *others = (player_counts(game, each, settings) for each in boards)
        if others and not set(own) <= set(others[0]):
            raise InputError(
                f"{boards[1].name} cannot seat as many players as {board.name}; set another beside it."
            )
        sweep: dict[str, list[Any]] = {"map": boards, "players": own}
        self.experiment = Experiment(game, games, seed, {"bots": bot, **settings}, sweep)
        self.tallies: dict[tuple[str, int, str, str, str], Totals] = defaultdict(Totals)

    def count(
        self, jobs: int | None = None, executor: Executor | None = None
    ) -> Generator[tuple[int, int, None]]:
        done, total = 0, self.experiment.total
        with closing(run_in_batches(partial(_play, self.experiment), total, jobs, executor)) as batches:
            for batch in batches:
                for name, players, found in batch:
                    for about, which, measure, amount, values in found:
                        if values:
                            self.tallies[name, players, about, which, measure].add(amount, values)
                done += len(batch)
                yield done, total, None

    def snapshots(self) -> Iterator[tuple[int, int, list[PlaytestFinding]]]:
        """The steps of a `Job`: now and then, and at the end, all the findings so far."""
        due = 0.0
        for done, total, _ in self.count():
            if done == total or time.monotonic() > due:
                yield done, total, self.findings()
                due = time.monotonic() + SNAPSHOT_SECONDS

    def findings(self) -> list[PlaytestFinding]:
        """The map under test first."""
        order = list(dict.fromkeys(setup.labels["map"] for setup in self.experiment.setups))
        found = [
            PlaytestFinding(*key, tally.deals, *tally.estimate(key[-1] not in AMOUNTS))
            for key, tally in self.tallies.items()
        ]
        # Of the amounts, only a score can be below nothing.
        found = [row._replace(low=0.0) if row.low < 0 and row.measure != "score" else row for row in found]
        return sorted(found, key=lambda row: (order.index(row.map), row.players, row.about, row.name))


def remarks(findings: Sequence[PlaytestFinding]) -> list[str]:
    """What a designer should look at first, from the findings of one map at one player count."""

    def ranked(about: str, measure: str, deals: int = 1) -> list[PlaytestFinding]:
        rows = [
            row for row in findings if (row.about, row.measure) == (about, measure) and row.deals >= deals
        ]
        return sorted(rows, key=lambda row: -row.mean)

    def quoted(row: PlaytestFinding) -> str:
        return f"{row.name}, at {with_interval(row[-3:], share=True)}"

    best, found = ranked("seat", "won")[0], []
    if (stalls := ranked("game", "stalled")) and stalls[0].mean:
        found.append(
            f"The board fills up: {with_interval(stalls[0][-3:], share=True)} of games end because nobody can "
            "move. Use fewer trains or players, or add routes."
        )
    found.append(
        f"{seat_label(best.name)} seems to win more than a fair share: {with_interval(best[-3:], share=True)}."
        if best.low > 1 / best.players
        else "No seat wins clearly more than its share."
    )
    if (hottest := ranked("link", "contested")[0]).mean:
        found.append(f"Most contested: {quoted(hottest)}.")
    if idle := [row.name for row in ranked("link", "used") if not row.mean]:
        named = idle if len(idle) < 5 else [*idle[:3], f"{len(idle) - 3} more"]
        found.append(f"Not used in any of these games: {listing(named)}.")
    if (tickets := ranked("ticket", "completed", deals=5)) and tickets[-1].mean < 1:
        found.append(f"Least often completed: {quoted(tickets[-1])}.")
    return found


def playtest(
    map: Any,
    *,
    games: int = 100,
    seed: int = 0,
    game: str | None = None,
    beside: Any = "usa",
    bot: str | Bot = "planner",
    house_rules: Iterable[HouseRule] = (),
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **settings: Any,
) -> pd.DataFrame:
    """Let a bot play a map at each player count that it can seat, and measure what happens.

    Parameters
    ----------
    map : Map, str or path
        Anything that `load_map` takes.
    games : int
        Games at each player count, on each map.
    seed : int
        Decides every deal.
    game : "classic" or "rdt", optional
        By default, `classic` if the map has printed tickets.
    beside : Map, str, path or None
        Another map to play for comparison.
    bot : str or callable
        Plays every seat.
    house_rules : list of HouseRule
        For every game, on both maps.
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
        A row for each `map`, number of `players` and `measure`. It is `about` a link, a ticket, a seat or the game,
        and `name` says which. The `mean` of so many `deals` has a 95% interval from `low` to `high`.

    Examples
    --------
    >>> import nbapp
    >>> found = nbapp.playtest("classroom", games=2, beside=None, jobs=1)
    >>> found.query("about == 'link'").measure.unique().tolist()
    ['used', 'contested']
    """
    import pandas as pd

    other = None if beside is None else load_map(beside)
    test = Playtest(
        load_map(map), games, seed, game, other, bot, house_rules=HouseRules.checked(house_rules), **settings
    )
    gather(test.count(jobs, executor), progress, lambda _: None)
    return pd.DataFrame(test.findings(), columns=list(PlaytestFinding._fields))
