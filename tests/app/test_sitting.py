"""A game on one screen: the cursor, branches, hidden hands, autosaves and personal bests."""

from dataclasses import replace

import pytest

import nbapp
from nbapp.app import bests
from nbapp.app.sitting import Sitting
from nbapp.app.visit import Visit
from nbapp.bots.roster import choose, find_bot
from nbapp.games.rails.moves import Draw


def game_of(name="solo", bots=(), seed=1, **settings):
    game = nbapp.new_game(name, "classroom", players=len(bots) or None, seed=seed, **settings)
    game.seats = [replace(seat, bot=bots[i] if bots else None) for i, seat in enumerate(game.seats)]
    return game


def play(sitting, moves=10_000, bot="planner"):
    while moves and sitting.can_act:
        sitting.play(choose(sitting.game, find_bot(bot, "rails")))
        moves -= 1
    return sitting


def arrived(**memory):
    visit = Visit()
    visit.arrive(memory=memory)
    return visit


def test_bots_answer_at_once_and_their_cards_stay_hidden_until_the_end():
    sitting = play(Sitting(game_of("classic", [None, "planner"])), 1)
    assert (sitting.to_move, sitting.viewer) == (0, 0)
    sitting.go(1)
    assert sitting.why_not(Draw()) == "It is Red's move here, and their cards are not on show."
    assert "–" not in sitting.sentences(sitting.line[2])[0]
    sitting.go(99)
    assert "–" in play(sitting).sentences(sitting.line[2])[0]


def test_passing_the_screen_hides_every_hand_between_turns():
    sitting = Sitting(game_of("classic", [None, None]))
    for seat in (0, 1):
        assert (sitting.waiting_for, sitting.viewer, sitting.view.offer, sitting.moves()) == (
            seat,
            None,
            None,
            [],
        )
        assert not any(sitting.view.hand.values())
        sitting.take_screen()
        sitting.go(0)
        assert sitting.viewer == seat
        sitting.go(99)
        play(sitting, 1)


def test_playing_from_an_earlier_move_branches_and_the_old_line_can_be_followed_again():
    sitting = play(Sitting(game_of()), 8)
    old = sitting.line
    sitting.go(3)
    sitting.play(next(move for move in sitting.moves() if move != old[4].move))
    assert (len(sitting.line), sitting.practice) == (5, ["an undo"])
    sitting.switch_to(old[4].id)
    assert (sitting.line, sitting.cursor) == (old, old[4])


def test_playing_a_bots_move_takes_its_seat_and_keeps_the_bots_game():
    visit = arrived()
    sitting = visit.open(game_of("classic", ["planner", "random"]))
    sitting.go(2)
    sitting.play(next(move for move in sitting.moves() if move != sitting.line[3].move))
    assert (sitting.people, sorted(game.over for game in visit.games())) == ([0], [False, True])


def test_a_bot_file_named_in_a_record_is_never_run(tmp_path):
    (tmp_path / "bot.py").write_text("raise SystemExit")
    assert arrived().open(game_of(bots=[f"{tmp_path / 'bot.py'}:bot"])).game.finished


def test_a_reload_resumes_with_every_move_and_line():
    visit = arrived()
    sitting = play(visit.open(game_of()), 6)
    sitting.undo()
    sitting.play(next(move for move in sitting.moves() if move != sitting.line[-1].move))
    arrived().open(game_of(seed=2))
    again = arrived(**visit.memory).resume()
    assert (again.game.events, len(again.game.history.nodes), again.practice) == (
        sitting.game.events,
        8,
        ["an undo"],
    )
    assert arrived().resume().game.seed == 2


def test_two_tabs_never_overwrite_each_other():
    first = play(arrived().open(game_of()), 1)
    visit = arrived()
    second = visit.resume()
    first.play(first.moves()[0])
    second.play(second.moves()[1])
    saved = {tuple(arrived().reopen(game.id).game.moves) for game in visit.games()}
    assert saved == {tuple(first.game.moves), tuple(second.game.moves)}
    assert (first.practice, second.practice) == ([], ["a deal played in two tabs"])


def test_visitors_to_a_shared_server_see_only_their_own_games(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    one, other = Visit(), Visit()
    one.arrive("a" * 32)
    one.open(game_of())
    other.arrive("b" * 32, one.memory)
    assert (len(one.games()), other.games(), other.resume()) == (1, [], None)
    with pytest.raises(nbapp.InputError, match="visitor id"):
        Visit().arrive("owner")


def test_a_move_is_still_made_when_it_cannot_be_saved(tmp_path):
    visit = arrived()
    sitting = play(visit.open(game_of()), 1)
    visit.store._db.execute("PRAGMA query_only = ON")
    with pytest.raises(nbapp.InputError, match="nothing can be saved"):
        sitting.play(Draw())
    visit.store._db.execute("PRAGMA query_only = OFF")
    sitting.play(Draw())
    assert arrived().resume().game.moves == sitting.game.moves


def test_a_best_is_kept_for_each_map_and_settings_with_its_game_and_the_planners_score():
    visit = arrived()
    games = [play(visit.open(game_of(seed=seed)), bot="random") for seed in range(4)]
    top = max(games, key=lambda sitting: sitting.game.scores()[0]["total"]).game
    play(visit.open(game_of(seed=9, occupied="any")))
    other, usual = bests.bests(arrived())
    assert games[0].verdict.startswith("A new personal best!")
    assert (usual.score, other.settings) == (
        top.scores()[0]["total"],
        "Black passes over a path when: any of its links holds a train",
    )
    assert usual.planner == nbapp.play_out(game_of(seed=top.seed), "planner").scores()[0]["total"]
    assert bests.best_game(visit, usual.key).events == top.events


@pytest.mark.parametrize(
    "spoil",
    [
        lambda sitting: (sitting.undo(), sitting.go(99)),
        lambda sitting: sitting.mark_practice("a hint"),
        lambda sitting: (sitting.look("all"), sitting.look("own")),
    ],
    ids=["undo", "help", "look"],
)
def test_practice_does_not_count_even_after_a_reload(spoil):
    spoil(play(arrived().open(game_of()), 4))
    visit = arrived()
    assert play(visit.resume()).verdict.startswith("Practice, because of")
    assert bests.bests(visit) == []


def test_a_deal_already_seen_is_practice_whatever_the_settings():
    arrived().open(game_of(bots=["planner"], trains=12))
    assert arrived().open(game_of()).practice == ["a deal already played"]


def test_stepping_back_to_look_and_help_after_the_end_spoil_nothing():
    sitting = play(arrived().open(game_of()), 4)
    sitting.go(1)
    sitting.go(99)
    play(sitting).mark_practice("a download before its end")
    assert sitting.practice == []


def test_passing_the_screen_after_a_look_a_blind_draw_and_an_undo():
    sitting = Sitting(game_of("classic", [None, None]))
    for _ in range(2):
        sitting.take_screen()
        play(sitting, 1)
    sitting.look(0)
    sitting.play(Draw())
    sitting.play(Draw())
    assert (sitting.waiting_for, sitting.viewer, sitting.can_act) == (1, 0, False)
    sitting.hide_cards()
    assert (sitting.waiting_for, sitting.viewer) == (1, None)
    sitting.take_screen()
    sitting.undo()
    assert (sitting.cursor.depth, sitting.waiting_for, sitting.viewer) == (3, 0, None)
    sitting.take_screen()
    assert (sitting.view.step, sitting.can_act) == ("second_card", True)
