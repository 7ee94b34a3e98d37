import random

import networkx as nx
import pytest

from nbapp.analysis.min_cuts import LINK_WEIGHT, minimum_cuts
from tests.support import random_map


@pytest.mark.parametrize("seed", range(30))
def test_each_cut_is_the_one_that_networkx_finds_nearest_to_the_city(seed):
    rng = random.Random(seed)
    board = random_map(rng, 16, extra=rng.randrange(25), longest=2)
    graph = nx.Graph([(*link.ends, {"capacity": LINK_WEIGHT + link.spaces}) for link in board.links])
    expected = {city: nx.minimum_cut(graph, 0, city)[1][1] for city in range(1, 16)}

    assert minimum_cuts(board, 0) == {0: {0}} | expected
