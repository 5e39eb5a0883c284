import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from lrcore.course import toydata
from lrcore.course.playground.points import MAX_EDITS
from lrcore.numerics.features import mean_and_spread, polynomial
from lrcore.numerics.links import sigmoid
from tests.browser.harness import settle

BANDS = """({player: {charts: {data}}}, places) => {
    const [{x, y}, bands] = [data.frames[0], [...data.svg.querySelectorAll("[fill-opacity]")]];
    const covers = ([across, up]) => (band) => bands[band].isPointInFill(new DOMPoint(x(across), y(up)));
    return places.map((place) => [...bands.keys()].filter(covers(place)));
}"""


@pytest.fixture
def playground(visit):
    """Without motion, each run opens at its end. An error in the player's script fails the test."""
    errors = []

    def open_playground(query=""):
        page = visit(f"playground?{query}", reduced_motion="reduce")
        page.on("pageerror", lambda error: errors.append(error))
        page.locator(".player[data-run]").wait_for()
        return page

    yield open_playground
    assert errors == []


def ask(page, expression):
    return page.locator(".player").evaluate(f"({{player}}) => {expression}")


def address(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def new_run(page, act):
    before = page.locator(".player").get_attribute("data-run")
    act()
    expect(page.locator(".player")).not_to_have_attribute("data-run", before)


def on_screen(page, view, x, y):
    chart = f"player.charts.{view}"
    corner, frame = f"{chart}.node.getBoundingClientRect()", f"{chart}.frames[0]"
    return np.array(ask(page, f"[{corner}.x + {frame}.x({x}), {corner}.y + {frame}.y({y})]"))


def open_download(page, folder):
    page.get_by_role("tab", name="Share").click()
    with page.expect_download() as download:
        page.get_by_text("Offline animation").click()
    download.value.save_as(folder / "run.html")
    page.context.set_offline(True)
    page.goto((folder / "run.html").as_uri())


def test_the_transport_works_by_mouse_and_keyboard_and_in_full_screen(playground):
    page = playground("rate=0.1&steps=1000&start=random&tolerance=0")
    step, box = page.locator(".step"), page.locator(".player").bounding_box()
    assert box["y"] + box["height"] <= 720
    expect(page.locator("td.result")).to_have_text(["0.21288", "1.94367", "−0.45322"])

    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(step).to_have_text("Step 2 / 1000")
    cells = page.locator(".rule tr").nth(2).locator("td").all_inner_texts()
    before, rate, direction, now = (float(cell.replace("−", "-")) for cell in cells[1:8:2])
    assert before - rate * direction == pytest.approx(now, abs=2e-5)

    page.locator(".fullscreen").click()
    page.wait_for_function("document.fullscreenElement")
    page.locator(".scrub").fill("30")
    page.locator("[data-do=forward]").click()
    expect(step).to_have_text("Step 31 / 1000")
    page.locator("[data-view=surface]").click()
    page.locator(".speed").select_option("4")
    page.wait_for_url(re.compile("speed=4"))
    expect(step).to_have_text("Step 31 / 1000")
    page.locator("[data-do=toggle]").click()
    expect(step).not_to_have_text("Step 31 / 1000")
    assert page.evaluate("Boolean(document.fullscreenElement)")
    assert address(page)["surface"] == "1"


@pytest.mark.parametrize("query", ["story=first", "story=overfit&present=1"])
def test_the_picture_keeps_still_under_an_edit(playground, query):
    page = playground(query)
    before = [on_screen(page, "data", *place) for place in ((-2, -1), (2, 2))]
    frame = ask(page, "player.charts.data.frames[0]")
    box = page.locator(".data .chart").bounding_box()
    # The very corner of the axes lies outside the box of the points.
    new_run(page, lambda: page.mouse.click(box["x"] + frame["left"] + 3, box["y"] + frame["top"] + 3))
    settle(page)
    np.testing.assert_allclose([on_screen(page, "data", *at) for at in ((-2, -1), (2, 2))], before, atol=0.5)


def test_points_and_the_start_are_set_with_the_mouse(playground):
    page = playground("data=blobs&size=20")
    X = toydata.make("blobs", 20).X
    left, bottom, right, top = ask(page, "player.replay.box")
    corner, other = (
        on_screen(page, "data", left + 0.2, top - 0.9),
        on_screen(page, "data", right - 0.2, bottom + 0.2),
    )

    new_run(page, lambda: page.mouse.click(*corner))
    assert ask(page, "player.replay.points.at(-1)") == pytest.approx([left + 0.2, top - 0.9, 1], abs=0.1)

    def drag():
        page.mouse.move(*corner)
        page.mouse.down()
        page.mouse.move(*other)
        page.mouse.up()

    new_run(page, drag)
    assert ask(page, "player.replay.points[20]") == pytest.approx([right - 0.2, bottom + 0.2, 1], abs=0.1)
    new_run(page, lambda: page.mouse.click(*on_screen(page, "data", *X[0]), button="right"))
    np.testing.assert_allclose(ask(page, "player.replay.points.map(p => p.slice(0, 2))")[:-1], X[1:], 1e-6)

    new_run(page, lambda: page.mouse.click(*on_screen(page, "landscape", 2, 1)))
    assert ask(page, "player.replay.runs[0].weights[0]")[1:] == pytest.approx([2, 1], abs=0.2)
    expect(page).to_have_url(re.compile("edits=.*start=click&start_x=.*start_y="))


def test_a_story_and_its_cure_download_as_an_animation_that_plays_offline(playground, tmp_path):
    page = playground()
    new_run(page, page.get_by_text("Overfitting").click)
    expect(page.locator(".ending")).to_contain_text("separable")
    page.keyboard.press("Home")
    expect(page.locator(".step")).to_contain_text("Step 0 /")
    new_run(page, page.locator(".sequel").click)
    expect(page.locator(".ending")).to_contain_text("Converged")

    open_download(page, tmp_path)
    expect(page.locator(".step")).to_have_text("Step 6 / 6")

    # The picture is of the model: the band that covers each place, against NumPy's probability there.
    left, bottom, right, top = ask(page, "player.replay.box")
    places = np.random.default_rng(0).uniform([left, bottom], [right, top], (400, 2))
    mean, spread = mean_and_spread(polynomial(toydata.make("moons", 40, 0.6).X, 6))
    b, *w = ask(page, "player.replay.runs[0].weights.at(-1)")
    tenths = 10 * sigmoid(b + (polynomial(places, 6) - mean) / spread @ w)
    bands = page.locator(".player").evaluate(BANDS, places.tolist())
    assert {len(covering) for covering in bands} == {1}
    assert len(set(np.ravel(bands))) == 10
    np.testing.assert_allclose(np.ravel(bands) + 0.5, tenths, atol=0.53)

    page.keyboard.press("Home")
    expect(page.locator(".step")).to_have_text("Step 0 / 6")
    expect(page.get_by_text("Converged")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.get_by_text("Converged")).to_be_visible()
    expect(page.locator(".step")).to_have_text("Step 6 / 6")


def test_names_from_a_file_stay_text_on_the_page_and_in_the_download(visit, tmp_path):
    label = "</script><b>yes</b>"
    rows = [f"{row * 7 % 23},{row * row},{label if row % 3 else 'no'}" for row in range(40)]
    (tmp_path / "marks.csv").write_text("\n".join(["hours,fee,passed", *rows]), encoding="utf-8")
    page = visit("playground?data=file")
    page.locator("input[type=file]").set_input_files(tmp_path / "marks.csv")
    expect(page.locator(".brushes")).to_contain_text(label)
    open_download(page, tmp_path)
    expect(page.locator(".brushes")).to_contain_text(label)


def test_a_click_is_one_entry_in_the_history_and_back_undoes_it(playground):
    page = playground("story=xor")
    first, entries = page.locator(".player").get_attribute("data-run"), page.evaluate("history.length")
    new_run(page, page.get_by_text("L1's zeros").click)
    page.get_by_text("Test points").click()
    page.wait_for_url(re.compile("data=circles.*test_points=1"))
    settle(page)
    assert page.evaluate("history.length") == entries + 2

    page.go_back()
    expect(page.get_by_text("Test points")).to_have_attribute("aria-pressed", "false")
    page.go_back()
    expect(page.locator(".player")).to_have_attribute("data-run", first)
    assert address(page) == {"story": "xor"}


def test_an_edit_too_many_is_refused_aloud(playground):
    page = playground("size=20&edits=" + "~".join(["0_0_1"] * MAX_EDITS))
    left, _, _, top = ask(page, "player.replay.box")
    page.mouse.click(*on_screen(page, "data", left + 0.1, top - 1))
    expect(page.locator(".ending")).to_contain_text(f"{MAX_EDITS} times at most")


def test_a_clicker_walks_from_question_to_ending_to_cure(playground):
    page = playground("story=sparse")
    page.get_by_role("tab", name="Share").click()
    page.locator(".st-key-presenter button").click()
    story, step = page.locator(".story"), page.locator(".step")

    def is_all_held_back(question):
        expect(story).to_contain_text(question)
        expect(step).to_have_text("Step 0")
        assert not re.search(
            r"Converged|Newton's|L1's|✓|→",
            page.locator(".player").inner_text() + page.locator(".st-key-stage").inner_text(),
        )
        assert not any("scikit-learn" in words for words in page.locator(".chart").all_text_contents())
        expect(page.locator(".rule td:last-child")).to_have_text(["?"] * 3)

    def to_the_end():
        page.keyboard.press("PageDown")
        page.keyboard.press("ArrowRight")
        expect(step).to_contain_text("/")

    is_all_held_back("How many will end at zero?")
    assert "training 0.6931" in page.locator(".loss text").all_text_contents()
    page.keyboard.press(".")
    expect(step).to_have_text("Step 1")
    to_the_end()
    expect(page.locator(".ending")).to_contain_text("Converged at")
    expect(page.locator(".landscape .chart")).to_contain_text("scikit-learn")
    expect(story).not_to_contain_text("L1")
    page.keyboard.press("PageDown")
    is_all_held_back("Switch to L1. What will happen now?")
    to_the_end()
    page.keyboard.press("PageDown")
    is_all_held_back("Which will arrive first?")
    to_the_end()
    expect(page.locator(".racers")).to_contain_text("Newton · ✓ 5")
    page.keyboard.press("PageUp")
    is_all_held_back("Which will arrive first?")

    page.keyboard.press("2")
    page.wait_for_url(re.compile("panel=loss"))
    assert page.locator(".loss .chart").bounding_box()["width"] > 1200
    expect(page.locator(".data")).to_be_hidden()
