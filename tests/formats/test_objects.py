"""DataFrames, graphs and JSON give the same map as CSV files."""

import json
import subprocess
import sys

import networkx as nx
import pandas as pd
import pytest

from nbapp.board.map import Route
from nbapp.board.reading import load_map, read_map
from nbapp.errors import InputError
from nbapp.folders import bundled
from nbapp.formats.tables import Upload

ROWS = [
    {"from": "Ash", "to": "Elm, Upper", "length": 2, "colour": ["red", "blue"]},
    {"from": "Elm, Upper", "to": "Łąka", "length": 3.0, "tunnel": True},
]
ROUTES = (
    Route(("Ash", "Elm, Upper"), 2, "blue"),
    Route(("Ash", "Elm, Upper"), 2, "red"),
    Route(("Elm, Upper", "Łąka"), 3, kind="tunnel"),
)


def multigraph():
    graph = nx.MultiGraph()
    for route in ROUTES:
        graph.add_edge(*route.cities, length=route.spaces, colour=route.colour, kind=route.kind)
    return graph


SOURCES = {
    "DataFrame": pd.DataFrame(ROWS),
    "nullable types": pd.DataFrame(ROWS).convert_dtypes(),
    "cities as the index": pd.DataFrame(ROWS).set_index(["from", "to"]),
    "rows reordered": pd.DataFrame(ROWS).iloc[::-1],
    "no column names": pd.DataFrame([[*r.cities, r.spaces, r.colour, r.kind] for r in ROUTES]),
    "dict": {"routes": pd.DataFrame(ROWS)},
    "multigraph": multigraph(),
    "JSON rows": Upload("woods.json", json.dumps(ROWS).encode()),
    "JSON tables": Upload("woods.json", json.dumps({"routes": ROWS}).encode("utf-16")),
    "GraphML": Upload("woods.graphml", "\n".join(nx.generate_graphml(multigraph())).encode()),
    "GML": Upload("woods.gml", "\n".join(nx.generate_gml(multigraph())).encode()),
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_every_source_gives_the_same_routes_and_no_warning(source):
    board, warnings = read_map(source)

    assert (board.routes, warnings) == (ROUTES, ())


def test_a_dict_of_dataframes_is_a_whole_map():
    tables = {
        name: pd.read_csv(bundled("maps") / f"europe/{name}.csv") for name in ("routes", "cities", "tickets")
    }

    board, europe = load_map(tables), load_map("europe")

    assert (board.digest, board.places) == (europe.digest, europe.places)


def test_a_maps_graph_reads_back():
    usa = load_map("usa")

    assert (load_map(usa.graph).name, load_map(usa.graph).routes) == ("USA", usa.routes)


def test_a_graphs_positions_are_drawn_as_networkx_draws_them():
    graph = nx.grid_2d_graph(2, 2)
    nx.set_edge_attributes(graph, 1, "weight")
    nx.set_node_attributes(graph, {node: node for node in graph}, "pos")

    assert load_map(graph).places["(1, 1)"] == (1, -1)


def test_what_a_graph_or_json_holds_besides_is_named():
    graph = multigraph()
    graph.add_node("Yew")
    graph.graph["author"] = "Us"
    nx.set_edge_attributes(graph, 1, "toll")
    text = json.dumps({"routes": ROWS, "version": 2})

    warnings = " ".join(read_map(graph).warnings + read_map(Upload("a.json", text.encode())).warnings)

    assert [word for word in ("'Yew'", "'author'", "'toll'", "'version'") if word not in warnings] == []


def test_a_graph_file_beside_the_routes_is_left_out_whole():
    graph = multigraph()
    nx.set_node_attributes(graph, {"Ash": {"x": 1, "y": 2}})
    files = [
        Upload("routes.csv", b"Oak,Yew,1,red"),
        Upload("a.gml", "\n".join(nx.generate_gml(graph)).encode()),
    ]

    board, warnings = read_map(files)

    assert (board.cities, board.places, len(warnings)) == (("Oak", "Yew"), None, 2)


@pytest.mark.parametrize(
    ("words", "source"),
    [
        ("The DataFrame, row 2: length should be", pd.DataFrame(ROWS).assign(length=[1, 2.5])),
        ("The DataFrame: There are no routes", pd.DataFrame()),
        ("The graph, edges: No length column", nx.path_graph(["Ash", "Elm", "Oak"])),
        ("The graph, edges: No length column", nx.path_graph(3)),
        ("The graph, edges: There are no routes", nx.Graph()),
        ("'routes' should be a DataFrame", {"routes": "routes.csv"}),
        ("There are no routes", {}),
        ("a DataFrame, a dict of DataFrames or a networkx graph, not 3", 3),
        ("networkx graph, not", ["routes.csv"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_object_is_refused_with_the_cause(words, source):
    with pytest.raises(InputError, match=words):
        load_map(source)


def test_a_bundled_map_loads_no_large_library():
    script = "import sys, nbapp; nbapp.load_map(); sys.exit(any(m in sys.modules for m in sys.argv[1:]))"

    assert subprocess.run([sys.executable, "-c", script, "pandas", "networkx", "chardet"]).returncode == 0
