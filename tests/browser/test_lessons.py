from playwright.sync_api import expect

from tests.browser.harness import settle

LOSS_SHOWN = "document.querySelector('.js-plotly-plot')._fullData.at(-1).y[0].toFixed(5)"


def test_the_player_replays_the_current_run_and_the_worked_example_fits_the_screen(visit):
    page = visit("descent?steps=10")
    page.get_by_role("radio", name="Zero").click()
    expect(page.get_by_text("from 0.69315 to")).to_be_visible()
    settle(page)
    assert "start=zero" in page.url
    last = page.evaluate(LOSS_SHOWN)
    page.locator(".slider-rail-touch-rect").click(position={"x": 5, "y": 10}, force=True)
    page.wait_for_function(f"{LOSS_SHOWN} === '0.69315'")
    page.locator(".updatemenu-button").first.click()
    page.wait_for_function(f"{LOSS_SHOWN} === '{last}'")

    page.get_by_role("button", name="Next: By hand").click()
    expect(page.get_by_text("w never converges")).to_be_in_viewport(ratio=1)
    expect(page.locator(".katex-error")).to_have_count(0)
