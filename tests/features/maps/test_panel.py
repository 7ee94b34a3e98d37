import codecs

import pytest

from nbapp.analysis.playtest import playtest
from nbapp.analysis.summary import with_interval
from nbapp.board.map import Map, Route, Ticket
from nbapp.board.reading import bundled_maps, load_map, read_map
from nbapp.features.maps.design_section import DesignSection
from nbapp.features.maps.panel import MapsPanel
from nbapp.features.maps.playtest import PlaytestSection
from nbapp.features.maps.print_section import PrintSection
from nbapp.features.maps.report import PAGES
from nbapp.features.maps.ticket_deck import TicketDeckForm
from nbapp.formats.tables import Upload
from nbapp.games.catalogue import variant
from tests.forging import actions_of, check_forgeries, wander
from tests.page import Dashboard
from tests.stores import STORE_FAULTS, spoil_store

ODD = [
    Map("Pair", [Route(("A", "B"), 1)]),
    Map(
        "<i>Line</i>",
        [Route(("<b>x</b>", "B"), 12), Route(("B", "C"), 1, "red")],
        [Ticket(("<b>x</b>", "C"), 0)],
    ),
]
EAST = Map("East", [Route(("東京", "Kyoto"), 2)])
SLOW = ["PlaytestSection.run", "PrintSection.make", "DesignSection.ask_for_playtest", "DesignSection.play"]
WOODS = {"woods.csv": b"Ash,Elm,2\nElm,Oak,3\nOak,Yew,1\n"}


