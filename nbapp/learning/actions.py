"""A fixed number for every move that a rail game's map and settings could ever allow."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import Any

from nbapp.board.map import COLOURS, GREY, Map, Ticket
from nbapp.games.game import Game
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import LOCOMOTIVE, ROW
from nbapp.games.rails.moves import Block, Claim, DrawTickets, Keep, Station, Take
from nbapp.games.rails.pairing import Offer
from nbapp.games.rails.settings import RailRules

Action = tuple[Any, ...]
"""A move's kind, and what tells it from the others of that kind."""


def most_offered(rules: RailRules) -> tuple[int, int]:
    """The printed tickets, and the red or blue cards, that one offer can hold."""
    printed = max(rules.printed_dealt + rules.long_dealt, rules.later_dealt)
    return printed * rules.uses_printed, rules.first_cards * rules.uses_random


def every_action(board: Map, rules: RailRules) -> Iterator[Action]:
    """In the order of their numbers, which trained agents rely on."""
    yield from (("pass",), ("draw",), *(("take", place) for place in range(ROW)))
    yield from (("draw_tickets", "printed"), ("draw_tickets", "random"), ("pay_tunnel",), ("leave_tunnel",))
    for track in board.tracks:
        for colour in COLOURS if track.colour == GREY else (track.colour,):
            yield "claim", track.cities, track.track, colour
    if rules.stations:
        yield from (("station", city) for city in board.cities)
    if rules.segment == "player":
        yield from (("block", track.cities, track.track) for track in board.tracks)
    printed, cards = most_offered(rules)
    for kept in _subsets(printed):
        for reds in _subsets(cards):
            for blues in permutations(range(cards), len(reds)):
                yield "keep", kept, tuple(zip(reds, blues, strict=True))


def _subsets(size: int) -> Iterator[tuple[int, ...]]:
    return (subset for n in range(size + 1) for subset in combinations(range(size), n))


def legal_actions(game: Game, offer: Offer | None) -> Iterator[tuple[Action, Move]]:
    """Each with the move that it makes. Of an action that comes twice, the first is the cheaper."""
    for move in game.legal_moves():
        match move:
            case Claim(cities, track):
                colour = game.material.track(cities, track).colour
                if colour != GREY:
                    yield ("claim", cities, track, colour), move
                    continue
                for way in game.payments(move):
                    assert isinstance(way, Claim)
                    colour = next((card for card in way.paid if card != LOCOMOTIVE), "")
                    if colour or way == move:  # locomotives alone, only if they are the cheapest
                        yield ("claim", cities, track, colour or COLOURS[0]), way
            case Take(_, detail) | DrawTickets(detail) | Station(detail):
                yield (move.kind, detail), move
            case Block(cities, track):
                yield ("block", cities, track), move
            case Keep(tickets):
                assert offer
                yield _keep(offer, tickets), move
            case _:
                yield (move.kind,), move


def _keep(offer: Offer, tickets: Sequence[Ticket]) -> Action:
    """By places in the offer. Copies of a ticket take the first places that they have."""
    left, kept = [ticket for ticket in tickets if ticket.kind != "random"], []
    for place, ticket in enumerate(offer.printed):
        if ticket in left:
            left.remove(ticket)
            kept.append(place)
    pairs = (ticket.cities for ticket in tickets if ticket.kind == "random")
    return (
        "keep",
        tuple(kept),
        tuple(sorted((offer.red.index(red), offer.blue.index(blue)) for red, blue in pairs)),
    )
