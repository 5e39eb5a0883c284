"""The cards on the home page."""

from pathlib import Path
from urllib.parse import quote

import streamlit as st

from lrcore.i18n import Translator
from lrcore.ui.navigation import page

_PICTURES = Path(__file__).with_name("pictures")


def card(name: str, target: str, t: Translator, query: dict[str, str] | None = None) -> None:
    """The whole card is the link."""
    with st.container(
        border=True, horizontal=True, wrap=False, vertical_alignment="center", key=f"card-{name}"
    ):
        if (picture := _PICTURES / f"{name}.svg").exists():
            st.html(f'<img alt="" src="data:image/svg+xml,{quote(picture.read_bytes())}">', width="content")
        with st.container(gap=None):
            st.page_link(page(target, t), label=f"**{t(f'home.{name}')} →**", query_params=query)
            st.caption(t(f"home.{name}_about"))
