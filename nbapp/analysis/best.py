"""The highest score that some tickets allow with the trains at hand, bonuses and cards aside."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from numbers import Real
from typing import TYPE_CHECKING, Any

from nbapp.analysis.arguments import cities_and_number, rail_view
from nbapp.analysis.house_rules import check_house_rules
from nbapp.analysis.plans import BestPlan, ScoreProblem, TrackPlan
from nbapp.board.map import Map, Ticket, Track, in_order
from nbapp.board.reading import load_map
from nbapp.errors import InputError
from nbapp.games.game import Game
from nbapp.games.rails.components import check_playable
from nbapp.games.rails.pairing import appraise, formed_pairs
from nbapp.games.rails.position import BLACK, Position
from nbapp.games.rails.scoring import best_loans
from nbapp.games.rails.settings import RailRules, of_map
from nbapp.games.rails.view import RailView
from nbapp.games.settings import checked, described

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = (
    "score",
    "bound",
    "proved",
    "routes",
    "tickets_won",
    "tickets_lost",
    "trains",
    "completed",
    "tracks",
)
TIME_LIMIT = 60.0


def best_possible(
    source: Any,
    tickets: Iterable[Any] | None = None,
    *,
    held: bool = False,
    trains: int | None = None,
    seat: int | None = None,
    time_limit: float = TIME_LIMIT,
) -> pd.DataFrame:
    """The best score from routes and tickets, with any cards wanted and no bonuses or stations.

    Parameters
    ----------
    source : Map, str, path, Game or View
        A map, or a rail game whose seat brings its own tickets and trains.
    tickets : list, optional
        For a map: each is (city, city) or (city, city, points). By default, its printed tickets.
    held : bool
        For a map: whether a missed ticket subtracts.
    trains : int, optional
        For a map. By default, as many as it gives a player.
    seat : int, optional
        For a game. By default, the seat to move, or else the first.
    time_limit : float
        Seconds for each row.

    Returns
    -------
    pandas.DataFrame
        For a map, the row `empty`. For a game, what was `played`, the best on the tracks left `open` by others,
        and the best on the `empty` board. Unless a row is `proved`, the truth lies between its `score` and its
        `bound`. The other columns are `routes`, `tickets_won`, `tickets_lost`, `trains`, `completed` and `tracks`.

    Examples
    --------
    >>> import nbapp
    >>> best = nbapp.best_possible("usa", [("Denver", "El Paso")], trains=4).loc["empty"]
    >>> int(best.score), best.completed
    (8, [('Denver', 'El Paso')])
    """
    import pandas as pd

    found = dict(answers(source, tickets, held, trains, seat, time_limit))
    frame = pd.DataFrame(map(_row, found.values()), pd.Index(list(found), name="board"), list(COLUMNS))
    return frame.astype({"bound": "Int64", "proved": "boolean"})


def _row(answer: BestPlan | TrackPlan) -> tuple[Any, ...]:
    plan, *proof = (
        (answer.plan, answer.bound, answer.proved) if isinstance(answer, BestPlan) else (answer, None, None)
    )
    parts = plan.routes, plan.tickets_won, plan.tickets_lost, plan.trains
    return (
        plan.score,
        *proof,
        *parts,
        [t.cities for t in plan.completed],
        [(*t.cities, t.track) for t in plan.tracks],
    )


def answers(
    source: Any,
    tickets: Iterable[Any] | None,
    held: bool,
    trains: int | None,
    seat: int | None,
    seconds: float,
) -> Iterator[tuple[str, BestPlan | TrackPlan]]:
    """The rows of `best_possible`, each worked out when it is asked for."""
    if not isinstance(seconds, Real) or not seconds > 0:
        raise InputError(f"time_limit is a number of seconds above 0, not {seconds!r}.")
    if isinstance(source, Game | RailView):
        if tickets is not None or trains is not None:
            raise InputError("A game brings its own tickets and trains. To choose them, give a map instead.")
        view = rail_view(source, seat)
        check_house_rules(view, "best_possible")
        yield "played", played(view)
        yield from hindsight(view, seconds)
    elif seat is not None:
        raise InputError("A map has no seats. Give a game, or leave out seat.")
    else:
        yield "empty", best_of(on_map(load_map(source), tickets, held, trains), seconds)


def on_map(board: Map, tickets: Iterable[Any] | None, held: bool = False, trains: Any = None) -> ScoreProblem:
    check_playable(board, 1, RailRules(blocker=True))
    rules = RailRules(
        **of_map(board) | ({} if trains is None else checked(described(RailRules), {"trains": trains}))
    )
    if tickets is None:
        return ScoreProblem(board, board.tracks, board.tickets, rules.trains, held)
    if isinstance(tickets, str) or not isinstance(tickets, Iterable):
        raise InputError(f"tickets is a list of pairs of cities, not {tickets!r:.60}.")
    read: list[Ticket] = []
    for given in tickets:
        read.append(_ticket(board, given, rules.value, read))
    return ScoreProblem(board, board.tracks, tuple(read), rules.trains, held)


def _ticket(board: Map, given: Any, by: str, earlier: list[Ticket]) -> Ticket:
    """Two cities without points are the map's printed ticket if it has one, and otherwise a random ticket."""
    if isinstance(given, Ticket):
        return given
    cities, points = cities_and_number(board, given, "A ticket is (city, city) or (city, city, points)")
    if points is not None:
        return Ticket(cities, points, valid=cities[0] != cities[1])
    printed = (t for t in board.tickets if t.cities == in_order(cities) and t not in earlier)
    return next(printed, None) or appraise(board, [cities], by, formed_pairs(earlier))[0][0]


