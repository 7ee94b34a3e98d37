import math
from itertools import combinations

import numpy as np
import pytest

from nbapp.board import layout
from nbapp.board.map import Map, Route
from nbapp.board.reading import bundled_maps, load_map


def crossings(board, places):
    ends = np.array([link.ends for link in board.links])
    return layout.crossed(np.array([places[city] for city in board.cities]), ends).sum() // 2


def nearest(places):
    return min(math.dist(a, b) for a, b in combinations(places.values(), 2))


def test_a_square_with_both_diagonals_has_one_crossing():
    square = {"A": (0, 0), "B": (1, 0), "C": (1, 1), "D": (0, 1)}

    assert crossings(Map("Square", [Route(cities, 1) for cities in combinations(square, 2)]), square) == 1


@pytest.mark.parametrize("name", ["italy", "classroom"])
def test_our_own_boards_keep_their_positions_and_have_no_crossing(name):
    board = load_map(name)

    assert board.positions == board.places
    assert crossings(board, board.places) == 0


@pytest.mark.parametrize("name", bundled_maps())
@pytest.mark.slow
def test_a_board_without_positions_is_laid_out_readably(name):
    board = Map(name, load_map(name).routes)

    places = board.positions

    drawn = [math.dist(*map(places.get, link.cities)) for link in board.links]
    width, height = np.ptp(list(places.values()), axis=0)
    assert crossings(board, places) <= 1
    assert nearest(places) > width / 40
    assert width > height
    assert np.corrcoef(drawn, board.lengths)[0, 1] > 0.85
    assert Map("Another name", board.routes).positions == places


@pytest.mark.parametrize(
    "routes",
    [
        [Route(("A", "B"), 1)],
        [Route(("Hub", f"Spoke {i}"), 1) for i in range(30)],
        [Route(cities, 2) for cities in combinations("ABCDEFG", 2)],
        [Route(("A", "B"), 1), Route(("B", "C"), 1), Route(("C", "D"), 99)],
    ],
    ids=["pair", "star", "all joined", "one giant"],
)
def test_no_city_lies_on_another_whatever_the_shape(routes):
    assert nearest(Map("Odd", routes).positions) > 4
