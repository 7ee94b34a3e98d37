"""Five house rules, each as short as a user would write it."""

import nbapp


class Spiteful(nbapp.HouseRule):
    """Every third turn, black blocks one of the player's own tickets."""

    def block(self, view, rng):
        if view.turns % 3:
            return None
        needed = [link for ticket in view.tickets for link in view.links_needed(ticket)]
        free = [link for link in needed if view.is_free(link)]
        return rng.choice(free) if free else None


class PlusTwo(nbapp.HouseRule):
    """A random ticket is worth its path plus 2."""

    def ticket_value(self, map, ticket):
        if ticket.kind == "random":
            return ticket.value + 2
        return None


class ThirtyRounds(nbapp.HouseRule):
    """The game ends after 30 rounds."""

    def is_over(self, view):
        return view.turns >= 30 * len(view.scores)


class Globetrotter(nbapp.HouseRule):
    """15 points to whoever completes most tickets."""

    def bonus(self, view, views):
        done = [sum(one.trains_needed(ticket) == 0 for ticket in one.tickets) for one in views]
        return 15 if done[view.seat] == max(done) > 0 else 0


class SpareTheLast(nbapp.HouseRule):
    """Nobody may steal from the player who has fewest countries."""

    def why_not(self, view, move):
        if move.kind not in ("steal_card", "steal_country"):
            return None
        victim = move.victim if move.kind == "steal_card" else view.owner(move.country)
        if view.scores[victim] == min(view.scores):
            return "Nobody may steal from the player who has fewest countries."
        return None
