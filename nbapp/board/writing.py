"""Write a map as a zip of CSV files or as a workbook. Either reads back as the same map.

One that was laid out gains its positions, so that its designer can move the cities.
"""

import io
import json
import zipfile
from typing import Any

from nbapp.board.map import POINTS, Map
from nbapp.formats.safe_csv import csv_bytes
from nbapp.formats.workbooks import Rows, workbook


def tables(board: Map) -> dict[str, Rows]:
    """The tables that the map has, each under its header, without the columns that it does not use."""
    routes: Rows = [["city_a", "city_b", "length", "colour", "kind", "locomotives"]]
    routes += [[*r.cities, r.spaces, r.colour, r.kind, r.locomotives] for r in board.routes]
    special = any(route.kind != "plain" for route in board.routes)
    found = {"routes": [row if special else row[:4] for row in routes]}
    if bends := {(a, b): bend for a, b, bend in board.appearance.bends}:
        cells = ["bend", *(bends.get(route.cities) for route in board.routes)]
        found["routes"] = [[*row, cell] for row, cell in zip(found["routes"], cells, strict=True)]
    at = board.places or {city: (round(x, 3), round(y, 3)) for city, (x, y) in board.positions.items()}
    found["cities"] = [["city", "x", "y"], *([city, *at[city]] for city in board.cities)]
    if labels := {city: (x, y) for city, x, y in board.appearance.labels}:
        pairs = [("label_x", "label_y"), *(labels.get(city, (None, None)) for city in board.cities)]
        found["cities"] = [[*row, *more] for row, more in zip(found["cities"], pairs, strict=True)]
    if board.tickets:
        tickets: Rows = [["city_a", "city_b", "points", "long"]]
        tickets += [[*t.cities, t.value, "yes" if t.long else "no"] for t in board.tickets]
        found["tickets"] = [row if any(t.long for t in board.tickets) else row[:3] for row in tickets]
    return found


def _settings(board: Map, picture_file: str) -> dict[str, Any]:
    settings = {"name": board.name, "credit": board.credit, "players": list(board.players), **board.settings}
    settings |= {
        f"points.{n}": points for n, points in sorted(board.points.items()) if POINTS.get(n) != points
    }
    settings["space_length"] = board.appearance.space_length or ""
    if picture := board.appearance.picture:
        settings |= {"picture": picture_file, "picture_box": list(picture.box)}
    return {key: value for key, value in settings.items() if value != ""}


def as_zip(board: Map) -> bytes:
    files = {f"{name}.csv": csv_bytes(rows[0], rows[1:]) for name, rows in tables(board).items()}
    files["map.toml"] = "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in _settings(board, "picture.jpg").items()
    ).encode()
    if picture := board.appearance.picture:
        files["picture.jpg"] = picture.jpeg
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def as_workbook(board: Map) -> bytes:
    # The name is the one that a workbook gives its first picture.
    settings = _settings(board, "image1.jpeg") | {"players": "{} to {}".format(*board.players)}
    if picture := board.appearance.picture:
        settings["picture_box"] = ", ".join(map(str, picture.box))
    sheets = tables(board) | {"map": [["key", "value"], *map(list, settings.items())]}
    return workbook(sheets, picture.jpeg if picture else b"")
