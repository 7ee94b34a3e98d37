"""What the teacher does with whole lessons: start, open, try, publish, upload, download and delete them."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from traitlets import HasTraits, Instance, Tuple

from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.features.lessons.model import LessonsModel
from nbapp.features.lessons.own.building import build_lesson
from nbapp.features.lessons.own.draft import ABOUT, LessonDraft
from nbapp.features.lessons.own.moves import position_record
from nbapp.features.lessons.own.reading import read_lesson
from nbapp.features.lessons.own.shelf import LessonShelf
from nbapp.features.lessons.own.step_names import keeping_work, step_names
from nbapp.features.lessons.own.text import LessonText, id_for
from nbapp.features.lessons.own.writing import lesson_file
from nbapp.formats.archives import Upload
from nbapp.jobs.cores import shared
from nbapp.session.actions import action
from nbapp.session.traits import on_change

EXAMPLE = Path(__file__).with_name("example")


class ShelfEntry(NamedTuple):
    name: str
    title: str
    """Only of a draft that was never published."""
    published: bool
    drafted: bool


class Authoring(HasTraits):
    """Only a teacher's page has one."""

    draft: Instance[LessonDraft | None] = Instance(LessonDraft, allow_none=True)
    snapshot = Tuple()
    """Changes whenever `draft` does."""
    entries = Tuple()
    """The teacher's lessons and drafts, when the menu was last read."""

    def __init__(self, model: LessonsModel, download: Callable[[str, bytes], None]) -> None:
        super().__init__()
        self.model, self.browser, self._download = model, model.browser, download
        self.shelf = LessonShelf(model.browser.data)
        self._stop: Callable[[], None] = lambda: None
        on_change(model, self._page_changed, "page", "snapshot")
        self.refresh()

    def resume(self) -> None:
        """Go back to the draft that this tab had open."""
        name, index = self.browser.recall("draft", tuple[str, int]) or ("", ABOUT)
        if self.model.page == "menu" and self._exists(name):
            self._open(name, index)

    def refresh(self) -> None:
        if self.model.page == "editor" and self.draft:
            if self.draft.refresh() and not self._exists(self.draft.name):
                self.model.open_menu()
                self.browser.notices.say("That draft was published or deleted in another tab.")
        elif self.model.page == "menu":
            published, drafts = self.shelf.digests(), self.shelf.drafts()
            self.entries = tuple(
                ShelfEntry(
                    name, "" if name in published else self._title(name), name in published, name in drafts
                )
                for name in dict.fromkeys([*published, *drafts])
            )

    def _exists(self, name: str) -> bool:
        return name in self.shelf.drafts() or name in self.shelf.digests()

    def _title(self, name: str) -> str:
        text = self.shelf.lesson(name) or self.shelf.draft(name)
        return (text and text.title) or "Untitled"

    def _page_changed(self) -> None:
        self.refresh()
        self._remember()

    def _remember(self) -> None:
        draft = self.draft if self.model.in_draft else None
        self.browser.remember(draft=draft and [draft.name, draft.index])

    def _take_snapshot(self) -> None:
        assert self.draft
        self.snapshot = (self.draft, self.draft.text, self.draft.index)
        self._remember()

    def _open(self, name: str, index: int = ABOUT) -> LessonDraft:
        draft = LessonDraft(self.browser, name, index)
        self._stop()
        self._stop = on_change(draft, self._take_snapshot)
        self.draft = draft
        self._take_snapshot()
        self.model.page = "editor"
        return draft

    def _to_menu(self, news: str, undo: Callable[[], object]) -> None:
        def undo_and_show() -> None:
            undo()
            self.model.refresh()
            self.refresh()

        self.model.open_menu()
        self.refresh()
        self.browser.notices.offer_undo(news, undo_and_show)

    def _save(self, text: LessonText, how: str) -> tuple[str, Callable[[], None]]:
        """The news, and the function that undoes it. `how` is said of a lesson that replaces another."""
        fresh = []
        if old := self.shelf.lesson(text.id):
            text, known = keeping_work(text, old), step_names(old)
            fresh = [str(n) for n, name in enumerate(step_names(text), 1) if name not in known]
        news = f"“{text.title}” {how.format(old.title) if old else 'is in the list'}."
        news += " Pupils have it now." * shared()
        if fresh:
            steps = f"Steps {listing(fresh)} count" if fresh[1:] else f"Step {fresh[0]} counts"
            news += f" {steps} as new, even for those who had finished."
        return news, self.shelf.save(text)

    @action
    def new_lesson(self) -> LessonDraft:
        return self._open(f"new {secrets.token_hex(6)}")

    @action
    def copy_example(self) -> None:
        name = f"new {secrets.token_hex(6)}"
        self.shelf.put_draft(name, replace(read_lesson(EXAMPLE)[0], id=""))
        self._open(name)

    @action
    def edit(self, name: str) -> None:
        if not self._exists(name):
            self.refresh()
            raise InputError("That lesson has been deleted.")
        self._open(name)

    def take_question(self) -> None:
        """A position from Play joins the lesson that is being written, or starts one."""
        if game := self.browser.question:
            self.browser.question = None
            position_record(game)  # a refusal comes before anything is opened
            draft = self.draft if self.draft and self.model.in_draft else self.new_lesson()
            self.model.page = "editor"
            draft.add_position(game)

    @action
    def try_draft(self) -> None:
        assert self.draft
        lesson = build_lesson(replace(self.draft.finished(), id="draft"))
        self.model.try_lesson(lesson, max(0, self.draft.index))

    @action
    def download_draft(self) -> None:
        assert self.draft
        self._download(*lesson_file(self.draft.finished()))

    @action
    def publish(self) -> None:
        assert self.draft
        text, name, taken = self.draft.finished(), self.draft.name, self.shelf.digests()
        ids = (id_for(text.title) + f"-{n}" * (n > 1) for n in count(1))
        id = text.id or next(id for id in ids if id not in taken)
        news, undo_saving = self._save(replace(text, id=id), "is up to date")
        undos = [undo_saving, *([self.shelf.delete(name)] if name != id else [])]
        self._to_menu(news, lambda: [undo() for undo in undos])

    @action
    def upload_lesson(self, files: list[tuple[str, bytes]]) -> None:
        text, warnings = read_lesson([Upload(*file) for file in files])
        news, undo = self._save(text, "has replaced your “{}”")
        self._to_menu(" ".join([news, *warnings[:3]]), undo)

    @action
    def download_lesson(self, id: str) -> None:
        if (text := self.shelf.lesson(id)) is None:
            raise InputError("That lesson has been deleted.")
        self._download(*lesson_file(text))

    @action
    def discard_changes(self, id: str) -> None:
        if (text := self.shelf.lesson(id)) is None:
            raise InputError("That lesson has been deleted.")
        self._to_menu(f"Your changes to “{text.title}” are discarded.", self.shelf.save(text))

    @action
    def delete_lesson(self, name: str) -> None:
        self._to_menu(f"“{self._title(name)}” is deleted.", self.shelf.delete(name))
