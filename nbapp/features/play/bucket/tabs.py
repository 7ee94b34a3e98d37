"""The side tabs of Bucket List."""

from __future__ import annotations

from collections import Counter

from nbapp.features.play.bucket.cards import KIND_NAMES, STAND_IN_NOTE, picture
from nbapp.features.play.model import PlayModel
from nbapp.features.play.side_tabs import SideTab, TabEntry
from nbapp.games.bucket.reading import SHEET_ORDER
from nbapp.games.bucket.words import card_text
from nbapp.session.notices import Notices
from nbapp.widgets import data_table, tag

TABS = (TabEntry("Cards", "bucket.tabs:CardsTab"),)


class CardsTab(SideTab):
    """Every card in this game, and how many of each the viewer cannot see."""

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.text = self.html_view("bl-stack")
        self.hold([self.text])

    def draw(self) -> None:
        view = self.session.view
        every = Counter(view.cards_in_play)
        unseen = every - Counter([*view.hand, *view.discards, *view.aside])
        cards = sorted(
            (view.deck.cards[name] for name in every), key=lambda card: SHEET_ORDER.index(card.kind)
        )
        rows = (
            [
                tag(
                    "span.bk-listed",
                    picture(view.deck, card),
                    tag("span", card.name, tag("small", card_text(card) or KIND_NAMES[card.kind])),
                ),
                every[card.name],
                unseen[card.name],
            ]
            for card in cards
        )
        about = f"{view.deck.name}. {STAND_IN_NOTE}" if view.deck.stand_in else view.deck.name
        self.text.show(tag("p.bl-note", about, tabindex=0), data_table(["Card", "In play", "Unseen"], rows))
