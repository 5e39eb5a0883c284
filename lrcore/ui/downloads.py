"""The one way a file is downloaded.

`build` and `write` run only after a click, in a thread of their own, so they may not use Streamlit or the
session's state. Other keywords go to the button.
"""

import io
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any, BinaryIO

import pandas as pd
import streamlit as st

from lrcore.messages import Progress, no_progress, stage
from lrcore.saving import safe_file_name
from lrcore.tables.write.csv_writer import write_csv
from lrcore.tables.write.excel_writer import write_xlsx
from lrcore.ui.jobs import jobs
from lrcore.ui.language import translator
from lrcore.ui.text import refusals_shown

Sheets = Mapping[str, pd.DataFrame]
_ICON = ":material/download:"
# Windows' own table of types is whatever the installed programs made of it.
_TYPES = {
    ".csv": "text/csv",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".html": "text/html",
    ".png": "image/png",
    ".pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
    ".py": "text/x-python",
    ".svg": "image/svg+xml",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


def download(label: str, file_name: str, build: Callable[[], bytes | str], key: str, **look: Any) -> None:
    """For a file that takes a few seconds at most."""
    st.download_button(
        label,
        build,
        file_name=safe_file_name(file_name),
        mime=_TYPES.get(PurePath(file_name).suffix, "application/octet-stream"),
        key=key,
        on_click="ignore",
        icon=_ICON,
        **look,
    )


def download_large(
    label: str,
    file_name: str,
    write: Callable[[BinaryIO, Progress], object],
    key: str,
    inputs: object,
    **look: Any,
) -> None:
    """One click prepares the file, with progress, and another saves it. It is kept until `inputs` change.

    Streamlit shows nothing while it waits for a plain download, and gives up after three minutes.
    """
    t, name, wanted = translator(), f"download-{key}", (inputs, file_name)
    if name in jobs() and jobs()[name].inputs != (wanted,):
        jobs().drop(name)
    place = st.empty()
    if name in jobs() or place.button(label, key=f"{key}-prepare", icon=_ICON, **look):
        job = jobs().start(name, lambda _, progress: _written(write, progress), wanted)
        with place, refusals_shown(t):
            content = job.result()
            download(
                t("writing.ready", label=label), file_name, lambda: content, key, **look | {"type": "primary"}
            )


def download_table(
    label: str,
    file_name: str,
    build: Callable[[Progress], Sheets],
    key: str,
    inputs: object = None,
    large: bool = False,
    **look: Any,
) -> None:
    """`build` gives the sheets by name. A name that ends in .csv gets the first; any other is a workbook."""

    def write(file: BinaryIO, progress: Progress) -> None:
        sheets = build(stage(progress, 0, 0.7))
        if file_name.endswith(".csv"):
            write_csv(next(iter(sheets.values())), file, stage(progress, 0.7, 1))
        else:
            write_xlsx(sheets, file, stage(progress, 0.7, 1))

    if large:
        download_large(label, file_name, write, key, inputs, **look)
    else:
        download(label, file_name, lambda: _written(write, no_progress), key, **look)


def _written(write: Callable[[BinaryIO, Progress], object], progress: Progress) -> bytes:
    file = io.BytesIO()
    write(file, progress)
    return file.getvalue()
