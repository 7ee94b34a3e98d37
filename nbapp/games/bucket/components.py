"""Everything on the table in Bucket List, hidden cards and all, and what a seat can see of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.rules import BucketRules, cards_in_play, check_playable
from nbapp.games.bucket.view import BucketView
from nbapp.games.protocol import Event, Step


class BucketComponents:
    """Hands and face-down piles are bags, kept in name order."""

    def __init__(self, deck: Deck, players: int, rules: BucketRules) -> None:
        check_playable(deck, players, rules)
        self.deck, self.players, self.rules = deck, players, rules
        self.steps: list[Step] = []
        """Under the next decision also lie the dealer's chores, such as a card still to be drawn."""
        self.finished = False
        self.won: tuple[int, ...] = ()
        self.turns = 0
        self.passports: tuple[str, ...] = ()
        self.hands: list[list[str]] = [[] for _ in range(players)]
        self.giving: list[list[str]] = [[] for _ in range(players)]
        """Cards chosen to be passed round, face down until everyone has chosen."""
        self.countries: list[list[str]] = [[] for _ in range(players)]
        self.top: str | None = None
        self.unvisited = list(deck.countries)
        """The countries under the top one."""
        self.draw_pile = cards_in_play(deck, rules)
        self.shuffled: tuple[str, ...] | None = None
        self.discards: list[str] = []
        self.aside: list[str] = []
        self.misses = [0] * players
        self.counts: Counter[tuple[int, str]] = Counter()

    def view(self, seat: int | None, events: Sequence[Event]) -> BucketView:
        step, to_move, data = self.steps[-1] if self.steps else (None, None, None)
        return BucketView(
            seat=seat,
            to_move=to_move,
            step=step,
            steal=data if step == "answer" else None,
            cause=None if step == "answer" else data,
            hand=() if seat is None else tuple(self.hands[seat]),
            hand_sizes=tuple(map(len, self.hands)),
            passports=self.passports,
            countries=tuple(map(tuple, self.countries)),
            top=self.top,
            countries_left=len(self.unvisited) + (self.top is not None),
            draw_pile=len(self.draw_pile),
            discards=tuple(self.discards),
            aside=tuple(self.aside),
            misses=tuple(self.misses),
            turns=self.turns,
            winners=self.won,
            deck=self.deck,
            rules=self.rules,
            events=events,
            pending=tuple(self.steps),
            shuffled=self.shuffled,
        )

    def scores(self) -> list[dict[str, int]]:
        scores = [{"total": len(held), "countries": len(held)} for held in self.countries]
        if "bonus" in self.rules.house.hooks:
            bonuses = self.rules.house.bonuses([self.view(seat, ()) for seat in range(self.players)])
            for score, bonus in zip(scores, bonuses, strict=True):
                score.update(total=score["total"] + bonus, house_rules=bonus)
        return scores

    def leaders(self) -> list[int]:
        most = max(map(len, self.countries))
        return [seat for seat, held in enumerate(self.countries) if len(held) == most]

    def winners(self) -> list[int]:
        return list(self.won)
