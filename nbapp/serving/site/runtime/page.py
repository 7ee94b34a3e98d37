"""The dashboard with what only the site needs: Hand in, backups, and a warning when the browser will not save."""

import time
from functools import cache
from typing import Any

from traitlets import Bool, Unicode

from nbapp.dashboard import PANELS
from nbapp.english import count
from nbapp.errors import NeedsConfirmation
from nbapp.features.play.panel import close_all
from nbapp.folders import bundled
from nbapp.serving.site.runtime import backup
from nbapp.serving.site.runtime.store import BrowserStore
from nbapp.session.browser_session import BrowserSession
from nbapp.session.visitor_data import OWNER
from nbapp.widgets import Html, Panel, action, button, icon, set_hidden, tag, upload_button
from nbapp.widgets.assets import source
from nbapp.widgets.install_note import InstallNote
from nbapp.widgets.page import TabbedPage

LARGEST_BACKUP = 200_000_000
STORAGE_PROBLEMS = {
    "refused": "this browser does not let the site keep anything, as in some private windows.",
    "full": "this browser has no more room for the site. Free some space on this device.",
    "overtaken": "this tab could not save for a while, and another has saved since. Back up, reload, and restore.",
}


@cache
def offer_own_lessons() -> None:
    """Those that the site was built with. Play starts sooner without them."""
    from nbapp.features.lessons.catalogue import offer_lessons

    offer_lessons(sorted(bundled("lessons").glob("*/*")))


class SiteVisitor(BrowserSession):
    """The only visitor that this browser's store has, who takes the lessons as a pupil."""

    @property
    def is_teacher(self) -> bool:
        return False

    def identify(self, browser_id: str) -> str:
        return OWNER


class SitePage(TabbedPage):
    css = TabbedPage.css + source(__file__, "page.css")
    menu_open = Bool()
    storage_problem = Unicode()
    """One of STORAGE_PROBLEMS, or empty. storage.js sets it."""

    def __init__(self) -> None:
        self.store = BrowserStore()
        super().__init__(PANELS, list(PANELS), SiteVisitor(self.store))
        self.hand_in: Any = None
        self.under_lessons = self.html_view("bl-site-narrow bl-padded")
        self._body.children += (self.under_lessons,)
        self.watch(self, self._draw_under_lessons, "title")
        self._draw_under_lessons()
        self.watch(self, self.draw_header, "menu_open")
        self.watch(self, self._draw_warning, "storage_problem")

    def build(self, title: str) -> Panel:
        if title == "Experiments":
            return InstallNote(self.notices, "Comparing bots, maps and house rules over many games")
        if title == "Lessons":
            offer_own_lessons()
        return super().build(title)

    def draw_header(self, *beside: Any) -> None:
        hand_in = button("Hand in", self.open_hand_in, cls="bl-button bl-site-wide")
        dots = tag("span", "⋯", aria_hidden=True)
        toggle = button(
            dots,
            self.show_menu,
            not self.menu_open,
            cls="bl-quiet",
            aria_label="Your work",
            aria_expanded=self.menu_open,
            aria_keyshortcuts="Escape" if self.menu_open else None,
        )
        super().draw_header(*beside, tag(".bl-site-menu", hand_in, toggle, self.menu_open and self._menu()))

    def _draw_under_lessons(self) -> None:
        """A phone's header has no room for the button."""
        self.under_lessons.show(self.title == "Lessons" and button("Hand in", self.open_hand_in))
        set_hidden(self.under_lessons, self.title != "Lessons")

    def _menu(self) -> list[Html]:
        close = button("", self.show_menu, False, cls="bl-site-backdrop", aria_label="Close", tabindex=-1)
        sheet = tag(
            ".bl-sheet.bl-stack",
            tag("h3", "Your work"),
            button("Hand in", self.open_hand_in, cls="bl-button bl-primary bl-site-narrow"),
            tag(
                "p",
                "Your games, bests, maps and lessons are kept in this browser only. ",
                "A backup is one file that keeps them safe, or moves them to another device.",
            ),
            tag(
                ".bl-row",
                self._back_up_button(),
                upload_button("Restore", self.restore, "", largest=LARGEST_BACKUP),
            ),
            tag("a.bl-note", "Licences", href="licences.txt", target="_blank"),
        )
        return [close, sheet]

    def _back_up_button(self) -> Html:
        return button([icon("download"), "Back up"], self.back_up)

    def _draw_warning(self) -> None:
        if self.browser.data.problem or not self.storage_problem:
            super()._draw_warning()
            return
        text = f"Nothing is being saved: {STORAGE_PROBLEMS[self.storage_problem]} Downloads still work. "
        self.warning.show(tag("p.bl-unsaved", text, self._back_up_button(), role="alert"))

    @action
    def show_menu(self, shown: bool) -> None:
        self.menu_open = shown

    @action
    def open_hand_in(self) -> None:
        from nbapp.features.classroom.hand_in_view import HandIn

        offer_own_lessons()
        if self.hand_in is None:
            self.hand_in = HandIn(self.browser)
            self._body.children += (self.hand_in,)
        self.menu_open = False
        self.hand_in.open_dialog()

    @action
    def back_up(self) -> None:
        self.browser.save()
        self.header.download(time.strftime("branchline-backup-%Y-%m-%d.sqlite"), self.store.image())
        self.menu_open = False

    @action
    def restore(self, files: list[tuple[str, bytes]]) -> None:
        self.menu_open = False
        read, held = backup.read_backup(*files[0]), backup.contents(self.store)
        if not (new := backup.news(read, held)).size:
            self.notices.say("This browser already has everything in that backup.", good=True)
        elif differing := backup.replaced(new, held):
            raise NeedsConfirmation(
                f"This browser has a different copy of {count(differing, 'thing')} in that backup, such as a game, "
                "a best or a lesson's answers. The backup's copy will take its place; all else here is kept.",
                "Restore",
                lambda: self._restore(read),
            )
        else:
            self._restore(read)

    def _restore(self, read: backup.Backup) -> None:
        """The panels are built afresh, so that none goes on from what it had read before."""
        browser, new = self.browser, backup.news(read, backup.contents(self.store))
        backup.restore(new, self.store)
        for title in list(self.panels):
            close_all(self.panels.pop(title))
        browser.library.reload()
        if browser.session:
            title = self.title
            browser.resume()
            self.open_tab(title)
        self._draw()
        self.notices.say(f"Restored: {count(len(new.games), 'game')}, and all else in the backup.", good=True)
