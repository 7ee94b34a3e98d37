"""Boards small enough to check by eye, and chance that does as it is told."""

import random

from nbapp.board.map import Map, Route, Ticket
from nbapp.formats.serialize import Counts
from nbapp.games.chance import Chance
from nbapp.games.game import new_game
from nbapp.games.protocol import Step
from nbapp.games.rails.cards import FULL_DECK, TrainCards, no_cards
from nbapp.games.rails.moves import Claim
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules


def sketch(routes, tickets="", **more):
    """sketch("Ash-Elm 2 red, Elm-Oak 3 grey ferry 1", "Ash-Oak 5")."""
    made = []
    for cities, spaces, *rest in map(str.split, routes.split(",")):
        made.append(Route(tuple(cities.split("-")), int(spaces), *rest[:2], *map(int, rest[2:])))
    return Map("Sketch", made, deck(tickets), **more)


def deck(text):
    rows = map(str.split, filter(None, text.split(",")))
    return [
        Ticket(tuple(sorted(cities.split("-"))), int(value), long=bool(long)) for cities, value, *long in rows
    ]


def random_map(rng: random.Random, cities, extra, longest=3):
    names = [chr(65 + i) for i in range(cities)]
    pairs = [(names[i], rng.choice(names[:i])) for i in range(1, cities)]
    pairs += [tuple(rng.sample(names, 2)) for _ in range(extra)]
    return Map("Random", [Route(pair, rng.randint(1, longest)) for pair in pairs])


def track(board, name):
    """'Ash-Elm', or 'Ash-Elm/1' for the second track of a double."""
    cities, _, place = name.partition("/")
    return board.track(cities.split("-"), int(place or 0))


def position_on(board, *seats, black=(), **rules):
    """Each seat is a list of track names."""
    position = Position.empty(
        board, len(seats) or 1, RailRules(**({"doubles": "open", "blocker": True} | rules))
    )
    for seat, names in enumerate(seats):
        for name in names:
            position = position.claim(seat, track(board, name))
    for name in black:
        position = position.block(track(board, name))
    return position


class Scripted(Chance):
    """Picks the given names in order, and after them the first option that is possible."""

    def __init__(self, *names):
        super().__init__()
        self.script = list(names)

    def pick(self, stream, options, weights=None):
        possible = [option for i, option in enumerate(options) if weights is None or weights[i]]
        name = self.script.pop(0) if self.script else possible[0]
        assert name in possible, f"{name} is not among {possible}"
        return list(options).index(name)


class Table:
    """A rail game just after its first tickets are kept, for a test to arrange and play on."""

    def __init__(self, game="classic", board="usa", players=None, **settings):
        dealt = new_game(game, board, players=players, seed=1, **settings)
        while dealt.view(None).step == "keep":
            dealt.play(dealt.legal_moves()[0])
        self.state, self.map = dealt.history.state, dealt.material

    @property
    def step(self):
        return self.state.steps[-1][:2] if self.state.steps else None

    def cards(self, row=(), deck=FULL_DECK, discards=None):
        self.state.cards = TrainCards(no_cards() | deck, no_cards() | (discards or {}), list(row))
        return self

    def hand(self, seat=0, **cards):
        self.state.hands[seat] = no_cards() | cards
        return self

    def held(self, seat=0):
        return {card: number for card, number in self.state.hands[seat].items() if number}

    def own(self, seat, *names):
        for name in names:
            self.state.position = self.state.position.claim(seat, track(self.map, name))
        return self

    def trains(self, *trains):
        self.state.position = self.state.position._replace(trains=trains)
        return self

    def turn(self, seat):
        self.state.steps = [Step("turn", seat)]
        return self

    def claim(self, name, **paid):
        found = track(self.map, name)
        return Claim(found.cities, found.track, Counts(paid))

    def why_not(self, move):
        return self.state.why_not(move)

    def play(self, move, *script):
        assert self.why_not(move) is None, self.why_not(move)
        return self.state.apply(move, Scripted(*script))


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]
