import pandas as pd
import pytest

import nbapp
from nbapp.analysis.comparison import compare
from nbapp.analysis.events import event_table
from nbapp.analysis.playtest import playtest
from nbapp.errors import InputError
from nbapp.figures.charts import chart

RESULTS = pd.DataFrame(
    {"seed": [1, 2, 3, 4] * 2, "seat": 0, "bot": ["a"] * 4 + ["<b>"] * 4, "score": [1, 1, 1, 4, 2, 3, 4, 4]}
)


def test_results_are_drawn_as_histograms_on_one_scale():
    figure = chart(RESULTS)
    first, second, means = figure.data

    assert first.x == second.x == (1, 2, 3, 4)
    assert first.hovertext == ("1: 75.0%", "2: 0.0%", "3: 0.0%", "4: 25.0%")
    assert first.y[0] == pytest.approx(3 * second.y[1], abs=1e-3)
    assert means.x == (1.75, 3.25)
    assert figure.layout.yaxis.ticktext == ("a", "&lt;b&gt;")


def test_a_comparison_is_drawn_as_differences_from_its_baseline():
    table = compare(RESULTS)
    figure = chart(table)

    assert figure.data[0].x == (0, 1.5)
    assert figure.data[0].error_x.array[1] == pytest.approx(table.difference_high[1] - 1.5)
    assert figure.layout.yaxis.ticktext[0] == "a (baseline)"
    assert chart(table.head(1)).data[0].x == (1.75,)


def test_a_playtest_is_drawn_by_seat_or_on_its_board():
    found = playtest("italy", games=2, bot="random", jobs=1, trains=8).query("players == 3")
    used = found.query("map == 'Italy' and about == 'link' and measure == 'used' and mean > 0")
    seats, board = chart(found), chart(found, map="italy")

    assert [(trace.name, round(sum(trace.x), 6)) for trace in seats.data] == [("Italy", 1), ("USA", 1)]
    assert seats.layout.shapes[0].x0 == pytest.approx(1 / 3)
    assert sorted(board.data[-1].text) == sorted(f"{100 * share:.0f}" for share in used["mean"])
    with pytest.raises(InputError, match="links of Europe"):
        chart(found, map="europe")


def test_events_are_drawn_as_a_timeline():
    game = nbapp.play_out(nbapp.new_game("solo", seed=1), "random")

    assert sum(len(trace.x) for trace in chart(event_table(game)).data) == len(game.events)


@pytest.mark.parametrize("table", [RESULTS.head(0), RESULTS[["score"]], "results.csv"])
def test_anything_else_is_refused(table):
    with pytest.raises(InputError):
        chart(table)
