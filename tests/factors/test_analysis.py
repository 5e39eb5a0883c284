import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, logit
from scipy.stats import chi2, norm
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from statsmodels.stats.outliers_influence import variance_inflation_factor

from lrcore.factors import model
from lrcore.factors.sample import TRUE_LEVEL_RATIOS, TRUE_RATIOS, tumours
from lrcore.factors.sample import orders as sample_orders
from lrcore.factors.what_if import predict
from lrcore.messages import InputError
from tests.factors.helpers import advice, ask, effect_of, triple

FORMULA = "y ~ price + discount + C(channel, Treatment('{}'))"


def fit(*arguments, **choices):
    return ask(*arguments, **choices).analysis


def peer(orders, reference="app"):
    frame = orders.assign(y=(orders.returned == "yes").astype(int))
    return smf.logit(FORMULA.format(reference), frame).fit(disp=False, tol=1e-12)


def two_by_two(a, b, c, d):
    return pd.DataFrame([(1, 1)] * a + [(1, 0)] * b + [(0, 1)] * c + [(0, 0)] * d, columns=["exposed", "ill"])


def warnings_of(answer):
    return {code: each.message.values for code, each in advice(answer).items()}


@pytest.mark.parametrize("reference", ["app", "shop"])
def test_results_agree_with_statsmodels(orders, reference):
    ours, theirs = fit(orders, references={"channel": [reference]}), peer(orders, reference)
    assert len(ours.effects) == len(theirs.params) - 1
    for effect in ours.effects:
        [name] = [
            each
            for each in theirs.params.index
            if each.strip("]").endswith(effect.term.level or effect.term.factor)
        ]
        ratio = effect.odds_ratio()
        expected = np.exp([theirs.params[name], *theirs.conf_int().loc[name]])
        assert [ratio.value, ratio.low, ratio.high] == pytest.approx(expected, rel=1e-8)
        assert effect.coefficient.p == pytest.approx(theirs.pvalues[name], rel=1e-6)
    whole = ours.goodness
    assert [
        whole.chi_square,
        whole.p,
        whole.mcfadden,
        whole.aic,
        ours.intercepts[0].estimate.value,
    ] == pytest.approx(
        [theirs.llr, theirs.llr_pvalue, theirs.prsquared, theirs.aic, theirs.params["Intercept"]], rel=1e-6
    )
    cox_snell = 1 - math.exp(-theirs.llr / len(orders))
    assert whole.nagelkerke == pytest.approx(cox_snell / (1 - math.exp(2 * theirs.llnull / len(orders))))
    assert ours.model.method == "plain"


@given(*[st.integers(1, 60)] * 4)
@settings(max_examples=8)
def test_a_two_by_two_table_gives_the_closed_form(a, b, c, d):
    [effect] = fit(two_by_two(a, b, c, d), "ill", "1", factors=["exposed"]).effects
    ratio, reach = a * d / (b * c), norm.ppf(0.975) * math.sqrt(1 / a + 1 / b + 1 / c + 1 / d)
    assert effect.term.name == "exposed"
    assert list(vars(effect.odds_ratio()).values()) == pytest.approx(ratio * np.exp([0, -reach, reach]))


@given(*[st.integers(2, 40)] * 3)
@settings(max_examples=5)
def test_firth_adds_a_half_to_each_cell_of_a_table_with_a_zero(a, c, d):
    answer = ask(two_by_two(a, 0, c, d), "ill", "1", factors=["exposed"])
    ratio = answer.analysis.effects[0].odds_ratio().value
    assert ratio == pytest.approx((a + 0.5) * (d + 0.5) / (0.5 * (c + 0.5)))
    assert warnings_of(answer)["separation"] == {"factors": ["exposed"]}


def test_firth_estimate_and_profile_interval_agree_with_a_direct_search():
    dose, ill = np.arange(12.0), np.arange(12) > 4
    x = np.c_[np.ones(12), dose]

    def loss(beta):
        p = expit(x @ beta)
        return -np.log(np.where(ill, p, 1 - p)).sum() - np.linalg.slogdet(x.T * (p * (1 - p)) @ x)[1] / 2

    def statistic(slope):
        around = (-4.5 * slope - 3, -4.5 * slope + 3)
        return 2 * (minimize_scalar(lambda bias: loss([bias, slope]), bounds=around).fun - best.fun)

    best = minimize(loss, [0, 0], method="Nelder-Mead", tol=1e-10)
    analysis = fit(pd.DataFrame({"dose": dose, "ill": ill}), "ill", "true")
    [effect] = analysis.effects
    assert effect.coefficient.estimate.value == pytest.approx(best.x[1], rel=1e-5)
    limits = [statistic(effect.coefficient.estimate.low), statistic(effect.coefficient.estimate.high)]
    assert limits == pytest.approx([chi2.ppf(0.95, 1)] * 2, rel=1e-4)
    assert [effect.coefficient.p, analysis.goodness.p] == pytest.approx(
        [chi2.sf(statistic(0), 1)] * 2, rel=1e-4
    )


