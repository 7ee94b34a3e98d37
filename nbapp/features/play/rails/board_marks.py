"""What the board shows besides its trains: the latest moves, and the half-made one."""

from nbapp.features.play.rails.draft import RailDraft
from nbapp.figures import marks
from nbapp.figures.style import CARD_COLOURS, SEAT_COLOURS, Trace
from nbapp.games.rails.moves import Keep, Station


def latest_marks(draft: RailDraft) -> list[Trace]:
    """A glow under what was claimed or blocked since the viewer last moved, or by the move at the cursor."""
    session, board = draft.session, draft.view.map
    nodes, most = [session.cursor], 3 * session.game.players
    while session.live and nodes[-1].seat != session.seat_shown and nodes[-1].parent and len(nodes) < most:
        nodes.append(nodes[-1].parent)
    placed = [
        e["cities"] for node in nodes for e in node.events if e["type"] in ("claim", "block") and e["cities"]
    ]
    return marks.lit_links(board, {board.track(cities).link for cities in placed}, opacity=0.5)


def draft_marks(draft: RailDraft, explained: bool) -> list[Trace]:
    """With `explained`, a side tab is drawing its own paths."""
    view, board, traces = draft.view, draft.view.map, _unfinished_tickets(draft)
    if view.aim and view.aim.paths and view.aim.ticket:
        traces += marks.lit_links(board, view.aim.links()) + marks.rings(
            board, view.aim.ticket, SEAT_COLOURS["black"]
        )
    if isinstance(draft.move, Keep) and draft.lit is None:
        ways = {link for ticket in draft.move.tickets for link in draft.way(ticket)}
        traces += ([] if explained else marks.lit_links(board, ways, marks.WAY)) + _offered(draft)
    if draft.lit:
        traces += marks.lit_links(board, draft.way(draft.lit), marks.WAY) + marks.rings(
            board, draft.lit.cities
        )
    if draft.track:
        traces += marks.outlined(board, [draft.track])
    if isinstance(draft.move, Station):
        traces += marks.rings(board, [draft.move.city])
    return traces


def unfinished_cities(draft: RailDraft) -> list[str]:
    """Of the viewer's tickets that can still be joined, and are not yet."""
    held = zip(draft.view.tickets, draft.ways, strict=True) if draft.view.step else ()
    return sorted({city for ticket, way in held if way and way[0] for city in ticket.cities})


def _unfinished_tickets(draft: RailDraft) -> list[Trace]:
    """A target on each city, in the viewer's colour."""
    if not (cities := unfinished_cities(draft)):
        return []
    assert draft.view.seat is not None
    return marks.targets(
        draft.view.position, cities, SEAT_COLOURS[draft.session.seats[draft.view.seat].colour]
    )


def _offered(draft: RailDraft) -> list[Trace]:
    """The cities of the red and blue cards, and of the printed tickets chosen so far."""
    board, offer = draft.view.map, draft.offer
    traces = marks.rings(board, {city for i in draft.printed for city in offer.printed[i].cities})
    for colour, cities in (("red", offer.red), ("blue", offer.blue)):
        traces += marks.rings(board, cities, SEAT_COLOURS[colour])
        traces += marks.badges(board, dict.fromkeys(cities, colour[0].upper()), SEAT_COLOURS[colour])
    both = set(offer.red) & set(offer.blue)
    return traces + marks.badges(board, dict.fromkeys(sorted(both), "RB"), CARD_COLOURS["black"])
