"""Why black blocked where it did, told in stages. It is worked out only when someone looks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from nbapp.board.map import Ticket, Track
from nbapp.english import count, listing, pair
from nbapp.games.game import Game
from nbapp.games.history import Node
from nbapp.games.protocol import Event, Pass
from nbapp.games.rails.blocker import Aim
from nbapp.games.rails.detours import Detours, Path, detours, links_along
from nbapp.games.rails.position import Position
from nbapp.games.rails.scoring import ways_to_finish
from nbapp.games.rails.settings import RailRules

MOST_PASSED = 4
"""Passed-over paths that get a stage each; there can be thousands."""

_CHOOSERS = {
    "random": "picked at random",
    "player": "which you picked",
    "meanest": "the worst for your tickets",
    "kindest": "the best for your tickets",
}


class Stage(NamedTuple):
    title: str
    text: str
    cities: Sequence[str] = ()
    """To ring."""
    path: Sequence[int] = ()
    """Links to light."""
    crossed: Sequence[int] = ()
    """Links whose trains are in the way."""
    choices: Sequence[int] = ()
    track: Track | None = None
    detour: Sequence[int] = ()
    """The links that the player's tickets need now."""


class Story(NamedTuple):
    before: Position
    after: Position
    stages: list[Stage]
    chosen: int
    """The stage at which the train goes down."""


def block_story(game: Game, node: Node, seat: int | None = 0) -> Story:
    """The story of the block in a node's events. An onlooker is not told the player's tickets."""
    view = game.history.state_at(node).view(seat, ())
    event = next(event for event in node.events if event["type"] == "block")
    rules = game.rules
    if rules.segment == "player" and isinstance(node.move, Pass):  # a house rule banned every choice
        rules = replace(rules, segment="random")
    return tell_block(view.position, event, rules, view.tickets)


def tell_block(after: Position, event: Event, rules: RailRules, tickets: Sequence[Ticket]) -> Story:
    if event["cities"] is None:
        return Story(
            after,
            after,
            [Stage("No free link.", "Every link holds a train, so black spent one on nothing.")],
            0,
        )
    board, track = after.map, after.map.track(event["cities"], event["track"])
    before, ticket = after.unblock(track), event["ticket"] or ()
    stages = [
        Stage("Ticket skipped.", f"No path for {pair(cities)} has a free link, so black drew again.", cities)
        for cities in event["skipped"][-MOST_PASSED:]
    ]
    paths = detours(before, ticket, rules.occupied) if ticket else None
    path = links_along(board, event["path"]) if paths else []
    choices = Aim(before, None, paths).links()
    if paths:
        stages += _search(before, ticket, paths, event["path"], rules)
        one_path = rules.segment == "random"
        choices = [link for link in path if before.is_free(link)] if one_path else choices
        stages.append(
            Stage(
                "Its choices.",
                _choices(before, event["path"], paths, choices, one_path),
                ticket,
                path,
                choices=choices,
            )
        )
    elif event["fallback"] == "house_rule":
        stages.append(Stage("House rule.", f"Black drew no ticket: {event['rule']} chose its link."))
    else:
        stages.append(
            Stage(
                "No ticket.",
                "No ticket that black could draw has a free link on its way, so any free link would do.",
                choices=choices,
            )
        )
    how = _CHOOSERS[rules.segment] if len(choices) > 1 else "the only free link"
    if event["fallback"] == "house_rule":
        how = "chosen by the house rule"
    twin = " It is a double: black takes one track, and the other stays open to you." * event["twin_open"]
    stages.append(Stage("Blocked.", f"{pair(track.cities)}, {how}.{twin}", ticket, path, track=track))
    cost = [_cost(before, after, track, tickets, rules)] if tickets else []
    return Story(before, after, stages + cost, len(stages) - 1)


