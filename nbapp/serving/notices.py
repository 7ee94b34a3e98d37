"""The small pages that the server shows in place of the dashboard."""

from markupsafe import Markup

from nbapp.english import count
from nbapp.figures.style import ACCENT, FONT, INK, PAPER

RETRY = 10
"""Seconds after which a refused page tries again."""
KERNEL_FAILED = (
    "Branchline could not start this page, and will try again. Your saved games are safe. "
    "The window where Branchline was started says why."
)

_PAGE = Markup("""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="data:,">{head}
<style>
body {{ max-width: 30em; margin: 16vh auto 0; padding: 0 1em; background: {paper}; color: {ink};
  font: 18px/1.45 {font}; }}
h1 {{ font: 600 30px Georgia, serif; }}
input, button {{ margin: 4px 0; padding: 8px 14px; border: 1px solid {accent}; border-radius: 8px; font: inherit; }}
button {{ background: {accent}; color: #fff; font-weight: 600; }}
</style>
<main><h1>{title}</h1><p>{text}</p>{more}</main></html>""")
_RETRY = Markup('<meta http-equiv="refresh" content="{}">').format(RETRY)
_CODE = Markup("""<form action="/"><input name="token" aria-label="Class code" placeholder="xxxx-xxxx-xxxx"
autocomplete="off" autocapitalize="none" spellcheck="false" required autofocus> <button>Go in</button></form>""")


def _page(title: str, text: str, head: str = "", more: str = "") -> str:
    colours = {"paper": PAPER, "ink": INK, "accent": ACCENT, "font": Markup(FONT)}
    return _PAGE.format(title=title, text=text, head=head, more=more, **colours)


def locked_out(role: str, tried: bool) -> str:
    if role == "pupil":
        wrong = "That is not this class’s code. " * tried
        return _page("Join the class", f"{wrong}Type the code that your teacher is showing.", more=_CODE)
    whose = "the teacher’s link" if role == "teacher" else "the whole link, with its token,"
    return _page("This page needs its link", f"Open {whose} that Branchline printed when it started.")


def stale_link() -> str:
    return _page("This invitation does not work", "Check the link, or ask the host for a new one.")


def full(limit: int) -> str:
    return _page(
        "Branchline is full",
        f"It has room for {count(limit, 'visitor')}, and they are all here. This page will let you in "
        "when someone closes a tab. Nothing of yours is lost. If you are in a class, tell your teacher.",
        _RETRY,
    )


def too_many_tabs(most: int) -> str:
    return _page("Too many tabs", f"Branchline is open in {most} tabs of this browser. Close one.", _RETRY)


def missing() -> str:
    return _page("There is no such page", "Check the link.")


def fault() -> str:
    return _page("Branchline could not start", "Your games are saved. This page will try again.", _RETRY)