@pytest.fixture(autouse=True)
def quick_jobs(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_JOBS", "slices")
    monkeypatch.setattr("nbapp.features.maps.playtest.SIZES", (2, 50))


def opened(board="usa"):
    page = Dashboard("maps")
    key = board if isinstance(board, str) else page.browser.library.add(variant("rdt"), board)
    return page.choose("Map", page.browser.library.labels(variant("rdt"))[key])


def generate(page):
    return page.act("open_page", "Tickets").press("Generate")


def playtested():
    page = opened("classroom").choose("Most players", "2").press("Playtest")
    return page.choose("Games", "2 games at each count").press("Run the playtest").finish_jobs()


@pytest.mark.parametrize("board", [*bundled_maps(), *ODD], ids=str)
def test_every_report_opens_beside_usa_and_names_stay_text(board):
    page = opened(board)

    for title in PAGES:
        assert page.act("open_page", title).notice == ""
        assert "USA" in page.text("th") or (title == "Tickets" and not page.panel.draft.map.tickets)
        assert not page.elements("b, i")


@pytest.mark.parametrize("name", bundled_maps())
def test_the_first_numbers_make_a_deck_that_reaches_every_city(name):
    board = generate(opened(name)).panel.draft.map

    assert {city for ticket in board.tickets for city in ticket.cities} == set(board.cities)


def test_usa_with_a_new_deck_is_told_apart_from_the_original():
    assert "USA Original" in generate(opened()).run_timers().text("th")


def test_an_impossible_deck_is_refused_with_the_reason():
    assert "Pair has 0 valid tickets" in generate(opened(ODD[0])).notice


def test_a_deck_outlasts_a_reload_and_is_in_the_download_and_the_next_is_another():
    page = opened("italy").act("open_page", "Tickets").fill("Tickets", 20).press("Generate")
    first = page.panel.draft.map

    page = page.reload().press("Download as a zip of CSV files")

    ((name, data),) = page.downloads
    assert (name, read_map(Upload(name, data)).map, len(first.tickets)) == ("italy.zip", first, 20)
    assert page.fill("Tickets", 20).press("Generate").panel.draft.map != first
    assert page.press("Undo").panel.draft.map == first
    assert page.press("Drop them").panel.draft.trial is None
    assert page.press("Undo").panel.draft.map == first


@pytest.mark.parametrize(
    ("title", "label", "text"),
    [("Draw", "Trains each", "2"), ("Tickets", "Tickets", "5000"), ("Tickets", "Least value", "-4")],
)
def test_a_number_out_of_range_is_refused(title, label, text):
    page = opened().act("open_page", title)
    before = page.panel.sections["Design"].deck.fields.html

    assert page.fill(label, text).notice.startswith(f"{label} must be a whole number from")
    assert (page.panel.draft.trial, page.panel.sections["Design"].deck.fields.html) == (None, before)


def test_removing_a_map_can_be_undone():
    page = opened(ODD[0]).press("Remove")
    assert "Pair" not in page.text("option")

    assert page.press("Undo").reload().panel.draft.map == ODD[0]


def test_a_second_tab_follows_a_change_and_a_removal():
    one, other = opened(ODD[0]), Dashboard("maps").choose("Map", "Pair (yours)")

    one.fill("Trains each", 9)
    assert other.heartbeat().panel.draft.map.settings == {"trains": 9}
    one.press("Remove")
    assert (other.heartbeat().panel.draft.map, other.notice) == (load_map("usa"), "")


@pytest.mark.parametrize("faults", [1, 12])
def test_warnings_are_in_sight_below_the_errors(faults):
    rows = "".join(f"T{n},T{n + 1},2,{'gren' if n < faults else 'red'},x\n" for n in range(40))
    page = opened().upload("Upload a map", {"routes.csv": f"from,to,length,colour,weather\n{rows}".encode()})

    assert page.text(".bl-refusal strong") == "That map was not loaded." + " 12 problems:" * (faults > 1)
    errors, warnings = (element.get_text() for _, element in page.elements(".bl-refusal > ul"))
    assert errors.startswith("routes.csv, row 2: 'gren'")
    assert "weather" in warnings


def test_a_section_is_built_when_opened_and_follows_the_map():
    page = opened()
    for title, key in (("Playtest", "italy"), ("Print", "europe")):
        assert title not in page.panel.sections
        page.press(title).choose("Map", load_map(key).name)
        assert (page.panel.sections[title].board.map, page.notice) == (load_map(key), "")


@pytest.mark.slow
def test_a_playtest_stays_with_its_version_of_the_map():
    page = playtested()
    figures = page.text("td")
    assert "Score" in figures

    assert page.reload().text("td") == figures
    assert page.press("Keep the changes").text("td") == figures
    page.press("Design").fill("Name", "Łódź").press("Playtest")
    assert (page.text("td"), page.text("th")[:8]) == (figures, "Łódź USA")
    assert page.press("Run the playtest").press("Undo").text("td") == figures
    ((name, data),) = page.press("Export CSV").downloads
    assert (name, data[:3], "\nŁódź," in data.decode()) == ("łódź-playtest.csv", codecs.BOM_UTF8, True)
    assert page.press("Design").fill("Trains each", 15).press("Playtest").text("td") == ""


@pytest.mark.slow
def test_each_bot_has_its_own_playtest():
    page = playtested()
    planners = page.text("td")

    assert page.choose("Bots", "Bots: Easy").text("td") == ""
    page.press("Run the playtest").choose("Bots", "Bots: Medium")
    section = page.panel.sections["Playtest"]
    section.progress.job.wait()
    section.progress.poll()
    assert page.text("td") == planners

    page.choose("Bots", "Bots: Easy")
    expected = playtest(section.draft.map, games=2, bot="beginner", jobs=1, progress=False)
    assert [row.mean for row in section.findings] == pytest.approx(expected["mean"].tolist())
    assert "The beginner makes" in page.text()
    assert PlaytestSection(page.browser, section.draft).bot == "beginner"


@pytest.mark.slow
def test_one_click_playtests_the_draft_beside_its_previous_version():
    page = playtested()
    before = page.text("table:not(.bl-listing *) td:nth-child(2)")
    assert "previous version" not in page.text()
    findings = page.panel.sections["Playtest"].findings
    used = next(row for row in findings if (row.about, row.measure) == ("link", "used"))

    page.press("Design").fill("Trains each", 15).press("Playtest it").finish_jobs()

    assert page.text("th").startswith("Classroom Previous version")
    assert page.text("table:not(.bl-listing *) td:nth-child(3)") == before
    assert f"was {with_interval(used[-3:], True)}" in page.text(".bl-listing")
    assert "was " in page.text(".bl-columns > :last-child .bl-listing")
    assert page.press("Keep the changes").reload().text("th").startswith("Classroom (2) Previous version")
    assert page.tick("Beside the previous version", False).text("th").startswith("Classroom (2) USA")
    assert "was " not in page.text(".bl-listing")


def test_a_pdf_with_unprintable_names_waits_to_be_asked_for():
    page = opened(EAST).press("Print").press("Download PDF").finish_jobs()

    assert ("The font lacks" in page.text(), page.downloads) == (True, [])
    assert [name for name, _ in page.press("Download it anyway").downloads] == ["east-cards.pdf"]
    assert "The font lacks" not in page.choose("Map", "USA").text()


def test_a_pdf_is_downloaded_once():
    page = opened(ODD[0]).press("Print").press("Download PDF").finish_jobs().run_timers().heartbeat()

    assert [(name, data[:4]) for name, data in page.downloads] == [("pair-cards.pdf", b"%PDF")]


@pytest.mark.parametrize("fault", STORE_FAULTS)
def test_a_data_file_that_cannot_be_used_costs_only_saving(fault, monkeypatch):
    spoil_store(fault, monkeypatch)
    page = Dashboard("maps").upload("Upload a map", WOODS).fill("Name", "Forest").fill("Trains each", 9)
    page.heartbeat().press("Keep the changes").press("Remove").press("Undo").press("Download as a workbook")

    assert ([name for name, _ in page.downloads], page.notice) == (["forest-2.xlsx"], "")
    assert page.text(".bl-unsaved").startswith("Nothing is being saved")


@pytest.mark.slow
def test_every_action_refuses_what_no_control_offers():
    page = playtested().press("Design").fill("Trains each", 15).press("Playtest it").finish_jobs()
    seen = check_forgeries(page)
    page.browser.library.add(variant("rdt"), EAST)
    page.choose("Map", "East (yours)").upload("Upload a map", {"empty.csv": b""})
    seen |= check_forgeries(page.press("Print").press("Download PDF").finish_jobs())
    seen |= check_forgeries(page.tick("Full-size board"))
    seen |= check_forgeries(page.press("Design").act("open_page", "Tickets"))
    seen |= check_forgeries(page.choose("Map", "Classroom, changed").press("Generate"))
    seen |= wander(page.act("open_page", "Draw"), 15, 1, SLOW)

    assert actions_of(MapsPanel, DesignSection, TicketDeckForm, PlaytestSection, PrintSection) <= seen
