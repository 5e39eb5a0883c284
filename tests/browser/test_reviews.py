import re
import subprocess

import pandas as pd
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import settle
from tests.reviews.project.shop import STARS, TEXT, export, rows


def upload(page, frame, name, where="start"):
    content = frame if isinstance(frame, bytes) else export(frame, name).content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(f".st-key-{where} input[type=file]").set_input_files(file)


def download(page, key, folder):
    with page.expect_download() as started:
        page.locator(f".st-key-{key} button").click()
    started.value.save_as(folder / started.value.suggested_filename)
    return folder / started.value.suggested_filename


def go(page, label):
    page.locator(".st-key-steps").get_by_role("link", name=label, exact=True).click()
    settle(page)


def in_use(page):
    return page.locator(".st-key-in-use")


def test_an_export_goes_from_upload_to_report_survives_a_restart_and_takes_a_second_month(visit, tmp_path):
    home, port = {"LOGITLAB_HOME": str(tmp_path / "home")}, harness.free_port()
    with harness.serve(port=port, **home) as (address, _):
        page = visit("projects", address=address)
        expect(page.get_by_text("only in a browser that has the key")).to_be_visible()
        key = (tmp_path / "home" / "server" / "key").read_text()
        page.goto(f"{address}/projects?key={key}")
        settle(page)
        assert "key=" not in page.url
        upload(page, rows(1000, 1500), "may.csv")
        expect(page.get_by_text("500 rows: 500 new")).to_be_visible()
        assert re.search(r"/score\?project=[0-9a-f]{32}$", page.url)
        go(page, "The model")
        page.locator(".st-key-train button").click()
        expect(page.locator(".st-key-stop")).to_be_visible()
        page.reload()
        expect(in_use(page)).to_contain_text("1. Trained on")
        go(page, "What customers say")
        again = subprocess.run(harness.DASHBOARD[:-1], env=harness.environment(**home), capture_output=True)
        assert f"{address}/?key={key}" in again.stdout.decode()

    stopped = "getComputedStyle(document.body, '::after').content.includes('has stopped')"
    page.wait_for_function(stopped)
    with harness.serve(port=port, **home):
        page.wait_for_function(f"!{stopped}")
        page.wait_for_function("document.querySelector('.stApp').dataset.testScriptState === 'running'")
        settle(page)
        expect(in_use(page)).to_contain_text("1. Trained on")
        assert "may.csv" in download(page, "report", tmp_path).read_text(encoding="utf-8")

        go(page, "Files")
        upload(page, b"\x00\x01\x02", "photo.csv", "add")
        expect(page.get_by_test_id("stAlert")).to_contain_text("photo")
        upload(page, rows(1300, 1800), "june.xlsx", "add")
        expect(page.get_by_text("500 rows: 300 new, 200 already here")).to_be_visible()
        settle(page)
        page.locator(".st-key-tables button").first.click()
        assert pd.read_csv(download(page, "csv", tmp_path))[TEXT].tolist() == rows(1000, 1800)[TEXT].tolist()

        second = page.context.new_page()
        second.goto(f"{address}/check?lang=zh")
        expect(in_use(second)).to_contain_text("项目：may")
        stranger = visit("projects", address=address)
        expect(stranger.get_by_text("only in a browser that has the key")).to_be_visible()
        assert "may" not in stranger.locator("body").inner_text()


def test_a_click_narrows_every_view_and_a_verdict_can_be_corrected(visit):
    page = visit("projects")
    markup = '<img src="http://example.invalid/a.png"> ![](http://example.invalid/b.png)'
    upload(page, rows(900, 1800).assign(商品名称=lambda f: f["商品名称"] + markup), "shop.csv")
    expect(page.get_by_text("900 rows: 900 new")).to_be_visible()
    settle(page)
    page.get_by_role("radio", name="By subject").click()
    page.get_by_role("button", name="delivery: complaints").click()
    expect(page.locator(".st-key-headline")).to_contain_text("delivery, of 900 reviews")
    settle(page)
    first = page.locator(".st-key-behind li").first
    expect(first.locator("mark")).to_contain_text(re.compile("快递|物流|发货|到货|等了"))
    page.get_by_role("button", name=re.compile("^2026-06")).press("Enter")
    expect(page.locator(".st-key-headline")).to_contain_text("delivery, of 380 reviews")
    page.locator(".st-key-clear button").click()
    page.locator(".st-key-open-hidden button").click()
    expect(first).to_contain_text(re.compile("rated [45]"))
    settle(page)
    title = page.locator(".st-key-title-behind")
    count = int(re.match(r"(\d+) reviews · hidden complaints", title.inner_text())[1])
    first.locator("select").select_option("positive")
    expect(title).to_contain_text(f"{count - 1} reviews")
    title.get_by_role("button", name="Undo").click()
    expect(title).to_contain_text(f"{count} reviews")
    settle(page)
    first.locator("select").select_option(index=1)
    expect(first).to_contain_text("Take my verdict back")
    page.reload()
    expect(title).to_contain_text(f"{count} reviews · hidden complaints")
    go(page, "Check and teach")
    expect(page.locator(".st-key-learn")).to_contain_text("my 1 answer")
    expect(page.get_by_text("You checked")).to_have_count(0)


