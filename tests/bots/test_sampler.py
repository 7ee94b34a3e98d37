import random
from collections import Counter

import pytest

from nbapp.bots.rails import novice, planner
from nbapp.bots.rails.options import candidates
from nbapp.bots.rails.rollout import Rollouts, planners_move
from nbapp.bots.rails.sampler import StateSampler
from nbapp.bots.registry import choose, play_move, random_bot
from nbapp.games.game import new_game
from nbapp.games.rails.cards import FULL_DECK
from tests.bots.staging import staged

SETUPS = [
    ("classic", "usa", 2, {}),
    ("classic", "europe", 3, {}),
    ("rdt", "usa", 3, {"printed_later": True}),
    ("rdt", "classroom", 3, {"dead_deal": "penalty", "three_ticket": True}),
    ("solo", "europe", 1, {"segment": "player", "tickets": "random"}),
]


def views(name, board, players, settings):
    """Every third decision of a game in which one seat, being random, empties the ticket decks."""
    game = new_game(name, board, players=players, seed=3, **settings)
    while not game.over:
        if game.history.head.depth < players or game.history.head.depth % 3 == 0:
            yield game, game.view(game.seat)
        play_move(game, (planner, random_bot, novice)[game.seat])


@pytest.mark.parametrize("setup", SETUPS, ids=str)
@pytest.mark.slow
def test_an_imagined_state_looks_the_same_from_the_seat(setup):
    for game, view in views(*setup):
        state = StateSampler(view, random.Random(1)).state()

        again = state.view(view.seat, view.events)
        assert again._replace(tickets_left=None) == view._replace(tickets_left=None)
        assert again.tickets_left["random"] == view.tickets_left["random"]
        assert state.moves() == game.legal_moves()
        assert [step[:2] for step in state.steps] == [step[:2] for step in game.history.state.steps]
        cards = Counter(view.row)
        table = (view.tunnel.paid, view.tunnel.shown) if view.tunnel else ()
        for heap in (*state.hands, state.cards.deck, state.cards.discards, *table):
            cards.update(heap)
        assert cards == FULL_DECK


def test_cards_taken_face_up_are_remembered():
    game = new_game("classic", seed=1)
    while game.view(0).step == "keep":
        play_move(game, planner)
    taken = Counter()
    while game.turns < 6:
        take = next(move for move in game.legal_moves() if move.kind == "take")
        taken[take.card] += game.seat == 1
        game.play(take)

    imagination = StateSampler(game.view(0), random.Random(1))
    hands = [Counter(imagination.state().hands[1]) for _ in range(20)]

    assert all(hand >= taken for hand in hands)
    assert any(hand != hands[0] for hand in hands)


def test_tracks_give_away_tickets():
    """A blind guess would be right about 2 times in 28."""
    right = guessed = 0
    for seed in range(8):
        game = new_game("classic", seed=seed)
        while not game.view(0).turns_left or game.seat:
            play_move(game, planner)
        imagination = StateSampler(game.view(0), random.Random(seed))
        for _ in range(10):
            guess = imagination.state().tickets[1]
            right, guessed = right + len(set(guess) & set(game.view(1).tickets)), guessed + len(guess)
    assert right / guessed > 0.3


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_candidates_are_legal_and_led_by_the_planners_move(setup):
    for game, view in views(*setup):
        found = candidates(view, game.legal_moves(), 4)

        assert found[0] == choose(game, planner) == planners_move(game.history.state)
        assert len(set(found)) == len(found) <= 4
        assert [game.why_not(move) for move in found] == [None] * len(found)


def test_a_trial_knows_that_cards_drawn_on_the_last_turn_score_nothing():
    game = staged("classic", "Ash-Elm 2 red, Elm-Oak 3 red", "Ash-Elm", {"red": 3}, longest_bonus=0)
    game.history.state.turns_left = 1
    view, draw = game.view(game.seat), game.move("draw")
    trial = Rollouts(view, candidates(view, game.legal_moves(), 99), random.Random(1))

    for _ in range(3):
        trial.round()

    assert trial.score(draw) == (-20, 0)
    gains = {move.cities: trial.gain(move, draw) for move in trial.scores if move.kind == "claim"}
    assert gains == {("Ash", "Elm"): (2 + 2 * 20, 0), ("Elm", "Oak"): (4, 0)}
