import json
from pathlib import Path

import pytest

from nbapp.board.map import Map, Route, Ticket
from nbapp.board.reading import load_map
from nbapp.errors import InputError
from nbapp.features.companion.mode import Tap
from nbapp.features.companion.model import Companion
from nbapp.features.companion.tickets import ticket_tap
from nbapp.games import catalogue
from nbapp.session.browser_session import BrowserSession
from nbapp.session.store import Store

SAMPLE = Path(__file__).parents[2] / "samples" / "table-v1.json"
USA = load_map("usa")


@pytest.fixture
def reload(tmp_path):
    """Opens the companion as a new kernel would."""

    def opened(mode=None):
        browser = BrowserSession(Store(tmp_path / "store.sqlite"))
        browser.arrive()
        companion = Companion(browser)
        if mode:
            companion.open(mode)
        return companion

    return opened


def route(seat, a, b, track=0):
    return Tap("route", seat, (a, b), track)


def test_a_reload_loses_nothing_not_even_half_a_hand(reload):
    companion = reload()
    companion.open("pairing", "europe")
    companion.configure(players=3, settings={"four_card": True})
    companion.choose_seat(2)
    companion.tap(Tap("red", 2, ("Paris",)))
    again = reload()
    assert (again.board.name, again.mode_name, again.seat) == ("Europe", "pairing", 2)
    assert again.mode.hands[2].cards == {"red": ["Paris"], "blue": []}
    assert again.mode.rules.four_card


def test_each_job_and_each_map_keeps_its_own_game(reload):
    companion = reload("score")
    companion.tap(route(0, "Denver", "Omaha"))
    for mode, key in (("blocker", "usa"), ("score", "europe")):
        companion.open(mode, key)
        assert companion.mode.taps == ()
    companion.open(map_key="usa")
    assert companion.mode.position.points == (7, 0)


def test_undo_takes_back_a_tap_and_cannot_reroll_black(reload):
    companion = reload("blocker")
    companion.tap(Tap("done"), Tap("claim", 0, ("Denver", "Omaha"), 0))
    ticket = companion.mode.aim.ticket
    companion = reload()
    companion.undo()
    assert (companion.mode.step, companion.mode.position.trains) == ("turn", (45,))
    companion.tap(Tap("cards"))
    assert companion.mode.aim.ticket == ticket


def test_a_new_game_by_mistake_can_be_undone(reload):
    companion = reload("score")
    companion.tap(route(0, "Denver", "Omaha"))
    companion.restart()
    companion.restart()
    assert companion.mode.position.points == (0, 0)
    companion = reload()
    companion.undo()
    assert companion.mode.position.points == (7, 0)


def test_a_new_game_keeps_the_settings_and_who_draws_for_black(reload):
    companion = reload("blocker")
    companion.configure(settings={"occupied": "any"})
    companion.tap(Tap("real_deck"), Tap("done"), Tap("cards"))
    companion.restart()
    assert (companion.mode.step, companion.mode.rules.occupied, companion.mode.state.real_deck) == (
        "keep",
        "any",
        True,
    )
    companion.undo()
    assert companion.mode.step == "black_ticket"


def test_removing_a_player_can_be_undone(reload):
    companion = reload("score")
    companion.configure(players=3)
    companion.tap(route(0, "Denver", "Omaha"), route(2, "Dallas", "Houston"))
    companion.configure(players=2)
    assert companion.mode.position.points == (7, 0)
    companion.undo()
    assert companion.mode.position.points == (7, 0, 1)


def test_settings_that_contradict_the_game_so_far_are_refused(reload):
    companion = reload("score")
    companion.configure(players=4)
    companion.tap(route(0, "Dallas", "Houston"), route(1, "Dallas", "Houston", 1))
    with pytest.raises(InputError, match="closes a double route"):
        companion.configure(players=3)
    companion.open("blocker")
    companion.tap(Tap("done"), Tap("cards"))
    with pytest.raises(InputError, match="played differently"):
        companion.configure(settings={"segment": "random"})
    companion.configure(settings={"segment": "player", "trains": 40})
    assert reload().mode.position.trains == (40,)


def test_several_taps_are_taken_together_or_not_at_all(reload):
    companion = reload("score")
    with pytest.raises(InputError, match="already taken"):
        companion.tap(route(0, "Denver", "Omaha"), route(1, "Denver", "Omaha"))
    assert companion.mode.taps == reload().mode.taps == ()


