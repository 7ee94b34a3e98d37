"""A pupil's walk through the six lessons, with wrong tries and right ones."""

from playwright.sync_api import expect
from pypdf import PdfReader

import nbapp
from tests.browser.driving import TABLET

BOARD = nbapp.load_map("classroom")


def go(tab, lesson, step):
    if tab.find(".ls-bar").count():
        tab.press("All lessons")
    tab.act("open_lesson", lesson)
    tab.act("open_step", step - 1)


def towns(tab, *names):
    for name in names:
        tab.click_city(name)


def links(tab, *names):
    for name in names:
        tab.click_track(BOARD.track(name.split("-")))


def answer(tab, text):
    tab.find(".ls-number input").fill(text)
    tab.key("Enter")


def wrong(tab, reply):
    assert reply in tab.text(".ls-wrong")
    assert not tab.find(".ls-right").count()


def right(tab, why):
    assert why in tab.text(".ls-right")
    assert (tab.overflow(), tab.notice) == ([0, 0], "")
    expect(tab.find(".ls-next")).to_be_in_viewport(ratio=1)


def guided_games(tab):
    go(tab, 1, 4)
    tab.press("Next")
    tab.act("confirm")
    tab.page.reload()
    tab.ready()
    expect(tab.find(".lg-place")).to_contain_text("3 of 9")
    assert tab.overflow() == [0, 0]


def paths_by_keyboard_and_by_mouse(tab):
    go(tab, 2, 1)
    answer(tab, "3")
    wrong(tab, "That is how many links")
    answer(tab, "8")
    right(tab, "3 + 2 + 3 = 8")
    for key in ("Tab", "Enter", "Tab", "Enter", "Tab", "Enter"):
        tab.key(key)
    assert tab.text(".ls-status") == "Cedar, Birch: 3 spaces"
    towns(tab, "Fir", "Elm")
    wrong(tab, "That path is 7; there is a shorter one.")
    links(tab, "Cedar-Gorse")
    towns(tab, "Fir", "Elm")
    right(tab, "worth 6 points")
    tab.act("open_step", 3)
    towns(tab, "Ash")
    wrong(tab, "another pencil number is smaller")
    towns(tab, "Fir", "Larch")
    tab.press("Show me the next one")
    wrong(tab, "was next. Now go on")
    towns(tab, *sorted(BOARD.cities, key=lambda town: BOARD.distance("Birch", town))[3:])
    right(tab, "shortest distance from Birch")


def cuts_and_networks(tab):
    go(tab, 3, 7)
    links(tab, "Fir-Gorse", "Birch-Cedar")
    tab.press("Check")
    wrong(tab, "A train can still get through")
    links(tab, "Juniper-Kapok")
    tab.press("Check")
    right(tab, "no cut is smaller than 3")
    go(tab, 4, 1)
    links(tab, "Ash-Elm", "Elm-Fir", "Birch-Fir", "Fir-Gorse", "Gorse-Hazel")
    tab.press("Check")
    wrong(tab, "That works, with 10 trains")
    links(tab, "Ash-Elm", "Elm-Fir", "Ash-Birch")
    tab.press("Check")
    right(tab, "Sharing links saves trains")


def dead_deals(tab):
    go(tab, 5, 3)
    answer(tab, "30%")
    tab.press("Next")
    tab.press("Deal 1,000")
    expect(tab.find(".ls-stage .legend")).to_contain_text("Your guess")
    right(tab, "A simulation gives an estimate")
    tab.act("open_step", 6)
    answer(tab, "440")
    wrong(tab, "Multiply; do not add")
    answer(tab, "48,400")
    right(tab, "or 13.6%. You guessed 30%. Your simulation gave")


def experiment(tab):
    go(tab, 6, 1)
    tab.choose("Which routes does it claim?", "Any, at once")
    for _ in range(3):
        tab.press("Play a game")
    right(tab, "luck of the deal")
    tab.act("open_step", 4)
    for deals in (10, 40):
        tab.press(f"Run {deals} deals")
        expect(tab.find(".ls-status")).to_contain_text(f"{deals} deals:", timeout=120_000)
    tab.press("Next")
    assert "Your biggest experiment had 40 deals" in tab.text(".ls-question")
    tab.press("The rule has no effect at all.")
    assert tab.text(".ls-wrong")


def test_a_walk_through_the_lessons(open_tab):
    tab = open_tab(tab="lessons")
    for part in (guided_games, paths_by_keyboard_and_by_mouse, cuts_and_networks, dead_deals, experiment):
        part(tab)
    tab.press("For the teacher")
    assert "Run the experiment" in PdfReader(tab.download("Worksheet")).pages[0].extract_text()
    tab.close()

    tablet = open_tab(tab="lessons&lesson=3", size=TABLET, touch=True)
    links(tablet, "Birch-Fir", "Fir-Gorse", "Gorse-Hazel")
    tablet.press("Check")
    right(tablet, "Any one of its links will do")
    tablet.page.goto(tablet.page.url.split("?")[0] + "?tab=lessons&lesson=5")
    tablet.ready()
    assert tablet.text(".ls-bar h2").startswith("5.")
    tablet.press("For the teacher")
    tablet.double_tap(tablet.page.get_by_role("button", name="Clear my answers"))
    tablet.press("Undo")
    tablet.press("All lessons")
    assert "3 of 8 steps" in tablet.text(".ls-card:nth-child(5)")
    assert "3 of 7 steps" in tablet.text(".ls-card:nth-child(2)")
