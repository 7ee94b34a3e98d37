"""Setting up a position in the page."""

import pytest

import nbapp
from nbapp.features.companion.mode import Tap
from nbapp.session import bests
from tests.features.play.test_panel import playing
from tests.forging import wander
from tests.page import Dashboard
from tests.session.test_game_session import game_of, play
from tests.support import track

USA = nbapp.load_map("usa")


@pytest.mark.slow
def test_a_position_is_entered_survives_a_reload_and_is_played_as_practice():
    page = Dashboard().press("Set up a position").click_track(track(USA, "Denver-Santa Fe"))
    for card in ("red", "red", "red", "blue"):
        page.press(f"Add one {card} card to the hand")
    page.press("Take one blue card out of the hand of 1").choose("Add a ticket", "Denver–El Paso, 4")
    page.press("Add one locomotive card to the row").act("choose_owner", -1).click_track(
        track(USA, "Denver-Helena")
    )
    page = page.reload().press("Analyse")
    view = page.browser.session.view
    assert (view.owner(("Denver", "Santa Fe")), view.owner(("Denver", "Helena"))) == (0, -1)
    assert (view.hand["red"], view.hand_sizes, view.row[0]) == (3, (3,), "locomotive")
    assert page.text(".bl-standing .bl-ticket") == "4 Denver–El Paso needs 2 trains"
    assert "El Paso–Santa Fe" in page.press("Coach").press("Hint").text(".bl-ranked")
    play(page.browser.session)
    assert "Practice, because of a set-up position" in page.reload().text(".bl-prompt")
    assert bests.bests(page.browser.data) == []


@pytest.mark.slow
def test_an_impossible_edit_is_refused_and_every_other_can_be_undone():
    page = Dashboard().press("Set up a position")
    for _ in range(13):
        page.press("Add one red card to the hand")
    assert page.notice == "The position has 13 red cards, and the game has 12."
    before = page.press("Dismiss").text()
    assert page.press("Clear").text() != before
    assert page.act("undo").text() == before
    assert page.press("Back").press("Undo").browser.position.view(0).hand["red"] == 12


def test_a_route_changes_hands_and_a_second_tap_takes_it_away():
    page, route = Dashboard().act("choose_game", "rdt").press("Set up a position"), track(USA, "Denver-Omaha")
    owners = []
    for seat in (0, 1, 1):
        owners.append(
            page.act("choose_owner", seat).click_track(route).browser.position.view(0).owner(route.cities)
        )
    assert owners == [0, 1, None]
    page.choose("Red city", "Miami").choose("Blue city", "Atlanta")
    assert "next to each other" in page.notice
    page.choose("Blue city", "Seattle").choose("To move", "Red")
    assert [ticket.cities for ticket in page.browser.position.view(1).tickets] == [("Miami", "Seattle")]
    session = (
        page.act("choose_owner", 0)
        .choose("Who plays", "Bot: Easy (beginner)")
        .press("Analyse")
        .browser.session
    )
    assert (session.people, session.to_move, session.view.step) == ([1], 1, "turn")


@pytest.mark.parametrize("moves", [0, 1, 2, 9])
@pytest.mark.slow
def test_a_games_position_carries_over_with_nothing_that_was_hidden(moves):
    hands = set()
    for _ in range(4):
        page, session = playing(game_of("classic", [None, "planner"], seed=moves), moves)
        seen = page.press("Set up").browser.position.view(0)
        assert (seen.position, seen.hand, seen.tickets, seen.row, seen.step) == tuple(
            getattr(session.view, name) for name in ("position", "hand", "tickets", "row", "step")
        )
        hands.add(str(page.browser.position.view(1)[5:8]))
    assert len(hands) > 1


def test_setting_up_from_a_game_that_counts_asks_first():
    page, session = playing(game_of(), 5)
    assert (page.press("Set up").browser.position, session.practice) == (None, ())
    assert page.press("Set up anyway").text("h2") == "Set up a position"
    assert session.practice == ("an analysis of its position",)


def test_bucket_list_takes_a_hand_countries_and_the_top_card():
    page = Dashboard().act("choose_game", "bucket").press("Set up a position")
    deck = page.browser.position.material
    first, second, *_ = deck.countries
    item = deck.items_for(second)[0]
    page.choose("Add a card", item).choose("Add a country", first).choose("Top country", second).press(
        "Analyse"
    )
    view = page.browser.session.view
    assert (view.hand, view.countries[0], view.top) == ((item,), (first,), second)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "met"),
    [
        (lambda: nbapp.new_game("rdt", "europe", seed=1), "RailPositionEditor.choose_blue"),
        (game_of, "RailPositionEditor.remove_ticket"),
        (lambda: nbapp.new_game("bucket", seed=1), "BucketPositionEditor.remove"),
    ],
)
def test_it_takes_only_what_its_controls_offer(game, met):
    page, played = Dashboard(), game()
    for _ in range(12):
        played.play(played.legal_moves()[0])
    page.browser.open(played, ["an upload"]).look("all")
    assert met in wander(
        page.press("Set up"), 40, seed=1, avoid=["PositionDraft.analyse", "PositionDraft.leave"]
    )


def test_the_tables_blocker_carries_its_board_and_blacks_discards_to_play():
    page = Dashboard("table").press("Blocker")
    assert page.press("Analyse this").notice.startswith("First enter the tickets")
    companion = page.panel.companion
    for tap in (
        Tap("ticket", 0, ("Denver", "El Paso"), 4),
        Tap("done"),
        Tap("claim", 0, ("Denver", "Omaha"), 0),
    ):
        companion.tap(tap)
    mode = companion.mode
    companion.tap(Tap("block", 0, *next((t.cities, t.track) for t in USA.tracks if not mode.aim.why_not(t))))
    mode = companion.mode
    view = page.press("Analyse this").press("Analyse").browser.session.view
    assert (page.widget.title, view.position, view.tickets) == ("Play", mode.position, mode.held.tickets(0))
    assert view.supply.printed.bag == mode.state.supply.printed.bag


def test_the_tables_score_carries_routes_and_tickets_to_play():
    page = Dashboard("table").press("Score")
    page.panel.companion.tap(Tap("route", 1, ("Denver", "Omaha"), 0))
    page.panel.companion.tap(Tap("ticket", 0, ("Denver", "El Paso"), 4))
    view = page.press("Analyse this").browser.position.view(0)
    assert (view.owner(("Denver", "Omaha")), [ticket.value for ticket in view.tickets]) == (1, [4])
