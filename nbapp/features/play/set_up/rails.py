"""Entering a rail position: routes on the board, and cards and tickets beside it."""

from collections import Counter
from typing import Any

from nbapp.alphabet import alphabetical
from nbapp.board.map import Ticket, Track
from nbapp.english import count, pair
from nbapp.features.play.rails.cards import small_cards, symbol, ticket_face
from nbapp.features.play.set_up.draft import PositionDraft
from nbapp.figures import marks
from nbapp.figures.board import track_title
from nbapp.games.positions import UNKNOWN
from nbapp.games.rails.cards import CARDS, LOCOMOTIVE, ROW
from nbapp.games.rails.position import BLACK
from nbapp.games.rails.view import RailView
from nbapp.session.traits import AnyOf
from nbapp.widgets import Html, Panel, action, button, icon, select, tag
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView

PALETTE = sorted(CARDS, key=lambda card: card == LOCOMOTIVE)
UNKNOWN_CARD = tag("span.bl-mini.bl-card-grey", "?")


class RailPositionEditor(Panel):
    css = source(__file__, "../rails/rails.css")
    red = AnyOf[str | None]()
    """The first city of a random ticket, until the second is chosen."""

    def __init__(self, draft: PositionDraft) -> None:
        super().__init__("bl-table-top", draft.browser.notices)
        self.draft = draft
        self.board = BoardView(draft.game.material, notices=self.notices, most_selected=0)
        self.board.on_track_click(self.toggle_track)
        self.side = self.html_view("bl-stack")
        self.hold([self.board])
        self.watch(self, self.draw, "red")

    @property
    def view(self) -> RailView:
        view: RailView = self.draft.game.view(max(self.draft.owner, 0))
        return view

    def draw(self) -> None:
        draft, view = self.draft, self.view
        seated = draft.owner != BLACK
        self.board.on_city_click(self.toggle_station, remove=not (seated and view.rules.stations))
        ends = {city for ticket in self._tickets() if ticket for city in ticket.cities}
        trains = marks.pieces(view.position, [seat.colour for seat in draft.game.seats])
        self.board.show(view.map, [*trains, *marks.rings(view.map, ends)])
        self.side.show(self._routes(), seated and [self._hand(), self._ticket_list()], self._row())

    def _routes(self) -> Html:
        view, owner = self.view, self.draft.owner
        left = view.position.black_trains if owner == BLACK else view.trains[owner]
        held = set(view.position.tracks(owner))
        listed: dict[int | None, str] = {None: "Or choose a route…"}
        for track in view.map.tracks:
            twin = f" (track {track.track + 1})" * (len(view.map.links[track.link].tracks) > 1)
            listed[track.id] = "✓ " * (track in held) + track_title(track) + twin
        station = " Tap a city for a station." * bool(owner != BLACK and view.rules.stations)
        return _section(
            f"Routes · {count(left, 'train')} left",
            tag("p.bl-note", f"Tap a route on the board to add it, and again to take it away.{station}"),
            select("Add or remove a route", listed, None, self.toggle_listed_track),
        )

    def _given_hand(self) -> Counter[str] | None:
        hand = self.draft.own("hands")
        return None if hand is None else Counter({UNKNOWN: hand} if isinstance(hand, int) else hand)

    def _hand(self) -> Html:
        hand = self._given_hand()
        cards = [
            _card_button(
                tag("span.bl-mini.bl-card-grey", number, " ?")
                if card == UNKNOWN
                else small_cards({card: number}),
                f"Take one {card} card out of the hand of {number}",
                self.change_hand,
                card,
                -1,
            )
            for card, number in (hand or {}).items()
            if number
        ]
        dealt = f"Until you enter one, {count(self.view.rules.hand, 'card')} will be dealt."
        palette = (
            _card_button(_chip(card), f"Add one {card} card to the hand", self.change_hand, card, 1)
            for card in [*PALETTE, UNKNOWN]
        )
        return _section(
            "Hand",
            _cards(cards or tag("span.bl-note", dealt if hand is None else "No cards.")),
            _cards("Add", palette),
        )

    def _row(self) -> Html:
        row = self.draft.given("row", [])
        cards = [
            button(
                _chip(card),
                self.remove_from_row,
                i,
                cls="bl-chip-button",
                aria_label=f"Take the {card} card out of the row",
            )
            for i, card in enumerate(row)
        ]
        palette = (
            _card_button(_chip(card), f"Add one {card} card to the row", self.add_to_row, card)
            for card in PALETTE
        )
        missing = ROW - len(row)
        return _section(
            "Face-up row",
            _cards(cards, missing > 0 and tag("span.bl-note", f"{missing} will be dealt.")),
            missing > 0 and _cards("Add", palette),
        )

    def _given_tickets(self) -> list[Any]:
        tickets = self.draft.own("tickets") or []
        return [UNKNOWN] * tickets if isinstance(tickets, int) else list(tickets)

    def _tickets(self) -> list[Ticket | None]:
        """None for one that will be dealt."""
        given = zip(self._given_tickets(), self.view.tickets, strict=False)
        return [None if isinstance(entry, str) else ticket for entry, ticket in given]

    def _ticket_list(self) -> Html:
        view, tickets = self.view, self._tickets()
        remove = tag("span.bl-tick", icon("close"))
        rows = [
            button(
                ticket_face(ticket, remove)
                if ticket
                else [tag("span.bl-value", "?"), tag("span.bl-cities", "Unknown"), remove],
                self.remove_ticket,
                i,
                cls="bl-ticket",
                aria_label=f"Remove the ticket {pair(ticket.cities) if ticket else 'that is unknown'}",
            )
            for i, ticket in enumerate(tickets)
        ]
        printed: dict[Any, str] = {
            None: "Add a printed ticket…" if view.rules.uses_printed else "Add…",
            UNKNOWN: "An unknown ticket",
        }
        free = [
            (i, t) for i, t in enumerate(view.map.tickets) if view.rules.uses_printed and t not in tickets
        ]
        printed |= {
            i: f"{pair(t.cities)}, {t.value}" for i, t in sorted(free, key=lambda item: item[1].cities)
        }
        cities = {city: city for city in alphabetical(view.map.cities)}
        return _section(
            "Tickets",
            tag(".bl-tickets", rows)
            if rows
            else tag("p.bl-note", "With none, it starts by choosing its first tickets."),
            select("Add a ticket", printed, None, self.add_ticket),
            view.rules.uses_random
            and tag(
                ".bl-lists",
                select("Red city", {None: "Or a red city…"} | cities, self.red, self.choose_red),
                select(
                    "Blue city", {None: "and a blue…"} | cities, None, self.choose_blue, disabled=not self.red
                ),
            ),
        )

    def toggle_track(self, track: Track) -> None:
        """Another player's route changes hands."""
        view, owner = self.view, self.draft.owner
        routes = {}
        for seat in [*range(len(view.trains)), *[BLACK] * view.rules.blocker]:
            held = [other for other in view.position.tracks(seat) if other != track]
            held += [track] * (seat == owner != view.position.owner(track))
            routes["black" if seat == BLACK else str(seat)] = [[*one.cities, one.track] for one in held]
        blocks = self.draft.given("blocks")
        blocks = blocks and blocks + len(routes["black"]) - len(list(view.position.tracks(BLACK)))
        self.draft.change(routes=routes, blocks=blocks, tunnel=None, aim=None, turns_left=None)

    @action
    def toggle_listed_track(self, id: int | None) -> None:
        if id is not None:
            self.toggle_track(track := self.view.map.tracks[id])
            self.board.bring_into_view(track.cities)

    def toggle_station(self, city: str) -> None:
        self.draft.change_own(
            "station_cities", sorted({*self.view.position.stations[self.draft.owner]} ^ {city})
        )

    @action
    def change_hand(self, card: str, by: int) -> None:
        hand = self._given_hand() or Counter()
        hand[card] += by
        self.draft.change_own("hands", dict(+hand))

    @action
    def add_to_row(self, card: str) -> None:
        self.draft.change(row=[*self.draft.given("row", []), card])

    @action
    def remove_from_row(self, place: int) -> None:
        self.draft.change(row=[card for i, card in enumerate(self.draft.given("row")) if i != place])

    def _set_tickets(self, tickets: list[Any]) -> None:
        self.draft.change_own("tickets", tickets or None, offers=None)

    @action
    def add_ticket(self, index: int | str | None) -> None:
        if index is not None:
            ticket = self.view.map.tickets[index] if isinstance(index, int) else None
            self._set_tickets([*self._given_tickets(), [*ticket.cities, ticket.value] if ticket else UNKNOWN])

    @action
    def remove_ticket(self, place: int) -> None:
        self._set_tickets([ticket for i, ticket in enumerate(self._given_tickets()) if i != place])

    @action
    def choose_red(self, city: str | None) -> None:
        self.red = city

    @action
    def choose_blue(self, city: str | None) -> None:
        if city:
            self._set_tickets([*self._given_tickets(), [self.red, city, "random"]])
            self.red = None


def _section(title: str, *children: Any) -> Html:
    return tag("section.bl-set-up-part", tag("h3", title), children)


def _cards(*children: Any) -> Html:
    return tag(".bl-card-picks", children)


def _chip(card: str) -> Html:
    return (
        UNKNOWN_CARD
        if card == UNKNOWN
        else tag("span.bl-mini", symbol(card), cls=f"bl-card-{card}", title=card)
    )


def _card_button(face: Html, label: str, *call: Any) -> Html:
    return button(face, *call, cls="bl-chip-button", aria_label=label, data_repeat=True)
