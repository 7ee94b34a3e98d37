"""The parts of the teacher's page, as markup."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from statistics import median
from typing import Any

import segno

from nbapp.english import count, listing
from nbapp.features.classroom.results import STATUSES, ClassResults, Standing
from nbapp.widgets import Html, button, data_table, icon, tag
from nbapp.widgets.page import TAB_LABELS

PupilAction = Callable[[int], object]
"""Given a pupil's number."""


@cache
def _qr_code(link: str) -> Html:
    picture = segno.make(link, error="m").svg_inline(omitsize=True, border=3, light="#fff")
    return tag(".cl-code", Html(picture), role="img", aria_label="QR code of the pupils’ link")


def invitation(link: str) -> Html:
    """To scan, or to type."""
    address, _, token = link.partition("/?token=")
    typed = [
        tag("span", "Scan it, or go to"),
        tag("strong.cl-address", address.removeprefix("http://")),
        tag("span", "and type the code"),
        tag("strong.cl-address", token),
    ]
    return tag(".cl-invitation", _qr_code(link), tag(".cl-typed", typed))


def projected(label: str, close: Callable[[], object], *content: Any) -> Html:
    """It fills the screen, and hides all else."""
    closer = button([icon("close"), "Close"], close, aria_keyshortcuts="Escape")
    return tag(".cl-projected", content, closer, role="dialog", aria_label=label)


def tab_names(titles: Sequence[str]) -> str:
    return listing(TAB_LABELS.get(title, title) for title in titles)


def csv_button(download: Callable[[], object], label: str = "CSV") -> Html:
    return button([icon("download"), label], download)


def csv_file(name: str, text: str) -> tuple[str, bytes]:
    """The byte order mark tells Excel that nicknames are in UTF-8."""
    return f"{name}.csv", text.encode("utf-8-sig")


def summary(results: ClassResults) -> str:
    statuses = Counter(standing.status for standing in results.standings)
    said = listing(f"{statuses[status]} {status}" for status in STATUSES if statuses[status])
    finals = [standing.score["total"] for standing in results.standings if standing.status == "finished"]
    middle = f" The median final score is {median(finals):g}." if finals else ""
    return f"{said or 'Nobody has joined yet'}.{middle}"


def _progress(standing: Standing) -> Html:
    if standing.status == "finished":
        return tag("span.bl-good", icon("check"), "Won" if standing.won else "Finished")
    words = {
        "playing": f"Turn {standing.turns + 1}",
        "unfinished": f"Stopped after {count(standing.turns, 'turn')}",
    }
    return tag("span", words.get(standing.status, "Not started"), cls="bl-note" * (not standing.moves))


def standings(results: ClassResults, watch: PupilAction) -> Html:
    rails = results.deal.variant.engine == "rails"

    def row(standing: Standing) -> list[Any]:
        pupil, tallies, name = standing.pupil, standing.tallies, tag("bdi", standing.pupil.nickname)
        figures: list[Any] = [standing.score["total"]]
        if rails:
            figures += [f"{tallies['completed']} of {tallies['tickets']}", tallies["trains_left"]]
        if standing.status == "not started":
            return [name, _progress(standing), *[""] * len(figures)]
        link = button(name, watch, pupil.number, cls="bl-link", title="Step through this game")
        return [link, _progress(standing), *figures]

    columns = ["Score", "Tickets done", "Trains left"] if rails else ["Countries"]
    return data_table(["Pupil", "Progress", *columns], map(row, results.standings), "cl-standings")
