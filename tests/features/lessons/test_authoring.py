import json

import pytest

import nbapp
from nbapp.errors import InputError
from nbapp.features.lessons import catalogue
from nbapp.features.lessons.marking import saved_work, step_reports
from nbapp.features.lessons.own.authoring import EXAMPLE, Authoring
from nbapp.features.lessons.own.draft import LessonDraft
from nbapp.features.lessons.own.shelf import INDEX, LESSON, LessonShelf
from nbapp.formats.archives import Upload
from nbapp.games import catalogue as games
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store
from nbapp.widgets import HtmlView
from tests.forging import actions_of, wander
from tests.page import Dashboard
from tests.stores import STORE_FAULTS, spoil_store

KEY, TRAINS = "two-ways-round", "Your answer, in trains"
BOARD = nbapp.load_map("classroom")
FILES = {file.name: file.read_bytes() for file in EXAMPLE.iterdir()}


@pytest.fixture
def teacher(monkeypatch):
    """With the example published. Pages that are opened from now on are pupils'."""
    page = Dashboard("lessons").upload("Upload a lesson", FILES)
    monkeypatch.setattr(BrowserSession, "is_teacher", property(lambda browser: browser is page.browser))
    return page


def written(page):
    return page.panel.authoring.draft.text


def test_a_lesson_is_written_tried_published_and_taken():
    page = Dashboard("lessons").press("Write a lesson")
    assert page.press("Publish").notice == "The lesson needs a title."
    page.fill("Title", "<i>Mine</i>").press("Add a step: Choices").fill("Question", "Which?")
    page.fill("Choice 1", "This").fill("Choice 2", "That").press("Add a step: Path")
    assert page.click_city("Ash").click_city("Fir").text(".le-next") == "Step 1: Say which choice is right."
    assert "Step 1 is not ready" in page.press("Try it").notice
    page.choose("Right choice", "That").fill("Choice 2", "Those").fill("Reply to “This”", "Too near.")
    page = page.reload().press("Try it")
    assert page.press("This").text(".ls-wrong") == "Too near."
    assert page.press("Those").text(".ls-right") == "Right!"
    page = page.press("Back to writing").press("Publish")
    assert "0 of 2 steps" in page.text(".ls-card:first-child")
    assert not page.elements("i, .ls-draft")
    page.press("Start: <i>Mine</i>").press("Those").press("Next").click_city("Elm").click_city("Fir")
    assert "You have finished “<i>Mine</i>”" in page.reload().press("Finish").text()


def test_every_change_can_be_undone_in_turn():
    page = Dashboard("lessons").press("Start from the example").press("Step 1")
    texts = [written(page)]
    for change in (
        lambda: page.fill("Question", "How").fill("Question", "How far?"),
        lambda: page.press("Later"),
        lambda: page.press("Delete this step"),
        lambda: page.press("Add a step: Number"),
        lambda: page.press("Lesson").choose("Map", "USA"),
    ):
        texts.append(written(change()))
    assert [step.kind for step in texts[2].steps] == ["path", "number", "choices", "move"]
    for text in reversed(texts[:-1]):
        assert written(page.press("Undo the last change")) == text
    assert written(page.press("Step 2").press("Delete this step").press("Undo")) == texts[0]


def test_a_second_tab_cannot_overwrite_a_draft_and_follows_it():
    first = Dashboard("lessons").press("Start from the example").press("Step 1")
    second = first.reload()
    first.press("Delete this step")
    assert "another tab" in second.fill("Question", "Lost?").notice
    first.fill("Question", "Kept?")
    assert written(second.heartbeat()) == written(first)
    first.press("Publish")
    assert not second.heartbeat().elements(".le-form textarea, .ls-draft")


def test_publishing_replacing_and_deleting_can_be_undone():
    page = Dashboard("lessons").press("Start from the example").press("Publish").press("Undo")
    assert [len(page.elements(kind)) for kind in (".ls-draft", ".ls-card")] == [1, 7]
    page.press("Edit: Two ways round").fill("Topic", "First").press("Publish")
    page.press("Start from the example").press("Publish")
    assert [lesson.key for lesson, _ in page.panel.model.cards[6:]] == [KEY, f"{KEY}-2"]
    assert "has replaced" in page.upload("Upload a lesson", FILES).notice
    assert "First" not in page.text()
    assert "First" in page.press("Undo").text()
    assert "First" not in page.act("delete_lesson", KEY).text()
    page.press("Undo").act("edit", KEY).fill("Title", "Renamed").press("All lessons")
    assert "Unpublished changes" not in page.act("discard_changes", KEY).text()
    page.press("Undo").act("edit", KEY).press("Publish").act("download_lesson", KEY)
    assert "has replaced your “Renamed”" in page.upload("Upload a lesson", dict(page.downloads)).notice


