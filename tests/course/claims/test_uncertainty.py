import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from statsmodels.miscmodels.ordinal_model import OrderedModel

from lrcore.course.lessons import (
    uncertainty,
)
from lrcore.numerics.links import logit
from tests.course.claims.reading import number


def reference(counts, columns):
    """statsmodels' fit to the rows that a table counts. The table's last axis is the outcome."""
    *features, y = np.repeat(np.indices(counts.shape).reshape(counts.ndim, -1), counts.ravel(), axis=1)
    return sm.Logit(y, sm.add_constant(np.transpose(features)[:, columns])).fit(disp=False)


@given(arrays(int, (2, 2), elements=st.integers(1, 200)))
def test_weight_error_interval_and_p_are_those_of_statsmodels(counts):
    ours, theirs = uncertainty.fit_counts(counts), reference(counts, [0])
    expected = [theirs.params[1], theirs.bse[1], theirs.pvalues[1], *theirs.conf_int()[1]]
    assert [ours.weight, ours.error, ours.p, *ours.limits] == pytest.approx(expected, abs=1e-6)


def test_interval_answer(topic):
    few, many = topic.before(), topic.after()
    assert many["error"] / few["error"] == pytest.approx(0.5, abs=0.03)
    assert pytest.approx(0.85, abs=0.005) == uncertainty.TRUE_WEIGHT
    for customers in topic.topic.controls[0].options:
        shown = topic.before(customers=customers)
        assert 94 <= shown["held"] <= 96
        assert shown["spread"] == pytest.approx(shown["error"], rel=0.05)
        # The seed is typical: so it goes in the long run.
        tables = uncertainty.draw_samples(
            uncertainty.TRUE_SHARES, customers, 20_000, np.random.default_rng(1)
        )
        low, high = uncertainty.fit_counts(tables).limits
        missed = np.mean((low > uncertainty.TRUE_WEIGHT) | (high < uncertainty.TRUE_WEIGHT))
        assert missed == pytest.approx(1 / 20, abs=0.006)
    topic.says(1, 20)


def test_p_value_answer(topic):
    few, many = topic.asked().formulas, topic.answered().formulas
    assert few[0].values[0] == many[0].values[0]
    topic.says(*few[1].values, f"{number(*many[1].values):.3f}")
    for customers in topic.topic.controls[0].options:
        p = reference(np.array([[7, 3], [6, 4]]) * customers // 20, [0]).pvalues[1]
        assert number(*topic.asked(customers=customers).formulas[1].values) == pytest.approx(p, rel=0.05)
        assert topic.before(customers=customers)["share"] == pytest.approx(p, abs=0.004)


def test_twenty_answer(topic):
    assert (topic.before(), topic.after()) == ({"found": 0, "count": 3}, {"found": 1, "count": 20})
    topic.says(topic.answered().formulas[0].values[1], f"{uncertainty.LEVEL:.0%}")
    fits = uncertainty.fit_counts(np.array([uncertainty.coin_tables(seed)[:20] for seed in range(1000)]))
    (low, high), looks_real = fits.limits, fits.p < uncertainty.LEVEL
    assert np.array_equal(looks_real, low * high > 0)
    assert looks_real.mean() == pytest.approx(0.05, abs=0.005)
    assert looks_real.any(axis=1).mean() == pytest.approx(0.64, abs=0.04)


def test_confounding_answer(topic):
    before, after = topic.before(), topic.after()
    assert after["unadjusted"] < 1 < before["unadjusted"] < before["adjusted"]
    topic.says(f"{after['unadjusted']:.2f}", f"{after['adjusted']:.3g}")
    for tie in (50, 72.5, 90):
        counts = uncertainty.shop(tie)
        expected = [np.exp(reference(counts, columns).params[1]) for columns in ([1], [1, 0])]
        assert uncertainty.odds_ratios(tie) == pytest.approx(expected)
        assert counts[0, 1].sum() / counts[:, 1].sum() == tie / 100


def test_ordered_answer(topic):
    topic.says(f"{topic.before()['four']:.0%}", f"{topic.after()['four']:.0%}")
    scores = np.linspace(-4, 4, 10)
    assert np.all(np.diff(uncertainty.at_least(scores), axis=0) > 0)
    assert np.diff(logit(uncertainty.at_least(scores)), axis=0) == pytest.approx(scores[1] - scores[0])
    model = OrderedModel(np.arange(10) % 5, scores[:, None], distr="logit")
    cuts = model.transform_reverse_threshold_params(np.append(uncertainty.CUTS, np.inf))
    expected = model.predict(np.append(1, cuts))
    assert np.array(list(map(uncertainty.star_shares, scores))) == pytest.approx(expected)
