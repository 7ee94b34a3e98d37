"""Games by touch on a phone and a tablet: what is wanted stays in sight, and the board follows the fingers."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import nbapp
from nbapp.bots.registry import choose, find_bot, play_move
from tests.browser.driving import LAPTOP, PHONE, Tab
from tests.browser.test_bucket import click_move
from tests.browser.test_play import make
from tests.support import of_type

TABLETS = [(768, 1024), (1024, 768)]  # a larger tablet has the same two layouts, with more room
OUT_OF_SIGHT = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((el) => el.checkVisibility());
    const words = shown(".bl-game :is(.bl-handover, .bl-wanted, .bk-wanted, .bl-prompt h2, .bk-prompt h2)");
    const controls = shown(".bl-game :is(.bl-handover, .bl-prompt, .bk-prompt, .bk-actions) :is(button, select)");
    const cards = shown(".bl-game:not(:has(.bl-handover)) :is(.bl-tray, .bk-cards) button");
    const lost = [...words, ...controls, ...cards].filter((el) => {
        const { left, top, width, height } = el.getBoundingClientRect();
        const seen = (y) => el.contains(document.elementFromPoint(left + width / 2, y));
        return !(left >= 0 && left + width <= innerWidth && seen(top + 6) && seen(top + height - 4));
    });
    const page = document.querySelector("#rendered_cells");
    return [
        ...lost.map((el) => el.ariaLabel ?? el.textContent),
        ...(words.length ? [] : ["no prompt"]),
        ...(page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? ["the page scrolls"] : []),
    ];
}"""
LAYOUT = """() => [...document.querySelectorAll(".bl-game :is(.bl-handover, .bl-prompt, .bk-prompt) :is(button, p)")]
    .map((el) => el.className).join()"""
PRICES = """() => [...document.querySelectorAll(".bk-action strong")]
    .map((label) => getComputedStyle(label, "::after")).map(({ display, content }) => `${display} ${content}`)"""
NAMES = """(board) => {
    const frame = board.getBoundingClientRect();
    return [...board.querySelectorAll(".bl-names > g")].filter((name) => name.style.display !== "none").map((name) => {
        const { left, top, right, bottom } = name.getBoundingClientRect();
        const inside = left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom;
        const text = [...name.children].map((row) => row.textContent).join(" ");
        return { text, inside, left, top, right, bottom, size: 13 * name.getScreenCTM().a };
    });
}"""


class WatchedTab(Tab):
    """After every tap, the prompt, its buttons and the cards must be in sight. Tablets try each new prompt too."""

    watching = False
    layouts = frozenset()

    def settle(self):
        super().settle()
        if not self.watching:
            return
        layout = self.page.evaluate(LAYOUT)
        for size in [PHONE] if layout in self.layouts else [*TABLETS, PHONE]:
            self.resize(size)
            assert self.page.evaluate(OUT_OF_SIGHT) == [], (size, self.text(".bl-prompt, .bk-prompt"))
        self.layouts |= {layout}

    def open_game(self, game):
        self.watching = False
        super().open_game(game)
        self.watching = True
        self.settle()

    def take_screen(self):
        while self.find(".bl-handover").count():
            self.click(".bl-handover button")


@pytest.fixture(scope="module")
def module_phone(browser, server):
    tab = WatchedTab(browser, server.url, size=PHONE, touch=True)
    yield tab
    tab.close()


@pytest.fixture
def phone(module_phone):
    module_phone.resize(PHONE)
    yield module_phone
    assert module_phone.errors == []


def with_bots(game, people):
    game.seats[people:] = [replace(seat, bot="planner") for seat in game.seats[people:]]
    return game


