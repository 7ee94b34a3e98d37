"""The rail games' rules, in sentences."""

from collections.abc import Iterator

from nbapp.board.map import Map
from nbapp.english import count, listing
from nbapp.games.rails.cards import ROW
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules, rules_of

BASE_GAME = "Ticket to Ride"
_PICKS = {
    "random": "It picks one of that path’s free links at random.",
    "player": "You pick which of that path’s free links it takes.",
    "meanest": "It takes the free link there that harms your tickets most.",
    "kindest": "It takes the free link there that harms your tickets least.",
}


def sections(board: Map, rules: RailRules, players: int) -> dict[str, list[str]]:
    parts = {
        "Goal": _goal(rules),
        "The deal": _deal(board, rules),
        "Your turn": _turn(rules),
        "Paying for a route": _paying(board, rules, players),
        "Random tickets": _random_tickets(rules),
        "Black’s turn": _black(rules),
        "The end": _end(rules),
        "Points": _points(rules),
    }
    return {title: said for title, sentences in parts.items() if (said := list(sentences))}


def variant_changes(board: Map, rules: RailRules, players: int) -> set[str]:
    """The sentences that the base game would not have on this map."""
    if rules.game == "classic":
        return set()
    ours, base = sections(board, rules, players), sections(board, rules_of(board), max(players, 2))
    return {text for part in ours.values() for text in part}.difference(*base.values())


def keys(rules: RailRules) -> dict[str, str]:
    return {
        "D": "Draw from the deck",
        f"1–{ROW}": "Take a face-up card",
        "T": "Draw tickets",
        "R": "List the routes",
    } | ({"S": "List the cities for a station"} if rules.stations else {})


def _at_least(kept: int, dealt: int) -> str:
    if kept >= dealt:
        return "keep it" if dealt == 1 else "keep them all"
    return f"keep at least {kept}" if kept else "keep any, or none"


def _goal(rules: RailRules) -> Iterator[str]:
    if rules.blocker:
        yield "Play alone for the best score that you can, while black closes routes."
    else:
        yield "Finish with the most points."
    yield "Claim routes with your trains, so as to join the two cities on each of your tickets."
    yield "On the screen, ◉ marks the cities of your unfinished tickets."


def _deal(board: Map, rules: RailRules) -> Iterator[str]:
    yield f"You start with {count(rules.trains, 'train')} and {count(rules.hand, 'train card')}."
    long = min(rules.long_dealt, sum(ticket.long for ticket in board.tickets))
    dealt = long + min(rules.printed_dealt, sum(not ticket.long for ticket in board.tickets))
    if rules.uses_printed and dealt:
        among = f", {long} of them long" * bool(long)
        yield f"You are dealt {count(dealt, 'printed ticket')}{among}: {_at_least(rules.printed_kept, dealt)}."
    if rules.uses_random:
        least = "at least " * (rules.first_pairs < rules.first_cards)
        yield (
            f"You are dealt {rules.first_cards} red and {rules.first_cards} blue city cards:"
            f" pair them into {least}{rules.first_pairs} tickets."
        )


def _turn(rules: RailRules) -> Iterator[str]:
    choices = ["draw train cards", "claim one route", "draw tickets"] + ["build a station"] * bool(
        rules.stations
    )
    yield f"Do one thing: {listing(choices, 'or')}."
    yield (
        f"Train cards: take 2, one at a time, from the deck or the {ROW} that lie face up."
        " A face-up locomotive counts as both, so it cannot be your second."
    )
    yield "When 3 locomotives lie face up, the whole row is replaced."
    if "printed" in rules.later_decks:
        yield f"Printed tickets: draw {rules.later_dealt}, and {_at_least(rules.later_kept, rules.later_dealt)}."
    if "random" in rules.later_decks:
        cards = rules.later_cards
        yield f"Random tickets: draw {cards} red and {cards} blue cards, and make at least 1 ticket."
    if rules.stations:
        costs = listing(map(str, range(1, rules.stations + 1)))
        yield (
            f"You have {count(rules.stations, 'station')}, for cities that have none."
            + (
                f" In turn they cost {costs} cards of one colour."
                if rules.stations > 1
                else " It costs 1 card."
            )
            + f" A station lends your tickets one of {'black’s' if rules.blocker else 'a rival’s'} routes at its city."
        )


