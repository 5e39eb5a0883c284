import streamlit as st

from lrcore.reviews.findings.record import find
from lrcore.ui.language import translator
from lrcore.ui.reviews import subjects
from lrcore.ui.reviews.frame import begin_page

t = translator()
space = begin_page(t)
with st.container():
    analysis = space.analysis()
findings = find(analysis)

editor, reviews = st.columns(2, gap="large")
with editor:
    with st.container(border=True):
        subject = subjects.choose_subject(space, findings, t)
        subjects.edit_subject(space, findings, subject, t)
    with st.container(border=True):
        subjects.add_subject(space, analysis.scored, t)
with reviews:
    subjects.matching_reviews(space, analysis, subject, t)
