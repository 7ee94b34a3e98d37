import errno
import socket
import sys
from types import SimpleNamespace

import pytest

from nbapp.cli import main
from nbapp.errors import InputError
from nbapp.serving import address, server
from nbapp.serving.auth import Keys


@pytest.fixture
def network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker": "172.17.0.1", "wifi": "192.168.1.5", "unplugged": "10.0.0.9"}
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in cards.items()}
    monkeypatch.setattr(address.psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(address.psutil, "net_if_addrs", lambda: found)
    return found


def printed(capsys, host, tokens):
    address.announce(host, address.links(host, Keys(tokens, "", 8866)), browser=False)
    return capsys.readouterr()


def test_host_prints_this_machines_addresses_and_a_qr_code_of_the_likeliest(network, capsys):
    out = printed(capsys, "0.0.0.0", {"guest": "abc"}).out
    address.segno.make("http://192.168.1.5:8866/?token=abc", error="l").terminal(compact=True, border=2)
    links = "  http://192.168.1.5:8866/?token=abc\n  http://172.17.0.1:8866/?token=abc\n"
    assert out == f"Branchline is at\n{links}{capsys.readouterr().out}"


def test_ones_own_link_has_no_qr_code(capsys):
    out = printed(capsys, "127.0.0.1", {"guest": "abc"}).out
    assert out == "Branchline is at\n  http://127.0.0.1:8866/?token=abc\n"


def test_the_teachers_link_stays_on_this_machine(network, capsys):
    out = printed(capsys, "0.0.0.0", {"pupil": "abc", "teacher": "xyz"}).out
    assert [line for line in out.split() if "xyz" in line] == ["http://127.0.0.1:8866/teacher?token=xyz"]
    assert out.index("192.168.1.5") < out.index("█") < out.index("xyz")


def test_a_machine_on_no_network_says_so(network, capsys):
    del network["wifi"], network["docker"]
    assert "on no network" in printed(capsys, "0.0.0.0", {"guest": "abc"}).err


@pytest.mark.parametrize(
    ("flags", "host"),
    [([], "127.0.0.1"), (["--class"], "0.0.0.0"), (["--class", "--host", "127.0.0.1"], "127.0.0.1")],
)
def test_only_a_class_listens_beyond_this_machine_by_default(monkeypatch, flags, host):
    hosts = []
    monkeypatch.setattr(server, "serve", lambda host, *_rest: hosts.append(host))
    main(["serve", *flags])
    assert hosts == [host]


def test_a_port_in_use_is_refused_if_asked_for_and_passed_over_if_not():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port}"):
            address.free_port("127.0.0.1", port)
        assert address.free_port("127.0.0.1", None, usual=port) != port


@pytest.mark.parametrize(("first", "second"), [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")])
def test_a_port_held_on_another_address_is_passed_over_as_macos_would_not(
    network, monkeypatch, first, second
):
    def bind_as_macos_does(host, port):
        if (host, port) == (first, 8866):
            raise OSError(errno.EADDRINUSE, "Address already in use")
        return port

    monkeypatch.setattr(address, "_try_port", bind_as_macos_does)
    assert address.free_port(second, None) == 8867


def test_a_terminal_draws_the_qr_code_in_its_own_colours_whatever_the_theme(network, capsys, monkeypatch):
    plain = address.qr_code("http://192.168.1.5:8866/?token=abc", coloured=False).splitlines()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    lines = printed(capsys, "0.0.0.0", {"guest": "abc"}).out.splitlines()
    assert lines[3:] == [f"\x1b[38;5;231;48;5;16m{line}\x1b[0m" for line in plain]


def test_links_last_until_replaced_and_a_guests_is_not_ones_own(monkeypatch):
    monkeypatch.setattr(address, "free_port", lambda *_: 8866)

    def keys(host="127.0.0.1", for_class=False, new_links=False):
        return server.kept_keys(host, None, for_class, new_links)

    own, guests, pupils = keys(), keys("0.0.0.0"), keys(for_class=True)
    assert (keys(), keys(for_class=True)) == (own, pupils)
    assert (
        own.role_of(guests.tokens["guest"]) is own.role_of(pupils.tokens["pupil"]) is own.role_of("") is None
    )
    assert pupils.role_of(pupils.tokens["pupil"].upper().replace("-", " ")) == "pupil"
    renewed = keys(for_class=True, new_links=True)
    assert renewed.secret != pupils.secret
    assert not set(renewed.tokens.values()) & set(pupils.tokens.values())
