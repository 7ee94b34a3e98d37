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


def options(mode):
    return {track.cities for track in mode.aim.tracks()}


def test_beside_a_real_board_the_person_picks_the_link():
    assert Blocking(KITE, Blocking.usual(KITE, 1)).rules.segment == "player"


def test_black_goes_round_when_the_shortest_path_is_occupied():
    mode = table(Tap("real_deck"), Tap("done"), claim("Ash", "Elm"), ASH_OAK)
    assert options(mode) == {("Elm", "Oak")}
    with pytest.raises(IllegalMove, match="not on black's path for Ash–Oak"):
        mode.take(Tap("block", 0, ("Ash", "Fir")))
    for tap in (Tap("block", 0, ("Elm", "Oak")), Tap("cards"), ASH_OAK):
        mode.take(tap)
    assert options(mode) == {("Ash", "Fir"), ("Fir", "Oak")}
    assert mode.log() == [
        "You claimed Ash–Elm, for 1 point.",
        "Black drew Ash–Oak and blocked Elm–Oak.",
        "You drew cards.",
    ]


def test_a_ticket_with_nothing_to_block_asks_for_another():
    mode = table(
        Tap("real_deck"), Tap("done"), claim("Oak", "Yew"), Tap("black_ticket", 0, ("Oak", "Yew"), 3)
    )
    assert (mode.step, mode.skipped) == ("black_ticket", (("Oak", "Yew"),))
    mode.take(ASH_OAK)
    assert mode.aim.fallback == "another_ticket"


def test_no_ticket_is_asked_for_when_the_player_holds_them_all():
    held = [Tap("ticket", 0, ticket.cities, ticket.value) for ticket in TICKETS]
    mode = table(Tap("real_deck"), *held, Tap("done"), Tap("cards"))
    assert (mode.aim.ticket, options(mode)) == (None, set(ROUTES))


@pytest.mark.parametrize("seed", range(8))
def test_black_never_draws_a_ticket_that_the_player_holds(seed):
    held = [Tap("ticket", 0, ticket.cities, ticket.value) for ticket in TICKETS]
    mode = table(*held, Tap("drop", 0, ("Oak", "Yew"), 3), Tap("done"), Tap("cards"), seed=seed)
    assert mode.aim.ticket == ("Oak", "Yew")


def test_drawing_tickets_shuffles_the_discards_back_and_black_waits_for_those_kept():
    mode = table(Tap("done"), Tap("cards"), segment="random", board=load_map("usa"))
    assert len(mode.state.supply.printed.discards) == 1
    assert mode.last_block["cities"]
    mode.take(Tap("tickets"))
    assert (mode.step, mode.state.supply.printed.discards, mode.last_block) == ("keep", [], None)
    mode.take(Tap("done"))
    assert mode.position.black_trains == 43


def test_a_long_ticket_can_be_held_and_drawn_for_black_but_never_joins_the_companions_deck():
    europe = load_map("europe")
    mine, blacks, *_ = (ticket for ticket in europe.tickets if ticket.long)
    mode = table(Tap("real_deck"), Tap("ticket", 0, mine.cities, mine.value), Tap("done"), board=europe)
    assert mode.held.tickets(0) == (mine,)
    for tap in (Tap("drop", 0, mine.cities, mine.value), Tap("cards")):
        mode.take(tap)
    mode.take(Tap("black_ticket", 0, blacks.cities, blacks.value))
    assert mode.aim.ticket == blacks.cities
    assert not any(europe.tickets[card].long for card in mode.state.supply.printed.cards())


def test_the_companion_can_take_over_the_draw_in_the_middle_of_a_turn():
    assert table(Tap("real_deck"), Tap("done"), Tap("cards"), Tap("own_deck")).aim.ticket


def test_invalid_cards_for_black_are_refused_with_what_to_do():
    mode = table(Tap("real_deck"), Tap("done"), Tap("cards"), tickets="random")
    with pytest.raises(IllegalMove, match=r"next to each other.*draw again"):
        mode.take(Tap("black_ticket", 0, ("Ash", "Elm")))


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
    mode = table(*taps[:-1], trains=6)
    before = mode.taps, mode.position, mode.step, mode.log(), mode.held.of(0)
    with pytest.raises(IllegalMove, match=message):
        mode.take(taps[-1])
    assert (mode.taps, mode.position, mode.step, mode.log(), mode.held.of(0)) == before
