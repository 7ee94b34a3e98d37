"""A seat's view as one vector of numbers."""

from math import prod

import numpy as np
from numpy.typing import NDArray

from nbapp.board.map import Map, bits
from nbapp.games.rails.cards import CARDS, ROW
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.view import RailView
from nbapp.learning.actions import most_offered

STEPS = ("turn", "second_card", "keep", "tunnel", "block")
Vector = NDArray[np.float32]


class Encoder:
    """Seats are counted from the observer's, so that one policy can play any seat."""

    def __init__(self, board: Map, players: int, rules: RailRules) -> None:
        cities, tracks, (printed, cards) = len(board.cities), len(board.tracks), most_offered(rules)
        self.shapes = {
            "step": (len(STEPS),),
            "to_move": (players,),
            "counts": (6,),
            "seats": (players, 4),
            "hand": (len(CARDS),),
            "discards": (len(CARDS),),
            "row": (ROW, len(CARDS)),
            "tracks": (players + rules.blocker, tracks),
            "stations": (players * bool(rules.stations), cities),
            "tickets": (cities * (cities + 1) // 2,),
            "offer": (printed, cities + 1),
            "offer_cards": (2, cards, cities),
            "tunnel": (tracks + 1,),
            "aim": (cities * (rules.segment == "player"),),
        }
        self._slices, self.size = {}, 0
        for name, shape in self.shapes.items():
            self._slices[name] = slice(self.size, self.size + prod(shape))
            self.size += prod(shape)

    def parts(self, vector: Vector) -> dict[str, Vector]:
        """A vector's parts by name, each in its own shape. They share its memory."""
        return {name: vector[part].reshape(self.shapes[name]) for name, part in self._slices.items()}

    def encode(self, view: RailView) -> Vector:
        assert view.seat is not None
        vector = np.zeros(self.size, np.float32)
        part, position, number = self.parts(vector), view.position, view.map.number
        seats = [(view.seat + place) % len(view.trains) for place in range(len(view.trains))]
        if view.step and view.to_move is not None:
            part["step"][STEPS.index(view.step)] = part["to_move"][seats.index(view.to_move)] = 1
        left = view.tickets_left
        part["counts"][:] = (
            view.deck_size,
            left["printed"],
            left["random"],
            position.black_trains,
            view.turns,
            view.turns_left or 0,
        )
        part["hand"][:], part["discards"][:] = [*view.hand.values()], [*view.discards.values()]
        for place, card in enumerate(view.row):
            part["row"][place, CARDS.index(card)] = 1
        for place, seat in enumerate(seats):
            part["seats"][place] = (
                view.trains[seat],
                view.scores[seat],
                view.hand_sizes[seat],
                view.ticket_counts[seat],
            )
            part["tracks"][place, [*bits(position.held[seat])]] = 1
            for city in position.stations[seat]:
                part["stations"][place, number[city]] = 1
        if position.black:
            part["tracks"][-1, [*bits(position.black)]] = 1
        for ticket in view.tickets:
            low, high = sorted(number[city] for city in ticket.cities)
            part["tickets"][high * (high + 1) // 2 + low] += ticket.value if ticket.valid else -ticket.value
        if view.offer:
            for place, ticket in enumerate(view.offer.printed):
                part["offer"][place, [*(number[city] for city in ticket.cities), -1]] = 1, 1, ticket.value
            for side, cities in enumerate((view.offer.red, view.offer.blue)):
                for place, city in enumerate(cities):
                    part["offer_cards"][side, place, number[city]] = 1
        if view.tunnel:
            part["tunnel"][[view.tunnel.track.id, -1]] = 1, view.tunnel.extra.cards
        if view.aim and view.aim.ticket:
            part["aim"][[number[city] for city in view.aim.ticket]] = 1
        return vector
