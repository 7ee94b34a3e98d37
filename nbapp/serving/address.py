"""Where the server listens, and telling people so."""

import errno
import hmac
import io
import ipaddress
import os
import socket
import sys
import threading
import webbrowser

import psutil
import segno

from nbapp.errors import InputError
from nbapp.jobs.cores import shared
from nbapp.serving.auth import Keys
from nbapp.session.shared import codes

FIRST_PORT = 8866
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "[::1]"}
"""The hosts that mean every interface, and how this machine then reaches itself."""
WHITE_ON_BLACK, PLAIN = "\x1b[38;5;231;48;5;16m", "\x1b[0m"
"""From the 256 colours, which a terminal's theme does not change."""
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
            found = _try_port(host, port)
            _check_other_addresses(host, found)
            return found
        except OSError as error:
            if wanted is not None or error.errno != errno.EADDRINUSE:
                raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    raise InputError(f"Ports {FIRST_PORT} to {port} are all in use; choose one with --port.")


def _try_port(host: str, port: int) -> int:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        trial.bind((host, port))
        return int(trial.getsockname()[1])


def _check_other_addresses(host: str, port: int) -> None:
    """macOS and Windows let one server have a port on every interface, and another take it on one of them."""
    for other in ["127.0.0.1", *reachable(host)] if host in EVERYWHERE else ["0.0.0.0"]:
        try:
            _try_port(other, port)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise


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


def invitation_key(keys: Keys) -> str:
    return hmac.new(keys.secret.encode(), b"invitations", "sha256").hexdigest()


def offer_invitations(host: str, keys: Keys) -> None:
    """Let this process and its kernels make and check links to shared games, unless every visitor is the owner."""
    os.environ[codes.KEY] = invitation_key(keys) if shared() else ""
    os.environ[codes.ADDRESSES] = " ".join(f"http://{name}:{keys.port}/" for name in reachable(host))


def qr_code(link: str, coloured: bool) -> str:
    """Its light squares are drawn as text, so on a light theme it needs colours of its own."""
    drawn = io.StringIO()
    segno.make(link, error="l").terminal(drawn, compact=True, border=2)
    if coloured and os.name == "nt":
        os.system("")  # the old Windows console takes colour codes only after this
    lines = drawn.getvalue().splitlines()
    return "\n".join(f"{WHITE_ON_BLACK}{line}{PLAIN}" if coloured else line for line in lines)


def announce(host: str, links: dict[str, list[str]], browser: bool) -> None:
    """Print the links, and open the one for whoever started the server."""
    for role, own in links.items():
        print(HEADINGS[role], *own, sep="\n  ")
        if role == "pupil" or (role == "guest" and not is_loopback(host)):
            print(qr_code(own[0], coloured=sys.stdout.isatty()))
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
    print("Press Ctrl+C to stop.", file=sys.stderr)
    if browser:
        threading.Thread(target=webbrowser.open, args=links.get("teacher", own)[:1], daemon=True).start()
