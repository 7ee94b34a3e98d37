"""The beginner, the collector and the spoiler."""

from hashlib import blake2b
from statistics import fmean

import pytest

import nbapp
from nbapp.analysis.playtest import contested_links
from nbapp.bots.rails import beginner, planner, spoiler
from nbapp.bots.registry import choose, play_out
from nbapp.games.game import new_game

DEALS = range(500, 516)


def games(name, bots):
    return [play_out(new_game(name, seed=seed), bots) for seed in DEALS]


def mean_score(played):
    return fmean(score["total"] for game in played for score in game.scores())


def completion(played):
    tallies = [tally for game in played for tally in game.history.state.tallies()]
    return sum(tally["completed"] for tally in tallies) / sum(tally["tickets"] for tally in tallies)


@pytest.mark.parametrize(
    ("name", "bot", "digest"),
    [
        ("classic", "planner", "318ef29a"),
        ("solo", "planner", "23809cac"),
        ("rdt", "novice", "ba7c9d25"),
    ],
)
def test_the_first_bots_play_a_seed_as_they_always_have(name, bot, digest):
    game = play_out(new_game(name, seed=7), bot)

    assert blake2b(repr(game.moves).encode(), digest_size=4).hexdigest() == digest


@pytest.mark.slow
def test_the_beginner_scores_little_but_completes_most_tickets():
    played = games("classic", "beginner")

    assert 55 <= mean_score(played) <= 80
    assert completion(played) > 0.6


def test_the_beginner_keeps_every_ticket_and_builds_the_smallest_first():
    assert len(choose(new_game("classic", seed=3), beginner).tickets) == 3

    tickets = {0: [("Los Angeles", "Miami"), ("Denver", "El Paso")], 1: [("Boston", "Miami")]}
    game = nbapp.set_up("classic", seed=1, tickets=tickets, hands={0: {"red": 6, "black": 6}})
    assert "Santa Fe" in choose(game, beginner).cities


@pytest.mark.parametrize("name", ["classic", "rdt"])
@pytest.mark.slow
def test_the_collector_draws_more_tickets_and_completes_them(name):
    played = games(name, "collector")

    assert fmean(sum(move.kind == "draw_tickets" for move in game.moves) for game in played) >= 2
    assert completion(played) >= 0.85
    assert mean_score(played) >= 115


def bound_for_miami(hidden=("Los Angeles", "Miami"), **settings):
    """Seat 1 has built from Los Angeles to New Orleans."""
    return nbapp.set_up(
        "classic",
        seed=1,
        routes={1: [("Los Angeles", "El Paso"), ("El Paso", "Houston"), ("Houston", "New Orleans")]},
        tickets={0: [("Montreal", "Vancouver")], 1: [hidden]},
        hands={0: {"red": 6, "white": 6, "black": 5, "green": 9}},
        **settings,
    )


@pytest.mark.parametrize("hidden", [("Los Angeles", "Miami"), ("Denver", "El Paso")])
def test_the_spoiler_takes_the_link_that_the_routes_point_to_whatever_the_hidden_ticket(hidden):
    assert choose(bound_for_miami(hidden), planner) != choose(bound_for_miami(hidden), spoiler)
    assert choose(bound_for_miami(hidden), spoiler).cities == ("Miami", "New Orleans")


def test_the_spoiler_keeps_the_trains_for_its_own_tickets():
    assert choose(bound_for_miami(trains=26), spoiler) == choose(bound_for_miami(trains=26), planner)


@pytest.mark.slow
def test_the_spoiler_sets_back_more_tickets_than_the_planner():
    spoiled, usual = (
        sum(len(contested_links(game)) for game in games("classic", bot)) for bot in ("spoiler", "planner")
    )

    assert spoiled > 1.5 * usual


@pytest.mark.slow
def test_the_coach_can_hint_at_and_review_their_game():
    game = play_out(
        new_game("rdt", "classroom", players=3, seed=2, trains=5), ["beginner", "collector", "spoiler"]
    )

    assert len(nbapp.hint(game.at(len(game.moves) // 2))) > 0
    assert nbapp.review(game, games=4).expected.iloc[-1] == game.scores()[0]["total"]
