"""Comments stay with their moves, through branches, copies and records."""

import json

import pytest

import nbapp
from nbapp.games import record


@pytest.fixture
def game():
    game = nbapp.new_game("solo", seed=1)
    for _ in range(2):
        game.play(game.legal_moves()[0])
    return game


def test_a_comment_follows_its_branch(game):
    game.annotate("Kept all.", 1)
    game.annotate("Blind.")
    blind = game.moves[-1]
    game.undo()
    game.play(game.legal_moves()[1])
    assert game.comments == {1: "Kept all."}
    game.annotate("Face up.\n<b>☺</b>")
    loaded = record.loads(record.dumps(game), "saved")
    assert loaded.comments == game.copy().comments == {1: "Kept all.", 2: "Face up.\n<b>☺</b>"}
    loaded.undo()
    loaded.play(blind)
    assert loaded.comments == {1: "Kept all.", 2: "Blind."}


def test_the_record_is_version_2_only_while_there_is_a_comment(game):
    plain = record.dumps(game)
    game.annotate("Hm.")
    assert (record.header(game)["version"], record.header(game)["comments"]) == (2, {"2": "Hm."})
    game.annotate(" ")
    assert (record.dumps(game), json.loads(plain)["version"]) == (plain, 1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((7,), "should be text"),
        (("x" * 2001,), "at most 2,000"),
        (("\ud800",), "whole characters"),
        (("Hm.", 3), "moves 0 to 2"),
        (("Hm.", "1"), "whole number"),
    ],
)
def test_a_bad_comment_is_refused(game, arguments, words):
    with pytest.raises(nbapp.InputError, match=words):
        game.annotate(*arguments)
    assert game.comments == {}
