"""Lesson 2: shortest paths, by hand and then by Dijkstra's algorithm."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nbapp.board.map import Map
from nbapp.board.reading import load_map
from nbapp.english import count, pair
from nbapp.features.lessons.board_tasks import classroom, shortest_path_task, spaces, town_named
from nbapp.features.lessons.lesson import Earlier, Lesson
from nbapp.features.lessons.tasks import (
    BoardTask,
    Draft,
    InvalidAnswer,
    MultipleChoice,
    NumberTask,
    Task,
    WrongAnswer,
)
from nbapp.figures.lessons import Scene
from nbapp.games.rails.detours import links_along

LESSON = Lesson(
    2,
    "What is a ticket worth?",
    "Shortest paths and Dijkstra’s algorithm",
    goals=(
        "Find the shortest path between two towns.",
        "Carry out Dijkstra’s algorithm.",
        "Say why its answer is certain.",
    ),
    opening="Ask how a phone finds the quickest way home. Could it try every way? Collect ideas.",
    closing="Ask what else the numbers could be: minutes, fares, fuel. What breaks if one could be negative?",
    spoilers=("Tickets",),
)


@LESSON.step("Count a path", 3)
def measure(_earlier: Earlier) -> Task:
    board, path = classroom(), ["Ash", "Birch", "Fir", "Juniper"]
    links = links_along(board, path)
    return NumberTask(
        tell="A link joins two neighbouring towns. Its number says how many train spaces long it is. "
        "A path is a chain of links.",
        ask=f"How long is the path {', '.join(path)}?",
        unit="spaces",
        right=spaces(board, links),
        mistakes={
            len(links): "That is how many links it has. Add up their spaces.",
            len(path): "That is how many towns it visits. Add up the spaces between them.",
            sum(t.spaces for link in links for t in board.links[link].tracks): (
                "Some links have two tracks side by side. A train needs only one of them."
            ),
        },
        hint="Add the numbers on the marked links.",
        why=f"{' + '.join(str(board.lengths[link]) for link in links)} = {spaces(board, links)}. "
        "Two tracks side by side count once.",
        scene=Scene(board, rings=(path[0], path[-1]), lit=links),
    )


@LESSON.step("Find a path", 4)
def first_path(_earlier: Earlier) -> Task:
    board, ends = classroom(), ("Cedar", "Elm")
    return shortest_path_task(
        board,
        *ends,
        tell="A random ticket names two towns. It is worth the length of the shortest path between them.",
        why=f"No path is shorter, so the ticket {pair(ends)} is worth {board.distance(*ends)} points.",
    )


@LESSON.step("A longer ticket", 4)
def second_path(_earlier: Earlier) -> Task:
    import networkx as nx

    board, ends = classroom(), ("Damson", "Juniper")
    paths = sum(1 for _ in nx.all_simple_paths(board.graph, *ends))
    return shortest_path_task(
        board,
        *ends,
        tell="This ticket crosses the whole map.",
        why=f"Even on this small map, {paths} different paths join these towns. "
        "Checking them all is slow. We need a method.",
    )


def pencil(board: Map, settled: Sequence[str]) -> dict[str, tuple[int, int | None]]:
    """Each town's number once these are settled, in this order, and the link that gave it."""
    found: dict[str, tuple[int, int | None]] = {settled[0]: (0, None)}
    for town in settled:
        for other, link in board.neighbours[board.city(town)]:
            name, offer = board.cities[other], found[town][0] + board.lengths[link]
            if name not in found or offer < found[name][0]:
                found[name] = offer, link
    return found


def pencil_scene(board: Map, settled: Sequence[str]) -> Scene:
    found = pencil(board, settled)
    return Scene(
        board,
        drawn=[link for town in settled if (link := found[town][1]) is not None],
        inked={town: str(found[town][0]) for town in settled},
        pencilled={town: str(number) for town, (number, _) in found.items() if town not in settled},
    )


