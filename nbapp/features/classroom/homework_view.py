"""The teacher's view of homework: drop the hand-in files, and get the grid and the games."""

from __future__ import annotations

from traitlets import Unicode

from nbapp.english import count
from nbapp.features.classroom import hand_in
from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.grid_view import LessonGridView
from nbapp.features.classroom.lesson_grid import LessonGrid, grids_csv
from nbapp.features.classroom.marks import HandIns, Marks
from nbapp.features.classroom.teacher_markup import csv_button, csv_file
from nbapp.features.lessons.catalogue import all_lessons
from nbapp.formats.archives import Upload
from nbapp.games import catalogue
from nbapp.session.shared.games import CLASS
from nbapp.widgets import Panel, action, button, data_table, select, set_hidden, tag, upload_button

HOMEWORK = f"{CLASS}:homework"
"""The visitor that owns the files that were dropped."""
GAMES = ""
"""In the list of what to show, beside the lessons' keys."""


class HomeworkView(Panel):
    """The files are kept with the class's data, and are marked again when the teacher's lessons or maps change."""

    shown = Unicode(None, allow_none=True)

    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__("bl-stack", browser.notices)
        self.browser, self.store = browser, browser.store
        self.head, self.games = self.html_view("bl-stack"), self.html_view("bl-scroll cl-handed-games")
        self.progress = LessonGridView(self.notices)
        self.hand_ins, self.marks, self.left_out = HandIns(), Marks(HandIns(), []), list[str]()
        self._marked: object = None
        self.shown = browser.recall("homework", str)
        self.hold([self.head, self.progress, self.games])
        self.watch(self, self._draw, "shown")
        self.watch(browser, self._follow_store, "heartbeats")
        self._follow_store()
        self._draw()

    def _follow_store(self) -> None:
        self.browser.data.attempt(self._mark, None)

    def _stored(self) -> HandIns:
        found = HandIns()
        for name, text in self.store.items(HOMEWORK, hand_in.KIND).values():
            found.add(name, hand_in.loads(text, name))
        return found

    def _mark(self) -> None:
        library, lessons = self.browser.library, all_lessons(self.store)
        if (now := (self.store.names(HOMEWORK, hand_in.KIND), lessons, library.own)) != self._marked:
            variants = {variant.material: variant for variant in map(catalogue.variant, catalogue.GAMES)}
            own = [library.load(variants[kind], f"own:{name}") for kind, name in library.own]
            self._marked, self.hand_ins = now, self._stored()
            self.marks = Marks(self.hand_ins, lessons, own, self.browser.house_rules)
            self._draw()

    def _keep(self, hand_ins: HandIns) -> None:
        with self.store.transaction():
            for name in self.store.names(HOMEWORK, hand_in.KIND):
                self.store.put(HOMEWORK, hand_in.KIND, name, None)
            for (nickname, browser), (name, file) in hand_ins.files.items():
                self.store.put(
                    HOMEWORK, hand_in.KIND, f"{file.made} {browser} {nickname}", [name, file.dumps().decode()]
                )
        self._marked = None
        self._mark()
        self.browser.refresh()

    @property
    def _grid(self) -> LessonGrid | None:
        """None while the games are on show. At first, it is the lesson that most pupils have begun."""
        if self.shown == GAMES and self.marks.games:
            return None

        def rank(grid: LessonGrid) -> tuple[bool, int]:
            return grid.lesson.key == self.shown, -grid.states(0)["new"]

        return max(self.marks.grids, key=rank, default=None)

    def _draw(self) -> None:
        marks, grid, pupils = self.marks, self._grid, len(self.hand_ins.files)
        choices = {one.lesson.key: one.lesson.label for one in marks.grids}
        choices |= {GAMES: f"Games ({len(marks.games)})"} if marks.games else {}
        drop = upload_button(
            "Drop hand-in files here, or choose them", self.upload, ".json,.zip", multiple=True
        )
        problems = [*(f"Left out: {line}" for line in self.left_out), *marks.warnings]
        self.head.show(
            not pupils
            and [
                tag("h2", "Mark homework"),
                tag(
                    "p",
                    "Pupils press Hand in on your Branchline site, and send you the file. A zip of them will do.",
                ),
            ],
            tag(".cl-drop", drop, cls=None if pupils else "cl-empty"),
            bool(problems)
            and tag("ul.cl-problems.bl-scroll", (tag("li", line) for line in problems), role="status"),
            bool(pupils)
            and tag(
                ".bl-row",
                bool(choices)
                and select("Work to show", choices, grid.lesson.key if grid else GAMES, self.show_work),
                tag("span.bl-grow", f"{count(pupils, 'pupil has', 'pupils have')} handed in."),
                bool(choices) and csv_button(self.download_csv),
                button("Clear", self.clear),
            ),
        )
        self.games.show(not grid and bool(marks.games) and data_table(*marks.games_in_brief()))
        set_hidden(self.progress, not grid)
        if grid:
            self.progress.show(grid)

    @action
    def upload(self, files: list[tuple[str, bytes]]) -> None:
        hand_ins = self._stored()
        for file in files:
            hand_ins.read(Upload(*file))
        self.left_out = hand_ins.left_out
        self._keep(hand_ins)

    @action
    def show_work(self, key: str) -> None:
        self.browser.remember(homework=key)
        self.shown = key

    @action
    def download_csv(self) -> None:
        if grid := self._grid:
            self.head.download(*csv_file(f"homework-{grid.lesson.key}", grids_csv([grid])))
        else:
            self.head.download(*csv_file("homework-games", self.marks.games_csv()))

    @action
    def clear(self) -> None:
        cleared, self.left_out = self._stored(), []

        def undo() -> None:
            for name, file in self._stored().files.values():
                cleared.add(name, file)
            self._keep(cleared)

        self._keep(HandIns())
        self.notices.offer_undo("The hand-ins are cleared.", undo)
