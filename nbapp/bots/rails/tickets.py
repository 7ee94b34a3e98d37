"""Whether to draw tickets, and which to keep."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp

from nbapp.board.map import Ticket
from nbapp.bots.rails.network import Network
from nbapp.bots.rails.plan import Plan
from nbapp.games.rails.view import View

Choice = tuple[Ticket, ...]


def rank_choices(
    view: View, plan: Plan, choices: Sequence[Choice], turns: float
) -> list[tuple[float, Choice]]:
    """Sets of tickets with what each is worth, best first."""
    ground = plan.ground
    grown: dict[Choice, Network] = {(): plan.network._replace(lost=())}

    def network(tickets: Choice) -> Network:
        if tickets not in grown:
            grown[tickets] = ground.add(network(tickets[:-1]), tickets[-1])
        return grown[tickets]

    def worth(choice: Choice) -> float:
        return _worth(view, plan, choice, network(tuple(sorted(choice, key=lambda t: -t.value))), turns)

    return sorted(((worth(choice), choice) for choice in choices), key=lambda pair: -pair[0])


def _worth(view: View, plan: Plan, choice: Choice, network: Network, turns: float) -> float:
    ground, style = plan.ground, plan.style
    trains, links = ground.length(network.links), len(network.links)
    to_draw = max(trains * 0.15, trains - 0.7 * sum(view.hand.values())) / 2
    chance = (
        _odds((ground.trains - trains - style.keep_trains * min(1, links / 6)) / 1.5 + 2)
        * _odds((turns - links - to_draw - style.keep_turns) / 1.5 + 1)
        * (1 - style.keep_risk) ** links
    )
    at_risk = sum(ticket.value for ticket, _ in network.ways)
    kept = sum(ticket.value for ticket in choice) - 2 * sum(ticket.value for ticket in network.lost)
    return kept - 2 * at_risk * (1 - chance) - style.keep_effort * ground.effort(network.links)


def _odds(margin: float) -> float:
    return 1 / (1 + exp(min(50, -margin)))


def wants_tickets(plan: Plan, turns: float) -> bool:
    style = plan.style
    return (
        len(plan.legs) <= style.draw_open
        and plan.ground.trains - plan.trains >= style.draw_trains
        and turns - len(plan.legs) >= style.draw_turns
    )
