"""The events of a rail game in plain words."""

from collections.abc import Sequence
from typing import Any

from nbapp.english import count, listing, pair
from nbapp.games.protocol import Event
from nbapp.games.rails.payment import cards_in_words

_DECKS = {"train": "train cards", "printed": "tickets", "red": "red cards", "blue": "blue cards"}
ENDINGS = {
    "trains": "The game is over: the trains have run low.",
    "black_trains": "The game is over: black's trains have run low.",
    "passes": "The game is over: nobody can move.",
    "house_rule": "The game is over, by a house rule.",
    "turn_limit": "The game stops unfinished, at the turn limit.",
}


def describe(event: Event, names: Sequence[str]) -> str:
    if "seat" in event:
        return f"{names[event['seat']]} {_deed(event)}."
    match event["type"]:
        case "block":
            return _block(event)
        case "set_up":
            return "The game starts from a set-up position."
        case "aim":
            return "The choice of black's link is yours."
        case "reshuffle":
            return f"The discarded {_DECKS[event['deck']]} were shuffled back in."
        case "clear_row":
            return "Three locomotives lay face up, so the row was replaced."
        case "end":
            return _end(event, names)
    return ""


def _deed(event: Event) -> str:
    match event["type"]:
        case "deal":
            return f"was dealt {cards_in_words(event['cards']) if event['cards'] else count(event['count'], 'card')}"
        case "draw":
            return f"drew {_a(event['card']) if event['card'] else 'a card'} from the deck"
        case "take":
            return f"took {_a(event['card'])} from the row"
        case "claim":
            paid, points = cards_in_words(event["paid"]), count(event["points"], "point")
            return f"claimed {pair(event['cities'])} with {paid}, for {points}"
        case "tunnel":
            shown = f"the deck showed {listing(event['shown'])}" if event["shown"] else "the deck was empty"
            extra = count(event["extra"], "more card") if event["extra"] else "nothing more"
            return f"tried the tunnel {pair(event['cities'])}; {shown}, so it costs {extra}"
        case "leave_tunnel":
            return f"left the tunnel {pair(event['cities'])} and took the cards back"
        case "station":
            return f"built a station in {event['city']} with {cards_in_words(event['paid'])}"
        case "offer":
            return f"drew {_offer(event)}"
        case "dead_deal":
            cards = f" ({_cities(event)})" if event["red"] else ""
            return f"drew a dead deal{cards} and was dealt again"
        case "keep":
            return (
                f"kept {_tickets(event['tickets']) if event['tickets'] else count(event['count'], 'ticket')}"
            )
        case "last_round":
            return f"has {count(event['trains'], 'train')} left, so everyone has one more turn"
    return "had no move and passed"


def _a(card: str) -> str:
    return "a locomotive" if card == "locomotive" else f"{'an' if card == 'orange' else 'a'} {card} card"


def _tickets(tickets: list[dict[str, Any]]) -> str:
    return listing(f"{pair(t['cities'])} ({t['value']}{'' if t['valid'] else ', invalid'})" for t in tickets)


def _cities(event: Event) -> str:
    return f"red {listing(event['red'])}; blue {listing(event['blue'])}"


def _offer(event: Event) -> str:
    parts = []
    if event["count"]:
        parts.append(_tickets(event["printed"]) if event["printed"] else count(event["count"], "ticket"))
    if event["pairs"]:
        parts.append(
            _cities(event)
            if event["red"]
            else f"{event['pairs']} red and {count(event['pairs'], 'blue card')}"
        )
    return "; ".join(parts)


def _block(event: Event) -> str:
    if event["fallback"] == "no_link":
        return "Black found no free link, and spent a train on nothing."
    blocked = f"blocked {pair(event['cities'])}"
    if event["twin_open"]:
        blocked = f"blocked one track of {pair(event['cities'])}; the other stays open"
    if event["fallback"] == "house_rule":
        return f"By the house rule {event['rule']}, black {blocked}."
    if event["fallback"] == "any_link":
        return f"Black had no ticket with a free link on its way, so it {blocked}."
    skipped = (
        f"had nothing to block for {listing(map(pair, event['skipped']))}, then " if event["skipped"] else ""
    )
    return f"Black {skipped}drew {pair(event['ticket'])} and {blocked}."


def _end(event: Event, names: Sequence[str]) -> str:
    totals, winners = event["totals"], event["winners"]
    outcome = listing(f"{name} scored {total}" for name, total in zip(names, totals, strict=True))
    if winners:
        outcome += (
            f". {listing(names[seat] for seat in winners)} {'won' if len(winners) == 1 else 'shared the win'}"
        )
    return f"{ENDINGS[event['reason']]} {outcome}."