@dataclass(kw_only=True)
class DijkstraTask(BoardTask):
    """The pupil settles each town in turn. Any of the tied ones will do."""

    start: str

    clicks = ("city",)
    how = "Click the town to settle next."
    by_hand = "Write each town’s number beside it. Cross a number out when you beat it."
    stepwise = True

    def options(self, draft: Draft) -> Sequence[str]:
        return [town for town in self.scene.board.cities if town not in (self.start, *draft)]

    def pick(self, draft: Draft, item: Any) -> Draft:
        board, settled = self.scene.board, [self.start, *draft]
        found = pencil(board, settled)
        if town_named(board, item) in settled:
            raise InvalidAnswer(
                f"{item} is settled already, at {found[item][0]}. Pick a town with a pencil number."
            )
        if item not in found:
            raise WrongAnswer(f"{item} has no number yet: no settled town is next to it.")
        if found[item][0] > min(number for town, (number, _) in found.items() if town not in settled):
            raise WrongAnswer(f"{item} has {found[item][0]}, but another pencil number is smaller.")
        return [*draft, item]

    def complete(self, draft: Draft) -> bool:
        return not self.options(draft)

    def status(self, draft: Draft) -> str:
        """What settling the latest town did to its neighbours."""
        board, settled = self.scene.board, [self.start, *draft]
        town, after = settled[-1], pencil(board, settled)
        before = pencil(board, settled[:-1]) if draft else {}
        lines = [f"{town} is settled at {after[town][0]}."]
        for other, link in board.neighbours[board.city(town)]:
            name, offer = board.cities[other], after[town][0] + board.lengths[link]
            if name not in settled:
                old = before[name][0] if name in before else None
                verdict = (
                    "" if old is None else f", which beats {old}" if offer < old else f", so it keeps {old}"
                )
                lines.append(f"{name}: {after[town][0]} + {board.lengths[link]} = {offer}{verdict}.")
        waiting = ", ".join(f"{name} {after[name][0]}" for name in self.options(draft) if name in after)
        return "\n".join(lines + [f"In pencil: {waiting}."] * bool(waiting))

    def picture(self, draft: Draft) -> Scene:
        return pencil_scene(self.scene.board, [self.start, *draft])


@LESSON.step("Dijkstra’s algorithm", 12)
def dijkstra(_earlier: Earlier) -> Task:
    board, start = classroom(), "Birch"
    distance = {board.cities[city]: far for city, far in board.tree(board.city(start)).distance.items()}
    return DijkstraTask(
        tell=f"{start} starts with 0. A number on black is settled: it is final. Any other is in pencil: "
        "the best so far. Always settle the smallest pencil number. Then see if it gives a neighbour a better one.",
        ask=f"Settle every town, starting from {start}.",
        start=start,
        scene=Scene(board, inked={start: "0"}),
        solution=list(distance)[1:],
        answer=", ".join(f"{town} {far}" for town, far in distance.items()),
        why=f"Each number is now the shortest distance from {start}. "
        f"The marked links show the way there. It took only {count(len(distance) - 1, 'step')}.",
    )


@LESSON.step("A better number", 4)
def improve(_earlier: Earlier) -> Task:
    board, settled, town, other = classroom(), ["Ash", "Elm", "Birch", "Ivy"], "Fir", "Juniper"
    before, new = pencil(board, settled), pencil(board, [*settled, town])[other][0]
    here, old, link = before[town][0], before[other][0], board.track((town, other))
    return NumberTask(
        tell=f"This run started from {settled[0]}. {other} has {old} in pencil. Next we settle {town}, at {here}.",
        ask=f"What is {other}’s number after that?",
        unit="spaces",
        right=new,
        mistakes={
            old: f"{old} was the best so far. Is the way through {town} better?",
            link.spaces: f"That is only the last link. Add the {here} spaces that it takes to reach {town}.",
            old + link.spaces: f"Start from {town}’s number, not from {other}’s.",
        },
        hint=f"Add the link {pair(link.cities)} to {town}’s number.",
        why=f"{here} + {link.spaces} = {new}, which beats {old}. That is why we write in pencil.",
        scene=pencil_scene(board, settled)._replace(lit=[link.link]),
        solved=pencil_scene(board, [*settled, town]),
    )


@LESSON.step("Why it works", 5)
def certain(_earlier: Earlier) -> Task:
    board = classroom()
    right = "Any other way passes a pencil number that is at least as big."
    return MultipleChoice(
        tell="When we settle the smallest pencil number, we never change it again. The map shows a run from Ash, "
        "part done. Find the town to settle next, and look for a shorter way to it.",
        ask="How can we be sure that no shorter way will turn up?",
        replies={
            "We have already tried every path to that town.": (
                "We have not. Some towns have no number yet, so no path through them has been tried."
            ),
            right: "",
            "The first way that we find is always the shortest.": (
                "Not always. In the last step, the first number for a town was beaten."
            ),
        },
        right=right,
        why="Every other way must leave the settled towns through a pencil number. "
        "It is already at least as long there, and more links can only add to it.",
        scene=pencil_scene(board, ["Ash", "Elm", "Birch"]),
    )


@LESSON.step("The big map", 8)
def big_map(_earlier: Earlier) -> Task:
    board, ends = load_map("usa"), ("Los Angeles", "Chicago")
    fewest = board.tree(board.city(ends[1]), by_links=True).paths(board.city(ends[0]))
    direct = min(spaces(board, links_along(board, [board.cities[city] for city in path])) for path in fewest)
    return shortest_path_task(
        board,
        *ends,
        tell="Now try a real board. Take care: the path with the fewest links may not be the shortest.",
        why=f"It is worth {board.distance(*ends)} points. The best path with only "
        f"{board.distance(*ends, 'links')} links takes {direct} spaces. "
        f"Dijkstra’s algorithm needs at most {len(board.cities) - 1} steps here.",
    )
