"""Blocker: say what you did, and read where the black train goes."""

from __future__ import annotations

from itertools import groupby, islice
from typing import Any

from markupsafe import Markup

from nbapp.app.table.blocking import Blocking
from nbapp.app.table.job import Tap
from nbapp.app.table.tickets import Held
from nbapp.board.map import Track
from nbapp.english import count, listing, pair
from nbapp.figures import marks
from nbapp.figures.board import track_title
from nbapp.figures.style import INK, Trace
from nbapp.games.game import Seat
from nbapp.games.rails import scoring
from nbapp.games.rails.blocker import Aim
from nbapp.games.rails.detours import links_along
from nbapp.games.rails.position import BLACK
from nbapp.widgets.kit import button, icon, select, tag
from nbapp.widgets.score_sheet import fate, loans, outcome, score_sheet
from nbapp.widgets.table.view import Screen, TicketView, ask, route_button, tap_button, unlike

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
        screen: Screen = getattr(self, f"_{self.job.step}")()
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
        words, shown, focus = self._blocked("Then take your turn.") or (
            ask("Your turn", _WANTED),
            [],
            [],
        )
        return Screen(words, controls, shown, ["track", "city"], [self.city] if self.city else focus)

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
            return (
                ask(
                    "Your turn",
                    _WANTED,
                    f"Black is on {pair(track.cities)}.{twin}",
                ),
                shown,
                [],
            )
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
        order = [link for path in paths for link in links_along(board, path)] + links
        tracks = sorted(unlike(aim.tracks(), job.position), key=lambda track: order.index(track.link))
        if len(links) == 1:
            big = f"Black train on {pair(tracks[0].cities)}"
        else:
            big = (
                f"Black train on one of {len(links)} routes" if aim.paths else "Black train on any free route"
            )
        if len(tracks) > MOST_LISTED:
            choices = self.routes_from_city(job.position, lambda track: aim.why_not(track) and "not allowed")
        else:
            by_link = groupby(tracks, lambda track: track.link)
            choices = tag(".tb-choices.tb-large", (_choice(list(twins)) for _, twins in by_link))
        return Screen(
            ask(big, "Place it, then tap where it went.", self._drawn(aim.ticket)),
            [choices, _paths(aim, paths)],
            [*marks.lit_links(board, links, opacity=1), *marks.rings(board, aim.ticket or (), INK)],
            ["track"],
            aim.ticket or (),
        )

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
        track = self.job.board.tracks[number]
        self.on_tap("block" if self.job.step == "block" else "claim", 0, list(track.cities), track.track)

    on_route = on_track

    def on_city(self, city: str) -> None:
        if self.job.step == "turn":
            self.on_from(city)
        else:
            self.tapped_end(city)


def _choice(tracks: list[Track]) -> Markup:
    """One line for a link, with a button for each colour of a double."""
    name = pair(tracks[0].cities)
    if len(tracks) == 1:
        return route_button(tracks[0], name)
    halves = (
        button(
            t.colour, "view", "route", t.id, cls=f"bl-button bl-card-{t.colour}", aria_label=track_title(t)
        )
        for t in tracks
    )
    return tag(".tb-double", tag("strong.bl-grow", name), halves)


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
