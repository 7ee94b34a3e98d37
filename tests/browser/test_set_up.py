"""A position entered on a phone, and played under a house rule that the server was started with."""

import nbapp
from tests.browser.driving import PHONE, Server
from tests.features.play.test_house_rules import RULES
from tests.support import track


def test_a_position_is_set_up_by_touch_commented_on_and_played_under_a_house_rule(open_tab, tmp_path):
    (tmp_path / "rules.py").write_text(RULES)
    with Server(tmp_path, "serve", "--port", "0", "--house-rule", "rules.py:NoDrawing") as server:
        tab, usa = open_tab(server.url, size=PHONE, touch=True), nbapp.load_map("usa")
        (rule := tab.page.get_by_label("NoDrawing")).evaluate("box => box.scrollIntoView({block: 'center'})")
        tab.click(rule)
        tab.press("Set up a position")
        tab.click_track(track(usa, "Denver-Santa Fe"))
        tab.double_tap("[aria-label='Add one red card to the hand']")
        tab.choose("Add a ticket", "Denver–El Paso, 4")
        assert tab.overflow()[0] == 0
        tab.page.reload()
        tab.ready()
        tab.double_tap("button:text-is('Analyse')")
        tab.open_pane("Tickets")
        assert tab.text(".bl-standing .bl-ticket") == "4 Denver–El Paso needs 2 trains"
        tab.open_pane("Log")
        tab.fill("Comment on the deal", "Santa Fe next.")
        tab.open_pane("Hand")
        tab.act("draw_card")
        assert (tab.notice, tab.text(".bl-hand .bl-count")) == ("No blind draws.", "2")
        tab.open_pane("Log")
        assert tab.text(".bl-comment") == "Santa Fe next."
        tab.close()
