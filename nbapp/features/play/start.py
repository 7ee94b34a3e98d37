"""The start screen: choose a game, who plays and the settings; or go back to a saved game."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import ipywidgets
from markupsafe import Markup

from nbapp.bots.registry import levels
from nbapp.errors import InputError
from nbapp.games import catalogue, record
from nbapp.games.game import SEAT_COLOURS, Seat, new_game
from nbapp.session import bests
from nbapp.widgets import HtmlView, Panel, box, button, data_table, icon, select, tag, upload_button
from nbapp.widgets.forms import MaterialPicker, SettingsForm
from nbapp.widgets.seats import token

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel


class StartScreen(Panel):
    def __init__(self, play: PlayPanel) -> None:
        super().__init__("bl-start bl-sheet", play)
        self.play, self.browser = play, play.browser
        self.variant = catalogue.variant(next(iter(catalogue.GAMES)))
        self.seats = [Seat("", SEAT_COLOURS[0])]
        self.games, self.players, self.go, self.saved = (HtmlView(self, "bl-stack") for _ in range(4))
        self.picker = MaterialPicker(self, self.browser, self.variant, self._material_changed)
        self.settings = SettingsForm(self, play.refresh)
        self.seed = ipywidgets.Text(description="Deal number", placeholder="a new deal")
        self.material = self.picker.material
        self.settings.show(self.variant, self.material)
        form = box("bl-form", self.picker, self.seed, self.settings)
        self.hold([box("bl-stack bl-scroll", self.games, self.players, form, self.saved), self.go])

    def refresh(self) -> None:
        tiles = []
        for name in catalogue.GAMES:
            variant = catalogue.variant(name)
            words = [tag("strong", variant.title), tag("span.bl-note", variant.blurb)]
            tiles.append(button(words, "game", name, aria_pressed=variant is self.variant))
        self.games.show(tag("h2", "New game"), tag(".bl-tiles", tiles))
        room = len(self.seats) < self.variant.players[1]
        self.players.show(
            map(self._seat_row, range(len(self.seats))),
            room and tag("p", button("Add a player", "add", cls="bl-link")),
        )
        people, session = any(seat.bot is None for seat in self.seats), self.browser.session
        self.go.show(
            tag(
                ".bl-row",
                button("Start" if people else "Watch", "start", cls="bl-button bl-primary bl-grow"),
                upload_button("Open a game", "upload", ".json,application/json"),
                session is not None
                and button("Back to the challenge" if session.parting else "Back", "back"),
            )
        )
        self.saved.show(self.browser.visitor is not None and [self._bests(), self._recent()])

    def _seat_row(self, i: int) -> Markup:
        seat = self.seats[i]
        who = {None: "Person"} | {
            name: f"Bot: {label} ({name})" for label, name in levels(self.variant.engine).items()
        }
        spare = len(self.seats) > self.variant.players[0]
        return tag(
            ".bl-seat-row",
            token(seat),
            select(
                f"Player {i + 1}’s colour",
                {colour: colour.title() for colour in self._colours()},
                seat.colour,
                "colour",
                i,
            ),
            select(f"Who is player {i + 1}", who, seat.bot, "who", i),
            spare and button(icon("close"), "remove", i, cls="bl-quiet", aria_label=f"Remove player {i + 1}"),
        )

    def _colours(self) -> list[str]:
        """Alone, black is the blocker's."""
        return [colour for colour in SEAT_COLOURS if colour != "black" or self.variant.players[1] > 1]

    def _bests(self) -> Any:
        rows = [
            (
                [best.material, " ", tag("span.bl-note", best.settings)],
                best.score,
                best.planner,
                button("Open", "best", best.key, cls="bl-link"),
            )
            for best in bests.bests(self.browser)
        ]
        return rows and [
            tag("h3", "Personal bests"),
            data_table(["Map", "You", "Planner bot", ""], rows, "bl-bests"),
        ]

    def _recent(self) -> Any:
        rows = [
            (
                button(game.summary, "reopen", game.id, cls="bl-link"),
                time.strftime("%d %b, %H:%M", time.localtime(game.updated)),
                button(icon("close"), "delete", game.id, cls="bl-quiet", aria_label=f"Delete {game.summary}"),
            )
            for game in self.browser.games(100)
        ]
        return rows and tag(
            "details", tag("summary", f"Saved games ({len(rows)})"), data_table(["Game", "Played", ""], rows)
        )

    def _material_changed(self) -> None:
        self.material = self.picker.material
        self.play.refresh()
        self.settings.show(self.variant, self.material, self.settings.chosen)

    def do_game(self, name: str) -> None:
        self.variant = variant = catalogue.variant(name)
        known = levels(variant.engine).values()
        kept = self.seats[: variant.players[1]]
        self.seats = [seat if seat.bot in (None, *known) else replace(seat, bot="planner") for seat in kept]
        if self.seats[0].colour not in self._colours():
            self.seats[0] = replace(self.seats[0], colour=SEAT_COLOURS[0])
        while len(self.seats) < variant.players[0]:
            self._add_seat()
        self.picker.offer(variant)
        self.settings.chosen = {}
        self._material_changed()

    def _add_seat(self) -> None:
        used = {seat.colour for seat in self.seats}
        self.seats.append(Seat("", next(colour for colour in SEAT_COLOURS if colour not in used), "planner"))

    def do_add(self) -> None:
        if len(self.seats) < self.variant.players[1]:
            self._add_seat()
        self.refresh()

    def do_remove(self, i: int) -> None:
        if len(self.seats) > max(i, self.variant.players[0]):
            del self.seats[i]
        self.refresh()

    def do_colour(self, i: int, colour: str) -> None:
        """Taking another player's colour swaps the two."""
        if colour in self._colours():
            swap = {colour: self.seats[i].colour, self.seats[i].colour: colour}
            self.seats = [replace(seat, colour=swap.get(seat.colour, seat.colour)) for seat in self.seats]
        self.refresh()

    def do_who(self, i: int, bot: str | None) -> None:
        self.seats[i] = replace(self.seats[i], bot=bot)
        self.refresh()

    def do_start(self) -> None:
        text = self.seed.value.strip()
        if text and not (text.isdecimal() and len(text) < 40):
            raise InputError(f"A deal number is a whole number, not {text!r}. Leave it empty for a new deal.")
        material = {self.variant.material: self.material}
        game = new_game(
            self.variant.name,
            players=len(self.seats),
            seed=int(text) if text else None,
            **material,
            **self.settings.chosen,
        )
        game.seats = [replace(seat, name=seat.colour.title()) for seat in self.seats]
        self.seed.value = ""
        if not self.browser.open(game).people:
            self.play.timeline.do_autoplay()

    def do_back(self) -> None:
        self.play.starting = False
        self.play.refresh()

    def do_upload(self, files: list[tuple[str, bytes]]) -> None:
        name, data = files[0]
        self.browser.open(record.loads(data, name), ["an upload"])

    def do_best(self, key: str) -> None:
        self.browser.open(bests.best_game(self.browser, key), ["a deal already played"])

    def do_reopen(self, id: str) -> None:
        if not self.browser.reopen(id):
            raise InputError("That game has been deleted.")

    def do_delete(self, id: str) -> None:
        self.browser.delete_game(id)
        self.refresh()
