import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from lrcore.course import toydata
from lrcore.numerics.hyperparameters import Hyperparameters
from lrcore.numerics.objective import Objective
from lrcore.numerics.optimisers import OPTIMISERS, suits
from lrcore.numerics.penalties import Penalty
from lrcore.numerics.training import train

X, Y = toydata.make("reference")
PENALTIES = {"none": Penalty(), "l2": Penalty(5), "l1": Penalty(5, 1), "elastic": Penalty(5, 0.5)}


def accuracy(w):
    return np.mean((w[0] + X @ w[1:] >= 0) == Y)


def test_the_worked_example():
    run = train(*toydata.WORKED_EXAMPLE, Hyperparameters(rate=0.1, steps=3))
    table = np.column_stack([run.losses[:3], run.gradients[:3, ::-1], run.weights[1:, ::-1]])
    loss_dw_db_w_b = [
        [0.693147, -0.5, 0, 0.05, 0],
        [0.670488, -0.406480, 0.031185, 0.090648, -0.003119],
        [0.655322, -0.333303, 0.055503, 0.123978, -0.008669],
    ]
    np.testing.assert_allclose(table, loss_dw_db_w_b, atol=5e-7, rtol=0)


def test_the_worked_example_never_converges_without_a_penalty():
    run = train(*toydata.WORKED_EXAMPLE, Hyperparameters(rate=0.1, steps=3000))
    assert run.stop == "separable"
    assert np.all(np.diff(run.weights[:, 1]) > 0)
    assert train(*toydata.WORKED_EXAMPLE, Hyperparameters("newton", penalty=Penalty(1))).stop == "converged"


def test_the_reference_set_is_scikit_learns():
    expected = make_classification(200, 2, n_redundant=0, n_clusters_per_class=1, random_state=42)
    np.testing.assert_array_equal(np.column_stack([X, Y]), np.column_stack(expected))


def test_the_reference_descent():
    run = train(X, Y, Hyperparameters(rate=0.1, steps=1000, start="random", seed=42))
    assert run.weights[-1] == pytest.approx([0.212876, 1.943671, -0.453220], abs=5e-7)
    assert run.losses[[0, -1]] == pytest.approx([0.93550, 0.36592], abs=5e-6)
    assert (run.steps, accuracy(run.weights[-1])) == (1000, 0.84)


# The values for C = 1 are where scikit-learn's default tolerance stops, just short of the optimum.
@pytest.mark.parametrize(
    ("C", "tol", "expected"),
    [(np.inf, 1e-10, [0.21925, 1.94723, -0.45809]), (1, 1e-4, [0.18735, 1.81773, -0.40930])],
)
def test_the_reference_optima(C, tol, expected):
    model = LogisticRegression(C=C, tol=tol).fit(X, Y)
    assert [*model.intercept_, *model.coef_[0]] == pytest.approx(expected, abs=5e-6)
    w = train(X, Y, Hyperparameters("newton", penalty=Penalty(1 / C), tolerance=1e-10)).weights[-1]
    assert w == pytest.approx(expected, abs=1e-4)
    assert accuracy(w) == model.score(X, Y) == 0.84


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("penalty", PENALTIES.values(), ids=PENALTIES)
def test_every_optimiser_converges_to_scikit_learns_weights(penalty, balanced):
    X, y = toydata.make("imbalanced", 100, noise=0.9)
    model = LogisticRegression(
        C=1 / penalty.strength if penalty.strength else np.inf,
        l1_ratio=penalty.l1_ratio,
        class_weight="balanced" if balanced else None,
        solver="saga",
        tol=1e-10,
        max_iter=100_000,
        random_state=0,
    ).fit(X, y)
    for name in OPTIMISERS:
        if suits(name, "cross_entropy", penalty.l1 > 0):
            settings = Hyperparameters(
                name, 0.5, 5000, 1e-7, penalty=penalty, balanced=balanced, batch_size=100
            )
            run = train(X, y, settings)
            assert run.stop == "converged", name
            assert run.weights[-1] == pytest.approx([*model.intercept_, *model.coef_[0]], abs=1e-4), name


@pytest.mark.parametrize("name", ["gd", "momentum"])
def test_l1_gives_exact_zeros(name):
    w = train(X, Y, Hyperparameters(name, 0.5, penalty=Penalty(20, 1), start="random")).weights[-1]
    assert (w != 0).tolist() == [True, True, False]


@pytest.mark.parametrize("name", ["momentum", "adam"])
def test_steps_match_scikit_learns_own_optimisers(name):
    w, objective = np.zeros(3), Objective(X, Y)
    peer = AdamOptimizer([w], 0.1) if name == "adam" else SGDOptimizer([w], 0.1, nesterov=False)
    for ours in train(X, Y, Hyperparameters(name, 0.1, steps=30)).weights[1:]:
        peer.update_params([w], [objective.gradient(w)])
        assert ours == pytest.approx(w, abs=1e-4)


def test_newtons_steps_match_statsmodels():
    path = []
    sm.Logit(Y, sm.add_constant(X)).fit(np.zeros(3), method="newton", disp=False, callback=path.append)
    np.testing.assert_allclose(train(X, Y, Hyperparameters("newton")).weights[1:5], path[:4], atol=1e-7)


def test_newton_descends_from_far_away_and_with_twin_features():
    run = train(X[:, [0, 0]], Y, Hyperparameters("newton", start=(30.0, -40.0, 5.0)))
    assert run.stop == "converged"
    assert np.all(np.diff(run.losses) <= 0)


@pytest.mark.parametrize("name", OPTIMISERS)
def test_the_record_explains_every_step(name):
    run = train(X, Y, Hyperparameters(name, steps=20))
    np.testing.assert_allclose(run.weights[1:], run.weights[:-1] - run.rates[:, None] * run.directions)


def test_the_seed_decides_the_batches():
    first, again, other = (
        train(X, Y, Hyperparameters("batch", steps=5, seed=seed)).weights for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize(
    ("settings", "stop"),
    [
        (Hyperparameters(rate=2), "converged"),
        (Hyperparameters(steps=10), "step_limit"),
        (Hyperparameters(rate=2, steps=500, tolerance=0), "step_limit"),
        (Hyperparameters(rate=30, steps=100), "oscillating"),
        (Hyperparameters(rate=10, penalty=Penalty(100)), "diverging"),
    ],
)
def test_a_run_says_why_it_stopped(settings, stop):
    run = train(X, Y, settings)
    assert run.stop == stop
    assert np.isfinite(run.losses).all()


def test_an_unsuitable_optimiser_is_refused():
    with pytest.raises(ValueError, match="newton"):
        train(X, Y, Hyperparameters("newton", penalty=PENALTIES["l1"]))
