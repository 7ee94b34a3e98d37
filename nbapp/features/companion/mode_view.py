"""What the three modes' views share: a screen, and ways to pick a city, a route or a ticket with a thumb."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from traitlets import HasTraits, Tuple, Unicode

from nbapp.alphabet import alphabetical
from nbapp.board.map import Ticket, Track
from nbapp.english import count, listing, pair
from nbapp.errors import InputError
from nbapp.features.companion.mode import CompanionMode, Tap
from nbapp.features.companion.model import Companion
from nbapp.features.companion.tickets import HeldTickets, ticket_tap
from nbapp.figures.board import track_title
from nbapp.figures.style import Trace
from nbapp.games.rails.position import Position
from nbapp.widgets import Html, action, button, icon, join, select, tag

J = TypeVar("J", bound=CompanionMode)


class Screen(NamedTuple):
    prompt: Any
    """What is wanted next."""
    controls: Any
    marks: Sequence[Trace] = ()
    clickable: Sequence[str] = ()
    focus: Sequence[str] = ()
    """Cities that a zoomed board should pan to."""
    board: bool = False
    """Whether a phone shows the board unasked. Elsewhere the answer needs the room."""


def ask(big: Any, small: Any = None, before: Any = None) -> Html:
    return tag(
        ".tb-words", before and tag("p", before), tag("h2", big), small and tag("p", small), role="status"
    )


def ticket_line(ticket: Ticket, *after: Any, reason: str | None = None) -> Html:
    points = tag("span.tb-points", "−" * (ticket.value > 0 and not ticket.valid), ticket.value)
    return tag(
        "span.tb-slip",
        points,
        tag("span.bl-grow", pair(ticket.cities), reason and tag("small.bl-bad", reason)),
        after,
    )


def route_label(tracks: Sequence[Track], name: str, note: Any = None) -> list[Html]:
    """`name` is the route's two cities, or just its far end."""
    first, colours = tracks[0], listing((track.colour for track in tracks), "or")
    kind = f" {first.kind}" * (first.kind != "plain")
    return [
        tag("span.tb-points", first.spaces, cls=f"bl-card-{first.colour}"),
        tag("span.bl-grow", tag("strong", name), tag("small", colours + kind, note and [", ", note])),
    ]


def distinct_tracks(tracks: Iterable[Track], position: Position) -> list[Track]:
    """Without the second of two tracks that nobody could tell apart."""
    found: dict[object, Track] = {}
    for t in tracks:
        found.setdefault((t.link, t.colour, t.spaces, t.kind, position.owner(t)), t)
    return list(found.values())


class ModeView(HasTraits, Generic[J]):
    """Turns a mode into a screen, and has that screen's actions. Its traits are what is half picked."""

    title: ClassVar[str]
    city = Unicode(None, allow_none=True)
    """The city whose routes are listed."""
    ends = Tuple(default_value=(None, None))
    """The cities of the ticket being entered."""
    picked = Tuple()
    """The tracks that wait for one more tap."""

    def __init__(self, companion: Companion) -> None:
        super().__init__()
        self.companion = companion

    def clear_picks(self) -> None:
        with self.hold_trait_notifications():
            self.city, self.ends, self.picked = None, (None, None), ()

    def reset(self) -> None:
        """Set every trait back to its default."""
        with self.hold_trait_notifications():
            for name in self.trait_names():
                setattr(self, name, self.trait_defaults(name))

    @property
    def mode(self) -> J:
        if self.companion.mode is None:
            raise InputError(self.companion.problem)
        return cast(J, self.companion.mode)

    @property
    def seat(self) -> int:
        return self.companion.seat

    def screen(self) -> Screen:
        raise NotImplementedError

    def click_city(self, city: str) -> None:
        raise NotImplementedError

    def click_track(self, track: Track) -> None:
        raise NotImplementedError

    def choose_route(self, number: int) -> None:
        raise NotImplementedError

    @action
    def enter(self, kind: str, seat: int, cities: Sequence[str], number: int | None = None) -> None:
        self.companion.tap(Tap(kind, seat, tuple(cities), number))
        self.clear_picks()

    @action
    def choose_seat(self, seat: int) -> None:
        self.companion.choose_seat(seat)
        self.clear_picks()

    @action
    def choose_players(self, players: int) -> None:
        self.configure(players=players)

    def configure(self, game: str | None = None, players: int | None = None) -> None:
        if self.companion.configure(game, players):
            left = count(self.mode.setup.players, "player")
            text = f"Now {left}. What was entered for the rest has been removed."
            self.companion.browser.notices.offer_undo(text, self.companion.undo)

    def tap_button(self, label: Any, tap: Tap, cls: str = "bl-button", **attributes: Any) -> Html:
        return button(label, self.enter, tap.kind, tap.seat, tap.cities, tap.number, cls=cls, **attributes)

    def route_button(self, track: Track, name: str, note: Any = None, **attributes: Any) -> Html:
        label = route_label([track], name, note)
        return button(
            label, self.choose_route, track.id, cls="tb-route", aria_label=track_title(track), **attributes
        )

    def players_list(self, after: str = "") -> Any:
        setup = self.mode.setup
        counts = {n: count(n, "player") + after for n in self.mode.player_counts(self.mode.board, setup.game)}
        return len(counts) > 1 and select("Players", counts, setup.players, self.choose_players)

    def city_list(self, label: str, chosen: str | None, *call: Any, **attributes: Any) -> Html:
        """`call` is an action and its first arguments."""
        names = {city: city for city in alphabetical(self.mode.board.cities)}
        return select(label, {None: f"{label}…"} | names, chosen, *call, **attributes)

    def routes_from_city(self, position: Position, note: Callable[[Track], Any]) -> Html:
        """A list of cities, and a button for each route of the chosen one."""
        board, buttons = position.map, []
        for other, link in board.neighbours[board.city(self.city)] if self.city else ():
            for track in distinct_tracks(board.links[link].tracks, position):
                mine = position.owner(track) == self.seat
                buttons.append(self.route_button(track, board.cities[other], note(track), aria_pressed=mine))
        return join(
            self.city_list("Routes from a city", self.city, self.list_routes), tag(".tb-choices", buttons)
        )

    @action
    def list_routes(self, city: str | None) -> None:
        self.city = city


