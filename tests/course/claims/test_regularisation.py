import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score

from lrcore.course.lessons import (
    regularisation,
)
from lrcore.course.lessons.regularisation import CS
from lrcore.numerics.links import sigmoid


def test_paths_answer(topic):
    kept = regularisation.weight_paths("l1")[CS.index(topic.topic.answer["c"])] != 0
    assert kept.tolist() == (regularisation.TRUE_WEIGHTS != 0).tolist()
    assert topic.after()["zeros"] == 7
    assert regularisation.weight_paths("l2").all()
    topic.says(0)


def test_shapes_answer(topic):
    for c in CS[CS.index(topic.topic.defaults["c"]) : CS.index(topic.topic.answer["c"])]:
        assert (topic.before(c=c)["l1"] != 0).tolist() == [True, False]
        assert topic.before(c=c)["l2"].all()
    assert topic.after()["l1"].all()


def test_decay_answer(topic):
    run = regularisation.decay_run(3.0)
    b, w = run.weights[-1]
    assert run.weights[-500] == pytest.approx([b, w])
    assert -b / w == pytest.approx(2.5)
    before, after = (scene.panels[1].marks[1].y - 0.5 for scene in (topic.asked(), topic.answered()))
    assert np.all(np.abs(after) <= np.abs(before) + 1e-6)
    topic.says(f"{sigmoid(0.0):.0%}")


def test_choosing_answer(topic):
    few, many = topic.before(), topic.after()
    assert many["weak"] - many["loss"] < 0.01 < 1 < few["weak"] - few["loss"]
    folds, model = StratifiedKFold(5, shuffle=True, random_state=0), LogisticRegression(C=few["c"], tol=1e-8)
    expected = cross_val_score(model, *regularisation.sample(50), cv=folds, scoring="neg_log_loss")
    assert few["loss"] == pytest.approx(-expected.mean(), abs=1e-5)
    assert CS[0] < few["c"] < CS[-1]
    assert np.all(np.diff(regularisation.cross_validate("l2", 50)[0].mean(axis=0)) < 0)


def test_words_answer(topic):
    weak, strong = topic.before(), topic.after()
    assert 24 <= strong["kept"] <= 72 < weak["kept"]
    assert weak["accuracy"] - strong["accuracy"] == pytest.approx(0.05, abs=0.01)
    assert regularisation.word_paths("l2")[1].all()


def test_a_huge_loss_without_a_penalty_is_explained():
    few, many = (regularisation.choosing("none", rows) for rows in (50, 400))
    assert few.result.values["loss"] > 10
    assert (len(few.notes), len(many.notes)) == (1, 0)
