"""Everything beyond the odds ratios, each beside statsmodels."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import chi2, norm
from statsmodels.stats.diagnostic_gen import test_chisquare_binning as binned_test
from statsmodels.tools.numdiff import approx_fprime

from lrcore.factors.checks import KNOTS, hosmer_lemeshow
from lrcore.factors.interaction import interaction
from lrcore.factors.profiles import profile
from lrcore.messages import InputError
from tests.factors.helpers import FORMULA, advice, ask, drawn, effect_of, follow, names, peer, triple


def rows_of(frame, **changes):
    """The design matrix of FORMULA, in statsmodels' order."""
    frame = frame.assign(**changes)
    return np.c_[
        np.ones(len(frame)), frame.channel == "shop", frame.channel == "web", frame.price, frame.discount
    ]


def difference(theirs, before, after):
    def change(beta):
        return np.array([expit(after @ beta).mean() - expit(before @ beta).mean()])

    gradient = approx_fprime(theirs.params.to_numpy(), change, epsilon=1e-8, centered=True).ravel()
    reach = norm.ppf(0.975) * np.sqrt(gradient @ theirs.cov_params() @ gradient)
    return change(theirs.params.to_numpy()) + np.array([0, -reach, reach])


def test_percentage_points(orders):
    answer, theirs = ask(orders), peer(orders)
    cases = {
        ("channel=shop", False): (rows_of(orders, channel="app"), rows_of(orders, channel="shop")),
        ("discount", False): (rows_of(orders), rows_of(orders, discount=orders.discount + 1)),
        ("price", True): (rows_of(orders), rows_of(orders, price=orders.price + orders.price.std())),
    }
    for (name, per_sd), (before, after) in cases.items():
        points = answer.analysis.points(effect_of(answer, name), per_sd)
        assert triple(points) == pytest.approx(difference(theirs, before, after), rel=1e-5)


def test_points_for_two_levels_are_statsmodels_marginal_effect(orders):
    frame = orders.assign(shop=(orders.channel == "shop").astype(int)).drop(columns="channel")
    answer, margins = ask(frame), peer(frame, "price + discount + shop").get_margeff(dummy=True)
    points = answer.analysis.points(effect_of(answer, "shop"), False)
    assert triple(points) == pytest.approx([margins.margeff[-1], *margins.conf_int()[-1]], rel=1e-5)


def test_unadjusted_ratios_are_each_factors_own_fit_on_the_same_rows(orders):
    frame = orders.assign(price=orders.price.mask(orders.index < 30))
    answer = ask(frame)
    for name, formula in (("discount", "discount"), ("channel=web", "channel")):
        theirs, (ours, _) = (
            peer(frame.dropna(), formula),
            answer.analysis.unadjusted[effect_of(answer, name).term],
        )
        expected = np.exp([theirs.params.iloc[-1], *theirs.conf_int().iloc[-1]])
        assert [*triple(ours.odds_ratio()), ours.p] == pytest.approx([*expected, theirs.pvalues.iloc[-1]])


def test_each_whole_factor_has_walds_test(orders):
    theirs = peer(orders).wald_test_terms(scalar=True).table
    for name, test in ask(orders).analysis.tests.items():
        assert [test.chi_square, test.p, test.degrees] == pytest.approx(theirs.loc[name].tolist())


@pytest.mark.parametrize("name", ["price", "channel"])
def test_a_curve_is_the_average_prediction_over_the_observed_rates(orders, name):
    found, theirs = profile(ask(orders).analysis, name), peer(orders)
    for value, estimate in zip(found.values, found.curves[0].predicted, strict=True):
        value = found.factor.levels[int(value)] if name == "channel" else value
        average = theirs.get_prediction(orders.assign(**{name: value}), which="mean", average=True)
        [mean], [error] = np.ravel(average.predicted), np.ravel(average.se)
        reach = norm.ppf(0.975) * error / (mean * (1 - mean))
        assert triple(estimate) == pytest.approx(
            expit(np.log(mean / (1 - mean)) + np.array([0, -reach, reach]))
        )
    assert sum(each.events for each in found.curves[0].observed) == (orders.returned == "yes").sum()
    if name == "channel":
        assert [
            each.cases for each in found.curves[0].observed
        ] == orders.channel.value_counts().sort_index().tolist()


def test_straightness_is_the_score_test_of_a_natural_spline(orders):
    low, first, second, high = np.quantile(orders.price, KNOTS, method="inverted_cdf")
    spline = f"cr(price, knots=[{first}, {second}], lower_bound={low}, upper_bound={high})"
    # Two of its four columns are all that a constant and a line do not already give.
    extra = peer(orders, f"0 + {spline}").model.exog[:, :2]
    theirs = peer(orders).score_test(exog_extra=extra)
    ours = ask(orders).straightness["price"]
    assert [ours.chi_square, ours.p, ours.degrees] == pytest.approx(
        [np.ravel(theirs[0])[0], np.ravel(theirs[1])[0], 2]
    )


def test_a_u_shape_is_flagged_and_groups_show_it():
    age = np.random.default_rng(1).integers(18, 80, 2000)
    frame = pd.DataFrame({"age": age, "returned": drawn(((age - 49) / 20) ** 2 - 2)})
    grouped = follow(frame, advice(ask(frame))["nonlinear"])
    edges = grouped.design.factors[0].column.edges
    assert names(grouped)[0] == f"age={edges[0]:g} – {edges[1] - 1:g}"
    theirs = peer(frame.assign(band=pd.cut(age, [0, *edges, 99], right=False)), "band")
    assert [each.odds_ratio().value for each in grouped.analysis.effects] == pytest.approx(
        np.exp(theirs.params[1:])
    )
    assert (len(edges), advice(grouped)) == (4, {})


