"""Keys pressed while the page redraws, and two tabs on one project."""

from playwright.sync_api import expect

from lrcore.reviews.project import models, results
from lrcore.reviews.project.records import Policy
from tests.browser.harness import settle
from tests.reviews.project.shop import QUICK, STARS, add, rows

KEYS = {"1": "negative", "2": "mixed", "3": "positive", "4": "none"}
NOTE_PRESSES = """() => {
    window.presses = [];
    const card = () => document.querySelector('.st-key-review-card').textContent.trim();
    window.addEventListener('keydown', (event) => presses.push([card(), event.key]), true);
}"""


def slider(page, name):
    return page.locator(f"[class*=st-key-{name}-en]").get_by_role("slider")


def test_a_key_answers_only_the_review_on_screen_and_no_answer_is_overwritten(visit):
    project, _ = add(rows(1500, 1800).drop(columns=STARS), project="quick keys")
    page = visit(f"teach?project={project.id}")
    page.evaluate(NOTE_PRESSES)
    seen = {}
    for press in range(48):
        page.keyboard.press("1234"[press % 4])
        page.wait_for_timeout(5 + 37 * press % 190)
        for each in project.state().answers:
            assert seen.setdefault(each.id, each.label) == each.label
    settle(page)
    scored, given = results.analysis(project).scored, project.state().answers
    pressed = {(text, KEYS[key]) for text, key in page.evaluate("presses")}
    texts = [scored.dataset.texts[row].strip() for row in scored.rows_of([each.id for each in given])]
    assert len(given) > 1
    assert set(zip(texts, [each.label for each in given], strict=True)) <= pressed


def test_moving_c_writes_nothing_else_in_one_tab_or_two(visit):
    project, _ = add(rows(1100, 1800), project="two tabs")
    models.train(project, QUICK)
    page = visit(f"check?project={project.id}")

    def move_c():
        c = project.state().model.point[0]
        slider(page, "c").press("Home" if c == max(QUICK.cs) else "End")
        while project.state().model.point[0] == c:
            page.wait_for_timeout(100)
        expect(page.locator(".st-key-stop")).to_have_count(0)
        settle(page)

    move_c()
    assert project.state().model.policy == Policy()
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    slider(other, "threshold").press("End")
    settle(other)
    other.get_by_role("button", name="中文").click()
    settle(other)
    move_c()
    assert project.state().model.policy == Policy(threshold=1.0)
    slider(page, "threshold").press("ArrowLeft")
    settle(page)
    assert project.state().model.policy == Policy(threshold=0.99)

    # The switch left the first tab in English, and a new tab remembers it.
    other.goto(page.url)
    expect(other.get_by_role("button", name="English")).to_be_visible()
