"""Events, moves and cards in sentences."""

from collections.abc import Sequence

from nbapp.english import count, listing
from nbapp.games.bucket.deck import Card
from nbapp.games.bucket.legal import moves, why_not_action
from nbapp.games.bucket.moves import Discard, DrawCard, Give, Recycle, StealCard, StealCountry, Travel, Use
from nbapp.games.bucket.view import BucketView
from nbapp.games.protocol import Event, Move

SENTENCES = {
    "recycle": "{seat} paid {paid} to recycle {card}.",
    "travel": "{seat} travelled to {country} with {paid}.",
    "stolen_country": "{victim} did not stop the steal, and lost {country} to {seat}.",
    "stolen_card": "{victim} did not stop the steal, and lost {card} to {seat}.",
    "trap": "{seat} stopped {thief} with {card}.",
    "give": "{seat} chose {card} to pass on.",
    "exchange": "{seat} lost {lost} to the pile and got {country}.",
    "miss": "{seat} missed a turn.",
    "refill": "{seat} began the turn with an empty hand.",
    "no_card": "There was no card for {seat} to draw.",
    "pass": "{seat} could take no action, and passed.",
    "set_up": "The game starts from a set-up position.",
    "reshuffle": "The discards were shuffled into a new draw pile.",
}
"""The events whose sentence only needs its facts filled in."""


def describe(event: Event, names: Sequence[str]) -> str:
    facts = event | {"card": event.get("card") or "a card", "paid": listing(event.get("paid", ()))}
    facts |= {
        key: names[event[key]] for key in ("seat", "victim", "thief", "giver") if event.get(key) is not None
    }
    if event["type"] in SENTENCES:
        return SENTENCES[event["type"]].format_map(facts)
    who, card = facts.get("seat"), facts["card"]
    match event["type"]:
        case "deal" if event["cards"] is None:
            return f"{who} was dealt a hand, with {event['passport']} face up."
        case "deal":
            return f"{who} was dealt {listing([event['passport'], *event['cards']])}."
        case "reveal":
            place = "on top of the pile" if event["left"] > 1 else "the last country"
            return f"{event['country']} is {place}: it takes {listing(event['items'], 'or')}."
        case "start":
            km = event["km"][event["seat"]]
            return (
                f"{who} starts, with the passport nearest to {event['country']}: {event['home']}, {km:,} km."
            )
        case "draw" if event["why"] == "effect" and not event["card"]:
            return ""
        case "draw":
            return f"{who} drew {card}{' as a bonus' if event['why'] == 'bonus' else ''}."
        case "event":
            return f"{who} drew the event {card}: {_happening(event, who)}."
        case "use":
            return f"{who} played {card}: {_happening(event, facts['victim'] or who)}."
        case "steal":
            return (
                f"{who} paid {facts['paid']} to steal {event['country'] or 'a card'} from {facts['victim']}."
            )
        case "discard":
            return f"{who} discarded {card} to {event['cause'] or 'the hand limit'}."
        case "receive":
            return f"{who} got {listing(event['cards'])} from {facts['giver']}." if event["cards"] else ""
        case "tie":
            tied = listing(names[seat] for seat in event["seats"])
            return f"The pile is empty, but {tied} are tied on {event['countries']}: play goes on."
        case "end" if event["finished"]:
            return _win(event, names)
    return "The turn limit was reached: the game is unfinished."


def _win(event: Event, names: Sequence[str]) -> str:
    winners, best = event["winners"], max(event["scores"])
    score = count(best, "point") if "bonuses" in event else count(best, "country", "countries")
    ended = f"The house rule {event['rule']} ended the game. " if "rule" in event else ""
    won = "won" if len(winners) == 1 else "shared the win"
    return f"{ended}{listing(names[seat] for seat in winners)} {won} with {score}."


def _happening(event: Event, who: object) -> str:
    cards, turns = count(event["amount"], "card"), count(event["amount"], "turn")
    return {
        "draw": f"{cards} for {who}",
        "discard": f"{who} must discard {cards}",
        "pass": f"everyone passes {cards} to the next player",
        "miss": f"{who} must miss {turns}",
        "exchange": "a country is exchanged with one from the pile",
        "shuffle": "the country pile is shuffled",
        "none": "nothing happens",
    }[event["effect"]]


def move_text(move: Move, view: BucketView, names: Sequence[str]) -> str:
    """A move that has yet to be made, as an instruction."""
    paying = listing(getattr(move, "pay", ()))
    match move:
        case Travel():
            return f"Travel to {view.top}, paying {paying}."
        case StealCountry(country):
            return f"Steal {country}, paying {paying}."
        case StealCard(victim):
            return f"Steal a card from {names[victim]}, paying {paying}."
        case Recycle(card):
            return f"Recycle {card}, paying {paying}."
        case Use(card, victim, country):
            target = country if victim is None else names[victim]
            return f"Play {card} on {target}." if target else f"Play {card}."
        case Discard(card):
            return f"Discard {card}."
        case Give(card):
            return f"Pass {card} on."
    return {"draw": "Draw a card.", "allow": "Allow the steal.", "pass": "Pass."}[move.kind]


def purpose(move: Move, view: BucketView, names: Sequence[str]) -> str:
    """What a move is good for, as far as the table shows."""
    parted = [move.card] if isinstance(move, Discard | Give) else getattr(move, "pay", ())
    barring = view.deck.of_kind(dict.fromkeys(parted), "forbidden")
    rid = f"It rids you of {listing(barring)}: forbidden items bar travel." if barring and view.top else ""
    stuck = why_not_action(view, Travel) if isinstance(move, DrawCard | Recycle | StealCard) else None
    return " ".join(filter(None, [stuck, _gain(move, view, names), rid]))


def _gain(move: Move, view: BucketView, names: Sequence[str]) -> str:
    match move:
        case Travel():
            cost = "One item scores" if view.rules.travel_cost == 1 else "It scores"
            return f"{cost} a country, and no Mouse Trap can stop it."
        case StealCountry(country):
            return f"You gain a country and {names[view.owner(country) or 0]} loses one."
        case StealCard(victim):
            return f"You swap a card that you can spare for one of {names[victim]}’s."
        case Recycle(card):
            wanting = [view.top, *(country for seat in view.rivals for country in view.countries[seat])]
            places = [place for place in wanting if place and card in view.deck.items_for(place)]
            return f"{card} counts towards {listing(places)}." if places else f"You are sure to get {card}."
        case DrawCard():
            return "Drawing adds a card and costs none."
        case Use(card) if view.steal:
            return f"You keep {view.steal.country or 'the rest of your hand'}."
        case Use(card):
            return f"{card_text(view.deck.cards[card])}, and you still have your action."
        case Discard() | Give():
            return "It is the card that you would miss least."
    return "You keep the Mouse Trap for a worse loss." if len(moves(view)) > 1 else "You have no other move."


def card_text(card: Card) -> str:
    """What is printed under a card's name."""
    cards, turns = count(card.amount, "card"), count(card.amount, "turn")
    aimed = card.kind == "special"
    return {
        "draw": f"Draw {cards}",
        "discard": f"A rival discards {cards}" if aimed else f"Discard {cards}",
        "pass": f"All pass {cards} on",
        "miss": f"A rival misses {turns}" if aimed else f"Miss {turns}",
        "trap": "Stops a steal",
        "exchange": "Exchange a country",
        "shuffle": "Shuffle the countries",
        "none": {"item": "", "passport": card.country, "forbidden": "Bars travel"}.get(
            card.kind, "No effect"
        ),
    }[card.effect]
