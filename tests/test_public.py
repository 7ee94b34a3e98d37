"""What a release has offered, it keeps offering. Add to these lists; never take away."""

import dataclasses
import inspect
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import nbapp
from nbapp.games import catalogue
from tests.page import Dashboard

ROOT = Path(__file__).parents[1]
SIGNATURES = {
    "advice_figure": "game, seat=None, *, rank=1",
    "best_figure": "source, tickets=None, *, held=False, trains=None, seat=None, time_limit=60.0, board=None",
    "best_possible": "source, tickets=None, *, held=False, trains=None, seat=None, time_limit=60.0",
    "blocker_forecast": "game, *, claim=None, keep=None",
    "board_figure": "subject",
    "chart": "table, by='bot', measure=None, *, map=None",
    "compare": "results, by='bot', measure='score', *, baseline=None",
    "dashboard": "",
    "env": "game, map=None, *, players=None, house_rules=(), render_mode=None, **settings",
    "event_table": "game, *, bots=(), map=None, deck=None, house_rules=()",
    "export_game": "game, path",
    "find_bot": "bot, engine",
    "forecast_figure": "game, *, claim=None, keep=None",
    "hint": "game",
    "lesson": "number",
    "load_deck": "source='bucket-list'",
    "load_game": "path, *, house_rules=()",
    "load_map": "source='usa'",
    "new_game": "game, map=None, *, players=None, seed=None, deck=None, house_rules=(), **settings",
    "odds": "map, value=None",
    "odds_figure": "map, value=None",
    "panel": "name",
    "play_out": "game, bots",
    "playtest": "map, *, games=100, seed=0, game=None, beside='usa', bot='planner', house_rules=(), "
    "jobs=None, executor=None, progress=True, **settings",
    "printed_tickets": "map, value=None",
    "reopen": "row, *, bots=(), map=None, deck=None, house_rules=()",
    "review": "game, seat=0, *, games=10",
    "set_up": "game, map=None, *, players=None, seed=None, deck=None, house_rules=(), settings=None, **position",
    "simulate": "game, map=None, *, bots=None, games=100, seed=0, players=None, deck=None, "
    "house_rules=(), sweep=None, columns=None, jobs=None, executor=None, progress=True, **settings",
    "ticket_advice": "game, seat=None",
    "ticket_values": "map, value=None",
    "with_ticket_deck": "map, tickets=30, values=None, spread='even', seed=0",
}
ATTRIBUTES = {
    "map": "name credit cities tracks tickets track distance graph renamed xy shortest_paths",
    "track": "cities track spaces colour kind locomotives",
    "ticket": "cities value kind valid long",
    "game": "name players seed settings seat over finished turns winners legal_moves payments move "
    "why_not play undo moves events view scores save at copy annotate comments house_rules set_up_arguments",
    "view": "map seat to_move step hand tickets row deck_size discards trains scores hand_sizes "
    "ticket_counts turns turns_left events owner trains_needed links_needed is_free sample set_up_arguments",
}
RAIL_MOVES = {
    "draw": "",
    "take": "card place",
    "claim": "cities track paid",
    "pay_tunnel": "paid",
    "leave_tunnel": "",
    "station": "city paid",
    "draw_tickets": "deck",
    "keep": "tickets",
    "block": "cities track",
    "pass": "",
}
BUCKET_MOVES = {
    "travel": "pay",
    "steal_country": "pay country",
    "draw": "",
    "recycle": "pay card",
    "steal_card": "pay victim",
    "use": "card victim country",
    "allow": "",
    "discard": "card",
    "give": "card",
    "pass": "",
}
TYPES = "BucketView Game HouseRule IllegalMove InputError Map Move RailView Ticket Track"
WIDGETS = {
    "BlockerView": "game block_number stage block value refresh",
    "BoardView": "map game selected most_selected highlight overlay value "
    "on_city_click on_track_click refresh bring_into_view",
    "GameView": "game move_number viewer playing value on_move refresh",
    "SettingsForm": "game map deck value",
    "TicketExplorer": "map cities count_by value paths",
}


def arguments(function):
    plain = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    return str(inspect.Signature(plain))[1:-1]


def test_the_public_names_and_their_arguments():
    assert sorted([*SIGNATURES, *WIDGETS, *TYPES.split()]) == sorted(nbapp.__all__)
    assert {name: arguments(getattr(nbapp, name)) for name in SIGNATURES} == SIGNATURES
    assert issubclass(nbapp.IllegalMove, nbapp.InputError)


def test_the_documented_attributes():
    game, usa = nbapp.new_game("solo"), nbapp.load_map("usa")
    things = {
        "map": usa,
        "track": usa.tracks[0],
        "ticket": usa.tickets[0],
        "game": game,
        "view": game.view(0),
    }
    assert [
        (k, name) for k, names in ATTRIBUTES.items() for name in names.split() if not hasattr(things[k], name)
    ] == []
    assert [
        (k, name)
        for k, names in WIDGETS.items()
        for name in names.split()
        if not hasattr(getattr(nbapp, k), name)
    ] == []


@pytest.mark.parametrize(("game", "fields"), [("solo", RAIL_MOVES), ("bucket", BUCKET_MOVES)])
def test_the_moves_and_their_fields(game, fields):
    moves = catalogue.variant(game).moves
    assert {move.kind: " ".join(f.name for f in dataclasses.fields(move)) for move in moves} == fields


@pytest.mark.parametrize("name", [*SIGNATURES, *WIDGETS])
def test_help_gives_the_parameters_and_an_example(name):
    thing = getattr(nbapp, name)
    asked = set(inspect.signature(thing).parameters)
    assert ">>> " in thing.__doc__
    assert [
        one
        for one in asked
        if not re.search(rf"^ *(\*\*|(\w+, )*){one}\b(, \w+)*( :|$)", thing.__doc__, re.MULTILINE)
    ] == []


@pytest.mark.slow
def test_mypy_sees_the_type_of_every_public_name(tmp_path):
    (tmp_path / "use.py").write_text(
        "import nbapp\n" + "".join(f"reveal_type(nbapp.{name})\n" for name in nbapp.__all__)
    )
    found = subprocess.run(
        [sys.executable, "-m", "mypy", tmp_path / "use.py"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    assert found.stdout.count('Revealed type is "def (') == len(nbapp.__all__), found.stdout


@pytest.mark.parametrize("name", ["play", "tickets", "table", "maps", "experiments", "lessons"])
def test_each_panel_is_built_alone(name):
    page = Dashboard(page=nbapp.panel(name))
    assert (page.notice, page.widget.title, bool(page.elements("button"))) == ("", name.title(), True)


@pytest.mark.slow
def test_the_wheel_holds_every_file_and_works_from_another_folder(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = {name.removeprefix("nbapp/_data/") for name in wheel.namelist() if "dist-info" not in name}
    files = (
        path
        for folder in ("nbapp", "maps", "notebooks")
        for path in (ROOT / folder).rglob("*")
        if path.is_file()
    )
    stray = {"__pycache__", ".ipynb_checkpoints"}
    assert packed == {path.relative_to(ROOT).as_posix() for path in files if not stray & set(path.parts)}
    script = "import nbapp.folders as b, nbapp; nbapp.dashboard(); nbapp.new_game('bucket'); print(b.bundled('maps'))"
    where = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    found = subprocess.run(
        [sys.executable, "-c", script], check=True, capture_output=True, text=True, **where
    )
    assert Path(found.stdout.strip()) == tmp_path / "site/nbapp/_data/maps"
