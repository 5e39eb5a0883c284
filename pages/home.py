import streamlit as st

from lrcore.sentiment.starter import starter_model
from lrcore.ui.home import card
from lrcore.ui.jobs import jobs
from lrcore.ui.language import translator
from lrcore.ui.reviews.live_box import live_box

t = translator()
examples = t("home.examples").split("|")
sample = {"project": "sample-reviews"}

st.title(t("home.title"))
box = st.container(key="home-box")

# The ways in are drawn first, so that they work while the starter model trains.
with st.container(horizontal=True, key="home-views"):
    card("descent", "playground", t)
    card("c_curve", "check", t, sample)
    card("matrix", "check", t, sample)
with st.container(horizontal=True, key="home-ways"):
    card("learn", "course", t)
    card("reviews", "projects", t)
    card("tables", "factors", t)
st.caption(t("home.starter"))

with box:
    live_box(jobs().start("starter", starter_model).result(), t, "home", examples[0], examples)
