"""The one way a figure reaches a page."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from lrcore.figures.theme import PLOTLY_CONFIG


def chart(figure: go.Figure, key: str, **arguments: Any) -> Any:
    return st.plotly_chart(figure, key=key, config=PLOTLY_CONFIG, **arguments)
