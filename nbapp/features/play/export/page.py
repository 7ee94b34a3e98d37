"""The exported page: the Play panel's own styles and scripts, round scenes that were drawn ahead."""

from __future__ import annotations

import base64
import gzip
import json
from pathlib import Path

from markupsafe import Markup

from nbapp.english import listing
from nbapp.features.play.export.scenes import SCENES, Scenes
from nbapp.features.play.score import TOTALS
from nbapp.figures.style import SEAT_COLOURS
from nbapp.formats.files import write_bytes
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.session.game_session import GameSession
from nbapp.widgets import icon, join, tag
from nbapp.widgets.assets import script, source, stylesheet
from nbapp.widgets.seats import token

_PAGE = Markup("""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:">
<title>{title}</title><link rel="icon" href="data:,">
<style>{styles}</style>
<body data-voila="export"><noscript>This page needs JavaScript to step through the game.</noscript>
<div class="bl-page bl-app"></div>
<script id="game" type="application/gzip">{data}</script>
<script type="module">{script}</script>
</body></html>
""")
_STEPS = (
    ("first", "First move", "Home"),
    ("back", "Previous move", "ArrowLeft"),
    ("play", "Autoplay", "p"),
    ("pause", "Pause", "p"),
    ("next", "Next move", "ArrowRight"),
    ("last", "Latest move", "End"),
)


class _Replay(GameSession):
    """Every card shows, and nobody is `you`: the reader need not be the player."""

    @property
    def people(self) -> list[int]:
        return []

    def why_not_act(self) -> str:
        return "This game can only be watched."


def export_game(game: Game, path: str | Path) -> None:
    """Write one web page that steps through a game, with no server and no network.

    Parameters
    ----------
    game : Game
        The page has all its lines, comments and hidden cards.
    path : str or Path
        The HTML file to write.

    Examples
    --------
    >>> import nbapp, pathlib, tempfile
    >>> game = nbapp.play_out(nbapp.new_game("solo", "classroom", seed=1), "planner")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     nbapp.export_game(game, page := pathlib.Path(folder, "game.html"))
    ...     page.read_text("utf-8")[:15]
    '<!doctype html>'
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a game from new_game or load_game, not {game!r:.60}.")
    write_bytes(Path(path), export_page(game))


def export_page(game: Game) -> bytes:
    """It opens on the line that the game is on. The game is not changed."""
    session, nodes = _Replay(game), game.history.nodes
    scenes = SCENES[game.variant.engine](session)
    title = f"{game.variant.title}, {game.material.name}"
    data = scenes.data() | {
        "frame": _frame(session, scenes, title),
        "icons": {name: icon(name) for name in ("back", "next")},
        "tips": [node.tip().id for node in nodes],
        "opening": game.history.head.tip().id,
        "lines": {
            tip.id: {"nodes": [node.id for node in tip.line()], "chart": _chart(session, tip.line())}
            for tip in nodes
            if not tip.children
        },
    }
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)
    sheets = ("../../widgets/static/tabs.css", "play.css", *scenes.styles, "export/export.css")
    return _PAGE.format(
        title=f"{title} · Branchline",
        styles=Markup(stylesheet() + source(__file__, *(f"../{name}" for name in sheets))),
        data=base64.b64encode(packed).decode(),
        script=Markup(script(Path(__file__).parent / "export.js")),
    ).encode()


def _frame(session: GameSession, scenes: Scenes, title: str) -> Markup:
    players = listing(seat.name + f" ({seat.bot})" * bool(seat.bot) for seat in session.game.seats)
    header = tag(
        "header.bl-header",
        tag("h1", icon("branch"), tag("span", "Branchline")),
        tag("p.ex-title", tag("strong", title), " ", tag("span.bl-note", players)),
    )
    side_tabs = [
        tag(".bl-stack.bl-side-tab", tag(".bl-scroll.bl-log"), data_tab="Log"),
        getattr(session.game.rules, "blocker", False)
        and tag(".bl-stack.bl-side-tab.bl-scroll.ex-why", data_tab="Why"),
        tag(".bl-stack.bl-side-tab.bl-scroll.ex-score", data_tab="Score"),
    ]
    tabbed = tag(
        ".widget-box.bl-sheet.bl-tabbed", tag(".bl-tab-row"), tag(".widget-box.bl-side-tabs", side_tabs)
    )
    side = tag(".widget-box.bl-side", tag(".widget-box.bl-table-side", scenes.side), tabbed)
    stage = tag(".widget-box.bl-stage", tag(".widget-box.bl-table-top", scenes.stage))
    return join(header, tag("main.bl-play", tag(".widget-box.bl-main", stage, _timeline()), side))


def _timeline() -> Markup:
    steps = (
        tag(
            "button.bl-quiet",
            icon(name),
            data_act=json.dumps([name]),
            aria_label=label,
            title=label,
            aria_keyshortcuts=key,
            data_repeat=name in ("back", "next"),
        )
        for name, label, key in _STEPS
    )
    slider = tag("input", type="range", value=0, aria_label="Move")
    return tag(".widget-box.bl-timeline", tag(".bl-steps", steps), slider, tag("span.bl-note.bl-move-number"))


def _chart(session: GameSession, line: list[Node]) -> Markup:
    """Plotly would make the file fifty times larger, so the score lines are plain SVG."""
    game = session.game
    rows = [session.totals(node) for node in line]
    low, high = min(0, *map(min, rows)), max(1, *map(max, rows))
    lines = (
        tag(
            "path",
            d=f"M0 {-rows[0][i]}" + "".join(f"H{depth}V{-row[i]}" for depth, row in enumerate(rows)),
            stroke=SEAT_COLOURS[seat.colour],
            stroke_dasharray=f"{14 - 2 * i} {i + 1}" if i else None,
        )
        for i, seat in enumerate(game.seats)
    )
    width = max(len(rows) - 1, 1)
    guides = [tag("path.ex-guide", d=f"M0 0H{width}"), tag("path.ex-guide.ex-now", d=f"M0 {-high}V{-low}")]
    box = f"0 {-high} {width} {high - low}"
    plot = tag("svg", guides, lines, viewBox=box, preserveAspectRatio="none", aria_hidden=True)
    now = (
        tag("span.bl-row", token(seat), seat.name, tag("strong", data_scores=i))
        for i, seat in enumerate(game.seats)
    )
    return join(
        tag("p.bl-note", TOTALS),
        tag(".ex-chart", tag(".ex-scale.bl-note", tag("span", high), tag("span", low)), plot),
        tag(".bl-row.ex-scores", now),
    )
