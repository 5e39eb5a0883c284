from playwright.sync_api import expect

from lrcore.paths import home_folder
from lrcore.store import documents
from tests.browser.harness import free_port, serve, settle
from tests.reviews.project.shop import add, rows


def percent(page, text):
    expect(page.locator(".live")).to_have_attribute("data-read", text)
    return float(page.locator(".percent").inner_text().strip("<> %"))


def hundredths(page, selector):
    numbers = filter(None, page.locator(selector).all_inner_texts())
    return sum(round(100 * float(number.replace("−", "-"))) for number in numbers)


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

    pasted = "很好\n<img src=x.png>\n![a](x.png) 喜欢，昨天买的今天就到了"
    box.fill(pasted)
    assert percent(page, pasted) > 50
    assert page.locator("img[src$='x.png']").count() == 0
    assert hundredths(page, ".pieces small, .sum > :not(.total) b") == hundredths(page, ".total b") != 0
    box.fill("这是一本书")
    expect(page.locator(".verdict")).to_have_text("no opinion")
    page.get_by_role("button", name="没让我失望").click()
    assert percent(page, "没让我失望") > 50


def test_the_text_outlives_a_reload_a_second_tab_and_a_restart(visit):
    page = visit()
    page.get_by_role("textbox").first.fill("太差了")
    percent(page, "太差了")
    settle(page)
    second = page.context.new_page()
    second.goto(page.url)
    expect(second.get_by_role("textbox").first).to_have_value("太差了")
    second.get_by_role("textbox").first.fill("还不错")
    percent(second, "还不错")
    settle(second)

    # Running the first tab again neither changes its text nor stores it over the newer one.
    page.get_by_role("button", name="中文").click()
    expect(page.locator(".verdict")).to_have_text("差评")
    page.reload()
    expect(page.get_by_role("textbox").first).to_have_value("还不错")

    # A browser is known by its storage, which belongs to one port.
    port = free_port()
    with serve(port=port) as (address, _):
        page.goto(address)
        page.get_by_role("textbox").first.fill("很好用")
        percent(page, "很好用")
        settle(page)
        page.goto("about:blank")
    with serve(port=port):
        page.goto(address)
        expect(page.get_by_role("textbox").first).to_have_value("很好用")


def test_a_review_pasted_in_a_project_stays_in_it(visit):
    own, other = (add(rows(0, 30), project=name)[0] for name in ("pasted in", "not pasted in"))
    page = visit(f"understand?project={own.id}")
    box = page.locator(".live textarea").first
    box.fill("客服骂人")
    expect(page.locator(".live").first).to_have_attribute("data-read", "客服骂人")
    settle(page)
    page.reload()
    expect(box).to_have_value("客服骂人")
    page.goto(page.url.replace(own.id, other.id))
    expect(box).to_have_value("质量不错，很满意")
    documents.delete(own)
    stored = (path.read_bytes() for path in home_folder().rglob("*") if path.is_file())
    assert not any("客服骂人".encode() in content for content in stored)
