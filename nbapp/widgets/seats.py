"""How a player is shown."""

from markupsafe import Markup

from nbapp.figures.style import SEAT_LETTERS
from nbapp.games.game import Seat
from nbapp.widgets.markup import tag


def token(seat: Seat) -> Markup:
    """A player's colour, lettered as their trains are."""
    return tag("span.bl-token", SEAT_LETTERS[seat.colour], cls=f"bl-seat-{seat.colour}", aria_hidden=True)
