"""What the factors page finds: the odds ratios, each factor's curve, and the fit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from lrcore.charts.evaluation import roc_figure
from lrcore.evaluation.curves import roc
from lrcore.factors.advice import Advice
from lrcore.factors.answer import Results
from lrcore.factors.charts.curves import calibration_figure, interaction_figure, profile_figure
from lrcore.factors.charts.rows import forest_figure
from lrcore.factors.choices import lost_references
from lrcore.factors.coding import Number
from lrcore.factors.interaction import Interaction
from lrcore.factors.labels import level_names, menu_labels, outcome
from lrcore.factors.profiles import profile
from lrcore.factors.report import sentences, tables
from lrcore.factors.validation import held_out_metrics
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.messages import InputError
from lrcore.ui.charts import chart
from lrcore.ui.controls import Widget
from lrcore.ui.evaluation import confusion_matrix, metric_row
from lrcore.ui.factors.study import Study
from lrcore.ui.text import plain, refusals_shown


def show_advice(study: Study, answer: Results, t: Translator) -> None:
    """What was decided, then what to be careful of, each with its remedy one click away."""
    lost = map(Advice, lost_references(study.choices.question, study.question))
    if not (pieces := [*answer.decisions, *answer.warnings, *lost]):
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
    per_sd = summary_and_unit(study, answer, t)
    interaction, design = shown_interaction(study, answer), answer.design
    for equation in design.outcome.equations:
        forest = forest_figure(answer.analysis, per_sd, t, equation, sentences.varying(answer, interaction))
        chart(forest, f"forest-{equation}" if equation else "forest")
    st.caption(sentences.how_to_read(design, t))
    found = study.jobs.value("sentences", sentences.findings, answer, per_sd, t, interaction)
    st.markdown("\n".join(f"- {plain(sentence)}" for sentence in found))
    st.caption(f"{t('factors.caution')} {t('factors.points_mean')}")


def show_curves(study: Study, answer: Results, t: Translator) -> None:
    analysis, name = answer.analysis, study.shown_factor(answer)
    others = [other for other in analysis.strongest_first if other != name]
    left, right = st.columns(2)
    labels = menu_labels(analysis.strongest_first)
    menu: dict[str, Any] = {"options": list(labels), "format_func": labels.get}
    split = study.choices.split_factor or name

    def show(other: str) -> None:
        study.change(factor=other, split_factor=split if study.choices.split_by else None)

    study.control(left.selectbox, t("factors.factor"), "factor", name, show, **menu)
    if others:
        study.control(
            right.selectbox,
            t("factors.split_by"),
            "split_by",
            study.choices.split_by if split == name and study.choices.split_by in others else "",
            lambda other: study.change(factor=name, split_factor=name, split_by=other or None),
            options=["", *others],
            format_func=lambda other: labels.get(other) or t("factors.no_split"),
        )
    with refusals_shown(t):
        if split == name and (found := study.interaction(answer)):
            choose_level(study, answer, t)
            chart(interaction_figure(found, answer.design, t), "interaction")
            st.markdown(plain(sentences.interaction_verdict(found, t)))
            table = tables.interaction_table(found, analysis, study.choices.per_sd, t)
            st.dataframe(table, hide_index=True)
            st.caption(t("factors.interaction_means"))
            return
    chart(profile_figure(profile(analysis, name), answer.design, t), "curve")
    st.markdown(plain(" ".join(sentences.factor_verdicts(answer, name, t, shown_interaction(study, answer)))))
    _offer_groups(study, answer, name, t)
    st.caption(sentences.curve_means(answer.design, t))


def show_fit(study: Study, answer: Results, t: Translator) -> None:
    design, names = answer.design, level_names(answer.design, t)
    held_out = study.jobs.value("held-out", lambda each: each.held_out, answer)
    threshold, is_binary = study.threshold(answer), design.outcome.kind == "binary"
    metrics, equation = held_out_metrics(held_out, threshold), study.equation(answer)
    st.caption(t("factors.held_out"))
    left, right = st.columns(2, gap="medium")
    with left:
        curve = roc(*held_out.event(design.outcome.events[equation]))
        chart(roc_figure(curve, t, threshold if is_binary else None), "roc")
        if not is_binary:
            st.caption(plain(t("factor_outcomes.roc_of", outcome=outcome(design, t, equation))))
            choose_level(study, answer, t)
    with right:
        confusion_matrix(metrics, names, t, "factors-matrix", clickable=False)
        if is_binary:
            _threshold_controls(study, threshold, names, t)
    metric_row(metrics, t, names)
    chart(calibration_figure(held_out, design, t), "calibration")
    st.subheader(t("factors.whole_model"))
    st.caption(t("factors.in_sample"))
    measures = sentences.fit_measures(answer.analysis, t)
    for column, (name, value, meaning) in zip(st.columns(len(measures)), measures, strict=True):
        column.metric(name, plain(value))
        column.caption(meaning)
    for verdict in sentences.fit_verdicts(answer, t):
        st.markdown(plain(verdict))


def choose_level(study: Study, answer: Results, t: Translator) -> None:
    """Where a view has room for only one level of an unordered outcome."""
    if answer.design.outcome.kind == "unordered":
        levels = answer.design.outcome.levels[1:]
        look: dict[str, Any] = {
            "options": levels,
            "format_func": lambda level: translated(level, t),
            "width": 240,
        }
        study.choice(
            st.selectbox, t("factor_outcomes.level"), "level", value=levels[study.equation(answer)], **look
        )


def shown_interaction(study: Study, answer: Results) -> Interaction | None:
    """If it was refused, its own view says why."""
    with suppress(InputError):
        return study.interaction(answer)
    return None


def summary_and_unit(study: Study, answer: Results, t: Translator) -> bool:
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        st.caption(plain(sentences.row_summary(answer.design, t)), width="content")
        study.choice(st.toggle, t("factors.per_sd"), "per_sd", help=t("factors.per_sd_help"))
    return study.choices.per_sd


def _offer_groups(study: Study, answer: Results, name: str, t: Translator) -> None:
    question, column = study.question, answer.column_name(name)
    if column in question.grouped:
        label, grouped = "factors.ungroup", [each for each in question.grouped if each != column]
    elif isinstance(answer.design.factor(name), Number) and name in answer.straightness:
        label, grouped = "factor_advice.remedy_group", [*question.grouped, column]
    else:
        return

    def regroup() -> None:
        references = {each: levels for each, levels in question.references.items() if each != column}
        study.change(question=replace(question, grouped=grouped, references=references), factor=name)

    st.button(
        t(label),
        "factors-regroup",
        type="primary" if name in answer.misleading else "secondary",
        on_click=regroup,
    )


def _threshold_controls(study: Study, threshold: float, names: Sequence[str], t: Translator) -> None:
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
