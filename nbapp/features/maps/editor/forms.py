"""The editor's controls: its tools, the selected city, route or ticket, and the map as a whole."""

from collections.abc import Sequence
from typing import Any

from nbapp.analysis.fit import misfits
from nbapp.board.map import COLOURS, GREY, LONGEST_NAME
from nbapp.english import count, pair
from nbapp.features.maps.editor.checks import SketchWarning
from nbapp.features.maps.editor.edits import MOST_VALUE
from nbapp.features.maps.editor.model import TOOLS, MapEditor
from nbapp.features.maps.editor.sketch import SketchCity, SketchLink, SketchTicket
from nbapp.figures.style import SYMBOL_PATHS, SYMBOLS
from nbapp.formats.sources import PICTURES
from nbapp.games.rails.settings import RailRules
from nbapp.games.settings import described
from nbapp.widgets import (
    Html,
    button,
    checkbox,
    icon,
    join,
    number_field,
    select,
    tag,
    text_field,
    upload_button,
)

KEYS = {"move": "m", "city": "c", "route": "j", "ticket": "t"}
KINDS = {"plain": "Plain", "tunnel": "Tunnel", "ferry": "Ferry"}
MOST_TICKETS_LISTED = 200


def tool_buttons(editor: MapEditor) -> Html:
    tools = (
        button(
            label, editor.choose_tool, tool, aria_pressed=tool == editor.tool, aria_keyshortcuts=KEYS[tool]
        )
        for tool, label in TOOLS.items()
    )
    steps = (
        button(
            icon("undo"), method, cls=cls, aria_label=label, title=label, disabled=not steps, data_repeat=True
        )
        for label, method, steps, cls in (
            ("Undo the last change", editor.undo, editor.draft.earlier, "bl-quiet"),
            ("Redo", editor.redo, editor.draft.later, "bl-quiet bl-redo"),
        )
    )
    return join(tag(".bl-editor-tools", tools, role="group", aria_label="Tools"), steps)


def selection_form(editor: MapEditor) -> Html | None:
    match chosen := editor.selection:
        case SketchCity() if not editor.first_city:
            name = text_field("City's name", chosen.name, editor.rename_city, chosen.name, cls="bl-grow")
            title, rows = "City", [_row("Name", name)]
        case SketchLink():
            title, rows = pair(chosen.cities), _route_rows(editor, chosen)
        case SketchTicket():
            title, rows = "Ticket", _ticket_rows(editor, chosen)
        case _:
            return None
    head = tag(
        ".bl-row",
        tag("strong.bl-grow", title),
        button("Delete", editor.delete, cls="bl-quiet bl-bad"),
        button(icon("close"), editor.select, cls="bl-quiet", aria_label="Done"),
    )
    return join(head, rows)


def _row(label: str, *controls: Any) -> Html:
    return tag(".bl-editor-row", tag("span", label), tag(".bl-row", controls), role="group", aria_label=label)


def _route_rows(editor: MapEditor, link: SketchLink) -> list[Html]:
    sketch, cities, first = editor.draft.sketch, link.cities, link.tracks[0]
    suggested = sketch.suggested_length(cities)
    lengths = (
        button(n, editor.set_length, cities, n, cls="bl-button bl-choice", aria_pressed=n == link.spaces)
        for n in sorted({*dict(sketch.points), link.spaces})
    )
    hint = (
        button(f"Use the suggested {suggested}", editor.set_length, cities, None, cls="bl-link")
        if link.length_fixed
        else tag("span.bl-note", "Suggested from the distance")
    )
    colours = [
        _row(f"Colour {i + 1}" if link.tracks[1:] else "Colour", _swatches(editor, link, i))
        for i in range(len(link.tracks))
    ]
    kinds = (
        button(label, editor.set_kind, cities, kind, aria_pressed=kind == first.kind)
        for kind, label in KINDS.items()
    )
    aboard = {n: count(n, "locomotive") for n in range(first.spaces + 1)}
    return [
        _row("Length", lengths, hint),
        *colours,
        _row("", checkbox("Keep this colour when balancing", link.colour_fixed, editor.fix_colour, cities)),
        _row(
            "Kind",
            kinds,
            checkbox("Double", len(link.tracks) > 1, editor.set_double, cities),
            first.kind == "ferry"
            and select("Locomotives", aboard, first.locomotives, editor.set_locomotives, cities),
            bool(link.bend) and button("Straighten", editor.bend, cities, 0.0, cls="bl-link"),
        ),
    ]


