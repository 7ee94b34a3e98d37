import pytest

from nbapp.board.reading import load_map, read_map
from nbapp.errors import InputError
from nbapp.features.maps.draft import MapDraft
from nbapp.formats.tables import Upload
from nbapp.games.catalogue import variant
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store

WOODS = ("woods.csv", b"Ash,Elm,2\nElm,Oak,3\n")


@pytest.fixture
def workshop():
    browser = BrowserSession(Store(":memory:"))
    browser.arrive()
    return MapDraft(browser)


def test_an_upload_is_offered_to_every_game_and_keeps_its_warnings(workshop):
    workshop.upload([WOODS])
    later = MapDraft(workshop.browser)
    later.choose(workshop.key)

    assert workshop.browser.materials(variant("solo"))[workshop.key] == "woods (yours)"
    assert later.map.cities == ("Ash", "Elm", "Oak")
    assert later.warnings[-1] == "woods.csv: No colours were found, so all routes are grey."


def test_a_bad_upload_changes_nothing(workshop):
    workshop.choose("italy")
    workshop.try_deck()
    before = workshop.map, workshop.browser.materials(workshop.variant)

    with pytest.raises(InputError, match="Did you mean 'trains'"):
        workshop.upload([WOODS, ("map.toml", b"trians = 9")])

    assert (workshop.map, workshop.browser.materials(workshop.variant)) == before


def test_the_download_has_the_deck_on_trial_and_each_try_is_another(workshop):
    workshop.choose("italy")
    workshop.try_deck(tickets=20)
    first = workshop.map
    workshop.try_deck(tickets=20)

    name, data = workshop.export("zip")

    assert (name, len(first.tickets)) == ("italy.zip", 20)
    assert read_map(Upload(name, data)).map == workshop.map != first


def test_removing_a_map_goes_back_to_usa(workshop):
    workshop.upload([WOODS])
    key = workshop.key

    workshop.remove()

    assert workshop.map == load_map("usa")
    assert key not in workshop.browser.materials(workshop.variant)


def test_each_version_has_a_name_of_its_own_and_only_its_own_warnings(workshop):
    workshop.upload([WOODS])
    names = []
    for trains in (9, 8):
        workshop.try_trains(trains)
        workshop.keep_trial()
        names.append(workshop.map.name)
    assert not any("colours" in warning for warning in workshop.warnings)
    workshop.upload([WOODS])

    assert [*names, workshop.map.name] == ["woods 2", "woods 3", "woods"]
    assert workshop.trials == {}


def test_changes_outlast_a_look_at_another_map(workshop):
    workshop.try_trains("70")
    assert "too small for 70 trains" in workshop.warnings[0]
    workshop.try_players(1, 3)
    workshop.try_deck(tickets=12)
    workshop.choose("italy")
    workshop.choose("usa")

    board = workshop.map
    assert (board.settings, board.players, len(board.tickets)) == ({"trains": 70}, (2, 3), 12)
    assert workshop.warnings == []
    with pytest.raises(InputError, match="trains"):
        workshop.try_trains("2")
