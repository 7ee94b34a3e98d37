"""The adviser, the forecast, best possible and the odds, as a visitor meets them."""

import pytest
from playwright.sync_api import expect

from nbapp import new_game, play_out
from nbapp.analysis.advice import advise
from nbapp.analysis.best import best_possible
from nbapp.analysis.forecast import forecast
from nbapp.english import pair
from nbapp.games.record import dumps


@pytest.fixture
def tab(open_tab):
    return open_tab()


def open_game(tab, game):
    tab.press("New game")
    tab.upload("game.json", dumps(game).encode(), "input[accept*=json]")


def test_from_the_deal_to_the_best_possible_score(tab):
    tab.fill("Deal number", "7")
    tab.press("Start")
    game = new_game("solo", seed=7)
    tab.press("Coach")
    assert not tab.find(".bl-answer table").count()
    assert "Practice" not in tab.text(".bl-play")
    tab.press("Forecast")
    assert "Practice" in tab.text(".bl-play")

    tab.press("Keep 3")
    game.play(game.legal_moves()[0])
    link, share = next(iter(forecast(game.view(0)).chances.items()))
    assert tab.text(".bl-answer strong") == "If you draw train cards."
    assert tab.text(".bl-answer tr:first-child").startswith(pair(link.cities))
    assert f"{100 * share.value:.0f}%" in tab.find(".bl-board").locator("text").all_text_contents()
    claim = next(move for move in game.legal_moves() if move.kind == "claim")
    tab.click_track(game.material.track(claim.cities, claim.track))
    assert tab.text(".bl-answer strong") == f"If you claim {pair(claim.cities)}."
    assert pair(claim.cities) not in tab.text(".bl-answer table")

    game = new_game("solo", seed=7, tickets="random")
    open_game(tab, game)
    tab.press("Coach")
    tab.press("Rank tickets")
    second = advise(game.view(0))[1]
    tab.act("pick", 1)
    assert tab.text(".bl-ranked[aria-pressed=true]") == f"2 {second.summary} {second.names}"
    tab.press("Keep 3")
    for ticket in second.tickets:
        assert pair(ticket.cities) in tab.text(".bl-standing")

    game = play_out(new_game("solo", seed=7), "planner")
    open_game(tab, game)
    tab.press("Coach")
    tab.press("Best possible")
    scores = best_possible(game).score
    expect(tab.find(".bl-points")).to_have_text(list(map(str, scores)))
    tab.act("choose_row", "empty")
    trains = tab.find(".bl-board").locator("text").all_text_contents().count("B")
    assert f"with {trains} trains" in tab.text(".bl-ranked[aria-pressed=true]")

    tab.press("Ticket values")
    tab.press("Odds")
    assert "Three-ticket rule 3 + 3 3 tickets 1.94%, about 1 in 52" in tab.text(".bl-odds")
    tab.click(".bl-odds summary")
    tab.press("None")
    tab.choose("Red city", "Seattle")
    tab.choose("Blue city", "Portland")
    tab.press("Add as a random ticket")
    assert "next to each other" in tab.notice
    tab.choose("Blue city", "Miami")
    tab.press("Add as a random ticket")
    tab.press("Find the best score")
    score = best_possible("usa", [("Seattle", "Miami")]).score.item()
    expect(tab.find(".bl-odds [role=status]")).to_contain_text(f"{score} points")


def test_keep_stays_in_sight_beside_the_advice_on_a_short_screen(open_tab):
    tab = open_tab(size=(1366, 640))
    tab.press("New game") if tab.find(".bl-tools").count() else None
    tab.upload("game.json", dumps(new_game("rdt", seed=7)).encode(), "input[accept*=json]")
    tab.press("Show my cards")
    tab.press("Coach")
    tab.press("Rank tickets")
    tab.act("pick", 1)
    expect(tab.find(".bl-keep button")).to_be_in_viewport(ratio=1)
