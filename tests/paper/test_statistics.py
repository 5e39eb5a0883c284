"""Each figure beside SciPy, statsmodels, scikit-learn, or its definition written out case by case."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from sklearn.metrics import brier_score_loss, roc_auc_score, roc_curve
from statsmodels.miscmodels.ordinal_model import OrderedModel

from lrcore.factors.paper.baseline import baseline
from lrcore.factors.paper.nomogram import nomogram
from lrcore.factors.paper.performance import Predictions, decision_thresholds, useful_range
from lrcore.factors.paper.validation import resample, validate
from lrcore.factors.selection import lasso_path
from tests.factors.helpers import ask, drawn

approx = pytest.approx
FACTORS = ["age", "income", "noise", "sex", "ward"]


def ask_ill(frame, **choices):
    return ask(frame, "ill", **{"factors": FACTORS} | choices)


def ask_grade(frame, kind, **choices):
    return ask(frame, "grade", [], kind=kind, levels=["1", "2", "3"], factors=FACTORS, **choices)


def peer(frame, names):
    return smf.logit(f"y ~ {'+'.join(names) or 1}", frame.assign(y=(frame.ill == "yes") * 1)).fit(disp=False)


def peer_p(frame, names):
    return peer(frame, names).wald_test_terms(scalar=True).table.pvalue.drop("Intercept").astype(float)


def peer_backward(frame, threshold):
    names, removed = list(FACTORS), {}
    while names and (p := peer_p(frame, names)).max() >= threshold:
        removed[p.idxmax()] = p.max()
        names.remove(p.idxmax())
    return names, removed


def figures(described):
    return described.test.name, described.test.statistic, described.test.p


def test_two_groups_get_welch_mann_whitney_or_pearson(patients):
    age, income, _, sex, ward = baseline(ask_ill(patients).design)
    assert sex.counts["2"][0] == (patients.sex == 2).sum()
    no, yes = (group for _, group in patients.groupby("ill"))
    welch = stats.ttest_ind(no.age, yes.age, equal_var=False)
    assert figures(age) == ("welch_t", approx(welch.statistic), approx(welch.pvalue))
    assert (age.summaries[2].mean, age.summaries[2].sd) == approx((yes.age.mean(), yes.age.std()))
    ranks = stats.mannwhitneyu(no.income, yes.income, use_continuity=False)
    assert figures(income) == ("mann_whitney", approx(stats.norm.isf(ranks.pvalue / 2)), approx(ranks.pvalue))
    own = income.summaries[1]
    assert [own.q1, own.median, own.q3] == approx(no.income.quantile([0.25, 0.5, 0.75]).tolist())
    table = pd.crosstab(patients.ward, patients.ill)
    pearson = sm.stats.Table(table).test_nominal_association()
    assert figures(ward) == ("chi_square", approx(pearson.statistic), approx(pearson.pvalue))
    assert ward.counts["west"] == [table.loc["west"].sum(), *table.loc["west"]]


def test_three_groups_get_welchs_anova_or_kruskal_wallis(patients):
    _, income, noise, *_ = baseline(ask_grade(patients, "ordered").design)
    groups = [group for _, group in patients.groupby("grade")]
    welch = stats.f_oneway(*(each.noise for each in groups), equal_var=False)
    assert figures(noise) == ("welch_anova", *map(approx, welch))
    assert figures(income) == (
        "kruskal_wallis",
        *map(approx, stats.kruskal(*(each.income for each in groups))),
    )


def test_small_counts_get_fishers_test():
    tea = pd.DataFrame({"cup": [*"aaaabbbb"], "ill": np.where([1, 1, 1, 0, 1, 0, 0, 0], "yes", "no")})
    assert figures(baseline(ask(tea, "ill").design)[0]) == ("fisher", None, approx(34 / 70))
    cups = pd.DataFrame({"cup": [*"aaabbbccc"], "ill": np.where([1, 1, 1, 0, 0, 0, 1, 0, 0], "yes", "no")})
    # Of the 126 ways to deal four yeses, 18 give a cup three and another one: the least likely tables.
    assert figures(baseline(ask(cups, "ill").design)[0]) == (
        "fisher_simulated",
        None,
        approx(18 / 126, abs=0.01),
    )


def test_fishers_test_takes_fewer_cases_than_cells_and_very_many():
    few = pd.DataFrame({"cup": [*"aaabbccc"], "grade": [1, 1, 1, 2, 2, 3, 3, 3]})
    # The least likely tables give each cup one grade. There are two, each 3! 2! 3! of the 8! ways to deal.
    found = baseline(ask(few, "grade", [], kind="ordered").design)[0]
    assert figures(found) == ("fisher_simulated", None, approx(2 * 72 / 40320, abs=0.002))
    many = pd.DataFrame({"cup": [*"aabbcc"], "ill": ["yes", "no"] * 3, "n": [9000, 81000, 1000, 9000, 3, 0]})
    p = baseline(ask(many, "ill").design)[0].test.p
    # Three yeses of three are a chance in 1,000. The large groups can make a table as unlikely.
    yes, rare = np.arange(800, 1200)[:, None], np.arange(4)
    ways = stats.hypergeom.pmf(rare, 100_003, 10_003, 3) * stats.hypergeom.pmf(
        yes, 100_000, 10_003 - rare, 10_000
    )
    assert p == approx(ways[ways <= ways[200, 3]].sum(), abs=0.003)


def test_counts_give_what_repeated_rows_give(patients):
    counted = patients.assign(n=np.arange(len(patients)) % 4)
    whole = counted.loc[counted.index.repeat(counted.n)]
    short, long = ask_ill(counted, weights="n", selection="backward"), ask_ill(whole, selection="backward")
    for one, other in zip(baseline(short.candidates.design), baseline(long.candidates.design), strict=True):
        assert (one.test.name, one.test.p, one.counts) == (
            other.test.name,
            approx(other.test.p),
            other.counts,
        )
        assert [vars(each) for each in one.summaries] == [approx(vars(each)) for each in other.summaries]
    assert [step.test.p for step in short.selection.steps] == approx(
        [step.test.p for step in long.selection.steps]
    )
    assert vars(validate(short, 20).apparent.auc) == approx(vars(validate(long, 20).apparent.auc))


def test_selection_by_p_takes_statsmodels_steps(patients):
    alone = {name: peer_p(patients, [name])[name] for name in FACTORS}
    first = ask_ill(patients, selection="unadjusted", selection_p=0.1)
    assert {step.factor: step.test.p for step in first.selection.steps} == approx(alone)
    assert list(first.design.places) == [name for name in FACTORS if alone[name] < 0.1]
    kept, removed = peer_backward(patients, 0.005)
    second = ask_ill(patients, selection="backward", selection_p=0.005)
    assert len(removed) > 1
    assert [(each.factor, approx(each.test.p)) for each in second.selection.steps[: len(removed)]] == list(
        removed.items()
    )
    assert [each.coefficient.estimate.value for each in second.analysis.effects] == approx(
        peer(patients, kept).params.tolist()[1:]
    )


@pytest.mark.parametrize("kind", ["ordered", "unordered"])
def test_selection_tests_a_factor_over_all_equations(patients, kind):
    answer = ask_grade(patients, kind, selection="unadjusted")
    if kind == "ordered":
        fitted = OrderedModel(patients.grade, patients[["age"]] / 10, distr="logit").fit(
            method="newton", disp=False
        )
        expected = fitted.tvalues["age"] ** 2
    else:
        fitted = sm.MNLogit(patients.grade.to_numpy(), sm.add_constant(patients.age.to_numpy())).fit(
            disp=False
        )
        expected = fitted.params[1] @ np.linalg.solve(fitted.cov_params()[1::2, 1::2], fitted.params[1])
    assert answer.selection.steps[0].test.chi_square == approx(expected, rel=1e-3)
    assert "noise" in answer.selection.dropped
    assert answer.held_out.probabilities.sum(axis=1) == approx(1)


@pytest.mark.parametrize("method", ["unadjusted", "backward", "lasso"])
def test_a_factor_that_separates_is_kept(patients, method):
    marked = patients.assign(rash=np.where((patients.ill == "yes") & (patients.index % 3 == 0), "a", "b"))
    assert "rash" in ask_ill(marked, factors=["age", "noise", "rash"], selection=method).selection.kept


def test_the_lasso_has_statsmodels_coefficients(patients):
    answer = ask_ill(patients, selection="lasso")
    design, selection = answer.candidates.design, answer.selection
    x, penalties = design.matrix.x, np.array([0.05, selection.penalty])
    for penalty, ours in zip(
        penalties, lasso_path(x[:, 1:], design.y, design.counts, penalties), strict=True
    ):
        alpha = np.append(0, np.full(len(design.terms), penalty * len(x)))
        theirs = sm.Logit(design.y, x).fit_regularized(alpha=alpha, disp=False, acc=1e-12, qc_tol=1).params
        assert (ours[0], ours[1:]) == (approx(theirs[0], abs=5e-3), approx(theirs[1:], abs=1e-3))
    assert set(selection.kept) == {
        term.factor for term, beta in zip(design.terms, theirs[1:], strict=True) if beta
    }
    assert selection.steps[0].factor == "age"


def test_auc_cutoff_and_net_benefit_follow_their_definitions():
    random = np.random.default_rng(0)
    p, counts = random.integers(1, 20, 80) / 20, random.integers(1, 4, 80)
    ours = Predictions(y := random.random(80) < p, p, counts.astype(float))
    y, p = np.repeat(y, counts), np.repeat(p, counts)
    wins = (p[y, None] > p[~y]) + (p[y, None] == p[~y]) / 2
    error = np.sqrt(wins.mean(axis=1).var(ddof=1) / y.sum() + wins.mean(axis=0).var(ddof=1) / (~y).sum())
    assert [*vars(ours.auc).values()] == approx(
        roc_auc_score(y, p) + stats.norm.ppf([0.5, 0.025, 0.975]) * error
    )
    across, up, cutoffs = roc_curve(y, p)
    best = (up - across).argmax()
    assert ours.youden == cutoffs[best]
    assert (ours.sensitivity(ours.youden).value, ours.specificity(ours.youden).value) == approx(
        (up[best], 1 - across[best])
    )
    assert ours.brier == approx(brier_score_loss(y, p))
    thresholds = decision_thresholds(ours)

    def benefit(called, at):
        return np.mean(called & y) - np.mean(called & ~y) * at / (1 - at)

    assert ours.net_benefit(thresholds) == approx([benefit(p >= at, at) for at in thresholds])
    assert ours.benefit_of_all(thresholds) == approx([benefit(p >= 0, at) for at in thresholds])
    low, high = useful_range(ours, thresholds)
    assert all(benefit(p >= at, at) > max(0, benefit(p >= 0, at)) for at in thresholds if low <= at <= high)
    assert useful_range(Predictions(y, np.full(len(y), y.mean()), np.ones(len(y))), thresholds) is None


def test_each_resample_repeats_the_selection(patients):
    answer, random = ask_ill(patients, selection="backward"), np.random.default_rng(0)
    bootstrap, is_ill = validate(answer, 20).bootstrap, patients.ill == "yes"
    models = set()
    for optimism in bootstrap.optimisms[:6]:
        again = patients.loc[patients.index.repeat(resample(answer.design, random).astype(int))]
        models.add(kept := tuple(peer_backward(again, 0.05)[0]))
        fitted = peer(again, kept)
        own, whole = (
            roc_auc_score(again.ill, fitted.predict()),
            roc_auc_score(is_ill, fitted.predict(patients)),
        )
        assert optimism == approx(own - whole)
    assert len(models) > 1
    assert bootstrap.auc.value == approx(
        roc_auc_score(is_ill, peer(patients, answer.selection.kept).predict()) - bootstrap.optimisms.mean()
    )


def test_validation_sees_through_factors_selected_from_noise():
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(120, 25)).round(2)).add_prefix("x")
    answer = ask(
        frame.assign(ill=drawn(np.zeros(120))),
        "ill",
        factors=list(frame),
        selection="unadjusted",
        selection_p=0.2,
    )
    found = validate(answer, 20)
    assert found.apparent.auc.low > 0.5
    assert found.bootstrap.optimisms.mean() > 0.1
    assert found.cross_validated.auc.low < 0.5


@pytest.mark.parametrize("kind", ["binary", "ordered"])
def test_a_nomograms_points_give_the_models_probability(patients, kind):
    patients.loc[::9, "income"] = np.nan
    gaps = {"keep_gaps": ["income"]}
    answer = ask_ill(patients, **gaps) if kind == "binary" else ask_grade(patients, kind, **gaps)
    found, totals = nomogram(answer.analysis), np.zeros(len(patients))
    for scale in found.scales:
        points, cells = dict(zip(scale.values, scale.points, strict=True)), patients[scale.factor]
        if scale.factor == "ward":
            totals += cells.map(points)
            continue
        gap = points.pop("(not given)", np.nan)
        totals += np.where(cells.isna(), gap, np.interp(cells, list(points), list(points.values())))
    assert max(max(scale.points) for scale in found.scales) == approx(100)
    for cut in range(len(found.intercepts)):
        reaching = answer.analysis.model.probabilities[:, cut + 1 :].sum(axis=1)
        assert [found.probability(total, cut) for total in totals] == approx(reaching)
    assert nomogram(ask_grade(patients, "unordered").analysis) is None
