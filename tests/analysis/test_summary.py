"""What an experiment's results are said to show."""

import io

import pandas as pd
import pytest

import nbapp
from nbapp.analysis.labels import column_label, group_name
from nbapp.analysis.summary import summary, verdict
from nbapp.games import catalogue


def swept(game="solo", games=4, **options):
    return nbapp.simulate(game, "classroom", games=games, jobs=1, **options)


@pytest.mark.parametrize("game", ["solo", "rdt"])
def test_a_rule_that_no_bot_meets_never_came_into_play(game):
    results = swept(game, sweep={"four_card": [False, True]})
    said = (
        "The change never came into play: “Four-card rule: on” gave the same games as “Four-card rule: off”."
    )

    assert nbapp.compare(results, "four_card").note.tolist() == ["", said]
    assert nbapp.compare(pd.read_csv(io.StringIO(results.to_csv())), "four_card").note[1] == said
    assert verdict(results, ["four_card"], "score") == said
    assert summary(results, ["four_card"])[1][1][-1] == "never came into play"


def test_the_same_rule_comes_into_play_for_a_bot_that_draws_tickets():
    results = swept("rdt", bots=["planner", "random"], sweep={"four_card": [False, True]})

    assert not nbapp.compare(results, "four_card").note.any()


def test_other_games_with_the_same_scores_did_come_into_play():
    results = swept(sweep={"segment": ["random", "kindest"]}).assign(score=50)

    assert verdict(results, ["segment"], "score").endswith("more games might.")


def test_bots_and_seats_that_share_their_games_are_no_rule():
    results = swept("rdt", bots=["planner", "novice"], sweep={"turn_limit": [500, 600]})

    assert not nbapp.compare(results, "bot").note.any()
    assert not nbapp.compare(results, "seat").note.any()
    assert nbapp.compare(results, ["turn_limit", "bot"]).note.astype(bool).tolist() == [0, 0, 1, 1]


def test_a_change_without_effect_is_told_from_one_with_even_when_cut_short():
    results = swept(games=8, sweep={"trains": [8, 20], "four_card": [False, True]}).iloc[:-1]
    said = verdict(results, ["trains", "four_card"], "turns")

    assert nbapp.compare(results, "four_card").note.astype(bool).tolist() == [False, True]
    assert not nbapp.compare(results, "trains").note.any()
    assert said.startswith("“Turns” is clearly higher for “Trains: 20")
    assert said.endswith("same games as “Trains: 8, Four-card rule: off”. Nor did 1 other change.")


def test_a_note_speaks_of_the_baseline_if_it_can():
    notes = nbapp.compare(swept(sweep={"turn_limit": [2, 500, 600]}), "turn_limit", baseline=600).note

    assert [note.partition("play: ")[2] for note in notes] == [
        "",
        "“Turn limit: 500” gave the same games as “Turn limit: 600”.",
        "",
    ]


def test_groups_are_named_in_the_words_of_the_page():
    assert group_name(["game", "map", "players", "seat", "bot"], ["solo", "usa-1910", 2, 0, "novice"]) == (
        "Solo, USA 1910, 2 players, Player 1, novice"
    )
    assert group_name(["printed_kept", "occupied", "stations_setting"], [2, "all", 3]) == (
        "Printed tickets kept: 2, Black passes over a path when: all its links hold trains, Stations: 3"
    )
    assert column_label("tickets_won") == "points for tickets"


@pytest.mark.parametrize("game", catalogue.GAMES)
@pytest.mark.slow
def test_no_setting_or_measure_is_shown_by_its_internal_name(game):
    settings = nbapp.new_game(game).settings
    results = nbapp.simulate(
        game, games=1, bots="random", jobs=1, sweep={k: [v] for k, v in settings.items()}
    )
    columns = list(results.columns[list(results.columns).index("settings") + 1 : -1])

    assert len(columns) == len(settings)
    assert all(group_name([name], [results[name][0]])[0].isupper() for name in columns)
    assert "_" not in " ".join(map(column_label, results.columns))
