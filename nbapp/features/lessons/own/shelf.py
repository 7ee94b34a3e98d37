"""The teacher's lessons and drafts in the store. They are the owner's rows, which no pupil's page can write."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable

from nbapp.errors import InputError
from nbapp.features.lessons.own.text import LessonText
from nbapp.session.visitor_data import OWNER, VisitorData

LESSON, DRAFT, INDEX = "own lesson", "lesson draft", "own lesson digest"
"""The kinds of item. A class asks every few seconds whether a lesson has changed, so its digest is kept apart."""
MOST_LESSONS = 50


class LessonShelf:
    """A draft goes by its lesson's id or, until that is first saved, by a name with a space in it."""

    def __init__(self, data: VisitorData) -> None:
        if data.id != OWNER:
            raise InputError("Only the teacher can write lessons.")
        self.data = data

    def _get(self, kind: str, name: str) -> LessonText | None:
        stored = self.data.get(kind, name)
        return LessonText.from_data(stored) if stored else None

    def digests(self) -> dict[str, str]:
        return {id: self.data.get(INDEX, id) for id in self.data.names(INDEX)}

    def lesson(self, id: str) -> LessonText | None:
        return self._get(LESSON, id)

    def drafts(self) -> list[str]:
        return self.data.names(DRAFT)

    def draft(self, name: str) -> LessonText | None:
        return self._get(DRAFT, name)

    def put_draft(self, name: str, text: LessonText | None) -> None:
        """One that is just like its saved lesson is no draft."""
        self.data.put(DRAFT, name, text.to_data() if text and text != self.lesson(name) else None)

    def save(self, text: LessonText) -> Callable[[], None]:
        """It takes the place of any lesson and draft of its id. It returns the function that undoes this."""
        if len({*self.digests(), text.id}) > MOST_LESSONS:
            raise InputError(f"You can keep {MOST_LESSONS} lessons. Download and delete one first.")
        stored = text.to_data()
        digest = hashlib.blake2b(json.dumps(stored).encode(), digest_size=12).hexdigest()
        return self._replace(text.id, {LESSON: stored, INDEX: digest, DRAFT: None})

    def delete(self, name: str) -> Callable[[], None]:
        """Pupils' work on it stays. It returns the function that undoes this."""
        return self._replace(name, dict.fromkeys([INDEX, LESSON, DRAFT]))

    def _replace(self, name: str, values: dict[str, object]) -> Callable[[], None]:
        before = {kind: self.data.get(kind, name) for kind in (LESSON, INDEX, DRAFT)}

        def put(items: dict[str, object]) -> None:
            for kind, value in items.items():
                self.data.put(kind, name, value)

        put(values)
        return lambda: put(before)
