import pytest

from nbapp import InputError, new_game, play_out
from nbapp.analysis.advice import advise, ticket_advice
from nbapp.analysis.best import best_possible
from nbapp.board.map import Map, Route, Ticket
from nbapp.english import pair
from nbapp.figures.answers import (
    HEAT,
    advice_figure,
    best_figure,
    choice_marks,
    forecast_figure,
    whole_percent,
)
from nbapp.figures.odds import odds_figure
from tests.analysis.small_maps import drawn, scattered


def texts(figure):
    return [text for trace in figure.data for text in trace.text or ()]


def test_the_odds_figure_has_the_values_and_the_dead_deals():
    bars, table = odds_figure(drawn("A-B 1, B-C 2")).data
    assert (bars.x, bars.y) == ((3,), (1,))
    assert table.cells.values[1] == ["100%", "100%", "0%", "22.2%"]


def test_the_advice_figure_draws_the_rank_asked_for():
    game = new_game("classic", seed=1)
    row = ticket_advice(game).loc[2]
    assert f"{row.points} points, {row.trains} trains" in advice_figure(game, rank=2).layout.title.text
    with pytest.raises(InputError, match="from 1 to 4"):
        advice_figure(game, rank=5)


def test_advice_gives_each_tickets_value_and_kind_and_covers_no_free_route():
    game = new_game("rdt", seed=1)
    choice = advise(game.view(0))[0]
    printed, pairs = choice.names.split("Red–blue pairs: ")
    for ticket in choice.tickets:
        assert f"{pair(ticket.cities)} {ticket.value}" in (printed if ticket.kind == "printed" else pairs)
    lines = [mark for mark in choice_marks(game.material, choice) if mark["mode"] == "lines" and mark["x"]]
    assert {mark.get("zorder") for mark in lines} == {-1}


def test_the_heat_map_gives_numbers_as_well_as_shades_and_keeps_names_as_text():
    routes = [Route(("<b>A", "B"), 1), Route(("B", "C"), 1)]
    game = new_game("solo", Map("Tags", routes, [Ticket(("<b>A", "C"), 2)]), seed=1, printed_dealt=0)
    assert texts(forecast_figure(game)).count("50%") == 2
    figure = forecast_figure(game, claim=("<b>A", "B"))
    assert "100%" in texts(figure)
    assert "claim &lt;b&gt;A–B" in figure.layout.title.text


def test_the_shades_darken_in_order():
    lightness = [sum(w * c for w, c in zip((2, 7, 1), bytes.fromhex(hue[1:]), strict=True)) for hue in HEAT]
    assert lightness == sorted(lightness, reverse=True)


def test_only_certainty_is_0_or_100():
    assert list(map(whole_percent, (0, 0.001, 0.126, 0.999, 1))) == ["0", "<1", "13", ">99", "100"]


def test_the_best_figure_lays_a_train_on_each_space_of_the_row():
    game = play_out(new_game("solo", scattered(5, 8, tickets=8), seed=1, trains=9), "random")
    for name, row in best_possible(game).iterrows():
        figure = best_figure(game, board=name)
        assert texts(figure).count("B") == row.trains
        assert f": {row.score}<" in figure.layout.title.text
    with pytest.raises(InputError, match="no board called 'open'"):
        best_figure("usa", board="open")
