"""Who has joined and who is here, with each pupil's menu."""

from __future__ import annotations

from collections.abc import Sequence

from nbapp.features.classroom.browser_sessions import TeacherBrowserSession
from nbapp.features.classroom.room import Pupil
from nbapp.widgets import Html, Panel, action, button, tag
from nbapp.widgets.dialog import Dialog


class Register(Panel):
    def __init__(self, browser: TeacherBrowserSession) -> None:
        super().__init__("bl-sheet bl-stack", browser.notices)
        self.browser = browser
        self.names, self.menu = self.html_view("bl-stack"), Dialog(self.notices)
        self.hold([self.names, self.menu])
        self.watch(browser, self._draw, "pupils", "present")
        self._draw()

    def _draw(self) -> None:
        here = self.browser.present
        away = [pupil for pupil in self.browser.pupils if pupil not in here]
        self.names.show(
            tag("h3", f"{len(here)} here"),
            self._list(here) if here else tag("p.bl-note", "Nicknames appear here as pupils arrive."),
            bool(away) and [tag("h3", f"{len(away)} away"), self._list(away, "cl-away")],
        )

    def _list(self, pupils: Sequence[Pupil], cls: str | None = None) -> Html:
        def chip(pupil: Pupil) -> Html:
            label = f"Rename or remove {pupil.nickname}"
            return button(
                tag("bdi", pupil.nickname), self.manage, pupil.number, cls=None, aria_label=label, title=label
            )

        in_order = sorted(pupils, key=lambda pupil: pupil.nickname.casefold())
        return tag("ul.cl-register", (tag("li", chip(pupil)) for pupil in in_order), cls=cls)

    @action
    def manage(self, number: int) -> None:
        pupil = self.browser.pupil_numbered(number)
        self.menu.pop_up(
            pupil.nickname,
            tag("p", "Removing a pupil deletes their games and lesson answers for good."),
            tag(
                ".bl-row",
                button(f"Rename to Pupil {number}", self.rename, number),
                button("Remove", self.remove, number),
            ),
        )

    @action
    def rename(self, number: int) -> None:
        self.menu.dismiss()
        self.browser.room.rename(self.browser.pupil_numbered(number), f"Pupil {number}")
        self.browser.refresh()

    @action
    def remove(self, number: int) -> None:
        self.menu.dismiss()
        self.browser.room.remove(self.browser.pupil_numbered(number))
        self.browser.refresh()
