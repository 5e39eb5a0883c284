"""The steps of a paper, one at a time. Each shows a section of the Word file."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from lrcore.factors.answer import Results
from lrcore.factors.paper.chapter import chapter
from lrcore.factors.paper.validation import second_table
from lrcore.factors.question import METHODS
from lrcore.factors.report import tables
from lrcore.i18n import Translator
from lrcore.reports.blocks import Block, Figure, Paragraph, Table
from lrcore.ui.charts import chart
from lrcore.ui.factors.files import offer_word, shown_contents, validation_of
from lrcore.ui.factors.labelling import edit_labels
from lrcore.ui.factors.loading import can_be_read, receive_second, remove_second
from lrcore.ui.factors.study import Study
from lrcore.ui.factors.views import show_advice, summary_and_unit
from lrcore.ui.text import plain, refusals_shown

HERE = Path(__file__).parent
STEPS = ("labels", "baseline", "selection", "ratios", "coefficients", "validation", "nomogram", "methods")

_three_lines = st.components.v2.component(
    "paper_table",
    html='<div class="paper"><div class="sheet"></div><button type="button"></button></div>',
    css=(HERE / "paper.css").read_text(encoding="utf-8"),
    js=(HERE / "paper.js").read_text(encoding="utf-8"),
)


def show_paper(study: Study, answer: Results, t: Translator) -> None:
    step = study.choices.paper_step
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap="xsmall"
    ):
        study.choice(
            st.pills,
            t("paper.step"),
            "paper_step",
            options=STEPS,
            format_func=lambda name: t(f"paper.step_{name}"),
            required=True,
            label_visibility="collapsed",
        )
        with st.container(width="content"):
            offer_word(study, answer, t)
    if step in ("labels", "ratios", "coefficients"):
        show_advice(study, answer, t)
    if step == "labels":
        edit_labels(study, answer.original, t)
        return
    if step == "selection":
        ask_selection(study, t)
    elif step in ("ratios", "coefficients"):
        summary_and_unit(study, answer, t)
    blocks = _blocks(study, answer, step, t)
    for place, block in enumerate(blocks):
        _show(block, f"paper-{step}-{place}", t)
    if step == "ratios":
        _show_points(answer, study.choices.per_sd, t)
    elif step == "validation":
        _ask_second(study, answer, t)
    elif not blocks:
        st.caption(t("paper.no_selection" if step == "selection" else "paper.no_nomogram"))


def ask_selection(study: Study, t: Translator) -> None:
    question = study.question
    offered = [
        each for each in METHODS if each != "lasso" or question.kind == "binary" or each == question.selection
    ]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        study.control(
            st.segmented_control,
            t("paper.selection"),
            "selection",
            question.selection,
            lambda method: study.ask(replace(question, selection=method)),
            options=offered,
            format_func=lambda method: t(f"paper.method_{method}"),
            required=True,
        )
        if question.selection in ("unadjusted", "backward"):
            study.control(
                st.number_input,
                t("paper.threshold"),
                "selection_p",
                question.selection_p,
                lambda p: study.ask(replace(question, selection_p=round(p, 6))),
                min_value=0.001,
                max_value=0.999,
                step=0.05,
                format="%g",
                width=170,
            )


def _blocks(study: Study, answer: Results, step: str, t: Translator) -> list[Block]:
    contents = shown_contents(study, answer)
    if step in ("validation", "methods"):
        contents = replace(
            contents, validation=study.jobs.start("validation", validation_of, answer).result()
        )
    inputs = step, answer, contents.per_sd, contents.interaction, contents.second, t
    sections = study.jobs.value("section", lambda *_: chapter(contents, t, step), *inputs)
    blocks = [block for section in sections for block in section.blocks]
    # The forest plot and its sentences are the page's first view.
    return [each for each in blocks if isinstance(each, Table)] if step == "ratios" else blocks


def _show(block: Block, key: str, t: Translator) -> None:
    match block:
        case Paragraph(text, is_formula=True):
            st.code(text, language=None, wrap_lines=True)
        case Paragraph(text):
            st.markdown(plain(text))
        case Table():
            words = {"note": block.note, "copy": t("factors.copy"), "copied": t("factors.copied")}
            _three_lines(key=f"factors-{key}", data={"rows": [block.headings, *block.rows], **words})
        case Figure():
            with st.container(width="stretch" if block.width == 1 else 560):
                st.markdown(f"**{plain(block.caption)}**")
                chart(block.figure, key)
                if block.note:
                    st.caption(plain(block.note))


def _show_points(answer: Results, per_sd: bool, t: Translator) -> None:
    st.dataframe(tables.ratio_table(answer.analysis, per_sd, t), hide_index=True, height="content")
    st.caption(f"{t('factors.table_means')} {t('factors.points_mean')}")
    if answer.design.outcome.kind != "binary":
        st.subheader(t("factor_outcomes.sheet_levels"))
        st.dataframe(tables.level_table(answer.analysis, per_sd, t), hide_index=True, height="content")


def _ask_second(study: Study, answer: Results, t: Translator) -> None:
    if answer.design.outcome.kind != "binary":
        st.caption(t("paper.only_binary"))
    st.markdown(t("paper.second_invite"))
    receive_second(study, t)
    if study.state.second:
        st.button(
            t("factors.remove"),
            "factors-remove-second",
            icon=":material/delete:",
            type="tertiary",
            on_click=remove_second,
            args=(study,),
        )
    if can_be_read(study, "second", t) and (second := study.second):
        st.caption(plain(t("factors.kept", name=second.name, rows=len(second.frame))))
        with refusals_shown(t):
            study.jobs.value("outcomes", second_table, answer.original.design, study.scored(answer, second))