class TicketEntryView(ModeView[J]):
    """A view in which tickets are entered: from a list, or by their two cities."""

    @property
    def held(self) -> HeldTickets:
        raise NotImplementedError

    @property
    def entering(self) -> str:
        """The kind of tap that an entered ticket makes."""
        return "ticket"

    def _possible_points(self, ends: Sequence[str | None]) -> list[int | None]:
        """The points of each printed ticket that is left between two cities, and None for a random one."""
        printed = {ticket.value for ticket in self.held.available() if set(ticket.cities) == set(ends)}
        return [*sorted(printed), *[None] * self.mode.rules.uses_random]

    def _which_ticket(self) -> Html:
        """Two cities can be a printed ticket or a random one, which may be worth something else."""
        answers = (
            self.tap_button(
                "A red and a blue card" if points is None else f"The printed ticket, for {points}",
                Tap(self.entering, self.seat, self.ends, points),
            )
            for points in self._possible_points(self.ends)
        )
        question = tag("h3", f"Which ticket is {pair(self.ends)}?", role="status")
        return join(question, answers, button("Back", self.choose_end, 1, None, cls="bl-link"))

    def ticket_entry(self) -> Html:
        if all(self.ends):
            return self._which_ticket()
        # Under both its cities, since a card may name either first.
        printed = {
            f"{pair(cities)} ({ticket.value})": (*cities, ticket.value)
            for ticket in self.held.available()
            for cities in (ticket.cities, ticket.cities[::-1])
        }
        options = {None: "Printed ticket…"} | {printed[label]: label for label in alphabetical(printed)}
        ends = (
            self.city_list(
                f"{colour.title()} city", self.ends[side], self.choose_end, side, cls=f"tb-{colour}-list"
            )
            for side, colour in enumerate(("red", "blue"))
        )
        return join(
            bool(printed) and select("Printed ticket", options, None, self.enter_printed),
            self.mode.rules.uses_random and tag(".tb-even", ends),
        )

    def ticket_list(self, statuses: Sequence[Any], removable: bool = True) -> Html:
        """The seat's tickets, each with its status. The newest is first, next to where it was entered."""
        lines = []
        for (ticket, reason), status in zip(self.held.of(self.seat), statuses, strict=True):
            label = f"Remove {pair(ticket.cities)}"
            remove = self.tap_button(
                icon("close"), ticket_tap("drop", self.seat, ticket), "bl-quiet", aria_label=label
            )
            lines.append(ticket_line(ticket, status, removable and remove, reason=reason))
        return tag(".tb-slips", lines[::-1], role="group", aria_label="Tickets held")

    def paired_offers(self) -> Html:
        """Random tickets that were kept under Pair cards need not be entered again."""
        hands = self.companion.paired() if self.mode.rules.uses_random else []
        buttons = []
        for seat, pairs in enumerate(hands):
            fresh = [cities for cities in pairs if not any(cities in held for held in self.held.pairs)]
            whose = f"Player {seat + 1}'s" if len(hands) > 1 else "your"
            label = f"Add {whose} {count(len(fresh), 'ticket')} from Pair cards"
            buttons += [button(label, self.enter_pairs, fresh)] * bool(fresh)
        return join(buttons)

    @action
    def enter_pairs(self, pairs: list[tuple[str, str]]) -> None:
        self.companion.tap(*(Tap("ticket", self.seat, cities) for cities in pairs))

    @action
    def enter_printed(self, ticket: tuple[str, str, int] | None) -> None:
        if ticket:
            self.enter(self.entering, self.seat, ticket[:2], ticket[2])

    @action
    def choose_end(self, side: int, city: str | None) -> None:
        """The second city enters the ticket, unless there is more than one that it could be."""
        red, blue = ends = (self.ends[0], city) if side else (city, self.ends[1])
        points = self._possible_points(ends)
        if not (red and blue) or len(points) > 1:
            self.ends = ends
            return
        self.clear_picks()
        if not points:
            raise InputError(f"No printed ticket {pair((red, blue))} is left to be drawn.")
        self.enter(self.entering, self.seat, (red, blue), points[0])

    def click_end(self, city: str) -> None:
        if all(self.ends):
            self.clear_picks()
        self.choose_end(self.ends.index(None), city)
