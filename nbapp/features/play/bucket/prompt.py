"""The box that says what is wanted next, and the five actions with their prices or refusals."""

from typing import Any

from nbapp.english import count, listing
from nbapp.features.play.bucket.draft import BucketDraft
from nbapp.features.play.handover import PRIMARY, waiting_prompt
from nbapp.games.bucket.moves import Allow, Recycle, StealCard, StealCountry, Travel, Use
from nbapp.games.bucket.moves import DrawCard as Draw
from nbapp.games.bucket.words import card_text, move_text
from nbapp.games.protocol import Move, Pass
from nbapp.widgets import Html, button, join, tag

ACTIONS: dict[type[Move], tuple[str, str, str]] = {
    Travel: ("Travel", "t", "Pay {amount} for the top country and a card."),
    StealCountry: ("Steal country", "c", "Pay {number} of its items for a rival’s country."),
    Draw: ("Draw", "d", "Take a card from the draw pile."),
    Recycle: ("Recycle", "r", "Pay any {amount} for one from the discards."),
    StealCard: ("Steal card", "s", "Pay any {amount} for a random one of a rival’s."),
}
"""Each action's label, key and price."""


def prompt(draft: BucketDraft) -> Html:
    session = draft.session
    if draft.view.step is None:
        return _ending(draft)
    if not session.can_act:
        return waiting_prompt(session, "p.bk-wanted")
    if draft.legal == [Pass()] and draft.view.step != "turn":
        return join(
            _say("A house rule leaves you no choice here."), tag("p", _primary("Pass", draft.pass_turn))
        )
    sentence, buttons = _answer(draft) if draft.view.step == "answer" else _choice(draft)
    branching = not session.live and bool(session.people)
    note = branching and tag("p.bl-note", "This is an earlier move. Playing here starts a branch.")
    return join(
        not draft.options and _losses(draft),
        _say(sentence),
        bool(buttons) and tag(".bl-row.bl-answers", buttons),
        note,
    )


def _losses(draft: BucketDraft) -> Html | None:
    """A steal that could not be stopped is allowed without a question, so it is told where the eye goes next."""
    thefts = [
        f"{draft.session.names[event['seat']]} stole {event.get('country') or event['card']}"
        for event in draft.news
        if event["type"] in ("stolen_card", "stolen_country") and event["victim"] == draft.view.seat
    ]
    return tag("p.bk-robbed", f"{listing(thefts)} from you.") if thefts else None


def _say(sentence: str) -> Html:
    return tag("p.bk-wanted", sentence)


def _primary(label: str, *call: Any, **attributes: Any) -> Html:
    return button(label, *call, cls=PRIMARY, aria_keyshortcuts="Enter", **attributes)


def _ending(draft: BucketDraft) -> Html:
    view, session = draft.view, draft.session
    if not view.winners:
        return tag("h2", "Unfinished: the turn limit was reached.")
    end = session.cursor.events[-1]
    scores, units = end["scores"], ("point",) if "bonuses" in end else ("country", "countries")
    others = sorted(set(range(len(scores))) - set(view.winners), key=lambda seat: -scores[seat])
    won = "wins" if len(view.winners) == 1 else "share the win"
    return join(
        tag(
            "h2",
            f"{listing(session.names[seat] for seat in view.winners)} {won} with {count(max(scores), *units)}.",
        ),
        tag(
            "p.bl-note",
            bool(others)
            and f"Then {listing(f'{session.names[seat]} with {scores[seat]}' for seat in others)}.",
            "rule" in end and f" The house rule {end['rule']} ended the game.",
            not (session.locked or session.game.start_position) and f" Deal {session.game.seed}.",
        ),
    )


def _answer(draft: BucketDraft) -> tuple[str, list[Any]]:
    steal = draft.view.steal
    assert steal
    sentence = f"{draft.session.names[steal.thief]} is stealing {steal.country or 'a card'} from you."
    traps = [
        _primary(f"Use {move.card}", draft.spring_trap, move.card)
        for move in draft.legal
        if isinstance(move, Use)
    ]
    if traps:
        return sentence, [traps, button("Allow it", draft.pick_action, Allow.kind, aria_keyshortcuts="a")]
    return f"{sentence} You have nothing to stop it.", [_primary("Allow it", draft.pick_action, Allow.kind)]


