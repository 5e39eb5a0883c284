from playwright.sync_api import expect

from tests.browser.harness import settle

PLOT = "document.querySelector('.js-plotly-plot')"


def test_the_player_replays_the_run_that_the_controls_now_describe(visit):
    page = visit("descent?steps=30")
    page.get_by_role("radio", name="Zero").click()
    expect(page.get_by_text("from 0.69315 to")).to_be_visible()
    settle(page)
    assert "start=zero" in page.url
    page.evaluate(f"() => {{ window.seen = []; {PLOT}.on('plotly_animatingframe', e => seen.push(e)) }}")
    page.locator(".updatemenu-button").first.click()
    page.wait_for_function("seen.at(-1)?.name === '30'")
    name, loss = page.evaluate("[seen[0].name, seen[0].frame.data[1].y[0]]")
    assert (name, round(loss, 5)) == ("0", 0.69315)


def test_the_worked_example_is_typeset_on_the_first_screen(visit):
    page = visit("descent?topic=by_hand&step=2&lang=zh")
    expect(page.locator(".katex-display").last).to_be_in_viewport(ratio=1)
    expect(page.locator(".katex-error")).to_have_count(0)
