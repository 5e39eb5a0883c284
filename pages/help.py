"""The three guides, and the reference pages that they link to."""

import streamlit as st

from lrcore.ui.controls import stored_control
from lrcore.ui.language import translator
from lrcore.ui.manual import GUIDES, page_names, show_manual
from lrcore.ui.reviews.frame import go_to

FIRST_PAGES = {"lecturer": "course", "student": "factors", "analyst": "projects"}

t = translator()
name = st.query_params.get("page", "")
if name not in page_names():
    name = GUIDES["lecturer"]
role = next((role for role, guide in GUIDES.items() if guide == name), None)

with st.container(horizontal_alignment="center"), st.container(width=900):
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        stored_control(
            st.segmented_control,
            t("nav.help"),
            role,
            "guide",
            lambda chosen: st.query_params.update(page=GUIDES[chosen]),
            options=list(GUIDES),
            format_func=lambda each: t(f"help.{each}"),
            required=True,
            label_visibility="collapsed",
        )
        if role:
            go_to(FIRST_PAGES[role], t(f"nav.{FIRST_PAGES[role]}"), t)
    show_manual(name, t.lang)
