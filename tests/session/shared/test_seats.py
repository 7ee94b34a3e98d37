import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

import nbapp
from nbapp.errors import InputError
from nbapp.serving.auth import Authenticator, Keys
from nbapp.session.shared import codes
from nbapp.session.shared.games import AWAY_SECONDS, HOST_AWAY_SECONDS, SharedGames
from nbapp.session.shared.summary import SharedSeat
from nbapp.session.store import Store
from tests.session.shared.tables import deal, device, play_to_the_end


@pytest.fixture
def games():
    return SharedGames(Store())


def dump():
    with closing(sqlite3.connect(Store().path)) as db:
        return "".join(db.iterdump())


def test_one_link_fills_the_open_seats_and_nobody_gets_two(games):
    id = deal("bucket", "ann", None, None)
    play, watch = (codes.code_for(games.get(id), purpose) for purpose in (codes.PLAY, codes.WATCH))
    games.join(watch, "eve", "Eve")
    for visitor in ("ann", "bob", "bob", "cat", "dan"):
        shared = games.join(play.upper().replace("-", " "), visitor, "Ann")
    assert [(seat.visitor, seat.name) for seat in shared.seats] == [
        ("ann", "Ann"),
        ("bob", "Ann (2)"),
        ("cat", "Ann (3)"),
    ]
    assert shared.onlookers == ("eve", "dan")


def test_a_code_works_only_for_its_game_and_its_servers_links(games, monkeypatch):
    one, other = (games.get(deal("classic", "ann", None)) for _ in range(2))
    code = codes.code_for(one, codes.PLAY)
    assert games.invitation(code).purpose == codes.PLAY
    for wrong in ("", "*", one.id, code[:-1], other.id + code[4:], "é" * 500):
        assert games.invitation(wrong) is None
    assert SharedGames(Store(), "class").invitation(code) is None
    monkeypatch.setenv(codes.KEY, "new links")
    assert games.invitation(code) is None


def test_only_the_host_hands_over_a_seat_and_only_an_absent_one(games, monkeypatch):
    id = deal("classic", "ann", "bob", "cat")
    ann, bob = device(id, "ann"), device(id, "bob")
    bob.beat()
    for hand_over in (games.hand_to_bot, games.offer_transfer):
        with pytest.raises(InputError, match="Bob is here"):
            hand_over(id, 1, "ann")
        with pytest.raises(InputError, match="Only the host"):
            hand_over(id, 2, "bob")
    later = time.time() + AWAY_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    ann.beat()
    assert ann.away == {1, 2}
    games.hand_to_bot(id, 1, "ann")
    games.hand_to_bot(id, 2, "ann")
    with pytest.raises(InputError, match="moved on"):
        bob.play(bob.moves()[0])
    ann.play(ann.moves()[0])
    games.take_back(id, "bob")
    bob.refresh()
    assert (bob.move_number, bob.seats[1].bot, bob.seat_shown) == (3, None, 1)


@pytest.mark.parametrize("host", ["ann", "television"])
def test_players_hand_over_seats_only_while_the_host_is_long_gone(games, monkeypatch, host):
    shared = games.get(deal("classic", "ann", "bob", host=host))

    def allowed(seconds, shared=shared):
        monkeypatch.setattr(time, "time", lambda: shared.started + seconds)
        return [games.may_hand_over(shared, visitor) for visitor in (host, "bob", "eve")]

    assert allowed(HOST_AWAY_SECONDS - 1) == [
        True,
        False,
        False,
    ]  # as in a rematch that they have yet to join
    assert allowed(HOST_AWAY_SECONDS + 1, replace(shared, invites=False)) == [True, False, False]
    assert allowed(HOST_AWAY_SECONDS + 1) == [True, True, False]
    games.offer_transfer(shared.id, 0, "bob")
    with pytest.raises(InputError, match="Only the host"):
        games.stop(shared.id, "bob")
    for visitor in (host, "ann"):
        device(shared.id, visitor).beat()
    assert allowed(HOST_AWAY_SECONDS + 2) == [True, False, False]
    assert games.get(shared.id).seats[0].transfer is None


