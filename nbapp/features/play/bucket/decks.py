"""A whole deck laid out, with the way to edit it."""

from markupsafe import Markup

from nbapp.english import count
from nbapp.features.play.bucket.cards import face, stamp_face, summary
from nbapp.games.bucket.deck import Deck
from nbapp.games.bucket.reading import SHEET_ORDER
from nbapp.games.bucket.rules import Rules, cards_in_play
from nbapp.widgets import button, icon, join, tag, upload_button

STAND_IN_NOTE = "The real cards are not published, so these are our own."
MOST_WARNINGS = 8


def deck_label(deck: Deck) -> Markup:
    return tag("p.bk-label", deck.name, title=STAND_IN_NOTE if deck.stand_in else None)


def deck_sheet(deck: Deck, warnings: list[str], rules: Rules, removing: bool) -> Markup:
    """Cards that the rules leave out are dimmed. `removing` asks whether the deck should really go."""
    cards = sorted(deck.cards.values(), key=lambda card: SHEET_ORDER.index(card.kind))
    note = f"{STAND_IN_NOTE} If you own the game, download" if deck.stand_in else "To change it, download"
    tools = [
        button([icon("download"), "Download the deck"], "download_deck"),
        upload_button("Upload a deck", "upload_deck", ".xlsx,.zip,.csv,.tsv,.txt,.toml", multiple=True),
        not deck.stand_in and button("Remove", "remove_deck"),
    ]
    if removing:
        question = tag("strong", "Remove this deck? Saved games keep their copy.", role="alert")
        tools = [question, button("Keep it", "keep_deck"), button("Remove it", "remove_deck", True)]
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
