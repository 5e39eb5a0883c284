import streamlit as st

from lrcore.ui.language import translator
from lrcore.ui.reviews.common import begin_step, choose_model, go_to, source_caption
from lrcore.ui.reviews.live_box import live_box
from lrcore.ui.reviews.words import strongest_words, word_search

t = translator()
space = begin_step(t)
model = choose_model(space, t)

words, search = st.columns(2, gap="large")
with words:
    strongest = strongest_words(space, model, t, count=12, searchable=True)
with search:
    word_search(space, model, t, otherwise=strongest)

st.subheader(t("understand.compare"))
for column, side in zip(st.columns(2, gap="large"), ("first", "second"), strict=True):
    with column:
        live_box(model, t, side, t(f"understand.{side}_wording"))

go_to("score", t("understand.go_score"), t)
source_caption(space, t)
