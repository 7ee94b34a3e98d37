"""Using a widget as its page would, with no browser: by the messages that its controls send."""

import json

from bs4 import BeautifulSoup

from nbapp.dashboard import PANELS
from nbapp.widgets import HtmlView
from nbapp.widgets.board import BoardView
from nbapp.widgets.page import TAB_LABELS, TabbedPage
from nbapp.widgets.progress import JobProgress


def words(element):
    return " ".join(element.get_text(" ").split())


def send(widget, message, buffers=()):
    widget._handle_custom_msg(message, [memoryview(data) for data in buffers])


class Page:
    """Whatever is not hidden in a widget. An action that raises, rather than refusing, fails the test."""

    def __init__(self, widget):
        self.widget, self.downloads = widget, []

    def widgets(self, kind, within=None):
        widget = within or self.widget
        if widget.layout.display == "none":
            return []
        inside = [found for child in getattr(widget, "children", ()) for found in self.widgets(kind, child)]
        return [widget] * isinstance(widget, kind) + inside

    def elements(self, selector):
        """(view, element) for each match. A view's own classes are those of an element round its markup."""
        found = []
        for view in self.widgets(HtmlView):
            markup = f'<div class="{" ".join(view._dom_classes)}" data-view>{view.html}</div>'
            found += [(view, element) for element in BeautifulSoup(markup, "html.parser").select(selector)]
        return found

    def text(self, selector="[data-view]"):
        return " ".join(filter(None, (words(element) for _, element in self.elements(selector))))

    @property
    def notice(self):
        return self.widget.notices.text

    def send(self, view, message, buffers=()):
        view.send = lambda content, data=None: (
            "download" in content and self.downloads.append((content["download"], data[0]))
        )
        send(view, message, buffers)
        assert "Something went wrong" not in self.notice
        return self

    def _named(self, selector, name):
        found = [
            pair for pair in self.elements(selector) if name in (words(pair[1]), pair[1].get("aria-label"))
        ]
        assert found, (
            f"No {name!r} among {[e.get('aria-label') or words(e) for _, e in self.elements(selector)]}"
        )
        return found[0]

    def press(self, name):
        """One of the dashboard's tabs goes by its name, as well as by its label."""
        if name in TAB_LABELS and self.elements(f".bl-header .bl-tab:-soup-contains('{TAB_LABELS[name]}')"):
            name = TAB_LABELS[name]
        view, button = self._named("[data-act]", name)
        return self.send(view, {"act": button["data-act"]})

    def act(self, *action):
        """The button that calls the action of this name, with these arguments."""
        key = json.dumps(action, ensure_ascii=False)
        views = [view for view in self.widgets(HtmlView) if key in view.controls]
        assert views, f"{key} is not on offer"
        return self.send(views[0], {"act": key})

    def fill(self, label, text):
        view, field = self._named("input[data-change], textarea[data-change]", label)
        return self.send(view, {"act": field["data-change"], "value": str(text)})

    def choose(self, label, option):
        view, field = self._named("select", label)
        values = {words(item): item["value"] for item in field.select("option")}
        return self.send(view, {"act": field["data-change"], "value": values[option]})

    def tick(self, label, ticked=True):
        view, row = next(pair for pair in self.elements(".bl-check") if words(pair[1]).startswith(label))
        return self.send(view, {"act": row.input["data-change"], "value": ticked})

    def upload(self, label, files):
        """`files` is {name: bytes}."""
        view, row = self._named("label:has([data-upload])", label)
        return self.send(view, {"act": row.input["data-upload"], "value": list(files)}, files.values())

    def click_city(self, city):
        return self.send(self.widgets(BoardView)[0], {"city": city})

    def click_track(self, track):
        return self.send(self.widgets(BoardView)[0], {"track": track.id})

    def run_timers(self):
        for view, timer in self.elements("[data-timer]"):
            self.send(view, {"act": timer["data-timer"]})
        return self

    def finish_jobs(self):
        for progress in self.widgets(JobProgress):
            if progress.job:
                progress.job.wait()
                progress.poll()
        return self


class Dashboard(Page):
    """A browser tab. `reload()` gives the one that follows it."""

    def __init__(self, tab=None, memory=None, visitor="a" * 32, page=None, **address):
        super().__init__(page or TabbedPage(PANELS, list(PANELS)))
        self.browser, self.visitor = self.widget.browser, visitor
        address |= {"tab": tab} if tab else {}
        self.send(self.widget.bridge, {"hello": visitor, "memory": memory or {}, "address": address})

    @property
    def panel(self):
        return self.widget.panels[self.widget.title]

    def heartbeat(self):
        return self.send(self.widget.bridge, {"ping": True})

    def reload(self, page=None, **address):
        return Dashboard(
            memory=json.loads(json.dumps(self.browser.memory)), visitor=self.visitor, page=page, **address
        )
