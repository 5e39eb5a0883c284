"""What several of the steps show."""

import streamlit as st

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.sentiment.model import Model
from lrcore.sentiment.storage import read_model
from lrcore.sentiment.training import require_trainable
from lrcore.ui.navigation import current_page, page, steps
from lrcore.ui.reviews.workspace import Workspace, workspace
from lrcore.ui.text import notice, plain


def begin_step(t: Translator) -> Workspace:
    steps(t)
    st.caption(t(f"{current_page()}.purpose"))
    return workspace()


def require_ratings(space: Workspace, t: Translator) -> None:
    """Ends the page with the way onward if these reviews cannot be learned from."""
    try:
        if space.dataset.reviews is None:
            raise InputError("train.unrated")
        require_trainable(space.dataset.reviews)
    except InputError as error:
        notice(error, t, st.info)
        go_to("score", t("train.go_score"), t)
        st.stop()


def go_to(name: str, label: str, t: Translator) -> None:
    """The page's main way onward."""
    with st.container(key=f"onward-{name}", width="content"):
        st.page_link(page(name, t), label=f"{label} →")


def choose_model(space: Workspace, t: Translator) -> Model:
    def prefer() -> None:
        space.preferred = st.session_state[key]

    names = space.model_names()
    key = f"model-{t.lang}"
    st.session_state[key] = space.model_name()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            t("understand.model"),
            names,
            format_func=lambda name: t(f"understand.model_{name}"),
            key=key,
            on_change=prefer,
            required=True,
            label_visibility="collapsed",
        )
        with st.popover(t("understand.open_model"), type="tertiary"):
            st.file_uploader(t("understand.model_file"), key="model-file", on_change=_open_model)
    if refusal := st.session_state.pop("model-refusal", None):
        notice(refusal, t, st.error)
    return space.model()


def source_caption(space: Workspace, t: Translator) -> None:
    st.caption(plain(t("load.in_use", name=space.loaded.table.name) if space.loaded else t("load.builtin")))


def _open_model() -> None:
    if file := st.session_state["model-file"]:
        try:
            workspace().others["saved"] = read_model(file.getvalue())
            workspace().preferred = "saved"
        except InputError as error:
            st.session_state["model-refusal"] = error.as_message()
