"""The rail games under Voila, by real clicks. A twin game on the same seed says what the page should show."""

import json

from playwright.sync_api import expect

import nbapp
from nbapp.bots.registry import choose, find_bot, play_move
from nbapp.games import record
from tests.browser.driving import TABLET, Server
from tests.support import of_type, track

PLANNER = find_bot("planner", "rails")


def start(tab, game, seed, who=(), map=None):
    if tab.find(".bl-tools").count():
        tab.press("New game")
    tab.act("choose_game", game)
    for i, label in enumerate(who):
        tab.choose(f"Who is player {i + 1}", label)
    tab.choose("Map", map or "USA")
    tab.fill("Deal number", seed)
    tab.act("start")
    return nbapp.new_game(game, (map or "usa").lower(), seed=seed)


def make(tab, twin, move):
    """Click a move on the page, and play it in the twin."""
    match move.kind:
        case "draw":
            tab.act("draw_card")
        case "take":
            tab.act("take_card", move.card, move.place)
        case "draw_tickets":
            tab.act("draw_tickets", move.deck)
        case "leave_tunnel":
            tab.act("leave_tunnel")
        case "keep":
            offer = twin.view(twin.seat).offer
            for ticket in move.tickets:
                if ticket.kind == "random":
                    tab.act("pick_card", "red", ticket.cities[0])
                    tab.act("pick_card", "blue", ticket.cities[1])
                elif offer.printed_needed < len(offer.printed):
                    tab.act("toggle_printed", offer.printed.index(ticket))
        case "claim":
            tab.click_track(twin.material.track(move.cities, move.track))
        case "station":
            tab.click_city(move.city)
    if len(twin.payments(move)) > 1:
        tab.pay(move.paid)
    if move.kind == "keep" or hasattr(move, "paid"):
        tab.act("confirm")
    assert tab.notice == ""
    twin.play(move)


def play_until(tab, twin, stop, bot=PLANNER):
    while not twin.over and not stop():
        make(tab, twin, choose(twin, bot))
        while twin.seat:
            play_move(twin, PLANNER)


def saved(tab):
    """The game as the page hands it over."""
    with tab.page.expect_download() as started:
        tab.press("Download")
        if "makes this game practice" in tab.notice:
            tab.press("Download anyway")
    return nbapp.load_game(started.value.path())


def depth(tab):
    return tab.text(".bl-move-number")


def test_a_whole_solo_game_is_a_personal_best_and_each_block_can_be_watched(open_tab):
    tab = open_tab()
    twin = start(tab, "solo", 11)
    play_until(tab, twin, lambda: twin.turns == 12)
    view = twin.view(0)
    assert tab.overflow() == [0, 0]
    assert f"Blue {view.scores[0]} {view.trains[0]} {view.hand_sizes[0]}" in tab.text(".bl-players")
    assert f"needs {view.trains_needed(view.tickets[0])} train" in tab.text(".bl-standing .bl-ticket")
    assert tab.find(".bl-board text:text-is('B')").count() == 45 - view.trains[0]

    tab.press("Why")
    block = of_type(twin.events, "block")[-1]
    tab.press("Watch")
    expect(tab.find(".bl-stage-line[aria-pressed=true]")).to_contain_text(
        f"Black drew {'–'.join(block['ticket'])}"
    )
    expect(tab.find(".bl-stage-line[aria-pressed=true]")).to_contain_text("Shortest path")
    tab.click(".bl-stage-line:has-text('Its choices')")
    assert tab.find(".bl-board text:text-is('?')").count() > 0
    tab.press("Log")

    play_until(tab, twin, lambda: False)
    total = twin.scores()[0]["total"]
    assert f"Final score: {total}. A new personal best! The planner scores {total} on this deal." in tab.text(
        ".bl-prompt"
    )
    assert tab.overflow() == [0, 0]
    assert saved(tab).events == twin.events
    tab.press("New game")
    assert f"USA {total} {total} Open" in tab.text(".bl-bests")


