import os

import pytest
from playwright.sync_api import expect

from tests.browser import harness

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    if harness.CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH")
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with harness.serve() as (address, _):
        yield address


@pytest.fixture
def visit(browser, server):
    """Open an address in a new tab. The test fails if any tab asks for anything outside the server."""
    contexts, requests = [], []

    def open_tab(path="", *, address=server, locale="en-US", **options):
        context = browser.new_context(viewport={"width": 1280, "height": 720}, locale=locale, **options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.on("websocket", lambda socket: requests.append(socket.url))
        page.goto(f"{address}/{path}")
        harness.settle(page)
        return page

    yield open_tab
    for context in contexts:
        context.close()
    local = ("http://127.0.0.1:", "ws://127.0.0.1:", "data:", "blob:", "file:")
    assert [url for url in requests if not url.startswith(local)] == []
