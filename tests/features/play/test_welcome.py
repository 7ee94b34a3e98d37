"""The first screen, watching the blocker, links, the deal of the day, and what follows a solo game."""

from datetime import date
from urllib.parse import parse_qsl

import pytest

import nbapp
from nbapp.features.play.learn.screen import LearnScreen
from nbapp.features.play.watch.model import WatchModel
from nbapp.session import bests, links
from nbapp.widgets import FigureView
from tests.forging import actions_of, wander
from tests.page import Dashboard
from tests.session.test_game_session import game_of, play
from tests.support import of_type


def finished(game, bot="planner", page=None):
    page = page or Dashboard()
    play(page.browser.open(game), bot=bot)
    return page


def test_play_is_one_click_and_the_rule_readings_are_folded_away():
    page = Dashboard()
    assert "Black passes over" not in page.text()
    assert page.text(".bl-header .bl-tab").startswith("Play Ticket values At a real table")
    page.act("choose_game", "rdt")
    assert "Random tickets on USA, 2 players" in page.text(".bl-ways-in")
    assert page.act("start").browser.session.game.name == "rdt"


@pytest.mark.parametrize(
    "settings", [{}, {"segment": "player", "trains": 9}, {"printed_dealt": 0, "trains": 9}]
)
def test_watching_tells_every_block_of_the_planners_game(settings):
    model, told = WatchModel(game_of(**settings)), []
    while model.playing:
        model.advance()
        stage, position = model.steps[model.step]
        if stage.title == "Blocked.":
            told.append(list(stage.track.cities))
            assert model.steps[model.step - 1].position.owner(stage.track) is None
            assert position.owner(stage.track) == -1
    game = nbapp.play_out(game_of(**settings), "planner")
    assert told == [event["cities"] for event in of_type(game.events, "block") if event["cities"]]
    assert stage.text == f"The planner scores {game.scores()[0]['total']}."


def test_watching_is_paused_stepped_reloaded_and_taken_over():
    page = Dashboard().press("Watch the blocker").run_timers().run_timers()
    assert "Black drew" in page.text(".bl-watch-line")
    shown = page.press("Pause").run_timers().press("Next step").text()
    assert ("Shortest path" in shown, page.browser.data.games()) == (True, [])
    page = page.reload()
    assert (page.text(), page.elements("[data-timer]")) == (shown, [])
    watched = page.panel.screen.model.game
    session = page.press("Next turn").press("Take over").browser.session
    assert (session.game.turns, session.can_act, session.people) == (2, True, [0])
    assert session.game.events == watched.events[: len(session.game.events)]
    assert "Your turn" in page.reload().text(".bl-prompt")
    assert session.practice


def test_watching_takes_only_what_its_controls_offer_and_survives_damaged_notes():
    notes = {"screen": "watch", "watch": "{", "watch_place": [10**9, -5, 1, 1]}
    page = Dashboard(memory=notes)
    seen = wander(page, 9, seed=1, avoid=["WatchScreen.take_over", "BrowserSession.show"])
    assert actions_of(WatchModel) - {"WatchModel.advance"} <= seen
    assert Dashboard(memory={"screen": "os:system"}).text(".bl-ways-in")


def test_learning_opens_by_button_or_link_and_outlasts_a_reload_until_it_is_left():
    page = Dashboard()
    play(page.browser.open(game_of()), 1)
    for shown in (page.press("New game").press("Learn to play"), page.reload(), Dashboard(learn="1")):
        assert shown.widgets(LearnScreen)
    page.panel.screen.leave()
    assert not page.widgets(LearnScreen) + page.reload().widgets(LearnScreen)


