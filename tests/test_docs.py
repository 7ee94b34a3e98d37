"""The manual is true: its examples run, its links lead somewhere, and its settings table is the code's."""

import re
from pathlib import Path

import pytest

import nbapp
from nbapp.games import catalogue
from nbapp.games.rails.settings import RailRules
from nbapp.games.settings import described

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def settings_table():
    games = ("classic", "rdt", "solo")
    usual = [nbapp.new_game(name).settings for name in games]
    lines = [f"| Setting | {' | '.join(games)} | Meaning |", "|---|---|---|---|---|"]
    for name, about in described(RailRules).items():
        choices = "; ".join(
            f"`{word}`: {label[0].lower()}{label[1:]}" for word, label in about.choices.items()
        )
        values = " | ".join(str(settings.get(name, "")).lower() for settings in usual)
        lines.append(f"| `{name}` | {values} | {about.help}{f' {choices}.' if choices else ''} |")
    return "\n".join(lines)


def test_the_settings_table_is_the_codes():
    assert settings_table() in (ROOT / "docs/rules.md").read_text("utf-8"), (
        f"It should be:\n{settings_table()}"
    )


@pytest.mark.parametrize(
    "page", ["README.md", "docs/api.md", "docs/house-rules.md", "docs/maps.md", "docs/widgets.md"]
)
@pytest.mark.slow
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def test_the_readme_lists_every_page_and_game():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    assert [game for game in catalogue.GAMES if f"`{game}`" not in readme] == []
