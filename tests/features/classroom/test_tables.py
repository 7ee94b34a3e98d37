"""The class at tables."""

import pytest

from nbapp.bots import registry
from nbapp.dashboard import PANELS
from nbapp.features.classroom import seating, tables_view
from nbapp.features.classroom.browser_sessions import PupilBrowserSession
from nbapp.features.classroom.pupil import PupilPage
from nbapp.features.classroom.room import Room
from nbapp.features.classroom.teacher import TeacherPage
from nbapp.games.game import new_game
from nbapp.session.store import Store
from tests.features.classroom.pages import downloaded_rows, pupil_page, stored_bytes, teacher_page


def class_of(present, absent=0):
    room = Room(Store())
    pupils = [room.join(f"pupil:{number:032x}", f"Pupil {number}") for number in range(present + absent)]
    for pupil in pupils[:present]:
        room.see(pupil)
    return room


@pytest.mark.parametrize(
    ("pupils", "size", "people"), [(30, 3, [3] * 10), (7, 3, [3, 2, 2]), (6, 5, [3, 3]), (1, 2, [1])]
)
def test_everyone_who_is_here_gets_one_seat_and_bots_fill_the_rest(pupils, size, people):
    room = class_of(pupils, absent=2)
    seating.seat_class(room, new_game("classic", players=size), "planner")
    tables = seating.tables(room, seating.open_seating(room))
    assert [sum(not seat.bot for seat in table.seats) for table in tables] == people
    assert {len(table.seats) for table in tables} == {size}
    assert seating.unseated(room.pupils(), tables) == room.pupils()[-2:]
    assert len({room.shared.load(table.id).seed for table in tables}) == len(tables)


@pytest.mark.parametrize("title", ["Classic", "Bucket List"])
@pytest.mark.slow
def test_the_glance_and_the_csv_give_the_scores_of_the_game_that_was_played(title):
    room, sessions = class_of(2, absent=1), []
    teacher = teacher_page("Tables").press(title)
    assert "2 pupils at 1 table, with 1 bot. The 1 away" in teacher.text()
    teacher.press("Seat the class")
    for number in range(2):
        browser = PupilBrowserSession()
        browser.arrive(f"{number:032x}")
        sessions.append(browser.open_shared(browser.table.id))
    while any(session.locked for session in sessions):
        for session in sessions:
            session.refresh()
            if session.locked and session.can_act:
                bot = registry.find_bot("planner", session.game.variant.engine)
                own_turn = session.game.seat == session.seat
                session.play(registry.choose(session.game, bot) if own_turn else session.moves()[0])
    game = sessions[0].game
    totals = [str(score["total"]) for score in game.scores()]

    assert teacher.heartbeat().text(".cl-table b").split() == totals
    *seated, absent = downloaded_rows(teacher.press("End the round"))
    assert [(row["nickname"], row["table"], row["score"], bool(float(row["won"]))) for row in seated] == [
        (f"Pupil {i}", "1", totals[one.seat], one.seat in game.winners) for i, one in enumerate(sessions)
    ]
    assert {row["deal"] for row in seated} == {str(game.seed)}
    assert (absent["status"], absent["score"], seating.open_seating(room)) == ("not seated", "", None)


def test_a_round_with_a_late_arrival_an_absentee_a_projector_and_the_bell(monkeypatch):
    monkeypatch.setattr(tables_view, "ARRIVING_SECONDS", -1)
    ann, _gone = pupil_page("Annabel"), pupil_page("Roberto", "c")
    teacher = teacher_page("Tables").press("Classic").press("Seat the class")
    assert (ann.heartbeat().widget.title, ann.text(".bl-header .bl-chip")) == ("Play", "Table 1")
    assert ann.press("Class").reload(PupilPage(PANELS)).heartbeat().widget.title == "Class"

    cy, di = pupil_page("Cy", "d"), pupil_page("Di", "e")
    assert "No seat yet: Cy and Di" in teacher.heartbeat().text(".cl-late")
    teacher.choose("A seat for Cy", "Table 1, for Green (bot)").press("Start a new table")
    assert [page.heartbeat().text(".bl-header .bl-chip") for page in (cy, di)] == ["Table 1", "Table 2"]
    teacher.press("Roberto is away: let a bot play")
    for page in (ann.press("Go to my table"), cy):
        session = page.heartbeat().browser.session
        session.play(session.moves()[0])
    for page in (cy, cy, ann):
        page.heartbeat()
    assert ann.browser.session.game.history.head.depth >= 3

    projector = teacher.press("Table 1").reload(TeacherPage(PANELS))
    assert (projector.widget.title, projector.browser.session.seat_shown) == ("Play", None)
    assert "Di" in projector.choose("Table to show", "Table 2").browser.session.names

    teacher.press("Class").press("Rename or remove Annabel").press("Rename to Pupil 1")
    teacher.press("Rename or remove Roberto").press("Remove")
    assert not any(name in teacher.text() + cy.heartbeat().text() for name in ("Annabel", "Roberto"))
    assert {row["deal"] for row in downloaded_rows(teacher)} == {""}
    teacher.press("End the round").press("End it")
    assert [row["status"] for row in downloaded_rows(teacher)] == ["unfinished"] * 3
    assert (cy.heartbeat().browser.table, cy.browser.session.locked) == (None, "")
    teacher.press("Delete the class’s data").press("Delete it all")
    assert not any(word in stored_bytes() for word in (b"Annabel", b"Table 1"))
