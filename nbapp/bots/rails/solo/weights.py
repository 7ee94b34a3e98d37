"""The weights of the solo search, in points unless a note says otherwise.

They were tuned together on USA with printed tickets, by playing each deal with every weight nudged one way and
then the other (simultaneous perturbation), and checked on the other maps and with random tickets.
"""

from typing import NamedTuple


class SoloWeights(NamedTuple):
    # The effort of a link, by which ways are found.
    claim: float = 5.50
    train: float = 4.34  # for each space
    greed: float = 0.37  # the share of its points that is let off
    risk: float = 144  # times its hazard
    held: float = 1.32  # off for each card in hand that suits it
    station: float = 30  # for crossing black's link by a new station
    spread: float = 0.35  # the share of later blocks that may fall on any free link

    # What is lost with a link, and the turns for which it is at risk.
    detour: float = 3.33  # for having to go round
    detour_effort: float = 0.50  # more, as a share of the extra effort
    cut_off: float = 0.16  # the least chance of finding no way round
    spare_reach: float = 1.75  # the trains of a detour that each spare train seems to pay for
    shared: float = 5.34  # the trains of a detour that the rest of the network provides
    swing: float = 0.46  # the share of its tickets' swing that is lost when there is none
    extra_stake: float = 0.31  # the share of its own points, when no ticket needs it
    wait: float = 0.61  # the turns at risk, for each turn of work up to its claim
    wait_card: float = 1.16  # the turns of work for each card lacking

    # Trains that have no track in view, and time.
    idle: float = 3.18  # for each, while it may yet serve a ticket or a detour
    idle_least: float = 0.74  # what an extra track must beat
    idle_lost: float = 1.17  # the trains that will never be laid
    idle_claims: float = 0.24  # the claims that each will take
    spare_turn: float = 1.10
    late: float = 11.96  # for each turn that the plan lacks
    margin: float = 0.49  # the turns that tickets need in hand, while cards are lacking
    doubt: float = 0.43  # the doubt in the turns needed, over the root of those spent drawing

    # Tickets yet to be drawn.
    branch_claim: float = 1.59  # for each link of a branch to a new city
    branch_train: float = 2.10  # for each of its trains, less its points
    branch_risk: float = 21  # times its hazard
    branch_trains: float = 1.07  # the share of the spare trains that a branch may take
    branch_turns: float = 1.35  # the turns for each of its trains
    bonus_lost: float = 0.17  # the share of the one network bonus that a hopeless ticket is charged
    others: float = 0.57  # the share of their gain that comes from keeping more than the best
    future: float = 0.57  # the share of a draw's gain that a plan is credited with
    reserve: float = 4.26  # the spare turns that will not go on draws
    fading: float = 0.22  # how fast further draws gain less
    keep: float = -1.96  # for each ticket kept

    # A draw of tickets must promise this much.
    draw: float = 1.01
    draw_random: float = 6.5  # more for red and blue cards, whose many pairings flatter them
    draw_urgency: float = 6.07  # more, times the urgency of all the links
    draw_hurried: float = 9.65  # more, when the spare turns are fewer than
    draw_turns: float = 4.17  # so many
    draw_trains: float = 0.35  # less for each spare train

    # A link's urgency is the chance that black takes it next, times these shares of what would be lost.
    searched_loss: float = 0.48  # as the search found, by planning without it
    estimated_loss: float = 0.20
    # It is claimed before all the cards are in hand only if its urgency outweighs these.
    patience: float = 0.14
    extra_patience: float = 0.78  # when no ticket needs it
    wild: float = 0.74  # for each locomotive spent
    borrow: float = 0.31  # for each card meant for another track

    # The want of a colour starts from 1. A face-up card is taken if that beats the want of a blind one.
    take_urgent: float = 0.77  # times a track's urgency, over the cards that it lacks
    take_grey: float = 0.59  # off for a grey track
    take_extra: float = 0.47  # the share left for a track that no ticket needs
    take: float = 0.47  # a blind card's want
    take_blind: float = 0.18  # more for that, as a share of all the wants
    take_wild: float = -0.20  # a face-up locomotive's want
    take_wild_near: float = 1.42  # more for that, over the cards still to draw
    take_wild_urgent: float = 0.82  # and as `take_urgent`


WEIGHTS = SoloWeights()
