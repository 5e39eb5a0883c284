"""Which factors matter: odds ratios for any table."""

import streamlit as st

from lrcore.reports.factors import omissions
from lrcore.ui.controls import kept
from lrcore.ui.factors.question import ask_question, choose_table, show_table
from lrcore.ui.factors.views import offer_downloads, show_fit, show_ratios, show_what_if
from lrcore.ui.language import translator
from lrcore.ui.text import notice, plain, refusals_shown

VIEWS = {"ratios": show_ratios, "fit": show_fit, "what_if": show_what_if}

t = translator()
controls, results = st.columns([3, 7], gap="medium")
with controls:
    st.title(t("nav.factors"))
    study = choose_table(t)

answer = None
with results:
    toolbar = st.container(horizontal=True, horizontal_alignment="distribute")
    with refusals_shown(t):
        with controls:
            question = ask_question(study, t)
        answer = study.answer(question, t)

    view = kept(
        toolbar.segmented_control,
        t("factors.view"),
        key="factors-view",
        default="ratios",
        options=(*VIEWS, "table"),
        format_func=lambda name: t(f"factors.view_{name}"),
        required=True,
        label_visibility="collapsed",
    )
    if answer is None or view == "table":
        show_table(study, t)
    else:
        for warning in answer.analysis.warnings:
            notice(warning, t)
        VIEWS[view](study, answer, t)

if answer:
    with toolbar:
        offer_downloads(study, answer, t)
    for omission in omissions(answer.analysis, t):
        controls.caption(plain(omission))
