import pytest

from nbapp.errors import InputError
from nbapp.features.experiments.draft import ExperimentDraft
from nbapp.games import catalogue
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store


def design_of(game):
    return ExperimentDraft(BrowserSession(Store(":memory:")), game)


@pytest.mark.parametrize("game", catalogue.GAMES)
def test_everything_offered_for_comparison_makes_an_experiment(game):
    for name in design_of(game).sweepable():
        design = design_of(game)
        key = design.variant.bundled()[0]
        design.compare(name, design.variant.load(key))
        experiment = design.experiment(key, {}, 5, 0)

        assert experiment.total == 5 * len(design.sweep[name])
        assert len(design.sweep[name]) > 1 or name == "deck"


def test_solo_compares_built_in_bots():
    design = design_of("solo")
    design.compare("bots", None)
    design.toggle("bots", "mine.py:bot")

    assert [setup.bots for setup in design.experiment("usa", {}, 1, 0).setups] == [("planner",), ("novice",)]


def test_the_page_cannot_name_a_file_as_a_bot_or_a_map():
    design = design_of("rdt")

    with pytest.raises(InputError, match="no bot called"):
        design.seat(0, "mine.py:bot")
    with pytest.raises(InputError, match="You have no map"):
        design.experiment("maps/usa", {}, 5, 0)


@pytest.mark.parametrize("name", ["bots", "map", "trains"])
def test_refused_numbers_are_not_stored(name):
    design = design_of("solo")

    with pytest.raises(InputError):
        design.type_numbers(name, "/some/file.py:f")

    assert design.sweep == {}


def test_what_is_compared_wins_over_what_is_set():
    design = design_of("rdt")
    design.type_numbers("trains", "20, 30")

    assert [setup.settings for setup in design.experiment("usa", {"trains": 9, "hand": 2}, 1, 0).setups] == [
        {"trains": 20, "hand": 2},
        {"trains": 30, "hand": 2},
    ]


def test_a_shared_server_plays_fewer_games(monkeypatch):
    assert design_of("solo").experiment("usa", {}, 6000, 0).total == 6000
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    with pytest.raises(InputError, match="at most 5,000"):
        design_of("solo").experiment("usa", {}, 6000, 0)
