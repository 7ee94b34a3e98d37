"""Shared games on the real server: what its sockets carry, whom a link admits, and what a kill costs."""

import json
import queue
import random
import re
import threading
import time
from contextlib import closing, suppress
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from websockets.exceptions import ConnectionClosed

import nbapp
from nbapp.serving import address
from nbapp.serving.auth import Keys
from nbapp.session.shared import codes, games
from nbapp.session.shared.replica import Replica
from nbapp.session.shared.summary import SharedSeat
from nbapp.session.store import Store
from tests.browser.driving import Server
from tests.serving.client import Browser, Page
from tests.serving.test_server import until
from tests.session.shared.tables import SHARED

pytestmark = pytest.mark.slow
SEEDS = (3**80, 7**45)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """A list, since a test restarts the server."""
    servers = [Server(tmp_path_factory.mktemp("home"), *SHARED, "--port", "0")]
    yield servers
    servers[-1].stop()


@pytest.fixture
def shared(running, monkeypatch):
    """The server's games, and the key to their links."""
    store = Store(running[-1].home / "branchline.sqlite")
    monkeypatch.setenv(codes.KEY, address.invitation_key(Keys.stored(store, "guests")))
    return games.SharedGames(store)


def root(running):
    return f"http://{urlsplit(running[-1].url).netloc}"


def follow(running, table, purpose, browser=None):
    code = codes.code_for(table, purpose)
    return Page(f"{root(running)}/?join={code}", browser, address={"join": code})


def shown(page):
    return int((re.findall(r"Move (\d+) of", page.markup()) or [-1])[0])


def send_only(page, action):
    """A click whose answer may never come."""
    with patch("tests.serving.client.PATIENCE", 0), suppress(queue.Empty, ConnectionClosed):
        page.click(action)


def traffic(page, id):
    """Every widget's message that the socket carried, less random names, the game's id and the time."""
    contents = (json.loads(deserialize_msg_from_ws_v1(packet)[1][3]) for packet in page.heard)
    text = "\n".join(json.dumps(one) for one in map(in_order, contents) if "comm_id" in one)
    return re.sub(rf"(?<![0-9a-f])[0-9a-f]{{32}}(?![0-9a-f])|\b{id}\b(-\w{{4}})*|\d\d:\d\d", "", text)


def in_order(content):
    """The traits of one update come in any order."""
    if "state" in content.get("data", {}):
        content["data"]["state"] = sorted(content["data"]["state"].items())
    return content | {"comm_id": ""} if "comm_id" in content else content


def test_a_link_admits_a_guest_and_a_wrong_one_nobody(running, shared):
    table = shared.create(nbapp.new_game("rdt"), [SharedSeat("A", "blue", "a"), SharedSeat("B", "red")], "a")
    browser, code = Browser(), codes.code_for(table, codes.PLAY)
    for wrong in ("", table.id, code[:-1], "%C3%A9"):
        status, page = browser.get(f"{root(running)}/?join={wrong}")
        assert (status, b"invitation does not work" in page, browser.cookies) == (403, True, {})
    status, page = browser.get(f"{root(running)}/?join={code}")
    assert status == 200
    assert running[-1].url.partition("token=")[2].encode() not in page


def rails(secret):
    """Two games that differ only in Bob's cards, his tickets and the seed."""
    hand, ticket = [
        ({"red": 4}, ("Denver", "El Paso")),
        ({"white": 3, "locomotive": 1}, ("Boston", "Miami")),
    ][secret]
    game = nbapp.set_up(
        "classic",
        seed=SEEDS[secret],
        hands={0: {"pink": 4}, 1: hand},
        tickets={0: [("Seattle", "New York")], 1: [ticket]},
        row=["red", "red", "blue", "white", "green"],
        to_move=1,
    )
    claim = game.move("claim", cities=("Denver", "Omaha"), track=0, paid={"pink": 4})
    return game, ["draw", "draw", claim, "draw_tickets", "keep"]


def bucket(secret):
    """Bob can stop the steal in only one of the two, and allows it in both."""
    deck = nbapp.new_game("bucket").material
    country, top = list(deck.countries)[:2]
    items = list(deck.countries[country].items[:2])
    spare = [name for name, card in deck.cards.items() if card.kind == "item" and name not in items]
    game = nbapp.set_up(
        "bucket",
        seed=SEEDS[secret],
        events=False,
        hands={
            0: [*items, spare[0]],
            1: [["Mouse Trap"], [spare[1]]][secret],
        },
        countries={1: [country]},
        top=top,
        passports=[name for name, card in deck.cards.items() if card.kind == "passport"][:2],
    )
    return game, ["steal_country", "allow", "draw"]


