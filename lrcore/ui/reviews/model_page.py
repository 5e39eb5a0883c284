"""The model's one page: how good it is, how it reads words, and the project's other models."""

from typing import Literal, NoReturn

import streamlit as st

from lrcore.i18n import Translator
from lrcore.reviews.project import models, samples
from lrcore.reviews.project.records import StoredModel
from lrcore.ui.controls import session_control
from lrcore.ui.evaluation import confusion_matrix, metric_row, per_class_table
from lrcore.ui.language import translator
from lrcore.ui.navigation import page
from lrcore.ui.reviews import evidence as show
from lrcore.ui.reviews.frame import address
from lrcore.ui.reviews.live_box import live_box
from lrcore.ui.reviews.models import model_row, open_model, settings_form, train_button
from lrcore.ui.reviews.words import strongest_words, word_reviews
from lrcore.ui.reviews.workspace import Workspace

PART = "part"  # the key in the address that names the part to draw first


def forward_to(part: Literal["words", "models"]) -> NoReturn:
    query = {key: value for key, value in st.query_params.items() if key != "lang"}
    st.switch_page(page("check", translator()), query_params=query | {PART: part})


def train_sample(space: Workspace) -> None:
    """The starter has learned the built-in reviews, so only a training can test anything on them."""
    is_untrained = space.project.id == samples.REVIEWS and not (space.state.evaluated or space.work)
    # A training that was stopped stays stopped.
    if is_untrained and PART not in st.query_params and not st.session_state.get("trained-sample"):
        st.session_state["trained-sample"] = True
        space.begin(models.train, None)
        st.rerun()


def evidence(space: Workspace, t: Translator) -> None:
    if stored := space.state.evaluated:
        _trained(space, stored, t)
        return
    curve, matrix = st.columns(2, gap="large")
    with curve:
        st.markdown(f"**{t('check.c_title')}**")
        _training(space, t("check.train_first"), t)
    with matrix:
        tested = show.against_ratings(space, t)
    if tested:
        metric_row(tested[0], t, space.model().classes, tested[1])


def words(space: Workspace, t: Translator) -> None:
    with st.container():
        model = space.model()
    # Every browser can open the samples, so what is typed beside them stays with the browser.
    project = None if space.is_sample else space.project
    for column, side in zip(st.columns(2, gap="large"), ("first", "second"), strict=True):
        with column:
            live_box(model, t, side, t(f"understand.{side}_wording"), project=project)
    bars, reviews = st.columns(2, gap="large")
    with bars:
        word = strongest_words(space, model, t)
        st.page_link(page("text", t), label=t("understand.lesson"))
    with reviews:
        word_reviews(space, model, word, t)


def kept_models(space: Workspace, t: Translator) -> None:
    listed, training = st.columns([3, 2], gap="large")
    with listed:
        for stored in (*reversed(space.state.models), None):
            model_row(space, stored, t)
        open_model(space, t)
    # Before the first training, the button stands in the place of its curve.
    if space.state.evaluated:
        with training:
            _training(space, t("train.purpose"), t)


def _training(space: Workspace, purpose: str, t: Translator) -> None:
    if train_button(space, t):
        st.caption(purpose)
        with st.expander(t("train.settings"), key="train-settings"):
            settings_form(space, len(space.dataset().usable or ()), t)


def _trained(space: Workspace, stored: StoredModel, t: Translator) -> None:
    with st.container(gap="xsmall"):
        evidence = show.evidence_for(space, stored)
        show.verdict(space, evidence, t)
    names = evidence.evaluation.classes

    curve, matrix = st.columns(2, gap="large")
    with curve:
        st.markdown(f"**{t('check.c_title')}**")
        show.pick_c(space, evidence, t)
    with matrix:
        st.markdown(f"**{t('check.matrix_title')}**")
        cell = confusion_matrix(evidence.metrics, names, t, "matrix")
    with st.container():
        if cell:
            show.show_cell(space, evidence, cell, t)
    metric_row(evidence.metrics, t, names, evidence.lead)

    part = session_control(
        st.segmented_control,
        t("check.more"),
        key="evidence-part",
        default="threshold",
        options=("threshold", "curves", "classes"),
        format_func=lambda name: t(f"check.tab_{name}"),
        required=True,
        label_visibility="collapsed",
    )
    if part == "threshold":
        show.decide(space, evidence, t)
    elif part == "curves":
        show.show_curves(evidence, t)
    else:
        per_class_table(evidence.metrics, names, t)

    with st.container(horizontal=True):
        st.page_link(page("explore", t), label=t("explore.sample"), query_params=address(space))
        for lesson, topic in (("regularisation", "choosing"), ("decisions", "costs")):
            st.page_link(page(lesson, t), label=t(f"check.lesson_{lesson}"), query_params={"topic": topic})
