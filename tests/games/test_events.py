"""Real games' events have the shapes that their types say, and the manual lists them."""

from pathlib import Path
from typing import get_args

import msgspec
import pytest

import nbapp
from nbapp.games.bucket.events import BucketEvent
from nbapp.games.rails.events import RailEvent
from tests.games.bucket.tables import DECK
from tests.games.house_rule_examples import Globetrotter, Spiteful, ThirtyRounds
from tests.games.test_house_rules import Fickle, rule
from tests.games.test_random_play import TINY

RAIL_GAMES = [
    ("classic", {"map": "europe", "players": 3}),
    ("rdt", {"map": TINY, "turns": 1}),
    ("rdt", {"map": "classroom", "three_ticket": True, "house_rules": [Globetrotter()]}),
    ("solo", {"segment": "player", "house_rules": [Spiteful(), ThirtyRounds()]}),
]
BUCKET_GAMES = [
    ("bucket", {"deck": DECK, "players": 3, "poorly_drawn_map": True, "hand_limit": 10}),
    (
        "bucket",
        {
            "deck": DECK,
            "players": 3,
            "countries": {0: ["Fiji"], 1: ["Mali"]},
            "hands": {0: 10, 1: 10, 2: 10},
            "hand_limit": 10,
            "pending": [*[("draw", 0, "effect")] * 6, ("turn", 0, None)],
        },
    ),
    ("bucket", {"house_rules": [Fickle(0.5), ThirtyRounds(), rule(bonus=lambda self, view, views: 1)]}),
]


@pytest.mark.parametrize(
    ("union", "games"), [(RailEvent, RAIL_GAMES), (BucketEvent, BUCKET_GAMES)], ids=["rails", "bucket"]
)
def test_every_event_has_its_types_keys_and_values_and_every_type_occurs(union, games):
    shapes = {get_args(shape.__annotations__["type"])[0]: shape for shape in get_args(union)}
    met = set()
    for name, settings in games:
        for seed in range(4):
            game = nbapp.play_out(nbapp.set_up(name, seed=seed, turn_limit=200, **settings), "random")
            for event in (*game.events, *game.view(None).events):
                assert (
                    msgspec.convert(event, shapes[event["type"]]) == event
                )  # which drops a key that is not typed
                met.add(event["type"])
    assert met == set(shapes)
    manual = (Path(__file__).parents[2] / "docs/records.md").read_text("utf-8")
    assert [kind for kind in shapes if f"`{kind}`" not in manual] == []
