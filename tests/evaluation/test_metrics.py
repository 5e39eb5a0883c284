from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference
from statsmodels.stats.proportion import proportion_confint

from lrcore.evaluation.metrics import measure, proportion


@pytest.mark.parametrize(("hits", "total"), [(0, 1), (0, 30), (7, 30), (30, 30), (99_000, 100_000)])
def test_proportion_is_wilsons(hits, total):
    expected = (hits / total, *proportion_confint(hits, total, method="wilson"))
    assert astuple(proportion(hits, total)) == pytest.approx(expected, abs=1e-12)


@given(st.sampled_from([2, 3, 7]), st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1))
def test_scores_are_scikit_learns(classes, pairs):
    labels, predictions = np.array(pairs).T % classes
    metrics = measure(labels, predictions, classes)

    def expected(**options):
        return reference.precision_recall_fscore_support(labels, predictions, zero_division=0, **options)

    estimates = (metrics.precision, metrics.recall, metrics.f1)
    headline = expected(average="binary" if classes == 2 else "macro")[:3]
    assert [each.value for each in estimates] == pytest.approx(headline)
    assert metrics.macro_f1 == pytest.approx(expected(average="macro")[2])
    assert np.allclose(
        [astuple(each) for each in metrics.per_class], np.array(expected(labels=range(classes))).T
    )
    assert metrics.accuracy.value == np.mean(labels == predictions)
    assert metrics.baseline == np.bincount(labels).max() / len(labels)
    assert all(0 <= each.low <= each.value <= each.high <= 1 for each in estimates)


def test_no_rows_give_no_knowledge():
    assert astuple(measure([], [], 3).f1) == astuple(measure([], [], 2).accuracy) == (0, 0, 1)


def test_a_prediction_outside_the_classes_is_not_counted_as_another_cell():
    with pytest.raises(ValueError, match="invalid entry"):
        measure([1], [-1], 2)


@pytest.mark.parametrize("population", [[[70, 5], [8, 17]], [[60, 5, 2], [4, 15, 3], [2, 3, 6]]])
def test_intervals_cover_the_truth_95_times_in_100(population):
    classes = len(population)
    cells = np.repeat(np.arange(classes**2), np.ravel(population))
    truth = measure(*np.divmod(cells, classes), classes)
    samples = np.random.default_rng(0).choice(cells, (600, 200))
    results = [measure(*np.divmod(sample, classes), classes) for sample in samples]
    for name in ("precision", "recall", "f1"):
        value = getattr(truth, name).value
        assert (
            0.92 < np.mean([getattr(r, name).low <= value <= getattr(r, name).high for r in results]) < 0.98
        )
