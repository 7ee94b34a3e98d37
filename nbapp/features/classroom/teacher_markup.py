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
from nbapp.features.classroom.room import Pupil
from nbapp.widgets import Html, button, data_table, icon, join, tag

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


def large_invitation(link: str, pupils: Sequence[Pupil], enlarge: Callable[[bool], object]) -> Html:
    close = button([icon("close"), "Close"], enlarge, False, aria_keyshortcuts="Escape")
    return tag(
        ".cl-projected",
        invitation(link),
        tag("p", f"{count(len(pupils), 'pupil has', 'pupils have')} joined", role="status"),
        close,
        role="dialog",
        aria_label="How to join",
    )


def _menu(pupil: Pupil, manage: PupilAction) -> Html:
    label = f"Rename or remove {pupil.nickname}"
    return button("⋯", manage, pupil.number, cls="bl-quiet", aria_label=label, title=label)


def pupil_list(pupils: Sequence[Pupil], manage: PupilAction) -> Html:
    """Who has joined, before there is a challenge."""
    names = (tag("li", tag("bdi", pupil.nickname), _menu(pupil, manage)) for pupil in pupils)
    return join(
        tag("h2", f"{count(len(pupils), 'pupil has', 'pupils have')} joined"),
        tag("ul.cl-register", names) if pupils else tag("p.bl-note", "Nicknames appear here as they arrive."),
    )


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


def standings(results: ClassResults, watch: PupilAction, manage: PupilAction) -> Html:
    rails = results.deal.variant.engine == "rails"

    def row(standing: Standing) -> list[Any]:
        pupil, tallies, name = standing.pupil, standing.tallies, tag("bdi", standing.pupil.nickname)
        figures: list[Any] = [standing.score["total"]]
        if rails:
            figures += [f"{tallies['completed']} of {tallies['tickets']}", tallies["trains_left"]]
        if standing.status == "not started":
            return [name, _progress(standing), *[""] * len(figures), _menu(pupil, manage)]
        link = button(name, watch, pupil.number, cls="bl-link", title="Step through this game")
        return [link, _progress(standing), *figures, _menu(pupil, manage)]

    columns = ["Score", "Tickets done", "Trains left"] if rails else ["Countries"]
    return data_table(["Pupil", "Progress", *columns, ""], map(row, results.standings), "cl-standings")
