from collections import Counter
from itertools import combinations, pairwise

import networkx as nx
import pytest

from nbapp.analysis.design import bottlenecks, colour_balance, exposed_cities, map_summary, ticket_prices
from nbapp.board.map import Map, Route, Ticket
from nbapp.board.reading import load_map

# A mainland of four cities, and an island of three at the end of one double ferry.
ISLAND = Map(
    "Island",
    [
        *(Route(cities, 2, "red") for cities in combinations("ABCD", 2)),
        *(Route(cities, 1, "blue") for cities in combinations("XYZ", 2)),
        *[Route(("D", "X"), 5)] * 2,
    ],
    [Ticket(("A", "X"), 7), Ticket(("A", "Y"), 5), Ticket(("B", "Z"), 9)],
)


def test_colour_balance_counts_missing_colours_too():
    table = {row.colour: row[1:] for row in colour_balance(ISLAND)}

    assert table["red"] == (6, 12, 12 / 25)
    assert table["green"] == (0, 0, 0)


def test_every_valid_ticket_of_the_island_map_crosses_the_ferry():
    table = bottlenecks(ISLAND)

    assert table[0] == (("D", "X"), 2, 1, None)
    assert {row.cities: row[1:] for row in table}["A", "D"] == pytest.approx([1, 3 / 11, 2])


def test_bottlenecks_agree_with_listing_every_shortest_path():
    usa, loads = load_map("usa"), Counter()
    tickets = list(nx.non_edges(usa.graph))
    for cities in tickets:
        paths = list(nx.all_shortest_paths(usa.graph, *cities, weight="spaces"))
        for step in (step for path in paths for step in pairwise(path)):
            loads[tuple(sorted(step))] += 1 / len(paths) / len(tickets)

    for row in bottlenecks(usa):
        assert row.share == pytest.approx(loads[row.cities])


def test_a_city_with_many_links_is_still_lost_with_its_island():
    table = {row.city: list(row[1:]) for row in exposed_cities(ISLAND)}

    assert list(table)[:3] == ["X", "Y", "Z"]
    assert table["X"] == [1, 2, 5, 3]
    assert table["A"] == [3, 3, 6, 1]


def test_las_vegas_is_the_easiest_city_of_usa_to_cut_off():
    assert exposed_cities("usa")[0] == ("Las Vegas", 2, 2, 5, 1)


def test_the_most_mispriced_ticket_comes_first():
    assert [row.printed - row.value for row in ticket_prices(ISLAND)] == [-3, 1, 0]
    assert sum(row.printed == row.value for row in ticket_prices("usa")) == 25


def test_a_map_with_no_valid_ticket_can_be_analysed():
    board = Map("Pair", [Route(("A", "B"), 2)])

    assert map_summary(board)["mean_value"] == 0
    assert [row.share for row in bottlenecks(board)] == [0]
    assert [row.links for row in exposed_cities(board)] == [1, 1]
    assert ticket_prices(board) == []
