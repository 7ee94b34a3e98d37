import random
from collections import Counter
from itertools import permutations, product
from math import sqrt

import pytest

from nbapp import InputError, new_game
from nbapp.analysis import black_tickets
from nbapp.analysis.black_tickets import first_pairs
from nbapp.analysis.forecast import blocker_forecast, forecast
from nbapp.board.map import Map, Route, Ticket
from nbapp.games.chance import Sampled
from tests.analysis.small_maps import drawn, scattered


def dealt(board, seed=1, **settings):
    game = new_game("solo", board, seed=seed, **settings)
    while game.view(0).step == "keep":
        game.play(game.legal_moves()[-1])
    return game


def chances(game, **given):
    return {row.city_a + row.city_b: row.chance for row in blocker_forecast(game, **given).itertuples()}


def assert_matches_black(game, move, found, trials):
    """Ends the turn with this move many times in the real engine. Returns the fallbacks that black used."""
    chance, seen, fallbacks = Sampled(random.Random(0)), Counter(), set()
    for _ in range(trials):
        state = game.history.state.copy()
        events = state.apply(move, chance)
        if state.steps and state.steps[-1].kind == "block":
            seen.update(state.steps[-1].data.links())
            fallbacks.add(state.steps[-1].data.fallback)
        for event in events:
            if event["type"] == "block":
                seen.update([game.material.track(event["cities"]).link] if event["cities"] else [])
                fallbacks.add(event["fallback"])
    assert seen.keys() <= {link.id for link, share in found.chances.items() if share.value}
    for link, (p, _, _) in found.chances.items():
        assert abs(seen[link.id] - p * trials) <= 4.5 * sqrt(trials * p * (1 - p)) + 1.5 * (0 < p < 1), (
            link.cities
        )
    return fallbacks


@pytest.mark.parametrize("tickets", ["printed", "random"])
@pytest.mark.parametrize("segment", ["random", "player", "meanest", "kindest"])
@pytest.mark.parametrize("occupied", ["all", "any"])
@pytest.mark.slow
def test_the_forecast_matches_the_real_blocker_through_a_whole_game(occupied, segment, tickets):
    board, rng = scattered(3, 8, extra=4, doubles=2, tickets=7, longest=2), random.Random(2)
    game = dealt(board, occupied=occupied, segment=segment, tickets=tickets, trains=16)
    fallbacks = set()
    while not game.over:
        view, moves = game.view(0), game.legal_moves()
        move = rng.choice([m for m in moves if m.kind != "claim" or game.turns % 4 == 1])
        if move.kind in ("claim", "keep") or view.step == "second_card":
            claim = board.track(move.cities, move.track) if move.kind == "claim" else None
            found = forecast(view, claim, getattr(move, "tickets", None))
            assert found.exact
            fallbacks |= assert_matches_black(game, move, found, 200 if found.chances else 1)
        game.play(move)
    assert fallbacks >= {None, "no_link"}


def test_tied_paths_are_equally_likely_and_then_their_free_links():
    game = dealt(drawn("A-B 1, B-C 1, C-D 1, A-D 3", "A-D 3"), printed_dealt=0, hand=20)
    assert chances(game) == pytest.approx({"AD": 1 / 2, "AB": 1 / 6, "BC": 1 / 6, "CD": 1 / 6})
    assert chances(game, claim=("B", "A")) == pytest.approx({"AD": 1 / 2, "BC": 1 / 4, "CD": 1 / 4})


@pytest.mark.parametrize(
    ("occupied", "routes", "expected", "fallback"),
    [
        ("all", "A-B 1, B-C 1, A-C 5", {"BC": 1, "AC": 0}, None),
        ("any", "A-B 1, B-C 1, A-C 5", {"BC": 0, "AC": 1}, None),
        ("any", "A-B 1, B-C 1, B-D 2, C-D 2", {"BC": 1, "BD": 0, "CD": 0}, "partly_occupied"),
    ],
)
def test_the_two_readings_of_occupied(occupied, routes, expected, fallback):
    game = dealt(drawn(routes, "A-C 2"), printed_dealt=0, hand=20, occupied=occupied)
    claim = next(move for move in game.legal_moves() if move.kind == "claim")
    assert chances(game, claim=claim) == expected
    assert assert_matches_black(game, claim, forecast(game.view(0), game.material.track("AB")), 9) == {
        fallback
    }


