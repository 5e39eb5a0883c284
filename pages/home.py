import streamlit as st

from lrcore.course.explore.corpus import EXAMPLES
from lrcore.sentiment.starter import starter_model
from lrcore.ui.home import card
from lrcore.ui.jobs import jobs
from lrcore.ui.language import translator
from lrcore.ui.reviews.live_box import live_box

t = translator()
examples = t("home.examples").split("|")

# The ways in are drawn first, so that they work while the starter model trains.
st.title(t("home.explore"))
with st.container(horizontal=True, key="home-views"):
    card("descent", "explore", t)
    card("c_curve", "explore", t, {"c": "0.2"})
    card("matrix", "explore", t, {"cell": "fp"})
    card("live", "explore", t, {"review": EXAMPLES[1]})
box = st.container(key="home-box", gap="xsmall")
box.markdown(f"**{t('home.title')}**")
with st.container(horizontal=True, key="home-ways"):
    card("learn", "course", t)
    card("reviews", "projects", t)
    card("tables", "factors", t)
st.caption(t("home.starter"))

with box:
    live_box(jobs().start("starter", starter_model).result(), t, "home", examples[0], examples)
