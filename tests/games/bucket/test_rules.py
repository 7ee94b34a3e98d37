from pathlib import Path

import pytest

import nbapp
from nbapp.games.bucket.deck import Card, Country, Deck, distance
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
from nbapp.games.bucket.rules import BucketRules
from nbapp.games.bucket.state import BucketState
from nbapp.games.protocol import Pass
from tests.games.bucket.tables import CARDS, COUNTRIES, DECK, Script, cards, play, table, wanted

SEVEN = "Hat, Hat, Hat, Map, Map, Map, Thai"


def dealt(*outcomes, players=2, deck=DECK, **rules):
    state = BucketState(deck, players, BucketRules(**rules))
    return state, state.start(Script(*outcomes))


def in_play(state):
    return {*state.draw_pile, *(card for hand in state.hands for card in hand)}


@pytest.mark.parametrize("players", range(2, 7))
def test_each_player_gets_a_passport_and_three_cards_but_never_an_event(players):
    for seed in range(20):
        state = nbapp.new_game("bucket", players=players, seed=seed).history.state
        deck = state.deck
        assert [(len(h), len(deck.of_kind(h, "passport"))) for h in state.hands] == [(4, 1)] * players
        assert not any(deck.of_kind(hand, "event") for hand in state.hands)
        assert not deck.of_kind(state.draw_pile, "passport")
        assert len(deck.of_kind(state.draw_pile, "event")) == 13
        assert len(state.unvisited) + 1 == len(deck.countries)


def test_the_nearest_passport_starts_even_across_the_date_line_and_play_goes_clockwise():
    state, events = dealt("Thai", "Samoan", "Tongan", players=3)
    assert (state.top, wanted(state)) == ("Fiji", ("turn", 2))
    assert events[-1]["home"] == "Tonga"
    play(state, DrawCard(), "Tea")
    assert wanted(state) == ("turn", 0)


def test_distance_is_along_the_great_circle():
    london, sydney = Country("", 51.5074, -0.1278, ()), Country("", -33.8688, 151.2093, ())
    assert distance(london, sydney) == pytest.approx(16_994, abs=2)


def test_equally_near_passports_start_with_the_lower_seat():
    twins = [Card(name, "passport", country=name, lon=lon) for name, lon in (("East", 40), ("West", 20))]
    others = [card for card in CARDS if card.kind != "passport"]
    deck = Deck("Tied", [Country("Middle", 5, 30, ("Hat", "Map", "Oar"))], others + twins)
    assert wanted(dealt("East", deck=deck)[0]) == wanted(dealt("West", deck=deck)[0]) == ("turn", 0)


@pytest.mark.parametrize(
    ("setting", "gone"),
    [
        ("forbidden_items", "Knife"),
        ("special_items", "Clock, Coin, Magnet, Mouse Trap, Pebble"),
        ("events", "Delay, Parcel, Postcard, Spill, Swap"),
    ],
)
def test_each_extension_can_be_left_out(setting, gone):
    assert sorted(in_play(dealt()[0]) - in_play(dealt(**{setting: False})[0])) == cards(gone)


@pytest.mark.parametrize("card", ["Poorly Drawn Map", "Civil Unrest"])
def test_the_two_optional_cards_are_out_unless_asked_for(card):
    setting = card.lower().replace(" ", "_")
    assert in_play(dealt(**{setting: True})[0]) - in_play(dealt()[0]) == {card}
    lacking = Deck("Plain", COUNTRIES, [other for other in CARDS if other.name != card])
    with pytest.raises(nbapp.InputError, match=f"Plain has no {card}"):
        dealt(deck=lacking, **{setting: True})


def test_draw_takes_one_card_and_ends_the_turn():
    state = table("Hat", "Map")
    play(state, DrawCard())
    assert (state.hands[0], wanted(state), state.turns) == (["Hat", "Ski"], ("turn", 1), 1)


def test_recycle_pays_any_two_cards_for_one_of_the_discards():
    state = table("Knife, Thai, Hat", "Map", discards="Oar, Tea")
    play(state, Recycle("Tea", pay=("Thai", "Knife")))
    assert (state.hands[0], state.discards) == (["Hat", "Tea"], ["Oar", "Knife", "Thai"])


