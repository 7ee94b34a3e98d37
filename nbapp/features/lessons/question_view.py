"""One question: the board or a chart, the words beside it, and the reply."""

from __future__ import annotations

import secrets
from collections.abc import Collection
from typing import Any

from nbapp.board.map import Track
from nbapp.features.lessons.board_tasks import classroom
from nbapp.features.lessons.controls import controls
from nbapp.features.lessons.course.fairness import PairedTestTask
from nbapp.features.lessons.course.small_bot import paired_test
from nbapp.features.lessons.guide import GuidedGameTask
from nbapp.features.lessons.model import LessonsModel
from nbapp.features.lessons.own.move_task import MoveTask
from nbapp.features.lessons.own.position_table import PositionTable
from nbapp.features.lessons.pages import next_button
from nbapp.figures.lessons import scene_marks
from nbapp.session.notices import Notices
from nbapp.widgets import FigureView, Panel, action, box, button, set_hidden, tag
from nbapp.widgets.board import BoardView
from nbapp.widgets.progress import JobProgress


class QuestionView(Panel):
    def __init__(self, model: LessonsModel, notices: Notices) -> None:
        super().__init__("ls-step", notices)
        self.model = model
        self.board = BoardView(classroom(), notices=notices, most_selected=0)
        self.chart = FigureView(notices, "The results so far", None)
        self.table = PositionTable(notices)
        self.stage = box("ls-stage", self.board, self.chart, self.table)
        self.question, self.reply = self.html_view("bl-stack ls-question"), self.html_view("ls-verdict")
        # Apart from the question, so that a click meant for Check can never land on Next.
        self.onward = self.html_view("bl-row")
        self.run = JobProgress(notices, "Playing…")
        self._clicks: Collection[str] = ()
        self._running: object = None
        """The task that `run` is for."""
        side = box("bl-sheet bl-stack bl-scroll ls-side", self.question, self.run, self.reply, self.onward)
        self.hold([self.stage, side])
        self.watch(model, self._draw, "page", "snapshot")
        self.watch(self.run, self._run_changed, "news")

    def _draw(self) -> None:
        model = self.model
        task = model.progress.task if model.page == "step" else None
        if self._running is not None and self._running is not task:
            self._running = None
            self.run.clear()
        if task is None or isinstance(task, GuidedGameTask):
            self._take_clicks(())
            for view in (self.question, self.reply, self.onward):
                view.show()
            return
        progress = model.progress
        self._draw_stage()
        self.question.show(
            tag("h3", f"Step {progress.index + 1} of {len(progress.attempts)} · {progress.step.title}"),
            tag("p.ls-tell", task.tell),
            # The focus lands here when the control that had it goes away.
            tag("p.ls-ask", task.ask, tabindex=-1, data_landing=True),
            controls(task, progress, self.run_deals),
        )
        self.reply.show(tag(".bl-stack", self._verdict(), role="status"))
        offer = "Show me the next one" if task.stepwise else "Show me the answer"
        self.onward.show(progress.can_show and button(offer, progress.show_answer), next_button(model))

    def _draw_stage(self) -> None:
        progress = self.model.progress
        draft, scene = progress.attempt.draft, progress.scene
        if self.run.busy and self.run.answers:
            draft = [*draft, list(self.run.answers["finding"])]
        task, attempt = progress.task, progress.attempt
        figure, parts = task.figure(draft), list[object]()
        (self.add_class if isinstance(task, MoveTask) else self.remove_class)("ls-on-table")
        if isinstance(task, MoveTask):
            self.table.show(task.position, None if attempt.over else self._pick_move)
            parts.append(self.table)
        parts += [self.board] * bool(scene) + [self.chart] * bool(figure)
        for part in self.stage.children:
            set_hidden(part, part not in parts)
        set_hidden(self.stage, not parts)
        with self.board.hold_sync():
            self._take_clicks(() if progress.attempt.over else progress.task.clicks)
            if scene:
                self.board.show(scene.board, scene_marks(scene))
        if figure:
            self.chart.show(figure)

    def _take_clicks(self, kinds: Collection[str]) -> None:
        if kinds != self._clicks:
            self._clicks = kinds
            self.board.on_city_click(self._pick_town, remove="city" not in kinds)
            self.board.on_track_click(self._pick_track, remove="track" not in kinds)

    def _pick_move(self, move: object) -> None:
        """The table outlives its step, and a late click may still reach it."""
        model = self.model
        if model.page == "step" and isinstance(model.progress.task, MoveTask):
            model.progress.pick(move)

    def _pick_town(self, town: str) -> None:
        self.model.progress.pick(town)

    def _pick_track(self, track: Track) -> None:
        self.model.progress.pick(self.board.map.links[track.link])

    def _verdict(self) -> list[Any]:
        task, attempt = self.model.progress.task, self.model.progress.attempt
        status = task.status(attempt.draft) if task.repeatable or not attempt.over or task.clicks else ""
        status = task.answer if attempt.state == "shown" and task.clicks else status
        if isinstance(task, MoveTask) and attempt.over:
            status = task.in_words(attempt.draft)
        heading = "The answer. " if attempt.state == "shown" else "Right! " * bool(task.solution)
        heading = "Finished, with help. " if attempt.helped else heading
        return [
            bool(status) and tag("p.ls-status", status),
            bool(attempt.reply) and tag("p.ls-reply.ls-wrong", attempt.reply),
            attempt.over and tag("p.ls-reply.ls-right", tag("strong", heading), task.why),
        ]

    @action
    def run_deals(self, deals: int) -> None:
        self._running = task = self.model.progress.task
        assert isinstance(task, PairedTestTask)
        self.run.search(paired_test, task.recipe, task.rule, deals, secrets.randbelow(10**9))

    def _run_changed(self) -> None:
        """Only a whole run is kept: stopping when the bar looks good would bias it."""
        if self.run.job and self.run.job.status == "done":
            result = self.run.answers["finding"]
            self.run.clear()
            self.model.progress.pick(result)
        elif self._running is not None:
            self._draw_stage()
