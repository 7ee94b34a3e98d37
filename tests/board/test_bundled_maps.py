"""The boards' totals, as public transcriptions agree on them, and what our own boards promise."""

from collections import Counter
from itertools import combinations, permutations, product

import pytest

from nbapp.board.map import COLOURS
from nbapp.board.reading import bundled_maps, load_map, read_map
from nbapp.games.rails.pairing import why_invalid
from nbapp.games.rails.settings import of_map

# Cities, links, tracks, spaces, tickets and their points.
TOTALS = {
    "usa": (36, 78, 100, 309, 30, 349),
    "usa-1910": (36, 78, 100, 309, 69, 754),
    "classroom": (12, 17, 30, 74, 18, 122),
    "europe": (47, 90, 101, 300, 46, 444),
    "italy": (41, 79, 102, 303, 0, 0),
}


def by_colour(board):
    lengths = {colour: [t.spaces for t in board.tracks if t.colour == colour] for colour in COLOURS}
    return {colour: (len(found), sum(found)) for colour, found in lengths.items()}


def test_usa_is_listed_first():
    assert bundled_maps() == list(TOTALS)


@pytest.mark.parametrize("name", TOTALS)
def test_totals(name):
    board, warnings = read_map(name)

    spaces, points = sum(t.spaces for t in board.tracks), sum(t.value for t in board.tickets)
    sizes = len(board.cities), len(board.links), len(board.tracks), spaces, len(board.tickets), points
    assert (sizes, warnings) == (TOTALS[name], ())
    assert of_map(board) == board.settings


def test_usa_has_seven_tracks_and_27_spaces_of_each_colour():
    assert set(by_colour(load_map("usa")).values()) == {(7, 27)}


def test_europe_has_its_colours_lengths_and_special_tracks():
    europe = load_map("europe")

    assert by_colour(europe) == {c: (8, 23 if c in ("green", "blue") else 22) for c in COLOURS}
    assert Counter(track.spaces for track in europe.tracks) == {1: 4, 2: 35, 3: 30, 4: 29, 6: 2, 8: 1}
    assert Counter(track.kind for track in europe.tracks) == {"plain": 70, "tunnel": 18, "ferry": 13}
    assert sum(track.locomotives for track in europe.tracks) == 17
    assert sorted(ticket.value for ticket in europe.tickets if ticket.long) == [20, 20, 20, 21, 21, 21]


def test_europes_shortest_paths_add_up():
    europe = load_map("europe")

    values = [
        europe.distance(*cities) for cities in combinations(europe.cities, 2) if not europe.link(*cities)
    ]

    assert (len(values), sum(values)) == (991, 12_300)


def test_italy_is_ours_balanced_and_reaches_its_islands_only_by_ferry():
    italy = load_map("italy")
    sardinia = {"Cagliari", "Olbia", "Sassari"}
    sicily = {"Agrigento", "Catania", "Messina", "Palermo", "Siracusa", "Trapani"}

    assert "own design" in italy.credit
    assert set(by_colour(italy).values()) == {(9, 27)}
    for island in (sardinia, sicily):
        assert {t.kind for t in italy.tracks if len(island & set(t.cities)) == 1} == {"ferry"}


def test_classroom_has_true_tickets_and_few_dead_first_deals():
    board = load_map("classroom")
    valid = {cities for cities in permutations(board.cities, 2) if not why_invalid(board, *cities)}

    dead = sum(
        all(
            len(set(map(frozenset, valid.intersection(zip(red, order, strict=True))))) < 2
            for order in permutations(blue)
        )
        for red, blue in product(combinations(board.cities, 3), repeat=2)
    )

    assert dead == 34  # of 48,400
    assert all(t.value == board.distance(*t.cities) and t.cities in valid for t in board.tickets)
