"""A lesson as a file: TOML, or a zip if it has a map or positions of its own."""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections.abc import Mapping
from typing import Any

from nbapp.board.map import Map
from nbapp.board.writing import as_zip
from nbapp.features.lessons.own.text import VERSION, LessonText, StepText, id_for


def lesson_file(text: LessonText) -> tuple[str, bytes]:
    """Its name and contents. The text must have no `problems`."""
    files, name = dict[str, bytes](), text.id or id_for(text.title)
    if isinstance(text.map, dict):
        files["map.zip"] = as_zip(Map.from_data(text.map))
    head = {
        "version": VERSION,
        "title": text.title,
        "id": name,
        "topic": text.topic,
        "goals": text.goals,
        "opening": text.opening,
        "closing": text.closing,
        "map": "map.zip" if files else text.map,
    }
    parts = [_lines(head)]
    for number, step in enumerate(text.steps, 1):
        if step.game:
            files[f"position-{number}.json"] = step.game.encode()
        parts.append("[[step]]\n" + _lines(_keys(step, f"position-{number}.json")))
    toml = "\n".join(parts).encode()
    if not files:
        return f"{name}.toml", toml
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, contents in {"lesson.toml": toml, **files}.items():
            archive.writestr(member, contents)
    return f"{name}.zip", data.getvalue()


def _keys(step: StepText, game_file: str) -> dict[str, Any]:
    own: dict[str, dict[str, Any]] = {
        "choices": {"choices": step.answers, "right": step.right[0]},
        "number": {"number": _number(step.right[0]), "unit": step.unit, "within": _number(step.within)},
        "path": {"path": step.right},
        "move": {"game": game_file, "right": step.right},
    }
    return {
        "title": step.title,
        "tell": step.tell,
        "ask": step.ask,
        "first_asked": step.first_asked,
        **own[step.kind],
        **{f"replies.{_value(answer)}": reply for answer, reply in step.replies},
        "hint": step.hint,
        "why": step.why,
        "board": "" if step.board or step.kind in ("path", "move") else False,
        "minutes": "" if step.minutes == StepText.minutes else step.minutes,
    }


def _number(typed: str) -> int | str:
    return int(typed) if re.fullmatch("0|-?[1-9][0-9]*", typed) else typed


def _value(value: Any) -> str:
    """JSON's strings and lists are TOML's too, once `tidy` has removed control characters."""
    return json.dumps(value, ensure_ascii=False)


def _lines(values: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in values.items() if value not in ("", ()))