def _swatches(editor: MapEditor, link: SketchLink, track: int) -> list[Html]:
    return [
        button(
            colour in SYMBOLS
            and tag("svg", tag("path", d=SYMBOL_PATHS[SYMBOLS[colour]]), viewBox="0 0 24 24"),
            editor.set_colour,
            link.cities,
            track,
            colour,
            cls=f"bl-choice bl-track-colour bl-card-{colour}",
            aria_label=colour.title(),
            title=colour.title(),
            aria_pressed=colour == link.tracks[track].colour,
        )
        for colour in (*COLOURS, GREY)
    ]


def _ticket_rows(editor: MapEditor, ticket: SketchTicket) -> list[Html]:
    sketch, cities = editor.draft.sketch, ticket.cities
    ends = (
        select(label, {c: c for c in sorted(sketch.at) if c != stays}, end, editor.move_ticket, cities, stays)
        for label, end, stays in (("From", *cities), ("To", *cities[::-1]))
    )
    shortest = sketch.distance(cities)
    hint = tag("span.bl-note", "Its shortest path" if shortest else "No path joins them yet")
    if ticket.value_fixed and shortest and shortest != ticket.value:
        hint = button(f"Use the shortest path, {shortest}", editor.set_value, cities, None, cls="bl-link")
    return [
        _row("Cities", ends),
        _row("Points", number_field("Points", ticket.value, (0, MOST_VALUE), editor.set_value, cities), hint),
        _row("", checkbox("A long ticket, dealt from its own pile", ticket.long, editor.set_long, cities)),
    ]


def ticket_list(editor: MapEditor) -> Html:
    tickets = sorted(editor.draft.sketch.tickets, key=lambda ticket: ticket.cities)
    listed = (
        button(
            [pair(ticket.cities), " ", tag("strong", ticket.value)],
            editor.select,
            "ticket",
            *ticket.cities,
            cls="bl-chip",
            aria_pressed=editor.selected == ("ticket", *ticket.cities),
        )
        for ticket in tickets[:MOST_TICKETS_LISTED]
    )
    rest = f"To change one that is not listed, tap its cities with {TOOLS['ticket']}."
    return join(
        bool(tickets)
        and tag(
            "details",
            tag("summary", f"Change a ticket ({len(tickets):,})"),
            tag(".bl-row.bl-ticket-chips", listed),
            len(tickets) > MOST_TICKETS_LISTED and tag("p.bl-note", rest),
            open=editor.tool == "ticket",
        )
    )


def map_form(editor: MapEditor) -> Html:
    sketch = editor.draft.sketch
    least, most = described(RailRules)["trains"].limits
    least = max(least, int(sketch.settings.get("end_trains", RailRules().end_trains)) + 1)
    low, high = (
        select(
            f"{end} players", {n: str(n) for n in range(1, 6)}, sketch.players[side], editor.set_players, side
        )
        for side, end in enumerate(("Fewest", "Most"))
    )
    picture = sketch.appearance.picture
    sizes = (
        button(label, editor.resize_spaces, larger, aria_label=f"{label} spaces", data_repeat=True)
        for label, larger in (("Smaller", False), ("Larger", True))
    )
    fixed = sum(link.length_fixed for link in sketch.links)
    kept = bool(fixed) and [
        tag("span.bl-note", f"These leave the set length of {count(fixed, 'route')} alone."),
        button("Suggest every length", editor.suggest_lengths, cls="bl-link"),
    ]
    trains = number_field("Trains each", sketch.trains, (least, most), editor.set_trains)
    return join(
        _row("Name", text_field("Name", sketch.name, editor.rename_map, longest=LONGEST_NAME, cls="bl-grow")),
        _row(
            "Picture",
            upload_button(
                "Change it" if picture else "Add a picture", editor.upload_picture, ",".join(PICTURES)
            ),
            picture and button("Remove the picture", editor.remove_picture, cls="bl-link"),
        ),
        _row("Players", low, "to", high, tag("label.bl-row", "with", trains, "trains")),
        bool(sketch.links)
        and [
            _row("Spaces", sizes, kept),
            _row("Colours", button("Balance the colours", editor.balance_colours)),
        ],
    )


def warning_list(editor: MapEditor, warnings: Sequence[SketchWarning]) -> Html:
    """Those that are drawn on the map, and then what would spoil a game."""
    draft = editor.draft
    items: list[Any] = [
        button(
            warning.text, editor.select, "route" if warning.about[1:] else "city", *warning.about, cls=None
        )
        for warning in warnings
    ]
    items += [] if draft.sketch.why_unfinished else misfits(draft.map)
    return join(
        bool(items)
        and tag(
            ".bl-stack.bl-sketch-warnings",
            tag("h3", "To check"),
            tag("ul", (tag("li", item) for item in items)),
        )
    )
