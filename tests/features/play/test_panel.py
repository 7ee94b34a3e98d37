"""The Play panel says what is so, hides what is hidden, and loses nothing."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import nbapp
from nbapp.bots.registry import choose, find_bot
from nbapp.features.play.bucket.decks import DeckSheet
from nbapp.games import record
from nbapp.games.bucket.writing import deck_workbook
from nbapp.games.rails.moves import Draw
from nbapp.session import bests
from tests.forging import actions_of, check_forgeries, wander
from tests.games.bucket.tables import DECK
from tests.page import Dashboard
from tests.session.test_game_session import game_of, play
from tests.stores import STORE_FAULTS, spoil_store

TABS = ("Tickets", "Table", "Maps", "Experiments", "Lessons", "Play")


def playing(game, moves=0, bot="planner"):
    page = Dashboard()
    return page, play(page.browser.open(game), moves, bot)


def against_a_bot():
    game = nbapp.new_game("bucket", seed=1)
    game.seats[1] = replace(game.seats[1], bot="planner")
    return game


def another_move(session):
    return next(move for move in session.moves() if move != session.line[session.move_number + 1].move)


def test_the_verdict_is_that_of_the_line_on_show():
    page, session = playing(game_of(), 999)
    first, total = session.line[-1], session.game.scores()[0]["total"]
    assert "A new personal best!" in page.text(".bl-prompt")
    page.press("Undo")
    session.play(another_move(session))
    play(session)
    assert "Practice, because of an undo" in page.text(".bl-prompt")
    assert page.text(".bl-chip") == "Practice"
    session.switch_to(first.id)
    for shown in (page, page.reload()):
        assert f"Final score: {total}. This is your personal best." in shown.text(".bl-prompt")
        assert not shown.text(".bl-chip")
    assert [best.score for best in bests.bests(page.browser.data)] == [total]


def test_a_move_made_while_stepped_back_asks_before_it_forfeits_a_best():
    page, session = playing(game_of(), 6)
    session.go(1)
    move = next(m for m in session.moves() if m.kind == "take" and m != session.line[2].move)
    page.act("take_card", move.card, move.place)
    assert (page.notice, session.practice, len(session.line)) == (
        "That makes this game practice, with no personal best.",
        (),
        7,
    )
    page.press("Play it anyway")
    assert (session.practice, session.cursor.move) == (("an undo",), move)


def test_looking_at_a_best_saves_no_game():
    page, _ = playing(game_of(), 999)
    for _ in range(2):
        page.press("New game").press("Open")
    assert len(page.browser.data.games()) == 1
    assert "Final score" in page.reload().text(".bl-prompt")


def test_deleting_the_open_game_closes_it_and_can_be_undone():
    page, session = playing(game_of(), 3)
    (saved,) = page.browser.data.games()
    page.press("New game").act("delete", saved.id)
    assert (page.browser.data.games(), "Back" in page.text("button")) == ([], False)
    page.press("Undo").press(saved.summary)
    play(page.browser.session, 1)
    assert (page.browser.session.game.moves[:3], page.browser.session.practice) == (session.game.moves, ())


def test_a_look_at_the_cards_in_one_tab_spoils_the_game_in_the_other():
    page, session = playing(game_of(), 3)
    Dashboard().choose("Whose cards to see", "Cards: all (practice)")
    play(session)
    assert ("Practice" in page.text(".bl-prompt"), bests.bests(page.browser.data)) == (True, [])


@pytest.mark.parametrize(
    "settings", [{}, {"trains": 8}, {"trains": 8, "last_round": True}, {"turn_limit": 6}]
)
@pytest.mark.parametrize("bot", ["planner", "random"])
@pytest.mark.slow
def test_the_last_turn_is_announced_and_no_other(settings, bot):
    page, session = playing(game_of(**settings), 1)
    game, warned = session.game, {}
    while not game.over:
        move = choose(game, find_bot(bot, "rails"))
        if move.kind == "claim":
            page.click_track(game.material.track(move.cities, move.track))
            warned[game.turns] = "ends the game" in page.text(".bl-prompt")
            page.press("Cancel")
        warned[game.turns] = warned.get(game.turns) or "Your last turn" in page.text(".bl-prompt")
        session.play(move)
    assert [turn for turn, said in warned.items() if said] == [game.turns - 1]


def test_no_hidden_card_outlasts_a_handover_or_an_undo():
    page, session = playing(game_of("classic", [None, None]))
    for _ in range(2):
        page.press("Show my cards")
        play(session, 1)
    page.press("Show my cards").act("draw_card").act("draw_card")
    card = session.cursor.events[-1]["card"]
    assert page.text(".bl-prompt") == "Hide your cards before Red takes the screen."
    assert card in page.text("[role=status]")
    page.press("Done: hide my cards")
    assert (page.text(".bl-prompt"), page.text(".bl-hand .bl-cards")) == ("Pass the screen to Red.", "Hidden")
    assert card not in page.text("[role=status]")
    assert card not in page.press("Show my cards").text("[role=status], .bl-log")
    page.act("draw_card").act("draw_card").press("Done: hide my cards").press("Undo")
    assert (page.text(".bl-prompt"), page.text(".bl-hand .bl-cards")) == ("Pass the screen to Red.", "Hidden")


def test_undo_at_a_handover_after_a_claim_hides_the_hand_too():
    page, session = playing(game_of("classic", [None, None]))
    for _ in range(2):
        page.press("Show my cards")
        play(session, 1)
    page.press("Show my cards")
    session.play(next(move for move in session.moves() if move.kind == "claim"))
    assert page.press("Undo").text(".bl-hand .bl-cards") == "Hidden"


@pytest.mark.slow
def test_the_deck_shown_with_all_cards_is_the_real_one():
    page, session = playing(nbapp.new_game("solo", "europe", seed=2))
    session.look("all")
    while session.move_number < 60:
        deck = {card: number for card, number in session.game.history.state.cards.deck.items() if number}
        shown = page.elements("p:-soup-contains('Deck') .bl-mini")
        assert {card["title"]: int(card.text) for _, card in shown} == deck
        play(session, 1, "random")


def test_a_number_out_of_range_is_refused_and_the_click_that_sent_it_starts_nothing():
    page = Dashboard().press("More settings").fill("Trains", "5000").press("Start")
    assert page.notice.startswith("Trains must be a whole number from")
    assert page.notice.endswith("not 5000.")
    assert page.browser.session is None
    assert page.press("Start").browser.session.game.settings["trains"] == 45


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "cure"),
    list(zip(STORE_FAULTS, ["Move it aside", "upgrade Branchline", "Make it writable"], strict=True)),
)
def test_a_store_that_cannot_be_used_costs_only_saving(fault, cure, monkeypatch):
    spoil_store(fault, monkeypatch)
    page = Dashboard()
    for tab in TABS:
        assert (page.press(tab).notice, page.widget.title) == ("", tab)
    page.act("choose_game", "bucket").press("Start").press("Download")
    assert (page.notice, len(page.downloads)) == ("", 1)
    assert cure in page.text(".bl-unsaved")


@pytest.mark.slow
def test_a_locked_store_is_waited_for_once_and_written_when_it_is_free():
    page, session = playing(game_of(), 1)
    with closing(sqlite3.connect(page.browser.store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        session.play(Draw())
        assert "locked by another program" in page.text(".bl-unsaved")
        assert page.browser.store._wait < 0.1
        session.play(Draw())
    assert not page.heartbeat().text(".bl-unsaved")
    assert page.reload().browser.session.game.moves == session.game.moves


def test_a_link_wins_over_the_tab_that_was_open():
    page = Dashboard().press("Tickets")
    assert (page.reload().widget.title, page.reload(tab="play").widget.title) == ("Tickets", "Play")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "moves", "met"),
    [
        (None, 0, "StartForm.choose_player SettingsForm.choose StartScreen.upload"),
        (lambda: game_of(tickets="random"), 0, "RailDraft.pick_card AdviceAnswer.pick"),
        (
            game_of,
            5,
            "RailDraft.pick_listed_track HintAnswer.follow BlockStepper.show_stage GameSession.look",
        ),
        (game_of, 999, "BestAnswer.choose_row ReviewAnswer.start"),
        (lambda: nbapp.new_game("bucket", seed=1), 0, "GameScreen.take_screen"),
        (against_a_bot, 0, "BucketDraft.pick_card BucketHintAnswer.follow"),
    ],
)
def test_it_takes_only_what_its_controls_offer(game, moves, met):
    page, slow = (
        Dashboard(),
        ["GameTools.export", "ReviewAnswer.start", "StartScreen.start", "StartForm.leave_game"],
    )
    seen = set()
    if game:
        play(page.browser.open(game(), ["an upload"]), moves)
        for label in page.text(".bl-tab-row").split():
            seen |= check_forgeries(page.press(label))
        for _, question in page.press("Coach").elements("[data-act*=ask]"):
            seen |= check_forgeries(page.press(question.get("aria-label", question.text)))
    assert set(met.split()) <= seen | wander(page, 25, seed=1, avoid=slow)


def test_a_comment_stays_text_and_with_its_move_through_a_branch_a_reload_and_a_download():
    page, session = playing(game_of(), 4)
    page.fill("Comment on move 4", "<b>Fir</b> first").press("Previous move").fill(
        "Comment on move 3", "Or not"
    )
    assert (page.text(".bl-comment"), page.elements("b"), session.practice) == (
        "Or not <b>Fir</b> first",
        [],
        (),
    )
    assert page.press("Score").text(".bl-comment") == "Or not"
    session.mark_practice("a hint")
    session.play(another_move(session))
    again = page.reload()
    assert again.text(".bl-comment") == "Or not"
    assert again.act("switch_to", 4).fill("Comment on move 4", "").text(".bl-comment") == "Or not"
    again.press("Undo").press("Download")
    assert record.loads(again.downloads[0][1], "it").comments == {3: "Or not", 4: "<b>Fir</b> first"}


def test_one_deletion_after_another_can_all_be_undone():
    page = Dashboard()
    for seed in range(3):
        page.browser.open(game_of(seed=seed))
    saved = page.press("New game").browser.data.games()
    for game in saved:
        page.act("delete", game.id)
    for _ in saved:
        page.press("Undo")
    assert (page.browser.data.games(), page.notice) == (saved, "")


def test_a_partly_damaged_store_is_never_written_to():
    page, _ = playing(game_of(), 999)
    page.browser.store._db.close()
    path = page.browser.store.path
    with closing(sqlite3.connect(path)) as db:
        ((root,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
    data = bytearray(path.read_bytes())
    data[(root - 1) * 4096 : root * 4096] = bytes(4096)
    path.write_bytes(data)
    page = Dashboard().press("Start").press("Keep 3").heartbeat()
    assert "is damaged" in page.text(".bl-unsaved")
    assert path.read_bytes() == data


def test_a_move_and_its_answers_redraw_the_page_once():
    page, session = playing(game_of("classic", [None, "planner"]), 1)
    redraws = []
    page.panel.view.play.observe(redraws.append, "moment")
    for _ in range(2):
        session.play(Draw())
    assert (len(redraws), [node.seat for node in session.played][:2]) == (2, [0, 1])


@pytest.mark.slow
def test_the_deck_sheet_takes_only_what_its_controls_offer_and_prints():
    page = Dashboard().act("choose_game", "bucket")
    page.upload("Upload a deck", {"ours.xlsx": deck_workbook(DECK)})
    assert actions_of(DeckSheet) <= check_forgeries(page)
    page.press("Print the cards").finish_jobs()
    assert page.downloads[0][1].startswith(b"%PDF")