def test_a_pupil_gets_the_lesson_but_no_answer_draft_or_tool(teacher):
    teacher.press("Write a lesson").fill("Title", "Next week’s test")
    pupil = Dashboard("lessons")
    assert "Next week" not in pupil.text()
    assert not pupil.elements("[data-upload], .ls-tools")
    with pytest.raises(InputError, match="Only the teacher"):
        LessonShelf(pupil.browser.data)
    pupil.press("Start: Two ways round")
    for step, answer in zip(
        catalogue.read_lesson(EXAMPLE)[0].steps,
        (
            lambda: pupil.fill(TRAINS, 10),
            lambda: [pupil.click_city(town) for town in ("Elm", "Fir", "Gorse", "Hazel")],
            lambda: pupil.press("Through the middle, by Fir and Juniper"),
            lambda: pupil.click_track(BOARD.track(("Fir", "Gorse"), 1)).act("confirm"),
        ),
        strict=True,
    ):
        sent = " ".join(view.html for view in pupil.widgets(HtmlView)) + json.dumps(pupil.browser.memory)
        assert not any(
            words in sent for words in (step.why, step.hint, *dict(step.replies).values()) if words
        )
        answer()
        assert step.why in pupil.text(".ls-right")
        pupil.act("go_on", pupil.panel.model.progress.index)
    assert "finished “Two ways round”" in pupil.text()


def test_progress_follows_the_teachers_changes(teacher):
    pupil = Dashboard("lessons", lesson=KEY).fill(TRAINS, 10).press("Next").click_city("Elm")
    teacher.act("edit", KEY).fill("Title", "Renamed").press("Step 1").fill(
        "Why, shown with the answer", "So."
    )
    teacher.press("Step 4").press("Earlier").press("Step 2").press("Earlier")
    assert "Step 2 of 4" in pupil.heartbeat().text()
    teacher.press("Publish")
    assert "Step 1 of 4" in pupil.heartbeat().text()
    assert pupil.text(".ls-status").startswith("Ivy, Elm")
    assert [attempt.over for attempt in pupil.panel.model.progress.attempts] == [False, True, False, False]
    teacher.act("edit", KEY).press("Step 2").fill("Right number", 11).press("Publish")
    assert not pupil.heartbeat().elements(".ls-over")
    teacher.press("Undo")
    assert pupil.heartbeat().elements(".ls-over")
    teacher.act("delete_lesson", KEY)
    assert "taken away" in pupil.heartbeat().notice
    assert len(pupil.elements(".ls-card")) == 6


def test_mending_a_typo_keeps_pupils_work_and_another_question_does_not(teacher):
    def publish(question):
        return teacher.act("edit", KEY).press("Step 1").fill("Question", question).press("Publish").notice

    assert "Step 1 counts as new" in publish("In 1 go, how meny trians would join Ash to Larhc?")
    pupil = Dashboard("lessons", lesson=KEY).fill(TRAINS, 10)
    mended = "In 1 go, how many trains would join Ash to Larch?"
    for question in (mended.replace("many", "meny"), mended):
        assert "as new" not in publish(question)
        assert question in pupil.heartbeat().text()
        assert pupil.elements(".ls-over")
    download = [Upload(*teacher.act("download_lesson", KEY).downloads[0])]
    elsewhere = catalogue.build_lesson(catalogue.read_lesson(download)[0])
    assert step_reports(elsewhere, saved_work(pupil.browser.data), recheck=True)[0].state == "done"
    for question in (mended.replace("Ash", "Ivy"), mended.replace("1", "2"), "Ash to Larch in 1 go?"):
        assert "Step 1 counts as new" in publish(question)
        assert not pupil.heartbeat().elements(".ls-over")
        teacher.press("Undo")
        assert pupil.heartbeat().elements(".ls-over")


