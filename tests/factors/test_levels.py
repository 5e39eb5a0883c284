"""Ordered and unordered outcomes, beside statsmodels and beside likelihoods that are written out here."""

import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.optimize import minimize
from scipy.special import expit, softmax
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.tools.numdiff import approx_fprime, approx_hess

from lrcore.cli import main
from lrcore.factors.checks import spline
from lrcore.factors.interaction import interaction
from lrcore.factors.profiles import profile
from lrcore.factors.report.sentences import findings
from lrcore.factors.scoring import score_table
from lrcore.factors.what_if import predict
from lrcore.i18n import Translator
from lrcore.messages import InputError
from tests.factors.helpers import advice, ask, follow, table_of, triple

LEVELS = ["poor", "fair", "good", "excellent"]
KINDS = pytest.mark.parametrize("kind", ["ordered", "unordered"])


def survey(rows=400, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"wait": random.integers(0, 12, rows), "shop": random.choice([*"aabc"], rows)})
    liking = 0.9 * (frame.shop == "b") - frame.wait / 5 + random.logistic(size=rows)
    return frame.assign(rating=np.array(LEVELS)[np.digitize(liking, [-2, -1, 0.5])])


def asked(frame, kind, **choices):
    return ask(frame, "rating", [], **{"kind": kind, "levels": LEVELS} | choices)


def terms_of(frame, **changes):
    frame = frame.assign(**changes)
    return np.c_[frame.wait, frame.shop == "b", frame.shop == "c"].astype(float)


class Peer:
    """statsmodels' fit, with the same few methods for both kinds."""

    def __init__(self, frame, kind, x=None):
        self.is_ordered, x = kind == "ordered", terms_of(frame) if x is None else x
        self.y = frame.rating.map(LEVELS.index).to_numpy()
        model = (
            OrderedModel(self.y, x, distr="logit")
            if self.is_ordered
            else sm.MNLogit(self.y, sm.add_constant(x))
        )
        self.fit = model.fit(method="newton", disp=False, tol=1e-6)
        self.params, self.covariance = self.fit.params.ravel("F"), np.asarray(self.fit.cov_params())
        places = np.arange(len(self.params))
        self.slopes = places[None, : x.shape[1]] if self.is_ordered else places.reshape(3, -1)[:, 1:]

    def predict(self, x, params=None):
        params = self.params if params is None else params
        if self.is_ordered:
            return self.fit.model.predict(params, x)
        return self.fit.model.predict(params.reshape(3, -1).T, np.c_[np.ones(len(x)), x])

    def interval(self, figure):
        gradient = approx_fprime(self.params, lambda each: np.array([figure(each)]), centered=True).ravel()
        reach = norm.ppf(0.975) * np.sqrt(gradient @ self.covariance @ gradient)
        return figure(self.params) + np.array([0, -reach, reach])


@KINDS
def test_odds_ratios_tests_and_fit(kind):
    frame = survey()
    ours, theirs = asked(frame, kind).analysis, Peer(frame, kind)
    for effect, place in zip(ours.effects, theirs.slopes.ravel(), strict=True):
        expected = theirs.interval(lambda params, place=place: params[place])
        assert triple(effect.coefficient.estimate) == pytest.approx(expected, abs=1e-4)
    fit, shop = theirs.fit, theirs.slopes[:, 1:].ravel()
    wald = theirs.params[shop] @ np.linalg.solve(theirs.covariance[np.ix_(shop, shop)], theirs.params[shop])
    assert (ours.tests["shop"].chi_square, ours.tests["shop"].degrees) == pytest.approx(
        (wald, len(shop)), rel=1e-4
    )
    whole = ours.goodness
    assert [whole.chi_square, whole.p, whole.mcfadden, whole.aic] == pytest.approx(
        [fit.llr, fit.llr_pvalue, fit.prsquared, fit.aic], rel=1e-3
    )
    intercepts = (
        -fit.model.transform_threshold_params(fit.params)[1:-1] if kind == "ordered" else fit.params[0]
    )
    assert [each.estimate.value for each in ours.intercepts] == pytest.approx(intercepts, abs=1e-4)
    alone = Peer(frame, kind, terms_of(frame)[:, :1])
    unadjusted = [ours.unadjusted[each.term][0].estimate.value for each in ours.effects_of("wait")]
    assert unadjusted == pytest.approx(alone.params[alone.slopes.ravel()], abs=1e-4)