def test_a_seat_moves_to_another_device_once_with_the_hosts_rights(games):
    id = deal("classic", "ann", "bob")
    laptop = device(id, "ann")
    hand = laptop.view.hand
    games.offer_transfer(id, 0, "ann")
    code = codes.code_for(games.get(id), 0)
    assert games.join(code, "bob").seat_of("bob") == 1
    games.join(code, "phone")
    with pytest.raises(InputError, match="no longer works"):
        games.join(code, "thief")
    phone = device(id, "phone")
    laptop.refresh()
    assert (phone.view.hand, phone.names[0], phone.is_host) == (hand, "Ann", True)
    assert (laptop.view.seat, laptop.is_host, laptop.can_act) == (None, False, False)
    games.remove("ann")
    assert '"ann"' not in dump()


def test_a_rematch_is_dealt_once_and_the_next_player_starts(games):
    id = deal("classic", "ann", "bob", "planner", turn_limit=3)
    ann, bob = device(id, "ann"), device(id, "bob")
    with pytest.raises(InputError, match="once the game is over"):
        games.rematch(id, "ann", ann.game)
    play_to_the_end(ann, bob)
    with pytest.raises(InputError, match="Only its players"):
        games.rematch(id, "eve", ann.game)
    new = games.rematch(id, "bob", bob.game)
    assert games.rematch(id, "ann", ann.game) == new
    assert [seat.visitor or seat.bot for seat in new.seats] == ["bob", "planner", "ann"]
    assert games.load(new.id).seed != ann.game.seed
    assert games.load(new.id).settings == ann.game.settings


def test_a_stopped_game_takes_no_more_moves(games):
    id = deal("classic", "ann", "bob", host="teacher")
    ann = device(id, "ann")
    games.stop(id, "teacher")
    with pytest.raises(InputError, match="moved on"):
        ann.play(ann.moves()[0])
    assert (ann.locked, ann.sees_all, games.load(id).moves) == ("", True, [])


def test_a_game_goes_when_its_last_player_deletes_it_and_undo_brings_it_back(games):
    id = deal("classic", "ann", "bob")
    games.unlist(id, "ann")
    assert [len(games.listed_for(name)) for name in ("ann", "bob", "eve")] == [0, 1, 0]
    seed, undo = games.load(id).seed, games.unlist(id, "bob")
    assert str(seed) not in dump()
    undo()
    assert (games.load(id).seed, len(games.listed_for("bob"))) == (seed, 1)


def test_removal_and_deletion_leave_no_trace_whatever_an_open_page_does(games):
    id = deal("classic", "ann", "bobby")
    ann, bob = device(id, "ann"), device(id, "bobby")
    games.remove("bobby")
    bob.beat()
    assert "bobby" not in dump().lower()
    assert bob.view.seat is None
    games.delete(id)
    with pytest.raises(InputError, match="deleted"):
        ann.play(ann.moves()[0])
    ann.beat()
    assert ann.deleted
    assert "INSERT" not in dump()


def test_a_stored_sample_opens_with_its_seats_and_a_choice_that_was_waiting():
    """Never write the sample again: a new layout gets a new one beside it."""
    Store().path.parent.mkdir()
    with closing(sqlite3.connect(Store().path)) as db:
        db.executescript((Path(__file__).parents[2] / "samples" / "store-v1-shared.sql").read_text("utf-8"))
    ann = device("u5a5", "ann")
    ann.play(ann.moves()[0])
    assert (ann.names, ann.is_host, ann.move_number) == (["Ann", "Bob", "Green"], True, 3)
    assert [ticket.cities for ticket in device("u5a5", "bob").view.tickets] == [
        ("Ash", "Larch"),
        ("Cedar", "Elm"),
    ]


@pytest.mark.parametrize(
    ("for_class", "space", "key", "roles"),
    [
        (False, "guests", "key", ("guest",)),
        (True, "class", "key", ("pupil",)),
        (True, "guests", "key", None),
        (False, "guests", "", None),  # served to this machine only, where every visitor is the owner
    ],
)
def test_a_code_admits_in_the_least_role_and_only_to_its_own_kind_of_server(
    monkeypatch, for_class, space, key, roles
):
    shared = SharedGames(Store(), space).create(nbapp.new_game("rdt"), [SharedSeat("A", "red")] * 2, "owner")
    query = {"join": codes.code_for(shared, codes.PLAY)}
    monkeypatch.setenv(codes.KEY, key)
    request = Mock(
        settings={"keys": Keys.fresh(for_class)}, get_query_argument=query.get, get_argument=query.get
    )
    request.get_signed_cookie.return_value, request.request.headers = None, {}
    visitor = Authenticator().get_user(request)
    assert (visitor and visitor.roles) == roles
