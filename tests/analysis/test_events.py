import pandas as pd

import nbapp


def test_many_games_are_each_game_under_its_run():
    results = nbapp.simulate("rdt", "classroom", games=3, jobs=1, progress=False)
    events = nbapp.event_table(results[results.run > 0])
    one = nbapp.event_table(game=nbapp.reopen(results.iloc[-1]))

    assert (events.columns[0], events.run.unique().tolist()) == ("run", [1, 2])
    assert events.query("run == 2").text.tolist() == one.text.tolist()
    claims = one.query("type == 'claim'")
    assert claims[["city_a", "city_b"]].to_numpy().tolist() == claims.cities.tolist()
    assert one.query("type == 'draw'").city_a.isna().all()


def test_joined_tables_keep_all_their_games():
    tables = [nbapp.simulate("solo", "classroom", games=1, seed=seed, progress=False) for seed in (1, 2)]
    assert (nbapp.event_table(pd.concat(tables)).type == "end").sum() == 2


def test_the_deal_is_turn_0_and_a_block_is_in_the_turn_that_it_answers():
    for segment in ("random", "player"):
        game = nbapp.play_out(nbapp.new_game("solo", "classroom", seed=1, segment=segment), "planner")
        events = nbapp.event_table(game)
        blocks = events.query("type == 'block'").turn.tolist()

        assert set(events.query("move <= 1").turn) == {0}
        assert blocks == list(range(1, len(blocks) + 1))
        assert events.turn.iloc[-1] == game.turns
