"""Plotly shrinks a chart to fit the text on its axes and in its legend, so that text must be short."""

import pytest

from nbapp.analysis.intervals import Estimate
from nbapp.board.map import Map, Route, Ticket
from nbapp.figures.design import colour_figure, ticket_figure
from nbapp.figures.estimates import distributions, whiskers
from nbapp.figures.score import score_chart
from nbapp.figures.tickets import heat_map
from nbapp.games.game import Seat

NORTH, SOUTH = (f"{'W' * 94} {end}" for end in ("North", "South"))
BOARD = Map(NORTH, [Route((NORTH, "Elm"), 2), Route((SOUTH, "Elm"), 2)], [Ticket((NORTH, SOUTH), 4)])
FIGURES = {
    "heat map": lambda: heat_map(BOARD, "spaces"),
    "colours": lambda: colour_figure(BOARD, BOARD),
    "tickets": lambda: ticket_figure(BOARD, BOARD),
    "scores": lambda: score_chart([[0, 0]], [Seat(NORTH, "blue"), Seat(SOUTH, "red")], 0),
    "whiskers": lambda: whiskers({name: {name: Estimate(1, 0, 2)} for name in (NORTH, SOUTH)}, "wins"),
    "histograms": lambda: distributions({NORTH: [1, 2], SOUTH: [2, 3]}, "score"),
}


def shown_lines(figure):
    layout = figure["layout"]
    texts = [trace.get("name", "") for trace in figure["data"] if layout.get("showlegend", True)]
    for side in "xy":
        axis = layout[f"{side}axis"]
        values = [value for trace in figure["data"] for value in trace.get(side, ())]
        texts += axis.get("ticktext") or [axis.get("labelalias", {}).get(v, str(v)) for v in values]
    return [line for text in texts for line in text.split("<br>")]


@pytest.mark.parametrize("make", FIGURES.values(), ids=FIGURES)
def test_a_name_of_100_letters_takes_little_room_and_keeps_its_end(make):
    lines = shown_lines(make())

    assert max(map(len, lines)) <= 22
    assert any(line.endswith("North") for line in lines)


def test_the_heat_maps_cells_keep_the_whole_names_for_a_click():
    assert heat_map(BOARD, "spaces")["data"][0]["x"] == ["Elm", NORTH, SOUTH]
