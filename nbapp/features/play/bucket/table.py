"""The card table: what is on it, and what each click means."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from nbapp.features.play.bucket import table_view
from nbapp.features.play.bucket.cards import ART
from nbapp.features.play.bucket.decks import deck_label, deck_sheet
from nbapp.features.play.bucket.draft import BucketDraft
from nbapp.features.play.bucket.prompt import actions, prompt
from nbapp.features.play.parts import SideTab, TabEntry, TableView
from nbapp.formats.tables import Upload
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.moves import MOVES, Use
from nbapp.games.bucket.reading import DeckReading, read_deck
from nbapp.games.bucket.rules import Rules
from nbapp.games.bucket.writing import deck_workbook
from nbapp.session.game_session import GameSession
from nbapp.widgets import HtmlView, box
from nbapp.widgets.assets import source
from nbapp.widgets.panel import set_hidden

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel

SHAPES = {shape.kind: shape for shape in MOVES}


class GameTable(TableView):
    css = source(__file__, "cards.css", "table.css")
    tabs = (
        TabEntry(
            "Hint",
            "nbapp.features.play.bucket.tabs:BucketHintTab",
            lambda session: not session.locked and session.to_move is not None,
        ),
        TabEntry("Cards", "nbapp.features.play.bucket.tabs:CardsTab"),
    )

    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        art = HtmlView(self, "bl-unseen")
        art.show(ART)
        self.surface, self.sheet = HtmlView(self, "bk-felt"), HtmlView(self, "bk-felt bk-deck")
        self.prompt, self.actions = HtmlView(self, "bl-stack bk-prompt"), HtmlView(self, "bk-actions")
        self.side = box("bl-sheet bk-side", self.prompt, self.actions)
        self._draft: BucketDraft | None = None
        self._moment: object = None
        self._uploaded: DeckReading | None = None
        self.hold([art, self.surface, self.sheet])

    @property
    def session(self) -> GameSession:
        return self.play.session

    @property
    def draft(self) -> BucketDraft:
        """The half-made move. It starts afresh when the cursor or the viewer changes."""
        session = self.session
        moment = session.cursor, session.seat_shown, session.can_act, session.live
        if self._draft is None or moment != self._moment:
            self._moment, self._draft = moment, BucketDraft(session)
        return self._draft

    def preview(self, material: Deck, removing: bool = False) -> None:
        uploaded = self._uploaded
        warnings = uploaded.warnings if uploaded and uploaded.deck == material else material.warnings
        rules = Rules(**self.play.start.settings.chosen)
        self.sheet.show(deck_sheet(material, warnings, rules, removing))
        set_hidden(self.surface, True)
        set_hidden(self.sheet, False)

    def refresh(self, side_tab: SideTab | None) -> None:
        draft = self.draft
        self.surface.show(
            table_view.lanes(draft),
            table_view.piles(draft),
            table_view.hand(draft),
            deck_label(draft.view.deck),
        )
        self.prompt.show(prompt(draft))
        self.actions.show(draft.view.step is not None and actions(draft))
        set_hidden(self.sheet, True)
        set_hidden(self.surface, False)

    def act(self, name: str, *arguments: Any) -> None:
        """Most clicks change only the draft, which nothing else would redraw."""
        cursor = None if self.play.starting else self.session.cursor
        super().act(name, *arguments)
        if cursor and self.session.cursor is cursor:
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
        self.session.play(Use(card))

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
            start.picker.list.value = self.play.browser.add_material(start.variant, deck)
            self.say(f"{deck.name} is ready to play, and kept in your list of decks.", good=True)
        self.play.refresh()

    def _named_apart(self, deck: Deck) -> Deck:
        """A second 'Ours' becomes 'Ours 2', on the table and in games as well as in the list."""
        name, copies = deck.name, 1
        while not deck.stand_in and self.play.browser.get("deck", deck.name) not in (None, deck.to_data()):
            copies += 1
            deck = Deck(f"{name} {copies}", deck.countries.values(), deck.cards.values())
        return deck

    def do_remove_deck(self, sure: bool = False) -> None:
        start = self.play.start
        if sure:
            self.play.browser.remove_material(start.variant, start.picker.list.value)
        else:
            self.preview(start.material, removing=True)

    def do_keep_deck(self) -> None:
        self.preview(self.play.start.material)
