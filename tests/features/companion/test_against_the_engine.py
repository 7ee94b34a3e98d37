"""Games that bots play on screen are entered tap by tap, and must come out the same."""

import random

import pytest

from nbapp import new_game
from nbapp.features.companion.blocking import Blocking
from nbapp.features.companion.mode import TableSetup, Tap
from nbapp.features.companion.scoring import Scoring
from nbapp.features.companion.tickets import ticket_tap
from nbapp.games.rails.position import BLACK


def played(name, board, seed, **settings):
    """Random moves, leaning to claims so that the game ends."""
    game, rng = new_game(name, board, seed=seed, **settings), random.Random(seed)
    while not game.over:
        moves = game.legal_moves()
        claims = [move for move in moves if move.kind == "claim"]
        game.play(rng.choice(claims if claims and rng.random() < 0.6 else moves))
    return game


def taps_for(game, mode):
    """What a person at the table would tap, by the events of the game."""
    random_tickets, told = mode.rules.uses_random, False
    for event in game.events:
        cities = tuple(event.get("cities") or ())
        match event["type"]:
            case "keep":
                if mode.step == "turn":
                    yield Tap("tickets")
                for t in event["tickets"]:
                    yield Tap("ticket", 0, tuple(t["cities"]), None if random_tickets else t["value"])
                yield Tap("done")
            case "claim":
                yield Tap("claim", 0, cities, event["track"])
            case "station":
                yield Tap("station", 0, (event["city"],))
            case "block":
                if not told:
                    yield Tap("cards")
                for ticket in [*event["skipped"], *filter(None, [event["ticket"]])]:
                    points = next((t.value for t in mode.held.available() if list(t.cities) == ticket), None)
                    yield Tap("black_ticket", 0, tuple(ticket), points)
                if cities:
                    yield Tap("block", 0, cities, event["track"])
        if event["type"] in ("keep", "claim", "station", "block"):
            told = event["type"] != "block" and bool(mode.log())


@pytest.mark.parametrize(
    ("board", "settings"),
    [
        ("usa", {}),
        ("usa", {"occupied": "any", "trains": 20}),
        ("europe", {}),
        ("italy", {}),
        ("classroom", {"trains": 45}),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_the_blocker_allows_what_black_did_and_ends_when_the_game_did(board, settings, seed):
    game = played("solo", board, seed, **settings)
    mode = Blocking(
        game.material, TableSetup("solo", 1, 0, {"segment": "player", **settings}), (Tap("real_deck"),)
    )
    for tap in taps_for(game, mode):
        mode.take(tap)
    assert mode.step == "over"
    assert mode.position == game.view(None).position
    assert {"total": mode.result().total, **mode.result().parts} == game.scores()[0]


@pytest.mark.parametrize(
    ("name", "board", "players"),
    [
        ("classic", "usa", 4),
        ("classic", "europe", 3),
        ("rdt", "italy", 2),
        ("rdt", "europe", 5),
        ("solo", "europe", 1),
    ],
)
def test_a_game_entered_in_any_order_scores_as_it_did(name, board, players):
    game = played(name, board, 4, players=players)
    position, mode = game.view(None).position, Scoring(game.material, TableSetup(name, players, 0))
    taps = [
        Tap("route", seat, track.cities, track.track)
        for seat in mode.seats
        for track in position.tracks(seat)
    ]
    taps += [Tap("station", seat, (city,)) for seat in range(players) for city in position.stations[seat]]
    taps += [
        ticket_tap("ticket", seat, ticket) for seat in range(players) for ticket in game.view(seat).tickets
    ]
    random.Random(0).shuffle(taps)
    for tap in taps:
        mode.take(tap)
    assert (BLACK in mode.seats) == (name == "solo")
    assert [{"total": result.total, **result.parts} for result in mode.results()] == game.scores()
