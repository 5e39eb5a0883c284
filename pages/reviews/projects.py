import streamlit as st

from lrcore.reviews.project import samples, shelf
from lrcore.ui.access import has_key
from lrcore.ui.language import translator
from lrcore.ui.reviews.loading import receive_files
from lrcore.ui.reviews.shelf import project_row, sample_row
from lrcore.ui.reviews.workspace import refusal
from lrcore.ui.text import notice

t = translator()
st.title(t("projects.title"))
st.caption(t("projects.purpose"))
receive_files(t)
if message := refusal():
    notice(message, t, st.error)

if not has_key():
    st.info(t("projects.needs_key"), icon=":material/lock:")
elif entries := shelf.entries():
    st.subheader(t("projects.yours"))
    for entry in entries:
        project_row(entry, t)

st.subheader(t("projects.samples"))
for column, name in zip(st.columns(len(samples.SAMPLES)), samples.SAMPLES, strict=True):
    with column:
        sample_row(name, t)
