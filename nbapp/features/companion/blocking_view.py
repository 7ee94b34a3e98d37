"""Blocker: say what you did, and read where the black train goes."""

from __future__ import annotations

from itertools import islice, pairwise
from typing import Any

from nbapp.board.map import Track
from nbapp.english import count, listing, pair
from nbapp.errors import refuse
from nbapp.features.companion.blocking import Blocking
from nbapp.features.companion.mode import Tap
from nbapp.features.companion.mode_view import (
    Screen,
    TicketEntryView,
    ask,
    distinct_tracks,
    route_label,
)
from nbapp.features.companion.tickets import HeldTickets
from nbapp.figures import marks
from nbapp.figures.style import INK, Trace
from nbapp.games.game import Seat
from nbapp.games.rails import scoring
from nbapp.games.rails.blocker import Aim
from nbapp.games.rails.position import BLACK
from nbapp.widgets import Html, action, button, icon, join, select, tag
from nbapp.widgets.score_sheet import fate, loans, outcome, score_sheet

YOU = Seat("You", "blue")
MOST_LISTED, MOST_PATHS = 24, 3
_WANTED = "Tap the route you claim, or say what you drew."
_DECKS = {"own_deck": "The companion draws black's tickets", "real_deck": "I draw black's tickets myself"}