def curious(game, tried):
    """The planner's move, unless there is a kind of move that has not been made yet."""

    def kind(move):
        tunnel = move.kind == "claim" and game.material.track(move.cities, move.track).kind == "tunnel"
        return "tunnel" if tunnel and "pay_tunnel" not in tried else move.kind

    fresh = (move for move in game.legal_moves() if kind(move) not in {*tried, "leave_tunnel"})
    move = next(fresh, None) or choose(game, find_bot("planner", game.variant.engine))
    tried.add(move.kind)
    return move


def play_by_touch(tab, game):
    """To the end. It returns the kinds of move that were made."""
    tried, people = set(), sum(seat.bot is None for seat in game.seats)
    tab.open_game(game)
    while not game.over:
        if game.seats[game.seat].bot:
            play_move(game, find_bot("planner", game.variant.engine))
        elif forced := game.variant.forced_move(game.history.state, people):
            game.play(forced)
        else:
            tab.take_screen()
            move = curious(game, tried)
            if game.variant.engine == "rails":
                make(tab, game, move)
            else:
                click_move(tab, game.view(game.seat), move)
                game.play(move)
    assert tab.text(".bl-game .bl-move-number") == f"Move {len(game.moves)} of {len(game.moves)}"
    assert tab.find(":is(.bl-prompt, .bk-prompt) h2").count() == 1
    return tried


def near_end(name, moves, **settings):
    whole, game = (nbapp.new_game(name, seed=1, **settings) for _ in range(2))
    for move in nbapp.play_out(whole, "planner").moves[:-moves]:
        game.play(move)
    return game


def test_solo_is_played_to_the_end_with_tunnels_stations_and_payments(phone):
    game = nbapp.new_game("solo", "europe", seed=15, trains=9)
    assert {"keep", "claim", "pay_tunnel", "station", "draw_tickets"} <= play_by_touch(phone, game)


def test_random_tickets_are_paired_and_the_screen_is_passed(phone):
    assert "keep" in play_by_touch(phone, with_bots(nbapp.new_game("rdt", "europe", seed=1, trains=5), 1))
    assert "draw" in play_by_touch(phone, near_end("classic", 4, players=5))


def test_bucket_list_is_played_to_the_end_and_each_of_its_prompts_is_in_sight(phone):
    made = play_by_touch(phone, with_bots(near_end("bucket", 20, players=2), 1))
    assert {"travel", "steal_country", "draw", "recycle", "steal_card"} <= made
    steps = {"turn", "use", "discard", "give", "answer"}
    for seed in range(20):
        game = nbapp.new_game("bucket", players=6, seed=seed)
        while steps and not game.over:
            view, move = game.view(game.seat), choose(game, find_bot("planner", "bucket"))
            step = "use" if (view.step, move.kind) == ("turn", "use") else view.step
            if step in steps and len(view.hand) >= 6 and len(game.legal_moves()) > 1:
                steps.remove(step)
                phone.open_game(game)
                phone.take_screen()
                assert phone.page.evaluate(PRICES) == [
                    f'block "{price}"'
                    for price in ("pay 1 item", "pay 2 items", "free", "pay 2 cards", "pay 1 card")
                ]
                click_move(phone, view, move)
                assert phone.notice == ""
            game.play(move)
    assert not steps


def touch(tab, *fingers):
    """Each finger goes from one (x, y) to another, by the browser's own touch events."""
    device = tab.context.new_cdp_session(tab.page)
    for step in [0, *range(1, 7), 6, 6]:  # resting at the end leaves no momentum
        points = [{"x": x + (u - x) * step / 6, "y": y + (v - y) * step / 6} for (x, y), (u, v) in fingers]
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.page.wait_for_timeout(60 if step == 6 else 0)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.settle()


def paper(tab):
    return tab.find(".bl-paper").first.bounding_box()


def legible(tab):
    """The names that are wholly on the board. None is small, and none covers another."""
    names = tab.find(".bl-board").first.evaluate(NAMES)
    assert min(name["size"] for name in names) > 10.9
    for i, a in enumerate(names):
        for b in names[:i]:
            across, down = (
                min(a[h], b[h]) - max(a[g], b[g]) for g, h in (("left", "right"), ("top", "bottom"))
            )
            assert across < 1 or down < 4, (a, b)
    return {name["text"] for name in names if name["inside"]}


