import streamlit as st

from lrcore.reviews.project import models, samples
from lrcore.ui.controls import session_control
from lrcore.ui.evaluation import confusion_matrix, metric_row, per_class_table
from lrcore.ui.language import translator
from lrcore.ui.navigation import page
from lrcore.ui.reviews import evidence as show
from lrcore.ui.reviews.frame import address, begin_page
from lrcore.ui.reviews.models import train_button

t = translator()
space = begin_page(t, samples.REVIEWS)
if not (stored := space.state.evaluated):
    # Opening a sample is asking to see it trained, but a training that was stopped stays stopped.
    if space.is_sample and not space.work and not st.session_state.get(f"trained-{space.project.id}"):
        st.session_state[f"trained-{space.project.id}"] = True
        space.begin(models.train, None)
        st.rerun()
    if train_button(space, t):
        st.caption(t("check.train_first"))
    st.stop()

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
