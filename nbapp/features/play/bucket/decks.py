"""A whole deck laid out, with the way to edit it."""

import re
from collections.abc import Sequence
from typing import Any

from traitlets import Unicode

from nbapp.english import count
from nbapp.features.play.bucket.cards import ART, STAND_IN_NOTE, face, stamp_face, summary
from nbapp.features.play.start_form import StartForm
from nbapp.formats.tables import Upload
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.reading import SHEET_ORDER, STAND_INS, DeckReading, read_deck
from nbapp.games.bucket.rules import BucketRules, cards_in_play
from nbapp.games.bucket.writing import deck_workbook
from nbapp.printing.printout import PAPERS, deck_printout
from nbapp.session.traits import AnyOf
from nbapp.static_site import why_not_here
from nbapp.widgets import Html, Panel, action, button, icon, join, select, tag, upload_button
from nbapp.widgets.assets import source
from nbapp.widgets.forms import SettingsForm
from nbapp.widgets.progress import JobProgress

MOST_WARNINGS = 8


class DeckSheet(Panel):
    """The deck that is chosen on the start screen. A deck can be downloaded, printed, uploaded and removed here."""

    css = source(__file__, "cards.css", "table.css")
    uploaded = AnyOf[DeckReading | None]()
    paper = Unicode("a4")

    def __init__(self, form: StartForm, settings: SettingsForm) -> None:
        super().__init__("bl-table-top", form.browser.notices)
        self.form, self.settings, self.library = form, settings, form.browser.library
        art, self.sheet = self.html_view("bl-unseen"), self.html_view("bk-felt bk-deck")
        art.show(ART)
        self.progress = JobProgress(self.notices, "Making the PDF…")
        self.hold([art, self.progress, self.sheet])
        self.watch(form, self.progress.clear, "material")
        self.watch(self.progress, self._deliver_pdf, "news")
        self.watch(form, self._draw, "material")
        self.watch(settings, self._draw, "value")
        self.watch(self, self._draw, "uploaded", "paper")
        self._draw()

    def _draw(self) -> None:
        deck, uploaded = self.form.material, self.uploaded
        if not isinstance(deck, Deck) or self.settings.game != self.form.variant.name:
            return
        tools = [
            button([icon("download"), "Download the deck"], self.download),
            upload_button("Upload a deck", self.upload, ".xlsx,.zip,.csv,.tsv,.txt,.toml", multiple=True),
            not deck.stand_in and button("Remove", self.remove),
            tag("p.bl-note", reason)
            if (reason := why_not_here("Printing the cards"))
            else [
                select("Paper", PAPERS, self.paper, self.choose_paper),
                button("Print the cards", self.print_cards),
            ],
        ]
        warnings = uploaded.warnings if uploaded and uploaded.deck == deck else deck.warnings
        self.sheet.show(_laid_out(deck, warnings, BucketRules(**self.settings.value), tools))

    @property
    def _file_stem(self) -> str:
        deck = self.form.material
        return "my-deck" if deck.stand_in else re.sub(r"\W+", "-", deck.name)

    def _deliver_pdf(self) -> None:
        if self.progress.news[-1:] == (True,) and (made := self.progress.job and self.progress.job.result):
            self.sheet.download(f"{self._file_stem}-cards.pdf", made.data)
            if made.warnings:
                self.notices.say(" ".join(made.warnings))

    @action
    def choose_paper(self, paper: str) -> None:
        self.paper = paper

    @action
    def print_cards(self) -> None:
        self.progress.start(deck_printout, self.form.material, None, self.paper)

    @action
    def download(self) -> None:
        self.sheet.download(f"{self._file_stem}.xlsx", deck_workbook(self.form.material))

    @action
    def upload(self, files: list[tuple[str, bytes]]) -> None:
        deck, warnings = read_deck([Upload(*file) for file in files])
        form, deck = self.form, self._named_apart(deck)
        if deck.stand_in:
            form.choose_material(next(key for key, name in STAND_INS.items() if name == deck.name))
            self.notices.say("That is the stand-in deck, unchanged.", good=True)
        else:
            form.choose_material(self.library.add(form.variant, deck))
            self.notices.say(f"{deck.name} is ready to play, and kept in your list of decks.", good=True)
        self.uploaded = DeckReading(deck, warnings)

    def _named_apart(self, deck: Deck) -> Deck:
        """A second 'Ours' becomes 'Ours 2', on the table and in games as well as in the list."""
        name, copies = deck.name, 1
        while not deck.stand_in and self.library.data.get("deck", deck.name) not in (None, deck.to_data()):
            copies += 1
            deck = Deck(f"{name} {copies}", deck.countries.values(), deck.cards.values())
        return deck

    @action
    def remove(self) -> None:
        form, name = self.form, self.form.material.name
        restore = self.library.remove(form.variant, form.key)
        self.notices.offer_restore(
            f"Removed {name}. Saved games keep their copy.", lambda: form.choose_material(restore())
        )


def _laid_out(deck: Deck, warnings: Sequence[str], rules: BucketRules, tools: Any) -> Html:
    """Cards that the rules leave out are dimmed."""
    cards = sorted(deck.cards.values(), key=lambda card: SHEET_ORDER.index(card.kind))
    note = f"{STAND_IN_NOTE} If you own the game, download" if deck.stand_in else "To change it, download"
    off = len(deck.copies()) - len(cards_in_play(deck, rules))
    more = len(warnings) - MOST_WARNINGS
    listed = [*warnings[:MOST_WARNINGS], *[f"… and {more} more."] * (more > 0)]
    stamps = (
        tag(".bk-stamp", stamp_face(deck, name, ()), title=f"{name}: {', '.join(c.items)}")
        for name, c in deck.countries.items()
    )
    faces = (
        tag(
            ".bk-card",
            face(deck, card),
            card.count > 1 and tag("span.bk-copies", card.count),
            cls=f"bk-{card.kind}" + " bk-idle" * (not rules.includes(card)),
            title=summary(card) + " (switched off)" * (not rules.includes(card)),
        )
        for card in cards
    )
    return join(
        tag(
            ".bk-about",
            tag(
                "",
                tag("h2", deck.name),
                tag("p", f"{note} this workbook, type in your cards, and upload it."),
            ),
            tag(".bl-row", tools),
        ),
        bool(listed)
        and tag("ul.bk-warnings", (tag("li", warning) for warning in listed), aria_label="Warnings"),
        tag("h3", count(len(deck.countries), "country", "countries")),
        tag(".bk-stamps", stamps),
        tag("h3", count(len(deck.copies()), "card"), off > 0 and f" · {off} switched off"),
        tag(".bk-all", faces),
    )
