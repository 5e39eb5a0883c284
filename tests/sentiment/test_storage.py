import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrcore.evaluation.decisions import Decision
from lrcore.messages import InputError
from lrcore.sentiment.evaluation_file import evaluation_bytes, read_evaluation
from lrcore.sentiment.explanation import explain
from lrcore.sentiment.learning import learn
from lrcore.sentiment.rule import TwoClassRule
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.storage import load_model, model_bytes, read_model, save_model

KEPT = Path(__file__).parent / "models"


@pytest.fixture(scope="module", params=["format-2-on-starter", "format-2-three-classes"])
def model(request):
    return load_model(KEPT / f"{request.param}.logitlab")


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_header(model, **changes):
    files = members(model_bytes(model))
    return zipped(files | {"model.json": json.dumps(json.loads(files["model.json"]) | changes)})


def test_a_reloaded_model_is_identical_and_keeps_its_choices(training, reviews, tmp_path):
    model = training.evaluation.with_rule(training.model, TwoClassRule(Decision(0.7, 0.4, 0.9)))
    save_model(model, tmp_path / "模型 1")
    again = load_model(tmp_path / "模型 1")
    np.testing.assert_array_equal(again.probabilities(reviews.texts), model.probabilities(reviews.texts))
    assert (again.rule.decision, again.card) == (Decision(0.7, 0.4, 0.9), model.card)
    assert (again.origin, again.prior) == (model.origin, model.prior)
    assert again.has_learned([reviews.texts[0], "从没见过"]).tolist() == [True, False]


def test_classes_and_user_words_survive(three_classes):
    settings = Settings("classic", one_vs_rest=True, user_words=("房间很",), cs=(1,), folds=2)
    model = learn(three_classes, settings).model
    assert explain(read_model(model_bytes(model)), "房间很大") == explain(model, "房间很大")


@pytest.mark.parametrize("name", sorted(path.stem for path in KEPT.glob("*.logitlab")))
def test_files_of_released_formats_score_as_they_did(name):
    expected = json.loads((KEPT / "expected.json").read_text(encoding="utf-8"))[name]
    p = load_model(KEPT / f"{name}.logitlab").probabilities(list(expected))
    np.testing.assert_allclose(p[:, 1], list(expected.values()), atol=1e-9)


def test_a_version_1_file_keeps_its_verdicts_and_admits_what_it_does_not_know():
    model = load_model(KEPT / "format-1-three-classes.logitlab")
    texts = ["质量很好，物流很快", "不是很满意，有点失望", "沒有異味 很喜歡！", "不错，不会掉色"]
    for each in (model, read_model(model_bytes(model))):
        p = each.probabilities(texts)
        assert each.rule.predictions(p).tolist() == [1, 2, 1, 2]
        assert each.rule.doubtful(p).tolist() == [False, True, False, True]
        assert (each.has_learned(texts).all(), each.origin) == (True, "alone")
        assert each.prior[2] == pytest.approx(18 / 241, abs=0.01)
        assert each.rule_statement.code == "rule.many_with_factors"


def test_a_version_2_file_remembers_what_it_was_taught():
    model = load_model(KEPT / "format-2-on-starter.logitlab")
    texts = ["洗了两次就起球 领口也变形了", "追评：洗了两次就起球，领口也变形了，退货", "洗了两次"]
    assert model.has_learned(texts).tolist() == [True, True, False]
    assert (model.origin, model.card.answers) == ("on_starter", 1)


def test_an_evaluation_is_stored_whole(training):
    before, after = training.evaluation, read_evaluation(evaluation_bytes(training.evaluation))
    assert (after.settings, after.starter_f1) == (before.settings, before.starter_f1)
    assert after.card(after.best, after.suggested_rule(after.best)) == training.model.card
    assert evaluation_bytes(after) == evaluation_bytes(read_evaluation(evaluation_bytes(after)))
    assert len(evaluation_bytes(after)) < 60 * len(before.labels)


