from playwright.sync_api import expect

from nbapp.games import record
from tests.analysis.coach.test_coach import blundered
from tests.browser.test_play import depth, start


def test_a_hint_is_asked_for_and_played_and_a_reviewed_mistake_is_branched(open_tab):
    tab = open_tab()
    start(tab, "solo", 8)
    tab.press("Keep 3")
    tab.press("Coach")
    assert tab.find(".bl-chip").count() == 0
    tab.press("Hint")
    assert (tab.text(".bl-timeline .bl-chip"), tab.find(".bl-ranked").count() > 0) == ("Practice", True)
    tab.press("Play number 1")
    assert depth(tab) == "Move 2 of 2"

    number, game = blundered()
    tab.press("New game")
    tab.upload("game.json", record.dumps(game).encode())
    tab.press("Coach")
    tab.press("Review this game")
    expect(tab.find(".bl-progress progress")).to_be_visible()
    expect(tab.find(".bl-review .bl-ranked").first).to_contain_text(
        f"Move {number} cost about", timeout=240_000
    )
    expect(tab.find(".bl-side-tab .bl-figure .scatterlayer .trace")).to_have_count(3)
    tab.click(".bl-review .bl-ranked")
    tab.press("Play it as a branch")
    assert (depth(tab), tab.overflow()) == (f"Move {number} of {number}", [0, 0])
