"""The box that always says what is wanted next, with the controls for a half-made move."""

from typing import Any

from nbapp.board.map import Track
from nbapp.english import count, pair
from nbapp.features.play.handover import PRIMARY, waiting_prompt
from nbapp.features.play.rails.cards import small_cards, ticket_face
from nbapp.features.play.rails.draft import RailDraft
from nbapp.figures.board import track_title
from nbapp.games.rails.moves import Block, Claim, Station
from nbapp.games.rails.pairing import Offer
from nbapp.games.rails.payment import cards_in_words
from nbapp.games.rails.view import RailView
from nbapp.widgets import Html, button, icon, join, select, tag

MOST_BUTTONS = 10
"""More ways to pay than this go in a list."""


def prompt(draft: RailDraft) -> Html:
    session, view = draft.session, draft.view
    watching = not session.people and draft.move is None and view.step != "keep"
    if not session.can_act or watching:
        return waiting_prompt(session, "p.bl-wanted")
    if draft.moves[0].kind == "pass":
        passing = button("Pass", draft.pass_turn, cls=PRIMARY, aria_keyshortcuts="Enter")
        return join(_say(f"{_whose(draft)} turn, but there is no move to make."), passing)
    body = {"keep": _keep, "tunnel": _tunnel}.get(str(view.step), _confirm if draft.options else _choose)(
        draft
    )
    branching = not session.live and session.people
    return join(
        body, bool(branching) and tag("p.bl-note", "This is an earlier move. Playing here starts a branch.")
    )


def _say(*words: Any) -> Html:
    return tag("p.bl-wanted", words)


def _go(draft: RailDraft, label: str, ready: bool = True) -> Html:
    return button(label, draft.confirm, cls=PRIMARY, aria_keyshortcuts="Enter", aria_disabled=not ready)


def is_last_turn(view: RailView) -> bool:
    """Whether the seat to move has no turn after this one, whatever it does."""
    black_ends = view.rules.blocker and view.position.black_trains - 1 <= view.rules.end_trains
    return view.turns_left is not None or black_ends or view.turns + 1 >= view.rules.turn_limit


def _claim_warning(view: RailView, track: Track) -> str:
    assert view.seat is not None
    left = view.trains[view.seat] - track.spaces
    if left > view.rules.end_trains or is_last_turn(view):
        return ""
    effect = "starts the last round" if view.rules.last_round else "ends the game"
    return f"That leaves {count(left, 'train')}, and {effect}."


def _whose(draft: RailDraft) -> str:
    session, seat = draft.session, draft.view.seat
    assert seat is not None
    return "Your" if session.you == seat else f"{session.names[seat]}’s"


def _choose(draft: RailDraft) -> Html:
    view, whose = draft.view, _whose(draft)
    if view.step == "second_card":
        return _say(f"{whose} second card: take one from the row or the deck.")
    if view.aim:
        drew = f"Black drew {pair(view.aim.ticket)}." if view.aim.ticket else "Black has no ticket to use."
        return join(_say(f"{drew} Pick the route that it blocks."), _lists(draft))
    turn = "last turn" if is_last_turn(view) else "turn"
    stations = any(isinstance(move, Station) for move in draft.moves)
    pick = "pick a route, or a city for a station" if stations else "or pick a route"
    return join(_say(f"{whose} {turn}: draw cards, {pick}."), _lists(draft))


def _lists(draft: RailDraft) -> Html:
    """The same choices as the board offers, for a keyboard or a small screen."""
    board, moves = draft.view.map, draft.moves
    tracks = {board.track(m.cities, m.track) for m in moves if isinstance(m, Claim | Block)}
    routes = {track.id: track_title(track) for track in sorted(tracks, key=lambda track: track.id)}
    titles = list(routes.values())
    for id, title in routes.items():
        routes[id] += f" (track {board.tracks[id].track + 1})" * (titles.count(title) > 1)
    cities = {move.city: move.city for move in moves if isinstance(move, Station)}

    def one(label: str, options: dict[Any, str], chosen: Any, method: Any, key: str) -> Any:
        listed = {None: f"{label} ({len(options)})"} | options
        return bool(options) and select(label, listed, chosen, method, aria_keyshortcuts=key)

    label = "Routes that black may block" if draft.view.aim else "Routes you can claim"
    return tag(
        ".bl-lists",
        one(label, routes, draft.track and draft.track.id, draft.pick_listed_track, "r"),
        one("Stations", cities, getattr(draft.move, "city", None), draft.pick_city, "s"),
    )


def _payments(draft: RailDraft) -> Html:
    ways = dict(enumerate(getattr(move, "paid", {}) for move in draft.options))
    if len(ways) == 1 and not draft.view.tunnel:
        return join()
    if len(ways) > MOST_BUTTONS:
        return select(
            "Pay with",
            {i: f"Pay {cards_in_words(paid)}" for i, paid in ways.items()},
            draft.option,
            draft.pick_payment,
        )
    buttons = (
        button(
            small_cards(paid),
            draft.pick_payment,
            i,
            cls="bl-button bl-way",
            aria_pressed=i == draft.option,
            aria_label=f"Pay {cards_in_words(paid)}",
        )
        for i, paid in ways.items()
    )
    return tag(".bl-row.bl-ways", buttons, role="group", aria_label="Ways to pay")


