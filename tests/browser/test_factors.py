import docx
import openpyxl
from playwright.sync_api import expect

from tests.browser.harness import settle

CHANNELS = ("网上商城的自营旗舰店", "线下的加盟门店")
ROWS = [
    f"{row * 30}元,{CHANNELS[turn % 2]},{'是' if row % 9 < row / 10 else '否'}"
    for turn in range(3)
    for row in range(1, 31)
]
TABLE = "\n".join(["![x](x.png) 金额,下单时所用的渠道,是否退货", *ROWS]).encode("gbk")
OVERLAPS = """texts => {
    const boxes = texts.map(text => text.getBoundingClientRect());
    const meet = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 10;
    const isCut = a => a.left < 0 || a.right > innerWidth;
    return boxes.filter((a, at) => isCut(a) || boxes.slice(0, at).some(b => meet(a, b)));
}"""


def test_from_a_table_to_word_what_if_and_downloads(visit, tmp_path):
    page = visit("factors", permissions=["clipboard-read", "clipboard-write"])
    page.set_input_files("input[type=file]", {"name": "t.csv", "mimeType": "text/csv", "buffer": TABLE})
    expect(page.get_by_text("90 of 90 rows used")).to_be_visible()
    expect(page.locator(".annotation").first).to_contain_text("![x](x.png) 金额")

    page.set_viewport_size({"width": 390, "height": 800})
    page.reload()
    expect(page.locator(".annotation", has_text="compared with 网上商城的自营旗舰店")).to_be_attached()
    settle(page)
    assert page.locator(".annotation").evaluate_all(OVERLAPS) == []
    page.set_viewport_size({"width": 1280, "height": 720})

    page.get_by_text("Paper", exact=True).click()
    page.get_by_role("button", name="Copy for Word").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate(
        "async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()"
    )
    assert all(part in copied for part in ("<table", "Unadjusted OR", "线下的加盟门店</td>"))
    with page.expect_download() as chapter:
        page.get_by_role("button", name="Word", exact=True).click()
    chapter.value.save_as(tmp_path / "factors.docx")
    assert len(docx.Document(tmp_path / "factors.docx").inline_shapes) == 5

    page.get_by_text("Predict", exact=True).click()
    probability = page.get_by_test_id("stMetricValue")
    before = probability.inner_text()
    page.get_by_test_id("stNumberInputStepUp").click()
    expect(probability).not_to_have_text(before)
    assert page.locator("img[src$='x.png']").count() == 0

    page.get_by_text("Fit", exact=True).click()
    expect(page.locator(".st-key-chart-factors-matrix [data-point]")).to_have_count(4)
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("Threshold 0.51")).to_be_visible()
    settle(page)
    with page.expect_download() as workbook:
        page.get_by_role("button", name="Excel").click()
    workbook.value.save_as(tmp_path / "factors.xlsx")
    assert openpyxl.load_workbook(tmp_path / "factors.xlsx").worksheets[0]["A2"].value.endswith("金额")
    with page.expect_download() as report:
        page.get_by_role("button", name="Report").click()
    report.value.save_as(tmp_path / "factors.html")
    page.goto((tmp_path / "factors.html").as_uri())
    expect(page.locator(".chart svg")).to_have_count(10)
    expect(page.get_by_text("At a threshold of 0.51")).to_be_visible()

    page.go_back()
    expect(page.get_by_text("Threshold 0.51")).to_be_visible()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("Or try a sample")).to_be_visible()
