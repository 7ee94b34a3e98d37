"""Marking the methods that a page may call."""

from collections.abc import Callable
from typing import Any, TypeVar

Method = TypeVar("Method", bound=Callable[..., Any])


def action(method: Method) -> Method:
    """Let a control call this method. A page can then call it only as a control on show offers it."""
    method.__dict__["is_action"] = True
    return method


def is_action(method: object) -> bool:
    return getattr(method, "is_action", False)
