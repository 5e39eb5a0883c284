"""Which factors matter: odds ratios for any table."""

import streamlit as st

from lrcore.factors.report.sentences import omissions
from lrcore.ui.factors.asking import ask_question
from lrcore.ui.factors.data import show_data
from lrcore.ui.factors.files import offer_downloads
from lrcore.ui.factors.loading import choose_study
from lrcore.ui.factors.paper import ask_selection, show_paper
from lrcore.ui.factors.predicting import show_predictions
from lrcore.ui.factors.views import show_curves, show_fit, show_ratios
from lrcore.ui.language import translator
from lrcore.ui.navigation import page
from lrcore.ui.text import plain, refusals_shown

VIEWS = {
    "ratios": show_ratios,
    "curves": show_curves,
    "paper": show_paper,
    "fit": show_fit,
    "predict": show_predictions,
}

t = translator()
controls, results = st.columns([3, 7], gap="medium")
with controls:
    st.title(t("nav.factors"))
    study = choose_study(t)

answer = None
with results:
    toolbar = st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall")
    study.choice(
        toolbar.segmented_control,
        t("factors.view"),
        "view",
        options=(*VIEWS, "data"),
        format_func=lambda name: t(f"factors.view_{name}"),
        required=True,
        label_visibility="collapsed",
    )
    with refusals_shown(t):
        answer = study.answer()
    if study.has_outcome:
        with controls:
            ask_question(study, answer, t)
    if answer and study.choices.view in VIEWS:
        VIEWS[study.choices.view](study, answer, t)
    else:
        if not answer and study.has_outcome and study.question.selection != "none":
            ask_selection(study, t)
        show_data(study, t)

if answer:
    with toolbar:
        offer_downloads(study, answer, t)
    for note in (*map(t.message, answer.reading_notes), *omissions(answer, t)):
        controls.caption(plain(note))
    controls.page_link(page("uncertainty", t), label=t("lesson_uncertainty.invitation"))
