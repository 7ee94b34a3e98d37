"""What the three jobs' views share: a screen, and ways to pick a city, a route or a ticket with a thumb."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from markupsafe import Markup

from nbapp.alphabet import alphabetical
from nbapp.board.map import Ticket, Track
from nbapp.english import count, listing, pair
from nbapp.errors import InputError
from nbapp.features.companion.companion import Companion
from nbapp.features.companion.mode import CompanionMode, Tap
from nbapp.features.companion.tickets import Held, entered
from nbapp.figures.board import track_title
from nbapp.figures.style import Trace
from nbapp.games.rails.position import Position
from nbapp.widgets import button, icon, join, select, tag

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


def ask(big: Any, small: Any = None, before: Any = None) -> Markup:
    return tag(
        ".tb-words", before and tag("p", before), tag("h2", big), small and tag("p", small), role="status"
    )


def tap_button(label: Any, tap: Tap, cls: str = "bl-button", **attributes: Any) -> Markup:
    return button(label, "view", "tap", tap.kind, tap.seat, tap.cities, tap.number, cls=cls, **attributes)


def ticket_line(ticket: Ticket, *after: Any, reason: str | None = None) -> Markup:
    points = tag("span.tb-points", "−" * (ticket.value > 0 and not ticket.valid), ticket.value)
    return tag(
        "span.tb-slip",
        points,
        tag("span.bl-grow", pair(ticket.cities), reason and tag("small.bl-bad", reason)),
        after,
    )


def route_label(tracks: Sequence[Track], name: str, note: Any = None) -> list[Markup]:
    """`name` is the route's two cities, or just its far end."""
    first, colours = tracks[0], listing((track.colour for track in tracks), "or")
    kind = f" {first.kind}" * (first.kind != "plain")
    return [
        tag("span.tb-points", first.spaces, cls=f"bl-card-{first.colour}"),
        tag("span.bl-grow", tag("strong", name), tag("small", colours + kind, note and [", ", note])),
    ]


def route_button(track: Track, name: str, note: Any = None, **attributes: Any) -> Markup:
    label = route_label([track], name, note)
    return button(
        label, "view", "route", track.id, cls="tb-route", aria_label=track_title(track), **attributes
    )


def unlike(tracks: Iterable[Track], position: Position) -> list[Track]:
    """Without the second of two tracks that nobody could tell apart."""
    found: dict[object, Track] = {}
    for t in tracks:
        found.setdefault((t.link, t.colour, t.spaces, t.kind, position.owner(t)), t)
    return list(found.values())


class ModeView(Generic[J]):
    """Turns a job into a screen. Its `on_...` methods are the screen's actions."""

    title: ClassVar[str]

    def __init__(self, companion: Companion) -> None:
        self.companion = companion
        self.forget()

    def forget(self) -> None:
        """Drop what is half picked."""
        self.city: str | None = None
        """The city whose routes are listed."""
        self.ends: list[str | None] = [None, None]
        """The cities of the ticket being entered."""
        self.picked: list[Track] = []
        """The tracks that wait for one more tap."""

    @property
    def job(self) -> J:
        if self.companion.job is None:
            raise InputError(self.companion.problem)
        return cast(J, self.companion.job)

    @property
    def seat(self) -> int:
        return self.companion.seat

    def screen(self) -> Screen:
        raise NotImplementedError

    def on_tap(self, kind: str, seat: int, cities: list[str], number: int | None) -> None:
        self.companion.tap(Tap(kind, seat, tuple(cities), number))
        self.forget()

    def on_seat(self, seat: int) -> None:
        self.forget()
        self.companion.choose_seat(seat)

    def on_players(self, players: int) -> None:
        self.companion.configure(players=players)

    def players_list(self, after: str = "") -> Any:
        setup = self.job.setup
        counts = {n: count(n, "player") + after for n in self.job.player_counts(self.job.board, setup.game)}
        return len(counts) > 1 and select("Players", counts, setup.players, "view", "players")

    def city_list(self, label: str, chosen: str | None, *action: Any, **attributes: Any) -> Markup:
        names = {city: city for city in alphabetical(self.job.board.cities)}
        return select(label, {None: f"{label}…"} | names, chosen, "view", *action, **attributes)

    def routes_from_city(self, position: Position, note: Callable[[Track], Any]) -> Markup:
        """A list of cities, and a button for each route of the chosen one."""
        board, buttons = position.map, []
        for other, link in board.neighbours[board.city(self.city)] if self.city else ():
            for track in unlike(board.links[link].tracks, position):
                mine = position.owner(track) == self.seat
                buttons.append(route_button(track, board.cities[other], note(track), aria_pressed=mine))
        return join(self.city_list("Routes from a city", self.city, "from"), tag(".tb-choices", buttons))

    def on_from(self, city: str | None) -> None:
        self.city = city


