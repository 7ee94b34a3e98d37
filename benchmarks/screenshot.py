"""Retake the README's picture: python -m benchmarks.screenshot"""

import tempfile

from playwright.sync_api import sync_playwright

import nbapp
from nbapp.analysis.blocks import block_story
from nbapp.games import record
from tests.browser.driving import Server, Tab, launch


def main() -> None:
    game = nbapp.play_out(nbapp.new_game("solo", seed=8), "novice")
    blocks = [node for node in game.history.head.line() if any(e["type"] == "block" for e in node.events)]
    node = max(blocks[18:28], key=lambda node: len(block_story(game, node).stages[-1].detour))
    moves, game = game.moves[: node.depth], nbapp.new_game("solo", seed=game.seed)
    for move in moves:
        game.play(move)
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        tab = Tab(launch(playwright), server.url)
        tab.upload("game.json", record.dumps(game).encode())
        tab.press("Why")
        tab.find(".bl-board[data-drawn]").wait_for()
        tab.page.screenshot(path="docs/images/play.png")
        tab.close()


if __name__ == "__main__":
    main()
