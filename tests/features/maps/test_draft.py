import pytest

from nbapp.board.reading import load_map
from nbapp.errors import InputError
from nbapp.features.maps.draft import MapDraft
from nbapp.features.maps.editor.edits import new_deck, set_players, set_trains
from nbapp.games.catalogue import variant
from nbapp.session.browser_session import BrowserSession

WOODS = ("woods.csv", b"Ash,Elm,2\nElm,Oak,3\n")


def opened():
    browser = BrowserSession()
    browser.arrive()
    return MapDraft(browser)


@pytest.fixture
def draft():
    return opened()


def own_names(draft):
    return [name for _, name in draft.library.own]


def test_an_upload_is_offered_to_every_game_and_keeps_its_warnings(draft):
    draft.upload([WOODS])
    later = opened()
    later.choose(draft.key)

    assert later.library.labels(variant("solo"))[draft.key] == "woods (yours)"
    assert later.map.cities == ("Ash", "Elm", "Oak")
    assert "woods.csv: No colours were found, so all routes are grey." in later.file_warnings


def test_a_bad_upload_changes_nothing(draft):
    draft.choose("italy")
    draft.edit(new_deck)
    before = draft.map

    with pytest.raises(InputError, match="Did you mean 'trains'"):
        draft.upload([WOODS, ("map.toml", b"trians = 9")])

    assert (draft.map, own_names(draft)) == (before, [])


def test_removing_a_map_goes_back_to_usa_and_an_undo_brings_all_of_it_back(draft):
    draft.upload([WOODS])
    draft.edit(set_trains, 9)
    before = draft.key, draft.map, draft.file_warnings

    undo = draft.remove()

    assert (draft.map, own_names(draft), draft.changed_keys) == (load_map("usa"), [], ())
    undo()
    assert (draft.key, draft.map, draft.file_warnings) == before


def test_each_version_has_a_name_of_its_own_and_only_its_own_warnings(draft):
    draft.upload([WOODS])
    names = []
    for trains in (9, 8):
        draft.edit(set_trains, trains)
        draft.keep_trial()
        names.append(draft.map.name)
    assert not any("colours" in warning for warning in draft.file_warnings)
    draft.upload([WOODS])

    assert [*names, draft.map.name] == ["woods (2)", "woods (3)", "woods"]
    assert draft.changed_keys == ()


def test_an_upload_keeps_the_number_in_its_name_and_several_files_get_a_plain_one(draft):
    for length in (2, 3):
        draft.upload([("Route 66.csv", b"Ash,Elm,%d\nElm,Oak,3\n" % length)])
    draft.upload([("routes.csv", WOODS[1]), ("tickets.csv", b"from,to,points\nAsh,Oak,5\n")])

    assert own_names(draft) == ["My map", "Route 66", "Route 66 (2)"]


def test_an_own_map_is_renamed_at_once_and_a_bundled_one_when_it_is_kept(draft):
    draft.upload([WOODS])
    warnings = draft.file_warnings
    draft.rename("Forest")
    assert (own_names(draft), draft.map.name, draft.file_warnings) == (["Forest"], "Forest", warnings)
    draft.choose("usa")
    for taken in ("Forest", "Europe", ""):
        with pytest.raises(InputError, match=r"already a map called|needs a name"):
            draft.rename(taken)
    draft.rename("States")
    draft.keep_trial()
    assert own_names(draft) == ["Forest", "States"]


def test_changes_outlast_a_look_at_another_map(draft):
    draft.edit(set_trains, 70)
    draft.edit(set_players, 1, 3)
    draft.edit(new_deck, tickets=12)
    draft.choose("italy")
    draft.choose("usa")

    board = draft.map
    assert (board.settings, board.players, len(board.tickets)) == ({"trains": 70}, (2, 3), 12)


def test_a_second_tab_overwrites_no_changes(draft):
    other = opened()
    draft.edit(new_deck, tickets=12)

    with pytest.raises(InputError, match="another tab"):
        other.edit(set_trains, 40)
    other.edit(set_trains, 40)
    with pytest.raises(InputError, match="another tab"):
        draft.drop_trial()

    assert (len(draft.map.tickets), draft.map.settings) == (12, {"trains": 40})
