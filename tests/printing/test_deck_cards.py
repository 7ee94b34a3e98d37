import io
import re

import pytest
from pypdf import PdfReader

from nbapp.cli import main
from nbapp.games.bucket.deck import Card, Country, Deck
from nbapp.games.bucket.reading import load_deck
from nbapp.games.bucket.writing import deck_workbook
from nbapp.printing.printout import deck_printout
from tests.page import Dashboard

OURS = Deck(
    "Ours",
    [Country("Perú", -12, -77, ("<b>Rope", "Łódka", "Tent"))],
    [
        *(Card(name, "item", 3) for name in ("<b>Rope", "Łódka", "Tent")),
        Card("Blue Book", "passport", country="Austria", lat=48, lon=16),
        Card("Red Book", "passport", country="Chile", lat=-33, lon=-71),
        Card("Storm", "event", 2, "miss", 2),
    ],
)


def text(data):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).split())


@pytest.mark.slow
def test_every_copy_of_every_card_is_printed():
    deck = load_deck()
    printed = text(deck_printout(deck, ["cards"]).data)
    found = {
        name: len(re.findall(f"{card.kind.upper()} {deck.name} {name}", printed))
        for name, card in deck.cards.items()
    }
    assert found == {name: card.count for name, card in deck.cards.items()}


def test_the_command_prints_your_own_deck_as_it_is_written(tmp_path, capsys):
    (tmp_path / "Ours.xlsx").write_bytes(deck_workbook(OURS))
    assert not main(["cards", str(tmp_path / "Ours.xlsx"), "--out", str(tmp_path / "deck.pdf")])
    printed = text((tmp_path / "deck.pdf").read_bytes())
    assert "COUNTRY Ours Perú <b>Rope Łódka Tent Nearest passports: Chile, Austria" in printed
    assert printed.count("Storm Miss 2 turns") == 2
    assert "2 pages: the countries (1) and the other cards (2)" in capsys.readouterr().err


@pytest.mark.slow
def test_the_start_screen_prints_the_chosen_deck_once(monkeypatch):
    monkeypatch.setenv("BRANCHLINE_JOBS", "slices")
    page = (
        Dashboard("play")
        .act("choose_game", "bucket")
        .upload("Upload a deck", {"Ours.xlsx": deck_workbook(OURS)})
    )
    page.choose("Paper", "US Letter").press("Print the cards").finish_jobs().run_timers().heartbeat()
    ((name, data),) = page.downloads
    assert (name, "Perú" in text(data)) == ("Ours-cards.pdf", True)
    assert PdfReader(io.BytesIO(data)).pages[0].mediabox.width == pytest.approx(792)
