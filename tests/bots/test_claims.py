import random

import pytest

from nbapp.board.reading import load_map
from nbapp.games.rails.cards import CARDS
from nbapp.games.rails.claims import claims
from nbapp.games.rails.moves import Claim
from nbapp.games.rails.payment import Price
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules


@pytest.mark.parametrize("name", ["usa", "europe"])
def test_the_tables_list_what_pricing_each_track_would(name):
    board, rng = load_map(name), random.Random(1)
    for _ in range(300):
        position = Position.empty(board, 2, RailRules())
        for track in rng.sample(board.tracks, 10):
            position = position.claim(rng.randrange(2), track)
        position = position._replace(trains=(rng.randrange(12), 45))
        hand = {card: rng.choice([0, 0, 0, 1, 1, 2, 3, 5, 9]) for card in CARDS}

        listed = claims(position, 0, hand)

        assert len(listed) == len(set(listed))
        assert set(listed) == {
            Claim(track.cities, track.track, paid)
            for track in board.tracks
            if not position.why_not_claim(0, track) and (paid := Price.of(track).cheapest(hand))
        }
