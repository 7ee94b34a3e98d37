import pandas as pd

import nbapp
from nbapp.analysis import findings


def test_an_abstainer_never_makes_the_moves_it_is_denied():
    bots = [findings.abstainer("honest", "steal_card", "steal_country"), "planner"]
    results = nbapp.simulate("bucket", bots=bots, games=4, jobs=1, columns={"order": findings.turn_order})
    steals = (results.cards_stolen + results.countries_stolen).groupby(results.bot).sum()

    assert steals["honest"] == 0 < steals["planner"]
    assert results.groupby("run").order.sum().tolist() == [1] * 4


def test_the_yardstick_spends_blacks_trains_and_blocks_nothing(monkeypatch):
    games = []
    monkeypatch.setattr(
        findings, "play_out", lambda game, _: games.append(game) or nbapp.play_out(game, "random")
    )
    findings.without_blocks([7])
    blocks = [event for event in games[0].events if event["type"] == "block"]

    assert [block["cities"] for block in blocks] == [None] * 42
    assert findings.opening(games[0]) == [sum(ticket.value for ticket in games[0].view(0).tickets[:3])]


def test_a_verdict_follows_the_interval():
    scores = {"base": [10, 20, 30], "up": [15, 26, 35], "down": [5, 14, 25], "level": [14, 17, 31]}
    rows = [(seed, name, score) for name, each in scores.items() for seed, score in enumerate(each)]
    answer = findings.Answer(pd.DataFrame(rows, columns=["seed", "rule", "score"]), "rule", "score")

    assert [answer.verdict(name, "+", "-", "?") for name in ("up", "down", "level")] == ["+", "-", "?"]
    assert [answer.verdict("base", "+", "-", "?", than) for than in (-10, 20, 50)] == ["+", "?", "-"]
