"""The longest trail of a mesh is exact, whichever way it is found."""

import random
from functools import cache

import networkx as nx
import pytest

from nbapp.board import trail, trail_dp
from nbapp.board.map import Map, Route, bits


def mesh(side, rng, longest=1):
    steps = [
        ((x, y), (x + dx, y + dy))
        for x in range(side)
        for y in range(side)
        for dx, dy in ((0, 1), (1, 0), (1, 1))
    ]
    return [Route((str(a), str(b)), rng.randint(1, longest)) for a, b in steps if max(b) < side]


def brute_force(tracks):
    @cache
    def onward(city, left):
        ways = ((i, tracks[i]) for i in bits(left) if city in tracks[i].ends)
        return max((t.spaces + onward(sum(t.ends) - city, left ^ 1 << i) for i, t in ways), default=0)

    return max(onward(city, (1 << len(tracks)) - 1) for track in tracks for city in track.ends)


def checked_length(tracks):
    length, used = trail.longest_trail(tracks)
    assert length == sum(track.spaces for track in used)
    assert nx.has_eulerian_path(nx.MultiGraph([track.ends for track in used]))
    return length


@pytest.mark.parametrize("beam", [1, 32])
@pytest.mark.slow
def test_dynamic_programming_agrees_with_brute_force(beam, monkeypatch):
    monkeypatch.setattr(trail, "FEW_LOOPS", -1)
    monkeypatch.setattr(trail_dp, "FIRST_BEAM", beam)
    for seed in range(100):
        rng = random.Random(seed)
        routes = mesh(rng.choice([3, 4]), rng, rng.choice([1, 6]))
        tracks = rng.sample(Map("Mesh", routes + rng.sample(routes, 3)).tracks, rng.randint(5, 14))

        assert checked_length(tracks) == brute_force(tracks), seed


def test_a_network_of_125_short_tracks_is_scored():
    rng = random.Random(1)
    tracks = rng.sample(Map("Mesh", mesh(9, rng)).tracks, 125)

    assert checked_length(tracks) == checked_length(tracks[::-1])


def test_a_complete_graph_loses_one_track_for_each_pair_of_odd_cities_but_the_ends():
    board = Map("All", [Route((str(a), str(b)), 1) for a, b in nx.complete_graph(12).edges])

    assert checked_length(board.tracks) == 66 - 5
