"""The evidence for a trained model, and the choices that are made on it."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from lrcore.evaluation import curves
from lrcore.evaluation.decisions import Decision, band_outcome, suggest_band
from lrcore.evaluation.metrics import proportion
from lrcore.figures import evaluation as figures
from lrcore.figures.reviews import c_curve
from lrcore.i18n import Translator
from lrcore.sentiment.settings import L1_RATIOS
from lrcore.sentiment.training import Evidence, Fit
from lrcore.ui.charts import chart
from lrcore.ui.controls import kept
from lrcore.ui.evaluation import threshold_control
from lrcore.ui.reviews.lists import MOST_LISTED, review_list
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

_PENALTY_OF = {ratios[0]: name for name, ratios in L1_RATIOS.items() if len(ratios) == 1}


def verdict(fit: Fit, t: Translator) -> None:
    metrics, counts = fit.metrics, fit.test.reviews.counts()
    rarest = int(counts.argmin()) if len(counts) > 2 else 0
    grade = fit.grade
    sentence = t(
        f"check.verdict_{'held_out' if fit.model.card.held_out else 'cross_validated'}",
        rows=metrics.rows,
        accuracy=metrics.accuracy.value,
        baseline=metrics.baseline,
        found=metrics.per_class[rarest].recall,
        name=t.class_name(fit.model.classes[rarest]),
    )
    box = {"good": st.success, "fair": st.info, "screen": st.info}.get(grade, st.warning)
    box(f"**{t(f'check.grade_{grade}')}** {plain(sentence)}")


def offer_if_unused(space: Workspace, t: Translator) -> None:
    """Otherwise the verdict would be taken for another model's, and a new threshold would change nothing."""
    if (name := space.model_name()) != "trained":
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(t("check.not_in_use", name=t(f"understand.model_{name}")), width="content")
            st.button(t("check.use_own"), on_click=lambda: setattr(space, "preferred", "trained"))


def pick_c(space: Workspace, t: Translator) -> None:
    training = space.training()
    best, picture = training.best.candidate, st.container()
    c = kept(
        st.select_slider,
        t("check.pick_c"),
        key=f"c-{space.edition}",
        default=best.c,
        options=training.settings.cs,
        format_func="{:g}".format,
        help=t("check.pick_c_help"),
    )
    l1_ratio, ratios = best.l1_ratio, L1_RATIOS[training.settings.penalty]
    if len(ratios) > 1:
        l1_ratio = kept(
            st.radio,
            t("train.penalty"),
            key=f"penalty-{space.edition}",
            default=l1_ratio,
            options=ratios,
            format_func=lambda ratio: t(f"train.penalty_{_PENALTY_OF[ratio]}"),
            horizontal=True,
        )
    picked = next(each for each in training.candidates if (each.c, each.l1_ratio) == (c, l1_ratio))
    space.candidate = None if picked is best else picked
    with picture:
        chart(c_curve(training.candidates, best, picked, t), "c-curve")


def decide(space: Workspace, t: Translator) -> None:
    """Sets the threshold and the band to check by hand, on out-of-fold scores."""
    fit = space.suggested_fit()
    key = f"{space.edition}-{fit.candidate.c}-{fit.candidate.l1_ratio}"
    space.decision = (_decide_two if len(fit.model.classes) == 2 else _decide_many)(fit, key, t)
    st.caption(t("check.choices_note"))


def _decide_two(fit: Fit, key: str, t: Translator) -> Decision:
    labels, p, names = fit.out_of_fold.reviews.labels, fit.out_of_fold.probabilities[:, 1], fit.model.classes
    picture, controls = st.columns([3, 2], gap="large")
    with controls:
        threshold = threshold_control(
            labels, p, names, t, f"threshold-{key}", fit.model.rule.decision.threshold
        )
        band = suggest_band(labels, p, threshold)
        low, high = kept(
            st.slider,
            t("check.band"),
            key=f"band-{key}-{threshold}",
            default=(band.doubt_low, band.doubt_high),
            min_value=0.0,
            max_value=1.0,
            step=0.01,
        )
        decision = Decision(threshold, low, high)
        outcome = band_outcome(labels, p, decision)
        st.write(_band_sentence(outcome.share_inside, outcome.accuracy_outside.value, t))
    with picture:
        chart(figures.score_histogram(labels, p, names, decision, t), "histogram")
    return decision


def _decide_many(fit: Fit, key: str, t: Translator) -> Decision:
    rule, evidence = fit.model.rule, fit.out_of_fold
    bounds: dict[str, Any] = {"min_value": 0.0, "max_value": 1.0, "step": 0.01}
    least = kept(
        st.slider, t("check.least_sure"), key=f"sure-{key}", default=rule.decision.doubt_high, **bounds
    )
    decision = replace(rule.decision, doubt_high=least)
    doubtful = replace(rule, decision=decision).doubtful(evidence.probabilities)
    right = (rule.predictions(evidence.probabilities) == evidence.reviews.labels)[~doubtful]
    st.write(_band_sentence(doubtful.mean(), proportion(right.sum(), len(right)).value, t))
    return decision


def _band_sentence(inside: float, accuracy: float, t: Translator) -> str:
    return (
        t("check.band_everything")
        if inside == 1
        else t("check.band_outcome", inside=inside, accuracy=accuracy)
    )


def show_curves(fit: Fit, t: Translator) -> None:
    names = fit.model.classes
    focus = kept(
        st.selectbox,
        t("check.curves_of"),
        key=f"curves-{len(names)}",
        default=0,
        options=range(len(names)),
        format_func=lambda place: t.class_name(names[place]),
        width=260,
    )
    labels, p = (fit.test.reviews.labels == focus).astype(int), fit.test.probabilities[:, focus]
    threshold = abs(1 - focus - fit.model.rule.decision.threshold) if len(names) == 2 else None
    pictures = {
        "roc": figures.roc_figure(curves.roc(labels, p), t, threshold),
        "precision_recall": figures.precision_recall_figure(curves.precision_recall(labels, p), t, threshold),
        "calibration": figures.calibration_figure(curves.calibration(labels, p), t),
    }
    for column, (name, figure) in zip(st.columns(len(pictures)), pictures.items(), strict=True):
        with column:
            chart(figure, name)
            st.caption(t(f"check.{name}"))


def show_cell(fit: Fit, cell: tuple[int, int], t: Translator) -> None:
    p, (true, predicted) = fit.test.probabilities, cell
    rows = np.flatnonzero((fit.test.reviews.labels == true) & (fit.model.rule.predictions(p) == predicted))
    _list(fit.test, rows[np.argsort(-p[rows, predicted], kind="stable")], np.full(len(p), predicted), t)


def show_contradictions(fit: Fit, t: Translator) -> None:
    evidence = fit.out_of_fold
    rows = evidence.contradictions()
    st.write(t("check.contradictions_note", count=len(rows), share=len(rows) / len(evidence.reviews)))
    if len(rows):
        _list(evidence, rows, evidence.probabilities.argmax(axis=1), t)


def _list(evidence: Evidence, rows: NDArray[np.intp], said: NDArray[np.intp], t: Translator) -> None:
    first = rows[:MOST_LISTED]
    listed, names = evidence.take(first), [t.class_name(name) for name in evidence.reviews.classes]
    columns = {
        t("check.rated"): [names[label] for label in listed.reviews.labels],
        t("evaluation.predicted"): [names[label] for label in said[first]],
        t("check.sureness"): [f"{min(p, 0.999):.1%}" for p in evidence.probabilities[first, said[first]]],
    }
    review_list(listed.reviews.texts, columns, len(rows), t)
