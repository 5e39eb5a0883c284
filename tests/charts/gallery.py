"""Every still chart, drawn from made-up data whose names hold markup."""

from functools import cache

import numpy as np
import pandas as pd

from lrcore.charts import evaluation
from lrcore.evaluation import curves
from lrcore.evaluation.decisions import Decision
from lrcore.evaluation.metrics import measure
from lrcore.factors.charts import curves as factor_curves
from lrcore.factors.charts import paper, rows
from lrcore.factors.interaction import interaction
from lrcore.factors.paper.nomogram import nomogram
from lrcore.factors.paper.performance import Predictions
from lrcore.factors.profiles import profile
from lrcore.factors.validation import cross_validate
from lrcore.factors.what_if import predict
from lrcore.reviews import charts as reviews
from lrcore.reviews.findings import charts as findings
from lrcore.reviews.findings.analysis import Analysis, Selection
from lrcore.reviews.findings.fault_charts import faults_figure, versus_figure
from lrcore.reviews.findings.record import find
from lrcore.reviews.findings.versus import compare
from lrcore.sentiment.builtin import starter_phrases
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.training import train
from tests.factors.helpers import ask, drawn
from tests.reviews.findings.shops import FLAT, PRAISE, SLOW, scored_frame, shop

MARKUP = "<b>$x$%{y}&"
RANDOM = np.random.default_rng(0)
P = RANDOM.random(300)
LABELS = RANDOM.random(300) < P
PRICE, CHANNEL = RANDOM.gamma(2, 600, 300).round(), RANDOM.choice(["网店", "门店", MARKUP], 300)
ORDERS = pd.DataFrame(
    {"价格": PRICE, "channel": CHANNEL, "returned": drawn(PRICE / 900 + (CHANNEL == "门店") - 2)}
)
SHOP = shop(
    *[(60, "保温杯", f"2026-0{month}-05", 5, PRAISE) for month in (1, 2, 3, 5)],
    *[(2 * month, MARKUP, f"2026-0{month}-06", 1, SLOW) for month in (1, 2, 3, 4, 5)],
    (3, "保温杯", "2026-02-06", 1, FLAT),
)


@cache
def trained():
    return train(
        starter_phrases().take(np.arange(0, 3000, 15)), Settings(cs=(0.1, 1, 10), folds=2)
    ).evaluation


@cache
def _results():
    scored = scored_frame(SHOP)
    ours = Analysis(scored)
    versus = compare(ours, Analysis(scored_frame(SHOP.head(245))), ("我们", MARKUP))
    return scored.dataset, find(ours, Selection(unit="month")), versus, ask(ORDERS)


def gallery(t):
    """Pairs of a chart's function and a figure that it made."""
    dataset, found, versus, answer = _results()
    analysis, design, case = answer.analysis, answer.design, {"价格": 500, "channel": MARKUP}
    chosen = ask(ORDERS, "channel", [], kind="unordered", factors=["价格"]).analysis
    names, words = ["好", MARKUP], pd.DataFrame({"word": ["失望", MARKUP], "push": [-2.5, -1]})
    calls = [
        (evaluation.confusion_figure, measure(LABELS, P > 0.5, 2), names, t),
        (evaluation.roc_figure, curves.roc(LABELS, P), t, 0.5),
        (evaluation.precision_recall_figure, curves.precision_recall(LABELS, P), t, 0.5),
        (evaluation.calibration_figure, curves.calibration(LABELS, P), t),
        (evaluation.score_histogram, LABELS, P, names, Decision(0.5, 0.4, 0.6), t),
        (rows.forest_figure, analysis, True, t),
        (rows.contribution_figure, predict(analysis, case), case, t),
        (factor_curves.profile_figure, profile(analysis, "价格"), design, t),
        (factor_curves.profile_figure, profile(analysis, "channel"), design, t),
        (factor_curves.interaction_figure, interaction(design, "价格", "channel"), design, t),
        (factor_curves.interaction_figure, interaction(design, "channel", "价格"), design, t),
        (factor_curves.calibration_figure, cross_validate(design), design, t),
        (rows.forest_figure, chosen, True, t, 1, ["价格"]),
        (rows.chances_figure, predict(chosen, {"价格": 900.0}), chosen.design, t),
        (factor_curves.profile_figure, profile(chosen, "价格"), chosen.design, t),
        (factor_curves.calibration_figure, cross_validate(chosen.design), chosen.design, t),
        (paper.roc_curves_figure, {"a": Predictions(LABELS, P, np.ones(300))}, 0.5, t),
        (paper.decision_figure, {"a": Predictions(LABELS, P, np.ones(300))}, np.arange(1, 10) / 10, t),
        (paper.nomogram_figure, nomogram(analysis), ["P"], t),
        (reviews.account_figure, dataset, t),
        (reviews.words_figure, words, "#E0701A"),
        (reviews.c_curve, trained(), trained().candidates[0], t),
        (findings.subjects_figure, found, t),
        (faults_figure, found, t),
        (versus_figure, versus, t),
        (findings.groups_figure, found, t),
        (findings.heat_figure, found, t),
        (findings.periods_figure, found, t),
        (findings.ranges_figure, {MARKUP: found.share}, t),
    ]
    return [(function, function(*arguments)) for function, *arguments in calls]
