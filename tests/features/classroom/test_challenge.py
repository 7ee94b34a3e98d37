import csv
import io
import json
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from nbapp.bots import registry
from nbapp.errors import InputError
from nbapp.features.classroom.browser_sessions import PupilBrowserSession, TeacherBrowserSession
from nbapp.features.classroom.results import ClassResults
from nbapp.features.classroom.room import Room
from nbapp.folders import home
from nbapp.games import catalogue, record
from nbapp.games.game import new_game
from nbapp.games.rails.moves import Draw
from nbapp.session import bests
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store, StoreError
from nbapp.session.traits import on_change


@pytest.fixture
def teacher(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    browser = TeacherBrowserSession()
    browser.arrive()
    return browser


def tab(nickname=None, id=None, memory=None):
    browser = PupilBrowserSession()
    browser.arrive(id or secrets.token_hex(16), memory)
    if nickname:
        browser.join(nickname)
    return browser


def second_tab(browser):
    return tab(id=browser.visitor.removeprefix("pupil:"))


def set_challenge(teacher, name="solo", **settings):
    variant = catalogue.variant(name)
    material = variant.load("classroom" if variant.material == "map" else variant.bundled()[0])
    return teacher.room.start(variant, material, ["planner"] * (variant.players[0] - 1), settings)


def play(session, moves=10_000):
    bot = registry.find_bot("planner", session.game.variant.engine)
    for _ in range(moves):
        if session.game.over:
            break
        session.play(registry.choose(session.game, bot))
    return session


def rows(results):
    return list(csv.DictReader(io.StringIO(results.csv())))


@pytest.mark.parametrize("name", catalogue.GAMES)
@pytest.mark.slow
def test_everyone_gets_one_deal_and_the_scores_are_those_of_the_games_played(teacher, name):
    challenge = set_challenge(teacher, name)
    results = ClassResults(teacher.room, challenge)
    ann, bob, _ = tab("Ann"), tab("Bob"), tab("Cy")
    whole, part = play(ann.play_challenge(challenge.id), 3), play(bob.play_challenge(challenge.id), 3)
    assert whole.game.events == part.game.events
    results.update()
    play(whole)
    results.update()

    assert results.standings == ClassResults(teacher.room, challenge).standings
    assert [(row["nickname"], row["status"], row["score"]) for row in rows(results)] == [
        ("Ann", "finished", str(whole.game.scores()[0]["total"])),
        ("Bob", "playing", str(part.game.scores()[0]["total"])),
        ("Cy", "not started", ""),
    ]
    claimed = {tuple(e["cities"]) for e in whole.game.events if e["type"] == "claim" and e["seat"] == 0}
    assert len(results.choices()) == len(claimed)


def test_the_seed_is_too_large_to_search_and_new_for_each_challenge(teacher):
    first = set_challenge(teacher)
    with pytest.raises(InputError, match="Close challenge 1 first"):
        set_challenge(teacher)
    teacher.room.close(first)
    seeds = {teacher.room.deal(challenge).seed for challenge in (first, set_challenge(teacher))}
    assert len(seeds) == 2
    assert min(seeds) > 2**90


def test_an_open_challenge_refuses_every_kind_of_help_even_after_its_last_move(teacher):
    session = play(tab("Ann").play_challenge(set_challenge(teacher, "classic").id))
    assert session.ended
    assert not session.sees_all
    session.go(5)
    for attempt in (
        session.undo,
        lambda: session.look("all"),
        lambda: session.look(1),
        lambda: session.mark_practice("a download"),
        lambda: session.switch_to(3),
        lambda: session.play(Draw()),
    ):
        with pytest.raises(InputError, match="class challenge"):
            attempt()


def test_the_game_cannot_be_reached_as_a_saved_game_or_a_best_nor_started_again(teacher):
    challenge, ann = set_challenge(teacher), tab("Ann")
    session = play(ann.play_challenge(challenge.id))
    again = second_tab(ann)
    again.join("Someone else")

    assert (again.data.games(), bests.bests(again.data), again.pupil.nickname) == ([], [], "Ann")
    assert again.reopen(session.attempt.ref.id) is None
    again.delete_game(session.attempt.ref.id)
    for reopened in (again.resume(), again.play_challenge(challenge.id)):
        assert reopened.locked
        assert reopened.game.moves == session.game.moves


def test_a_second_tab_catches_up_and_cannot_try_another_move(teacher):
    ann = tab("Ann")
    first = play(ann.play_challenge(set_challenge(teacher).id), 1)
    second = second_tab(ann).resume()
    play(first, 1)
    with pytest.raises(InputError, match="another tab"):
        second.play(Draw())
    assert second.game.moves == first.game.moves
    assert len(play(second, 1).game.moves) == 3


def test_the_loser_of_a_race_between_tabs_never_sees_its_card(teacher, monkeypatch):
    ann = tab("Ann")
    first = play(ann.play_challenge(set_challenge(teacher).id), 1)
    second, shown = second_tab(ann).resume(), []
    on_change(second, lambda: shown.append(second.cursor.move), "cursor")
    take = next(move for move in first.moves() if move.kind == "take")
    monkeypatch.setattr(second, "_play_bots", lambda: first.play(take))

    with pytest.raises(InputError, match="another tab"):
        second.play(Draw())

    assert shown == [take]
    assert record.dumps(second.game) == record.dumps(first.game)


def test_a_move_that_cannot_be_saved_is_not_shown_and_can_be_made_again(teacher, monkeypatch):
    session = play(tab("Ann").play_challenge(set_challenge(teacher).id), 1)

    def full(*_arguments):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as broken:
        broken.setattr(Store, "save_game", full)
        with pytest.raises(StoreError):
            session.play(Draw())
    assert (session.cursor.depth, len(session.game.history.nodes)) == (1, 2)
    session.play(Draw())
    assert session.attempt.ref.moves == 2


def test_a_failing_bot_does_not_give_the_seed_away(teacher, monkeypatch):
    session = tab("Ann").play_challenge(set_challenge(teacher, "classic").id)
    keep = session.moves()[0]
    monkeypatch.setattr(registry, "find_bot", lambda *_: lambda *_: 1 / 0)
    with pytest.raises(InputError) as caught:
        session.play(keep)
    assert str(session.game.seed) not in str(caught.value)


def test_closing_fixes_the_scores_and_gives_each_pupil_one_copy_to_explore(teacher):
    challenge, ann = set_challenge(teacher), tab("Ann")
    session = play(ann.play_challenge(challenge.id), 8)
    teacher.room.close(challenge)
    (closed,) = teacher.room.challenges()
    before = rows(ClassResults(teacher.room, closed))
    with pytest.raises(InputError, match="closed"):
        play(session, 1)

    copy = ann.play_challenge(challenge.id)
    copy.undo()
    copy.play(copy.moves()[-1])
    play(copy)

    assert ann.play_challenge(challenge.id).game.over
    assert (len(ann.data.games()), bests.bests(ann.data)) == (1, [])
    assert rows(ClassResults(teacher.room, closed)) == before
    assert (before[0]["status"], before[0]["moves"]) == ("unfinished", "8")


def test_the_teacher_follows_a_game_without_changing_or_keeping_it(teacher):
    challenge, ann = set_challenge(teacher), tab("Ann")
    own = play(ann.play_challenge(challenge.id), 2)
    teacher.watch(challenge, ann.pupil)
    watched = teacher.session
    play(own, 4)
    watched.refresh()
    assert watched.cursor.depth == 6
    with pytest.raises(InputError, match="Ann’s game"):
        play(watched, 1)

    teacher.room.close(challenge)
    watched.refresh()
    play(watched)

    assert teacher.data.games() == []
    assert teacher.room.attempt(challenge, ann.pupil).game.moves == own.game.moves


def test_an_edited_move_is_caught_by_the_replay(teacher):
    challenge = set_challenge(teacher)
    play(tab("Ann").play_challenge(challenge.id), 1).play(Draw())
    forged = {"parent": 1, "seat": 0, "move": {"kind": "draw"}, "chance": ["gold"]}
    with teacher.store.transaction() as db:
        db.execute("UPDATE moves SET entry = ? WHERE number = 2", (json.dumps(forged),))
    with pytest.raises(InputError, match="move 2"):
        ClassResults(teacher.room, challenge)


def test_pupils_with_one_nickname_are_told_apart_even_if_they_join_at_once(teacher):
    names = ["Sam", " sam ", "S\u200bam", "Ｓａｍ", "Sam", "Sam"]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(tab, names))
    assert [(p.number, p.nickname.lower()) for p in teacher.room.pupils()] == [
        (1, "sam"),
        *((n, f"sam ({n})") for n in range(2, 7)),
    ]


