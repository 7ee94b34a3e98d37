"""The parts that are only words: the list of lessons, the bar, the end of a lesson and the teacher's notes."""

from collections.abc import Callable

from nbapp.english import count
from nbapp.features.lessons.course import LESSONS
from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.model import LessonsModel
from nbapp.features.lessons.own.authoring import Authoring
from nbapp.features.lessons.own.menu import card_tools, draft_card, writing_buttons
from nbapp.widgets import Html, button, data_table, icon, join, tag

INVITATION = "Try each question first. Then see the answer, and why. Your work is saved as you go."


def _goals(lesson: Lesson) -> Html:
    return tag("ul.ls-goals", (tag("li", goal) for goal in lesson.goals))


def menu(model: LessonsModel, authoring: Authoring | None) -> Html:
    """A teacher's own come first: they are what a class has been set."""
    entries = {entry.name: entry for entry in authoring.entries} if authoring else {}
    drafts = [draft_card(authoring, one) for one in entries.values() if authoring and not one.published]
    cards = (
        _card(
            model,
            lesson,
            done,
            authoring and lesson.key in entries and card_tools(authoring, entries[lesson.key], lesson.title),
        )
        for lesson, done in sorted(model.cards, key=lambda card: card[0].number)
    )
    return join(
        tag(
            ".bl-row.ls-heading",
            tag(".bl-stack", tag("h2", "Lessons"), tag("p", INVITATION)),
            authoring and writing_buttons(authoring),
        ),
        tag(".ls-cards", drafts, cards),
    )


def _card(model: LessonsModel, lesson: Lesson, done: int, tools: object) -> Html:
    steps = len(lesson.steps)
    verb = "Look again" if done == steps else "Go on" if done else "Start"
    return tag(
        "section.bl-sheet.ls-card",
        # One stop for the Tab key is enough, and the button below is that.
        tag(
            "h2",
            button(
                lesson.label,
                model.open_lesson,
                lesson.number or lesson.key,
                cls="ls-title",
                tabindex=-1,
            ),
        ),
        tag("p.bl-note", lesson.topic),
        _goals(lesson),
        tag(
            ".bl-row",
            button(
                verb,
                model.open_lesson,
                lesson.number or lesson.key,
                cls="bl-button bl-primary",
                aria_label=f"{verb}: {lesson.title}",
            ),
            tag("progress.bl-grow", value=done, max=steps, aria_hidden=True),
            tag("span.bl-note", f"{done} of {count(steps, 'step')}"),
        ),
        tools,
    )


def bar(model: LessonsModel) -> Html:
    progress, page, lesson = model.progress, model.page, model.progress.lesson
    dots = (
        button(
            icon("check") if attempt.unaided else i + 1,
            model.open_step,
            i,
            cls="ls-dot" + " ls-over" * attempt.over + " ls-helped" * (attempt.over and not attempt.unaided),
            title=step.title,
            aria_label=f"Step {i + 1}: {step.title}"
            + (", finished" + " with help" * (not attempt.unaided)) * attempt.over,
            aria_current="step" if i == progress.index and page == "step" else None,
            aria_disabled=not progress.can_go(i),
        )
        for i, (step, attempt) in enumerate(zip(lesson.steps, progress.attempts, strict=True))
    )
    return join(
        button([icon("back"), "Back to writing"], model.back_to_editor, cls="bl-button")
        if model.trying
        else button([icon("back"), "All lessons"], model.open_menu, cls="bl-quiet"),
        tag("h2", lesson.label),
        tag("nav", dots, aria_label="Steps"),
        model.browser.is_teacher
        and button("For the teacher", model.toggle_notes, aria_pressed=page == "notes"),
    )


def next_button(model: LessonsModel) -> Html | None:
    progress = model.progress
    if not progress.attempt.over:
        return None
    label = "Finish" if progress.next_index is None else "Next"
    return button(
        label, model.go_on, progress.index, cls="bl-button bl-primary ls-next", aria_keyshortcuts="n"
    )


def ending(model: LessonsModel) -> Html:
    progress = model.progress
    lesson, later = progress.lesson, LESSONS[progress.lesson.number or len(LESSONS) :]
    shown = [i for i, attempt in enumerate(progress.attempts) if not attempt.unaided]
    again = (button(lesson.steps[i].title, model.open_step, i, cls="bl-link") for i in shown)
    return tag(
        ".bl-sheet.bl-stack.ls-ending",
        tag("h2", f"You have finished {lesson.mention}.", role="status"),
        bool(lesson.goals) and [tag("p", "Now you can:"), _goals(lesson)],
        bool(shown) and tag("p.bl-row", "Worth another look:", again),
        tag(
            ".bl-row",
            (
                button(f"Next: {n.title}", model.open_lesson, n.number, cls="bl-button bl-primary")
                for n in later[:1]
            ),
            button("Clear my answers", model.clear_answers),
        ),
    )


def notes(model: LessonsModel, download: Callable[[bool], object]) -> Html:
    lesson = model.progress.lesson
    tasks = [step.build({}) for step in lesson.steps]
    answers = (
        tag(
            "li",
            tag("p", task.chart and f"{task.tell} ", task.ask),
            tag("p", tag("strong", task.answer or "Answers vary.")),
            tag("p.bl-note", task.why),
        )
        for task in tasks
    )
    plan = tag(
        ".bl-sheet.bl-stack",
        bool(lesson.goals) and [tag("h3", "Goals"), _goals(lesson)],
        tag("h3", "Plan"),
        data_table(["Minutes", "What happens"], lesson.timings(), "ls-plan"),
        tag(
            ".bl-row",
            button([icon("download"), "Worksheet"], download, False),
            button([icon("download"), "Plan and answers"], download, True),
            button("Clear my answers", model.clear_answers, cls="bl-quiet"),
        ),
    )
    return tag(
        ".bl-columns", plan, tag(".bl-sheet.bl-stack", tag("h3", "Answers"), tag("ol.ls-answers", answers))
    )
