"""The teacher's part of the list of lessons."""

from typing import Any

from nbapp.features.lessons.own.authoring import Authoring, ShelfEntry
from nbapp.formats.archives import LARGEST
from nbapp.widgets import Html, button, icon, tag, upload_button


def writing_buttons(authoring: Authoring) -> list[Html]:
    return [
        button([icon("plus"), "Write a lesson"], authoring.new_lesson),
        upload_button(
            "Upload a lesson", authoring.upload_lesson, ".toml,.zip,.json,.csv,.xlsx,.txt", True, LARGEST
        ),
        button("Start from the example", authoring.copy_example, cls="bl-link"),
    ]


def card_tools(authoring: Authoring, entry: ShelfEntry, title: str) -> Html:
    def tool(label: str, method: Any) -> Html:
        return button(label, method, entry.name, cls="bl-link", aria_label=f"{label}: {title}")

    changed = entry.published and entry.drafted
    return tag(
        ".bl-row.ls-tools",
        tool("Edit", authoring.edit),
        entry.published and tool("Download", authoring.download_lesson),
        tool("Delete", authoring.delete_lesson),
        changed
        and [tag("span.bl-chip", "Unpublished changes"), tool("Discard them", authoring.discard_changes)],
    )


def draft_card(authoring: Authoring, entry: ShelfEntry) -> Html:
    return tag(
        "section.bl-sheet.ls-card.ls-draft",
        tag("h2", entry.title),
        tag("p.bl-note.bl-grow", "A draft. Only you can see it until you publish it."),
        card_tools(authoring, entry, entry.title),
    )
