"""What each lesson says, or gives as the answer to its question, is true of its data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import bernoulli
from scipy.stats.contingency import odds_ratio
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_score

from lrcore.course.fitting import PENALTIES, STUDENTS, library_fit, moments, penalty_settings
from lrcore.course.lessons import (
    decisions,
    descent,
    limits,
    loss,
    multiclass,
    probability,
    regularisation,
    solvers,
)
from lrcore.course.lessons.regularisation import CS
from lrcore.messages import InputError, Message
from lrcore.numerics.features import with_intercept
from lrcore.numerics.links import sigmoid


def answered(module, name, **changes):
    """The last scene of a topic once its answer is revealed."""
    topic = module.lesson.topics[name]
    return topic.film(topic.read({})[0] | topic.answer | changes)[-1]


def told(module, name, **changes):
    return answered(module, name, **changes).result.values


def test_a_far_point_drags_only_the_linear_threshold():
    near, far = told(probability, "line", far=9), told(probability, "line")
    assert far["linear"] - near["linear"] > 1
    assert far["logistic"] == pytest.approx(near["logistic"], abs=0.01)
    line = LinearRegression().fit(np.vstack([STUDENTS.X, [60]]), np.append(STUDENTS.y, 1))
    assert line.predict([[far["linear"]]]) == pytest.approx(0.5)


def test_only_the_smooth_loss_notices_a_small_move():
    before, after = told(probability, "hard", cut=1.2), told(probability, "hard")
    assert after["wrong"] == before["wrong"]
    assert after["loss"] < before["loss"]


def test_one_odds_ratio_gives_different_gains():
    gains = [each["after"] - each["before"] for each in (told(probability, "odds", p=p) for p in (0.5, 0.95))]
    assert np.round(gains, 2).tolist() == [0.17, 0.02]


@given(st.integers(5, 95), st.integers(5, 95))
def test_the_fitted_weight_is_the_tables_odds_ratio(coupon, plain):
    shown = probability.counts(coupon, plain).result.values
    expected = odds_ratio([[coupon, 100 - coupon], [plain, 100 - plain]], kind="sample").statistic
    assert [shown["ratio"], shown["fitted"]] == pytest.approx([expected] * 2)


@given(st.floats(-0.5, 4))
def test_likelihood_and_cross_entropy_share_their_optimum(w):
    now, best = (loss.likelihood(each).result.values for each in (w, loss.BEST_SLOPE))
    p = sigmoid(w * loss.CENTRED.X[:, 0])
    assert now["value"] == pytest.approx(bernoulli.pmf(loss.CENTRED.y, p).prod())
    assert now["loss"] == pytest.approx(log_loss(loss.CENTRED.y, p))
    assert now["value"] <= best["value"] + 1e-12
    assert now["loss"] >= best["loss"] - 1e-12


@pytest.mark.parametrize(("start", "arrive"), [((-6, 4), [True, False]), ((2, 2), [True, True])])
def test_squared_error_stalls_from_a_confidently_wrong_start(start, arrive):
    distances = loss.surfaces(*start)[-1].result.values
    assert [distances[name] < 0.1 for name in ("cross_entropy", "squared")] == arrive


@pytest.mark.parametrize(("rate", "stop"), [(0.001, "step_limit"), (1, "converged"), (10, "oscillating")])
def test_a_run_tells_how_it_ends_only_at_its_end(rate, stop):
    *before, last = descent.loop(rate, 1000, 1e-4, "random")
    assert last.result.code.endswith(stop)
    assert {scene.result.code for scene in before} == {"lesson_descent.loop_running"}


@given(st.floats(-3, 3), st.floats(-2, 2), st.sampled_from("01"))
def test_the_chains_product_is_the_slope_of_the_loss(w, x, label):
    ends = [-bernoulli.logpmf(int(label), sigmoid((w + shift) * x)) for shift in (-1e-5, 1e-5)]
    shown = descent.chain(4, w, x, label).formulas[-1].values[0]
    assert float(shown.replace("−", "-")) == pytest.approx(np.diff(ends)[0] / 2e-5, abs=6e-4)


@given(st.integers(0, 10_000))
def test_a_replay_runs_from_the_first_step_to_the_last(steps):
    shown = moments(steps)
    assert (shown[0], shown[-1]) == (0, steps)


def test_only_l1_can_keep_just_the_useful_features():
    assert (
        (regularisation.weight_paths("l1")[CS.index(0.1)] != 0) == (regularisation.TRUE_WEIGHTS != 0)
    ).all()
    assert regularisation.weight_paths("l2").all()


def test_the_ring_leaves_the_diamonds_corner_where_the_answer_says():
    before, after = told(regularisation, "shapes", c=0.2), told(regularisation, "shapes")
    assert (before["l1"] != 0).tolist() == [True, False]
    assert before["l2"].all()
    assert after["l1"].all()


def test_decay_settles_with_the_threshold_unmoved():
    run = regularisation.decay_run(3.0)
    b, w = run.weights[-1]
    assert run.weights[-500] == pytest.approx([b, w])
    assert -b / w == pytest.approx(2.5)


def test_cross_validation_matches_scikit_learn_and_finds_a_middle_c():
    few, many = told(regularisation, "choosing", rows=50), told(regularisation, "choosing")
    folds, model = StratifiedKFold(5, shuffle=True, random_state=0), LogisticRegression(C=few["c"], tol=1e-8)
    expected = cross_val_score(model, *regularisation.sample(50), cv=folds, scoring="neg_log_loss")
    assert few["loss"] == pytest.approx(-expected.mean(), abs=1e-5)
    assert CS[0] < few["c"] < CS[-1]
    assert np.all(np.diff(regularisation.cross_validate("l2", 50)[0].mean(axis=0)) < 0)
    assert few["weak"] - few["loss"] > 10 * (many["weak"] - many["loss"])


def test_a_huge_loss_without_a_penalty_is_explained():
    few, many = (regularisation.choosing("none", rows) for rows in (50, 400))
    assert few.result.values["loss"] > 10
    assert (len(few.notes), len(many.notes)) == (1, 0)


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
    assert all(lap.converged and lap.gaps[-1] < 1e-7 for lap in solvers.laps(penalty, False).values())


def test_unscaled_features_defeat_sag_and_saga_even_when_saga_runs_alone():
    assert [name for name, lap in solvers.laps("l2", True).items() if not lap.converged] == ["sag", "saga"]
    assert solvers.laps("elastic", True)["saga"].gaps[-1] > 1e-4


def test_the_settings_to_try():
    assert solvers.settings("lbfgs", 0.1, 0.0, 1, 1e-4, False).result.code.endswith("stopped")
    emptied = answered(solvers, "settings")
    assert [mark.text for mark in emptied.panels[1].marks[-2:]] == ["0.00", "0.00"]
    assert emptied.notes[-1].code.endswith("no_boundary")
    with pytest.raises(InputError, match="saga"):
        solvers.settings("lbfgs", 0.1, 0.5, 100, 1e-4, False)


def test_softmax_beats_one_vs_rest_on_classes_in_a_row():
    scores = told(multiclass, "regions")
    assert scores["softmax"] > scores["one_vs_rest"]


@given(arrays(float, (3, 4), elements=st.integers(-50, 50)))
def test_each_territory_is_where_its_class_wins(W):
    W = W + np.arange(4) / 7  # no two classes alike
    polygons = multiclass.territories(W, np.array([[-1.0, -1], [1, 1]]))
    areas = [abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in (each.T for each in polygons)]
    assert sum(areas) == pytest.approx(4)
    for k, polygon in enumerate(polygons):
        scores = with_intercept(polygon) @ W
        assert scores[:, k] == pytest.approx(scores.max(axis=1))


@given(st.floats(0, 1))
def test_the_confusion_matrix_is_scikit_learns(threshold):
    test = decisions.exam()
    assert test.counts(threshold).tolist() == confusion_matrix(test.points.y, test.p >= threshold).tolist()


def test_precision_is_undefined_when_nothing_is_called_one():
    _, top, bottom, value = decisions.threshold(1.0).formulas[1].values
    assert (top, bottom) == ("0", "0 + 0")
    assert isinstance(value, Message)


def test_a_recall_of_99_percent_alarms_over_half_of_the_healthy():
    (tn, fp), (fn, tp) = decisions.exam().counts(0.1)
    assert tp / (tp + fn) >= 0.99
    assert fp > tn


def test_a_rare_class_makes_a_model_accurate_and_useless():
    assert told(decisions, "rare") == {"accuracy": 0.99, "found": 0, "rare": 10}


def test_a_class_weight_trades_accuracy_for_recall():
    plain, weighted = told(decisions, "weights", weight=1.0), told(decisions, "weights")
    assert 10 < weighted["found"] - plain["found"] < weighted["alarms"] - plain["alarms"]


def test_a_third_of_the_cases_holds_most_of_the_mistakes():
    band = told(decisions, "doubt")
    assert band["share"] == pytest.approx(1 / 3, abs=0.02)
    assert band["mistakes"] > 0.7


@pytest.mark.parametrize("data", ["circles", "xor"])
def test_degree_two_cures_the_line_and_degree_ten_overfits(data):
    line, bent, wild = (limits.curved_fit(data, degree) for degree in (1, 2, 10))
    assert line.unseen < 0.6 < wild.unseen < bent.unseen
    assert wild.training > bent.training


def test_outliers_harm_only_on_the_wrong_side():
    wrong, own = told(limits, "outliers", place=8.0), told(limits, "outliers")
    assert wrong["after"] < wrong["before"] - 0.05
    assert own["after"] == own["before"]


def test_twin_features_fix_the_sum_of_their_weights_only():
    free, penalised = (limits.refits(0.99, each)[1] for each in (False, True))
    assert free.min() < 0
    assert free[:, 0].std() > 3 * max(free.sum(axis=1).std(), penalised[:, 0].std())
