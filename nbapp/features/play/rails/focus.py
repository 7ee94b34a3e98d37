"""Which of the marks on a zoomed board to keep in view."""

from collections.abc import Sequence

from nbapp.features.play.rails.draft import RailDraft
from nbapp.figures import marks
from nbapp.figures.style import Trace
from nbapp.games.rails.moves import Keep, Station


class BoardFocus:
    """The board follows whatever changed last: a picked route, a ticket, a side tab's marks or the latest train."""

    def __init__(self) -> None:
        self._subjects: list[Sequence[Trace]] = []
        self._followed: int | None = None

    def follow(self, draft: RailDraft, explained: Sequence[Trace]) -> Sequence[Trace]:
        board = draft.view.map
        points = [_picked(draft), draft.focus, _deciding(draft), _latest(draft)]
        subjects: list[Sequence[Trace]] = [marks.rings(board, cities) if cities else () for cities in points]
        subjects.insert(2, explained)
        before = self._subjects or [()] * len(subjects)
        fresh = (i for i, subject in enumerate(subjects) if subject and subject != before[i])
        self._subjects, self._followed = subjects, next(fresh, self._followed)
        return () if self._followed is None else subjects[self._followed]


def _picked(draft: RailDraft) -> Sequence[str]:
    return draft.track.cities if draft.track else [draft.move.city] if isinstance(draft.move, Station) else ()


def _deciding(draft: RailDraft) -> Sequence[str]:
    """The cities of black's ticket, or of the tickets and cards on offer."""
    view = draft.view
    if view.aim:
        return view.aim.ticket or ()
    if not isinstance(draft.move, Keep):
        return ()
    chosen = [city for ticket in draft.move.tickets for city in ticket.cities]
    return sorted({*chosen, *draft.offer.red, *draft.offer.blue})


def _latest(draft: RailDraft) -> Sequence[str]:
    """The last route claimed or blocked since the viewer moved, or by the move at the cursor.

    At the end, it is the whole map.
    """
    session = draft.session
    if draft.view.step is None:
        return list(draft.view.map.cities)
    first = session.move_number - 3 * session.game.players if session.live else session.move_number
    for node in reversed(session.line[max(first, 0) : session.move_number + 1]):
        for event in reversed(node.events):
            if event["type"] in ("claim", "block") and event["cities"]:
                return list(event["cities"])
        if node.seat == session.seat_shown:
            break
    return ()
