"""The editor's fields: for the whole lesson, and for each kind of step."""

from __future__ import annotations

from typing import Any

from nbapp.english import count, pair
from nbapp.features.lessons.own import text as limits
from nbapp.features.lessons.own.building import BEST_MOVE, TITLES
from nbapp.features.lessons.own.draft import LessonDraft
from nbapp.features.lessons.own.moves import position_of
from nbapp.features.lessons.own.text import StepText
from nbapp.games import catalogue
from nbapp.widgets import Html, button, checkbox, icon, join, number_field, select, tag, text_area, text_field

KIND_NAMES = {"choices": "Choices", "number": "Number", "path": "Path", "move": "Best move"}


def _above(label: str, *field: Any) -> Html:
    return tag("label.le-field", tag("span", label), field)


def _prose(label: str, value: str, *call: Any, placeholder: str | None = None) -> Html:
    return _above(label, text_area(label, value, *call, longest=limits.LONGEST_TEXT, placeholder=placeholder))


def _line(label: str, value: str, *call: Any, longest: int, **more: Any) -> Html:
    return _above(label, text_field(label, value, *call, longest=longest, maxlength=longest, **more))


def _rows(noun: str, values: list[str], most: int, *call: Any, longest: int = limits.LONGEST_LINE) -> Html:
    """With two empty fields, so that Tab always has one to go on to."""
    return tag(
        ".le-rows",
        (
            text_field(f"{noun} {i + 1}", value, *call, i, longest=longest, placeholder=f"{noun} {i + 1}")
            for i, value in enumerate([*values, "", ""][:most])
        ),
    )


def about_form(draft: LessonDraft) -> Html:
    text, write = draft.text, draft.write_about
    own = text.board if isinstance(text.map, dict) else None
    maps: dict[str | None, str] = {None: f"{own.name} (this lesson’s)"} if own else {}
    maps |= {**draft.browser.library.labels(catalogue.variant("classic")), "": "No map"}.items()
    return join(
        tag("h3", "The lesson"),
        _line("Title", text.title, write, "title", longest=limits.LONGEST_TITLE, data_as_typed=True),
        _line("Topic", text.topic, write, "topic", longest=limits.LONGEST_LINE, data_as_typed=True),
        _above("Map", select("Map", maps, None if own else text.map, draft.choose_map)),
        tag(
            "details",
            tag("summary", "Goals, and notes for your plan"),
            tag(
                ".le-field",
                "By the end, pupils can",
                _rows("Goal", list(text.goals), limits.MOST_GOALS, draft.write_goal),
            ),
            _prose("To open, together", text.opening, write, "opening"),
            _prose("To close, together", text.closing, write, "closing"),
        ),
    )


def usual_question(step: StepText) -> str:
    if step.kind == "path" and len(step.right) == 2 and all(step.right):
        return f"Find the shortest path from {step.right[0]} to {step.right[1]}."
    return {"move": BEST_MOVE, "path": "Find the shortest path."}.get(step.kind, "")


def step_form(draft: LessonDraft) -> Html:
    i, step, steps, write = draft.index, draft.text.steps[draft.index], len(draft.text.steps), draft.write
    answer, more = {"choices": _choices, "number": _number, "path": _path, "move": _moves}[step.kind](
        draft, step
    )
    quiet: dict[str, Any] = {"cls": "bl-quiet"}
    minutes = number_field("Minutes", step.minutes, (1, limits.MOST_MINUTES), write, i, "minutes")
    with_map = step.kind in ("choices", "number") and bool(draft.text.map)
    return join(
        tag(
            ".bl-row.le-head",
            tag("h3.bl-grow", f"Step {i + 1} · {KIND_NAMES[step.kind]}"),
            button("Earlier", draft.move_step, i, i - 1, disabled=i == 0, data_repeat=True, **quiet),
            button("Later", draft.move_step, i, i + 1, disabled=i == steps - 1, data_repeat=True, **quiet),
            button("Delete", draft.delete_step, i, steps, aria_label="Delete this step", **quiet),
        ),
        _prose("Question", step.ask, write, i, "ask", placeholder=usual_question(step)),
        tag(".le-answer", answer),
        _prose("Why, shown with the answer", step.why, write, i, "why"),
        tag(
            "details",
            tag("summary", "Hint, replies and more"),
            _prose("Hint, after a wrong try", step.hint, write, i, "hint"),
            tag(".le-answer", more),
            _prose("Before the question", step.tell, write, i, "tell"),
            tag(
                ".bl-row",
                _line(
                    "Step’s title",
                    step.title,
                    write,
                    i,
                    "title",
                    longest=limits.LONGEST_TITLE,
                    placeholder=TITLES[step.kind],
                ),
                _above("Minutes", minutes),
            ),
            with_map and checkbox("Show the map", step.board, write, i, "board"),
        ),
    )