def test_the_board_is_legible_pinches_pans_and_follows_tickets_and_blocks(phone):
    game = nbapp.new_game("solo", seed=7)
    while game.turns < 6:
        play_move(game, find_bot("planner", "rails"))
    phone.open_game(game)
    board = phone.find(".bl-board").bounding_box()
    assert board["width"] == PHONE[0]
    assert board["height"] > PHONE[1] / 2
    assert phone.text(".bl-goal").endswith("its value. Route length 1 2 3 4 5 6 Points 1 2 4 7 10 15")
    expect(phone.find(".bl-goal")).to_be_in_viewport(ratio=1)
    assert len(phone.find(".bl-board").evaluate(NAMES)) == len(game.material.cities)
    assert set(of_type(game.events, "block")[-1]["cities"]) <= legible(phone)

    prompt, before = phone.text(".bl-prompt"), paper(phone)
    touch(phone, ((160, 250), (130, 230)), ((220, 250), (250, 230)))
    zoomed = paper(phone)
    assert zoomed["width"] / before["width"] == pytest.approx(2, abs=0.02)
    assert (190 - zoomed["x"], 230 - zoomed["y"]) == pytest.approx(
        (2 * (190 - before["x"]), 2 * (250 - before["y"])), abs=4
    )
    way = 1 if zoomed["x"] < -150 else -1
    touch(phone, ((195, 250), (195 + 120 * way, 250)))
    assert (paper(phone)["x"] - zoomed["x"]) * way > 80
    touch(phone, ((40, 250), (180, 250)), ((350, 250), (210, 250)))
    assert paper(phone)["width"] == pytest.approx(PHONE[0], abs=1)
    assert len(legible(phone)) > len(game.material.cities) * 0.6
    assert (phone.text(".bl-prompt"), phone.notice, phone.page.evaluate("visualViewport.scale")) == (
        prompt,
        "",
        1,
    )

    phone.page.touchscreen.tap(195, 250)
    assert paper(phone)["width"] > 2 * PHONE[0]
    phone.open_pane("Tickets")
    for place, ticket in enumerate(game.view(0).tickets):
        phone.act("light_ticket", 0, place)
        assert set(ticket.cities) <= legible(phone)
    phone.open_pane("Why")
    for block in of_type(game.events, "block")[:-4:-1]:
        assert {*block["ticket"], *block["cities"]} <= legible(phone)
        phone.press("Previous block")


def test_a_finger_on_a_board_still_scrolls_the_page(phone):
    tab, phone.watching = phone, False
    tab.act("open_tab", "Tickets")
    board = tab.find(".bl-board[data-drawn]")
    board.scroll_into_view_if_needed()
    box = board.bounding_box()
    y = box["y"] + box["height"] / 2
    touch(tab, ((180, y), (170, y)), ((210, y), (220, y)))
    assert paper(tab)["width"] > box["width"] * 1.5
    for _ in range(2):  # the first reaches the map's edge
        touch(tab, ((195, y + 60), (195, y - 60)))
    assert board.bounding_box()["y"] < box["y"] - 40


def test_the_zoom_buttons_cover_no_city(open_tab):
    tab = open_tab()
    tab.open_game(nbapp.new_game("solo", "europe", seed=1))
    for size in (LAPTOP, (1000, 700), (1200, 600), (800, 900)):
        tab.resize(size)
        tab.settle()
        buttons = tab.find(".bl-zoom").bounding_box()
        names = tab.find(".bl-board").evaluate(NAMES)
        right, top = buttons["x"] + buttons["width"], buttons["y"]
        assert [name["text"] for name in names if name["left"] < right and name["bottom"] > top] == []
