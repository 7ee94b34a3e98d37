"""What an outermost panel needs once: the stylesheet, the keyboard and a place for notices."""

from nbapp.session.actions import action
from nbapp.session.notices import Notices
from nbapp.session.traits import on_change
from nbapp.widgets.assets import STATIC, script, stylesheet
from nbapp.widgets.controls import button, timer
from nbapp.widgets.html_view import HtmlView
from nbapp.widgets.markup import icon, tag

GOOD_NEWS_MS = 7000


class PanelFrame(HtmlView):
    _esm = script(STATIC / "frame.js")
    _css = stylesheet()

    def __init__(self, notices: Notices) -> None:
        super().__init__(notices, "bl-notices")
        self._shown = 0
        on_change(notices, self._draw, "current")

    def _draw(self) -> None:
        if (notice := self.notices.current) is None:
            self.show()
            return
        self._shown += 1
        long = "\n" in notice.text
        self.show(
            tag(
                ".bl-notice",
                tag("span", notice.text, cls="bl-long" if long else None),
                notice.accept and button(notice.offer, self.accept, self._shown),
                button(
                    icon("close"),
                    self.dismiss,
                    cls="bl-quiet",
                    aria_label="Dismiss",
                    aria_keyshortcuts="Escape" if notice.accept else None,
                ),
                notice.good
                and not (long or notice.accept)
                and timer(self.dismiss, GOOD_NEWS_MS, self._shown),
                role="alert",
                cls="bl-good" if notice.good else None,
            )
        )
        self._offered = notice.accept

    @action
    def accept(self, _notice: int) -> None:
        """The number keeps a late click on one notice from answering the next."""
        assert self._offered
        self._offered()

    @action
    def dismiss(self) -> None:
        self.notices.clear()
