"""Experiments and analyses under house rules."""

import io
import json
from dataclasses import dataclass

import pandas as pd
import pytest

import nbapp
from nbapp.analysis.blocks import block_story
from nbapp.analysis.house_rules import why_not_analyse
from nbapp.analysis.storage import table_from_json, table_to_json
from tests.bots.test_house_rules import CAPRICE, SHORT_HOPS, Ban
from tests.games.house_rule_examples import Globetrotter, PlusTwo, Spiteful, ThirtyRounds

QUICK = {"games": 2, "jobs": 1, "progress": False}


@dataclass
class Turns(nbapp.HouseRule):
    most: int

    def is_over(self, view):
        return view.turns >= self.most


@pytest.fixture(scope="module")
def results():
    sweep = {"house_rules": [[], [Turns(4)], [Turns(4), Globetrotter()], [Turns(16), Globetrotter()]]}
    return nbapp.simulate("rdt", "classroom", sweep=sweep, **QUICK)


@pytest.mark.slow
def test_a_sweep_names_the_rules_and_counts_their_points(results):
    names = ["none", "Turns", "Turns,Globetrotter", "Turns 2,Globetrotter"]
    table = nbapp.compare(results, by="house_rules")
    assert table.house_rules.tolist() == names
    assert results.groupby("house_rules").turns.max()[names[1:]].tolist() == [4, 4, 16]
    assert results.groupby("house_rules").house_rule_points.max()[names].tolist() == [0, 0, 0, 15]
    assert [bool(note) for note in table.note] == [False, False, True, False]
    ticks = nbapp.chart(results, by="house_rules").layout.yaxis.ticktext
    assert ticks[:3] == ("No house rule", "Turns", "Turns and Globetrotter")
    pd.testing.assert_frame_equal(table_from_json(json.loads(json.dumps(table_to_json(results)))), results)


def test_rows_reopen_with_their_rules_and_not_without(results):
    rows = pd.read_csv(io.StringIO(results.to_csv(index=False)))
    rules = [Turns(4), Globetrotter(), Turns(16)]
    assert nbapp.reopen(rows.iloc[0]).house_rules == ()
    assert nbapp.reopen(rows.iloc[6], house_rules=rules).house_rules == (rules[2], rules[1])
    with pytest.raises(nbapp.InputError, match="house rule Turns 2; pass"):
        nbapp.reopen(rows.iloc[6], house_rules=rules[:2])
    assert nbapp.event_table(rows, house_rules=rules).groupby("run").turn.max()[3] == 16


@pytest.mark.slow
def test_a_local_rule_plays_the_same_in_other_processes():
    class Brief(nbapp.HouseRule):
        def is_over(self, view):
            return view.turns >= 6

    one, two = (
        nbapp.simulate("solo", "classroom", house_rules=[Brief()], **QUICK | {"jobs": jobs})
        for jobs in (1, 2)
    )
    pd.testing.assert_frame_equal(one, two)
    assert (set(two.turns), set(two.house_rules)) == ({6}, {"Brief"})


class Faulty(nbapp.HouseRule):
    def bonus(self, view, views):
        return 1 // (view.step is not None)


@pytest.mark.parametrize(
    "call",
    [
        lambda: nbapp.simulate("rdt", "classroom", house_rules=[Faulty()], **QUICK),
        lambda: nbapp.simulate("solo", "classroom", bots="expert", house_rules=[Faulty()], **QUICK),
        lambda: nbapp.playtest("classroom", beside=None, house_rules=[Faulty()], **QUICK),
        lambda: nbapp.review(started("solo", Faulty())),
    ],
)
def test_a_rule_that_raises_is_named_with_its_line_and_seed(call):
    line = Faulty.bonus.__code__.co_firstlineno + 1
    with pytest.raises(nbapp.InputError, match=rf"^The house rule Faulty .* line {line}\).* seed is \d+\."):
        call()


