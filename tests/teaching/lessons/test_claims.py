"""What each lesson says, or asks the student to find, is true of its data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import bernoulli
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_score

from lrcore.messages import InputError
from lrcore.numerics.features import with_intercept
from lrcore.numerics.links import sigmoid
from lrcore.numerics.settings import Settings
from lrcore.teaching.lessons import decisions, descent, limits, loss, multiclass, regularisation, solvers
from lrcore.teaching.lessons.fitting import PENALTIES, accuracy, library_fit, moments, penalty_settings
from lrcore.teaching.lessons.probability import with_keen_student
from lrcore.teaching.lessons.regularisation import CS


def test_a_far_point_drags_only_the_linear_threshold():
    near, far = with_keen_student(9), with_keen_student(60)
    assert far.linear_threshold - near.linear_threshold > 1
    assert far.logistic_threshold == pytest.approx(near.logistic_threshold, abs=0.01)
    assert LinearRegression().fit(*far.points).predict([[far.linear_threshold]]) == pytest.approx(0.5)


@given(st.floats(-0.5, 4))
def test_likelihood_and_cross_entropy_share_their_optimum(w):
    now, best = loss.likelihood(w), loss.most_likely()
    p = sigmoid(w * loss.CENTRED.X[:, 0])
    assert now.value == pytest.approx(bernoulli.pmf(loss.CENTRED.y, p).prod())
    assert now.cross_entropy == pytest.approx(log_loss(loss.CENTRED.y, p))
    assert now.value <= best.value + 1e-12
    assert now.cross_entropy >= best.cross_entropy - 1e-12


@pytest.mark.parametrize(("start", "arrive"), [((-6, 4), [True, False]), ((1, 1), [True, True])])
def test_squared_error_stalls_from_a_confidently_wrong_start(start, arrive):
    ends = loss.descents(*start).values()
    assert [np.linalg.norm(end.run.weights[-1] - end.best) < 0.1 for end in ends] == arrive


@pytest.mark.parametrize(("rate", "stop"), [(0.001, "step_limit"), (1, "converged"), (10, "oscillating")])
def test_the_three_learning_rates(rate, stop):
    assert descent.reference_run(Settings(rate=rate, tolerance=1e-4, start="random")).stop == stop


@given(st.integers(0, 10_000))
def test_a_replay_runs_from_the_first_step_to_the_last(steps):
    shown = moments(steps)
    assert (shown[0], shown[-1]) == (0, steps)


def test_only_l1_can_keep_just_the_useful_features():
    useful = regularisation.TRUE_WEIGHTS != 0
    assert ((regularisation.paths("l1") != 0) == useful).all(axis=1).any()
    assert regularisation.paths("l2").all()


def test_the_ring_meets_the_diamond_at_its_corner():
    strong, weak = regularisation.touch(0.15), regularisation.touch(1)
    assert (strong.settled["l1"] != 0).tolist() == [True, False]
    assert strong.settled["l2"].all()
    assert weak.settled["l1"].all()


def test_decay_settles_with_the_threshold_unmoved():
    run = regularisation.decay(3.0)
    b, w = run.weights[-1]
    assert run.weights[-500] == pytest.approx([b, w])
    assert -b / w == pytest.approx(2.5)


def test_cross_validation_matches_scikit_learn_and_finds_a_middle_c():
    few, many = (regularisation.cross_validate("l2", rows) for rows in (50, 400))
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    model = LogisticRegression(C=CS[few.best], tol=1e-8)
    expected = cross_val_score(model, *regularisation.sample(50), cv=folds, scoring="neg_log_loss")
    assert few.held_out[:, few.best] == pytest.approx(-expected, abs=1e-5)
    assert 0 < few.best < len(CS) - 1
    assert np.all(np.diff(few.training.mean(axis=0)) < 0)
    harm = [each.held_out[:, -1].mean() - each.held_out[:, each.best].mean() for each in (few, many)]
    assert harm[0] > 10 * harm[1]


@pytest.mark.parametrize("penalty", PENALTIES)
def test_the_table_of_penalties_is_what_scikit_learn_accepts(penalty):
    def accepts(solver):
        try:
            library_fit(solvers.IMBALANCED, solver=solver, max_iter=1, **penalty_settings(penalty, 1))
        except ValueError:
            return False
        return True

    assert solvers.solvers_for(penalty) == list(filter(accepts, solvers.TAKES))


@pytest.mark.parametrize("penalty", PENALTIES)
def test_on_scaled_features_every_solver_reaches_the_independent_optimum(penalty):
    assert all(lap.converged and lap.gaps[-1] < 1e-7 for lap in solvers.race(penalty, False).values())


def test_unscaled_features_defeat_sag_and_saga_even_when_saga_runs_alone():
    assert [name for name, lap in solvers.race("l2", True).items() if not lap.converged] == ["sag", "saga"]
    assert solvers.race("elastic", True)["saga"].gaps[-1] > 1e-4


def test_the_settings_to_try():
    assert not solvers.trial(max_iter=1).converged
    assert not solvers.trial("saga", 1.0, C=0.01).weights[1:].any()
    with pytest.raises(InputError, match="saga"):
        solvers.trial("lbfgs", 0.5)


def test_softmax_beats_one_vs_rest_on_classes_in_a_row():
    contest = multiclass.contest("row", 4, 0.7)
    assert contest.accuracy("softmax") > contest.accuracy("one_vs_rest")


@given(arrays(float, (3, 4), elements=st.integers(-50, 50)))
def test_each_territory_is_where_its_class_wins(W):
    W = W + np.arange(4) / 7  # no two classes alike
    polygons = multiclass.territories(W, np.array([[-0.6, -0.6], [0.6, 0.6]]))
    areas = [abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in (each.T for each in polygons)]
    assert sum(areas) == pytest.approx(4)
    for k, polygon in enumerate(polygons):
        scores = with_intercept(polygon) @ W
        assert scores[:, k] == pytest.approx(scores.max(axis=1))


def test_a_class_weight_trades_accuracy_for_recall():
    plain, weighted = (decisions.exam("imbalanced", class_weight=each).metrics() for each in (1, 9))
    assert weighted.recall.value > plain.recall.value + 0.2
    assert weighted.accuracy.value < plain.accuracy.value


@pytest.mark.parametrize("data", ["circles", "xor"])
def test_degree_two_cures_the_line_and_degree_ten_overfits(data):
    line, bent, wild = (limits.curves(data)[degree] for degree in (1, 2, 10))
    assert line.unseen < 0.6 < wild.unseen < bent.unseen
    assert wild.training > bent.training


def test_outliers_harm_only_on_the_wrong_side():
    wrong, own = limits.pull(3, 8), limits.pull(3, -10)
    assert accuracy(wrong.pulled, limits.CLEAN) < accuracy(wrong.clean, limits.CLEAN) - 0.05
    assert own.pulled == pytest.approx(own.clean, abs=1e-6)


def test_twin_features_fix_the_sum_of_their_weights_only():
    free, penalised = (limits.refits(0.99, each).weights for each in (False, True))
    assert free.min() < 0
    assert free[:, 0].std() > 3 * max(free.sum(axis=1).std(), penalised[:, 0].std())
