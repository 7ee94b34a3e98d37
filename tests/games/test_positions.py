"""Set-up positions, and sampled games."""

import dataclasses
import json
import pickle
import random
from collections import Counter
from importlib import import_module

import pytest

import nbapp
from nbapp.games import catalogue, record
from tests.games.bucket.tables import DECK
from tests.games.house_rule_examples import PlusTwo
from tests.games.test_random_play import TINY, check_seen_events
from tests.games.test_record import places

SOLO = {
    "routes": {0: [("Denver", "Omaha")], "black": [("Helena", "Denver")]},
    "hands": {0: {"red": 3}},
    "tickets": {0: [("Denver", "El Paso")]},
    "row": ["red", "red", "blue", "white", "locomotive"],
}
BUCKET = {"deck": DECK, "hands": {0: ["Hat", "Thai"], 1: 3}, "countries": {1: ["Mali"]}, "top": "Fiji"}
GAMES = [
    ("classic", {"players": 2}),
    ("classic", {"map": "europe", "players": 3, "hand": 12}),
    ("classic", {"map": TINY, "stations": 1}),
    ("rdt", {"players": 3, "printed_later": True, "house_rules": [PlusTwo()]}),
    ("rdt", {"map": "europe", "four_card": True}),
    ("rdt", {"map": TINY}),
    ("rdt", {"map": "classroom", "dead_deal": "penalty", "three_ticket": True}),
    ("solo", {"segment": "player"}),
    ("solo", {"map": TINY, "tickets": "random"}),
    ("bucket", {"players": 2, "turn_limit": 120}),
    ("bucket", {"deck": DECK, "players": 3, "poorly_drawn_map": True, "hand_limit": 4, "turn_limit": 120}),
]


def test_a_rail_position_is_as_given_and_the_rest_follows():
    game = nbapp.set_up("solo", seed=1, **SOLO)
    view = game.view(0)
    assert (view.owner(("Omaha", "Denver")), view.owner(("Denver", "Helena"))) == (0, -1)
    assert (view.trains, view.scores, view.position.black_trains) == ((41,), (7,), 44)
    assert (view.step, +Counter(view.hand), list(view.row), view.deck_size) == (
        "turn",
        {"red": 3},
        SOLO["row"],
        102,
    )
    assert (view.tickets, view.tickets_left["printed"]) == ((nbapp.Ticket(("Denver", "El Paso"), 4),), 29)


def test_a_seat_without_tickets_owes_its_first_choice():
    game = nbapp.set_up("rdt", players=3, to_move=2, tickets={0: [("Boston", "Duluth")], 2: 2})
    assert (game.seat, game.view(0).tickets) == (1, (nbapp.Ticket(("Boston", "Duluth"), 10, "random"),))
    game.play(game.legal_moves()[0])
    assert (game.seat, game.view(2).step, len(game.view(2).tickets)) == (2, "turn", 2)


def test_a_third_item_picks_the_track_and_otherwise_a_free_one_is_taken():
    routes = {0: [("Boston", "New York")], 1: [("New York", "Boston", "red")]}
    view = nbapp.set_up("classic", players=4, routes=routes).view(None)
    assert [
        (view.map.track(("Boston", "New York"), i).colour, view.owner(("Boston", "New York"), i))
        for i in (0, 1)
    ] == [("red", 1), ("yellow", 0)]


def test_few_trains_mean_that_the_last_round_has_begun():
    game = nbapp.set_up("classic", players=3, trains=6, routes={2: [("Denver", "Omaha")]}, to_move=0)
    assert (nbapp.play_out(game, "random").turns, game.finished) == (3, True)


def test_tickets_is_a_setting_when_it_is_a_word():
    assert nbapp.set_up("solo", tickets="random", turns=2).settings["tickets"] == "random"