def test_recycle_takes_no_event_and_no_card_just_paid_but_may_take_an_earlier_copy():
    state = table("Hat, Map", "Map", discards="Delay, Map")
    assert "events cannot be recycled" in state.why_not(Recycle("Delay", pay=("Hat", "Map")))
    assert "cannot take back" in state.why_not(Recycle("Hat", pay=("Hat", "Map")))
    assert state.why_not(Recycle("Map", pay=("Hat", "Hat"))) == "You hold only one Hat."
    assert state.why_not(Recycle("Map", pay=("Hat", "Map"))) is None


def test_steal_card_pays_one_for_a_random_card_which_may_be_a_passport():
    state = table("Knife", "Map, Thai", "Oar")
    play(state, StealCard(1, pay=("Knife",)))
    assert (wanted(state), state.moves()) == (("answer", 1), [Allow()])
    (event,) = play(state, Allow(), "Thai")
    assert (state.hands[:2], state.discards, wanted(state)) == ([["Thai"], ["Map"]], ["Knife"], ("turn", 1))
    assert [state.seen(event, seat)["card"] for seat in (0, 1, 2, None)] == ["Thai", "Thai", None, None]


def test_an_empty_hand_cannot_be_stolen_from():
    assert table("Hat", "", "Map").why_not(StealCard(1, pay=("Hat",))) == "That hand is empty."


def test_steal_country_needs_no_passport_ignores_forbidden_items_and_earns_no_bonus():
    state = table("Hat, Knife, Tea", "Map", owned=["", "Mali"])
    play(state, StealCountry("Mali", pay=("Tea", "Hat")))
    play(state, Allow())
    assert (state.countries, state.hands[0], state.top) == ([["Mali"], []], ["Knife"], "Fiji")


def test_steal_country_takes_two_different_items_of_a_rivals_country():
    state = table("Hat, Hat, Map, Tea", "Map", owned=["Peru", "Mali"])
    assert "two different items" in state.why_not(StealCountry("Mali", pay=("Hat", "Hat")))
    assert "not Map" in state.why_not(StealCountry("Mali", pay=("Hat", "Map")))
    assert "already yours" in state.why_not(StealCountry("Peru", pay=("Map", "Tea")))
    assert "No player has" in state.why_not(StealCountry("Fiji", pay=("Hat", "Map")))


@pytest.mark.parametrize("steal", [StealCard(2, pay=("Hat",)), StealCountry("Mali", pay=("Hat", "Tea"))])
def test_the_mouse_trap_stops_either_steal_out_of_turn_and_the_cost_stays_paid(steal):
    state = table("Hat, Tea", "Oar", "Map, Mouse Trap", owned=["", "", "Mali"])
    play(state, steal)
    assert (wanted(state), state.moves()) == (("answer", 2), [Allow(), Use("Mouse Trap")])
    play(state, Use("Mouse Trap"))
    assert (state.hands[2], state.countries[2]) == (["Map"], ["Mali"])
    assert (state.discards, wanted(state)) == ([*steal.pay, "Mouse Trap"], ("turn", 1))


def test_the_mouse_trap_is_optional_and_only_an_answer():
    state = table("Hat, Mouse Trap, Tea", "Coin, Mouse Trap", owned=["", "Mali"])
    assert "when someone steals" in state.why_not(Use("Mouse Trap"))
    play(state, StealCountry("Mali", pay=("Hat", "Tea")))
    assert state.why_not(Use("Coin")) == "Coin does not stop a steal."
    play(state, Allow())
    assert (state.countries[0], state.hands[1]) == (["Mali"], ["Coin", "Mouse Trap"])


def test_travel_spends_one_item_keeps_the_passport_and_earns_a_bonus_card():
    state = table("Hat, Oar, Thai", "Map")
    assert state.payments(Travel(pay=())) == [Travel(pay=("Hat",)), Travel(pay=("Oar",))]
    play(state, Travel(pay=("Oar",)), "Peru", "Ski")
    assert (state.countries[0], state.top) == (["Fiji"], "Peru")
    assert (state.hands[0], state.discards) == (["Hat", "Ski", "Thai"], ["Oar"])


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ("Hat", "You need a passport to travel."),
        ("Hat, Knife, Thai", "You cannot travel with a forbidden item: Knife."),
        ("Ski, Thai", "Fiji takes Hat, Map or Oar; you hold none."),
    ],
)
def test_travel_is_refused_with_the_reason(hand, reason):
    assert table(hand, "Map").why_not(Travel(pay=cards(hand)[:1])) == reason


