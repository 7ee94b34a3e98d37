"""The expert against the blocker."""

import random
from itertools import combinations
from statistics import fmean

import networkx as nx
import pytest

import nbapp
from nbapp.analysis.forecast import forecast
from nbapp.board.map import bits
from nbapp.bots.rails import expert, planner
from nbapp.bots.rails.policy import plan_for
from nbapp.bots.rails.solo.decision import ticket_decks
from nbapp.bots.rails.solo.evaluation import offer_gain
from nbapp.bots.rails.solo.outlook import SoloOutlook
from nbapp.bots.rails.solo.trees import TicketTrees, mask
from nbapp.bots.registry import choose, play_move, play_out
from nbapp.games.game import new_game
from tests.bots.staging import staged


def after(turns, seed):
    game = new_game("solo", seed=seed)
    while game.turns < turns:
        play_move(game, planner)
    return game.view(0)


@pytest.mark.parametrize("seed", range(4))
def test_a_set_of_links_completes_the_tickets_that_networkx_finds(seed):
    view, rng = after(20, seed), random.Random(seed)
    board, costs = view.map, plan_for(view).link_costs
    trees = TicketTrees(costs, board.tickets)
    links = rng.sample([link.id for link in board.links if costs.spaces[link.id]], 30)

    def joined(links, ticket):
        graph = nx.Graph(board.links[link].cities for link in (*links, *costs.own))
        graph.add_nodes_from(board.cities)
        return nx.has_path(graph, *ticket.cities)

    ways = trees.read(mask(links)).ways
    assert set(ways) == {i for i, ticket in enumerate(trees.tickets) if joined(links, ticket)} != set()
    for i, way in ways.items():
        assert joined(bits(way), trees.tickets[i])
        assert not any(joined(bits(way ^ 1 << link), trees.tickets[i]) for link in bits(way))


@pytest.mark.parametrize("turns", [3, 15, 25])
def test_the_threats_that_it_sees_are_near_the_exact_forecast(turns):
    view = after(turns, 2)
    plan = plan_for(view)
    seen = SoloOutlook(plan.link_costs, view.hand, *ticket_decks(view, plan)).imminent

    exact = {
        link.id: chance.value for link, chance in forecast(view).chances.items() if len(link.tracks) == 1
    }
    misplaced = sum(abs(chance - exact.get(link, 0)) for link, chance in enumerate(seen))
    assert misplaced < 0.4 * sum(exact.values())


def test_an_offer_of_bad_tickets_is_worth_the_mean_of_its_best():
    gains = [-20, -13, -9, -8, -4, -1]

    assert offer_gain(gains, 3, 3) == pytest.approx(fmean(map(max, combinations(gains, 3))))


def test_it_first_claims_the_link_that_black_can_take():
    routes = "Ash-Elm 2 red, Ash-Elm 2 blue, Elm-Oak 2 green, Oak-Yew 2 pink, Oak-Yew 2 white"
    game = staged("solo", routes, "Ash-Yew", {"red": 2, "green": 2, "pink": 1})

    assert choose(game, expert).cities == ("Elm", "Oak")


def test_on_its_last_turn_it_sees_the_one_network_bonus():
    game = nbapp.set_up(
        "solo",
        seed=1,
        routes={
            0: [
                ("Denver", "Santa Fe"),
                ("El Paso", "Santa Fe"),
                ("Dallas", "Houston"),
                ("Dallas", "Oklahoma City"),
                ("Kansas City", "Oklahoma City"),
            ]
        },
        tickets={0: [("Denver", "El Paso"), ("Houston", "Kansas City")]},
        hands={0: {"blue": 5}},
        black_trains=4,
    )

    assert choose(game, expert).cities == ("Oklahoma City", "Santa Fe")


@pytest.mark.slow
def test_it_draws_more_tickets_than_the_planner_and_outscores_it():
    played = {
        bot: [play_out(new_game("solo", seed=seed), bot) for seed in range(4)]
        for bot in ("planner", "expert:30")
    }
    scores, draws = (
        [fmean(map(measure, games)) for games in played.values()]
        for measure in (
            lambda g: g.scores()[0]["total"],
            lambda g: sum(m.kind == "draw_tickets" for m in g.moves),
        )
    )

    assert scores[1] > scores[0] + 5
    assert draws[1] > draws[0]