def test_a_bucket_position_is_as_given():
    view = nbapp.set_up("bucket", to_move=1, **BUCKET).view(0)
    assert (view.hand, view.hand_sizes, view.passports[0]) == (("Hat", "Thai"), (2, 3), "Thai")
    assert (view.top, view.countries, view.countries_left, view.to_move) == ("Fiji", ((), ("Mali",)), 2, 1)


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("solo", SOLO),
        ("classic", {"hands": {1: {"red": 12}}}),
        ("rdt", {"tickets": {0: 3}}),
        ("bucket", BUCKET),
    ],
)
def test_a_position_plays_branches_saves_loads_and_copies(name, position, tmp_path):
    game = nbapp.play_out(nbapp.set_up(name, seed=1, **position), "planner")
    import_module(f"tests.games.{game.variant.engine}.probe").check_conserved(game.history.state)
    check_seen_events(game)
    assert game.finished
    game.undo(len(game.moves))
    nbapp.play_out(game, "random").save(tmp_path / "game.json")
    for twin in (nbapp.load_game(tmp_path / "game.json"), game.copy(), pickle.loads(pickle.dumps(game))):
        assert (twin.events, len(twin.history.nodes)) == (game.events, len(game.history.nodes))
    assert record.header(game)["version"] == 2


@pytest.mark.parametrize("name", catalogue.GAMES)
def test_with_nothing_given_it_is_the_seeds_deal(name):
    assert record.dumps(nbapp.set_up(name, seed=5)) == record.dumps(nbapp.new_game(name, seed=5))


OMAHA, DOUBLE, EL_PASO = ("Denver", "Omaha"), ("Boston", "New York"), ("Denver", "El Paso")


