import streamlit as st

from lrcore.reviews.project import samples
from lrcore.ui.language import translator
from lrcore.ui.reviews import models
from lrcore.ui.reviews.frame import address, begin_page, go_to

t = translator()
space = begin_page(t, samples.REVIEWS)
with st.container():
    models.offer_retraining(space, t)

training, listed = st.columns([2, 3], gap="large")
with training:
    if models.train_button(space, t):
        st.caption(t("train.purpose"))
        with st.expander(t("train.settings"), key="train-settings"):
            models.settings_form(space, len(space.dataset().usable or ()), t)
with listed:
    st.subheader(t("train.models"))
    for stored in (*reversed(space.state.models), None):
        models.model_row(space, stored, t)
    with st.container(horizontal=True, vertical_alignment="center"):
        if space.state.evaluated:
            go_to("check", t("nav.check"), t, address(space))
        models.open_model(space, t)
