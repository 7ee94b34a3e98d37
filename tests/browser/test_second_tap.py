"""A second tap never acts on what the first one put under the finger. Deliberate fast play still works."""

import pytest

import nbapp
from tests.browser import test_bucket
from tests.browser.driving import STAMP_EVENTS, TABLET
from tests.browser.test_play import depth, start


def twice(tab, key, gap=200):
    tab.think()
    tab.page.evaluate(STAMP_EVENTS, gap)
    for _ in range(2):
        tab.page.keyboard.press(key)
        tab.settle()
        tab.page.evaluate("stamp.next()")
    tab.page.evaluate("stamp.end()")


@pytest.mark.parametrize(("gap", "options"), [(200, {}), (350, {"size": TABLET, "touch": True})])
def test_start_the_row_and_deleting_act_once_and_blind_draws_twice(open_tab, gap, options):
    tab = open_tab(**options)
    start(tab, "solo", gap)
    tab.press("New game")
    tab.double_tap("button:text-is('Start')", gap)
    assert depth(tab) == "Move 0 of 0"
    tab.press("Keep 3")
    tab.double_tap("[aria-keyshortcuts=d]", gap)
    assert depth(tab) == "Move 3 of 3"
    tab.double_tap("[aria-label^='Take the face-up']", gap)
    assert depth(tab) == "Move 4 of 4"
    tab.double_tap("[aria-label='Previous move']", gap)
    assert depth(tab) == "Move 2 of 4"
    tab.press("New game")
    tab.click("summary:has-text('Saved games')")
    saved = tab.find("[aria-label^=Delete]").count()
    tab.double_tap("[aria-label^=Delete]", gap)
    assert tab.find("[aria-label^=Delete]").count() == saved - 1
    tab.press("Undo")
    assert tab.find("[aria-label^=Delete]").count() == saved


def test_a_real_double_click_on_draw_spends_one_turn_of_bucket_list(open_tab):
    tab = open_tab()
    test_bucket.start(tab, seed=3)
    tab.find(".bk-action[aria-keyshortcuts=d]").click(click_count=2, delay=30)
    tab.settle()
    game = nbapp.load_game(tab.download("Download"))
    assert [node.move.kind for node in game.history.nodes if node.seat == 0].count("draw") == 1


def test_enter_twice_does_not_show_the_next_hand_and_a_held_arrow_steps_on(open_tab):
    tab = open_tab()
    start(tab, "classic", 1, ["Person", "Person"])
    for _ in range(2):
        tab.press("Show my cards")
        for ticket in range(2):
            tab.act("toggle_printed", ticket)
        twice(tab, "Enter")
        assert tab.text(".bl-hand .bl-cards") == "Hidden"
    tab.key("Enter")
    twice(tab, "d")
    twice(tab, "Enter")
    assert (depth(tab), tab.text(".bl-handover h2")) == ("Move 4 of 4", "Pass the screen to Red")
    for _ in range(3):
        tab.page.keyboard.down("ArrowLeft")
    tab.page.keyboard.up("ArrowLeft")
    tab.settle()
    assert depth(tab) == "Move 1 of 4"
