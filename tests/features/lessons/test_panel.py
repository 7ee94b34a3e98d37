import json
import subprocess
import sys
from pathlib import Path

import pytest

import nbapp
from nbapp.features.lessons.course.small_bot import HOUSE_RULES
from nbapp.features.lessons.model import LessonsModel
from nbapp.features.lessons.panel import LessonsPanel
from nbapp.features.lessons.progress import KIND, LessonProgress
from nbapp.features.lessons.question_view import QuestionView
from nbapp.session.store import Store
from tests.forging import actions_of, wander
from tests.page import Dashboard
from tests.stores import STORE_FAULTS, spoil_store

ROOT = Path(__file__).parents[3]
SPACES = "Your answer, in spaces"


def at(lesson, step=1, **more):
    return Dashboard("lessons", lesson=str(lesson), **more).act("open_step", step - 1)


def test_a_pupil_on_a_shared_server_gets_no_answers_and_no_one_elses_work(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    page = at(2)
    assert "For the teacher" not in page.text()
    page.send(page.panel.bar, {"act": '["toggle_notes"]'})
    page.send(page.panel.words, {"act": '["download_handout", true]'})
    assert (page.panel.model.page, page.downloads) == ("step", [])
    assert "Finish step 1 first" in page.act("open_step", 3).notice
    assert not page.fill(SPACES, "<img src=x>").elements("img")
    assert "3 + 2 + 3" not in page.text()
    assert "3 + 2 + 3" in page.fill(SPACES, 8).text()
    assert "1 of 7 steps" in Dashboard("lessons").text()
    assert "1 of 7 steps" not in Dashboard("lessons", visitor="b" * 32).text()


def test_a_link_to_no_lesson_opens_the_list():
    page = Dashboard("lessons", lesson="x")
    assert "numbered 1 to 6" in page.notice
    assert len(page.elements(".ls-card")) == 6


def test_a_link_wins_over_where_the_tab_was_and_a_reload_does_not():
    used = at(5, 3)
    assert "Step 3 of 8" in used.reload().text()
    assert used.press("Play").reload(tab="lessons", lesson="2").text(".ls-bar h2").startswith("2.")
    assert used.press("Lessons").press("All lessons").reload().elements(".ls-card")


def test_clearing_the_answers_can_be_undone():
    page = at(2).fill(SPACES, 8).press("Next").click_city("Gorse").press("For the teacher")
    assert not page.press("Clear my answers").elements(".ls-over")
    assert "0 of 7 steps" in Dashboard("lessons").text(".ls-card:nth-child(2)")
    assert page.press("Undo").text(".ls-status").startswith("Cedar, Gorse")
    assert "1 of 7 steps" in Dashboard("lessons").text(".ls-card:nth-child(2)")


def test_a_second_tab_cannot_undo_a_finished_step():
    first, second = at(2), at(2)
    first.fill(SPACES, 8)
    assert "another tab" in second.fill(SPACES, 3).notice
    assert all("3 + 2 + 3" in page.text(".ls-right") for page in (second, at(2)))


def test_the_last_step_leads_to_any_that_was_skipped():
    assert "Step 1 of 8" in at(5, 8).press("About 200 times rarer.").press("Next").text()


@pytest.mark.slow
def test_an_experiment_is_kept_when_whole_and_dropped_with_its_rule():
    first, second, *_ = HOUSE_RULES
    page = at(6, 2).press(first).act("open_step", 4).press("Run 10 deals").finish_jobs()
    assert "10 deals: " in page.text(".ls-status")
    page.press("Run 160 deals")
    at(6, 2).press(second)
    assert "deals: " not in page.heartbeat().finish_jobs().text(".ls-status")
    assert page.panel.question.run.job is None


@pytest.mark.parametrize("fault", STORE_FAULTS)
def test_an_unusable_data_file_costs_only_saving(fault, monkeypatch):
    spoil_store(fault, monkeypatch)
    page = at(2).fill(SPACES, 8).heartbeat()
    assert "3 + 2 + 3" in page.text(".ls-right")
    assert "Nothing is being saved" in page.text(".bl-unsaved")
    assert "1 of 7 steps" in page.press("All lessons").text()
    assert "2 of " in page.act("open_lesson", 1).act("open_step", 3).press("Next").text(".lg-place")
    assert page.notice == ""


def test_work_from_a_newer_release_closes_only_its_own_lesson():
    Store().put("owner", KIND, "2 measure", {"version": 3})
    page = Dashboard("lessons")
    assert "A newer Branchline" in page.act("open_lesson", 2).notice
    assert "Step 1 of" in page.act("open_lesson", 3).text()


@pytest.mark.slow
def test_every_action_checks_what_it_is_sent():
    def pages():
        yield from (at(*place) for place in [(1, 4), (2, 2), (3, 1), (5, 4), (6, 1), (6, 5)])
        yield at(2).fill(SPACES, 1).fill(SPACES, 2)
        yield at(5, 3).fill("Your answer, in deals in 100", 5)
        yield at(4).press("For the teacher")
        yield Dashboard("lessons").press("Start from the example").press("Try it")

    Store().put("owner", "note", "a", 1)  # the data file must be there to compare
    slow = {"QuestionView.run_deals", "LessonsPanel.download_handout"}
    seen = {name for page in pages() for name in wander(page, 1, 1, slow)}
    seen |= wander(Dashboard("lessons"), 40, 2, slow)
    assert seen >= actions_of(LessonsPanel, LessonsModel, LessonProgress, QuestionView)


def test_a_notebook_checks_an_answer_and_opens_its_own_lesson():
    lesson = nbapp.lesson(2)
    assert lesson.check(2, ["Cedar", "Gorse", "Fir", "Elm"]).right
    assert repr(lesson.check(1, 3)) == "That is how many links it has. Add up their spaces."
    assert [nbapp.lesson(5).check(6, number).right for number in (220.0, 220.5)] == [True, False]
    with pytest.raises(nbapp.InputError, match="steps 1 to 7, not 0"):
        lesson.check(0, 3)
    assert Dashboard(page=lesson, memory={"lesson": [4, 2]}).text(".ls-bar h2").startswith("2.")


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/lessons/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_marks_its_checked_cells_out_of_sight(path):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    assert not any("NBVAL" in "".join(cell["source"]) for cell in cells)
    assert any("nbval-check-output" in cell["metadata"].get("tags", ()) for cell in cells)


@pytest.mark.slow
def test_every_step_draws_without_the_heavy_libraries():
    script = """
import sys
from nbapp.session.browser_session import BrowserSession
from nbapp.features.lessons.panel import LessonsPanel
from nbapp.features.lessons.catalogue import offer_lessons
from nbapp.features.lessons.course.small_bot import HOUSE_RULES, RIVAL, paired_test
from nbapp.features.lessons.own.authoring import EXAMPLE
list(paired_test(RIVAL, next(iter(HOUSE_RULES)), 2, 1))
panel = LessonsPanel(BrowserSession())
for number in [*range(1, 7), offer_lessons([EXAMPLE])[0].key]:
    panel.model.open_lesson(number)
    for step in range(len(panel.model.progress.attempts)):
        panel.model.open_step(step)
print(sorted({"numpy", "pandas", "scipy", "plotly", "fpdf"} & sys.modules.keys()), repr(panel.notices.text))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("[] ''\n", "")
