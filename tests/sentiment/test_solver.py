import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from statsmodels.api import GLM, families

from lrcore.messages import no_progress
from lrcore.sentiment.calibration import calibrate
from lrcore.sentiment.fitting import Fitter
from lrcore.sentiment.lasso import lasso_path
from lrcore.sentiment.losses import Sigmoid, Softmax
from lrcore.sentiment.problem import Problem
from lrcore.sentiment.ridge import ridge_path
from lrcore.sentiment.scaling import LazyDesign, design, learn_scaling
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.tuning import Search


@pytest.mark.parametrize("loss", [Sigmoid(), Softmax()])
def test_gradient_and_curvature_match_finite_differences(loss):
    scores, change = np.random.default_rng(0).normal(size=(2, 1, 4))
    targets, p = np.eye(4)[:1], loss.probabilities(scores)
    gradient = approx_fprime(scores[0], lambda each: loss.values(each[None], targets)[0])
    np.testing.assert_allclose(gradient, (p - targets)[0], atol=1e-6)
    moved = loss.probabilities(scores + 1e-7 * change)
    np.testing.assert_allclose((moved - p) / 1e-7, loss.curvature(p, change), atol=1e-6)


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("kind", ["two", "softmax", "one-vs-rest"])
def test_weights_are_scikit_learns(l1_ratio, kind):
    random = np.random.default_rng(1)
    x = random.normal(size=(300, 12)) * (random.random((300, 12)) < 0.4)
    classes = 2 if kind == "two" else 3
    labels = (2 * x[:, :classes] + random.gumbel(size=(300, classes))).argmax(axis=1)
    row_weights = np.ones(300) if kind == "one-vs-rest" else random.uniform(0.5, 2, 300)
    targets = np.eye(classes)[labels][:, 1:] if kind == "two" else np.eye(classes)[labels]
    problem = Problem(csr_array(x), targets, row_weights, Softmax() if kind == "softmax" else Sigmoid())
    path = (
        lasso_path(problem, [0.03, 0.3], l1_ratio, 1e-7)
        if l1_ratio
        else ridge_path(problem, [0.03, 0.3], 1e-7)
    )
    ours = list(path)[-1]
    np.testing.assert_allclose(ours.scores, x @ ours.weights + ours.intercepts, atol=1e-8)

    peer = LogisticRegression(
        C=0.3, l1_ratio=l1_ratio, solver="saga", tol=1e-10, max_iter=20_000, random_state=0
    )
    if kind == "one-vs-rest":
        theirs = np.vstack([each.coef_ for each in OneVsRestClassifier(peer).fit(x, labels).estimators_])
    else:
        theirs = peer.fit(x, labels, sample_weight=row_weights).coef_
    np.testing.assert_allclose(ours.weights.T, theirs, atol=1e-4)
    assert ((ours.weights.T == 0) == (theirs == 0)).all()


def test_offsets_are_those_of_statsmodels():
    random = np.random.default_rng(0)
    x, offsets = random.normal(size=(200, 5)), random.normal(size=(200, 1))
    targets = (x[:, :1] + offsets + random.logistic(size=(200, 1)) > 0).astype(float)
    (ours,) = ridge_path(Problem(csr_array(x), targets, np.ones(200), Sigmoid()), [0.5], 1e-7, offsets)
    peer = GLM(targets[:, 0], x, families.Binomial(), offset=offsets[:, 0])
    theirs = peer.fit_regularized(alpha=1 / (0.5 * 200), L1_wt=0).params
    np.testing.assert_allclose(ours.weights[:, 0], theirs, atol=1e-3)


@pytest.mark.parametrize("recipe", ["default", "classic"])
def test_each_point_of_the_c_curve_is_a_cold_scikit_learn_fit(reviews, recipe):
    fitter, labels = Fitter.of(reviews, Settings(recipe=recipe)), reviews.labels
    folds, every = np.arange(len(labels)) % 3, np.ones(len(labels), dtype=bool)
    candidates = Search(fitter, folds, every, None).run(no_progress)

    f1 = np.zeros(len(candidates))
    for unseen in (folds == fold for fold in range(3)):
        scaling = learn_scaling(fitter.vocabulary.recipe, fitter.counts, np.where(unseen, -1, labels), 2)
        rows = design(fitter.counts, scaling, np.arange(len(labels))).astype(float)
        for place, candidate in enumerate(candidates):
            peer = LogisticRegression(C=candidate.c, solver="newton-cg", tol=1e-9, max_iter=1000)
            said = peer.fit(rows[~unseen], labels[~unseen]).predict(rows[unseen])
            f1[place] += f1_score(labels[unseen], said, average="macro") / 3
    np.testing.assert_allclose([each.alone_f1 for each in candidates], f1, atol=0.003)


@pytest.mark.parametrize(
    ("rows", "scale", "weight"), [(50_000, 1.4, 0.3), (50_000, 0.2, 1.2), (10, 0.3, 0.9)]
)
def test_calibration_finds_the_true_mix_but_few_rows_leave_it_at_the_starter(rows, scale, weight):
    random = np.random.default_rng(0)
    own, starter = random.normal(size=(2, rows, 1)).astype(np.float32)
    true = scale * own + weight * starter - 1 if rows > 10 else np.zeros((rows, 1))
    targets = (true + random.logistic(size=(rows, 1)) > 0).astype(np.float32)
    found = calibrate(Sigmoid(), targets, np.ones(rows, np.float32), own, starter)
    near = 0.04 if rows > 10 else 0.3
    assert (found.scale, found.starter_weight) == pytest.approx((scale, weight), abs=near)
    assert found.shift[0] == pytest.approx(-1, abs=0.04) or rows == 10


@pytest.mark.parametrize("recipe", ["default", "classic"])
def test_the_lazy_design_multiplies_like_the_matrix(reviews, recipe):
    fitter, random = Fitter.of(reviews.take(np.arange(300)), Settings(recipe)), np.random.default_rng(0)
    scaling = learn_scaling(fitter.vocabulary.recipe, fitter.counts, fitter.labels, 2)
    lazy, matrix = LazyDesign(fitter.counts, scaling), design(fitter.counts, scaling, np.arange(300))
    for one, other in ((lazy, matrix), (lazy.T, matrix.T)):
        dense = random.normal(size=(other.shape[1], 2))
        np.testing.assert_allclose(one @ dense, other @ dense, atol=1e-5)
