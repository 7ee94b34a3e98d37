"""The cards below the board: the decks, the face-up row and the hand."""

from nbapp.english import count
from nbapp.features.play.rails.cards import face
from nbapp.features.play.rails.draft import RailDraft
from nbapp.features.play.rules.goal import goal
from nbapp.games.rails.moves import DrawTickets
from nbapp.widgets import Html, button, tag
from nbapp.widgets.seats import token


def tray(draft: RailDraft) -> list[Html]:
    return [
        tag(".bl-phone-goal", goal(draft.view.map)),
        _glance(draft),
        _group("Tickets", _ticket_decks(draft)),
        _group("Draw", _row(draft)),
        _hand(draft),
    ]


def _glance(draft: RailDraft) -> Html:
    """For a phone, where the standing is in another pane: the viewer's points, and everyone's trains."""
    view, seats = draft.view, draft.session.seats
    trains = [(token(seat), left) for seat, left in zip(seats, view.trains, strict=True)]
    if view.rules.blocker:
        trains.append((tag("span.bl-token.bl-seat-black", "×", aria_hidden=True), view.position.black_trains))
    points = view.seat is not None and tag("strong.bl-grow", count(view.scores[view.seat], "point"))
    return tag("p.bl-glance", points, "Trains left", (tag("span", who, left) for who, left in trains))


def _group(title: str, cards: object, cls: str | None = None) -> Html:
    return tag("section", tag("h3", title), tag(".bl-cards", cards), cls=cls, aria_label=title)


def _ticket_decks(draft: RailDraft) -> list[Html]:
    rules, decks = draft.view.rules, list[Html]()
    for move in map(DrawTickets, rules.later_decks):
        label = "Cities" if move.deck == "random" else "Printed"
        left = draft.view.tickets_left[move.deck]
        inside = [tag("strong", left), tag("span.bl-card-name", label)]
        spoken = f"Draw {move.deck} tickets, {left} left, discards included"
        decks.append(
            button(
                inside,
                draft.draw_tickets,
                move.deck,
                cls=f"bl-card bl-back bl-{move.deck}",
                aria_label=spoken,
                title=spoken,
                aria_keyshortcuts=None if decks else "t",
            )
        )
    return decks


def _row(draft: RailDraft) -> list[Html]:
    view = draft.view
    spare = f"{count(view.deck_size, 'card')} in the deck, {sum(view.discards.values())} discarded"
    inside = [tag("strong", view.deck_size), tag("span.bl-card-name", "Deck")]
    deck = button(
        inside,
        draft.draw_card,
        cls="bl-card bl-back",
        aria_label=f"Draw from the deck: {spare}",
        title=spare,
        aria_keyshortcuts="d",
        data_repeat=view.step == "turn",
    )
    return [deck] + [
        button(
            face(card),
            draft.take_card,
            card,
            i,
            cls=f"bl-card bl-card-{card}",
            aria_label=f"Take the face-up {card}",
            aria_keyshortcuts=i + 1,
        )
        for i, card in enumerate(view.row)
    ]


def _hand(draft: RailDraft) -> Html:
    view, session = draft.view, draft.session
    if view.seat is None:
        return _group("Hand", tag("p.bl-note", "Hidden"), "bl-hand")
    paid = getattr(draft.move, "paid", {})
    cards = [
        button(
            [
                face(card),
                tag("span.bl-count", number),
                card in paid and tag("span.bl-spent", f"−{paid[card]}"),
            ],
            draft.pay_with,
            card,
            cls=f"bl-card bl-card-{card}",
            aria_label=f"{number} {card} in hand",
            aria_pressed=card in paid,
        )
        for card, number in sorted(view.hand.items(), key=lambda item: item[0] == "locomotive")
        if number
    ]
    title = "Your hand" if session.you == view.seat else f"{session.names[view.seat]}’s hand"
    return _group(title, cards or tag("p.bl-note", "No cards"), "bl-hand")
