"""Read the tickets table."""

from collections.abc import Collection

from nbapp.board.columns import LONG_WORDS
from nbapp.board.map import Map, Ticket, in_order
from nbapp.board.spellings import Spellings
from nbapp.english import count, pair
from nbapp.formats.tables import Tables


def read_tickets(
    found: Tables, spellings: Spellings, cities: Collection[str], base: Map | None
) -> list[Ticket]:
    """The tickets of the table, or else those of the `base` map that still fit."""
    if base and "tickets" not in found.where:
        kept = [ticket for ticket in base.tickets if all(city in cities for city in ticket.cities)]
        if lost := len(base.tickets) - len(kept):
            sentence = f"Left out: {count(lost, 'ticket')} of {base.name}, for cities that this map lacks."
            found.problems.warn(found.settings_where, sentence)
        return kept
    if found.rows.get("tickets") == []:
        found.problems.warn(found.where["tickets"], "It has no rows, so the map has no printed tickets.")
    tickets = []
    seen: dict[tuple[str, str], int] = {}
    for row in found.rows.get("tickets", []):
        ends = in_order([spellings.city(row, "city_a"), spellings.city(row, "city_b")])
        for city in (city for city in ends if city and city not in cities):
            row.error(f"No route reaches {city!r}.{row.problems.near(city, cities)}")
        if ends[0] and ends[0] == ends[1]:
            row.error(f"A ticket cannot join {ends[0]} to itself.")
        if seen.setdefault(ends, row.line) != row.line:
            row.warn(f"The ticket {pair(ends)} is also in row {seen[ends]}; both are kept.")
        long = LONG_WORDS.get(row["long"].casefold()) != "regular" and row.flag("long")
        tickets.append(Ticket(ends, row.integer("points", 0, 999), long=long))
    return tickets
