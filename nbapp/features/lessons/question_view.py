"""One question: the board or a chart, the words beside it, and the reply."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Any

from nbapp.features.lessons.controls import controls
from nbapp.features.lessons.course.fairness import SIZES, PairedTestTask
from nbapp.features.lessons.course.small_bot import paired_test
from nbapp.features.lessons.study import Study
from nbapp.figures.lessons import scene_marks
from nbapp.widgets import FigureView, HtmlView, Panel, box, button, tag
from nbapp.widgets.board import BoardView
from nbapp.widgets.panel import set_hidden
from nbapp.widgets.watch import Watch

if TYPE_CHECKING:
    from nbapp.features.lessons.panel import LessonsPanel


def next_button(study: Study) -> Any:
    label = "Next" if study.index + 1 < len(study.attempts) else "Finish"
    return study.attempt.over and button(
        label, "next", study.index, cls="bl-button bl-primary ls-next", aria_keyshortcuts="n"
    )


class QuestionView(Panel):
    def __init__(self, panel: LessonsPanel) -> None:
        super().__init__("ls-desk", panel)
        self.panel = panel
        self.board, self.chart = BoardView(self), FigureView("The results so far", None)
        self.stage = box("ls-stage", self.board, self.chart)
        self.question, self.reply = HtmlView(self, "bl-stack ls-question"), HtmlView(self)
        # Apart from the question, so that a click meant for Check can never land on Next.
        self.onward = HtmlView(self, "bl-row")
        self.watch = Watch(self, "Playing…", self._news)
        side = box("bl-sheet bl-stack bl-scroll ls-side", self.question, self.watch, self.reply, self.onward)
        self.hold([self.stage, side])

    @property
    def study(self) -> Study:
        return self.panel.study

    def begin(self) -> None:
        self.watch.clear()
        self.refresh()

    def act(self, name: str, *arguments: Any) -> None:
        super().act(name, *arguments)
        if self.panel.page == "step" and name != "next":
            self.refresh()

    def refresh(self) -> None:
        study = self.study
        task, attempt, scene = study.task, study.attempt, study.scene
        draft = attempt.draft
        if self.watch.job and not self.watch.job.over and self.watch.answers:
            draft = [*draft, list(self.watch.answers["finding"])]
        figure = task.figure(draft)
        for part, shown in ((self.board, scene), (self.chart, figure), (self.stage, scene or figure)):
            set_hidden(part, not shown)
        if scene:
            self.board.clickable = [] if attempt.over else list(task.clicks)
            self.board.show(scene.board, scene_marks(scene))
        if figure:
            self.chart.show(figure)
        self.question.show(
            tag("h3", f"Step {study.index + 1} of {len(study.attempts)} · {study.step.title}"),
            tag("p", task.tell),
            # The focus lands here when the control that had it goes away.
            tag("p.ls-ask", task.ask, tabindex=-1, data_landing=True),
            controls(task, attempt),
        )
        self.reply.show(tag(".bl-stack", self._verdict(), role="status"))
        offer = "Show me the next one" if task.stepwise else "Show me the answer"
        self.onward.show(study.can_show and button(offer, "show"), next_button(study))
        self.panel.draw_bar()

    def _verdict(self) -> list[Any]:
        task, attempt = self.study.task, self.study.attempt
        status = task.status(attempt.draft) if task.endless or not attempt.over or task.clicks else ""
        status = task.answer if attempt.state == "shown" and task.clicks else status
        heading = "The answer. " if attempt.state == "shown" else "Right! " * bool(task.solution)
        heading = "Finished, with help. " if attempt.helped else heading
        return [
            bool(status) and tag("p.ls-status", status),
            bool(attempt.reply) and tag("p.ls-reply.ls-wrong", attempt.reply),
            attempt.over and tag("p.ls-reply.ls-right", tag("strong", heading), task.why),
        ]

    def do_pick(self, item: Any) -> None:
        self.study.pick(item)

    def do_city(self, town: str) -> None:
        self.study.pick(town)

    def do_track(self, id: int) -> None:
        if self.board.map:
            self.study.pick(self.board.map.links[self.board.map.tracks[id].link])

    def do_set(self, name: str, value: str) -> None:
        self.study.pick([name, value])

    def do_check(self) -> None:
        self.study.check()

    def do_clear(self) -> None:
        self.study.clear()

    def do_show(self) -> None:
        self.study.show_answer()

    def do_next(self, after: int) -> None:
        self.panel.do_next(after)

    def do_run(self, deals: int) -> None:
        task = self.study.task
        if isinstance(task, PairedTestTask) and deals in SIZES:
            self.watch.start(paired_test, task.recipe, task.rule, deals, secrets.randbelow(10**9))

    def _news(self) -> None:
        """Only a whole run is kept: stopping when the bar looks good would bias it."""
        if self.watch.job and self.watch.job.status == "done":
            self.study.pick(self.watch.answers["finding"])
        self.refresh()
