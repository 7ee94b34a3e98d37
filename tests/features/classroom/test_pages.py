"""The teacher's page and a pupil's, used together."""

import re
import sqlite3
from contextlib import closing

import pytest
from markupsafe import escape

from nbapp.bots import registry
from nbapp.dashboard import PANELS
from nbapp.english import pair
from nbapp.features.classroom.challenge_form import ChallengeForm
from nbapp.features.classroom.pupil import PupilPage
from nbapp.features.classroom.teacher import TeacherPage
from nbapp.games import catalogue
from nbapp.games.game import new_game
from nbapp.session.store import Store
from nbapp.widgets import HtmlView
from tests.features.classroom.pages import part, pupil_page, stored_bytes, teacher_page
from tests.forging import wander
from tests.page import send, words
from tests.stores import STORE_FAULTS, spoil_store


def finish(session):
    while not session.game.over:
        session.play(registry.choose(session.game, registry.find_bot("planner", session.game.variant.engine)))


@pytest.fixture
def teacher():
    return teacher_page("Challenge").press("Bucket List").press("Solo").press("Start the challenge")


@pytest.fixture
def pupil(teacher):
    """One who has started the challenge and kept their tickets."""
    page = pupil_page("Ann Lee")
    assert "Solo, Classroom Your goal" in page.text(".cl-card")
    page.press("Start the challenge").act("confirm")
    teacher.heartbeat()
    return page


@pytest.mark.parametrize("name", catalogue.GAMES)
@pytest.mark.slow
def test_no_tab_at_no_point_gives_away_the_seed_or_a_hidden_card(sent, name):
    page, variant = pupil_page("Ann"), catalogue.variant(name)
    material = variant.load("classroom" if variant.material == "map" else variant.bundled()[0])
    page.browser.room.start(variant, material, ["planner"] * (variant.players[0] - 1), {})
    session = page.heartbeat().press("Start the challenge").browser.session
    game = session.game
    finish(session)
    for depth in (len(session.line), 9, 0):
        session.go(depth)
        offered = [words(tab) for _, tab in page.elements(".bl-tab-row .bl-tab")]
        assert {"Log", "Score"} <= set(offered) <= {"Log", "Score", "Why", "Cards"}
        for label in offered:
            page.press(label)
    page.press("New game").press("New game anyway")

    everything = "\n".join(sent)
    assert "Ann" in everything
    assert str(game.seed) not in everything
    assert not re.search('Hidden cards|bk-peek\\\\"|Whose cards to see|Download<|Export<', everything)
    if variant.engine == "rails":
        offers = [game.view_at(node, 0).offer for node in session.line]
        known = [*game.view(0).tickets, *(ticket for offer in offers if offer for ticket in offer.printed)]
        faces = set(re.findall(r'bl-cities\\">([^<]+)', everything))
        assert faces
        assert faces <= {pair(ticket.cities) for ticket in known}
    told = {variant.describe(game.history.state.seen(event, 0), session.names) for event in game.events}
    withheld = {variant.describe(event, session.names) for event in game.events} - told
    assert withheld or game.players == 1
    assert [
        secret for secret in withheld if not any(secret in s for s in told) and escape(secret) in everything
    ] == []


def test_what_the_teachers_page_sends_does_nothing_from_a_pupils(teacher, pupil):
    keys = {
        key for view in teacher.press("Rename or remove Ann Lee").widgets(HtmlView) for key in view.controls
    }
    keys = {key for key in keys if "open_tab" not in key} | {'["undo"]', '["download"]', '["look"]'}
    assert {'["delete_class"]', '["close_challenge"]', '["remove", 1]', '["admit"]'} <= keys
    for tab in ("Play", "Class"):
        pupil.press(tab)
        with closing(sqlite3.connect(pupil.browser.store.path)) as db:
            before = list(db.iterdump()), pupil.text()
            for view in pupil.widgets(HtmlView):
                for key in keys:
                    pupil.send(view, {"act": key, "value": False})
            assert (list(db.iterdump()), pupil.text()) == before
    assert not pupil.downloads


@pytest.mark.slow
def test_every_action_of_a_pupil_checks_what_it_is_sent(teacher):
    assert wander(pupil_page(), 2, 1, {"PupilPanel.join"}) >= {"PupilPanel.enter_nickname", "PupilPanel.join"}
    page = pupil_page("<marquee>")
    assert "PupilBrowserSession.play_challenge" in wander(page, 25, 1, {"StartForm.leave_game"})
    assert page.browser.session.locked


def test_a_pupil_is_warned_before_leaving_and_shown_the_way_back(pupil):
    assert "not part of the challenge" in pupil.press("New game").notice
    assert not pupil.panel.form.on_show
    assert not pupil.press("New game anyway").press("Back to the challenge").panel.form.on_show


def test_a_finished_pupil_hears_that_the_score_is_in_and_gets_a_file_with_their_name(teacher, pupil):
    finish(pupil.browser.session)
    assert "Wait for the challenge to close" in pupil.browser.session.why_not_act()
    teacher.press("Close the challenge").press("Close it")
    assert "The challenge is closed" in pupil.heartbeat().notice
    assert pupil.browser.session.verdict.startswith("Your teacher has your challenge score.")
    assert re.fullmatch(r"solo-classroom-ann-lee-\d{10}.json", pupil.press("Download").downloads[0][0])


def test_a_new_challenge_calls_a_pupil_to_the_class_tab_but_a_reload_does_not(teacher, pupil):
    teacher.press("Close the challenge").press("Close it").press("Start the challenge")
    assert "Challenge 2" in pupil.heartbeat().text(".cl-card")
    assert pupil.press("Play").reload(PupilPage(PANELS)).widget.title == "Play"


