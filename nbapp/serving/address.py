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

FIRST_PORT = 8866


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def free_port(host: str, wanted: int | None) -> int:
    """The port asked for, or else the first free one from 8866. Port 0 asks the system for any."""
    if wanted is not None and not 0 <= wanted <= 65535:
        raise InputError(f"A port is a number from 0 to 65535, not {wanted}.")
    for port in range(FIRST_PORT, FIRST_PORT + 100) if wanted is None else [wanted]:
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
    if host not in ("0.0.0.0", "::", ""):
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


def announce(host: str, port: int, token: str, browser: bool) -> None:
    """Print the link, and open it, once the server is listening."""
    links = [f"http://{name}:{port}/?token={token}" for name in reachable(host)]

    def tell() -> None:
        print("Branchline is at", *links, sep="\n  ")
        if not is_loopback(host):
            segno.make(links[0], error="l").terminal(compact=True, border=2)
        sys.stdout.flush()
        print("Press Ctrl+C to stop. Every move is saved as it is made.", file=sys.stderr)
        if browser:
            IOLoop.current().run_in_executor(None, webbrowser.open, links[0])

    IOLoop.current().add_callback(tell)