def test_a_playtest_that_a_rule_ends_has_not_stalled():
    found = nbapp.playtest("classroom", beside=None, house_rules=[Turns(4)], **QUICK)
    means = found.query("about == 'game' and players == 2").set_index("measure")["mean"]
    assert means[["turns", "finished", "stalled"]].tolist() == [2, 1, 0]


def started(name, *rules, **settings):
    game = nbapp.new_game(name, "classroom", seed=1, house_rules=rules, **settings)
    game.play(game.legal_moves()[0])
    return game


@pytest.mark.parametrize(
    ("analysis", "figure", "rule", "settings"),
    [
        ("ticket_advice", "advice_figure", SHORT_HOPS, {}),
        ("blocker_forecast", "forecast_figure", Spiteful(), {}),
        ("blocker_forecast", "forecast_figure", SHORT_HOPS, {"segment": "player"}),
        ("best_possible", "best_figure", SHORT_HOPS, {}),
        ("best_possible", "best_figure", Globetrotter(), {}),
        ("best_possible", "best_figure", ThirtyRounds(), {}),
    ],
)
def test_an_analysis_names_the_rule_that_it_cannot_follow(analysis, figure, rule, settings):
    game = nbapp.new_game("solo", "classroom", seed=1, house_rules=[PlusTwo(), rule], **settings)
    reason = why_not_analyse(game, analysis)
    assert f"cannot take the house rule {rule.name} into account" in reason
    for name in (analysis, figure):
        with pytest.raises(nbapp.InputError) as caught:
            getattr(nbapp, name)(game.view(0))
        assert str(caught.value) == reason


def test_the_exact_answers_use_changed_ticket_values():
    plain, ruled = (
        nbapp.new_game("solo", "classroom", seed=1, tickets="random", house_rules=rules)
        for rules in ([], [PlusTwo()])
    )
    assert why_not_analyse(ruled, "ticket_advice") is None
    assert sorted(nbapp.ticket_advice(ruled).points) == sorted(nbapp.ticket_advice(plain).points + 6)
    assert nbapp.blocker_forecast(ruled).equals(nbapp.blocker_forecast(plain))
    for game in (plain, ruled):
        game.play(game.legal_moves()[0])
    assert nbapp.best_possible(ruled).score["played"] == nbapp.best_possible(plain).score["played"] - 6


def test_the_forecast_assumes_no_banned_move():
    two_only = Ban(lambda view, move: move.kind == "keep" and len(move.tickets) > 2)
    game = nbapp.new_game("solo", seed=1, printed_kept=2, house_rules=[SHORT_HOPS, two_only])
    assert nbapp.blocker_forecast(game).attrs["given"].count("–") == 2
    with pytest.raises(nbapp.InputError, match=r"^No\.$"):
        nbapp.blocker_forecast(game, claim=("Helena", "Seattle"))


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "settings"), [(CAPRICE, {"segment": "player"}), (Spiteful(), {})])
def test_the_coach_gives_legal_moves_and_no_doubtful_reason(rule, settings):
    game = nbapp.play_out(started("solo", rule, **settings), "novice")
    doubtful = "going round|then needs|can wait|any colour" if rule is CAPRICE else "black takes it"
    for number in range(len(game.moves)):
        hints = nbapp.hint(then := game.at(number))
        assert [then.why_not(move) for move in hints.move] == [None] * len(hints)
        assert hints.reason.all()
        assert not hints.reason.str.contains(doubtful).any()
    assert nbapp.review(game, games=4).expected.iloc[-1] == game.scores()[0]["total"]


def last_story(game):
    return " ".join(stage.text for stage in block_story(game, game.history.head).stages)


def test_the_story_of_a_block_says_who_chose_it():
    game = started("solo", Spiteful())
    while game.turns < 3:
        game.play(game.move("draw"))
    assert "Black drew no ticket: Spiteful chose its link." in last_story(game)

    game = started("solo", Ban(lambda view, move: move.kind == "block"), segment="player")
    for kind in ("draw", "draw", "pass"):
        game.play(game.move(kind))
    assert "you picked" not in last_story(game)
    assert "Not known: the house rule Ban" in last_story(game)
