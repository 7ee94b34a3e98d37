"""Random tickets: which red and blue cards pair, what a pair is worth, and what may be kept from a deal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from nbapp.board.map import Map, Ticket, in_order
from nbapp.english import count, pair
from nbapp.games.house_rules import NO_HOUSE_RULES, HouseRules

Pair = tuple[str, str]


def why_invalid(board: Map, red: str, blue: str, formed: Collection[Pair] = ()) -> str | None:
    """`formed` holds the pairs, in name order, that this player has already made."""
    if red == blue:
        return f"Both cards are {red}; a ticket needs two different cities."
    if board.link(red, blue):
        return f"{red} and {blue} are next to each other."
    if in_order((red, blue)) in formed:
        return f"You have already formed {pair(in_order((red, blue)))}."
    return None


def formed_pairs(tickets: Iterable[Ticket]) -> frozenset[Pair]:
    return frozenset(in_order(ticket.cities) for ticket in tickets if ticket.kind == "random")


def appraise(
    board: Map, pairs: Iterable[Pair], by: str = "spaces", formed: Collection[Pair] = ()
) -> list[tuple[Ticket, str | None]]:
    """Each (red, blue) pair as a ticket, with the reason it is invalid. Of a repeated pair, the second is."""
    seen, found = set(formed), []
    for red, blue in pairs:
        reason = why_invalid(board, red, blue, seen)
        found.append((Ticket((red, blue), board.distance(red, blue, by), "random", reason is None), reason))
        seen.add(in_order((red, blue)))
    return found


def can_pair(
    board: Map, reds: Sequence[str], blues: Sequence[str], wanted: int, formed: frozenset[Pair] = frozenset()
) -> bool:
    """Whether these cards can make so many valid tickets."""
    return wanted == 0 or any(
        can_pair(
            board, reds[i + 1 :], [*blues[:j], *blues[j + 1 :]], wanted - 1, formed | {in_order((red, blue))}
        )
        for i, red in enumerate(reds[: len(reds) - wanted + 1])
        for j, blue in enumerate(blues)
        if why_invalid(board, red, blue, formed) is None
    )


def most_pairs(
    board: Map, reds: Sequence[str], blues: Sequence[str], wanted: int, formed: frozenset[Pair] = frozenset()
) -> int:
    """How many valid tickets these cards can make, up to the number wanted."""
    return next(n for n in range(min(wanted, len(reds)), -1, -1) if can_pair(board, reds, blues, n, formed))


class Offer(NamedTuple):
    """Tickets and cards dealt to a player, who must now choose what to keep."""

    map: Map
    printed: tuple[Ticket, ...] = ()
    red: tuple[str, ...] = ()
    blue: tuple[str, ...] = ()
    printed_needed: int = 0
    pairs_needed: int = 0
    valid_needed: int = 0
    """Fewer than `pairs_needed` only in a dead deal that is played with a penalty."""
    by: str = "spaces"
    formed: frozenset[Pair] = frozenset()
    first: bool = False
    house: HouseRules = NO_HOUSE_RULES

    def appraise(self, pairs: Iterable[Pair]) -> list[tuple[Ticket, str | None]]:
        found = appraise(self.map, sorted(pairs), self.by, self.formed)
        return [(self.house.valued(self.map, t), reason) for t, reason in found] if self.house else found

    def tickets(self, printed: Iterable[Ticket], pairs: Iterable[Pair]) -> tuple[Ticket, ...]:
        """A choice as a `keep` move holds it."""
        return (*sorted(printed), *(ticket for ticket, _ in self.appraise(pairs)))

    def pairings(self) -> Iterator[tuple[Ticket, ...]]:
        """Every legal set of random tickets."""
        for size in range(self.pairs_needed, min(len(self.red), len(self.blue)) + 1):
            for reds in combinations(sorted(self.red), size):
                for blues in permutations(sorted(self.blue), size):
                    appraised = self.appraise(zip(reds, blues, strict=True))
                    if self._why_not_pairs(appraised) is None:
                        yield tuple(ticket for ticket, _ in appraised)

    def choices(self) -> list[tuple[Ticket, ...]]:
        """Every legal set of tickets to keep."""
        dealt, sizes = sorted(self.printed), range(self.printed_needed, len(self.printed) + 1)
        printed = [kept for size in sizes for kept in combinations(dealt, size)]
        if len({ticket.cities for ticket in dealt}) < len(dealt):  # a deck may hold copies of a ticket
            printed = list(dict.fromkeys(printed))
        if not self.red and not self.pairs_needed:
            return printed
        return [kept + pairs for pairs in self.pairings() for kept in printed]

    def why_not(self, tickets: Sequence[Ticket]) -> str | None:
        printed = [ticket for ticket in tickets if ticket.kind != "random"]
        pairs = [ticket.cities for ticket in tickets if ticket.kind == "random"]
        for ticket in Counter(printed) - Counter(self.printed):
            return f"You were not dealt {pair(ticket.cities)} for {ticket.value}."
        for side, (colour, dealt) in enumerate((("red", self.red), ("blue", self.blue))):
            for city in Counter(cities[side] for cities in pairs) - Counter(dealt):
                return f"You have {'only one' if city in dealt else 'no'} {colour} {city} card."
        appraised = self.appraise(pairs)
        if reason := self._why_not_pairs(appraised):
            return reason
        if len(printed) < self.printed_needed:
            return f"Keep {_least(self.printed_needed, len(self.printed), 'printed ticket' if self.red else 'ticket')}."
        for ticket, _ in appraised:
            if ticket not in tickets:
                return (
                    f"{pair(ticket.cities)} is {'' if ticket.valid else 'in'}valid and worth {ticket.value}."
                )
        return None

    def _why_not_pairs(self, appraised: list[tuple[Ticket, str | None]]) -> str | None:
        reasons = [reason for _, reason in appraised if reason]
        if self.valid_needed < self.pairs_needed:
            if len(appraised) != self.pairs_needed or len(appraised) - len(reasons) < self.valid_needed:
                pairs = count(self.pairs_needed, "pair")
                return f"This deal is dead: make exactly {pairs}, {self.valid_needed} of them valid."
        elif reasons:
            return reasons[0]
        elif len(appraised) < self.pairs_needed:
            return f"Make {_least(self.pairs_needed, len(self.red), 'red and blue pair')}."
        return None


def _least(needed: int, dealt: int, noun: str) -> str:
    if needed < dealt:
        return f"at least {count(needed, noun)}"
    return f"the {noun}" if needed == 1 else f"{'both' if needed == 2 else f'all {needed}'} {noun}s"
