import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier

from lrcore.corpus.splitting import deal_folds
from lrcore.messages import no_progress
from lrcore.sentiment.scaling import design
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.solver import Problem, solve
from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.tuning import Search
from lrcore.sentiment.vocabulary import learn_vocabulary


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
@pytest.mark.parametrize("kind", ["two", "softmax", "one-vs-rest"])
def test_weights_are_scikit_learns(l1_ratio, kind):
    random = np.random.default_rng(1)
    x = random.normal(size=(300, 12)) * (random.random((300, 12)) < 0.4)
    classes = 2 if kind == "two" else 3
    labels = (2 * x[:, :classes] + random.gumbel(size=(300, classes))).argmax(axis=1)
    row_weights = np.ones(300) if kind == "one-vs-rest" else random.uniform(0.5, 2, 300)
    targets = np.eye(classes)[labels][:, 1:] if kind == "two" else np.eye(classes)[labels]
    problem = Problem(csr_array(np.c_[x, np.ones(300)]), targets, row_weights, l1_ratio, kind == "softmax")
    ours = solve(problem, 0.3, problem.start(), tolerance=1e-7)[:-1].T

    peer = LogisticRegression(
        C=0.3, l1_ratio=l1_ratio, solver="saga", tol=1e-10, max_iter=20_000, random_state=0
    )
    if kind == "one-vs-rest":
        theirs = np.vstack([each.coef_ for each in OneVsRestClassifier(peer).fit(x, labels).estimators_])
    else:
        theirs = peer.fit(x, labels, sample_weight=row_weights).coef_
    np.testing.assert_allclose(ours, theirs, atol=1e-4)
    assert ((ours == 0) == (theirs == 0)).all()


@pytest.mark.parametrize("recipe", ["default", "classic"])
def test_each_point_of_the_c_curve_is_a_cold_scikit_learn_fit(reviews, recipe):
    counts = learn_vocabulary(reviews.texts, Recipe(recipe), (), 10**6)[1]
    labels, folds = reviews.labels, deal_folds(reviews.labels, 5, 0)
    search = Search(counts, labels, 2, folds, Settings(recipe=recipe))
    candidates = search.run(no_progress)[1]

    f1 = np.zeros((len(candidates), 2))
    for fold in range(5):
        rows = design(counts, search.scaling(fold), np.arange(len(labels)))[:, :-1].astype(float)
        parts = folds != fold, folds == fold
        for place, candidate in enumerate(candidates):
            peer = LogisticRegression(C=candidate.c, solver="newton-cg", tol=1e-9, max_iter=1000)
            said = peer.fit(rows[parts[0]], labels[parts[0]]).predict(rows)
            f1[place] += [f1_score(labels[part], said[part], average="macro") / 5 for part in parts]
    np.testing.assert_allclose([(each.training_f1, each.f1) for each in candidates], f1, atol=0.002)
