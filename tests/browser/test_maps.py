from playwright.sync_api import expect

from nbapp.board.reading import read_map
from nbapp.formats.tables import Upload
from tests.browser.driving import PHONE

WOODS = """My woods
From;To;Length;Color
<b>x</b>;=1+1;2;Red/Blue
=1+1;Zürich;3;gray
Zürich;<img src=x onerror=alert(1)>;2;green
<img src=x onerror=alert(1)>;Oak;4;black
Oak;<b>x</b>;3;white
""".encode("cp1252")


def test_a_map_is_uploaded_drawn_given_a_deck_downloaded_and_offered_for_play(open_tab):
    tab = open_tab(tab="maps")

    tab.upload("woods.csv", WOODS)
    assert "too small for 45 trains" in tab.text(".bl-sketch-warnings")
    expect(tab.find(".bl-canvas")).to_contain_text("<b>x</b>")
    assert "=1+1" in tab.find(".bl-canvas").text_content()
    assert "Not UTF-8" in tab.text(".bl-warnings")
    tab.press("Overview")
    assert "woods USA Cities 5 36 Routes 6 100" in tab.text(".bl-measures")

    tab.press("Bottlenecks")
    assert "<b>x</b>–=1+1" in tab.text(".bl-measures")
    assert "Kansas City–Saint Louis 19%" in tab.text(".bl-measures")

    tab.act("open_page", "Tickets")
    tab.press("Generate")
    expect(tab.find(".bl-figure .bars").first).to_be_visible()
    assert tab.page.locator(".bl-maps b, .bl-maps img").count() == 0
    board = read_map(Upload("woods.xlsx", tab.download("Download as a workbook").read_bytes())).map
    assert {"<b>x</b>", "=1+1", "Zürich"} < set(board.cities)
    assert len(board.tickets) == 5

    tab.page.reload()
    tab.ready()
    assert "woods" in tab.text(".bl-measures")
    assert "Tickets 5 30" in tab.text(".bl-measures")
    tab.press("Play")
    assert tab.find("select:has(option:text-is('woods (yours)'))").count() == 1


def test_a_double_tap_removes_one_map_and_leaves_the_undo(open_tab):
    tab = open_tab(tab="maps")
    tab.upload("hills.csv", b"from,to,length,colour\nAsh,Elm,2,green\n")
    tab.fill("Name", "Dales")
    tab.fill("Trains each", 9)

    tab.double_tap("button:text-is('Remove')")

    assert tab.notice.startswith("Removed: Dales.")
    tab.press("Undo")
    tab.press("Overview")
    assert "Dales USA" in tab.text(".bl-measures")


def test_a_bad_upload_lists_its_faults_and_a_huge_one_stays_in_the_browser(open_tab, tmp_path):
    tab = open_tab(tab="maps", size=PHONE, touch=True)
    tab.press("Overview")

    tab.upload("bad.csv", b"from,to,length,colour\nAsh,Elm,2,gren\nElm,Oak,<b>x</b>,red\n")
    assert tab.find(".bl-refusal li").all_inner_texts() == [
        "bad.csv, row 2: 'gren' is not a colour. Did you mean 'green'?",
        "bad.csv, row 3: length should be a whole number from 1 to 99, not '<b>x</b>'.",
    ]
    assert "Cities 36" in tab.text(".bl-measures")
    assert tab.overflow()[0] <= 0

    (huge := tmp_path / "huge.csv").write_bytes(b"a" * 11_000_000)
    tab.page.locator(".bl-maps input[type=file][multiple]").set_input_files(huge)
    expect(tab.find(".bl-notice")).to_contain_text("11.0 MB is over the limit of 5 MB")

    tab.upload("bad.csv", b"from,to,length,colour\nAsh,Elm,2,green\n")
    assert tab.find(".bl-refusal").count() == 0
    assert "Cities 2 36" in tab.text(".bl-measures")