@KINDS
def test_points_curves_a_case_and_a_second_table(kind):
    frame = survey(1500)
    ours, theirs = asked(frame, kind).analysis, Peer(frame, kind)
    changes = [({}, {"wait": frame.wait + 1}), ({"shop": "a"}, {"shop": "b"})]
    for effect, (before, after) in zip(ours.effects, changes, strict=False):
        x = terms_of(frame, **before), terms_of(frame, **after)
        for levels in ([0], [2], [2, 3]):

            def change(params, x=x, levels=levels):
                return (
                    (theirs.predict(x[1], params) - theirs.predict(x[0], params)).mean(axis=0)[levels].sum()
                )

            assert triple(ours.points(effect, False, levels)) == pytest.approx(
                theirs.interval(change), abs=1e-5
            )
    curves = profile(ours, "shop").curves
    at_c = theirs.predict(terms_of(frame, shop="c")).mean(axis=0)
    assert [each.predicted[2].value for each in curves] == pytest.approx(at_c, abs=1e-5)
    assert [each.observed[2].events for each in curves] == np.bincount(theirs.y[frame.shop == "c"]).tolist()
    expected = theirs.predict(terms_of(frame))
    assert predict(ours, frame.iloc[0].to_dict()).by_level == pytest.approx(expected[0], abs=1e-5)
    scored = score_table(ours, table_of(frame))
    np.testing.assert_allclose(scored.by_level, expected, atol=1e-5)
    event = expected[:, ours.design.outcome.events[0]].sum(axis=1)
    np.testing.assert_allclose(scored.probabilities, event, atol=1e-5)


@KINDS
def test_an_interaction(kind):
    frame = survey()
    x = terms_of(frame)
    wider = Peer(frame, kind, np.c_[x, x[:, :1] * x[:, 1:]])
    found = interaction(asked(frame, kind).design, "wait", "shop")
    assert found.test.chi_square == pytest.approx(2 * (wider.fit.llf - Peer(frame, kind).fit.llf), abs=1e-4)
    in_b = [each.estimate.value for each in found.strata[1].coefficients.values()]
    assert in_b == pytest.approx(wider.params[wider.slopes[:, [0, 3]]].sum(axis=1), abs=1e-4)


def chances(kind, z):
    if kind == "ordered":
        return -np.diff(expit(z), prepend=1, append=0)
    return softmax(np.c_[np.zeros(len(z)), z], axis=1)


def score_statistic(probabilities, start, y):
    """Rao's, with the expected information, from numerical derivatives of every level's probability."""
    p = probabilities(start)
    slopes = approx_fprime(start, lambda each: probabilities(each).ravel(), centered=True).reshape(
        *p.shape, -1
    )
    score = (slopes / p[..., None])[np.arange(len(y)), y].sum(axis=0)
    return score @ np.linalg.solve(np.einsum("ika,ikb,ik->ab", slopes, slopes, 1 / p), score)


@KINDS
def test_straightness_and_parallel_lines_are_raos_score_tests(kind):
    frame = survey()
    answer, x = asked(frame, kind), np.c_[np.ones(len(frame)), terms_of(frame)]
    z, y = answer.analysis.model.scores.T, answer.design.y

    def statistic(shared, own):
        """Every score has its own coefficient for the columns `own`."""

        def probabilities(move):
            return chances(
                kind,
                z + shared @ move[: shared.shape[1], None] + own @ move[shared.shape[1] :].reshape(-1, 3),
            )

        return score_statistic(probabilities, np.zeros(shared.shape[1] + 3 * own.shape[1]), y)

    bent = np.c_[x, spline(answer.design.factor("wait"))]
    expected = statistic(bent[:, 1:], bent[:, :1]) if kind == "ordered" else statistic(x[:, :0], bent)
    assert answer.straightness["wait"].chi_square == pytest.approx(expected, rel=1e-4)
    if kind == "ordered":
        lines = answer.parallel_lines
        assert (lines.whole.chi_square, lines.whole.degrees) == pytest.approx(
            (statistic(x[:, :0], x), 6), rel=1e-4
        )
        assert lines.by_factor["wait"].chi_square == pytest.approx(statistic(x[:, 2:], x[:, :2]), rel=1e-4)


