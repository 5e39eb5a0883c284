from playwright.sync_api import expect

from tests.browser.harness import settle

OUTSIDE = """(chart) => {
    const frame = chart.getBoundingClientRect();
    const isOutside = (box) => box.left < frame.left - 1 || box.right > frame.right + 1;
    const parts = [...chart.querySelectorAll("text, [data-point]")];
    return parts.filter((each) => isOutside(each.getBoundingClientRect())).length;
}"""


def test_the_findings_fit_a_narrow_window_and_a_click_leaves_the_heat_map_in_place(visit):
    page = visit("score")
    heat = page.locator(".st-key-chart-heat")
    cell = heat.locator("[data-point]").last
    cell.wait_for()
    page.set_viewport_size({"width": 800, "height": 720})
    for name in ("faults", "periods", "groups", "heat"):
        page.wait_for_function(f"({OUTSIDE})(document.querySelector('.st-key-chart-{name} .chart')) === 0")
    expect(page.locator(".st-key-chart-periods")).to_contain_text("2026-06")

    order, point = heat.locator("text").all_text_contents(), cell.get_attribute("data-point")
    cell.press("Enter")
    expect(heat.locator("[aria-pressed=true]")).to_have_attribute("data-point", point)
    settle(page)
    assert heat.locator("text").all_text_contents() == order
    expect(cell).to_be_focused()