def test_an_eighth_card_makes_its_owner_choose_a_discard_at_once():
    state = table(SEVEN, "Map")
    play(state, DrawCard())
    assert wanted(state) == ("discard", 0)
    assert set(state.moves()) == {Discard(card) for card in ("Hat", "Map", "Ski", "Thai")}
    play(state, Discard("Thai"))
    assert (len(state.hands[0]), state.discards, wanted(state)) == (7, ["Thai"], ("turn", 1))


def test_the_hand_limit_bites_between_the_cards_of_one_effect():
    state = table(SEVEN, "Map", pile="Parcel, Ski, Ski, Ski")
    play(state, DrawCard(), "Parcel")
    for _ in range(2):
        assert (len(state.hands[0]), wanted(state)) == (8, ("discard", 0))
        play(state, Discard("Hat"))
    assert wanted(state) == ("turn", 1)


def test_an_empty_hand_draws_three_and_still_acts():
    state = table("Hat", "", pile="Map, Oar, Ski, Tea, Tea")
    play(state, DrawCard())
    assert (state.hands[1], wanted(state)) == (["Oar", "Ski", "Tea"], ("turn", 1))


def test_the_discards_are_reshuffled_the_moment_the_last_card_is_taken():
    state = table("Hat", "Map", pile="Ski", discards="Delay, Knife")
    play(state, DrawCard())
    assert (state.draw_pile, state.discards) == (["Delay", "Knife"], [])


def test_an_empty_draw_pile_is_rebuilt_when_a_card_is_needed():
    state = table("Hat, Thai", "Map", pile="")
    assert state.why_not(DrawCard()) == "There is no card left to draw."
    play(state, Travel(pay=("Hat",)))
    assert state.hands[0] == ["Hat", "Thai"]


def test_an_event_cannot_redraw_itself():
    state = table("Hat", "Map", pile="Parcel")
    events = play(state, DrawCard())
    assert [event["type"] for event in events] == ["event", "no_card", "no_card"]
    assert state.discards == ["Parcel"]


def test_a_special_item_costs_no_action_and_cannot_redraw_itself():
    state = table("Coin", "Map", pile="Ski")
    play(state, Use("Coin"))
    assert (state.hands[0], state.aside, wanted(state)) == (["Ski"], ["Coin"], ("turn", 0))


def test_a_discard_event_takes_as_many_cards_as_there_are():
    state = table("Hat", "Map", pile="Spill, Ski")
    play(state, DrawCard(), "Spill")
    play(state, Discard("Hat"))
    assert (state.discards, wanted(state)) == (["Hat", "Spill"], ("turn", 1))


def test_cards_are_passed_round_all_at_once_and_unseen_by_others():
    state = table("Hat", "Map, Oar", "", pile="Swap, Ski")
    play(state, DrawCard(), "Swap")
    (gift,) = play(state, Give("Hat"))
    assert (state.hands[1], state.seen(gift, 1)["card"]) == (["Map", "Oar"], None)
    events = play(state, Give("Oar"))
    assert state.hands == [[], ["Hat", "Map"], ["Oar"]]
    assert [state.seen(event, 2)["cards"] for event in events[1:]] == [None, ["Oar"]]


def test_a_miss_event_skips_the_drawers_next_turn_only():
    state = table("Hat", "Map", pile="Delay, Ski, Ski, Ski")
    play(state, DrawCard(), "Delay")
    order = [wanted(state)[1]]
    for _ in range(2):
        play(state, DrawCard())
        order.append(wanted(state)[1])
    assert order == [1, 1, 0]


def test_an_event_with_no_effect_only_uses_up_the_draw():
    state = table("Hat, Pebble", "Map", pile="Postcard, Ski")
    assert state.why_not(Use("Pebble")) == "Pebble has no effect to play."
    play(state, DrawCard(), "Postcard")
    assert (len(state.hands[0]), state.discards, wanted(state)) == (2, ["Postcard"], ("turn", 1))


def test_special_items_that_harm_are_turned_on_a_rival():
    state = table("Clock, Magnet", "Hat, Map, Oar", "Tea")
    assert "another player" in state.why_not(Use("Clock", 0))
    play(state, Use("Clock", 1))
    play(state, Use("Magnet", 1))
    play(state, Discard("Hat"))
    play(state, Discard("Oar"))
    play(state, DrawCard())
    assert (state.hands[1], wanted(state)) == (["Map"], ("turn", 2))


