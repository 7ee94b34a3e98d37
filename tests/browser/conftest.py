import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import Server, Tab, find_chromium, launch

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                "No Chromium: install it, run `python -m playwright install chromium` in .venv, "
                "or set BRANCHLINE_CHROMIUM to its path."
            )
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    """One dashboard, with one data folder, for a whole test file."""
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def open_tab(browser, request):
    """`open_tab(size=PHONE, touch=True, tab="table")` gives a ready Tab. It must raise no script error."""
    tabs = []

    def open_one(url=None, tab=None, **options):
        url = request.getfixturevalue("server").url if url is None else url
        tabs.append(Tab(browser, url + (f"&tab={tab}" if tab else ""), **options))
        return tabs[-1]

    yield open_one
    for tab in reversed(tabs):
        if not tab.page.is_closed():
            tab.close()
    assert [tab.errors + tab.outside for tab in tabs] == [[]] * len(tabs)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker("browser")
