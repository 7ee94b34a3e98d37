"""The Maps panel: draw or upload a map, see it measured, playtest it, print it and download it."""

from pkgutil import resolve_name
from typing import Any

from traitlets import Tuple, Unicode

from nbapp.board.writing import as_workbook, as_zip
from nbapp.english import count
from nbapp.errors import InputError
from nbapp.features.maps.draft import MapDraft, file_stem
from nbapp.formats.sources import LARGEST, SUFFIXES
from nbapp.session.browser_session import BrowserSession
from nbapp.static_site import in_static_site
from nbapp.widgets import Html, Panel, action, button, icon, select, set_hidden, tabs, tag, upload_button
from nbapp.widgets.assets import source
from nbapp.widgets.install_note import InstallNote

SECTIONS = {
    "Design": "nbapp.features.maps.design_section:DesignSection",
    "Playtest": "nbapp.features.maps.playtest:PlaytestSection",
    "Print": "nbapp.features.maps.print_section:PrintSection",
}
"""Each is built when first opened, from the BrowserSession and the MapDraft. Only the open one's `draw` is called."""
WRITERS = {"xlsx": as_workbook, "zip": as_zip}
MOST_WARNINGS, OPEN_ERRORS, OPEN_WARNINGS = 200, 10, 4


class MapsPanel(Panel):
    css = source(__file__, "maps.css")
    section = Unicode("Design")
    refusal = Tuple()
    """The lines that say why the last upload failed. They stay in view while the designer mends the file."""

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-stack bl-padded bl-maps", browser.notices)
        key, section = browser.recall("maps", tuple[str, str]) or ("", "")
        self.browser, self.draft = browser, MapDraft(browser, key)
        self.toolbar, self.messages = self.html_view("bl-row"), self.html_view("bl-stack bl-map-messages")
        self.sections: dict[str, Any] = {}
        if section in SECTIONS:
            self.section = section
        self.watch(self.draft, self._map_changed)
        self.watch(self, self._draw, "section")
        self.watch(self, self._draw_messages, "refusal")
        self.watch(browser.library, self._draw_toolbar, "own")
        self.watch(browser, self._catch_up, "heartbeats")
        with self.notices.showing_errors():
            self._draw()

    def _catch_up(self) -> None:
        if self.draft.catch_up():
            self.notices.clear()  # an offer to undo would now undo another tab's work

    def _map_changed(self) -> None:
        self.refusal = ()
        self._draw()

    def _playtest(self) -> None:
        self.section = "Playtest"
        self.sections["Playtest"].run()

    def _draw(self) -> None:
        if self.section != "Design" and self.draft.sketch.why_unfinished:
            self.section = "Design"  # which draws again
            return
        self.browser.remember(maps=[self.draft.key, self.section])
        self._draw_toolbar()
        self._draw_messages()
        if self.section not in self.sections:
            self.sections[self.section] = self._build(self.section)
            self.hold([self.toolbar, self.messages, *self.sections.values()])
            if self.section == "Design":
                self.watch(self.sections["Design"], self._playtest, "playtests_asked")
        for title, section in self.sections.items():
            set_hidden(section, title != self.section)
        self.sections[self.section].draw()

    def _build(self, title: str) -> Any:
        if title == "Print" and in_static_site():
            return InstallNote(self.notices, "Printing cards and boards")
        return resolve_name(SECTIONS[title])(self.browser, self.draft)

    def _draw_toolbar(self) -> None:
        draft = self.draft
        self.toolbar.show(
            select("Map", draft.labels, draft.key, self.choose_map),
            button([icon("plus"), "New map"], self.start_new),
            upload_button("Upload a map", self.upload, ",".join(SUFFIXES), multiple=True, largest=LARGEST),
            button(
                [icon("download"), "Workbook"], self.download, "xlsx", aria_label="Download as a workbook"
            ),
            button(
                [icon("download"), "Zip"], self.download, "zip", aria_label="Download as a zip of CSV files"
            ),
            # Always there, so that the first edit does not move the canvas from under the pointer.
            button("Keep the changes", self.keep, disabled=not draft.trial),
            button("Drop them", self.drop, disabled=not draft.trial),
            draft.own and button("Remove", self.remove, cls="bl-quiet bl-bad"),
            tabs(SECTIONS, self.section, self.open_section, "What to do with the map"),
        )

    def _draw_messages(self) -> None:
        self.messages.show(self._refusal() if self.refusal else self._warnings())
        set_hidden(self.messages, not self.messages.html)

    def _refusal(self) -> Html:
        """The warnings have a list of their own, so that many errors cannot fold them out of sight."""
        lines = self.refusal
        split = next((i for i, line in enumerate(lines) if line.startswith("Warning: ")), len(lines))
        errors, warnings = list(lines[:split]), list(lines[split:])
        how_many = errors.pop(0) if len(errors) > 1 and errors[0].endswith(":") else ""
        return tag(
            ".bl-sheet.bl-refusal",
            tag("strong.bl-bad", f"That map was not loaded. {how_many}"),
            button(icon("close"), self.close_refusal, cls="bl-quiet", aria_label="Close"),
            _bullets(errors, OPEN_ERRORS),
            bool(warnings) and _bullets(warnings, OPEN_WARNINGS),
            role="alert",
        )

    def _warnings(self) -> Html | None:
        if not (warnings := list(self.draft.file_warnings)):
            return None
        summary = tag("summary", f"{count(len(warnings), 'thing')} to check in the file")
        unlisted = len(warnings) - MOST_WARNINGS
        listed = warnings[:MOST_WARNINGS] + [f"… and {unlisted:,} more."] * (unlisted > 0)
        return tag("details.bl-sheet.bl-warnings", summary, _bullets(listed, OPEN_WARNINGS), open=True)

    @action
    def choose_map(self, key: str) -> None:
        self.draft.choose(key)

    @action
    def start_new(self) -> None:
        self.draft.start_new()

    @action
    def upload(self, files: list[tuple[str, bytes]]) -> None:
        try:
            self.draft.upload(files)
            self.refusal = ()
        except InputError as error:
            self.refusal = tuple(str(error).splitlines())

    @action
    def close_refusal(self) -> None:
        self.refusal = ()

    @action
    def keep(self) -> None:
        self.draft.keep_trial()
        self.notices.say(f"Kept as {self.draft.map.name}, which every panel now lists.", good=True)

    @action
    def drop(self) -> None:
        self.draft.drop_trial()
        self.notices.offer_undo("The changes have been dropped.", self.draft.undo)

    @action
    def remove(self) -> None:
        name = self.draft.sketch.name
        self.notices.offer_restore(f"Removed: {name}.", self.draft.remove())

    @action
    def download(self, suffix: str) -> None:
        board = self.draft.map
        self.toolbar.download(f"{file_stem(board)}.{suffix}", WRITERS[suffix](board))

    @action
    def open_section(self, title: str) -> None:
        if title != "Design" and (reason := self.draft.sketch.why_unfinished):
            raise InputError(reason)
        self.section = title


def _bullets(lines: list[str], shown: int) -> list[Any]:
    first, rest = ([tag("li", line) for line in part] for part in (lines[:shown], lines[shown:]))
    more = tag("details", tag("summary", "Show the rest"), tag("ul", rest, tabindex=0))
    return [tag("ul", first), bool(rest) and more]
