import random
from collections import Counter

import pytest

import nbapp
from nbapp.bots.bucket import known_cards, planner
from nbapp.bots.registry import play_move, random_bot
from nbapp.games.bucket.moves import DrawCard as Draw
from nbapp.games.bucket.moves import Recycle, StealCard, StealCountry, Travel, Use
from tests.games.bucket.tables import DECK, play, table


def choice(state):
    return planner(state.view(state.steps[-1].seat, ()), state.moves(), random.Random(0))


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize(
    "settings",
    [{}, {"poorly_drawn_map": True, "civil_unrest": True}, {"special_items": False, "events": False}],
)
@pytest.mark.slow
def test_planners_finish(players, settings):
    assert nbapp.play_out(nbapp.new_game("bucket", players=players, seed=1, **settings), "planner").finished


@pytest.mark.slow
def test_the_planner_beats_random_from_either_seat():
    def wins(seed):
        bots = ["planner", "random"][:: (1, -1)[seed % 2]]
        return nbapp.play_out(nbapp.new_game("bucket", seed=seed), bots).winners == [seed % 2]

    assert sum(map(wins, range(10))) >= 9


def test_it_takes_the_last_country_to_win_but_not_to_lose():
    assert choice(table("Hat, Thai", "Map", owned=["Mali", "Peru"])) == Travel(pay=("Hat",))
    assert choice(table("Hat, Thai", "Map", owned=["", "Mali, Peru"])).kind != "travel"


def test_it_sheds_a_forbidden_item_that_bars_its_way():
    assert choice(table("Hat, Knife, Thai", "Map")) == StealCard(1, pay=("Knife",))


def test_it_recycles_the_item_that_would_break_a_tie():
    state = table("Hat, Knife, Oar", "Map", discards="Ski", pile="Knife", top=None, owned=["Peru", "Mali"])
    assert choice(state) == Recycle("Ski", pay=("Knife", "Oar"))


def test_it_traps_the_thief_of_a_country():
    state = table("Hat, Tea", "Mouse Trap", owned=["", "Mali"])
    play(state, StealCountry("Mali", pay=("Hat", "Tea")))
    assert choice(state) == Use("Mouse Trap")


def test_it_keeps_to_the_moves_that_it_is_given():
    assert planner(table("Hat, Thai", "Map").view(0, ()), [Draw()], random.Random(0)) == Draw()


@pytest.mark.parametrize("seed", range(4))
def test_the_cards_that_it_remembers_are_really_there(seed):
    game = nbapp.new_game("bucket", deck=DECK, players=3, seed=seed, turn_limit=60)
    assert known_cards(game.view(None)) == [[passport] for passport in game.view(0).passports]
    while not game.over:
        play_move(game, random_bot)
        for known, hand in zip(known_cards(game.view(0)), game.history.state.hands, strict=True):
            assert Counter(known) <= Counter(hand)


@pytest.mark.parametrize(("players", "recycles"), [(2, True), (4, False)])
def test_it_gives_two_good_items_for_a_card_that_draws_five_only_against_one_rival(players, recycles):
    position = {"hands": {0: ["Irish Passport", "Tent", "Skis"]}, "top": "Peru", "discards": ["Lucky Coin"]}
    game = nbapp.set_up("bucket", deck="world-tour", players=players, seed=1, **position)
    assert (planner(game.view(0), game.legal_moves(), random.Random(0)).kind == "recycle") == recycles
