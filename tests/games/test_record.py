"""Saving, loading and branching."""

import json
import pickle
import random
from pathlib import Path

import pytest

import nbapp
from nbapp.games import record
from nbapp.games.chance import Seeded
from nbapp.games.record_writing import VERSION
from tests.games.house_rule_examples import Globetrotter, Spiteful

RULES = [Spiteful(), Globetrotter()]
SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("game-v*.json"))


@pytest.fixture
def data():
    game = nbapp.play_out(nbapp.new_game("rdt", seed=3, turn_limit=30), "random")
    return json.loads(record.dumps(game))


def refusal(data):
    with pytest.raises(nbapp.InputError, match=r"^saved\.json") as caught:
        record.from_data(data, "saved.json")
    return str(caught.value)


def test_a_seeds_deal_is_fixed_for_good():
    chance = Seeded(7)
    assert [chance.pick("cards", "abcdefghij") for _ in range(8)] == [2, 1, 5, 8, 6, 4, 0, 0]
    deal = nbapp.new_game("rdt", seed=7).history.head.chance
    assert (deal[:4], deal[-7:]) == (
        ["yellow", "black", "white", "orange"],
        ["Atlanta–New York", "Winnipeg", "Houston", "Nashville", "Seattle", "El Paso", "Phoenix"],
    )


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_released_sample_opens_whole(path):
    game, stored = nbapp.load_game(path, house_rules=RULES), json.loads(path.read_text("utf-8"))
    assert len(game.history.nodes) - 1 == len(stored["moves"])
    assert [score["total"] for score in game.scores()] == stored["totals"]


def test_there_is_a_sample_of_every_version_and_every_game():
    stored = [json.loads(path.read_text("utf-8")) for path in SAMPLES]
    assert {data["version"] for data in stored} == set(range(1, VERSION + 1))
    assert {data["game"] for data in stored} == {"classic", "rdt", "solo", "bucket"}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_sample_is_written_again_as_it_was(path):
    stored = json.loads(path.read_text("utf-8"))
    del stored["totals"]
    assert json.loads(record.dumps(nbapp.load_game(path, house_rules=RULES))) == stored


def test_playing_on_from_an_earlier_move_keeps_the_old_line(tmp_path):
    game = nbapp.play_out(nbapp.new_game("solo", seed=1), "random")
    old_moves, old_events = game.moves, game.events
    game.undo(len(old_moves) - 1)
    game.play(next(move for move in game.legal_moves() if move != old_moves[1]))
    game.save(tmp_path / "game.json")
    loaded = nbapp.load_game(tmp_path / "game.json")
    assert (loaded.moves, len(loaded.history.nodes)) == (game.moves, len(old_moves) + 2)
    loaded.undo()
    for move in old_moves[1:]:
        loaded.play(move)
    assert (loaded.events, len(loaded.history.nodes)) == (old_events, len(old_moves) + 2)


def test_undo_cannot_roll_a_draw_again():
    game = nbapp.new_game("solo", seed=1)
    game.play(game.legal_moves()[0])
    first = game.play(game.move("draw"))
    game.undo()
    take = game.legal_moves()[1]
    game.play(take)
    assert game.view(0).row[take.place] == first[0]["card"]


def test_an_illegal_move_changes_nothing():
    game = nbapp.new_game("classic", seed=1)
    before = record.dumps(game), game.view(0)
    for move in (game.move("draw"), "draw", None):
        with pytest.raises(nbapp.IllegalMove, match=r"tickets to keep|not a move"):
            game.play(move)
    assert (record.dumps(game), game.view(0)) == before


