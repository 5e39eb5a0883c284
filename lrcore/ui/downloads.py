"""The one way a table, a report or a model is downloaded.

`build` runs only on a click, in a thread of its own, so it may not use Streamlit or the session's state.
`name` is the file's name without its suffix. Other keywords go to `st.download_button`.
"""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from lrcore.files.writing import csv_bytes, safe_file_name, xlsx_bytes

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download_csv(label: str, name: str, build: Callable[[], pd.DataFrame], key: str, **look: Any) -> None:
    _button(label, name, ".csv", "text/csv", lambda: csv_bytes(build()), key, look)


def download_excel(
    label: str, name: str, build: Callable[[], Mapping[str, pd.DataFrame]], key: str, **look: Any
) -> None:
    """`build` gives the sheets by name."""
    _button(label, name, ".xlsx", _WORKBOOK, lambda: xlsx_bytes(build()), key, look)


def download_report(label: str, name: str, build: Callable[[], str], key: str, **look: Any) -> None:
    _button(label, name, ".html", "text/html", lambda: build().encode(), key, look)


def download_script(label: str, name: str, build: Callable[[], str], key: str, **look: Any) -> None:
    _button(label, name, ".py", "text/x-python", lambda: build().encode(), key, look)


def download_model(label: str, name: str, build: Callable[[], bytes], key: str, **look: Any) -> None:
    _button(label, name, ".logitlab", "application/octet-stream", build, key, look)


def _button(
    label: str, name: str, suffix: str, mime: str, build: Callable[[], bytes], key: str, look: dict[str, Any]
) -> None:
    st.download_button(
        label,
        build,
        file_name=safe_file_name(name) + suffix,
        mime=mime,
        key=key,
        on_click="ignore",
        icon=":material/download:",
        **look,
    )
