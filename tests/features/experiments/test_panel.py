import codecs
import json
import re

import pytest

from nbapp.board.map import Map
from nbapp.board.reading import load_map
from nbapp.features.experiments.draft import ExperimentDraft
from nbapp.features.experiments.form import ExperimentForm
from nbapp.features.experiments.panel import ExperimentsPanel
from nbapp.features.experiments.results import ExperimentResults
from nbapp.games import catalogue
from nbapp.session.house_rules import VARIABLE
from tests.features.play.test_house_rules import RULES
from tests.forging import actions_of, check_forgeries, wander
from tests.page import Dashboard
from tests.stores import STORE_FAULTS, spoil_store

RDT, COMPARE = catalogue.variant("rdt"), "Add something to compare"
MINE = Map.from_data(load_map("classroom").to_data() | {"name": "Łódź"})


@pytest.fixture(autouse=True)
def jobs_in_this_process(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_JOBS", "slices")


def small(games=2):
    return Dashboard("experiments").choose("Map", "Classroom").fill("Games of each", games)


def run(page):
    return page.press("Run").finish_jobs()


def test_a_setting_for_every_game_holds_on_every_map():
    page = small(1).choose(COMPARE, "Maps").press("Settings for every game").press("More settings")
    assert page.elements("[aria-label=Trains]")[0][1]["placeholder"] == "each map’s own"

    run(page.fill("Trains", 45))

    setups = page.panel.results.run.experiment.setups
    assert [(s.labels["map"], s.deal(0).rules.trains) for s in setups] == [("usa", 45), ("classroom", 45)]
    assert page.text(".bl-caption") == "2 games. Bots: planner and planner. Trains: 45. Seed: 0."


def test_the_caption_is_of_what_was_run_and_not_of_the_form():
    page = run(small().choose("Bot 2", "novice"))
    page.choose("Game", "Solo").choose("Map", "Europe").fill("Seed", 9)

    for each in (page, page.reload()):
        assert "Random tickets, Classroom 2 games. Bots: planner and novice. Seed: 0." in each.text()


def test_a_rule_that_never_came_into_play_is_called_that_in_plain_words():
    page = run(small().choose("Game", "Solo").choose(COMPARE, "Four-card rule"))

    assert "never came into play" in page.text("p strong")
    assert "never came into play" in page.text(".bl-estimates")
    assert "more games might" not in page.text()
    assert not re.search(r"\w_\w|seat 0|\brdt\b", page.press("Games").text())


def test_a_reload_keeps_the_form_and_the_results_and_a_game_still_opens():
    page = small().choose(COMPARE, "Trains").fill("Trains: values", "12, 15")
    run(page).choose("Show", "turns").press("Export CSV")

    again = page.reload().press("Export CSV")

    assert again.text() == page.text().replace(" Played 4 games.", "")
    assert (again.panel.draft.design, again.downloads) == (page.panel.draft.design, page.downloads)
    again.press("Games").press("Open game 1").finish_jobs()
    assert (again.widget.title, again.browser.session.game.rules.trains) == ("Play", 15)


def test_two_tabs_keep_their_own_results_and_a_new_one_shows_the_latest():
    one, other = small(1), small(2)
    run(one), run(other)

    pages = one.reload(), other.reload(), Dashboard("experiments")
    assert [page.text(".bl-caption")[:6] for page in pages] == ["1 game", "2 game", "2 game"]


def test_replacing_an_experiment_can_be_undone():
    page = run(small().choose(COMPARE, "Trains"))
    before = page.text(".bl-caption, .bl-estimates"), page.panel.draft.design

    page.press("Does blocking an opponent pay?").press("Undo")

    for each in (page, page.reload()):
        assert (each.text(".bl-caption, .bl-estimates"), each.panel.draft.design) == before


def test_a_removed_map_leaves_the_form_but_not_the_results():
    page = small(1)
    key = page.browser.library.add(RDT, MINE)
    page.choose("Map", "Łódź (yours)").choose(COMPARE, "Maps").press("Settings for every game")
    run(page)

    page.browser.library.remove(RDT, key)

    assert (page.panel.draft.design.keys, page.panel.draft.design.key, page.notice) == (("usa",), "usa", "")
    ((_, data),) = page.reload().press("Export CSV").downloads
    assert data.startswith(codecs.BOM_UTF8)
    assert "Łódź" in data.decode()


@pytest.mark.parametrize(
    ("label", "text"), [("Games of each", "0"), ("Games of each", "2000000"), ("Seed", "-1")]
)
def test_a_number_out_of_range_is_refused(label, text):
    page = small()
    before = page.panel.draft.design

    assert f"not {text}" in page.fill(label, text).notice
    assert page.panel.draft.design == before


def test_a_page_cannot_name_a_bot_file(tmp_path):
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()", "utf-8")
    page, name = small(1).choose("Game", "Solo").choose(COMPARE, "Bots"), f"{tmp_path / 'bot.py'}:f"

    page.send(page.panel.form.fields, {"act": '["enter_values", "bots"]', "value": name})
    page.browser.memory["experiment"]["sweep"]["bots"].append(name)

    assert set(run(page).panel.results.run.table["bot"]) == {"planner", "novice"}
    assert name not in page.reload().panel.draft.design.sweep.get("bots", ())
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("fault", STORE_FAULTS)
def test_a_data_file_that_cannot_be_used_costs_only_saving(fault, monkeypatch):
    spoil_store(fault, monkeypatch)
    page = run(small()).heartbeat().press("Export CSV")

    assert (len(page.downloads), page.notice) == (1, "")
    assert page.text(".bl-unsaved").startswith("Nothing is being saved")


@pytest.mark.slow
def test_every_action_refuses_what_no_control_offers(tmp_path, monkeypatch):
    (tmp_path / "rules.py").write_text(RULES)
    monkeypatch.setenv(VARIABLE, json.dumps([f"{tmp_path / 'rules.py'}:Short"]))
    page = run(small(3).choose(COMPARE, "Trains").choose(COMPARE, "Four-card rule"))
    seen = check_forgeries(page.press("Games"))
    seen |= wander(
        page, 25, 1, ["ExperimentsPanel.run", "ExperimentsPanel.ask", "ExperimentResults.open_game"]
    )

    assert actions_of(ExperimentsPanel, ExperimentDraft, ExperimentForm, ExperimentResults) <= seen
