"""A position to ask about, and its moves in words. Lesson files hold these words, so they must not change."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from nbapp.english import listing, pair
from nbapp.errors import InputError, suggestion
from nbapp.formats.problems import short_listing
from nbapp.games import record
from nbapp.games.game import Game, Seat
from nbapp.games.protocol import Move
from nbapp.games.rails.cards import LOCOMOTIVE
from nbapp.games.rails.payment import cards_in_words

_SMALL_WORDS = {"a", "an", "and", "card", "cards", "deck", "face", "from", "in", "the", "to", "up", "with"}


def position_record(game: Game) -> str:
    """Only the moves that led here: later ones, comments or names could give something away."""
    if game.over:
        raise InputError("The game is over there, so there is no move to ask about.")
    if game.house_rules:
        raise InputError("A lesson runs no code, so it cannot hold a game with a house rule.")
    cut = Game(game.variant, game.material, game.players, game.seed, game.settings, (), game.start_position)
    for move in game.moves:
        cut.play(move)
    # With one person at the table, the page shows that seat's cards and no others.
    cut.seats = [
        Seat(seat.colour.title(), seat.colour, None if i == game.seat else "planner")
        for i, seat in enumerate(game.seats)
    ]
    return record.dumps(cut)


def _rail_words(move: Any) -> str:
    match move.kind:
        case "claim" | "block":
            return f"{move.kind.title()} {pair(sorted(move.cities))}"
        case "take":
            return f"Take the face-up {move.card}"
        case "keep":
            return f"Keep {listing(sorted(pair(sorted(t.cities)) for t in move.tickets)) or 'nothing'}"
        case "station":
            return f"Build a station in {move.city}"
        case "draw_tickets":
            return f"Draw {move.deck} tickets"
    plain = {
        "draw": "Draw from the deck",
        "pay_tunnel": "Pay for the tunnel",
        "leave_tunnel": "Leave the tunnel",
    }
    return plain.get(move.kind, "Pass")


def _bucket_words(move: Any, top: str, names: Sequence[str]) -> str:
    match move.kind:
        case "travel":
            return f"Travel to {top}"
        case "steal_country":
            return f"Steal {move.country}"
        case "steal_card":
            return f"Steal a card from {names[move.victim]}"
        case "use":
            target = move.country if move.victim is None else names[move.victim]
            return f"Play {move.card}" + f" on {target}" * bool(target)
        case "recycle" | "discard" | "give":
            return f"{move.kind.title()} {move.card}"
    return {"draw": "Draw a card", "allow": "Allow the steal"}.get(move.kind, "Pass")


def _tokens(words: str) -> tuple[str, ...]:
    """A count stays with what it counts."""
    return tuple(
        word for word in re.findall(r"(?:\d+ )?[^\W_]+", words.casefold()) if word not in _SMALL_WORDS
    )


def _in_any_order(words: str) -> frozenset[frozenset[str]]:
    """But each ticket's two cities stay together."""
    parts = re.split(",| and ", words[4:]) if words.casefold().startswith("keep") else [words]
    return frozenset(frozenset(_tokens(part)) for part in parts)


class QuestionPosition:
    """A move has plain words, such as "Claim Ash–Elm", and exact ones that add the payment."""

    def __init__(self, text: str) -> None:
        self.game = game = record.loads(text, "The position")
        self.view = game.view(game.seat)
        self.names = [seat.name for seat in game.seats]
        self.plain: dict[str, str] = {}
        """For each legal move's words, plain or exact."""
        self.kinds: dict[str, str] = {}
        """For each legal move's plain words."""
        for move in (way for legal in game.legal_moves() for way in game.payments(legal) or [legal]):
            plain, exact = self.words(move)
            self.plain |= {plain: plain, exact: plain}
            self.kinds[plain] = move.kind

    def words(self, move: Move) -> tuple[str, str]:
        """Plain and exact."""
        if self.game.variant.engine == "rails":
            cards = sorted(getattr(move, "paid", {}).items(), key=lambda item: (item[0] == LOCOMOTIVE, item))
            plain, paid = _rail_words(move), cards_in_words({card: n for card, n in cards if n})
        else:
            plain, paid = _bucket_words(move, self.view.top, self.names), listing(getattr(move, "pay", ()))
        return plain, f"{plain} with {paid}" if paid else plain

    def payments(self, plain: str) -> list[str]:
        """The exact words for each way to pay."""
        return [words for words, of in self.plain.items() if of == plain != words]

    def find(self, typed: str) -> str:
        """The words of the legal move that someone means, whatever their case, dashes or order."""
        if typed in self.plain:
            return typed
        tokens, meant = _tokens(typed), defaultdict[object, set[str]](set)
        for words in self.plain:
            meant[_tokens(words)].add(words)
            meant[_in_any_order(words)].add(words)
        for words, kind in self.kinds.items():
            meant[kind].add(words)
        found = meant[tokens] or meant[_in_any_order(typed)] or meant["_".join(tokens)]
        if len(found) > 1:
            raise InputError(f"{typed!r} could mean {short_listing(sorted(map(repr, found)), 4)}. Say which.")
        if not found:
            advice = suggestion(typed, self.kinds) or f" The moves are: {short_listing(list(self.kinds))}."
            raise InputError(f"{typed!r} is not a legal move in this position.{advice}")
        return found.pop()


@lru_cache(maxsize=32)
def position_of(text: str) -> QuestionPosition:
    """From a `position_record`. Nobody may play in its game."""
    return QuestionPosition(text)
