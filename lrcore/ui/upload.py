"""An uploader whose table outlives reruns, page changes and a later upload that fails."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from lrcore.files.decoding import ENCODINGS
from lrcore.files.reading import read_table
from lrcore.files.sniffing import SEPARATORS
from lrcore.files.table import NO_SEPARATOR, ReadOptions, Source, Table
from lrcore.i18n import Translator
from lrcore.messages import InputError, Message
from lrcore.ui.text import notice

_SEPARATOR_NAMES = dict(
    zip(
        (*SEPARATORS, NO_SEPARATOR),
        ("tab", "semicolon", "bar", "comma", "wide_comma", "space", "no_separator"),
        strict=True,
    )
)


@dataclass
class Upload:
    """The last files that could be read. Their bytes are kept so that they can be read another way."""

    sources: Sequence[Source] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    table: Table | None = None
    refusal: Message | None = None
    undecoded: Sequence[Source] = ()  # new files that another encoding might still open
    pending: tuple[Sequence[Source], ReadOptions] | None = None
    attempts: int = 0

    def ask(self, sources: Sequence[Source], options: ReadOptions = ReadOptions()) -> None:
        """For callbacks. The reading itself waits for the page, which can show that it is busy."""
        self.pending = (sources, options)
        self.attempts += 1

    def read_pending(self) -> None:
        if self.pending:
            self.undecoded = ()
            try:
                self.table = read_table(*self.pending)
                self.sources, self.options = self.pending
                self.refusal = None
            except InputError as error:
                self.refusal = error.as_message()
                if error.code == "files.wrong_encoding" and self.pending[0] is not self.sources:
                    self.undecoded = self.pending[0]
            self.pending = None


def upload_state(key: str) -> Upload:
    upload: Upload = st.session_state.setdefault(f"{key}-upload", Upload())
    return upload


def forget_upload(key: str) -> None:
    st.session_state[f"{key}-upload"] = Upload(attempts=upload_state(key).attempts + 1)


def upload_table(t: Translator, key: str) -> Table | None:
    """Each upload replaces the last, so the widget is renewed: left alone, it would collect files."""
    upload = upload_state(key)
    widget = f"{key}-files-{upload.attempts}"

    def receive() -> None:
        if files := st.session_state[widget]:
            upload.ask([Source(file.name, file.getvalue()) for file in files])
            _release(files)

    st.file_uploader(
        t("upload.label"),
        accept_multiple_files=True,
        key=widget,
        on_change=receive,
        label_visibility="collapsed",
    )
    if upload.pending:
        with st.spinner(t("upload.reading"), show_time=True):
            upload.read_pending()
    if upload.refusal:
        notice(upload.refusal, t, st.error)
    if upload.undecoded:
        name = f"{key}-retry-{upload.attempts}"
        st.selectbox(
            t("upload.other_encoding"),
            ENCODINGS,
            index=None,
            placeholder="",
            key=name,
            on_change=lambda: upload.ask(upload.undecoded, ReadOptions(st.session_state[name])),
        )
    return upload.table


def _release(files: Sequence[UploadedFile]) -> None:
    """Streamlit would keep every file of a replaced widget until the tab closes."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def reading_controls(t: Translator, key: str) -> None:
    """The sheet, header row, encoding and separator that were guessed, each open to change."""
    upload = upload_state(key)
    if upload.table is None:
        return
    layout = upload.table.layout

    def control(widget: Any, option: str, **arguments: Any) -> None:
        name = f"{key}-{option}-{upload.attempts}-{t.lang}"

        def change() -> None:
            value = st.session_state[name]
            changes: dict[str, Any] = {option: tuple(value) if isinstance(value, list) else value}
            upload.ask(upload.sources, replace(upload.options, **changes))

        widget(t(f"upload.{option}"), key=name, on_change=change, **arguments)

    if len(layout.all_sheets) > 1:
        control(st.multiselect, "sheets", options=layout.all_sheets, default=layout.sheets)
    control(st.number_input, "header_row", value=layout.header_row, min_value=0, max_value=10_000)
    if layout.encoding:
        encodings = list(dict.fromkeys((layout.encoding, *ENCODINGS)))
        control(st.selectbox, "encoding", options=encodings)
    if layout.separator is not None:
        control(
            st.selectbox,
            "separator",
            options=list(_SEPARATOR_NAMES),
            index=list(_SEPARATOR_NAMES).index(layout.separator),
            format_func=lambda separator: t(f"upload.{_SEPARATOR_NAMES[separator]}"),
        )
