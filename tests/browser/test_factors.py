import openpyxl
from playwright.sync_api import expect

from tests.browser.harness import settle


def test_from_a_table_to_what_if_and_downloads(visit, tmp_path):
    rows = [f"{row * 30}元,{'是' if row % 9 < row / 10 else '否'}" for row in range(1, 31)] * 3
    table = "\n".join(["![x](x.png) 金额,是否退货", *rows]).encode("gbk")
    page = visit("factors")
    page.set_input_files("input[type=file]", {"name": "t.csv", "mimeType": "text/csv", "buffer": table})
    expect(page.get_by_text("90 of 90 rows used")).to_be_visible()
    expect(page.locator(".ytick")).to_contain_text("![x](x.png) 金额")

    page.get_by_text("What if").click()
    probability = page.get_by_test_id("stMetricValue")
    before = probability.inner_text()
    page.get_by_test_id("stNumberInputStepUp").click()
    expect(probability).not_to_have_text(before)
    assert page.locator("img[src$='x.png']").count() == 0

    page.get_by_text("How well it fits").click()
    expect(page.locator(".matrix td button")).to_have_count(4)
    settle(page)
    with page.expect_download() as workbook:
        page.get_by_role("button", name="Excel").click()
    workbook.value.save_as(tmp_path / "factors.xlsx")
    assert openpyxl.load_workbook(tmp_path / "factors.xlsx").worksheets[0]["A2"].value.endswith("金额")
    with page.expect_download() as report:
        page.get_by_role("button", name="Report").click()
    report.value.save_as(tmp_path / "factors.html")
    page.goto((tmp_path / "factors.html").as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
