import random

import networkx as nx
import pytest

from nbapp.board.map import Map, Route, unused_name
from nbapp.board.reading import load_map
from nbapp.errors import InputError
from nbapp.figures.board import city_traces


@pytest.mark.parametrize("placed", [True, False])
def test_xy_is_where_the_figure_draws_the_city(placed):
    board = load_map("classroom") if placed else Map("Bare", load_map("classroom").routes)

    dots = city_traces(board)[0]

    drawn = zip(dots["x"], dots["y"], strict=True)
    assert [pytest.approx(board.xy(city), abs=0.1) for city in board.cities] == list(drawn)


@pytest.mark.parametrize(("by", "weight"), [("spaces", "spaces"), ("links", None)])
def test_shortest_paths_agree_with_networkx(by, weight):
    usa, rng = load_map("usa"), random.Random(1)
    for _ in range(60):
        a, b = rng.choices(usa.cities, k=2)
        expected = sorted(map(tuple, nx.all_shortest_paths(usa.graph, a, b, weight)))
        assert list(usa.shortest_paths(a, b, by)) == expected


def test_shortest_paths_are_lazy():
    grid = Map("Grid", [Route((str(a), str(b)), 1) for a, b in nx.grid_2d_graph(25, 25).edges])

    assert len(next(grid.shortest_paths("(0, 0)", "(24, 24)"))) == 49


@pytest.mark.parametrize(
    ("words", "ask"),
    [
        ("Did you mean 'Boston'", lambda usa: usa.xy("Bostn")),
        ("no city called", lambda usa: usa.xy(["Boston"])),
        ("Did you mean 'Boston'", lambda usa: usa.shortest_paths("Bostn", "Miami")),
        ("not by 'miles'", lambda usa: usa.shortest_paths("Boston", "Miami", by="miles")),
    ],
)
def test_a_bad_argument_is_refused_at_the_call(words, ask):
    with pytest.raises(InputError, match=words):
        ask(load_map("usa"))


def test_a_renamed_map_keeps_its_digest():
    board = Map("Woods", [Route(("Ash", "Elm"), 2)], settings={"trains": 9})

    renamed = board.renamed("  Old   woods ")

    assert (renamed.name, renamed.digest, renamed.renamed("Woods")) == ("Old woods", board.digest, board)
    for name in (" ", "x" * 101, None):
        with pytest.raises(InputError, match="1 to 100 letters"):
            board.renamed(name)


def test_a_second_map_of_one_name_keeps_the_whole_name():
    taken = {"Route 66", "Route 66 (2)"}.__contains__

    assert unused_name("Route 1", taken) == "Route 1"
    assert unused_name("Route 66", taken) == unused_name("Route 66 (2)", taken) == "Route 66 (3)"