class TicketView(ModeView[J]):
    """A view in which tickets are entered: from a list, or by their two cities."""

    @property
    def held(self) -> Held:
        raise NotImplementedError

    @property
    def entering(self) -> str:
        """The kind of tap that an entered ticket makes."""
        return "ticket"

    def ticket_entry(self) -> Markup:
        # Under both its cities, since a card may name either first.
        printed = {
            f"{pair(cities)} ({ticket.value})": (*cities, ticket.value)
            for ticket in self.held.unheld()
            for cities in (ticket.cities, ticket.cities[::-1])
        }
        options = {None: "Printed ticket…"} | {printed[label]: label for label in alphabetical(printed)}
        ends = (
            self.city_list(f"{colour.title()} city", self.ends[side], "end", side, cls=f"tb-{colour}-list")
            for side, colour in enumerate(("red", "blue"))
        )
        return join(
            bool(printed) and select("Printed ticket", options, None, "view", "printed"),
            self.job.rules.uses_random and tag(".tb-even", ends),
        )

    def ticket_list(self, statuses: Sequence[Any], removable: bool = True) -> Markup:
        """The seat's tickets, each with its status. The newest is first, next to where it was entered."""
        lines = []
        for (ticket, reason), status in zip(self.held.of(self.seat), statuses, strict=True):
            label = f"Remove {pair(ticket.cities)}"
            remove = tap_button(
                icon("close"), entered("drop", self.seat, ticket), "bl-quiet", aria_label=label
            )
            lines.append(ticket_line(ticket, status, removable and remove, reason=reason))
        return tag(".tb-slips", lines[::-1], role="group", aria_label="Tickets held")

    def paired_offers(self) -> Markup:
        """Random tickets that were kept under Pair cards need not be entered again."""
        hands = self.companion.paired() if self.job.rules.uses_random else []
        buttons = []
        for seat, pairs in enumerate(hands):
            fresh = [cities for cities in pairs if not any(cities in held for held in self.held.pairs)]
            whose = f"Player {seat + 1}'s" if len(hands) > 1 else "your"
            label = f"Add {whose} {count(len(fresh), 'ticket')} from Pair cards"
            buttons += [button(label, "view", "pairs", fresh)] * bool(fresh)
        return join(buttons)

    def on_pairs(self, pairs: list[list[str]]) -> None:
        self.companion.tap(*(Tap("ticket", self.seat, tuple(cities)) for cities in pairs))

    def on_printed(self, ticket: list[Any] | None) -> None:
        if ticket:
            self.on_tap(self.entering, self.seat, ticket[:2], ticket[2])

    def on_end(self, side: int, city: str | None) -> None:
        self.ends[side] = city
        red, blue = self.ends
        if not (red and blue):
            return
        self.forget()
        points = None
        if not self.job.rules.uses_random:
            points = next((t.value for t in self.held.unheld() if set(t.cities) == {red, blue}), None)
            if points is None:
                raise InputError(f"No printed ticket {pair((red, blue))} is left to be drawn.")
        self.on_tap(self.entering, self.seat, [red, blue], points)

    def tapped_end(self, city: str) -> None:
        self.on_end(self.ends.index(None), city)
