"""A lesson's grid on the teacher's page, beside the commonest wrong answers to one step."""

from __future__ import annotations

from traitlets import Bool, Int

from nbapp.english import count, listing
from nbapp.features.classroom.lesson_grid import MARKS, MEANINGS, LessonGrid
from nbapp.features.classroom.room import Pupil
from nbapp.features.classroom.teacher_markup import projected
from nbapp.session.notices import Notices
from nbapp.widgets import Html, Panel, action, button, join, tag

MOST_ANSWERS, MOST_ROWS = 5, 16


def _mark(state: str) -> Html:
    return tag(f"span.cl-mark.cl-{state}", MARKS[state], role="img", aria_label=MEANINGS[state])


class LessonGridView(Panel):
    chosen = Int(None, allow_none=True)
    """The step whose wrong answers are on show. Until one is chosen, it is the one with the most."""
    enlarged = Bool()

    def __init__(self, notices: Notices) -> None:
        super().__init__("cl-progress", notices)
        self.grid: LessonGrid | None = None
        self.table, self.answers = self.html_view("bl-stack bl-scroll"), self.html_view("bl-stack cl-answers")
        self.overlay = self.html_view("cl-over")
        self.hold([self.table, self.answers, self.overlay])
        self.watch(self, self._draw, "chosen", "enlarged")

    def show(self, grid: LessonGrid) -> None:
        old, self.grid = self.grid, grid
        if old and (old.lesson.key, len(old.lesson.steps)) != (grid.lesson.key, len(grid.lesson.steps)):
            self.chosen = None
        if grid != old:
            self._draw()

    def _draw(self) -> None:
        grid = self.grid
        assert grid
        step = self.chosen
        if step is None:
            step = max(range(len(grid.lesson.steps)), key=lambda i: sum(n for _, n in grid.wrong_answers(i)))
        answers = self._wrong_answers(grid, step)
        states = {report.state for reports in grid.reports.values() for report in reports}
        key = (
            tag("li", _mark(state), MEANINGS[state]) for state in MARKS if state != "wrong" or state in states
        )
        self.table.show(self._steps(grid, step), self._tables(grid))
        self.answers.show(
            answers,
            bool(grid.wrong_answers(step)) and tag("p", button("Show them large", self.enlarge, step)),
            tag("ul.cl-key", key),
        )
        self.overlay.show(
            self.enlarged and projected("Wrong answers", self.shrink, tag(".bl-stack", answers))
        )

    def _steps(self, grid: LessonGrid, shown: int) -> Html:
        def one(i: int, title: str) -> Html:
            states = grid.states(i)
            label = [f"Step {i + 1}", tag("span.bl-note", f"{states['done'] + states['helped']} finished")]
            return button(label, self.choose_step, i, title=title, aria_pressed=i == shown)

        return tag(".cl-steps", (one(i, step.title) for i, step in enumerate(grid.lesson.steps)))

    def _tables(self, grid: LessonGrid) -> Html:
        """A large class is cut in two, side by side, so that it fits on the screen."""
        pupils = sorted(grid.reports, key=lambda pupil: pupil.nickname.casefold())
        half = (len(pupils) + 1) // 2 if len(pupils) > MOST_ROWS else len(pupils)
        numbers = [tag("th", i + 1, scope="col") for i in range(len(grid.lesson.steps))]

        def row(pupil: Pupil) -> Html:
            name = tag("th", tag("bdi", pupil.nickname), scope="row", title=pupil.nickname)
            return tag("tr", name, (tag("td", _mark(report.state)) for report in grid.reports[pupil]))

        head = tag("thead", tag("tr", tag("th", "Pupil", scope="col"), numbers))
        parts = filter(None, (pupils[:half], pupils[half:]))
        return tag(
            ".cl-grids", (tag("table.bl-table.cl-grid", head, tag("tbody", map(row, part))) for part in parts)
        )

    def _wrong_answers(self, grid: LessonGrid, step: int) -> Html:
        answers, states = grid.wrong_answers(step), grid.states(step)
        items = (
            tag("li", tag("bdi", answer), tag("span", count(pupils, "pupil")))
            for answer, pupils in answers[:MOST_ANSWERS]
        )
        tally = listing(f"{states[state]} {MEANINGS[state]}" for state in MARKS if states[state])
        others = len(answers) - MOST_ANSWERS
        return join(
            tag("p.cl-title", f"Step {step + 1}. {grid.lesson.steps[step].title}"),
            self.enlarged and tag("p", grid.lesson.steps[step].build({}).ask),
            tag("p", f"{tally}." if tally else "Nobody has joined yet."),
            tag("h3", "Commonest wrong answers"),
            tag("ol.cl-wrong-answers", items) if answers else tag("p.bl-note", "None so far."),
            others > 0 and tag("p.bl-note", f"And {count(others, 'other')}."),
        )

    @action
    def choose_step(self, step: int) -> None:
        self.chosen = step

    @action
    def enlarge(self, step: int) -> None:
        with self.hold_trait_notifications():
            self.chosen, self.enlarged = step, True

    @action
    def shrink(self) -> None:
        self.enlarged = False
