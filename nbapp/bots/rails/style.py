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
    tunnel: float = 0.6
    ferry: float = 0.5
    near: float = 0.0
    gap: float = 0.0
    take_wild_many: float = 0.0
    join: float = 0.6
    """The share of a bonus worth spending to join two networks."""

    # When to claim.
    patience: float = 0.0
    spare_patience: float = 0.0
    first: float = 0.1
    itch: float = 0.0
    handful: float = 12.0
    long: float = 0.0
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
    take: float = 0.5
    take_blind: float = 0.1
    take_near: float = 0.5
    take_many: float = 0.03
    take_grey: float = 0.3
    take_spare: float = 0.7
    take_wild: float = 0.9

    # Tickets.
    draw_trains: float = 5.0
    draw_slack: float = 1.0
    draw_legs: float = 2.5
    draw_train: float = 0.5
    draw_effort: float = 0.8
    draw_worth: float = 8.0
    draw_turns: float = 3.0
    draw_open: float = 1.0
    keep_effort: float = 0.7
    keep_trains: float = 4.0
    keep_turns: float = 2.0
    keep_risk: float = 0.5
    keep_train: float = 0.2
    keep_hand: float = 0.7
    useful: float = 0.8
    pace: float = 4.5
    """The trains that an opponent is expected to lay with each claim."""


DUEL = Style(
    train=2.452, claim=3.019, greed=1.021, grey=0.213, risk=18.208, station=12, tunnel=1, ferry=0.6, near=0.032, gap=0.036, take_wild_many=0.484, join=1, patience=0.35, spare_patience=0.03, first=0.477, long=0.049, wild=0.368, crowd=0.002, slack=0.77, missing=1.579, trail=0.396, spare_train=0.783, spare_claim=6.709, take=0.162, take_blind=0.242, take_near=0.292, take_many=0.124, take_grey=0.645, take_spare=0.483, take_wild=0.624, keep_effort=0.81, keep_trains=8.302, keep_turns=-0.452, keep_risk=0.695, keep_train=0.2, keep_hand=0.761, useful=0.914, pace=3.663, draw_worth=11
)
CROWD = DUEL
ALONE = Style(
    train=2.673, claim=3.071, greed=0.614, grey=0.14, risk=40.024, station=12.0, tunnel=1.0, ferry=0.6, near=0, gap=0, take_wild_many=0.724, join=1.311, patience=0.319, spare_patience=0.176, first=0.626, long=0.02, wild=0.228, crowd=0.002, slack=3.492, missing=1.236, trail=0.524, spare_train=1.129, spare_claim=8.335, take=0.352, take_blind=0.272, take_near=0.8, take_many=0.117, take_grey=0.954, take_spare=0.423, take_wild=0.709, draw_trains=5.355, draw_slack=1.876, draw_legs=5.105, draw_train=0.564, draw_effort=0.787, draw_worth=1.44, draw_turns=4.406, draw_open=1.218, keep_effort=0.673, keep_trains=2.965, keep_turns=-2.796, keep_risk=0.17, keep_train=-0.044, keep_hand=0.493, useful=0.765, pace=3.97
)
NOVICE = Style(greed=0.2, risk=0, trail=0, spare_train=2.4, spare_claim=0, missing=2, wild=0, draw_worth=15)
"""It takes the shortest way, and claims whatever it can as soon as it can."""


def style_for(players: int) -> Style:
    return ALONE if players == 1 else DUEL if players == 2 else CROWD
