"""The Hand in button, and the dialog that it opens."""

from __future__ import annotations

import re

from traitlets import Tuple, Unicode

from nbapp.english import count
from nbapp.errors import InputError, refuse
from nbapp.features.classroom.hand_in import KIND, MOST_GAMES, gather
from nbapp.features.lessons.catalogue import all_lessons
from nbapp.features.lessons.marking import lesson_keys, saved_work, step_reports
from nbapp.session.browser_session import BrowserSession
from nbapp.session.names import LONGEST_NICKNAME
from nbapp.widgets import Html, Panel, action, button, checkbox, icon, labelled, tag, text_field
from nbapp.widgets.dialog import Dialog

TICKED = 3
"""This many of the latest games go in, unless the pupil chooses otherwise."""


class HandIn(Panel):
    """It shows nothing until its `button`, which may be anywhere on the page, is pressed."""

    nickname = Unicode()
    game_ids = Tuple()

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-dialog-holder", browser.notices)
        self.browser, self.dialog = browser, Dialog(self.notices)
        self.hold([self.dialog])

    def button(self, cls: str = "bl-button") -> Html:
        return button("Hand in", self.open_dialog, cls=cls)

    def _lessons(self) -> list[str]:
        work, data = saved_work(self.browser.data), self.browser.data
        begun, lines = lesson_keys(work), []
        for lesson in all_lessons(data):
            if lesson.key in begun:
                finished = sum(report.state in ("done", "helped") for report in step_reports(lesson, work))
                lines.append(f"{lesson.label}: {finished} of {count(len(lesson.steps), 'step')} finished")
        return lines

    def _draw(self, problem: str = "") -> None:
        lessons, games = self._lessons(), self.browser.data.games(MOST_GAMES)
        name = text_field("Nickname", self.nickname, self.enter_nickname, maxlength=LONGEST_NICKNAME)
        ticks = (checkbox(game.summary, game.id in self.game_ids, self.tick_game, game.id) for game in games)
        self.dialog.pop_up(
            "Hand in your work",
            tag("p", "You get one file to send to your teacher. Use a nickname that they know."),
            labelled("Nickname", name),
            tag("h3", "Your answers"),
            tag("", (tag("p", line) for line in lessons)) if lessons else tag("p.bl-note", "None yet."),
            bool(games) and [tag("h3", "Your games"), tag("", ticks)],
            tag(
                ".bl-row",
                button([icon("download"), "Download my file"], self.download, cls="bl-button bl-primary"),
                tag("span.bl-bad", problem, role="alert"),
            ),
        )

    @action
    def open_dialog(self) -> None:
        data = self.browser.data
        self.nickname = str(data.get(KIND, "nickname") or "")
        self.game_ids = tuple(game.id for game in data.games(TICKED))
        self._draw()

    @action
    def enter_nickname(self, text: str) -> None:
        self.browser.data.put(KIND, "nickname", text)
        self.nickname = text
        self._draw()

    @action
    def tick_game(self, id: str, ticked: bool) -> None:
        self.game_ids = (*(other for other in self.game_ids if other != id), *[id] * ticked)
        self._draw()

    @action
    def download(self) -> None:
        try:
            file = gather(self.browser, self.nickname, self.game_ids)
            refuse(None if file.lessons or file.games else "There is nothing to hand in yet.")
        except InputError as error:  # a notice would be behind the dialog
            self._draw(str(error))
            return
        name = re.sub(r"\W+", "-", f"hand in {file.nickname.lower()}").strip("-") + ".json"
        self.dialog.download(name, file.dumps())
        self.dialog.dismiss()
        self.notices.say(f"{name} is in your downloads. Now send it to your teacher.", good=True)
