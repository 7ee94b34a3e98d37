"""The site's page, with no browser: backups, and what it says of things that cannot run there."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import nbapp
from nbapp.serving.site.runtime.page import SitePage
from tests.forging import actions_of, check_forgeries
from tests.page import Dashboard


@pytest.fixture
def device(tmp_path, monkeypatch):
    """`device("phone")` opens the site in that device's browser."""
    monkeypatch.setenv("BRANCHLINE_SITE", "1")

    def open_site(name, **address):
        monkeypatch.setenv("BRANCHLINE_HOME", str(tmp_path / name))
        return Dashboard(page=SitePage(), **address)

    return open_site


def back_up(page):
    return page.press("Your work").press("Back up").downloads[-1][1]


def restore(page, data):
    return page.press("Your work").upload("Restore", {"mine.sqlite": data})


def test_a_backup_adds_to_another_browser_and_a_second_time_changes_nothing(device):
    phone, laptop = device("phone", game="solo", deal="1"), device("laptop", game="rdt", deal="2")
    phone.act("confirm")
    phone.browser.library.add(nbapp.new_game("solo").variant, nbapp.load_map("classroom").renamed("Ours"))

    restore(laptop, back_up(phone))

    solo, _ = sorted(laptop.browser.data.games(), key=lambda game: game.summary, reverse=True)
    assert laptop.browser.session.game.name == "rdt"
    assert laptop.browser.reopen(solo.id).game.moves == phone.browser.session.game.moves != ()
    assert laptop.browser.library.own == (("map", "Ours"),)
    assert "already has everything" in restore(laptop, back_up(phone)).notice


def test_an_older_backup_does_not_undo_moves_and_asks_before_it_replaces_anything(device):
    page = device("phone", game="solo", deal="1")
    page.browser.data.put("note", "a", 1)
    older = back_up(page)
    page.act("confirm")
    moves = page.browser.session.game.moves
    page.browser.data.put("note", "a", 2)

    assert "a different copy of 1 thing" in restore(page, older).notice
    assert page.browser.data.get("note", "a") == 2
    page.press("Restore")
    assert page.browser.data.get("note", "a") == 1
    assert page.browser.session.game.moves == moves


def test_the_first_releases_data_file_restores(device, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as db:
        db.executescript((Path(__file__).parents[2] / "samples/store-v1.sql").read_text("utf-8"))
        db.execute("PRAGMA user_version = 1")
    page = restore(device("phone"), (tmp_path / "old").read_bytes())

    assert page.browser.reopen(page.browser.data.games()[0].id).game.moves


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"{}", "not a Branchline backup"),
        (lambda data: data[: len(data) // 2], "damaged or cut short"),
        (lambda data: data.replace(b'"seed"', b"'seed'"), "damaged or cut short"),
        (lambda data: data[:60] + bytes([0, 0, 0, 99]) + data[64:], "a newer Branchline"),
    ],
)
def test_a_spoilt_backup_is_named_and_changes_nothing(device, spoil, cause):
    page = restore(device("laptop"), spoil(back_up(device("phone", game="solo"))))

    assert page.notice.startswith("mine.sqlite: ")
    assert cause in page.notice
    assert page.browser.data.games() == []


def test_the_menu_takes_no_forged_message(device):
    assert check_forgeries(device("phone").press("Your work")) >= actions_of(SitePage)


@pytest.mark.slow
def test_no_control_needs_a_package_that_the_site_lacks():
    ran = subprocess.run([sys.executable, "-m", "tests.serving.site.walk"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr[-3000:]
