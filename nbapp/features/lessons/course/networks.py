"""Lesson 4: spanning trees, Steiner trees, and where greed fails."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from typing import Any

from nbapp.board.map import Map
from nbapp.board.paths import cheapest
from nbapp.board.steiner import Network, spanning_tree
from nbapp.english import listing, pair
from nbapp.features.lessons.board_tasks import LinksTask, classroom, names, spaces
from nbapp.features.lessons.lesson import Earlier, Lesson
from nbapp.features.lessons.tasks import Draft, InvalidAnswer, MultipleChoice, NumberTask, Task, WrongAnswer
from nbapp.figures.lessons import Scene

LESSON = Lesson(
    4,
    "One network for many tickets",
    "Spanning trees, Steiner trees and greed",
    goals=(
        "Save trains by sharing links between tickets.",
        "Join every town as cheaply as possible, with Kruskal’s algorithm.",
        "Show that a greedy method can miss the best answer.",
    ),
    opening="Ask how to lay cable to every house in a village with as little digging as possible.",
    closing="Compare the two greedy methods. One is always right and one is not. How could we tell which is which?",
    spoilers=("Tickets",),
)
Pairs = Sequence[Sequence[str]]
GREEDY_TICKETS = (("Ash", "Cedar"), ("Ash", "Hazel"))
CORNERS = ("Ash", "Cedar", "Ivy", "Larch")


def _way(board: Map, links: Collection[int], ends: Sequence[str]) -> list[int] | None:
    """A way between two towns over these links alone."""
    costs = [link.spaces if link.id in links else None for link in board.links]
    found = cheapest(board.neighbours, costs, board.city(ends[0]), board.city(ends[1]))
    return found[1] if found else None


def _gap(board: Map, links: Collection[int], pairs: Pairs) -> Sequence[str] | None:
    return next((ends for ends in pairs if _way(board, links, ends) is None), None)


def _star(towns: Sequence[str]) -> Pairs:
    return [(towns[0], town) for town in towns[1:]]


def _kruskal(board: Map, towns: Collection[str]) -> list[int] | None:
    """The cheapest tree on these towns alone, if they have one."""
    piece, taken = {town: town for town in towns}, []
    for link in sorted(board.links, key=lambda link: link.spaces):
        a, b = map(piece.get, link.cities)
        if a and b and a != b:
            piece = {town: a if old == b else old for town, old in piece.items()}
            taken.append(link.id)
    return taken if len(taken) == len(towns) - 1 else None


def cheapest_network(board: Map, tickets: Pairs) -> Network:
    """For two tickets, or any that share a town, by the last step's method. It needs no NumPy, as `steiner` does."""
    needed = {town for ends in tickets for town in ends}
    others = [town for town in board.cities if town not in needed]
    extras = (extra for size in range(len(others) + 1) for extra in combinations(others, size))
    trees = filter(None, (_kruskal(board, [*needed, *extra]) for extra in extras))
    links = min([*trees, greedy(board, tickets)], key=lambda links: spaces(board, links))
    return Network(spaces(board, links), tuple(board.links[link] for link in links), spaces(board, links))


def _clue(board: Map, links: Sequence[int], pairs: Pairs) -> tuple[str, list[int]]:
    """What to drop from a network that works but is too dear."""
    dearest = sorted(links, key=lambda link: -board.lengths[link])
    for link in dearest:
        if not _gap(board, set(links) - {link}, pairs):
            return f"You do not need {names(board, [link])[0]}.", [link]
    for link in dearest:
        cheaper = (other.id for other in board.links if other.spaces < board.lengths[link])
        if any(not _gap(board, {*links, other} - {link}, pairs) for other in cheaper):
            return f"A shorter link could do the job of {names(board, [link])[0]}.", [link]
    return "Try letting the branches meet at a different town.", []


def _build(pairs: Pairs, best: Network, rings: Iterable[str], **words: Any) -> LinksTask:
    board = classroom()

    def check(links: list[int]) -> None:
        if gap := _gap(board, links, pairs):
            raise WrongAnswer(f"{gap[0]} is not joined to {gap[1]} yet.")
        if (trains := spaces(board, links)) > best.trains:
            clue, lit = _clue(board, links, pairs)
            raise WrongAnswer(f"That works, with {trains} trains; it can be done with fewer. {clue}", lit)

    return LinksTask(
        scene=Scene(board, rings=sorted(set(rings))),
        counts_trains=True,
        solution=names(board, sorted(link.id for link in best.links)),
        check=check,
        **words,
    )


def _for_tickets(tickets: Pairs, **words: Any) -> LinksTask:
    towns = (town for ends in tickets for town in ends)
    return _build(tickets, cheapest_network(classroom(), tickets), towns, **words)


def greedy(board: Map, tickets: Pairs) -> list[int]:
    """Finish the cheapest ticket first, then the next, using what is already built for nothing."""
    costs, built = list(board.lengths), []
    for a, b in sorted(tickets, key=lambda ends: board.distance(ends[0], ends[1])):
        way = cheapest(board.neighbours, costs, board.city(a), board.city(b))
        assert way
        for link in way[1]:
            built += [link] * bool(costs[link])
            costs[link] = 0
    return built


@LESSON.step("Share the track", 5)
def sharing(_earlier: Earlier) -> Task:
    board, tickets = classroom(), (("Ash", "Gorse"), ("Birch", "Hazel"))
    apart = [board.distance(*ends) for ends in tickets]
    return _for_tickets(
        tickets,
        tell="A link takes one train for each space. Once it is yours, all your tickets can use it.",
        ask=f"Complete {listing(map(pair, tickets))} with as few trains as you can.",
        why=f"One at a time, the tickets need {apart[0]} + {apart[1]} = {sum(apart)} trains. "
        "Sharing links saves trains, even if one ticket goes a longer way.",
    )


