"""The one way a figure reaches a page. It comes with buttons that save it for a slide."""

import re
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from lrcore.figures import slides
from lrcore.figures.theme import PLOTLY_CONFIG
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
    """The plain words in `key` name the saved file. Other keywords go to `st.plotly_chart`."""
    width, fills = arguments.get("width", "stretch"), arguments.get("height") == "stretch"
    with st.container(key=f"chart-{key}", width=width, height="stretch" if fills else "content", gap=None):
        chosen = st.plotly_chart(figure, key=key, config=PLOTLY_CONFIG, **arguments)
        data = {
            "name": "-".join(["logitlab", *re.findall(r"\b[a-z_]+\b", key)]),
            "height": figure.layout.height,
            "words": slides.words(translator()),
        }
        _save_buttons(key=f"save-{key}", data=data)
    return chosen