def test_a_factor_that_spreads_the_answers_fails_parallel_lines_and_is_named():
    frame = survey(800)
    assert "not_parallel" not in advice(asked(frame, "ordered"))
    frame.loc[(frame.shop == "c") & (frame.index % 3 > 0), "rating"] = frame.rating.map(
        {"poor": "poor", "fair": "poor", "good": "excellent", "excellent": "excellent"}
    )
    warning = advice(asked(frame, "ordered"))["not_parallel"]
    assert warning.message.values["factors"] == ["shop"]
    said = findings(asked(frame, "ordered"), False, Translator("en"))
    assert not any("no clear" in each for each in said)
    assert follow(frame, warning).design.outcome.kind == "unordered"


@KINDS
def test_counts_give_what_the_repeated_rows_give(kind):
    def figures(answer):
        analysis = answer.analysis
        return [
            *(
                x
                for each in analysis.effects
                for x in (*triple(each.odds_ratio(True)), *triple(analysis.points(each, True)))
            ),
            *vars(analysis.goodness).values(),
            answer.straightness["wait"].p,
            answer.parallel_lines.whole.p if answer.parallel_lines else 0,
            len(answer.held_out.y),
        ]

    counted = survey().value_counts().reset_index(name="Freq")
    assert figures(asked(counted, kind)) == pytest.approx(figures(asked(survey(), kind)))


def test_held_out_probabilities_agree_with_scikit_learn():
    frame = survey()
    answer, folds = asked(frame, "unordered"), StratifiedKFold(5, shuffle=True, random_state=0)
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
    expected = cross_val_predict(model, terms_of(frame), answer.design.y, cv=folds, method="predict_proba")
    np.testing.assert_allclose(answer.held_out.probabilities, expected, atol=1e-6)


def separated():
    frame = survey(120)
    return frame.assign(rating=frame.rating.mask(frame.shop == "c", "excellent"))


def test_an_empty_cell_is_named_and_firths_method_adds_half_a_case_to_each():
    frame = separated()
    answer, cells = (
        asked(frame, "unordered", factors=["shop"]),
        pd.crosstab(frame.shop, frame.rating)[LEVELS] + 0.5,
    )
    odds = cells.div(cells.poor, axis=0)
    ratios = (odds / odds.loc["a"]).iloc[1:, 1:].to_numpy().T.ravel()
    assert [each.odds_ratio().value for each in answer.analysis.effects] == pytest.approx(ratios, rel=1e-4)
    assert advice(answer)["separation"].message.values["factors"] == ["shop"]
    assert advice(answer)["empty_cells"].message.values["levels"][-1].values["values"] == LEVELS[:3]


@KINDS
def test_under_separation_the_penalised_likelihood_is_at_its_maximum(kind):
    answer = asked(separated(), kind)
    model, y = answer.analysis.model, answer.design.y

    def plain(beta):
        z = model.matrix.x @ beta[model.likelihood.layout].T
        return np.log(chances(kind, z)[np.arange(len(y)), y]).sum()

    def penalised(step):
        beta = model.best.beta + step[0] * direction
        return -plain(beta) - np.linalg.slogdet(-approx_hess(beta, plain, 1e-3))[1] / 2

    assert model.separating == [("shop",)]
    for direction in np.random.default_rng(0).normal(size=(2, len(model.best.beta))):  # noqa: B007
        assert abs(minimize(penalised, [0], options={"eps": 1e-4, "gtol": 0.05}).x[0]) < 1e-3


def test_a_level_that_gains_on_the_reference_but_loses_overall_is_said_to():
    cells = [("a", 200, 200, 100), ("b", 40, 80, 380)]
    rows = [(shop, level, n) for shop, *counts in cells for level, n in zip(LEVELS, counts, strict=False)]
    answer = asked(pd.DataFrame(rows, columns=["shop", "rating", "n"]), "unordered", levels=["poor"])
    said = findings(answer, False, Translator("en"))[0]
    assert (
        "of “fair” rather than “poor”. The chance of “rating = fair” is 24.0 percentage points lower" in said
    )


