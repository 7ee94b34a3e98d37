"""The pages of a designer's report, each with the map's figures beside another map's."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple

from nbapp.analysis import design, fit
from nbapp.board.map import Map
from nbapp.board.reading import load_map
from nbapp.english import listing, pair
from nbapp.figures import design as figures
from nbapp.figures.style import Trace
from nbapp.games.rails.settings import rules_of
from nbapp.widgets import Html, data_table, join, tag

SHOWN = 6
HOW = (
    "One CSV file is enough, with a row for each route: city_a, city_b, length, colour. "
    "For a fuller example, with positions and tickets, download this map, change it and upload it."
)
SUMMARY = {
    "cities": ("Cities", "{:,}"),
    "tracks": ("Routes", "{:,}"),
    "spaces": ("Train spaces", "{:,}"),
    "tickets": ("Printed tickets", "{:,}"),
    "links_per_city": ("Mean neighbours of a city", "{:.1f}"),
    "mean_length": ("Mean length of a route", "{:.1f}"),
    "double_share": ("Links that are double", "{:.0%}"),
    "mean_value": ("Mean value of a random ticket", "{:.1f}"),
}


class Report(NamedTuple):
    words: Html
    marks: Sequence[Trace] = ()
    figure: dict[str, Any] | None = None


def _table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Html:
    return data_table(columns, rows, cls="bl-measures")


def _beside(boards: Sequence[Map], measure: Callable[[Map], dict[str, Any]]) -> Html:
    """A column for each map."""
    found = [measure(board) for board in boards]
    return _table(
        ["", *(b.name for b in boards)], ([label, *(f[label] for f in found)] for label in found[0])
    )


def _both(board: Map, other: Map) -> list[Map]:
    return [board] if board == other else [board, other]


def overview(board: Map, other: Map) -> Report:
    def measure(each: Map) -> dict[str, str]:
        summary = design.map_summary(each)
        most = each.players[1]
        spare = fit.room(each, most) / most / rules_of(each).trains
        figures = {label: form.format(summary[key]) for key, (label, form) in SUMMARY.items()}
        return figures | {"Spaces for each train, with most players": f"{spare:.2f}"}

    notes = [
        board.credit,
        "" if board.places else "It gives no positions, so it is laid out from its lengths.",
    ]
    words = join(_beside(_both(board, other), measure), (tag("p.bl-note", n) for n in notes if n))
    return Report(join(words, tag("h3", "Bring your own map"), tag("p", HOW)))


def colours(board: Map, other: Map) -> Report:
    def measure(each: Map) -> dict[str, Any]:
        *coloured, grey = design.colour_balance(each)
        return {
            "Spaces of the commonest colour": max(row.spaces for row in coloured),
            "Spaces of the rarest": min(row.spaces for row in coloured),
            "Grey spaces": f"{grey.share:.0%}",
        }

    spaces = {row.colour: row.spaces for row in design.colour_balance(board)[:-1]}
    most, least = (listing([c for c in spaces if spaces[c] == end(spaces.values())]) for end in (max, min))
    verdict = f"Most spaces of one colour: {most}. Fewest: {least}."
    if most == least:
        verdict = (
            "Every colour has as many spaces as the others."
            if any(spaces.values())
            else "Every route is grey."
        )
    words = join(tag("p", verdict), _beside(_both(board, other), measure))
    return Report(words, figure=figures.colour_figure(board, other))


def bottlenecks(board: Map, other: Map) -> Report:
    tables = {each: design.bottlenecks(each)[:SHOWN] for each in _both(board, other)}
    lists = (
        _table(
            [each.name, "Tickets", "Tracks", "Detour"],
            (
                [
                    pair(row.cities),
                    f"{row.share:.0%}",
                    row.tracks,
                    "no way" if row.detour is None else f"+{row.detour}",
                ]
                for row in table
            ),
        )
        for each, table in tables.items()
    )
    note = (
        "The links that most random tickets cross by their shortest path, and the extra spaces to go round."
    )
    return Report(join(tag("p", note), lists), figures.bottleneck_marks(board, tables[board]))


def cut_off(board: Map, other: Map) -> Report:
    tables = {each: design.exposed_cities(each)[:SHOWN] for each in _both(board, other)}
    lists = (
        _table(
            [each.name, "Links", "Tracks", "Trains"],
            (
                [
                    row.city + f" (with {row.cities - 1} more)" * (row.cities > 1),
                    row.links,
                    row.tracks,
                    row.trains,
                ]
                for row in table
            ),
        )
        for each, table in tables.items()
    )
    note = "The fewest links that cut a city off from the middle of the map, and the trains to claim them."
    return Report(join(tag("p", note), lists), figures.exposed_marks(board, tables[board]))


def tickets(board: Map, other: Map) -> Report:
    if not board.tickets:
        return Report(
            tag("p", "This map has no printed tickets. It plays with random ones, or make it a deck.")
        )

    def measure(each: Map) -> dict[str, Any]:
        table = design.ticket_prices(each)
        return {
            "Tickets": len(table),
            "Mean points": f"{fmean(row.printed for row in table):.1f}",
            "Mispriced": sum(row.printed != row.value for row in table),
            "Cities on no ticket": len(set(each.cities) - {city for row in table for city in row.cities}),
        }

    prices = design.ticket_prices(board)
    wrong = [[pair(row.cities), row.printed, row.value] for row in prices if row.printed != row.value]
    words = join(
        _beside(_both(board, other), measure),
        tag("p.bl-note", "Mispriced: not worth its shortest path. The board counts each city's tickets."),
        bool(wrong) and _table(["Most mispriced", "Points", "Shortest path"], wrong[:SHOWN]),
    )
    return Report(words, figures.coverage_marks(board), figures.ticket_figure(board, other))


PAGES = {
    "Overview": overview,
    "Colours": colours,
    "Bottlenecks": bottlenecks,
    "Cut off": cut_off,
    "Tickets": tickets,
}


def usa_beside(board: Map) -> Map:
    """The map to compare with, under a name that tells the two apart."""
    usa = load_map("usa")
    return usa.renamed("Original") if board != usa and board.name == usa.name else usa


@lru_cache(maxsize=16)
def report(page: str, board: Map) -> Report:
    return PAGES[page](board, usa_beside(board))
