"""What .importlinter cannot check."""

import ast
from collections import defaultdict
from pathlib import Path

import grimp
import networkx as nx

import nbapp


def test_no_import_circles_even_for_types():
    graph = grimp.build_graph("nbapp", cache_dir=None)
    graph.remove_import(importer="nbapp.display", imported="nbapp.dashboard")
    imports = nx.DiGraph(
        (one, other) for one in graph.modules for other in graph.find_modules_directly_imported_by(one)
    )
    assert [sorted(circle) for circle in nx.strongly_connected_components(imports) if len(circle) > 1] == []


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path in Path(nbapp.__file__).parent.rglob("*.py"):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(f"{path.parent.name}/{path.name}")
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
