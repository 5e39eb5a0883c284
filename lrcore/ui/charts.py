"""How a Plotly figure or an `Svg` reaches a page. Each comes with buttons that save it for a slide."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from lrcore.charts import slides
from lrcore.charts.svg import Svg
from lrcore.charts.theme import PLOTLY_CONFIG
from lrcore.ui.language import translator

HERE = Path(__file__).parent

_save_buttons = st.components.v2.component(
    "save_chart",
    html='<div class="chart-tools"></div>',
    css=slides.STYLE + (HERE / "charts.css").read_text(encoding="utf-8"),
    js=slides.SCRIPT + (HERE / "charts.js").read_text(encoding="utf-8"),
    isolate_styles=False,
)
_svg_chart = st.components.v2.component(
    "svg_chart",
    html='<div class="svg-chart"><div></div><div class="tools"></div></div>',
    css=slides.STYLE + (HERE / "svg_chart.css").read_text(encoding="utf-8"),
    js=slides.SCRIPT + (HERE / "svg_chart.js").read_text(encoding="utf-8"),
)


def svg_chart(figure: Svg, name: str, on_click: Callable[[str], object] = lambda point: None) -> None:
    key = f"chart-{name}"

    def click() -> None:
        if point := st.session_state[key]["point"]:
            on_click(point)

    data = {"svg": str(figure), "name": f"logitlab-{name}", "words": slides.words(translator())}
    _svg_chart(key=key, data=data, on_point_change=click)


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