def test_a_factor_that_parts_two_levels_but_neither_from_the_reference_is_said_to_matter():
    cells = [("a", 20, 130, 70), ("b", 20, 70, 130)]
    rows = [(shop, level, n) for shop, *counts in cells for level, n in zip(LEVELS, counts, strict=False)]
    answer = asked(pd.DataFrame(rows, columns=["shop", "rating", "n"]), "unordered", levels=["poor"])
    assert findings(answer, False, Translator("en"))[0].startswith("shop matters as a whole (p < 0.001)")


def test_a_number_that_all_but_gives_the_level_away_can_still_be_checked():
    wait = np.random.default_rng(0).normal(size=150).round(2)
    frame = pd.DataFrame(
        {"wait": wait, "rating": np.array(LEVELS)[np.digitize(wait + survey(150).wait / 200, [-0.7, 0, 0.7])]}
    )
    assert 0 <= asked(frame, "ordered").parallel_lines.whole.p <= 1


def test_cutting_a_scale_in_two_is_pointed_out_and_answers_off_the_scale_are_left_out():
    frame = survey()
    frame.loc[:4, "rating"] = "Don't know"
    whole = follow(frame, advice(ask(frame, "rating", "excellent"))["cut_in_two"])
    assert (whole.design.outcome.levels, len(whole.design.y)) == (LEVELS, 395)
    assert advice(whole)["unused_values"].message.values["rows"] == 5


@KINDS
def test_a_level_without_complete_rows_is_named(kind):
    frame = survey()
    with pytest.raises(InputError, match=r"fair.*wait|wait.*fair"):
        asked(frame.assign(wait=frame.wait.mask(frame.rating == "fair")), kind, factors=["wait"])


def test_an_ordered_level_may_have_a_single_case():
    frame = survey()
    frame = frame[(frame.rating != "fair") | ~frame.rating.duplicated()]
    assert asked(frame, "ordered").held_out.probabilities.sum(axis=1) == pytest.approx(1)


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    survey(200).to_csv("t.csv", index=False)
    return lambda *options: (main(["factors", "t.csv", "--lang", "en", *options]), capsys.readouterr())


@KINDS
def test_the_command_its_workbook_and_its_report(run, tmp_path, kind):
    outputs = ["--score", "t.csv", "--interaction", "wait", "shop", "-o", "out.xlsx", "--report", "out.html"]
    result = json.loads(
        run("--target", "rating", "--outcome", kind, "--levels", *LEVELS, *outputs, "--json")[1].out
    )
    binary = json.loads(run("--target", "rating", "--positive", "good", "--json")[1].out)
    term = result["terms"][-1]
    assert term.keys() - {"outcome_level"} == binary["terms"][0].keys()
    assert (term.get("outcome_level"), len(result["terms"])) == (
        (None, 3) if kind == "ordered" else ("excellent", 9)
    )
    assert sum(result["ranked"][0]["levels"].values()) == pytest.approx(1)
    row = [cell.value for cell in list(openpyxl.load_workbook("out.xlsx").worksheets[0].rows)[-1]]
    assert pytest.approx(term["odds_ratio"]) in row
    assert term["sentence"] in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_without_options_the_command_takes_what_the_page_proposes(run):
    assert "Ordered, from low to high: poor < fair < good < excellent." in run("--target", "rating")[1].out
    assert "Unordered: a, c, each compared with “b”." in run("--target", "shop", "--levels", "b")[1].out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["rating", "--outcome", "ordered", "--levels", "poor", "superb"], "superb"),
        (["rating", "--outcome", "ordered", "--levels", "poor"], "2 to 15 levels"),
        (["rating", "--outcome", "ordered", "--positive", "good"], "--positive"),
        (["shop", "--outcome", "ordered"], "do not show their order"),
    ],
)
def test_refusals_name_their_cause(run, options, cause):
    status, printed = run("--target", *options)
    assert (status, cause in printed.err) == (2, True)
