"""A lesson from the first link to the last deletion, and the breaks that it must survive."""

import csv
import time
from pathlib import Path

import psutil
from playwright.sync_api import expect

from nbapp.board.reading import load_map
from nbapp.games import catalogue
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store
from tests.browser.driving import PHONE, Server

HAND_IN = Path(__file__).parents[1] / "samples" / "hand-in-v1.json"
NICKNAME = "=<i>Zoë</i>"


def class_server(home, *port):
    return Server(home, "serve", "--class", "--host", "127.0.0.1", "--visitors", "1", *port, links=2)


def resumes(tab, move):
    """With no help from the person at the screen."""
    expect(tab.find(".bl-broken")).to_have_count(0, timeout=120_000)
    tab.ready()
    expect(tab.page.locator(".bl-move-number")).to_have_text(f"Move {move} of {move}")


def test_a_lesson(open_tab, tmp_path):
    owner = BrowserSession(Store(tmp_path / "branchline.sqlite"))
    owner.library.add(catalogue.variant("solo"), load_map("classroom"))
    with class_server(tmp_path, "--port", "0") as server:
        teacher = open_tab(server.links[1])
        assert "token" not in teacher.page.url
        teacher.press("Show it large")
        address, code = teacher.find(".cl-projected .cl-address").all_inner_texts()
        teacher.key("Escape")
        teacher.press("Challenge")
        teacher.choose("Map", "Classroom (yours)")
        teacher.double_tap(teacher.page.get_by_role("button", name="Start the challenge"))
        assert teacher.notice == ""

        pupil = open_tab("", size=PHONE)
        pupil.page.goto(f"http://{address}")
        pupil.page.get_by_label("Class code").fill(code.upper())
        pupil.page.keyboard.press("Enter")
        pupil.ready()
        pupil.page.get_by_label("Nickname").fill(NICKNAME)
        pupil.key("Enter")
        pupil.press("Start the challenge")
        pupil.act("confirm")
        pupil.act("draw_card")
        assert "Download" not in pupil.page.locator(".bl-tools").text_content()
        assert pupil.overflow() == [0, 0]

        for kernel in server.kernels():
            kernel.kill()
        expect(pupil.find(".bl-broken")).to_contain_text("The kernel stopped. Your game is saved.")
        resumes(pupil, 2)
        pupil.act("draw_card")
        server.process.kill()
        expect(pupil.find(".bl-broken")).to_be_visible()

    with class_server(tmp_path):
        resumes(pupil, 3)
        routes, turn = pupil.page.get_by_role("combobox", name="Routes you can claim"), 3
        while not routes.count():  # a challenge's deal cannot be chosen, and some first hands pay for nothing
            pupil.act("draw_card")
            pupil.act("draw_card")
            turn += 1
        moves = 2 * turn - 1
        routes.select_option(index=1)
        pupil.settle()
        pupil.act("confirm")
        expect(teacher.find(".cl-standings")).to_contain_text(f"Turn {turn}", timeout=120_000)
        teacher.press("Routes chosen")
        expect(teacher.find(".cl-teacher .bl-paper > svg > g").last).to_have_text("1")
        teacher.press("Pupils")
        teacher.press(NICKNAME)
        pupil.act("draw_card")
        expect(teacher.find(".bl-move-number")).to_have_text(f"Move {moves} of {moves}")
        teacher.page.reload()
        resumes(teacher, moves)

        teacher.press("Class")
        teacher.press("Close the challenge")
        teacher.press("Close it")
        (row,) = csv.DictReader(teacher.download("CSV").read_text("utf-8-sig").splitlines())
        assert (row["nickname"], row["status"], row["moves"]) == (f"'{NICKNAME}", "unfinished", str(moves))
        expect(pupil.page.locator(".bl-tools")).to_contain_text("Export")
        pupil.open_pane("More")
        assert pupil.download("Export").read_bytes().startswith(b"<!doctype html>")

        teacher.press("Bucket List")
        teacher.press("Start the challenge")
        expect(pupil.find(".cl-card")).to_contain_text("Challenge 2: Bucket List")
        pupil.press("Start the challenge")
        assert NICKNAME in pupil.text(".bk-lanes")

        teacher.press("Pause all screens")
        expect(pupil.find(".cl-paused")).to_be_visible()
        teacher.press("Paused: let them go on")
        teacher.press("Tables")
        teacher.double_tap(teacher.page.get_by_role("button", name="Seat the class"))
        assert (teacher.notice, teacher.find(".cl-table").count()) == ("", 1)
        expect(pupil.find(".tg-strip")).to_be_visible()
        teacher.press("Homework")
        teacher.upload("sam.json", HAND_IN.read_bytes(), "input[multiple]")
        assert "Sam ✓" in teacher.text(".cl-grid")

        teacher.double_tap(teacher.page.get_by_role("button", name="Delete the class’s data"))
        assert "for good?" in teacher.notice
        teacher.page.get_by_role("button", name="Delete it all").click()
        expect(pupil.find(".cl-card")).to_contain_text("Choose a nickname", timeout=120_000)
        expect(teacher.find(".cl-teacher")).to_contain_text("Nicknames appear here", timeout=120_000)
        assert owner.data.names("map") == ["Classroom"]
        for tab in (teacher, pupil):
            tab.close()


def test_five_reloads_leave_one_kernel(open_tab, server):
    tab = open_tab()
    for _ in range(5):
        tab.page.reload()  # without waiting for it to connect, which is the harder case
    tab.ready()
    deadline = time.monotonic() + 30
    while len(server.kernels()) > 1 and time.monotonic() < deadline:
        tab.page.wait_for_timeout(200)
    assert len(psutil.Process(server.process.pid).children()) == 1
