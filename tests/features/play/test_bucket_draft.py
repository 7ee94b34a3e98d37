import random

import pytest
from bs4 import BeautifulSoup

import nbapp
from nbapp.features.play.bucket.draft import BucketDraft
from nbapp.features.play.bucket.prompt import prompt
from nbapp.games.bucket.moves import ACTIONS, Allow, Recycle, StealCard, StealCountry, Travel, Use
from nbapp.games.history import History
from nbapp.session.game_session import GameSession
from tests.games.bucket.tables import DECK, table


def draft_at(*hands, seed=0, **position):
    state = table(*hands, **position)
    state.start = lambda chance: []
    game = nbapp.new_game("bucket", deck=DECK, players=len(hands))
    game.history = History(state, seed)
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


def drawn(card, *hands, pile="", **position):
    """The draft after seat 0 has drawn this card, with `pile` to be drawn next."""
    draft = draft_at(*hands, pile=card, discards=pile, **position)
    draft.pick_action("draw")
    return BucketDraft(draft.session)


def wanted(draft):
    return BeautifulSoup(prompt(draft), "html.parser").select_one(".bk-wanted").text


def test_the_cards_that_an_event_takes_are_chosen_in_one_prompt():
    draft = drawn("Spill", "Hat, Map, Oar, Thai", "Map")
    assert wanted(draft) == "Spill: pick 2 cards to discard."
    click(draft, "Hat")
    assert wanted(draft) == "Spill: pick 1 more card to discard."
    with pytest.raises(nbapp.IllegalMove, match="Finish choosing"):
        draft.confirm()
    click(draft, "Thai")
    click(draft, "Oar")
    click(draft, "Thai")
    click(draft, "Map")
    assert wanted(draft) == "Discard Oar and Map."
    draft.confirm()
    game = draft.session.game
    assert (game.view(0).hand, game.seat) == (("Hat", "Thai"), 1)
    draft.session.undo()
    assert draft.session.move_number == len(game.moves) - 2


def test_a_hand_smaller_than_the_event_asks_gives_what_it_has():
    draft = drawn("Spill", "Thai", "Map")
    assert wanted(draft) == "Spill: pick a card to discard."
    click(draft, "Thai")
    draft.confirm()
    assert draft.session.game.view(0).hand == ()


FULL = "Hat, Hat, Knife, Knife, Map, Oar, Thai"


@pytest.mark.parametrize(("picked", "step"), [(["Knife"], "discard"), (["Map", "Oar"], "turn")])
def test_a_full_hand_may_choose_now_for_the_cards_still_to_draw(picked, step):
    draft = drawn("Parcel", FULL, "Map", pile="Ski, Ski, Ski")
    assert wanted(draft) == (
        "The hand limit is 7: pick a card to discard. You have 1 card still to draw, so you may pick up to 2 now."
    )
    for card in picked:
        click(draft, card)
    draft.confirm()
    game = draft.session.game
    assert ([move.card for move in game.moves[1:]], game.view(0).step) == (picked, step)


@pytest.mark.parametrize("event", ["Swap", "Spill", "Postcard"])
def test_a_card_chosen_ahead_is_kept_if_the_draw_turns_out_an_event(event):
    drafts = (drawn("Parcel", FULL, "Map", pile=f"Ski, {event}", seed=seed) for seed in range(20))
    draft = next(draft for draft in drafts if draft.view.aside == ("Parcel",))
    click(draft, "Knife")
    click(draft, "Oar")
    draft.confirm()
    assert "Oar" in draft.session.game.view(0).hand
