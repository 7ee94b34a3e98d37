import pytest

from nbapp.analysis.fit import misfits
from nbapp.board.map import Map
from nbapp.board.reading import bundled_maps, load_map


def classroom(**changes):
    return Map.from_data(load_map("classroom").to_data() | changes)


@pytest.mark.parametrize("name", bundled_maps())
def test_the_bundled_maps_fit_their_players(name):
    assert misfits(load_map(name)) == []


def test_a_crowded_map_is_told_a_number_of_trains_that_fits():
    (warning,) = misfits(classroom(settings={}))
    trains = int(warning.removesuffix(" for 3 players.").split()[-1])

    assert "too small for 45 trains" in warning
    assert misfits(classroom(settings={"trains": trains})) == []


def test_too_few_tickets_or_cities_for_the_first_deal():
    tickets = load_map("classroom").to_data()["tickets"]

    assert misfits(classroom(tickets=tickets[:9])) == misfits(classroom(tickets=[])) == []
    assert misfits(classroom(tickets=tickets[:3])) == [
        "The map has 3 printed tickets, enough to deal 3 each to 1 player. For 3 players it needs 9."
    ]
    assert "12 red city cards" in misfits(classroom(players=[2, 5]))[-1]
