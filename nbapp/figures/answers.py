"""The adviser's network, the blocker forecast and the best possible plan, drawn on the board."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil
from typing import TYPE_CHECKING, Any

from nbapp.analysis import best
from nbapp.analysis.advice import TicketChoice, advise
from nbapp.analysis.arguments import rail_view
from nbapp.analysis.forecast import Forecast, asked
from nbapp.analysis.plans import BestPlan, TrackPlan
from nbapp.board.map import Map, Ticket
from nbapp.board.reading import load_map
from nbapp.english import pair
from nbapp.errors import InputError, require_int, unknown
from nbapp.figures import marks
from nbapp.figures.board import marked_board
from nbapp.figures.geometry import geometry
from nbapp.figures.style import PAPER, SEAT_COLOURS, Trace, plain
from nbapp.games.game import SEAT_COLOURS as SEATS
from nbapp.games.game import Game
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.view import RailView

if TYPE_CHECKING:
    import plotly.graph_objects as go

HEAT = ("#fde9b0", "#fbc46b", "#f08f44", "#cf4f3a", "#7d1d4e")
"""Each is darker than the last, so that they keep their order for an eye that cannot tell the hues."""
MOST_BADGES = 30
_CAPTION = 46


def _cities(tickets: Iterable[Ticket]) -> list[str]:
    return sorted({city for ticket in tickets for city in ticket.cities})


def choice_marks(board: Map, choice: TicketChoice) -> list[Trace]:
    """The links to claim glow from beneath, so that their colours show; a thread joins those already laid."""
    return [
        *marks.lit_links(board, (link.id for link in choice.to_claim), marks.WAY),
        *marks.thread(board, (link.id for link in choice.network.links if link not in choice.to_claim)),
        *marks.rings(board, _cities(choice.tickets)),
    ]


def whole_percent(chance: float) -> str:
    """Never 0 or 100 unless it is certain."""
    if 0 < chance < 0.005:
        return "<1"
    return ">99" if 0.995 <= chance < 1 - 1e-9 else f"{100 * chance:.0f}"


def heat_marks(board: Map, found: Forecast) -> list[Trace]:
    """Links are shaded against the likeliest, and the likeliest of them carry their percentage."""
    chances = {link.id: share.value for link, share in found.chances.items() if share.value}
    most, traces = max(chances.values(), default=1), []
    for shade, colour in enumerate(HEAT, start=1):
        links = (link for link, chance in chances.items() if ceil(chance / most * len(HEAT)) == shade)
        traces += marks.lit_links(board, links, colour, 0.9)
    return traces + marks.badges(
        board, {link: f"{whole_percent(chances[link])}%" for link in list(chances)[:MOST_BADGES]}
    )


def plan_marks(board: Map, plan: TrackPlan) -> list[Trace]:
    """Rings round the cities of completed tickets, and crosses on those of missed ones."""
    crosses = dict.fromkeys(_cities(plan.missed), "×")
    return marks.rings(board, _cities(plan.completed)) + marks.badges(board, crosses, SEAT_COLOURS["red"])


def alone_marks(board: Map, plan: TrackPlan) -> list[Trace]:
    """A plan as one player's trains on an otherwise empty board."""
    position = Position.empty(board, 1, RailRules())
    for track in plan.tracks:
        position = position.claim(0, track)
    return marks.pieces(position, SEATS[:1]) + plan_marks(board, plan)


def _pieces(game: Any, position: Position) -> list[Trace]:
    colours = [seat.colour for seat in game.seats] if isinstance(game, Game) else SEATS[: len(position.held)]
    return marks.pieces(position, colours)


def _captioned(board: Map, traces: Sequence[Trace], headline: str, detail: str) -> go.Figure:
    figure = marked_board(board, traces)
    title = {
        "text": f"<b>{plain(headline)}</b><br>{plain(detail)}",
        "font_size": 13,
        "x": 0.01,
        "y": 1,
        "pad_t": 18,
    }
    return figure.update_layout(title=title, margin_t=_CAPTION, height=figure.layout.height + _CAPTION)


