from collections import Counter
from statistics import fmean, pstdev

import pytest

from nbapp.analysis.ticket_deck import SPREADS, with_ticket_deck
from nbapp.board.reading import load_map
from nbapp.errors import InputError


@pytest.mark.parametrize("name", ["usa", "europe", "italy"])
@pytest.mark.parametrize("spread", SPREADS)
def test_a_deck_is_valid_truly_priced_and_even(name, spread):
    old = load_map(name)

    new = with_ticket_deck(old, 40, (5, 18), spread, seed=3)

    uses = Counter(city for ticket in new.tickets for city in ticket.cities)
    assert len({ticket.cities for ticket in new.tickets}) == 40
    assert all(5 <= t.value == old.distance(*t.cities) <= 18 and not old.link(*t.cities) for t in new.tickets)
    assert set(uses) == set(old.cities)
    assert max(uses.values()) - min(uses.values()) <= 2
    assert (new.routes, new.places, new.settings) == (old.routes, old.places, old.settings)


def test_the_spread_shapes_the_values():
    values = {s: [t.value for t in with_ticket_deck("usa", 30, (6, 20), s).tickets] for s in SPREADS}

    assert Counter(values["even"]) == dict.fromkeys(range(6, 21), 2)
    assert fmean(values["short"]) + 2 < fmean(values["even"]) < fmean(values["long"]) - 2
    assert pstdev(values["middle"]) < pstdev(values["even"])


def test_the_seed_decides_the_deck():
    assert with_ticket_deck("italy", seed=1) == with_ticket_deck("italy", seed=1) != with_ticket_deck("italy")


def test_a_deck_may_take_every_valid_pair_but_no_more():
    assert len(set(with_ticket_deck("classroom", 49, (1, 99)).tickets)) == 49
    with pytest.raises(InputError, match="has 49 valid tickets"):
        with_ticket_deck("classroom", 50, (1, 99))
    with pytest.raises(InputError, match="0 valid tickets worth 50 to 60"):
        with_ticket_deck("classroom", 5, (50, 60))
