"""The playing surface: each player's countries, the piles, and the hand."""

from collections import Counter
from math import ceil
from typing import Any

from nbapp.english import count, listing
from nbapp.features.play.bucket.cards import (
    country_face,
    deck_label,
    drawing,
    face,
    picture,
    stamp_face,
    summary,
)
from nbapp.features.play.bucket.draft import BucketDraft
from nbapp.games.bucket import legal
from nbapp.games.bucket.deck import Card
from nbapp.games.bucket.moves import DrawCard as Draw
from nbapp.games.bucket.moves import Recycle, StealCountry, Travel
from nbapp.widgets import Html, button, join, tag
from nbapp.widgets.seats import token

HAND_ORDER = ("passport", "item", "special", "forbidden")
STAMPS_ACROSS = {"wide": 7, "narrow": 5}
"""On a laptop and on a tablet. The more rows of countries there are, the less of their scenery shows."""


def _classes(base: str, **flags: object) -> str:
    return " ".join([base, *(f"bk-{name}" for name, on in flags.items() if on)])


def _aimed(draft: BucketDraft, field: str, target: object) -> tuple[bool, bool]:
    """Whether something is the move's target, and whether it is one of several still to choose from."""
    among = target in draft.targets(field)
    return among and len(draft.options) == 1, among and len(draft.options) > 1


def surface(draft: BucketDraft) -> list[Html]:
    return [lanes(draft), piles(draft), hand(draft), deck_label(draft.view.deck)]


def lanes(draft: BucketDraft) -> Html:
    """A row for each player, in the order of play. The longest row is winning."""
    view = draft.view
    stealable = {move.country for move in draft.legal if isinstance(move, StealCountry)}
    fresh = {
        event["country"] for event in draft.news if event["type"] in ("travel", "stolen_country", "exchange")
    }

    def stamp(country: str) -> Html:
        chosen, open_to = _aimed(draft, "country", country)
        items = listing(view.deck.countries[country].items)
        return button(
            stamp_face(
                view.deck,
                country,
                () if view.owner(country) == view.seat else legal.items_held(view, country),
            ),
            draft.pick_country,
            country,
            cls=_classes(
                "bk-stamp",
                open=open_to or (country in stealable and not draft.options),
                new=country in fresh,
                threatened=view.steal and view.steal.country == country,
            ),
            aria_pressed=chosen,
            aria_label=f"{country}: {items}",
            title=f"{country}: {items}",
        )

    deep = "; ".join(
        f"--rows-{page}: {sum(max(1, ceil(score / across)) for score in view.scores)}"
        for page, across in STAMPS_ACROSS.items()
    )
    rows = (
        tag(
            "li",
            _player(draft, seat),
            tag(".bk-stamps", map(stamp, countries)),
            cls=_classes(
                f"bk-lane bl-seat-{draft.session.seats[seat].colour}",
                turn=seat in (view.to_move, *view.winners),
            ),
        )
        for seat, countries in enumerate(view.countries)
    )
    return tag("ol.bk-lanes", rows, aria_label="The players and their countries", style=deep)


def _player(draft: BucketDraft, seat: int) -> Html:
    view, session = draft.view, draft.session
    who, size = session.seats[seat], view.hand_sizes[seat]
    held: Any = [tag("span.bk-edge")] * size
    said = count(size, "card")
    if session.sees_all:
        hand = session.view_of(seat).hand
        held, said = (
            [tag("span.bk-peek", picture(view.deck, view.deck.cards[card]), title=card) for card in hand],
            listing(hand) or said,
        )
    role = "you" if session.you == seat else "bot" if who.bot else ""
    note = f"to miss {view.misses[seat]}" if view.misses[seat] else role
    chosen, open_to = _aimed(draft, "victim", seat)
    score = view.scores[seat]
    return join(
        button(
            [
                token(who),
                tag("span.bk-who", tag("strong", who.name), tag("small", note)),
                tag("span.bk-fan", held, tag("small", size)),
            ],
            draft.pick_rival,
            seat,
            cls=_classes("bk-player", open=open_to),
            aria_pressed=chosen,
            aria_label=f"{who.name}: {count(score, 'country', 'countries')}; holds {said}"
            + f"; {note}" * bool(note),
        ),
        tag("span.bk-score", score, aria_hidden=True),
    )


def _spot(title: str, *children: Any, cls: str | None = None) -> Html:
    return tag("section.bk-spot", tag("h3", title), children, cls=cls)


