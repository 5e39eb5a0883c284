import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from lrcore.course.pack import pack

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
# Each label that leaves the picture.
CLIPPED = """(svg) => {
    const frame = svg.getBoundingClientRect();
    const leaves = ({left, right}) => left < frame.left - 1 || right > frame.right + 1;
    const labels = [...svg.querySelectorAll("text")];
    return labels.filter((label) => leaves(label.getBoundingClientRect())).map((label) => label.textContent);
}"""


@pytest.fixture(scope="module")
def pack_address(tmp_path_factory):
    path = tmp_path_factory.mktemp("pack") / "pack.html"
    path.write_text(pack(["loss", "descent"]), encoding="utf-8")
    return path.as_uri()


@pytest.fixture
def open_pack(browser, pack_address):
    """The test fails on any error in the page, and on any request but for the file itself."""
    contexts, troubles = [], []

    def open_tab(place, script="", **options):
        contexts.append(browser.new_context(locale="en-US", offline=True, **options))
        contexts[-1].add_init_script(script)
        page = contexts[-1].new_page()
        page.on("pageerror", troubles.append)
        page.on(
            "request",
            lambda request: request.url.startswith(("file:", "data:")) or troubles.append(request.url),
        )
        page.goto(f"{pack_address}#{place}")
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert troubles == []


def shown(page):
    expect(page.locator(".course")).to_have_attribute("aria-busy", "false")
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.locator(".caption").inner_text(), page.locator(".picture svg text").all_text_contents()


def test_picture_numbers_and_formula_follow_a_slider_that_is_still_held(visit):
    page = visit("probability?topic=sigmoid&b=0.25")
    expect(page.locator(".result")).to_contain_text("z = 1.75")
    page.locator(".course[data-ahead=true]").wait_for()
    box, before = (
        page.get_by_role("slider", name="Weight w").bounding_box(),
        page.locator(".picture").inner_html(),
    )
    page.mouse.move(box["x"] + 0.62 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] - 20, box["y"], steps=5)
    expect(page.locator(".result")).to_contain_text("z = −5.75")
    expect(page.locator(".formulas")).to_contain_text("0.003")
    assert page.locator(".picture").inner_html() != before
    assert "w=" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"topic=sigmoid&w=-4&b=0.25$"))

    page.get_by_role("button", name="中文").click()
    expect(page.locator(".result")).to_contain_text("z = −5.75 时")
    page.get_by_role("link", name="优势", exact=True).click()
    expect(page).to_have_url(re.compile("topic=odds"))
    page.go_back()
    expect(page.locator(".result")).to_contain_text("z = −5.75 时")


def test_a_clicker_shows_each_question_before_its_answer_and_walks_on_to_the_next_lesson(visit):
    page = visit("loss?topic=surfaces&present=1")
    question, answer, result = (page.locator(f".course .{part}") for part in ("question", "answer", "result"))
    expect(question).to_be_visible()
    expect(answer).to_be_hidden()
    expect(result).to_contain_text("after 0 steps")
    page.keyboard.press("PageDown")
    expect(answer).to_be_visible()
    expect(result).to_contain_text("after 300 steps")
    for number in (1, 2, 3):
        page.keyboard.press("ArrowRight")
        expect(page.locator(".quiz section:visible h2")).to_contain_text(f"{number}. ")
        expect(page.locator(".quiz section:visible .verdict")).to_be_empty()
        page.keyboard.press("PageDown")
        expect(page.locator(".quiz section:visible .verdict")).to_contain_text("Right.")
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile(r"/descent\?present=1$"))
    expect(question).to_contain_text("Will 10 be quicker")
    page.keyboard.press("PageDown")
    expect(result).to_contain_text("overshoots")
    page.keyboard.press("PageUp")
    expect(answer).to_be_hidden()
    expect(page.locator(".slider output").first).to_have_text("0.1")
    page.get_by_role("button", name="Leave").click()
    expect(page.locator(".words")).to_be_visible()
    expect(page).to_have_url(re.compile(r"/descent$"))


def test_a_picture_that_tells_the_answer_waits_for_it(visit):
    page = visit("probability?topic=hard&present=1")
    marks = page.locator(".picture path")
    shown(page)
    held_back = marks.count()
    page.keyboard.press("PageDown")
    expect(marks).to_have_count(held_back + 2)


def test_a_reader_alone_sees_the_answer_only_after_trying(visit):
    page = visit("decisions?topic=costs")
    question_mark, formula = page.locator(".picture text", has_text="?"), page.locator(".formulas div")
    expect(question_mark).to_be_visible(timeout=60_000)
    expect(formula).to_be_hidden()
    page.get_by_role("slider", name="Threshold").press("ArrowLeft")
    expect(formula).to_be_visible()
    expect(question_mark).to_have_count(0)


def test_typed_points_are_worked_out_or_refused_and_stay_text(visit):
    page = visit("course")
    page.get_by_role("link", name="one step by hand").click()
    page.get_by_label("Labels y").fill("0 1 0 1")
    expect(page.locator(".result")).to_contain_text("there is a best w")
    expect(page.locator(".notes div").last).to_be_in_viewport(ratio=1)
    page.get_by_label("Inputs x").fill("<img src=x>")
    expect(page.locator(".result")).to_contain_text("Write x and y as numbers")
    say = """({player}, typed) => {
        player.scenes.phrases.bold = {en: "<b>⟦0⟧</b>"};
        return player.say({say: "bold", values: [typed]});
    }"""
    assert page.locator(".course").evaluate(say, "<img src=x>") == "<b>&#60;img src=x&#62;</b>"


def test_a_bad_link_falls_back_with_a_notice(visit):
    page = visit("probability?topic=nowhere&far=nan")
    expect(page.get_by_text("cannot be used")).to_have_count(2)
    expect(page.locator(".slider output")).to_have_text("20")