@pytest.mark.parametrize(
    ("position", "purpose"), [(rails, codes.PLAY), (bucket, codes.PLAY), (rails, codes.WATCH)]
)
def test_a_socket_carries_the_same_bytes_whatever_is_hidden_from_it(
    running, shared, monkeypatch, position, purpose
):
    heard = []
    for secret in (0, 1):
        game, moves = position(secret)
        monkeypatch.setattr(games, "Game", lambda *_, game=game: game)
        ann = SharedSeat("Ann", "blue", "ann" if purpose == codes.WATCH else None)
        table = shared.create(game, [ann, SharedSeat("Bob", "red", f"id {secret}")], f"id {secret}")
        with closing(follow(running, table, purpose)) as page:
            if purpose == codes.PLAY:
                page.click("enter_name", value="Ann")
                page.click("enter", True)
            replica = Replica(shared, table.id)
            for number, move in enumerate(moves):
                legal = replica.game.legal_moves()
                move = next(one for one in legal if move in (one, one.kind))
                replica.play(replica.shared.seats[replica.game.seat].visitor, move, number)
                until(lambda page=page, number=number: shown(page) == number + 1)
                page.heartbeat()
            page.click("go", 1)
            page.click("open_tab", "Score")
            assert "Bob" in page.markup("bl-log")
            assert not any(page.actions(name) for name in ("download", "export", "undo", "set_up_from_game"))
            heard.append(traffic(page, table.id))
        assert not any(str(game.seed)[:10].encode() in packet for packet in page.heard)
    assert heard[0].splitlines() == heard[1].splitlines()


def test_kernels_and_the_server_killed_at_random_moments_lose_and_double_nothing(running, shared):
    """Each person only ever draws a card, so the moves that they asked for can be counted."""
    rng, browsers = random.Random(5), [Browser(), Browser()]
    seats = [SharedSeat("Ann", "blue", browsers[0].id), SharedSeat("Bob", "red", browsers[1].id)]
    pattern = nbapp.set_up("classic", players=3)
    table = shared.create(pattern, [*seats, SharedSeat("Green", "green", bot="planner")], browsers[0].id)
    replica = Replica(shared, table.id)
    for seat, browser in enumerate(browsers):
        replica.play(browser.id, replica.state_for(seat).moves()[0], 0)

    def draws():
        return sum(node.seat in (0, 1) for node in shared.load(table.id).history.nodes) - 2

    def reload(page):
        page.close()
        return Page(f"{root(running)}/", page.browser, memory=page.memory)

    pages = [follow(running, table, codes.PLAY, browser) for browser in browsers]
    for turn in range(8):
        until(lambda: shared.get(table.id).awaited)
        now, before = shared.get(table.id), draws()
        until(lambda now=now: [shown(page) for page in pages] == [now.moves] * 2)
        (seat,) = now.awaited
        if turn % 4 != 3:  # the fourth draw is the one that the bot answers
            pages[seat].click("draw_card")
            assert draws() == before + 1
            continue
        server = running[-1]
        (kernel,) = [
            one for one in server.kernels() if any(pages[seat].kernel in word for word in one.cmdline())
        ]
        victim = server.process if turn == 7 else kernel
        killer = threading.Timer(rng.uniform(0, 0.02), victim.kill)
        killer.start()
        send_only(pages[seat], "draw_card")
        killer.join()
        time.sleep(0.3)
        seen = max(map(shown, pages))
        assert (draws() - before in (0, 1), seen <= shared.get(table.id).moves) == (True, True)
        if victim is server.process:
            server.process.wait()
            running.append(Server(server.home, *SHARED, "--port", str(urlsplit(server.url).port)))
            pages[1 - seat] = reload(pages[1 - seat])
        pages[seat] = reload(pages[seat])
        if draws() == before:
            until(lambda seat=seat, now=now: shown(pages[seat]) == now.moves)
            pages[seat].click("draw_card")
    until(lambda: shared.get(table.id).awaited == [0])
    until(lambda: [shown(page) for page in pages] == [shared.get(table.id).moves] * 2)
    assert (draws(), shared.get(table.id).turns) == (8, 6)
    for page in pages:
        page.close()
