"""The views of one answer on the factors page."""

import math

import streamlit as st

from lrcore.evaluation.curves import roc
from lrcore.factors.what_if import Span, possible_values, predict
from lrcore.figures.evaluation import roc_figure
from lrcore.figures.factors import contribution_figure, forest_figure, outcome, strongest_first
from lrcore.i18n import Translator
from lrcore.messages import Message
from lrcore.reports import factors as reports
from lrcore.ui.charts import chart
from lrcore.ui.controls import kept
from lrcore.ui.downloads import download_excel, download_report
from lrcore.ui.evaluation import confusion_matrix, metric_row, threshold_control
from lrcore.ui.factors.question import KEY, Answer, Study
from lrcore.ui.text import notice, plain

_PER_SD = f"{KEY}-per-sd"


def show_ratios(study: Study, answer: Answer, t: Translator) -> None:
    analysis = answer.analysis
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        st.caption(plain(reports.row_summary(analysis, t)), width="content")
        per_sd = kept(
            st.toggle, t("factors.per_sd"), key=_PER_SD, default=True, help=t("factors.per_sd_help")
        )
    chart(forest_figure(analysis, per_sd, t), "forest")
    st.caption(t("factors.how_to_read"))
    sentences = (reports.sentence(effect, analysis, per_sd, t) for effect in strongest_first(analysis))
    st.markdown("\n".join(f"- {plain(sentence)}" for sentence in sentences))
    st.caption(t("factors.caution"))
    st.dataframe(reports.ratio_table(analysis, per_sd, t), hide_index=True, height="content")
    st.caption(f"{t(f'factors.method_{analysis.method}')} {t('factors.table_means')}")


def show_fit(study: Study, answer: Answer, t: Translator) -> None:
    analysis, labels = answer.analysis, answer.analysis.design.y
    names = reports.class_names(analysis, t)
    with st.spinner(t("factors.validating"), show_time=True):
        held_out = answer.held_out
    st.caption(t("factors.held_out"))
    left, right = st.columns(2, gap="medium")
    with right:
        matrix = st.container()
        threshold = study.threshold = threshold_control(labels, held_out, names, t, f"{study.key}-threshold")
    metrics = reports.held_out_metrics(analysis, held_out, threshold)
    with left:
        chart(roc_figure(roc(labels, held_out), t, threshold), "roc")
    with matrix:
        confusion_matrix(metrics, names, t, f"{KEY}-matrix", clickable=False)
    metric_row(metrics, t, names)
    st.subheader(t("factors.whole_model"))
    measures = reports.fit_measures(analysis, t)
    for column, (name, value, meaning) in zip(st.columns(len(measures)), measures, strict=True):
        with column.container(gap=None):
            st.metric(name, plain(value))
            st.caption(meaning)


def show_what_if(study: Study, answer: Answer, t: Translator) -> None:
    analysis = answer.analysis
    form, result = st.columns([1, 2], gap="medium")
    values = possible_values(analysis.design)
    with form.container(height=450 if len(values) > 6 else "content", border=False, gap="xsmall"):
        case = {
            factor: _input(factor, seen, f"{study.key}-case-{study.place(factor)}", t)
            for factor, seen in values.items()
        }
    prediction = predict(analysis, case)
    with result:
        probability = prediction.probability
        shown = (
            "< 0.1%" if probability < 0.001 else "> 99.9%" if probability > 0.999 else f"{probability:.1%}"
        )
        st.metric(plain(t("factors.probability", outcome=outcome(analysis, t))), plain(shown))
        st.progress(probability)
        chart(contribution_figure(prediction, case, t), "contributions")
        st.caption(t("factors.contributions", average=prediction.average_probability))


def offer_downloads(study: Study, answer: Answer, t: Translator) -> None:
    analysis, name = answer.analysis, study.table.name
    per_sd, threshold = st.session_state.get(_PER_SD, True), study.threshold
    file_name = t("factors.file_name", target=analysis.design.target)
    with st.container(horizontal=True, width="content"):
        download_excel(
            "Excel",
            file_name,
            lambda: reports.workbook(analysis, answer.held_out, threshold, t),
            f"{KEY}-excel",
        )
        download_report(
            t("factors.report"),
            file_name,
            lambda: reports.report(name, analysis, per_sd, answer.held_out, threshold, t),
            f"{KEY}-report",
        )


def _input(factor: str, seen: Span | list[str], key: str, t: Translator) -> float | str:
    if not isinstance(seen, Span):
        key = f"{key}-{hash(tuple(seen))}"
        return kept(st.selectbox, plain(factor), key=key, default=seen[0], options=seen)
    step = 10.0 ** math.floor(math.log10((seen.high - seen.low) / 10))
    value = kept(
        st.number_input,
        plain(factor),
        key=key,
        default=seen.median,
        min_value=-1e150,
        max_value=1e150,
        step=max(step, 1.0) if seen.is_whole else step,
        format="%g",
    )
    if not seen.low <= value <= seen.high:
        notice(Message("factors.outside", low=seen.low, high=seen.high), t, st.caption)
    return value