@LESSON.step("Join every town", 7)
def every_town(_earlier: Earlier) -> Task:
    board = classroom()
    best = spanning_tree(board)
    return _build(
        _star(board.cities),
        best,
        (),
        tell="Now every town wants to be on your network.",
        ask=f"Join all {len(board.cities)} towns with as few trains as you can.",
        why=f"{len(board.cities)} towns need {len(best.links)} links and no loops. "
        "A network with no loops is a tree. The cheapest that reaches every town is a minimum spanning tree.",
    )


class KruskalTask(LinksTask):
    """The pupil takes each link in turn. Any of the tied ones will do."""

    how = "Click the link to take next."
    by_hand = "Number the links in the order that you take them."
    stepwise = True

    def useful(self, draft: Draft) -> list[int]:
        """The links that would make no loop, shortest first."""
        board, taken = self.scene.board, self.numbers(draft)
        found = (link.id for link in board.links if _way(board, taken, link.cities) is None)
        return sorted(found, key=board.lengths.__getitem__)

    def pick(self, draft: Draft, item: Any) -> Draft:
        board, name = self.scene.board, self.name(item)
        link = board.links[self.numbers([name])[0]]
        if name in draft:
            raise InvalidAnswer(f"You have {name} already.")
        if loop := _way(board, self.numbers(draft), link.cities):
            raise WrongAnswer(f"{name} would make a loop: those towns are joined already.", [*loop, link.id])
        if link.spaces > board.lengths[self.useful(draft)[0]]:
            raise WrongAnswer(f"{name} is {link.spaces} long. A shorter link is left that makes no loop.")
        return [*draft, name]

    def complete(self, draft: Draft) -> bool:
        return not self.useful(draft)

    judge = Task.judge


@LESSON.step("Kruskal’s algorithm", 7)
def kruskal(_earlier: Earlier) -> Task:
    board = classroom()
    best = spanning_tree(board)
    return KruskalTask(
        tell="Here is a method that needs no thinking ahead. Always take the shortest link that makes no loop. "
        "A method that grabs what looks best now is called greedy.",
        ask="Join every town by that rule.",
        scene=Scene(board),
        counts_trains=True,
        solution=[pair(link.cities) for link in sorted(best.links, key=lambda link: (link.spaces, link.id))],
        why=f"{best.trains} trains again, however you break ties. Greed always works here: "
        "two pieces must be joined somehow, and nothing can do it for less than the shortest link out.",
    )


@LESSON.step("Will greed work again?", 3)
def predict(_earlier: Earlier) -> Task:
    board = classroom()
    built = greedy(board, GREEDY_TICKETS)
    return MultipleChoice(
        tell=f"A greedy player holds {listing(map(pair, GREEDY_TICKETS))}. They build the shorter ticket first. "
        f"Then they add the cheapest way to finish the other. It takes {spaces(board, built)} trains.",
        ask="Predict: can that be beaten?",
        replies={"Yes, I think so.": "", "No, that is the best.": ""},
        why="Test your prediction in the next step.",
        scene=Scene(board, rings=sorted({town for ends in GREEDY_TICKETS for town in ends}), lit=built),
    )


@LESSON.step("Test the greedy player", 7)
def beat_greed(_earlier: Earlier) -> Task:
    board = classroom()
    best, dear = cheapest_network(board, GREEDY_TICKETS), spaces(board, greedy(board, GREEDY_TICKETS))
    meetings = [town for town in board.cities if sum(town in link.cities for link in best.links) > 2]
    return _for_tickets(
        GREEDY_TICKETS,
        tell=f"The greedy player used {dear} trains.",
        ask=f"Complete {listing(map(pair, GREEDY_TICKETS))} with as few trains as you can.",
        why=f"Greed fails: {best.trains} beats {dear}. The branches meet at {listing(meetings)}, which is on "
        "neither ticket. The cheapest network for just some of the towns is a Steiner tree.",
    )


@LESSON.step("Four far towns", 7)
def corners(_earlier: Earlier) -> Task:
    return _for_tickets(
        _star(CORNERS),
        tell="The solo game gives a bonus for joining all your towns in one network. You may pass through others.",
        ask=f"Join {listing(CORNERS)} with as few trains as you can.",
        why="One trunk through the middle serves all four. The hard part is choosing which extra towns to use.",
    )


@LESSON.step("Why is it hard?", 4)
def hard(_earlier: Earlier) -> Task:
    board = classroom()
    extra = len(board.cities) - len(CORNERS)
    return NumberTask(
        tell=f"To be sure, you could try every set of extra towns, and run Kruskal’s algorithm on each. "
        f"Each of the {extra} other towns is either in or out.",
        ask="How many sets is that? Count the empty set too.",
        unit="sets",
        right=2**extra,
        mistakes={
            extra: "That uses one extra town at a time. You can use several at once.",
            2 * extra: "Each town doubles the number of sets. Multiply; do not add.",
            extra**2: f"That is {extra} × {extra}. You need 2 × 2 × 2…, once for each town.",
            2**extra - 1: "Nearly. Using no extra town is a set too.",
        },
        hint="One town gives 2 sets. Two towns give 4. Three give 8.",
        why=f"It doubles with each town. With 30 extra towns there would be {2**30:,} sets. "
        "Nobody knows a method that is always both quick and right.",
        scene=Scene(board, rings=CORNERS),
    )
