"""House rules on the page: only those that the server was started with."""

import json

import pytest

import nbapp
from nbapp.games import record
from nbapp.session.house_rules import VARIABLE
from tests.page import Dashboard
from tests.session.test_game_session import play

RULES = '''
import nbapp

class Short(nbapp.HouseRule):
    """Five turns, and <i>7</i> points for the first seat."""
    def is_over(self, view):
        return view.turns >= 5
    def bonus(self, view, views):
        return 7 * (view.seat == 0)

class NoDrawing(nbapp.HouseRule):
    def why_not(self, view, move):
        return "No blind draws." if move.kind == "draw" else None

class NoDenver(nbapp.HouseRule):
    def why_not(self, view, move):
        return "Denver is closed." if move.kind == "claim" and "Denver" in move.cities else None

class Nothing(nbapp.HouseRule):
    def why_not(self, view, move):
        return "Never."

class FirstFree(nbapp.HouseRule):
    def block(self, view, rng):
        return next(track.cities for track in view.map.tracks if view.is_free(track.cities))
'''


@pytest.fixture
def page(tmp_path, monkeypatch):
    (file := tmp_path / "rules.py").write_text(RULES)
    monkeypatch.setenv(
        VARIABLE,
        json.dumps([f"{file}:{name}" for name in ("Short", "NoDrawing", "Nothing", "NoDenver", "FirstFree")]),
    )
    return Dashboard().fill("Deal number", 1)


def test_a_game_under_a_rule_is_scored_by_it_resumes_and_is_practice(page, monkeypatch):
    session = play(page.tick("Short").press("Start").browser.session)
    page = page.reload()
    said = page.text(".bl-prompt")
    assert f"Final score: {session.game.scores()[0]['total']}. Practice, because of a house rule" in said
    assert "House rules 7" in said
    assert "The house rule Short ended the game." in said
    assert "Five turns, and <i>7</i> points" in page.text(".bl-rules")
    monkeypatch.delenv(VARIABLE)
    page = page.reload()
    assert "played under the house rule 'Short'" in page.notice
    assert "'Short'" in page.upload("Open a game", {"game.json": record.dumps(session.game).encode()}).notice


def test_a_rule_is_offered_only_where_it_would_be_asked(page):
    assert "FirstFree" in page.text(".bl-check")
    assert "FirstFree" not in page.tick("FirstFree").act("choose_game", "classic").text(".bl-check")
    assert page.press("Start").browser.session.game.house_rules == ()


def test_a_ban_is_given_as_the_reason_in_both_engines(page):
    assert page.tick("NoDrawing").press("Start").press("Keep 3").act("draw_card").notice == "No blind draws."
    page.press("New game").act("choose_game", "bucket").press("Start")
    assert page.act("pick_action", "draw").notice == "No blind draws."


@pytest.mark.parametrize("game", ["solo", "bucket"])
def test_a_rule_that_leaves_no_move_gives_a_pass(page, game):
    page.act("choose_game", game).tick("Nothing").tick("Short").press("Start")
    while page.browser.session.to_move is not None:
        page.press("Pass")
    assert "The house rule Short ended the game." in page.text()


@pytest.mark.slow
def test_every_side_tab_takes_a_rule_into_account_or_names_it(page):
    session = play(page.tick("FirstFree").press("Start").browser.session, 6)
    assert "FirstFree" in page.press("Why").text(".bl-stage-line")
    assert "FirstFree" in page.press("Coach").press("Forecast").text(".bl-answer")
    for moves in (0, 999):
        play(session, moves)
        for tab in page.text(".bl-tab-row").split():
            assert page.press(tab).finish_jobs().notice == ""
        for _, question in page.press("Coach").elements(".bl-questions button"):
            assert page.press(question.text).finish_jobs().notice == ""


@pytest.mark.slow
def test_an_experiment_compares_a_rule_with_none(page):
    page.press("Experiments").choose("Add something to compare", "House rules")
    page.act("toggle_value", "house_rules", "Nothing").act("toggle_value", "house_rules", "NoDrawing")
    table = page.fill("Games of each", 2).press("Run").finish_jobs().reload().panel.results.run.table
    assert table.groupby("house_rules").turns.max().min() <= 5 < table.turns.max()


def test_a_banned_route_gives_the_rules_reason_and_leaves_the_forecast_standing(page):
    page.press("Set up a position").tick("House rule NoDenver").fill("Turns played", 3).choose(
        "Add a ticket", "Denver–El Paso, 4"
    )
    for _ in range(4):
        page.press("Add one red card to the hand")
    game = page.press("Analyse").press("Coach").press("Forecast").browser.session.game
    assert page.click_track(game.material.track(("Denver", "Oklahoma City"))).notice == "Denver is closed."
    assert (page.text(".bl-answer strong"), game.turns) == ("If you draw train cards.", 3)


def test_a_turn_under_way_is_shown_in_set_up_and_can_be_started_afresh(page):
    page.tick("Short").press("Start").press("Keep 3").act("draw_card").press("Set up")
    assert page.browser.position.view(0).step == "second_card"
    assert page.press("Start it afresh").browser.position.view(0).step == "turn"
    assert "under way" not in page.text()


@pytest.mark.parametrize("game", ["solo", "bucket"])
@pytest.mark.parametrize(
    ("old", "new", "now"), [("7 *", "8 *", "ends it with"), (">= 5", ">= 6", "does not end it")]
)
def test_a_finished_game_is_refused_under_a_rule_that_has_been_edited(game, old, new, now):
    first, edited = {}, {}
    exec(RULES, first)
    exec(RULES.replace(old, new), edited)
    text = record.dumps(
        nbapp.play_out(nbapp.new_game(game, seed=3, house_rules=[first["Short"]()]), "planner")
    )
    assert record.loads(text, "it", [first["Short"]()]).finished
    with pytest.raises(nbapp.InputError, match=f"and now {now}.* Has a house rule been edited"):
        record.loads(text, "it", [edited["Short"]()])
