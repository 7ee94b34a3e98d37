import random

import pytest

import nbapp
from nbapp.features.play.bucket.draft import BucketDraft
from nbapp.games.bucket.moves import ACTIONS, Allow, Recycle, StealCard, StealCountry, Travel, Use
from nbapp.games.history import History
from nbapp.session.game_session import GameSession
from tests.games.bucket.tables import DECK, table


def draft_at(*hands, **position):
    state = table(*hands, **position)
    state.start = lambda chance: []
    game = nbapp.new_game("bucket", deck=DECK, players=len(hands))
    game.history = History(state, 0)
    session = GameSession(game)
    session.take_screen()
    return BucketDraft(session)


def click(draft, card):
    draft.pick_card(draft.view.hand.index(card))


def test_the_cheapest_payment_is_offered_and_a_click_replaces_its_earliest_card():
    draft = draft_at("Hat, Knife, Map, Thai", "Map", discards="Oar, Tea")
    draft.pick_action("recycle")
    assert (draft.move, draft.cards, draft.targets("card")) == (None, ("Hat", "Knife"), {"Oar", "Tea"})
    click(draft, "Map")
    draft.pick_discard("Tea")
    assert draft.move == Recycle("Tea", pay=("Knife", "Map"))
    click(draft, "Map")
    assert (draft.move, draft.cards_owed) == (None, 1)


def test_a_click_that_leads_nowhere_says_why_and_changes_nothing():
    draft = draft_at("Hat, Ski, Thai", "Map", "", owned=["", "Peru"])
    click(draft, "Hat")
    for attempt, reason in [
        (lambda: click(draft, "Ski"), "Fiji takes Hat, Map or Oar, not Ski"),
        (lambda: draft.pick_country("Peru"), "takes two of Map, Oar and Tea; you hold none"),
        (lambda: draft.pick_rival(2), "That hand is empty"),
        (lambda: draft.pick_rival(0), "your own hand"),
    ]:
        with pytest.raises(nbapp.IllegalMove, match=reason):
            attempt()
        assert draft.move == Travel(pay=("Hat",))


def test_choosing_another_country_brings_its_own_items():
    draft = draft_at("Hat, Map, Tea", "Map", owned=["", "Mali, Peru"])
    draft.pick_action("steal_country")
    draft.pick_country("Mali")
    draft.pick_country("Peru")
    assert draft.move == StealCountry("Peru", pay=("Map", "Tea"))


def test_a_special_item_takes_the_next_click_on_a_player_or_a_country_as_its_target():
    draft = draft_at("Clock, Poorly Drawn Map", "Map", "Oar", owned=["Mali", "Peru"])
    draft.pick_rival(2)
    assert draft.move == StealCard(2, pay=("Clock",))
    draft.cancel()
    click(draft, "Clock")
    draft.pick_rival(2)
    assert draft.move == Use("Clock", 2)
    click(draft, "Poorly Drawn Map")
    draft.pick_country("Mali")
    assert draft.move == Use("Poorly Drawn Map", country="Mali")


@pytest.mark.parametrize("seed", range(3))
def test_random_clicks_only_ever_offer_legal_moves(seed):
    rng = random.Random(seed)
    session = GameSession(nbapp.new_game("bucket", deck=DECK, players=3, seed=seed, poorly_drawn_map=True))
    while session.to_move is not None and session.cursor.depth < 80:
        session.hide_cards()
        session.take_screen()
        draft, cursor = BucketDraft(session), session.cursor
        clicks = [
            (draft.pick_action, [shape.kind for shape in (*ACTIONS, Allow)]),
            (draft.pick_card, range(len(draft.view.hand))),
            (draft.pick_rival, range(3)),
            (draft.pick_country, list(DECK.countries)),
            (draft.pick_discard, draft.view.discards),
        ]
        while session.cursor is cursor:
            method, options = rng.choice([pair for pair in clicks if pair[1]])
            try:
                method(rng.choice(options))
            except nbapp.IllegalMove:
                continue
            if session.cursor is cursor and draft.move:
                assert session.why_not(draft.move) is None
                if rng.random() < 0.5:
                    draft.confirm()


def test_only_cards_that_cannot_pay_are_idle():
    draft = draft_at("Hat, Map, Ski, Thai", "Map")
    draft.pick_action("travel")
    assert draft.idle_cards() == {"Ski", "Thai"}
    draft.pick_action("steal_card")
    assert draft.idle_cards() == set()
