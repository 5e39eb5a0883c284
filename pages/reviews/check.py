import streamlit as st

from lrcore.ui.evaluation import confusion_matrix, metric_row, per_class_table
from lrcore.ui.language import translator
from lrcore.ui.reviews import checking
from lrcore.ui.reviews.common import begin_step, go_to, require_ratings, source_caption
from lrcore.ui.reviews.words import strongest_words

t = translator()
space = begin_step(t)
require_ratings(space, t)
with st.container():
    space.training()

# The controls come first in the script, since everything above them on the page follows their values.
top = st.container()
curve, matrix = st.columns(2, gap="large")
opened, scores = st.container(), st.container()
words, threshold, curves, contradictions = st.tabs(
    [t(f"check.tab_{name}") for name in ("words", "threshold", "curves", "contradictions")]
)
with curve:
    st.markdown(f"**{t('check.c_title')}**")
    checking.pick_c(space, t)
with threshold:
    checking.decide(space, t)
    fit = space.fit()

names = fit.model.classes
with top:
    checking.verdict(fit, t)
    checking.offer_if_unused(space, t)
with matrix:
    st.markdown(f"**{t('check.matrix_title')}**")
    cell = confusion_matrix(fit.metrics, names, t, "matrix")
with opened:
    if cell:
        checking.show_cell(fit, cell, t)
with scores:
    metric_row(fit.metrics, t, names)
    per_class_table(fit.metrics, names, t)
with curves:
    checking.show_curves(fit, t)
with contradictions:
    checking.show_contradictions(fit, t)
go_to("understand", t("check.go_understand"), t)
source_caption(space, t)
with words:
    strongest_words(space, fit.model, t, count=8, searchable=False)
