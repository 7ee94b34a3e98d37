"""A playtest's findings, kept for each bot and each version of a map, whatever it is called."""

import hashlib
import json
from collections.abc import Sequence

from nbapp.analysis.playtest import PlaytestFinding
from nbapp.analysis.storage import findings_from_json, findings_to_json
from nbapp.board.map import Map
from nbapp.features.maps.draft import PLAYTESTS
from nbapp.features.maps.report import usa_beside
from nbapp.session.visitor_data import VisitorData

KIND = "playtest"
PREVIOUS = "Previous version"


def playtest_key(board: Map) -> str:
    """All that bears on a playtest. A map's digest leaves out its settings and players."""
    played = json.dumps([board.digest, board.settings, board.players], sort_keys=True)
    return hashlib.blake2b(played.encode(), digest_size=16).hexdigest()


def _with_bot(key: str, bot: str) -> str:
    """The planner's findings are stored under the map's key alone."""
    return key if bot == "planner" else f"{key} {bot}"


def save_findings(data: VisitorData, board: Map, bot: str, findings: Sequence[PlaytestFinding]) -> None:
    stored = {"version": 1, "map": board.name, "findings": findings_to_json(findings)}
    data.put(KIND, _with_bot(playtest_key(board), bot), stored)


def load_findings(data: VisitorData, board: Map, bot: str) -> tuple[PlaytestFinding, ...]:
    """Under the name that the map has now."""
    if (stored := data.get(KIND, _with_bot(playtest_key(board), bot))) is None:
        return ()
    other = usa_beside(board).name
    return tuple(
        row._replace(map=board.name if row.map == stored["map"] else other)
        for row in findings_from_json(stored["findings"])
    )


def note_version(data: VisitorData, map_key: str, board: Map) -> None:
    """Remember the last two versions of a map that were playtested."""
    key = playtest_key(board)
    others = [other for other in data.get(PLAYTESTS, map_key) or () if other != key]
    data.put(PLAYTESTS, map_key, [*others[-1:], key])


def previous_findings(data: VisitorData, map_key: str, board: Map, bot: str) -> list[PlaytestFinding]:
    """The same bot's on the last other version of this map that was playtested, under the name `PREVIOUS`."""
    others = [key for key in data.get(PLAYTESTS, map_key) or () if key != playtest_key(board)]
    if not others or (stored := data.get(KIND, _with_bot(others[-1], bot))) is None:
        return []
    rows = findings_from_json(stored["findings"])
    return [row._replace(map=PREVIOUS) for row in rows if row.map == stored["map"]]
