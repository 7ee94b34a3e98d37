"""A sheet over the page, which can be printed, or hold a line to copy."""

from typing import Any

from nbapp.session.actions import action
from nbapp.session.notices import Notices
from nbapp.widgets.assets import STATIC, script, static
from nbapp.widgets.controls import button
from nbapp.widgets.html_view import HtmlView
from nbapp.widgets.markup import Html, icon, join, tag


class Dialog(HtmlView):
    """A modal `<dialog>`. It must be held by something that is on show."""

    _esm = script(STATIC / "dialog.js")
    _css = static("dialog.css")

    def __init__(self, notices: Notices) -> None:
        super().__init__(notices, "bl-dialog-holder")

    def pop_up(self, title: str, *content: Any, printable: bool = False) -> None:
        """While a `printable` one is open, printing the page prints it alone, on one sheet of paper."""
        printing = tag("button.bl-button", icon("page"), "Print", type="button", data_print=True)
        close = button(icon("close"), self.dismiss, cls="bl-quiet", aria_label="Close", data_close=True)
        head = tag("header", tag("h2", title), printable and printing, close)
        body = tag(".bl-dialog-body", content, tabindex=0, role="group", aria_label=title)
        self.show(tag("dialog.bl-dialog", head, body, aria_label=title, data_printable=printable))

    @action
    def dismiss(self) -> None:
        self.show()


def line_to_copy(text: str, query: str | None) -> Html:
    """For a Dialog, which copies it on opening. The browser adds a link: its own address, with this query alone."""
    return join(
        tag("textarea.bl-input", readonly=True, aria_label="Line to copy", data_copy=text, data_query=query),
        tag(
            ".bl-row",
            tag("button.bl-button.bl-primary", "Copy", type="button", data_copy_again=True),
            tag("span.bl-note", role="status"),
        ),
    )