class BlockingView(TicketEntryView[Blocking]):
    title = "Blocker"

    @property
    def held(self) -> HeldTickets:
        return self.mode.held

    @property
    def entering(self) -> str:
        return "black_ticket" if self.mode.step == "black_ticket" else "ticket"

    def screen(self) -> Screen:
        screen: Screen = self._confirm() if self.picked else getattr(self, f"_{self.mode.step}")()
        board, position = self.mode.board, self.mode.position
        picked = marks.rings(board, filter(None, [self.city, *self.ends]))
        trains = f"Your trains: {position.trains[0]}. Black's: {position.black_trains}."
        deck = "real_deck" if self.mode.state.real_deck else "own_deck"
        log = self.mode.log()
        below = [
            self.mode.step != "over" and select("Black's tickets", _DECKS, deck, self.choose_deck),
            bool(log)
            and tag(
                "details", tag("summary", "The game so far"), tag("ol", (tag("li", line) for line in log))
            ),
        ]
        return screen._replace(
            controls=[
                screen.controls,
                self.mode.begun and tag("p.tb-trains", trains),
                self._tickets(),
                tag(".bl-stack", below),
            ],
            marks=[*marks.pieces(position, [YOU.colour]), *screen.marks, *picked],
        )

    def _tickets(self) -> Any:
        mode = self.mode
        tickets = self.held.tickets(0)
        if mode.step == "over":
            result = mode.result()
            statuses = list(map(fate, tickets, result.completed))
        else:
            ways = zip(tickets, scoring.ways_to_finish(mode.position, 0, tickets), strict=True)
            statuses = [_need(way) if ticket.valid else fate(ticket, False) for ticket, way in ways]
        forgot = mode.step in ("turn", "over") and tag(
            "details", tag("summary", "Add a forgotten ticket"), tag(".bl-stack", self.ticket_entry())
        )
        return tag(".bl-stack", self.ticket_list(statuses, mode.step in ("keep", "turn", "over")), forgot)

    def _keep(self) -> Screen:
        begun = self.mode.begun
        words = ask(
            "Enter the tickets you kept" if begun else "Enter your tickets",
            "Choose each from the list, or tap its two cities.",
        )
        done = self.tap_button(
            "Done: black's turn" if begun else "Start the game", Tap("done"), "bl-button bl-primary"
        )
        if not self.held.tickets(0):
            done = join(
                tag("p.bl-note", "Tickets that you do not enter are not scored, and black may draw them."),
                self.tap_button("Go on without entering any", Tap("done"), "bl-link"),
            )
        ends = marks.rings(self.mode.board, {city for t in self.held.tickets(0) for city in t.cities}, INK)
        return Screen(words, [self.ticket_entry(), self.paired_offers(), done], ends, ["city"])

    def _turn(self) -> Screen:
        mode = self.mode
        drew = [
            self.tap_button("Drew cards", Tap("cards"), "bl-button bl-primary"),
            self.tap_button("Drew tickets", Tap("tickets")),
        ]
        station = bool(mode.position.stations_left(0)) and self.city_list(
            "Built a station in", None, self.enter_station
        )
        controls = [tag(".tb-even", drew), self.routes_from_city(mode.position, self._why_closed), station]
        words, shown, focus = self._blocked("Then take your turn.") or (ask("Your turn", _WANTED), [], [])
        return Screen(
            words,
            controls,
            shown,
            ["track", "city"],
            [self.city] if self.city else focus,
            board=not self.city,
        )

    def _confirm(self) -> Screen:
        """A claim turns black's ticket over, which no undo can hide again."""
        name, claim = pair(self.picked[0].cities), self.mode.step == "turn"
        words = (
            ask(f"Claim {name}?")
            if claim
            else ask(f"Which track of {name}?", "Tap the one with black's train.")
        )
        choices = (self.route_button(track, f"Claim {name}" if claim else name) for track in self.picked)
        controls = [tag(".tb-choices.tb-large", choices), button("Back", self.choose_link, None)]
        return Screen(words, controls, marks.outlined(self.mode.board, self.picked), ["track"], board=claim)

    def _why_closed(self, track: Track) -> str | None:
        if self.mode.position.why_not_claim(0, track) is None:
            return None
        return {BLACK: "blocked", 0: "yours", None: "not open to you"}[self.mode.position.owner(track)]

    def _blocked(self, then: str) -> tuple[Html, list[Trace], list[str]] | None:
        """What black has just done: in large words, unless the person chose it."""
        mode, block = self.mode, self.mode.last_block
        if block is None:
            return None
        if block["cities"] is None:
            return ask("Put a black train back in the box", then, "No link is free."), [], []
        track = mode.board.track(block["cities"], block["track"])
        shown = marks.outlined(mode.board, [track])
        twin = " The other half of the double stays open." * block["twin_open"]
        if mode.rules.segment == "player":
            return ask("Your turn", _WANTED, f"Black is on {pair(track.cities)}.{twin}"), shown, []
        shown += marks.lit_path(mode.board, block["path"] or ()) + marks.rings(
            mode.board, block["ticket"] or (), INK
        )
        colours = {other.colour for other in mode.board.links[track.link].tracks}
        big = f"Black train on {pair(track.cities)}" + f", {track.colour}" * (len(colours) > 1)
        return ask(big, then, self._drawn(block["ticket"]) + twin), shown, block["cities"]

    def _drawn(self, ticket: Any) -> str:
        drew = f"Black drew {pair(ticket)}." if ticket else "No ticket gives black a free link."
        return f"{self.mode.last_turn} {drew}"

    def _black_ticket(self) -> Screen:
        mode = self.mode
        what = "a red and a blue card" if mode.rules.uses_random else "a ticket"
        before = (
            f"Nothing to block for {listing(map(pair, mode.skipped))}." if mode.skipped else mode.last_turn
        )
        return Screen(
            ask(f"Draw {what} for black", "Enter it, then discard it.", before),
            self.ticket_entry(),
            (),
            ["city"],
        )

    def _block(self) -> Screen:
        mode, aim = self.mode, self.mode.aim
        assert aim
        board, links = mode.board, aim.links()
        paths = list(islice(aim.paths.paths(), MOST_PATHS)) if aim.paths else []
        steps = _in_path_order(aim)
        if len(links) == 1:
            big = f"Black train on {pair(steps[links[0]])}"
        else:
            big = (
                f"Black train on one of {len(links)} routes" if aim.paths else "Black train on any free route"
            )
        if len(links) > MOST_LISTED:
            choices = self.routes_from_city(mode.position, lambda track: aim.why_not(track) and "not allowed")
        else:
            rows = (self._link_button(link, pair(cities)) for link, cities in steps.items())
            choices = tag(".tb-choices.tb-large", rows)
        return Screen(
            ask(big, "Place it, then tap where it went.", self._drawn(aim.ticket)),
            [choices, _paths(aim, paths)],
            [*marks.lit_links(board, links, opacity=1), *marks.rings(board, aim.ticket or (), INK)],
            ["track"],
            aim.ticket or (),
        )

    def _link_button(self, link: int, name: str) -> Html:
        """One button for a link, even a double."""
        return button(route_label(self._tracks_of(link), name), self.choose_link, link, cls="tb-route")

    def _tracks_of(self, link: int | None) -> list[Track]:
        """Those that black's train may take."""
        aim = self.mode.aim
        return distinct_tracks(
            (t for t in (aim.tracks() if aim else ()) if t.link == link), self.mode.position
        )

    def _over(self) -> Screen:
        mode, result = self.mode, self.mode.result()
        words, shown, _ = (mode.rules.segment != "player" and self._blocked("")) or (None, [], [])
        return Screen(
            [words, ask(outcome([result], [YOU], []), mode.log()[-1].partition(". ")[0] + ".")],
            [score_sheet([result], [YOU], mode.rules, []), loans(mode.position.stations[0], result)],
            shown,
        )

    @action
    def choose_deck(self, deck: str) -> None:
        self.enter(deck, 0, [])

    @action
    def enter_station(self, city: str | None) -> None:
        if city:
            self.enter("station", 0, [city])

    def click_track(self, track: Track) -> None:
        """A finger on the board can stray, so a claim made there takes a second tap."""
        if self.mode.step != "turn" or self.picked == (track,):
            self.choose_route(track.id)
        else:
            refuse(self.mode.position.why_not_claim(0, track))
            self.picked = (track,)

    @action
    def choose_link(self, link: int | None) -> None:
        if len(tracks := self._tracks_of(link)) == 1:
            self.choose_route(tracks[0].id)
        else:
            self.picked = tuple(tracks)

    @action
    def choose_route(self, number: int) -> None:
        track = self.mode.board.tracks[number]
        self.enter("block" if self.mode.step == "block" else "claim", 0, list(track.cities), track.track)

    def click_city(self, city: str) -> None:
        if self.mode.step == "turn":
            self.list_routes(city)
        else:
            self.click_end(city)


