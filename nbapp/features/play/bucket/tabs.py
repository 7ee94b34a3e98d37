"""The side tabs of Bucket List."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from nbapp.bots.bucket import planner
from nbapp.features.play.bucket.cards import KIND_NAMES, picture
from nbapp.features.play.bucket.decks import STAND_IN_NOTE
from nbapp.features.play.parts import SideTab
from nbapp.games.bucket.reading import SHEET_ORDER
from nbapp.games.bucket.words import card_text, move_text, purpose
from nbapp.games.protocol import Move
from nbapp.widgets import HtmlView, button, data_table, tag

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel


class Note(SideTab):
    """A tab that is one piece of markup."""

    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.text = HtmlView(self, "bl-stack")
        self.hold([self.text])


class BucketHintTab(Note):
    """What the planner would do, from the viewer's cards alone."""

    def advice(self) -> Move:
        session = self.session
        session.mark_practice("a hint")
        return planner(session.view, session.moves(), Random(0))

    def refresh(self) -> None:
        session = self.session
        if reason := session.why_not_act():
            self.text.show(tag("p.bl-note", reason))
            return
        advice = self.advice(), session.view, session.names
        self.text.show(
            tag("p.bl-note", "Knowing only what you know, the planner would:"),
            tag("p.bk-wanted", move_text(*advice)),
            tag("p", purpose(*advice)),
            tag("p", button("Play it", "follow")),
        )

    def do_follow(self) -> None:
        if self.session.can_act:
            self.session.play(self.advice())


class CardsTab(Note):
    """Every card in this game, and how many of each the viewer cannot see."""

    def refresh(self) -> None:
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
        self.text.show(tag("p.bl-note", about), data_table(["Card", "In play", "Unseen"], rows))