def test_a_link_deals_once():
    page = Dashboard(game="solo", map="Europe", deal="7", trains="30", utm_source="mail", tab="maps")
    assert page.browser.session.game.events == nbapp.new_game("solo", "europe", seed=7, trains=30).events
    play(page.browser.session, 2)
    for again in (page.reload(), page.reload(game="solo", map="europe", deal="7", trains="30")):
        assert (again.widget.title, again.browser.session.move_number) == ("Play", 2)
        assert (again.browser.session.practice, len(again.browser.data.games())) == ((), 1)
    seats = Dashboard(game="bucket", players="3").browser.session.seats
    assert [seat.bot for seat in seats] == [None, "planner", "planner"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("game=sollo", "Did you mean 'solo'?"),
        ("game=solo&map=maps/usa", "no bundled map called 'maps/usa'"),
        ("game=bucket&deck=maps/bucket-list", "no bundled deck"),
        ("game=solo&deck=maps/bucket-list", "played with a map"),
        ("deal=seven", "deal must be a whole number, not 'seven'"),
        (f"deal={'9' * 5000}", "more than 39 characters"),
        ("deal=1&trians=30", "Did you mean 'trains'?"),
        ("deal=1&trains=2", "from 4 to 500"),
        ("deal=1&hand_limit=5", "no solo setting called 'hand_limit'"),
        ("game=rdt&players=9", "2 to 5 players"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_link_says_why_and_deals_nothing(query, cause):
    page = Dashboard(**dict(parse_qsl(query)))
    assert page.notice.startswith("This link cannot be dealt.")
    assert (cause in page.notice, page.browser.session) == (True, None)


def test_a_copied_link_reproduces_the_game_or_says_that_it_cannot():
    short = nbapp.load_map("classroom").replace(name="Mine", settings={"trains": 7})
    for game in (game_of(trains=8, occupied="any", last_round=True), nbapp.new_game("solo", short, seed=-3)):
        ((_, field),) = finished(game).press("Copy my result").elements("[data-copy]")
        twin = nbapp.play_out(links.deal_from(dict(parse_qsl(field["data-query"]))), "planner")
        assert (twin.settings, twin.events) == (game.settings, game.events)
        assert f"I scored {game.scores()[0]['total']}" in field["data-copy"]
    page = finished(nbapp.new_game("solo", short.replace(tickets=short.tickets[1:]))).press("Copy my result")
    assert "its map does not come with Branchline" in page.text("dialog")
    assert not page.elements("[data-query]")


def test_the_deal_of_the_day_comes_from_the_date_alone(monkeypatch):
    monkeypatch.setattr(links, "today", lambda: date(2027, 3, 9))
    page = Dashboard().press("Deal of the day")
    assert page.browser.session.game.events == nbapp.new_game("solo", "usa", seed=20270309).events
    play(page.browser.session, 3)
    session = page.press("New game").press("Deal of the day").browser.session
    assert (session.move_number, session.practice) == (3, ())
    assert page.reload(deal="today").browser.session.move_number == 3
    total = play(session, bot="random").game.scores()[0]["total"]
    assert f"9 March: you {total}, the planner" in page.press("New game").text(".bl-ways-in")
    monkeypatch.setattr(links, "today", lambda: date(2027, 3, 10))
    assert page.heartbeat().press("Deal of the day").browser.session.game.seed == 20270310


def test_after_a_game_the_planner_plays_its_deal_and_a_retry_is_practice():
    page = finished(game_of(trains=9), "random")
    first, planner = page.browser.session, nbapp.play_out(game_of(trains=9), "planner")
    model = page.press("Watch the planner").panel.screen.model
    assert (model.game.events, page.run_timers().run_timers().text(".bl-watch-head h2")) == (
        planner.events,
        f"Turn 2 of {planner.turns}",
    )
    assert f"scores {planner.scores()[0]['total']}." in page.press("Skip to the end").text(".bl-watch-line")
    assert page.text(".bl-tickets").count("missed") == 3
    again = page.press("Back").press("Retry this deal").browser.session
    assert (again.game.events, again.practice) == (game_of(trains=9).events, ("a deal already played",))
    assert not page.elements(".bl-after-game")
    play(again)
    assert [result.score for result in bests.results(page.browser.data)] == [first.game.scores()[0]["total"]]


def test_the_chart_has_each_game_that_counted_and_a_best_from_before_results_were_kept():
    games = [game_of(seed=seed, trains=9) for seed in (1, 2, 3)]
    page = finished(games[0], "random")
    page.browser.data.put("result", *page.browser.data.names("result"), None)
    finished(games[2], "random", finished(games[1], "planner", page))
    (chart,) = page.reload().press("Chart my scores").reload().widgets(FigureView)
    rivals = [nbapp.play_out(game_of(seed=seed, trains=9), "planner") for seed in (1, 2, 3)]
    assert {trace["name"]: trace["y"] for trace in chart.figure["data"][1:]} == {
        "You": [game.scores()[0]["total"] for game in games],
        "Planner": [game.scores()[0]["total"] for game in rivals],
    }