def test_pairing_random_tickets_and_a_later_draw_on_a_tablet(open_tab):
    tab = open_tab(size=TABLET, touch=True)
    seed, red, blue = next(
        (seed, red, blue)
        for seed in range(100)
        for offer in [nbapp.new_game("rdt", seed=seed).view(0).offer]
        for red in offer.red
        for blue in offer.blue
        if offer.map.link(red, blue)
    )
    twin = start(tab, "rdt", seed)
    tab.act("pick_card", "red", red)
    assert f"invalid {blue}" in tab.text(".bl-city-blue")
    tab.act("pick_card", "blue", blue)
    assert f"{red} and {blue} are next to each other." in tab.text(".bl-tickets .bl-bad")
    tab.act("confirm")
    assert "next to each other" in tab.notice
    tab.act("unpair", red)
    play_until(tab, twin, lambda: twin.view(0).step == "turn")
    make(tab, twin, twin.move("draw_tickets", deck="random"))
    play_until(tab, twin, lambda: twin.view(0).step == "turn")
    assert tab.find(".bl-standing .bl-value").all_inner_texts() == [
        str(t.value) for t in twin.view(0).tickets
    ]
    play_until(tab, twin, lambda: twin.view(0).scores[0])
    assert tab.overflow()[0] == 0


def test_refusals_doubles_payments_and_passing_the_screen(open_tab):
    tab = open_tab()
    seed = next(
        s
        for s in range(500)
        if (hand := nbapp.new_game("classic", seed=s).view(0).hand)["green"] >= 2 and hand["locomotive"]
    )
    twin = start(tab, "classic", seed, ["Person", "Person"])
    for name in ("Blue", "Red"):
        assert (tab.text(".bl-handover h2"), tab.text(".bl-hand .bl-cards")) == (
            f"Pass the screen to {name}",
            "Hidden",
        )
        assert "–" not in tab.text(".bl-side")
        tab.press("Show my cards")
        make(tab, twin, twin.legal_moves()[0])
    tab.press("Show my cards")
    tab.click_track(track(twin.material, "Seattle-Helena"))
    assert tab.notice.startswith("Helena–Seattle takes 6 yellow cards; you have")
    tab.click_track(track(twin.material, "Chicago-Saint Louis"))
    assert "Claim Chicago–Saint Louis with 2 green, for 2 points?" in tab.text(".bl-prompt")
    tab.act("pay_with", "locomotive")
    tab.press("Claim")
    claim = of_type(saved(tab).events, "claim")[0]
    assert (claim["colour"], claim["paid"]) == ("green", {"green": 1, "locomotive": 1})


def test_tunnels_and_stations_on_europe(open_tab):
    def digger(view, moves, rng):
        built = view.position.stations[0]
        wanted = (
            m
            for m in moves
            if (m.kind == "claim" and view.map.track(m.cities, m.track).kind == "tunnel")
            or (m.kind == "station" and not built)
        )
        return next(wanted, moves[0])

    tab = open_tab()
    twin = start(tab, "solo", 2, map="Europe")
    play_until(tab, twin, lambda: twin.view(0).step == "tunnel", digger)
    assert "The deck showed" in tab.text(".bl-prompt")
    make(tab, twin, twin.legal_moves()[0])
    assert saved(tab).events == twin.events
    assert of_type(twin.events, "station")


def test_stepping_branching_and_uploads(open_tab):
    game = nbapp.play_out(nbapp.new_game("classic", seed=3), "planner")
    last, tab = len(game.moves), open_tab()
    tab.press("New game") if tab.find(".bl-tools").count() else None
    edited = json.loads(record.dumps(game))
    edited["moves"][6]["seat"] = 4
    tab.upload("edited.json", json.dumps(edited).encode())
    assert tab.notice.startswith("edited.json: move 7:")
    tab.upload("huge.json", b" " * 11_000_000)
    assert tab.notice == "huge.json: 11.0 MB is over the limit of 8 MB."
    tab.upload("game.json", record.dumps(game).encode())
    assert depth(tab) == f"Move {last} of {last}"

    for key, at in (("ArrowLeft", last - 1), ("Home", 0), ("ArrowRight", 1)):
        tab.key(key)
        assert depth(tab) == f"Move {at} of {last}"
    tab.press("Autoplay")
    expect(tab.find(".bl-move-number")).to_have_text(f"Move 3 of {last}")
    tab.click(".bl-timeline .noUi-base")
    expect(tab.find("[aria-label=Autoplay]")).to_be_visible()
    assert abs(int(depth(tab).split()[1]) - last / 2) < 3
    tab.act("go", 2)
    tab.choose("Whose cards to see", "Cards: Red’s")
    assert tab.text(".bl-hand h3") == "RED’S HAND"
    tab.choose("Whose cards to see", "Cards: Blue’s")
    other = next(
        m
        for m in game.history.state_at(game.history.nodes[2]).moves()
        if m.kind == "take" and m != game.moves[2]
    )
    tab.act("take_card", other.card, other.place)
    assert int(depth(tab).split()[-1]) < 8
    tab.click(".bl-branch")
    assert depth(tab) == f"Move 3 of {last}"
    tab.press("Score")
    expect(tab.find(".bl-side-tab .bl-figure .scatterlayer .trace")).to_have_count(2)


