"""Moves the cards: the deal, each legal move, and all that follows up to the next decision."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable
from typing import Any

from nbapp.games.bucket.components import BucketComponents
from nbapp.games.bucket.deck import distance
from nbapp.games.bucket.moves import (
    Allow,
    Discard,
    DrawCard,
    Give,
    Recycle,
    StealCard,
    StealCountry,
    Travel,
    Use,
)
from nbapp.games.bucket.rules import REFILL
from nbapp.games.bucket.view import Steal
from nbapp.games.chance import Chance
from nbapp.games.protocol import Event, Move, Step


class Dealer:
    """Lives for one move, and gathers its events."""

    def __init__(self, state: BucketComponents, chance: Chance) -> None:
        self.state, self.chance = state, chance
        self.events: list[Event] = []

    def tell(self, kind: str, **facts: Any) -> None:
        self.events.append({"type": kind, **facts})

    def take(self, stream: str, bag: list[str]) -> str:
        return bag.pop(self.chance.pick(stream, bag))

    def then(self, steps: Iterable[Step]) -> None:
        """Put steps, given in the order they happen, before all that is already pending."""
        self.state.steps += reversed(list(steps))

    def deal(self) -> list[Event]:
        state, deck = self.state, self.state.deck
        passports, events = (deck.of_kind(state.draw_pile, kind) for kind in ("passport", "event"))
        # Leaving the events out of the bag is the same as shuffling each one back and drawing again.
        bag = deck.of_kind(state.draw_pile, "item", "forbidden", "special")
        state.shuffled = (*bag, *events)
        state.passports = tuple(self.take("passports", passports) for _ in state.hands)
        for seat, passport in enumerate(state.passports):
            cards = [self.take("cards", bag) for _ in range(state.rules.starting_hand)]
            state.hands[seat] = sorted([passport, *cards])
            self.tell("deal", seat=seat, passport=passport, cards=cards)
        state.draw_pile = sorted(bag + events)
        self.reveal()
        assert state.top
        kms = [distance(deck.cards[passport], deck.countries[state.top]) for passport in state.passports]
        first = kms.index(min(kms))
        home = deck.cards[state.passports[first]].country
        self.tell("start", seat=first, home=home, country=state.top, km=[round(km) for km in kms])
        self.begin_turn(first)
        return self.run_on()

    def play(self, move: Move) -> list[Event]:
        state = self.state
        step = state.steps.pop()
        seat = step.seat
        match move:
            case DrawCard():
                state.counts[seat, "draws"] += 1
                self.draw(seat, "action")
            case Recycle():
                self.recycle(seat, move)
            case StealCard() | StealCountry():
                self.attempt(seat, move)
            case Travel():
                self.travel(seat, move)
            case Allow():
                self.steal(seat, step.data)
            case Use(card) if step.kind == "answer":
                state.counts[seat, "traps"] += 1
                self.discard(seat, [card])
                self.tell("trap", seat=seat, card=card, thief=step.data.thief, country=step.data.country)
            case Use():
                self.then([step])
                self.use(seat, move)
            case Discard(card):
                self.discard(seat, [card])
                self.tell("discard", seat=seat, card=card, cause=step.data)
            case Give(card):
                state.hands[seat].remove(card)
                state.giving[seat].append(card)
                self.tell("give", seat=seat, card=card)
            case _:
                self.tell("pass", seat=seat)
                self.pass_on(step)
        return self.run_on()

    def pass_on(self, step: Step) -> None:
        """When house rules ban every choice, a steal still goes ahead and the hand limit takes a card at random."""
        if step.kind == "answer":
            self.steal(step.seat, step.data)
        elif step.kind == "discard" and step.data is None:
            card = self.take("discards", self.state.hands[step.seat])
            self.state.discards.append(card)
            self.tell("discard", seat=step.seat, card=card, cause=None)

    def run_on(self) -> list[Event]:
        """Do the chores that need no decision."""
        state = self.state
        while state.steps:
            if self.hand_limit_bites():
                break
            kind, seat, data = state.steps[-1]
            if kind in ("turn", "answer") or (kind in ("discard", "give") and state.hands[seat]):
                break
            state.steps.pop()
            if kind == "draw":
                self.draw(seat, data)
            elif kind == "deliver":
                self.deliver()
            elif kind == "end":
                self.end_turn(seat)
        return self.events

    def hand_limit_bites(self) -> bool:
        for seat, hand in enumerate(self.state.hands):
            if len(hand) > self.state.rules.hand_limit:
                self.then([Step("discard", seat)])
                return True
        return False

    def begin_turn(self, seat: int) -> None:
        state = self.state
        self.then([Step("end", seat)])
        if state.misses[seat]:
            state.misses[seat] -= 1
            self.tell("miss", seat=seat)
            return
        self.then([Step("turn", seat)])
        if not state.hands[seat]:
            self.tell("refill", seat=seat)
            self.then([Step("draw", seat, "empty hand")] * REFILL)

    def end_turn(self, seat: int) -> None:
        state = self.state
        state.discards += state.aside
        state.aside.clear()
        state.turns += 1
        house = state.rules.house
        if house and not state.finished and (rule := house.ending(state.view(None, ()))):
            state.finished = True
            self.end_game(rule=rule)
        elif state.finished or state.turns >= state.rules.turn_limit:
            self.end_game()
        else:
            self.begin_turn((seat + 1) % state.players)

    def end_game(self, **facts: Any) -> None:
        state = self.state
        parts = state.scores()
        scores = [score["total"] for score in parts]
        if "house_rules" in parts[0]:
            facts["bonuses"] = [score["house_rules"] for score in parts]
        if state.finished:
            state.won = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        self.tell("end", finished=state.finished, winners=state.winners(), scores=scores, **facts)

    def check_for_winner(self) -> None:
        state = self.state
        if state.top is None:
            leaders = state.leaders()
            state.finished = len(leaders) == 1
            if not state.finished:
                self.tell("tie", seats=leaders, countries=len(state.countries[leaders[0]]))

    def discard(self, seat: int, cards: Iterable[str]) -> None:
        for card in cards:
            self.state.hands[seat].remove(card)
            self.state.discards.append(card)

    def draw(self, seat: int, why: str) -> None:
        state = self.state
        self.reshuffle_if_empty()
        if not state.draw_pile:
            self.tell("no_card", seat=seat)
            return
        card = state.deck.cards[self.take("cards", state.draw_pile)]
        if card.kind == "event":
            state.aside.append(card.name)
            self.tell("event", seat=seat, card=card.name, effect=card.effect, amount=card.amount, why=why)
        else:
            insort(state.hands[seat], card.name)
            self.tell("draw", seat=seat, card=card.name, why=why)
        self.reshuffle_if_empty()
        if card.kind == "event":
            self.take_effect(card.name, seat)

    def reshuffle_if_empty(self) -> None:
        state = self.state
        if state.discards and not state.draw_pile:
            state.draw_pile, state.discards = sorted(state.discards), []
            state.shuffled = tuple(state.draw_pile)
            self.tell("reshuffle", cards=len(state.draw_pile))

    def reveal(self) -> None:
        state = self.state
        state.top = None
        if state.unvisited:
            self.show(self.take("countries", state.unvisited))

    def show(self, country: str) -> None:
        state = self.state
        state.top, items = country, list(state.deck.countries[country].items)
        self.tell("reveal", country=country, items=items, left=len(state.unvisited) + 1)

    def recycle(self, seat: int, move: Recycle) -> None:
        state = self.state
        state.counts[seat, "recycles"] += 1
        state.discards.remove(move.card)
        self.discard(seat, move.pay)
        insort(state.hands[seat], move.card)
        self.tell("recycle", seat=seat, card=move.card, paid=list(move.pay))

    def travel(self, seat: int, move: Travel) -> None:
        state = self.state
        assert state.top
        state.counts[seat, "travels"] += 1
        self.discard(seat, move.pay)
        state.countries[seat].append(state.top)
        self.tell("travel", seat=seat, country=state.top, paid=list(move.pay))
        self.reveal()
        self.check_for_winner()
        if not state.finished:
            self.draw(seat, "bonus")

    def owner(self, country: str) -> int:
        return next(seat for seat, held in enumerate(self.state.countries) if country in held)

    def attempt(self, thief: int, move: StealCard | StealCountry) -> None:
        """The victim is asked whatever they hold, or the question would give a Mouse Trap away."""
        if isinstance(move, StealCard):
            victim, country = move.victim, None
        else:
            victim, country = self.owner(move.country), move.country
        self.discard(thief, move.pay)
        self.tell("steal", seat=thief, victim=victim, country=country, paid=list(move.pay))
        self.then([Step("answer", victim, Steal(thief, country))])

    def steal(self, victim: int, steal: Steal) -> None:
        state, (thief, country) = self.state, steal
        if country is None:
            state.counts[thief, "cards_stolen"] += 1
            card = self.take("steals", state.hands[victim])
            insort(state.hands[thief], card)
            self.tell("stolen_card", seat=thief, victim=victim, card=card)
            return
        state.counts.update([(thief, "countries_stolen"), (victim, "countries_lost")])
        state.countries[victim].remove(country)
        state.countries[thief].append(country)
        self.tell("stolen_country", seat=thief, victim=victim, country=country)
        self.check_for_winner()

    def use(self, seat: int, move: Use) -> None:
        """A special item is set aside like an event, or one that draws could keep a turn going for ever."""
        card = self.state.deck.cards[move.card]
        self.state.hands[seat].remove(card.name)
        self.state.aside.append(card.name)
        self.tell(
            "use", seat=seat, card=card.name, effect=card.effect, amount=card.amount, victim=move.victim
        )
        if move.country:
            self.exchange(move.country)
        else:
            self.take_effect(card.name, seat if move.victim is None else move.victim)

    def take_effect(self, name: str, seat: int) -> None:
        state, card = self.state, self.state.deck.cards[name]
        if card.effect in ("draw", "discard"):
            self.then([Step(card.effect, seat, "effect" if card.effect == "draw" else name)] * card.amount)
        elif card.effect == "pass":
            givers = [(seat + place) % state.players for place in range(state.players)]
            gifts = [Step("give", giver, name) for giver in givers for _ in range(card.amount)]
            self.then([*gifts, Step("deliver", seat)])
        elif card.effect == "miss":
            state.misses[seat] += card.amount
        elif card.effect == "shuffle" and state.top:
            insort(state.unvisited, state.top)
            self.reveal()

    def deliver(self) -> None:
        state = self.state
        for giver, cards in enumerate(state.giving):
            if cards:
                seat = (giver + 1) % state.players
                state.hands[seat] = sorted(state.hands[seat] + cards)
                self.tell("receive", seat=seat, giver=giver, cards=cards)
                state.giving[giver] = []

    def exchange(self, country: str) -> None:
        """The player's country takes the place of the one picked, which may be the top of the pile."""
        state, seat = self.state, self.owner(country)
        assert state.top
        picked = self.take("countries", sorted([*state.unvisited, state.top]))
        state.countries[seat][state.countries[seat].index(country)] = picked
        if picked == state.top:
            state.top = country
        else:
            state.unvisited.remove(picked)
            insort(state.unvisited, country)
        self.tell("exchange", seat=seat, lost=country, country=picked, top=state.top)
