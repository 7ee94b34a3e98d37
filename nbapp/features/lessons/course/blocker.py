"""Lesson 3: next shortest paths, bottlenecks and cuts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from nbapp.analysis.blocks import passed_over
from nbapp.board.map import Ticket, bits
from nbapp.board.paths import cheapest
from nbapp.english import count, listing, pair
from nbapp.features.lessons.board_tasks import (
    LinksTask,
    OneLinkTask,
    PathTask,
    classroom,
    names,
    shortest_path,
    spaces,
)
from nbapp.features.lessons.lesson import Earlier, Lesson
from nbapp.features.lessons.tasks import Task, WrongAnswer
from nbapp.figures.lessons import Scene
from nbapp.games.rails.blocker import Aim, harms
from nbapp.games.rails.detours import Detours, detours, links_along
from nbapp.games.rails.pairing import why_invalid
from nbapp.games.rails.position import Position
from nbapp.games.rails.settings import RailRules

LESSON = Lesson(
    3,
    "Be the blocker",
    "Next shortest paths, bottlenecks and cuts",
    goals=(
        "Find the next shortest path when the shortest is full.",
        "Spot the link that most journeys depend on.",
        "Find the smallest cut, and prove that it is the smallest.",
    ),
    opening="Ask which one road or bridge near the school would cause most trouble if it closed. Why that one?",
    closing="Ask where the class would build one new link to make the map harder to cut, and check it together.",
    spoilers=("Tickets", "Table", "Maps"),
)
CROWDED_TICKET = ("Cedar", "Elm")


def _empty() -> Position:
    return Position.empty(classroom(), 1, RailRules(blocker=True, doubles="open"))


def _crowded() -> Position:
    """Every link of CROWDED_TICKET's shortest path holds a train."""
    position = _empty()
    track = position.map.track
    return (
        position.claim(0, track(("Cedar", "Gorse")))
        .claim(0, track(("Elm", "Fir")))
        .block(track(("Fir", "Gorse")))
    )


def _paths(position: Position, ticket: Sequence[str]) -> Detours:
    found = detours(position, ticket)
    assert found
    return found


def _blockable(position: Position, ticket: tuple[str, str], **words: Any) -> LinksTask:
    board, aim = position.map, Aim(position, ticket, _paths(position, ticket))

    def check(links: list[int]) -> None:
        for link in links:
            if reason := aim.why_not(board.links[link].tracks[0]):
                raise WrongAnswer(reason, [link])
        if missing := len(aim.links()) - len(links):
            raise WrongAnswer(
                f"Black could block {listing(names(board, links))}, but also {count(missing, 'more link')}."
            )

    return LinksTask(
        ask=f"Black draws {pair(ticket)}. Pick every link that it could block.",
        scene=Scene(board, rings=ticket, position=position),
        solution=names(board, aim.links()),
        check=check,
        **words,
    )


@LESSON.step("Black’s choices", 5)
def choices(_earlier: Earlier) -> Task:
    board, ticket = classroom(), ("Birch", "Hazel")
    return _blockable(
        _empty(),
        ticket,
        tell="In the solo game, black draws a ticket and finds its shortest path. "
        "Then it puts one train on one link of that path. Today you are black.",
        why=f"The shortest path is {', '.join(shortest_path(board, *ticket))}: {board.distance(*ticket)} spaces. "
        "Any one of its links will do.",
    )


@LESSON.step("The next shortest path", 6)
def next_shortest(_earlier: Earlier) -> Task:
    position, (start, end) = _crowded(), CROWDED_TICKET
    board, paths = position.map, _paths(position, CROWDED_TICKET)
    full = next(passed_over(position, CROWDED_TICKET, paths.spaces, strict=False))

    def check(path: list[str]) -> None:
        links = links_along(board, path)
        if not any(map(position.is_free, links)):
            raise WrongAnswer(
                f"That path is {spaces(board, links)}, but all its links hold trains. Black cannot block it."
            )
        if spaces(board, links) > paths.spaces:
            raise WrongAnswer(
                f"That path is {spaces(board, links)}; there is a shorter one with a free link. "
                "It may use links that hold trains too."
            )

    return PathTask(
        tell=f"Now {listing(names(board, bits(position.occupied)))} hold trains. A link with no train is free. "
        "If a path has no free link, black tries the next shortest.",
        ask=f"Find the shortest path from {start} to {end} that has a free link.",
        start=start,
        end=end,
        scene=Scene(board, position=position),
        solution=list(next(paths.paths())),
        check=check,
        why=f"{', '.join(full)} is shorter, but it is full. The next shortest path may share links with it.",
    )


