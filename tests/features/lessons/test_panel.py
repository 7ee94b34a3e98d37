import subprocess
import sys

import pytest

import nbapp
from nbapp.features.lessons.panel import LessonsPanel
from nbapp.session.browser_session import BrowserSession


def pupil(monkeypatch, letter, **address):
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    browser = BrowserSession()
    panel = LessonsPanel(browser)
    browser.arrive(letter * 32, {}, address)
    return panel


def test_a_pupil_on_a_shared_server_gets_no_answers_and_no_one_elses_work(monkeypatch):
    panel = pupil(monkeypatch, "a", lesson="2")
    assert "For the teacher" not in panel.bar.html
    for action in (["notes"], ["handout", True]):
        panel.act(*action)
        assert "for your teacher" in panel.notice.html
    panel.act("step", 3)
    assert "Finish step 1 first" in panel.notice.html
    panel.desk.act("pick", "<img src=x>")
    assert "<img" not in panel.desk.question.html + panel.desk.reply.html
    assert "3 + 2 + 3" not in panel.desk.question.html + panel.desk.reply.html
    panel.desk.act("pick", "8")
    assert "3 + 2 + 3" in panel.desk.reply.html
    assert "1 of 7 steps" in pupil(monkeypatch, "a").words.html
    assert "1 of 7 steps" not in pupil(monkeypatch, "b").words.html


def test_a_link_to_no_lesson_opens_the_list(monkeypatch):
    panel = pupil(monkeypatch, "a", lesson="x")
    assert "numbered 1 to 6" in panel.notice.html
    assert panel.page == "menu"


def test_a_notebook_checks_an_answer():
    lesson = nbapp.lesson(2)
    assert lesson.check(2, ["Cedar", "Gorse", "Fir", "Elm"]).right
    assert repr(lesson.check(1, 3)) == "That is how many links it has. Add up their spaces."
    with pytest.raises(nbapp.InputError, match="steps 1 to 7, not 0"):
        lesson.check(0, 3)


def test_every_step_draws_without_the_heavy_libraries():
    script = """
import sys
from nbapp.session.browser_session import BrowserSession
from nbapp.features.lessons.panel import LessonsPanel
panel = LessonsPanel(BrowserSession())
for number in range(1, 7):
    panel.do_open(number)
    for step in range(len(panel.study.attempts)):
        panel.do_step(step)
print(sorted({"pandas", "scipy", "plotly", "fpdf"} & sys.modules.keys()))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("[]\n", "")
