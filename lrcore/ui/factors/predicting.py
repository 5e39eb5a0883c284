"""The model put to use: on one imagined case, or on every row of a table."""

import math

import numpy as np
import streamlit as st

from lrcore.evaluation.decisions import shown_probability
from lrcore.factors.answer import Results
from lrcore.factors.charts.rows import contribution_figure
from lrcore.factors.coding import Category, Factor
from lrcore.factors.labels import outcome
from lrcore.factors.report.tables import ranked_table
from lrcore.factors.what_if import predict
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.messages import Message
from lrcore.ui.charts import chart
from lrcore.ui.downloads import download_table
from lrcore.ui.factors.loading import can_be_read, receive_second, remove_second
from lrcore.ui.factors.study import Study
from lrcore.ui.text import notice, plain, refusals_shown

ROWS_SHOWN = 200
LARGE = 200_000  # cells


def show_predictions(study: Study, answer: Results, t: Translator) -> None:
    study.choice(
        st.radio,
        t("factors.view_predict"),
        "predicting",
        options=("case", "table"),
        format_func=lambda name: t(f"factors.predict_{name}"),
        horizontal=True,
        label_visibility="collapsed",
    )
    with refusals_shown(t):
        (_show_case if study.choices.predicting == "case" else _show_ranking)(study, answer, t)


def _show_case(study: Study, answer: Results, t: Translator) -> None:
    form, result = st.columns([1, 2], gap="medium")
    factors = answer.design.factors
    with form.container(height=450 if len(factors) > 6 else "content", border=False, gap="xsmall"):
        case = {factor.name: _input(study, factor, t) for factor in factors}
    prediction = predict(answer.analysis, case)
    with result:
        label = t("factors.probability", outcome=outcome(answer.design, t))
        st.metric(plain(label), plain(shown_probability(prediction.probability)))
        st.progress(prediction.probability)
        chart(contribution_figure(prediction, case, t), "contributions")
        st.caption(t("factors.contributions", average=prediction.average_probability))


def _input(study: Study, factor: Factor, t: Translator) -> float | str:
    def change(value: float | str) -> None:
        study.change(case=study.choices.case | {factor.name: value})

    given, label = study.choices.case.get(factor.name), plain(factor.name)
    name = f"case-{list(study.columns).index(factor.name)}"
    if isinstance(factor, Category):
        level = str(given) if given in factor.levels else factor.levels[0]
        look = {"options": factor.levels, "format_func": lambda each: translated(each, t)}
        study.control(st.selectbox, label, f"{name}-level", level, change, **look)
        return level
    low, high = float(np.nanmin(factor.values)), float(np.nanmax(factor.values))
    step = 10.0 ** math.floor(math.log10((high - low) / 10))
    step = step if np.nanmax(factor.values % 1) else max(step, 1.0)
    value = given if isinstance(given, float) else factor.median
    study.control(
        st.number_input, label, name, value, change, min_value=-1e150, max_value=1e150, step=step, format="%g"
    )
    if not low <= value <= high:
        notice(Message("factors.outside", low=low, high=high), t, st.caption)
    return value


def _show_ranking(study: Study, answer: Results, t: Translator) -> None:
    receive_second(study, t)
    bar = st.container(horizontal=True, vertical_alignment="center")
    about = bar.empty()
    if study.state.second:
        bar.button(
            t("factors.remove"),
            "factors-remove-second",
            icon=":material/delete:",
            type="tertiary",
            on_click=remove_second,
            args=(study,),
        )
    if not can_be_read(study, "second", t):
        return
    second = study.second
    about.caption(
        plain(
            t("factors.kept", name=second.name, rows=len(second.frame)) if second else t("factors.own_rows")
        )
    )
    scored = study.scored(answer, second or study.table)
    with bar:
        download_table(
            t("factors.download_ranked"),
            t("factors.ranked_name", target=answer.design.outcome.column.name) + ".xlsx",
            lambda _: {t("factors.sheet_ranked"): ranked_table(scored, answer.design, t)},
            "factors-ranked",
            inputs=scored,
            large=scored.table.frame.size > LARGE,
        )
    if scored.notes:
        st.caption(t("factors.rows_with_notes", rows=len(scored.notes)))
    top = ranked_table(scored, answer.design, t, ROWS_SHOWN)
    probability, note = top.columns[1:3]
    bars = st.column_config.ProgressColumn(t("factors.chance"), format="percent", min_value=0, max_value=1)
    shown = top if top[note].any() else top.drop(columns=note)
    st.dataframe(
        shown.round({probability: 3}),
        hide_index=True,
        column_config={probability: bars, note: {"width": "medium"}},
    )
