"""The teacher's view of a lesson as it goes on: send everyone to it, and see who is where."""

from __future__ import annotations

from typing import Any

from nbapp.english import listing
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.grid_view import LessonGridView
from nbapp.features.classroom.lesson_grid import LessonGrid, grids_csv
from nbapp.features.classroom.room import Pupil
from nbapp.features.classroom.teacher_markup import csv_button, csv_file, tab_names
from nbapp.features.lessons.catalogue import all_lessons, find_lesson
from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.marking import StepReport, step_reports, stored_work
from nbapp.widgets import Panel, action, button, checkbox, select, tag


class ClassLessonView(Panel):
    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__("bl-stack", browser.notices)
        self.browser, self.room = browser, browser.room
        self.head, self.progress = self.html_view("bl-stack"), LessonGridView(self.notices)
        self._known: dict[Pupil, tuple[Lesson, Any, list[StepReport]]] = {}
        self.hold([self.head, self.progress])
        self.watch(browser, self._update, "heartbeats", "pupils", "directions")
        self._update()

    def _update(self) -> None:
        self.browser.data.attempt(self._draw, None)

    def _reports(self, lesson: Lesson, pupil: Pupil) -> list[StepReport]:
        """They are worked out again only when the pupil's work has changed."""
        work, known = stored_work(self.room.store, pupil.visitor), self._known.get(pupil)
        if known is None or known[:2] != (lesson, work):
            known = self._known[pupil] = lesson, work, step_reports(lesson, work)
        return known[2]

    def _draw(self) -> None:
        browser, lessons = self.browser, all_lessons(self.room.store)
        wanted = browser.recall("class_lesson", str) or browser.directions.lesson
        lesson = next((lesson for lesson in lessons if lesson.key == wanted), lessons[0])
        grid = LessonGrid(lesson, {pupil: self._reports(lesson, pupil) for pupil in browser.pupils})
        stuck = [
            f"{pupil.nickname} (step {number})"
            for pupil in browser.present
            for number, report in enumerate(grid.reports.get(pupil, ()), 1)
            if report.state == "stuck"
        ]
        hiding = set(lesson.spoilers) <= set(browser.directions.hidden)
        hide = f"Hide the tabs that give its answers: {tab_names(lesson.spoilers)}"
        self.head.show(
            tag(
                ".bl-row",
                select("Lesson", {one.key: one.label for one in lessons}, lesson.key, self.choose_lesson),
                button("Send everyone to it", self.send_everyone, lesson.key, cls="bl-button bl-primary"),
                tag("span.bl-grow"),
                csv_button(self.download_csv),
            ),
            bool(lesson.spoilers) and checkbox(hide, hiding, self.hide_tabs, lesson.key),
            tag("p.cl-stuck-now", tag("strong", "Stuck now: "), listing(stuck) or "nobody"),
        )
        self.progress.show(grid)

    @action
    def choose_lesson(self, key: str) -> None:
        self.browser.remember(class_lesson=key)
        self._draw()

    @action
    def send_everyone(self, key: str) -> None:
        """If tabs are being hidden, they become this lesson's."""
        lesson = find_lesson(self.room.store, key)
        self.room.send("lesson", key, lesson.spoilers if self.room.directions.hidden else ())
        self.browser.refresh()

    @action
    def hide_tabs(self, key: str, hidden: bool) -> None:
        self.room.direct(hidden=find_lesson(self.room.store, key).spoilers if hidden else ())
        self.browser.refresh()

    @action
    def download_csv(self) -> None:
        """Every answer is checked again, as a hand-in file's is."""
        assert self.progress.grid
        lesson, store = self.progress.grid.lesson, self.room.store
        reports = {
            pupil: step_reports(lesson, stored_work(store, pupil.visitor), recheck=True)
            for pupil in self.room.pupils()
        }
        self.head.download(*csv_file(f"lesson-{lesson.key}", grids_csv([LessonGrid(lesson, reports)])))