def in_game(view: RailView, empty: bool) -> ScoreProblem:
    """A seat's tickets and all its trains, on the empty board or on the tracks that others have left it."""
    position, seat = view.position, view.seat or 0
    own = {track.link for track in position.tracks(seat)}
    tracks = (
        track
        for track in view.map.tracks
        if empty
        or not position.barred[seat] >> track.id & 1
        or (track.link in own and position.owner(track) in (None, seat))
    )
    return ScoreProblem(view.map, tuple(tracks), view.tickets, view.rules.trains, held=True)


def played(view: RailView) -> TrackPlan:
    """The seat's own score without bonuses. Its stations count here, though the best plans build none."""
    seat = view.seat or 0
    _, done = best_loans(view.position, seat, view.tickets)
    return in_game(view, empty=True).plan(view.position.tracks(seat), done)


def hindsight(view: RailView, *limits: float) -> Iterator[tuple[str, BestPlan]]:
    check_house_rules(view, "best_possible")
    problems = {"open": in_game(view, empty=False), "empty": in_game(view, empty=True)}
    return refine(problems, limits, view.position.tracks(view.seat or 0))


def refine(
    problems: Mapping[str, ScoreProblem], limits: Iterable[float], start: Iterable[Track] = ()
) -> Iterator[tuple[str, BestPlan]]:
    """Solve each problem within the first time limit, then those not yet proved within the next.

    Each problem must allow the plans of those before it. It starts from them, so it never scores less.
    """
    found: dict[str, BestPlan] = {}
    for seconds in limits:
        tracks = start
        for name, problem in problems.items():
            old = found.get(name)
            if old is None or not old.proved:
                best = best_of(problem, seconds, problem.plan(tracks), *([old.plan] if old else []))
                found[name] = best._replace(bound=min(best.bound, (old or best).bound))
                yield name, found[name]
            tracks = found[name].plan.tracks


@lru_cache(maxsize=8)
def best_of(problem: ScoreProblem, seconds: float, *known: TrackPlan) -> BestPlan:
    """Cached, so that a table and its figure show the same plan."""
    from nbapp.analysis.milp import solve

    return solve(problem, seconds, known)


def as_position(plan: TrackPlan, view: RailView, empty: bool) -> Position:
    """The board with a plan in place of a seat's own trains, and everyone else's too unless `empty`."""
    seat, players = view.seat or 0, len(view.trains)
    position = Position.empty(view.map, players, view.rules)
    for owner in [] if empty else [BLACK, *range(seat), *range(seat + 1, players)]:
        for track in view.position.tracks(owner):
            position = position.block(track) if owner == BLACK else position.claim(owner, track)
    for track in plan.tracks:
        position = position.claim(seat, track)
    return position
