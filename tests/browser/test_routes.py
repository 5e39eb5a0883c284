import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from lrcore.course.pack import pack

OWN = "loss.mistake?p=0.01 playground.too_high?log_steps=1 playground.xor explore?tour=0 loss.quiz"


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def at(page, stop, player):
    expect(page.locator(f".{player} .route b")).to_have_text(f"{stop} of 5")


def walk_own_route(page):
    at(page, 1, "course.presenting")
    expect(page.locator(".result")).to_contain_text("1%")
    press(page, "PageDown", 2)
    at(page, 2, "playground")
    expect(page.locator("[data-view=log_steps]")).to_have_attribute("aria-pressed", "true")
    page.reload()
    expect(page.locator(".story p")).to_contain_text("What will the loss do?")
    press(page, "PageDown", 3)
    expect(page.locator(".story p")).to_contain_text("What will happen now?")
    at(page, 2, "playground")
    press(page, "PageDown", 3)
    expect(page.locator(".story p")).to_contain_text("opposite corners")
    at(page, 3, "playground")
    press(page, "PageUp")
    at(page, 2, "playground")
    page.goto(page.url.replace("stop=2", "stop=3"))
    at(page, 3, "playground")
    press(page, "PageDown", 3)
    expect(page.locator(".story p")).to_contain_text("What will happen now?")
    press(page, "PageDown", 3)
    at(page, 4, "explorer")
    press(page, "PageDown", 3)
    at(page, 5, "course.presenting")

    # Out of presenter mode and in the other language, the clicker still follows the route.
    page.get_by_role("button", name="Leave").click()
    page.get_by_role("button", name="中文").click()
    expect(page.locator(".route b")).to_have_text("第 5 站，共 5 站")
    page.reload()
    expect(page.locator(".route b")).to_have_text("第 5 站，共 5 站")
    press(page, "PageDown")
    expect(page.locator(".finished")).to_be_visible()


def test_the_clicker_follows_a_route_through_every_kind_of_page(visit):
    page = visit(f"course?route={OWN}")
    page.locator(".own .primary").click()
    walk_own_route(page)


def test_the_pack_follows_a_route_past_the_lessons_that_it_lacks(visit, tmp_path):
    (tmp_path / "pack.html").write_text(pack(["loss"]), encoding="utf-8")
    page = visit("course")
    page.goto(f"{(tmp_path / 'pack.html').as_uri()}#course?route=text.journey {OWN}")
    page.locator(".own .primary").click()
    walk_own_route(page)


def test_ticked_stops_become_a_link_in_the_order_of_ticking(visit):
    page = visit("course")
    page.locator(".route_short").get_by_role("button", name="Start this route").click()
    expect(page.locator(".presenting .route b")).to_have_text(re.compile(r"^1 of \d\d$"))

    page = visit("course")
    page.get_by_role("button", name="Make your own route").click()
    for stop in ("playground.xor", "explore", "decisions.roc", "explore", "loss.quiz"):
        page.locator(f"[value='{stop}']").click()
    link = page.get_by_role("textbox", name="The link to your route").input_value()
    assert parse_qs(urlsplit(link).query) == {"route": ["playground.xor decisions.roc loss.quiz"]}
    page.goto(link)
    expect(page.locator("[value='decisions.roc'] + b")).to_have_text("2")
