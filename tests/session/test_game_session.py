"""A game on one screen: the cursor, branches, hidden hands, autosaves and personal bests."""

from dataclasses import replace

import pytest

import nbapp
from nbapp.bots.registry import choose, find_bot
from nbapp.errors import NeedsConfirmation
from nbapp.games.rails.moves import Draw
from nbapp.session import bests
from nbapp.session.browser_session import BrowserSession
from nbapp.session.game_session import GameSession


def game_of(name="solo", bots=(), seed=1, **settings):
    game = nbapp.new_game(name, "classroom", players=len(bots) or None, seed=seed, **settings)
    game.seats = [replace(seat, bot=bots[i] if bots else None) for i, seat in enumerate(game.seats)]
    return game


def play(session, moves=10_000, bot="planner"):
    while moves and session.can_act:
        session.play(choose(session.game, find_bot(bot, "rails")))
        moves -= 1
    return session


def agreeing(deed):
    with pytest.raises(NeedsConfirmation) as asked:
        deed()
    asked.value.proceed()


def arrived(**memory):
    browser = BrowserSession()
    browser.arrive(memory=memory)
    return browser


def test_bots_answer_at_once_and_their_cards_stay_hidden_until_the_end():
    session = play(GameSession(game_of("classic", [None, "planner"])), 1)
    assert (session.to_move, session.seat_shown) == (0, 0)
    session.go(1)
    assert session.why_not(Draw()) == "It is Red's move here, and their cards are not on show."
    assert "–" not in session.sentences(session.line[2])[0]
    session.go(99)
    assert "–" in play(session).sentences(session.line[2])[0]


def test_passing_the_screen_hides_every_hand_between_turns():
    session = GameSession(game_of("classic", [None, None]))
    for seat in (0, 1):
        assert (session.waiting_for, session.seat_shown, session.view.offer, session.moves()) == (
            seat,
            None,
            None,
            [],
        )
        assert not any(session.view.hand.values())
        session.take_screen()
        session.go(0)
        assert session.seat_shown == seat
        session.go(99)
        play(session, 1)


def test_playing_from_an_earlier_move_branches_and_the_old_line_can_be_followed_again():
    session = play(GameSession(game_of()), 8)
    old = session.line
    session.go(3)
    session.play(next(move for move in session.moves() if move != old[4].move))
    assert (len(session.line), session.practice) == (5, ("an undo",))
    session.switch_to(old[4].id)
    assert (session.line, session.cursor) == (old, old[4])


def test_playing_a_bots_move_takes_its_seat_and_keeps_the_bots_game():
    browser = arrived()
    session = browser.open(game_of("classic", ["planner", "random"]))
    session.go(2)
    session.play(next(move for move in session.moves() if move != session.line[3].move))
    assert (session.people, sorted(game.over for game in browser.data.games())) == ([0], [False, True])


def test_a_bot_file_named_in_a_record_is_never_run(tmp_path):
    (tmp_path / "bot.py").write_text("raise SystemExit")
    assert arrived().open(game_of(bots=[f"{tmp_path / 'bot.py'}:bot"])).game.finished


def test_a_reload_resumes_with_every_move_and_line():
    browser = arrived()
    session = play(browser.open(game_of()), 6)
    agreeing(session.undo)
    session.play(next(move for move in session.moves() if move != session.line[-1].move))
    arrived().open(game_of(seed=2))
    again = arrived(**browser.memory).resume()
    assert (again.game.events, len(again.game.history.nodes), again.practice) == (
        session.game.events,
        8,
        ("an undo",),
    )
    assert arrived().resume().game.seed == 2


def test_two_tabs_never_overwrite_each_other():
    first = play(arrived().open(game_of()), 1)
    browser = arrived()
    second = browser.resume()
    first.play(first.moves()[0])
    second.play(second.moves()[1])
    saved = {tuple(arrived().reopen(game.id).game.moves) for game in browser.data.games()}
    assert saved == {tuple(first.game.moves), tuple(second.game.moves)}
    assert (first.practice, second.practice) == ((), ("a deal played in two tabs",))


def test_visitors_to_a_shared_server_see_only_their_own_games(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    one, other = BrowserSession(), BrowserSession()
    one.arrive("a" * 32)
    one.open(game_of())
    other.arrive("b" * 32, one.memory)
    assert (len(one.data.games()), other.data.games(), other.resume()) == (1, [], None)
    with pytest.raises(nbapp.InputError, match="visitor id"):
        BrowserSession().arrive("owner")


def test_a_move_is_still_made_when_it_cannot_be_saved(tmp_path):
    browser = arrived()
    session = play(browser.open(game_of()), 1)
    browser.store._db.execute("PRAGMA query_only = ON")
    session.play(Draw())
    assert browser.data.problem.startswith("Nothing is being saved")
    browser.store._db.execute("PRAGMA query_only = OFF")
    session.play(Draw())
    assert (arrived().resume().game.moves, browser.data.problem) == (session.game.moves, "")


def test_a_best_is_kept_for_each_map_and_settings_with_its_game_and_the_planners_score():
    browser = arrived()
    games = [play(browser.open(game_of(seed=seed)), bot="random") for seed in range(4)]
    top = max(games, key=lambda session: session.game.scores()[0]["total"]).game
    play(browser.open(game_of(seed=9, occupied="any")))
    other, usual = bests.bests(arrived().data)
    assert games[0].verdict.startswith("A new personal best!")
    assert (usual.score, other.settings) == (
        top.scores()[0]["total"],
        "Black passes over a path when: any of its links holds a train",
    )
    assert usual.planner == nbapp.play_out(game_of(seed=top.seed), "planner").scores()[0]["total"]
    assert bests.best_game(browser.data, usual.key).events == top.events


@pytest.mark.parametrize(
    "spoil",
    [
        lambda session: (agreeing(session.undo), session.go(99)),
        lambda session: session.mark_practice("a hint"),
        lambda session: (session.look("all"), session.look("own")),
    ],
    ids=["undo", "help", "look"],
)
def test_practice_does_not_count_even_after_a_reload(spoil):
    spoil(play(arrived().open(game_of()), 4))
    browser = arrived()
    assert play(browser.resume()).verdict.startswith("Practice, because of")
    assert bests.bests(browser.data) == []


def test_a_deal_already_seen_is_practice_whatever_the_settings():
    arrived().open(game_of(bots=["planner"], trains=12))
    assert arrived().open(game_of()).practice == ("a deal already played",)


def test_stepping_back_to_look_and_help_after_the_end_spoil_nothing():
    session = play(arrived().open(game_of()), 4)
    session.go(1)
    session.go(99)
    play(session).mark_practice("a download before its end")
    assert session.practice == ()


def test_passing_the_screen_after_a_look_a_blind_draw_and_an_undo():
    session = GameSession(game_of("classic", [None, None]))
    for _ in range(2):
        session.take_screen()
        play(session, 1)
    session.look(0)
    session.play(Draw())
    session.play(Draw())
    assert (session.waiting_for, session.seat_shown, session.can_act) == (1, 0, False)
    session.hide_cards()
    assert (session.waiting_for, session.seat_shown) == (1, None)
    session.take_screen()
    session.undo()
    assert (session.cursor.depth, session.waiting_for, session.seat_shown) == (3, 0, None)
    session.take_screen()
    assert (session.view.step, session.can_act) == ("second_card", True)
