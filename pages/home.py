import streamlit as st

from lrcore.course.explore.corpus import EXAMPLES
from lrcore.sentiment.starter import starter_model
from lrcore.ui.home import card
from lrcore.ui.jobs import jobs
from lrcore.ui.language import translator
from lrcore.ui.manual import GUIDES
from lrcore.ui.navigation import page
from lrcore.ui.reviews.frame import go_to
from lrcore.ui.reviews.live_box import live_box

t = translator()
examples = t("home.examples").split("|")

# The ways in are drawn first, so that they work while the starter model trains.
with st.container(horizontal=True, vertical_alignment="center"):
    st.title(t("home.explore"), width="content")
    go_to("explore", t("home.open"), t)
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
with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown(t("home.guides"), width="content")
    for role, guide in GUIDES.items():
        st.page_link(page("help", t), label=f"{t(f'home.guide_{role}')} →", query_params={"page": guide})
st.caption(t("home.starter"))

with box:
    live_box(jobs().start("starter", starter_model).result(), t, "home", examples[0], examples)
