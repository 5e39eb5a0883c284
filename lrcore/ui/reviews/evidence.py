"""The evidence for a trained model, and the choices that are made on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from lrcore.charts import evaluation as figures
from lrcore.evaluation import curves
from lrcore.evaluation.decisions import shown_probability
from lrcore.evaluation.metrics import Metrics, measure, proportion
from lrcore.i18n import Translator
from lrcore.reviews.charts import c_curve
from lrcore.reviews.findings.trust import unlearned_rows
from lrcore.reviews.project import models, results
from lrcore.reviews.project.records import Policy, StoredModel
from lrcore.sentiment.evaluation import Candidate, Evaluation
from lrcore.sentiment.predictions import Predictions
from lrcore.sentiment.reviews import NEGATIVE, NO_OPINION, POSITIVE
from lrcore.sentiment.rule import Rule, TwoClassRule
from lrcore.sentiment.settings import L1_RATIOS
from lrcore.ui.charts import chart
from lrcore.ui.controls import Widget, session_control, stored_control
from lrcore.ui.evaluation import confusion_matrix
from lrcore.ui.reviews.lists import rows_list
from lrcore.ui.reviews.models import learned_rows, offer_retraining
from lrcore.ui.reviews.workspace import Workspace
from lrcore.ui.text import plain

_PENALTY_OF = {ratios[0]: name for name, ratios in L1_RATIOS.items() if len(ratios) == 1}
_PROBABILITY = {"min_value": 0.0, "max_value": 1.0, "step": 0.01}


@dataclass(frozen=True, eq=False)
class Evidence:
    stored: StoredModel
    evaluation: Evaluation
    candidate: Candidate

    @cached_property
    def rule(self) -> Rule:
        return results.rule(self.evaluation, self.candidate, self.stored.policy)

    @cached_property
    def test(self) -> Predictions:
        return self.evaluation.test(self.candidate)

    @cached_property
    def metrics(self) -> Metrics:
        return self.test.metrics(self.rule)

    @property
    def lead(self) -> int:
        return _lead(self.evaluation.classes, self.metrics)


def evidence_for(space: Workspace, stored: StoredModel) -> Evidence:
    """A C that has just been picked is shown at once, while its model is still being fitted."""
    evaluation, asked = space.evaluation(stored), space.work.inputs if space.work else ()
    point: Any = asked[1] if asked[:1] == (stored.number,) else stored.point
    return space.jobs.value("evidence", Evidence, stored, evaluation, evaluation.candidate(*point))


def verdict(space: Workspace, evidence: Evidence, t: Translator) -> None:
    card, metrics = evidence.evaluation.card(evidence.candidate, evidence.rule), evidence.metrics
    sentence = t(
        f"check.verdict_{'held_out' if card.held_out else 'cross_validated'}",
        rows=metrics.rows,
        accuracy=metrics.accuracy.value,
        baseline=metrics.baseline,
        found=metrics.per_class[evidence.lead].recall,
        name=t.class_name(evidence.evaluation.classes[evidence.lead]),
    )
    box = {"good": st.success, "fair": st.info, "screen": st.info}.get(card.grade, st.warning)
    offer_retraining(space, t)
    if not learned_rows(space, evidence.stored).is_outdated:
        box(f"**{t.message(card.advice)}** {plain(sentence)}")
    if evidence.stored.number != space.state.in_use:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(t("check.not_in_use", name=t.message(evidence.stored.name))), width="content")
            st.button(t("train.use"), "use", on_click=partial(space.do, models.use, evidence.stored.number))


def against_ratings(space: Workspace, t: Translator) -> tuple[Metrics, int] | None:
    """The matrix of a model that was not trained here. Returns its scores, and the class to lead with."""
    with st.container():
        scored = space.scored()
    rows, names = space.jobs.value("unlearned", unlearned_rows, scored), scored.model.classes
    if not len(rows):
        st.caption(t("check.no_matrix"))
        return None
    verdicts = np.where(scored.verdicts[rows] == NO_OPINION, POSITIVE, scored.verdicts[rows])
    true, said = (
        pd.Categorical(each, names).codes.astype(int) for each in (scored.dataset.ratings[rows], verdicts)
    )
    metrics = measure(true, said, len(names))
    st.markdown(f"**{t('check.matrix_title')}**")
    cell = confusion_matrix(metrics, names, t, "matrix")
    st.caption(t("check.in_use_matrix", rows=len(rows)))
    if cell:
        about = t("check.cell_now", true=t.class_name(names[cell[0]]), said=t.class_name(names[cell[1]]))
        rows_list(space, rows[(true == cell[0]) & (said == cell[1])], t, "cell", about)
    return metrics, _lead(names, metrics)


def _lead(classes: Sequence[str], metrics: Metrics) -> int:
    """The class to speak of first: complaints, or else the rarest."""
    return classes.index(NEGATIVE) if NEGATIVE in classes else int(metrics.confusion.sum(axis=1).argmin())


def pick_c(space: Workspace, evidence: Evidence, t: Translator) -> None:
    settings, c, l1_ratio = evidence.evaluation.settings, evidence.candidate.c, evidence.candidate.l1_ratio
    pick = partial(space.begin, models.choose_c, evidence.stored.number)
    chart(c_curve(evidence.evaluation, evidence.candidate, t), "c-curve")
    look: dict[str, Any] = {
        "options": settings.cs,
        "format_func": "{:g}".format,
        "help": t("check.pick_c_help"),
    }
    stored_control(st.select_slider, t("check.pick_c"), c, "c", lambda c: pick((c, l1_ratio)), **look)
    if len(ratios := L1_RATIOS[settings.penalty]) > 1:
        names = {ratio: t(f"train.penalty_{_PENALTY_OF[ratio]}") for ratio in ratios}
        look = {"options": ratios, "format_func": names.get, "horizontal": True}
        stored_control(
            st.radio, t("train.penalty"), l1_ratio, "penalty", lambda ratio: pick((c, ratio)), **look
        )


def decide(space: Workspace, evidence: Evidence, t: Translator) -> None:
    """The threshold and the band to check by hand, judged on out-of-fold scores."""
    rule, policy, choosing = (
        evidence.rule,
        evidence.stored.policy,
        evidence.evaluation.out_of_fold(evidence.candidate),
    )
    change = partial(space.do, models.decide, evidence.stored.number)

    def ask(widget: Widget, label: str, name: str, value: object, **look: Any) -> None:
        stored_control(widget, plain(label), value, name, lambda value: change(**{name: value}), **look)

    controls, picture = st.columns([2, 3], gap="large")
    with controls:
        if isinstance(rule, TwoClassRule):
            no, yes = map(t.class_name, choosing.classes)
            ways = {False: t("evaluation.way_slider"), True: t("evaluation.way_costs")}
            look: dict[str, Any] = {"options": ways, "format_func": ways.get, "horizontal": True}
            ask(
                st.radio,
                t("evaluation.way"),
                "by_costs",
                policy.by_costs,
                label_visibility="collapsed",
                **look,
            )
            if policy.by_costs:
                look = {"min_value": 0.0, "step": 1.0, "format": "%g", "help": t("evaluation.cost_help")}
                with st.container(horizontal=True, vertical_alignment="bottom"):
                    for name, true, said in (
                        ("false_positive_cost", no, yes),
                        ("false_negative_cost", yes, no),
                    ):
                        label = t("evaluation.cost", true=true, predicted=said)
                        ask(st.number_input, label, name, getattr(policy, name), **look)
                st.caption(plain(t("evaluation.cheapest", name=yes, threshold=rule.decision.threshold)))
            else:
                label, about = t("evaluation.slider", name=yes), t("evaluation.slider_help")
                ask(st.slider, label, "threshold", rule.decision.threshold, help=about, **_PROBABILITY)
            band = rule.decision.doubt_low, rule.decision.doubt_high
            ask(st.slider, t("check.band"), "band", band, **_PROBABILITY)
            with picture:
                p = choosing.probabilities[:, 1]
                chart(
                    figures.score_histogram(choosing.labels, p, choosing.classes, rule.decision, t),
                    "histogram",
                )
        else:
            ask(st.slider, t("check.least_sure"), "sure", rule.sure, **_PROBABILITY)
        st.write(_band_sentence(choosing, rule, t))
        st.caption(t("check.choices_note"))
        if policy != Policy():
            st.button(t("check.suggested"), "suggested", on_click=partial(change, **vars(Policy())))


def _band_sentence(predictions: Predictions, rule: Rule, t: Translator) -> str:
    doubtful = rule.doubtful(predictions.probabilities)
    if doubtful.all():
        return t("check.band_everything")
    right = (rule.predictions(predictions.probabilities) == predictions.labels)[~doubtful]
    return t("check.band_outcome", inside=doubtful.mean(), accuracy=proportion(right.sum(), len(right)).value)


def show_curves(evidence: Evidence, t: Translator) -> None:
    test, rule, names = evidence.test, evidence.rule, evidence.evaluation.classes
    focus = session_control(
        st.selectbox,
        t("check.curves_of"),
        key=f"curves-{len(names)}",
        default=evidence.lead,
        options=range(len(names)),
        format_func=lambda place: t.class_name(names[place]),
        width=260,
    )
    labels, p = (test.labels == focus).astype(int), test.probabilities[:, focus]
    threshold = abs(1 - focus - rule.decision.threshold) if isinstance(rule, TwoClassRule) else None
    pictures = {
        "roc": figures.roc_figure(curves.roc(labels, p), t, threshold),
        "precision_recall": figures.precision_recall_figure(curves.precision_recall(labels, p), t, threshold),
        "calibration": figures.calibration_figure(curves.calibration(labels, p), t),
    }
    for column, (name, figure) in zip(st.columns(len(pictures)), pictures.items(), strict=True):
        with column:
            chart(figure, name)
            st.caption(t(f"check.{name}"))


def show_cell(space: Workspace, evidence: Evidence, cell: tuple[int, int], t: Translator) -> None:
    prints, behind = evidence.evaluation.fingerprints, evidence.test.cell(evidence.rule, *cell)
    rows = learned_rows(space, evidence.stored).rows[
        pd.Index(prints).get_indexer(pd.Index(behind.fingerprints))
    ]
    here, (true, said) = rows >= 0, (t.class_name(behind.classes[place]) for place in cell)
    notes = [
        t("check.in_test", name=said, p=shown_probability(p)) for p in behind.probabilities[here, cell[1]]
    ]
    about = t("check.cell", true=true, said=said)
    if gone := int((~here).sum()):
        about += t("check.cell_gone", gone=gone, count=len(rows))
    rows_list(space, rows[here], t, "cell", about, notes=notes)
    st.caption(t("check.cell_note"))
