from dataclasses import replace

import pytest

from nbapp.errors import InputError
from nbapp.features.experiments.draft import ExperimentDraft, usual_design
from nbapp.formats.serialize import encode
from nbapp.games import catalogue
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store

FILE = "/some/file.py:f"


def draft_of(game, memory=None):
    browser = BrowserSession(Store(":memory:"))
    browser.arrive("a" * 32, memory)
    draft = ExperimentDraft(browser)
    if game:
        draft.choose_game(game)
    return draft


def experiment(draft):
    return draft.design.experiment(draft.materials())


@pytest.mark.parametrize("game", catalogue.GAMES)
def test_everything_offered_for_comparison_makes_an_experiment(game):
    for name in usual_design(game).sweepable():
        draft = draft_of(game)
        draft.compare(name)

        assert experiment(draft).total == 200 * len(draft.design.sweep[name])
        assert len(draft.design.sweep[name]) > 1 or name == "deck"


def test_solo_compares_built_in_bots():
    draft = draft_of("solo")
    draft.compare("bots")
    with pytest.raises(InputError, match="no bot called"):
        draft.toggle_value("bots", FILE)

    assert {setup.bots for setup in experiment(draft).setups} == {("planner",), ("novice",)}


@pytest.mark.parametrize(
    "change",
    [
        {"game": FILE},
        {"key": "maps/europe"},
        {"bots": [FILE]},
        {"bots": []},
        {"sweep": {"bots": [FILE]}},
        {"sweep": {"game": ["rdt"]}},
        {"sweep": {"trains": [[FILE]]}},
        {"settings": {"map": "maps/europe"}},
        {"settings": {"bots": FILE}},
        {"games": -1},
    ],
)
def test_a_tabs_notes_cannot_name_a_file_or_what_the_form_does_not_offer(change):
    draft = draft_of(None, {"experiment": encode(usual_design("solo")) | change})

    assert draft.design in (usual_design("rdt"), usual_design("solo"))


def test_a_path_among_the_noted_maps_is_left_out():
    noted = replace(usual_design("solo"), sweep={"map": ("italy", "maps/europe", {})})

    assert draft_of(None, {"experiment": encode(noted)}).design.keys == ("italy",)


@pytest.mark.parametrize("text", [FILE, "20, 5000", "-3"])
def test_refused_numbers_are_not_stored(text):
    draft = draft_of("solo")

    with pytest.raises(InputError, match="Trains must be whole numbers"):
        draft.enter_values("trains", text)

    assert draft.design.sweep == {}


def test_what_is_compared_wins_over_what_is_set():
    draft = draft_of("rdt")
    draft.choose_settings({"trains": 9, "hand": 2})
    draft.enter_values("trains", "20, 30, 20")

    assert [setup.settings for setup in experiment(draft).setups] == [
        {"trains": 20, "hand": 2},
        {"trains": 30, "hand": 2},
    ]
    assert "Trains" not in draft.design.caption()


def test_comparing_starts_from_the_map_and_the_number_that_were_chosen():
    draft = draft_of("rdt")
    draft.choose_material("italy")
    draft.choose_settings({"trains": 30})
    for name in ("map", "trains"):
        draft.compare(name)

    assert draft.design.sweep == {"map": ("usa", "italy"), "trains": (30, 20)}


def test_a_shared_server_plays_fewer_games(monkeypatch):
    draft = draft_of("solo")
    draft.enter_games(6000)
    assert experiment(draft).total == 6000
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    with pytest.raises(InputError, match="at most 5,000"):
        experiment(draft)
