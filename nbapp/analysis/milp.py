"""The integer programme behind `best_possible`, solved by HiGHS.

A flow for each ticket is the usual model, but its relaxation buys half of every link round a ring and
calls the ring joined: on USA it allows 423 points where 285 is the truth. Here each piece of the network
is instead a tree that grows out from a *hub*, with one link leading into each of its other cities. That
allows 295. Hubs are cities that between them touch every ticket; a piece belongs to its first hub.

A tree could still cheat with a ring that its hub does not reach. There are too many rings to forbid
them all, so those that turn up are cut off and the programme is solved again.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import floor, inf
from time import monotonic
from typing import NamedTuple

import highspy
import networkx as nx
import numpy as np

from nbapp.analysis.annealing import anneal
from nbapp.analysis.plans import BestPlan, ScoreProblem, TrackPlan
from nbapp.board.paths import grow

_OPTIONS = {
    "output_flag": False,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 0.99,  # scores are whole numbers
    # The relaxation is tight, so plain branching proves sooner than HiGHS's own cuts and searches.
    "mip_allow_restart": False,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_pool_soft_limit": 10,
    "mip_pscost_minreliable": 0,
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_heuristic_run_feasibility_jump": False,
}
_UNIT = 10**6
"""Minimum cuts are found in whole millionths, as networkx's are not reliable in floating point."""


class _Tree(NamedTuple):
    """The columns that say which cities a hub's tree has, which way it runs, and which tickets it joins."""

    hub: int
    cities: dict[int, int]
    arcs: dict[tuple[int, int], int]
    joins: dict[tuple[int, int], int]


def solve(problem: ScoreProblem, seconds: float, known: Iterable[TrackPlan] = ()) -> BestPlan:
    """The best plan, or the best found in the time. It is no worse than any that is `known`."""
    deadline = monotonic() + seconds
    programme = _Programme(problem, deadline)
    for plan in (*known, problem.quick_plan({}, deadline)):
        programme.consider(plan)
    if programme.unsettled:
        programme.consider(anneal(problem, programme.best.plan, min(deadline, monotonic() + seconds / 3)))
        programme.build()
    while programme.unsettled and programme.relax():
        pass
    while programme.unsettled and programme.branch():
        pass
    return programme.best


def _hubs(prizes: Mapping[tuple[int, int], int]) -> Iterator[int]:
    """Cities that between them touch every ticket, the richest first."""
    while prizes:
        worth: Counter[int] = Counter()
        for ends, prize in prizes.items():
            worth.update(dict.fromkeys(ends, prize))
        yield (hub := worth.most_common(1)[0][0])
        prizes = {ends: prize for ends, prize in prizes.items() if hub not in ends}


