import math
from statistics import stdev

import numpy as np
import pandas as pd
import pytest

from nbapp.analysis.comparison import compare
from nbapp.analysis.intervals import Totals, t_quantile
from nbapp.analysis.summary import with_interval
from nbapp.errors import InputError


def table(measure="score", **groups):
    """Each group is a list of deals, and each deal a value or a list of them."""
    rows = [
        (seed, bot, value)
        for bot, deals in groups.items()
        for seed, values in enumerate(deals)
        for value in np.atleast_1d(values)
    ]
    return pd.DataFrame(rows, columns=["seed", "bot", measure])


A, B = [90, 120, 70, 105, 99], [95, 124, 78, 106, 107]
HALF = 2.776445 / math.sqrt(5)
"""Of a t interval from five values, in standard deviations."""


@pytest.mark.parametrize(
    ("degrees", "level", "printed"),
    [(1, 0.95, 12.706), (2, 0.95, 4.303), (30, 0.95, 2.042), (10**6, 0.95, 1.96), (9, 0.99, 3.25)],
)
def test_t_agrees_with_the_printed_tables(degrees, level, printed):
    assert t_quantile(degrees, level) == pytest.approx(printed, abs=5e-4)


def test_a_difference_is_a_paired_t_interval():
    a, b = compare(table(a=A, b=B)).itertuples()

    assert (a.low, a.high) == pytest.approx((96.8 - HALF * stdev(A), 96.8 + HALF * stdev(A)))
    spread = HALF * stdev([5, 4, 8, 1, 8])
    assert (b.difference_low, b.difference_high) == pytest.approx((5.2 - spread, 5.2 + spread))
    assert math.isnan(a.difference)
    assert compare(table(a=A, b=B), baseline="b").difference[0] == pytest.approx(-5.2)


def test_more_rows_from_the_same_deals_are_no_more_evidence():
    once, thrice = table(a=A, b=B), table(a=[[n] * 3 for n in A], b=[[n] * 3 for n in B])

    pd.testing.assert_frame_equal(compare(thrice), compare(once))


def test_only_the_deals_that_both_played_are_paired():
    assert compare(table(a=[*A, 1000], b=B)).difference[1] == pytest.approx(5.2)


def test_groups_with_no_deal_in_common_get_the_wider_unpaired_interval():
    apart = table(a=A, b=B).assign(seed=range(10))
    row = compare(apart).iloc[1]

    assert row.difference == pytest.approx(5.2)
    assert row.difference_low < 5.2 - 2.306 * math.hypot(stdev(A), stdev(B)) / math.sqrt(5)


def test_winning_every_game_is_not_certainty():
    winner, loser = compare(table("won", a=[1] * 20, b=[0] * 20), measure="won").itertuples()

    assert (winner.low, winner.high) == pytest.approx((0.82, 1), abs=0.01)
    assert (loser.difference_low, loser.difference_high) == pytest.approx((-1, -0.66), abs=0.01)


@pytest.mark.parametrize("value", [0, 7, 0.1])
def test_an_amount_that_never_varied_is_not_certainty(value):
    a, b = compare(table(a=[value] * 10, b=[value + 3] * 10)).itertuples()

    assert (a.low, a.high) == pytest.approx((value - 0.369, value + 0.369), abs=0.001)
    assert (b.difference_low, b.difference_high) == pytest.approx((2.631, 3.369), abs=0.001)


def test_one_deal_has_no_interval():
    assert compare(table(a=[[1, 2]], b=[5]))[["low", "difference_high"]].isna().all(axis=None)


def test_a_running_tally_agrees_with_the_table_on_uneven_deals():
    deals, tally = [[1, 5], [2], [9, 9, 4], [3]], Totals()
    for deal in deals:
        tally.add(sum(deal), len(deal))

    assert tally.estimate(False) == pytest.approx(
        compare(table(a=deals))[["mean", "low", "high"]].iloc[0].tolist()
    )


@pytest.mark.parametrize("share", [False, True])
def test_intervals_cover_the_truth_19_times_in_20_when_deals_are_lucky(share):
    rng, covered = np.random.default_rng(1), 0
    for _ in range(1000):
        tally = Totals()
        for luck, rows in zip(rng.beta(1, 3, 40), rng.integers(2, 7, 40), strict=True):
            tally.add(rng.binomial(rows, luck), int(rows))
        found = tally.estimate(share)
        covered += found.low <= 0.25 <= found.high

    assert 930 <= covered <= 970


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "bott"}, "mean 'bot'"),
        ({"measure": "bot"}, "numbers"),
        ({"baseline": "c"}, "no group called 'c'"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(InputError, match=message):
        compare(table(a=A, b=B), **options)


def test_wording():
    assert with_interval((91.23, 88.01, 94.4)) == "91.2 (88.0 to 94.4)"
    assert with_interval((0.541, 0.49, 0.59), share=True) == "54% (49 to 59)"
    assert with_interval((0.08, 0.03, 0.12), share=True, signed=True) == "+8 percentage points (+3 to +12)"
    assert with_interval((-0.001, -0.1, 0.1), signed=True) == "+0.00 (-0.10 to +0.10)"
    assert with_interval((0, 0, 0.0004)) == "0.0000 (0.0000 to 0.0004)"