def test_a_stored_evaluation_opens_and_a_cut_one_is_refused():
    content = (KEPT / "format-1.evaluation").read_bytes()
    evaluation = read_evaluation(content)
    metrics = evaluation.test(evaluation.best).metrics(TwoClassRule())
    assert (evaluation.best.c, metrics.confusion.tolist()) == (1, [[5, 2], [7, 6]])
    for length in range(0, len(content), 97):
        with pytest.raises(InputError, match="damaged"):
            read_evaluation(content[:length])


def test_the_file_holds_no_text(model):
    files = members(model_bytes(model))
    assert files["model.json"].isascii()
    assert not any("不错".encode(code) in b"".join(files.values()) for code in ("utf-8", "utf-32-le"))


@given(st.data())
def test_a_cut_or_changed_file_is_refused_or_scores_the_same(model, data):
    content = bytearray(model_bytes(model))
    place = data.draw(st.integers(0, 700) | st.integers(-400, -1) | st.integers(0, len(content) - 1))
    if data.draw(st.booleans()):
        del content[place:]
    else:
        content[place] ^= data.draw(st.integers(1, 255))
    try:
        again = read_model(bytes(content))
    except InputError:
        return
    assert explain(again, "不满意") == explain(model, "不满意")


@given(
    st.sampled_from(["format", "classes", "recipe", "rule", "card", "prior", "remembers"]),
    st.none()
    | st.integers()
    | st.text()
    | st.lists(st.text(), max_size=1)
    | st.just({"name": 1, "alerts": [1]}),
)
def test_a_wrong_header_is_refused(model, field, value):
    with pytest.raises(InputError, match="damaged"):
        read_model(with_header(model, **{field: value}))


@pytest.mark.parametrize("name", ["keys", "part_count", "parts/0", "intercepts"])
@pytest.mark.parametrize("spoil", [lambda old: old[:-4], lambda old: b"\xff" * len(old)])
def test_wrong_arrays_are_refused(model, name, spoil):
    files = members(model_bytes(model))
    with pytest.raises(InputError, match="damaged"):
        read_model(zipped(files | {name: spoil(files[name])}))


@pytest.mark.parametrize("name", ["keys", "sizes", "weights", "intercepts"])
@pytest.mark.parametrize("spoil", [lambda old: old[:-4], lambda old: b"\xff" * len(old), lambda old: b""])
def test_wrong_arrays_of_version_2_are_refused(name, spoil):
    files = members((KEPT / "format-2-on-starter.logitlab").read_bytes())
    with pytest.raises(InputError, match="damaged"):
        read_model(zipped(files | {name: spoil(files[name])}))


@pytest.mark.parametrize("path", sorted(KEPT.glob("*.logitlab")), ids=lambda path: path.stem)
def test_saving_loses_no_digit(path):
    before = load_model(path).scorer
    after = read_model(model_bytes(load_model(path))).scorer
    np.testing.assert_array_equal(after.vocabulary.keys, before.vocabulary.keys)
    for ours, theirs in zip(after.parts, before.parts, strict=True):
        np.testing.assert_array_equal(ours.sizes, theirs.sizes, strict=True)
        np.testing.assert_array_equal(ours.weights, theirs.weights, strict=True)


def test_a_part_of_another_length_or_a_missing_one_is_refused(model):
    files = members(model_bytes(model))
    part = files.pop("parts/0")
    for changed in (
        {},
        {"parts/0": part, "keys": files["keys"][8:]},
        {"parts/0": part, "keys": files["keys"] + b"12345678"},
    ):
        with pytest.raises(InputError, match="damaged"):
            read_model(zipped(files | changed))


def test_newer_and_oversized_files_say_so(model):
    with pytest.raises(InputError, match="newer"):
        read_model(with_header(model, version=4, rule="anything"))
    with pytest.raises(InputError, match="too_large"):
        read_model(zipped({"weights": bytes(201_000_000)}))
    with pytest.raises(InputError, match="too_large"):  # once its parts are unpacked
        read_model(zipped(members(model_bytes(model)) | {"intercepts": bytes(4_000_000)}))
