"""The players, the viewer's tickets, and at the end how each score adds up."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from nbapp.board.map import Ticket
from nbapp.english import count, listing, pair
from nbapp.features.play.house_rules import house_rules
from nbapp.features.play.rails.cards import small_cards, ticket_face
from nbapp.features.play.rails.draft import RailDraft
from nbapp.features.play.rules.goal import goal
from nbapp.games.rails.cards import FULL_DECK
from nbapp.games.rails.payment import cards_in_words
from nbapp.games.rails.scoring import Result
from nbapp.games.rails.words import ENDINGS
from nbapp.games.settings import in_words
from nbapp.session import bests
from nbapp.widgets import Html, button, data_table, join, tag
from nbapp.widgets.score_sheet import fate, loans, outcome, score_sheet
from nbapp.widgets.seats import token


def standing(draft: RailDraft) -> Html:
    if draft.view.step is None:
        return join(_all_tickets(draft, draft.results), _rules(draft))
    parts = [goal(draft.view.map), _players(draft), _tickets(draft)]
    if draft.view.offer:  # the prompt is then tall, and the tickets held matter most
        parts.insert(0, parts.pop())
    return join(
        parts,
        draft.session.sees_all and _hidden(draft),
        _rules(draft),
    )


def _players(draft: RailDraft) -> Html:
    view, rows = draft.view, []
    stations = view.rules.stations > 0
    for i, seat in enumerate(draft.session.seats):
        name = tag(
            "span.bl-player",
            token(seat),
            seat.name,
            seat.bot and tag("span.bl-note", seat.bot),
            cls="bl-to-move" if i == view.to_move else None,
        )
        rows.append(
            [name, view.scores[i], view.trains[i], view.hand_sizes[i], view.ticket_counts[i]]
            + [view.position.stations_left(i)] * stations
        )
    if view.rules.blocker:
        black = tag("span.bl-player", tag("span.bl-token.bl-seat-black", "×", aria_hidden=True), "Black")
        rows.append([black, "", view.position.black_trains, "", ""] + [""] * stations)
    return data_table(
        ["", "Points", "Trains", "Cards", "Tickets"] + ["Stations"] * stations, rows, "bl-players"
    )


def _ticket(draft: RailDraft, seat: int, place: int, ticket: Ticket, status: Html) -> Html:
    return button(
        ticket_face(ticket, status),
        draft.light_ticket,
        seat,
        place,
        cls="bl-ticket",
        aria_pressed=ticket == draft.lit,
    )


def ticket_status(ticket: Ticket, way: tuple[int, list[int]] | None, trains: int) -> Html:
    if way is None:
        return tag("span.bl-bad", "cut off" if ticket.valid else "invalid")
    if way[0] == 0:
        return fate(ticket, True)
    return tag("span", f"needs {count(way[0], 'train')}", cls="bl-bad" if way[0] > trains else "bl-note")


def _tickets(draft: RailDraft) -> Any:
    view, rows = draft.view, []
    if view.seat is None or not view.tickets:
        return None
    for i, (ticket, way) in enumerate(zip(view.tickets, draft.ways, strict=True)):
        rows.append(_ticket(draft, view.seat, i, ticket, ticket_status(ticket, way, view.trains[view.seat])))
    return tag(".bl-tickets", rows, role="group", aria_label="Tickets held")


def _hidden(draft: RailDraft) -> Html:
    def cards(hand: Mapping[str, int]) -> Html:
        held = {card: number for card, number in hand.items() if number}
        return tag("span", small_cards(held), role="img", aria_label=cards_in_words(held) or "no cards")

    view, views = draft.view, [draft.session.view_of(seat) for seat in range(len(draft.view.trains))]
    seats = [
        tag(
            "p",
            tag("strong", name),
            " ",
            cards(other.hand),
            " ",
            listing(f"{pair(t.cities)} ({t.value})" for t in other.tickets),
        )
        for name, other in zip(draft.session.names, views, strict=True)
        if other.seat != view.seat
    ]
    heaps = [view.row, view.discards, *(other.hand for other in views)]
    heaps += [view.tunnel.paid, view.tunnel.shown] if view.tunnel else []
    deck = tag(
        "p", tag("strong", "Deck"), " ", cards(Counter(FULL_DECK) - sum(map(Counter, heaps), Counter()))
    )
    return tag(
        "details.bl-small", tag("summary", "Hidden cards"), seats, deck, open=draft.session.viewer == "all"
    )


def _rules(draft: RailDraft) -> Html:
    game = draft.session.game
    changed = bests.changed_settings(game)
    rows = [
        [tag("strong" if name in changed else "span", label), value]
        for name, (label, value) in in_words(game.variant.settings, game.settings).items()
    ]
    deal = (
        f", deal {game.seed}"
        if draft.session.ended and not (draft.session.locked or game.start_position)
        else ""
    )
    title = "; ".join(
        filter(
            None,
            [
                f"{game.variant.title} on {game.material.name}{deal}",
                bests.rules_text(game),
                *game.house_rules.names,
            ],
        )
    )
    credit = tag("p.bl-note", game.material.credit)
    return tag(
        "details.bl-small.bl-rules",
        tag("summary", title),
        house_rules(game),
        data_table(["Setting", "Value"], rows),
        credit,
    )


def ending(draft: RailDraft, after_game: Html | None = None) -> Html:
    session, end = draft.session, draft.session.cursor.events[-1]
    results, seats, winners, finished = (
        draft.results,
        session.seats,
        end["winners"],
        end["reason"] != "turn_limit",
    )
    return join(
        tag("h2", outcome(results, seats, winners) if finished else "Unfinished at the turn limit."),
        bool(session.verdict) and tag("p", session.verdict),
        after_game,
        score_sheet(results, seats, draft.view.rules, winners),
        tag(
            "p.bl-note",
            f"The house rule {end['rule']} ended the game." if "rule" in end else ENDINGS[end["reason"]],
        ),
    )


def _all_tickets(draft: RailDraft, results: list[Result]) -> Html:
    def one(seat: int) -> Html:
        result = results[seat]
        held = enumerate(zip(result.tickets, result.completed, strict=True))
        rows = [_ticket(draft, seat, place, ticket, fate(ticket, done)) for place, (ticket, done) in held]
        who = draft.session.seats[seat]
        title = f"{who.name}{f' ({who.bot})' * bool(who.bot)}: {sum(result.completed)} of {count(len(rows), 'ticket')}"
        title += f", {count(draft.view.trains[seat], 'train')} left"
        borrowed = loans(draft.view.position.stations[seat], result)
        return tag(
            "details", tag("summary", title), tag(".bl-tickets", rows), borrowed, open=len(results) == 1
        )

    return join(map(one, draft.open_seats))
