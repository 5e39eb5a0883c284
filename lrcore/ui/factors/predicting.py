"""The model put to use: on one imagined case, or on every row of a table."""

import math

import numpy as np
import streamlit as st

from lrcore.evaluation.decisions import shown_probability
from lrcore.factors.answer import Results
from lrcore.factors.charts.rows import chances_figure, contribution_figure
from lrcore.factors.coding import Category, Factor
from lrcore.factors.labels import odds_of, outcome
from lrcore.factors.report.tables import ranked_table, readable
from lrcore.factors.what_if import predict
from lrcore.i18n import Translator
from lrcore.i18n.levels import translated
from lrcore.messages import Message
from lrcore.tables.names import unused_name
from lrcore.ui.charts import chart
from lrcore.ui.downloads import download_table
from lrcore.ui.factors.loading import can_be_read, receive_second, remove_second
from lrcore.ui.factors.study import Study
from lrcore.ui.factors.views import choose_level
from lrcore.ui.text import notice, plain, refusals_shown

ROWS_SHOWN = 200
LARGE = 200_000  # cells


def show_predictions(study: Study, answer: Results, t: Translator) -> None:
    study.choice(
        st.radio,
        t("factors.view_predict"),
        "predicting",
        options=("case", "table"),
        format_func=lambda name: t(f"factor_predict.predict_{name}"),
        horizontal=True,
        label_visibility="collapsed",
    )
    with refusals_shown(t):
        (_show_case if study.choices.predicting == "case" else _show_ranking)(study, answer, t)


def _show_case(study: Study, answer: Results, t: Translator) -> None:
    form, result = st.columns([1, 2], gap="medium")
    factors = answer.design.factors
    with form.container(height=450 if len(factors) > 6 else "content", gap="xsmall"):
        case = {factor.name: _input(study, factor, t) for factor in factors}
    design, equation = answer.design, study.equation(answer)
    prediction = predict(answer.analysis, case, equation)
    names = {"outcome": outcome(design, t, equation), "odds_of": odds_of(design, t, equation)}
    with result:
        if is_binary := design.outcome.kind == "binary":
            st.metric(
                plain(t("factor_predict.probability", **names)),
                plain(shown_probability(prediction.probability)),
            )
            st.progress(prediction.probability)
        else:
            chart(chances_figure(prediction, design, t), "chances")
            choose_level(study, answer, t)
        chart(contribution_figure(prediction, case, t), "contributions")
        key = "factor_predict.contributions" if is_binary else "factor_outcomes.contributions"
        st.caption(plain(t(key, average=shown_probability(prediction.average_probability), **names)))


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
        notice(Message("factor_predict.outside", low=low, high=high), t, st.caption)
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
            t("factors.kept", name=second.name, rows=len(second.frame))
            if second
            else t("factor_predict.own_rows")
        )
    )
    choose_level(study, answer, t)
    scored = study.scored(answer, second or study.table)
    with bar:
        download_table(
            t("factor_predict.download_ranked"),
            t("factor_predict.ranked_name", target=answer.design.outcome.column.name) + ".xlsx",
            lambda _: {t("factors.sheet_ranked"): ranked_table(scored, answer.design, t)},
            "factors-ranked",
            inputs=scored,
            large=scored.table.frame.size > LARGE,
        )
    if scored.notes:
        st.caption(t("factor_predict.rows_with_notes", rows=len(scored.notes)))
    top = ranked_table(scored, answer.design, t, ROWS_SHOWN)
    probability, note = top.columns[1:3]
    shown = readable(top if top[note].any() else top.drop(columns=note))
    # Each level's own probability goes last, so that the table's columns stay in sight.
    by_level = top.select_dtypes(float).columns[2:]
    shown = shown[[*shown.columns.drop(by_level), *by_level]]
    # The bar shows no figure of its own: it would round to 100%, and no model is certain.
    bar_name = unused_name(" ", shown.columns)
    shown.insert(2, bar_name, top[probability])
    bars = st.column_config.ProgressColumn("", format=" ", min_value=0, max_value=1, width="small")
    st.dataframe(shown, hide_index=True, column_config={bar_name: bars, note: {"width": "medium"}})
