"""An uploader that hands its files over and keeps none."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lrcore.i18n import Translator
from lrcore.tables.table import Source


def uploader(t: Translator, key: str) -> list[Source] | None:
    """The files that have just been uploaded, on one run only. The caller keeps them."""
    state = st.session_state
    # Left alone, the widget would collect files, so each upload gets a new one.
    uploads = state.setdefault(f"{key}-uploads", 0)
    widget = f"{key}-files-{uploads}"

    def receive() -> None:
        if files := state[widget]:
            state[f"{key}-received"] = [Source(file.name, file.getvalue()) for file in files]
            state[f"{key}-uploads"] = uploads + 1
            _release(files)

    st.file_uploader(
        t("upload.label"),
        accept_multiple_files=True,
        key=widget,
        on_change=receive,
        label_visibility="collapsed",
    )
    received: list[Source] | None = state.pop(f"{key}-received", None)
    return received


def _release(files: Sequence[UploadedFile]) -> None:
    """Streamlit would keep every file of a replaced widget until the tab closes."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
