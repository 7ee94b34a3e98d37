"""The side tabs of Bucket List."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from nbapp.bots.bucket import planner
from nbapp.games.bucket.reading import SHEET_ORDER
from nbapp.games.bucket.words import card_text, move_text, purpose
from nbapp.games.protocol import Move
from nbapp.widgets.bucket.cards import KIND_NAMES, picture
from nbapp.widgets.bucket.decks import STAND_IN_NOTE
from nbapp.widgets.kit import Surface, button, data_table, tag
from nbapp.widgets.play.parts import Aide

if TYPE_CHECKING:
    from nbapp.widgets.play.panel import PlayPanel


class Note(Aide):
    """A tab that is one piece of markup."""

    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.text = Surface(self, "bl-stack")
        self.hold([self.text])


class Hint(Note):
    """What the planner would do, from the viewer's cards alone."""

    def advice(self) -> Move:
        sitting = self.sitting
        sitting.mark_practice("a hint")
        return planner(sitting.view, sitting.moves(), Random(0))

    def refresh(self) -> None:
        sitting = self.sitting
        if reason := sitting.why_not_act():
            self.text.show(tag("p.bl-note", reason))
            return
        advice = self.advice(), sitting.view, sitting.names
        self.text.show(
            tag("p.bl-note", "Knowing only what you know, the planner would:"),
            tag("p.bk-wanted", move_text(*advice)),
            tag("p", purpose(*advice)),
            tag("p", button("Play it", "follow")),
        )

    def do_follow(self) -> None:
        if self.sitting.can_act:
            self.sitting.play(self.advice())


class Cards(Note):
    """Every card in this game, and how many of each the viewer cannot see."""

    def refresh(self) -> None:
        view = self.sitting.view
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
