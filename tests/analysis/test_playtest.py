import pytest

import nbapp
from nbapp.analysis.experiments import simulate
from nbapp.analysis.playtest import Playtest, PlaytestFinding, contested_links, playtest, remarks
from nbapp.analysis.summary import with_interval
from nbapp.board.map import Map, Route, Ticket
from nbapp.board.reading import load_map
from nbapp.errors import InputError


def board(routes, tickets=(), **options):
    rows = [Route(tuple(cities), int(spaces)) for *cities, spaces in routes.split()]
    return Map("Tiny", rows, [Ticket(tuple(cities), 5) for cities in tickets], **options)


@pytest.mark.parametrize(
    ("claimed", "doubles", "expected"),
    [
        ("AB", "closed", True),  # the way round by E is longer
        ("BC", "closed", False),  # the way by D is as short
        ("AE", "closed", False),
        ("CF", "closed", True),  # cut off
        ("CF", "open", False),  # the other half will do
    ],
)
def test_a_link_is_contested_when_taking_it_sets_a_rival_back(claimed, doubles, expected):
    tiny = board("AB1 BC2 BD1 CD1 AE3 BE3 CF1 CF1", ["AF"] * 2)
    game = nbapp.new_game("classic", tiny, seed=1, printed_dealt=1, hand=20, doubles=doubles)
    while game.view(None).step == "keep":
        game.play(game.legal_moves()[0])
    game.play(next(move for move in game.legal_moves() if getattr(move, "cities", None) == tuple(claimed)))

    assert contested_links(game) == ({tiny.link(*claimed).id} if expected else set())


@pytest.fixture(scope="module")
def found():
    return playtest("europe", games=3, bot="random", jobs=1, trains=15)


def test_usa_stands_beside_the_map_at_each_player_count(found):
    assert list(dict.fromkeys(zip(found["map"], found.players, strict=True))) == [
        (name, players) for name in ("Europe", "USA") for players in (2, 3, 4, 5)
    ]
    assert ((found.low <= found["mean"] + 1e-9) & (found["mean"] <= found.high + 1e-9))[found.deals > 1].all()


def test_the_figures_are_those_of_the_games_played(found):
    def claims(game):
        return {"–".join(event["cities"]) for event in game.events if event["type"] == "claim"}

    games = simulate(
        "classic", bots="random", players=4, games=3, jobs=1, trains=15, columns={"claims": claims}
    )
    means = (
        found.query("map == 'USA' and players == 4")
        .set_index(["about", "measure", "name"])["mean"]
        .sort_index()
    )

    assert means["seat", "won"].tolist() == pytest.approx(games.groupby("seat").won.mean().tolist())
    assert means["game", "score", ""] == pytest.approx(games.score.mean())
    assert means["game", "completed", ""] == pytest.approx(games.completed.sum() / games.tickets.sum())
    assert means["ticket", "kept"].sum() * 3 == pytest.approx(games.tickets.sum())
    assert len(means["link", "used"]) == 78
    for name, share in means["link", "used"].items():
        assert share == pytest.approx(sum(name in links for links in games.claims) / 12)
        assert means["link", "contested", name] <= share


def test_a_small_map_without_tickets_plays_random_ones_with_the_players_it_can_seat():
    found = playtest(board("AB1 BC2 CD1 DE3 EF2 FG1 GA2"), games=2, beside=None, jobs=1, trains=6)

    assert set(found.players) == {2}
    assert found.query("about == 'ticket'").name.str.startswith("random, worth").all()


def test_a_map_that_cannot_be_played_says_why():
    with pytest.raises(InputError, match="3 cities a player"):
        playtest(board("AB1 BC2"))


def test_remarks_claim_a_seat_advantage_only_when_the_interval_shows_one():
    def said(low):
        rows = [
            ("seat", "0", "won", 50, 0.7, low, 0.8),
            ("link", "A–B", "contested", 50, 0.3, 0.2, 0.4),
            ("link", "B–C", "used", 50, 0, 0, 0.1),
            ("ticket", "A–C", "completed", 2, 0, 0, 0.9),
        ]
        return remarks([PlaytestFinding("Tiny", 2, *row) for row in rows])

    assert said(0.49)[0] == "No seat wins clearly more than its share."
    assert said(0.55) == [
        "Player 1 seems to win more than a fair share: 70% (55 to 80).",
        "Most contested: A–B, at 30% (20 to 40).",
        "Not used in any of these games: B–C.",
    ]


def test_a_board_that_fills_up_is_remarked_on_and_no_count_goes_below_nothing():
    test = Playtest(load_map("classroom"), 3, trains=60)
    list(test.count(jobs=1))
    found = [row for row in test.findings() if row.players == 2]

    assert remarks(found)[0].startswith("The board fills up: 100%")
    assert not any(row.low < 0 for row in test.findings() if row.measure != "score")


def test_no_interval_of_a_short_playtest_is_a_point():
    found = playtest("usa", games=10, beside=None, jobs=1, turn_limit=2)
    contests = found.query("measure == 'contests' and mean == 0").iloc[0]

    assert (found.high > found.low)[found.deals > 1].all()
    assert with_interval(contests[["mean", "low", "high"]].tolist()) == "0.00 (0.00 to 0.37)"
