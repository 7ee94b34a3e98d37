"""Authentication. The token decides the role, and a signed cookie remembers it."""

import hmac
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from jupyter_server.auth.identity import IdentityProvider, User
from tornado.web import RequestHandler

from nbapp.session.shared.codes import random_letters
from nbapp.session.shared.games import CLASS, GUESTS, SharedGames
from nbapp.session.store import Store, StoreError

SERVER = "server"
"""The visitor that owns the stored keys."""
VISITOR_ID = "[0-9a-f]{32}"


class Keys(NamedTuple):
    """What must survive a restart for links and open pages to go on working."""

    tokens: dict[str, str]
    """One for each role."""
    secret: str
    """It signs the cookies."""
    port: int | None = None

    @classmethod
    def fresh(cls, for_class: bool) -> "Keys":
        code = "-".join(random_letters(4) for _ in range(3))
        token = secrets.token_hex(20)
        return cls(
            {"pupil": code, "teacher": token} if for_class else {"guest": token}, secrets.token_hex(32)
        )

    @classmethod
    def stored(cls, store: Store, use: str) -> "Keys | None":
        found = store.get(SERVER, "keys", use)
        return cls(**found) if found else None

    def keep(self, store: Store, use: str) -> None:
        store.put(SERVER, "keys", use, self._asdict())

    def role_of(self, token: str) -> str | None:
        """Capitals, spaces and dashes do not matter, as the pupils' token is typed."""

        def bare(text: str) -> bytes:
            return "".join(filter(str.isalnum, text.lower())).encode()

        matches = (role for role, own in self.tokens.items() if hmac.compare_digest(bare(own), bare(token)))
        return next(matches, None)


@dataclass
class Visitor(User):
    """`username` is a random name for the browser."""

    roles: tuple[str, ...] = ()


class Authenticator(IdentityProvider):
    """There is a cookie for each role, so a teacher can try the pupils' link in another tab."""

    def get_user(self, handler: RequestHandler) -> Visitor | None:
        keys: Keys = handler.settings["keys"]
        cookies = {role: handler.get_signed_cookie(_cookie(keys, role)) for role in keys.tokens}
        names = {role: cookie.decode() for role, cookie in cookies.items() if cookie}
        name = next(iter(names.values()), secrets.token_hex(16))
        role = keys.role_of(self.get_token(handler) or "") or self._invited_role(handler)
        if role and role not in names:
            names[role] = name
            # The teacher's ends with the browser, in case it is on a borrowed machine.
            days = None if role == "teacher" else 30
            handler.set_signed_cookie(_cookie(keys, role), name, days, httponly=True, samesite="Lax")
        return Visitor(name, roles=tuple(names)) if names else None

    @cached_property
    def _store(self) -> Store:
        return Store()

    def _invited_role(self, handler: RequestHandler) -> str | None:
        """A link to a shared game lets its holder in as any other visitor: with games of their own, and no more."""
        role, space = ("pupil", CLASS) if "pupil" in handler.settings["keys"].tokens else ("guest", GUESTS)
        with suppress(StoreError):
            code = handler.get_query_argument("join", "")
            return role if code and SharedGames(self._store, space).invitation(code) else None
        return None

    def get_handlers(self) -> list[Any]:
        return []


def renew_visitor_id(handler: RequestHandler, visitor: str = "") -> str:
    """Keep the id that a browser's games are stored under in a cookie, for as long as browsers allow.

    It is not signed, so that it outlasts new links. It admits nobody.
    """
    name = _cookie(handler.settings["keys"], "visitor")
    visitor = visitor or handler.get_cookie(name) or ""
    if not re.fullmatch(VISITOR_ID, visitor):
        visitor = secrets.token_hex(16)
    handler.set_cookie(name, visitor, expires_days=400, httponly=True, samesite="Lax")
    return visitor


def _cookie(keys: Keys, role: str) -> str:
    """Browsers share cookies between ports, so the name holds the port."""
    return f"branchline-{role}-{keys.port}"
