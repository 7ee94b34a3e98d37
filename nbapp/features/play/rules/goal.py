"""The part of the rules that stays in sight during a rail game."""

from nbapp.board.map import Map
from nbapp.widgets import Html, tag


def route_points(board: Map) -> Html:
    """For the lengths that this map has."""
    lengths = sorted({track.spaces for track in board.tracks})
    rows = {"Route length": lengths, "Points": [board.points[length] for length in lengths]}
    return tag(
        "table.bl-route-points",
        (
            tag("tr", tag("th", label, scope="row"), (tag("td", number) for number in numbers))
            for label, numbers in rows.items()
        ),
    )


def goal(board: Map) -> Html:
    aim = "most points. Join each ticket’s cities ◉, or lose its value."
    return tag(".bl-goal", tag("p", tag("strong", "Goal:"), " ", aim), route_points(board))