def test_the_teacher_is_told_whose_game_it_is(teacher, pupil):
    teacher.press("Close the challenge").press("Close it").act("watch_pupil", 1)
    assert "Nothing that you do here changes" in teacher.text(".bl-header")
    assert "Ann Lee’s hand" in teacher.text()


def test_a_restart_keeps_the_projected_game_and_goes_on_following_it(teacher, pupil):
    again = teacher.press("Routes chosen").press("Pupils").act("watch_pupil", 1).reload(TeacherPage(PANELS))
    assert (again.widget.title, again.text(".bl-move-number")) == ("Play", "Move 1 of 1")
    assert "Ann Lee’s game" in again.text(".bl-header")
    pupil.act("draw_card")
    assert again.heartbeat().text(".bl-move-number") == "Move 2 of 2"


def test_stepping_back_in_a_projected_game_stays_put_while_the_pupil_moves(teacher, pupil):
    teacher.act("watch_pupil", 1).press("First move")
    pupil.act("draw_card")
    assert teacher.heartbeat().text(".bl-move-number") == "Move 0 of 2"


@pytest.mark.parametrize("closed", [False, True])
def test_a_new_name_replaces_the_old_one_everywhere(teacher, pupil, closed):
    if closed:
        teacher.press("Close the challenge").press("Close it")
        pupil.heartbeat()
    teacher.act("watch_pupil", 1).press("Class").press("Rename or remove Ann Lee").press("Rename to Pupil 1")
    for page in (pupil.heartbeat(), teacher.press("Play"), pupil.reload(PupilPage(PANELS))):
        assert "Pupil 1 kept" in page.text(".bl-log")
        assert "Ann Lee" not in page.text()
    assert ["Pupil 1" in game.summary for game in pupil.browser.data.games()] == [True] * closed


def test_a_removed_pupils_game_leaves_the_projector(teacher, pupil):
    teacher.act("watch_pupil", 1).press("Class").press("Rename or remove Ann Lee").press("Remove")
    assert "Ann Lee" not in teacher.text() + teacher.press("Play").text()


def test_a_second_tap_on_start_the_challenge_does_nothing(teacher):
    teacher.send(part(teacher, ChallengeForm).buttons, {"act": '["start"]'})
    assert (teacher.notice, len(teacher.browser.room.challenges())) == ("", 1)


def test_the_form_offers_only_as_many_bots_as_the_map_seats():
    page = teacher_page("Challenge").press("Classic").choose("Map", "USA").choose("Bots", "4 bots")
    page.choose("Map", "Classroom")
    seats = part(page, ChallengeForm).material.players[1]
    assert seats < 5
    assert len(page.elements("[aria-label=Bots] option")) == seats - 1
    assert page.press("Start the challenge").browser.room.deal(page.browser.open_challenge).players == seats


@pytest.mark.parametrize(
    "presses", [("Delete the class’s data", "Delete it all"), ("Rename or remove Ann Lee", "Remove")]
)
def test_deleting_is_final_while_a_pupil_goes_on_moving(teacher, pupil, presses):
    teacher.press("Close the challenge").press("Close it")
    assert "Ann Lee" in pupil.heartbeat().browser.data.games()[0].summary
    for name in presses:
        teacher.press(name)

    pupil.act("draw_card")
    pupil.browser.open(new_game("solo", "classroom", seed=1))
    pupil.browser.data.put("lesson", "2 measure", {"version": 1})
    pupil.heartbeat()

    assert not Store().holds("*pupil:*")
    assert b"Ann Lee" not in stored_bytes()
    assert pupil.browser.memory == {}
    assert pupil.browser.expired
    assert "Choose a nickname" in pupil.reload(PupilPage(PANELS)).text()


def test_a_tab_that_was_away_during_the_deletion_loses_its_notes(teacher, pupil):
    pupil.browser.remember(draft="Ann Lee")
    teacher.press("Delete the class’s data").press("Delete it all")
    again = pupil.reload(PupilPage(PANELS))
    assert "draft" not in again.browser.memory
    again.browser.remember(draft="new")
    assert again.reload(PupilPage(PANELS)).browser.memory["draft"] == "new"


def test_a_class_that_gave_no_nicknames_can_be_deleted_and_joining_stays_closed():
    teacher = teacher_page().tick("Let new pupils join", False)
    assert "Delete the class’s data" not in teacher.text()
    Store().put(f"pupil:{'a' * 32}", "lesson", "2 measure", {"version": 1})  # as the release let them
    teacher.heartbeat().press("Delete the class’s data").press("Delete it all")
    assert "Delete the class’s data" not in teacher.reload(TeacherPage(PANELS)).text()
    assert not Store().holds("pupil:*")
    assert "not taking new pupils" in pupil_page("Bob").notice


def test_pressing_delete_twice_only_asks(teacher, pupil):
    for _ in range(2):
        send(teacher.panel.stored, {"act": '["delete_class"]'})
    assert "for good?" in teacher.notice
    assert teacher.browser.room.pupils()


@pytest.mark.parametrize("fault", STORE_FAULTS)
@pytest.mark.slow
def test_with_an_unusable_data_file_both_pages_open_and_say_why(fault, monkeypatch):
    spoil_store(fault, monkeypatch)
    assert "Nothing is being saved" in teacher_page("Challenge").press("Start the challenge").notice
    assert "Nothing is being saved" in pupil_page("Ann").notice
    for page in (teacher_page(), pupil_page("Ann")):
        page.heartbeat().press("Play").press("Start").act("confirm")
        assert (page.text(".bl-move-number"), page.notice) == ("Move 1 of 1", "")
        assert "Nothing is being saved" in page.text(".bl-unsaved")