def test_factors_that_separate_only_together_are_named_together(monkeypatch):
    monkeypatch.setattr(model, "_MOST_PROFILED", 0)
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(1500, 3)), columns=["u", "v", "noise"])
    answer = ask(frame.assign(y=frame.u > frame.v), "y", "True")
    assert sorted(warnings_of(answer)["joint_separation"]["factors"]) == ["u", "v"]
    assert "perfect" in warnings_of(answer)
    assert answer.analysis.model.method == "firth_wald"


def test_one_overlapping_row_is_not_separation():
    ill = np.arange(100) >= 50
    ill[[49, 50]] = True, False
    assert fit(pd.DataFrame({"dose": range(100), "ill": ill}), "ill", "True").model.method == "plain"


def test_collinear_factors_are_named_with_statsmodels_vif(orders):
    noisy = orders.price + np.random.default_rng(1).normal(0, 100, len(orders))
    answer = ask(orders.drop(columns="channel").assign(paid=noisy, cents=orders.price * 100 + 5))
    analysis, x = answer.analysis, np.c_[orders.price, orders.discount, noisy, np.ones(len(orders))]
    assert [each.vif for each in analysis.effects] == pytest.approx(
        [variance_inflation_factor(x, i) for i in range(3)]
    )
    assert [each.values["name"] for each in warnings_of(answer)["collinear"]["factors"]] == [
        "price",
        "paid",
    ]
    assert analysis.design.left_out["cents"].values == {"others": ["price"]}


def test_a_categorys_vif_does_not_depend_on_its_reference(orders):
    one, other = (fit(orders, references={"channel": [level]}).effects[-1].vif for level in ("app", "shop"))
    assert one == pytest.approx(other)


def test_too_few_events_are_pointed_out(orders):
    assert warnings_of(ask(orders.head(50)))["few_events"]["wanted"] == 40


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_units_do_not_change_the_ratio_per_standard_deviation(orders, scale, shift):
    effect = fit(orders.assign(price=orders.price * scale + shift)).effects[0]
    expected = math.exp(peer(orders).params["price"] * orders.price.std())
    assert effect.odds_ratio(per_sd=True).value == pytest.approx(expected)
    assert 0 < effect.odds_ratio().high < math.inf


def test_held_out_probabilities_agree_with_scikit_learn(orders):
    answer = ask(orders)
    x = pd.get_dummies(orders.drop(columns="returned"), drop_first=True)
    plain = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    expected = cross_val_predict(plain, x, answer.design.y, cv=folds, method="predict_proba")[:, 1]
    np.testing.assert_allclose(answer.held_out.probabilities[:, 1], expected, atol=1e-6)


def test_what_if_agrees_with_statsmodels_and_its_contributions_add_up(orders):
    analysis, case = fit(orders), {"price": 2000.0, "discount": 5.0, "channel": "shop"}
    prediction = predict(analysis, case)
    assert prediction.probability == pytest.approx(peer(orders).predict(pd.DataFrame([case]))[0])
    assert expit(
        logit(prediction.average_probability) + sum(prediction.contributions.values())
    ) == pytest.approx(prediction.probability)


def test_the_tumours_need_no_warning():
    answer = ask(tumours(str).frame, "diagnosis", "malignant")
    assert (len(answer.design.terms), advice(answer)) == (5, {})


@pytest.mark.parametrize("rows", [3000, 60_000])
def test_the_made_up_orders_give_back_their_true_odds_ratios(rows):
    answer = ask(sample_orders(str, rows).frame)
    levels = {
        f"{name}={level}": ratio for name, each in TRUE_LEVEL_RATIOS.items() for level, ratio in each.items()
    }
    for name, truth in (TRUE_RATIOS | {name: ratio for name, ratio in levels.items() if ratio != 1}).items():
        coefficient = effect_of(answer, name).coefficient
        assert abs(coefficient.estimate.value - math.log(truth)) < 2.6 * coefficient.error
    assert advice(answer) == {}


CELLS = st.sampled_from(["0", "1", "2", "-3.5", "1e9", "1e300", "1e-300", "", "a", "7%"])


@given(
    st.lists(
        st.tuples(CELLS, st.integers(-3, 3), st.sampled_from("abc"), st.booleans()), min_size=6, max_size=25
    )
)
@settings(max_examples=12)
def test_any_small_table_gives_finite_results_or_a_refusal(rows):
    try:
        answer = ask(pd.DataFrame(rows, columns=["u", "v", "w", "y"]), "y", "True", keep_gaps=["u"])
    except InputError:
        return
    analysis = answer.analysis
    for effect in analysis.effects:
        ratio = effect.odds_ratio()
        assert np.isfinite(triple(analysis.points(effect, False))).all()
        assert 0 < ratio.low <= ratio.value <= ratio.high < math.inf
        assert (effect.direction == "unclear") == (
            effect.coefficient.estimate.low < 0 < effect.coefficient.estimate.high
        )
    assert np.isfinite([*vars(analysis.goodness).values(), *answer.held_out.probabilities.flat]).all()
