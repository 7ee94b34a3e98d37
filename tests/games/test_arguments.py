"""A wrong argument gives an error that says what was wanted, never a fault from inside."""

import contextlib

import pytest

import nbapp

ODD = [None, True, -1, 1.5, 10**30, "", "x", b"x", [], [1], ["a", "b"], [[], []], {}, {0: 1}, {"a": []}, len]
RAIL = nbapp.play_out(nbapp.new_game("classic", "classroom", seed=1, turn_limit=9), "random").at(4)
BUCKET = nbapp.new_game("bucket", seed=1)
POSITION = "routes hands tickets row discards piles offers tunnel aim to_move turns settings station_cities"
CALLS = {
    "new_game": nbapp.new_game,
    "load_game": nbapp.load_game,
    "env": nbapp.env,
    "load_game house_rules": lambda odd: nbapp.load_game("none.json", house_rules=odd),
    **{
        f"{make.__name__} {game} {name}": lambda odd, make=make, game=game, name=name: make(
            game, **{name: odd}
        )
        for make, game, names in [
            (nbapp.new_game, "rdt", "map players seed deck house_rules trains value four_card"),
            (nbapp.new_game, "bucket", "deck"),
            (nbapp.set_up, "rdt", POSITION),
            (nbapp.set_up, "bucket", "hands countries top discards passports misses giving pending"),
        ]
        for name in names.split()
    },
    **{
        f"{game.name} {name}": lambda odd, game=game, name=name: getattr(game.copy(), name)(odd)
        for game in (RAIL, BUCKET)
        for name in ("payments", "move", "why_not", "play", "undo", "at", "view", "annotate", "save")
    },
    **{
        name: getattr(RAIL.view(0), name)
        for name in ("owner", "is_free", "trains_needed", "links_needed", "sample")
    },
}


@pytest.mark.parametrize("name", CALLS)
def test_an_odd_argument_is_taken_or_refused_clearly(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    faults = []
    for odd in ODD:
        try:
            with contextlib.suppress(nbapp.InputError):
                CALLS[name](odd)
        except Exception as error:
            faults.append((odd, error))
    assert faults == []


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: RAIL.view(1.0), "seat must be a whole number"),
        (lambda: RAIL.view(True), "seat must be a whole number"),
        (lambda: RAIL.undo("1"), "moves must be a whole number"),
        (lambda: RAIL.payments("claim"), "not a move of this game"),
        (lambda: RAIL.view(0).trains_needed(("Ash", "Fir")), "must be a Ticket"),
        (lambda: nbapp.load_game(3), "a file's name or a Path"),
        (lambda: nbapp.new_game(["solo"]), "Choose from: solo"),
    ],
)
def test_the_error_says_what_was_wanted(call, words):
    with pytest.raises(nbapp.InputError, match=words):
        call()
