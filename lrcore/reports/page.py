"""The base of every report: one HTML file that opens offline and prints well.

A report is a template that extends `base.html` and fills its block `content`.
It is given `t`. Every value is escaped. `{{ figure | chart }}` draws a Plotly figure, and adds a 5 MB script.
"""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
from markupsafe import Markup

from lrcore.charts import theme
from lrcore.i18n import Translator

if TYPE_CHECKING:
    import plotly.graph_objects as go

TEMPLATES = Path(__file__).parent / "templates"


def render(template: Path, t: Translator, title: str, subtitle: str = "", **values: object) -> str:
    charts_drawn = 0

    def chart(figure: "go.Figure") -> Markup:
        nonlocal charts_drawn
        charts_drawn += 1
        return Markup(
            figure.to_html(
                config=theme.PLOTLY_CONFIG,
                full_html=False,
                include_plotlyjs=charts_drawn == 1,
                div_id=f"chart-{charts_drawn}",
            )
        )

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template.parent, TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(t=t, theme=theme)
    environment.filters.update(chart=chart, percent="{:.1%}".format, thousands="{:,}".format)
    return environment.get_template(template.name).render(
        title=title, subtitle=subtitle, today=date.today(), **values
    )
