"""Nicknames, sending, pausing and hiding; a lesson's grid; and where a challenge starts from."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from nbapp.dashboard import PANELS
from nbapp.features.classroom import room
from nbapp.features.classroom.challenge_form import ChallengeForm
from nbapp.features.classroom.grid_view import LessonGridView
from nbapp.features.classroom.homework_view import HomeworkView
from nbapp.features.classroom.lesson_view import ClassLessonView
from nbapp.features.classroom.pupil import PupilPage
from nbapp.features.classroom.register import Register
from nbapp.features.classroom.results_view import ResultsView
from nbapp.features.classroom.seating_form import SeatingForm
from nbapp.features.classroom.tables_view import TablesView
from nbapp.features.classroom.teacher import TeacherPage, TeacherPanel
from nbapp.folders import data_file
from nbapp.games.game import Seat, new_game
from nbapp.games.positions import set_up
from nbapp.session.shared import codes
from nbapp.session.shared.summary import SharedSeat
from tests.features.classroom.pages import SPACES, downloaded_rows, part, pupil_page, teacher_page
from tests.forging import actions_of, check_forgeries, snapshot

SAMPLES = Path(__file__).parents[2] / "samples"
LESSON_2 = "2. What is a ticket worth?"


def test_a_link_to_a_lesson_asks_for_a_nickname_first_and_then_leads_there_even_after_a_reload():
    page = pupil_page(tab="lessons", lesson="2").reload(PupilPage(PANELS))
    assert (page.widget.titles, list(page.widget.panels)) == (("Class",), ["Class"])
    assert page.fill("Nickname", "Ann").press("Join").text(".ls-bar h2").startswith("2.")
    assert page.press("Class").reload(PupilPage(PANELS)).widget.title == "Class"


def test_everyone_is_sent_once_and_so_is_a_late_arrival_who_follows_no_link_of_their_own():
    ann, teacher = pupil_page("Ann"), teacher_page().choose("Lesson", LESSON_2).press("Send everyone to it")
    for page in (ann.heartbeat(), pupil_page("Bob", "c")):
        assert page.text(".ls-bar h2").startswith("2.")
    assert pupil_page("Cy", "d", tab="lessons", lesson="3").text(".ls-bar h2").startswith("3.")
    ann = ann.press("Class").heartbeat().reload(PupilPage(PANELS))
    assert ann.widget.title == "Class"
    teacher.press("Send everyone to it")
    assert ann.heartbeat().widget.title == "Lessons"
    teacher.press("Stop")
    assert pupil_page("Di", "e").widget.title == "Class"
    teacher.press("Challenge").press("Start the challenge").press("Send everyone to it")
    assert (ann.heartbeat().widget.title, ann.text(".bl-header .bl-chip")) == ("Play", "Challenge 1")


def test_a_hidden_tab_cannot_be_reached_by_staying_a_link_or_a_message():
    ann, teacher = pupil_page("Ann").press("Tickets"), teacher_page().choose("Lesson", LESSON_2)
    assert "Hidden from pupils: Ticket values" in teacher.tick("Hide the tabs").text(".cl-in-force")
    ann.heartbeat().send(ann.widget.header, {"act": '["open_tab", "Tickets"]'})
    for page in (ann, ann.reload(PupilPage(PANELS), tab="tickets")):
        assert "Tickets" not in (page.widget.title, *page.widget.titles)
    teacher.press("Challenge").press("Start the challenge")
    assert "Tickets" in ann.heartbeat().widget.titles


def test_a_paused_page_can_do_nothing_even_before_it_has_heard():
    ann, teacher = pupil_page("Ann", tab="lessons", lesson="2"), teacher_page().press("Pause all screens")
    stored = snapshot(ann)[2]
    assert "paused" in ann.fill(SPACES, 8).notice
    ann.widget.notices.clear()
    assert (ann.press("Play").widget.title, snapshot(ann)[2]) == ("Lessons", stored)
    for page in (ann, ann.reload(PupilPage(PANELS)), pupil_page("Bob", "c")):
        assert page.elements(".cl-paused")
    teacher.reload(TeacherPage(PANELS)).press("Paused: let them go on")
    assert (ann.heartbeat().elements(".cl-paused"), ann.notice) == ([], "")
    assert "3 + 2 + 3" in ann.fill(SPACES, 8).text()


def test_the_grid_the_wrong_answers_and_the_csv_follow_what_pupils_do(monkeypatch):
    teacher = teacher_page().choose("Lesson", LESSON_2).press("Send everyone to it")
    pupil_page("=Ann").fill(SPACES, 3).fill(SPACES, 8)
    pupil_page("Bob", "c").fill(SPACES, 3).fill(SPACES, 3).fill(SPACES, 9)
    pupil_page("Cy", "d").fill(SPACES, 3).fill(SPACES, 4).act("show_answer")
    pupil_page("Di", "e")
    teacher.heartbeat()

    marks = [mark["aria-label"] for _, mark in teacher.elements(".cl-grid td:nth-child(2) .cl-mark")]
    assert marks == ["done", "stuck", "helped", "not begun"]
    assert teacher.text(".cl-stuck-now") == "Stuck now: Bob (step 1)"
    large = teacher.press("Show them large").text(".cl-projected")
    assert "3 3 pupils 4 1 pupil 9 1 pupil" in large
    assert not any(name in large for name in ("Ann", "Bob", "Cy"))
    assert [
        (row["nickname"], row["step_1"], row["answer_1"], row["done"]) for row in downloaded_rows(teacher)
    ] == [
        ("'=Ann", "done", "8", "1"),
        ("Bob", "stuck", "", "0"),
        ("Cy", "helped", "8", "0"),
        ("Di", "", "", "0"),
    ]
    later = time.time() + room.AWAY_AFTER + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert "0 here" in teacher.heartbeat().text()
    assert teacher.text(".cl-stuck-now") == "Stuck now: nobody"


def test_a_challenge_from_a_deal_number_is_the_deal_that_the_teacher_tried():
    teacher = teacher_page("Challenge").choose("Start from", "A deal number")
    assert "not 'seven'" in teacher.fill("Deal number", "seven").press("Start the challenge").notice
    assert not teacher.elements("[aria-label=Trains]")
    teacher.fill("Deal number", 7).press("Change the settings")
    part(teacher, ChallengeForm).settings.choose("trains", 15)
    teacher.reload(TeacherPage(PANELS)).press("Start the challenge")
    game = pupil_page("Ann").press("Start the challenge").browser.session.game
    assert game.events == new_game("solo", "classroom", seed=7, trains=15).events
    assert game.settings["trains"] == 15

    def dealt():
        (row,) = downloaded_rows(teacher.heartbeat())
        return teacher.text(".cl-dealt"), row["deal"], row["settings"]

    assert dealt() == ("Trains: 15", "", "Trains: 15")
    teacher.press("Close the challenge").press("Close it")
    assert dealt() == ("Deal 7; Trains: 15", "7", "Trains: 15")
    assert teacher.text().index("Challenge 1:") < teacher.text().index("Set a challenge")


def test_a_pupil_who_was_sent_to_the_challenge_and_did_nothing_does_not_lead_it():
    idle, ann = pupil_page("Idle"), pupil_page("Ann", "c")
    teacher = teacher_page("Challenge").press("Start the challenge").press("Send everyone to it")
    idle.heartbeat()
    session = ann.heartbeat().browser.session
    session.play(session.moves()[0])
    assert teacher.heartbeat().text(".cl-standings bdi") == "Ann Idle"
    first, second = downloaded_rows(teacher)
    assert (first["status"], first["score"], int(second["score"]) < 0) == ("not started", "", True)


def test_two_wrong_answers_that_get_the_same_reply_are_two_tries():
    teacher, ann = (
        teacher_page().choose("Lesson", "5. How often is a deal dead?"),
        pupil_page("Ann", lesson="5", tab="lessons"),
    )
    reply = ann.act("pick", "Ash").press("Check").press("Check").text()
    assert teacher.heartbeat().text(".cl-stuck-now") == "Stuck now: nobody"
    assert all("Fir and Ash make" in text for text in (reply, ann.act("pick", "Ivy").press("Check").text()))
    assert teacher.heartbeat().text(".cl-stuck-now") == "Stuck now: Ann (step 1)"
    assert "Show me the answer" in ann.text()
    assert "Which blue cards" in teacher.press("Show them large").text(".cl-projected")


def test_a_challenge_from_a_position_gives_the_pupil_the_teachers_seat_and_not_their_moves():
    teacher = teacher_page("Challenge").choose("Start from", "One of my games or positions")
    assert "You have none yet" in teacher.text()
    game = set_up(
        "classic", "classroom", seed=1, routes={1: [("Ash", "Birch")]}, hands={1: {"red": 3}}, to_move=1
    )
    game.seats[0] = Seat("Blue", "blue", "random")
    session = teacher.browser.open(game)
    session.play(session.moves()[0])
    teacher.press("Class").heartbeat().press("Start the challenge")

    session = pupil_page("Ann").press("Start the challenge").browser.session
    assert (session.names, session.view.hand["red"], bool(session.locked)) == (["Blue", "Ann"], 3, True)
    assert all(node.seat != 1 for node in session.line)
    session.play(session.moves()[0])
    (row,) = downloaded_rows(teacher.heartbeat())
    assert (row["routes"], row["moves"]) == (str(game.at(0).scores()[1]["routes"]), "1")
    assert row["routes"] != "0"


def test_a_class_that_the_release_stored_opens_in_every_section():
    data_file().parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(data_file())) as db:
        db.executescript((SAMPLES / "store-v1.sql").read_text("utf-8"))
    teacher = teacher_page()
    assert "2 away" in teacher.text()
    assert [row["status"] for row in downloaded_rows(teacher.press("Challenge"))] == [
        "finished",
        "unfinished",
    ]
    assert "Hello, Sam" in pupil_page(letter="1").text()
    assert "1 pupil at 1 table, with 2 bots. The 1 away" in teacher.heartbeat().press("Tables").text()
    assert teacher.press("Homework").notice == ""


@pytest.mark.slow
def test_every_action_of_the_teacher_checks_what_it_is_sent(monkeypatch):
    monkeypatch.setattr("nbapp.features.classroom.tables_view.ARRIVING_SECONDS", -1)
    ann, teacher = pupil_page("<marquee>", tab="lessons", lesson="2").fill(SPACES, 3), teacher_page()

    def pages():
        yield teacher.choose("Lesson", LESSON_2).press("Show them large").press("Show it large")
        yield teacher.press("Rename or remove <marquee>").press("Challenge").press("Classic")
        teacher.press("Start the challenge").press("Close the challenge").press("Close it")
        yield teacher.choose("Start from", "A deal number")
        teacher.browser.open(new_game("classic", "classroom"))
        yield teacher.press("Class").choose("Start from", "One of my games or positions")
        teacher.press("Start the challenge")
        session = ann.heartbeat().press("Start the challenge").browser.session
        session.play(session.moves()[0])
        yield teacher.heartbeat()
        yield teacher.press("Tables")
        teacher.press("Seat the class").press("End the round").press("End it").press("Seat the class")
        pupil_page("Bob", "c")
        yield teacher.heartbeat()
        yield teacher.press("Homework").upload(
            "Drop hand-in files here, or choose them",
            {"<marquee>": b"", "a": (SAMPLES / "hand-in-v1.json").read_bytes()},
        )

    seen = set()
    for page in pages():
        seen |= check_forgeries(page)
        assert not page.elements("marquee")
    views = ClassLessonView, LessonGridView, ResultsView, TablesView, HomeworkView
    assert actions_of(TeacherPanel, Register, ChallengeForm, SeatingForm, *views) <= seen


def test_a_classmates_invitation_and_a_deal_link_wait_for_the_nickname_too(monkeypatch):
    monkeypatch.setenv(codes.KEY, "key")
    ann = pupil_page("Ann")
    seats = [SharedSeat("Ann", "blue", ann.browser.visitor), SharedSeat("Red", "red")]
    shared = ann.browser.shared.create(new_game("classic"), seats, ann.browser.visitor)
    bob = pupil_page(letter="c", join=codes.code_for(shared, codes.PLAY))
    assert bob.widget.titles == ("Class",)
    session = bob.fill("Nickname", "Bob").press("Join").act("enter", True).browser.session
    assert (session.names, session.seat) == (["Ann", "Bob"], 1)
    cy = pupil_page("Cy", "d", game="solo", deal="7")
    assert (cy.widget.title, cy.browser.session.game.seed) == ("Play", 7)