def _in_path_order(aim: Aim) -> dict[int, tuple[str, str]]:
    """Black's free links, each with its cities in the order that they are passed, path after path."""
    board, free = aim.position.map, aim.links()
    paths = islice(aim.paths.paths(), 10 * MOST_LISTED) if aim.paths else ()
    steps = {board.track(step).link: step for path in paths for step in pairwise(path)}
    steps |= {link: board.links[link].cities for link in free if link not in steps}
    return {link: step for link, step in steps.items() if link in free}


def _need(way: tuple[int, list[int]] | None) -> Html:
    if way is None:
        return tag("span.bl-bad", "cut off")
    return tag("span.bl-note", f"needs {way[0]}") if way[0] else tag("span.bl-good", icon("check"), "done")


def _paths(aim: Aim, first: list[tuple[str, ...]]) -> Any:
    """Why these routes."""
    if not aim.paths:
        return None
    detour = aim.paths.spaces > aim.position.map.distance(first[0][0], first[0][-1])
    tie = "Black's path" if aim.paths.count == 1 else f"{aim.paths.count:,} paths tie"
    more = aim.paths.count - len(first)
    return tag(
        ".bl-note",
        tag("p", "Shorter paths are occupied. " * detour, f"{tie}, at {count(aim.paths.spaces, 'space')}:"),
        (tag("p", " – ".join(path)) for path in first),
        bool(more) and tag("p", f"and {more:,} more."),
    )
