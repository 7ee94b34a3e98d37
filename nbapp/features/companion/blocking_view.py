"""Blocker: say what you did, and read where the black train goes."""

from __future__ import annotations

from itertools import islice, pairwise
from typing import Any

from markupsafe import Markup

from nbapp.board.map import Track
from nbapp.english import count, listing, pair
from nbapp.errors import refuse
from nbapp.features.companion.blocking import Blocking
from nbapp.features.companion.mode import Tap
from nbapp.features.companion.mode_view import (
    Screen,
    TicketView,
    ask,
    route_button,
    route_label,
    tap_button,
    unlike,
)
from nbapp.features.companion.tickets import Held
from nbapp.figures import marks
from nbapp.figures.style import INK, Trace
from nbapp.games.game import Seat
from nbapp.games.rails import scoring
from nbapp.games.rails.blocker import Aim
from nbapp.games.rails.position import BLACK
from nbapp.widgets import button, icon, join, select, tag
from nbapp.widgets.score_sheet import fate, loans, outcome, score_sheet

YOU = Seat("You", "blue")
MOST_LISTED, MOST_PATHS = 24, 3
_WANTED = "Tap the route you claim, or say what you drew."
_DECKS = {"own_deck": "The companion draws black's tickets", "real_deck": "I draw black's tickets myself"}