def _replies(draft: LessonDraft, step: StepText) -> list[Html]:
    wrong = [pair for pair in step.replies if step.kind != "choices" or pair[0] not in step.right]
    return [
        _prose(f"Reply to “{answer}”", reply, draft.write_reply, draft.index, answer)
        for answer, reply in wrong
    ]


def _choices(draft: LessonDraft, step: StepText) -> tuple[Any, Any]:
    options = {"": "Choose…"} | {choice: choice for choice in step.answers}
    rows = _rows("Choice", step.answers, limits.MOST_CHOICES, draft.write_answer, draft.index)
    right = select("Right choice", options, "".join(step.right), draft.set_answer, draft.index)
    return [tag(".le-field", "Choices", rows), _above("Right choice", right)], _replies(draft, step)


def _number(draft: LessonDraft, step: StepText) -> tuple[Any, Any]:
    i, longest = draft.index, limits.LONGEST_NUMBER
    row = tag(
        ".bl-row",
        _line("Right number", "".join(step.right), draft.set_answer, i, longest=longest),
        _line("Unit", step.unit, draft.write, i, "unit", longest=longest),
        _line("Give or take", step.within, draft.write, i, "within", longest=longest, placeholder="0"),
    )
    likely = _rows("Wrong number", step.answers, limits.MOST_ANSWERS, draft.write_answer, i, longest=longest)
    return row, [tag(".le-field", "Likely mistakes, each with its own reply", likely), _replies(draft, step)]


def _path(draft: LessonDraft, step: StepText) -> tuple[Any, Any]:
    board, ends = draft.text.board, [*step.right, "", ""][:2]
    towns = {"": "Choose…"} | {town: town for town in sorted(board.cities if board else ())}
    lists = (
        _above(label, select(label, towns, ends[end], draft.set_end, draft.index, end))
        for end, label in enumerate(("From", "To"))
    )
    note = "Or click the two towns on the map."
    if board and ends[0] != ends[1] and all(end in board.number for end in ends):
        note = f"{pair(ends)} takes {count(board.distance(ends[0], ends[1]), 'space')}. Any path that short is right."
    return [tag(".bl-row", lists), tag("p.bl-note", note)], None


def _moves(draft: LessonDraft, step: StepText) -> tuple[Any, Any]:
    i, position = draft.index, position_of(step.game)

    def row(place: int, words: str) -> Html:
        plain = position.plain[words]
        ways = {plain: plain} | {way: f"Only: {way}" for way in position.payments(plain)}
        shown = select(f"Right move {place + 1}", ways, words, draft.set_move, i, place)
        return tag(
            ".le-move",
            shown if len(ways) > 2 or words != plain else tag("span", words),
            button(icon("close"), draft.remove_move, i, words, cls="bl-quiet", aria_label=f"Remove {words}"),
        )

    others = {words: words for words in position.kinds if words not in (*step.right, *step.answers)}
    add = select(
        "Add a right move",
        {"": "Make one on the table, or pick it…"} | others,
        "",
        draft.set_move,
        i,
        len(step.right),
    )
    reply = select(
        "Reply to a wrong move",
        {"": "Reply to a wrong move…"} | others,
        "",
        draft.write_answer,
        i,
        len(step.replies),
        disabled=len(step.replies) >= limits.MOST_ANSWERS,
    )
    rows = tag(".le-rows", (row(*one) for one in enumerate(step.right)))
    return tag(".le-field", "Moves that count as right", rows, add), [_replies(draft, step), reply]
