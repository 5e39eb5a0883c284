import streamlit as st

from lrcore.ui.language import translator
from lrcore.ui.reviews import teaching
from lrcore.ui.reviews.frame import begin_page

t = translator()
space = begin_page(t)
with st.container():
    analysis = space.analysis()

review, results = st.columns(2, gap="large")
with review:
    teaching.next_review(space, analysis.scored, t)
with results:
    teaching.progress_so_far(space, analysis, t)
    teaching.learning(space, analysis.scored, t)
