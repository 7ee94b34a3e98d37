import json
from itertools import combinations, product

import pytest

from nbapp import load_map
from nbapp.analysis import odds as module
from nbapp.analysis.odds import DEALS, dead_chance, dead_deals, odds
from nbapp.analysis.probability import Probability
from nbapp.cli import main
from nbapp.games.rails.pairing import Offer
from tests.analysis.small_maps import drawn, scattered


def by_listing(board, cards, wanted):
    """A deal is dead when the player would have no legal choice."""
    hands = list(combinations(board.cities, min(cards, len(board.cities))))
    offers = [Offer(board, (), red, blue, 0, wanted, wanted) for red, blue in product(hands, hands)]
    return sum(next(offer.pairings(), None) is None for offer in offers), len(offers)


@pytest.mark.parametrize(
    ("cities", "extra"), [(2, 0), (3, 0), (4, 0), (5, 2), (6, 0), (6, 15), (7, 4), (7, 14)]
)
@pytest.mark.slow
def test_dead_deals_match_a_list_of_every_deal(cities, extra):
    board = scattered(cities + extra, cities, extra)
    for deal in DEALS.values():
        assert dead_deals(board, deal.cards, deal.wanted) == by_listing(board, deal.cards, deal.wanted)


def test_a_pair_repeated_within_a_deal_counts_once():
    # Red A + blue C and red C + blue A are the only valid pairs, and they are the same ticket.
    board = drawn("A-B 1, B-C 1")
    assert (dead_deals(board, 3, 1), dead_deals(board, 3, 2)) == ((0, 1), (1, 1))


@pytest.mark.slow
def test_about_two_in_a_hundred_three_ticket_deals_are_dead_on_usa():
    table = odds("usa")
    assert table.value["dead_three_ticket"] == pytest.approx(0.02, abs=0.001)
    assert table.exact.all()
    # From a separate listing of all 50,979,600 deals, which is too slow to repeat here.
    assert [dead_deals(load_map("usa"), 3, wanted)[0] for wanted in (1, 2, 3)] == [37, 11_537, 989_582]
    assert table.low.equals(table.high)


def test_the_mean_is_of_valid_pairs_in_spaces_or_links():
    board = drawn("A-B 1, B-C 2, C-D 4")
    assert odds(board).value["mean_value"] == pytest.approx((3 + 7 + 6) / 3)
    assert odds(board, "links").value["mean_value"] == pytest.approx((2 + 3 + 2) / 3)


@pytest.mark.slow
def test_an_estimate_carries_an_interval_that_holds_the_truth(monkeypatch):
    board = scattered(1, 20, extra=30)
    truths = [dead_chance(board, 3, wanted) for wanted in (1, 2, 3)]
    monkeypatch.setattr(module, "EXACT_CITIES", 10)
    monkeypatch.setattr(module, "SAMPLES", 2000)
    for wanted, truth in enumerate(truths, start=1):
        guess = dead_chance(board, 3, wanted)
        assert truth.exact
        assert guess.low < truth.value < guess.high < truth.value + 0.03


def routes_file(folder, links):
    path = folder / "routes.csv"
    path.write_text("city_a,city_b,length\n" + "".join(f"{a},{b},2\n" for a, b in links))
    return str(path)


def test_the_command_on_a_map_with_no_valid_pair(tmp_path, capsys):
    triangle = routes_file(tmp_path, combinations(["Ash", "Elm", "Oak"], 2))
    main(["odds", triangle, "--json"])
    assert json.loads(capsys.readouterr().out) == {"mean_value": None} | dict.fromkeys(DEALS, 1)
    main(["odds", triangle])
    assert "no pair of cities makes a valid ticket" in capsys.readouterr().out


def test_the_command_says_when_it_estimates(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(module, "EXACT_CITIES", 5)
    monkeypatch.setattr(module, "SAMPLES", 500)
    main(["odds", routes_file(tmp_path, [(f"T{i}", f"T{i + 1}") for i in range(8)]), "--json"])
    out, err = capsys.readouterr()
    low, high = json.loads(out)["estimated"]["dead_three_ticket"]
    assert low < json.loads(out)["dead_three_ticket"] < high
    assert "estimates" in err


def test_small_chances_are_also_one_in_so_many(capsys):
    written = [Probability.known(chance).in_full for chance in (0, 0.5, 0.01944, 7.26e-7)]
    assert written == ["0%", "50.0%", "1.94%, about 1 in 51", "0.0000726%, about 1 in 1,380,000"]
    assert main(["odds", "usa"]) == 0
    assert "1.94%, about 1 in 52" in capsys.readouterr().out


def test_small_chances_keep_three_figures():
    written = [str(Probability.known(chance)) for chance in (0, 1, 0.5, 0.01944, 7.26e-7)]
    assert written == ["0%", "100%", "50.0%", "1.94%", "0.0000726%"]
    assert str(Probability.sampled(0, 1000)) == "0.000% (0.000% to 0.384%)"
