"""Putting a rail game into a given position, or refusing it with the cause."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nbapp.board.map import Map, Ticket, Track, in_order
from nbapp.english import count, listing, pair
from nbapp.errors import InputError, unknown
from nbapp.games.chance import Chance
from nbapp.games.positions import UNKNOWN, by_seat, checked_seat, in_range, read
from nbapp.games.protocol import Event, Step
from nbapp.games.rails.blocker import Aim
from nbapp.games.rails.cards import CARDS, FULL_DECK, LOCOMOTIVE, ROW, TrainCards, no_cards
from nbapp.games.rails.detours import detours
from nbapp.games.rails.legal import card_moves
from nbapp.games.rails.pairing import Offer, appraise, formed_pairs, most_pairs, why_invalid
from nbapp.games.rails.payment import Price, payment, tunnel_price
from nbapp.games.rails.position import BLACK, Position
from nbapp.games.rails.state import RailState, ticket_facts
from nbapp.games.rails.supply import Pile, Supply
from nbapp.games.rails.view import Tunnel

Named = list[str | int]
"""Two cities, and perhaps a third item that says which of their tracks or tickets."""
Tickets = list[Named | str]
"""A word stands for a ticket of that kind, dealt from the seed."""


@dataclass(frozen=True)
class RailSetUp:
    """The keywords of `set_up`, with seats as text."""

    routes: dict[str, list[Named]] = field(default_factory=dict)
    station_cities: dict[str, list[str]] = field(default_factory=dict)
    blocks: int | None = None
    hands: dict[str, dict[str, int] | int] = field(default_factory=dict)
    row: list[str] = field(default_factory=list)
    discards: dict[str, int] = field(default_factory=dict)
    tickets: dict[str, Tickets | int] = field(default_factory=dict)
    piles: dict[str, Any] = field(default_factory=dict)
    to_move: int = 0
    turns: int = 0
    turns_left: int | None = None
    passes: int = 0
    second_card: bool = False
    offers: dict[str, dict[str, Any] | str] = field(default_factory=dict)
    tunnel: dict[str, Any] | None = None
    aim: dict[str, Any] | None = None


@dataclass(frozen=True)
class _Piles:
    under: Tickets = field(default_factory=list)
    discarded: Tickets = field(default_factory=list)
    out: Tickets = field(default_factory=list)
    red: list[str] = field(default_factory=list)
    blue: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _GivenOffer:
    printed: list[Named] = field(default_factory=list)
    red: list[str] = field(default_factory=list)
    blue: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _GivenTunnel:
    route: Named
    paid: dict[str, int]
    shown: tuple[str, ...]


@dataclass(frozen=True)
class _GivenAim:
    ticket: tuple[str, str] | None = None
    skipped: tuple[tuple[str, str], ...] = ()


def place(state: RailState, position: Mapping[str, Any], chance: Chance) -> list[Event]:
    """In place of `state.start`."""
    given = read(RailSetUp, position)
    mover = checked_seat(given.to_move, state.players, "to_move")
    events: list[Event] = [{"type": "set_up"}]
    _place_trains(state, given)
    _set_turns(state, given, mover)
    tunnel = (
        None if given.tunnel is None else _tunnel(state, mover, read(_GivenTunnel, given.tunnel, "tunnel"))
    )
    _deal_cards(state, given, tunnel, chance, events)
    first, later = _deal_tickets(state, given, mover, chance, events)

    begun = [Step("tunnel", mover, tunnel)] if tunnel else []
    if given.aim is not None:
        begun.append(Step("block", mover, _aim(state, read(_GivenAim, given.aim, "aim"))))
    if given.second_card:
        if not card_moves(state, second=True):
            raise InputError("second_card: no card could be drawn.")
        begun.append(Step("second_card", mover))
    if len(begun := begun + later) > 1:
        raise InputError(
            "A turn is at one step: give only one of second_card, tunnel, aim and a later offer."
        )
    if begun and first:
        raise InputError(f"A turn cannot be under way before seat {first[0].seat} has its tickets.")
    state.steps = begun or [Step("turn", mover), *reversed(first)]
    return events


def _owner_name(owner: int) -> str:
    return "black" if owner == BLACK else f"seat {owner}"


def _ends(board: Map, named: Named, what: str) -> tuple[str, str]:
    if len(named) not in (2, 3):
        raise InputError(f"A {what} is two cities and an optional third item, not {named!r:.80}.")
    a, b = (board.cities[board.city(city)] for city in named[:2])  # type: ignore[arg-type]
    return a, b


def _tracks(board: Map, named: Named) -> list[Track]:
    """Those that a route could mean. Its third item is a track's number or colour."""
    cities = _ends(board, named, "route")
    tracks = board.links[board.track(cities).link].tracks
    found = [track for track in tracks if len(named) == 2 or named[2] in (track.track, track.colour)]
    if not found:
        there = listing(f"{track.track} ({track.colour})" for track in tracks)
        raise InputError(f"{pair(cities)} has no track {named[2]!r:.40}; it has {there}.")
    return found


