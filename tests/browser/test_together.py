from playwright.sync_api import expect

from tests.browser.driving import PHONE, Server
from tests.session.shared.tables import SHARED


def keep_tickets(tab):
    for place in range(2):
        tab.act("toggle_printed", place)
    tab.press("Keep 2")


def test_a_phone_joins_by_the_link_and_follows_the_hosts_moves(open_tab, tmp_path):
    with Server(tmp_path, *SHARED, "--port", "0") as server:
        host = open_tab(server.url)
        host.act("choose_game", "classic")
        host.choose("Who is player 2", "Invite")
        host.fill("Your nickname", "Ann")
        host.press("Start")
        expect(host.find("dialog .tg-code svg")).to_be_visible()
        guest = open_tab(host.find("dialog textarea").input_value(), size=PHONE, touch=True)
        guest.fill("Your nickname", "Bob")
        guest.press("Take a seat")
        expect(host.find("dialog")).to_have_count(0)

        keep_tickets(guest)
        expect(guest.page).to_have_title("Waiting for Ann to choose tickets · Branchline")
        keep_tickets(host)
        guest.page.reload()
        guest.ready()
        for _ in range(2):
            host.act("draw_card")
        expect(guest.page).to_have_title("● Your turn · Branchline")
        expect(host.page).to_have_title("Waiting for Bob · Branchline")
        assert (host.overflow(), guest.overflow()) == ([0, 0], [0, 0])