def piles(draft: BucketDraft) -> Html:
    view = draft.view
    if view.top:
        journey = f"Travel to {view.top}, with {listing(view.deck.countries[view.top].items, 'or')}"
        top = button(
            country_face(view.deck, view.top, view.hand),
            draft.pick_action,
            Travel.kind,
            cls=_classes(
                "bk-country", open=not (draft.options or draft.why_not(Travel)), pile=view.countries_left > 1
            ),
            aria_pressed=draft.shape is Travel,
            aria_label=journey,
            title=journey,
        )
    else:
        top = tag(".bk-country.bk-gap", "Tied: only a steal can end it" if view.step else "The pile is empty")
    pile = button(
        [drawing("compass"), tag("strong", view.draw_pile)],
        draft.pick_action,
        Draw.kind,
        cls=_classes("bk-card", back=view.draw_pile, gap=not view.draw_pile, pile=view.draw_pile > 1),
        aria_label=f"Draw from the pile of {view.draw_pile}",
    )
    in_play = [view.deck.cards[card] for card in view.aside[-1:]]
    return tag(
        ".bk-piles",
        _spot(f"Countries · {view.countries_left} left", top),
        _spot("Draw pile", pile, (_chip(draft, card, 1, "span") for card in in_play)),
        _spot(f"Discards · {len(view.discards)}", _discards(draft), cls="bk-discards"),
    )


def _discards(draft: BucketDraft) -> Html:
    """Spread out, since anyone may look through them. Events, which cannot be recycled, come last."""
    cards = draft.view.deck.cards
    copies = sorted(
        Counter(draft.view.discards).items(), key=lambda pair: (cards[pair[0]].kind == "event", pair[0])
    )
    return tag(
        ".bk-spread",
        [_chip(draft, cards[name], n) for name, n in copies]
        or tag("p.bk-empty", "Nothing has been discarded since the last shuffle."),
    )


def _chip(draft: BucketDraft, card: Card, copies: int, element: str = "button") -> Html:
    inside = [
        picture(draft.view.deck, card),
        tag("strong", card.name),
        copies > 1 and tag("span.bk-copies", copies),
    ]
    if element != "button":
        return tag("span.bk-chip", inside, cls=f"bk-{card.kind}", title=summary(card))
    chosen, open_to = _aimed(draft, "card", card.name) if draft.shape is Recycle else (False, False)
    cls = _classes(f"bk-chip bk-{card.kind}", open=open_to)
    return button(inside, draft.pick_discard, card.name, cls=cls, aria_pressed=chosen, title=summary(card))


def hand(draft: BucketDraft) -> Html:
    view, session = draft.view, draft.session
    if view.seat is None:
        return tag(".bk-hand", _spot("No hand is on show", tag(".bk-cards")))
    cards = [view.deck.cards[name] for name in view.hand]
    places = sorted(range(len(cards)), key=lambda place: HAND_ORDER.index(cards[place].kind))
    fresh, idle = draft.new_cards(), draft.idle_cards()
    faces = (
        button(
            face(view.deck, cards[place]),
            draft.pick_card,
            place,
            cls=_classes(
                f"bk-card bk-{cards[place].kind}", new=place in fresh, idle=cards[place].name in idle
            ),
            aria_pressed=place in draft.picked,
            aria_keyshortcuts=str(number) if number < 10 else None,
            aria_label=summary(cards[place]),
            title=summary(cards[place]),
        )
        for number, place in enumerate(places, 1)
    )
    whose = "Your" if session.you == view.seat else f"{session.names[view.seat]}’s"
    title = f"{whose} hand · {len(cards)} of {view.rules.hand_limit}"
    return tag(".bk-hand", _spot(title, tag(".bk-cards", faces)), _news(draft))


def _news(draft: BucketDraft) -> Html:
    """What befell the viewer while the others moved, which the table alone would not show."""
    seat, describe = draft.view.seat, draft.session.game.variant.describe
    own = ("event", "miss", "refill", "receive", "stolen_card", "exchange")
    felt = [
        describe(event, draft.session.names)
        for event in draft.news
        if (event["type"] in own and event["seat"] == seat)
        or (event["type"] != "steal" and seat in (event.get("victim"), event.get("thief")))
        or event["type"] == "start"
        or (event["type"] == "tie" and draft.view.step)
    ]
    return tag("ul.bk-news", (tag("li", sentence) for sentence in felt[-3:]))
