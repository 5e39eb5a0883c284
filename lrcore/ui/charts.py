"""How a Plotly figure reaches a page, with buttons that save it for a slide.

`st.plotly_chart` draws a changed figure afresh, and reports no click on a label or beside a hairline.
So a component of our own updates the figure in place, and lays a button over each of its targets.
"""

import re
from collections.abc import Callable
from pathlib import Path

import plotly
import plotly.graph_objects as go
import streamlit as st
from starlette.responses import FileResponse
from starlette.routing import Route

from lrcore.charts import slides
from lrcore.charts.modules import link
from lrcore.ui.language import translator

_PLOTLY_FILE = Path(plotly.__file__).with_name("package_data") / "plotly.min.js"
# The address changes with the version, so the browser may keep the file.
PLOTLY_ROUTE = Route(
    f"/plotly-{plotly.__version__}.js",
    lambda request: FileResponse(
        _PLOTLY_FILE, media_type="text/javascript", headers={"Cache-Control": "max-age=31536000, immutable"}
    ),
)

_chart = st.components.v2.component(
    "chart",
    html="""<div class="chart">
        <div class="plot"></div><div class="targets"></div><div class="tools"></div>
    </div>""",
    isolate_styles=False,  # Plotly's own styles are in the page.
    **link(Path(__file__).with_suffix(".js")),
)


def chart(figure: go.Figure, key: str, on_click: Callable[[str], object] | None = None) -> None:
    """`on_click` is given the `point` of a target. The plain words in `key` name the saved file."""
    _draw(figure, key, on_click)


def chart_choice(figure: go.Figure, key: str) -> str | None:
    """Returns the `point` of the chosen target. A second click lets it go."""
    name = f"chosen-{key}"
    chosen: str | None = st.session_state.get(name)
    _draw(
        figure, key, lambda point: st.session_state.update({name: None if point == chosen else point}), chosen
    )
    return chosen


def _draw(
    figure: go.Figure, key: str, on_click: Callable[[str], object] | None, chosen: str | None = None
) -> None:
    def click() -> None:
        if on_click and (point := st.session_state[f"chart-{key}"]["point"]):
            on_click(point)

    data = {
        "figure": figure.to_json(),
        "library": PLOTLY_ROUTE.path,
        "clickable": on_click is not None,
        "chosen": chosen,
        "name": "-".join(["logitlab", *re.findall(r"\b[a-z_]+\b", key)]),
        "words": slides.words(translator()),
    }
    _chart(key=f"chart-{key}", data=data, on_point_change=click)