def test_civil_unrest_shuffles_the_country_pile():
    state = table("Hat", "Map", pile="Civil Unrest, Ski")
    play(state, DrawCard(), "Civil Unrest", "Peru")
    assert (state.top, state.unvisited) == ("Peru", ["Fiji", "Mali"])


@pytest.mark.parametrize(("picked", "top", "under"), [("Peru", "Fiji", "Mali"), ("Fiji", "Mali", "Peru")])
def test_the_poorly_drawn_map_exchanges_a_country_before_the_action(picked, top, under):
    state = table("Poorly Drawn Map", "Map", owned=["", "Mali"])
    play(state, Use("Poorly Drawn Map", country="Mali"), picked)
    assert (state.countries[1], state.top, state.unvisited) == ([picked], top, [under])
    assert wanted(state) == ("turn", 0)


def test_the_poorly_drawn_map_needs_a_country_pile():
    state = table("Poorly Drawn Map", "Map", top=None, owned=["Peru", "Mali"])
    assert "needs a country in the pile" in state.why_not(Use("Poorly Drawn Map", country="Mali"))


def test_a_player_passes_only_with_no_action():
    assert "only when" in table("Hat", "Map").why_not(Pass())
    state = table("Ski", "", pile="")
    assert state.moves() == [Pass()]
    play(state, Pass())
    assert wanted(state) == ("turn", 1)


def test_the_game_ends_with_the_pile_and_the_most_countries_win_whoever_travelled_last():
    state = table("Hat, Thai", "Map", owned=["", "Mali, Peru"])
    play(state, Travel(pay=("Hat",)))
    assert (state.steps, state.finished, state.winners()) == ([], True, [1])
    assert [score["total"] for score in state.scores()] == [1, 2]


def test_a_tie_plays_on_until_one_player_leads():
    state = table("Hat, Thai", "Hat, Map, Samoan", "Oar", owned=["", "Mali", "Peru"])
    play(state, Travel(pay=("Hat",)))
    assert (state.finished, wanted(state)) == (False, ("turn", 1))
    assert "only a steal" in state.why_not(Travel(pay=("Hat",)))
    play(state, StealCountry("Fiji", pay=("Hat", "Map")))
    play(state, Allow())
    assert (state.steps, state.winners()) == ([], [1])


def test_the_turn_limit_is_unfinished_and_never_a_win():
    state = table("Hat", "Map", owned=["Mali"], turn_limit=1)
    play(state, DrawCard())
    assert (state.steps, state.finished, state.winners()) == ([], False, [])


@pytest.mark.parametrize(
    "move",
    [
        StealCard(True, pay=("Hat",)),
        StealCard(1.0, pay=("Hat",)),
        StealCard([1], pay=("Hat",)),
        StealCountry({}, pay=("Hat", "Tea")),
        Recycle(["Oar"], pay=("Hat", "Tea")),
        Recycle("Oar", pay=(["Hat"], 3)),
        Travel(pay="Hat"),
        Travel(pay=None),
        Use({}),
        Use("Clock", "1"),
        Use("Clock", 1, "Mali"),
        Discard("Hat"),
    ],
)
def test_a_malformed_move_is_refused_with_a_sentence(move):
    state = table("Clock, Hat, Tea, Thai", "Map", discards="Oar", owned=["", "Mali"])
    assert state.why_not(move).endswith(".")


def test_the_log_never_names_a_card_that_the_reader_did_not_see():
    game = nbapp.play_out(nbapp.new_game("bucket", players=3, seed=2, civil_unrest=True), "planner")
    names = ["Ann", "Bo", "Cy"]
    for event in game.view(0).events:
        sentence = game.variant.describe(event, names)
        assert "None" not in sentence
        if event["type"] == "draw" and event["seat"]:
            assert not any(card in sentence for card in game.material.cards)
    assert sentence.startswith(f"{names[game.winners[0]]} won with")


def test_a_game_saved_by_the_first_release_still_opens_and_deals_the_same():
    game = nbapp.load_game(Path(__file__).parents[2] / "samples" / "bucket-v1.json")
    assert (game.finished, [score["total"] for score in game.scores()]) == (True, [3, 4, 8])
