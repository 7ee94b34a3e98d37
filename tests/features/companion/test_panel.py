import json
import random
import re
from html.parser import HTMLParser

import pytest

from nbapp.board.map import Map, Route, Ticket
from nbapp.features.companion.companion import JOBS, Companion
from nbapp.features.companion.panel import CompanionPanel
from nbapp.games import catalogue
from nbapp.games.rails.position import BLACK
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store

NAMES = ["<b>x</b>", "=1+1", 'O"Hare', "Łódź", "Київ", "Ash"]
RING = [Route(cities, 2, "red") for cities in zip(NAMES, NAMES[1:] + NAMES[:1], strict=True)]
ODD = Map(
    "<i>Odd</i>",
    [*RING, RING[0]],
    [Ticket(("<b>x</b>", "Łódź"), 6)] * 2,
    settings={"trains": 9, "stations": 1},
)


class Controls(HTMLParser):
    """All that could be tapped or chosen, as actions."""

    def __init__(self, html):
        super().__init__()
        self.controls, self.tags, self.change = [], set(), None
        self.feed(html)

    def handle_starttag(self, name, attributes):
        found = dict(attributes)
        self.tags.add(name)
        if name == "select":
            self.change = None if "disabled" in found else json.loads(found["data-change"])
            self.controls += [[]] * bool(self.change)
        elif name == "option" and self.change:
            self.controls[-1].append([*self.change, json.loads(found["value"])])
        elif "data-act" in found and "disabled" not in found:
            self.controls.append([json.loads(found["data-act"])])


def opened(key="usa", job="pairing"):
    browser = BrowserSession(Store(":memory:"))
    browser.arrive()
    odd = browser.add_material(catalogue.variant("rdt"), ODD)
    panel = CompanionPanel(browser)
    panel.picker.list.value = odd if key == "odd" else key
    panel.act("job", job)
    return panel


def shown(panel):
    return panel.prompt.html + panel.controls.html


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("key", ["europe", "italy", "odd"])
def test_no_run_of_taps_breaks_the_page_or_is_lost_in_a_reload(key, job, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 7)
    panel, rng = opened(key, job), random.Random(1)
    board, most = panel.companion.board, 0
    for _ in range(100):
        page = Controls(shown(panel))
        assert not page.tags & {"b", "i"}
        on_board = {"track": range(len(board.tracks)), "city": board.cities}
        controls = (
            page.controls + [[[kind, id] for id in on_board[kind]] for kind in panel.board.clickable] * 2
        )
        tools = Controls(panel.tools.html).controls
        panel.act(*rng.choice(rng.choice(tools if rng.random() < 0.05 or not controls else controls)))
        assert "Something went wrong" not in panel.notice.html
        most = max(most, len(panel.companion.job.taps))
    again, job = Companion(panel.companion.browser).job, panel.companion.job
    assert (again.setup, again.taps) == (job.setup, job.taps)
    assert most > 5


def test_one_players_cards_never_show_to_another():
    panel = opened()
    for action in (
        ("players", 2),
        ("seat", 0),
        ("card", "red", "Denver"),
        ("seat", 1),
        ("card", "red", "Miami"),
    ):
        panel.act("view", *action)
    assert shown(panel).count("tb-drawn") == 1
    panel.act("undo")
    panel.act("undo")
    assert "Who has the phone?" in shown(panel)


def test_tickets_kept_under_pair_cards_are_offered_for_the_score_once():
    panel = opened("italy")
    panel.act("view", "tap", "deal", 0, [], None)
    keep = next(act for (act, *_) in Controls(shown(panel)).controls if act[1:3] == ["tap", "keep"])
    panel.act(*keep)
    kept = panel.companion.job.hands[0].kept
    panel.act("job", "score")
    panel.act("view", "stage", "Tickets")
    (add,) = (act for (act, *_) in Controls(shown(panel)).controls if act[1] == "pairs")
    panel.act(*add)
    assert panel.companion.job.held.tickets(0) == kept
    assert "from Pair cards" not in shown(panel)


def test_built_before_the_visitor_arrives_it_still_resumes_their_own_map():
    browser = BrowserSession(opened("odd", "score").companion.browser.store)
    panel = CompanionPanel(browser)
    browser.arrive()
    assert (panel.board.map, panel.view.title, panel.picker.material) == (ODD, "Score", ODD)


def test_a_refused_setting_is_put_back():
    panel = opened(job="blocker")
    for kind in ("done", "cards"):
        panel.act("view", "tap", kind, 0, [], None)
    panel.act("settings")
    segment = panel.form.children[0].children[0]
    segment.value = "random"
    assert "played differently" in panel.notice.html
    assert panel.form.children[0].children[0].value == "player"


def test_the_last_block_is_shown_with_the_final_score():
    panel = opened(job="blocker")
    panel.companion.configure(settings={"trains": 4})
    for kind in ("done", "cards"):
        panel.act("view", "tap", kind, 0, [], None)
    assert "Black train on" in panel.prompt.html
    assert "Final score: 0." in panel.prompt.html


def test_a_claim_on_the_board_takes_a_second_tap():
    panel = opened(job="blocker")
    assert "Start the game" not in shown(panel)
    panel.act("view", "tap", "done", 0, [], None)
    for track in (3, 40):
        panel.act("track", track)
    assert panel.companion.job.step == "turn"
    panel.act("track", 40)
    assert [track.id for track in panel.companion.job.position.tracks(0)] == [40]


def test_black_has_one_button_for_each_route_in_the_order_of_its_path():
    panel = opened(job="blocker")
    for kind in ("real_deck", "done", "cards"):
        panel.act("view", "tap", kind, 0, [], None)
    panel.act("view", "printed", ["Seattle", "Los Angeles", 9])

    names = ["Seattle–Portland", "Portland–San Francisco", "San Francisco–Los Angeles"]
    assert re.findall("<strong>(.*?)</strong>", panel.controls.html) == names
    assert "one of 3 routes" in panel.prompt.html
    panel.act("view", "link", panel.companion.board.link("Portland", "San Francisco").id)
    assert "Which track" in panel.prompt.html
    panel.act(*Controls(panel.controls.html).controls[1][0])
    assert [track.colour for track in panel.companion.job.position.tracks(BLACK)] == ["pink"]