def _search(
    position: Position, ticket: Sequence[str], paths: Detours, taken: Sequence[str], rules: RailRules
) -> Iterator[Stage]:
    board = position.map
    start, end = map(board.city, ticket)
    tree = board.tree(end)
    yield Stage("Ticket.", f"Black drew {pair(ticket)}.", ticket)
    shortest = paths.spaces == tree.distance[start]  # then name the one that black goes on to take
    first = ", ".join(taken if shortest else (board.cities[city] for city in next(tree.paths(start))))
    tied = f"{tree.ways[start]:,} paths tie; one is " if tree.ways[start] > 1 else ""
    yield Stage(
        "Shortest path.",
        f"{count(tree.distance[start], 'space')}: {tied}{first}.",
        ticket,
        sorted(tree.links(start)),
    )
    strict = rules.occupied == "any" and not paths.fell_back
    if paths.fell_back:
        yield Stage(
            "No free path.",
            "Every path holds a train somewhere, so black settles for the shortest with a free link.",
            ticket,
        )
    passed = list(islice(passed_over(position, ticket, paths.spaces, strict), MOST_PASSED + 1))
    for path in passed[:MOST_PASSED]:
        links = links_along(board, path)
        crossed = [link for link in links if not position.is_free(link)]
        spaces = count(sum(board.lengths[link] for link in links), "space")
        yield Stage(
            "Passed over.",
            f"{', '.join(path)} ({spaces}): {_occupants(position, crossed)}.",
            ticket,
            links,
            crossed,
        )
    if len(passed) > MOST_PASSED:
        yield Stage("And more.", f"Further paths of up to {paths.spaces} spaces were occupied too.", ticket)
    if not passed:
        rule = "it holds a train" if strict else "every link of it holds a train"
        yield Stage(
            "Nothing passed over.",
            f"Black passes over a path only when {rule}.",
            ticket,
            sorted(tree.links(start)),
        )


def passed_over(position: Position, ticket: Sequence[str], spaces: int, strict: bool) -> Iterator[Path]:
    """The occupied paths that are no longer than the one taken, shortest first.

    When `strict`, one train makes a path occupied; otherwise it takes one on every link.
    """
    board = position.map
    start, end = map(board.city, ticket)
    tree = board.tree(end)
    if spaces == tree.distance[start]:  # only ties, so no search is needed
        tied = (tuple(board.cities[city] for city in path) for path in islice(tree.paths(start), 200))
        found: Iterator[Sequence[str]] = tied
    else:
        import networkx as nx

        held = [link.cities for link in board.links if not position.is_free(link.id)]
        graph = board.graph if strict else board.graph.edge_subgraph(held).copy()
        found = islice(nx.shortest_simple_paths(graph, *ticket, weight="spaces"), 40)
    for path in found:
        links = links_along(board, path)
        if sum(board.lengths[link] for link in links) > spaces:
            return
        if not (all if strict else any)(map(position.is_free, links)):
            yield tuple(path)


def _occupants(position: Position, links: Sequence[int]) -> str:
    board, parts = position.map, []
    for mask, whose in ((position.held[0], "your trains hold"), (position.black, "black holds")):
        if held := [pair(board.links[link].cities) for link in links if board.links[link].mask & mask]:
            parts.append(f"{whose} {listing(held)}")
    return "; ".join(parts)


def _choices(
    position: Position, path: Sequence[str], paths: Detours, links: Sequence[int], one_path: bool
) -> str:
    names = [pair(position.map.links[link].cities) for link in links]
    free = listing(names, "or") if len(names) <= 8 else f"any of {len(names)} free links"
    if paths.count > 1 and not one_path:
        return f"{paths.count:,} paths of {paths.spaces} spaces tie. On them it could block {free}."
    drawn = f", drawn from {paths.count:,} that tie" * (paths.count > 1)
    held = [
        pair(position.map.links[i].cities) for i in links_along(position.map, path) if not position.is_free(i)
    ]
    taken = f" There is already a train on {listing(held)}." * bool(held)
    return (
        f"It took {', '.join(path)} ({count(paths.spaces, 'space')}{drawn}), and could block {free}.{taken}"
    )


def _cost(
    before: Position, after: Position, track: Track, tickets: Sequence[Ticket], rules: RailRules
) -> Stage:
    if banning := rules.house.hooks.get("why_not"):
        text = f"Not known: the house rule {banning[0].name} may ban the ways round."
        return Stage("Cost to you.", text, track=track)
    sentences, cities, detour = list[str](), list[str](), list[int]()
    for ticket, old, new in zip(
        tickets, ways_to_finish(before, 0, tickets), ways_to_finish(after, 0, tickets), strict=True
    ):
        if old and (new is None or new[0] > old[0]):
            change = f"now needs {count(new[0], 'train')}, up from {old[0]}" if new else "is cut off"
            sentences.append(f"{pair(ticket.cities)} {change}.")
            cities += ticket.cities
            detour += new[1] if new else []
    return Stage(
        "Cost to you.",
        " ".join(sentences) or "None: no ticket of yours needs more trains.",
        cities,
        track=track,
        detour=detour,
    )