@pytest.mark.parametrize(
    ("name", "position", "words"),
    [
        (
            "classic",
            {"routes": {0: [OMAHA], 1: [OMAHA]}},
            "Seat 1 cannot have Denver–Omaha: seat 0 already has it",
        ),
        ("classic", {"routes": {0: [(*DOUBLE, 0)], 1: [(*DOUBLE, 1)]}}, "closes a double route"),
        ("solo", {"routes": {"black": [(*DOUBLE, 0), (*DOUBLE, 1)]}}, "both halves"),
        ("classic", {"routes": {0: [("Denvr", "Omaha")]}}, "no city called 'Denvr'. Did you mean 'Denver'"),
        ("classic", {"routes": {0: [("Denver", "Miami")]}}, "no route Denver–Miami"),
        ("classic", {"routes": {0: [(*OMAHA, "red")]}}, "no track 'red'; it has 0 .pink."),
        ("classic", {"routes": {0: OMAHA}}, "routes has an entry where a list was expected"),
        ("classic", {"routes": {2: []}}, "routes: there is no seat 2; the seats are 0 to 1"),
        ("classic", {"routes": {"black": [OMAHA]}}, "Only solo"),
        ("classic", {"trains": 5, "routes": {0: [OMAHA, DOUBLE]}}, "routes take 6 trains, and it has 5"),
        ("solo", {"trains": 6, "routes": {0: [OMAHA]}}, "would be over: seat 0 has 2 trains"),
        ("solo", {"blocks": 42}, "would be over"),
        ("classic", {"hands": {0: {"red": 12}}, "row": ["red"]}, "13 red cards, and the game has 12"),
        ("classic", {"hands": {0: {"rde": 1}}}, "no card called 'rde'"),
        ("classic", {"hands": {0: {"red": -1}}}, "cannot be -1 red"),
        ("classic", {"hands": {0: {"red": 1.5}}}, "hands takes names and whole numbers"),
        ("classic", {"hands": {0: 60, 1: 60}}, "need 120 more cards"),
        ("classic", {"row": ["red"] * 6}, "row has 5 cards, not 6"),
        ("classic", {"row": ["locomotive"] * 3}, "Three locomotives"),
        ("classic", {"tickets": {0: [EL_PASO], 1: [EL_PASO]}}, "more often than the deck has it"),
        ("classic", {"tickets": {0: [("Boston", "Duluth")]}}, "no printed ticket Boston–Duluth"),
        ("classic", {"tickets": {0: EL_PASO}}, "A ticket is two cities"),
        ("classic", {"tickets": {0: 20, 1: 20}}, "more cards than the printed ticket deck"),
        ("rdt", {"tickets": {0: [OMAHA]}}, "next to each other"),
        (
            "rdt",
            {"tickets": {0: [("Boston", "Duluth"), ("Boston", "Omaha")]}},
            "red Boston card is used twice",
        ),
        ("classic", {"station_cities": {0: ["Denver"]}}, "each has 0"),
        ("classic", {"to_move": 2}, "to_move: there is no seat 2"),
        ("classic", {"turns_left": 1}, "for the last round"),
        ("classic", {"rout": {}}, "Did you mean 'routes'"),
        ("classic", {"settings": 3}, "settings must be a dict"),
        ("bucket", {"routes": {}}, "no part of a bucket position"),
        ("bucket", {"deck": DECK, "hands": {0: ["Hatt"]}}, "Did you mean 'Hat'"),
        ("bucket", {"deck": DECK, "hands": {0: ["Knife"] * 3}}, "has 3 of Knife, and .* the game has 2"),
        ("bucket", {"deck": DECK, "hands": {0: ["Parcel"]}}, "is an event"),
        ("bucket", {"deck": DECK, "hands": {0: ["Thai", "Samoan", "Tongan"]}}, "2 passports in play, not 3"),
        ("bucket", {"deck": DECK, "countries": {0: ["Fiji"]}, "top": "Fiji"}, "Fiji is in two places"),
        ("bucket", {"deck": DECK, "top": "Figi"}, "Did you mean 'Fiji'"),
        ("bucket", {"deck": DECK, "countries": {0: ["Fiji", "Mali", "Peru"]}}, "would be over"),
        ("bucket", {"deck": DECK, "pending": [("answer", 1, (0, "Mali"))]}, "not a step"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(name, position, words):
    with pytest.raises(nbapp.InputError, match=words):
        nbapp.set_up(name, **position)


def moments(name, settings, seed, share=0.1):
    """A game, again and again as it goes on. Rare steps are never skipped."""
    game, rng = nbapp.new_game(name, seed=seed, **settings), random.Random(seed)
    while not game.over:
        if game.view(None).step not in ("turn", "second_card") or rng.random() < share:
            yield game
        kind = rng.choice(sorted({move.kind for move in game.legal_moves()}))
        game.play(
            rng.choice([move for move in game.legal_moves() if move.kind == kind or rng.random() < 0.1])
        )


def table(view):
    """A view without its memory of how the position came about."""
    if isinstance(view, nbapp.BucketView):
        return dataclasses.replace(view, events=(), shuffled=None)
    return view._replace(
        events=(), shuffled=(), supply=view.supply and (view.supply.printed, view.supply.red)
    )


@pytest.mark.parametrize(("name", "settings"), GAMES)
@pytest.mark.parametrize("seed", [1])
@pytest.mark.slow
def test_any_position_can_be_set_up_again_and_every_sample_fits_its_view(name, settings, seed):
    rng = random.Random(seed)
    probe = import_module(f"tests.games.{catalogue.variant(name).engine}.probe")
    for game in moments(name, settings, seed):
        seats = [*range(game.players), None]
        again, seat = nbapp.set_up(**game.set_up_arguments()), rng.choice(seats)
        assert [table(again.view(one)) for one in seats] == [table(game.view(one)) for one in seats]
        assert (again.legal_moves(), again.set_up_arguments()) == (
            game.legal_moves(),
            game.set_up_arguments(),
        )
        guess = game.view(seat).sample(rng)
        probe.check_conserved(guess.history.state)
        assert table(guess.view(seat)) == table(game.view(seat))
        assert table(guess.view(seat).sample(rng).view(seat)) == table(game.view(seat))
        assert seat != game.seat or guess.legal_moves() == game.legal_moves()
        guess.play(rng.choice(guess.legal_moves()))


@pytest.mark.parametrize(("name", "settings"), [GAMES[0], GAMES[1], GAMES[-2], GAMES[-1]])
@pytest.mark.parametrize("seed", [2])
def test_a_card_that_a_seat_is_sure_of_is_where_it_thinks(name, settings, seed):
    """With one rival there is nothing to share out, so every card named must be right."""
    sure = 0
    for game in moments(name, settings | {"players": 2}, seed):
        known, held = Counter(game.view(0).set_up_arguments()["hands"][1]), Counter(game.view(1).hand)
        del known["unknown"]
        assert known <= held or game.view(0).step == "give"
        sure += known.total()
    assert sure


@pytest.mark.parametrize("name", ["classic", "bucket"])
def test_when_the_deck_has_just_been_shuffled_a_sample_knows_the_only_rivals_hand(name):
    game = nbapp.new_game(name, seed=1, **({"hand": 20} if name == "classic" else {}))
    while not any(event["type"] == "reshuffle" for event in game.history.head.events):
        moves = game.legal_moves()
        game.play(
            next((move for move in moves if move.kind == "claim" and game.turns < 9), None)
            or next((move for move in moves if move.kind == "draw"), moves[0])
        )
    drawer = next(event["seat"] for event in game.history.head.events if "seat" in event)
    for seed in range(5):
        assert (
            game.view(drawer).sample(random.Random(seed)).view(1 - drawer).hand == game.view(1 - drawer).hand
        )


def test_a_sample_keeps_returned_tickets_under_the_deck_and_face_up_cards_in_the_hand():
    game = nbapp.new_game("classic", seed=1)
    [returned] = set(game.view(0).offer.printed) - set(game.legal_moves()[0].tickets)
    for _ in range(4):
        game.play(game.legal_moves()[0])
    take = game.legal_moves()[1]
    game.play(take)
    for seed in range(20):
        guess = game.view(0).sample(random.Random(seed))
        assert guess.view(1).hand[take.card] > 0
        assert guess.set_up_arguments()["piles"]["under"][0] == returned.cities


@pytest.mark.parametrize("name", ["classic", "rdt", "bucket"])
def test_a_sample_leaks_nothing(name):
    """Games that differ in their seed and all their hidden cards, but look alike to seat 0, give the same sample."""
    game = nbapp.play_out(nbapp.new_game(name, players=3, seed=1, turn_limit=40), "random").at(20)
    twins = [nbapp.set_up(**game.view(0).set_up_arguments(), seed=seed) for seed in range(4)]
    assert len({str(twin.view(1).hand) + str(twin.view(2).hand) for twin in twins}) == 4
    assert len({record.dumps(twin.view(0).sample(random.Random(9))) for twin in twins}) == 1
    assert len({record.dumps(game.view(0).sample(random.Random(seed))) for seed in range(4)}) == 4


def test_a_finished_game_has_no_position_and_a_sample_needs_a_generator():
    game = nbapp.new_game("solo", turn_limit=1)
    with pytest.raises(nbapp.InputError, match=r"random\.Random"):
        game.view(0).sample(7)
    for ask in (nbapp.play_out(game, "random").set_up_arguments, game.view(0).set_up_arguments):
        with pytest.raises(nbapp.InputError, match="The game is over"):
            ask()


@pytest.mark.parametrize(("name", "settings"), [GAMES[1], GAMES[3], GAMES[7], GAMES[-1]])
@pytest.mark.parametrize("seed", [1])
def test_a_damaged_position_is_refused_or_plays(name, settings, seed):
    rng, refused = random.Random(seed), 0
    values = [None, -1, 0, 1, 3, 10**30, "", "x", "unknown", "random", "Denver", [], [[]], {}, True]
    for game in moments(name, settings, seed, 0.3):
        data = json.loads(json.dumps(nbapp.set_up(**game.set_up_arguments()).start_position))
        part = {(key := rng.choice(sorted(data))): data[key]}
        holder, key = rng.choice(list(places(part)))
        holder[key] = rng.choice(values)
        try:
            broken = nbapp.set_up(
                name,
                game.material if name != "bucket" else None,
                deck=settings.get("deck"),
                players=game.players,
                settings=game.settings,
                **data | part,
            )
        except nbapp.InputError:
            refused += 1
            continue
        for _ in range(4):
            for move in broken.legal_moves()[-1:]:
                broken.play(move)
    assert refused
