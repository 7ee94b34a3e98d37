"""Small positions that can be checked by eye."""

from collections import deque

from nbapp.errors import IllegalMove
from nbapp.games.bucket.deck import Card, Country, Deck
from nbapp.games.bucket.rules import BucketRules
from nbapp.games.bucket.state import BucketState
from nbapp.games.chance import Chance
from nbapp.games.protocol import Step

COUNTRIES = [
    Country("Fiji", -18, 178, ("Hat", "Map", "Oar")),
    Country("Mali", 13, -8, ("Hat", "Ski", "Tea")),
    Country("Peru", -12, -77, ("Map", "Oar", "Tea")),
]
CARDS = [
    *(Card(name, "item", 4) for name in ("Hat", "Map", "Oar", "Ski", "Tea")),
    Card("Samoan", "passport", country="Samoa", lat=-14, lon=-172),
    Card("Thai", "passport", country="Thailand", lat=14, lon=100),
    Card("Tongan", "passport", country="Tonga", lat=-21, lon=-175),
    Card("Knife", "forbidden", 2),
    Card("Mouse Trap", "special", 1, "trap"),
    Card("Poorly Drawn Map", "special", 1, "exchange"),
    Card("Coin", "special", 1, "draw", 2),
    Card("Clock", "special", 1, "miss", 1),
    Card("Magnet", "special", 1, "discard", 2),
    Card("Pebble", "special"),
    Card("Civil Unrest", "event", 1, "shuffle"),
    Card("Parcel", "event", 1, "draw", 2),
    Card("Spill", "event", 1, "discard", 2),
    Card("Swap", "event", 1, "pass", 1),
    Card("Delay", "event", 1, "miss", 1),
    Card("Postcard", "event"),
]
DECK = Deck("Tiny", COUNTRIES, CARDS)


class Script(Chance):
    """Picks the named outcomes in turn, and after those always the first option."""

    def __init__(self, *names):
        super().__init__()
        self.names = deque(names)

    def pick(self, stream, options, weights=None):
        return options.index(self.names.popleft()) if self.names else 0


def cards(text):
    return sorted(filter(None, text.split(", ")))


def table(*hands, pile="Ski, Ski, Ski, Ski", discards="", top="Fiji", owned=(), **rules):
    """Seat 0 is to act. Countries that are neither on top nor owned lie under the top one."""
    state = BucketState(DECK, len(hands), BucketRules(**rules))
    state.hands = [cards(hand) for hand in hands]
    state.draw_pile, state.discards, state.top = cards(pile), cards(discards), top
    for seat, countries in enumerate(owned):
        state.countries[seat] = cards(countries)
    placed = {top, *(country for countries in state.countries for country in countries)}
    state.unvisited = [country for country in DECK.countries if top and country not in placed]
    state.steps = [Step("end", 0), Step("turn", 0)]
    return state


def play(state, move, *outcomes):
    if reason := state.why_not(move):
        raise IllegalMove(reason)
    assert any(move in state.payments(listed) for listed in state.moves())
    script = Script(*outcomes)
    events = state.apply(move, script)
    assert not script.names
    return events


def wanted(state):
    return state.steps[-1][:2]
