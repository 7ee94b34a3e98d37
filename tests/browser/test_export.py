"""An exported game, opened from a file with the network off."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from nbapp.analysis.blocks import block_story
from nbapp.bots.registry import play_out
from nbapp.features.play.export.page import export_page
from nbapp.games import record
from nbapp.games.game import new_game
from tests.browser.driving import PHONE

TRICK = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def show(open_tab, tmp_path):
    def show(game, **options):
        (tmp_path / "game.html").write_bytes(export_page(game))
        tab = open_tab("", **options)
        tab.context.set_offline(True)
        tab.page.goto((tmp_path / "game.html").as_uri())
        expect(tab.find(".bl-move-number")).to_have_text(f"Move 0 of {len(game.moves)}")
        return tab

    return show


def press(tab, name):
    tab.think()
    tab.page.get_by_role("button", name=name, exact=True).or_(tab.page.get_by_role("tab", name=name)).click()


def at(tab):
    return int(tab.text(".bl-move-number").split()[1])


@pytest.mark.parametrize(("name", "board"), [("classic", "classroom"), ("rdt", "europe"), ("bucket", None)])
def test_it_steps_through_a_game_by_key_slider_log_and_autoplay(show, name, board):
    game = play_out(new_game(name, board, seed=2), "planner")
    game.seats[0] = replace(game.seats[0], name=TRICK)
    tab = show(game)
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        tab.page.keyboard.press(key)
    assert at(tab) == 2
    tab.find(".bl-line").nth(5).click()
    assert at(tab) == 5
    tab.page.get_by_role("slider").fill("12")
    said = game.variant.describe(game.history.nodes[12].events[0], [seat.name for seat in game.seats])
    assert said in tab.text(".bl-log [aria-current]")
    press(tab, "Autoplay")
    tab.page.wait_for_function("() => document.querySelector('[type=range]').value > 13")
    press(tab, "Pause")
    press(tab, "Latest move")
    press(tab, "Score")
    assert tab.find("[data-scores]").all_inner_texts() == [str(score["total"]) for score in game.scores()]
    assert "win" in tab.text("[data-part=news]")
    assert TRICK in tab.text(".ex-scores")
    assert tab.page.locator("img").count() == 0
    if board:
        laid = sum(
            game.material.track(e["cities"], e["track"]).spaces for e in game.events if e["type"] == "claim"
        )
        letters = tab.page.locator(".bl-paper [font-size='10.5'] text")
        assert letters.count() == laid


def test_it_tells_each_block_stage_by_stage_on_a_phone(show):
    game = play_out(new_game("solo", "classroom", seed=1), "planner")
    blocks = [node for node in game.history.nodes if any(event["type"] == "block" for event in node.events)]
    story, tab = block_story(game, blocks[2]), show(game, size=PHONE)
    press(tab, "Why")
    for _ in range(3):
        press(tab, "Next block")
    assert at(tab) == blocks[2].depth
    assert tab.find(".bl-stage-line").all_inner_texts() == [f"{s.title} {s.text}" for s in story.stages]
    blocked = tab.find(".bl-paper").inner_html()
    press(tab, "Watch")
    assert tab.find(".bl-paper").inner_html() != blocked
    expect(tab.find(".bl-stage-line").first).to_have_attribute("aria-pressed", "false")
    assert tab.overflow()[0] == 0


def test_a_game_with_no_moves_and_a_map_whose_names_are_markup_still_show(show):
    text = record.dumps(new_game("solo", "classroom", seed=1)).replace("Birch", "B<img src=x>&")
    data = json.loads(text)
    data["map"]["name"] = TRICK
    tab = show(record.from_data(data, "the game"))
    assert TRICK in tab.page.title()
    assert "B<img" in tab.page.locator(".bl-names").text_content()
    assert tab.page.locator("img").count() == 0


def test_it_has_comments_and_every_line(show):
    game = play_out(new_game("solo", "classroom", seed=1), "planner")
    whole, total = len(game.moves), game.scores()[0]["total"]
    game.annotate(TRICK, 3)
    game.undo(whole - 2)
    game.play(next(move for move in game.legal_moves() if move != game.history.nodes[3].move))
    tab = show(game)
    assert not tab.text(".bl-comment")
    tab.find(".bl-branch").click()
    assert (tab.text(".bl-move-number"), tab.text(".bl-prompt .bl-comment")) == (f"Move 3 of {whole}", TRICK)
    press(tab, "Latest move")
    press(tab, "Score")
    assert (tab.text("[data-scores]"), tab.page.locator("img").count()) == (str(total), 0)
