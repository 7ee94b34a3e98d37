import pytest

from nbapp.board.map import Map, Route, Ticket
from nbapp.board.reading import bundled_maps, load_map
from nbapp.features.maps.panel import MapsPanel
from nbapp.features.maps.report import PAGES
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store

ODD = [
    Map("Pair", [Route(("A", "B"), 1)]),
    Map(
        "<i>Line</i>",
        [Route(("<b>x</b>", "B"), 12), Route(("B", "C"), 1, "red")],
        [Ticket(("<b>x</b>", "C"), 0)],
    ),
]


def opened(board=None):
    return MapsPanel(BrowserSession(Store(":memory:")), board)


@pytest.mark.parametrize("board", [*map(load_map, bundled_maps()), *ODD], ids=lambda board: board.name)
def test_every_report_opens_beside_usa_and_names_stay_text(board):
    panel = opened(board)

    for page in PAGES:
        panel.act("page", page)
        assert panel.notice.html == ""
        assert ">USA<" in panel.words.html or (page == "Tickets" and not board.tickets)
        assert "<b>" not in panel.words.html
        assert "<i>" not in panel.words.html + panel.toolbar.html


@pytest.mark.parametrize("name", bundled_maps())
def test_the_first_wishes_make_a_deck_that_reaches_every_city(name):
    panel = opened()
    panel.act("choose", name)
    panel.act("page", "Tickets")

    panel.deck.act("generate")

    board = panel.workshop.trial
    assert {city for ticket in board.tickets for city in ticket.cities} == set(board.cities)


def test_usa_with_a_new_deck_is_told_apart_from_the_original():
    panel = opened()
    panel.act("page", "Tickets")

    panel.deck.act("generate")

    assert ">Original<" in panel.words.html


def test_an_impossible_deck_is_refused_with_the_reason():
    panel = opened(ODD[0])
    panel.act("page", "Tickets")

    panel.deck.act("generate")

    assert "Pair has 0 valid tickets" in panel.notice.html


def test_removing_takes_two_clicks_in_a_row():
    panel = opened(ODD[0])

    for action in (["remove"], ["page", "Colours"], ["remove"]):
        panel.act(*action)
    assert panel.workshop.map == ODD[0]
    panel.act("remove")
    assert "Pair" not in panel.toolbar.html


@pytest.mark.parametrize("title", ["Playtest", "Print"])
def test_a_section_is_built_when_opened_and_follows_the_map(title):
    panel = opened()
    assert title not in panel.sections

    panel.act("section", title)
    panel.act("choose", "italy")

    assert panel.sections[title].board == load_map("italy")
    assert panel.notice.html == ""


def test_a_pdf_with_unprintable_names_waits_to_be_asked_for(monkeypatch):
    panel, files = opened(Map("East", [Route(("東京", "Kyoto"), 2)])), []
    panel.act("section", "Print")
    section = panel.sections["Print"]
    monkeypatch.setattr(section.surface, "download", lambda name, data: files.append(name))

    section.act("make")
    section.job.wait()
    assert ("The font lacks" in section.surface.html, files) == (True, [])
    section.act("download")
    assert files == ["east-cards.pdf"]