def _why_not_own(position: Position, owner: int, track: Track) -> str | None:
    if (holder := position.owner(track)) is not None:
        return f"{_owner_name(holder)} already has it"
    if owner in map(position.owner, position.map.links[track.link].tracks):
        return "it already has a track there, and nobody may have both halves of a double route"
    if owner != BLACK and position.barred[owner] >> track.id & 1:
        return "the other half is taken, and in this game that closes a double route"
    return None


def _place_trains(state: RailState, given: RailSetUp) -> None:
    position, rules, routes = state.position, state.rules, dict(given.routes)
    black = routes.pop("black", [])
    if (black or given.blocks) and not rules.blocker:
        raise InputError("Only solo has black trains.")
    owners = {BLACK: black, **by_seat(routes, state.players, "routes")}
    wanted = [(owner, _tracks(position.map, named)) for owner, listed in owners.items() for named in listed]
    for owner, tracks in sorted(wanted, key=lambda one: len(one[1])):  # those with no choice go first
        reasons = [_why_not_own(position, owner, track) for track in tracks]
        if all(reasons):
            raise InputError(
                f"{_owner_name(owner).capitalize()} cannot have {pair(tracks[0].cities)}: {reasons[0]}."
            )
        track = tracks[reasons.index(None)]
        position = position.block(track) if owner == BLACK else position.claim(owner, track)
    for seat, left in enumerate(position.trains):
        if left < 0:
            raise InputError(
                f"Seat {seat}'s routes take {rules.trains - left} trains, and it has {rules.trains}."
            )
    if given.blocks is not None:
        if given.blocks < len(black):
            raise InputError(f"Black has {count(len(black), 'route')}, so blocks cannot be {given.blocks}.")
        position = position._replace(black_trains=state.position.black_trains - given.blocks)
    if rules.blocker and position.black_trains <= rules.end_trains:
        most = state.position.black_trains - rules.end_trains
        raise InputError(f"The game would be over: it ends when black has used {count(most, 'train')}.")
    for seat, cities in by_seat(given.station_cities, state.players, "station_cities").items():
        if len(cities) > rules.stations:
            raise InputError(
                f"Seat {seat} cannot have {count(len(cities), 'station')}: each has {rules.stations}."
            )
        for city in cities:
            position.map.city(city)
            if reason := position.why_not_station(seat, city):
                raise InputError(reason)
            position = position.build(seat, city)
    state.position = position


def _set_turns(state: RailState, given: RailSetUp, mover: int) -> None:
    rules, players = state.rules, state.players
    # A turn is counted before black answers it.
    state.turns = in_range("turns", given.turns, 0, rules.turn_limit - (given.aim is None))
    state.passes = in_range("passes", given.passes, 0, state.turns if rules.blocker else players - 1)
    low = [seat for seat, left in enumerate(state.position.trains) if left <= rules.end_trains]
    if low and not rules.last_round:
        left = count(state.position.trains[low[0]], "train")
        raise InputError(f"The game would be over: seat {low[0]} has {left} left.")
    if given.turns_left is not None:
        if not low:
            raise InputError(
                f"turns_left is for the last round, but everyone has over {count(rules.end_trains, 'train')}."
            )
        state.turns_left = in_range("turns_left", given.turns_left, 1, players)
    elif low:
        state.turns_left = min((seat - mover) % players for seat in low) + 1


