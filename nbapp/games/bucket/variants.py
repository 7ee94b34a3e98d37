"""Bucket List, as the catalogue knows it."""

from nbapp.games.bucket import describing, placing
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.moves import MOVES
from nbapp.games.bucket.reading import DEFAULT_DECK, STAND_INS, load_deck
from nbapp.games.bucket.rules import BucketRules
from nbapp.games.bucket.state import BucketState
from nbapp.games.bucket.words import describe
from nbapp.games.protocol import PositionFormat, Variant
from nbapp.games.settings import described

VARIANTS = {
    "bucket": Variant(
        name="bucket",
        title="Bucket List",
        blurb="A card race: travel to countries, or steal them.",
        engine="bucket",
        players=(2, 6),
        material="deck",
        bundled=lambda: list(STAND_INS),
        default=DEFAULT_DECK,
        load=load_deck,
        restore=Deck.from_data,
        moves=MOVES,
        offered=tuple(described(BucketRules)),
        resolve_rules=lambda _deck, chosen: BucketRules(**chosen),
        state=BucketState,
        describe=describe,
        settings=BucketRules,
        positions=PositionFormat(placing.BucketSetUp, placing.place, describing.whole, describing.seen),
        hooks=("why_not", "bonus", "is_over"),
        forced_move=BucketState.forced_move,
    )
}
