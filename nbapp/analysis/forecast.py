"""Where black will block next, from all that the solo player can know."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from nbapp.analysis.arguments import cities_and_number, rail_view
from nbapp.analysis.black_tickets import TooManyCards, ticket_chances
from nbapp.analysis.house_rules import check_house_rules
from nbapp.analysis.probability import Probability
from nbapp.board.map import Link, Ticket, Track, in_order
from nbapp.bots.rails.house_rules import ban, claim_ban
from nbapp.english import listing, pair
from nbapp.errors import InputError
from nbapp.games.chance import Sampled
from nbapp.games.rails.blocker import Aim, finalists, take_aim
from nbapp.games.rails.detours import Detours, Family, detours, has_free_link, links_along
from nbapp.games.rails.moves import Keep
from nbapp.games.rails.pairing import Pair
from nbapp.games.rails.position import Position
from nbapp.games.rails.supply import Supply
from nbapp.games.rails.view import RailView

if TYPE_CHECKING:
    import pandas as pd

SAMPLES = 1_000
COLUMNS = ("city_a", "city_b", "chance", "low", "high", "of")


class Forecast(NamedTuple):
    chances: dict[Link, Probability]
    """For each free link, the likeliest first. Empty when black has no turn to come."""
    of: str
    """`blocked`; or `eligible`, where the person picks among the links that black's ticket allows."""
    given: str
    """What it takes for granted about this turn, as a sentence."""
    position: Position
    """The board as black will find it."""

    @property
    def title(self) -> str:
        what = (
            "black blocks each link next"
            if self.of == "blocked"
            else "each link is eligible for the next block"
        )
        return f"The {'' if self.exact else 'estimated '}% chance that {what}"

    @property
    def exact(self) -> bool:
        return all(share.exact for share in self.chances.values())


def blocker_forecast(game: Any, *, claim: Any = None, keep: Any = None) -> pd.DataFrame:
    """The chance that black blocks each free link next.

    That depends on this turn, which is taken to change neither board nor tickets unless you say so.

    Parameters
    ----------
    game : Game or View
        A solo game, or a bot's view of one.
    claim : tuple or Move, optional
        A route to claim first: (city, city), (city, city, track) or a claim move.
    keep : Move, optional
        While choosing tickets, the keep move to make first. By default, one that keeps most.

    Returns
    -------
    pandas.DataFrame
        A row for each free link, likeliest first: `city_a`, `city_b`, the `chance` from `low` to `high`, and `of`,
        which is `blocked`, or `eligible` when the player picks. `attrs["given"]` says what is assumed.

    Examples
    --------
    >>> import nbapp
    >>> game = nbapp.new_game("solo", "classroom", seed=1)
    >>> float(nbapp.blocker_forecast(game).chance.sum().round(6))
    1.0
    """
    import pandas as pd

    found = asked(game, claim, keep)
    rows = [(*link.cities, *share, found.of) for link, share in found.chances.items()]
    frame = pd.DataFrame(rows, columns=list(COLUMNS))
    frame.attrs["given"] = found.given
    return frame


def asked(game: Any, claim: Any, keep: Any) -> Forecast:
    """The forecast for a user's arguments."""
    view, track = rail_view(game), None
    if claim is not None:
        if hasattr(claim, "cities") and hasattr(claim, "track"):
            claim = (*claim.cities, claim.track)
        cities, number = cities_and_number(view.map, claim, "A claim is (city, city) or (city, city, track)")
        track = view.map.track(cities, number or 0)
        if number is None:
            twins = view.map.links[track.link].tracks
            track = next((twin for twin in twins if not _why_not(view, twin, None)), track)
    if keep is not None and not isinstance(keep, Keep):
        raise InputError(f"keep is one of the game's keep moves, not {keep!r:.60}.")
    return forecast(view, track, keep.tickets if keep else None)


def forecast(view: RailView, claim: Track | None = None, keep: Sequence[Ticket] | None = None) -> Forecast:
    rules, position, tickets = view.rules, view.position, view.tickets
    if not rules.blocker or view.supply is None:
        raise InputError("Only the solo game has a blocker to forecast.")
    check_house_rules(view, "blocker_forecast")
    if reason := _why_not(view, claim, keep):
        raise InputError(reason)
    of, supply = "eligible" if rules.segment == "player" else "blocked", view.supply.copy()
    if view.aim:
        eligible = _shares(position, _link_chances(view.aim, rules.segment, tickets))
        return Forecast(eligible, of, "Black has drawn, and the choice is yours.", position)
    assumed = []
    if view.offer:
        kept = _kept(view, keep)
        supply.take_back(view.offer, kept)
        tickets += tuple(kept)
        assumed.append(f"keep {listing(pair(ticket.cities) for ticket in kept) or 'no ticket'}")
    if claim:
        position = position.claim(0, claim)
        assumed.append(f"claim {pair(claim.cities)}")
    elif not view.offer or view.offer.first:
        assumed.append("leave the tunnel" if view.tunnel else "draw train cards")
    given = f"If you {', then '.join(assumed)}"
    if view.step is None:
        return Forecast({}, of, "The game is over.", position)
    if view.turns_left == 1 or (position.trains[0] <= rules.end_trains and not rules.last_round):
        return Forecast({}, of, f"{given}, the game ends before black's turn.", position)
    try:
        drawn, samples = ticket_chances(position, supply), 0
    except TooManyCards:
        drawn, samples = _sampled(position, supply), SAMPLES
    aims = ((Aim(position, t, detours(position, t, rules.occupied)), chance) for t, chance in drawn.items())
    anywhere = [(Aim(position, None, None), 1.0)]
    weights = _weights(aims if drawn else anywhere, rules.segment, tickets)
    return Forecast(_shares(position, weights, samples if drawn else 0), of, f"{given}.", position)


