"""Where the server listens, and telling people so."""

import errno
import ipaddress
import os
import socket
import sys
import webbrowser

import psutil
import segno
from tornado.ioloop import IOLoop

from nbapp.errors import InputError
from nbapp.serving.auth import Keys

FIRST_PORT = 8866
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "[::1]"}
"""The hosts that mean every interface, and how this machine then reaches itself."""
HEADINGS = {
    "guest": "Branchline is at",
    "pupil": "Pupils join at",
    "teacher": "Teacher's page (keep this link to yourself)",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def free_port(host: str, wanted: int | None, usual: int | None = None) -> int:
    """The port asked for; or else the usual one, or the first free from 8866. Port 0 asks the system for any."""
    if wanted is not None and not 0 <= wanted <= 65535:
        raise InputError(f"A port is a number from 0 to 65535, not {wanted}.")
    for port in [usual or FIRST_PORT, *range(FIRST_PORT, FIRST_PORT + 100)] if wanted is None else [wanted]:
        try:
            with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
                trial.bind((host, port))
                return int(trial.getsockname()[1])
        except OSError as error:
            if wanted is not None or error.errno != errno.EADDRINUSE:
                raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    raise InputError(f"Ports {FIRST_PORT} to {port} are all in use; choose one with --port.")


def reachable(host: str) -> list[str]:
    """The names that others can use: for "every interface", this machine's addresses, likeliest first."""
    if host not in EVERYWHERE:
        return [f"[{host}]" if ":" in host else host]
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        a.address
        for name in sorted(up)
        for a in psutil.net_if_addrs().get(name, [])
        if a.family == socket.AF_INET
    ]
    outside = [address for address in found if not address.startswith(("127.", "169.254."))]
    return sorted(outside, key=lambda address: not address.startswith(("192.168.", "10."))) or ["127.0.0.1"]


def links(host: str, keys: Keys) -> dict[str, list[str]]:
    """Each role's links. The teacher's stays on this machine, where nobody can overhear it."""
    found = {
        role: [f"http://{name}:{keys.port}/?token={token}" for name in reachable(host)]
        for role, token in keys.tokens.items()
    }
    if "teacher" in found:
        name = EVERYWHERE.get(host) or reachable(host)[0]
        found["teacher"] = [f"http://{name}:{keys.port}/teacher?token={keys.tokens['teacher']}"]
    return found


def announce(host: str, links: dict[str, list[str]], browser: bool) -> None:
    """Print the links, and open the one for whoever started the server."""
    for role, own in links.items():
        print(HEADINGS[role], *own, sep="\n  ")
        if role == "pupil" or (role == "guest" and not is_loopback(host)):
            segno.make(own[0], error="l").terminal(compact=True, border=2)
    sys.stdout.flush()
    if not is_loopback(host) and reachable(host) == ["127.0.0.1"]:
        print(
            "This machine is on no network, so others cannot reach it. Join one and start again.",
            file=sys.stderr,
        )
    if "pupil" in links:
        print(
            "Preparing the pupils' pages. They can join now, but will get in sooner after that.",
            file=sys.stderr,
        )
    print("Press Ctrl+C to stop. Every move is saved as it is made.", file=sys.stderr)
    if browser:
        IOLoop.current().run_in_executor(None, webbrowser.open, links.get("teacher", own)[0])
