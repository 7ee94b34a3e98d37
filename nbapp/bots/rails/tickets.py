"""Whether to draw tickets, and which to keep."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import exp

from nbapp.board.map import Ticket
from nbapp.bots.rails.network import LinkCosts, PlannedNetwork
from nbapp.bots.rails.plan import Plan
from nbapp.games.rails.settings import RailRules
from nbapp.games.rails.view import RailView

Choice = tuple[Ticket, ...]
MANY_CHOICES = 36


def rank_choices(
    view: RailView, plan: Plan, choices: Sequence[Choice], turns: float
) -> list[tuple[float, Choice]]:
    """Sets of tickets with what each is worth, best first."""
    link_costs = plan.link_costs
    grown: dict[Choice, PlannedNetwork] = {(): plan.network._replace(lost=())}

    def network(tickets: Choice) -> PlannedNetwork:
        if tickets not in grown:
            grown[tickets] = link_costs.add(network(tickets[:-1]), tickets[-1])
        return grown[tickets]

    def worth(choice: Choice) -> float:
        return _worth(view, plan, choice, network(tuple(sorted(choice, key=lambda t: -t.value))), turns)

    if len(choices) > MANY_CHOICES:
        choices = _shortlist(choices, worth)
    return sorted(((worth(choice), choice) for choice in choices), key=lambda pair: -pair[0])


def _shortlist(choices: Sequence[Choice], worth: Callable[[Choice], float]) -> list[Choice]:
    """A deal of both kinds: settle the printed tickets, then the pairs that suit them, then look again."""
    halves = {
        (
            tuple(t for t in choice if t.kind != "random"),
            tuple(t for t in choice if t.kind == "random"),
        ): choice
        for choice in choices
    }
    printed = max(dict.fromkeys(first for first, _ in halves), key=worth)
    pairs = max((half for half in halves if half[0] == printed), key=lambda half: worth(halves[half]))[1]
    return [choice for half, choice in halves.items() if half[0] == printed or half[1] == pairs]


def _worth(view: RailView, plan: Plan, choice: Choice, network: PlannedNetwork, turns: float) -> float:
    link_costs, weights = plan.link_costs, plan.weights
    kept = sum(ticket.value for ticket in choice) - 2 * sum(ticket.value for ticket in network.lost)
    cost = weights.keep_effort * link_costs.effort(network.links)
    cost -= weights.keep_train * link_costs.stats.spare_effort * link_costs.length(network.links)
    return kept - expected_loss(link_costs, network, sum(view.hand.values()), turns) - cost


def expected_loss(link_costs: LinkCosts, network: PlannedNetwork, cards: int, turns: float) -> float:
    """The points that a network's tickets can expect to lose, for want of trains, of time or of a way."""
    weights, trains, links = link_costs.stats.weights, link_costs.length(network.links), len(network.links)
    to_draw = max(trains * 0.15, trains - weights.keep_hand * cards) / 2
    hazard = sum([link_costs.stats.hazards[link] for link in sorted(network.links)])
    chance = (
        logistic((link_costs.trains - trains - weights.keep_trains * min(1, links / 6)) / 1.5 + 2)
        * logistic((turns - links - to_draw - weights.keep_turns) / 1.5 + 1)
        / (1 + weights.keep_risk * hazard)
    )
    return 2 * sum([ticket.value for ticket, _ in network.ways]) * (1 - chance)


def logistic(margin: float) -> float:
    return 1 / (1 + exp(min(50, -margin)))


def wants_tickets(view: RailView, plan: Plan, turns: float) -> bool:
    weights, legs = plan.weights, len(plan.legs)
    trains = plan.link_costs.trains - plan.trains - weights.draw_slack * legs
    if legs > weights.draw_legs or trains < weights.draw_trains:
        return False
    cards = weights.keep_hand * sum(view.hand.values()) - plan.trains
    turns -= legs + max(0, -cards) / 2 + weights.draw_turns
    if turns < 0:
        return False
    per_train = weights.draw_train * plan.link_costs.stats.spare_effort
    gains = sorted(
        value - weights.draw_effort * effort + per_train * more
        if more <= trains and links + max(0, more - max(0, cards)) / 2 <= turns
        else -value
        for value, effort, more, links in plan.drawable_costs
    )
    return _draw_worth(gains, view.rules) > weights.draw_worth + weights.draw_open * legs


def _draw_worth(gains: list[float], rules: RailRules) -> float:
    """The expected best of the tickets offered, and a share of the gain from keeping others too."""
    if not gains:
        return 0
    # Red and blue cards pair in many ways, but those ways share their cities.
    dealt = rules.later_cards if rules.uses_random else rules.later_dealt
    tries, count = 2 * dealt - 1 if rules.uses_random else dealt, len(gains)
    best = sum([gain * ((i + 1) ** tries - i**tries) for i, gain in enumerate(gains)]) / count**tries
    return float(best + (dealt - 1) / 2 * sum([gain for gain in gains if gain > 0]) / count)
