"""The players in a bare page, called as Streamlit calls a component."""

import msgspec
import pytest
from playwright.sync_api import expect

from lrcore.address import to_text
from lrcore.charts.modules import link
from lrcore.course.encoding import encode
from lrcore.course.lesson import LESSONS, load
from lrcore.course.offline import WEB
from lrcore.course.outline import outline
from lrcore.course.playground.experiment import carry_out
from lrcore.course.playground.points import generated
from lrcore.course.playground.replay import replay
from lrcore.course.playground.setup import VIEW, Setup
from lrcore.i18n import Translator

# When a second update starts before the first has resolved, Streamlit runs the first one's clean-up at once.
UPDATE = """async ([script, messages]) => {
    const {default: show} = await import(`data:text/javascript,${encodeURIComponent(script)}`);
    const update = (json) => show({parentElement: document.body, data: {json}, setTriggerValue() {}});
    messages.map(update).slice(0, -1).forEach((cleanUp) => cleanUp?.());
}"""
# Each label that touches another, a bar or a thick line. A line's box is taller than its letters.
OVERLAPS = """(svg) => {
    const labels = [...svg.querySelectorAll("text:not([transform])")];
    const paths = [...svg.querySelectorAll("path")];
    const isNode = (path) => path.getAttribute("d")?.includes("a");
    const letters = (label) => {
        const {x, y, width, height} = label.getBBox();
        return {x, y: y + 0.25 * height, width, height: 0.55 * height};
    };
    const meet = (a, b) =>
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    const corners = ({x, y, width, height}) =>
        [0, 0.5, 1].flatMap((along) => [y, y + height].map((up) => new DOMPoint(x + along * width, up)));
    const covers = (point) => (path) =>
        path.getAttribute("fill-opacity") === "1" ? path.isPointInFill(point)
            : !isNode(path) && path.getAttribute("stroke-width") > 2 && path.isPointInStroke(point);
    const inNode = (point) => paths.some((path) => isNode(path) && path.isPointInFill(point));
    const touches = (label) => labels.some((other) => other !== label && meet(letters(label), letters(other)))
        || corners(letters(label)).some((point) => !inNode(point) && paths.some(covers(point)));
    return labels.filter(touches).map((label) => label.textContent);
}"""


@pytest.fixture
def mount(browser):
    """Gives a page, and a function that sends its component messages back to back."""
    with browser.new_context(reduced_motion="reduce") as context:

        def open_component(entry, width=1280):
            page, linked = context.new_page(), link(entry)
            page.set_viewport_size({"width": width, "height": 720})
            style = f"body {{ --st-font: sans-serif }} {linked['css']}"
            page.set_content(f'<style>{style}</style><div class="place"></div>')

            def update(*messages):
                page.evaluate(UPDATE, [linked["js"], [msgspec.json.encode(m).decode() for m in messages]])

            return page, update

        yield open_component


def lesson_message(lesson, name, lang="en", **query):
    topic = load(lesson).topics[name]
    values = topic.read(query)[0]
    texts = {key: to_text(value) for key, value in values.items()}
    return {
        "outline": outline(Translator(lang), LESSONS, [lesson]),
        "presenting": False,
        "address": {"page": lesson, "topic": name, "values": texts},
        "topic": name,
        "wanted": [texts],
        "encoded": encode([topic.film(values)]),
    }


def test_a_lesson_lives_on_after_two_updates_back_to_back(mount):
    page, update = mount(WEB / "dashboard.js")
    update(*(lesson_message("descent", "loop", steps=steps) for steps in ("20", "10")))
    expect(page.locator(".step")).to_have_text("Step 10 / 10")
    page.keyboard.press("Home")
    expect(page.locator(".step")).to_have_text("Step 0 / 10")


def test_the_playground_lives_on_after_two_updates_back_to_back_and_ends_with_its_page(mount):
    page, update = mount(WEB.parent / "playground" / "web" / "dashboard.js")
    runs = [carry_out(setup, generated(setup)) for setup in (Setup(steps=20), Setup(steps=10))]
    update(*({"run": replay(run, Translator("en")), "view": VIEW} for run in runs))
    expect(page.locator(".step")).to_have_text("Step 10 / 10")
    page.keyboard.press("Home")
    expect(page.locator(".step")).to_have_text("Step 0 / 10")

    player = page.evaluate_handle("document.querySelector('.player').player")
    page.evaluate("document.body.replaceChildren()")
    page.wait_for_function("(player) => player.listening.signal.aborted", arg=player)


@pytest.mark.parametrize(
    ("lesson", "topic"), [("solvers", "race"), ("limits", "neuron"), ("descent", "library")]
)
def test_no_labels_overlap_on_a_phone(mount, lesson, topic):
    page, update = mount(WEB / "dashboard.js", width=390)
    for lang in ("en", "zh"):
        update(lesson_message(lesson, topic, lang))
        assert page.locator(".picture text").count() > 10
        assert page.locator(".picture svg").evaluate(OVERLAPS) == []
