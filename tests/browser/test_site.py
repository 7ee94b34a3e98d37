"""The static site, built and served from a sub-path by a plain file server."""

import csv
import io
import json
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

import nbapp
from nbapp.board.writing import as_zip
from nbapp.bots.registry import choose, find_bot
from nbapp.cli import main
from tests.browser.driving import PHONE
from tests.browser.hosting import FileHost, SiteTab

LESSON = """title = "Two ways round"
map = "classroom"
[[step]]
ask = "How many trains join Ash and Larch?"
number = 10
why = "Through Fir."
"""
ROUTES = "city_a,city_b,length,colour\nÅs,Bø,2,red\nBø,Lom,3,blue\nLom,Vik,1,grey\nVik,Ås,4,green\n"
REFUSE = """() => {
    const real = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    globalThis.allow = () => void (IDBObjectStore.prototype.put = real);
}"""


def plays_as_the_installed_program_does(tab):
    tab.act("toggle_printed", 0)
    tab.act("toggle_printed", 1)
    tab.act("confirm")
    for _ in range(6):
        tab.act("draw_card")
    game, twin = nbapp.load_game(tab.download("Download")), nbapp.new_game("classic", seed=7)
    for move in game.moves:
        twin.play(choose(twin, find_bot("planner", "rails")) if twin.seat else move)
    assert len(game.moves) > 9
    assert twin.moves == game.moves
    assert twin.view(0).hand == game.view(0).hand
    return game


def two_tabs_keep_both_games(tab, other):
    """The second tab has resumed the same game, and each moves in it."""
    tab.act("draw_card")
    other.key("1")
    other.press("New game")
    expect(other.page.get_by_text("Saved games (2)")).to_be_visible()


def says_when_storage_is_full_and_then_catches_up(tab):
    (worker,) = tab.page.workers
    worker.evaluate(REFUSE)
    tab.act("draw_card")
    assert "no more room" in tab.text(".bl-unsaved")
    backup = tab.download("Back up").read_bytes()
    worker.evaluate("allow()")
    tab.settle()
    assert not tab.text(".bl-unsaved")
    return backup


def reads_a_map_with_a_picture(tab):
    """With no positions, so that numpy lays it out; and a photograph that was taken sideways."""
    tab.act("open_tab", "Maps")
    tab.upload("Fjord.csv", ROUTES.encode("cp1252"))
    photo, exif = Image.new("RGB", (1800, 600), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 900, 600))
    exif[0x0112] = 6
    photo.save(file := io.BytesIO(), "JPEG", exif=exif)
    tab.upload("photo.jpg", file.getvalue(), "[data-upload*=upload_picture]")
    with zipfile.ZipFile(tab.download("Download as a zip of CSV files")) as archive:
        assert "Ås" in archive.read("routes.csv").decode()
        picture = Image.open(archive.open("picture.jpg"))
        assert picture.size == (533, 1600)
        assert picture.getpixel((200, 200)) == pytest.approx((255, 0, 0), abs=4)
    tab.press("Bottlenecks")
    assert "Bø–Lom" in tab.text(".bl-measures")


def test_it_plays_keeps_works_offline_and_is_replaced_by_a_new_build(browser, tmp_path, capsys):
    out, lesson, fjord = tmp_path / "www/class/7b", tmp_path / "round.toml", tmp_path / "fjord.zip"
    lesson.write_text(LESSON)
    fjord.write_bytes(as_zip(nbapp.load_map("classroom").renamed("Our town")))
    assert main(["site", "--out", str(out), "--lesson", str(lesson)]) == 0

    with FileHost(tmp_path / "www") as host:
        url = f"{host.url}class/7b/"
        tab = SiteTab(browser, f"{url}?game=classic&deal=7")

        plays_as_the_installed_program_does(tab)
        other = SiteTab(browser, url, context=tab.context)
        two_tabs_keep_both_games(tab, other)
        other.page.close()
        backup = says_when_storage_is_full_and_then_catches_up(tab)
        place = tab.text(".bl-move-number")
        tab.wait_until_kept()
        assert [request for request in host.requests if request[1] >= 400] == []

    tab.reload()  # with no server
    assert tab.text(".bl-move-number") == place
    reads_a_map_with_a_picture(tab)
    tab.act("open_tab", "Lessons")
    tab.act("open_lesson", "two-ways-round")
    tab.find(".ls-number input").fill("10")
    tab.key("Enter")
    assert "Through Fir." in tab.text(".ls-right")

    tab.press("Hand in")
    tab.fill("Nickname", "Kestrel")
    handed_in = tab.download("Download my file").rename(tmp_path / "hand-in.json")
    assert main(["marks", str(handed_in), "--csv", "--lesson", str(lesson)]) == 0
    (row,) = csv.DictReader(capsys.readouterr().out.splitlines())
    assert (row["nickname"], row["done"], row["answer_1"]) == ("Kestrel", "1", "10")

    assert main(["site", "--out", str(out), "--lesson", str(lesson), "--map", str(fjord)]) == 0
    with FileHost(tmp_path / "www", host.server_port) as host:
        tab.reload()
        assert "Through Fir." in tab.text(".ls-right")
        tab.act("open_tab", "Tickets")
        tab.choose("Map", "Our town")
        tab.wait_until_kept()
        kept = """async () => Promise.all((await caches.keys()).map(
            async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url.split("7b/")[1])))"""
        written = set(json.loads((out / "branchline-site.json").read_text()))
        assert list(map(set, tab.page.evaluate(kept))) == [written - {"index.html", "service-worker.js"}]
        assert not [path for path, _ in host.requests if path.endswith(".wasm")]

        phone = SiteTab(browser, url, size=PHONE, touch=True)
        phone.press("Your work")
        assert phone.overflow()[0] == 0
        phone.upload("backup.sqlite", backup, "[data-upload*=restore]")
        expect(phone.page.get_by_text("Saved games (2)")).to_be_visible()

    for each in (tab, other, phone):
        assert each.errors + each.outside == []
        each.context.close()
