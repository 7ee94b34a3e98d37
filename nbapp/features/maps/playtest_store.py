"""A playtest's findings, kept for each version of a map whatever it is called."""

import hashlib
import json
from collections.abc import Sequence

from nbapp.analysis.playtest import PlaytestFinding
from nbapp.analysis.storage import findings_from_json, findings_to_json
from nbapp.board.map import Map
from nbapp.features.maps.report import usa_beside
from nbapp.session.visitor_data import VisitorData

KIND = "playtest"


def playtest_key(board: Map) -> str:
    """All that bears on a playtest. A map's digest leaves out its settings and players."""
    played = json.dumps([board.digest, board.settings, board.players], sort_keys=True)
    return hashlib.blake2b(played.encode(), digest_size=16).hexdigest()


def save_findings(data: VisitorData, board: Map, findings: Sequence[PlaytestFinding]) -> None:
    stored = {"version": 1, "map": board.name, "findings": findings_to_json(findings)}
    data.put(KIND, playtest_key(board), stored)


def load_findings(data: VisitorData, board: Map) -> tuple[PlaytestFinding, ...]:
    """Under the name that the map has now."""
    if (stored := data.get(KIND, playtest_key(board))) is None:
        return ()
    other = usa_beside(board).name
    return tuple(
        row._replace(map=board.name if row.map == stored["map"] else other)
        for row in findings_from_json(stored["findings"])
    )
