"""The start screen's part: seats marked Invite, and dealing a game that has some."""

from collections.abc import Sequence

from nbapp.errors import refuse
from nbapp.features.play.start_form import INVITE, StartForm
from nbapp.features.play.together.join import NAME_FIELD
from nbapp.games.game import Game, Seat
from nbapp.session.names import distinct_name
from nbapp.session.shared.codes import can_invite
from nbapp.session.shared.summary import SharedSeat
from nbapp.static_site import why_not_here
from nbapp.widgets import Html, join, labelled, tag, text_field

THIS_MACHINE_ONLY = (
    "Only this computer can reach this page. To let others on your network in, stop Branchline and "
    "start it again with:\npython run.py serve --host 0.0.0.0"
)
ONE_SEAT_HERE = "With guests, each person needs a device of their own. Change all but one Person to Invite."


def why_not_invite(seats: Sequence[Seat]) -> str | None:
    if not can_invite():
        return why_not_here("Playing on several devices") or THIS_MACHINE_ONLY
    return ONE_SEAT_HERE if sum(seat.bot is None for seat in seats) > 1 else None


def invite_fields(form: StartForm) -> Html:
    """They take the place of the deal number, which would tell the host every hand."""
    if reason := why_not_invite(form.seats):
        return tag("p.bl-note.bl-bad", reason, role="status", style="white-space: pre-line")
    browser, own = form.browser, next((seat for seat in form.seats if seat.bot is None), None)
    asked = own and not browser.fixed_name
    field = own and text_field(
        "Your nickname", form.nickname, form.enter_nickname, placeholder=own.colour.title(), **NAME_FIELD
    )
    return join(
        labelled("Your nickname", field) if asked else None,
        tag("p.bl-note", "Start gives you a link for your guests. Nobody knows the deal until the end."),
    )


def start_shared(form: StartForm, pattern: Game) -> None:
    refuse(why_not_invite(form.seats))
    browser, seats = form.browser, list[SharedSeat]()
    for seat in form.seats:
        name = seat.colour.title()
        if seat.bot is None:
            others = (other.colour for other in form.seats if other is not seat)
            name = distinct_name(browser.fixed_name or form.nickname or name, others)
            seats.append(SharedSeat(name, seat.colour, browser.data.id))
        else:
            seats.append(SharedSeat(name, seat.colour, bot=None if seat.bot == INVITE else seat.bot))
    browser.open_shared(browser.shared.create(pattern, seats, browser.data.id).id)
