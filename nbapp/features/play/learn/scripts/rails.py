"""What the guides to the rail games share: a small map, the rules' words, and the moves that they ask for."""

from typing import Any

from nbapp.board.map import Map, Route, Ticket, in_order
from nbapp.features.play.learn.guided_game import GuideStage, Wanted, like

RULES = {
    "goal": "You build railways, and score for routes and for tickets.",
    "winner": "The most points wins.",
    "tie_break": "A tie goes to whoever has finished more tickets.",
    "ticket": "A ticket names two towns. Join them with your own routes to gain its points at the end. "
    "Fail, and you lose as many.",
    "first_tickets": "You are dealt {rules.printed_dealt} printed tickets, and keep at least {rules.printed_kept}.",
    "turn": "A turn is one thing: claim a route, draw train cards or draw tickets.",
    "pay": "Each space of a route costs a card of its colour, and one of your trains.",
    "points": "A route scores at once: 1, 2, 4, 7, 10 or 15 points for 1 to 6 spaces.",
    "owner": "Nobody else can use a claimed route.",
    "double": "With 2 or 3 players, claiming half of a double route closes the other half.",
    "draw": "A draw is two cards, each from the face-up row or the deck.",
    "grey": "A grey route takes cards of any one colour.",
    "wild": "A locomotive, the card marked wild, counts as any colour.",
    "face_up_locomotive": "But a face-up locomotive is your whole draw: you get no other card with it.",
    "more_tickets": "Drawing tickets gives you {rules.later_dealt}, and you must keep at least {rules.later_kept}.",
    "last_round": "When anyone is down to {rules.end_trains} trains or fewer, everyone has one last turn.",
    "longest": "At the end, whoever has the longest unbroken path gains {rules.longest_bonus} more points.",
}
_ROUTES = (
    ("Arden", "Brook", 2, "green"),
    ("Arden", "Eden", 3, "white"),
    ("Brook", "Cove", 3, "grey"),
    ("Brook", "Ford", 2, "yellow"),
    ("Cove", "Dale", 3, "orange"),
    ("Cove", "Glen", 2, "pink"),
    ("Dale", "Holt", 3, "green"),
    ("Eden", "Ford", 3, "black"),
    ("Ford", "Glen", 2, "grey"),
    ("Ford", "Glen", 2, "grey"),
    ("Glen", "Holt", 3, "white"),
)
_PLACES = {
    "Arden": (6, 8),
    "Brook": (40, 2),
    "Cove": (86, 4),
    "Dale": (130, 0),
    "Eden": (0, 54),
    "Ford": (45, 38),
    "Glen": (81, 40),
    "Holt": (126, 48),
}


def towns(name: str) -> tuple[str, str]:
    """Those of a route or a ticket, given as "Arden–Brook"."""
    first, second = name.split("–")
    return in_order((first, second))


def valley(*tickets: str) -> Map:
    """The map, with these printed tickets. Each is worth its shortest path."""
    routes = [Route((a, b), spaces, colour) for a, b, spaces, colour in _ROUTES]
    bare = Map("Valley", routes)
    printed = [Ticket(ends, bare.distance(*ends)) for ends in map(towns, tickets)]
    return Map("Valley", routes, printed, _PLACES, credit="Branchline's own design, for the guided games.")


def claims(route: str) -> Wanted:
    return like("claim", cities=towns(route))


def keeps(*tickets: str) -> Wanted:
    """Just these."""
    wanted = sorted(map(towns, tickets))
    return lambda move: move.kind == "keep" and sorted(in_order(t.cities) for t in move.tickets) == wanted


def claim_stage(route: str, *rules: str, **words: Any) -> GuideStage:
    """The route is lit on the board."""
    return GuideStage(rules, wanted=claims(route), routes=[towns(route)], **words)
