import random
from itertools import combinations

import pytest

from nbapp import load_map
from nbapp.board import steiner
from nbapp.board.steiner import Joiner, spanning_tree, steiner_forest
from tests.analysis.small_maps import drawn, fewest_trains, joins, scattered


def steiner_tree(board, cities):
    return steiner_forest(board, [(cities[0], city) for city in cities])


def test_a_junction_beats_joining_the_cities_directly():
    board = drawn("A-B 5, B-C 5, A-C 5, A-X 3, B-X 3, C-X 3")
    tree = steiner_tree(board, "ABC")
    assert (tree.trains, [link.cities for link in tree.links]) == (9, [("A", "X"), ("B", "X"), ("C", "X")])


def test_a_forest_may_be_in_pieces():
    board = drawn("A-B 1, B-C 9, C-D 1")
    assert steiner_forest(board, ["AB", "CD"]).trains == 2
    assert steiner_tree(board, "ABCD").trains == 11


def test_nothing_to_join_takes_no_trains():
    board = drawn("A-B 1")
    assert steiner_tree(board, []) == steiner_tree(board, "A") == (0, (), 0)


@pytest.mark.parametrize("seed", range(5))
def test_the_spanning_tree_is_the_steiner_tree_of_every_city(seed):
    board = scattered(seed, 9, extra=8)
    assert spanning_tree(board).trains == steiner_tree(board, board.cities).trains


@pytest.mark.parametrize("seed", range(20))
def test_forests_match_brute_force_with_free_and_closed_links(seed):
    rng, board = random.Random(seed), scattered(seed, 8, extra=3)
    costs = [rng.choices([spaces, 0, None], [7, 1, 1])[0] for spaces in board.lengths]
    pairs = rng.sample(list(combinations(range(8), 2)), 4)
    joiner = Joiner(board, costs, pairs)
    for chosen in (pairs[:1], pairs[1:3], pairs):
        named = [(board.cities[a], board.cities[b]) for a, b in chosen]
        truth = fewest_trains(board, named, costs)
        assert all(map(joiner.can_join, chosen)) == (truth is not None)
        if truth is not None:
            network = joiner.forest(chosen)
            assert network.trains == network.at_least == truth
            assert joins(network.links, named)


def test_beyond_the_exact_size_the_truth_lies_between_the_two_figures(monkeypatch):
    usa, rng = load_map("usa"), random.Random(1)
    hands = [[ticket.cities for ticket in rng.sample(usa.tickets, 5)] for _ in range(10)]
    truths = [steiner_forest(usa, pairs).trains for pairs in hands]
    monkeypatch.setattr(steiner, "most_cities", lambda board: 4)
    for pairs, truth in zip(hands, truths, strict=True):
        network = steiner_forest(usa, pairs)
        assert network.at_least <= truth <= network.trains <= 1.25 * truth
        assert not network.exact
        assert joins(network.links, pairs)
