import streamlit as st

from lrcore.reviews.project import samples
from lrcore.ui.language import translator
from lrcore.ui.navigation import page
from lrcore.ui.reviews.frame import begin_page
from lrcore.ui.reviews.live_box import live_box
from lrcore.ui.reviews.words import strongest_words, word_search

t = translator()
space = begin_page(t, samples.REVIEWS)
with st.container():
    model = space.model()

words, search = st.columns(2, gap="large")
with words:
    strongest = strongest_words(space, model, t)

st.subheader(t("understand.compare"))
# Every browser can open the samples, so what is typed beside them stays with the browser.
project = None if space.is_sample else space.project
for column, side in zip(st.columns(2, gap="large"), ("first", "second"), strict=True):
    with column:
        live_box(model, t, side, t(f"understand.{side}_wording"), project=project)
st.page_link(page("text", t), label=t("understand.lesson"))

with search:
    word_search(space, model, t, otherwise=strongest)
