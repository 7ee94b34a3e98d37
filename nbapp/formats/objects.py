"""Sheets from DataFrames, networkx graphs and JSON. Their rows are numbered from 1, under the header."""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any

from nbapp.english import listing
from nbapp.errors import InputError
from nbapp.formats.problems import Warn, short_listing
from nbapp.formats.sheets import MOST_COLUMNS, Contents, Line, Sheet, cell_text
from nbapp.formats.text import tidy

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


def add_object(contents: Contents, source: Any, warn: Warn) -> None:
    """Add a DataFrame, a graph, or a dict of tables by name."""
    if _is_instance(source, "networkx", "Graph"):
        contents.name = str(source.name)
        contents.sheets += graph_sheets("The graph", source, warn)
    elif _is_instance(source, "pandas", "DataFrame"):
        contents.sheets.append(_sheet("", "The DataFrame", source))
    elif isinstance(source, Mapping):
        for title, table in source.items():
            if not _is_table(table):
                raise InputError(f"{title!r} should be a DataFrame, not {table!r:.60}.")
            contents.sheets.append(_sheet(str(title), str(title), table))
    else:
        wanted = "a bundled name, a path, a DataFrame, a dict of DataFrames or a networkx graph"
        raise InputError(f"Give {wanted}, not {source!r:.60}.")


def _is_instance(value: Any, module: str, name: str) -> bool:
    """Without importing the module: nothing is one of its objects until somebody else has."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_table(value: Any) -> bool:
    if isinstance(value, list):
        return any(all(isinstance(row, shape) for row in value) for shape in (Mapping, list | tuple))
    return _is_instance(value, "pandas", "DataFrame")


def _sheet(title: str, where: str, table: Any) -> Sheet:
    return Sheet(
        title, where, lambda: _list_lines(where, table) if isinstance(table, list) else _frame_lines(table)
    )


def _lines(header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Iterator[Line]:
    yield 0, [str(heading) for heading in header]
    for number, row in enumerate(rows, 1):
        yield number, [cell_text(value) for value in row]


def _frame_lines(frame: pd.DataFrame) -> Iterator[Line]:
    """An index that is more than row numbers is read as the first columns."""
    named = any(isinstance(column, str) for column in frame.columns)
    header = list(frame.columns) if named else [""] * frame.shape[1]
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        header = [name or "" for name in frame.index.names] + header
        frame = frame.reset_index(allow_duplicates=True)
    return _lines(header, frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None))


def _list_lines(where: str, rows: Sequence[Any]) -> Iterator[Line]:
    if not (rows and isinstance(rows[0], Mapping)):
        return _lines([], rows)
    header = list(dict.fromkeys(name for row in rows for name in row))
    if len(header) > MOST_COLUMNS:
        raise InputError(f"{where}: Not read: it is over the limit of {MOST_COLUMNS} columns.")
    return _lines(header, (map(row.get, header) for row in rows))


def json_sheets(name: str, text: str, is_table: Callable[[str], bool], warn: Warn) -> list[Sheet]:
    """A list of rows, or an object that has such lists under the tables' names."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: Not read: it is not valid JSON ({error}).") from None
    if _is_table(data):
        return [_sheet(PurePosixPath(name).stem, name, data)]
    entries = data if isinstance(data, dict) else {}
    tables = {title: rows for title, rows in entries.items() if is_table(title) and _is_table(rows)}
    if not tables:
        raise InputError(f"{name}: Not read: it is JSON, but not a list of rows.")
    if others := [repr(key[:40]) for key in entries if key not in tables]:
        warn(name, f"Not read: {short_listing(others)}.")
    return [_sheet(title, f"{name}, {tidy(title)[:40]}", rows) for title, rows in tables.items()]


def parse_graph(name: str, text: str) -> nx.Graph:
    """GraphML or GML, by the file's suffix."""
    import networkx as nx

    kind = "GML" if name.lower().endswith(".gml") else "GraphML"
    try:
        with warnings.catch_warnings(action="ignore"):  # that an attribute with no type is text
            return nx.parse_gml(text, label=None) if kind == "GML" else nx.parse_graphml(text)
    except Exception as error:  # networkx lets its parsers' own errors through
        raise InputError(f"{name}: Not read: it is not valid {kind} ({str(error)[:200]}).") from None


def graph_sheets(where: str, graph: nx.Graph, warn: Warn) -> list[Sheet]:
    """A sheet of edges, and one of nodes. Attributes are columns."""
    nodes = {node: _defaults(graph, "node") | data for node, data in graph.nodes(data=True)}
    label = next((key for key in ("label", "name") if all(key in data for data in nodes.values())), None)
    names = {node: str(data.pop(label, node)) for node, data in nodes.items()}
    if len(set(names.values())) < len(names):
        raise InputError(f"{where}: Not read: two of its nodes have the same {label or 'name'}.")
    default = _defaults(graph, "edge")
    edges = [
        {"city_a": names[a], "city_b": names[b], **default, **data} for a, b, data in graph.edges(data=True)
    ]
    if others := [repr(key) for key in graph.graph if key not in ("name", "node_default", "edge_default")]:
        warn(where, f"Not read: the graph's {listing(others)}.")
    places = [{"city": names[node], **_with_xy(data)} for node, data in nodes.items()]
    return [_sheet("edges", f"{where}, edges", edges), _sheet("nodes", f"{where}, nodes", places)]


def _defaults(graph: nx.Graph, part: str) -> dict[str, Any]:
    """GraphML may give an attribute one value for all nodes, or for all edges."""
    found = graph.graph.get(f"{part}_default")
    return found if isinstance(found, dict) else {}


def _with_xy(data: dict[str, Any]) -> dict[str, Any]:
    """networkx draws `pos` with y growing upwards, and a table has it growing downwards."""
    try:
        x, y = data["pos"]
        return {"x": float(x), "y": -float(y)} | {key: value for key, value in data.items() if key != "pos"}
    except (KeyError, TypeError, ValueError):
        return data
