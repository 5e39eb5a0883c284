import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve

from lrcore.evaluation.curves import calibration, precision_recall, roc
from lrcore.evaluation.decisions import Decision, band_outcome, cheapest_threshold, suggest_band

GRID = np.linspace(0, 1, 41)
TIED_SCORES = st.lists(st.tuples(st.integers(0, 1), st.sampled_from(GRID[::2].tolist()))).map(
    lambda rows: np.array([(0, 0.3), (1, 0.6), *rows]).T
)


@given(TIED_SCORES)
def test_curves_are_scikit_learns(rows):
    curve = roc(*rows)
    across, up, _ = reference.roc_curve(*rows, drop_intermediate=False)
    assert np.allclose([curve.false_positive_rate, curve.true_positive_rate], [across, up])
    assert curve.area == pytest.approx(reference.roc_auc_score(*rows))
    assert precision_recall(*rows).area == pytest.approx(reference.average_precision_score(*rows))
    bins = calibration(*rows)
    observed, predicted = calibration_curve(*rows, n_bins=10)
    assert np.allclose([[each.value for each in bins.observed], bins.predicted], [observed, predicted])
    assert bins.error == pytest.approx(np.average(abs(observed - predicted), weights=bins.counts))


@given(TIED_SCORES, st.integers(0, 9), st.integers(0, 9))
def test_no_threshold_beats_the_chosen_one(rows, alarm, miss):
    labels, p = rows

    def cost(threshold):
        return alarm * np.sum((p >= threshold) & (labels == 0)) + miss * np.sum(
            (p < threshold) & (labels == 1)
        )

    assert cost(cheapest_threshold(labels, p, alarm, miss)) == min(map(cost, GRID))


@pytest.mark.parametrize(
    ("labels", "p"), [([], []), ([1, 1], [0.2, 0.9]), ([0], [0.4]), ([0, 1], [np.nan, 1])]
)
def test_an_empty_class_gives_numbers(labels, p):
    band = suggest_band(labels, p, cheapest_threshold(labels, p, 1, 1))
    results = [precision_recall(labels, p).area, calibration(labels, p).error, band.threshold]
    assert np.isfinite([*results, band_outcome(labels, p, band).accuracy_outside.value]).all()
    assert roc(labels, p).area == 0.5


def test_band_outcome_counts_each_side():
    outcome = band_outcome([0, 1, 0, 1, 1], [0.1, 0.2, 0.5, 0.55, 0.6], Decision(0.5, 0.4, 0.6))
    assert (outcome.share_inside, outcome.accuracy_outside.value, outcome.mistakes_inside) == (
        0.4,
        2 / 3,
        0.5,
    )


@pytest.mark.parametrize(("spread", "catches_half"), [(5, True), (0.5, False)])
def test_suggested_band_catches_mistakes_without_taking_many_rows(spread, catches_half):
    random = np.random.default_rng(0)
    p = 1 / (1 + np.exp(random.normal(0, spread, 5000)))
    labels = random.random(5000) < p
    outcome = band_outcome(labels, p, suggest_band(labels, p, 0.5))
    assert 0 < outcome.share_inside <= 0.2
    assert (outcome.mistakes_inside >= 0.5) == catches_half
