"""The stages of a block."""

import pytest

import nbapp
from nbapp.analysis.blocks import block_story, tell_block
from nbapp.figures.blocks import stage_marks
from nbapp.games.rails.blocker import Aim
from nbapp.games.rails.detours import detours
from nbapp.games.rails.settings import RailRules
from tests.support import deck, position_on, sketch, track

BOARD = sketch("Ash-Elm 1, Elm-Oak 1, Ash-Fir 2, Fir-Oak 2, Ash-Oak 9, Oak-Yew 1")


def story(before, blocked, tickets, occupied="all"):
    aim, chosen = (
        Aim(before, ("Ash", "Oak"), detours(before, ("Ash", "Oak"), occupied)),
        track(BOARD, blocked),
    )
    return tell_block(before.block(chosen), aim.event(chosen), RailRules(occupied=occupied), deck(tickets))


def test_each_stage_says_what_happened():
    before = position_on(BOARD, ["Ash-Elm"], black=["Elm-Oak"])
    told = story(before, "Fir-Oak", "Elm-Yew 3, Ash-Fir 2")
    assert [f"{stage.title} {stage.text}" for stage in told.stages] == [
        "Ticket. Black drew Ash–Oak.",
        "Shortest path. 2 spaces: Ash, Elm, Oak.",
        "Passed over. Ash, Elm, Oak (2 spaces): your trains hold Ash–Elm; black holds Elm–Oak.",
        "Its choices. It took Ash, Fir, Oak (4 spaces), and could block Ash–Fir or Fir–Oak.",
        "Blocked. Fir–Oak, picked at random.",
        "Cost to you. Elm–Yew now needs 10 trains, up from 5.",
    ]
    assert (told.before, told.chosen) == (before, 4)


def test_of_tied_paths_the_one_named_is_the_one_taken():
    board = sketch("Ash-Elm 1, Elm-Oak 1, Ash-Fir 1, Fir-Oak 1")
    before = position_on(board)
    aim = Aim(before, ("Ash", "Oak"), detours(before, ("Ash", "Oak"), "all"))
    for city in ("Elm", "Fir"):
        chosen = track(board, f"Ash-{city}")
        told = tell_block(before.block(chosen), aim.event(chosen), RailRules(), [])
        assert told.stages[1].text == f"2 spaces: 2 paths tie; one is Ash, {city}, Oak."


def test_under_any_one_train_is_enough_to_pass_a_path_over_and_a_ticket_can_be_cut_off():
    texts = [
        stage.text
        for stage in story(
            position_on(BOARD, black=["Elm-Oak", "Ash-Oak"]), "Fir-Oak", "Fir-Yew 3", "any"
        ).stages
    ]
    assert "Ash, Elm, Oak (2 spaces): black holds Elm–Oak." in texts
    assert texts[-1] == "Fir–Yew is cut off."


@pytest.mark.parametrize(
    "settings",
    [{}, {"occupied": "any"}, {"segment": "player", "tickets": "random"}, {"map": "classroom", "trains": 60}],
)
@pytest.mark.slow
def test_every_block_of_a_game_can_be_told_and_drawn(settings):
    game = nbapp.play_out(nbapp.new_game("solo", seed=4, **settings), "random")
    for node in game.history.head.line():
        for event in (event for event in node.events if event["type"] == "block"):
            told = block_story(game, node)
            assert all(stage.text and stage_marks(game.material, stage) for stage in told.stages)
            if event["cities"]:
                chosen = told.stages[told.chosen].track
                assert list(chosen.cities) == event["cities"]
                assert chosen.link in told.stages[told.chosen - 1].choices
