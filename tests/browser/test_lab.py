"""The dashboard in JupyterLab."""

import socket

from playwright.sync_api import expect

import nbapp
from tests.browser.driving import Server, Tab
from tests.browser.test_play import play_until


def test_moves_are_played_and_stepped_in_jupyterlab(browser, tmp_path):
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    with Server(tmp_path, "lab", "notebooks", "--port", str(port)) as server:
        tab = Tab(browser, size=(1600, 1000))
        tab.page.add_init_script("delete AbortSignal.any")  # as in Safari before 17.4
        tab.page.goto(server.url.replace("/lab?", "/lab/tree/dashboard.ipynb?"))
        tab.page.get_by_text("| Idle").wait_for()
        expect(tab.page.get_by_text("Run the cell below to open the dashboard").last).to_be_visible()
        tab.find(".jp-Cell .cm-content").click()
        tab.page.keyboard.press("Control+Enter")
        tab.ready()
        tab.fill("Deal number", "11")
        tab.press("Start")
        twin = nbapp.new_game("solo", seed=11)
        play_until(tab, twin, lambda: twin.view(0).scores[0])
        tab.click(".bl-move-number")
        tab.key("ArrowLeft")
        expect(tab.find(".bl-move-number")).to_have_text(f"Move {len(twin.moves) - 1} of {len(twin.moves)}")
        tab.key("d")
        assert (tab.find(".jp-Cell").count(), tab.outside) == (2, [])
        tab.close()
