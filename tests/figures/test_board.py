"""The drawn board and the ticket charts."""

from itertools import combinations

import plotly.graph_objects as go
import pytest

import nbapp
from nbapp.board.map import Map, Route
from nbapp.board.name_size import half_size
from nbapp.board.reading import bundled_maps
from nbapp.figures import tickets
from nbapp.figures.board import track_traces
from nbapp.figures.geometry import CITY, LANE, geometry
from nbapp.figures.style import INK, SYMBOLS
from tests.support import sketch


@pytest.mark.parametrize("name", bundled_maps())
def test_names_do_not_collide_and_no_track_runs_over_a_city(name):
    shape = geometry(nbapp.load_map(name))
    for (a, one), (b, other) in combinations(shape.names.items(), 2):
        gap, (w1, h1), (w2, h2) = one.centre - other.centre, half_size(one.lines), half_size(other.lines)
        # The widest common fonts are a fifth wider than `half_size` allows for.
        assert abs(gap.real) >= 1.2 * (w1 + w2) or abs(gap.imag) >= h1 + h2 + 2, (a, b)
    for track in shape.map.tracks:
        assert len(shape.spaces[track.id]) == track.spaces
        assert (
            min(
                abs(space.centre - city) for space in shape.spaces[track.id] for city in shape.cities.values()
            )
            > CITY + LANE / 2
        )


def test_a_double_lies_side_by_side():
    usa = nbapp.load_map("usa")
    left, right = (geometry(usa).spaces[track.id] for track in usa.link("Denver", "Kansas City").tracks)
    assert [abs(a.centre - b.centre) for a, b in zip(left, right, strict=True)] == pytest.approx(
        [LANE] * 4, abs=0.1
    )


def test_colours_and_owners_differ_in_more_than_colour():
    game = nbapp.play_out(nbapp.new_game("classic", players=5, seed=1), "random")
    traces = nbapp.board_figure(game).data
    assert len({trace.marker.symbol for trace in traces} & set(SYMBOLS.values())) == 8
    letters = [trace.text for trace in traces if trace.mode == "text" and trace.name != "names"]
    assert [(set(text), len(text)) for text in letters] == [
        ({letter}, 45 - left) for letter, left in zip("BRGYP", game.view(None).trains, strict=True)
    ]


def test_a_name_stays_text_and_cities_in_one_place_are_moved_apart():
    board = sketch("<b>x</b>-B 1, B-C 2", places=dict.fromkeys(["<b>x</b>", "B", "C"], (0, 0)))
    assert "&lt;b&gt;x&lt;/b&gt;" in nbapp.board_figure(board).data[-1].text
    assert len(set(geometry(board).cities.values())) == 3


def test_the_ticket_charts_hold_the_usa_figures():
    usa = nbapp.load_map("usa")
    cells, crosses = go.Figure(tickets.heat_map(usa, "spaces")).data
    assert (sum(value or 0 for row in cells.z for value in row), len(crosses.x)) == (2 * 6084, 36 + 2 * 78)
    assert [sum(bars.customdata) for bars in go.Figure(tickets.value_spread(usa, "spaces")).data] == [552, 30]
    assert [trace.name for trace in go.Figure(tickets.printed_against_paths(usa, "spaces")).data[1:]] == [
        "Equal (25)",
        "Different (5)",
    ]


@pytest.mark.parametrize(("colour", "ink"), [("black", "#ffffff"), ("white", INK)])
def test_a_ferrys_star_stands_out_from_its_space(colour, ink):
    traces = track_traces(Map("Sound", [Route(("Ash", "Elm"), 2, colour, "ferry", 1)]))
    markers = [trace["marker"] for trace in traces if "marker" in trace]
    assert [marker["color"] for marker in markers if marker["symbol"] == SYMBOLS["locomotive"]] == [ink]
