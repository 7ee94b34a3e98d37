"""What a pupil's kernel sends, through a whole game of each kind."""

import json
import re

import ipywidgets
import pytest
from markupsafe import escape

from nbapp.bots import roster
from nbapp.english import pair
from nbapp.games import catalogue
from nbapp.widgets.classroom.pupil import PupilPage


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setenv("BRANCHLINE_SHARED", "1")
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr(
        ipywidgets.Widget,
        "_send",
        lambda _, message, buffers=None: messages.append(
            json.dumps(message, ensure_ascii=False, default=str)
        ),
    )
    return messages


@pytest.mark.parametrize("name", catalogue.GAMES)
def test_no_tab_at_no_point_gives_away_the_seed_or_a_hidden_card(sent, name):
    page, variant = PupilPage(), catalogue.variant(name)
    material = variant.load("classroom" if variant.material == "map" else variant.bundled()[0])
    challenge = page.visit.room.start(variant, material, ["planner"] * (variant.players[0] - 1), {})
    page.act("arrive", "a" * 32, {}, {})
    page.act("type", "Ann")
    page.act("join")
    page.act("take_up", challenge.id)
    play, sitting = page.panels["Play"], page.visit.sitting
    game, bot = sitting.game, roster.find_bot("planner", variant.engine)
    while not game.over:
        sitting.play(roster.choose(game, bot))
    for depth in (len(sitting.line), 9, 0):
        sitting.go(depth)
        offered = re.findall(r">(\w+)</button>", play.tab_row.html)
        assert {"Log", "Score"} <= set(offered) <= {"Log", "Score", "Why", "Cards"}
        for label in offered:
            play.do_tab(label)
    play.do_new()

    everything = "\n".join(sent)
    assert "Ann" in everything
    assert str(game.seed) not in everything
    assert not re.search('Hidden cards|bk-peek\\\\"|Whose cards to see|Download<|Export<', everything)
    if variant.engine == "rails":
        offers = [game.view_at(node, 0).offer for node in sitting.line]
        known = [*game.view(0).tickets, *(ticket for offer in offers if offer for ticket in offer.printed)]
        faces = set(re.findall(r'bl-cities\\">([^<]+)', everything))
        assert faces
        assert faces <= {pair(ticket.cities) for ticket in known}
    told = {variant.describe(sitting.state.seen(event, 0), sitting.names) for event in game.events}
    withheld = {variant.describe(event, sitting.names) for event in game.events} - told
    assert withheld or game.players == 1
    assert [
        secret for secret in withheld if not any(secret in s for s in told) and escape(secret) in everything
    ] == []
