"""Passing one screen from person to person, and what is said while nobody at it can move."""

from nbapp.english import listing
from nbapp.session.game_session import GameSession
from nbapp.session.shared.session import SharedGameSession
from nbapp.widgets import Html, button, join, tag
from nbapp.widgets.seats import token

PRIMARY = "bl-button bl-primary"


def handover_screen(session: GameSession) -> Html:
    if session.waiting_for is None:
        return join()
    seat = session.seats[session.waiting_for]
    if session.lingering:
        done = button("Done: hide my cards", session.hide_cards, cls=PRIMARY, aria_keyshortcuts="Enter")
        return tag(".bl-handover.bl-lingering", f"{seat.name} is next.", done)
    reveal = button("Show my cards", session.take_screen, cls=PRIMARY, aria_keyshortcuts="Enter")
    return tag(".bl-handover", token(seat), tag("h2", f"Pass the screen to {seat.name}"), reveal)


def waiting_prompt(session: GameSession, wanted: str) -> Html:
    """`wanted` is the engine's element for the prompt's main sentence."""
    assert session.to_move is not None
    seat = session.seats[session.to_move]
    if session.waiting_for is not None:
        return tag(wanted, session.why_not_act())
    if isinstance(session, SharedGameSession) and session.locked and session.live:
        return join(tag(wanted, session.waiting_line), _moved_seat(session), _absence(session))
    if session.thinking:
        return tag(wanted, f"{seat.name} is thinking…")
    if session.live and session.locked:
        return join(tag(wanted, f"{seat.name} to move."), tag("p.bl-note", session.why_not_act()))
    if session.live and not (seat.bot or session.can_act):
        back = button("Go back to playing", session.look, "own", cls="bl-link")
        return join(tag(wanted, f"{seat.name} to move, but their cards are not on show."), tag("p", back))
    if not session.live:
        onward = button("Go to the latest move", session.go_to_latest, cls="bl-link")
    else:
        onward = button("Let the bots play on", session.play_on, cls="bl-link")
    return join(
        tag(wanted, f"{seat.name} to move."),
        session.can_act and tag("p.bl-note", "Make a move yourself to take over this seat."),
        tag("p", onward),
    )


def _moved_seat(session: SharedGameSession) -> Html | None:
    """Someone else may have moved it while this device slept."""
    moved = [seat.name for seat in session.shared.seats if seat.moved_from == session.visitor]
    if session.seat is not None or not moved:
        return None
    return tag("p.bl-note", f"Your seat, {moved[0]}, has moved to another device. This one only watches.")


def _absence(session: SharedGameSession) -> Html | None:
    if not (names := [session.names[seat] for seat in session.shared.awaited if seat in session.away]):
        return None
    cure = ""
    if session.may_hand_over:
        cure = " Under Players, you can hand a seat to a bot or to another device."
    elif session.seat is not None and session.shared.invites and session.host_seat in session.away:
        cure = " When the host has been away for a minute, you can hand over seats."
    return tag("p.bl-note", f"{listing(names)} {'is' if len(names) == 1 else 'are'} away.{cure}")
