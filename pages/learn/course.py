"""The lessons, two routes through them, an index by question, and the student pack."""

import streamlit as st

from lrcore.course.lesson import LESSONS
from lrcore.course.pack import pack
from lrcore.ui import presenter
from lrcore.ui.controls import session_control
from lrcore.ui.downloads import download_large
from lrcore.ui.language import translator
from lrcore.ui.lessons import show_lesson

t = translator()
with st.container(horizontal=True, vertical_alignment="center"):
    st.title(t("nav.course"))
    with st.popover(t("course.choose")):
        st.caption(t("course.about_pack"))
        chosen = [
            name
            for name in LESSONS
            if session_control(st.checkbox, t(f"nav.{name}"), key=f"pack-{name}", default=True)
        ]
    button = st.container(width=330)
    if presenter.is_presenting():
        presenter.switch(t)
        st.space(80)  # for the button, which is fixed in the corner
show_lesson()
# Making the pack waits for its job, so the rest of the page is drawn first.
with button:
    download_large(
        t("course.pack"),
        "logitlab-pack.html",
        lambda file, progress: file.write(pack(chosen, progress).encode()),
        "pack",
        chosen,
        width="stretch",
    )