class _Programme:
    """Every column is from 0 to 1. `best` is kept true at each step, so time may run out at any."""

    def __init__(self, problem: ScoreProblem, deadline: float) -> None:
        self.problem, self.deadline = problem, deadline
        self.highs = highspy.Highs()
        for option, value in _OPTIONS.items():
            self.highs.setOptionValue(option, value)
        self.highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        points, nothing = problem.map.points, problem.plan([])
        self.highs.changeObjectiveOffset(nothing.score)
        # Tracks of one link and length are alike, so one stands for all.
        alike = {(track.link, track.spaces): track for track in reversed(problem.tracks)}
        self.tracks = {track: self._column(points[track.spaces]) for track in reversed(alike.values())}
        self.joined = {ends: self._column(prize) for ends, prize in problem.prizes.items()}
        self.trees: list[_Tree] = []
        rate = max((points[track.spaces] / track.spaces for track in self.tracks), default=0)
        most = floor(rate * problem.trains + 1e-6) + sum(problem.prizes.values()) if self.tracks else 0
        self.best = BestPlan(nothing, nothing.score + most)

    @property
    def unsettled(self) -> bool:
        return not self.best.proved and monotonic() < self.deadline

    def consider(self, plan: TrackPlan) -> None:
        if plan.score > self.best.plan.score:
            self.best = self.best._replace(plan=plan)

    def build(self) -> None:
        self._row({column: track.spaces for track, column in self.tracks.items()}, high=self.problem.trains)
        laid, used, members = (defaultdict[int, list[int]](list) for _ in range(3))
        for track, column in self.tracks.items():
            laid[track.link].append(column)
        for hub in _hubs(self.problem.prizes):
            if not self.unsettled:
                return
            self.trees.append(tree := self._grow(hub, used))
            for city, column in tree.cities.items():
                members[city].append(column)
        for link, columns in laid.items():
            self._at_most(used[link], columns)
        for columns in (*laid.values(), *members.values()):
            self._row(dict.fromkeys(columns, 1), high=1)
        for ends, column in self.joined.items():
            self._at_most(
                [column], [tree.joins[ends] for tree in self.trees if ends in tree.joins], exactly=True
            )

    def _grow(self, hub: int, used: Mapping[int, list[int]]) -> _Tree:
        """Add a hub's tree, over the cities within its reach that are not earlier hubs."""
        problem, board = self.problem, self.problem.map
        reach = grow(board.neighbours, problem.costs, hub, {tree.hub for tree in self.trees}).distance
        cities = {city: self._column() for city in sorted(reach) if reach[city] <= problem.trains}
        arcs: dict[tuple[int, int], int] = {}
        into, trains = defaultdict(list), {cities[hub]: -problem.trains}
        for track in problem.shortest.values():
            if all(city in cities for city in track.ends):
                ways = {(a, b): self._column() for a, b in (track.ends, track.ends[::-1]) if b != hub}
                arcs |= ways
                for (_, b), column in ways.items():
                    into[b].append(column)
                    used[track.link].append(column)
                    trains[column] = track.spaces
                for city in track.ends:
                    self._at_most(ways.values(), [cities[city]])
        for city, columns in into.items():
            self._at_most(columns, [cities[city]], exactly=True)
            self._at_most([cities[city]], [cities[hub]])
        self._row(trains, high=0)
        joins = {ends: self._column() for ends in self.joined if all(city in cities for city in ends)}
        for ends, column in joins.items():
            for city in ends:
                self._at_most([column], [cities[city]])
        return _Tree(hub, cities, arcs, joins)

    def relax(self) -> bool:
        """Solve with fractions allowed. True if that had rings to cut, and so is worth another go."""
        # Unlike branching, the simplex method counts its time limit from the first run.
        self._run(self.highs.getRunTime())
        if self.highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return False
        self._limit(self.highs.getInfo().objective_function_value)
        return self._learn(self.highs.getSolution().col_value)

    def branch(self) -> bool:
        """Solve in whole numbers. True if that had rings to cut."""
        whole = [*self.tracks.values(), *self.joined.values()]
        whole += [column for tree in self.trees for column in tree.cities.values()]
        self.highs.changeColsIntegrality(len(whole), whole, np.ones(len(whole), np.uint8))
        self._start_from(self.best.plan)
        self._run(0)
        self._limit(self.highs.getInfo().mip_dual_bound)
        solution = self.highs.getSolution()
        if not solution.value_valid:
            return False
        values = solution.col_value
        self.consider(
            self.problem.plan(track for track, column in self.tracks.items() if values[column] > 0.5)
        )
        return self._learn(values)

    def _start_from(self, plan: TrackPlan) -> None:
        """Give HiGHS a plan to beat."""
        laid = {(track.link, track.spaces) for track in plan.tracks}
        ones = {column for track, column in self.tracks.items() if (track.link, track.spaces) in laid}
        graph = nx.Graph(track.ends for track in plan.tracks)
        for hub, cities, arcs, joins in self.trees:
            if hub in graph:
                ones |= {arcs[arc] for arc in nx.bfs_edges(graph, hub)}
                piece = nx.node_connected_component(graph, hub)
                ones |= {cities[city] for city in piece}
                ones |= {
                    c for ends in joins if piece.issuperset(ends) for c in (joins[ends], self.joined[ends])
                }
                graph.remove_nodes_from(piece)
        start = highspy.HighsSolution()
        start.col_value = [float(column in ones) for column in range(self.highs.getNumCol())]
        self.highs.setSolution(start)

    def _run(self, spent: float) -> None:
        self.highs.setOptionValue("time_limit", spent + max(0.01, self.deadline - monotonic()))
        self.highs.run()

    def _limit(self, bound: float) -> None:
        if self.best.plan.score - 1e-4 <= bound < self.best.bound:
            self.best = self.best._replace(bound=floor(bound + 1e-4))

    def _learn(self, values: Sequence[float]) -> bool:
        """Make a true plan that follows a solution, and forbid its rings. False if it has none."""
        preference = {
            track.link: values[column] for track, column in self.tracks.items() if values[column] > 0
        }
        self.consider(self.problem.quick_plan(preference, self.deadline + 0.1))
        rings = [ring for tree in self.trees for ring in self._rings(tree, values)]
        for city, ring in rings:
            for hub, cities, arcs, _ in self.trees:
                if city in cities and hub not in ring and self.unsettled:
                    entering = [column for (a, b), column in arcs.items() if b in ring and a not in ring]
                    self._at_most([cities[city]], entering)
        return bool(rings)

    def _rings(self, tree: _Tree, values: Sequence[float]) -> Iterator[tuple[int, set[int]]]:
        """Each city that is more in the tree than the hub reaches it, with the cities cut off beside it."""
        share = {city: values[column] for city, column in tree.cities.items()}
        graph = nx.DiGraph()
        graph.add_nodes_from(share)
        graph.add_weighted_edges_from(
            ((*arc, round(values[i] * _UNIT)) for arc, i in tree.arcs.items() if values[i] > 0), "capacity"
        )
        passed = {tree.hub}
        for city in sorted(share, key=share.__getitem__, reverse=True):
            if city not in passed and share[city] > 1e-3 and self.unsettled:
                reach, (_, ring) = nx.minimum_cut(graph, tree.hub, city, flow_func=nx.flow.edmonds_karp)
                if reach / _UNIT < share[city] - 1e-3:
                    passed |= ring
                    yield city, ring

    def _column(self, points: int = 0) -> int:
        self.highs.addCol(points, 0, 1, 0, [], [])
        return int(self.highs.getNumCol()) - 1

    def _row(self, weights: Mapping[int, int], high: float, low: float = -inf) -> None:
        self.highs.addRow(low, high, len(weights), list(weights), list(weights.values()))

    def _at_most(self, these: Iterable[int], those: Iterable[int], exactly: bool = False) -> None:
        self._row(dict.fromkeys(these, 1) | dict.fromkeys(those, -1), 0, 0 if exactly else -inf)