def _kept(view: RailView, keep: Sequence[Ticket] | None) -> Sequence[Ticket]:
    """By default, a legal choice that keeps most."""
    if keep is not None or view.offer is None:
        return keep or ()
    return max((kept for kept in view.offer.choices() if not ban(view, Keep(kept))), key=len, default=())


def _why_not(view: RailView, claim: Track | None, keep: Sequence[Ticket] | None) -> str | None:
    if keep is not None:
        if view.offer is None:
            return "You are not choosing tickets, so there is nothing to keep."
        if reason := view.offer.why_not(keep) or ban(view, Keep(tuple(keep))):
            return reason
    if claim is None:
        return None
    at_tunnel = view.tunnel is not None and view.tunnel.track == claim
    if not (view.step == "turn" or at_tunnel or (view.offer and view.offer.first)):
        return f"You cannot claim {pair(claim.cities)} before black's next block."
    if reason := view.position.why_not_claim(0, claim):
        return reason
    if at_tunnel or "why_not" not in view.rules.house.hooks:
        return None
    return claim_ban(view._replace(tickets=view.tickets + tuple(_kept(view, keep))), claim)


def _sampled(position: Position, supply: Supply) -> dict[Pair, float]:
    """Black's own draw, tried many times on copies of the decks."""
    chance, drawn = Sampled(random.Random(0)), Counter[Pair]()
    if not take_aim(position, supply.copy(), chance, []).ticket:
        return {}
    while drawn.total() < SAMPLES:
        decks = supply.copy()
        while not has_free_link(position, ticket := decks.draw_for_black(chance, [])):
            pass
        drawn[in_order(ticket)] += 1
    return {ticket: times / SAMPLES for ticket, times in drawn.items()}


def _weights(aims: Iterable[tuple[Aim, float]], segment: str, tickets: Sequence[Ticket]) -> dict[int, float]:
    weights: dict[int, float] = defaultdict(float)
    for aim, chance in aims:
        for link, share in _link_chances(aim, segment, tickets).items():
            weights[link] += chance * share
    return weights


def _shares(position: Position, weights: Mapping[int, float], samples: int = 0) -> dict[Link, Probability]:
    chances = {
        link: min(1.0, weights.get(link.id, 0.0)) for link in position.map.links if position.is_free(link.id)
    }
    return {
        link: Probability.sampled(chances[link], samples) if samples else Probability.known(chances[link])
        for link in sorted(chances, key=lambda link: -round(chances[link], 12))
    }


def _link_chances(aim: Aim, segment: str, tickets: Sequence[Ticket]) -> Mapping[int, float]:
    """For one ticket, as `blocker.pick` would choose."""
    if segment == "random" and aim.paths:
        return _along_paths(aim.paths)
    links = set(aim.links())
    if links and segment in ("meanest", "kindest"):
        links = {track.link for track in finalists(aim, segment, tickets)}
    return {link: 1 if segment == "player" else 1 / len(links) for link in links}


def _along_paths(paths: Detours) -> dict[int, float]:
    """Each tied path is as likely as another, and then each of its free links."""
    found: dict[int, float] = defaultdict(float)
    for family in paths.families:
        for link, free, number in _crossings(paths.position, family):
            found[link] += number / (paths.count * free)
    return found


def _crossings(position: Position, family: Family) -> Iterator[tuple[int, int, int]]:
    """A free link, a number of free links, and how many paths have both. Counted, as there may be billions."""
    stem, tree = family
    board = position.map
    on_stem = list(filter(position.is_free, links_along(board, [board.cities[city] for city in stem])))
    cities = {stem[-1], *(city for link in tree.links(stem[-1]) for city in board.links[link].ends)}
    steps = [
        (city, *step) for city in sorted(cities, key=tree.distance.__getitem__) for step in tree.steps(city)
    ]
    before, after = (defaultdict[int, Counter[int]](Counter) for _ in range(2))
    before[stem[-1]][len(on_stem)] = after[tree.root][0] = 1
    for city, onward, link in steps:
        for free, number in after[onward].items():
            after[city][free + position.is_free(link)] += number
    for link in on_stem:
        yield from ((link, len(on_stem) + free, number) for free, number in after[stem[-1]].items())
    for city, onward, link in reversed(steps):
        for free, number in before[city].items():
            before[onward][free + position.is_free(link)] += number
            if position.is_free(link):
                yield from ((link, free + 1 + more, number * ways) for more, ways in after[onward].items())
