import io
from collections import Counter

import openpyxl

import nbapp
from nbapp.bots import registry
from nbapp.bots.bucket import planner
from nbapp.games.bucket.moves import DrawCard as Draw
from tests.browser.driving import PHONE, TABLET

SCROLLING = """() => [".bk-felt", ".bk-lanes", ".bk-side"].filter((name) => {
    const part = document.querySelector(name);
    return part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
})"""


def choose_game(tab):
    if tab.find(".bl-tools").count():
        tab.act("leave_game")
    tab.act("choose_game", "bucket")


def start(tab, seed, players=2, people=1):
    choose_game(tab)
    while tab.find(".bl-seat-row").count() < players:
        tab.act("add_seat")
    for seat in range(1, people):
        tab.choose(f"Who is player {seat + 1}", "Person")
    tab.fill("Deal number", seed)
    tab.act("start")
    return nbapp.new_game("bucket", deck="world-tour", players=players, seed=seed)


def click_cards(tab, hand, cards):
    """Put down what the table offered, if it is not what is wanted, and pick these."""
    wanted = {hand.index(card) + i for card, copies in Counter(cards).items() for i in range(copies)}
    raised = tab.page.eval_on_selector_all(
        ".bk-cards [aria-pressed=true]", "cards => cards.map((card) => JSON.parse(card.dataset.act)[1])"
    )
    for place in [*(set(raised) - wanted), *(wanted - set(raised))]:
        tab.act("pick_card", place)


def click_move(tab, view, move):
    if move.kind in ("draw", "allow"):
        return tab.act("pick_action", move.kind)
    if view.step == "answer":
        return tab.act("spring_trap", move.card)
    if move.kind in ("use", "discard", "give"):
        click_cards(tab, view.hand, [move.card])
    if move.kind == "travel":
        tab.click(".bk-country")
    elif move.kind == "recycle":
        tab.act("pick_discard", move.card)
    elif move.kind == "steal_country":
        tab.act("pick_country", move.country)
    elif getattr(move, "victim", None) is not None:
        tab.act("pick_rival", move.victim)
    if hasattr(move, "pay"):
        click_cards(tab, view.hand, move.pay)
    return tab.press("Confirm")


def varied_game(seed):
    """Planners play it, except that seat 0 tries each kind of move as soon as it can, paying the dearest way."""
    game, tried = nbapp.new_game("bucket", deck="world-tour", players=6, seed=seed), set()
    while not game.over:
        fresh = [move for move in game.legal_moves() if game.seat == 0 and move.kind not in tried]
        tried.update(move.kind for move in fresh[:1])
        game.play(game.payments(fresh[0])[-1] if fresh else registry.choose(game, planner))
    return game, tried


def test_a_whole_game_for_six_by_clicks(open_tab):
    wanted = {"travel", "steal_country", "draw", "recycle", "steal_card", "use"}
    game = next(game for game, tried in map(varied_game, range(50)) if wanted <= tried)
    tab = open_tab()
    start(tab, seed=game.seed, players=6)
    assert tab.text(".bk-label") == "World Tour (stand-in)"
    for node in game.history.nodes:
        if node.seat == 0 and not game.history.state_at(node.parent).forced_move(1):
            view = game.view_at(node.parent, 0)
            assert sorted(tab.find(".bk-cards strong").all_inner_texts()) == list(view.hand)
            assert (tab.page.evaluate(SCROLLING), tab.overflow()) == ([], [0, 0])
            click_move(tab, view, node.move)
            assert tab.notice == ""
    assert tab.text(".bk-prompt").startswith(f"{game.seats[game.winners[0]].name} wins with")
    assert nbapp.load_game(tab.download("Download")).events == game.events
    for width, height in ((1024, 768), (768, 1024)):
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tab.page.evaluate(SCROLLING) == []
    tab.press("Score")
    tab.page.wait_for_function("document.querySelectorAll('.bl-side-tab .scatterlayer .trace').length >= 6")


def first_draw_is_plain(seed):
    events = nbapp.new_game("bucket", deck="world-tour", players=2, seed=seed).play(Draw())
    return [event["type"] for event in events] == ["draw"]


def test_two_people_pass_a_tablet_and_refusals_say_why(open_tab):
    tab = open_tab(size=TABLET, touch=True)
    seed = next(seed for seed in range(50) if first_draw_is_plain(seed))
    game = start(tab, seed, people=2)
    assert tab.find(".bk-cards button").count() == 0
    tab.press("Show my cards")
    assert "No other player has a country." in tab.text(".bk-actions")
    tab.act("pick_action", "recycle")
    assert tab.notice == "The discard pile is empty."
    tab.key("s")
    assert tab.text(".bk-wanted").startswith(f"Steal a card from {game.seats[1 - game.seat].name}")
    tab.key("Escape")
    tab.key("d")
    tab.press("Done: hide my cards")
    assert tab.find(".bk-cards button").count() == 0
    assert "Pass the screen" in tab.text(".bk-prompt")
    assert tab.overflow()[0] == 0
    tab.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    tab.press("Show my cards")
    assert tab.overflow()[0] == 0


def test_an_owner_downloads_the_deck_edits_it_and_plays_with_it(open_tab):
    tab = open_tab()
    choose_game(tab)
    book = openpyxl.load_workbook(io.BytesIO(tab.download("Download the deck").read_bytes()))

    def upload():
        book.save(data := io.BytesIO())
        tab.upload("ours.xlsx", data.getvalue(), "input[multiple]")

    name = "<img src=x onerror=alert(1)>"
    book["countries"].append([name, 10, 20, "Kite", "Net", "Rod"])
    upload()
    assert "sheet countries, row 15: Nobody could travel to" in tab.notice
    book["cards"].append(["Kite", "item", 2])
    upload()
    assert f"{name} needs Net" in tab.text(".bk-warnings")
    assert (tab.text(".bk-deck h2"), tab.find(".bk-deck img").count()) == ("ours", 0)
    book["cards"].append(["Wand", "special", 1])
    upload()
    assert "Wand has no effect" in tab.text(".bk-warnings")
    assert tab.text(".bk-deck h2") == "ours 2"
    tab.press("Remove")
    tab.press("Undo")
    assert tab.text(".bk-deck h2") == "ours 2"
    tab.press("Remove")
    assert tab.text(".bk-deck h2") == "World Tour (stand-in)"
    tab.choose("Deck", "ours (yours)")
    assert tab.find(".bk-forbidden.bk-idle").count() == 0
    tab.click(tab.page.get_by_label("Forbidden items"))
    assert tab.find(".bk-forbidden.bk-idle").count() == tab.find(".bk-forbidden").count() > 0
    tab.act("start")
    assert tab.text(".bk-label") == "ours"