def _choice(draft: BucketDraft) -> tuple[str, list[Any]]:
    view, session, move = draft.view, draft.session, draft.move
    cancel = button("Cancel", draft.cancel, aria_keyshortcuts="Escape")
    if view.step in ("discard", "give"):
        confirm = _primary("Confirm", draft.confirm, aria_disabled=not move)
        return _giving_up(draft), [confirm, cancel] if draft.picked else []
    if move:
        effect = f" {card_text(view.deck.cards[move.card])}." if isinstance(move, Use) else ""
        other = (
            " Or pick other cards to pay."
            if draft.shape in ACTIONS and len(session.payments(move)) > 1
            else ""
        )
        return f"{move_text(move, view, session.names)}{effect}{other}", [
            _primary("Confirm", draft.confirm),
            cancel,
        ]
    if draft.options:
        return _missing(draft), [_primary("Confirm", draft.confirm, aria_disabled=True), cancel]
    assert view.seat is not None
    whose = "Your" if session.you == view.seat else f"{session.names[view.seat]}’s"
    if Pass() in draft.legal:
        return f"{whose} turn, but you can take no action.", [_primary("Pass", draft.pass_turn)]
    specials = list(dict.fromkeys(move.card for move in draft.legal if isinstance(move, Use)))
    first = f" You may first play {listing(specials, 'or')} from your hand." if specials else ""
    return f"{whose} turn: choose an action.{first}", []


def _giving_up(draft: BucketDraft) -> str:
    view, (owed, most) = draft.view, draft.to_give_up
    assert view.seat is not None
    to = f" to {draft.session.names[(view.seat + 1) % len(view.scores)]}" if view.step == "give" else ""
    verb = "pass" if to else "discard"
    if draft.move:
        spare = most - len(draft.picked)
        return f"{verb.title()} {listing(draft.cards)}{to}." + f" You may pick {spare} more." * (spare > 0)
    cause = view.cause or f"The hand limit is {view.rules.hand_limit}"
    wanted = count(draft.cards_owed, "more card") if draft.picked else count(owed, "card")
    ahead = f" You have {count(most - owed, 'card')} still to draw, so you may pick up to {most} now."
    return f"{cause}: pick {wanted if owed > 1 else 'a card'} to {verb}{to}." + ahead * (most > owed)


def _missing(draft: BucketDraft) -> str:
    if len(draft.options) == 1:
        return f"Pick {count(draft.cards_owed, 'more card')} from your hand to pay."
    if draft.shape is Recycle:
        return "Pick the card to take from the discards."
    wanted = "country" if draft.targets("country") else "player"
    if draft.shape is Use:
        return f"Pick the {wanted} for {draft.cards[0]}."
    return "Pick the country to steal." if wanted == "country" else "Pick the player to steal from."


def actions(draft: BucketDraft) -> Html:
    """A refused action stays in reach of a keyboard, so that its reason can be heard."""
    on_turn = draft.session.can_act and draft.view.step == "turn"

    def one(shape: type[Move]) -> Html:
        label, key, price = ACTIONS[shape]
        reason, cost = draft.why_not(shape), draft.view.rules.costs.get(shape, 0)
        amount = count(cost, "item" if shape in (Travel, StealCountry) else "card")
        price = price.format(number=cost, amount=amount)
        return button(
            [
                tag("kbd", key.upper(), aria_hidden=True),
                tag("strong", label, data_price=f"pay {amount}" if cost else "free"),
                tag("span", reason if reason and on_turn else price),
            ],
            draft.pick_action,
            shape.kind,
            cls="bk-action bk-refused" if reason and on_turn else "bk-action",
            aria_keyshortcuts=key,
            aria_pressed=draft.shape is shape,
            aria_disabled=bool(reason),
        )

    return join(map(one, ACTIONS))
