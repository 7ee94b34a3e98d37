import io
import json

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import nbapp
from nbapp.analysis import storage
from nbapp.analysis.playtest import Playtest
from nbapp.errors import InputError


def through_text(data):
    return json.loads(json.dumps(data, allow_nan=False))


@pytest.mark.parametrize(
    ("game", "sweep"),
    [
        ("solo", {"occupied": ["all", "any"], "four_card": [False, True]}),
        ("bucket", {"players": [2, 3]}),
        ("rdt", {"game": ["classic", "bucket"]}),
    ],
)
def test_a_table_comes_back_whole(game, sweep):
    columns = {"third": lambda game: game.turns / 3, "sometimes": lambda game: game.seed % 2 == 0 or None}
    table = nbapp.simulate(game, bots="random", games=2, sweep=sweep, columns=columns, jobs=1, turn_limit=20)
    back = storage.table_from_json(through_text(storage.table_to_json(table)))

    assert_frame_equal(back, table, check_exact=True)
    assert nbapp.reopen(back.iloc[-1]).seed == table.seed.iloc[-1]


def findings(games):
    test = Playtest(nbapp.load_map("classroom"), games, bot="random")
    list(test.count(jobs=1))
    return test.findings()


@pytest.mark.parametrize("games", [1, 3])
def test_a_playtest_comes_back_whole(games):
    found = findings(games)
    back = storage.findings_from_json(through_text(storage.findings_to_json(found)))

    assert_frame_equal(pd.DataFrame(back), pd.DataFrame(found), check_exact=True)


@pytest.mark.parametrize(
    "data",
    [
        None,
        [[1, 2]],
        [{"name": "a", "dtype": "int64", "values": ["x"]}],
        [{"name": "a", "dtype": "no such type", "values": [1]}],
        [{"name": "a", "dtype": "int64", "values": [1]}, {"name": "b", "dtype": "int64", "values": []}],
    ],
)
@pytest.mark.parametrize("read", [storage.table_from_json, storage.findings_from_json])
def test_damaged_data_is_refused(read, data):
    with pytest.raises(InputError, match="The stored"):
        read(data)


def test_downloads_have_a_byte_order_mark_and_no_formula():
    table = storage.table_to_csv(pd.DataFrame({"map": ["Česko", "=1+1"], "won": [0.5, None]}))
    playtest = storage.findings_to_csv(findings(1))

    assert table.decode() == "\ufeffmap,won\nČesko,0.5\n'=1+1,\n"
    assert playtest.startswith("\ufeffmap,players,".encode())
    assert pd.read_csv(io.BytesIO(playtest)).low.isna().all()
