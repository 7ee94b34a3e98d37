import pytest

from nbapp.board.map import Map, Route, Ticket
from nbapp.board.reading import load_map
from nbapp.errors import IllegalMove
from nbapp.features.companion.blocking import Blocking
from nbapp.features.companion.mode import TableSetup, Tap

# Two ways from Ash to Oak, and a spur to Yew.
ROUTES = {("Ash", "Elm"): 1, ("Elm", "Oak"): 1, ("Ash", "Fir"): 2, ("Fir", "Oak"): 2, ("Oak", "Yew"): 3}
TICKETS = [Ticket(("Ash", "Oak"), 2), Ticket(("Oak", "Yew"), 3), Ticket(("Elm", "Fir"), 3)]
KITE = Map("Kite", [Route(*route) for route in ROUTES.items()], TICKETS)
ASH_OAK = Tap("black_ticket", 0, ("Ash", "Oak"), 2)


def table(*taps, board=KITE, seed=1, **settings):
    return Blocking(board, TableSetup("solo", 1, seed, {"segment": "player"} | settings), taps)


def claim(*cities):
    return Tap("claim", 0, cities, 0)


def options(job):
    return {track.cities for track in job.aim.tracks()}


def test_beside_a_real_board_the_person_picks_the_link():
    assert Blocking(KITE, Blocking.usual(KITE, 1)).rules.segment == "player"


def test_black_goes_round_when_the_shortest_path_is_occupied():
    job = table(Tap("real_deck"), Tap("done"), claim("Ash", "Elm"), ASH_OAK)
    assert options(job) == {("Elm", "Oak")}
    with pytest.raises(IllegalMove, match="not on black's path for Ash–Oak"):
        job.take(Tap("block", 0, ("Ash", "Fir")))
    for tap in (Tap("block", 0, ("Elm", "Oak")), Tap("cards"), ASH_OAK):
        job.take(tap)
    assert options(job) == {("Ash", "Fir"), ("Fir", "Oak")}
    assert job.log() == [
        "You claimed Ash–Elm, for 1 point.",
        "Black drew Ash–Oak and blocked Elm–Oak.",
        "You drew cards.",
    ]


def test_a_ticket_with_nothing_to_block_asks_for_another():
    job = table(Tap("real_deck"), Tap("done"), claim("Oak", "Yew"), Tap("black_ticket", 0, ("Oak", "Yew"), 3))
    assert (job.step, job.skipped) == ("black_ticket", (("Oak", "Yew"),))
    job.take(ASH_OAK)
    assert job.aim.fallback == "another_ticket"


def test_no_ticket_is_asked_for_when_the_player_holds_them_all():
    held = [Tap("ticket", 0, ticket.cities, ticket.value) for ticket in TICKETS]
    job = table(Tap("real_deck"), *held, Tap("done"), Tap("cards"))
    assert (job.aim.ticket, options(job)) == (None, set(ROUTES))


@pytest.mark.parametrize("seed", range(8))
def test_black_never_draws_a_ticket_that_the_player_holds(seed):
    held = [Tap("ticket", 0, ticket.cities, ticket.value) for ticket in TICKETS]
    job = table(*held, Tap("drop", 0, ("Oak", "Yew"), 3), Tap("done"), Tap("cards"), seed=seed)
    assert job.aim.ticket == ("Oak", "Yew")


def test_drawing_tickets_shuffles_the_discards_back_and_black_waits_for_those_kept():
    job = table(Tap("done"), Tap("cards"), segment="random", board=load_map("usa"))
    assert len(job.state.supply.printed.discards) == 1
    assert job.last_block["cities"]
    job.take(Tap("tickets"))
    assert (job.step, job.state.supply.printed.discards, job.last_block) == ("keep", [], None)
    job.take(Tap("done"))
    assert job.position.black_trains == 43


def test_the_companion_can_take_over_the_draw_in_the_middle_of_a_turn():
    assert table(Tap("real_deck"), Tap("done"), Tap("cards"), Tap("own_deck")).aim.ticket


def test_invalid_cards_for_black_are_refused_with_what_to_do():
    job = table(Tap("real_deck"), Tap("done"), Tap("cards"), tickets="random")
    with pytest.raises(IllegalMove, match=r"next to each other.*draw again"):
        job.take(Tap("black_ticket", 0, ("Ash", "Elm")))


@pytest.mark.parametrize(
    ("taps", "message"),
    [
        ([claim("Ash", "Elm")], "First enter the tickets"),
        ([Tap("done"), Tap("cards"), Tap("cards")], "First choose where black's train goes"),
        ([Tap("done"), Tap("station", 0, ("Ash",))], "no stations"),
        ([Tap("done"), claim("Oak", "Yew"), Tap("cards")], "The game is over"),
        ([Tap("ticket", 0, ("Ash", "Oak"), 2)] * 2, "No ticket Ash–Oak for 2 is left"),
        ([Tap("ticket", 0, ("Ash", "Yew"))], "no random tickets"),
    ],
)
def test_a_refused_tap_changes_nothing(taps, message):
    job = table(*taps[:-1], trains=6)
    before = job.taps, job.position, job.step, job.log(), job.held.of(0)
    with pytest.raises(IllegalMove, match=message):
        job.take(taps[-1])
    assert (job.taps, job.position, job.step, job.log(), job.held.of(0)) == before