def test_a_game_by_keyboard_alone_is_read_out(open_tab):
    tab = open_tab()
    twin = start(tab, "solo", 12)
    for key in ["Enter", "d", "d"]:
        tab.key(key)
    for _ in range(3):
        twin.play(twin.legal_moves()[0])
    assert (
        tab.page.get_by_role("status")
        .first.inner_text()
        .startswith(twin.variant.describe(twin.events[-2], ["Blue"]))
    )
    for key in ["r", "Escape", "ArrowLeft", "End", "r", "ArrowDown", "ArrowDown", "Enter"]:
        tab.key(key)
    second = [move for move in twin.legal_moves() if move.kind == "claim"]
    second = sorted(second, key=lambda move: move.cities)[1]
    assert f"Blue claimed {'–'.join(second.cities)}" in tab.page.get_by_role("status").first.inner_text()


def test_the_tickets_panel(open_tab):
    tab = open_tab(tab="tickets")
    tab.click_city("Boston")
    tab.click_city("Duluth")
    assert tab.text(".bl-verdict h2") == "Boston–Duluth: 10 points"
    assert tab.find(".bl-path").count() == 3
    cells = tab.find(".bl-figure .nsewdrag")
    for width in (1366, 1100):
        tab.page.set_viewport_size({"width": width, "height": 768})
        tab.page.wait_for_function(
            "el => el.querySelector('svg')?.clientWidth === el.clientWidth",
            arg=tab.find(".bl-figure").element_handle(),
        )
    size = cells.bounding_box()
    cells.click(position={"x": size["width"] * 7.5 / 36, "y": size["height"] * 4.5 / 36}, force=True)
    expect(tab.find(".bl-verdict")).to_contain_text("Chicago and Duluth are next to each other")
    tab.press("Printed")
    assert "5 of 30 differ" in tab.text(".bl-tickets-panel .bl-table")


def test_a_reload_a_dropped_connection_and_a_killed_kernel_lose_no_move(open_tab, tmp_path):
    with Server(tmp_path) as server:
        tab, sockets = open_tab(server.url), []
        tab.page.route_web_socket(
            "**/channels*", lambda socket: sockets.append((socket, socket.connect_to_server()))
        )
        twin = start(tab, "solo", 13)
        for cause, notice in (
            (tab.page.reload, None),
            (lambda: sockets[-1][0].close(code=4000), "The connection dropped"),
            (lambda: [kernel.kill() for kernel in server.kernels()], "The kernel stopped"),
        ):
            turns = twin.turns
            play_until(tab, twin, lambda turns=turns: twin.turns > turns)
            with tab.page.expect_navigation():
                cause()
                if notice:
                    expect(tab.find(".bl-broken")).to_contain_text(notice)
            tab.ready()
            assert depth(tab) == f"Move {len(twin.moves)} of {len(twin.moves)}"
        assert saved(tab).events == twin.events
        tab.errors.clear()  # Jupyter's own client complains of the breaks


def test_a_slow_device_still_hears_its_kernel(open_tab):
    """anywidget gives each widget two seconds to load. Here they are up at once."""
    tab = open_tab()
    tab.page.add_init_script(
        "{ const real = AbortSignal.timeout; AbortSignal.timeout = () => real.call(AbortSignal, 0); }"
    )
    tab.page.reload()
    tab.find(".bl-header .bl-tab:text-is('Ticket values')").click()
    expect(tab.find(".bl-header [aria-selected=true]")).to_have_text("Ticket values")
