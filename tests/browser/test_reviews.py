from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from tests.browser.harness import serve, settle

EXPORTS = Path(__file__).parents[1] / "exports"


def percent(page, text):
    expect(page.locator(".live")).to_have_attribute("data-read", text)
    return float(page.locator(".percent").inner_text().rstrip("%"))


def step(page, number):
    page.locator(".st-key-steps a").nth(number - 1).click()
    settle(page)


def upload(page, name, content=None):
    content = content or (EXPORTS / name).read_bytes()
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/csv", "buffer": content})
    expect(page.get_by_text(name).first).to_be_visible()
    settle(page)


def download(page, key, folder):
    with page.expect_download() as started:
        page.locator(f".st-key-{key} button").first.click()
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def test_the_live_box_follows_keys_pinyin_and_paste(visit):
    page = visit()
    box = page.get_by_role("textbox").first
    box.fill("")
    box.press_sequentially("满意")
    assert percent(page, "满意") > 50
    box.press("Home")
    pinyin = page.context.new_cdp_session(page)
    pinyin.send("Input.imeSetComposition", {"text": "bu", "selectionStart": 2, "selectionEnd": 2})
    settle(page)
    assert percent(page, "满意") > 50
    pinyin.send("Input.insertText", {"text": "不"})
    assert percent(page, "不满意") < 50

    pasted = "很好\n<img src=x.png>\n![a](x.png) 喜欢"
    box.fill(pasted)
    assert percent(page, pasted) > 50
    assert page.locator("img[src$='x.png']").count() == 0
    box.fill("龘")
    expect(page.locator(".verdict")).to_have_text("No known words")
    page.get_by_role("button", name="没让我失望").click()
    assert percent(page, "没让我失望") > 50


def test_language_follows_the_browser_or_the_link_and_loses_nothing(visit):
    expect(visit("?lang=en", locale="zh-CN").get_by_role("heading").first).to_contain_text("Type a review")
    page = visit(locale="zh-CN")
    page.get_by_role("textbox").fill("太差了")
    percent(page, "太差了")
    page.get_by_role("button", name="English").click()
    expect(page.locator(".verdict")).to_have_text("negative")
    page.get_by_role("link", name="Load reviews").click()
    settle(page)
    page.go_back()
    expect(page.get_by_role("textbox")).to_have_value("太差了")
    assert page.get_by_role("button", name="Deploy").count() == 0


def test_a_deep_link_can_be_a_servers_first_request(visit):
    with serve() as (address, _):
        page = visit("load?lang=zh", address=address)
        expect(page.get_by_text("分析评论").first).to_be_visible()


def test_a_rated_export_from_upload_to_workbook_report_and_model(visit, tmp_path):
    page, other_tab = visit("load"), visit("load")
    upload(page, "jd_scraper.xlsx")
    upload(page, "cut_short.xlsx")
    page.get_by_role("button", name="中文").click()
    expect(page.get_by_text("jd_scraper.xlsx：共 90 行")).to_be_visible()
    page.get_by_role("button", name="English").click()
    settle(page)
    page.locator(".barlayer .trace").last.locator(".point").nth(2).click(force=True)
    expect(page.locator(".reading")).to_contain_text("此用户未填写评价内容")
    step(other_tab, 2)
    expect(other_tab.get_by_text("built-in reviews stand in")).to_be_visible()

    step(page, 2)
    page.get_by_role("button", name="Train", exact=True).dblclick()
    expect(page.get_by_text("Use the starter model")).to_be_visible()
    step(page, 3)
    page.locator(".matrix button:enabled").first.click()
    expect(page.locator(".reading").first).to_be_visible()
    step(page, 4)
    page.get_by_label("Find a word").fill("保温")
    page.keyboard.press("Enter")
    expect(page.locator(".reading mark").first).to_have_text("保温")
    step(page, 5)
    page.get_by_text("Your model").click()
    expect(page.get_by_text("The model learned from this same file")).to_be_visible()
    settle(page)

    rows = list(openpyxl.load_workbook(download(page, "excel", tmp_path)).active.values)
    assert (len(rows), rows[1][3], rows[0][11]) == (91, "掉漆严重，不推荐购买", "probability")
    model = download(page, "model", tmp_path)
    step(other_tab, 4)
    other_tab.get_by_role("button", name="Open a saved model").click()
    other_tab.set_input_files("input[type=file]", model)
    expect(other_tab.get_by_text("Opened model")).to_be_visible()
    page.goto(download(page, "report", tmp_path).as_uri())
    expect(page.locator(".js-plotly-plot").first).to_be_visible()


def test_an_unrated_export_goes_straight_to_scoring(visit, tmp_path):
    page = visit("load?lang=zh")
    upload(page, "taobao_no_rating.csv")
    page.get_by_role("link", name="用入门模型打分").click()
    expect(page.locator(".st-key-excel")).to_be_visible()
    settle(page)
    sheet = openpyxl.load_workbook(download(page, "excel", tmp_path)).active
    assert (sheet["A2"].value, sheet["G2"].value) == ("02025030100000000001", "差评")
    assert "被判为“差评”" in download(page, "report", tmp_path).read_text(encoding="utf-8")


def test_markup_stays_text_and_a_new_file_can_interrupt_training(visit):
    markup = "![x](x.png)<marquee>"
    rows = [f"{markup}{row % 3},{row % 2 * 4 + 1}星,{'差好'[row % 2]}极了{row}<marquee>" for row in range(60)]
    page = visit("train")
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    step(page, 1)
    upload(page, f"{markup}.csv", "\n".join([f"商品{markup},评分,评论", *rows]).encode())
    for number in (2, 3, 4, 5, 1):
        step(page, number)
        assert page.locator("marquee, img[src$='x.png'], [data-testid=stAlertContentError]").count() == 0
        expect(page.get_by_text("<marquee>").first).to_be_attached()


def test_pasted_lines_are_reviews(visit):
    page = visit("load")
    page.get_by_role("button", name="Paste reviews").click()
    page.get_by_label("One review a line").fill("很好, 喜欢\n\n太差了, 退货\n还行, 吧")
    page.get_by_role("button", name="Use these").click()
    expect(page.get_by_text("Pasted reviews: 3 rows")).to_be_visible()
