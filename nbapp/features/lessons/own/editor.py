"""The page on which a teacher writes a lesson: a step's fields, beside what the pupil will see."""

from __future__ import annotations

from nbapp.features.lessons.board_tasks import classroom, shortest_path
from nbapp.features.lessons.own.authoring import Authoring
from nbapp.features.lessons.own.building import question_scene
from nbapp.features.lessons.own.draft import ABOUT, LessonDraft
from nbapp.features.lessons.own.forms import KIND_NAMES, about_form, step_form, usual_question
from nbapp.features.lessons.own.moves import position_of
from nbapp.features.lessons.own.position_table import PositionTable
from nbapp.features.lessons.own.text import problems
from nbapp.figures.lessons import Scene, scene_marks
from nbapp.games.protocol import Move
from nbapp.games.rails.detours import links_along
from nbapp.jobs.cores import shared
from nbapp.session.notices import Notices
from nbapp.widgets import Html, Panel, box, button, icon, join, set_hidden, tag
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView

Needs = list[tuple[int | None, str]]


class LessonEditor(Panel):
    css = source(__file__, "editor.css")

    def __init__(self, authoring: Authoring, notices: Notices) -> None:
        super().__init__("le-editor", notices)
        self.authoring = authoring
        self.bar, self.steps = self.html_view("ls-bar"), self.html_view("le-steps")
        self.outline, self.form = (
            self.html_view("bl-sheet bl-stack bl-scroll le-outline"),
            self.html_view("le-form"),
        )
        self.board = BoardView(classroom(), notices=notices, most_selected=0)
        self.table = PositionTable(notices)
        self.stage = box("ls-stage", self.outline, self.board, self.table)
        side = box("bl-sheet bl-stack bl-scroll ls-side", self.form)
        self.hold([self.bar, self.steps, box("ls-step le-work", self.stage, side)])
        self._takes_clicks = False
        self.watch(authoring, self._draw, "snapshot")
        self.watch(authoring.model, self._draw, "page")
        self.watch(authoring.browser.library, self._draw, "own")
        self._draw()

    def _draw(self) -> None:
        draft = self.authoring.draft
        if draft is None or self.authoring.model.page != "editor":
            self._take_clicks(False)
            for view in (self.bar, self.steps, self.outline, self.form):
                view.show()
            return
        needs = list(problems(draft.text))
        self.bar.show(self._bar(draft))
        self.steps.show(_step_row(draft, needs))
        self.form.show(step_form(draft) if draft.step else about_form(draft))
        self.outline.show(not draft.step and _outline(draft, needs))
        self._draw_stage(draft)

    def _bar(self, draft: LessonDraft) -> Html:
        authoring = self.authoring
        return join(
            button([icon("back"), "All lessons"], authoring.model.open_menu, cls="bl-quiet"),
            tag("h2", draft.text.title or "New lesson"),
            tag(
                ".bl-row",
                button(
                    [icon("undo"), "Undo"],
                    draft.undo,
                    cls="bl-quiet",
                    disabled=not draft.past,
                    data_repeat=True,
                    aria_label="Undo the last change",
                ),
                button([icon("download"), "Download"], authoring.download_draft, cls="bl-quiet"),
                button("Try it", authoring.try_draft),
                button("Publish", authoring.publish, cls="bl-button bl-primary"),
            ),
        )

    def _draw_stage(self, draft: LessonDraft) -> None:
        step, scene = draft.step, _scene(draft)
        shown: object = self.outline if step is None else self.table if step.game else scene and self.board
        if step and step.game:
            self.table.show(position_of(step.game), self._mark_move)
        with self.board.hold_sync():
            self._take_clicks(bool(scene and step and step.kind == "path"))
            if scene:
                self.board.show(scene.board, scene_marks(scene))
        for part in self.stage.children:
            set_hidden(part, part is not shown)
        set_hidden(self.stage, not shown)

    def _take_clicks(self, wanted: bool) -> None:
        if wanted != self._takes_clicks:
            self._takes_clicks = wanted
            self.board.on_city_click(self._click_town, remove=not wanted)

    def _mark_move(self, move: Move) -> None:
        """The table outlives its step, and a late click may still reach it."""
        draft = self.authoring.draft
        if self.authoring.model.page == "editor" and draft and draft.step and draft.step.game:
            draft.mark_move(move)

    def _click_town(self, town: str) -> None:
        assert self.authoring.draft
        self.authoring.draft.click_town(town)


def _scene(draft: LessonDraft) -> Scene | None:
    step, board = draft.step, draft.text.board
    if step is None or board is None or step.game:
        return None
    if step.kind != "path":
        return question_scene(step, board)
    ends = sorted({town for town in step.right if town in board.number})
    path = shortest_path(board, *step.right) if len(ends) == 2 else []
    return Scene(board, rings=ends, drawn=links_along(board, path))


def _step_row(draft: LessonDraft, needs: Needs) -> Html:
    unready = {index for index, _ in needs}
    dots = (
        button(
            i + 1,
            draft.show_part,
            i,
            cls="ls-dot" + " ls-helped" * (i in unready),
            title=step.ask or usual_question(step),
            aria_label=f"Step {i + 1}" + ", not ready" * (i in unready),
            aria_current="step" if i == draft.index else None,
        )
        for i, step in enumerate(draft.text.steps)
    )
    about = button(
        "Lesson", draft.show_part, ABOUT, cls="ls-dot le-about", aria_current=None if draft.step else "step"
    )
    adders = (
        button([icon("plus"), name], draft.add_step, kind, cls="bl-quiet", aria_label=f"Add a step: {name}")
        for kind, name in KIND_NAMES.items()
    )
    return join(
        tag("nav", about, dots, aria_label="Steps"),
        tag(".le-adders", adders, role="group", aria_label="Add a step"),
        tag("p.le-next", _next(draft, needs), role="status"),
    )


def _next(draft: LessonDraft, needs: Needs) -> str:
    """What is wanted next."""
    here = None if draft.index == ABOUT else draft.index
    for index, sentence in sorted(needs, key=lambda need: need[0] != here):
        return sentence if index in (None, here) else f"Step {index + 1}: {sentence}"
    if draft.name not in draft.shelf.drafts():
        return "This is the lesson as it is published."
    return "Your draft is kept. Publish it " + (
        "to give it to your pupils." if shared() else "to put it in the list."
    )


def _outline(draft: LessonDraft, needs: Needs) -> Html:
    unready = dict(reversed(needs))
    rows = (
        tag(
            "li",
            button(step.ask or usual_question(step) or "No question yet", draft.show_part, i, cls="bl-link"),
            tag("p.bl-note", KIND_NAMES[step.kind], i in unready and [" · ", tag("span.bl-bad", unready[i])]),
        )
        for i, step in enumerate(draft.text.steps)
    )
    advice = (
        "Pupils keep their work when you reorder steps, mend a typo in a question or change the words "
        "around it. A step opens again if you ask something else, or change its right answer or its map."
        if draft.text.id
        else "Add a step with the buttons above: a question with choices, a number to work out, "
        "a shortest path to find on the map, or the best move in a position from Play."
    )
    return join(tag("h3", "Steps"), tag("ol", rows), tag("p.bl-note", advice))
