"""How the scores of a rail game add up, for a game on screen or on a real table."""

from collections.abc import Sequence
from typing import Any

from nbapp.board.map import Ticket
from nbapp.english import listing, pair
from nbapp.games.game import Seat
from nbapp.games.rails.scoring import Result
from nbapp.games.rails.settings import RailRules
from nbapp.widgets import Html, data_table, icon, join, tag
from nbapp.widgets.seats import token

_PARTS = {
    "routes": "Routes",
    "tickets_won": "Tickets completed",
    "tickets_lost": "Tickets missed",
    "invalid": "Invalid tickets",
    "longest_path": "Longest path",
    "network": "One network",
    "stations": "Unused station bonus",
    "house_rules": "House rules",
}


def outcome(results: Sequence[Result], seats: Sequence[Seat], winners: Sequence[int]) -> str:
    if not winners:
        return f"Final score: {results[0].total}."
    deed = "wins" if len(winners) == 1 else "share the win"
    return f"{listing(seats[i].name for i in winners)} {deed} with {results[winners[0]].total}."


def _parts(result: Result) -> dict[str, int]:
    invalid = sum(ticket.value for ticket in result.tickets if not ticket.valid)
    return {**result.parts, "tickets_lost": result.parts["tickets_lost"] + invalid, "invalid": -invalid}


def score_sheet(
    results: Sequence[Result], seats: Sequence[Seat], rules: RailRules, winners: Sequence[int]
) -> Html:
    used = {"longest_path": rules.longest_bonus, "network": rules.network_bonus, "stations": rules.stations}
    used["house_rules"] = "house_rules" in results[0].parts
    used["invalid"] = any(not ticket.valid for result in results for ticket in result.tickets)
    rows: list[list[Any]] = [
        [label, *(_parts(r)[part] for r in results)] for part, label in _PARTS.items() if used.get(part, True)
    ]
    totals = [result.total for result in results]
    heads = [tag("span", token(seat), title=seat.name, role="img", aria_label=seat.name) for seat in seats]
    longest = listing(f"{seat.name} {result.longest}" for seat, result in zip(seats, results, strict=True))
    return join(
        totals.count(max(totals)) > len(winners) > 0
        and tag(
            "p.bl-note",
            "The tie goes to most tickets completed, then fewest stations, then the longest path.",
        ),
        data_table(["Points for", *heads], [*rows, ["Total", *totals]], "bl-sums"),
        bool(rules.longest_bonus) and tag("p.bl-note", f"Longest paths: {longest}."),
    )


def fate(ticket: Ticket, done: bool) -> Html:
    """What became of a ticket."""
    if done:
        return tag("span.bl-good", icon("check"), "done")
    return tag("span.bl-bad", "missed" if ticket.valid else "invalid")


def loans(stations: Sequence[str], result: Result) -> Html:
    used = ((city, loan) for city, loan in zip(stations, result.loans, strict=True) if loan)
    return tag("p.bl-note", (f"The station in {city} borrows {pair(loan.cities)}. " for city, loan in used))
