"""What a phone's layout needs of the kernel: its panes, what the board keeps in view, and a finger's tap."""

import nbapp
from nbapp.bots.registry import find_bot, play_move
from nbapp.widgets.board import BoardView
from tests.page import Page
from tests.support import of_type, track


def solo(turns):
    game = nbapp.new_game("solo", seed=7)
    while game.turns < turns:
        play_move(game, find_bot("planner", "rails"))
    return game, Page(nbapp.GameView(game))


def test_a_pane_stays_until_another_is_chosen_or_its_tab_is_withdrawn():
    game, page = solo(2)
    play = page.widget.play

    def pane():
        classes = {
            name
            for name in page.widget._body._dom_classes
            if name not in ("bl-play", "bl-game", "bl-now-rails")
        }
        return page.text(".bl-pane-bar [aria-selected=true]"), classes

    assert page.text(".bl-pane-bar") == "Hand Tickets Log Why Coach Score More"
    assert pane() == ("Hand", {"bl-pane-hand"})
    page.act("open_pane", "Why").act("draw_card")
    assert (pane(), bool(play.annotation.marks)) == (("Why", {"bl-pane-why", "bl-pane-tab"}), True)
    page.act("open_pane", "Tickets").press("Previous move")
    assert (pane(), play.annotation.marks) == (("Tickets", {"bl-pane-tickets", "bl-now-stepping"}), ())
    page.press("Latest move").act("open_pane", "Coach")
    play.session.locked = "No help."
    assert pane() == ("Hand", {"bl-pane-hand"})
    view = game.view(0)
    trains = f"Trains left B {view.trains[0]} × {view.position.black_trains}"
    assert page.text(".bl-glance") == f"{view.scores[0]} points {trains}"
    page.act("open_pane", "More").widget.game = nbapp.new_game("bucket", seed=1)
    assert (pane(), page.notice) == (("Hand", {"bl-pane-hand", "bl-now-bucket", "bl-now-handover"}), "")


def test_the_board_keeps_in_view_whatever_changed_last():
    game, page = solo(3)
    (board,) = page.widgets(BoardView)

    def round_about(cities):
        xs, ys = zip(*map(game.material.xy, cities), strict=True)
        return [round(side, 1) for side in (min(xs), min(ys), max(xs), max(ys))]

    assert board._focus == round_about(of_type(game.events, "block")[-1]["cities"])
    page.act("light_ticket", 0, 1)
    assert board._focus == round_about(game.view(0).tickets[1].cities)
    claim = next(move for move in game.legal_moves() if move.kind == "claim")
    page.click_track(game.material.track(claim.cities, claim.track))
    assert board._focus == round_about(claim.cities)
    page.act("draw_card")
    assert board._focus is None
    page.act("draw_card")
    assert board._focus == round_about(of_type(game.events, "block")[-1]["cities"])


def test_a_finger_on_a_double_route_means_the_half_that_can_be_paid_for():
    game = nbapp.set_up("solo", seed=1, hands={0: {"green": 2}}, tickets={0: [("Denver", "El Paso")]})
    page = Page(nbapp.GameView(game))
    (board,) = page.widgets(BoardView)
    link = game.material.links[track(game.material, "Chicago-Saint Louis").link]
    white = next(half for half in link.tracks if half.colour == "white")
    assert "takes 2 white cards" in page.click_track(white).notice
    page.send(board, {"track": white.id, "finger": True})
    assert "Claim Chicago–Saint Louis with 2 green" in page.text(".bl-prompt")
