import random

import pytest

from nbapp.bots.rails import expert, planner
from nbapp.bots.rails.policy import plan_for
from nbapp.bots.rails.scored_plan import PlanEvaluator
from nbapp.bots.rails.search import Search
from nbapp.bots.registry import choose, play_move
from nbapp.games.game import new_game
from tests.bots.staging import staged


def test_it_takes_the_way_that_its_cards_pay_for():
    routes = "Ash-Elm 3 red, Elm-Oak 3 red, Ash-Fir 3 blue, Fir-Oak 3 green"
    game = staged("classic", routes, "Ash-Oak", {"blue": 3, "green": 3}, trains=6)

    assert choose(game, planner).kind != "claim"
    assert "Fir" in choose(game, expert).cities


def test_on_its_last_turn_it_sees_that_a_short_track_wins_the_longest_path():
    routes = "Ash-Elm 2 red, Fir-Oak 2 red, Elm-Fir 1 blue, Box-Yew 4 red,"
    routes += "Ash-Ivy 6 red, Ivy-Box 6 red, Ivy-Fig 3 green"
    game = staged("classic", routes, "Ash-Elm", {"blue": 1, "green": 3}, ["Box-Yew"], ["Ash-Elm", "Fir-Oak"])
    game.history.state.turns_left = 1

    assert choose(game, planner).cities == ("Fig", "Ivy")
    assert choose(game, expert).cities == ("Elm", "Fir")


def test_the_plan_search_never_does_worse_than_the_planner_and_often_better():
    gains = []
    for seed in range(10):
        game = new_game("classic", seed=seed)
        while game.turns < 10:
            play_move(game, planner)
        view = game.view(0)
        evaluator = PlanEvaluator(plan_for(view), view.hand, 25)
        gains.append(evaluator.climb(40).value - evaluator.value(plan_for(view)))
    assert min(gains) >= 0
    assert sum(gain > 1 for gain in gains) >= 5


@pytest.mark.parametrize(("name", "small"), [("classic", 30), ("solo", 10)])
@pytest.mark.slow
def test_its_work_stays_within_the_budget_and_grows_with_it(name, small):
    game, spent = new_game(name, seed=5), {small: [], 250: []}
    while not game.over:
        if game.view(0).step == "turn" and game.turns % 5 == 0:
            for budget, each in spent.items():
                search = Search(game.view(game.seat), game.legal_moves(), random.Random(1), budget)
                allowed = search.left
                search.best_move()
                each.append(allowed - search.left)
        play_move(game, planner)

    assert max(spent[small]) <= small < max(spent[250]) <= 250
