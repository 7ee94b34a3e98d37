"""Questions that are answered by clicking the board. A draft holds names of towns, or of links."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from nbapp.board.map import Link, Map
from nbapp.board.reading import load_map
from nbapp.english import count, listing, pair
from nbapp.errors import suggestion
from nbapp.features.lessons.tasks import BoardTask, Draft, InvalidAnswer, WrongAnswer
from nbapp.figures.lessons import Scene
from nbapp.games.rails.detours import links_along


def classroom() -> Map:
    return load_map("classroom")


def spaces(board: Map, links: Iterable[int]) -> int:
    return sum(board.lengths[link] for link in links)


def names(board: Map, links: Iterable[int]) -> list[str]:
    return [pair(board.links[link].cities) for link in links]


def shortest_path(board: Map, start: str, end: str) -> list[str]:
    return [board.cities[city] for city in next(board.tree(board.city(end)).paths(board.city(start)))]


def town_named(board: Map, item: Any) -> str:
    if not isinstance(item, str) or item not in board.number:
        raise InvalidAnswer(f"There is no town called {item!r}.{suggestion(item, board.cities)}")
    return item


def link_named(board: Map, item: Any) -> Link:
    """From 'Ash-Elm', or a pair of names."""
    ends = item if isinstance(item, list | tuple) else re.split(r"\s*[-–]\s*", str(item))
    link = board.link(*(town_named(board, end) for end in ends)) if len(ends) == 2 else None
    if link is None:
        raise InvalidAnswer(
            f"There is no link {item!r}. A link joins two neighbours, such as {names(board, [0])[0]}."
        )
    return link


def _toggled(draft: Draft, name: str) -> Draft:
    return [other for other in draft if other != name] if name in draft else [*draft, name]


@dataclass(kw_only=True)
class PathTask(BoardTask):
    start: str
    end: str

    clicks = ("city", "track")
    how = "Click each stop in turn. Click an earlier stop to go back."
    by_hand = "Draw it on the map."

    def __post_init__(self) -> None:
        self.scene = self.scene._replace(rings=(self.start, self.end))
        self.answer = self.status(self.solution)
        self.blanks = ["Spaces"]

    def _here(self, draft: Draft) -> str:
        return str(draft[-1]) if draft and not self.complete(draft) else self.start

    def options(self, draft: Draft) -> Sequence[str]:
        board = self.scene.board
        return [board.cities[city] for city, _ in board.neighbours[board.city(self._here(draft))]]

    def label(self, draft: Draft, option: str) -> str:
        return f"{option} ({self.scene.board.track((self._here(draft), option)).spaces})"

    def pick(self, draft: Draft, item: Any) -> Draft:
        board, path = self.scene.board, draft or [self.start]
        if self.complete(path) and (item not in path or item in self.options(path)):
            path = [self.start]
        if isinstance(item, Link):
            if path[-1] not in item.cities:
                raise InvalidAnswer(f"You are at {path[-1]}, and {pair(item.cities)} does not start there.")
            item = item.cities[item.cities[0] == path[-1]]
        if town_named(board, item) in path:
            return path[: path.index(item) + 1]
        if not board.link(path[-1], item):
            onward = listing(self.options(path), "or")
            raise InvalidAnswer(
                f"No link joins {path[-1]} to {item}. From {path[-1]} you can go to {onward}."
            )
        return [*path, item]

    def complete(self, draft: Draft) -> bool:
        return draft[-1:] == [self.end]

    def judge(self, draft: Draft) -> None:
        super().judge(draft)
        self.check(draft)

    def status(self, draft: Draft) -> str:
        if len(draft) < 2:
            return f"You are at {self.start}."
        board = self.scene.board
        return f"{', '.join(draft)}: {count(spaces(board, links_along(board, draft)), 'space')}"

    def picture(self, draft: Draft) -> Scene:
        return self.scene._replace(drawn=links_along(self.scene.board, draft))


def shortest_path_task(
    board: Map, start: str, end: str, ask: str = "", hint: str = "", **words: Any
) -> PathTask:
    """Any of the shortest paths will do."""

    def check(path: list[str]) -> None:
        if (length := spaces(board, links_along(board, path))) > board.distance(start, end):
            raise WrongAnswer(
                f"That path is {length}; there is a shorter one. {_clue(board, path)} {hint}".strip()
            )

    return PathTask(
        ask=ask or f"Find the shortest path from {start} to {end}.",
        start=start,
        end=end,
        scene=Scene(board),
        solution=shortest_path(board, start, end),
        check=check,
        **words,
    )


def _clue(board: Map, path: Sequence[str]) -> str:
    """The smallest stretch of a path that can be bettered."""
    stretches = (path[i : i + size] for size in range(2, len(path) + 1) for i in range(len(path) - size + 1))
    weak = next(s for s in stretches if spaces(board, links_along(board, s)) > board.distance(s[0], s[-1]))
    if len(weak) == len(path):
        return f"Try leaving {path[0]} another way."
    return f"Look again between {weak[0]} and {weak[-1]}."


@dataclass(kw_only=True)
class LinksTask(BoardTask):
    """Any number of links."""

    counts_trains: bool = False
    closes: bool = False

    clicks = ("track",)
    how = "Click a link to pick it, and again to let it go. Then press Check."
    by_hand = "Mark the links on the map."

    def __post_init__(self) -> None:
        total = f"{self.status(self.solution)}: " * self.counts_trains
        self.answer = total + listing(self.solution)
        self.blanks = ["Trains"] * self.counts_trains

    def numbers(self, draft: Draft) -> list[int]:
        return [link_named(self.scene.board, name).id for name in draft]

    def options(self, draft: Draft) -> Sequence[str]:
        return [pair(link.cities) for link in self.scene.board.links]

    def label(self, draft: Draft, option: str) -> str:
        return option if self.closes else f"{option} ({link_named(self.scene.board, option).spaces})"

    def name(self, item: Any) -> str:
        return pair((item if isinstance(item, Link) else link_named(self.scene.board, item)).cities)

    def pick(self, draft: Draft, item: Any) -> Draft:
        return _toggled(draft, self.name(item))

    def complete(self, draft: Draft) -> bool:
        return False

    def judge(self, draft: Draft) -> None:
        if not draft:
            raise InvalidAnswer("Pick some links first.")
        self.check(self.numbers(draft))

    def in_words(self, draft: Draft) -> str:
        return ", ".join(sorted(draft))

    def status(self, draft: Draft) -> str:
        trains = f", {count(spaces(self.scene.board, self.numbers(draft)), 'train')}"
        return count(len(draft), "link") + (trains if self.counts_trains else " picked")

    def picture(self, draft: Draft) -> Scene:
        links = self.numbers(draft)
        return self.scene._replace(closed=links) if self.closes else self.scene._replace(drawn=links)


class OneLinkTask(LinksTask):
    how = "Click one link."
    by_hand = "Mark it on the map."

    def pick(self, draft: Draft, item: Any) -> Draft:
        return [self.name(item)]

    def complete(self, draft: Draft) -> bool:
        return True

    def status(self, draft: Draft) -> str:
        return ""


@dataclass(kw_only=True)
class TownsTask(BoardTask):
    clicks = ("city",)
    how = "Click a town to pick it, and again to let it go. Then press Check."
    by_hand = "Circle them on the map."

    def __post_init__(self) -> None:
        self.answer = listing(self.solution)

    def options(self, draft: Draft) -> Sequence[str]:
        return self.scene.board.cities

    def pick(self, draft: Draft, item: Any) -> Draft:
        return _toggled(draft, town_named(self.scene.board, item))

    def complete(self, draft: Draft) -> bool:
        return False

    def judge(self, draft: Draft) -> None:
        if not draft:
            raise InvalidAnswer("Pick some towns first.")
        self.check(draft)

    def in_words(self, draft: Draft) -> str:
        return ", ".join(sorted(draft))

    def status(self, draft: Draft) -> str:
        return f"Picked: {listing(draft) or 'none yet'}"

    def picture(self, draft: Draft) -> Scene:
        return self.scene._replace(inked=dict.fromkeys(draft, "×"), red=set(self.scene.red) - set(draft))
