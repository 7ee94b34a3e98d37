"""How a player is shown."""

from nbapp.figures.style import SEAT_LETTERS
from nbapp.games.game import Seat
from nbapp.widgets.markup import Html, tag


def token(seat: Seat) -> Html:
    """A player's colour, lettered as their trains are."""
    return tag("span.bl-token", SEAT_LETTERS[seat.colour], cls=f"bl-seat-{seat.colour}", aria_hidden=True)
