"""The pages that are only words: the list of lessons, the end of one, and the teacher's notes."""

from collections.abc import Sequence

from markupsafe import Markup

from nbapp.features.lessons.course import LESSONS
from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.study import StepAttempt, Study
from nbapp.widgets import button, data_table, icon, join, tag


def _goals(lesson: Lesson) -> Markup:
    return tag("ul.ls-goals", (tag("li", goal) for goal in lesson.goals))


def menu(progress: Sequence[Sequence[StepAttempt]]) -> Markup:
    return join(
        tag("h2", "Lessons"),
        tag("p", "Try each question first. Then see the answer, and why. Your work is saved as you go."),
        tag(".ls-cards", map(_card, LESSONS, progress)),
    )


def _card(lesson: Lesson, attempts: Sequence[StepAttempt]) -> Markup:
    done, steps = sum(attempt.over for attempt in attempts), len(attempts)
    verb = "Look again" if done == steps else "Go on" if done else "Start"
    return tag(
        "section.bl-sheet.ls-card",
        # One stop for the Tab key is enough, and the button below is that.
        tag(
            "h2",
            button(f"{lesson.number}. {lesson.title}", "open", lesson.number, cls="ls-title", tabindex=-1),
        ),
        tag("p.bl-note", lesson.topic),
        _goals(lesson),
        tag(
            ".bl-row",
            button(
                verb, "open", lesson.number, cls="bl-button bl-primary", aria_label=f"{verb}: {lesson.title}"
            ),
            tag("progress.bl-grow", value=done, max=steps, aria_hidden=True),
            tag("span.bl-note", f"{done} of {steps} steps"),
        ),
    )


def bar(study: Study, page: str, teacher: bool) -> Markup:
    lesson = study.lesson
    dots = (
        button(
            icon("check") if attempt.unaided else i + 1,
            "step",
            i,
            cls="ls-dot" + " ls-over" * attempt.over + " ls-helped" * (attempt.over and not attempt.unaided),
            title=step.title,
            aria_label=f"Step {i + 1}: {step.title}"
            + (", finished" + " with help" * (not attempt.unaided)) * attempt.over,
            aria_current="step" if i == study.index and page == "step" else None,
            aria_disabled=not study.can_go(i),
        )
        for i, (step, attempt) in enumerate(zip(lesson.steps, study.attempts, strict=True))
    )
    return join(
        button([icon("back"), "All lessons"], "menu", cls="bl-quiet"),
        tag("h2", f"{lesson.number}. {lesson.title}"),
        tag("nav", dots, aria_label="Steps"),
        teacher and button("For the teacher", "notes", aria_pressed=page == "notes"),
    )


def ending(study: Study) -> Markup:
    lesson, later = study.lesson, LESSONS[study.lesson.number :]
    shown = [i for i, attempt in enumerate(study.attempts) if not attempt.unaided]
    again = (button(lesson.steps[i].title, "step", i, cls="bl-link") for i in shown)
    return tag(
        ".bl-sheet.bl-stack.ls-ending",
        tag("h2", f"You have finished lesson {lesson.number}.", role="status"),
        tag("p", "Now you can:"),
        _goals(lesson),
        bool(shown) and tag("p.bl-row", "Worth another look:", again),
        tag(
            ".bl-row",
            (button(f"Next: {n.title}", "open", n.number, cls="bl-button bl-primary") for n in later[:1]),
            button("Clear my answers", "restart"),
        ),
    )


def notes(lesson: Lesson) -> Markup:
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
        tag("h3", "Goals"),
        _goals(lesson),
        tag("h3", "Fifty minutes"),
        data_table(["Minutes", "What happens"], lesson.timings(), "ls-plan"),
        tag(
            ".bl-row",
            button([icon("download"), "Worksheet"], "handout", False),
            button([icon("download"), "Plan and answers"], "handout", True),
            button("Clear my answers", "restart", cls="bl-quiet"),
        ),
    )
    return tag(
        ".bl-columns", plan, tag(".bl-sheet.bl-stack", tag("h3", "Answers"), tag("ol.ls-answers", answers))
    )
