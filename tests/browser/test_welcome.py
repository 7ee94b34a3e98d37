"""The first screen, the rules sheet and a copied link, in Chromium."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

LONGEST_SHEET = "map=europe&tickets=random&occupied=any&dead_deal=penalty&longest_bonus=5&last_round=true"


def test_on_a_phone_the_blocker_is_watched_paused_and_taken_over(open_tab):
    tab = open_tab(size=(390, 720), touch=True)
    for button in tab.find(".bl-header .bl-tab, .bl-ways-in button").all():
        expect(button).to_be_in_viewport(ratio=0.99)
    tab.press("Watch the blocker")
    expect(tab.find(".bl-watch-story")).to_contain_text("Black drew")
    tab.press("Pause")
    tab.press("Next turn")
    for part in (".bl-watch > .bl-board", ".bl-watch-controls", ".bl-watch-line:last-child"):
        expect(tab.find(part)).to_be_in_viewport(ratio=0.9)
    assert tab.overflow()[0] == 0
    tab.press("Take over")
    assert "Your turn" in tab.text(".bl-prompt")


def test_a_link_deals_a_game_whose_rules_print_on_one_page_and_whose_result_is_copied(open_tab, server):
    tab = open_tab(f"{server.url}&deal=7&{LONGEST_SHEET}&turn_limit=99")
    tab.key("?")
    for paper in ("A4", "Letter"):
        (page,) = PdfReader(io.BytesIO(tab.page.pdf(format=paper))).pages
        printed = " ".join(page.extract_text().split())
        assert all(words in printed for words in ("Solo on Europe", "invalid ones", "These rules"))
        assert "Map maker" not in printed
    tab.key("n")  # not a key of the game behind it
    tab.key("Escape")
    assert (tab.page.locator("dialog, .bl-print-copy").count(), tab.find(".bl-prompt").count()) == (0, 1)
    tab.key("?")
    tab.page.evaluate("document.querySelectorAll('.bl-header .bl-tab')[1].click()")  # as a new challenge does
    tab.settle()
    expect(tab.page.locator("dialog")).to_have_count(0)

    tab.page.goto(f"{server.url}&game=solo&map=classroom&deal=3&black_trains=4")
    tab.ready()
    for key in ("Enter", "d", "d"):
        tab.key(key)
    tab.page.reload()
    tab.ready()
    tab.page.evaluate("history.replaceState(null, '', `/games/here/${location.search}#top`)")
    tab.press("Copy my result")
    tab.press("Close")
    field = tab.find(".bl-comment-field input")
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(
        re.compile(
            r"I scored -\d+.* http://[\d.:]+/games/here/\?game=solo&map=classroom&deal=3&black_trains=4$"
        )
    )
    tab.press("Chart my scores")
    expect(tab.find(".bl-my-scores .scatterlayer .point")).to_have_count(2)
