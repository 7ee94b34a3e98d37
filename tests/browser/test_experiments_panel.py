import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import nbapp
from tests.browser.driving import PHONE


def test_run_stop_export_and_open_a_row(open_tab):
    tab = open_tab(tab="experiments")
    page = tab.page
    tab.choose("Game", "Classic")
    tab.choose("Bot 2", "random")
    tab.choose("Add something to compare", "Trains")
    tab.fill("Trains: values", "12, lots")
    assert "not 'lots'" in tab.notice
    tab.fill("Trains: values", "12, 20")
    tab.fill("Games of each", "90000")
    tab.press("Run")
    assert "at most 100,000" in tab.notice

    tab.fill("Games of each", "40000")
    tab.press("Run")
    expect(page.locator(".bl-estimates tbody tr")).to_have_count(4)
    tab.choose("Show", "turns")
    expect(page.locator(".bl-estimates th").nth(2)).to_have_text("turns")
    tab.press("Stop")
    status = page.get_by_text("Stopped after")
    played = int(re.sub(r"\D", "", status.inner_text()))
    expect(tab.find(".bl-experiments .js-plotly-plot")).to_have_count(2)

    rows = pd.read_csv(tab.download("Export CSV"))
    assert 4 <= played == len(rows) / 2 < 80_000
    again = nbapp.simulate("classic", bots=["planner", "random"], games=2, sweep={"trains": [12, 20]}, jobs=1)
    pd.testing.assert_frame_equal(rows.head(8), again, check_dtype=False)

    page.reload()
    tab.ready()
    assert tab.text(".bl-caption").startswith(f"{played:,} of 80,000 games.")
    tab.choose("Show", "score")
    tab.press("Games")
    tab.choose("Order of the games", "Highest first")
    best = rows.loc[rows.score.idxmax()]
    games = tab.find(".bl-games button").all_text_contents()
    assert len(set(games)) == len(games) == min(10, played)
    tab.press(f"Open game {best.run}")
    expect(page.get_by_role("tab", name="Play", exact=True)).to_have_attribute("aria-selected", "true")
    game = nbapp.load_game(tab.download("Download"))
    assert (game.seed, game.scores()[best.seat]["total"]) == (best.seed, best.score)


def test_a_question_is_one_tap_on_a_phone(open_tab):
    tab = open_tab(tab="experiments", size=PHONE, touch=True)
    tab.fill("Games of each", "3")
    tab.press("Do forbidden items slow Bucket List down?")

    expect(tab.page.get_by_text("Played 6 games.")).to_be_visible()
    assert re.match(r"deals turns difference in turns Forbidden items: off 3 ", tab.text(".bl-estimates"))
    assert tab.overflow()[0] <= 0


def test_a_playtest_stands_beside_usa_and_goes_when_the_map_changes(open_tab):
    tab = open_tab(tab="maps")
    tab.choose("Map", nbapp.load_map("classroom").name)
    tab.press("Playtest")
    tab.choose("Games", "10 games at each count")
    tab.press("Run the playtest")
    expect(tab.page.get_by_text(re.compile(r"Played \d+ games"))).to_be_visible(timeout=120_000)
    tab.press("3 players")
    tab.press("Links contested")

    rows = pd.read_csv(tab.download("Export CSV")).query("players == 3")
    scores = rows.query("about == 'game' and measure == 'score'")["mean"].tolist()
    shown = re.search(r"USA Score (\S+) \(.*?\) (\S+)", tab.text(".bl-playtest")).groups()
    assert list(map(float, shown)) == pytest.approx(scores, abs=0.051)
    expect(tab.find(".bl-playtest .bl-board[data-drawn]")).to_be_visible()
    expect(tab.find(".bl-listing").first.locator("tbody tr")).to_have_count(
        len(nbapp.load_map("classroom").links)
    )

    tab.choose("Map", "Europe")
    expect(tab.find(".bl-listing")).to_have_count(0)