def test_a_fault_in_the_middle_of_a_move_leaves_the_game_intact(monkeypatch):
    game = nbapp.new_game("solo", seed=1)
    for _ in range(2):
        game.play(game.legal_moves()[0])
    before = game.view(0)
    with monkeypatch.context() as patch:
        patch.setattr("nbapp.games.rails.blocker.take_aim", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            game.play(game.move("draw"))
    assert game.view(0) == before


def test_a_bot_cannot_change_the_game_through_its_view():
    def vandal(view, moves, rng):
        move = rng.choice(moves)
        view.hand.clear()
        for event in view.events:
            event["type"] = "scribble"
        return move

    honest, spoiled = (nbapp.play_out(nbapp.new_game("solo", seed=2), bot) for bot in ("random", vandal))
    assert spoiled.events == honest.events


def test_a_game_and_its_moves_pickle():
    game = nbapp.play_out(nbapp.new_game("classic", "europe", seed=1, turn_limit=40), "random")
    assert pickle.loads(pickle.dumps(game)).events == game.events
    assert pickle.loads(pickle.dumps(game.moves)) == game.moves


@pytest.mark.parametrize(("key", "words"), [("version", "format version 3"), ("rules", "rules revision 3")])
def test_a_newer_record_is_refused_by_its_version(data, key, words):
    assert words in refusal(data | {key: 3})


def test_an_edited_draw_is_refused_by_its_move(data):
    number, move = next((n, m) for n, m in enumerate(data["moves"], 1) if m["move"]["kind"] == "draw")
    move["chance"][0] = "red" if move["chance"][0] != "red" else "blue"
    assert f"move {number}: the record has" in refusal(data)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda d: d["moves"][0]["move"]["tickets"][-1].update(value=99), "move 1: "),
        (lambda d: d["moves"][4].update(seat=7), "move 5: it is seat 7"),
        (lambda d: d["moves"][4].update(parent=9), "move 5: it follows move 9"),
        (lambda d: d["moves"][4].update(move={"kind": "fly"}), "move 5: There is no kind of move"),
        (
            lambda d: d["moves"][2].update(
                move={"kind": "claim", "cities": ["Boston", "Miami"], "track": 0, "paid": {}}
            ),
            "move 3: There is no route",
        ),
        (lambda d: d["moves"].insert(1, d["moves"][0]), "move 2: it repeats"),
        (lambda d: d.update(comments={"999": "Why?"}), "comment on move '999'"),
        (lambda d: d.update(comments={"1": 7}), "comments"),
        (lambda d: d.update(seed=4), "the deal"),
        (lambda d: d.update(head=999), "head"),
        (lambda d: d["map"]["routes"][0].update(spaces=0), "cannot be"),
        (lambda d: d["settings"].update(trains="many"), "trains"),
        (lambda d: d.pop("moves"), "no 'moves'"),
    ],
)
def test_an_edited_record_is_refused_with_the_place(data, edit, words):
    edit(data)
    assert words in refusal(data)


@pytest.mark.parametrize(
    "text", [b"", b"[]", b'{"format": "branchline-game", "ver', b"\xff\xfe\x00", b"[" * 100_000]
)
def test_a_damaged_file_is_refused_by_name(text, tmp_path):
    (tmp_path / "bad.json").write_bytes(text)
    with pytest.raises(nbapp.InputError, match=r"bad\.json"):
        nbapp.load_game(tmp_path / "bad.json")


def places(data):
    for key in range(len(data)) if isinstance(data, list) else list(data):
        yield data, key
        if isinstance(data[key], list | dict):
            yield from places(data[key])


@pytest.mark.parametrize("name", ["rdt", "solo", "bucket"])
@pytest.mark.slow
def test_no_damage_raises_anything_but_a_clear_error(name):
    material = {} if name == "bucket" else {"map": "classroom"}
    text = record.dumps(nbapp.play_out(nbapp.new_game(name, seed=1, turn_limit=8, **material), "random"))
    rng, refused = random.Random(1), 0
    for _ in range(400):
        data = json.loads(text)
        holder, key = rng.choice(list(places(data)))
        holder[key] = rng.choice(
            [None, -1, 0, 10**30, 1.5, float("nan"), "", "x", "\ud800", [], [[]], {}, True]
        )
        try:
            record.dumps(record.loads(json.dumps(data), "fuzzed")).encode()
        except nbapp.InputError:
            refused += 1
    assert refused > 300


def test_a_failed_save_names_the_file(tmp_path):
    with pytest.raises(nbapp.InputError, match="nowhere"):
        nbapp.new_game("solo").save(tmp_path / "nowhere" / "game.json")
