"""Read a map from its tables."""

import csv
import tomllib
from functools import cache
from pathlib import Path

from nbapp.board.map import Map, Route, Ticket
from nbapp.bundled import bundled


def bundled_maps() -> list[str]:
    """The names of the maps that ship with Branchline."""
    return sorted(path.parent.name for path in bundled("maps").glob("*/map.toml"))


@cache
def load_map(source: str | Path | Map = "usa") -> Map:
    """A map, by its bundled name or its path."""
    if isinstance(source, Map):
        return source
    folder = bundled("maps") / source
    about = tomllib.loads((folder / "map.toml").read_text("utf-8"))
    base = bundled("maps") / about.pop("extends", source)

    def rows(table: str) -> list[dict[str, str]]:
        path = folder / table if (folder / table).exists() else base / table
        return list(csv.DictReader(path.read_text("utf-8").splitlines()))

    return Map(
        about.pop("name"),
        [
            Route(
                (r["city_a"], r["city_b"]),
                int(r["length"]),
                r["colour"],
                r.get("kind", "plain"),
                int(r.get("locomotives", 0)),
            )
            for r in rows("routes.csv")
        ],
        [
            Ticket((r["city_a"], r["city_b"]), int(r["points"]), long=r.get("long") == "yes")
            for r in rows("tickets.csv")
        ],
        {r["city"]: (float(r["x"]), float(r["y"])) for r in rows("cities.csv")},
        credit=about.pop("credit"),
        settings=about,
    )
