"""Scores and the confusion matrix, for every page that judges a classifier."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd
import streamlit as st

from lrcore.charts.evaluation import confusion_figure
from lrcore.evaluation.metrics import Metrics, measure
from lrcore.i18n import Translator
from lrcore.ui.charts import chart, chart_choice
from lrcore.ui.text import plain

SCORES = ("accuracy", "precision", "recall", "f1")


def metric_row(metrics: Metrics, t: Translator, names: Sequence[str] = (), lead: int | None = None) -> None:
    """Precision, recall and F1 are those of class `lead`, which `names` names.

    Without it they are class 1's among two classes, and the mean over the classes otherwise.
    """
    if lead is None and len(metrics.per_class) == 2:
        lead = 1
    kind, name, scores, undefined = "many", "", metrics, set[str]()
    if lead is not None:
        kind, name = "two", t.class_name(names[lead]) if names else t("evaluation.class_one")
        scores, undefined = _against_the_rest(metrics, lead), _undefined(metrics, lead)
    for column, score in zip(st.columns(len(SCORES)), SCORES, strict=True):
        estimate = getattr(metrics if score == "accuracy" else scores, score)
        meaning = "accuracy_means" if score == "accuracy" else f"{score}_means_{kind}"
        value, interval = f"{estimate.value:.1%}", t("evaluation.interval", **asdict(estimate))
        if score in undefined:
            meaning, value, interval = f"{score}_undefined", t("evaluation.undefined"), "0 ÷ 0"
        with column.container(gap=None):
            st.metric(
                t(f"evaluation.{score}"),
                value,
                delta=interval,
                delta_color="off",
                delta_arrow="off",
                help=t(f"evaluation.{score}_help")
                + "\n\n"
                + t("evaluation.interval_help", rows=metrics.rows),
            )
            st.caption(plain(t(f"evaluation.{meaning}", name=name, baseline=metrics.baseline)))


def _against_the_rest(metrics: Metrics, chosen: int) -> Metrics:
    true, predicted = np.indices(metrics.confusion.shape).reshape(2, -1) == chosen
    counts = metrics.confusion.ravel()
    return measure(true.repeat(counts), predicted.repeat(counts), 2)


def _undefined(metrics: Metrics, chosen: int) -> set[str]:
    """The scores of this class that would divide by zero."""
    true, predicted = metrics.confusion[chosen].sum(), metrics.confusion[:, chosen].sum()
    divisors = {"precision": predicted, "recall": true, "f1": true + predicted}
    return {score for score, rows in divisors.items() if not rows}


def per_class_table(metrics: Metrics, names: Sequence[str], t: Translator) -> None:
    frame = pd.DataFrame(metrics.per_class)
    for row in range(len(frame)):
        frame.loc[row, list(_undefined(metrics, row))] = np.nan
    frame.insert(0, "name", [t.class_name(name) for name in names])
    bars = {
        score: st.column_config.ProgressColumn(
            t(f"evaluation.{score}"),
            help=t(f"evaluation.{score}_help"),
            format="percent",
            min_value=0,
            max_value=1,
        )
        for score in SCORES[1:]
    }
    headings = {"name": t("evaluation.class"), "support": t("evaluation.support")}
    st.dataframe(
        frame.round(3),
        hide_index=True,
        column_config={**headings, **bars},
        placeholder=t("evaluation.undefined"),
    )


def confusion_matrix(
    metrics: Metrics, names: Sequence[str], t: Translator, key: str, clickable: bool = True
) -> tuple[int, int] | None:
    """Returns the chosen cell as (true class, predicted class). A second click lets it go."""
    figure = confusion_figure(metrics, names, t)
    if not clickable:
        chart(figure, key)
        return None
    # Other classes get a key of their own, so that no choice outlives its matrix.
    cell = chart_choice(figure, f"{key}-{hashlib.sha256(repr(tuple(names)).encode()).hexdigest()[:8]}")
    if cell is None:
        return None
    true, predicted = map(int, cell.split())
    return true, predicted