@pytest.mark.parametrize("name", games.GAMES)
@pytest.mark.slow
def test_a_position_from_play_becomes_a_question_that_shows_one_seat(name):
    page = Dashboard()
    session = page.browser.open(nbapp.play_out(nbapp.new_game(name, seed=2), "planner"))
    number = next(n for n in range(9, 99) if session.game.at(n).view(None).step == "turn")
    game, draw = session.game.at(number), "Draw a card" if name == "bucket" else "Draw from the deck"
    session.go(number)
    page.act("make_question")
    assert "at least one move" in page.text(".le-next")
    page.act("pick_action", "draw") if name == "bucket" else page.act("draw_card")
    assert page.text(".le-move") == draw
    page.press("Lesson").fill("Title", "Mine").press("Play")
    page.act("make_question")
    assert len(written(page).steps) == 2
    page.press("Delete this step").press("Try it")
    shown = page.panel.question.table.view.play.session
    assert (shown.view.hand, shown.last_move_number) == (game.view(game.seat).hand, number)
    assert [shown.may_see(seat) for seat in range(game.players)] == [
        s == game.seat for s in range(game.players)
    ]
    for wrong in [words for words in page.panel.model.progress.task.options([]) if words != draw][:2]:
        assert page.press(wrong).text(".ls-wrong").startswith(f"You chose: {wrong}. Another kind")
    assert page.press("Show me the answer").text(".ls-status") == draw
    assert shown.game.moves == game.moves


def test_of_several_discards_the_first_picked_is_the_answer_and_the_table_takes_another_try():
    deck = nbapp.load_deck("world-tour")
    items = [name for name, card in deck.cards.items() if card.kind == "item"][:6]
    game = nbapp.set_up("bucket", deck=deck, seed=1, hands={0: [*items, "Lucky Coin"]}, to_move=0)
    game.play(game.move("use", card="Lucky Coin"))
    hand, page = game.view(game.seat).hand, Dashboard("lessons")

    def discard(*places):
        for place in places:
            page.act("pick_card", place)
        return page.act("confirm")

    page.browser.question = game
    assert discard(0, 1).text(".le-move") == f"Discard {hand[0]}"
    page.press("Lesson").fill("Title", "Mine").press("Try it")
    for _ in range(2):
        assert discard(len(hand) - 1, 0).text(".ls-wrong").startswith(f"You chose: Discard {hand[-1]}")
    assert discard(0, 1).elements(".ls-right")


def test_a_teachers_own_map_goes_with_the_lesson():
    page = Dashboard("lessons").press("Write a lesson").fill("Title", "Mine")
    rails = games.variant("classic")
    key = page.browser.library.add(rails, BOARD.replace(name="Wales"))
    page.choose("Map", "Wales (yours)").browser.library.remove(rails, key)
    page.press("Add a step: Path").choose("From", "Ash").choose("To", "Elm").press("Publish")
    assert page.press("Start: Mine").click_city("Elm").elements(".ls-right")


@pytest.mark.slow
def test_the_teacher_is_told_what_a_worksheet_cannot_print():
    page = Dashboard("lessons").press("Start from the example").fill("Title", "Paths 道").press("Try it")
    assert "The font lacks 道" in page.press("For the teacher").press("Worksheet").notice
    assert page.downloads[0][1].startswith(b"%PDF")


def test_a_link_names_no_file_but_an_offered_one_opens(monkeypatch):
    assert "There is no lesson" in Dashboard("lessons", lesson=str(EXAMPLE)).notice
    monkeypatch.setattr(catalogue, "_offered", [])
    with pytest.raises(InputError, match="another lesson has the id"):
        catalogue.offer_lessons([EXAMPLE, EXAMPLE])
    catalogue.offer_lessons([EXAMPLE])
    assert Dashboard("lessons", lesson=KEY).fill(TRAINS, 10).elements(".ls-right")
    assert "1 of 4 steps" in Dashboard(page=nbapp.lesson(EXAMPLE)).press("All lessons").text()


def test_a_lesson_from_a_newer_release_closes_no_other(teacher):
    Store().put("owner", LESSON, "later", {"version": 2})
    Store().put("owner", INDEX, "later", "abc")
    assert (
        len(Dashboard("lessons").elements(".ls-card")) == len(teacher.heartbeat().elements(".ls-card")) == 7
    )


@pytest.mark.parametrize("fault", STORE_FAULTS[:1])
def test_an_unusable_data_file_still_lets_a_lesson_be_written_and_downloaded(fault, monkeypatch):
    spoil_store(fault, monkeypatch)
    page = Dashboard("lessons").press("Start from the example").fill("Title", "Mine").heartbeat()
    assert page.press("Download").downloads[0][0] == "mine.zip"


@pytest.mark.slow
def test_every_action_checks_what_it_is_sent():
    Dashboard("lessons").upload("Upload a lesson", FILES).act("edit", KEY).fill("Topic", "x")
    seen = wander(Dashboard("lessons"), 1, 1)
    for index in range(-1, 4):
        page = Dashboard("lessons").press("Start from the example").fill("Topic", "x").act("show_part", index)
        seen |= wander(page, 6, index, {"Authoring.publish", "LessonsModel.open_menu"})
    assert seen >= actions_of(Authoring, LessonDraft)