def advice_figure(game: Any, seat: int | None = None, *, rank: int = 1) -> go.Figure:
    """Draw one row of `ticket_advice`.

    Parameters
    ----------
    game : Game or View
        A rail game, or a bot's view of one, in which the seat is choosing tickets.
    seat : int, optional
        By default, the seat to move.
    rank : int
        Which row, from 1.

    Returns
    -------
    plotly.graph_objects.Figure
        The board, with the links that the choice needs.

    Examples
    --------
    >>> import nbapp
    >>> figure = nbapp.advice_figure(nbapp.new_game("classic", "classroom", seed=1), rank=2)
    >>> "points" in figure.layout.title.text
    True
    """
    view = rail_view(game, seat)
    choices = dict(enumerate(advise(view), start=1))
    if require_int("rank", rank) not in choices:
        raise InputError(f"rank is from 1 to {len(choices)}, not {rank!r}.")
    choice = choices[rank]
    traces = _pieces(game, view.position) + choice_marks(view.map, choice)
    return _captioned(view.map, traces, choice.summary, choice.names)


def forecast_figure(game: Any, *, claim: Any = None, keep: Any = None) -> go.Figure:
    """Draw `blocker_forecast`.

    Parameters
    ----------
    game : Game or View
        A solo game, or a bot's view of one.
    claim : tuple or Move, optional
        A route to claim first: (city, city), (city, city, track) or a claim move.
    keep : Move, optional
        While choosing tickets, the keep move to make first. By default, one that keeps most.

    Returns
    -------
    plotly.graph_objects.Figure
        The board as a heat map. Hover over the middle of a link for its chance.

    Examples
    --------
    >>> import nbapp
    >>> game = nbapp.new_game("solo", "classroom", seed=1)
    >>> "black blocks each link next" in nbapp.forecast_figure(game).layout.title.text
    True
    """
    view, found = rail_view(game), asked(game, claim, keep)
    middles = (geometry(view.map).curves[link.id].at(0.5) for link in found.chances)
    texts = [plain(f"{pair(link.cities)}: {share}") for link, share in found.chances.items()]
    hovers = marks.dots(middles, PAPER, 20, PAPER, 0, opacity=0, hoverinfo="text", hovertext=texts)
    traces = [*_pieces(game, found.position), *heat_marks(view.map, found), hovers]
    return _captioned(view.map, traces, found.title, found.given)


def best_figure(
    source: Any,
    tickets: Iterable[Any] | None = None,
    *,
    held: bool = False,
    trains: int | None = None,
    seat: int | None = None,
    time_limit: float = best.TIME_LIMIT,
    board: str | None = None,
) -> go.Figure:
    """Draw one row of `best_possible`.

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
    board : "open", "empty" or "played", optional
        Which row. By default, `open` for a game and `empty` for a map.

    Returns
    -------
    plotly.graph_objects.Figure
        The board with the plan's trains, rings round completed tickets and crosses on missed ones.

    Examples
    --------
    >>> import nbapp
    >>> figure = nbapp.best_figure("usa", [("Denver", "El Paso")], trains=4)
    >>> "Best possible: 8" in figure.layout.title.text
    True
    """
    in_game = isinstance(source, Game | RailView)
    rows = ["open", "empty", "played"] if in_game else ["empty"]
    if (row := board or rows[0]) not in rows:
        raise unknown("board", board, rows)
    answer = next(
        a for name, a in best.answers(source, tickets, held, trains, seat, time_limit) if name == row
    )
    plan = answer.plan if isinstance(answer, BestPlan) else answer
    headline = f"Best possible: {answer}" if isinstance(answer, BestPlan) else f"As played: {plan.score}"
    if not in_game:
        return _captioned(drawn := load_map(source), alone_marks(drawn, plan), headline, plan.summary)
    view = rail_view(source, seat)
    position = view.position if row == "played" else best.as_position(plan, view, empty=row == "empty")
    return _captioned(
        view.map, _pieces(source, position) + plan_marks(view.map, plan), headline, plan.summary
    )
