"""The ticket adviser: every legal choice from a deal, with what it is worth and the trains that it takes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.analysis.arguments import rail_view
from nbapp.analysis.house_rules import check_house_rules
from nbapp.board.map import Link, Ticket
from nbapp.board.steiner import Ends, Joiner, Network
from nbapp.english import count, pair
from nbapp.errors import InputError
from nbapp.games.rails.moves import Keep
from nbapp.games.rails.pairing import Offer
from nbapp.games.rails.position import Position
from nbapp.games.rails.scoring import best_loans
from nbapp.games.rails.view import RailView

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("tickets", "points", "lost", "trains", "at_least", "extra", "margin", "fits", "links", "move")


class TicketChoice(NamedTuple):
    tickets: tuple[Ticket, ...]
    points: int
    """At stake: won if the tickets are completed, and subtracted if not."""
    lost: int
    """Sure to be subtracted, for tickets that are invalid or cut off."""
    network: Network
    """Joins these tickets and those already held. Its trains are those still to lay."""
    to_claim: tuple[Link, ...]
    extra: int
    """The trains beyond those that the held tickets need anyway."""
    short: int
    """How many more trains it takes than the player has."""

    @property
    def margin(self) -> int:
        return self.points - self.lost - self.extra

    @property
    def names(self) -> str:
        """'Denver–El Paso 4. Red–blue pairs: Omaha–Boston 11, Miami–Dallas 9'."""
        printed, pairs = (
            ", ".join(
                f"{pair(t.cities)} {t.value}" + " (invalid)" * (not t.valid)
                for t in self.tickets
                if (t.kind == "printed") == wanted
            )
            for wanted in (True, False)
        )
        return ". ".join(filter(None, [printed, pairs and f"Red–blue pairs: {pairs}"])) or "No ticket"

    @property
    def summary(self) -> str:
        network = self.network
        trains = ("" if network.exact else f"{network.at_least} to ") + count(network.trains, "train")
        notes = [f"{self.extra} for these"] * (self.extra != network.trains)
        notes += [f"{self.short} too many"] * bool(self.short)
        lost = f", {self.lost} sure to be lost" * bool(self.lost)
        return f"{count(self.points, 'point')}{lost}, {trains}" + f" ({'; '.join(notes)})" * bool(notes)


def ticket_advice(game: Any, seat: int | None = None) -> pd.DataFrame:
    """Every legal choice from the deal that a seat is looking at, best first.

    Parameters
    ----------
    game : Game or View
        A rail game, or a bot's view of one, in which the seat is choosing tickets.
    seat : int, optional
        By default, the seat to move.

    Returns
    -------
    pandas.DataFrame
        Indexed by `rank`, from 1. Each choice has its `tickets`, the `points` at stake and those sure to be `lost`,
        the `trains` still to lay (`at_least` bounds them where the search is not exact), how many are `extra` to
        the tickets held, its `margin`, whether it `fits` the trains left, the `links` to claim, and the `move`.
        Choices that fit come first, by `margin`: `points` less `lost` and `extra`.

    Examples
    --------
    >>> import nbapp
    >>> game = nbapp.new_game("classic", "classroom", seed=1)
    >>> best = nbapp.ticket_advice(game).move[1]
    >>> best.kind, game.why_not(best)
    ('keep', None)
    """
    import pandas as pd

    rows = [
        (
            [ticket.cities for ticket in c.tickets],
            *(c.points, c.lost, c.network.trains, c.network.at_least, c.extra, c.margin, not c.short),
            [link.cities for link in c.to_claim],
            Keep(c.tickets),
        )
        for c in advise(rail_view(game, seat))
    ]
    return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="rank"), list(COLUMNS))


def advise(view: RailView) -> list[TicketChoice]:
    if view.offer is None or view.seat is None:
        raise InputError("There is no deal to advise on: this seat is not choosing tickets.")
    check_house_rules(view, "ticket_advice")
    return ranked(view.position, view.seat, view.tickets, view.offer)


def ranked(position: Position, seat: int, held: tuple[Ticket, ...], offer: Offer) -> list[TicketChoice]:
    """Needs no cards, so it also serves a game on a physical table."""
    board, costs, choices = position.map, position.costs(seat), offer.choices()
    for loan in filter(None, best_loans(position, seat, held)[0]):
        costs[loan.link] = 0

    def ends(tickets: Iterable[Ticket]) -> list[Ends]:
        return [(board.city(t.cities[0]), board.city(t.cities[1])) for t in tickets if t.valid]

    dealt = dict.fromkeys(ticket for tickets in choices for ticket in tickets)
    joiner = Joiner(board, costs, ends([*dealt, *sorted(held, key=lambda ticket: -ticket.value)]))

    def within_reach(tickets: Iterable[Ticket]) -> list[Ticket]:
        return [ticket for ticket in tickets if any(map(joiner.can_join, ends([ticket])))]

    old = ends(within_reach(held))
    joined = [joiner.forest(old + ends(within_reach(tickets))) for tickets in choices]
    # Where the search is not exact, a network for more tickets may beat the one for the held ones alone.
    anyway = min(network.trains for network in (joiner.forest(old), *joined))
    found = []
    for tickets, network in zip(choices, joined, strict=True):
        points = sum(ticket.value for ticket in within_reach(tickets))
        lost = sum(ticket.value for ticket in tickets) - points
        to_claim = tuple(link for link in network.links if costs[link.id])
        short = max(0, network.trains - position.trains[seat])
        found.append(TicketChoice(tickets, points, lost, network, to_claim, network.trains - anyway, short))
    return sorted(found, key=lambda c: (c.short, -c.margin, c.network.trains, -c.points))
