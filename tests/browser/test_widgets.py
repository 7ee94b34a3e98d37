"""The public widgets under plain Voila, with none of Branchline's server."""

import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

import nbapp
from nbapp.folders import bundled
from tests.browser.driving import Tab

SEVERAL = """
import plotly.graph_objects as go
from ipywidgets import HBox, Label, VBox, dlink, link
import nbapp

usa = nbapp.load_map("usa")
x, y = usa.xy("Denver")
dot = go.Scatter(x=[x], y=[y], marker={"size": 30, "color": [1], "showscale": True}, hovertext="Mile high")
dot.hoverinfo = "text"
board = nbapp.BoardView(usa, overlay=[dot])
explorer, form, said = nbapp.TicketExplorer(usa), nbapp.SettingsForm("rdt"), Label()
link((board, "selected"), (explorer, "cities"))
game = nbapp.play_out(nbapp.new_game("solo", seed=1), "planner")
one, two = nbapp.GameView(game, move_number=5), nbapp.GameView(nbapp.new_game("solo", seed=2))
dlink((form, "value"), (said, "value"), str)
VBox([HBox([board, explorer]), HBox([form, said]), one, two, nbapp.BlockerView(game)])
"""


@contextmanager
def plain_voila(browser, notebook, home, hurry=False):
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    token = secrets.token_hex(8)
    options = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1", f"--token={token}"]
    environment = os.environ | {
        "BRANCHLINE_HOME": str(home),
        "JUPYTER_CONFIG_DIR": str(home.parent / "jupyter"),
    }
    with subprocess.Popen([sys.executable, "-m", "voila", notebook, *options], env=environment) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            tab = Tab(browser)
            tab.page.route("https://**", lambda route: route.abort())  # Voila's own template asks for icons
            # As on a slow machine: anywidget's two seconds for loading a widget are up at once.
            tab.page.add_init_script(
                hurry
                * "{ const real = AbortSignal.timeout; AbortSignal.timeout = () => real.call(AbortSignal, 0); }"
            )
            tab.page.goto(f"http://127.0.0.1:{port}/?token={token}")
            tab.find(".bl-board[data-drawn]").first.wait_for(timeout=120_000)
            yield tab
            tab.close()
        finally:
            server.terminate()


def test_your_own_dashboard_follows_the_board_and_the_slider(browser, tmp_path):
    game = nbapp.play_out(nbapp.new_game("solo", seed=8), "planner")
    blocked = sum("Helena" in event["cities"] for event in game.events if event["type"] == "block")
    with plain_voila(browser, bundled("notebooks") / "your-own-dashboard.ipynb", tmp_path / "home") as tab:
        expect(tab.find(".xtick")).to_have_text(["Denver", "Chicago"], timeout=120_000)
        tab.page.mouse.click(*tab.spot("cities", "Helena"))
        expect(tab.find(".xtick")).to_have_text(["Denver", "Chicago", "Helena"])
        last = "document.querySelector('.js-plotly-plot').data[0].y.at(-1)"
        assert tab.page.evaluate(last) == blocked > 0
        tab.find(".widget-readout").fill("0")
        tab.page.keyboard.press("Enter")
        tab.page.wait_for_function(f"{last} === 0")
        expect(tab.find(".bl-board text:text-is('B')")).to_have_count(0)


def test_several_widgets_share_a_page_and_save_nothing(browser, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SEVERAL)], metadata=kernel)
    nbformat.write(notebook, tmp_path / "several.ipynb")
    with plain_voila(browser, tmp_path / "several.ipynb", tmp_path / "home", hurry=True) as tab:
        expect(tab.find(".bl-board")).to_have_count(5)
        for city in ("Boston", "Duluth"):
            tab.page.mouse.click(*tab.spot("cities", city))
        expect(tab.find(".bl-verdict h2")).to_have_text("Boston–Duluth: 10 points")
        dot, (x, y) = tab.find(".bl-paper .point").bounding_box(), tab.spot("cities", "Denver")
        assert abs(dot["x"] + dot["width"] / 2 - x) + abs(dot["y"] + dot["height"] / 2 - y) < 2
        tab.page.mouse.move(x, y)
        expect(tab.find(".bl-paper .hovertext")).to_have_text("Mile high")
        tab.page.get_by_label("Four-card rule").click()
        expect(tab.find(".widget-label:has-text('four_card')")).to_be_visible()
        tab.find(".bl-move-number").first.click()
        tab.page.keyboard.press("ArrowRight")
        tab.page.get_by_role("button", name="Keep 3").click()
        expect(tab.find(".bl-move-number")).to_contain_text(["Move 6 of", "Move 1 of 1"])
        tab.page.get_by_role("button", name="Next block").click()
        expect(tab.find(".bl-block-stepper strong").first).to_contain_text("Block 2 of")
        assert {error for error in tab.errors if "[anywidget] Failed to initialize" not in error} == set()
        assert list((tmp_path / "home").glob("*.sqlite")) == []
