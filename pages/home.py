import streamlit as st

from lrcore.ui.language import translator
from lrcore.ui.reviews.common import go_to
from lrcore.ui.reviews.live_box import live_box
from lrcore.ui.reviews.workspace import workspace

t = translator()
space = workspace()
examples = t("home.examples").split("|")

st.title(t("home.title"))
box = st.container(key="home-box")

# The ways in are drawn first, so that they work while the starter model trains.
ways = {"learn": "playground", "reviews": "load", "tables": "factors"}
for column, (section, first_page) in zip(st.columns(len(ways), border=True), ways.items(), strict=True):
    with column:
        st.subheader(t(f"nav.{section}"))
        st.write(t(f"home.{section}"))
        go_to(first_page, t(f"home.go_{section}"), t)

with box:
    live_box(space.model(), t, "home", examples[0], examples)
st.caption(t(f"home.model_{space.model_name()}"))
