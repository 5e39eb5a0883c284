from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import settle

LOCKED = "only in a browser that has the key"


def has_key(page, address):
    page.goto(address)
    settle(page)
    expect(page.get_by_role("heading", name="Samples")).to_be_visible()
    return page.get_by_text(LOCKED).count() == 0


def test_the_key_stays_with_its_own_port(visit, server, tmp_path):
    with harness.serve(LOGITLAB_HOME=str(tmp_path)) as (address, _):
        page = visit(address=address)
        key = (tmp_path / "server" / "key").read_text()
        assert has_key(page, f"{address}/projects?lang=en&key={key}")
        assert key not in page.url
        assert key not in str(page.context.cookies())

        # Another copy, which has another key, neither gets this one nor displaces it. Nor does a wrong key.
        assert not has_key(page, f"{server}/projects")
        assert key not in page.evaluate("JSON.stringify(localStorage)")
        assert has_key(page, f"{address}/projects?key=wrong")

        # A browser that version 0.2.0 gave the key keeps it, and loses the cookie.
        page.evaluate("localStorage.clear()")
        page.context.add_cookies([{"name": "logitlab", "value": key, "url": address}])
        assert has_key(page, f"{address}/projects")
        assert key not in str(page.context.cookies())
        assert has_key(page, f"{address}/projects")