def _cards(counts: Mapping[str, int], name: str) -> dict[str, int]:
    for card, number in counts.items():
        if card not in CARDS:
            raise InputError(f"{name}: {unknown('card', card, CARDS)}")
        if number < 0:
            raise InputError(f"{name}: there cannot be {number} {card} cards.")
    return no_cards() | dict(counts)


def _tunnel(state: RailState, seat: int, given: _GivenTunnel) -> Tunnel:
    track, paid = _tracks(state.position.map, given.route)[0], _cards(given.paid, "tunnel")
    name, shown = pair(track.cities), _cards(Counter(given.shown), "tunnel")
    if reason := state.position.why_not_claim(seat, track) or Price.of(track).why_not(paid, given.paid, name):
        raise InputError(f"tunnel: {reason}")
    extra = tunnel_price(given.paid, given.shown)
    if track.kind != "tunnel" or not extra.cards or sum(shown.values()) > 3:
        raise InputError(
            f"tunnel: {name} must be a tunnel, with up to 3 cards shown of which one costs extra."
        )
    colour = next((card for card in given.paid if card != LOCOMOTIVE), LOCOMOTIVE)
    return Tunnel(
        track, payment(colour, track.spaces - paid[LOCOMOTIVE], paid[LOCOMOTIVE]), given.shown, extra
    )


def _aim(state: RailState, given: _GivenAim) -> Aim:
    if not state.rules.blocker or state.rules.segment != "player":
        raise InputError("aim is for solo with segment=player.")
    paths = detours(state.position, given.ticket, state.rules.occupied) if given.ticket else None
    aim = Aim(state.position, given.ticket, paths, given.skipped)
    if not aim.links() or (given.ticket and not paths):
        raise InputError("aim: there is no free link for black to block.")
    return aim


def _deal_cards(
    state: RailState, given: RailSetUp, tunnel: Tunnel | None, chance: Chance, events: list[Event]
) -> None:
    hands, owed = by_seat(given.hands, state.players, "hands"), []
    for seat in range(state.players):
        hand = hands.get(seat, state.rules.hand)
        named = {UNKNOWN: hand} if isinstance(hand, int) else dict(hand)
        owed.append(
            in_range(f"Seat {seat}'s number of cards", named.pop(UNKNOWN, 0), 0, sum(FULL_DECK.values()))
        )
        state.hands[seat] = _cards(named, "hands")
    if len(given.row) > ROW:
        raise InputError(f"The row has {ROW} cards, not {len(given.row)}.")
    row, discards = _cards(Counter(given.row), "row"), _cards(given.discards, "discards")
    heaps = [*state.hands, row, discards, *((tunnel.paid, Counter(tunnel.shown)) if tunnel else ())]
    deck = {card: there - sum(heap.get(card, 0) for heap in heaps) for card, there in FULL_DECK.items()}
    for card, there in FULL_DECK.items():
        if deck[card] < 0:
            raise InputError(f"The position has {there - deck[card]} {card} cards, and the game has {there}.")
    if sum(owed) > sum(deck.values()):
        raise InputError(
            f"The hands need {sum(owed)} more cards, and the deck has {sum(deck.values())} left."
        )
    state.cards = cards = TrainCards(deck, discards, given.row.copy())
    for seat, hand in enumerate(state.hands):
        for _ in range(owed[seat]):
            hand[cards.draw(chance, events)] += 1
        held = {card: number for card, number in hand.items() if number}
        events.append({"type": "deal", "seat": seat, "count": sum(held.values()), "cards": held})
    # With fewer spare cards, they may be too nearly all locomotives to clear it.
    if row[LOCOMOTIVE] >= 3 and cards.spare >= FULL_DECK[LOCOMOTIVE]:
        raise InputError("Three locomotives cannot lie face up: the row would have been replaced.")
    if len(cards.row) < ROW and cards.spare:
        cards.fill_row(chance, events)


