"""Pair cards: the red and blue cards in hand, and every legal way to pair them."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from traitlets import Int

from nbapp.board.map import Ticket
from nbapp.english import count, listing, pair
from nbapp.features.companion.mode import Tap
from nbapp.features.companion.mode_view import ModeView, Screen, ask, ticket_line
from nbapp.features.companion.pairing import COLOURS, Pairing, PairingHand, keep_tap, worth
from nbapp.figures import marks
from nbapp.figures.style import SEAT_COLOURS, Trace
from nbapp.widgets import Html, action, button, tag


class PairingView(ModeView[Pairing]):
    title = "Pair cards"
    holder = Int(None, allow_none=True)
    """Who has the phone. With several players, only that one's cards ever show, even after an undo."""
    lit = Int(None, allow_none=True)
    """The way whose paths are on the board."""

    @property
    def covered(self) -> bool:
        return self.holder != self.seat

    def clear_picks(self) -> None:
        super().clear_picks()
        self.lit = None

    def screen(self) -> Screen:
        hand, shared = self.mode.hands[self.seat], self.mode.setup.players > 1
        if shared and self.covered:
            words = ask("Who has the phone?", "Tap your number to see your cards and tickets.")
            return Screen([self._seats(), words], self.players_list(" on this phone"))
        ways = hand.ways()
        lit = ways[self.lit] if self.lit is not None and self.lit < len(ways) else ()
        return Screen(
            [shared and self._seats(), self._words(hand, len(ways))],
            [
                self._cards(hand),
                self._next(hand, ways),
                self._kept(hand),
                self.players_list(" on this phone"),
            ],
            self._marks(hand, lit if hand.begun else hand.kept),
            [] if hand.offer else ["city"],
            board=bool(lit),
        )

    def _seats(self) -> Html:
        showing = None if self.covered else self.seat
        seats = (
            button(
                tag("span", tag("small", "Player"), seat + 1),
                self.choose_seat,
                seat,
                aria_pressed=seat == showing,
                aria_label=f"Player {seat + 1}",
            )
            for seat in self.mode.seats
        )
        return tag(".tb-even.tb-seats", seats, button("Hide", self.hide_cards, disabled=self.covered))

    def _words(self, hand: PairingHand, ways: int) -> Html:
        if hand.dead:
            return ask(
                "A dead deal", "These cards cannot make the tickets you need. Discard them and draw again."
            )
        if offer := hand.offer:
            every = offer.pairs_needed == len(offer.red)
            keep = f"Keep {'' if every else 'at least '}{count(offer.pairs_needed, 'ticket')}."
            if offer.valid_needed < offer.pairs_needed:
                keep = f"A dead deal: keep {offer.pairs_needed}. The invalid ones are subtracted."
            again = f" {count(hand.redeals, 'dead deal')} had to be dealt again." * bool(hand.redeals)
            return ask(f"{count(ways, 'way')} to pair them", f"{keep} Tap one to see it on the board.{again}")
        missing = {colour: self.mode.missing(self.seat, colour) for colour in COLOURS}
        cards = listing(f"{number} {colour}" for colour, number in missing.items() if number)
        if hand.begun:
            return ask(f"{cards} to go", "Choose each card from its list, or tap its city: red first.")
        if not all(missing.values()):
            return ask("No cards are left", "Every red and blue card is in a hand or a ticket.")
        return ask(
            "Your first deal" if hand.first else "Draw more tickets",
            f"Have {cards} cards dealt, or enter the ones you drew.",
        )

    def _cards(self, hand: PairingHand) -> Any:
        if hand.offer:
            return self._grid(hand)
        columns = (
            tag(
                ".bl-stack",
                self.city_list(
                    f"{colour.title()} card",
                    None,
                    self.enter_card,
                    colour,
                    cls=f"tb-{colour}-list",
                    disabled=not self.mode.missing(self.seat, colour),
                ),
                (tag("span.tb-drawn", city, cls=f"tb-{colour}-card") for city in hand.cards[colour]),
            )
            for colour in COLOURS
        )
        deal = self.tap_button("Deal me cards", Tap("deal", self.seat), "bl-button bl-primary")
        return [not hand.begun and deal, tag(".tb-even", columns)]

    def _grid(self, hand: PairingHand) -> Html:
        """Each red card against each blue one, and why some do not pair."""
        assert hand.offer
        reds, blues = hand.cards["red"], hand.cards["blue"]
        judged = {(red, blue): hand.offer.appraise([(red, blue)])[0] for red in reds for blue in blues}

        def cell(ticket: Ticket, reason: str | None) -> Html:
            return tag("td", tag("s", ticket.value) if reason else ticket.value, title=reason)

        head = tag("tr", tag("td"), (tag("th.tb-blue-card", blue, scope="col") for blue in blues))
        rows = (
            tag("tr", tag("th.tb-red-card", red, scope="row"), (cell(*judged[red, blue]) for blue in blues))
            for red in reds
        )
        reasons = dict.fromkeys(reason for _, reason in judged.values() if reason)
        return tag(
            "details",
            tag("summary", "Your cards, and what each pair is worth"),
            tag("table.tb-pair-grid", tag("tbody", head, rows)),
            bool(reasons) and tag("p.bl-note", " ".join(reasons)),
            open=hand.dead,
        )

    def _next(self, hand: PairingHand, ways: list[tuple[Ticket, ...]]) -> Any:
        if hand.dead:
            return self.tap_button("Discard these cards", keep_tap(self.seat, ()), "bl-button bl-primary")
        if hand.first and not hand.begun:
            return self.tap_button("I am past my first deal", Tap("later", self.seat), "bl-link")
        return [
            [tag("h3", f"Keep {size}"), [self._way(i, way) for i, way in group]]
            for size, group in groupby(enumerate(ways), lambda item: len(item[1]))
        ]

    def _way(self, place: int, way: tuple[Ticket, ...]) -> Html:
        names = listing(pair(ticket.cities) for ticket in way)
        look = button(
            map(ticket_line, way), self.show_way, place, cls="bl-grow", aria_pressed=place == self.lit
        )
        keep = self.tap_button(
            [tag("strong", worth(way)), "Keep"], keep_tap(self.seat, way), aria_label=f"Keep {names}"
        )
        return tag(".tb-way", look, keep)

    def _kept(self, hand: PairingHand) -> Any:
        lines = tag(".tb-slips", map(ticket_line, hand.kept), role="group", aria_label="Tickets held")
        return bool(hand.kept) and [tag("h3", "Your tickets"), lines]

    def _marks(self, hand: PairingHand, tickets: tuple[Ticket, ...]) -> list[Trace]:
        board, links = self.mode.board, set()
        for red, blue in (ticket.cities for ticket in tickets):
            links |= board.tree(board.city(red), self.mode.rules.value == "links").links(board.city(blue))
        found = marks.lit_links(board, links)
        for side, colour in enumerate(COLOURS):
            cities = [ticket.cities[side] for ticket in tickets] or hand.cards[colour]
            found += marks.rings(board, cities, SEAT_COLOURS[colour])
        return found

    @action
    def choose_seat(self, seat: int) -> None:
        super().choose_seat(seat)
        self.holder = seat

    @action
    def hide_cards(self) -> None:
        self.holder = None

    @action
    def show_way(self, place: int) -> None:
        self.lit = None if place == self.lit else place

    @action
    def enter_card(self, colour: str, city: str | None) -> None:
        if city:
            self.enter(colour, self.seat, [city])

    def click_city(self, city: str) -> None:
        self.enter_card("red" if self.mode.missing(self.seat, "red") else "blue", city)
