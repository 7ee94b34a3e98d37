"""What a pupil's kernel sends, through a whole game of each kind."""

import json
import re

import ipywidgets
import pytest
from markupsafe import escape

from nbapp.bots import registry
from nbapp.dashboard import PANELS
from nbapp.english import pair
from nbapp.features.classroom.pupil import PupilPage
from nbapp.features.classroom.teacher import TeacherPage
from nbapp.games import catalogue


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
    page, variant = PupilPage(PANELS), catalogue.variant(name)
    material = variant.load("classroom" if variant.material == "map" else variant.bundled()[0])
    challenge = page.browser.room.start(variant, material, ["planner"] * (variant.players[0] - 1), {})
    page.act("arrive", "a" * 32, {}, {})
    page.act("type", "Ann")
    page.act("join")
    page.act("take_up", challenge.id)
    play, session = page.panels["Play"], page.browser.session
    game, bot = session.game, registry.find_bot("planner", variant.engine)
    while not game.over:
        session.play(registry.choose(game, bot))
    for depth in (len(session.line), 9, 0):
        session.go(depth)
        offered = re.findall(r">(\w+)</button>", play.tab_row.html)
        assert {"Log", "Score"} <= set(offered) <= {"Log", "Score", "Why", "Cards"}
        for label in offered:
            play.do_tab(label)
    play.do_new(sure=True)

    everything = "\n".join(sent)
    assert "Ann" in everything
    assert str(game.seed) not in everything
    assert not re.search('Hidden cards|bk-peek\\\\"|Whose cards to see|Download<|Export<', everything)
    if variant.engine == "rails":
        offers = [game.view_at(node, 0).offer for node in session.line]
        known = [*game.view(0).tickets, *(ticket for offer in offers if offer for ticket in offer.printed)]
        faces = set(re.findall(r'bl-cities\\">([^<]+)', everything))
        assert faces
        assert faces <= {pair(ticket.cities) for ticket in known}
    told = {variant.describe(session.state.seen(event, 0), session.names) for event in game.events}
    withheld = {variant.describe(event, session.names) for event in game.events} - told
    assert withheld or game.players == 1
    assert [
        secret for secret in withheld if not any(secret in s for s in told) and escape(secret) in everything
    ] == []


@pytest.fixture
def lesson(sent, monkeypatch):
    """A teacher who took the form as it came, and a pupil who has started."""
    monkeypatch.setenv("BRANCHLINE_LINKS", "http://127.0.0.1:1/?token=code")
    teacher, pupil = TeacherPage(PANELS), PupilPage(PANELS)
    teacher.act("arrive", "b" * 32, {}, {})
    for name in ("bucket", "solo"):
        teacher.desk.form.act("game", name)
    teacher.desk.form.act("start")
    pupil.act("arrive", "a" * 32, {}, {})
    pupil.act("type", "Ann Lee")
    pupil.act("join")
    assert "Solo, Classroom" in pupil.card.html
    assert "Your goal" in pupil.card.html
    pupil.act("take_up", pupil.current.id)
    return teacher, pupil


def test_a_pupil_is_warned_before_leaving_and_shown_the_way_back(lesson):
    play = lesson[1].panels["Play"]
    play.act("new")
    assert not play.starting
    assert "not part of the challenge" in play.notice.html
    play.act("new", True)
    assert play.starting
    assert "Back to the challenge" in play.start.go.html


def test_a_finished_pupil_hears_that_the_score_is_in_and_gets_a_file_with_their_name(lesson):
    teacher, pupil = lesson
    play, session = pupil.panels["Play"], pupil.browser.session
    while not session.game.over:
        session.play(registry.choose(session.game, registry.find_bot("planner", "rails")))
    play.table.act("draw")
    assert "Wait for the challenge to close" in play.notice.html
    teacher.desk.act("close")
    pupil.bridge.pulsed.send()
    assert "The challenge is closed" in pupil.notice.html
    assert not play.notice.html
    assert pupil.browser.session.verdict.startswith("Your teacher has your challenge score.")
    assert re.fullmatch(r"solo-classroom-ann-lee-\d{10}", play.file_name)


def test_the_teacher_is_told_whose_game_it_is(lesson):
    teacher, _ = lesson
    teacher.desk.refresh()
    teacher.desk.act("close")
    teacher.act("watch", 1)
    assert "Nothing that you do here changes" in teacher.header.html
    assert "Cards: Ann Lee’s" in teacher.panels["Play"].timeline.tail.html