class _TicketDealer:
    """Takes tickets and city cards out of a full supply. Named ones must be taken before any are dealt."""

    def __init__(self, supply: Supply, chance: Chance) -> None:
        self.supply, self.chance, self.board, self.rules = supply, chance, supply.map, supply.rules

    def named(self, tickets: Sequence[Named | str], pairs: bool = False) -> list[Ticket | str]:
        """Words are left for `dealt`."""
        return [one if isinstance(one, str) else self.ticket(one, pairs) for one in tickets]

    def ticket(self, named: Named, pairs: bool = False) -> Ticket:
        supply, cities = self.supply, _ends(self.board, named, "ticket")
        which, ordered, pairs = (
            named[2] if named[2:] else None,
            in_order(cities),
            pairs and self.rules.uses_random,
        )
        cards = [
            card
            for card, ticket in enumerate(self.board.tickets * self.rules.uses_printed)
            if ticket.cities == ordered
            and which in (None, "printed", ticket.value, supply.cards.tickets[card].value)
        ]
        if pairs and (which == "random" or (which is None and not cards)):
            self.cities(supply.red, cities[:1])
            self.cities(supply.blue, cities[1:])
            return Ticket(cities, 0, "random")
        if which == "random":
            raise InputError(f"{pair(cities)} cannot be a random ticket here: only printed ones are used.")
        if not cards:
            raise InputError(
                f"This game has no printed ticket {pair(cities)}{f' for {which!r:.40}' * bool(named[2:])}."
            )
        for pile in (supply.printed, supply.long):
            if left := [card for card in cards if card in pile.bag]:
                pile.bag.remove(left[0])
                return supply.cards.tickets[left[0]]
        raise InputError(f"The ticket {pair(cities)} is used more often than the deck has it.")

    def cities(self, pile: Pile, cities: Sequence[str]) -> None:
        for city in cities:
            if not self.rules.uses_random:
                raise InputError("This game has no red and blue cards.")
            if self.board.city(city) not in pile.bag:
                raise InputError(
                    f"The {pile.title} {city} card is used twice. A random ticket is red, then blue."
                )
            pile.bag.remove(self.board.city(city))

    def draw(self, pile: Pile, stream: str) -> int:
        if not pile.bag:
            raise InputError(f"The position needs more cards than the {pile.title} ticket deck has.")
        return pile.draw(self.chance, stream, [])

    def dealt(self, tickets: Sequence[Ticket | str], pairs: bool = False) -> list[Ticket]:
        """With each word replaced by a ticket of that kind."""
        supply, found = self.supply, list(tickets)
        for i, kind in enumerate(tickets):
            if kind == UNKNOWN:
                kind = "random" if pairs and not self.rules.uses_printed else "printed"
            if kind == "random" and pairs:
                found[i] = self._pair([ticket for ticket in found if isinstance(ticket, Ticket)])
            elif kind in ("printed", "long"):
                found[i] = supply.cards.tickets[
                    self.draw(supply.long if kind == "long" else supply.printed, "tickets")
                ]
            elif isinstance(kind, str):
                raise InputError(
                    f"A ticket is two cities, such as ('Denver', 'El Paso'), or 'unknown', not {kind!r:.60}."
                )
        return [ticket for ticket in found if isinstance(ticket, Ticket)]

    def _pair(self, held: list[Ticket]) -> Ticket:
        """A valid one, unless the cards that are left make none."""
        red, blue, names, formed = self.supply.red, self.supply.blue, self.board.cities, formed_pairs(held)
        tried = []
        while True:
            tried.append(self.draw(red, "cities"))
            fitting = [
                card
                for card in blue.bag
                if not why_invalid(self.board, names[tried[-1]], names[card], formed)
            ]
            if fitting or not red.bag:
                break
        card = self.draw(Pile(blue.title, names, fitting or blue.bag.copy()), "cities")
        blue.bag.remove(card)
        red.bag = sorted(red.bag + tried[:-1])
        return Ticket((names[tried[-1]], names[card]), 0, "random")

    def appraised(self, tickets: list[Ticket], named: Sequence[Ticket | str]) -> tuple[Ticket, ...]:
        """With the values of the random ones."""
        found: list[Ticket] = []
        for ticket, given in zip(tickets, named, strict=True):
            if ticket.kind == "random":
                [(ticket, reason)] = appraise(
                    self.board, [ticket.cities], self.rules.value, formed_pairs(found)
                )
                if reason and isinstance(given, Ticket) and self.rules.dead_deal != "penalty":
                    raise InputError(f"{pair(ticket.cities)} is not a valid ticket. {reason}")
                ticket = self.rules.house.valued(self.board, ticket)
            found.append(ticket)
        return tuple(found)

    def offer(self, given: _GivenOffer) -> Offer:
        if (
            max(len(given.red), len(given.blue)) > self.rules.first_cards
            or len(given.printed) > _MOST_OFFERED
        ):
            raise InputError("An offer has more cards than a deal gives.")
        if not (given.printed or given.red) or len(given.red) != len(given.blue):
            raise InputError("An offer has printed tickets, or as many red cards as blue, or both.")
        self.cities(self.supply.red, given.red)
        self.cities(self.supply.blue, given.blue)
        printed = tuple(map(self.ticket, given.printed))
        return Offer(
            self.board,
            printed,
            tuple(given.red),
            tuple(given.blue),
            by=self.rules.value,
            house=self.rules.house,
        )

    def with_needs(self, offer: Offer, held: Sequence[Ticket] | None) -> Offer:
        """With how many must be kept. `held` is None at the first deal."""
        rules, first, formed = self.rules, held is None, formed_pairs(held or ())
        needed = min(rules.first_pairs if first else 1, len(offer.red))
        valid = most_pairs(self.board, offer.red, offer.blue, needed, formed)
        return offer._replace(
            printed_needed=min(rules.printed_kept if first else rules.later_kept, len(offer.printed)),
            pairs_needed=needed if rules.dead_deal == "penalty" else valid,
            valid_needed=valid,
            formed=formed,
            first=first,
        )


