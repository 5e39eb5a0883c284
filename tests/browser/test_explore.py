"""The four views. The browser trains the model, so this is also where its fits meet scikit-learn's."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, f1_score

from lrcore.course.class_set import class_set
from lrcore.course.explore.evidence import evidence_points
from lrcore.course.explore.screen import CS, TOUR
from lrcore.course.pack import pack
from lrcore.course.reviews import cut
from lrcore.reviews.project import samples
from tests.browser.harness import settle

HELD_OUT = len(class_set()) // 3
FIT = """({player}, values) => {
    Object.assign(player.values, values);
    player.refresh();
    const {model, fit} = player;
    return [model.words, [...fit.weights], player.momentAt(player.transport.end)];
}"""
SHOWN = "({player}) => { player.transport.show(); return player.moment; }"


def shown(page):
    return page.locator(".explorer").evaluate(SHOWN)


def optimum(X, y, c, penalty):
    """liblinear penalises the intercept, but not noticeably once it is scaled."""
    exact = {"solver": "liblinear", "intercept_scaling": 100, "l1_ratio": 1, "tol": 1e-7, "random_state": 0}
    settings = exact if penalty == "l1" else {"solver": "newton-cg", "tol": 1e-10}
    return LogisticRegression(C=c, max_iter=10_000, **settings).fit(X, y)


def test_each_run_ends_at_scikit_learns_fit(visit):
    player, labels = visit("explore").locator(".explorer"), class_set().labels
    documents = list(map(cut, class_set().texts))
    for size in (50, len(labels) - HELD_OUT):
        tfidf, y = TfidfVectorizer(analyzer=list), labels[HELD_OUT:][:size]
        X, unseen = tfidf.fit_transform(documents[HELD_OUT:][:size]), tfidf.transform(documents[:HELD_OUT])
        for c, penalty in [(c, "l2") for c in CS[::10]] + [(c, "l1") for c in (0.1, 1, 10)]:
            values = {"c": f"{c:g}", "penalty": penalty, "reviews": str(size)}
            words, (*found, b), moment = player.evaluate(FIT, values)
            w, theirs = np.array(found)[np.argsort(words)], optimum(X, y, c, penalty)
            assert sorted(words) == list(tfidf.get_feature_names_out())
            assert X @ w + b == pytest.approx(theirs.decision_function(X), abs=0.02), values
            # L1 may share a weight in any way between words that always come together.
            if penalty == "l1":
                assert np.abs(w).sum() == pytest.approx(np.abs(theirs.coef_).sum(), rel=1e-3, abs=1e-3)
                continue
            assert w == pytest.approx(theirs.coef_[0], abs=2e-3), values
            places, said = moment["places"], theirs.predict(unseen)
            assert list(np.add(places["x"], places["offset"]) >= places["y"]) == list(said)
            assert moment["counts"] == confusion_matrix(labels[:HELD_OUT], said).ravel().tolist()
            assert moment["f1"]["heldOut"] == pytest.approx(
                f1_score(labels[:HELD_OUT], said, average="macro")
            )
            typed = theirs.predict_proba(tfidf.transform([cut("房间干净")]))[0, 1]
            assert moment["review"]["p"] == pytest.approx(typed, abs=1e-3)


def test_the_views_follow_the_hand_and_the_address_keeps_the_settings(visit):
    page = visit("explore", reduced_motion="reduce")
    before = shown(page)
    places = np.column_stack([before["places"]["x"], before["places"]["y"]])
    assert places == pytest.approx(evidence_points().X[:HELD_OUT], abs=5e-3)

    handle = page.locator(".handle").bounding_box()
    page.mouse.move(handle["x"] + handle["width"] / 2, handle["y"] - 20)
    page.mouse.down()
    page.mouse.move(0, handle["y"] - 20, steps=3)
    expect(page.locator(".handle")).to_contain_text("C = 0.01")
    assert shown(page)["counts"][3] < before["counts"][3] / 10
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"\?c=0.01$"))
    page.go_back()
    expect(page.locator(".handle")).to_contain_text("C = 3")

    page.get_by_role("button", name="✗ Called praise").click()
    expect(page.locator(".listed header span")).to_contain_text(f"/ {before['counts'][1]}")
    wrong = {class_set().texts[row] for row, cell in enumerate(before["cells"]) if cell == 1}
    assert set(page.locator(".listed li").all_text_contents()) <= wrong
    expect(page.locator(".listed li").last).to_be_in_viewport(ratio=1)

    # Pinyin: the letters are not read until the input method commits 不.
    box, keys = page.get_by_role("textbox"), page.context.new_cdp_session(page)
    box.fill("酒店干净")
    expect(page.locator(".parts")).to_contain_text("酒店")
    expect(page.locator(".judged b")).to_have_text("praise")
    box.evaluate("(input) => input.setSelectionRange(2, 2)")
    keys.send("Input.imeSetComposition", {"text": "bu", "selectionStart": 2, "selectionEnd": 2})
    settle(page)
    assert [each["word"] for each in shown(page)["review"]["words"]] == ["酒店", "干净"]
    keys.send("Input.insertText", {"text": "不"})
    expect(page.locator(".judged b")).to_have_text("complaint")
    box.press("Enter")
    expect(page).to_have_url(re.compile("cell=fp&review="))
    page.reload()
    expect(box).to_have_value("酒店不干净")
    expect(page.locator(".judged b")).to_have_text("complaint")


def test_the_tour_shows_what_its_captions_say(visit):
    page = visit("explore?present=1")
    start = shown(page)
    assert not any(start["places"]["x"] + start["places"]["y"])
    page.keyboard.press("PageDown")
    seen = {}
    for name in ("run", *TOUR):
        page.keyboard.press("PageDown")
        seen[name] = shown(page)
    run = seen["run"]
    gap = {name: each["f1"]["learned"] - each["f1"]["heldOut"] for name, each in seen.items()}
    assert sum(seen["small_c"]["counts"][::2]) > 0.95 * HELD_OUT
    assert seen["large_c"]["f1"] == {"learned": 1, "heldOut": pytest.approx(run["f1"]["heldOut"], abs=0.01)}
    assert gap["few"] > 1.7 * gap["run"]
    assert seen["l1"]["bars"]["used"] < 100 < 2000 < run["bars"]["used"]
    assert seen["l1"]["f1"]["heldOut"] > run["f1"]["heldOut"] - 0.05
    assert seen["strict"]["counts"][1] < run["counts"][1]
    assert seen["strict"]["counts"][2] > run["counts"][2]
    assert (run["review"]["verdict"], seen["negation"]["review"]["verdict"]) == (1, 0)
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("/course"))


def test_a_sample_of_a_project_changes_nothing_in_it(visit):
    page = visit(f"explore?project={samples.SHOP}")
    expect(page.locator(".told")).to_contain_text("Nothing here changes the project")
    stored = samples.location(samples.SHOP).file_bytes()
    page.get_by_role("button", name="L1").click()
    expect(page).to_have_url(re.compile(f"penalty=l1&project={samples.SHOP}"))
    assert samples.location(samples.SHOP).file_bytes() == stored


def test_the_pack_trains_reads_and_saves_without_a_server(visit, tmp_path):
    path = tmp_path / "pack.html"
    path.write_text(pack([]), encoding="utf-8")
    page = visit()
    page.goto(f"{path.as_uri()}#explore?c=9&penalty=l3")
    expect(page.locator(".handle")).to_contain_text("C = 10")
    page.get_by_role("textbox").fill("酒店不干净！<b>WiFi")
    assert [each["word"] for each in shown(page)["review"]["words"]] == cut("酒店不干净！<b>WiFi")
    page.locator(".speed").select_option("4")
    for kind, size in (("png", (1920, 1080)), ("gif", (1280, 720))):
        with page.expect_download() as download:
            page.locator(f"[data-format={kind}]").click()
        picture = Image.open(io.BytesIO(download.value.path().read_bytes()))
        assert picture.size == size
    assert picture.n_frames > 10