def test_a_value_that_fills_most_rows_is_a_group_of_its_own(orders):
    answer = ask(
        orders.assign(discount=orders.discount.where(orders.index % 5 == 0, 0)), grouped=["discount"]
    )
    assert answer.design.factor("discount").levels[0] == "< 1"
    assert len(answer.design.factor("discount").levels) == 5


def test_hosmer_lemeshow(orders):
    p, y = peer(orders).fittedvalues.to_numpy(), (orders.returned == "yes").to_numpy()
    theirs = binned_test(np.c_[~y, y], np.c_[1 - p, p], sort_var=p, bins=10)
    ours = hosmer_lemeshow(ask(orders).analysis)
    assert [ours.chi_square, ours.degrees, ours.p] == pytest.approx(
        [theirs.statistic, theirs.df, theirs.pvalue]
    )


def test_two_probabilities_are_too_few_for_hosmer_lemeshow(orders):
    assert hosmer_lemeshow(ask(orders.assign(a=orders.index % 2), factors=["a"]).analysis) is None


@pytest.mark.parametrize("pair", [("discount", "channel"), ("channel", "price"), ("price", "discount")])
def test_an_interaction(orders, pair):
    found, theirs = interaction(ask(orders).design, *pair), peer(orders, f"{FORMULA} + {':'.join(pair)}")
    statistic = 2 * (theirs.llf - peer(orders).llf)
    assert [found.test.chi_square, found.test.p] == pytest.approx(
        [statistic, chi2.sf(statistic, theirs.df_model - 4)]
    )

    def at(factor, value):
        return {factor.name: factor.levels[int(value)] if factor.name == "channel" else value}

    for stratum in found.strata:
        frame = orders.assign(**at(found.second, stratum.value))
        last = theirs.predict(frame.assign(**at(found.first, found.values[-1])))
        assert stratum.predicted[-1].value == pytest.approx(last.mean())
        # A number rises from 0 to 1, and a category goes from its reference to its first other level.
        before, after = (theirs.predict(frame.assign(**at(found.first, x)), which="linear") for x in (0, 1))
        assert next(iter(stratum.coefficients.values())).estimate.value == pytest.approx((after - before)[0])


def test_an_interactions_interval_is_that_of_the_slope_within_the_level(orders):
    theirs = peer(orders, "price + channel + channel:discount")
    [slope] = interaction(ask(orders).design, "discount", "channel").strata[-1].coefficients.values()
    assert triple(slope.estimate) == pytest.approx([theirs.params.iloc[-1], *theirs.conf_int().iloc[-1]])


def test_a_pair_of_levels_that_never_occurs_gets_no_figure(orders):
    frame = orders.assign(
        member=np.where((orders.channel != "web") & (orders.index % 2 == 0), "gold", "none")
    )
    found = interaction(ask(frame).design, "member", "channel")
    assert found.test.degrees == 1
    assert [len(each.coefficients) for each in found.strata] == [1, 1, 0]
    assert [each is None for each in found.strata[-1].predicted] == [False, True]


@pytest.mark.parametrize("separated", [False, True])
def test_counts_give_what_the_repeated_rows_give(orders, separated):
    cases = orders.assign(discount=orders.discount // 10).drop(columns="price")
    if separated:
        cases.loc[cases.index[cases.returned == "no"][:5], "channel"] = "post"
    counted = cases.value_counts().reset_index(name="orders")
    counted.loc[len(counted)] = [9, "app", "yes", 0]
    ours, whole = ask(counted, weights="orders"), ask(cases)

    def figures(answer):
        analysis = answer.analysis
        return [
            *(x for each in analysis.effects for x in triple(each.odds_ratio(True))),
            *(x for each in analysis.effects for x in (*triple(analysis.points(each, True)), each.vif)),
            *(each.p for each, _ in analysis.unadjusted.values()),
            *vars(analysis.goodness).values(),
            answer.straightness["discount"].p,
            hosmer_lemeshow(analysis).p,
            interaction(answer.design, "discount", "channel").test.p,
            len(answer.held_out.y),
        ]

    assert figures(ours) == pytest.approx(figures(whole), rel=1e-4)


def test_a_cross_table_is_recognised_and_a_mere_count_is_not(orders):
    counted = orders[["channel", "returned"]].value_counts().reset_index(name="Freq")
    answer = ask(counted.assign(Freq=counted.Freq * 10**6))
    assert effect_of(answer, "channel=web").odds_ratio().value == pytest.approx(
        np.exp(peer(orders, "channel").params.iloc[-1])
    )
    assert (advice(answer)["guessed_weights"].remedy.question.weights, len(answer.held_out.y)) == ("", 10**6)
    assert "count" in names(ask(orders.rename(columns={"discount": "count"}).drop(columns="price")))


@pytest.mark.parametrize("name", ["Number of orders", "Customers", "人次"])
def test_a_cross_tables_counts_go_by_many_names(orders, name):
    answer = ask(orders[["channel", "returned"]].value_counts().reset_index(name=name))
    assert answer.design.counts.sum() == len(orders)


def test_weights_that_are_not_counts_are_refused_with_the_cell(orders):
    with pytest.raises(InputError, match=f"not_counts.*{orders.price[0]}"):
        ask(orders, weights="price")
