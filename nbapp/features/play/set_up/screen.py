"""The set-up screen: whose things are being entered, the engine's editor, and Analyse."""

from pkgutil import resolve_name
from typing import Any

from nbapp.bots.registry import levels
from nbapp.features.play.set_up.draft import PositionDraft
from nbapp.games.rails.position import BLACK
from nbapp.session.browser_session import BrowserSession
from nbapp.widgets import (
    Html,
    Panel,
    box,
    button,
    checkbox,
    icon,
    join,
    labelled,
    number_field,
    select,
    set_hidden,
    tag,
)
from nbapp.widgets.assets import source
from nbapp.widgets.seats import token

EDITORS = {"rails": "rails:RailPositionEditor", "bucket": "bucket:BucketPositionEditor"}


class SetUpScreen(Panel):
    css = source(__file__, "set_up.css")

    def __init__(self, browser: BrowserSession) -> None:
        super().__init__("bl-play bl-set-up", browser.notices)
        self.browser, self.draft = browser, PositionDraft(browser)
        self.editors: dict[str, Any] = {}
        self.head, self.players, self.buttons = (
            self.html_view("bl-stack"),
            self.html_view("bl-form"),
            self.html_view("bl-row"),
        )
        self.stage, self.parts = box("bl-main"), box("bl-stack")
        side = box(
            "bl-start bl-sheet", self.head, box("bl-stack bl-scroll", self.parts, self.players), self.buttons
        )
        self.hold([side, self.stage])
        self.watch(browser, self._draw, "position")
        self.watch(self.draft, self._draw)
        self._draw()

    def _draw(self) -> None:
        draft = self.draft
        if self.browser.position is None:
            draft.owner, draft.earlier = 0, ()
            return
        game, engine = draft.game, draft.game.variant.engine
        owners = {i: [token(seat), seat.name] for i, seat in enumerate(game.seats)}
        if getattr(game.rules, "blocker", False):
            owners[BLACK] = [tag("span.bl-token.bl-seat-black", "×", aria_hidden=True), "Black"]
        if draft.owner not in owners:
            draft.owner = 0
        if engine not in self.editors:
            self.editors[engine] = resolve_name(f"{__package__}.{EDITORS[engine]}")(draft)
            self.stage.children = tuple(self.editors.values())
            self.parts.children = tuple(editor.side for editor in self.editors.values())
        for name, editor in self.editors.items():
            set_hidden(editor, name != engine)
            set_hidden(editor.side, name != engine)
        picks = (
            button(label, draft.choose_owner, i, aria_pressed=i == draft.owner) for i, label in owners.items()
        )
        self.head.show(
            tag(
                "",
                tag("h2", "Set up a position"),
                tag("p.bl-note", f"{game.variant.title}, {game.material.name}"),
            ),
            tag(".bl-row", picks, role="group", aria_label="Whose routes and cards to enter"),
        )
        self.editors[engine].draw()
        self.players.show(game.players > 1 and self._players(), self._turn(), self._rules())
        self.buttons.show(
            button("Analyse", draft.analyse, cls="bl-button bl-primary bl-grow"),
            button(
                icon("undo"),
                draft.undo,
                aria_label="Undo",
                title="Undo",
                aria_keyshortcuts="u",
                disabled=not draft.earlier,
                data_repeat=True,
            ),
            button("Clear", draft.clear),
            button("Back", draft.leave),
        )

    def _turn(self) -> Html:
        draft, limits = self.draft, (0, self.draft.game.rules.turn_limit - 1)
        afresh = button("Start it afresh", draft.restart_turn, cls="bl-link")
        return join(
            labelled(
                "Turns played",
                number_field("Turns played", draft.given("turns", 0), limits, draft.enter_turns),
            ),
            draft.mid_turn and tag("p.bl-note", "A turn is under way, as it was in the game. ", afresh),
        )

    def _rules(self) -> Html:
        draft = self.draft
        return join(
            checkbox(
                f"House rule {rule.name}",
                rule.name in draft.game.house_rules.names,
                draft.tick_rule,
                rule.name,
                title=rule.description,
            )
            for rule in draft.offered_rules
        )

    def _players(self) -> Html:
        draft, game = self.draft, self.draft.game
        seat, mover = game.seats[draft.owner], draft.mover
        who = {None: "A person"} | {
            name: f"Bot: {label} ({name})" for label, name in levels(game.variant.engine).items()
        }
        names = {i: other.name for i, other in enumerate(game.seats)}
        return join(
            labelled("To move", select("To move", names, mover, draft.choose_mover)),
            draft.owner != mover
            and labelled(f"{seat.name} is", select("Who plays", who, seat.bot, draft.choose_player)),
        )
