"""The card table: what is on it, and what each click means."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from nbapp.app.bucket_draft import BucketDraft
from nbapp.app.sitting import Sitting
from nbapp.board.tables import Upload
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.moves import MOVES, Use
from nbapp.games.bucket.reading import DeckReading, read_deck
from nbapp.games.bucket.rules import Rules
from nbapp.games.bucket.writing import deck_workbook
from nbapp.widgets.bucket import felt
from nbapp.widgets.bucket.cards import ART
from nbapp.widgets.bucket.decks import deck_label, deck_sheet
from nbapp.widgets.bucket.prompt import actions, prompt
from nbapp.widgets.kit import Surface, box
from nbapp.widgets.kit.panel import set_hidden
from nbapp.widgets.kit.surface import source
from nbapp.widgets.play.parts import Aide, Tab, Table

if TYPE_CHECKING:
    from nbapp.widgets.play.panel import PlayPanel

SHAPES = {shape.kind: shape for shape in MOVES}


class GameTable(Table):
    css = source(__file__, "cards.css", "table.css")
    tabs = (
        Tab(
            "Hint",
            "nbapp.widgets.bucket.tabs:Hint",
            lambda sitting: not sitting.locked and sitting.to_move is not None,
        ),
        Tab("Cards", "nbapp.widgets.bucket.tabs:Cards"),
    )

    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        art = Surface(self, "bl-unseen")
        art.show(ART)
        self.felt, self.sheet = Surface(self, "bk-felt"), Surface(self, "bk-felt bk-deck")
        self.prompt, self.actions = Surface(self, "bl-stack bk-prompt"), Surface(self, "bk-actions")
        self.side = box("bl-sheet bk-side", self.prompt, self.actions)
        self._draft: BucketDraft | None = None
        self._moment: object = None
        self._uploaded: DeckReading | None = None
        self.hold([art, self.felt, self.sheet])

    @property
    def sitting(self) -> Sitting:
        return self.play.sitting

    @property
    def draft(self) -> BucketDraft:
        """The half-made move. It starts afresh when the cursor or the viewer changes."""
        sitting = self.sitting
        moment = sitting.cursor, sitting.viewer, sitting.can_act, sitting.live
        if self._draft is None or moment != self._moment:
            self._moment, self._draft = moment, BucketDraft(sitting)
        return self._draft

    def preview(self, material: Deck, removing: bool = False) -> None:
        uploaded = self._uploaded
        warnings = uploaded.warnings if uploaded and uploaded.deck == material else material.warnings
        rules = Rules(**self.play.start.settings.chosen)
        self.sheet.show(deck_sheet(material, warnings, rules, removing))
        set_hidden(self.felt, True)
        set_hidden(self.sheet, False)

    def refresh(self, aide: Aide | None) -> None:
        draft = self.draft
        self.felt.show(felt.lanes(draft), felt.piles(draft), felt.hand(draft), deck_label(draft.view.deck))
        self.prompt.show(prompt(draft))
        self.actions.show(draft.view.step is not None and actions(draft))
        set_hidden(self.sheet, True)
        set_hidden(self.felt, False)

    def act(self, name: str, *arguments: Any) -> None:
        """Most clicks change only the draft, which nothing else would redraw."""
        cursor = None if self.play.starting else self.sitting.cursor
        super().act(name, *arguments)
        if cursor and self.sitting.cursor is cursor:
            self.refresh(None)

    def do_action(self, kind: str) -> None:
        self.draft.pick_action(SHAPES[kind])

    def do_card(self, place: int) -> None:
        if place < len(self.draft.view.hand):  # a second click can arrive after the card has gone
            self.draft.pick_card(place)

    def do_discard(self, card: str) -> None:
        self.draft.pick_discard(card)

    def do_rival(self, seat: int) -> None:
        self.draft.pick_rival(seat)

    def do_country(self, country: str) -> None:
        self.draft.pick_country(country)

    def do_trap(self, card: str) -> None:
        self.sitting.play(Use(card))

    def do_cancel(self) -> None:
        self.draft.cancel()

    def do_confirm(self) -> None:
        self.draft.confirm()

    def do_latest(self) -> None:
        self.play.timeline.do_go(-1)

    def do_download_deck(self) -> None:
        deck = self.play.start.material
        name = "my-deck" if deck.stand_in else re.sub(r"\W+", "-", deck.name)
        self.sheet.download(f"{name}.xlsx", deck_workbook(deck))

    def do_upload_deck(self, files: list[tuple[str, bytes]]) -> None:
        deck, warnings = read_deck([Upload(*file) for file in files])
        start, deck = self.play.start, self._named_apart(deck)
        self._uploaded = DeckReading(deck, warnings)
        if deck.stand_in:
            start.picker.list.value = start.variant.bundled()[0]
            self.say("That is the stand-in deck, unchanged.", good=True)
        else:
            start.picker.list.value = self.play.visit.add_material(start.variant, deck)
            self.say(f"{deck.name} is ready to play, and kept in your list of decks.", good=True)
        self.play.refresh()

    def _named_apart(self, deck: Deck) -> Deck:
        """A second 'Ours' becomes 'Ours 2', on the table and in games as well as in the list."""
        name, copies = deck.name, 1
        while not deck.stand_in and self.play.visit.get("deck", deck.name) not in (None, deck.to_data()):
            copies += 1
            deck = Deck(f"{name} {copies}", deck.countries.values(), deck.cards.values())
        return deck

    def do_remove_deck(self, sure: bool = False) -> None:
        start = self.play.start
        if sure:
            self.play.visit.remove_material(start.variant, start.picker.list.value)
        else:
            self.preview(start.material, removing=True)

    def do_keep_deck(self) -> None:
        self.preview(self.play.start.material)