def _paying(board: Map, rules: RailRules, players: int) -> Iterator[str]:
    yield "For each space, put down one train and pay one card of the route’s colour."
    grey = any(track.colour == "grey" for track in board.tracks)
    yield "A grey route takes any one colour. " * grey + "A locomotive is wild: it stands for any colour."
    if any(track.locomotives for track in board.tracks):
        yield "A ferry must be paid with a locomotive for each of its stars."
    if any(track.kind == "tunnel" for track in board.tracks):
        yield (
            "At a tunnel, 3 cards are turned from the deck. Each locomotive, and each card of the colour paid,"
            " costs one more. You may take your cards back instead, which ends your turn."
        )
    if any(len(link.tracks) > 1 for link in board.links):
        yield "You may own only one half of a double route."
        if not rules.blocker:
            stays_open = Position.empty(board, players, rules).doubles_open
            effect = "leaves the other open" if stays_open else "closes the other"
            yield f"Claiming one half {effect} to your rivals."


def _random_tickets(rules: RailRules) -> Iterator[str]:
    if not rules.uses_random:
        return
    yield (
        "A ticket is one red and one blue card. Its cities must differ, must not be neighbours,"
        " and must be a pair that you have not made before."
    )
    measure = "train spaces" if rules.value == "spaces" else "routes"
    yield f"It is worth the fewest {measure} that join its cities on the empty board."
    if rules.dead_deal == "redeal":
        yield "Cards that cannot make the tickets that you owe are dealt again."
    else:
        yield (
            "If your cards cannot make the tickets that you owe, you make up the number with invalid ones,"
            " whose value is always lost."
        )


def _black(rules: RailRules) -> Iterator[str]:
    if not rules.blocker:
        return
    ticket = "a red and a blue card that make a ticket" if rules.uses_random else "a ticket"
    yield (
        f"Black has {count(rules.black_trains or rules.trains, 'train')}."
        f" After each of your turns it draws {ticket}, and finds the shortest path between its cities."
    )
    yield "A link between neighbouring cities is free while it holds no train."
    if rules.occupied == "all":
        yield "Black passes over a path that has no free link, for the next shortest."
    else:
        yield (
            "Black passes over a path that holds any train, for the next shortest."
            " If all do, it takes the shortest with a free link."
        )
    yield _PICKS[rules.segment]
    yield "One black train closes a route of any length. Of a double route, the other half stays open to you."
    yield "Black’s used tickets are shuffled back whenever you draw tickets."


def _end(rules: RailRules) -> Iterator[str]:
    few = f"{count(rules.end_trains, 'train')} or fewer" if rules.end_trains else "no trains"
    if not rules.last_round:
        yield f"The game ends as soon as {'you have' if rules.blocker else 'a player has'} {few}."
    elif rules.blocker:
        yield f"When you end a turn with {few}, you have one more turn."
    else:
        yield f"When a player ends a turn with {few}, everyone has one more turn, that player too."
    if rules.blocker:
        blocks = (rules.black_trains or rules.trains) - rules.end_trains
        yield f"It ends at once when black has {few}, so you have at most {count(blocks, 'turn')}."
    else:
        ties = ["most tickets joined"] + ["fewest stations built"] * bool(rules.stations)
        ties += ["the longest path bonus"] * bool(rules.longest_bonus)
        yield f"A tie goes to {', then '.join(ties)}, and is otherwise shared."
    if rules.turn_limit != RailRules().turn_limit:
        yield f"After {count(rules.turn_limit, 'turn')} in all, the game stops unfinished."


def _points(rules: RailRules) -> Iterator[str]:
    yield "A route scores when you claim it, by its length: see the table."
    yield "At the end, a ticket adds its value if your routes join its cities. If not, you lose that value."
    if rules.longest_bonus:
        whose = (
            "Your longest unbroken line of trains" if rules.blocker else "The longest unbroken line of trains"
        )
        shared = "" if rules.blocker else ", for all who tie"
        yield f"{whose} earns {count(rules.longest_bonus, 'point')}{shared}."
    else:
        yield "The longest line of trains earns nothing."
    if rules.network_bonus:
        bonus = count(rules.network_bonus, "point")
        yield f"Joining every city on your tickets in one network of your own earns {bonus}."
    if rules.stations and rules.station_points:
        yield f"Each station that you have not built earns {count(rules.station_points, 'point')}."
