"""What the static site shows in place of a whole panel that it cannot run."""

from nbapp.session.notices import Notices
from nbapp.static_site import why_not_here
from nbapp.widgets.markup import tag
from nbapp.widgets.panel import Panel


class InstallNote(Panel):
    def __init__(self, notices: Notices, what: str) -> None:
        super().__init__("bl-stack bl-padded", notices)
        self.what, self.text = what, self.html_view("bl-stack bl-sheet")
        self.hold([self.text])
        self.draw()

    def draw(self) -> None:
        self.text.show(tag("h2", "Not in this website"), tag("p", why_not_here(self.what)))
