import random
from itertools import product
from math import inf

import pytest

from nbapp import InputError, load_map, new_game, play_out
from nbapp.analysis import milp
from nbapp.analysis.annealing import anneal
from nbapp.analysis.best import best_possible, in_game, on_map
from nbapp.analysis.milp import solve
from nbapp.analysis.plans import ScoreProblem
from nbapp.board.map import Ticket
from nbapp.games.rails.position import Position
from nbapp.games.rails.scoring import results
from nbapp.games.rails.settings import RailRules
from tests.analysis.small_maps import drawn, joins, scattered


def by_trying_all(problem):
    board, scores = problem.map, []
    for picks in product(*([None, *(t for t in link.tracks if t in problem.tracks)] for link in board.links)):
        tracks = list(filter(None, picks))
        if sum(track.spaces for track in tracks) <= problem.trains:
            signs = [1 if t.valid and joins(tracks, [t.cities]) else -problem.held for t in problem.tickets]
            tickets = sum(sign * t.value for sign, t in zip(signs, problem.tickets, strict=True))
            scores.append(tickets + sum(board.points[track.spaces] for track in tracks))
    return max(scores)


@pytest.mark.parametrize("seed", range(30))
def test_the_best_score_matches_brute_force(seed, monkeypatch):
    if seed % 3:  # trial and error would find most of these, and hide a fault in the programme
        monkeypatch.setattr(milp, "anneal", lambda problem, plan, deadline: plan)
    rng, board = random.Random(seed), scattered(seed, 8, extra=2, doubles=2, tickets=5, longest=6)
    tracks = tuple(track for track in board.tracks if rng.random() < 0.9)
    tickets = (*board.tickets, Ticket(board.links[0].cities, 5, "random", valid=False))
    problem = ScoreProblem(board, tracks, tickets, rng.randint(4, 16), held=seed % 2 == 0)
    best = solve(problem, 60)
    assert best.plan.score == best.bound == by_trying_all(problem)
    assert best.plan.trains <= problem.trains
    assert len({track.link for track in best.plan.tracks}) == len(best.plan.tracks)


@pytest.mark.slow
def test_all_thirty_usa_tickets_allow_285_and_the_rules_agree():
    usa, rules = load_map("usa"), RailRules()
    row = best_possible(usa, time_limit=600).loc["empty"]
    assert (row.score, row.bound, row.proved, row.routes, len(row.completed)) == (285, 285, True, 62, 16)
    position = Position.empty(usa, 1, rules)
    for a, b, number in row.tracks:
        assert position.why_not_claim(0, usa.track((a, b), number)) is None
        position = position.claim(0, usa.track((a, b), number))
    parts = results(position, [usa.tickets], rules)[0].parts
    assert parts["routes"] + parts["tickets_won"] == 285


@pytest.mark.parametrize("seconds", [0.001, 0.3])
def test_out_of_time_it_gives_its_best_and_a_true_bound(seconds):
    row = best_possible("usa", time_limit=seconds).loc["empty"]
    assert 0 < row.score <= 285 <= row.bound
    assert row.proved == (row.score == row.bound)


@pytest.mark.slow
def test_trial_and_error_improves_on_the_quick_plan_within_the_trains():
    problem = on_map(load_map("usa"), None)
    quick = problem.quick_plan({}, inf)
    better = anneal(problem, quick, inf)
    assert quick.score < better.score <= 285
    assert better.trains <= 45


def test_a_missed_ticket_subtracts_only_if_it_is_held():
    board, tickets = drawn("A-B 1, B-C 1, C-D 6"), [("A", "C", 7)]
    assert best_possible(board, tickets, trains=6).score.item() == 15
    assert best_possible(board, tickets, trains=6, held=True).score.item() == 9


def test_the_longer_track_of_a_link_may_be_the_better_but_never_both():
    row = best_possible(drawn("A-B 1, A-B 6"), [], trains=7).loc["empty"]
    assert (row.score, row.tracks) == (15, [("A", "B", 1)])


def test_two_cities_are_the_printed_ticket_or_else_a_random_one():
    board = drawn("A-B 1, B-C 1, C-D 1", "A-C 9")
    row = best_possible(board, [("C", "A"), ("B", "D"), ("D", "B"), ("A", "B")], held=True).loc["empty"]
    assert (row.tickets_won, row.tickets_lost) == (9 + 2, -2 - 1)


@pytest.mark.parametrize(("name", "players"), [("solo", 1), ("classic", 2), ("classic", 4)])
def test_after_a_game_the_played_open_and_empty_scores_rise_in_turn(name, players):
    board = scattered(5, 8, extra=2, doubles=2, tickets=14)
    game = play_out(new_game(name, board, players=players, seed=3, trains=9), "random")
    for seat, parts in enumerate(game.scores()):
        table, view = best_possible(game, seat=seat), game.view(seat)
        assert table.score["played"] == parts["routes"] + parts["tickets_won"] + parts["tickets_lost"]
        assert table.score.is_monotonic_increasing
        assert table.score["open"] == by_trying_all(in_game(view, empty=False))
        for a, b, number in table.tracks["open"]:
            owners = {view.owner((a, b), track.track) for track in board.link(a, b).tracks}
            assert view.owner((a, b), number) in (None, seat)
            assert players != 2 or owners <= {None, seat}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"tickets": [("Denver", "Omaah")]}, "Did you mean 'Omaha'"),
        ({"tickets": ("Denver", "Omaha")}, "A ticket is"),
        ({"tickets": 3}, "list of pairs"),
        ({"trains": -1}, "whole number"),
        ({"time_limit": 0}, "above 0"),
        ({"seat": 1}, "no seats"),
    ],
)
def test_bad_questions_are_refused(given, words):
    with pytest.raises(InputError, match=words):
        best_possible("usa", **given)


def test_a_length_without_points_is_refused():
    with pytest.raises(InputError, match="give their points"):
        best_possible(drawn("A-B 12"))
