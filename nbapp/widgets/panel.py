"""The base of every panel: actions, and errors that show on the page."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar

import ipywidgets

from nbapp.errors import InputError
from nbapp.widgets.html_view import HtmlView
from nbapp.widgets.markup import button, icon, tag

GOOD_NEWS_MS = 7000
P = ParamSpec("P")
Owner = TypeVar("Owner", bound="Panel")


def box(classes: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    """A container that the stylesheet lays out. `bl-stack` and `bl-row` are the plain ones."""
    return ipywidgets.Box(children, _dom_classes=tuple(classes.split()))


def shows_errors(method: Callable[Concatenate[Owner, P], Any]) -> Callable[Concatenate[Owner, P], None]:
    """For a callback: an exception would otherwise vanish into the kernel's log."""

    @wraps(method)
    def guarded(self: Owner, /, *args: P.args, **kwargs: P.kwargs) -> None:
        try:
            method(self, *args, **kwargs)
        except InputError as error:
            self.say(str(error))
        except Exception as error:
            logging.getLogger("nbapp").exception("A callback failed")
            self.say(f"Something went wrong, and nothing was lost. {type(error).__name__}: {error}")

    return guarded


class Panel(ipywidgets.Box):
    """A part of the page. Its `do_...` methods are the actions that its surfaces may call.

    A panel inside another passes that one as `parent`, and its messages show there.
    """

    css: ClassVar[str] = ""
    """Its own styles: `source(__file__, "name.css")`."""

    def __init__(self, classes: str = "bl-stack", parent: Panel | None = None) -> None:
        super().__init__(_dom_classes=tuple(classes.split()))
        self.notice: HtmlView = parent.notice if parent else HtmlView(self, "bl-notices")
        self._fixtures: list[ipywidgets.Widget] = [] if parent else [self.notice]
        if self.css:
            self._fixtures.append(ipywidgets.HTML(f"<style>{self.css}</style>", _dom_classes=("bl-hidden",)))

    def hold(self, children: Iterable[ipywidgets.Widget]) -> None:
        """Set what the panel shows."""
        self.children = (*self._fixtures, *children)

    def say(self, text: str, good: bool = False, offer: Any = None) -> None:
        """Show a refusal, or good news, until the next action. `offer` is a button for the outermost panel."""
        fades = {"data_after": GOOD_NEWS_MS, "data_beat": text} if good and "\n" not in text else {}
        close = button(icon("close"), "dismiss", cls="bl-quiet", aria_label="Dismiss", **fades)
        words = tag("span", text, cls="bl-long" if "\n" in text else None)
        self.notice.show(
            tag(".bl-notice", words, offer, close, role="alert", cls="bl-good" if good else None)
        )

    @shows_errors
    def act(self, name: str, *arguments: Any) -> None:
        self.notice.show()
        getattr(self, f"do_{name}")(*arguments)

    def do_dismiss(self) -> None:
        """Every action clears the notice."""


def set_hidden(widget: ipywidgets.DOMWidget, hidden: bool) -> None:
    """Hide a widget without tearing down its view. Not by a class: an anywidget ignores changes to those."""
    widget.layout.display = "none" if hidden else None