class BlockingView(TicketView[Blocking]):
    title = "Blocker"

    @property
    def held(self) -> Held:
        return self.job.held

    @property
    def entering(self) -> str:
        return "black_ticket" if self.job.step == "black_ticket" else "ticket"

    def screen(self) -> Screen:
        screen: Screen = self._confirm() if self.picked else getattr(self, f"_{self.job.step}")()
        board, position = self.job.board, self.job.position
        picked = marks.rings(board, filter(None, [self.city, *self.ends]))
        trains = f"Your trains: {position.trains[0]}. Black's: {position.black_trains}."
        deck = "real_deck" if self.job.state.real_deck else "own_deck"
        log = self.job.log()
        below = [
            self.job.step != "over" and select("Black's tickets", _DECKS, deck, "view", "deck"),
            bool(log)
            and tag(
                "details", tag("summary", "The game so far"), tag("ol", (tag("li", line) for line in log))
            ),
        ]
        return screen._replace(
            controls=[
                screen.controls,
                self.job.begun and tag("p.tb-trains", trains),
                self._tickets(),
                tag(".bl-stack", below),
            ],
            marks=[*marks.pieces(position, [YOU.colour]), *screen.marks, *picked],
        )

    def _tickets(self) -> Any:
        job = self.job
        tickets = self.held.tickets(0)
        if job.step == "over":
            result = job.result()
            statuses = list(map(fate, tickets, result.completed))
        else:
            ways = zip(tickets, scoring.ways_to_finish(job.position, 0, tickets), strict=True)
            statuses = [_need(way) if ticket.valid else fate(ticket, False) for ticket, way in ways]
        forgot = job.step in ("turn", "over") and tag(
            "details", tag("summary", "Add a forgotten ticket"), tag(".bl-stack", self.ticket_entry())
        )
        return tag(".bl-stack", self.ticket_list(statuses, job.step in ("keep", "turn", "over")), forgot)

    def _keep(self) -> Screen:
        begun = self.job.begun
        words = ask(
            "Enter the tickets you kept" if begun else "Enter your tickets",
            "Choose each from the list, or tap its two cities.",
        )
        done = tap_button(
            "Done: black's turn" if begun else "Start the game", Tap("done"), "bl-button bl-primary"
        )
        if not self.held.tickets(0):
            done = join(
                tag("p.bl-note", "Tickets that you do not enter are not scored, and black may draw them."),
                tap_button("Go on without entering any", Tap("done"), "bl-link"),
            )
        ends = marks.rings(self.job.board, {city for t in self.held.tickets(0) for city in t.cities}, INK)
        return Screen(words, [self.ticket_entry(), self.paired_offers(), done], ends, ["city"])

    def _turn(self) -> Screen:
        job = self.job
        drew = [
            tap_button("Drew cards", Tap("cards"), "bl-button bl-primary"),
            tap_button("Drew tickets", Tap("tickets")),
        ]
        station = bool(job.position.stations_left(0)) and self.city_list(
            "Built a station in", None, "station"
        )
        controls = [tag(".tb-even", drew), self.routes_from_city(job.position, self._why_shut), station]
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
        name, claim = pair(self.picked[0].cities), self.job.step == "turn"
        words = (
            ask(f"Claim {name}?")
            if claim
            else ask(f"Which track of {name}?", "Tap the one with black's train.")
        )
        choices = (route_button(track, f"Claim {name}" if claim else name) for track in self.picked)
        controls = [tag(".tb-choices.tb-large", choices), button("Back", "view", "link", None)]
        return Screen(words, controls, marks.outlined(self.job.board, self.picked), ["track"], board=claim)

    def _why_shut(self, track: Track) -> str | None:
        if self.job.position.why_not_claim(0, track) is None:
            return None
        return {BLACK: "blocked", 0: "yours", None: "not open to you"}[self.job.position.owner(track)]

    def _blocked(self, then: str) -> tuple[Markup, list[Trace], list[str]] | None:
        """What black has just done: in large words, unless the person chose it."""
        job, block = self.job, self.job.last_block
        if block is None:
            return None
        if block["cities"] is None:
            return ask("Put a black train back in the box", then, "No link is free."), [], []
        track = job.board.track(block["cities"], block["track"])
        shown = marks.outlined(job.board, [track])
        twin = " The other half of the double stays open." * block["twin_open"]
        if job.rules.segment == "player":
            return ask("Your turn", _WANTED, f"Black is on {pair(track.cities)}.{twin}"), shown, []
        shown += marks.lit_path(job.board, block["path"] or ()) + marks.rings(
            job.board, block["ticket"] or (), INK
        )
        colours = {other.colour for other in job.board.links[track.link].tracks}
        big = f"Black train on {pair(track.cities)}" + f", {track.colour}" * (len(colours) > 1)
        return ask(big, then, self._drawn(block["ticket"]) + twin), shown, block["cities"]

    def _drawn(self, ticket: Any) -> str:
        drew = f"Black drew {pair(ticket)}." if ticket else "No ticket gives black a free link."
        return f"{self.job.last_turn} {drew}"

    def _black_ticket(self) -> Screen:
        job = self.job
        what = "a red and a blue card" if job.rules.uses_random else "a ticket"
        before = f"Nothing to block for {listing(map(pair, job.skipped))}." if job.skipped else job.last_turn
        return Screen(
            ask(f"Draw {what} for black", "Enter it, then discard it.", before),
            self.ticket_entry(),
            (),
            ["city"],
        )

    def _block(self) -> Screen:
        job, aim = self.job, self.job.aim
        assert aim
        board, links = job.board, aim.links()
        paths = list(islice(aim.paths.paths(), MOST_PATHS)) if aim.paths else []
        steps = _in_path_order(aim)
        if len(links) == 1:
            big = f"Black train on {pair(steps[links[0]])}"
        else:
            big = (
                f"Black train on one of {len(links)} routes" if aim.paths else "Black train on any free route"
            )
        if len(links) > MOST_LISTED:
            choices = self.routes_from_city(job.position, lambda track: aim.why_not(track) and "not allowed")
        else:
            rows = (_choice(self._tracks_of(link), pair(cities)) for link, cities in steps.items())
            choices = tag(".tb-choices.tb-large", rows)
        return Screen(
            ask(big, "Place it, then tap where it went.", self._drawn(aim.ticket)),
            [choices, _paths(aim, paths)],
            [*marks.lit_links(board, links, opacity=1), *marks.rings(board, aim.ticket or (), INK)],
            ["track"],
            aim.ticket or (),
        )

    def _tracks_of(self, link: int | None) -> list[Track]:
        """Those that black's train may take."""
        aim = self.job.aim
        return unlike((t for t in (aim.tracks() if aim else ()) if t.link == link), self.job.position)

    def _over(self) -> Screen:
        job, result = self.job, self.job.result()
        words, shown, _ = (job.rules.segment != "player" and self._blocked("")) or (None, [], [])
        return Screen(
            [words, ask(outcome([result], [YOU], []), job.log()[-1].partition(". ")[0] + ".")],
            [score_sheet([result], [YOU], job.rules, []), loans(job.position.stations[0], result)],
            shown,
        )

    def on_deck(self, deck: str) -> None:
        self.on_tap(deck, 0, [], None)

    def on_station(self, city: str | None) -> None:
        if city:
            self.on_tap("station", 0, [city], None)

    def on_track(self, number: int) -> None:
        """A finger on the board can stray, so a claim made there takes a second tap."""
        track = self.job.board.tracks[number]
        if self.job.step != "turn" or self.picked == [track]:
            self.on_route(number)
        else:
            refuse(self.job.position.why_not_claim(0, track))
            self.picked = [track]

    def on_link(self, link: int | None) -> None:
        self.picked = self._tracks_of(link)
        if len(self.picked) == 1:
            self.on_route(self.picked[0].id)

    def on_route(self, number: int) -> None:
        track = self.job.board.tracks[number]
        self.on_tap("block" if self.job.step == "block" else "claim", 0, list(track.cities), track.track)

    def on_city(self, city: str) -> None:
        if self.job.step == "turn":
            self.on_from(city)
        else:
            self.tapped_end(city)


def _in_path_order(aim: Aim) -> dict[int, tuple[str, str]]:
    """Black's free links, each with its cities in the order that they are passed, path after path."""
    board, free = aim.position.map, aim.links()
    paths = islice(aim.paths.paths(), 10 * MOST_LISTED) if aim.paths else ()
    steps = {board.track(step).link: step for path in paths for step in pairwise(path)}
    steps |= {link: board.links[link].cities for link in free if link not in steps}
    return {link: step for link, step in steps.items() if link in free}


def _choice(tracks: list[Track], name: str) -> Markup:
    """One button for a link, even a double."""
    return button(route_label(tracks, name), "view", "link", tracks[0].link, cls="tb-route")


def _need(way: tuple[int, list[int]] | None) -> Markup:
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
