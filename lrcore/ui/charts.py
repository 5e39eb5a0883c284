"""The one way a figure reaches a page. It comes with buttons that save it for a slide."""

from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from lrcore.figures import slides
from lrcore.figures.theme import PLOTLY_CONFIG
from lrcore.files.saving import safe_file_name
from lrcore.ui.language import translator

HERE = Path(__file__).parent

_save_buttons = st.components.v2.component(
    "save_chart",
    html='<div class="chart-tools"></div>',
    css=slides.STYLE + (HERE / "charts.css").read_text(encoding="utf-8"),
    js=slides.SCRIPT + (HERE / "charts.js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


def chart(figure: go.Figure, key: str, **arguments: Any) -> Any:
    """`key` also names the saved file, less any counter at its end. Other keywords go to `st.plotly_chart`."""
    width, fills = arguments.get("width", "stretch"), arguments.get("height") == "stretch"
    with st.container(key=f"chart-{key}", width=width, height="stretch" if fills else "content", gap=None):
        chosen = st.plotly_chart(figure, key=key, config=PLOTLY_CONFIG, **arguments)
        data = {
            "name": safe_file_name(f"logitlab-{key.rstrip('-0123456789')}"),
            "height": figure.layout.height,
            "words": slides.words(translator()),
        }
        _save_buttons(key=f"save-{key}", data=data)
    return chosen
