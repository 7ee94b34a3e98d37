"""Marking hand-in files. Every answer is judged again, and every game is played again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.features.classroom import hand_in
from nbapp.features.classroom.hand_in import HandedGame, HandInFile
from nbapp.features.classroom.lesson_grid import LessonGrid
from nbapp.features.classroom.results import rows_csv, settings_text, standing_at
from nbapp.features.classroom.room import Pupil, pupils_seat
from nbapp.features.lessons.lesson import Lesson
from nbapp.features.lessons.marking import lesson_keys, of_another_version, step_reports
from nbapp.formats.archives import Upload, is_zip, zip_members
from nbapp.games import record
from nbapp.games.house_rules import HouseRule
from nbapp.session.game_session import UNDO
from nbapp.session.names import distinct_name

LARGEST, LARGEST_UNPACKED = 20_000_000, 100_000_000
GAME_COLUMNS = (
    "game",
    "played_with",
    "deal",
    "opponents",
    "settings",
    "practice",
    "pupil",
    "nickname",
    "status",
    "score",
)


class HandIns:
    """Each pupil's latest file. A pupil is a nickname in a browser."""

    def __init__(self) -> None:
        self.files: dict[tuple[str, str], tuple[str, HandInFile]] = {}
        """With each, the name that it came under."""
        self.left_out: list[str] = []
        """A sentence for each file that is damaged, repeated or replaced."""

    def read(self, upload: Upload) -> None:
        """A hand-in file, or a zip of them."""
        try:
            for name, data in self._unpacked(upload):
                try:
                    self.add(name, hand_in.loads(data, name))
                except InputError as error:
                    self.left_out.append(str(error))
        except InputError as error:
            self.left_out.append(str(error))

    def _unpacked(self, upload: Upload) -> Iterator[Upload]:
        members = zip_members(upload, LARGEST_UNPACKED) if is_zip(upload.data) else []
        if not any(PurePosixPath(member.name).suffix.lower() == ".json" for member in members):
            yield upload  # a Word document is a zip too, and is named once
            return
        for member in members:
            name = f"{upload.name}/{member.name}"
            try:
                yield Upload(name, member.read())
            except InputError:
                self.left_out.append(f"{name}: cannot be unpacked.")

    def add(self, name: str, file: HandInFile) -> None:
        key = file.nickname.casefold(), file.browser
        old_name, old = self.files.setdefault(key, (name, file))
        if old is file:
            return
        if (old.lessons, old.games) == (file.lessons, file.games):
            self.left_out.append(f"{name}: a repeat of {old_name}.")
        elif old.made > file.made:
            self.left_out.append(f"{name}: {file.nickname} made {old_name} later, so that one counts.")
        else:
            self.files[key] = name, file
            self.left_out.append(f"{old_name}: {file.nickname} made {name} later, so that one counts.")


class Marks:
    """`materials` are the teacher's own maps and decks. A game on any other that is not bundled is marked so."""

    def __init__(
        self,
        hand_ins: HandIns,
        lessons: Sequence[Lesson],
        materials: Iterable[Any] = (),
        house_rules: Sequence[HouseRule] = (),
    ) -> None:
        self._own_names, self._house_rules = {one.digest: one.name for one in materials}, house_rules
        self.warnings: list[str] = []
        self.games: list[dict[str, Any]] = []
        """A row for each, with a challenge's columns."""
        work: dict[Pupil, dict[str, Any]] = {}
        by_browser, unknown = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for number, (_, (name, file)) in enumerate(sorted(hand_ins.files.items()), 1):
            pupil = Pupil("", number, distinct_name(file.nickname, [other.nickname for other in work]))
            if pupil.nickname != file.nickname:
                self.warnings.append(
                    f"{name}: a second {file.nickname}, from another browser, shown as {pupil.nickname}."
                )
            work[pupil] = file.lessons
            by_browser[file.browser].append(name)
            for key in sorted(lesson_keys(file.lessons) - {lesson.key for lesson in lessons}):
                unknown[key].append(name)
            self._replay(name, pupil, file.games)
        begun = {key for one in work.values() for key in lesson_keys(one)}
        self.grids = [
            LessonGrid(
                lesson, {pupil: step_reports(lesson, one, recheck=True) for pupil, one in work.items()}
            )
            for lesson in lessons
            if lesson.key in begun
        ]
        self.warnings += [
            f"{listing(names)}: made in one browser, which was shared or copied from."
            for names in by_browser.values()
            if len(names) > 1
        ]
        self.warnings += [
            f"{listing(names)}: answers to the lesson {key!r:.60}, which cannot be marked without its file. "
            "Upload that in Lessons, or give it to `marks` with --lesson."
            for key, names in unknown.items()
        ]
        for lesson in (grid.lesson for grid in self.grids):
            files = sorted(hand_ins.files.items())
            if names := [name for _, (name, file) in files if of_another_version(lesson, file.lessons)]:
                self.warnings.append(
                    f"{listing(names)}: answers to another version of {lesson.mention}. A step whose question, "
                    "answer, map or position differs shows as not begun. To count it, mark with that version."
                )

    def _replay(self, name: str, pupil: Pupil, games: Sequence[HandedGame]) -> None:
        for number, handed in enumerate(games, 1):
            try:
                game = record.from_data(handed.record, f"{name}, game {number}", self._house_rules)
            except InputError as error:
                self.warnings.append(f"{error} That game is left out.")
                continue
            variant, seat = game.variant, pupils_seat(game)
            known = {one.digest: one.name for one in map(variant.load, variant.bundled())} | self._own_names
            seen = {
                "played by a bot": game.seats[seat].bot,
                "a set-up position": game.start_position,
                UNDO: game.history.head.depth < len(game.history.nodes) - 1,
            }
            about = {
                "game": game.name,
                "played_with": known.get(game.material.digest, f"{game.material.name} (the pupil’s own)"),
                "deal": game.seed,
                "opponents": ", ".join(
                    one.bot or "a person" for i, one in enumerate(game.seats) if i != seat
                ),
                "settings": settings_text(game),
                "practice": listing(dict.fromkeys([*handed.practice, *(why for why in seen if seen[why])])),
            }
            self.games.append(about | standing_at(game, seat, pupil, closed=True).columns())

    def games_csv(self) -> str:
        return rows_csv(self.games, GAME_COLUMNS)

    def games_in_brief(self) -> tuple[list[str], list[list[Any]]]:
        """The headings and rows of a table for people."""

        def brief(row: dict[str, Any]) -> list[Any]:
            notes = [row["opponents"] and f"against {row['opponents']}", row["settings"], row["practice"]]
            game = f"{row['game']}, {row['played_with']}"
            return [
                row["nickname"],
                game,
                str(row["deal"]),
                row["status"],
                row["score"],
                "; ".join(filter(None, notes)),
            ]

        return ["Pupil", "Game", "Deal", "Status", "Score", "Notes"], list(map(brief, self.games))
