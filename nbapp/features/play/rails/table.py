"""The rail table: the board, the cards, and what each click means."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nbapp.board.map import Map
from nbapp.features.play.parts import SideTab, TableView
from nbapp.features.play.rails.draft import RailDraft
from nbapp.features.play.rails.prompt import prompt
from nbapp.features.play.rails.standing import ending, standing
from nbapp.features.play.rails.tabs import TABS
from nbapp.features.play.rails.tray import tray
from nbapp.figures import marks
from nbapp.figures.style import CARD_COLOURS, SEAT_COLOURS, Trace
from nbapp.games.protocol import Pass
from nbapp.games.rails.moves import Draw, DrawTickets, Keep, LeaveTunnel, Station, Take
from nbapp.session.game_session import GameSession
from nbapp.widgets import HtmlView, box
from nbapp.widgets.assets import source
from nbapp.widgets.board import BoardView
from nbapp.widgets.panel import set_hidden

if TYPE_CHECKING:
    from nbapp.features.play.panel import PlayPanel


class GameTable(TableView):
    css = source(__file__, "rails.css")
    tabs = TABS

    def __init__(self, play: PlayPanel) -> None:
        super().__init__(play)
        self.board, self.tray = BoardView(self), HtmlView(self, "bl-tray")
        self.prompt, self.standing = (
            HtmlView(self, "bl-sheet bl-stack bl-prompt"),
            HtmlView(self, "bl-sheet bl-stack bl-scroll bl-standing"),
        )
        self.side = box("bl-rail-side", self.prompt, self.standing)
        self._draft: RailDraft | None = None
        self._moment: object = None
        self.hold([self.board, self.tray])

    @property
    def session(self) -> GameSession:
        return self.play.session

    @property
    def draft(self) -> RailDraft:
        """The half-made move. It starts afresh when the cursor or the viewer changes."""
        session, old = self.session, self._draft
        moment = session.cursor, session.seat_shown, session.can_act
        if old is None or moment != self._moment:
            self._moment, self._draft = moment, RailDraft(session)
            if old and old.session is session and old.lit in self._draft.view.tickets:
                self._draft.lit = old.lit
        assert self._draft
        return self._draft

    def preview(self, material: Map) -> None:
        self.board.clickable = []
        self.board.show(material)
        set_hidden(self.tray, True)

    def refresh(self, side_tab: SideTab | None) -> None:
        draft = self.draft
        view, colours = draft.view, [seat.colour for seat in self.session.game.seats]
        explained = side_tab.marks() if side_tab else []
        position = (side_tab and side_tab.position()) or view.position
        self.board.clickable = ["track", "city"] if view.rules.stations else ["track"]
        self.board.show(
            view.map,
            [
                *marks.pieces(position, colours),
                *(explained or self._latest()),
                *self._picked(bool(explained)),
            ],
        )
        set_hidden(self.tray, False)
        self.tray.show(tray(draft))
        self.prompt.show(prompt(draft) if view.step else ending(draft))
        self.standing.show(standing(draft))

    def _latest(self) -> list[Trace]:
        """A glow under what was claimed or blocked since the viewer last moved, or by the move at the cursor."""
        session, board = self.session, self.draft.view.map
        nodes = [session.cursor]
        while (
            session.live
            and nodes[-1].seat != session.seat_shown
            and nodes[-1].parent
            and len(nodes) < 3 * session.game.players
        ):
            nodes.append(nodes[-1].parent)
        placed = [
            e["cities"]
            for node in nodes
            for e in node.events
            if e["type"] in ("claim", "block") and e["cities"]
        ]
        return marks.lit_links(board, {board.track(cities).link for cities in placed}, opacity=0.5)

    def _picked(self, explained: bool) -> list[Trace]:
        draft = self.draft
        view, board, traces = draft.view, draft.view.map, []
        if view.aim and view.aim.paths and view.aim.ticket:
            traces += marks.lit_links(board, view.aim.links()) + marks.rings(
                board, view.aim.ticket, SEAT_COLOURS["black"]
            )
        if view.offer and draft.lit is None:
            traces += self._chosen_ways() * (not explained) + self._offered()
        if draft.lit:
            traces += marks.lit_links(board, draft.way(draft.lit), marks.WAY) + marks.rings(
                board, draft.lit.cities
            )
        if draft.track:
            traces += marks.outlined(board, [draft.track])
        if isinstance(draft.move, Station):
            traces += marks.rings(board, [draft.move.city])
        return traces

    def _chosen_ways(self) -> list[Trace]:
        draft = self.draft
        chosen = draft.move.tickets if isinstance(draft.move, Keep) else ()
        return marks.lit_links(draft.view.map, {link for t in chosen for link in draft.way(t)}, marks.WAY)

    def _offered(self) -> list[Trace]:
        """The cities of the red and blue cards, and of the printed tickets chosen so far."""
        draft, board = self.draft, self.draft.view.map
        traces = marks.rings(board, {city for i in draft.printed for city in draft.offer.printed[i].cities})
        for colour, cities in (("red", draft.offer.red), ("blue", draft.offer.blue)):
            traces += marks.rings(board, cities, SEAT_COLOURS[colour])
            traces += marks.badges(board, dict.fromkeys(cities, colour[0].upper()), SEAT_COLOURS[colour])
        both = set(draft.offer.red) & set(draft.offer.blue)
        return traces + marks.badges(board, dict.fromkeys(sorted(both), "RB"), CARD_COLOURS["black"])

    def act(self, name: str, *arguments: Any) -> None:
        """Most clicks change only the draft, which nothing else would redraw."""
        cursor = self.session.cursor
        super().act(name, *arguments)
        if self.session.cursor is cursor:
            self.play.redraw()

    def do_track(self, id: int | None) -> None:
        self.draft.cancel()
        if id is not None:
            self.draft.pick_track(self.draft.view.map.tracks[id])

    def do_route(self, id: int | None) -> None:
        """A track picked from the list, which may be out of sight on the board."""
        self.do_track(id)
        if self.draft.track:
            self.board.bring_into_view(self.draft.track.cities)

    def do_city(self, city: str | None) -> None:
        self.draft.cancel()
        if city is not None:
            self.draft.pick_city(city)

    def do_option(self, option: int) -> None:
        if 0 <= option < len(self.draft.options):
            self.draft.option = option

    def do_hand(self, card: str) -> None:
        self.draft.pay_with(card)

    def do_cancel(self) -> None:
        self.draft.cancel()

    def do_confirm(self) -> None:
        self.draft.confirm()

    def do_draw(self) -> None:
        self.session.play(Draw())

    def do_take(self, card: str, place: int) -> None:
        self.session.play(Take(card, place))

    def do_tickets(self, deck: str) -> None:
        self.session.play(DrawTickets(deck))

    def do_leave(self) -> None:
        self.session.play(LeaveTunnel())

    def do_pass(self) -> None:
        self.session.play(Pass())

    def do_own(self) -> None:
        self.session.look("own")

    def do_latest(self) -> None:
        self.play.timeline.do_go(-1)

    def do_printed(self, index: int) -> None:
        self.draft.toggle_printed(index)

    def do_card(self, colour: str, city: str) -> None:
        self.draft.pick_card(colour, city)

    def do_unpair(self, red: str) -> None:
        self.draft.unpair(red)

    def do_ticket(self, seat: int, place: int) -> None:
        if seat in self.draft.open_seats:
            ticket = self.session.state.view(seat, ()).tickets[place]
            self.draft.light(ticket)
            self.board.bring_into_view(ticket.cities)