@LESSON.step("Where can the train go?", 3)
def free_links(_earlier: Earlier) -> Task:
    return _blockable(
        _crowded(),
        CROWDED_TICKET,
        tell="Stay with the path that you just found. Black blocks only a free link.",
        why="They are the free links of the next shortest path. A link with any train on it is left alone.",
    )


@LESSON.step("The meanest block", 6)
def meanest(_earlier: Earlier) -> Task:
    position, ends = _empty(), ("Hazel", "Juniper")
    board, need = position.map, position.map.distance(*ends)
    after = [
        trains for _, trains in harms(position, [Ticket(ends, need)], [k.tracks[0] for k in board.links])
    ]
    worst, way = after.index(max(after)), links_along(board, shortest_path(board, *ends))

    def check(links: list[int]) -> None:
        (link,), (name,) = links, names(board, links)
        if after[link] < after[worst]:
            cause = (
                "has two tracks, and black takes only one" if link in way else "is not on their shortest path"
            )
            raise WrongAnswer(f"{name} {cause}. The player still needs just {after[link]} trains.")

    return OneLinkTask(
        tell=f"The player holds {pair(ends)} and needs {need} trains for it. You may block one track, anywhere.",
        ask="Which block costs the player most?",
        scene=Scene(board, rings=ends),
        solution=names(board, [worst]),
        check=check,
        why=f"It is a single track on their shortest path. They must go round, which takes {after[worst]} trains. "
        "A double link survives one block.",
    )


@LESSON.step("The bottleneck", 6)
def bottleneck(_earlier: Earlier) -> Task:
    board = classroom()
    tickets = [ends for ends in combinations(board.cities, 2) if not why_invalid(board, *ends)]
    load = Counter(link for a, b in tickets for link in board.tree(board.city(a)).links(board.city(b)))
    ((busiest, most),) = load.most_common(1)

    def check(links: list[int]) -> None:
        if (used := load[links[0]]) < most:
            busier = sum(other > used for other in load.values())
            raise WrongAnswer(
                f"{names(board, links)[0]} is on a shortest path for {count(used, 'ticket')}. "
                f"{count(busier, 'link is', 'links are')} busier."
            )

    return OneLinkTask(
        tell=f"This map has {len(tickets)} possible tickets. Imagine all their shortest paths drawn at once.",
        ask="Which link do the most tickets use?",
        scene=Scene(board),
        solved=Scene(board, drawn=[busiest], numbers={link.id: str(load[link.id]) for link in board.links}),
        solution=names(board, [busiest]),
        check=check,
        why=f"{most} of the {len(tickets)} tickets have a shortest path through it. It is short, and in the middle. "
        "Such a link is a bottleneck. The map now shows the count for every link.",
    )


def _cut(start: str, end: str, tell: str, lesson: str) -> LinksTask:
    import networkx as nx

    board = classroom()
    smallest = sorted(board.track(edge).link for edge in nx.minimum_edge_cut(board.graph, start, end))
    apart = sorted(nx.edge_disjoint_paths(board.graph, start, end), key=lambda path: (len(path), path))

    def check(links: list[int]) -> None:
        costs = [None if link.id in links else link.spaces for link in board.links]
        if way := cheapest(board.neighbours, costs, board.city(start), board.city(end)):
            raise WrongAnswer(f"A train can still get through, by {listing(names(board, way[1]))}.", way[1])
        if len(links) > len(smallest):
            raise WrongAnswer(f"That works, with {len(links)} links. It can be done with fewer.")

    return LinksTask(
        tell=tell,
        ask=f"Close as few links as you can, so that no path joins {start} to {end}.",
        scene=Scene(board, rings=(start, end), numbers={}),
        closes=True,
        solution=names(board, smallest),
        check=check,
        why=f"{lesson} These {len(apart)} paths share no link: {'; '.join(map(pair, apart))}. "
        f"Each must be broken, so no cut is smaller than {len(smallest)}.",
    )


@LESSON.step("A cut", 5)
def easy_cut(_earlier: Earlier) -> Task:
    tell = "A storm closes whole links, both tracks at once. A set of links that parts two towns is called a cut."
    return _cut("Ash", "Larch", tell, "There is more than one smallest cut.")


@LESSON.step("A harder cut", 9)
def hard_cut(_earlier: Earlier) -> Task:
    tell = "You could close every link round one of these towns. Is that the best that you can do?"
    return _cut("Fir", "Gorse", tell, "The smallest cut need not go round a town.")
