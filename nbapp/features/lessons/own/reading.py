"""Read a lesson's file, and say all that is wrong in it, by step and cause."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from typing import Any

from nbapp.board.map import Map
from nbapp.board.reading import bundled_maps, read_map
from nbapp.english import listing
from nbapp.errors import InputError, suggestion
from nbapp.features.lessons.own import text as limits
from nbapp.features.lessons.own.bundle import LessonBundle, LessonSource, open_bundle
from nbapp.features.lessons.own.moves import position_of, position_record
from nbapp.features.lessons.own.text import (
    VERSION,
    Kind,
    LessonText,
    StepText,
    id_for,
    problems,
    step_problems,
)
from nbapp.formats.archives import Upload
from nbapp.formats.problems import Problems
from nbapp.formats.text import decode_text, tidy
from nbapp.games import record

LESSON_KEYS = ("version", "title", "id", "topic", "goals", "opening", "closing", "map", "step")
STEP_KEYS = ("title", "tell", "ask", "first_asked", "hint", "why", "minutes")
KINDS: dict[str, tuple[Kind, tuple[str, ...]]] = {
    "choices": ("choices", ("right", "replies", "board")),
    "number": ("number", ("unit", "within", "replies", "board")),
    "path": ("path", ()),
    "game": ("move", ("right", "replies", "after")),
}
"""The key that makes a step of each kind, and its other keys."""
LIKELY_KEYS = {
    "question": ("ask",),
    "answer": ("right", "number"),
    "correct": ("right", "number"),
    "options": ("choices",),
    "explanation": ("why",),
}
"""Words that people try, and the keys that they mean."""
_QUOTED = re.compile(
    r'''"""(?s:.*?)(?:"""|\Z)|'{3}(?s:.*?)(?:'{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*'''
    r'|[“”„](?P<curly>.*?)[“”"](?= *(?:$|[]}=#]|, *(?:$|[]“”„"\d])))|[“”„].*',
    re.MULTILINE,
)
"""Text in curly quotation marks, after all that may hold such marks as mere letters."""


def read_lesson(source: LessonSource) -> tuple[LessonText, list[str]]:
    """The lesson and any warnings. If there are errors, it raises them all as one."""
    bundle, found = open_bundle(source), Problems()
    name = bundle.lesson.name
    table = TomlTable(_parse(bundle.lesson, found), name, found)
    if (version := table.whole("version", 1, 10**6, VERSION)) > VERSION:
        raise InputError(
            f"{name}: it has format version {version}, and this Branchline reads up to {VERSION}. Upgrade to open it."
        )
    table.allow(LESSON_KEYS, "a lesson")
    title = table.text("title", limits.LONGEST_TITLE)
    text = LessonText(
        title=title,
        id=id_for(table.text("id", 2 * limits.LONGEST_TITLE) or title),
        topic=table.text("topic", limits.LONGEST_LINE),
        goals=table.texts("goals", limits.MOST_GOALS),
        opening=table.text("opening"),
        closing=table.text("closing"),
    )
    with table.noting("map: "):
        text = replace(text, map=_map(table.text("map"), bundle, found))
    no_map, board, steps = "map" in table.values and not text.map, text.board, []
    for number, values in enumerate(_step_tables(table), 1):
        before, where = len(found.errors), f"{name}, step {number}"
        step = _step(TomlTable(values, where, found), bundle, board)
        steps.append(step)
        if len(found.errors) == before and not (no_map and found.errors and step.kind == "path"):
            for sentence in step_problems(step, board):
                found.error(where, sentence)
    text = replace(text, steps=tuple(steps))
    if not found.errors:
        for _, sentence in problems(text):
            found.error(name, sentence)
    found.raise_errors()
    return text, found.warnings


def _straightened(quoted: re.Match[str]) -> str:
    return quoted[0] if quoted["curly"] is None else json.dumps(quoted["curly"], ensure_ascii=False)


def _parse(file: Upload, found: Problems) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", decode_text(file.name, file.data, found.warn)).replace("\xa0", " ")
    text = _QUOTED.sub(_straightened, text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.split("\n")
        at = int(place[1]) if (place := re.search(r"at line (\d+)", str(error))) else len(lines)
        steps = sum(bool(re.match(r"(?i)\s*\[+\s*steps?\s*\]", line)) for line in lines[:at])
        advice = 'A line reads like ask = "How far?" or number = 10, and each step starts with [[step]].'
        if re.search(r"[=\[,]\s*[“”„‘’«]", lines[at - 1]):
            advice = 'Put text between straight quotation marks ("), not curly ones.'
        elif fraction := re.search(r"= *(-?\d{1,15} *[/,] *\d{1,15}) *$", lines[at - 1]):
            advice = f'Put it in quotation marks: "{fraction[1]}".'
        raise InputError(f"{file.name}{f', step {steps}' * bool(steps)}: {error}. {advice}") from None


class TomlTable:
    """Its values, each checked as it is asked for. One that will not do is noted, and read as missing."""

    def __init__(self, values: Mapping[str, Any], where: str, found: Problems) -> None:
        self.values, self.where, self.found = (
            {key.lower(): value for key, value in values.items()},
            where,
            found,
        )
        if len(self.values) < len(values):
            self.error("It has one key twice, in different capitals.")

    def error(self, sentence: str) -> None:
        self.found.error(self.where, sentence)

    @contextmanager
    def noting(self, prefix: str = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.error(f"{prefix}{error}")

    def allow(self, keys: tuple[str, ...], owner: str) -> None:
        for key in self.values:
            if key in LESSON_KEYS and key not in keys:
                self.error(f"{key} belongs to the whole lesson. Put it above the first [[step]].")
            elif key not in keys:
                meant = listing([repr(one) for one in LIKELY_KEYS.get(key, ()) if one in keys], "or")
                advice = f" Did you mean {meant}?" if meant else suggestion(key[:40], keys)
                advice = advice or f" It can have {listing(keys)}."
                self.error(f"{key[:40]!r} is not a key of {owner}.{advice}")

    def as_text(self, key: str, value: Any, longest: int) -> str:
        """Numbers, true and false may go without quotation marks."""
        if isinstance(value, float):
            value = format(Decimal(repr(value)), "f")
        if not isinstance(value, str | int):
            self.error(f"{key} should be text in quotation marks, not {value!s:.60}.")
        elif len(words := str(value).lower() if isinstance(value, bool) else tidy(str(value))) > longest:
            self.error(f"{key} can have at most {longest} characters, not {len(words):,}.")
        else:
            return words
        return ""

    def text(self, key: str, longest: int = limits.LONGEST_TEXT) -> str:
        return self.as_text(key, self.values.get(key, ""), longest)

    def texts(self, key: str, most: int, longest: int = limits.LONGEST_LINE) -> tuple[str, ...]:
        """One by itself stands for a list of one."""
        values = self.values.get(key, [])
        values = values if isinstance(values, list) else [values]
        if len(values) > most:
            self.error(f"{key} can hold at most {most}, not {len(values):,}.")
        return tuple(filter(None, (self.as_text(key, value, longest) for value in values[:most])))

    def whole(self, key: str, least: int, most: int, usual: int) -> int:
        value = self.values.get(key, usual)
        if re.fullmatch("[0-9]{1,9}", str(value)) and least <= int(value) <= most:
            return int(value)
        self.error(f"{key} should be a whole number from {least} to {most:,}, not {value!r:.60}.")
        return usual

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.values.get(key, True), bool):
            self.error(f"{key} should be true or false, not {value!r:.60}.")
        return bool(value)

    def replies(self) -> dict[str, str]:
        values = self.values.get("replies", {})
        if not isinstance(values, dict) or any(isinstance(reply, dict) for reply in values.values()):
            self.error('replies should read like replies = { "2.5" = "That is only half of it." }.')
            return {}
        if len(values) > limits.MOST_ANSWERS:
            self.error(f"replies can hold at most {limits.MOST_ANSWERS}, not {len(values):,}.")
            return {}
        return {
            self.as_text("An answer", answer, limits.LONGEST_LINE): self.as_text(
                "A reply", reply, limits.LONGEST_TEXT
            )
            for answer, reply in values.items()
        }


def _map(name: str, bundle: LessonBundle, found: Problems) -> str | dict[str, Any]:
    if not name or name.lower() in bundled_maps():
        return name.lower()
    try:
        files = bundle.map_files(name)
    except InputError as error:
        if near := suggestion(name, bundled_maps()):
            raise InputError(f"{name!r} is not a bundled map, nor a file beside the lesson.{near}") from None
        raise InputError(f"{error} The bundled maps are {listing(bundled_maps())}.") from None
    board, warnings = read_map(files)
    found.warnings += warnings
    return board.to_data()


def _step_tables(table: TomlTable) -> list[dict[str, Any]]:
    steps = table.values.get("step", [])
    steps = [steps] if isinstance(steps, dict) else steps
    if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        table.error("Start each step with a line that reads [[step]].")
    elif len(steps) > limits.MOST_STEPS:
        table.error(f"A lesson can have at most {limits.MOST_STEPS} steps, not {len(steps):,}.")
    else:
        return steps
    return []


def _step(table: TomlTable, bundle: LessonBundle, board: Map | None) -> StepText:
    given = [key for key in KINDS if key in table.values]
    if len(given) != 1:
        before = len(table.found.errors)
        table.allow(
            (*STEP_KEYS, *KINDS, *dict.fromkeys(k for _, keys in KINDS.values() for k in keys)), "a step"
        )
        if given or len(table.found.errors) == before:  # a misspelt key is cause enough
            table.error(f"It needs one of {listing(KINDS, 'or')}, and has {listing(given) or 'none'}.")
        return StepText("choices")
    kind, keys = KINDS[given[0]]
    table.allow((*STEP_KEYS, *given, *keys), f"a step with {given[0]}")
    step = StepText(
        kind,
        ask=table.text("ask"),
        first_asked=table.text("first_asked"),
        title=table.text("title", limits.LONGEST_TITLE),
        tell=table.text("tell"),
        hint=table.text("hint"),
        why=table.text("why"),
        minutes=table.whole("minutes", 1, limits.MOST_MINUTES, StepText.minutes),
        board=table.flag("board"),
    )
    if kind == "path":
        if len(towns := table.texts("path", 100)) < 2:
            table.error('path should be a list of two towns, as in path = ["Ash", "Larch"].')
        return replace(step, right=tuple(_like(town, board.cities if board else ()) for town in towns))
    if kind == "number":
        number, unit, within = (
            table.text(key, limits.LONGEST_NUMBER) for key in ("number", "unit", "within")
        )
        replies = tuple(table.replies().items())
        return replace(step, right=(number,) * bool(number), unit=unit, within=within, replies=replies)
    return _with_choices(step, table) if kind == "choices" else _with_moves(step, table, bundle)


def _like(word: str, known: tuple[str, ...]) -> str:
    """The known word that differs only in its capitals, or the shape of its quotes and dashes, if there is one."""

    def plain(words: str) -> str:
        return words.casefold().translate(str.maketrans("‘’“”–—", "''\"\"--"))

    return word if word in known else next((one for one in known if plain(one) == plain(word)), word)


def _with_choices(step: StepText, table: TomlTable) -> StepText:
    choices = table.texts("choices", limits.MOST_CHOICES)
    replies = {_like(choice, choices): reply for choice, reply in table.replies().items()}
    for choice in replies:
        if choice not in choices:
            table.error(f"It has a reply to {choice!r}, which is not a choice.{suggestion(choice, choices)}")
    right = tuple(_like(choice, choices) for choice in table.texts("right", 1))
    return replace(step, right=right, replies=tuple((choice, replies.get(choice, "")) for choice in choices))


def _with_moves(step: StepText, table: TomlTable, bundle: LessonBundle) -> StepText:
    with table.noting():
        file = bundle.file(table.text("game"))
        game = record.loads(file.data, file.name)
        if "after" in table.values:
            game = game.at(table.whole("after", 0, len(game.moves), 0))
        elif game.over:
            raise InputError(
                f"{file.name} is a finished game. Say where to stop it, as in after = 12 (moves)."
            )
        step = replace(step, game=position_record(game))
        find = position_of(step.game).find
        right = tuple(dict.fromkeys(map(find, table.texts("right", limits.MOST_ANSWERS))))
        replies = {find(words): reply for words, reply in table.replies().items()}
        return replace(step, right=right, replies=tuple(replies.items()))
    return step
