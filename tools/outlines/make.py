"""Make the coastlines in nbapp/figures/outlines from Natural Earth's land, which is in the public domain.

    python tools/outlines/make.py land-50m.json

That file is in the npm package world-atlas. The script needs scipy and shapely.

A board is not to scale, so the land is warped by a thin-plate spline that takes each place in the board's
CSV file to its position: a city to where the map has it, and any other place to its x and y.
"""

import csv
import json
import sys
from pathlib import Path

import numpy as np
import shapely
from scipy.interpolate import RBFInterpolator

from nbapp.board.reading import load_map
from nbapp.figures.geometry import geometry
from nbapp.figures.outline import FOLDER

# In the map's units, in which a train space is about 5 long.
BEYOND, SHORE, CHANNEL, SMOOTHING, TOLERANCE, SMALLEST = 14, 1.8, 1.3, 0.25, 0.12, 2.5


def read_land(path):
    """A TopoJSON file's polygons, in longitude and latitude."""
    topology = json.loads(Path(path).read_text())
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]

    def ring(numbers):
        points = np.concatenate([arcs[n] if n >= 0 else arcs[~n][::-1] for n in numbers])
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        return points - [360 * round(points[:, 0].mean() / 360), 0]

    (land,) = topology["objects"]["land"]["geometries"]
    return [shapely.Polygon(ring(outer), [*map(ring, holes)]).buffer(0) for outer, *holes in land["arcs"]]


def warped(land, name, board):
    with Path(__file__).with_name(f"{name}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    globe = np.array([(float(row["lon"]), float(row["lat"])) for row in rows])
    flat = [(float(row["x"]), float(row["y"])) if row["x"] else board.places[row["place"]] for row in rows]
    squeeze = [np.cos(np.radians(globe[:, 1].mean())), 1]
    spline = RBFInterpolator(globe * squeeze, flat, smoothing=0.02)
    reach = np.ptp(globe, axis=0) * 0.45
    region = shapely.box(*globe.min(axis=0) - reach, *globe.max(axis=0) + reach)
    near = shapely.segmentize(shapely.union_all(shapely.intersection(land, region)), 0.1)
    moved = shapely.transform(near, lambda points: spline(points * squeeze))
    return shapely.make_valid(moved, method="structure")


def fitted(land, board):
    """With land all round each city, and water under the middle of each ferry."""
    shape, placement = geometry(board), board.placement
    cities = shapely.MultiPoint(list(board.places.values()))
    land = land.union(cities.buffer(SHORE)).buffer(2 * SMOOTHING).buffer(-2 * SMOOTHING)
    for link in {track.link for track in board.tracks if track.kind == "ferry"}:
        middle = [shape.curves[link].at(share) - placement.origin for share in np.linspace(0.3, 0.7, 9)]
        line = shapely.LineString([(p.real / placement.scale, p.imag / placement.scale) for p in middle])
        land -= line.buffer(CHANNEL) - cities.buffer(SHORE)
    return land.buffer(-SMOOTHING).buffer(SMOOTHING)


def outline(land, name):
    board = load_map(name)
    cities = shapely.MultiPoint(list(board.places.values()))
    box = cities.envelope.buffer(BEYOND, join_style="mitre")
    shown = fitted(warped(land, name, board), board).intersection(box).simplify(TOLERANCE)
    rings = shapely.get_rings(shapely.get_parts(shown))
    kept = [ring for ring in rings if shapely.Polygon(ring).area > SMALLEST]
    return {
        "cities": board.places,
        "box": np.round(box.bounds, 1).tolist(),
        "coasts": [np.round(ring.coords[:-1], 1).tolist() for ring in kept],
    }


if __name__ == "__main__":
    world = read_land(sys.argv[1])
    for table in Path(__file__).parent.glob("*.csv"):
        text = json.dumps(outline(world, table.stem), separators=(",", ":"))
        (FOLDER / f"{table.stem}.json").write_text(text + "\n")
