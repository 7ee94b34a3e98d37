import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nbapp.features.classroom.browser_sessions import PupilBrowserSession, TeacherBrowserSession
from nbapp.features.classroom.results import ClassResults
from nbapp.games import catalogue
from nbapp.serving.auth import Keys
from nbapp.session import bests
from nbapp.session.store import SCHEMA_VERSION, Store, StoreError

SAMPLE = Path(__file__).parents[1] / "samples" / "store-v1.sql"
"""What release 0.1 stored. Never write it again: a new schema gets a new sample beside it."""


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript(SAMPLE.read_text("utf-8"))
    return Store(tmp_path / "old.sqlite")


def test_version_1_keeps_its_game_its_best_and_its_map(old):
    browser = TeacherBrowserSession(old)
    browser.arrive()
    (listed,), (best,) = browser.data.games(), bests.bests(browser.data)
    game = browser.reopen(listed.id).game
    assert (game.finished, game.scores()[0]["total"], best.score) == (True, 6, 6)
    assert best.key == bests.key_of(game)
    assert bests.best_game(browser.data, best.key).moves == game.moves
    assert browser.library.load(catalogue.variant("solo"), "own:Our town") == game.material


def test_version_1_keeps_its_class_and_its_links(old, monkeypatch):
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    browser = PupilBrowserSession(old.path)
    browser.arrive("2" * 32)
    (challenge,) = browser.room.challenges()
    deal = 55443046053393972630644518140238496540
    assert ClassResults(browser.room, challenge).csv().splitlines() == [
        "challenge,game,played_with,pupil,nickname,status,score,won,turns,moves,routes,tickets_won,"
        "tickets_lost,longest_path,network,stations,tickets,completed,longest,trains_left,deal,settings",
        f"1,solo,Our town,1,Sam,finished,44,,17,27,17,17,0,0,10,0,3,3,13,5,{deal},",
        f"1,solo,Our town,2,Sam (2),unfinished,-17,,1,4,0,0,-17,0,0,0,3,0,0,20,{deal},",
    ]
    assert browser.play_challenge(challenge.id).names == ["Sam (2)"]
    keys = Keys.stored(old, "class")
    assert (keys.role_of("aaaa-bbbb-cccc"), keys.port) == ("pupil", 8866)


def test_a_newer_file_and_a_damaged_one_are_refused_and_left_alone(tmp_path):
    newer, damaged = tmp_path / "newer.sqlite", tmp_path / "damaged.sqlite"
    with closing(sqlite3.connect(newer)) as db:
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    damaged.write_bytes(b"not a database" * 100)
    for path, reason in ((newer, "upgrade Branchline"), (damaged, "is damaged")):
        before = path.read_bytes()
        with pytest.raises(StoreError, match=reason):
            Store(path).put("owner", "note", "a", 1)
        assert path.read_bytes() == before


def test_a_transaction_that_fails_undoes_those_inside_it():
    store = Store()

    def fail_late():
        with store.transaction():
            store.put("owner", "note", "a", 1)
            raise KeyError

    with pytest.raises(KeyError):
        fail_late()
    assert store.items("owner", "note") == {}


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_file():
    store = Store()
    store.put("owner", "note", "a", 1)
    assert {file.stat().st_mode & 0o777 for file in store.path.parent.iterdir()} == {0o600}
