import streamlit as st

from lrcore.factors.project import sample_project
from lrcore.factors.sample import SAMPLES
from lrcore.messages import Message
from lrcore.paths import home_folder
from lrcore.projects import listing
from lrcore.projects.migration import migrate
from lrcore.reviews.project import samples
from lrcore.store.documents import PROJECTS
from lrcore.store.sqlite import may_be_shared
from lrcore.ui.access import browser_id, has_key
from lrcore.ui.language import translator
from lrcore.ui.projects import factor_sample_row, project_row, review_sample_row
from lrcore.ui.reviews.frame import go_to
from lrcore.ui.reviews.loading import receive_files
from lrcore.ui.text import notice, show_deferred_refusal

t = translator()
st.title(t("nav.projects"))
st.caption(t("projects.purpose"))
reviews, table = st.columns([2, 1], border=True)
with reviews:
    st.markdown(f"**{t('projects.start_reviews')}**")
    receive_files(t)
with table:
    st.markdown(f"**{t('projects.start_factors')}**")
    go_to("factors", t("nav.factors"), t)
show_deferred_refusal(t)

if not has_key():
    st.info(t("projects.needs_key"), icon=":material/lock:")
else:
    if may_be_shared(home_folder() / PROJECTS):
        notice(Message("projects.shared_folder", folder=str(home_folder())), t)
    for problem in migrate():
        notice(problem, t)
    if entries := listing.entries():
        st.subheader(t("projects.yours"))
    for entry in entries:
        project_row(entry, t)

st.subheader(t("projects.samples"))
for column, name in zip(st.columns(len(samples.SAMPLES)), samples.SAMPLES, strict=True):
    with column:
        review_sample_row(name, t)
for column, name in zip(st.columns(len(SAMPLES)), SAMPLES, strict=True):
    with column:
        factor_sample_row(sample_project(name, browser_id()), name, t)