def _confirm(draft: RailDraft) -> Html:
    move, track = draft.move, draft.track
    cancel = button("Cancel", draft.cancel, aria_keyshortcuts="Escape")
    if isinstance(move, Station):
        asked = f"Build a station in {move.city} with {cards_in_words(move.paid)}?"
        return join(
            _say(asked),
            _lists(draft),
            _payments(draft),
            tag(".bl-row.bl-answers", _go(draft, "Build"), cancel),
        )
    assert track
    if not isinstance(move, Claim):
        return join(
            _say(f"Put black’s train on {track_title(track)}?"),
            _lists(draft),
            tag(".bl-row.bl-answers", _go(draft, "Block"), cancel),
        )
    worth = count(draft.view.map.points[track.spaces], "point")
    risk = track.kind == "tunnel" and tag(
        "p.bl-note", "A tunnel: three cards are shown, and each match costs one more."
    )
    asked = f"Claim {pair(track.cities)} with {cards_in_words(move.paid)}, for {worth}?"
    warning = _claim_warning(draft.view, track)
    return join(
        _say(asked),
        _lists(draft),
        _payments(draft),
        risk,
        warning and tag("p.bl-note.bl-bad", warning),
        tag(".bl-row.bl-answers", _go(draft, "Claim"), cancel),
    )


def _tunnel(draft: RailDraft) -> Html:
    tunnel = draft.view.tunnel
    assert tunnel
    shown = tag("p.bl-row", "The deck showed", (small_cards({card: 1}) for card in tunnel.shown))
    asked = _say(f"The tunnel {pair(tunnel.track.cities)} costs {tunnel.extra} more.")
    leave = button("Take my cards back", draft.leave_tunnel)
    if not draft.options:
        return join(asked, shown, tag("p.bl-note", "You cannot pay that."), tag(".bl-row.bl-answers", leave))
    return join(asked, shown, _payments(draft), tag(".bl-row.bl-answers", _go(draft, "Pay"), leave))


def _asked(offer: Offer) -> str:
    if not offer.red:
        if offer.printed_needed == len(offer.printed):
            return "These tickets must all be kept."
        return f"Choose at least {count(offer.printed_needed, 'ticket')} to keep."
    least = "" if offer.pairs_needed == len(offer.red) else "at least "
    pairs = f"{least}{count(offer.pairs_needed, 'ticket')} by pairing a red card with a blue one."
    return (
        f"Keep {offer.printed_needed} or more printed tickets, and make {pairs}"
        if offer.printed_needed
        else f"Make {pairs}"
    )


def _keep(draft: RailDraft) -> Html:
    offer, move = draft.offer, draft.move
    assert move
    reason = draft.session.why_not(move)
    printed = [
        button(
            ticket_face(ticket, tag("span.bl-tick", icon("check"))),
            draft.toggle_printed,
            i,
            cls="bl-ticket",
            aria_pressed=i in draft.printed,
        )
        for i, ticket in enumerate(offer.printed)
    ]
    kept, explained = len(draft.printed) + len(draft.pairs), [why for _, why in offer.appraise(draft.pairs)]
    return join(
        _say(_asked(offer)),
        bool(printed) and tag(".bl-tickets", printed),
        bool(offer.red) and _pairing(draft),
        tag(
            ".bl-keep.bl-answers",
            _go(draft, f"Keep {kept}" if kept else "Keep", reason is None),
            tag("span.bl-note", reason not in explained and reason),
        ),
    )


def _pairing(draft: RailDraft) -> Html:
    offer, rows = draft.offer, []
    for side, (colour, cities, held) in enumerate(
        (("red", offer.red, draft.red), ("blue", offer.blue, draft.blue))
    ):
        used = {cards[side] for cards in draft.pairs}
        for city in cities:
            cls = f"bl-city bl-city-{colour}" + " bl-used" * (city in used)
            prospect = draft.prospect(colour, city)
            inside = [tag("small", colour, bool(prospect) and [" · ", prospect]), city]
            rows.append(button(inside, draft.pick_card, colour, city, cls=cls, aria_pressed=city == held))
    made = []
    for ticket, reason in offer.appraise(draft.pairs):
        undo = tag("span.bl-tick", icon("close"))
        label = f"{pair(ticket.cities)}, {reason or count(ticket.value, 'point')}. Undo this pair"
        made.append(
            button(
                ticket_face(ticket, undo),
                draft.unpair,
                ticket.cities[0],
                cls="bl-ticket bl-made" + " bl-invalid" * bool(reason),
                aria_label=label,
            )
        )
        made.append(tag("p.bl-note.bl-bad", f"Invalid: {reason}") if reason else join())
    return join(
        tag(".bl-city-cards", rows, style=f"--cards: {len(offer.red)}"),
        bool(made) and tag(".bl-tickets", made),
    )