def test_the_packs_numbers_equal_the_dashboards(visit, open_pack):
    dashboard, viewport = visit("loss?topic=mistake&label=0&p=0.99"), {"width": 1280, "height": 720}
    packed = open_pack("loss/mistake?label=0&p=0.99", viewport=viewport)
    assert shown(packed) == shown(dashboard)
    assert "4.61" in shown(packed)[1]
    assert dashboard.locator(".picture svg").evaluate(CLIPPED) == []
    dashboard = visit("descent?topic=by_hand")
    packed.goto(packed.url.split("#")[0] + "#descent/by_hand")
    for page in (dashboard, packed):
        for _ in range(3):
            page.get_by_role("slider", name="Step", exact=True).press("ArrowRight")
        page.get_by_role("slider", name="Learning rate").press("End")
        expect(page).to_have_url(re.compile("step=4&alpha=1$"))
    assert shown(packed)[0] == shown(dashboard)[0]


def test_the_pack_works_on_a_phone(open_pack):
    page = open_pack("loss/mistake", **PHONE)
    slider = page.get_by_role("slider")
    expect(slider).to_be_in_viewport()
    slider.tap(position={"x": slider.bounding_box()["width"] - 2, "y": 10})
    expect(page.locator(".result")).to_contain_text("got 99%")
    assert page.locator(".picture svg").evaluate(CLIPPED) == []
    page.get_by_role("button", name="中文").tap()
    expect(page.locator(".result")).to_contain_text("概率是 99%")

    page.get_by_role("link", name="自测").tap()
    page.get_by_role("button", name="0.5", exact=True).tap()
    expect(page.locator(".verdict").first).to_contain_text("不对。 损失是 0.69")
    page.get_by_role("button", name="下一步").tap()
    expect(page.locator(".result")).to_contain_text("0.36592")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.locator(".bar select").select_option("course")
    expect(page.get_by_role("link", name="C 该怎么选？")).to_be_hidden()
    page.get_by_role("link", name="特征由你来选").tap()
    expect(page.locator(".chooser select")).to_have_value("xor")


def test_pictures_and_films_are_saved_for_slides(open_pack):
    page = open_pack("descent/loop?steps=10")
    for kind, size, frames in (("png", (1920, 1080), 1), ("gif", (1280, 720), 11)):
        with page.expect_download() as saving:
            page.locator(f"[data-format={kind}]").click()
        with Image.open(saving.value.path()) as picture:
            assert (picture.size, picture.n_frames) == (size, frames)
    with page.expect_download() as saving:
        page.locator("[data-format=svg]").click()
    title, settings, *_ = ElementTree.parse(saving.value.path()).getroot().itertext()
    assert title.startswith(page.locator("h1").inner_text())
    assert title.endswith("Step 10")
    assert "Learning rate α: 0.1" in settings


def test_the_stories_work_on_a_phone_and_outlast_a_change_of_language(visit, open_pack):
    dashboard = visit("playground?story=too_high&rate=10", reduced_motion="reduce")
    weights = dashboard.locator("td.result").all_inner_texts()
    page = open_pack("playground", reduced_motion="reduce", **PHONE)
    page.locator(".chooser select").select_option("too_high")
    # The dashboard would go on to advise controls that the pack lacks.
    expect(page.locator(".ending")).to_have_text(
        "Still oscillating at step 50. The steps overshoot the valley."
    )
    page.locator(".sequel").tap()
    expect(page.locator(".ending")).to_contain_text("Converged")
    page.locator(".chooser input").press("ArrowRight")
    page.get_by_role("button", name="中文").tap()
    expect(page.locator(".chooser :checked")).to_have_text("学习率太大")
    expect(page.locator(".chooser output")).to_have_text("10")
    expect(page.locator("td.result")).to_have_text(weights)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for panel in ("data", "loss", "landscape"):
        box = page.locator(f".{panel} .chart").bounding_box()
        assert (box["width"] > 360, box["height"] > 200) == (True, True)


def test_a_saved_run_has_its_title_settings_and_headings_and_no_words_over_its_points(open_pack):
    page = open_pack("playground/sparse?part=1", reduced_motion="reduce")
    with page.expect_download() as saving:
        page.locator("[data-format=svg]").click()
    slide = ElementTree.parse(saving.value.path()).getroot()
    title, settings, *others = slide.itertext()
    assert title.startswith("Playground · Gradient descent · Step")
    assert {"Data set: Circles", "Penalty: L1", "Strength λ = 1/C: 5"} < set(settings.split(" · "))
    assert {"Points and boundary", "Loss", "Path downhill", "y = 1"} < set(others)
    left, top, width, height = map(float, slide.find("{*}clipPath/{*}rect").attrib.values())
    places = [(float(text.get("x", 0)), float(text.get("y", 0))) for text in slide.iterfind("{*}text")]
    assert not any(left < x < left + width and top < y < top + height for x, y in places)


def test_an_old_browser_is_told_what_it_lacks_and_needs_no_mathml(browser, pack_address, open_pack):
    with browser.new_context(offline=True) as context:
        context.add_init_script("delete Object.hasOwn; delete window.DecompressionStream")
        page = context.new_page()
        page.goto(pack_address)
        expect(page.get_by_text("It lacks: Object.hasOwn, DecompressionStream")).to_be_visible()

    page = open_pack("loss/surfaces", "delete window.MathMLElement")
    fraction = page.locator("mfrac").first
    expect(fraction).to_have_css("flex-direction", "column")
    above, below = (part.bounding_box() for part in fraction.locator("> *").all())
    assert above["y"] + above["height"] <= below["y"] + 0.5
