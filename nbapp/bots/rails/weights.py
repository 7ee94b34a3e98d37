"""The weights of the planner's heuristics, in points unless a note says otherwise.

They were tuned by playing sets of them against each other on several maps. None belongs to one map.
"""

from dataclasses import dataclass, replace
from functools import cache


@dataclass(frozen=True, eq=False)
class Weights:
    # The effort of a link.
    claim: float = 3.42  # for the turn that claims it
    train: float = 2.46  # for each card that it takes
    grey: float = 0.14  # saved on each card, when more than one colour will do
    tunnel: float = 1.0  # the extra cards expected
    ferry: float = 0.6  # the extra cards that each locomotive asked for is as good as
    greed: float = 0.98  # the share of its own points that is set against its effort
    risk: float = 24.4  # times its hazard
    station: float = 12.0  # for crossing another's link by a new station
    join: float = 0.91  # the share of the one network bonus that is worth spending on it

    # Hazard: the chance of losing a link before the next turn.
    crowd: float = 0.002  # for any link, over what the tickets explain
    near: float = 0.047  # for each of its cities that an opponent has reached
    gap: float = 0.046  # more still, when opponents have reached both

    # A link is claimed before all the cards are in hand only if hazard times stake outweighs these.
    # Cards in hand keep every choice open and give nothing away.
    patience: float = 0.42  # for a link that the tickets need
    spare_patience: float = 0.14  # for one that they do not
    first: float = 0.44  # more for that, while the tickets still need others
    wild: float = 0.34  # for each locomotive spent
    long: float = 0.057  # in its favour, for each space

    # The worth of a track that no ticket needs: its points, with these.
    spare_claim: float = 5.65  # off for the turn
    spare_train: float = 0.71  # off for each train
    missing: float = 1.68  # off for each card not in hand
    trail: float = 0.36  # on for each space that lengthens the line, when the longest path scores 10
    slack: float = 0.8  # trains kept back for detours

    # The want of a colour starts from 1. A face-up card is taken if that beats the want of a blind one.
    take_near: float = 0.14  # over the cards that a track lacks
    take_many: float = 0.16  # times them
    take_grey: float = 0.47  # off for a grey track
    take_spare: float = 0.57  # the share left for a track that no ticket needs
    take: float = 0.23  # a blind card's want
    take_blind: float = 0.22  # more for that, as a share of all the wants
    take_wild: float = 0.22  # a face-up locomotive's want, over the cards still to draw
    take_wild_many: float = 0.34  # more for that, however many they are

    # Drawing tickets.
    draw_legs: float = 3.17  # the most links that may still be unclaimed
    draw_trains: float = 6.66  # the fewest trains to spare
    draw_slack: float = 0.85  # trains kept back for each unclaimed link
    draw_turns: float = 2.65  # turns kept back
    draw_effort: float = 0.89  # the share of a new ticket's effort that counts against it
    draw_train: float = 0.2  # the share of its trains' usual effort that is let off
    draw_worth: float = 13.03  # the least that a draw must promise
    draw_open: float = 0.85  # more for each unclaimed link

    # Keeping tickets.
    keep_effort: float = 0.69  # as `draw_effort`
    keep_train: float = 0.4  # as `draw_train`
    keep_trains: float = 7.5  # trains kept back
    keep_turns: float = -1  # turns kept back
    keep_risk: float = 1.15  # the odds against finishing, over the sum of the hazards
    keep_hand: float = 0.8  # the share of the hand that will be of use

    # How soon an opponent can end the game.
    pace: float = 4.42  # the trains that it lays with a claim
    useful: float = 0.93  # the share of its hand that is of use


TWO_PLAYERS = Weights()
# fmt: off
MANY_PLAYERS = Weights(
    claim=2.63, train=2.94, grey=0.23, risk=4.31,
    near=0.016, gap=0.032,
    patience=0.56, spare_patience=0.2, first=0.51, wild=0.4, long=0.065,
    spare_claim=6.63, spare_train=0.7, missing=1.09, trail=0.52, slack=0.18,
    take_near=0.17, take_many=0.15, take_grey=0.74, take_spare=0.66, take=0.19, take_blind=0.21,
    take_wild=0.31, take_wild_many=0.4,
    draw_legs=0.22, draw_trains=8.88, draw_slack=0.68, draw_turns=4.4, draw_effort=1.17, draw_train=0.41,
    draw_worth=13.17, draw_open=1.61,
    keep_effort=0.75, keep_train=0.47, keep_trains=6.82, keep_turns=-1.73, keep_risk=1.22, keep_hand=0.53,
    pace=4.5, useful=0.99,
)
SOLO = Weights(
    claim=3.07, train=2.67, greed=0.61, risk=40.02, join=1.31,
    near=0, gap=0,
    patience=0.32, spare_patience=0.18, first=0.63, wild=0.23, long=0.02,
    spare_claim=8.34, spare_train=1.13, missing=1.24, trail=0.52, slack=3.49,
    take_near=0.8, take_many=0.12, take_grey=0.95, take_spare=0.42, take=0.35, take_blind=0.27,
    take_wild=0.71, take_wild_many=0.72,
    draw_legs=5.11, draw_trains=5.36, draw_slack=1.88, draw_turns=4.41, draw_effort=0.79, draw_train=0.56,
    draw_worth=1.44, draw_open=1.22,
    keep_effort=0.67, keep_train=-0.04, keep_trains=2.96, keep_turns=-2.8, keep_risk=0.17, keep_hand=0.49,
)
NOVICE = Weights(
    claim=0.5, greed=0.2, risk=0,
    patience=0, spare_patience=0, wild=0.1,
    spare_claim=0, spare_train=2.4, trail=0, slack=3,
    keep_effort=0.5, draw_worth=8,
)
"""It takes the shortest way, and claims whatever it can as soon as it can."""
BEGINNER = Weights(
    claim=0, greed=-0.5, risk=0, join=0,
    patience=0, spare_patience=0, first=9, wild=0,
    spare_claim=0, spare_train=3, trail=1.5, slack=45,
    draw_legs=0, draw_trains=15, draw_worth=4,
    pace=0.1, useful=0,
)
"""It shies from long routes, spends its locomotives at once, and never looks at an opponent's trains."""
# fmt: on


def weights_for(players: int) -> Weights:
    return SOLO if players == 1 else TWO_PLAYERS if players == 2 else MANY_PLAYERS


@cache
def collector_weights(players: int) -> Weights:
    """The planner's, but readier to draw tickets, and hopeful about the time that is left."""
    # fmt: off
    return replace(
        weights_for(players),
        patience=0.3,
        draw_legs=3, draw_trains=6, draw_slack=1.2, draw_turns=0.5, draw_effort=0.7, draw_train=0.56,
        draw_worth=2.5, draw_open=1,
        pace=4, useful=0.7,
    )
    # fmt: on
