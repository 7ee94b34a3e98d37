"""The side tabs of Bucket List."""

from __future__ import annotations

from collections import Counter
from random import Random

from nbapp.bots.bucket import planner
from nbapp.features.play.bucket.cards import KIND_NAMES, STAND_IN_NOTE, picture
from nbapp.features.play.model import PlayModel
from nbapp.features.play.side_tabs import SideTab, TabEntry
from nbapp.games.bucket.reading import SHEET_ORDER
from nbapp.games.bucket.words import card_text, move_text, purpose
from nbapp.games.protocol import Move
from nbapp.session.notices import Notices
from nbapp.widgets import action, button, data_table, tag

TABS = (
    TabEntry(
        "Hint",
        "bucket.tabs:BucketHintTab",
        lambda session: not session.locked and session.to_move is not None,
    ),
    TabEntry("Cards", "bucket.tabs:CardsTab"),
)


class TextTab(SideTab):
    """A tab that is one piece of markup."""

    def __init__(self, play: PlayModel, notices: Notices) -> None:
        super().__init__(play, notices)
        self.text = self.html_view("bl-stack")
        self.hold([self.text])


class BucketHintTab(TextTab):
    """What the planner would do, from the viewer's cards alone."""

    def advice(self) -> Move:
        session = self.session
        session.mark_practice("a hint")
        return planner(session.view, session.moves(), Random(0))

    def draw(self) -> None:
        session = self.session
        if reason := session.why_not_act():
            self.text.show(tag("p.bl-note", reason))
            return
        advice = self.advice(), session.view, session.names
        self.text.show(
            tag("p.bl-note", "Knowing only what you know, the planner would:"),
            tag("p.bk-wanted", move_text(*advice)),
            tag("p", purpose(*advice)),
            tag("p", button("Play it", self.follow)),
        )

    @action
    def follow(self) -> None:
        self.session.play(self.advice())


class CardsTab(TextTab):
    """Every card in this game, and how many of each the viewer cannot see."""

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
        self.text.show(tag("p.bl-note", about), data_table(["Card", "In play", "Unseen"], rows))