_MOST_OFFERED = 7


def _deal_tickets(
    state: RailState, given: RailSetUp, mover: int, chance: Chance, events: list[Event]
) -> tuple[list[Step], list[Step]]:
    """The first choices that are still owed, and the mover's later one if it has drawn tickets."""
    supply, players, piles = state.supply, state.players, read(_Piles, given.piles, "piles")
    dealer, most = _TicketDealer(supply, chance), len(supply.map.tickets) + len(supply.map.cities)
    held = {
        seat: dealer.named(
            [UNKNOWN] * in_range(f"Seat {seat}'s number of tickets", tickets, 0, most)
            if isinstance(tickets, int)
            else tickets,
            pairs=True,
        )
        for seat, tickets in by_seat(given.tickets, players, "tickets").items()
    }
    offers = {
        seat: offer if isinstance(offer, str) else dealer.offer(read(_GivenOffer, offer, "offer"))
        for seat, offer in by_seat(given.offers, players, "offers").items()
    }
    heaps = [dealer.named(heap) for heap in (piles.under, piles.discarded, piles.out)]
    city_heaps = (supply.red, piles.red), (supply.blue, piles.blue)
    for pile, cities in city_heaps:
        dealer.cities(pile, [city for city in cities if city != UNKNOWN])

    for seat, named in held.items():
        state.tickets[seat] = kept = dealer.appraised(dealer.dealt(named, pairs=True), named)
        state.formed[seat] = formed_pairs(kept)
        if kept:
            events.append({"type": "keep", "seat": seat, "count": len(kept), "tickets": ticket_facts(kept)})
    under, discarded, supply.boxed = map(dealer.dealt, heaps)
    spent = [
        [dealer.draw(pile, "cities") if city == UNKNOWN else supply.map.city(city) for city in cities]
        for pile, cities in city_heaps
    ]

    for seat in range(players):
        offer = offers.get(seat)
        if offer and seat in held and seat != mover:
            raise InputError(f"Seat {seat} has its tickets and is not to move, so it cannot have an offer.")
        if isinstance(offer, Offer):
            state.offer(seat, dealer.with_needs(offer, state.tickets[seat] if seat in held else None), events)
        elif seat not in held:
            state.offer(seat, supply.first_deal(seat, chance, events), events)
        elif offer is not None:
            if offer not in state.rules.later_decks:
                raise InputError(f"offers: {unknown('deck', offer, state.rules.later_decks)}")
            state.offer(seat, supply.later_deal(offer, seat, state.formed[seat], chance, events), events)

    supply.printed.under = [supply.cards.number[ticket] for ticket in under]
    supply.printed.discard(supply.cards.number[ticket] for ticket in discarded)
    supply.red.discard(spent[0])
    supply.blue.discard(spent[1])
    return [step for step in state.steps if step.data.first], [
        step for step in state.steps if not step.data.first
    ]