@pytest.mark.parametrize(("nickname", "reason"), [(" \u202e\t", "Type a nickname"), ("x" * 21, "at most 20")])
def test_a_nickname_must_be_visible_and_short(teacher, nickname, reason):
    with pytest.raises(InputError, match=reason):
        tab(nickname)


def test_a_nickname_is_never_a_formula(teacher):
    tab('=1+1,"é"')
    assert rows(ClassResults(teacher.room, set_challenge(teacher)))[0]["nickname"] == '\'=1+1,"é"'


def test_closing_the_class_to_new_pupils_stops_newcomers_only(teacher):
    ann = tab("Ann")
    teacher.room.admit(False)
    with pytest.raises(InputError, match="not taking new pupils"):
        tab("Ann again")
    assert second_tab(ann).play_challenge(set_challenge(teacher).id).can_act


@pytest.mark.parametrize("claim", ["owner", "class", "server", "", "pupil:" + "0" * 32])
def test_a_page_cannot_name_itself_the_teacher(teacher, claim):
    with pytest.raises(InputError):
        PupilBrowserSession().arrive(claim)


def test_removing_a_pupil_leaves_the_others(teacher):
    challenge, ann, bob = set_challenge(teacher), tab("Ann"), tab("Bob")
    gone, _ = play(ann.play_challenge(challenge.id), 2), play(bob.play_challenge(challenge.id), 3)
    teacher.room.remove(ann.pupil)
    with pytest.raises(InputError, match="no longer in this class"):
        play(gone, 1)
    assert [(row["nickname"], row["moves"]) for row in rows(ClassResults(teacher.room, challenge))] == [
        ("Bob", "3")
    ]
    assert not teacher.room.has_started(challenge, ann.visitor)


def test_deleting_the_class_leaves_no_trace_of_it_and_keeps_everyone_else(teacher):
    teacher.open(new_game("solo", "classroom", seed=1))
    guest = BrowserSession()
    guest.arrive("f" * 32)
    guest.open(new_game("solo", "classroom", seed=2))
    challenge, pupil = set_challenge(teacher), tab("Zebedee")
    session = play(pupil.play_challenge(challenge.id), 4)
    pupil.open(new_game("solo", "classroom", seed=3))

    teacher.room.delete_all()

    with pytest.raises(InputError):
        play(session, 1)
    assert not any(b"Zebedee" in file.read_bytes() for file in home().glob("branchline.sqlite*"))
    db = sqlite3.connect(teacher.store.path)
    assert set(db.execute("SELECT visitor FROM games UNION SELECT visitor FROM items")) == {
        ("owner",),
        ("class",),
        ("f" * 32,),
    }
    assert db.execute("SELECT kind FROM items WHERE visitor = 'class'").fetchall() == [("deletions",)]
    assert db.execute("SELECT count(*) FROM moves").fetchone() == (0,)
    assert Room(Store()).challenges() == []
