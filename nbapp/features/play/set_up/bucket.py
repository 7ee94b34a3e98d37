"""Entering a Bucket List position, beside a picture of the table that it gives."""

from typing import Any

from nbapp.alphabet import alphabetical
from nbapp.features.play.bucket.cards import ART
from nbapp.features.play.bucket.draft import BucketDraft
from nbapp.features.play.bucket.surface import surface
from nbapp.features.play.set_up.draft import PositionDraft
from nbapp.games.positions import UNKNOWN
from nbapp.session.game_session import GameSession
from nbapp.widgets import Html, Panel, action, button, icon, labelled, select, tag
from nbapp.widgets.assets import source
from nbapp.widgets.controls import read_only


class BucketPositionEditor(Panel):
    css = source(__file__, "../bucket/cards.css", "../bucket/table.css")

    def __init__(self, draft: PositionDraft) -> None:
        super().__init__("bl-table-top", draft.browser.notices)
        self.draft = draft
        art, self.surface, self.side = (
            self.html_view("bl-unseen"),
            self.html_view("bk-felt"),
            self.html_view("bl-stack"),
        )
        art.show(ART)
        self.hold([art, self.surface])

    def draw(self) -> None:
        draft = self.draft
        session = GameSession(draft.game)
        session.look(draft.owner)
        with read_only():
            self.surface.show(surface(BucketDraft(session)))
        view = session.view
        cards = [
            name
            for name, card in view.deck.cards.items()
            if card.kind != "event" and view.rules.includes(card)
        ]
        free = [name for name in alphabetical(view.deck.countries) if view.owner(name) is None]
        tops = {None: "Dealt at random"} | {name: name for name in free}
        self.side.show(
            self._list(
                "hands",
                "Hand",
                "a card",
                [*alphabetical(cards), UNKNOWN],
                "Until you enter one, a hand is dealt.",
            ),
            self._list(
                "countries",
                "Countries",
                "a country",
                [name for name in free if name != draft.given("top")],
                "None.",
            ),
            tag(
                ".bl-form",
                labelled("Top country", select("Top country", tops, draft.given("top"), self.choose_top)),
            ),
        )

    def _given(self, part: str) -> list[str]:
        given = self.draft.own(part) or []
        return [UNKNOWN] * given if isinstance(given, int) else list(given)

    def _list(self, part: str, title: str, one: str, options: list[str], empty: str) -> Html:
        items = [
            button([_named(name), icon("close")], self.remove, part, i, aria_label=f"Remove {_named(name)}")
            for i, name in enumerate(self._given(part))
        ]
        choices: dict[Any, str] = {None: f"Add {one}…"} | {name: _named(name) for name in options}
        return tag(
            "section.bl-set-up-part",
            tag("h3", title),
            tag(
                ".bl-card-picks",
                items or tag("span.bl-note", empty if self.draft.own(part) is None else "None."),
            ),
            select(f"Add {one}", choices, None, self.add, part),
        )

    @action
    def add(self, part: str, name: str | None) -> None:
        if name:
            self.draft.change_own(part, [*self._given(part), name])

    @action
    def remove(self, part: str, place: int) -> None:
        self.draft.change_own(part, [name for i, name in enumerate(self._given(part)) if i != place])

    @action
    def choose_top(self, country: str | None) -> None:
        self.draft.change(top=country)


def _named(name: str) -> str:
    return "An unknown card" if name == UNKNOWN else name
