"""The numbers behind the planner's judgement. They are in points unless a note says otherwise."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Style:
    # What a link costs a plan.
    train: float = 2.4
    claim: float = 3.0
    greed: float = 0.8
    """The share of a link's own points that is set against its cost."""
    grey: float = 0.1
    risk: float = 20.0
    station: float = 9.0
    join: float = 0.5
    """The share of a bonus worth spending to join two networks."""

    # When to claim.
    patience: float = 0.0
    wild: float = 0.25
    crowd: float = 0.01
    """The chance in a turn that one opponent takes a link, over what the tickets explain."""

    # Trains that no ticket needs.
    slack: float = 3.0
    """Trains kept back for detours."""
    missing: float = 1.0
    trail: float = 0.8
    spare_train: float = 1.0
    spare_claim: float = 3.0

    # Cards.
    take: float = 0.9
    take_spare: float = 0.6
    take_wild: float = 0.6

    # Tickets.
    draw_trains: float = 12.0
    draw_turns: float = 9.0
    draw_open: float = 0.0
    """Links that may still be unclaimed when more tickets are drawn."""
    keep_effort: float = 0.7
    keep_trains: float = 4.0
    keep_turns: float = 2.0
    keep_risk: float = 0.02
    pace: float = 4.5
    """The trains that an opponent is expected to lay with each claim."""


AT_TABLE = Style()
ALONE = Style(greed=0.6, train=2.0)
NOVICE = Style(greed=0.2, risk=0, trail=0, spare_train=2.4, spare_claim=0, missing=2, wild=0, draw_trains=25)
"""It takes the shortest way, and claims whatever it can as soon as it can."""
