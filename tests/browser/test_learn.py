"""The guided games on a phone, by touch."""

from playwright.sync_api import expect

from tests.browser.driving import PHONE
from tests.features.play.learn.following import walk


def in_sight(tab, *selectors):
    for selector in (".lg-words", ":is(.bl-wanted, .bk-wanted)", *selectors):
        expect(tab.find(selector).first).to_be_in_viewport(ratio=0.99)
    assert (tab.overflow(), tab.notice) == ([0, 0], "")


def play(tab, name):
    for guided, clicks in walk(name):
        assert tab.text(".lg-rule") == " ".join(guided.rules)
        in_sight(tab)
        pointed = tab.page.evaluate(
            """document.getAnimations().filter((one) => one.animationName === "lg-point").length"""
        )
        assert bool(pointed) == bool(guided.stage.control)
        for click in clicks:
            tab.act(*click) if isinstance(click, tuple) else tab.click_track(click)


def test_a_newcomer_has_the_guide_and_the_prompt_in_sight_throughout(open_tab):
    tab = open_tab(size=PHONE, touch=True)
    tab.press("Learn to play")
    play(tab, "classic")
    expect(tab.find(".lg-buttons")).to_be_in_viewport(ratio=1)
    tab.press("Lessons")
    tab.act("open_lesson", 1)
    assert tab.text(".lg-ask").startswith("You won")
    tab.act("open_step", 5)
    play(tab, "bucket")
    expect(tab.find(".ls-next")).to_be_in_viewport(ratio=1)