def test_a_stale_tab_catches_up_instead_of_overwriting(reload):
    one, other = reload("score"), reload("score")
    one.tap(route(0, "Denver", "Omaha"))
    with pytest.raises(InputError, match="another tab"):
        other.tap(route(1, "Dallas", "Houston"))
    other.tap(route(1, "Dallas", "Houston"))
    assert reload().mode.position.points == (7, 1)


def test_invalid_tickets_are_subtracted_even_when_joined(reload):
    companion = reload("score")
    companion.configure("rdt")
    twice = [Tap("ticket", 0, ("Denver", "Duluth")), Tap("ticket", 0, ("Duluth", "Denver"))]
    companion.tap(route(0, "Denver", "Omaha"), route(0, "Duluth", "Omaha"), *twice)
    companion.tap(Tap("ticket", 0, ("Denver", "Omaha")))
    parts = companion.mode.results()[0].parts
    assert (parts["routes"], parts["tickets_won"], parts["tickets_lost"], parts["longest_path"]) == (
        9,
        6,
        -10,
        10,
    )
    companion.tap(Tap("drop", 0, ("Denver", "Duluth")), route(0, "Denver", "Omaha"))
    assert [ticket.valid for ticket in companion.mode.held.tickets(0)] == [True, False]
    assert companion.mode.position.points == (2, 0)


def test_players_swap_colours_rather_than_share_one(reload):
    companion = reload("score")
    companion.tap(Tap("colour", 0, colour="black"), Tap("colour", 1, colour="black"))
    assert reload().mode.colours == ["red", "black"]


def test_a_printed_ticket_cannot_be_in_two_hands(reload):
    companion = reload("score")
    companion.tap(ticket_tap("ticket", 0, USA.tickets[0]))
    with pytest.raises(InputError, match="is left to be drawn"):
        companion.tap(ticket_tap("ticket", 1, USA.tickets[0]))


def test_an_uploaded_map_does_what_jobs_it_can(reload):
    companion = reload()
    routes = [Route(("A", "B"), 12), Route(("B", "C"), 1), Route(("C", "D"), 1)]
    key = companion.browser.library.add(
        catalogue.variant("rdt"), Map("Mine", routes, [Ticket(("A", "C"), 9)])
    )
    companion.open("blocker", key)
    assert companion.mode is None
    assert "give their points in map.toml" in companion.problem
    companion.open("pairing")
    companion.tap(Tap("deal"))
    assert reload().mode.hands[0].ways()
    companion.browser.library.remove(catalogue.variant("rdt"), key)
    assert reload().board == USA


def stored(companion, mode, data):
    companion.browser.data.put("table", f"{mode} {USA.digest}", data)
    companion.open(mode)
    return companion.mode


def test_version_1_still_opens(reload):
    sample = json.loads(SAMPLE.read_text(encoding="utf-8"))
    pairing, blocker, score = (
        stored(reload(), mode, sample[mode]) for mode in ("pairing", "blocker", "score")
    )
    assert [ticket.cities for ticket in pairing.hands[0].kept] == [
        ("Houston", "Sault St. Marie"),
        ("Las Vegas", "Montreal"),
        ("Pittsburgh", "El Paso"),
    ]
    assert pairing.hands[1].cards == {"red": ["Denver"], "blue": ["Miami"]}
    assert blocker.log()[1] == "Black drew Nashville–Sault St. Marie and blocked Nashville–Pittsburgh."
    assert (blocker.step, blocker.position.black_trains, len(blocker.held.of(0))) == ("turn", 42, 4)
    assert [result.total for result in score.results()] == [7 + 6 + 10, 2 - 9 + 4]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer Branchline"),
        ({"rules": 99}, "newer Branchline"),
        ({"game": []}, "should be an object"),
    ],
)
def test_a_game_that_cannot_be_read_is_left_alone_until_a_new_one_is_asked_for(reload, change, message):
    companion, data = reload(), json.loads(SAMPLE.read_text(encoding="utf-8"))["score"] | change
    assert stored(companion, "score", data) is None
    with pytest.raises(InputError, match=message):
        companion.tap(route(0, "Denver", "Omaha"))
    assert companion.browser.data.get("table", f"score {USA.digest}") == data
    companion.restart()
    assert reload().mode.taps == ()
