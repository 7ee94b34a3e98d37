import json
from pathlib import Path

import pytest

from nbapp.bots import registry
from nbapp.errors import InputError
from nbapp.features.lessons.course import find
from nbapp.features.lessons.course.fairness import HELPS, PLAY
from nbapp.features.lessons.course.small_bot import HOUSE_RULES, PairedResult
from nbapp.features.lessons.study import KIND, Study
from nbapp.session.browser_session import BrowserSession

SAMPLE = Path(__file__).parents[2] / "samples" / "lessons-v1.json"


def at(number, step):
    study = Study(BrowserSession(), find(number), any_order=True)
    study.go(step - 1)
    return study


def test_the_answer_comes_only_after_two_different_real_tries():
    study = at(2, 1)
    for typed in ("3", "3", "eight", ""):
        study.pick(typed)
        study.show_answer()
    assert not study.attempt.over
    study.pick("4")
    study.show_answer()
    assert (study.attempt.state, study.attempt.draft) == ("shown", ["8"])


@pytest.mark.parametrize(
    ("lesson", "name", "tries"),
    [(2, "dijkstra", ["Ash", "Larch"]), (4, "kruskal", ["Ash-Birch", "Fir-Juniper"])],
)
def test_help_with_an_algorithm_is_one_part_and_earns_no_tick(lesson, name, tries):
    step = 1 + [step.name for step in find(lesson).steps].index(name)
    study = at(lesson, step)
    for item in tries:
        study.pick(item)
    study.show_answer()
    study.show_answer()
    assert (len(study.attempt.draft), study.attempt.over) == (1, False)
    assert study.attempt.reply.startswith(f"{study.attempt.draft[0]} was next")
    study = at(lesson, step)
    for item in study.task.solution:
        study.pick(item)
    assert study.attempt.over
    assert not study.attempt.unaided


def test_a_pupil_takes_the_steps_in_order_and_cannot_change_a_finished_one():
    study = Study(BrowserSession(), find(2))
    with pytest.raises(InputError, match="Finish step 1 first"):
        study.go(1)
    study.pick("8")
    study.pick("9")
    study.clear()
    assert study.attempt.draft == ["8"]
    assert [study.can_go(index) for index in range(3)] == [True, True, False]


def test_a_path_goes_back_to_an_earlier_stop_and_starts_afresh_after_a_wrong_one():
    study = at(2, 2)
    for town in ("Damson", "Hazel", "Cedar", "Birch", "Ash", "Elm"):
        study.pick(town)
    assert study.attempt.draft == ["Cedar", "Birch", "Ash", "Elm"]
    study.pick(study.task.scene.board.link("Cedar", "Gorse"))
    assert study.attempt.draft == ["Cedar", "Gorse"]


def test_two_tabs_keep_each_others_steps_and_a_restart_clears_only_its_lesson():
    one, two, other = at(2, 1), at(2, 2), at(5, 3)
    one.pick("8")
    two.pick("Gorse")
    other.pick("20%")
    resumed = Study(BrowserSession(), find(2))
    assert (resumed.index, resumed.attempt.draft) == (1, ["Cedar", "Gorse"])
    resumed.restart()
    assert Study(BrowserSession(), find(2)).frontier == 0
    assert at(5, 4).task.guess == 20


def test_changing_the_bot_or_the_rule_drops_the_results_that_rested_on_it():
    study = at(6, 1)
    study.pick(PLAY)
    assert "Change at least one choice" in study.attempt.reply
    for item in (["keep", "all"], PLAY, PLAY, PLAY):
        study.pick(item)
    study.go(4)
    study.pick(PairedResult(10, 3, -1, 7))
    study.pick(PairedResult(40, 3, 1, 5))
    study.go(5)
    study.pick(HELPS)
    assert study.attempt.over
    assert at(6, 5).attempt.over
    at(6, 2).pick(list(HOUSE_RULES)[1])
    assert at(6, 5).attempt.draft == []
    assert not at(6, 6).attempt.over


def play(study, game, move):
    game.play(move)
    while game.seat not in (0, None):
        registry.play_move(game, registry.find_bot(game.seats[game.seat].bot, game.variant.engine))
    study.pick(game)


@pytest.mark.parametrize("step", [2, 4, 6])
def test_doing_as_the_guide_says_finishes_each_game_in_a_few_turns(step):
    study = at(1, step)
    task, game = study.task, study.task.open([])
    for _ in range(25):
        goal, view, moves = task.goals[task.follow(game).met], game.view(0), game.legal_moves()
        wanted = [move for move in moves if goal.wanted(view, move)]
        play(study, game, (wanted or [move for move in moves if move.kind == "draw"] or moves)[0])
        assert not task.follow(game).missed
        if study.attempt.over:
            break
    resumed = at(1, step)
    assert resumed.attempt.over
    assert resumed.task.open(resumed.attempt.draft).moves == game.moves


def test_the_guide_answers_another_move_and_waits():
    study = at(1, 2)
    game = study.task.open([])
    play(study, game, game.legal_moves()[0])
    play(study, game, game.move("draw"))
    advice = study.task.follow(game)
    assert (advice.met, advice.missed) == (1, True)
    assert advice.said.startswith("You drew a")
    assert advice.ask.startswith("Take a face-up")


def test_the_first_stored_format_still_opens():
    for name, value in json.loads(SAMPLE.read_text("utf-8")).items():
        BrowserSession().put(KIND, name, value)
    assert at(2, 2).task.status(at(2, 2).attempt.draft) == "Cedar, Birch, Fir, Elm: 7 spaces"
    assert at(1, 4).task.follow(at(1, 4).task.open(at(1, 4).attempt.draft)).met == 1
    assert "out of 10," in at(5, 4).task.status(at(5, 4).attempt.draft)
    assert at(6, 5).task.recipe["keep"] == "all"
    assert at(6, 6).task.right == HELPS


def test_a_newer_format_is_refused_and_left_alone():
    BrowserSession().put(KIND, "2 measure", {"version": 2})
    with pytest.raises(InputError, match="A newer Branchline"):
        at(2, 1)
    assert BrowserSession().get(KIND, "2 measure") == {"version": 2}
