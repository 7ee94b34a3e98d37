"""Sending a page's widgets what no control offers, and checking that nothing changes."""

import inspect
import json
import random
import sqlite3
from contextlib import closing

from nbapp.session.actions import is_action
from nbapp.widgets import FigureView, HtmlView
from nbapp.widgets.base import ScriptedWidget
from nbapp.widgets.board import BoardView
from nbapp.widgets.frame import PanelFrame

NOT_TEXT = [None, -1, 10**30, 1.5, ["a"], {"a": 1}, "\ud800", "x" * 100_000]
NO_CHOICE = ["/some/file.py:f", '"/some/file.py:f"', '"../../map.csv"', "-1", "1e9", "[]", ""]


def snapshot(page):
    """All that is on show, noted or stored."""
    shown = [view.html for view in page.widgets(HtmlView) if not isinstance(view, PanelFrame)]
    shown += [board._marks for board in page.widgets(BoardView)]
    with closing(sqlite3.connect(page.browser.store.path)) as db:
        return shown, page.browser.memory, list(db.iterdump())


def forged_messages(page):
    for view in page.widgets(ScriptedWidget):
        yield from (
            (view, junk) for junk in (None, [], {}, {"act": None}, {"act": ["close"]}, {"act": '["close"]'})
        )
        if isinstance(view, FigureView):
            yield from (
                (view, {"point": point})
                for point in ([], [0], [-1, 0], [0, 10**9], ["0", 0], [0, 0, 0, 0], 5)
            )
        if isinstance(view, BoardView):
            yield from (
                (view, {kind: junk}) for kind in ("city", "track") for junk in [*NOT_TEXT, True, "Nowhere"]
            )
        for key, control in list(getattr(view, "controls", {}).items()):
            name, *arguments = json.loads(key)
            for forged in (
                [*arguments, "/some/file.py:f"],
                [*arguments[:-1], "/some/file.py:f"],
                [*arguments[:-1], -99],
            ):
                yield view, {"act": json.dumps([name, *forged]), "value": "1"}
            if control.kind in ("entry", "upload"):
                yield from ((view, {"act": key, "value": junk}) for junk in NOT_TEXT)
    for view, field in page.elements("select[data-change], [type=checkbox][data-change], .bl-count-field"):
        optional = field.get("placeholder")
        yield from (
            (view, {"act": field["data-change"], "value": junk}) for junk in NO_CHOICE if junk or not optional
        )


def check_forgeries(page):
    """It returns the names of the actions on offer."""
    before = snapshot(page)
    for view, message in forged_messages(page):
        page.send(view, message)
    for view in page.widgets(ScriptedWidget):
        view.set_state({"html": "<b>forged</b>", "value": ["Nowhere"], "memory": {"game": "x"}})
    page.widget.notices.clear()
    assert snapshot(page) == before
    return {
        control.method.__qualname__ for view in page.widgets(HtmlView) for control in view.controls.values()
    }


def actions_of(*classes):
    """The names of their actions, inherited ones included, as `wander` gives them."""
    return {method.__qualname__ for cls in classes for _, method in inspect.getmembers_static(cls, is_action)}


def wander(page, steps, seed, avoid=()):
    """Use controls at random, with forgeries at each new set of them. It returns the names of the actions seen.

    `avoid` names actions that take long. Typed text must never show as markup.
    """
    rng, seen, used = random.Random(seed), set(), set()
    for _ in range(steps):
        offered = {}
        for view, element in page.elements(
            "[data-act]:not([disabled]), [data-change]:not([disabled]), [data-upload]"
        ):
            key = element.get("data-act") or element.get("data-change") or element["data-upload"]
            if not (view is page.widget.header and "open_tab" in key):
                offered.setdefault(view.controls[key].method.__qualname__, []).append((view, element, key))
        if not offered.keys() <= seen:
            seen |= offered.keys()
            check_forgeries(page)
        names = sorted(name for name in offered if name not in avoid)
        name = rng.choice([name for name in names if name not in used] or names)
        used.add(name)
        view, element, key = rng.choice(offered[name])
        if element.name == "select":
            value = rng.choice(element.select("option"))["value"]
        elif element.get("type") == "checkbox":
            value = not element.has_attr("checked")
        else:
            value = (
                ["junk.csv"] if element.get("type") == "file" else rng.choice(["3", "12", "<marquee>", ""])
            )
        page.send(view, {"act": key, "value": value}, [b"\x00junk"])
        page.widget.notices._entry_refused = 0.0
        assert not page.elements("marquee")
    return seen
