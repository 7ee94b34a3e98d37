"""Shared games as their pages show them, with no browser. `sync` stands in for the kernels' timers."""

import json
import time
from random import Random

import pytest

import nbapp
from nbapp.dashboard import PANELS
from nbapp.features.classroom.pupil import PupilPage
from nbapp.features.classroom.teacher import TeacherPage
from nbapp.features.play.together.join import JoinScreen
from nbapp.features.play.together.players import PlayersDialog
from nbapp.features.play.together.strip import SharedStrip
from nbapp.session.notices import Notices
from nbapp.session.shared import codes
from nbapp.session.shared.games import AWAY_SECONDS, HOST_AWAY_SECONDS
from nbapp.widgets import HtmlView, tag
from nbapp.widgets.html_view import GrowingHtmlView
from tests.forging import actions_of, check_forgeries
from tests.page import Dashboard


@pytest.fixture(autouse=True)
def served(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    monkeypatch.setenv(codes.KEY, "key")
    monkeypatch.setenv(codes.ADDRESSES, "http://192.168.1.2:8866/")
    pass_time(monkeypatch)  # and it then stands still, so that nobody is away by chance


def form(game="classic"):
    page = Dashboard().act("choose_game", game)
    if game != "bucket":
        page.choose("Map", nbapp.load_map("classroom").name)
    return page.choose("Who is player 2", "Invite")


def code_on(page):
    ((_, field),) = page.elements(".tg-link textarea")
    return field["data-copy"].removeprefix("http://192.168.1.2:8866/?join=")


def sync(*pages):
    for page in pages:
        page.panel.strip.refresh()


def table(game="classic"):
    ann = form(game).fill("Your nickname", "Ann").press("Start")
    bob = Dashboard(visitor="b" * 32, join=code_on(ann)).fill("Your nickname", "<i>Bob").press("Take a seat")
    sync(ann)
    return ann, bob


def move(page):
    session = page.browser.session
    session.play(
        nbapp.find_bot("planner", session.game.variant.engine)(session.view, session.moves(), Random(0))
    )


def title(page):
    return page.panel.strip.title.news


def pass_time(monkeypatch, seconds=AWAY_SECONDS):
    later = time.time() + seconds + 1
    monkeypatch.setattr(time, "time", lambda: later)


@pytest.mark.parametrize(
    ("variable", "words"),
    [("BRANCHLINE_SHARED", "--host 0.0.0.0"), ("BRANCHLINE_SITE", "needs Branchline installed")],
)
def test_with_no_way_in_for_others_invite_says_how_to_get_one(monkeypatch, variable, words):
    monkeypatch.delenv(codes.KEY)
    monkeypatch.setenv(variable, "1" * (variable == "BRANCHLINE_SITE"))
    page = form()
    assert words in page.text(".bl-new-game, .bl-form")
    assert words in page.press("Start").notice
    assert page.browser.session is None


def test_the_host_cannot_choose_the_deal_or_hold_two_hands():
    page = Dashboard().act("choose_game", "classic").fill("Deal number", 7).press("Add a player")
    page.choose("Who is player 2", "Invite").choose("Who is player 3", "Person")
    assert not page.elements('[aria-label="Deal number"]')
    assert "Set up a position" not in page.text()
    assert "a device of their own" in page.press("Start").notice
    page.choose("Who is player 3", "Invite").press("Start")
    assert page.browser.session.game.seed > 2**64
    assert page.browser.data.games() == []


def test_a_guest_joins_and_both_choose_tickets_at_once_and_take_turns():
    ann, bob = table()
    assert not ann.elements("dialog, i")
    assert (title(ann), title(bob)) == ("● Your turn", "● Your turn")
    ann.act("toggle_printed", 0)
    move(bob)
    sync(ann)
    assert ann.panel.view.play.draft.printed == {0}
    assert bob.text(".bl-wanted") == "Waiting for Ann to choose tickets."
    move(ann)
    bob = bob.reload()
    assert (title(ann), title(bob)) == ("● Your turn", "Waiting for Ann")
    assert bob.text(".tg-chip[aria-current] bdi") == "Ann"
    assert bob.act("draw_card").notice == "Waiting for Ann."
    bob.act("go", 0)
    ann.act("draw_card")
    sync(bob)
    assert bob.text(".bl-move-number") == "Move 0 of 3"
    assert Dashboard(visitor="b" * 32).browser.session.seat == 1  # a new tab


@pytest.mark.slow
@pytest.mark.parametrize("game", ["rdt", "bucket"])
def test_help_waits_for_the_end_and_then_all_get_the_game_and_a_rematch(game):
    ann, bob = table(game)
    eve = Dashboard(visitor="e" * 32, join=code_on(ann.press("Players").press("Invite onlookers")))
    pages, seed = (ann, bob, eve), str(ann.browser.session.game.seed)
    for page in pages:
        offered = {json.loads(key)[0] for view in page.widgets(HtmlView) for key in view.controls}
        assert not offered & {"undo", "download", "export", "look", "set_up_from_game", "make_question"}
        assert "Coach" not in page.text(".bl-tab-row")
    for page in pages:  # so that only the end is drawn
        page.panel.view.play.close()
    while ann.browser.session.locked:
        for page in (ann, bob):
            if page.browser.session.my_turn:
                move(page)
            sync(*pages)
    ann, bob, eve = pages = [page.reload() for page in pages]
    for page in pages:
        record = json.loads(page.press("Download").downloads[-1][1])
        assert (str(record["seed"]), [seat["name"] for seat in record["seats"]]) == (seed, ["Ann", "<i>Bob"])
        assert "Coach" in page.text(".bl-tab-row")
    assert ("Rematch" in eve.text(".tg-strip"), bob.browser.data.games()) == (False, [])
    bob.press("Rematch")
    sync(ann, eve)
    ann.press("Join the rematch")
    eve.press("Watch the rematch")
    sessions = [page.reload().browser.session for page in (ann, bob, eve)]
    assert [session.seat for session in sessions] == [1, 0, None]
    assert len({session.shared.id for session in sessions if session.locked}) == 1


def test_the_host_hands_an_absent_seat_to_a_bot_and_to_another_device(monkeypatch):
    ann, bob = table()
    move(ann)
    assert "Hand to a bot" not in ann.press("Players").text("dialog")
    pass_time(monkeypatch)
    assert "<i>Bob is away." in ann.heartbeat().text(".bl-prompt")
    ann.press("Hand to a bot: <i>Bob")
    sync(ann, ann)
    assert title(ann) == "● Your turn"
    lapsed = code_on(ann.press("Move to another device: <i>Bob"))
    bob.heartbeat().press("Take my seat back")
    assert "does not work" in Dashboard(visitor="c" * 32, join=lapsed).text(".bl-sheet h2")
    hand, code = bob.text(".bl-hand"), code_on(bob.press("Players").press("Move to another device: <i>Bob"))
    sync(ann)
    assert code not in str(ann.press("Players").elements("dialog"))
    phone = Dashboard(visitor="c" * 32, join=code).reload().press("Play on as <i>Bob")
    sync(bob)
    assert (phone.text(".bl-hand"), bob.text(".tg-headline"), bob.elements("dialog")) == (
        hand,
        "Watching",
        [],
    )
    assert phone.reload(join=code).browser.session.seat == 1
    bob = bob.reload(join=code).press("Back to my game")
    assert "Your seat, <i>Bob, has moved to another device." in bob.text(".bl-prompt")


def test_a_player_gives_the_host_their_seat_back_on_a_new_browser(monkeypatch):
    _, bob = table()
    move(bob)
    pass_time(monkeypatch)
    assert "away for a minute" in bob.heartbeat().text(".bl-prompt")
    assert not bob.press("Players").elements('[aria-label$=": Ann"]')
    pass_time(monkeypatch, HOST_AWAY_SECONDS)
    assert "Under Players" in bob.heartbeat().text(".bl-prompt")
    code = code_on(bob.press("Move to another device: Ann"))
    session = Dashboard(visitor="c" * 32, join=code).press("Play on as Ann").browser.session
    assert (session.seat, session.is_host, session.my_turn) == (0, True, True)
    assert not bob.heartbeat().browser.session.may_hand_over


def test_a_late_guest_can_have_a_seat_that_went_to_a_bot():
    ann = form().press("Start").press("Hand to a bot: Red")
    move(ann)
    code = code_on(ann.press("Players").press("Invite a person: Red"))
    bob = Dashboard(visitor="b" * 32, join=code).fill("Your nickname", "Bob").press("Take a seat")
    session = bob.browser.session
    assert (session.seat, session.seats[1].bot, session.move_number) == (1, None, 2)
    assert [chip["aria-label"] for _, chip in bob.elements(".tg-chip")] == ["Blue", "Bob, you"]


def test_a_move_sends_only_the_end_of_the_log():
    view, sent, whole = GrowingHtmlView(Notices()), [], 0
    view.observe(lambda change: sent.append(change.new), view.keys)
    for length in (*range(200), 150, 0):
        view.show(tag("ol", (tag("li", f"{n:300}") for n in range(length))))
        whole += len(view.html)
        state = view.get_state()
        assert (state["head"] + state["tail"], "html" in state) == (view.html, False)
    assert sum(map(len, sent)) < whole / 6


def test_an_onlooker_gets_no_seat_and_no_link_to_one():
    ann = form().press("Start")
    play, id = code_on(ann), ann.browser.session.shared.id
    eve = Dashboard(visitor="e" * 32, join=code_on(ann.press("Invite onlookers")))
    assert not eve.press("Players").elements(".tg-link")
    assert Dashboard(visitor="f" * 32, memory={"game": f"shared {id}"}).browser.session is None
    bob, cat = (Dashboard(visitor=letter * 32, join=play) for letter in "bc")
    assert bob.press("Take a seat").notice == "Type a nickname first."
    cat.fill("Your nickname", "Cat")
    bob.fill("Your nickname", "Bob").press("Take a seat")
    assert "last seat" in cat.press("Take a seat").notice
    assert "Every seat is taken." in Dashboard(visitor="d" * 32, join=play).text()


def test_an_ended_game_is_listed_and_a_comment_makes_a_private_copy():
    ann, bob = table()
    ann.press("Players").press("End the game").press("End it")
    sync(bob)
    assert (bob.text(".tg-headline"), "was ended" in bob.notice) == ("Ended by the host", True)
    ann.browser.shared.rename("b" * 32, "Rob")
    sync(ann)
    assert ("Bob" in ann.text(), "Rob" in ann.text(".bl-log"), ann.browser.data.games()) == (False, True, [])
    bob.fill("Comment on the deal", "Mine")
    assert (bob.reload().browser.session.game.comments, ann.reload().browser.session.comments) == (
        {0: "Mine"},
        (),
    )
    summary = ann.browser.session.shared.summary
    ann.press("New game").press(f"Delete {summary}")
    assert (ann.browser.session, summary in ann.text("details")) == (None, False)
    assert ann.press("Undo").press(summary).browser.session.seat == 0


def test_forged_messages_change_nothing(monkeypatch):
    ann = form().press("Add a player").choose("Who is player 3", "Invite").press("Start")
    bob = Dashboard(visitor="b" * 32, join=code_on(ann))
    seen = check_forgeries(bob)
    bob.fill("Your nickname", "Bob").press("Take a seat")
    pass_time(monkeypatch)
    ann.heartbeat()
    seen |= check_forgeries(ann) | check_forgeries(ann.press("Move to another device: Blue"))
    ann.press("Cancel this link").press("Hand to a bot: Bob")
    seen |= check_forgeries(ann.press("Hand to a bot: Green").press("Players"))
    seen |= check_forgeries(bob.heartbeat()) | check_forgeries(ann.press("End the game").press("End it"))
    assert actions_of(JoinScreen, PlayersDialog, SharedStrip) <= seen


def test_on_a_class_server_a_guest_gives_one_nickname_and_the_game_is_class_data():
    teacher = Dashboard("play", page=TeacherPage(PANELS)).act("choose_game", "classic")
    code = code_on(teacher.choose("Who is player 2", "Invite").press("Start"))
    guest = (
        Dashboard(visitor="b" * 32, page=PupilPage(PANELS), join=code).fill("Nickname", "Bob").press("Join")
    )
    assert not guest.elements('[aria-label="Your nickname"]')
    session = guest.press("Take a seat").browser.session
    assert (session.names[session.seat], session.is_host, guest.browser.is_teacher) == ("Bob", False, False)
    teacher.browser.room.delete_all()
    sync(teacher)
    assert (teacher.browser.session, teacher.browser.shared.all()) == (None, [])