def test_black_draws_again_for_a_ticket_with_no_free_link_and_else_blocks_anywhere():
    game = dealt(drawn("A-B 1, B-C 1, C-D 1", "A-B 1, C-D 1"), printed_dealt=0, hand=20)
    claim = next(move for move in game.legal_moves() if move.kind == "claim")
    assert chances(game, claim=claim) == {"CD": 1, "BC": 0}
    found = forecast(game.view(0), game.material.track("AB"))
    assert assert_matches_black(game, claim, found, 30) == {None, "another_ticket"}
    game.play(claim)
    assert chances(game) == {"BC": 1}
    game.play(game.move("draw"))
    assert assert_matches_black(game, game.move("draw"), forecast(game.view(0)), 5) == {"any_link"}


def test_a_returned_ticket_waits_under_the_bag():
    game = dealt(drawn("A-B 1, B-C 1, C-D 1", "A-B 1, B-C 1, C-D 1"), printed_dealt=0)
    game.play(game.move("draw_tickets", deck="printed"))
    for move in game.legal_moves():
        assert_matches_black(game, move, forecast(game.view(0), keep=move.tickets), 100)
    assert max(chances(game, keep=game.legal_moves()[0]).values()) == 1


@pytest.mark.parametrize("seed", range(12))
def test_the_first_good_pair_matches_every_order_of_two_small_decks(seed):
    rng, size = random.Random(seed), 1 + seed % 5
    reds, blues = tuple(range(size)), tuple(range(2, size + 2))
    bad = frozenset(cards for cards in product(reds, blues) if rng.random() < 0.5)
    orders = list(product(permutations(reds), permutations(blues)))
    firsts = Counter(next((p for p in zip(*order, strict=True) if p not in bad), None) for order in orders)
    assert first_pairs(reds, blues, bad) == pytest.approx(
        {p: n / len(orders) for p, n in firsts.items() if p}
    )


@pytest.mark.parametrize("tickets", ["printed", "random"])
@pytest.mark.slow
def test_the_forecast_on_usa(tickets):
    game = dealt("usa", tickets=tickets)
    game.play(game.move("draw"))
    found = forecast(game.view(0))
    assert found.exact
    assert sum(share.value for share in found.chances.values()) == pytest.approx(1, abs=1e-12)
    assert_matches_black(game, game.move("draw"), found, 2000)


def test_billions_of_tied_paths_are_counted():
    size = 20
    steps = [((x, y), (x + dx, y + 1 - dx)) for x in range(size) for y in range(size) for dx in (0, 1)]
    routes = [Route((str(a), str(b)), 1) for a, b in steps if max(b) < size]
    game = dealt(Map("Grid", routes, [Ticket(("(0, 0)", "(19, 19)"), 38)]), printed_dealt=0)
    assert blocker_forecast(game).chance[0] == pytest.approx(1 / 2 / 38)


def test_on_a_large_map_with_random_tickets_it_estimates_with_intervals(monkeypatch):
    view = dealt(scattered(1, 12, extra=6)).view(0)
    truth = forecast(view)
    monkeypatch.setattr(black_tickets, "EXACT_CITIES", 10)
    guess = forecast(view)
    assert not guess.exact
    assert all(
        guess.chances[link].low <= p.value <= guess.chances[link].high for link, p in truth.chances.items()
    )


def test_it_says_what_it_takes_for_granted():
    game = dealt(drawn("A-B 2, B-C 1", "A-C 3"), printed_dealt=0, trains=5, segment="player")
    assert blocker_forecast(game).attrs["given"] == "If you draw train cards."
    assert set(blocker_forecast(game).of) == {"eligible"}
    last = blocker_forecast(game, claim=("A", "B"))
    assert last.empty
    assert last.attrs["given"] == "If you claim A–B, the game ends before black's turn."


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"claim": ("Denver", "Miami")}, "no route"),
        ({"claim": ("Denver", "Omaah")}, "Did you mean 'Omaha'"),
        ({"claim": "Denver"}, "A claim is"),
        ({"keep": "all"}, "keep moves"),
    ],
)
def test_bad_questions_are_refused(given, words):
    with pytest.raises(InputError, match=words):
        blocker_forecast(dealt("usa"), **given)


def test_only_solo_has_a_forecast():
    with pytest.raises(InputError, match="Only the solo game"):
        blocker_forecast(new_game("classic", seed=1))