def test_checking_by_keyboard_with_undo_then_teaching(visit):
    page = visit("projects")
    upload(page, rows(1500, 1800).drop(columns=STARS), "unrated.csv")
    page.get_by_role("link", name="Check some reviews").click()
    card, seen = page.locator(".st-key-review-card"), []
    for count, key in enumerate("131", 1):
        settle(page)
        seen.append(card.inner_text())
        page.keyboard.press(key)
        expect(page.get_by_text(f"You checked {count}.")).to_be_visible()
    settle(page)
    page.keyboard.press("z")
    expect(page.get_by_text("You checked 2.")).to_be_visible()
    expect(card).to_have_text(seen[-1])
    page.locator(".st-key-learn button").click()
    expect(page.get_by_text("Learning from 2 answers changed")).to_be_visible()
    page.locator(".st-key-unlearn button").click()
    expect(in_use(page)).to_contain_text("Starter model")


def test_home_fits_a_narrow_window_and_leads_to_the_four_views(visit):
    page = visit()
    page.set_viewport_size({"width": 420, "height": 800})
    page.wait_for_function("(m => m.scrollWidth <= m.clientWidth)(document.querySelector('.stMain'))")
    page.set_viewport_size({"width": 1280, "height": 720})
    settle(page)
    page.get_by_role("link", name="C against F1").click()
    expect(page.locator(".explorer .handle")).to_contain_text("C = 0.2")


def test_a_sample_shows_the_c_curve_and_the_matrix(visit):
    page = visit("check?project=sample-reviews")
    expect(page.locator(".st-key-chart-c-curve")).to_be_in_viewport()
    expect(in_use(page)).to_contain_text("A sample")
    settle(page)
    page.locator("[class*=st-key-chart-matrix] [data-point]").nth(1).click()
    expect(page.locator(".st-key-cell li").first).to_contain_text("rated negative · in the test: positive")
    before = page.locator("[class*=st-key-chart-matrix] .textpoint").first.text_content()
    page.locator(".st-key-c-en").get_by_role("slider").press("Home")
    expect(page.locator("[class*=st-key-chart-matrix] .textpoint").first).not_to_have_text(before)


def test_alerts_are_ticked_a_clause_is_taken_out_and_the_old_addresses_lead_to_their_parts(visit, tmp_path):
    page = visit("projects")
    upload(page, rows(1400, 1800), "urgent.csv")
    page.locator(".st-key-open-alerts button").click()
    ticks, title = page.locator(".st-key-behind li input"), page.locator(".st-key-title-behind")
    expect(page.locator(".st-key-behind li").first).to_contain_text("order D26")
    expect(page.locator(".st-key-compare")).to_be_visible()
    settle(page)
    for place in range(ticks.count()):
        ticks.nth(place).click()
    expect(page.locator(".st-key-open-alerts")).to_contain_text("Nothing is waiting")
    assert download(page, "slides", tmp_path).suffix == ".pptx"

    page.locator(".st-key-chart-faults [data-point]").first.click()
    expect(title).to_contain_text("complaints")
    count = int(title.inner_text().split()[0])
    page.get_by_role("button", name="not this").first.click()
    expect(title).to_contain_text(f"{count - 1} reviews")
    title.get_by_role("button", name="Undo").click()
    expect(title).to_contain_text(f"{count} reviews")
    page.locator(".st-key-clear button").click()
    expect(title).to_have_text(re.compile(r"complaints\s*$"))
    settle(page)
    page.locator(".st-key-open-hidden button").click()
    expect(title).to_contain_text("hidden complaints")
    # A review with a second complaint stays in this list, with that one marked.
    first = page.locator(".st-key-behind li").first
    wrong = first.locator("mark").inner_text()
    first.get_by_role("button", name="not this").click()
    expect(first.locator("mark")).not_to_have_text(wrong)

    address = page.url.split("&")[0]
    for old, part in (("understand", ".st-key-part-words textarea"), ("train", ".st-key-train")):
        page.goto(address.replace("/score", f"/{old}"))
        expect(page.locator(part).first).to_be_in_viewport()
        expect(in_use(page)).to_contain_text("urgent")
