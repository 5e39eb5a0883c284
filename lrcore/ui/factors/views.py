"""What the factors page finds: the odds ratios, each factor's curve, the table for a paper, and the fit."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from lrcore.charts.evaluation import roc_figure
from lrcore.evaluation.curves import roc
from lrcore.factors.answer import Results
from lrcore.factors.charts.curves import calibration_figure, interaction_figure, profile_figure
from lrcore.factors.charts.rows import forest_figure
from lrcore.factors.checks import risk_groups
from lrcore.factors.coding import Number
from lrcore.factors.labels import class_names, menu_labels
from lrcore.factors.profiles import profile
from lrcore.factors.report import sentences, tables
from lrcore.factors.report.documents import held_out_metrics
from lrcore.i18n import Translator
from lrcore.ui.charts import chart
from lrcore.ui.controls import Widget
from lrcore.ui.evaluation import confusion_matrix, metric_row
from lrcore.ui.factors.study import Study
from lrcore.ui.text import plain, refusals_shown

HERE = Path(__file__).parent

_paper = st.components.v2.component(
    "paper_table",
    html='<div class="paper"><div class="sheet"></div><button type="button"></button></div>',
    css=(HERE / "paper.css").read_text(encoding="utf-8"),
    js=(HERE / "paper.js").read_text(encoding="utf-8"),
)


def show_advice(study: Study, answer: Results, t: Translator) -> None:
    """What was decided, then what to be careful of, each with its remedy one click away."""
    if not (pieces := [*answer.decisions, *answer.warnings]):
        return
    box = st.container(border=True, gap="xxsmall")
    for place, advice in enumerate(pieces):
        icon = ":blue[:material/info:]" if place < len(answer.decisions) else ":orange[:material/warning:]"
        words, action = (
            box.columns([4, 1], gap="xsmall", vertical_alignment="center") if advice.remedy else (box, box)
        )
        words.markdown(f"{icon} :small[{plain(sentences.say(advice.message, t))}]")
        if remedy := advice.remedy:
            label = sentences.remedy_label(remedy, t)
            action.button(
                label, f"factors-remedy-{place}", on_click=study.ask, args=[remedy.question], width="stretch"
            )


def show_ratios(study: Study, answer: Results, t: Translator) -> None:
    show_advice(study, answer, t)
    per_sd = _summary_and_unit(study, answer, t)
    chart(forest_figure(answer.analysis, per_sd, t), "forest")
    st.caption(t("factors.how_to_read"))
    found = study.jobs.value("sentences", sentences.findings, answer, per_sd, t)
    st.markdown("\n".join(f"- {plain(sentence)}" for sentence in found))
    st.caption(f"{t('factors.caution')} {t('factors.points_mean')}")


def show_curves(study: Study, answer: Results, t: Translator) -> None:
    analysis, name = answer.analysis, study.shown_factor(answer)
    others = [other for other in analysis.strongest_first if other != name]
    left, right = st.columns(2)
    labels = menu_labels(analysis.strongest_first)
    menu: dict[str, Any] = {"options": list(labels), "format_func": labels.get}
    study.choice(left.selectbox, t("factors.factor"), "factor", value=name, **menu)
    if others:
        study.control(
            right.selectbox,
            t("factors.split_by"),
            "split_by",
            study.choices.split_by if study.choices.split_by in others else "",
            lambda other: study.change(factor=name, split_by=other or None),
            options=["", *others],
            format_func=lambda other: labels.get(other) or t("factors.no_split"),
        )
    with refusals_shown(t):
        if found := study.interaction(answer):
            chart(interaction_figure(found, answer.design, t), "interaction")
            st.markdown(plain(sentences.interaction_verdict(found, t)))
            table = tables.interaction_table(found, analysis, study.choices.per_sd, t)
            st.dataframe(table, hide_index=True)
            st.caption(t("factors.interaction_means"))
            return
    chart(profile_figure(profile(analysis, name), answer.design, t), "curve")
    st.markdown(plain(" ".join(sentences.factor_verdicts(answer, name, t))))
    _offer_groups(study, answer, name, t)
    st.caption(t("factors.curve_means"))


def show_paper(study: Study, answer: Results, t: Translator) -> None:
    show_advice(study, answer, t)
    analysis, per_sd = answer.analysis, _summary_and_unit(study, answer, t)
    table = study.jobs.value("paper", tables.paper_table, analysis, per_sd, t)
    data = {
        "rows": [list(table.columns), *table.to_numpy().tolist()],
        "note": tables.paper_note(analysis, t),
        "copy": t("factors.copy"),
        "copied": t("factors.copied"),
    }
    _paper(key="factors-paper", data=data)
    st.dataframe(tables.ratio_table(analysis, per_sd, t), hide_index=True, height="content")
    st.caption(f"{t('factors.table_means')} {t('factors.points_mean')}")


def show_fit(study: Study, answer: Results, t: Translator) -> None:
    analysis, names = answer.analysis, class_names(answer.design, t)
    held_out = study.jobs.value("held-out", lambda each: each.held_out, answer)
    threshold = study.threshold(answer)
    metrics = held_out_metrics(held_out, threshold)
    st.caption(t("factors.held_out"))
    left, right = st.columns(2, gap="medium")
    with left:
        chart(roc_figure(roc(held_out.y, held_out.probabilities), t, threshold), "roc")
    with right:
        confusion_matrix(metrics, names, t, "factors-matrix", clickable=False)
        _threshold_controls(study, threshold, names, t)
    metric_row(metrics, t, names)
    st.subheader(t("factors.whole_model"))
    left, right = st.columns([3, 2], gap="medium")
    with left:
        chart(calibration_figure(risk_groups(analysis), t), "calibration")
        st.caption(plain(sentences.calibration_verdict(analysis, t)))
    for name, value, meaning in sentences.fit_measures(analysis, t):
        with right.container(gap=None):
            st.metric(name, plain(value))
            st.caption(meaning)


def _summary_and_unit(study: Study, answer: Results, t: Translator) -> bool:
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        st.caption(plain(sentences.row_summary(answer.design, t)), width="content")
        study.choice(st.toggle, t("factors.per_sd"), "per_sd", help=t("factors.per_sd_help"))
    return study.choices.per_sd


def _offer_groups(study: Study, answer: Results, name: str, t: Translator) -> None:
    question = study.question
    if name in question.grouped:
        label, grouped = "factors.ungroup", [each for each in question.grouped if each != name]
    elif isinstance(answer.design.factor(name), Number) and name in answer.straightness:
        label, grouped = "factors.remedy_group", [*question.grouped, name]
    else:
        return

    def regroup() -> None:
        references = {each: levels for each, levels in question.references.items() if each != name}
        study.change(question=replace(question, grouped=grouped, references=references), factor=name)

    st.button(
        t(label),
        "factors-regroup",
        type="primary" if name in answer.misleading else "secondary",
        on_click=regroup,
    )


def _threshold_controls(study: Study, threshold: float, names: tuple[str, str], t: Translator) -> None:
    chosen, (no, yes) = study.choices.threshold, names

    def control(widget: Widget, label: str, name: str, **look: Any) -> None:
        def change(value: Any) -> None:
            study.change(threshold=replace(chosen, **{name: value}))

        study.control(widget, plain(label), f"threshold-{name}", getattr(chosen, name), change, **look)

    ways = {"options": ("slider", "costs"), "format_func": lambda way: t(f"evaluation.way_{way}")}
    control(st.radio, t("evaluation.way"), "way", horizontal=True, label_visibility="collapsed", **ways)
    if chosen.way == "slider":
        slider = partial(st.slider, min_value=0.0, max_value=1.0, step=0.01, help=t("evaluation.slider_help"))
        control(slider, t("evaluation.slider", name=yes), "value")
        return
    box = partial(st.number_input, min_value=0.0, step=1.0, format="%g", help=t("evaluation.cost_help"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        control(box, t("evaluation.cost", true=no, predicted=yes), "false_positive")
        control(box, t("evaluation.cost", true=yes, predicted=no), "false_negative")
    st.caption(plain(t("evaluation.cheapest", name=yes, threshold=threshold)))
