"""One suite over every game, material, player count and setting, with no exemptions."""

import json
import random
from importlib import import_module

import pytest

import nbapp
from nbapp.bots.registry import play_move, random_bot
from nbapp.games import catalogue, record
from nbapp.games.game import Game
from nbapp.games.settings import described
from tests.support import sketch

TINY = sketch(
    "A-B 1, B-C 2 red, B-C 3 blue, C-D 2 grey tunnel, D-E 2 grey ferry 1, E-F 1, F-A 3, B-E 1",
    "A-D 5, B-F 2, C-F 4",
)
"""It runs out of everything."""

SECRET_EVENTS = {"deal", "draw", "offer", "dead_deal", "keep", "stolen_card", "give", "receive"}
SECRET_FACTS = {"card", "cards", "tickets", "printed", "red", "blue"}


def other_values(about, usual):
    if about.kind is int:
        low, high = about.limits
        return [
            value for value in {max(low, usual // 2), min(high, usual + 1 if usual else 4)} if value != usual
        ]
    return [value for value in (about.choices or (False, True)) if value != usual]


def cases():
    """Every material and player count with the usual settings; then each setting changed; then mixtures."""
    for name in catalogue.GAMES:
        variant, rng = catalogue.variant(name), random.Random(name)
        materials = [variant.load(key) for key in variant.bundled()] + [TINY] * (variant.material == "map")
        counts = range(variant.players[0], variant.players[1] + 1)
        usual = variant.resolve_rules(materials[0], {})
        changes = [
            {key: value}
            for key, about in described(variant.settings, variant.offered).items()
            for value in sorted(other_values(about, getattr(usual, key)))
        ]
        mixtures = [{k: v for change in rng.sample(changes, 6) for k, v in change.items()} for _ in range(12)]
        wanted = [(material, counts[0], {}) for material in materials] + [
            (materials[0], n, {}) for n in counts[1:]
        ]
        wanted += [(materials[0], counts[0], change) for change in changes]
        wanted += [(rng.choice(materials), rng.choice(counts), mixture) for mixture in mixtures]
        for seed, (material, players, settings) in enumerate(wanted):
            try:
                Game(variant, material, players, seed, settings)
            except nbapp.InputError:
                continue  # such as classic on a map with no tickets; the next test keeps this honest
            label = " ".join([name, material.name, str(players), *(f"{k}={v}" for k, v in settings.items())])
            yield pytest.param(variant, material, players, seed, settings, id=label)


CASES = list(cases())


@pytest.mark.parametrize("name", catalogue.GAMES)
def test_every_setting_is_covered(name):
    variant = catalogue.variant(name)
    assert {key for case in CASES if case.values[0] is variant for key in case.values[4]} == set(
        variant.offered
    )


def check_moves(game, probe, rng):
    """`moves` and `why_not` agree, up to payment."""
    moves = game.legal_moves()
    assert len(set(moves)) == len(moves) > 0
    assert [game.why_not(move) for move in moves] == [None] * len(moves)
    for move in rng.sample(moves, min(2, len(moves))):
        assert game.payments(move)[0] == move
        assert not any(map(game.why_not, game.payments(move)))
    for move in probe.candidates(game.history.state, rng):
        reason, ways = game.why_not(move), game.payments(move)
        assert reason is None or reason.endswith((".", "?"))
        if reason is None:
            assert ways[0] in moves
        else:
            assert move not in moves + ways


def check_hidden(game, probe, rng):
    state = game.history.state
    for seat in (rng.randrange(game.players), None):
        assert probe.disguise(state, seat, rng).view(seat, ()) == state.view(seat, ())


def check_seen_events(game):
    """Every event reads well to every seat, and none shows it the cards that another seat took unseen."""
    names = [seat.name for seat in game.seats]
    for seat in (*range(game.players), None):
        for whole, seen in zip(game.events, game.view(seat).events, strict=True):
            assert "None" not in game.variant.describe(seen, names)
            if whole["type"] in SECRET_EVENTS:
                took_part = seat is not None and seat in (whole["seat"], whole.get("victim"))
                assert seen == (whole if took_part else whole | dict.fromkeys(whole.keys() & SECRET_FACTS))


@pytest.mark.parametrize(("variant", "material", "players", "seed", "settings"), CASES)
@pytest.mark.slow
def test_random_play(variant, material, players, seed, settings):
    probe, rng = import_module(f"tests.games.{variant.engine}.probe"), random.Random(seed)
    game = Game(variant, material, players, seed, settings)
    while not game.over:
        if game.history.head.depth < 3 or rng.random() < 0.15:
            probe.check_conserved(game.history.state)
            check_moves(game, probe, rng)
            check_hidden(game, probe, rng)
        play_move(game, random_bot)
    probe.check_conserved(game.history.state)
    check_seen_events(game)
    assert game.finished or game.turns == game.settings["turn_limit"]
    assert game.legal_moves() == []
    assert all(sum(score.values()) == 2 * score["total"] for score in game.scores())
    assert json.loads(json.dumps(game.events)) == game.events

    broken = Game(variant, material, players, seed, settings)
    for move in game.moves[: rng.randrange(len(game.moves))]:
        broken.play(move)
    resumed = nbapp.play_out(record.loads(record.dumps(broken), "resumed"), "random")
    assert (resumed.events, resumed.scores()) == (game.events, game.scores())
